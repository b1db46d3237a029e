"""Rows from a benchmark's files, and the bookkeeping that loses none of them."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from pqalib.cases import Case
from pqalib.data.reading import Reading

Row = dict[str, Any]


def rows(files: Iterable[Path]) -> Iterator[tuple[str, Row]]:
    for file in files:
        with file.open(encoding="utf-8-sig") as lines:
            for number, line in enumerate(lines, 1):
                yield f"{file.name}, row {number}", json.loads(line)


def collect(found: Iterable[tuple[str, Row]], make: Callable[[int, Row], Case]) -> Reading:
    reading = Reading()
    for number, (place, row) in enumerate(found):
        try:
            reading.cases.append(make(number, row))
        except (KeyError, ValueError) as error:
            reading.problems.append(f"{place}: {error}")
    return reading
