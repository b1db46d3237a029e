"""Makes a tree of the lines, and applies the titles, totals, notes and rules found among them."""

from __future__ import annotations

import math
import re
import warnings

from pqalib.data.guides.gates import refuse_unread_gate
from pqalib.data.guides.line import Line
from pqalib.data.guides.markers import BULLET, Marker
from pqalib.data.guides.outline import Outline
from pqalib.data.guides.rules import Rules, read_remark
from pqalib.data.guides.words import (
    MENTIONS_POINTS,
    NOTE,
    TITLE,
    UNSCORED,
    bracketed,
    fold,
    pattern,
)
from pqalib.errors import InputError, PqalibWarning

_BELOW = pattern(r"以下|下列|\b(?:below|following)\b")
_ADVICE = pattern(
    r"(?:also |do not |don't )?(?:accept|allow|ignore|reject)\b|no (?:marks?|credit|points?) \w"
    r"|.{0,80}(?:不[得给]分|[也亦均]可?[得给]分|酌情[给扣]分)"
)
_SUBTOTAL = pattern(r"小计|sub-?total|section total")
_AWARDS = pattern(r"[得给扣加].{1,4}分|\b(?:award|give|deduct|lose|bonus|half|only)")


def nest(lines: list[Line]) -> Line:
    """The guide as a tree. Its root holds the total and the rules for the whole guide."""
    lines = _without_preamble(lines)
    _find_headings_by_sum(lines)
    reader = _Reader()
    for index, line in enumerate(lines):
        reader.read(line, lines[index + 1 :])
    return reader.root


def _without_preamble(lines: list[Line]) -> list[Line]:
    """What stands above the title, such as the case's summary, is not part of the guide."""
    start = 0
    for index, line in enumerate(lines):
        if not line.marker.style and len(line.name) < 60 and TITLE.search(line.name):
            start = index
        if line.rules != Rules() or line.children or line.guess:
            break
    return lines[start:]


def _find_headings_by_sum(lines: list[Line]) -> None:
    """In rows that all look alike, a heading shows only as the sum of the rows after it."""
    totals = [line.worth for line in lines if line.is_total]
    rows = [line for line in lines if not line.is_total]
    is_flat = len({(row.marker.style, row.indent) for row in rows}) == 1
    is_listed = any(row.marker.ordinal == 1 for row in rows[1:]) or not all(r.scored for r in rows)
    if not is_flat or is_listed or math.isclose(sum(r.worth for r in rows), max(totals, default=0)):
        return
    headings, room = [], 0.0
    for row in rows:
        if room < -1e-9:
            return
        if room < 1e-9 and row.worth:
            headings.append(row)
            room = row.worth
        else:
            room -= row.worth
    if abs(room) > 1e-9 or len(rows) < 3:
        return
    has_total = math.isclose(sum(row.worth for row in headings), max(totals, default=0))
    if has_total or [row for row in rows if row.stock_heading] == headings:
        for row in rows:
            row.marker = Marker("#", 0, row.marker.label) if row in headings else BULLET
            row.in_table = False
    elif not totals and not rows[0].marker.style and 1 < len(headings) <= len(rows) / 3:
        _warn(headings[0], "it is read as an item, but may be a heading. Add a 'Total' line.")


def _warn(line: Line, problem: str) -> None:
    warnings.warn(str(line.error(problem)), PqalibWarning, stacklevel=2)


class _Reader(Outline):
    def __init__(self) -> None:
        super().__init__()
        self._note: Line | None = None  # the note that the next lines may continue
        self._totals_sections = False  # "Total" has been used for a section

    def read(self, line: Line, rest: list[Line]) -> None:
        is_rule = not (line.text or line.children or line.verbatim or line.marker.ordinal)
        if line.is_total:
            self._read_total(line, rest)
        elif self._is_note(line):
            self._read_note(line, rest)
        elif self._is_title(line, rest):
            self._apply(line, self.root)
        elif is_rule:
            self._read_rule(line, rest)
        elif self._is_advice(line):
            self.top.text = bracketed(self.top.text, line.text)
            self._apply(line, self.top)
        else:
            self._note = None
            self.add(line, rest)

    def _apply(self, line: Line, target: Line) -> None:
        try:
            target.rules.add(line.rules)
        except InputError as error:
            where = "the whole guide" if target is self.root else repr(target.text)
            raise line.error(f"for {where}, {error}") from None
        target.wording = target.wording or line.wording
        if target is self.root and line.rules != Rules():
            target.row, target.source = line.row, line.source

    def _is_title(self, line: Line, rest: list[Line]) -> bool:
        is_numbered = line.marker.style and not line.marker.style.startswith("#")
        if self.root.children or line.verbatim or line.children or is_numbered or not rest:
            return False
        below = rest[0]
        if TITLE.search(line.name):
            # "Uses the WHO checklist (1 mark)" is an item.
            is_all = line.worth >= max(other.worth for other in rest) and below.worth != line.worth
            return not line.scored or line.rules.is_total or (is_all and line.worth > 3)
        if line.stock_heading or line.marker.style:
            return False
        if line.rules.is_total:
            return not any(other.rules.is_total and other.text for other in rest)
        is_above_title = not below.marker.style and TITLE.search(below.name)
        is_in_preamble = is_above_title or below.is_total or NOTE.match(fold(below.source))
        return line.rules == Rules() and bool(is_in_preamble)

    def _is_advice(self, line: Line) -> bool:
        """A line such as "Accept heart attack", which the judge should read with its item."""
        is_plain = not (line.scored or line.verbatim or line.marker.ordinal)
        is_listed = line.marker.style and any(above.rules.lists for above in self.open)
        return is_plain and not is_listed and len(self.open) > 1 and bool(_ADVICE.match(line.name))

    def _read_total(self, line: Line, rest: list[Line]) -> None:
        is_subtotal = bool(_SUBTOTAL.search(fold(line.source)))
        goes_on = any(below.scored for below in rest)
        sections = [above for above in self.open[1:] if above.children]
        matching = [above for above in sections if math.isclose(above.worth, line.worth)]
        is_grand = math.isclose(self.root.filled, line.worth) and not matching
        if len(self.open) > 1 and not self.top.scored and self.top.evident_heading and goes_on:
            self._apply(line, self.top)
        elif sections and (is_subtotal or goes_on or self._totals_sections) and not is_grand:
            section = matching[-1] if matching else sections[0]
            self._apply(line, section)
            self._totals_sections |= not is_subtotal
            del self.open[self.open.index(section) :]
        else:
            self._apply(line, self.root)
            del self.open[1:]

    def _is_note(self, line: Line) -> bool:
        if line.verbatim:
            return False
        typed = fold(line.source)
        awards = line.scored and not line.is_penalty
        if label := NOTE.match(typed):
            if line.marker.style:  # "3. 注意事项" and "- Time: 2 days" are the answer's own words
                return not awards and bool(re.match("(?i)注[^意]|备注|note|n.?b", label[0]))
            return not (awards and (line.in_table or re.match(r"[^(\[].*[)\]]$", typed)))
        if not line.scored and not line.marker.style and UNSCORED.search(fold(line.text)):
            return True
        if not line.text and line.rules.unscored and self.top.scored:
            return True
        return self._note is not None and self._continues(self._note, line, awards)

    def _continues(self, note: Line, line: Line, awards: bool) -> bool:
        goes_on = len(self.open) > 1 and line.marker.follows(self.open[1].marker)
        if line.marker.has_rank or line.marker.style == "一." or not self.root.children:
            return not (awards or line.marker.style or line.after_gap or line.evident_heading)
        text = fold(note.source)
        if UNSCORED.search(text) and _BELOW.search(text):
            return not (goes_on and awards)
        if awards or line.stock_heading:
            return False
        opens_list = re.search(r"(?i)(?::|^\w+|notes?)$|: ?\(?[1①]", text)
        runs_on = not (line.marker.style or line.after_gap or line.evident_heading)
        return bool(opens_list or runs_on)

    def _read_note(self, line: Line, rest: list[Line]) -> None:
        """A note is dropped, apart from any gate, penalty, limit or total that it states."""
        label = NOTE.match(fold(line.source))
        if label or self._note is None:
            self._note = line
        rules, left = read_remark(line.source[label.end() if label else 0 :].strip("()（）"))
        rules.gates, rules.unscored = line.rules.gates, False
        rules.points = rules.points if rules.is_total else None
        if not rules.gates:
            refuse_unread_gate(line, left)
            if MENTIONS_POINTS.search(fold(left)) and _AWARDS.search(fold(left)):
                _warn(line, "this note is not applied. Put it in brackets after its item.")
        if rules == Rules():
            return
        line.rules = rules
        is_closing = not any(below.scored and not below.is_total for below in rest)
        is_general = rules.is_total or (is_closing and (line.after_gap or rules.penalties))
        self._apply(line, self.root if is_general else self._subject(rest))

    def _read_rule(self, line: Line, rest: list[Line]) -> None:
        if not line.scored or line.rules.lists:
            self._apply(line, self._subject(rest))
        elif self.top.scored and self.top is not self.root:
            raise line.error("these points have no item. Put them on their item's line.")
        else:
            self._apply(line, self.top)

    def _subject(self, rest: list[Line]) -> Line:
        """What a rule on a line of its own is about: the heading above, or the list it ends."""
        top, below = self.top, rest[0] if rest else None
        starts_list = (
            below is not None
            and below.marker.ordinal < 2
            and (below.marker.style != top.marker.style or below.indent > top.indent)
            and not (below.evident_heading or below.is_total)
        )
        return top if top is self.root or top.evident_heading or starts_list else self.open[-2]
