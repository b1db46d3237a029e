"""Which weights a name stands for, and where they should run. Nothing here loads them."""

from __future__ import annotations

import json
import logging
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from pqalib.errors import InputError
from pqalib.models.cache import digest

_CHECKPOINT_SUFFIXES = {".safetensors", ".bin", ".json", ".jinja", ".model", ".txt", ".py"}
# While it builds a model, transformers changes the whole process: torch's default dtype, and
# whether weights are tied. Its first import is not safe from two threads either.
LOADING = threading.RLock()


@dataclass(frozen=True)
class Checkpoint:
    """A hub repository at one commit, or a folder as it now stands."""

    source: str
    revision: str  # the commit, or a fingerprint of the folder's files
    config: dict[str, Any]
    is_folder: bool

    @property
    def name(self) -> str:
        return Path(self.source).name

    def load(self, auto_class: Any, **options: Any) -> Any:
        """`auto_class.from_pretrained` on exactly this revision."""
        with LOADING:
            return self._load(auto_class, options)

    def reject_missing(self, weights: Iterable[str], needed_by: str) -> None:
        """transformers would fill them at random and answer all the same."""
        if missing := ", ".join(sorted(weights)[:3]):
            raise InputError(f"{self.source} lacks weights that {needed_by} needs: {missing}.")

    def _load(self, auto_class: Any, options: dict[str, Any]) -> Any:
        from transformers.utils.logging import disable_progress_bar

        disable_progress_bar()
        options.setdefault("trust_remote_code", False)
        if not self.is_folder:
            options["revision"] = self.revision
        if not self.is_folder and self._has_weights():
            # Otherwise transformers asks the Hub about optional files at every load.
            with suppress(OSError):
                return auto_class.from_pretrained(self.source, local_files_only=True, **options)
        return auto_class.from_pretrained(self.source, **options)

    def _has_weights(self) -> bool:
        from huggingface_hub import try_to_load_from_cache

        needed = [["tokenizer_config.json"], ["model.safetensors", "model.safetensors.index.json"]]
        found = partial(try_to_load_from_cache, self.source, revision=self.revision)
        return all(any(isinstance(found(file), str) for file in files) for files in needed)


def find_checkpoint(source: str, revision: str | None = None) -> Checkpoint:
    """Resolve a hub id or folder. A model that is already downloaded needs no network."""
    folder = Path(source).expanduser()
    if folder.is_dir():
        if not (folder / "config.json").is_file():
            raise InputError(f"{source} is not a transformers model: it has no config.json.")
        config = _read_config(folder / "config.json")
        return Checkpoint(str(folder.resolve()), _fingerprint(folder, revision), config, True)
    if folder.is_absolute() or source.startswith("."):
        raise InputError(f"There is no model folder {source}.")
    config_file = _hub_config(source, revision)
    return Checkpoint(source, config_file.parent.name, _read_config(config_file), False)


@contextmanager
def without_notice(words: str) -> Iterator[None]:
    """Hide a message of transformers' about loading, where the caller knows better."""

    def wanted(record: logging.LogRecord) -> bool:
        return words not in record.getMessage()

    logger = logging.getLogger("transformers.modeling_utils")
    logger.addFilter(wanted)
    try:
        yield
    finally:
        logger.removeFilter(wanted)


def pick_device() -> str:
    import torch

    if torch.cuda.is_available():
        return "cuda"
    return "mps" if torch.backends.mps.is_available() else "cpu"


def pick_dtype(device: str) -> str:
    """Half precision on accelerators; on most CPUs it is several times slower than float32."""
    import torch

    if device.startswith("cuda"):
        return "bfloat16" if torch.cuda.is_bf16_supported(including_emulation=False) else "float16"
    return "float16" if device == "mps" else "float32"


def _hub_config(repo: str, revision: str | None) -> Path:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    try:
        found = try_to_load_from_cache(repo, "config.json", revision=revision)
        if not isinstance(found, str):
            found = hf_hub_download(repo, "config.json", revision=revision)
    except (OSError, ValueError) as error:
        raise InputError(
            f"Cannot find the model {repo!r} as a folder or on the Hugging Face Hub "
            f"({type(error).__name__}). Check the name and network; gated models need HF_TOKEN."
        ) from error
    return Path(found)


def _read_config(file: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(file.read_text(encoding="utf-8")))
    except (ValueError, TypeError) as error:
        raise InputError(f"{file} is not a valid model configuration: {error}") from error


def _fingerprint(folder: Path, label: str | None) -> str:
    """Changes when the folder is saved again, so a new checkpoint never gets old replies."""
    files = sorted(file for file in folder.iterdir() if file.suffix in _CHECKPOINT_SUFFIXES)
    stamps = [(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    return digest([label, stamps])[:16]
