"""What every format is turned into on its way to cases."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pqalib.errors import InputError, warn
from pqalib.intake.files.headers import Headers
from pqalib.intake.files.ledger import Fate, Ledger
from pqalib.intake.files.marks import Marks, unmarked

BLANKS = " \t\r\n\xa0\u3000\u200b"
_INVISIBLE = {0xA0: " ", 0x202F: " ", 0x200B: None, 0x2060: None, 0xFEFF: None, 0xAD: None}


class Merged(str):
    """The text of a merged cell, repeated in a row below its first."""

    __slots__ = ()


@dataclass
class Table:
    """Cells in numbered rows, with the header somewhere near the top."""

    place: str  # "exam.xlsx, sheet 'Surgery'"
    rows: Iterable[tuple[int, Sequence[Any]]]
    title: str = ""
    delimited: bool = False  # a stray separator shifts the cells of a row
    header: Sequence[str] = ()  # once found; given beforehand where a table goes on without one


@dataclass(frozen=True)
class Line:
    """A line of running text."""

    place: str
    text: str
    heading: int = 0  # its level, if it is styled as a heading


@dataclass(slots=True)
class Row:
    """One case or cheat sheet, as values by field."""

    place: str
    fields: dict[str, Any]
    meta: dict[str, Any] = field(default_factory=dict)
    part: str = ""  # the sheet or the section, whose numbering may start again from 1
    heading: str = ""  # what it stands under, which may name its task
    problem: str = ""
    places: Sequence[str] = ()  # its other lines or rows
    group: str = ""  # rows that rest on one stem, list of options or line of keys
    lacks_key: bool = False  # so that a neighbour's several letters may be meant for it too
    is_stray: bool = False  # a problem that is no question


@dataclass
class Source:
    """One file while it is being read."""

    name: str
    folder: Path
    headers: Headers = field(default_factory=Headers)
    encoding: str | None = None
    points: str = "stated"  # or "equal", for guides that have none
    marks: Marks = field(default_factory=Marks)
    ledger: Ledger = field(default_factory=Ledger)
    unused: dict[str, str] = field(default_factory=dict)  # by place
    diagnoses: list[str] = field(default_factory=list)  # listed beside the cases
    notes: dict[str, list[str]] = field(default_factory=dict)

    def note(self, what: str, where: str) -> None:
        """Record something that the user should know, though it stops no case from loading."""
        self.notes.setdefault(what, []).append(where)

    def remark(self, place: str) -> None:
        """Record a line that was understood, and is no part of a case."""
        self.ledger.settle([place], Fate.REMARK)

    def pass_over(self, what: str, place: str, text: str) -> None:
        """Record a line that is not used."""
        self.ledger.settle([place], Fate.UNUSED)
        self.unused.setdefault(place, f"{place} {excerpt(text)}: {what}")
        self.note(f"not used: {what}", f"{place} {excerpt(text)}")

    def warn(self) -> None:
        for what, everywhere in self.notes.items():
            places = list(dict.fromkeys(everywhere))
            more = f"; and {len(places) - 10} more" if len(places) > 10 else ""
            warn(f"{self.name}: {what}: {'; '.join(places[:10])}{more}")


def as_text(value: Any) -> str:
    """A single value as tidy text."""
    if isinstance(value, str):
        if not value.isascii():
            value = unicodedata.normalize("NFC", value)
            if not value.isprintable():
                value = value.translate(_INVISIBLE).encode(errors="replace").decode()
        if "\x00" in value:
            value = value.replace("\x00", "")
        if "\r" in value:
            value = value.replace("\r\n", "\n").replace("\r", "\n")
        return value.strip()
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list | tuple | dict | bytes):
        raise InputError(f"Expected text, not {str(value)[:60]}. Put quotes around it.")
    return "" if value is None else str(value)


def is_blank(value: Any) -> bool:
    if isinstance(value, str):
        return not value.strip(BLANKS)
    return value is None or (isinstance(value, list | dict) and not value)


def excerpt(text: str) -> str:
    words = " ".join(unmarked(text).split()) or "a picture"
    return repr(words if len(words) <= 40 else words[:40] + "…")
