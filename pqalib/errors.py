"""The errors and the warning that users meet."""

from __future__ import annotations

import difflib
import math
import sys
import traceback
import warnings
from collections.abc import Collection, Iterable
from numbers import Real
from typing import Any


class InputError(ValueError):
    """Bad input. The message names the file, the row and the fix; `problems` lists each row."""

    def __init__(self, message: str, problems: Iterable[str] = ()) -> None:
        self.problems = tuple(problems)
        super().__init__("\n".join([message, *(f"  - {problem}" for problem in self.problems)]))


class ServiceError(RuntimeError):
    """A fault that would hit every case, such as a bad key, so the run stops."""


class PqalibWarning(UserWarning):
    """Something that may make a number misleading."""


def warn(message: str) -> None:
    """A `PqalibWarning` that points at the line of the user's own code which led to it."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("pqalib."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, PqalibWarning, stacklevel=level)


def unknown(what: str, given: object, known: Iterable[str]) -> InputError:
    """The error for a misspelt name, with the nearest right one."""
    names = list(known)
    nearest = difflib.get_close_matches(str(given).lower(), names, n=1)
    hint = f" Did you mean {nearest[0]!r}?" if nearest else ""
    return InputError(f"Unknown {what} {given!r}.{hint} Choose from: {', '.join(names)}.")


def check_choice(what: str, given: object, known: Collection[str]) -> None:
    """Raise `unknown` unless `given` is one of the known names."""
    if not isinstance(given, str) or given not in known:
        raise unknown(what, given, known)


def check_choices(what: str, given: Iterable[object], known: Collection[object]) -> None:
    """The same for each of several names, such as a table's columns or a mapping's keys."""
    for name in given:
        if name not in known:
            raise unknown(what, name, map(str, known))


def check_count(what: str, value: object) -> int:
    """The value, if it is a whole number from 1."""
    if isinstance(value, bool) or not isinstance(value, int) or value < 1:
        raise InputError(f"{what} must be a whole number from 1, not {value!r}.")
    return value


def check_amount(what: str, value: object) -> float:
    """The value, if it is a finite number from 0."""
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 <= float(value) < math.inf:
        raise InputError(f"{what} must be a number from 0, not {value!r}.")
    return float(value)


def described(error: BaseException) -> str:
    """An exception of a user's own code, with the place that raised it."""
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"{error!r}, in {place.name}, line {place.lineno}."


def _show_our_warnings_plainly(shell: Any) -> None:
    """Once in a cell, and without the kernel's temporary file and a line of code."""
    usual, shown = warnings.formatwarning, set[str]()
    shell.events.register("pre_run_cell", lambda _cell: shown.clear())

    def formatted(message: Warning | str, category: type[Warning], *place: Any, **more: Any) -> str:
        if not issubclass(category, PqalibWarning):
            return usual(message, category, *place, **more)
        text = f"Warning: {message}\n"
        if text in shown:
            return ""
        shown.add(text)
        return text

    warnings.formatwarning = formatted


if "IPython" in sys.modules and (_shell := sys.modules["IPython"].get_ipython()):
    _show_our_warnings_plainly(_shell)
