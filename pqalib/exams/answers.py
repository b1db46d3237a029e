"""`grade_answers`: answers from elsewhere, marked as a run's own would be."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from pqalib.cases import Case, MCQCase, OpenCase
from pqalib.conditions import conditions_text, read_conditions
from pqalib.errors import InputError, warn
from pqalib.exams import mcq, openqa
from pqalib.exams.asking import REPLY_COLUMNS
from pqalib.exams.logs import is_log, log_rows
from pqalib.exams.matching import Given, match_rows
from pqalib.exams.sheets import is_published, sheet_rows
from pqalib.intake import cell_text, plain, read_table
from pqalib.judges.base import warn_of_judge
from pqalib.judges.load import JudgeSpec, load_judge
from pqalib.models.reasoning import split_reasoning
from pqalib.models.spending import Allowance, Meter
from pqalib.runs import Experiment, OutDir, Row, Scheduler, checked_cases, evaluate
from pqalib.runs.results import load_results, result_files

_REPLY_STATUSES = ("truncated", "refused", "too_long", "error", "not_run")
_NAME = "answers"
_BLANK = "The answer is blank."
_FAILED_CALL = "Failed to obtain answer via API"  # what VLMEvalKit saves in place of a reply


def grade_answers(
    cases: Iterable[Case],
    answers: Any,
    judge: JudgeSpec = None,
    out_dir: OutDir = None,
    *,
    name: str = "answers",
    concurrency: int | None = None,
    budget: Allowance = None,
    scheduler: Scheduler = None,
    missing: str = "raise",
) -> pd.DataFrame:
    """Grade answers that came from elsewhere: by the key, or by `judge` where there is a rubric.

    `answers` is {case id: text}, or such by model; a list in the cases' order; a table or file with
    `case_id` and `answer` (and `model`, `setting`, `repeat`), with a column for each model, or with
    a row for each student; a log of Inspect, lm-eval or VLMEvalKit; an earlier run's results or
    folder; or a list of files. An empty cell is a blank answer, and scores 0. A case with no answer
    at all raises, or with `missing="skip"` is left out.
    """
    listed, shared = checked_cases(cases), Meter(budget).budget
    keyed = [case for case in listed if _has_key(case)]
    rest = [case for case in listed if not _has_key(case)]
    open_cases = openqa.gradable(rest) if rest else []
    authors = match_rows(listed, _rows(listed, answers, name), name, missing)
    grader = load_judge(judge) if open_cases else None
    if grader:
        kinds = ((case.task, case.language) for case in open_cases)
        warn_of_judge(grader, kinds, [author.model for author in authors])
    tables = []
    for author, rows in authors.items():
        details = {"model": {"name": author.model}}
        replies = {key: {n: _reply(row) for n, row in own.items()} for key, own in rows.items()}
        given = partial(_of_case, replies)
        exams: list[tuple[Sequence[Case], Experiment]] = [
            (keyed, mcq.marking(author._asdict(), details, given))
        ]
        if grader:
            graded = openqa.experiment(author.setting, details, grader, given=given)
            exams.append((open_cases, graded))
        for own, experiment in exams:
            if answered := [case for case in own if (case.dataset, case.id) in rows]:
                options: Row = {"concurrency": concurrency, "budget": shared}
                options["scheduler"] = scheduler if experiment.grade else None
                tables.append(evaluate(answered, experiment, out_dir, **options))
    results = pd.concat(tables, ignore_index=True)
    results.attrs["runs"] = [header for table in tables for header in table.attrs["runs"]]
    _warn_of_unread(results, missing)
    return results


def _warn_of_unread(results: pd.DataFrame, missing: str) -> None:
    keyed = results[results["experiment"] == "mcq"]
    unread = (keyed["status"] == "unparsed").groupby(keyed["model"]).agg(["mean", "sum"])
    if models := list(unread.index[(unread["mean"] > 0.5) & (unread["sum"] > 2)]):
        warn(
            f"Most answers of {', '.join(models[:5])} name no option, and score 0. Check the "
            "column; a choice is a letter or an option's text, and not its number."
        )
    if missing == "skip" and (blank := int((results["detail"] == _BLANK).sum())):
        warn(f"{blank} answers are empty, and score 0. To leave one out, drop its row.")


def _has_key(case: Case) -> bool:
    short = isinstance(case, OpenCase) and case.task == "short" and case.rubric is None
    return short or isinstance(case, MCQCase)


def _of_case(replies: Given, case: Case) -> dict[int, Row]:
    own = replies[case.dataset, case.id]
    return {n: mcq.marked(case, row) for n, row in own.items()} if _has_key(case) else own


def _rows(cases: Sequence[Case], answers: Any, name: str) -> list[Row]:
    """One row for each answer."""
    if isinstance(answers, str | os.PathLike):
        return _of_files(cases, [Path(answers).expanduser()], name)
    if isinstance(answers, pd.DataFrame):
        if any(answers.index.names) or pd.api.types.is_string_dtype(answers.index):
            answers = answers.reset_index(drop=answers.index.name in answers)  # as after a pivot
        records = plain(answers.astype(object).where(answers.notna(), None).to_dict("records"))
        if "reply_status" in answers and "messages" in answers:
            return list(map(_of_a_run, records))
        if records and is_published(records[0]):
            return list(records)
        answers = records
    elif isinstance(answers, Mapping) and all(isinstance(a, Mapping) for a in answers.values()):
        return [
            {**row, "model": str(model)}
            for model, own in answers.items()
            for row in _rows(cases, own, name)
        ]
    elif isinstance(answers, Mapping | pd.Series):
        return [{"case_id": cell_text(id), "answer": text} for id, text in answers.items()]
    listed = list(answers)
    if listed and all(map(_is_file, listed)):
        return _of_files(cases, [Path(file).expanduser() for file in listed], name)
    if listed and all(isinstance(row, Mapping) for row in listed):
        return sheet_rows(cases, [{_text(h): _text(c) for h, c in row.items()} for row in listed])
    if len(listed) != len(cases):
        raise InputError(f"There are {len(cases)} cases but {len(listed)} answers.")
    pairs = zip(cases, listed, strict=True)
    return [{"case_id": c.id, "dataset": c.dataset, "answer": text} for c, text in pairs]


def _is_file(item: Any) -> bool:
    named = isinstance(item, str) and re.search(r"\.(csv|tsv|xlsx|jsonl?|eval|parquet)$", item)
    return isinstance(item, os.PathLike) or bool(named and os.path.isfile(os.path.expanduser(item)))


def _of_files(cases: Sequence[Case], places: Sequence[Path], name: str) -> list[Row]:
    rows, logs = [], []
    for place in places:
        if result_files(place):
            rows += _rows(cases, load_results(place), name)
        elif place.is_dir():
            if not (found := list(filter(is_log, sorted(place.rglob("*"))))):
                raise InputError(f"There are no pqalib results in {place}, and no logs.")
            logs += found
        elif is_log(place):
            logs.append(place)
        else:
            own = sheet_rows(cases, read_table(place), place.name)
            # VLMEvalKit saves MODEL/MODEL_DATASET.xlsx.
            folders = [folder.name for folder in place.absolute().parents[:2]]
            model = next((f for f in folders if place.stem.startswith(f"{f}_")), "")
            model = model if own[0].get("numbered") and name == _NAME else ""
            model = model or (place.stem if len(places) > 1 and name == _NAME else name)
            rows += [{**row, "model": row.get("model") or model} for row in own]
    logged = log_rows(logs)
    if name != _NAME and len({row["model"] for row in logged}) == 1:
        logged = [{**row, "model": name} for row in logged]
    return rows + logged


def _text(cell: Any) -> str:
    return cell.strip() if isinstance(cell, str) else cell_text(cell)


def _of_a_run(row: Row) -> Row:
    options = row.get("options") or {}
    shown = zip(options, row.get("shown_as") or options, strict=True)
    return {**row, "options": {c: options[own] for c, own in shown}, "earlier": True}


def _reply(row: Row) -> Row:
    """The columns of the reply, and for a choice what `mcq.marked` needs."""
    reply = _earlier(row) if "earlier" in row else _given(row)
    # Rules read a reply again; what logits or a model decided stands.
    decided = ("read_by", "shown_choice", "probabilities")
    kept = ("order", "published", *(decided if row.get("read_by") != "rules" else ()))
    return reply | {name: row[name] for name in kept if row.get(name)}


def _given(row: Row) -> Row:
    if not isinstance(answer := row["answer"], str):
        raise InputError(f'An answer must be text ("" for a blank one), not {answer!r}.')
    # An exported CSV has a quote before what a spreadsheet would take for a formula.
    unquoted = re.sub(r"^'(?=['=+@-])", "", answer) if "status" in row else answer
    text, reasoning = split_reasoning(unquoted)
    status, detail = ("ok", "") if text or row.get("shown_choice") else ("unparsed", _BLANK)
    # In a table that was exported from a run, a failed call is no blank answer.
    if (earlier := row.get("status")) in _REPLY_STATUSES:
        status, detail = earlier, row.get("detail", "")
    elif earlier == "" and not text and "detail" in row:
        status, detail = "not_run", ""
    elif text.startswith(_FAILED_CALL):
        status, detail, text = "error", text, ""
    return {"reply": text, "reasoning": reasoning, "reply_status": status, "detail": detail}


def _earlier(row: Row) -> Row:
    """The reply keeps its own status, and the conditions under which it was written."""
    columns = {column: row.get(column) for column in REPLY_COLUMNS}
    detail = row["detail"] if row["status"] == row["reply_status"] else ""
    conditions = read_conditions(row.get("conditions")).items()
    ours = ("model ", "prompt openqa/", "prompt mcq/")
    return {
        **columns,
        "reply_status": row["reply_status"] or "not_run",
        "detail": detail,
        "conditions": conditions_text({n: v for n, v in conditions if n.startswith(ours)}),
    }
