"""Finds a WordNet that is already on this machine. Nothing is downloaded."""

from __future__ import annotations

import functools
import io
import os
import warnings
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nltk.data
from nltk.corpus.reader.wordnet import WordNetCorpusReader, WordNetError

from pqalib.errors import warn

SYSTEM_FOLDERS = (Path("/usr/share/wordnet"), Path("/usr/local/WordNet-3.0/dict"))
_LEXICOGRAPHER_FILES = 45


class NoWordNet:
    """Leaves METEOR with exact words and stems."""

    def synsets(self, word: str) -> list[Any]:
        return []


class _EnglishWordNet(WordNetCorpusReader):
    """nltk's reader, less two things that synonyms do not need and Debian's copy does not have."""

    def open(self, file: str) -> Any:
        if file == "lexnames":
            return io.StringIO("".join(f"{n} unnamed 0\n" for n in range(_LEXICOGRAPHER_FILES)))
        return super().open(file)

    def map_wn(self, version: str = "wordnet") -> None:
        return None


@functools.cache
def load_wordnet() -> WordNetCorpusReader | NoWordNet:
    """The first WordNet that can be read. Neither this nor the reader is thread-safe."""
    for root in _roots():
        try:
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", "The multilingual functions")
                reader = _EnglishWordNet(root, None)
            if reader.synsets("doctor"):
                return reader
        except (OSError, ValueError, AssertionError, WordNetError, zipfile.BadZipFile):
            continue
    warn(
        "No readable WordNet was found, so METEOR matches words and stems but no synonyms, and "
        "scores lower. Run `python -m nltk.downloader wordnet`, install the wordnet-base "
        "package, or set WNSEARCHDIR to a WordNet `dict` folder."
    )
    return NoWordNet()


def _roots() -> Iterator[Any]:
    if named := os.environ.get("WNSEARCHDIR"):
        yield from _registered(Path(named).expanduser())
    for resource in ("corpora/wordnet", "corpora/wordnet.zip/wordnet/"):
        try:
            yield nltk.data.find(resource)
        except (LookupError, OSError, zipfile.BadZipFile):
            continue
    for folder in SYSTEM_FOLDERS:
        yield from _registered(folder)


def _registered(folder: Path) -> Iterator[str]:
    """nltk reads corpora only from the folders on its search path."""
    if (folder / "data.noun").is_file():
        if str(folder) not in nltk.data.path:
            nltk.data.path.append(str(folder))
        yield str(folder)
