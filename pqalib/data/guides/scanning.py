"""A guide's text as a list of lines: markup removed, table rows read, crowded lines split."""

from __future__ import annotations

import itertools
import re

from pqalib.data.guides.awards import DASH_DOUBT, read_line
from pqalib.data.guides.line import Line
from pqalib.data.guides.markers import BULLET, Marker, Numbering
from pqalib.data.guides.tables import Row, Table, split_cells
from pqalib.data.guides.words import NOTE, fold, tidy
from pqalib.data.guides.wrapping import MAX_LINE_LENGTH, unwrap
from pqalib.errors import InputError

MAX_CHARACTERS = 200_000
MAX_LINES = 2_000

_QUOTED_ITEM = re.compile(r' *\d[\d.]* "(?:[^"\\\t]|\\.)*+"(?: ?[(（][^\t|*]*)?')
_EMPHASIS = re.compile(
    r"\*\*+|(?<!_)__(?!_)|`|</?(?:b|i|u|em|strong)>"
    r"|(?<![A-Za-z\d*])\*(?=[^\s*])([^*]{1,300})(?<!\s)\*(?!\d)"
    r"|(?<!\w)_([^\s_][^_]{0,300})_(?!\w)"
)
_BOLD = re.compile(
    r"(?:\w{1,4}[.、)）])?[\W\d]{0,6}?(?:\*\*[^*]+\*\*|__[^_]+__)"
    r"[ :：]{0,3}(?:[(（\[【|\t\d….—–-].*)?"
)
_SPACES = str.maketrans(
    {"\xa0": " ", "\u202f": " ", "\u3000": "  "} | dict.fromkeys("\ufeff\u200b\u2060\xad\0")
)
_INDENT = 4  # of a tab or a table's column


def scan(text: str) -> list[Line]:
    rows = re.split(r"\r\n|[\n\r\v\f]", text)
    if len(text) > MAX_CHARACTERS or len(rows) > MAX_LINES:
        raise InputError(
            f"A scoring guide may have {MAX_CHARACTERS:,} characters and {MAX_LINES:,} lines; this "
            f"has {len(text):,} and {len(rows):,}. Give each case its own guide."
        )
    scanner = _Scanner()
    for row, typed in enumerate(rows, 1):
        scanner.read(row, typed)
        if len(scanner.lines) > MAX_LINES:
            raise InputError(f"A scoring guide may have {MAX_LINES:,} items; this has more.")
    lines = unwrap(scanner.lines)
    _follow_habits(lines)
    return lines


def _follow_habits(lines: list[Line]) -> None:
    """Two things that one line leaves open and the whole guide settles."""
    dashed = [line for line in lines if line.doubt == DASH_DOUBT]
    if len(dashed) > 1 and 2 * len(dashed) > sum(line.scored for line in lines):
        for line in dashed:
            line.doubt = ""
    # Markdown lets every item of a list be "1.".
    numbered = [line for line in lines if line.marker.style == "1."]
    if all(line.marker.ordinal == 1 for line in numbered) and any(
        above.marker == line.marker and line.marker.style == "1." and not above.evident_heading
        for above, line in itertools.pairwise(lines)
    ):
        for line in numbered:
            line.marker = Marker("1.")


class _Scanner:
    def __init__(self) -> None:
        self.lines: list[Line] = []
        self._numbering = Numbering()
        self._table = Table()
        self._after_gap = True

    def read(self, row: int, typed: str) -> None:
        place = Line(row, typed.strip(), after_gap=self._after_gap)
        if len(typed) > MAX_LINE_LENGTH:
            raise place.error(f"it is over {MAX_LINE_LENGTH:,} characters long. Split it.")
        cells = None
        if not _QUOTED_ITEM.fullmatch(typed):
            typed = re.sub(r"^(?: ?>)+ ", "", typed.translate(_SPACES))
            place.emphasised = bool(_BOLD.fullmatch(typed.strip()))
            typed = _EMPHASIS.sub(lambda match: match[1] or match[2] or "", typed)
            cells = split_cells(typed)
        self._after_gap = not cells and not re.search(r"[^\s\-=_*~—─]", typed)
        if cells:
            self._read_cells(cells, place)
        elif not self._after_gap:
            spaced = typed.expandtabs(_INDENT)
            place.indent = len(spaced) - len(spaced.lstrip())
            self.lines += _read_text(typed.strip(), place, self._numbering)

    def _read_cells(self, cells: list[str], place: Line) -> None:
        try:
            row = self._table.read(cells)
        except InputError as error:
            raise place.error(str(error)) from None
        if row is None:
            return
        # Word puts a tab after a list's number, and that is no table.
        place.in_table = not (row.counter and sum(map(bool, cells)) == 2 and cells[-1] == row.text)
        for column, heading in row.sections:
            marker, source = Numbering().take(heading)
            place.indent = _INDENT * column
            self.lines.append(read_line(place.with_source(source, Marker("|", 0, marker.label))))
        place.indent = _INDENT * row.column
        self.lines += self._read_row(row, place)

    def _read_row(self, row: Row, place: Line) -> list[Line]:
        text = row.text
        if row.counter and not row.sections and not Numbering().take(text)[0].style:
            needs_stop = row.counter[-1].isalnum() and row.counter != "o"
            text = f"{row.counter}{'.' if needs_stop else ''} {text}"
        pieces = [piece.strip() for piece in re.split(r"<br ?/?>", text) if piece.strip()]
        numbering = Numbering()
        lines = [line for piece in pieces for line in _read_text(piece, place, numbering)]
        if len(lines) < 2 or not all(line.scored for line in lines[1:]):
            return _read_text(" ".join(pieces) + row.points, place, self._numbering)
        if not row.points:
            return lines
        # The cell holds several scored items, so the row's points are their subtotal.
        group = read_line(place.with_source(row.points.strip(), BULLET))
        if not lines[0].scored:
            heading = lines.pop(0)
            group.text, group.marker = heading.text, heading.marker
            group.rules.add(heading.rules)
        group.source, group.children = row.text, lines
        return [group]


def _read_text(text: str, place: Line, numbering: Numbering) -> list[Line]:
    """The line for `text`, or one for each of the markers in it."""
    hashes = re.match(r"(#{1,6}) +", text)
    marker, source = numbering.take(text[hashes.end() :] if hashes else text)
    head, *listed = numbering.split(source, marker)
    if hashes:
        marker = Marker(hashes[1], 0, marker.label)
    if listed and not source.startswith('"') and not NOTE.match(fold(source)):
        lines = [read_line(place.with_source(head.strip(), marker))]
        for piece in listed:
            inner, words = numbering.take(piece)
            lines.append(Line(place.row, words, marker=inner, indent=place.indent))
            read_line(lines[-1]).in_table = place.in_table
        # In "Asks about: ① onset ② site (2 marks)" the points are for the whole line.
        is_last_only = not any(line.scored for line in lines[:-1]) and (
            lines[-1].scored or lines[-1].rules.lists
        )
        if not is_last_only or (len(lines) == 2 and lines[1].marker.ordinal == 1):
            return lines
    line = read_line(place.with_source(source, marker))
    if marker.style.startswith("part") and not line.text:
        line.text = tidy(text.removesuffix(source))  # "Question 2 (5 marks)" has no other title
    return [line]
