"""Gives every item its points and checks every subtotal."""

from __future__ import annotations

import math
import re

from pqalib.data.guides.lines import Line
from pqalib.data.guides.markers import Marker, Numbering, split_at_markers
from pqalib.data.guides.rules import ANY, Rules
from pqalib.data.guides.words import DEDUCTIONS, bracketed, fold, is_chinese, join, number, tidy
from pqalib.errors import InputError

_NO_POINTS = (
    "it has no points and is not a heading or a note. Add its points in brackets, "
    "put '1 mark each' in its heading, or start it with 'Note:'."
)


def settle(root: Line) -> None:
    """Leave only items, with `points`, and sections, with their `cap` if they state one."""
    rules = root.rules
    if rules.cap is not None and (rules.each, rules.count, rules.points) == (None, None, None):
        rules.points, rules.cap = rules.cap, None  # "Maximum 20 marks" on top is a total
    if not root.children:
        raise InputError("The scoring guide has no items. Give each line its points: 'Fever (1)'.")
    _settle_section(root, None, confirmed=False, is_root=True)


def worth(line: Line) -> float:
    """The most that a settled line gives."""
    if not line.children:
        return max(line.rules.points or 0, 0)
    return min(math.fsum(map(worth, line.children)), line.rules.cap or math.inf)


def _settle(line: Line, each: float | None, confirmed: bool) -> None:
    """`each` is inherited from a heading; `confirmed` says that a subtotal above checks this line."""
    rules = line.rules
    if line.doubt and not confirmed:
        raise line.error(line.doubt)
    _list_inline_items(line)
    if line.children and rules.points is not None and not rules.lists and each is None:
        _absorb_unscored(line)
    if any((child.rules.points or 0) >= 0 for child in line.children) or (
        line.children and (not rules.points or rules.points < 0 or DEDUCTIONS.fullmatch(line.name))
    ):
        _settle_section(line, each, confirmed)
        return
    if rules.lists:
        _score_as_one(line)
    if rules.points is None and each is not None:
        rules.points = each
    if rules.points is None and line.guess and confirmed:
        line.text, rules.points = line.guess
    if rules.points is None and len(rules.penalties) == 1 and not line.stock_heading:
        fault, rules.points = rules.penalties.pop()
        line.text = bracketed(line.text, fault)
    if rules.points is None:
        raise line.error(_NO_POINTS)
    if not line.text.strip():
        raise line.error("these points have no item. Put them on their item's line.")
    if rules.penalties or line.children:
        # An item's own deductions stop at its zero.
        item = Line(line.row, line.source, line.text, Rules(points=rules.points))
        line.children = [item, *_penalties(line), *line.children]
        rules.cap, rules.points = rules.points if rules.points > 0 else None, None


def _penalties(line: Line) -> list[Line]:
    return [Line(line.row, line.source, t, Rules(points=p)) for t, p in line.rules.penalties]


def _list_inline_items(line: Line) -> None:
    """Split "Causes: a, b, c (1 mark each)" into a heading and its items."""
    rules = line.rules
    if not rules.lists or line.verbatim or (rules.each is None and rules.count is None):
        return
    is_below = len(line.children) == 1 and not line.children[0].scored
    if (line.children and not is_below) or (is_below and line.children[0].children):
        return
    heading, *listed = re.split("[:：]", line.text, maxsplit=1)
    if is_below:
        heading, text = line.text, line.children[0].text
    else:
        heading, text = (heading, listed[0]) if listed else ("", heading)
    items = _split_list(text)
    limit = rules.cap or rules.points
    reaches = not (limit and rules.each) or len(items) * abs(rules.each or 0) >= abs(limit or 0)
    if len(items) > 1 and reaches:
        line.text = tidy(heading)
        line.children = [Line(line.row, item, item) for item in items]


def _split_list(text: str) -> list[str]:
    marked = split_at_markers(text.strip(), Marker())
    if len(marked) > 1:
        return [item for piece in marked if (item := tidy(Numbering().take(piece)[1]))]
    outside = re.sub(r"\([^()]*\)", lambda match: "_" * len(match[0]), fold(text))
    separators = [";", r",(?!\d{3})(?: and | or )?| (?:and|or) (?=[^,]*$)(?<!^)", "、", " / "]
    if "," not in outside:
        separators[1] = ","
    for separator in separators:
        cuts = [0, *(end for m in re.finditer(separator, outside) for end in m.span()), len(text)]
        if len(cuts) > 2:
            items = (tidy(text[start:end]) for start, end in zip(cuts[::2], cuts[1::2], strict=True))
            return [item for item in items if item]
    return [text]


def _absorb_unscored(line: Line) -> None:
    """Lines without points under a scored one: a heading's one answer, or an item's details."""
    children = [child for child in line.children if (child.rules.points or 0) >= 0]
    is_bare = all(child.rules == Rules() and not child.children for child in children)
    if not children or not is_bare or ANY.search(fold(line.text)) or line.verbatim:
        return
    if all(child.guess for child in children) and math.isclose(
        sum(child.guess[1] for child in children if child.guess), line.rules.points or 0
    ):
        return
    if line.stock_heading or line.marker.style.startswith(("一", "#", "column", "part")):
        if len(children) == 1:
            children[0].rules.points = line.rules.points
        return
    if all(c.marker.style or c.indent > line.indent or c.text[:1].islower() for c in children) or (
        line.source.endswith((":", "："))
    ):
        colon, semicolon = ("：", "；") if is_chinese(line.text) else (": ", "; ")
        details = semicolon.join(child.text for child in children)
        is_wrapped = len(children) == 1 and not children[0].marker.style
        is_wrapped = is_wrapped and not line.source.endswith((":", "："))
        line.text = join(line.text, details) if is_wrapped else line.text + colon + details
        line.children = [child for child in line.children if child not in children]


def _score_as_one(line: Line) -> None:
    """ "Names three causes (1 mark each, max 3)" lists none, so the judge gets the rule to read."""
    rules = line.rules
    if rules.points is None:
        limit = rules.cap or (rules.count or 0) * abs(rules.each or 0)
        is_penalty = (rules.each or 0) < 0
        if not limit and not is_penalty:
            raise line.error("it has no list of items. List them, or give the most that it earns.")
        rules.points = -(limit or -(rules.each or 0)) if is_penalty else limit
    elif rules.points < 0 and rules.cap:
        line.wording = f"{rules.points:g}, {line.wording}"
        rules.points = -rules.cap
    elif rules.points > 0 and (rules.each or 0) < 0 or (rules.penalties and rules.cap):
        pass
    if rules.each is not None or rules.cap != rules.points:
        line.text = bracketed(line.text, line.wording)
    rules.each = rules.cap = rules.count = None


def _settle_section(line: Line, each: float | None, confirmed: bool, is_root: bool = False) -> None:
    rules = line.rules
    line.children = [child for child in line.children if not child.rules.unscored]
    if not line.children:
        raise line.error("nothing under it has points. Add them, or mark it '(not scored)'.")
    if rules.count is None and not line.verbatim and (match := ANY.search(fold(line.text))):
        is_list = not any(child.scored for child in line.children) or rules.each is not None
        rules.count = number(match["n"] or match["m"]) if is_list or "any" in match[0].lower() or "任" in match[0] else None
    limit = rules.cap or rules.points
    if rules.each is not None:
        each = rules.each
    elif rules.count and limit:
        each = limit / rules.count
    checks = rules.points is not None and not rules.lists
    guessed = line.guess and not rules.lists and rules.points is None
    for child in line.children:
        _settle(child, each, checks or bool(guessed) or (confirmed and not rules.lists))
    if DEDUCTIONS.fullmatch(line.name) or (rules.points or 0) < 0:
        _make_deductions(line)
    else:
        _check_subtotal(line, is_root, confirmed)
    # A line of several items and no heading is only a line.
    line.children = [
        grandchild
        for child in line.children
        for grandchild in (child.children if _is_plain_group(child) else [child])
    ]
    penalties = _penalties(line)
    line.children = line.children + penalties if is_root else penalties + line.children
    rules.points = None


def _is_plain_group(line: Line) -> bool:
    is_bare = not line.text and not line.verbatim and not line.rules.gates
    return is_bare and bool(line.children) and line.rules.cap is None


def _make_deductions(line: Line) -> None:
    """Under "Penalties", points are taken away whether or not they have a minus sign."""
    line.rules.cap = line.rules.cap or abs(line.rules.points or 0) or None
    for child in line.children:
        if child.children:
            _make_deductions(child)
        else:
            child.rules.points = -abs(child.rules.points or 0)


def _check_subtotal(line: Line, is_root: bool, confirmed: bool) -> None:
    rules = line.rules
    values = sorted(map(worth, line.children), reverse=True)
    available = math.fsum(values)
    stated = rules.points
    if rules.count:
        if rules.count > len(values):
            raise line.error(f"it asks for any {rules.count:g} but lists {len(values)}. Add the rest.")
        if available:
            best = math.fsum(values[: int(rules.count)])
            rules.cap = rules.cap or (stated if stated and _same(stated, best) else best)
    elif rules.each and stated and rules.cap is None and available > stated:
        rules.cap = stated  # "3 marks, 1 each" over five items
    if line.guess and stated is None and not rules.lists:
        if _same(line.guess[1], available):
            line.text, stated = line.guess
        elif not confirmed and any(child.guess for child in line.children):
            stated = line.guess[1]
    cap = rules.cap
    if cap is not None and stated is None and available and available < cap and not _same(available, cap):
        stated = cap
    is_capped_at_it = cap is not None and stated is not None and _same(cap, stated) and available > cap
    if stated is not None and not _same(stated, available) and not is_capped_at_it:
        what = "the guide states a total of" if is_root else f"section {line.text!r} states"
        raise line.error(
            f"{what} {stated:g} points, but its items add up to {available:g}. Correct one of "
            f"them, or write 'at most {stated:g}' in a heading whose items may exceed it."
        )
    if cap is None and stated:
        rules.cap = stated
    if rules.cap == 0:
        raise line.error("a section cannot be worth at most 0 points.")


def _same(left: float, right: float) -> bool:
    return math.isclose(left, right, rel_tol=1e-9, abs_tol=1e-9)
