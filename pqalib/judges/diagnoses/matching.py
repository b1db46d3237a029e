"""Matching stated diagnoses to a list of labels."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from pqalib.data.diagnosis_names.spelling import plain
from pqalib.data.diagnosis_names.table import Names
from pqalib.data.diagnosis_names.vocabulary import DIAGNOSES, vocabulary


def match_stated(
    stated: Sequence[str], labels: Sequence[str] | None, model: Any = None, names: Names = None
) -> tuple[list[str | None], str]:
    known = vocabulary(DIAGNOSES if labels is None else labels, names)
    found: list[str | None] = []
    for text in map(plain, stated):
        mentions = known.mentions(text)
        found += (
            [known.label(m) for m in mentions if not re.search(r"(not|不是)\W*$", text[: m.start])]
            if mentions
            else [None]
        )
    return list(dict.fromkeys(found)), "ok"


def match_diagnosis(
    text: str, labels: Sequence[str] | None = None, model: Any = None, *, names: Names = None
) -> str | None:
    found, _ = match_stated([text], labels, model, names)
    return found[0] if len(found) == 1 else None


def same_diagnosis(stated: str, truth: str, model: Any = None) -> bool:
    return match_diagnosis(stated, [truth], model) is not None
