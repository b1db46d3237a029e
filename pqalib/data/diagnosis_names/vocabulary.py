"""Finding the diseases that a text names, and the label that each one counts as."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from pqalib.data.diagnosis_names.spelling import plain, spelt, words
from pqalib.data.diagnosis_names.table import Names, Table, read_names, shipped_table
from pqalib.errors import InputError

DIAGNOSES = (
    *("eczema", "hives", "herpes", "allergic contact dermatitis", "contact dermatitis"),
    *("seborrheic dermatitis", "rosacea", "conjunctivitis", "tonsillitis", "chronic lichen"),
    *("keratosis pilaris", "molluscum contagiosum", "lichen planus", "periodontitis", "caries"),
    *("psoriasis", "ingrown nail", "stye", "acne", "onychomycosis", "seborrheic keratosis"),
    *("chalazion", "vitiligo", "shingles", "mycosis", "actinic keratosis", "onycholysis"),
    *("chickenpox", "dental calculus", "warts", "stomatitis", "abscess", "gingivitis"),
    "nail dystrophy",
)
Key = tuple[str, ...]

# Abbreviations that are also words, so that they count only in capitals.
_ALSO_WORDS = frozenset("aids all cap ten sad pad pop mel ack sek nev gad cad sle men".split())
_WITHIN_A_NAME = re.compile(r"[ \t_*'\"\-–]*")
_BRACKETED = re.compile(r"(.+?)\s*[(\[](.+)[)\]]\s*")


class Mention(NamedTuple):
    """A name in a text. `disease` is the same for all of a disease's names."""

    start: int
    end: int
    name: Key
    disease: Key


class Vocabulary:
    """The tables' names together with a list of labels."""

    def __init__(self, tables: Iterable[Table], labels: Iterable[str] = ()) -> None:
        self._disease: dict[Key, Key] = {}
        self._parents: dict[Key, list[Key]] = {}
        self._label_named: dict[Key, str] = {}
        self._label_of: dict[Key, str] = {}
        self._lengths: dict[str, set[int]] = {}
        self._punctuated: set[Key] = set()
        for table in tables:
            self._add_table(table)
        self._add_labels(list(labels))

    def mentions(self, text: str) -> list[Mention]:
        """The names in a `plain` text, in order. Where they overlap the longer, or later, wins."""
        found = list(self._candidates(text))
        found.sort(key=lambda mention: (len(mention.name), mention.start), reverse=True)
        taken, kept = bytearray(len(text)), []
        for mention in found:
            if not any(taken[mention.start : mention.end]):
                taken[mention.start : mention.end] = b"\1" * (mention.end - mention.start)
                kept.append(mention)
        return sorted(mention for mention in kept if mention.disease != _NO_DISEASE)

    def label(self, mention: Mention) -> str | None:
        """The label of that very name, else of its disease, else of the nearest broader one."""
        if mention.name in self._label_named:
            return self._label_named[mention.name]
        nearest = (self._label_of[d] for d in self.lineage(mention.disease) if d in self._label_of)
        return next(nearest, None)

    def label_named(self, text: str) -> str | None:
        """The label that the whole text spells."""
        return self._label_named.get(spelt(text))

    def disease(self, name: str) -> Key:
        key = spelt(name)
        return self._disease.get(key, key)

    def lineage(self, disease: Key) -> list[Key]:
        """The disease and all that it is a kind of, nearest first."""
        line, waiting = [], deque([disease])
        while waiting:
            if (one := waiting.popleft()) not in line:
                line.append(one)
                waiting += (self._disease.get(p, p) for p in self._parents.get(one, ()))
        return line

    def _candidates(self, text: str) -> Iterator[Mention]:
        said = words(text)
        keys = tuple(word.key for word in said)
        for first, word in enumerate(said):
            for length in self._lengths.get(word.key, ()):
                name = keys[first : first + length]
                if len(name) < length or name not in self._disease:
                    continue
                end = said[first + length - 1].end
                written = text[word.start : end]
                if name not in self._punctuated and _BROKEN.search(written):
                    continue
                in_capitals = written.removesuffix("s").isupper()
                if length == 1 < len(said) and _needs_capitals(word.key) and not in_capitals:
                    continue
                yield Mention(word.start, end, name, self._disease[name])

    def _add_table(self, table: Table) -> None:
        for entry in table.entries:
            disease = self.disease(entry.diagnosis)
            for name in (entry.diagnosis, *entry.names):
                self._add_name(name, disease)
            self._parents.setdefault(disease, []).extend(map(spelt, entry.kind_of))

    def _add_name(self, name: str, disease: Key) -> None:
        if key := spelt(name):
            self._disease[key] = disease
            self._lengths.setdefault(key[0], set()).add(len(key))
            if _BROKEN.search(plain(name)):
                self._punctuated.add(key)

    def _add_labels(self, labels: list[str]) -> None:
        for label in labels:
            disease = self.disease(label)
            if disease == _NO_DISEASE:
                disease = spelt(label)
            self._add_name(label, disease)
            self._label_named.setdefault(spelt(label), label)
            if disease == spelt(label) or disease not in self._label_of:
                self._label_of[disease] = self._label_named[spelt(label)]


_BROKEN = re.compile(r"[^\w \t*'\"\-–]")
_NO_DISEASE = spelt("not a diagnosis")


def _needs_capitals(word: str) -> bool:
    return word.isascii() and word.isalpha() and (len(word) < 3 or word in _ALSO_WORDS)


def vocabulary(labels: Iterable[str] = (), names: Names = None) -> Vocabulary:
    """Built once for each list of labels and table."""
    if isinstance(labels, str):
        raise InputError(f"labels must be a list of diagnoses, not the one text {labels!r}.")
    return _vocabulary(shipped_table(), read_names(names), tuple(labels))


@lru_cache(maxsize=32)
def _vocabulary(ours: Table, theirs: Table, labels: tuple[str, ...]) -> Vocabulary:
    for label in labels:
        if not isinstance(label, str) or not label.strip():
            raise InputError(f"Every label must be the name of a diagnosis, not {label!r}.")
    return Vocabulary([ours, theirs], labels)


def names_diagnosis(text: str, diagnosis: str, names: Names = None) -> bool:
    """Whether the text mentions the diagnosis, or a kind of it, by any name, even to deny it."""
    known = vocabulary([diagnosis], names)
    return any(known.label(mention) for mention in known.mentions(plain(text)))
