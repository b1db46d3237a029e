"""Labelled images to learn from, and splits that keep each patient on one side."""

from __future__ import annotations

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from scipy.cluster.hierarchy import DisjointSet

from pqalib.cases import Case, ImageRef, PatientCase
from pqalib.data.labelled_images import one_spelling, read_labelled_images
from pqalib.dialogue.cues.backbone import image_digest
from pqalib.errors import InputError, warn
from pqalib.models.cache import digest


@dataclass(frozen=True)
class Example:
    """One case, or one file of a folder."""

    id: str
    dataset: str
    unit: str
    label: str
    images: tuple[ImageRef, ...]

    @cached_property
    def marks(self) -> tuple[str, ...]:
        """Hashes of its patient and its images. Examples that share one are not independent."""
        return (digest(["unit", self.unit]), *map(image_digest, self.images))


Source = Iterable[Case | Example] | Case | str | os.PathLike[str]


def read_examples(source: Source) -> list[Example]:
    if isinstance(source, str | os.PathLike):
        name = os.path.basename(os.path.abspath(source))
        return [
            Example(i.id, name, i.unit, i.label, (i.image,)) for i in read_labelled_images(source)
        ]
    return [_example(case) for case in ([source] if isinstance(source, Case) else source)]


def _example(case: object) -> Example:
    if isinstance(case, Example):
        return case
    if not isinstance(case, Case):
        raise InputError("Give cases from pqalib.load_cases(...), or a folder of labelled images.")
    label = case.diagnosis if isinstance(case, PatientCase) else ""
    return Example(case.id, case.dataset, case.unit, label, case.images)


def learnable(examples: Sequence[Example]) -> list[Example]:
    """Those with an image, each class under one spelling."""
    if unlabelled := [example.id for example in examples if not example.label]:
        raise InputError(
            f'Case {unlabelled[0]!r} has no diagnosis; use load_cases(..., kind="patient").'
        )
    bare = [example.id for example in examples if not example.images]
    if len(bare) == len(examples):
        raise InputError("There is no case with an image to learn cues from.")
    if bare:
        warn(f"Left out {len(bare)} case(s) with no image, such as {bare[0]!r}.")
    spelling = one_spelling(example.label for example in examples)
    return [replace(each, label=spelling[each.label]) for each in examples if each.images]


def patients(examples: Sequence[Example]) -> list[str]:
    """A name for each example's patient. Two units that share an image are one patient."""
    linked = DisjointSet(mark for example in examples for mark in example.marks)
    for example in examples:
        for mark in example.marks[1:]:
            linked.merge(example.marks[0], mark)
    names = {linked[name]: name for name in map(min, linked.subsets())}
    return [names[linked[example.marks[0]]] for example in examples]


def apart_from(examples: Sequence[Example], held_out: Sequence[Example]) -> list[Example]:
    names = patients([*examples, *held_out])
    barred = set(names[len(examples) :])
    return [each for each, name in zip(examples, names, strict=False) if name not in barred]


def folds_by_patient(examples: Sequence[Example], folds: int, seed: int) -> list[int]:
    """Each example's fold. Patients are dealt out class by class, so the folds are alike."""
    names, labels = patients(examples), defaultdict[str, Counter[str]](Counter)
    for name, example in zip(names, examples, strict=True):
        labels[name][example.label] += 1

    def turn(name: str) -> tuple[str, str]:
        return max(sorted(labels[name]), key=labels[name].__getitem__), digest([seed, name])

    fold_of = {name: at % folds for at, name in enumerate(sorted(labels, key=turn))}
    return [fold_of[name] for name in names]
