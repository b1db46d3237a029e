"""Runs of consultations: each case is talked through, and then assessed."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import pandas as pd

from pqalib.cases import Case, PatientCase
from pqalib.dialogue.assessment import Grader, rating_only, talked
from pqalib.dialogue.assessor import Assessor
from pqalib.dialogue.doctor import Doctor, check_doctor
from pqalib.dialogue.examiner import examiner_for
from pqalib.dialogue.labels import Labels, label_list
from pqalib.dialogue.loop import consult
from pqalib.dialogue.patient import Patient
from pqalib.dialogue.turns import ROUND_LIMIT, Transcript, Turn
from pqalib.errors import InputError, check_count, warn
from pqalib.judges.load import JudgeSpec
from pqalib.language import detect_language
from pqalib.models.base import Model
from pqalib.models.functions import fingerprint, name_of
from pqalib.models.spending import Allowance
from pqalib.runs import Experiment, OutDir, Row, checked_cases, evaluate
from pqalib.runs.progress import say


def run_consultations(
    cases: Iterable[Case],
    doctor: Any,
    patient: Any,
    assessor: Any = None,
    out_dir: OutDir = None,
    *,
    labels: Labels = None,
    rounds: int = ROUND_LIMIT,
    concurrency: int | None = None,
    repeats: int = 1,
    budget: Allowance = None,
    scheduler: Any = None,
    judge: JudgeSpec = None,
    examiner: Any = None,
) -> pd.DataFrame:
    """One row per case and repeat; `score` is 1 where the doctor's one final diagnosis is right.

    Each role is its object (`pqalib.dialogue`), or a model or spec to play it. A doctor may also
    be any function from the transcript to its next message; a function of chat messages goes
    through `load_model` first. `labels` is the list that the doctor chooses from: by default the
    diagnoses of the cases' source, and with False no list. With a `judge` ("default" is the
    offline one), `coverage` is the share earned of a case's rubric, or drawn out of its facts.
    With an `examiner` (True, or an `Examiner`) the doctor may order the case's examinations and
    tests; AgentClinic's cases then have no list of diagnoses, as in its paper.
    """
    patients = patient_cases(cases)
    examiner = examiner_for(examiner, patients)
    if examiner and labels is None and all(case.dataset == "agentclinic" for case in patients):
        labels = False
    doctor = doctor if callable(doctor) and not isinstance(doctor, Model) else Doctor(doctor)
    patient = patient if isinstance(patient, Patient) else Patient(patient)
    terms = Transcript((), "en", label_list(patients, labels), check_count("rounds", rounds))
    grader = Grader(patients, terms.labels, assessor, judge)
    patient.check(patients)
    check_doctor(doctor, patients)
    model = getattr(doctor, "model", None)
    players = model, patient.model, examiner and examiner.model
    models = [each for each in players if isinstance(each, Model)]
    grader.warn(patients, [model.id] if isinstance(model, Model) else [])

    def as_sent(case: PatientCase) -> PatientCase:
        return case if getattr(doctor, "sees_images", True) else replace(case, images=())

    def talk(case: PatientCase, row: Row) -> Row:
        own = replace(terms, language=case.language, repeat=row["repeat"])
        dialogue = consult(as_sent(case), doctor, patient, own, examiner)
        return {"temperament": patient.temperament_of(case), **talked(case, dialogue)}

    def assess(case: PatientCase, row: Row) -> Row:
        brief = patient.instructions(as_sent(case)) if getattr(doctor, "talks", True) else None
        return grader.row(case, row, brief)

    arm = {"model": name_of(doctor), "setting": getattr(doctor, "strategy", "custom")}
    described = doctor.describe() if hasattr(doctor, "describe") else _described(doctor, arm)
    roles = {"doctor": described, "patient": patient.describe()}
    if examiner and getattr(doctor, "talks", True):
        arm["setting"] += f", {examiner.setting}"
        roles |= {"examiner": examiner.describe(), "test_prices": examiner.prices.describe()}
    elif not examiner and (tested := sum(bool(c.examination or c.tests) for c in patients)):
        say(f"{tested} case(s) hold findings or tests. examiner=True lets the doctor ask for them.")
    experiment = Experiment(
        name="consultation",
        labels={**arm, "patient": patient.name, "temperament": patient.temperament},
        details={**roles, **grader.details, "round_limit": rounds},
        columns=grader.columns,
        models=models,
        answer=talk,
        grade=assess,
        grading_concurrency=grader.concurrency,
        grades_locally=grader.local,
    )
    results = evaluate(
        patients,
        experiment,
        out_dir,
        concurrency=concurrency,
        repeats=repeats,
        budget=budget,
        scheduler=scheduler,
    )
    _warn_of_roles(results)
    if examiner and (unpriced := sorted(set(results["unpriced"].explode().dropna()))):
        warn(
            f"The price table lacks {len(unpriced)} test(s), such as {', '.join(unpriced[:5])}. "
            f"Each was charged {examiner.prices.unlisted:g}. The column unpriced lists them; add "
            "them to the table that Examiner(prices=...) reads."
        )
    return results


def rate_recorded(
    cases: Iterable[Case], assessor: Any, out_dir: OutDir = None, *, budget: Allowance = None
) -> pd.DataFrame:
    """Rate the people's dialogues that cases were made from, as ReMeDi's are.

    Their diagnosis is the case's truth, so the rows have ratings and no score.
    """
    patients = patient_cases(cases)
    if bare := [case.id for case in patients if not case.meta.get("dialogue")]:
        raise InputError('These cases hold no recorded dialogue in meta["dialogue"]:', bare)
    assessor = assessor if isinstance(assessor, Assessor) else Assessor(assessor)

    def recorded(case: PatientCase) -> Transcript:
        turns = tuple(Turn(turn["role"], turn["content"]) for turn in case.meta["dialogue"])
        return Transcript(turns, detect_language("\n".join(t.content for t in turns)))

    experiment = rating_only(assessor, "human doctors", "recorded", recorded)
    return evaluate(patients, experiment, out_dir, budget=budget)


def patient_cases(cases: Iterable[Case]) -> list[PatientCase]:
    listed = checked_cases(cases)
    if others := [case.id for case in listed if not isinstance(case, PatientCase)]:
        raise InputError(
            f"{len(others)} of the cases, such as {others[0]!r}, are not patients. A patient has "
            'a complaint and a diagnosis; try load_cases("starter_patients").'
        )
    return listed


def _described(doctor: Any, arm: dict[str, str]) -> dict[str, Any]:
    """A user's own doctor, by its code, and its model where it has one."""
    model = getattr(doctor, "model", None)
    described = model.describe() if isinstance(model, Model) else {}
    return {
        **described,
        "name": arm["model"],
        "strategy": arm["setting"],
        "code": fingerprint(doctor),
    }


def _warn_of_roles(results: pd.DataFrame) -> None:
    for role in ("patient", "doctor"):
        ids = [
            case_id
            for case_id, who in zip(results["case_id"], results["out_of_role"], strict=True)
            if role in str(who)
        ]
        if ids:
            warn(
                f"The {role} left its role in {len(ids)} of {len(results)} consultations, such as "
                f"{ids[0]}. The column out_of_role marks them; read their transcripts."
            )
