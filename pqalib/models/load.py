"""From a spec such as "hf:org/name" or "openai:name", or from a function, to a model."""

from __future__ import annotations

import copy
import inspect
import pkgutil
import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Protocol

from pqalib.errors import (
    InputError,
    check_choice,
    check_choices,
    warn,
)
from pqalib.models.base import FunctionModel, Model
from pqalib.models.embeddings import Embedder
from pqalib.parameters import read_parameters


class Generates(Protocol):
    def generate(self, messages: Any, /) -> Any: ...


Spec = str | Mapping[str, Any] | Callable[..., Any] | Generates
DEFAULT_EMBEDDER = "hf:sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

# By prefix. Ours are named, so that each is imported only when it is used.
BACKENDS: dict[str, Any] = {
    "hf": "pqalib.models.local.model:LocalModel",
    "openai": "pqalib.models.api.model:ApiModel",
}
_EMBEDDERS = {
    "hf": "pqalib.models.local.embedder:LocalEmbedder",
    "openai": "pqalib.models.api.embedder:ApiEmbedder",
}
_PREFIX = r"[A-Za-z][\w-]+"  # one letter is a drive


def register_backend(prefix: str, backend: type[Model]) -> None:
    """Make the spec "prefix:NAME" stand for `backend("NAME", **options)`, in every role."""
    if not (isinstance(backend, type) and issubclass(backend, Model)):
        raise InputError(f"A back end is a subclass of pqalib.Model, not {backend!r:.80}.")
    if not re.fullmatch(_PREFIX, str(prefix)) or prefix in ("hf", "openai", "nli"):
        raise InputError(f"A prefix is a word other than hf, openai and nli, not {prefix!r}.")
    BACKENDS[prefix] = backend


def load_model(spec: Spec | Model, **options: Any) -> Model:
    """A local ("hf:hub id or folder") or served ("openai:name") model, or one of your own.

    Your own is a function from the messages to text, or an object with such a `generate`. It is
    cached only if it has a `revision`. `spec` may also be a mapping of `spec` and options. The
    common options are `name`, `base_url`, `api_key_env`, `revision`, `temperature`, `max_tokens`,
    `extra_body`, `price` and `elicitation`.
    """
    return _load(spec, options, BACKENDS, Model)


def load_embedder(spec: Spec | Embedder = DEFAULT_EMBEDDER, **options: Any) -> Embedder:
    """A local ("hf:hub id or folder") or served ("openai:name") embedding model.

    `spec` may also be a mapping of `spec` and options. Both take `name`, `revision`, `price` and
    `batch_size`; a served one `base_url` and `api_key_env`; a local one `device`.
    """
    return _load(spec, options, _EMBEDDERS, Embedder)


def load_models(specs: Spec | Model | Sequence[Spec | Model], **defaults: Any) -> list[Model]:
    """Models from one spec, a comma-separated string or a list. A spec's own options win."""
    models = [
        spec if isinstance(spec, Model) else load_model({**defaults, **_as_mapping(spec)})
        for spec in listed(specs)
    ]
    if not models:
        raise InputError("Name at least one model.")
    for name, count in Counter(model.name for model in models).items():
        if count > 1:
            raise InputError(f"Two models are called {name!r}; give each a `name` of its own.")
    return models


def listed(given: Any) -> list[Any]:
    """A notebook parameter as a list: papermill's -p hands over even a list as one string."""
    if isinstance(given, str) and given.lstrip().startswith(("[", "{")):
        given = read_parameters(given, "the list")
    if isinstance(given, str):
        whole = Path(given).is_file() if len(given) < 255 else False
        return [given] if whole else [part.strip() for part in given.split(",") if part.strip()]
    return list(given) if isinstance(given, list | tuple) else [given]


def split_spec(spec: Any, options: Mapping[str, Any]) -> tuple[Any, dict[str, Any]]:
    """(what it names, its options). An option that is None counts as not given."""
    merged = {k: v for k, v in [*_as_mapping(spec).items(), *options.items()] if v is not None}
    if (source := merged.pop("spec", None)) is None:
        given = f" It has only {', '.join(map(repr, merged))}." if merged else ""
        raise InputError(f'An entry needs a `spec`, such as "hf:ORG/NAME" for a model.{given}')
    return source.strip() if isinstance(source, str) else source, merged


def parse_spec(text: str, backends: Mapping[str, Any] = BACKENDS) -> tuple[Any, str, str]:
    """(the class, its prefix, what follows that). A bare hub id or folder is local."""
    prefixed = re.fullmatch(f"({_PREFIX}):(.+)", text)
    if prefixed and not Path(text).is_dir():
        prefix, target = prefixed.groups()
    elif re.search(r"[/\\]", text) or (text and Path(text).is_dir()):
        prefix, target = "hf", text
    else:
        raise InputError(
            f"Cannot tell what {text!r} is. Write hf:ORG/NAME or hf:FOLDER for a local model, "
            "or openai:NAME for one behind an OpenAI-compatible server."
        )
    check_choice("kind of model", prefix, backends)
    kind = backends[prefix]
    return pkgutil.resolve_name(kind) if isinstance(kind, str) else kind, prefix, target


def check_options(kind: type, options: Mapping[str, Any], label: str, *more: str) -> None:
    """A class takes the parameters of its `__init__`, and of those that it hands the rest on to."""
    known = [*more, *getattr(kind, "SETTINGS", ())]
    for base in (base for base in kind.__mro__ if "__init__" in vars(base)):
        _, *parameters = inspect.signature(vars(base)["__init__"]).parameters.values()
        known += [
            p.name for p in parameters if p.default is not p.empty or p.kind is p.KEYWORD_ONLY
        ]
        if not any(p.kind is p.VAR_KEYWORD for p in parameters):
            break
    check_choices(f"option for {label}:", options, dict.fromkeys(known))


def _load(spec: Any, options: Mapping[str, Any], backends: Mapping[str, Any], base: type) -> Any:
    source, options = split_spec(spec, options)
    if isinstance(options.get("revision"), float):
        warn("Put a revision in quotes: as numbers, 1.10 and 1.1 share their cached replies.")
    if isinstance(source, base):
        return _with_options(source, options) if options else source
    if base is Model and not isinstance(source, str):
        check_options(Model, options, "a model of your own")
        return FunctionModel(source, **options)
    kind, prefix, target = parse_spec(str(source), backends)
    check_options(kind, options, source)
    return _built(kind, f"{prefix}:{target}", options)


def _built(kind: Any, spec: str, options: Mapping[str, Any], **attributes: Any) -> Any:
    prefix, _, target = spec.partition(":")
    model = kind(target, **options)
    vars(model).setdefault("id", spec)
    vars(model).setdefault("name", target)
    vars(model).update(attributes)
    if prefix == "hf" and not model.checkpoint.is_folder:
        options = {**options, "revision": model.checkpoint.revision}  # the branch may move
    model._loader = partial(_built, kind, model.id, options)
    return model


def _with_options(model: Any, options: Mapping[str, Any]) -> Model:
    """A user's instance of Model takes options as any other object does."""
    if model._loader is not None or isinstance(model, FunctionModel):
        raise InputError(f"{model.name} is loaded already, so it takes no further options.")
    check_options(Model, options, model.name)
    twin: Model = copy.copy(model)
    vars(twin).pop("id", None)
    Model.__init__(twin, **options)
    return twin


def _as_mapping(spec: Any) -> Mapping[str, Any]:
    return spec if isinstance(spec, Mapping) else {"spec": spec}
