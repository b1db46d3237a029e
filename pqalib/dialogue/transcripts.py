"""`grade_transcripts`: dialogues from elsewhere, scored as a run's own would be."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

import pandas as pd

from pqalib.cases import Case, PatientCase
from pqalib.data.benchmarks.catalog import PUBLISHED
from pqalib.dialogue.assessment import Grader, talked
from pqalib.dialogue.consultations import patient_cases
from pqalib.dialogue.labels import Labels, label_list
from pqalib.dialogue.logs import read_dialogues
from pqalib.dialogue.loop import Dialogue
from pqalib.dialogue.turns import Transcript
from pqalib.errors import warn
from pqalib.exams.matching import Given, match_rows
from pqalib.intake import json_cell
from pqalib.judges.load import JudgeSpec
from pqalib.models.spending import Allowance, Meter
from pqalib.runs import Experiment, OutDir, Row, Scheduler, evaluate

_UNNAMED = "given"


def grade_transcripts(
    cases: Iterable[Case],
    table: Any,
    assessor: Any = None,
    judge: JudgeSpec = None,
    missing: str = "raise",
    out_dir: OutDir = None,
    *,
    labels: Labels = None,
    name: str = "transcripts",
    concurrency: int | None = None,
    budget: Allowance = None,
    scheduler: Scheduler = None,
) -> pd.DataFrame:
    """Score dialogues that were not run here; the rows are those of `run_consultations`.

    `table` is a DataFrame or a file with `case_id` and `transcript` (and `model`, `setting`,
    `repeat`), or with a row for each turn; {case id: turns}; or an earlier run's results. A turn
    has a `role`, ours or OpenAI's, and a `content`. With a `judge` ("default" is the offline one),
    the rows have `coverage`. A case with no transcript raises, or with `missing="skip"` is left
    out. `labels` is as in a run, but published outputs are matched as free text.
    """
    patients, rows, shared = patient_cases(cases), read_dialogues(table), Meter(budget).budget
    ids = {case.id for case in patients}
    for row in rows:
        if row["case_id"] not in ids:  # pandas writes 1 as 1.0 where a cell is empty
            row["case_id"] = row["case_id"].removesuffix(".0")
        if not row.get("published", "").startswith(PUBLISHED):
            row.pop("published", None)  # such as a date
    runs = [
        (author, played, given)
        for played, own in _by_patient(rows).items()
        for author, given in match_rows(patients, _with_repeats(own), name, missing).items()
    ]
    if labels is None and (any("published" in row for row in rows) or _all_alike(patients)):
        labels = False
    grader = Grader(patients, label_list(patients, labels), assessor, judge)
    grader.warn(patients, [author.model for author, _, _ in runs])
    if empty := [row["file"] for row in rows if _is_empty(row)]:
        message = f"{len(empty)} transcripts are empty, and score 0. The first: {empty[0]}."
        warn(f"{message} To leave one out, drop its row.")

    tables = []
    for author, (patient, temperament), given in runs:
        arm = {"model": author.model, "setting": author.setting, "patient": patient}
        experiment = Experiment(
            name="consultation",
            labels={**arm, "temperament": temperament},
            details={"doctor": {"name": author.model}, **grader.details},
            columns=grader.columns,
            given=partial(_of_case, given),
            grade=partial(_graded, grader),
            grading_concurrency=grader.concurrency,
        )
        own_cases = [case for case in patients if (case.dataset, case.id) in given]
        options: Row = {"concurrency": concurrency, "budget": shared, "scheduler": scheduler}
        tables.append(evaluate(own_cases, experiment, out_dir, **options))
    results = pd.concat(tables, ignore_index=True)
    results.attrs["runs"] = [header for each in tables for header in each.attrs["runs"]]
    return results


def _by_patient(rows: Sequence[Row]) -> dict[tuple[str, str], list[Row]]:
    """By who played the patient, and by temperament where a case was played with several.

    Other columns of these names describe each case, such as its patient's own name.
    """
    groups = defaultdict(list)
    kinds = {(row["case_id"], row.get("dataset"), row.get("temperament")) for row in rows}
    varies = len(kinds) > len({kind[:2] for kind in kinds})
    for row in rows:
        patient = row.get("patient") if "ended_by" in row else ""
        groups[patient or _UNNAMED, row.get("temperament", "") if varies else "own"].append(row)
    return groups


def _with_repeats(rows: Sequence[Row]) -> list[Row]:
    """Conversations of one case that have ids of their own are its repeats."""
    seen: Counter[tuple[Any, ...]] = Counter()
    sessions: dict[tuple[Any, ...], int] = {}
    numbered = []
    for row in rows:
        key = tuple(row.get(name) for name in ("case_id", "dataset", "model", "setting"))
        if (*key, row.get("session")) not in sessions:
            sessions[*key, row.get("session")] = seen[key]
            seen[key] += 1
        numbered.append({"repeat": sessions[*key, row.get("session")], **row})
    return numbered


def _is_empty(row: Row) -> bool:
    return "ended_by" not in row and not any(turn.content for turn in row["turns"])


def _all_alike(cases: Sequence[PatientCase]) -> bool:
    """One diagnosis makes no list."""
    return len({name for case in cases for name in (case.diagnosis, *case.labels)}) < 2


def _of_case(given: Given, case: PatientCase) -> dict[int, Row]:
    return {repeat: _talked(case, row) for repeat, row in given[case.dataset, case.id].items()}


def _talked(case: PatientCase, row: Row) -> Row:
    transcript = Transcript(row["turns"], case.language)
    ended_by = row.get("ended_by") or (transcript[-1].role if transcript else "doctor")
    dialogue = Dialogue(transcript, ended_by)
    # An earlier run's failure stays one. What its assessor made of the rest is decided anew.
    if ended_by == "round limit":
        dialogue = Dialogue(transcript, ended_by, "unfinished", "It reached its round limit.")
    elif ended_by == "failure" or ("ended_by" in row and not row["ended_by"]):
        dialogue = Dialogue(transcript, "failure", row["status"] or "not_run", row["detail"] or "")
    rounds = row.get("rounds")
    return {
        **talked(case, dialogue),
        "temperament": row.get("temperament") or case.temperament,
        "rounds": (json_cell(rounds) if isinstance(rounds, str) else rounds) or None,
        **({"published": row["published"]} if "published" in row else {}),
    }


def _graded(grader: Grader, case: PatientCase, row: Row) -> Row:
    return grader.row(case, row, "\n".join([case.question, *case.complaints]))
