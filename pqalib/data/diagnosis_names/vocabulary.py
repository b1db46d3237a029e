"""Finding the diseases that a text names, and the label that each one counts as."""

from __future__ import annotations

import copy
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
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
COURSES = {"acute": "acute", "急性": "acute", "chronic": "chronic", "慢性": "chronic"}

# Abbreviations that are also words, so that they count only in capitals.
_ALSO_WORDS = frozenset({"aids", "all", "cap", "ten", "sad", "pad", "mel", "ack", "gad", "men"})
_PUNCTUATION = re.compile(r"[^\w \t*'\"\-–]")
_BRACKETED = re.compile(r"([^()]+?)\s*\(([^()]+)\)\s*")
_COURSE_FIRST = re.compile(rf"\s*({'|'.join(COURSES)})[\s_]*(.+)", re.IGNORECASE)
_NO_DISEASE = spelt("not a diagnosis")


class Mention(NamedTuple):
    """A name in a text. `disease` is the same for all of a disease's names."""

    start: int
    end: int
    name: Key
    disease: Key
    vague: bool


class Vocabulary:
    """The names of some tables and, after `with_labels`, of a list of labels."""

    def __init__(self, tables: Iterable[Table]) -> None:
        self.labels: tuple[str, ...] = ()
        self._disease: dict[Key, Key] = {}
        self._parents: dict[Key, tuple[Key, ...]] = {}
        self._lengths: dict[str, frozenset[int]] = {}  # of the names that begin with each word
        self._punctuated: set[Key] = set()
        self._vague: set[Key] = set()
        self._label_named: dict[Key, str] = {}
        self._label_of: dict[Key, str] = {}
        self._label_by_course: dict[Key, dict[str, str]] = {}
        for table in tables:
            self._add_table(table)
        self._tables = self

    def with_labels(self, labels: tuple[str, ...]) -> Vocabulary:
        twin = copy.copy(self)
        vars(twin).update({k: v.copy() for k, v in vars(self).items() if isinstance(v, dict | set)})
        twin.labels = labels
        for label in labels:
            twin._add_label(label, label)
        aliases = [(alias, label) for label in labels for alias in self._aliases(label)]
        shared = Counter(spelt(alias) for alias, _ in aliases)
        for alias, label in aliases:
            if shared[spelt(alias)] == 1:
                twin._add_label(alias, label)
        return twin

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

    def named(self, name: Key, start: int, end: int) -> Mention | None:
        """A mention of that name at that place, if it is a name."""
        if name not in self._disease:
            return None
        return Mention(start, end, name, self._disease[name], name in self._vague)

    def label(self, mention: Mention, course: str = "") -> str | None:
        """The label of that very name, else of its disease, else of the nearest broader one.

        A label such as "acute gout" also takes plain "gout", unless `course` is "chronic".
        """
        if course in (by_course := self._label_by_course.get(mention.disease, {})):
            return by_course[course]
        if mention.name in self._label_named:
            return self._label_named[mention.name]
        for disease in self.lineage(mention.disease):
            by_course = self._label_by_course.get(disease, {})
            if label := by_course.get(course) or self._label_of.get(disease):
                return label
            if len(by_course) == 1 and not course:
                return next(iter(by_course.values()))
        return None

    def label_named(self, text: str) -> str | None:
        """The label that the whole text spells."""
        return text if text in self._as_given else self._label_named.get(spelt(text))

    def in_tables(self, name: Key) -> bool:
        return name in self._tables._disease

    @cached_property
    def labels_not_in_tables(self) -> tuple[str, ...]:
        return tuple(label for label in self.labels if not self.in_tables(spelt(label)))

    def names_of_labels(self) -> set[Key]:
        """Every name that `label` may have a label for."""
        diseases = [*self._label_of, *self._label_by_course]
        return set(self._label_named).union(*(self._tables._under.get(d, ()) for d in diseases))

    def lineage(self, disease: Key) -> list[Key]:
        """The disease and all that it is a kind of, nearest first."""
        line, waiting = [], deque([disease])
        while waiting:
            if (one := waiting.popleft()) not in line:
                line.append(one)
                # Eczema may stand for atopic dermatitis, but a kind of eczema may not.
                waiting += (p for p in self._above(one) if one == disease or not self._twin(one, p))
        return line

    def _above(self, disease: Key) -> list[Key]:
        return [self._disease.get(parent, parent) for parent in self._parents.get(disease, ())]

    def _twin(self, disease: Key, parent: Key) -> bool:
        return disease in self._above(parent)

    @cached_property
    def _as_given(self) -> frozenset[str]:
        return frozenset(self.labels)

    @cached_property
    def _under(self) -> dict[Key, list[Key]]:
        names: dict[Key, list[Key]] = {}
        for name, disease in self._disease.items():
            for broader in self.lineage(disease):
                names.setdefault(broader, []).append(name)
        return names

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
                if name not in self._punctuated and _PUNCTUATION.search(written):
                    continue
                in_capitals = written.removesuffix("s").isupper()
                if needs_capitals(name) and len(said) > 1 and not in_capitals:
                    continue
                yield Mention(word.start, end, name, self._disease[name], name in self._vague)

    def _add_table(self, table: Table) -> None:
        for entry in table.entries:
            disease = self._disease.get(spelt(entry.diagnosis), spelt(entry.diagnosis))
            for name in (entry.diagnosis, *entry.names, *entry.vague):
                self._add_name(name, disease)
            self._vague.difference_update(map(spelt, entry.names))
            self._vague.update(map(spelt, entry.vague))
            self._parents[disease] = (*map(spelt, entry.kind_of), *self._parents.get(disease, ()))

    def _add_name(self, name: str, disease: Key) -> None:
        if key := spelt(name):
            self._disease[key] = disease
            self._lengths[key[0]] = self._lengths.get(key[0], frozenset()) | {len(key)}
            if _PUNCTUATION.search(plain(name)):
                self._punctuated.add(key)

    def _add_label(self, name: str, label: str) -> None:
        key = spelt(name)
        disease = self._disease.get(key, _NO_DISEASE)
        if disease == _NO_DISEASE:
            disease = key
            parts = _COURSE_FIRST.fullmatch(plain(name))
            if parts and (core := self._tables._disease.get(spelt(parts[2]))):
                self._parents[disease] = (core,)
                self._label_by_course.setdefault(core, {})[COURSES[parts[1].lower()]] = label
        self._add_name(name, disease)
        self._vague.discard(key)
        self._label_named.setdefault(key, label)
        if disease == key or disease not in self._label_of:
            self._label_of[disease] = self._label_named[key]

    def _aliases(self, label: str) -> list[str]:
        """The two names in "Hives (urticaria)", but only the first in "Eczema (hands)"."""
        if not (parts := _BRACKETED.fullmatch(plain(label))):
            return []
        outer, inner = parts.groups()
        abbreviation = inner.isalpha() and inner.isupper() and len(inner) > 2
        translation = inner.isascii() != outer.isascii()
        both = abbreviation or translation or self.in_tables(spelt(inner))
        return [outer, inner] if both else [outer]


def needs_capitals(name: Key) -> bool:
    word = name[0]
    short = len(word) < 3 or word in _ALSO_WORDS
    return len(name) == 1 and short and word.isascii() and word.isalpha()


def vocabulary(labels: Iterable[str] = (), names: Names = None) -> Vocabulary:
    """Built once for each list of labels and table."""
    if isinstance(labels, str):
        raise InputError(f"labels must be a list of diagnoses, not the one text {labels!r}.")
    try:
        return _labelled(_of_tables(shipped_table(), read_names(names)), tuple(labels))
    except TypeError as error:
        raise InputError(f"labels must be a list of diagnoses, each a text: {error}.") from error


@lru_cache(maxsize=16)
def _of_tables(*tables: Table) -> Vocabulary:
    return Vocabulary(tables)


@lru_cache(maxsize=64)
def _labelled(known: Vocabulary, labels: tuple[str, ...]) -> Vocabulary:
    for label in labels:
        if not isinstance(label, str) or not label.strip():
            raise InputError(f"Every label must be the name of a diagnosis, not {label!r}.")
    return known.with_labels(labels)
