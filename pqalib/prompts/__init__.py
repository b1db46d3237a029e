"""Prompt text lives in the YAML files beside this one, in English and Chinese."""

from __future__ import annotations

import hashlib
from functools import lru_cache
from pathlib import Path
from typing import Any

import jinja2
import yaml

_FOLDER = Path(__file__).parent
_TEMPLATES = jinja2.Environment(
    undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
)


def prompt(name: str, language: str = "en", **values: Any) -> str:
    """Fill in "file/entry". The values are inserted as they are, never read as templates."""
    stem, entry = name.split("/")
    file = _FOLDER / f"{stem}.yaml"
    return _templates(file, file.stat().st_mtime_ns)[entry][language].render(values).strip()


@lru_cache
def _templates(file: Path, _modified: int) -> dict[str, dict[str, jinja2.Template]]:
    """Keyed on the file's time too, so that an edit reaches a running kernel."""
    entries = yaml.safe_load(file.read_text(encoding="utf-8"))
    return {
        entry: {language: _TEMPLATES.from_string(text) for language, text in versions.items()}
        for entry, versions in entries.items()
    }


def fence_tag(text: str) -> str:
    """A tag to put around untrusted text. It comes from the text's hash, so the text lacks it."""
    return "answer-" + hashlib.sha256(text.encode(errors="replace")).hexdigest()[:10]
