"""Prompt text lives in the YAML files beside this one, in English and Chinese.

A study folder's own `prompts/` comes first, entry by entry.
"""

from __future__ import annotations

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
import yaml

from pqalib.errors import InputError, check_choices
from pqalib.intake import read_text
from pqalib.language import LANGUAGES
from pqalib.resources import editable

_FOLDER = Path(__file__).parent
_TEMPLATES = jinja2.Environment(
    undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
)
_in_use: ContextVar[dict[str, str] | None] = ContextVar("pqalib_prompts", default=None)


class _Prompt(NamedTuple):
    template: jinja2.Template
    hash: str


@contextmanager
def prompts_used() -> Iterator[dict[str, str]]:
    """Collects the hash of each prompt that is filled in inside the block."""
    used: dict[str, str] = {}
    token = _in_use.set(used)
    try:
        yield used
    finally:
        _in_use.reset(token)


def prompt(name: str, language: str = "en", **values: Any) -> str:
    """Fill in "file/entry". The values are inserted as they are, never read as templates."""
    stem, entry = name.split("/")
    shipped, file = _FOLDER / f"{stem}.yaml", editable(f"prompts/{stem}.yaml")
    standard = _templates(shipped, shipped.stat().st_mtime_ns)
    own = _templates(file, file.stat().st_mtime_ns)
    # An edit under a misspelt name would otherwise change nothing, and say nothing.
    check_choices(f"prompt in {file}:", own, standard)
    template, hashed = own.get(entry, {}).get(language) or standard[entry][language]
    # A model's own prompts are filled in only on a cache miss, so they would differ on a rerun.
    if stem != "model" and (used := _in_use.get()) is not None:
        used[f"prompt {name} ({language})"] = hashed
    try:
        return template.render(values).strip()
    except jinja2.UndefinedError as error:
        usable = ", ".join(values) or "none"
        message = f"In the prompt `{entry}` of {file}, {error}. It can use: {usable}."
        raise InputError(message) from error


@lru_cache
def _templates(file: Path, _modified: int) -> dict[str, dict[str, _Prompt]]:
    """Keyed on the file's time too, so that an edit reaches a running kernel."""
    try:
        entries = yaml.safe_load(read_text(file)) or {}
    except yaml.YAMLError as error:
        raise InputError(f"{file} is not valid YAML: {error}") from error
    if not isinstance(entries, dict):
        raise InputError(f"{file} must be a mapping of names to prompts.")
    return {
        entry: _compiled(versions, f"prompt `{entry}` of {file}")
        for entry, versions in entries.items()
    }


def _compiled(versions: Any, what: str) -> dict[str, _Prompt]:
    if not isinstance(versions, dict) or not all(isinstance(v, str) for v in versions.values()):
        raise InputError(f"The {what} needs its text under `en: |` or `zh: |`.")
    check_choices(f"language in the {what}:", versions, LANGUAGES)
    try:
        return {
            language: _Prompt(_TEMPLATES.from_string(text), _hash(text.strip())[:8])
            for language, text in versions.items()
        }
    except jinja2.TemplateSyntaxError as error:
        raise InputError(f"The {what} is broken in its line {error.lineno}: {error}") from error


def fence_tag(text: str) -> str:
    """A tag to put around untrusted text. It comes from the text's hash, so the text lacks it."""
    return "answer-" + _hash(text)[:10]


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
