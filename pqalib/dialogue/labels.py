"""The list of diagnoses that a doctor chooses from, and each case's place in it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from pqalib.cases import PatientCase
from pqalib.data.diagnosis_names import DIAGNOSES
from pqalib.errors import InputError
from pqalib.judges.diagnoses import match_diagnosis
from pqalib.models.load import listed

Labels = Sequence[str] | Literal[False] | None


def label_list(cases: Sequence[PatientCase], labels: Labels) -> tuple[str, ...]:
    """Those given; none for False; for None, all of the cases' source, or 3MDBench's 34 if they
    are among these."""
    if labels is False:
        return ()
    if labels is None:
        sources = {id(case.labels): case.labels for case in cases}.values()
        names = sorted({case.diagnosis for case in cases}.union(*sources))
        if {name.casefold() for name in names} <= set(DIAGNOSES):
            return DIAGNOSES
    else:
        names = listed(labels)
    if not all(isinstance(name, str) and name.strip() for name in names):
        raise InputError(f"labels must be a list of diagnoses, None or False, not {labels!r}.")
    distinct = {name.strip().casefold(): name.strip() for name in names}
    if len(distinct) < 2:
        raise InputError(
            "A list of one diagnosis gives the answer away. Pass labels=[...], or labels=False "
            "to let the doctor name any."
        )
    return tuple(distinct.values())


def true_labels(cases: Sequence[PatientCase], labels: Sequence[str]) -> dict[str, str]:
    """Each diagnosis of the cases as the list spells it."""
    spelt = {label.casefold(): label for label in labels}
    found = {
        name: spelt.get(name.strip().casefold()) or match_diagnosis(name, labels)
        if labels
        else name
        for name in dict.fromkeys(case.diagnosis for case in cases)
    }
    if strays := [name for name, label in found.items() if label is None]:
        raise InputError("No doctor could get these right, as they are not among labels=:", strays)
    return {name: label for name, label in found.items() if label}
