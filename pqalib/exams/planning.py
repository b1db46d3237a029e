"""From a notebook's parameters to the data sets and settings that it will run."""

from __future__ import annotations

import inspect
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from pqalib.cases import Case, CaseSet, OpenCase
from pqalib.data.load import load_cases
from pqalib.errors import InputError, check_choices
from pqalib.exams.notes import check_searchable, pages_for, whole_sheets
from pqalib.exams.openqa import SETTINGS
from pqalib.exams.settings import load_setting
from pqalib.models.load import listed
from pqalib.runs.progress import say


def load_datasets(specs: Any, **defaults: Any) -> list[CaseSet]:
    """Each of a name, a file, a comma-separated string or a list; none for None.

    An entry may be a mapping of `spec`, a `name` for figures, and `load_cases`'s options.
    """
    known = ["spec", "name", *list(inspect.signature(load_cases).parameters)[1:]]
    loaded: list[CaseSet] = []
    for spec in [] if specs is None else listed(specs):
        options = {**defaults, **(spec if isinstance(spec, Mapping) else {"spec": spec})}
        check_choices("data set option", options, known)
        if "spec" not in options:
            raise InputError(f"The data set {spec} needs a `spec`: its name or file.")
        name = options.pop("name", None)
        cases = load_cases(options.pop("spec"), **options)
        if name:
            cases.name, cases[:] = name, [replace(case, dataset=name) for case in cases]
        if any(cases.name == other.name for other in loaded):
            raise InputError(f"Two data sets are called {cases.name!r}; give each a `name`.")
        loaded.append(cases)
    return loaded


def usable_settings(cases: Sequence[Case], settings: Any, knowledge: Any = None) -> list[Any]:
    """Those of `run_openqa`'s settings that the cases have material for. It names the rest."""
    open_cases = [case for case in cases if isinstance(case, OpenCase)]
    pages = pages_for(cases, knowledge)
    usable = []
    for setting in listed(settings):
        loaded = load_setting(setting, SETTINGS)
        try:
            loaded.prepare(open_cases)
            if loaded.base == "kag":
                whole_sheets(open_cases, pages)
            elif loaded.base == "kag-retrieved":
                check_searchable(open_cases, pages)
        except InputError as error:
            say(f"Leaving out {loaded.name}. {textwrap.shorten(str(error), 300)}")
        else:
            usable.append(setting)
    if not usable:
        raise InputError("None of the settings can run on these cases; add zero-shot.")
    return usable
