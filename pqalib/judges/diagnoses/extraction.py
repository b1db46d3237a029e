"""The final diagnosis in a doctor's turns."""

from __future__ import annotations

import re
from collections.abc import Sequence

from pqalib.data.diagnosis_names.spelling import plain
from pqalib.data.diagnosis_names.vocabulary import vocabulary


def stated_diagnoses(doctor_turns: Sequence[str], labels: Sequence[str] | None = None) -> list[str]:
    known = vocabulary(labels or ())
    for turn in reversed(doctor_turns):
        for sentence in re.findall(r"[^.。?\n]+[.。?]?", plain(turn)):
            if not sentence.endswith("?") and (found := known.mentions(sentence)):
                return [sentence[m.start : m.end] for m in found]
    return []
