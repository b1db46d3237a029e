"""Transcript in, row out: a dialogue's score, status, checklist and ratings."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from pqalib.cases import PatientCase
from pqalib.data.diagnosis_names import names_diagnosis
from pqalib.dialogue.assessor import Assessor
from pqalib.dialogue.calls import Halt
from pqalib.dialogue.checklist import CHECKLIST_COLUMNS, marked
from pqalib.dialogue.faithfulness import FAITHFULNESS_COLUMNS
from pqalib.dialogue.labels import true_labels
from pqalib.dialogue.loop import Dialogue
from pqalib.dialogue.orders import ORDER_COLUMNS, order_columns, without_orders
from pqalib.dialogue.ratings import SCALES
from pqalib.dialogue.turns import Transcript, Turn
from pqalib.intake import read_text
from pqalib.judges.base import warn_if_judged, warn_of_judge
from pqalib.judges.diagnoses.clauses import Diagnosis
from pqalib.judges.diagnoses.grading import Truth
from pqalib.judges.load import JudgeSpec, load_judge
from pqalib.models.cache import digest
from pqalib.resources import editable
from pqalib.runs import Experiment
from pqalib.runs.provenance import short_hash
from pqalib.runs.results import Row
from pqalib.status import SCORED

COLUMNS: Row = dict.fromkeys(
    [
        *"correct diagnosis stated predicted undecided other_diagnoses_found utterances".split(),
        *"ended_by case_names_it patient_said_it out_of_role dialogue_id transcript".split(),
        *("rounds", "reply_status", "detail", "patient_retries", *ORDER_COLUMNS, *SCALES),
    ]
)


class Grader:
    """Scores the dialogues of some cases, whether they were run here or elsewhere."""

    def __init__(
        self, cases: Sequence[PatientCase], labels: tuple[str, ...], assessor: Any, judge: JudgeSpec
    ) -> None:
        self.assessor = assessor if isinstance(assessor, Assessor) else Assessor(assessor)
        self.judge = None if judge is None else load_judge(judge)
        self.labels, self.truths = labels, true_labels(cases, labels)
        self.concurrency = self.assessor.concurrency
        self.local = any(one and one.local for one in (self.judge, self.assessor.model))
        self.columns: Row = {"judge": self.assessor.name, **COLUMNS, "choices": len(labels)}
        self.details: Row = {
            "assessor": self.assessor.describe(),
            "diagnoses": labels,
            "names": short_hash(read_text(editable("data/diagnosis_names.yaml"))),
        }
        if self.assessor.fact_checker:
            self.columns |= FAITHFULNESS_COLUMNS
            self.details["fact_checker"] = self.assessor.fact_checker.describe()
        if self.judge:
            # Named in `judge`, so that two judges' coverage is never pooled.
            self.columns |= {"judge": f"{self.assessor.name} + {self.judge.name}"}
            self.columns |= CHECKLIST_COLUMNS
            self.details["judge"] = self.judge.describe()

    def warn(self, cases: Iterable[PatientCase], doctors: Sequence[str]) -> None:
        """Of what makes the scores less sound. `doctors` are their models' ids or names."""
        if model := self.assessor.model:
            warn_if_judged(f"The assessor {model.name}", [model.id], doctors)
        if self.judge:
            kinds = (("history" if case.rubric else "question", case.language) for case in cases)
            warn_of_judge(self.judge, kinds, doctors)

    def row(self, case: PatientCase, row: Row, instructions: str | None) -> Row:
        """The further columns of a `talked` row.

        `instructions` are the patient's, or None where there was no dialogue to rate.
        """
        truth = self.truths[case.diagnosis]
        if row["status"] not in SCORED:
            return {"diagnosis": truth.label}
        transcript = self._transcript(case, row)
        role = "assessor"
        try:
            columns = self._diagnosed(transcript, truth, row)
            if instructions is not None:
                columns |= self.assessor.rated(transcript, truth.text, instructions)
                checker = self.assessor.fact_checker
                columns |= checker(case, transcript) if checker else {}
                role = "judge"
                columns |= marked(self.judge, case, transcript) if self.judge else {}
        except Halt as halt:
            return {"diagnosis": truth.label, **unassessed(halt, role)}
        return columns

    def _transcript(self, case: PatientCase, row: Row) -> Transcript:
        records = row["transcript"] or ()
        opening = next((at for at, turn in enumerate(records) if turn["role"] == "patient"), 0)
        turns = (
            Turn(
                turn["role"],
                turn["content"],
                case.images if at == opening else (),
                orders=tuple(turn.get("orders", ())),
            )
            for at, turn in enumerate(records)
            if turn["content"] or at < len(records) - 1 or at < row["utterances"]
        )
        return Transcript(tuple(turns), case.language, self.labels)

    def _diagnosed(self, transcript: Transcript, truth: Truth, row: Row) -> Row:
        assessor, labels, broke_off = self.assessor, self.labels, row["ended_by"] == "failure"
        if row["rounds"] and row["ended_by"] == "doctor":
            # It concluded on the head of its differential, which leaves nothing to extract.
            said = [Diagnosis(name) for name in row["rounds"][-1]["differential"]][:1]
        else:
            said = [] if broke_off else assessor.diagnoses(without_orders(transcript), truth.text)
        grade = assessor.graded(said, labels, truth)
        others = assessor.others_found(said, truth)
        rounds = [_with_truth(assessor, each, labels, truth) for each in row["rounds"] or ()]
        status, detail = row["status"], row["detail"]
        cut_off = any(t.get("truncated") for t in row["transcript"] if t["role"] == "doctor")
        if status == "ok" and cut_off:
            status, detail = "truncated", "A turn of the doctor's reached its token limit."
        elif status == "ok" and not said:
            status, detail = "unparsed", "The doctor gave no diagnosis."
        return {
            "status": status,
            "detail": detail,
            "score": float(grade.correct),
            "correct": grade.correct,
            "diagnosis": truth.label,
            "stated": [one.shown for one in said],
            "predicted": grade.predicted,
            "undecided": grade.undecided,
            "other_diagnoses_found": others,
            "rounds": rounds or None,
        }


def talked(case: PatientCase, dialogue: Dialogue) -> Row:
    """The columns that the dialogue itself settles."""
    turns = dialogue.transcript
    first_to_name = next((t.role for t in turns if names_diagnosis(t.content, case.diagnosis)), "")
    records = [turn.record() for turn in turns]
    return {
        "status": dialogue.status,
        "detail": dialogue.detail,
        "ended_by": dialogue.ended_by,
        "utterances": sum(bool(turn.content) or not turn.final for turn in turns),
        "case_names_it": bool(case.meta.get("names_diagnosis")),
        "patient_said_it": first_to_name == "patient",
        "out_of_role": ", ".join(sorted({turn.role for turn in turns if turn.out_of_role})),
        "dialogue_id": "d" + digest([case.id, [turn.content for turn in turns]])[:10],
        "transcript": records,
        "rounds": [turn.notes for turn in turns if "differential" in turn.notes] or None,
        "reply_status": "truncated" if any(turn.truncated for turn in turns) else "ok",
        "patient_retries": sum(turn.retries for turn in turns),
        **order_columns(turns),
    }


def rating_only(
    assessor: Assessor, model: str, setting: str, script: Callable[[PatientCase], Transcript]
) -> Experiment:
    """Dialogues that are rated and have no diagnosis to score."""

    def rated(case: PatientCase, _: Row) -> Row:
        transcript = script(case)
        row = {**talked(case, Dialogue(transcript, "doctor")), "diagnosis": case.diagnosis}
        try:
            return {**row, **assessor.rated(transcript, case.diagnosis, "")}
        except Halt as halt:
            return {**row, **unassessed(halt)}

    return Experiment(
        name="consultation",
        labels={"model": model, "setting": setting},
        details={"assessor": assessor.describe()},
        columns={"judge": assessor.name, **COLUMNS},
        grade=rated,
        grading_concurrency=assessor.concurrency,
    )


def _with_truth(assessor: Assessor, state: Row, labels: Sequence[str], truth: Truth) -> Row:
    names = state["differential"]
    right = [name for name in names if assessor.graded([Diagnosis(name)], labels, truth).correct]
    return {**state, "right": right}


def unassessed(halt: Halt, role: str = "assessor") -> Row:
    status = "not_run" if halt.status == "not_run" else "judge_failed"
    return {"status": status, "detail": f"The {role}: {halt.detail}"}
