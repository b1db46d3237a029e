"""A prompt setting: one of ours by name, or the user's own."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

from pqalib.cases import C, Case, amended
from pqalib.data.sampling import with_examples
from pqalib.errors import InputError, check_choice, check_choices
from pqalib.language import LANGUAGES

SettingSpec = str | Mapping[str, Any]
Text = str | Mapping[str, str]  # for every case, or by language
_FIELD = re.compile(r"\{\{\s*(\w+)\s*\}\}|\{(question|options)\}")


@dataclass(frozen=True)
class Setting:
    name: str
    base: str  # the setting of ours that it changes
    system: Text = ""
    template: Text = ""
    example: Case | str | None = None  # for one-shot: a case, or the id of one

    def system_for(self, case: Case) -> str:
        return self._in_language(self.system, case)

    def question_for(self, case: Case) -> str:
        """The template with the case's text put in as it is, or else the bare question."""
        options = "\n".join(f"{c}. {text}" for c, text in getattr(case, "options", {}).items())
        values = {"question": case.question, "options": options}
        template = self._in_language(self.template, case) or "{question}"
        return _FIELD.sub(lambda field: values[field[1] or field[2]], template)

    def lists_options(self, case: Case) -> bool:
        return "options" in _fields(self._in_language(self.template, case))

    def prepare(self, cases: Sequence[C]) -> list[C]:
        """The cases, each with the example that this setting shows before it, or with none."""
        for case in {case.language: case for case in cases}.values():
            self.system_for(case), self.question_for(case)
        if self.base != "one-shot":
            return [amended(case, example=None) if case.example else case for case in cases]
        # Cases that were built in code have none, and take one from among themselves.
        ready = _filled(cases, with_examples(cases, cases)) if _lacking(cases) else list(cases)
        if self.example is not None:
            chosen = with_examples(cases, [self._chosen(cases)])
            if len(_lacking(chosen)) == len(cases):
                raise InputError(f"The example of {self.name} is of another kind or language.")
            ready = _filled(chosen, ready)
        if alone := _lacking(ready):
            raise InputError(
                "one-shot takes its example from another case of the same kind and language, "
                "and these have none:",
                alone,
            )
        return ready

    def details(self) -> dict[str, Any]:
        """For a run's header; nothing for one of ours, which its name says in full."""
        own = {"name": self.name, "base": self.base, "system": self.system}
        return {} if self.name == self.base else {"setting": {**own, "template": self.template}}

    def _chosen(self, cases: Sequence[Case]) -> Case:
        if isinstance(self.example, Case):
            return self.example
        for case in cases:
            if case.id == str(self.example):
                return case
        raise InputError(f"No case here has the id {self.example!r}; give the example as a case.")

    def _in_language(self, text: Text, case: Case) -> str:
        if not isinstance(text, str) and case.language not in text:
            raise InputError(f"The setting {self.name} lacks a text for `{case.language}` cases.")
        return text if isinstance(text, str) else text[case.language]


def load_setting(spec: SettingSpec, ours: Sequence[str]) -> Setting:
    """One of `ours`, or a mapping of `name` and any of `base`, `system`, `template`, `example`."""
    if not isinstance(spec, Mapping):
        check_choice("setting", spec, ours)
        return Setting(spec, spec)
    known = [field.name for field in fields(Setting)]
    check_choices("key of a setting:", spec, known)
    given = {key: value for key, value in spec.items() if value is not None}
    if not isinstance(name := given.get("name"), str) or not name.strip() or name in ours:
        raise InputError(f"Your own setting needs a `name` other than {', '.join(ours)}.")
    setting = Setting(**{"base": "one-shot" if "example" in given else "zero-shot", **given})
    check_choice(f"base of {name}:", setting.base, ours)
    if setting.example is not None and setting.base != "one-shot":
        raise InputError(f"The setting {name} has an example, so its base must be one-shot.")
    _versions(setting.system, f"`system` of {name}")
    for template in filter(None, _versions(setting.template, f"`template` of {name}")):
        if "question" not in _fields(template) or _fields(template) - {"question", "options"}:
            raise InputError(
                f"The template of {name} needs {{question}}, and may have {{options}}, but has: "
                f"{', '.join(sorted(_fields(template))) or 'neither'}."
            )
    return setting


def _versions(text: Any, what: str) -> list[str]:
    by_language = text if isinstance(text, Mapping) else dict.fromkeys(LANGUAGES, text)
    if by_language.keys() - set(LANGUAGES) or {*map(type, by_language.values())} != {str}:
        raise InputError(f"The {what} must be a text, or one each under `en` and `zh`.")
    return list(by_language.values())


def _fields(template: str) -> set[str]:
    return {field[1] or field[2] for field in _FIELD.finditer(template)}


def _lacking(cases: Sequence[Case]) -> list[str]:
    return [case.id for case in cases if case.example is None]


def _filled(cases: Sequence[C], others: Sequence[C]) -> list[C]:
    return [case if case.example else other for case, other in zip(cases, others, strict=True)]
