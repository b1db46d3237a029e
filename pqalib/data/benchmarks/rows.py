"""Rows from a benchmark's files, and the bookkeeping that loses none of them."""

from __future__ import annotations

import ast
import csv
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from pqalib.cases import Case
from pqalib.errors import InputError, warn
from pqalib.intake import Reading, limits, parse_json, read_text

Row = dict[str, Any]
Found = tuple[str, Any]  # where a row is, and the row, or the InputError that stands for it


class LeftOut(Exception):
    """A row with a flaw that its benchmark is known for, which a user cannot mend."""


def collect(found: Iterable[Found], make: Callable[[int, Row], Case | None]) -> Reading:
    """Make a case of each numbered row; `make` gives None for a row of another split."""
    reading = Reading()
    places: dict[str, str] = {}
    for number, (place, row) in enumerate(found):
        if isinstance(row, InputError):
            reading.problems.append(str(row))
            continue
        try:
            if case := make(number, row):
                if case.id in places:
                    raise InputError(f"its id is also that of {places[case.id]}. Remove one.")
                places[case.id] = place
                reading.cases.append(case)
        except LeftOut as flaw:
            reading.left_out.append(f"{place}: {flaw}")
        except InputError as error:
            reading.problems.append(f"{place}: {error}")
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            cause = f"it lacks {error}" if isinstance(error, KeyError) else f"a bad value ({error})"
            reading.problems.append(f"{place}: {cause}. Restore the row from the official file.")
    return reading


def rows(files: Iterable[Path], header: Sequence[str] = ()) -> Iterator[Found]:
    """The rows of Parquet, JSON, JSON Lines or CSV files. `header` is for a CSV without one."""
    for file in files:
        if file.suffix.lower() == ".parquet":
            yield from _parquet_rows(file)
        elif file.suffix.lower() in (".json", ".jsonl"):
            yield from _json_rows(file)
        else:
            yield from _csv_rows(file, header)


def mapping(file: Path) -> Row:
    """A JSON file that is one object."""
    found = [row for _, row in _json_rows(file)]
    if len(found) != 1 or not isinstance(found[0], dict):
        raise InputError(f"{file} is not one whole JSON object. Get the file again.")
    return found[0]


def content(file: Path) -> str:
    """A file's text; for a zip file, that of the one file in it."""
    data = limits.read_bytes(file)
    if file.suffix.lower() == ".zip":
        return _unzipped(file)
    with suppress(UnicodeDecodeError):
        if b"\0" not in data:  # read_text refuses control characters, which official files may hold
            return data.decode("utf-8-sig").replace("\r\n", "\n")
    return read_text(file)


def text(row: Mapping[str, Any], *names: str) -> str:
    """The first of these fields that the row has, as trimmed text."""
    value = row[next((name for name in names if name in row), names[0])]
    if isinstance(value, list | dict | bytes):
        raise TypeError(f"{names[0]} is not text")
    return "" if value is None else str(value).strip()


def required(row: Mapping[str, Any], *names: str) -> str:
    if value := text(row, *names):
        return value
    raise InputError(f"its {names[0]} is empty. Restore the row from the official file.")


def optional(row: Mapping[str, Any], name: str) -> str:
    return text(row, name) if name in row else ""


def as_list(value: Any) -> list[Any]:
    """A list, also where it was written into a string."""
    if isinstance(value, str) and value.lstrip().startswith("["):
        try:
            value = ast.literal_eval(value.strip())
        except (SyntaxError, RecursionError, MemoryError) as error:
            raise ValueError(f"{value[:40]!r} is not a list") from error
    if not isinstance(value, list):
        raise ValueError(f"{str(value)[:40]!r} is not a list")
    return value


def readable(label: str) -> str:
    return label.replace("_", " ").capitalize()


def warn_of_absent(subjects: Iterable[str], reading: Reading, files: Sequence[Path]) -> None:
    """A score over some of a benchmark's subjects is not that benchmark's score."""
    absent = sorted(set(map(readable, subjects)) - {case.subject for case in reading.cases})
    if absent and len(files) > 1:
        warn(f"This copy of the benchmark lacks the subjects {', '.join(absent)}.")


def _json_rows(file: Path) -> Iterator[Found]:
    for line, value in parse_json(content(file), file.name):
        if isinstance(value, list):
            yield from ((f"{file.name}, row {n}", row) for n, row in enumerate(value, 1))
        else:
            yield f"{file.name}, line {line}", value


def _parquet_rows(file: Path) -> Iterator[Found]:
    import pyarrow.parquet

    place = f"{file.parent.name}/{file.name}"  # the Hub repeats a name in each subject's folder
    try:
        with pyarrow.parquet.ParquetFile(file) as table:
            batches = table.iter_batches(batch_size=64)
            for number, row in enumerate((r for b in batches for r in b.to_pylist()), 1):
                yield f"{place}, row {number}", row
    except (pyarrow.ArrowException, OSError) as error:
        raise InputError(
            f"{file} is not a whole Parquet file ({error}). Get it again; after a git clone, "
            "run `git lfs pull`."
        ) from error


def _csv_rows(file: Path, header: Sequence[str]) -> Iterator[Found]:
    lines = (line[0] for line in re.finditer(r".*\n|.+", content(file)))  # StringIO would copy it
    first_line = "" if header else next(lines, "")
    delimiter = max(",;\t", key=first_line.count)
    reader = csv.reader(lines, delimiter=delimiter)
    try:
        header = header or [name.strip() for name in next(csv.reader([first_line], reader.dialect))]
        for number, cells in enumerate(reader, 2 if first_line else 1):
            place = f"{file.name}, row {number}"
            if not any(cells):
                continue
            if len(cells) < len(header) or any(cells[len(header) :]):
                cause = f"{len(cells)} cells, not {len(header)}. Check its commas and quotes."
                yield place, InputError(f"{place}: {cause}")
            else:
                yield place, dict(zip(header, cells, strict=False))
    except csv.Error as error:
        raise InputError(f"{file} is not a whole CSV file ({error}). Get it again.") from error


def _unzipped(file: Path) -> str:
    try:
        with zipfile.ZipFile(file) as archive:
            limits.check_archive(file.name, archive)
            (member,) = (n for n in archive.namelist() if not n.startswith("__MACOSX"))
            return archive.read(member).decode("utf-8-sig")
    except (zipfile.BadZipFile, ValueError) as error:
        raise InputError(
            f"{file} is not a zip of one table. Unpack it, and give the folder."
        ) from error
