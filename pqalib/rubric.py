"""A scoring guide and its arithmetic. Judges say which items are met; this module adds them up."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from pqalib.errors import InputError


@dataclass(frozen=True)
class Item:
    """One thing to look for in an answer. Negative points make it a penalty."""

    text: str
    points: float

    def __post_init__(self) -> None:
        if not isinstance(self.text, str) or not self.text.strip():
            raise InputError(f"A rubric item needs text, not {self.text!r}.")
        if isinstance(self.points, str | bool | None) or not math.isfinite(self.points):
            raise InputError(f"Rubric item {self.text!r} needs a number, not {self.points!r}.")


@dataclass(frozen=True)
class Section:
    """A titled group of items and subsections.

    `cap` is the most that it gives (for a section of penalties alone, the most that it takes).
    `requires` is its gate: positions in `Rubric.items`, each of which must be met at least in
    part, or the section gives nothing.
    """

    title: str
    children: tuple[Item | Section, ...]
    cap: float | None = None
    requires: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "children", tuple(self.children))
        object.__setattr__(self, "requires", tuple(self.requires))
        if not self.children:
            raise InputError(f"Rubric section {self.title!r} has no items.")
        if self.cap is not None and not 0 < self.cap < math.inf:
            raise InputError(f"Rubric section {self.title!r} needs a cap above 0, not {self.cap}.")

    @property
    def max_points(self) -> float:
        available = _available(self.children)
        return available if self.cap is None else min(available, self.cap)


@dataclass(frozen=True)
class Rubric:
    """A tree of sections whose leaves are scored items."""

    children: tuple[Item | Section, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "children", tuple(self.children))
        if self.max_points <= 0:
            raise InputError("A rubric needs at least one item with points above 0.")
        for position, (_, parents) in enumerate(self.walk()):
            for section in parents:
                self._check_gate(section, position)

    @classmethod
    def flat(cls, items: Iterable[tuple[str, float]]) -> Rubric:
        """A rubric without sections, as in HealthBench: penalties can take it below zero."""
        return cls(tuple(Item(text, points) for text, points in items))

    def walk(self) -> Iterator[tuple[Item, tuple[Section, ...]]]:
        """Each item in reading order, with the sections around it, outermost first."""
        return _walk(self.children, ())

    @cached_property
    def items(self) -> tuple[Item, ...]:
        return tuple(item for item, _ in self.walk())

    @property
    def max_points(self) -> float:
        return _available(self.children)

    def score(self, met: Sequence[float]) -> float:
        """The points earned, given one bool or one share from 0 to 1 for each item."""
        return math.fsum(points for _, points, _ in self.section_scores(met))

    def section_scores(self, met: Sequence[float]) -> list[tuple[str, float, float]]:
        """(title, points, maximum) of each outermost section; loose items go under ""."""
        shares = self._shares(met)
        remaining = iter(shares)
        totals: dict[str, tuple[float, float]] = {}
        for child in self.children:
            title = child.title if isinstance(child, Section) else ""
            points, maximum = totals.get(title, (0.0, 0.0))
            earned = _earned(child, remaining, shares)
            totals[title] = (points + earned, maximum + _available([child]))
        return [(title, points, maximum) for title, (points, maximum) in totals.items()]

    def withheld(self, met: Sequence[float]) -> list[bool]:
        """For each item, whether a closed gate keeps it from counting."""
        shares = self._shares(met)
        return [any(_closed(section, shares) for section in parents) for _, parents in self.walk()]

    def _shares(self, met: Sequence[float]) -> list[float]:
        if len(met) != len(self.items):
            raise InputError(f"The rubric has {len(self.items)} items but got {len(met)} verdicts.")
        for item, share in zip(self.items, met, strict=True):
            if isinstance(share, str | None) or not 0 <= share <= 1:
                raise InputError(f"The verdict on {item.text!r} is {share!r}; give 0 to 1.")
        return [float(share) for share in met]

    def _check_gate(self, section: Section, member: int) -> None:
        for required in section.requires:
            in_range = 0 <= required < len(self.items)
            if not in_range or required == member or self.items[required].points <= 0:
                raise InputError(
                    f"Rubric section {section.title!r} must depend on a scored item outside it."
                )


def _walk(
    children: Iterable[Item | Section], parents: tuple[Section, ...]
) -> Iterator[tuple[Item, tuple[Section, ...]]]:
    for child in children:
        if isinstance(child, Item):
            yield child, parents
        else:
            yield from _walk(child.children, (*parents, child))


def _available(children: Iterable[Item | Section]) -> float:
    return math.fsum(max(c.points, 0) if isinstance(c, Item) else c.max_points for c in children)


def _closed(section: Section, shares: Sequence[float]) -> bool:
    return any(shares[required] == 0 for required in section.requires)


def _earned(node: Item | Section, remaining: Iterator[float], shares: Sequence[float]) -> float:
    if isinstance(node, Item):
        return node.points * next(remaining)
    parts = [_earned(child, remaining, shares) for child in node.children]
    if _closed(node, shares):
        return 0.0
    gains = math.fsum(part for part in parts if part > 0)
    losses = math.fsum(part for part in parts if part < 0)
    if node.max_points == 0:
        # A list of deductions has no points of its own to lose, so it takes them from its parent.
        return max(losses, -(node.cap or math.inf))
    # The cap comes first, or spare items would absorb a penalty.
    return max(0.0, min(gains, node.max_points) + losses)
