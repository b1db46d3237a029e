"""From a typed scoring guide to a `Rubric`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from pqalib.errors import InputError, check_choice, warn
from pqalib.intake.guides.bands import BAND, find_bands
from pqalib.intake.guides.cautions import warn_of_doubts
from pqalib.intake.guides.failures import sounds_like_failure, take_failures
from pqalib.intake.guides.gates import Needs, resolve_gates
from pqalib.intake.guides.habits import follow_habits
from pqalib.intake.guides.ledger import Ledger, Unused
from pqalib.intake.guides.line import Line
from pqalib.intake.guides.nesting import nest
from pqalib.intake.guides.points import available, settle
from pqalib.intake.guides.scanning import scan
from pqalib.intake.guides.words import MENTIONS_POINTS, fold
from pqalib.intake.guides.wrapping import unwrap
from pqalib.rubric import Critical, Item, Rubric, Section


@dataclass(frozen=True)
class GuideReading:
    """A guide's rubric, every other line of it, and what the examiner should look at."""

    rubric: Rubric
    unused: tuple[Unused, ...]
    warnings: tuple[str, ...]


def parse_rubric(text: str, points: str = "stated") -> Rubric:
    """Read a scoring guide in English or Chinese: plain text, a Markdown table or tabbed rows.

    With `points="equal"`, a guide that has no points gives each item one. A line that cannot be
    read, or a subtotal that does not add up, raises `InputError`.
    """
    reading = read_guide(text, points)
    for warning in reading.warnings:
        warn(warning)
    return reading.rubric


def read_guide(text: str, points: str = "stated") -> GuideReading:
    """As `parse_rubric`, but it returns the unused lines and the warnings."""
    if not isinstance(text, str):
        raise InputError(f"A scoring guide is text, not {type(text).__name__}.")
    check_choice("points", points, ("stated", "equal"))
    ledger = Ledger(text)
    lines = scan(ledger)
    has_points = any(line.has_points for line in lines)
    each = 1.0 if points == "equal" and not has_points else None
    lines = follow_habits(unwrap(lines, each is None), ledger)
    if lines and not (each or has_points or any(map(_mentions_points, lines))):
        raise lines[0].error(
            "the guide has no points. Add them, as in 'Fever (1)', or give each item one with "
            'points="equal" (--points equal).'
        )
    for line in lines if each else ():
        line.guess = None
    root = nest(lines, ledger, each)
    _drop_unscored(root, ledger, each)
    find_bands(root)
    settle(root, each)
    warn_of_doubts(root, ledger)
    needs = resolve_gates(root)
    _drop_title(root, needs, ledger)
    return GuideReading(_rubric(root, needs), ledger.close(set(root.all_rows())), ledger.warnings)


def has_rules(texts: Sequence[str]) -> bool:
    """Whether items whose points stand in a column of their own speak of bands or of failing."""
    if sum(bool(BAND.match(fold(text))) for text in texts) > 1:
        return True
    try:
        return any(sounds_like_failure(text) or take_failures(text)[0] != text for text in texts)
    except InputError:
        return True


def _mentions_points(line: Line) -> bool:
    typed = MENTIONS_POINTS.search(fold(line.source))
    return bool(line.guess or line.is_penalty or line.rules.lists or typed) and not line.is_total


def _drop_unscored(line: Line, ledger: Ledger, each: float | None) -> None:
    has_sections = any(child.children for child in line.children)
    for child in list(line.children):
        is_heading = child.marker.is_major or fold(child.source).endswith(":")
        is_empty_heading = each and has_sections and is_heading and not child.children
        if child.rules.unscored or is_empty_heading:
            ledger.set_aside(child, "not scored")
            line.children.remove(child)
            if not line.children and line.rules.points is None:
                raise line.error(
                    "nothing under it has points. Add them, or mark it '(not scored)'."
                )
        else:
            _drop_unscored(child, ledger, each)


def _rubric(root: Line, needs: Needs) -> Rubric:
    items = (line for line in root.walk() if not line.children)
    positions = {item: position for position, item in enumerate(items)}

    def build(line: Line) -> Item | Section:
        rules, requires = line.rules, tuple(positions[item] for item in needs.get(line, ()))
        if line.children:
            children = tuple(map(build, line.children))
            return Section(line.text, children, rules.cap, requires, rules.bands)
        item = Item(line.text, rules.points or 0.0, _critical(line))
        return Section("", (item,), requires=requires) if requires else item

    if _has_own_rule(root):
        return Rubric((build(root),))  # "any three" for the whole guide
    return Rubric(tuple(map(build, root.children)))


def _critical(item: Line) -> Critical:
    if not item.rules.fails:
        return ""
    return "if missed" if item.rules.if_missed or item.worth else "if met"


def _has_own_rule(line: Line) -> bool:
    is_capped = line.rules.cap is not None and available(line) > line.rules.cap + 1e-9
    return is_capped or line.rules.bands


def _drop_title(root: Line, needs: Needs, ledger: Ledger) -> None:
    """One unnumbered heading over all the sections is the guide's title."""
    only = root.children[0]
    is_title = len(root.children) == 1 and not (only.marker.ordinal or only in needs)
    has_sections = only.children and all(child.children for child in only.children)
    if is_title and has_sections and not any(map(_has_own_rule, (root, only))):
        ledger.set_aside(only, "title")
        root.children = only.children
        _drop_title(root, needs, ledger)
