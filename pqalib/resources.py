"""Where the files that ship with pqalib are, and where it keeps what it stores."""

from __future__ import annotations

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent


def shipped(folder: str) -> Path:
    """`data` or `notebooks`: inside an installed wheel, or beside the package in a checkout."""
    in_wheel = _PACKAGE / "shipped" / folder
    return in_wheel if in_wheel.is_dir() else _PACKAGE.parent / folder


def cache_dir() -> Path:
    """The folder of the call cache."""
    return Path(
        os.environ.get("PQALIB_CACHE") or platformdirs.user_cache_dir("pqalib")
    ).expanduser()
