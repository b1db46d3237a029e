"""What examinations and tests cost, their other names, and which are parts of which."""

from __future__ import annotations

import os
import re
import statistics
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from pqalib.dialogue.investigations import Words, is_by_hand, methods, words
from pqalib.errors import InputError, check_amount
from pqalib.intake import find_columns, read_table, simplified
from pqalib.language import caseless, normalize
from pqalib.models.cache import digest
from pqalib.resources import editable, shipped

Source = str | os.PathLike[str] | Mapping[str, float] | None

_FILE = "data/prices.csv"
_HEADERS = {
    "name": "name test testname item 名称 项目 项目名称 检查 检查项目",
    "price": "price cost fee 价格 单价 费用",
    "kind": "kind 类别",
    "aliases": "aliases alias synonyms 别名",
    "includes": "includes parts 包含",
}
# Not "1.200", which is over a thousand in some countries.
_AMOUNT = re.compile(
    r"[$€£¥]?\s*(\d{1,3}(?:,\d{3})+|\d+)([.,]\d\d?|\.\d{4,})?\s*(?:[$€£元]|USD|EUR|CNY)?"
)


class Quote(NamedTuple):
    kind: str  # "examination" or "test"
    cost: float
    priced: bool = True  # False where the table lacks it, and the cost is the stand-in


class _Entry(NamedTuple):
    name: str
    price: float | None
    kind: str = ""
    aliases: tuple[str, ...] = ()
    includes: tuple[str, ...] = ()


class Prices:
    """A price table. One of the user's own borrows the shipped names, but none of their prices."""

    def __init__(self, source: Source = None, unlisted: float | None = None) -> None:
        standard = _read(shipped("data").parent / _FILE)
        if isinstance(source, Mapping):
            own = [
                _Entry(name, check_amount(f"The price of {name}", p)) for name, p in source.items()
            ]
        else:
            own = _read(editable(_FILE) if source is None else Path(source).expanduser())
        self._own, self.model_written = own, own == standard
        self._same: dict[Words, Words] = {}
        for entry in [*standard, *own]:
            name = self.identity(entry.name)
            self._same |= dict.fromkeys(filter(None, map(words, entry.aliases)), name)
        self._parts: dict[Words, set[Words]] = {}
        self._kinds: dict[Words, str] = {}
        for entry in [*standard, *own]:
            name = self.identity(entry.name)
            self._parts.setdefault(name, set()).update(map(self.identity, entry.includes))
            self._kinds[name] = entry.kind or self._kinds.get(name, "")
        self._prices = self._priced(own, "prices=" if isinstance(source, Mapping) else source)
        paid = [price for price in self._prices.values() if price]
        if unlisted is None and not paid:
            raise InputError("The price table has no price above 0. Add one, or give unlisted=.")
        median = statistics.median(paid) if unlisted is None else unlisted
        self.unlisted = check_amount("unlisted", median)

    def describe(self) -> dict[str, Any]:
        """Which table it is, as results record it."""
        table = digest([list(entry) for entry in self._own])[:16]
        return {"table": table, "unlisted": self.unlisted, "model_written": self.model_written}

    def identity(self, name: str) -> Words:
        """The same for all names of one thing, as "EKG" and "Electrocardiogram (ECG)"."""
        forms = [words(form) for form in (name, *re.split(r"[(（](.*?)[)）]", name)[:2])]
        if known := [f for f in forms[:2] if f in self._same or f in self._same.values()]:
            return self._same.get(known[0], known[0])
        return self._same.get(forms[-1], forms[0] if len(forms) < 3 else forms[1] or forms[0])

    def is_known(self, name: Words) -> bool:
        return name in self._parts or any(name in parts for parts in self._parts.values())

    def with_parts(self, name: Words) -> set[Words]:
        """Itself, and all that it includes."""
        found, new = {name}, {name}
        while new := {part for each in new for part in self._parts.get(each, ())} - found:
            found |= new
        return found

    def spellings(self, name: Words) -> set[Words]:
        return {name} | {alias for alias, own in self._same.items() if own == name}

    def kind(self, name: str) -> str:
        listed = self._kinds.get(self.identity(name))
        return listed or ("examination" if is_by_hand(name) else "test")

    def quote(self, name: str, kind: str = "") -> Quote:
        """An examination is free unless it has a price. A test never is, unless its price is 0."""
        own, kind = self.identity(name), kind or self.kind(name)
        if own in self._prices or kind == "examination":
            return Quote(kind, self._prices.get(own, 0.0))
        if panels := [cost for each, cost in self._prices.items() if own in self.with_parts(each)]:
            return Quote(kind, min(panels))
        # "MRI of the left ankle" costs what "MRI" does, and "CT-guided biopsy" the dearer of two.
        broader = [
            (len(spelling), cost)
            for each, cost in self._prices.items()
            for spelling in self.spellings(each)
            if cost and spelling and spelling <= own and (methods(spelling) or not methods(own))
        ]
        return Quote(kind, max(broader)[-1]) if broader else Quote(kind, self.unlisted, False)

    def _priced(self, entries: list[_Entry], source: object) -> dict[Words, float]:
        firsts: dict[Words, tuple[str, float]] = {}
        for name, price, *_ in entries:
            if price is not None:
                first, its_price = firsts.setdefault(self.identity(name), (name, price))
                if its_price != price:
                    raise InputError(
                        f"{source or _FILE}: {first!r} and {name!r} are read as one test, but "
                        "their prices differ. Keep one."
                    )
        return {own: price for own, (_, price) in firsts.items()}


def _read(file: Path) -> list[_Entry]:
    entries, problems = [], []
    for number, row in enumerate(read_table(file), 1):
        columns = find_columns(file.name, row, _HEADERS, _without_unit)
        cells = {field: row[header].strip() for field, header in columns.items()}
        if not {"name", "price"} <= cells.keys():
            raise InputError(f"{file.name} needs the columns name and price, not {list(row)}.")
        name, typed, kind = cells["name"], cells["price"], caseless(cells.get("kind", ""))
        if caseless(name) in ("total", "sum", "合计", "总计"):  # it would move the median
            continue
        amount = _AMOUNT.fullmatch(normalize(typed))
        if not name or (typed and not amount):
            problems.append(f"entry {number}: {name!r} at {typed!r}")
            continue
        price = amount and amount[1].replace(",", "") + (amount[2] or "").replace(",", ".")
        kind = "examination" if is_by_hand(kind) else kind and "test"
        aliases, parts = (_listed(cells.get(field, "")) for field in ("aliases", "includes"))
        entries.append(_Entry(name, float(price) if price else None, kind, aliases, parts))
    if problems:
        raise InputError(
            f"{file.name}: give each test a name, and a price from 0, such as 1200.50.", problems
        )
    return entries


def _without_unit(header: str) -> str:
    return simplified(normalize(header).partition("(")[0])


def _listed(cell: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, re.split("[|;；、\n]", cell))))
