"""Prompt text lives in the YAML files beside this one, in English and Chinese.

A study folder's own `prompts/` comes first, entry by entry.
"""

from __future__ import annotations

import hashlib
from functools import lru_cache
from pathlib import Path
from typing import Any

import jinja2
import yaml

from pqalib.data.files import read_text
from pqalib.errors import InputError, unknown
from pqalib.language import LANGUAGES
from pqalib.resources import editable

_FOLDER = Path(__file__).parent
_TEMPLATES = jinja2.Environment(
    undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
)


def prompt(name: str, language: str = "en", **values: Any) -> str:
    """Fill in "file/entry". The values are inserted as they are, never read as templates."""
    stem, entry = name.split("/")
    shipped, file = _FOLDER / f"{stem}.yaml", editable(f"prompts/{stem}.yaml")
    standard = _templates(shipped, shipped.stat().st_mtime_ns)
    own = _templates(file, file.stat().st_mtime_ns)
    # An edit under a misspelt name would otherwise change nothing, and say nothing.
    for misspelt in own.keys() - standard.keys():
        raise unknown(f"prompt in {file}:", misspelt, standard)
    template = own.get(entry, {}).get(language) or standard[entry][language]
    try:
        return template.render(values).strip()
    except jinja2.UndefinedError as error:
        usable = ", ".join(values) or "none"
        message = f"In the prompt `{entry}` of {file}, {error}. It can use: {usable}."
        raise InputError(message) from error


@lru_cache
def _templates(file: Path, _modified: int) -> dict[str, dict[str, jinja2.Template]]:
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


def _compiled(versions: Any, what: str) -> dict[str, jinja2.Template]:
    if not isinstance(versions, dict) or not all(isinstance(v, str) for v in versions.values()):
        raise InputError(f"The {what} needs its text under `en: |` or `zh: |`.")
    for language in versions.keys() - set(LANGUAGES):
        raise unknown(f"language in the {what}:", language, LANGUAGES)
    try:
        return {language: _TEMPLATES.from_string(text) for language, text in versions.items()}
    except jinja2.TemplateSyntaxError as error:
        raise InputError(f"The {what} is broken in its line {error.lineno}: {error}") from error


def fence_tag(text: str) -> str:
    """A tag to put around untrusted text. It comes from the text's hash, so the text lacks it."""
    return "answer-" + hashlib.sha256(text.encode(errors="replace")).hexdigest()[:10]
