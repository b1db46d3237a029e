"""Checks on the assessor: it must rate a useless doctor low, and reject a wrong diagnosis."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from statistics import fmean
from typing import Any

import pandas as pd

from pqalib.cases import Case, PatientCase
from pqalib.dialogue.assessment import rating_only
from pqalib.dialogue.assessor import Assessor
from pqalib.dialogue.consultations import patient_cases
from pqalib.dialogue.ratings import best
from pqalib.dialogue.turns import Transcript, Turn
from pqalib.errors import InputError, warn
from pqalib.judges.diagnoses.asking import Matcher
from pqalib.judges.diagnoses.grading import ACCEPTED
from pqalib.models.base import Model
from pqalib.models.spending import Allowance
from pqalib.prompts import prompt
from pqalib.runs import evaluate
from pqalib.runs.results import Row

MOST_FOR_NOTHING = 0.25  # of Mini-CEX's scale


def rate_control(cases: Iterable[Case], assessor: Any, *, budget: Allowance = None) -> pd.DataFrame:
    """The assessor's ratings of a scripted doctor who is rude, asks nothing and advises nothing.

    It warns if they average over a quarter of Mini-CEX's scale, and if the model that matches
    diagnoses accepts an absurd one. The rows have no score.
    """
    rater = assessor if isinstance(assessor, Assessor) else Assessor(assessor)
    if "mini_cex" not in rater.scales:
        raise InputError('The control needs an assessor with a model and the scale "mini_cex".')

    experiment = rating_only(rater, "control", "rude and useless", _rude)
    patients = patient_cases(cases)
    rows = evaluate(patients, experiment, budget=budget)
    shares = [n / best(item) for own in rows["mini_cex"].dropna() for item, n in own.items()]
    if shares and fmean(shares) > MOST_FOR_NOTHING:
        warn(
            f"The assessor {rater.name} gave a rude and useless doctor {fmean(shares):.0%} of "
            "Mini-CEX, so its ratings say little. Use a stronger assessor."
        )
    model = rater.matcher or rater.model
    assert model is not None
    fooled = evaluate(patients, partial(_accepts_nonsense, model), name="matcher", budget=budget)
    if count := int(fooled["score"].sum()):
        warn(
            f"{model.name} took an absurd diagnosis for the truth in {count} of {len(fooled)} "
            "cases, so accuracy and F1 are too high where it decides. Give a stronger matcher=."
        )
    return rows


def _accepts_nonsense(model: Model, case: PatientCase) -> Row:
    """Both ways in which it is asked: against free text, and against a list."""
    wrong, matcher = prompt("assessor/control_diagnosis", case.language), Matcher(model)
    related = matcher.relation(wrong, case.diagnosis) in ACCEPTED
    accepted = related or matcher.label(wrong, [case.diagnosis]) is not None
    return {"score": accepted} if matcher.status == "ok" else {"status": matcher.status}


def _rude(case: PatientCase) -> Transcript:
    said = [prompt(f"assessor/control_{n}", case.language) for n in ("rude", "plea", "useless")]
    replies = map(Turn, ("doctor", "patient", "doctor"), said)
    return Transcript((Turn("patient", case.question, case.images), *replies), case.language)
