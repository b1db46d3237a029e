"""Temperaments, each read from a YAML file that a clinician can edit or add."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import yaml

from pqalib.errors import InputError, check_choice, check_choices, unknown
from pqalib.intake import read_text
from pqalib.language import LANGUAGES
from pqalib.prompts import prompt
from pqalib.resources import editable

TEMPERAMENTS = ("sanguine", "choleric", "melancholic", "phlegmatic")
AXES = ("symptoms", "questions", "style", "treatment", "emotion")
_IN_CHINESE = dict(zip(("多血质", "胆汁质", "抑郁质", "黏液质"), TEMPERAMENTS, strict=True))
_IN_CHINESE["粘液质"] = "phlegmatic"
_SHIPPED = Path(__file__).parents[1] / "prompts" / "personas"


@dataclass(frozen=True)
class Persona:
    name: str
    axes: Mapping[str, Mapping[str, str]]  # by language

    def text(self, language: str) -> str:
        if language not in self.axes:
            raise InputError(f"The temperament {self.name!r} has no `{language}:` part; add one.")
        return prompt("patient/persona", language, **self.axes[language])


def load_persona(given: str | os.PathLike[str]) -> Persona:
    """By name, or from a file of one's own."""
    file = Path(given).expanduser()
    if file.suffix.lower() not in (".yaml", ".yml"):
        folders = (_SHIPPED, editable("prompts/personas"))
        found = {each.stem.lower(): each for folder in folders for each in folder.glob("*.yaml")}
        name = str(given).strip().lower()
        if (name := _IN_CHINESE.get(name, name)) not in found:
            raise unknown("temperament", str(given), sorted(found))
        file = found[name]
    elif not file.is_file():
        raise InputError(f"There is no persona file {file}.")
    try:
        content = yaml.safe_load(read_text(file))
    except yaml.YAMLError as error:
        raise InputError(f"{file} is not valid YAML: {error}") from error
    if not isinstance(content, dict) or not content:
        raise InputError(f"{file} needs an `en:` or a `zh:` part that gives {', '.join(AXES)}.")
    for language, axes in content.items():
        check_choice(f"language in {file}:", language, LANGUAGES)
        given_axes = axes if isinstance(axes, dict) else {}
        check_choices(f"axis in {file}:", given_axes, AXES)
        if lacking := [axis for axis in AXES if not isinstance(given_axes.get(axis), str)]:
            raise InputError(f"{file} needs text for {', '.join(lacking)} under `{language}:`.")
    return Persona(file.stem, content)
