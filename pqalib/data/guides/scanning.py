"""A guide's text as a list of lines: markup removed, wrapped lines joined, crowded lines split."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import replace

from pqalib.data.guides.lines import Line, read_line
from pqalib.data.guides.markers import BULLET, Marker, Numbering, split_at_markers
from pqalib.data.guides.rules import Rules
from pqalib.data.guides.tables import Row, Table, split_cells
from pqalib.data.guides.words import TITLE, fold, is_chinese, join, pattern
from pqalib.errors import InputError

MAX_CHARACTERS = 200_000
MAX_LINES = 2_000
MAX_LINE_LENGTH = 4_000

NOTE = pattern(
    r"[(\[*]?(?:注意事项|注意|备注|附注|注|(?:评分|考官)?(?:说明|须知|提示)|(?:examiner(?:'s|s'?)? )?notes?"
    r"(?: (?:to|for) (?:the )?(?:examiners?|markers?))?|comments?|(?:examiner )?(?:guidance|instructions?)"
    r"|姓名|考生(?:姓名)?|考号|学号|考官(?:签[名字])?|日期|(?:考试|考核)?时间|及格\w{0,3}"
    r"|(?:candidate|student|examiner)(?:'s)?(?: name| number| id| signature)?|date|signature"
    r"|time(?: allowed| limit)?|pass(?:ing)? (?:mark|score))(?: ?\d)?(?: ?[:\]] ?| [-–—] |$)"
    r"|[(\[]?n\.?b\b\.?:? ?"
)
_PRINTED = re.compile(r' *\d[\d.]* "')
_EMPHASIS = re.compile(
    r"\*\*+|(?<!_)__(?!_)|`|</?(?:b|i|u|em|strong)>"
    r"|(?<![A-Za-z\d*])\*(?=[^\s*])([^*]{1,300})(?<!\s)\*(?!\d)|(?<!\w)_([^\s_][^_]{0,300})_(?!\w)"
)
_BOLD = re.compile(r"[\W\d]{0,6}?(?:\*\*[^*]+\*\*|__[^_]+__)[ :：]{0,3}(?:[(（\[|\t\d-].*)?")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u2060\xad\0")) | {
    0xA0: " ",
    0x202F: " ",
    0x3000: "  ",
}
_UNFINISHED = pattern(r"(?:[,、(/+和及与或的]|\b(?:and|or|of|the|to|with|for|in|an?|by|from))$")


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
    lines = _unwrap(scanner.lines)
    if len(lines) > MAX_LINES:
        raise InputError(f"A scoring guide may have {MAX_LINES:,} items; this has {len(lines):,}.")
    return lines


class _Scanner:
    def __init__(self) -> None:
        self.lines: list[Line] = []
        self._numbering = Numbering()
        self._table = Table()
        self._after_gap = True

    def read(self, row: int, typed: str) -> None:
        place = Line(row, typed.strip(), after_gap=self._after_gap)
        is_printed = _PRINTED.match(typed)
        if len(typed) > MAX_LINE_LENGTH:
            raise place.error(f"it is over {MAX_LINE_LENGTH:,} characters long. Split it.")
        if not is_printed:
            typed = re.sub(r"^(?: ?>)+ ", "", typed.translate(_INVISIBLE))
            place.emphasised = bool(_BOLD.fullmatch(typed.strip()))
            typed = _EMPHASIS.sub(lambda match: match[1] or match[2] or "", typed)
        cells = None if is_printed else split_cells(typed)
        self._after_gap = not cells and not re.search(r"[^\s\-=_*~—─]", typed)
        if cells:
            try:
                parts = self._table.read(cells)
            except InputError as error:
                raise place.error(str(error)) from None
            if parts:
                self._read_row(parts, place, is_list=len(cells) == 2 and not parts.points)
        elif not self._after_gap:
            spaced = typed.expandtabs(4)
            place.indent = len(spaced) - len(spaced.lstrip())
            self.lines += self._read_text(typed.strip(), place)

    def _read_row(self, row: Row, place: Line, is_list: bool) -> None:
        # Word puts a tab after a list's number, and that is no table.
        place.in_table = not (is_list and row.counter)
        for column, heading in row.sections:
            marker, source = Numbering().take(heading)
            marker = Marker(f"column {column}", 0, marker.label)
            self.lines.append(_reread(place, source, marker=marker, indent=4 * column))
        place.indent = 4 * (row.column - bool(row.counter)) if row.column else 0
        text = row.text
        if row.counter and not row.sections and not Numbering().take(text)[0].style:
            is_plain = row.counter[-1].isalnum() and row.counter != "o"
            text = f"{row.counter}{'.' * is_plain} {text}"
        place.indent = 4 * row.column if place.in_table else place.indent
        pieces = [piece.strip() for piece in re.split(r"<br ?/?>", text) if piece.strip()]
        trial = [line for piece in pieces for line in _Scanner()._read_text(piece, place)]
        if len(trial) < 2 or not row.points or not all(line.scored for line in trial[1:]):
            self.lines += self._read_text(" ".join(pieces) + row.points, place)
            return
        # The cell holds several scored items, so the row's points are their subtotal.
        lines = [line for piece in pieces for line in self._read_text(piece, place)]
        group = _reread(place, row.points.strip(), marker=BULLET)
        if not lines[0].scored:
            group.text, group.marker = lines[0].text, lines.pop(0).marker
        group.source, group.children = row.text, lines
        self.lines.append(group)

    def _read_text(self, text: str, place: Line) -> list[Line]:
        hashes = re.match(r"(#{1,6}) ", text)
        marker, source = self._numbering.take(text[hashes.end() :].strip() if hashes else text)
        pieces = split_at_markers(source, marker)
        if hashes:
            marker = Marker(hashes[1], 0, marker.label)
        whole = len(pieces) == 1 or source.startswith('"') or NOTE.match(fold(source))
        if not whole:
            scored = [_reread(place, Numbering().take(p)[1]).rules for p in pieces if p.strip()]
            on_last = scored[-1].points is not None or scored[-1].lists
            whole = on_last and len(pieces) > 2 - (marker.ordinal > 0) and not any(
                rules.points is not None for rules in scored[:-1]
            )
            whole = whole and not (len(pieces) == 2 and pieces[0].rstrip().endswith((":", "：")))
        if whole:
            return [_reread(place, source, marker=marker)]
        lines = [_reread(place, pieces[0].strip(), marker=marker)]
        for piece in pieces[1:]:
            marker, source = self._numbering.take(piece)
            lines.append(_reread(place, source, marker=marker, after_gap=False, emphasised=False))
        return lines


def _reread(place: Line, source: str, **changes: object) -> Line:
    fresh = {"rules": Rules(), "children": [], "text": "", "guess": None, "doubt": "", **changes}
    return read_line(replace(place, source=source, **fresh))  # type: ignore[arg-type]


def _unwrap(lines: list[Line]) -> list[Line]:
    joined: list[Line] = []
    for index, line in enumerate(lines):
        if joined and _continues(joined[-1], line, lines[index + 1 : index + 2]):
            source = join(joined[-1].source, line.source)
            if len(source) > MAX_LINE_LENGTH:
                raise joined[-1].error(f"it runs on for over {MAX_LINE_LENGTH:,} characters.")
            joined[-1] = _reread(joined[-1], source)
        else:
            joined.append(line)
    return joined


def _continues(above: Line, line: Line, below: list[Line]) -> bool:
    """Whether `line` is the rest of the line above."""
    start, end = fold(line.source), fold(above.source)
    if not start and line.marker.style == "(1)" and not above.scored:
        line.source = f"({line.marker.label})"  # points alone on a line look like a marker
        return True
    if line.marker.style or line.in_table or above.in_table or line.after_gap:
        return False
    if not end or (end.count("(") > end.count(")") and start.count(")") > start.count("(")):
        return True
    if NOTE.match(start) or line.rules.is_total or line.rules.gates or line.stock_heading:
        return False
    if not line.text:
        return line.rules.points is not None and not above.scored and not line.rules.lists
    if start.startswith("(") and start.endswith(")") and not line.scored:
        return not line.rules.lists and not line.rules.penalties
    is_title = not above.marker.style and TITLE.search(end)
    if above.scored or above.rules.lists or above.stock_heading or above.emphasised or is_title:
        return False
    if NOTE.match(end) or above.marker.style.startswith("#") or (line.rules.points or 0) < 0:
        return False
    if _UNFINISHED.search(end):
        return True
    hangs = bool(above.marker.style) and not end.endswith(":")
    is_wide = sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in above.source) >= 44
    if is_wide and (hangs or start[0].islower() or is_chinese(end[-1])):
        return not end.endswith(("。", ":")) or hangs
    is_alone = not below or bool(below[0].marker.style) or below[0].after_gap
    if start[0].islower() and not end[0].islower() and (is_alone or not end.endswith(":")):
        return is_alone or not below[0].source[:1].islower()
    return hangs and is_alone and line.scored and not above.evident_heading and not above.guess
