"""Joins the lines that a typist or a word processor broke in two."""

from __future__ import annotations

import unicodedata

from pqalib.data.guides.awards import read_line
from pqalib.data.guides.line import Line
from pqalib.data.guides.markers import Marker
from pqalib.data.guides.words import NOTE, TITLE, UNSCORED, fold, is_chinese, join, pattern

MAX_LINE_LENGTH = 4_000
_MAX_PIECES = 40
_FULL_WIDTH = 44  # columns; a shorter line was not broken for want of room
_UNFINISHED = pattern(r"(?:[,、(/+和及与或的]|\b(?:and|or|of|the|to|with|for|in|an?|by|from))$")


def unwrap(lines: list[Line]) -> list[Line]:
    joined: list[Line] = []
    pieces = 0
    for line, below in zip(lines, [*lines[1:], None], strict=False):
        if joined and not line.source and line.marker.style == "(1)" and not joined[-1].scored:
            line = read_line(line.with_source(f"({line.marker.label})", Marker()))  # points
        if not joined or not _continues(joined[-1], line, below):
            joined.append(line)
            pieces = 1
            continue
        above, pieces = joined[-1], pieces + 1
        source = join(above.source, line.source)
        if len(source) > MAX_LINE_LENGTH or pieces > _MAX_PIECES:
            raise above.error("it runs on with no points. Give each item a line and its points.")
        joined[-1] = read_line(above.with_source(source, above.marker))
    return joined


def _continues(above: Line, line: Line, below: Line | None) -> bool:
    """Whether `line` is the rest of the line above."""
    start, end = fold(line.source), fold(above.source)
    if line.marker.style or line.in_table or above.in_table or line.after_gap:
        return False
    if not end or (end.count("(") > end.count(")") and start.count(")") > start.count("(")):
        return True
    if NOTE.match(start) or line.rules.is_total or line.rules.gates or line.stock_heading:
        return False
    if not line.text:
        return line.scored and not above.scored and not line.rules.lists
    if start.startswith("(") and start.endswith(")") and not line.scored:
        return not (line.rules.lists or line.rules.penalties or UNSCORED.search(start))
    return not line.is_penalty and _may_go_on(above) and _reads_on(above, line, below)


def _may_go_on(line: Line) -> bool:
    typed = fold(line.source)
    is_heading = line.stock_heading or line.emphasised or line.marker.has_rank or line.rules.lists
    is_title = not line.marker.style and TITLE.search(typed)
    return not (line.scored or is_heading or is_title or NOTE.match(typed))


def _reads_on(above: Line, line: Line, below: Line | None) -> bool:
    """Whether the words or the layout show that a line without points was cut short."""
    start, end = line.source[0], fold(above.source)
    if _UNFINISHED.search(end):
        return True
    hangs = bool(above.marker.style) and not end.endswith(":")
    width = sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in above.source)
    if width >= _FULL_WIDTH and (hangs or start.islower() or is_chinese(end[-1])):
        return hangs or not end.endswith(("。", ":"))
    is_alone = below is None or bool(below.marker.style) or below.after_gap or below.is_total
    if start.islower() and not end[0].islower():
        return is_alone or not (end.endswith(":") or (below and below.source[:1].islower()))
    is_heading = above.evident_heading or above.guess or (start.isupper() and end.isascii())
    return hangs and is_alone and line.scored and not is_heading
