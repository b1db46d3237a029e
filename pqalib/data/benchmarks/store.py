"""Where a benchmark comes from: `path=`, then PQALIB_DATA, then a download."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

from pqalib.data.benchmarks.catalog import BENCHMARKS, Benchmark
from pqalib.data.benchmarks.copy import Copy, matches
from pqalib.data.download import obtain
from pqalib.data.reading import Reading
from pqalib.errors import InputError, ServiceError, unknown
from pqalib.resources import cache_dir

_DEV_NAMES = ("val", "valid", "validate", "validation")


def read_benchmark(
    name: str, path: str | os.PathLike[str] | None = None, split: str = "test"
) -> Reading:
    """Every row of one split of a benchmark."""
    benchmark = _benchmark(name)
    split = _split(name, split)
    if path is not None and (file := _existing(path)).is_file():
        return benchmark.read(Copy(file.parent, _split_of(name, file, split), [file]))
    copy = _copy(name, path, split, benchmark.splits[split])
    return benchmark.read(copy)


def locate(name: str, path: str | os.PathLike[str] | None = None, filename: str = "") -> Path:
    """One file of a benchmark, by its name or a pattern; by default that of its test split."""
    patterns = (filename,) if filename else _benchmark(name).splits["test"]
    if path is not None and (file := _existing(path)).is_file():
        return file
    return _copy(name, path, filename or "test", patterns).files[0]


def fetch(name: str, split: str = "test") -> Path:
    """The folder that holds a benchmark, downloaded first unless PQALIB_DATA has it."""
    split = _split(name, split)
    return _copy(name, None, split, _benchmark(name).splits[split]).folder


def _benchmark(name: str) -> Benchmark:
    if name.lower() not in BENCHMARKS:
        raise unknown("benchmark", name, BENCHMARKS)
    return BENCHMARKS[name.lower()]


def _split(name: str, split: str) -> str:
    splits = _benchmark(name).splits
    usual = "dev" if split in _DEV_NAMES and split not in splits else split
    if usual not in splits:
        raise unknown(f"{name} split", split, splits)
    return usual


def _split_of(name: str, file: Path, asked: str) -> str:
    """The split that a file is read as: the one that its name says, unless that contradicts."""
    splits = _benchmark(name).splits
    named = [s for s, patterns in splits.items() if any(matches(file, p) for p in patterns)]
    if not named or asked in named:
        return asked
    if asked != "test":
        raise InputError(f"{file} is {name}'s {named[0]} split, not {asked}. Give its folder.")
    return named[0]


def _existing(path: str | os.PathLike[str], what: str = "path") -> Path:
    place = Path(path).expanduser().absolute()
    if not place.exists():
        raise InputError(f"{place} does not exist. Check {what}.")
    return place


def _copy(
    name: str, path: str | os.PathLike[str] | None, part: str, patterns: Sequence[str]
) -> Copy:
    """The first copy that has `part`, which is a split or the name of a file."""
    benchmark = _benchmark(name)
    own_folder = benchmark.folder or name.lower()
    if path is not None:
        given = _existing(path)
        folder = given / own_folder if (given / own_folder).is_dir() else given
    else:
        if data := os.environ.get("PQALIB_DATA"):
            folder = _existing(data, "PQALIB_DATA") / own_folder
            if (copy := _search(folder, part, patterns)).files:
                return copy
        folder = cache_dir() / "benchmarks" / own_folder
        _download(name, folder, part, patterns)
    if not (copy := _search(folder, part, patterns)).files:
        raise InputError(f"{folder} holds no {' or '.join(patterns)}, which {name} needs.")
    return copy


def _search(folder: Path, part: str, patterns: Sequence[str]) -> Copy:
    copy = Copy(folder, part)
    copy.files = copy.find(*patterns)
    return copy


def _download(name: str, folder: Path, part: str, patterns: Sequence[str]) -> None:
    benchmark = _benchmark(name)
    remotes = next(
        (r for key, r in benchmark.downloads.items() if key == part or matches(Path(key), part)), ()
    )
    by_hand = (
        f"{benchmark.manual or f'Get it from {benchmark.homepage}.'} Then give its folder as "
        f"path=, or put it in {folder.name}/ under PQALIB_DATA."
    )
    if not remotes:
        wanted = " or ".join(patterns)
        raise InputError(f"{benchmark.title} ({wanted}) needs a manual download. {by_hand}")
    notice = f"{benchmark.title}. Licence: {benchmark.licence}. Labels: {benchmark.credit}."
    try:
        for remote in remotes:
            obtain(remote, folder, notice)
    except ServiceError as error:
        raise InputError(f"{name} is not on this machine. {error}\n{by_hand}") from error
