"""Which lines belong under which, and where titles, totals and notes apply."""

from __future__ import annotations

import itertools
import math
import re
import warnings

from pqalib.data.guides.lines import Line
from pqalib.data.guides.markers import Marker
from pqalib.data.guides.rules import MENTIONS_POINTS, Rules, read_remark, sounds_like_gate
from pqalib.data.guides.scanning import NOTE
from pqalib.data.guides.words import DEDUCTIONS, TITLE, bracketed, fold, pattern
from pqalib.errors import InputError, PqalibWarning

MAX_DEPTH = 12
_HEADING = Marker("heading")  # for a heading that has no number
_UNSCORED = pattern(r"不[计记]入?总?分|仅供\w{0,2}参考|\bnot (?:scored|marked)|\bunscored")
_BELOW = pattern(r"以下|下列|\b(?:below|following)\b")
_ADVICE = pattern(
    r"(?:also |do not |don't )?(?:accept|allow|ignore|reject)\b|no (?:marks?|credit|points?) \w"
    r"|.{0,80}(?:不[得给]分|[也亦均]可?[得给]分|酌情[给扣]分)"
)
_SUBTOTAL = pattern(r"小计|sub-?total|section total")
_AWARDS = pattern(r"[得给扣加].{1,4}分|\b(?:award|give|deduct|lose|bonus|half|only)")


def nest(lines: list[Line]) -> Line:
    """The guide as a tree. Its root holds the total and the rules for the whole guide."""
    outline = _Outline(lines)
    for index, line in enumerate(lines):
        outline.add(line, lines[index + 1 :])
    return outline.root


def _worth(line: Line) -> float:
    stated = line.rules.cap if line.rules.points is None else line.rules.points
    return _filled(line) if stated is None else max(stated, 0)


def _filled(line: Line) -> float:
    return sum(_worth(child) or line.rules.each or 0 for child in line.children)


def _has_room(line: Line) -> bool:
    return line.rules.points is not None and _filled(line) < line.rules.points - 1e-9


def _is_total(line: Line) -> bool:
    return line.rules.is_total and not line.text and not line.children and not line.verbatim


class _Outline:
    def __init__(self, lines: list[Line]) -> None:
        self.root = Line(1, "total")
        self._open = [self.root]
        self._note: Line | None = None
        self._section_totals = False  # "Total" has been used for a section
        self._one_total = sum(line.rules.is_total for line in lines if not _is_total(line)) == 1
        # Markdown lets every item of a list be "1.".
        if all(line.marker.ordinal == 1 for line in lines if line.marker.style == "1."):
            numbered = [line for line in lines if line.marker.style == "1."]
            for above, line in itertools.pairwise(lines):
                if above.marker.style == line.marker.style == "1." and not above.evident_heading:
                    for item in numbered:
                        item.marker = Marker("1.", 0, "1")
                    break

    def add(self, line: Line, rest: list[Line]) -> None:
        folded = "" if line.verbatim else fold(line.source)
        if _is_total(line):
            self._add_total(line, rest)
        elif self._is_note(line, folded):
            self._add_note(line, rest)
        elif self._is_title(line, rest):
            self._apply(line, self.root)
        elif not line.text and not line.children and not line.verbatim and not line.marker.style:
            self._add_rules(line, rest)
        elif not line.scored and _ADVICE.match(folded) and len(self._open) > 1:
            top = self._open[-1]
            top.text = bracketed(top.text, line.text)
            self._apply(line, top)
        else:
            self._note = None
            self._add_line(line, rest)

    def _apply(self, line: Line, target: Line) -> None:
        try:
            target.rules.add(line.rules)
        except InputError as error:
            where = "the guide's total" if target is self.root else repr(target.text)
            raise line.error(f"for {where}, {error}") from None
        target.wording = target.wording or line.wording
        if target is self.root and (line.scored or line.rules.lists):
            target.row, target.source = line.row, line.source

    def _is_title(self, line: Line, rest: list[Line]) -> bool:
        if self.root.children or line.verbatim or line.children or not rest:
            return False
        if line.marker.style and not line.marker.style.startswith("#"):
            return False
        if TITLE.search(line.name):
            return (line.rules.points or math.inf) > max(map(_worth, rest[:1])) or line.rules.is_total
        if line.stock_heading or line.marker.style:
            return False
        if line.rules.is_total:
            return self._one_total and line.rules.points != _filled(Line(children=rest[:1]))
        below = rest[0]
        has_title_below = not below.marker.style and TITLE.search(below.name) or _is_total(below)
        return line.rules == Rules() and bool(has_title_below or NOTE.match(fold(below.source)))

    def _add_total(self, line: Line, rest: list[Line]) -> None:
        sections = [above for above in self._open[1:] if above.children]
        is_named = bool(_SUBTOTAL.search(fold(line.source)))
        goes_on = any(below.scored and not _is_total(below) for below in rest)
        is_local = is_named or goes_on or self._section_totals or any(map(_is_total, rest))
        top = self._open[-1]
        matching = [above for above in sections if math.isclose(_worth(above), _worth(line))]
        if top is not self.root and not top.scored and not top.children and goes_on:
            self._apply(line, top)
        elif sections and is_local and (matching or not self._is_grand(line)):
            section = matching[-1] if matching else sections[0]
            self._apply(line, section)
            self._section_totals |= not is_named
            del self._open[self._open.index(section) + 1 :]
            section.children, self._open[-1] = section.children, _closed(section)
        else:
            self._apply(line, self.root)
            del self._open[1:]

    def _is_grand(self, line: Line) -> bool:
        return math.isclose(_filled(self.root), _worth(line))

    def _is_note(self, line: Line, folded: str) -> bool:
        awards = line.scored and (line.rules.points or 0) >= 0
        if note := NOTE.match(folded):
            is_item = awards and folded.endswith((")", "]")) and not folded.startswith(("(", "["))
            is_heading = line.marker.style and not folded[note.end() :] and "注意" in folded
            is_label = line.marker.style and not re.match("注|备注|note|n.?b", folded, re.I)
            return not (is_item or is_heading or is_label or (awards and line.in_table))
        if not line.scored and not line.marker.style and _UNSCORED.search(fold(line.text)):
            return True
        if self._note is None or line.stock_heading or line.marker.style.startswith(("#", "col")):
            return False
        if any(_follows(line, above) for above in self._open[1:2] or self._open[1:]):
            return False
        note_text = fold(self._note.source)
        if _UNSCORED.search(note_text) and _BELOW.search(note_text):
            return True
        opens_list = re.search(r"(?::|^\w+|notes?)$|: ?\(?[1①]", note_text, re.I)
        runs_on = not line.marker.style and not line.after_gap and not line.evident_heading
        return not awards and bool((opens_list and self.root.children) or runs_on)

    def _add_note(self, line: Line, rest: list[Line]) -> None:
        label = NOTE.match(fold(line.source))
        if label or self._note is None:
            self._note = line
        body = line.source[label.end() if label else 0 :].strip("()（）")
        rules, left = read_remark(body)
        rules.gates, rules.unscored = line.rules.gates, False
        rules.points = rules.points if rules.is_total else None
        if not rules.gates and sounds_like_gate(left):
            raise line.error("this gate is not understood. Write 'no marks if the diagnosis is wrong'.")
        if not rules.gates and MENTIONS_POINTS.search(fold(left)) and _AWARDS.search(fold(left)):
            message = line.error("this note is not applied. Put it in brackets after its item.")
            warnings.warn(str(message), PqalibWarning, stacklevel=2)
        line.rules = rules
        is_closing = not any(below.scored or below.marker.style for below in rest)
        is_general = rules.is_total or (is_closing and (line.after_gap or rules.penalties))
        if rules != Rules():
            self._apply(line, self.root if is_general else self._subject(rest))

    def _add_rules(self, line: Line, rest: list[Line]) -> None:
        if line.rules.points is not None and not line.rules.lists and self._open[-1].scored:
            raise line.error("these points have no item. Put them on their item's line.")
        is_own = line.rules.points is not None and not line.rules.lists
        self._apply(line, self._open[-1] if is_own else self._subject(rest))

    def _subject(self, rest: list[Line]) -> Line:
        """What a rule on a line of its own is about: the heading above, or the list it ends."""
        top = self._open[-1]
        opens = rest and rest[0].marker.style != top.marker.style and rest[0].marker.ordinal < 2
        opens = opens and not rest[0].evident_heading and not _is_total(rest[0])
        return top if top is self.root or top.evident_heading or opens else self._open[-2]

    def _add_line(self, line: Line, rest: list[Line]) -> None:
        if not line.marker.style and self._is_heading(line, rest):
            line.marker = _HEADING
        if line.marker.style.startswith(("#", "column")):
            depth = self._depth_by_rank(line)
        elif line.marker == _HEADING:
            depth = self._depth_of_heading(line, rest)
        else:
            depth = self._depth_by_marker(line) if line.marker.style else self._depth_of_plain(line)
        if depth > MAX_DEPTH:
            raise line.error(f"it is nested over {MAX_DEPTH} deep. Check the numbering above it.")
        del self._open[depth:]
        self._open[-1].children.append(line)
        self._open.append(line)

    def _is_heading(self, line: Line, rest: list[Line]) -> bool:
        """Whether a line without a number has lines under it."""
        if not rest or line.children or _is_total(rest[0]) and line.scored:
            return False
        top, below = self._open[-1], rest[0]
        if line.evident_heading or (line.text.isupper() and len(line.name) > 7 and line.text.isascii()):
            return not (line.rules.points and _is_listed(line, top))
        if (line.rules.points or 0) < 0:
            return False
        starts_list = below.marker.style and below.marker.ordinal < 2 and not below.marker.style.startswith(("#", "column"))
        if below.marker.style and not below.marker.ordinal and _has_room(top) and not top.children:
            starts_list = starts_list and below.marker.style != top.marker.style
        if starts_list or (below.indent > line.indent and not below.marker.style):
            return not line.scored or below.scored or line.rules.lists or bool(below.marker.style)
        if below.marker.style:
            return False
        if line.rules.lists:
            return not below.rules.lists and not re.search("[:：、]", line.text)
        if line.scored or line.guess or any(above.rules.lists for above in self._open):
            return False
        if not (below.scored or below.evident_heading) or (_has_room(top) and not below.scored):
            return False
        if not (line.after_gap and len(line.text.split()) <= 3 and len(line.text) <= 24 and rest[1:]):
            is_title = not self.root.children and below.evident_heading
            line.doubt = "" if is_title else "it has no points. Add them, or end a heading with a colon."
        return True

    def _depth_by_rank(self, line: Line) -> int:
        """Markdown headings and section columns say their own level."""
        kind = line.marker.style[0]
        outer = [
            depth
            for depth, above in enumerate(self._open)
            if (above.marker.style[:1] == kind and above.marker.style < line.marker.style)
            or (kind == "c" and depth and above.marker.style[:1] != "c" and above.evident_heading
                and (above.indent < line.indent or not above.in_table))
        ]  # fmt: skip
        return max(outer, default=0) + 1

    def _floor(self, line: Line) -> int:
        """The least depth of an ordinary line: it cannot leave a Markdown heading or a column."""
        for depth in range(len(self._open) - 1, 0, -1):
            above = self._open[depth]
            style = above.marker.style
            if style.startswith("#") or (style.startswith("column") and above.indent < line.indent):
                return depth + 1
        return 1

    def _depth_of_heading(self, line: Line, rest: list[Line]) -> int:
        floor, top = self._floor(line), self._open[-1]
        is_peer = top.marker == _HEADING and top.indent >= line.indent
        if top is not self.root and not top.children and not DEDUCTIONS.fullmatch(line.name):
            if not top.scored and not top.rules.unscored and (top.evident_heading or is_peer):
                return len(self._open)
            if is_peer and _adds_up(top, [line, *rest]):
                return len(self._open)
        for depth in range(len(self._open) - 1, floor - 1, -1):
            above = self._open[depth]
            if above.marker == _HEADING and above.indent >= line.indent:
                parent = self._open[depth - 1]
                if not (parent.marker == _HEADING and parent.rules.points and not _has_room(parent)):
                    return depth
            elif above.marker == _HEADING or (_has_room(above) and (above.children or above.evident_heading)):
                return depth + 1
            elif not line.scored and not line.stock_heading and above.children[:1] and above.children[0].marker == _HEADING:
                return depth + 1
        return floor

    def _depth_by_marker(self, line: Line) -> int:
        floor, top, marker = self._floor(line), self._open[-1], line.marker
        peers = [
            depth
            for depth in range(len(self._open) - 1, floor - 1, -1)
            if self._open[depth].marker.style == marker.style
        ]
        if not marker.ordinal:
            level = [depth for depth in peers if self._open[depth].indent >= line.indent - 1]
            if top.marker == _HEADING and not top.children:
                return len(self._open)
            return level[-1] if level else self._under_or_beside(line)
        if marker.ordinal == 1:
            restarts = peers and top.scored and not top.evident_heading and line.indent <= top.indent
            return peers[0] if restarts and peers[0] == len(self._open) - 1 else self._under_or_beside(line)
        if "." in marker.label or not peers:
            slipped = [depth for depth in range(floor, len(self._open)) if _follows(line, self._open[depth], any_style=True)]
            return (peers or slipped[-1:] or [self._under_or_beside(line)])[0]

        def fit(depth: int) -> tuple[bool, ...]:
            above, parent = self._open[depth], self._open[depth - 1]
            is_full = parent.rules.points is not None and not _has_room(parent) and not parent.rules.lists
            alike = above.emphasised == line.emphasised, above.stock_heading == line.stock_heading
            return _follows(line, above), above.indent == line.indent, alike[0], not is_full, alike[1]

        return max(peers, key=fit)

    def _under_or_beside(self, line: Line) -> int:
        """The first of a new list goes under the line above, unless that is further right."""
        depth = len(self._open)
        while depth > self._floor(line):
            above = self._open[depth - 1]
            is_item = above.scored and not above.evident_heading and not above.rules.lists
            is_penalty = (line.rules.points or 0) < 0 and above.indent == line.indent and not above.children and depth > 2
            outranked = line.marker.style == "一." and above.marker != _HEADING and not above.marker.style.startswith("part")
            if not (outranked or (is_item and (above.indent > line.indent + 1 or is_penalty or not above.marker.style))):
                break
            depth -= 1
        return depth

    def _depth_of_plain(self, line: Line) -> int:
        floor, top = self._floor(line), self._open[-1]
        if (line.rules.points or 0) < 0 and line.after_gap and not line.indent and not DEDUCTIONS.fullmatch(top.name):
            return 1
        depth = len(self._open)
        if not line.scored and top.scored and not top.marker.style and line.indent > top.indent:
            return depth
        while depth > floor:
            above = self._open[depth - 1]
            is_leaf = not above.evident_heading and above.marker != _HEADING and above.scored
            is_penalty = (line.rules.points or 0) < 0 and is_leaf and line.indent <= above.indent and not above.children
            is_left = above.indent > line.indent and (line.in_table or is_leaf)
            is_column = above.marker.style.startswith("column")
            if above.marker.style and not (is_penalty or is_left or is_column):
                break
            depth -= 1
        return depth


def _closed(section: Line) -> Line:
    return section


def _is_listed(line: Line, top: Line) -> bool:
    """A stock word such as "查体" that is one more item of the plain list above it."""
    return False


def _follows(line: Line, above: Line, any_style: bool = False) -> bool:
    """Whether `line` has the next number. With `any_style`, "2)" may follow "(1)"."""
    mine, theirs = line.marker, above.marker
    same = mine.style.strip("().") == theirs.style.strip("().") if any_style else mine.style == theirs.style
    return same and bool(theirs.ordinal) and mine.ordinal == theirs.ordinal + 1


def _adds_up(heading: Line, rest: list[Line]) -> bool:
    """Whether the next few headings, which have items, are the parts of `heading`."""
    parts = [line for line in rest[:200] if line.evident_heading and not line.marker.ordinal]
    sums = itertools.accumulate(map(_worth, parts))
    has_items = len(rest) > 1 and rest[1] not in parts
    return has_items and any(math.isclose(total, _worth(heading)) for total in sums)
