"""A benchmark's files on this machine, however deep an archive or a clone has put them."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path

from pqalib.errors import InputError

_DEEPEST = 6


@dataclass
class Copy:
    """`files` hold the split's rows; keys, images and metadata lie elsewhere under `folder`."""

    folder: Path
    split: str = "test"
    files: list[Path] = field(default_factory=list)

    def find(self, *patterns: str) -> list[Path]:
        """The files whose paths end as the first pattern that any does, in any letter case."""
        for pattern in patterns:
            if found := [file for file in self._contents if matches(file, pattern)]:
                return found
        return []

    def one(self, *patterns: str) -> Path:
        """The one such file, or the least deep of several."""
        if found := self.find(*patterns):
            return min(found, key=lambda file: len(file.parts))
        raise InputError(f"{self.folder} lacks {' or '.join(patterns)}. Put it in that folder.")

    @cached_property
    def _contents(self) -> list[Path]:
        contents: list[Path] = []
        for parent, folders, names in os.walk(self.folder, followlinks=True):
            too_deep = len(Path(parent).parts) - len(self.folder.parts) >= _DEEPEST
            folders[:] = [] if too_deep else [name for name in folders if _is_data(name)]
            contents += [Path(parent, name) for name in names if _is_data(name)]
        return sorted(contents)


def matches(file: Path, pattern: str) -> bool:
    wanted = pattern.lower().split("/")
    parts = file.parts[-len(wanted) :]
    return len(parts) == len(wanted) and all(map(fnmatchcase, map(str.lower, parts), wanted))


def _is_data(name: str) -> bool:
    return not re.match(r"\.|__MACOSX", name)
