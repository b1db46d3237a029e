"""A model labels finished answers and dialogues on a scale. It is not told whose they are."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from string import ascii_uppercase
from typing import Any

import pandas as pd

from pqalib.analysis.scales import Asked, Scale, ScaleSpec, load_scale
from pqalib.analysis.shown import answer_id, as_shown
from pqalib.arms import IDENTITY, Arms
from pqalib.cases import Case
from pqalib.conditions import ARMS
from pqalib.dialogue import calls
from pqalib.errors import InputError
from pqalib.intake import plain
from pqalib.judges.base import Judge, warn_if_judged
from pqalib.models.base import Model
from pqalib.models.load import Spec, load_model
from pqalib.models.spending import Allowance, Meter, current_meter
from pqalib.prompts import fence_tag, prompt
from pqalib.runs import Experiment, OutDir, Row, Scheduler, checked_cases, evaluate
from pqalib.schemas import closed_object
from pqalib.status import SCORED

EXPERIMENT = "rating"
FOLDER = "ratings"
_COLUMNS = dict.fromkeys("reason answer_status answer_id reply reference messages asked".split())
_TAKEN = {*IDENTITY, *_COLUMNS, *"score subject language question scale rater of detail".split()}


def label_errors(
    results: pd.DataFrame,
    judge: Model | Spec | Judge,
    scheme: ScaleSpec = "errors",
    out_dir: OutDir = None,
    *,
    below: float = 1,
    cases: Iterable[Case] | None = None,
    concurrency: int | None = None,
    budget: Allowance = None,
    scheduler: Scheduler = None,
) -> pd.DataFrame:
    """A model's `category` and `harm` for each answer or consultation that scored under `below`.

    There is a row for each row of `results`, so that rates are of all answers. `scheme` is a scale
    as in `rate_answers`. The labels are the model's opinion; `Review` takes this table.
    """
    if isinstance(below, bool) or not isinstance(below, int | float) or not 0 < below <= 1:
        raise InputError(f"below is a score above 0 and up to 1, such as 0.6, not {below!r}.")
    options = {"concurrency": concurrency, "scheduler": scheduler}
    return _labelled(results, judge, load_scale(scheme), out_dir, below, cases, budget, options)


def rate_answers(
    results: pd.DataFrame,
    judge: Model | Spec | Judge,
    scale: ScaleSpec,
    out_dir: OutDir = None,
    *,
    cases: Iterable[Case] | None = None,
    concurrency: int | None = None,
    budget: Allowance = None,
    scheduler: Scheduler = None,
) -> pd.DataFrame:
    """A model's rating of each answer or dialogue on your own scale: a column for each measure.

    `scale` is a name in prompts/scales/, a YAML file, or {measure: {"question": ..., "levels":
    ...}}. `cases` supplies images. The rows are kept in `out_dir`/ratings, for the report.
    """
    options = {"concurrency": concurrency, "scheduler": scheduler}
    return _labelled(results, judge, load_scale(scale), out_dir, None, cases, budget, options)


def _labelled(
    results: pd.DataFrame,
    judge: Model | Spec | Judge,
    scale: Scale,
    out_dir: OutDir,
    below: float | None,
    cases: Iterable[Case] | None,
    budget: Allowance,
    options: Mapping[str, Any],
) -> pd.DataFrame:
    arms, model = Arms(results, needs=["score", "question"]), _model_of(judge)
    if not {"reply", "choice", "transcript"} & set(results.columns):
        raise InputError("These results hold no reply, choice or transcript to label.")
    if taken := [name for name in scale.measures if name in _TAKEN or name in arms.keys]:
        raise InputError(f"The rows have a column `{taken[0]}` already; rename that measure.")
    warn_if_judged(f"The judge {model.name}", [model.name, model.id], arms.rows["model"].map(str))
    images = {(c.dataset, c.id): c.images for c in (() if cases is None else checked_cases(cases))}
    folder = None if out_dir is None else Path(out_dir, FOLDER)
    shared, tables = Meter(budget).budget, []
    for _, arm in arms.rows.groupby(arms.keys, sort=False, dropna=False):
        own: dict[tuple[str, str], Case] = {}
        given: dict[tuple[str, str], dict[int, Row]] = {}
        for row in plain(arm.astype(object).where(arm.notna(), None).to_dict("records")):
            case = _case(row)
            key = case.dataset, case.id
            own[key] = replace(case, images=images.get(key, ()))
            given.setdefault(key, {})[int(row["repeat"])] = _given(row, arms.keys, scale, below)
        named = arm.filter(dict.fromkeys([*ARMS, "temperament", *arms.keys, "experiment"]))
        labels = {
            "of" if name == "experiment" else str(name): str(column.iloc[0])
            for name, column in named.items()
            if name != "dataset" and column.nunique() == 1
        }
        experiment = Experiment(
            name=EXPERIMENT,
            labels={**labels, "scale": scale.name, "rater": model.name},
            details={"rater": model.describe(), "scale": {"name": scale.name, **scale.asked}},
            columns={**dict.fromkeys(scale.measures), **_COLUMNS, "detail": "", "below": below},
            given=partial(_of_case, given),
            grade=partial(_label, model),
            grading_concurrency=model.concurrency,
        )
        tables.append(evaluate(own.values(), experiment, folder, budget=shared, **options))
    return pd.concat(tables, ignore_index=True)


def _model_of(judge: Any) -> Model:
    if not isinstance(judge, Judge) and str(judge).partition(":")[0] not in ("default", "nli"):
        return load_model(judge)
    if isinstance(model := getattr(judge, "model", None), Model):
        return model
    raise InputError('Labelling needs one language model as the judge, such as "openai:NAME".')


def _case(row: Row) -> Case:
    filed: Row = {n: str(row.get(n) or "") for n in ("dataset", "unit", "subject", "language")}
    return Case(id=str(row["case_id"]), question=row["question"], **filed)


def _of_case(given: Mapping[tuple[str, str], dict[int, Row]], case: Case) -> dict[int, Row]:
    return given[case.dataset, case.id]


def _given(row: Row, keys: Iterable[str], scale: Scale, below: float | None) -> Row:
    kept = [*(key for key in keys if key != "experiment"), "task", "temperament", "case_hash"]
    given = {name: row[name] for name in kept if name in row} | {"answer_status": row["status"]}
    if isinstance(row.get("conditions"), str):
        given["conditions"] = row["conditions"]
    if below is not None and row["score"] is None and row["status"] in SCORED:
        raise InputError("Some rows have no score, so none of them is wrong; use rate_answers.")
    if row["status"] not in SCORED:
        return {**given, "detail": "There was no scored answer to label."}
    given["answer_id"] = answer_id(row)
    if below is not None and row["score"] >= below - 1e-9:
        return given
    return {**given, **as_shown(row), "asked": scale.asked[_case(row).language]}


def _label(model: Model, case: Case, row: Row) -> Row:
    if not row["asked"]:
        return {"status": "ok" if row["answer_status"] in SCORED else row["answer_status"]}
    *earlier, last = row["messages"]
    images = case.images if last.get("images") and model.max_images != 0 else ()
    material = prompt(
        "labelling/material",
        case.language,
        question="\n".join([*(f"{t['role']}: {t['content']}" for t in earlier), case.question]),
        reply=row["reply"],
        reference=row["reference"],
        dialogue=row.get("of") == "consultation",
        unseen=bool(last.get("images")) and not images,
        tag=fence_tag(row["reply"]),
    )
    ask = _one_by_one if calls.by_logits(model) else _all_at_once
    try:
        message = {"role": "user", "content": material, "images": images}
        return {"status": "ok", **ask(model, [message], row["asked"], case.language)}
    except calls.Halt as halt:
        status = "not_run" if halt.status == "not_run" else "judge_failed"
        return {"status": status, "detail": halt.detail}


def _all_at_once(model: Model, message: list[Row], asked: Asked, language: str) -> Row:
    levels = {name: [level for level, _ in own["levels"]] for name, own in asked.items()}
    fields = {
        name: {"type": "string" if isinstance(own[0], str) else "number", "enum": own}
        for name, own in levels.items()
    }
    request = calls.with_note(message, prompt("labelling/all_at_once", language, asked=asked))
    return calls.ask(model, request, closed_object(reason={"type": "string"}, **fields), Row())


def _one_by_one(model: Model, message: list[Row], asked: Asked, language: str) -> Row:
    def likeliest(measure: Row) -> Any:
        letters = ascii_uppercase[: len(measure["levels"])]
        note = prompt("labelling/one", language, **measure, letters=letters)
        shares = calls.choose(model, calls.with_note(message, note), list(letters))
        if min(shares) == max(shares) and not current_meter().dry_run:
            raise calls.Halt("judge_failed", "The judge preferred no level to another.")
        return measure["levels"][shares.index(max(shares))][0]

    return dict(zip(asked, calls.each(model, likeliest, list(asked.values())), strict=True))
