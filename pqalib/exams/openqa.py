"""PatientQA's open questions: a model answers, and a judge grades the answer by its rubric."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd

from pqalib.cases import Case, OpenCase, Page
from pqalib.errors import InputError, check_count
from pqalib.exams import asking
from pqalib.exams.notes import Notes, best_passages, pages_for, whole_sheets
from pqalib.exams.settings import Setting, SettingSpec, load_setting
from pqalib.intake import rubric_to_data
from pqalib.judges.base import Grade, Judge, warn_of_judge
from pqalib.judges.load import JudgeSpec, load_judge
from pqalib.models.base import Model, seed_of
from pqalib.models.load import Spec, load_model
from pqalib.models.replies import Reply
from pqalib.models.spending import Allowance
from pqalib.prompts import prompt
from pqalib.rubric import Rubric
from pqalib.runs import Experiment, OutDir, Row, Scheduler, checked_cases, evaluate
from pqalib.status import SCORED

SETTINGS = ("zero-shot", "one-shot", "cot", "kag", "kag-retrieved")
_FINAL_ANSWER = re.compile(r"(?im)^[#* ]*(?:final answer|最终答案)[* ]*(?:[:：][* ]*|$)")
_GRADE_COLUMNS = dict.fromkeys(
    "points max_points task met evidence confidence sections rubric reference judge_detail "
    "judge_input_tokens judge_output_tokens critical_fail doubtful".split()
)


def run_openqa(
    cases: Iterable[Case],
    model: Model | Spec,
    judge: JudgeSpec = None,
    setting: SettingSpec = "zero-shot",
    out_dir: OutDir = None,
    *,
    knowledge: Any = None,
    passages: int = 3,
    concurrency: int | None = None,
    repeats: int = 1,
    budget: Allowance = None,
    scheduler: Scheduler = None,
) -> pd.DataFrame:
    """Ask and grade each case; one row per case and repeat.

    `setting` is "zero-shot", "one-shot", "cot", "kag", "kag-retrieved", or your own mapping of
    `name`, `system` and `template`. "kag" adds the cheat sheet of the case's subject, and
    "kag-retrieved" only its best `passages`.
    `knowledge` (a file, a folder or "medquad") replaces the sheets that came with the cases.
    """
    prompting = load_setting(setting, SETTINGS)
    open_cases = prompting.prepare(gradable(cases))
    pages = pages_for(cases, knowledge) if prompting.base.startswith("kag") else ()
    notes = _notes(prompting.base, open_cases, pages, passages)
    answerer, grader = load_model(model), load_judge(judge)
    asking.check_model(answerer, open_cases, repeats)
    warn_of_judge(grader, ((c.task, c.language) for c in open_cases), [answerer.id])

    def answer(case: OpenCase, row: Row) -> Row:
        given = notes(case)
        messages = _messages(case, prompting, given)
        reply = answerer.generate(messages, **seed_of(answerer, row["repeat"]))
        return {
            **asking.reply_columns(answerer, messages, _without_working(reply, prompting)),
            "notes": [page.title for page in given],
            "context_hash": asking.context_hash(case.example, given),
        }

    details = {"model": answerer.describe(), **prompting.details()}
    exam = experiment(prompting.name, details, grader, models=[answerer], answer=answer)
    return evaluate(
        open_cases,
        exam,
        out_dir,
        concurrency=concurrency,
        repeats=repeats,
        budget=budget,
        scheduler=scheduler,
    )


def experiment(setting: str, details: Row, judge: Judge, **answering: Any) -> Experiment:
    return Experiment(
        name="openqa",
        labels={"model": details["model"]["name"], "setting": setting},
        details={**details, "judge": judge.describe()},
        columns={"judge": judge.name, **_GRADE_COLUMNS, **asking.REPLY_COLUMNS, "notes": None},
        grade=partial(_graded, judge),
        grading_concurrency=judge.concurrency,
        grades_locally=judge.local,
        **answering,
    )


def _messages(case: OpenCase, setting: Setting, pages: Sequence[Page]) -> list[asking.Turn]:
    """What cases share comes first, so that a local model computes it once."""
    instructions = [setting.system_for(case)]
    if not setting.system and case.task in ("history", "analysis"):
        instructions.append(prompt(f"openqa/{case.task}", case.language))
    if setting.base == "cot":
        instructions.append(prompt("openqa/cot", case.language))
    if pages:
        notes = "\n\n".join(f"{page.title}\n{page.text}" for page in pages)
        instructions.append(prompt("openqa/notes", case.language, notes=notes))
    messages = asking.system_turn(*instructions)
    if isinstance(case.example, OpenCase):
        messages += asking.turns_of(case.example, setting.question_for(case.example))
        messages.append({"role": "assistant", "content": _model_answer(case.example)})
    return messages + asking.turns_of(case, setting.question_for(case))


def _without_working(reply: Reply, setting: Setting) -> Reply:
    """Under `cot` only the final answer is graded, or each diagnosis weighed would earn points."""
    *working, answer = _FINAL_ANSWER.split(reply.text) if setting.base == "cot" else [""]
    if not working:
        return reply
    reasoning = "\n".join(filter(None, [reply.reasoning, *working]))
    return replace(reply, text=answer.strip(), reasoning=reasoning.strip())


def _model_answer(case: OpenCase) -> str:
    """The reference answer, or else the rubric's scored items under their headings."""
    if case.reference or case.rubric is None:
        return case.reference
    by_heading: dict[str, list[str]] = {}
    for item, sections in case.rubric.walk():
        wanted = item.points > 0 or item.critical == "if missed"
        if wanted and not any(section.bands for section in sections):
            by_heading.setdefault(sections[0].title if sections else "", []).append(
                f"- {item.text}"
            )
    return "\n".join(line for h, items in by_heading.items() for line in [h, *items]).strip()


def _notes(setting: str, cases: Sequence[OpenCase], pages: Sequence[Page], passages: int) -> Notes:
    if setting == "kag":
        return whole_sheets(cases, pages)
    if setting == "kag-retrieved":
        return best_passages(cases, pages, check_count("passages", passages))
    return lambda _: []


def _graded(judge: Judge, case: OpenCase, answered: Row) -> Row:
    rubric, status = case.rubric, answered["reply_status"]
    assert rubric is not None
    if status in SCORED:
        text = "" if status == "refused" else answered["reply"]
        grade = judge.grade(case.question, text, rubric, case.images, case.history)
        status = status if grade.status == "ok" else grade.status
    else:
        grade = Grade.failed(rubric, "")
    return {
        "status": status,
        "score": grade.score,
        "points": grade.points,
        "max_points": grade.max_points,
        "met": grade.met,
        "critical_fail": _critical_fail(rubric, grade),
        "doubtful": len(grade.doubtful),
        "evidence": grade.evidence,
        "confidence": grade.confidence,
        "sections": _sections(rubric, grade),
        "rubric": rubric_to_data(rubric),
        "reference": case.reference,
        "detail": grade.detail if grade.status != "ok" and grade.detail else answered["detail"],
        "judge_detail": grade.detail,
        "judge_input_tokens": grade.usage.input_tokens,
        "judge_output_tokens": grade.usage.output_tokens,
    }


def _critical_fail(rubric: Rubric, grade: Grade) -> bool | None:
    """None where no answer could fail so, which makes the column's mean a rate."""
    if grade.met is None or not any(item.critical for item in rubric.items):
        return None
    return bool(rubric.critical_failures(grade.met))


def _sections(rubric: Rubric, grade: Grade) -> list[Row]:
    scores = rubric.section_scores(grade.met or [0] * len(rubric.items))
    return [
        {"section": title, "points": points if grade.met else None, "max_points": maximum}
        for title, points, maximum in scores
    ]


def gradable(cases: Iterable[Case]) -> list[OpenCase]:
    listed = checked_cases(cases)
    if others := [case.id for case in listed if not isinstance(case, OpenCase)]:
        raise InputError(
            f"{len(others)} of the cases, such as {others[0]!r}, are not open questions. "
            'Use run_mcq for those, or load_cases(..., kind="open").'
        )
    if bare := [case.id for case in listed if case.rubric is None]:
        raise InputError(
            f"{len(bare)} of the cases, such as {bare[0]!r}, have no rubric. draft_rubrics can "
            "draft one from a reference answer; run_mcq scores short answers."
        )
    return listed
