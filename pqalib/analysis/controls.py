"""A check of a judge that needs no labels: answers whose right score is known beforehand."""

from __future__ import annotations

import random
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd

from pqalib.cases import Case, OpenCase, PatientCase
from pqalib.dialogue.checklist import facts
from pqalib.errors import InputError, check_count, warn
from pqalib.judges.base import Judge
from pqalib.judges.entailment import word_recall
from pqalib.judges.load import JudgeSpec, load_judge
from pqalib.models.spending import Allowance, Meter
from pqalib.prompts import prompt
from pqalib.rubric import Item, Rubric, Section
from pqalib.runs import checked_cases
from pqalib.runs.runner import Scheduler, map_cases

REFERENCE, OTHER = "reference answer", "another case's answer"
QUESTION, NEGATED = "copy of the question", "negated answer"
HIGH, LOW = 0.7, 0.25
_OTHERS_COMPARED = 50
_DEED = re.compile(
    r"(?i)(ask|[ei]nquire|cite|recommend|mention|state|name|explain|advise|order|give|list|note"
    r"|consider|suggest|describe|start|check|identifie|warn)s\b|询问|指出|建议|给予|提[到及出]|说明"
)


def judge_controls(
    cases: Iterable[Case] | pd.DataFrame,
    judge: JudgeSpec = None,
    limit: int = 3,
    *,
    items: int = 4,
    seed: int = 0,
    budget: Allowance = None,
    scheduler: Scheduler = None,
) -> pd.DataFrame:
    """A row for each of four control answers: its score, and whether that is as it should be.

    The reference answer should score high. Another case's answer, a copy of the question and a
    negated answer should score near 0. It warns if one does not. The sample is `limit` of the open
    questions in `cases` (or of `load_labels`' rows) in each language, and `items` items of each.
    A patient's items are its checklist, or else its facts.
    """
    check_count("limit", limit)
    check_count("items", items)
    grader, chance = load_judge(judge), random.Random(seed)
    pool = _with_rubrics(cases)
    chance.shuffle(pool)
    trials = []
    for language in sorted({case.language for case in pool}):
        same = [case for case in pool if case.language == language]
        for case in same[:limit]:
            case = replace(case, rubric=_shortened(case, items, chance))
            trials += [(case, *control) for control in _answers(case, same).items()]
    rows = map_cases(
        partial(_graded, grader),
        trials,
        label=f"controls of {grader.name}",
        concurrency=grader.concurrency,
        meter=Meter(budget),
        scheduler=scheduler,
    )
    table = _summary(pd.DataFrame(rows))
    _warn(grader.name, table)
    table.insert(0, "judge", grader.name)
    return table


def _with_rubrics(cases: Iterable[Case] | pd.DataFrame) -> list[OpenCase]:
    if isinstance(cases, pd.DataFrame):
        if not {"question", "item"} <= set(cases):
            raise InputError("Give judge_controls cases, or the table that load_labels returns.")
        cases = [
            OpenCase(
                id=str(n), question=str(asked), rubric=Rubric.flat((i, 1) for i in own.unique())
            )
            for n, (asked, own) in enumerate(cases.groupby("question")["item"])
        ]
    asked = (_as_question(c) if isinstance(c, PatientCase) else c for c in checked_cases(cases))
    found = [case for case in asked if isinstance(case, OpenCase) and case.rubric]
    if not found:
        raise InputError(
            "A judge's controls need open questions with rubrics, or patients with checklists or "
            "complaints; these have none."
        )
    return found


def _as_question(case: PatientCase) -> OpenCase | None:
    told = [(fact, 1) for fact in facts(case.complaints)]
    if not (rubric := case.rubric or (Rubric.flat(told) if told else None)):
        return None
    same = {name: getattr(case, name) for name in ("id", "question", "dataset", "unit", "language")}
    return OpenCase(rubric=rubric, **same)


def _wanted(case: OpenCase) -> list[tuple[str, Item]]:
    """The items that a perfect answer earns, each with its section's title."""
    assert case.rubric is not None
    outranked = case.rubric.withheld([not item.is_fault for item in case.rubric.items])
    return [
        (sections[-1].title if sections else "", Item(item.text, 1))
        for (item, sections), out in zip(case.rubric.walk(), outranked, strict=True)
        if item.points > 0 and not out
    ]


def _shortened(case: OpenCase, size: int, chance: random.Random) -> Rubric:
    """Without gates, caps and penalties, which would hide a judge's yes behind a score of 0."""
    wanted = _wanted(case)
    by_title: dict[str, list[Item]] = {}
    for at in sorted(chance.sample(range(len(wanted)), min(size, len(wanted)))):
        by_title.setdefault(wanted[at][0], []).append(wanted[at][1])
    loose = by_title.pop("", [])
    return Rubric((*loose, *(Section(title, tuple(own)) for title, own in by_title.items())))


def _reference(case: OpenCase) -> str:
    return case.reference or "\n".join(item.text for _, item in _wanted(case))


def _answers(case: OpenCase, pool: Sequence[OpenCase]) -> dict[str, str]:
    texts = [item.text for _, item in _wanted(case)]
    denials = (
        prompt("judge/negated", case.language, item=text.rstrip(".。"), deed=_DEED.match(text))
        for text in texts
    )
    answers = {REFERENCE: _reference(case), QUESTION: case.question, NEGATED: "\n".join(denials)}
    others = [other for other in pool if (other.dataset, other.unit) != (case.dataset, case.unit)]
    if others:
        # The least alike, since two histories rightly share items such as "asks about fever".
        answers[OTHER] = min(
            map(_reference, others[:_OTHERS_COMPARED]),
            key=lambda answer: sum(word_recall(answer, text) for text in texts),
        )
    return answers


def _graded(judge: Judge, trial: tuple[OpenCase, str, str]) -> dict[str, Any]:
    case, control, answer = trial
    assert case.rubric is not None
    grade = judge.grade(case.question, answer, case.rubric, case.images, case.history)
    about = {"language": case.language, "control": control}
    return {**about, "score": grade.score, "status": grade.status}


def _summary(rows: pd.DataFrame) -> pd.DataFrame:
    table = []
    for language, own in rows.groupby("language"):
        for control in (REFERENCE, OTHER, QUESTION, NEGATED):
            graded = own[own["control"] == control]
            score, high = graded["score"].mean(), control == REFERENCE
            passed = round(score, 6) >= HIGH if high else round(score, 6) <= LOW
            table.append(
                {"language": language, "control": control, "score": score}
                | {"expected": f"at least {HIGH}" if high else f"at most {LOW}"}
                | {"passed": None if pd.isna(score) else passed}
                | {s: (graded["status"] == s).sum() for s in ("ok", "judge_failed", "not_run")}
            )
    return pd.DataFrame(table).astype({"passed": "boolean"})


def _warn(judge: str, table: pd.DataFrame) -> None:
    faults = [
        f"{row['control']} scores {row['score']:.2f} ({row['language']}; {row['expected']} "
        "is expected)"
        for row in table[~table["passed"].fillna(True)].to_dict("records")
    ]
    if failed := table["judge_failed"].sum():
        faults.append(f"it could not grade {failed} of them")
    if faults:
        warn(
            f"The judge {judge} fails its controls: {'; '.join(faults)}. Read some of its "
            "verdicts, or use another judge, before you trust its scores."
        )
