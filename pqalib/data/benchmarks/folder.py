"""A benchmark's files on this machine, however deep an archive or a clone has put them."""

from __future__ import annotations

import filecmp
import hashlib
import os
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path, PureWindowsPath
from typing import Any

from pqalib.cases import ImageRef
from pqalib.errors import InputError

_DEEPEST = 6
_IMAGE_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".tif", ".tiff")


@dataclass
class Copy:
    """One split of a benchmark. `files` hold its rows; keys and images are under `folder`."""

    name: str
    split: str
    folder: Path
    files: list[Path] = field(default_factory=list)
    _images: dict[str, ImageRef] = field(default_factory=dict)

    def case_id(self, own: object) -> str:
        """An id that no other benchmark or split has."""
        return f"{self.name}-{own}" if self.split == "test" else f"{self.name}-{self.split}-{own}"

    def find(self, *patterns: str) -> list[Path]:
        """The files that match the first pattern that any does. "./" anchors one at `folder`."""
        for pattern in patterns:
            found = [
                file
                for file in self._contents
                if matches(file, pattern) and (pattern[:2] != "./" or file.parent == self.folder)
            ]
            if found:
                return found
        return []

    def companion(self, filename: str, purpose: str) -> Path:
        """A file that the rows cannot be read without."""
        if found := self.find(filename):
            return min(found, key=lambda file: len(file.parts))
        raise InputError(
            f"{self.folder} lacks {filename}, which holds {purpose}. Put it there, or give a "
            "folder that holds both."
        )

    def image(self, cell: Any, usual_folder: str = "") -> ImageRef:
        """The image that a row names or, in Parquet, embeds. Equal bytes are held only once."""
        if isinstance(cell, dict):
            cell = cell.get("bytes") or cell.get("path")
        if not cell:
            raise InputError("it has no image.")
        if isinstance(cell, bytes):
            name = f"{self.name}-{hashlib.sha256(cell).hexdigest()[:16]}"
            return self._images.setdefault(name, ImageRef(name, data=cell))
        if cell not in self._images:
            self._images[cell] = ImageRef(cell, self._image_file(cell, usual_folder))
        return self._images[cell]

    def _image_file(self, name: str, usual_folder: str) -> Path:
        wanted = PureWindowsPath(name)  # either kind of slash
        direct = self.folder.joinpath(usual_folder, *wanted.parts)
        if not wanted.anchor and ".." not in wanted.parts and direct.is_file():
            return direct
        # Copies move the images to other folders, or convert them to another format.
        found = self._by_ending.get((wanted.parent.name.lower(), wanted.stem.lower()), [])
        found = [file for file in found if file.suffix == wanted.suffix] or found
        found = [file for file in found if file.parent.name == usual_folder] or found
        if not found:
            raise InputError(
                f"its image {name} is not under {self.folder}. Unpack the images there."
            )
        if not all(filecmp.cmp(found[0], other, shallow=False) for other in found[1:]):
            raise InputError(f"its image could be {' or '.join(map(str, found))}. Remove one.")
        return found[0]

    @cached_property
    def _by_ending(self) -> dict[tuple[str, str], list[Path]]:
        index: dict[tuple[str, str], list[Path]] = {}
        for file in self._contents:
            if file.suffix.lower() in _IMAGE_SUFFIXES:
                for parent in {"", file.parent.name.lower()}:
                    index.setdefault((parent, file.stem.lower()), []).append(file)
        return index

    @cached_property
    def _contents(self) -> list[Path]:
        contents: list[Path] = []
        for parent, folders, names in os.walk(self.folder, followlinks=True):
            place = Path(parent)
            too_deep = len(place.parts) - len(self.folder.parts) >= _DEEPEST
            folders[:] = [] if too_deep else sorted(filter(_is_data, folders))
            contents += [place / name for name in sorted(filter(_is_data, names))]
        return contents


def matches(file: Path, pattern: str) -> bool:
    """Whether the path ends as the pattern does, in any letter case."""
    wanted = pattern.lower().removeprefix("./").split("/")
    parts = file.parts[-len(wanted) :]
    return len(parts) == len(wanted) and all(map(fnmatchcase, map(str.lower, parts), wanted))


def _is_data(name: str) -> bool:
    return not name.startswith((".", "__MACOSX"))
