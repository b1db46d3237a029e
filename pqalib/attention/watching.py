"""What is asked of which model, and the cache key that follows. Weights load on the first miss."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import numpy as np

from pqalib import prompts
from pqalib.attention.adapters import adapter_for
from pqalib.errors import InputError
from pqalib.intake import pixel_hash
from pqalib.models.base import Model
from pqalib.models.load import Spec, load_model
from pqalib.models.local.model import LocalModel
from pqalib.models.managed import ManagedModel
from pqalib.models.messages import Message, Picture
from pqalib.models.replies import Usage
from pqalib.models.spending import NotRun
from pqalib.runs.progress import progress

if TYPE_CHECKING:
    from PIL.Image import Image

    from pqalib.attention.describing import Describer, Description

Entry = dict[str, Any]
Shot = tuple[dict[str, Any], Callable[[], "Image"]]  # a request, and what opens its image
# Raise this when what is stored, or how it is worked out, changes.
FORMAT_VERSION = 1
_IMAGES_AT_ONCE = 8


class Watch(ManagedModel):
    def __init__(
        self,
        model: Spec | Model,
        prompt: str | None = None,
        layers: Sequence[int] | None = None,
        heads: Sequence[int] | None = None,
    ) -> None:
        self.model = watchable(model)
        self.prompt = prompt or prompts.prompt("attention/describe")
        self.layers, self.heads = _indices("layers", layers), _indices("heads", heads)
        self.name, self.price = self.model.name, self.model.price

    def request(self, kind: str, image: Image, **more: Any) -> dict[str, Any]:
        """The image is known by its pixels, so a renamed or converted file is not run again."""
        return {
            "attention": [kind, FORMAT_VERSION],
            "model": {**self.model._identity(), "max_tokens": self.model.sampling["max_tokens"]},
            "image": pixel_hash(image),
            "prompt": self.prompt,
            "layers": self.layers,
            "heads": self.heads,
            **adapter_for(self.model.checkpoint.config["model_type"]).identity(),
            **more,
        }

    def record(
        self, shots: Sequence[Shot], keep: Callable[[Description], Entry], encoder: bool = False
    ) -> list[Entry | None]:
        """What `keep` makes of each image's description; None in a dry run, unless it is cached."""

        def computed(missing: list[Shot]) -> Iterator[tuple[Shot, Entry]]:
            turn = Message("user", (Picture(()), self.prompt))
            charge = self._charge([turn], self.model.sampling["max_tokens"])
            descriptions = self._described(missing, encoder)
            with progress(f"{self.name}, attention", len(missing)) as advance:
                for shot in missing:
                    with suppress(NotRun):
                        made = charge.pay(lambda: next(descriptions))
                        yield shot, {**keep(made), "usage": vars(made.usage)}
                    advance()

        def count(entries: list[Entry]) -> None:
            for entry in entries:  # the first release stored no counts
                self._count_cached(
                    Usage(**entry["usage"]) if "usage" in entry else Usage(None, None)
                )

        try:
            return self._cached_each(shots, operator.itemgetter(0), computed, count)
        finally:
            self.unload()

    def _described(self, shots: list[Shot], encoder: bool) -> Iterator[Description]:
        at_once = min(_IMAGES_AT_ONCE, self.model.concurrency)
        for start in range(0, len(shots), at_once):
            images = [image() for _, image in shots[start : start + at_once]]
            self.model.unload()  # its own copy of the weights would double the memory
            yield from self._loaded().describe(images, self, encoder)

    def _load(self) -> Describer:
        from pqalib.attention.describing import Describer

        return Describer(self.model)


def watchable(spec: Spec | Model) -> LocalModel:
    model = load_model(spec)
    if not isinstance(model, LocalModel):
        raise InputError(
            f"{model.name} is a served model or a function, which shows no attention. Name the "
            "same weights as a local model: hf:ORG/NAME or hf:FOLDER."
        )
    if not model.sees_images:
        raise InputError(
            f"{model.name} reads text only. Name a vision-language model, such as "
            "hf:HuggingFaceTB/SmolVLM-256M-Instruct."
        )
    if model.sampling.get("temperature"):
        raise InputError(f"Attention is recorded greedily; give {model.name} temperature 0.")
    adapter_for(model.checkpoint.config.get("model_type"))
    return model


def _indices(what: str, given: Any) -> list[int] | None:
    if given is None:
        return None
    try:
        return sorted({operator.index(index) for index in np.atleast_1d(given)})
    except TypeError:
        raise InputError(f"{what} is a list of whole numbers, not {given!r}.") from None
