"""From a typed scoring guide to a `Rubric`."""

from __future__ import annotations

from collections.abc import Iterator

from pqalib.data.guides.gates import resolve_gates
from pqalib.data.guides.line import Line
from pqalib.data.guides.nesting import nest
from pqalib.data.guides.points import available, settle
from pqalib.data.guides.scanning import scan
from pqalib.errors import InputError
from pqalib.rubric import Item, Rubric, Section


def parse_rubric(text: str) -> Rubric:
    """Read a scoring guide in English or Chinese: plain text, a Markdown table or tabbed rows.

    A line that cannot be read, or a subtotal that does not add up, raises `InputError`.
    """
    if not isinstance(text, str):
        raise InputError(f"A scoring guide is text, not {type(text).__name__}.")
    root = nest(scan(text))
    settle(root)
    needs = resolve_gates(root)
    positions = {item: position for position, item in enumerate(_items(root))}

    def build(line: Line) -> Item | Section:
        requires = tuple(positions[item] for item in needs.get(line, ()))
        if line.children:
            return Section(line.text, tuple(map(build, line.children)), line.rules.cap, requires)
        item = Item(line.text, line.rules.points or 0.0)
        return Section("", (item,), requires=requires) if requires else item

    if _is_capped(root):
        return Rubric((build(root),))  # "any three" for the whole guide
    return Rubric(tuple(map(build, _without_title(root, needs).children)))


def _is_capped(line: Line) -> bool:
    return line.rules.cap is not None and available(line) > line.rules.cap + 1e-9


def _items(line: Line) -> Iterator[Line]:
    for child in line.children:
        yield from _items(child) if child.children else [child]


def _without_title(root: Line, gated: dict[Line, list[Line]]) -> Line:
    """One unnumbered heading over all the sections is the guide's title."""
    only = root.children[0]
    is_title = len(root.children) == 1 and not only.marker.ordinal and only not in gated
    has_sections = only.children and all(child.children for child in only.children)
    if is_title and has_sections and not _is_capped(only):
        return _without_title(only, gated)
    return root
