"""The files of a user's folder, without those that a system or an archive put there."""

from __future__ import annotations

import os
from pathlib import Path

IMAGE_SUFFIXES = ".png .jpg .jpeg .jfif .tif .tiff .webp .bmp .gif .dcm .dicom".split()


def files_under(folder: Path) -> list[Path]:
    """In order. A linked folder is entered, and each folder only once."""
    found, visited = [], set()
    for parent, folders, names in os.walk(folder, followlinks=True):
        again = (real := os.path.realpath(parent)) in visited
        visited.add(real)
        shown = [] if again else sorted(name for name in folders if not _hidden(name))
        # A link to a folder beside it would lend the files its name, which may be their label.
        beside = {Path(real, name) for name in shown}
        links = {path.name for path in beside if path.is_symlink() and path.resolve() in beside}
        folders[:] = [name for name in shown if name not in links]
        found += [Path(parent, name) for name in names if not again and not _hidden(name)]
    return sorted(found)


def _hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in ("__macosx", "thumbs.db", "desktop.ini")
