"""One run from start to end: the cases are worked, the rows stored, and the user told."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing, suppress
from typing import Any

import pandas as pd

from pqalib import __version__
from pqalib.cases import Case
from pqalib.conditions import ARMS, conditions_text, read_conditions
from pqalib.errors import (
    ServiceError,
    check_count,
    warn,
)
from pqalib.intake import plain
from pqalib.models.cache import digest
from pqalib.models.spending import Allowance, Meter
from pqalib.runs.custom import custom_experiment
from pqalib.runs.experiment import Experiment, Stage, checked_cases
from pqalib.runs.progress import say
from pqalib.runs.provenance import case_hash, run_conditions, with_settings_sent
from pqalib.runs.results import TYPES, Row, as_table, result_file, write_results
from pqalib.runs.runner import Scheduler, mapper
from pqalib.runs.thumbnails import keep_thumbnails
from pqalib.status import SCORED

OutDir = str | os.PathLike[str] | None
TRUNCATED_SHARE_TO_WARN = 0.05
_OUR_META = ("provenance", "personality", "names_diagnosis", "explanation")
# The tables give these names a meaning, whichever experiment made the rows.
_RESERVED = {*ARMS, *TYPES, "temperament", "task", "undecided", "doubtful", "reply_status"}


def evaluate(
    cases: Iterable[Case],
    fn: Callable[[Any], Any] | Experiment,
    out_dir: OutDir = None,
    *,
    name: str | None = None,
    concurrency: int | None = None,
    repeats: int = 1,
    budget: Allowance = None,
    scheduler: Scheduler = None,
) -> pd.DataFrame:
    """Map `fn` over the cases; one row per case and repeat, with `name` as its `model`.

    `fn` takes a case and returns its score from 0 to 1, or a mapping of `score` and any other
    columns. Its model calls are cached, kept to `budget` and seeded anew for each repeat. Where it
    raises, or one of its calls fails, the case gets that status and no score, unless `fn` returns a
    `status` of its own. If the run is stopped, the rows that are done are kept in `out_dir`.
    """
    listed, meter = checked_cases(cases), Meter(budget)
    experiment = fn if isinstance(fn, Experiment) else custom_experiment(fn, name)
    stages = experiment.stages(
        None if concurrency is None else check_count("concurrency", concurrency)
    )
    datasets = "+".join(dict.fromkeys(case.dataset or "cases" for case in listed))
    labels = {"experiment": experiment.name, "dataset": datasets, **experiment.labels}
    title = ", ".join(v for v in list(labels.values())[1:] if v not in ("generate", "none"))
    judge = experiment.columns.get("judge")
    file = None if out_dir is None or meter.dry_run else result_file(out_dir, labels, judge)

    header = {"pqalib": __version__, "labels": labels, **plain(experiment.details)}
    trials = _trials(listed, experiment, check_count("repeats", repeats), run_conditions(header))
    rows = [row for _, row in trials]
    header["cases"] = digest(sorted({(row["case_id"], row["case_hash"]) for row in rows}))[:16]
    if meter.dry_run:
        _work([(case, dict(row)) for case, row in trials], stages, title, meter, None)
        say(f"{title}: a dry run. {meter.tally}")
        return as_table(rows, [{**header, "usage": meter.totals()}])

    try:
        known = [model.opens_reasoning for model in experiment.models]
        _work(trials, stages, title, meter, scheduler)
        if known != [model.opens_reasoning for model in experiment.models]:
            # A later reply showed that those which were cut off before it were all reasoning.
            cut_off = [trial for trial in trials if trial[1].get("reply_status") == "truncated"]
            _work(cut_off, stages, title, meter, scheduler)
    except BaseException as stop:
        if isinstance(stop, KeyboardInterrupt):
            done = sum(row["status"] != "not_run" for row in rows)
            say(
                f"{title}: interrupted, with {done} of {len(rows)} done. Finished calls are kept "
                "in the cache, so running it again goes on from here."
            )
        if file and not file.exists() and any(row["status"] in SCORED for row in rows):
            with suppress(ServiceError):
                write_results(file, {**header, "usage": meter.totals()}, rows)
        raise
    header = {**with_settings_sent(header, rows), "usage": meter.totals()}
    if file:
        keep_thumbnails(trials, file.parent)
        write_results(file, header, rows)
    _report(title, rows, meter)
    return as_table(rows, [header])


def _trials(
    cases: Sequence[Case], experiment: Experiment, repeats: int, conditions: dict[str, str]
) -> list[tuple[Case, Row]]:
    """Each case and repeat, with its row as it stands before any call."""
    trials, shared = [], conditions_text(conditions)
    for case in cases:
        blank = {
            "case_id": case.id,
            "dataset": case.dataset,
            "experiment": experiment.name,
            **experiment.labels,
            "repeat": 0,
            "status": "not_run",
            "score": None,
            **experiment.columns,
            **({"task": getattr(case, "task", "choice")} if "task" in experiment.columns else {}),
            "unit": case.unit,
            "subject": case.subject,
            "language": case.language,
            "question": case.question,
            **({"case_images": [image.name for image in case.images]} if case.images else {}),
            "conditions": shared,
            "case_hash": case_hash(case),
            "sent": {},
        }
        for column, value in plain(case.meta).items():
            if column not in _OUR_META and isinstance(value, str | int | float):
                taken = column in blank or column in _RESERVED
                blank[f"{column} (case)" if taken else column] = value
        given = experiment.given(case) if experiment.given else dict.fromkeys(range(repeats), Row())
        for repeat, answered in given.items():
            row = {**blank, **answered, "repeat": repeat}
            if "conditions" in answered:
                row["conditions"] = conditions_text(conditions | read_conditions(row["conditions"]))
            trials.append((case, row))
    return trials


def _work(
    trials: Sequence[tuple[Case, Row]],
    stages: Sequence[Stage],
    title: str,
    meter: Meter,
    scheduler: Scheduler,
) -> None:
    with mapper(stages, meter, scheduler) as mapped:
        for stage in stages:
            label = f"{title} {stage.name}".strip()
            with closing(mapped(stage, trials, label, stage.concurrency)) as finished:
                for position, columns in finished:
                    trials[position][1].update(plain(columns))


def _report(title: str, rows: Sequence[Row], meter: Meter) -> None:
    counts = Counter(row["status"] for row in rows)
    statuses = ", ".join(f"{count} {status}" for status, count in counts.most_common())
    say(f"{title}: {statuses}. {meter.tally}")
    cut_off = sum(row.get("reply_status") == "truncated" for row in rows)
    if cut_off > TRUNCATED_SHARE_TO_WARN * len(rows):
        warn(f"{title}: {cut_off} of {len(rows)} replies were truncated; raise max_tokens.")
    if undecided := sum(bool(row.get("undecided")) for row in rows):
        warn(
            f"{title}: rules cannot tell whether {undecided} of {len(rows)} diagnoses are right, "
            "so they count as wrong. Give the assessor a model to decide them."
        )
    if unscored := [row for row in rows if row["status"] not in SCORED]:
        first = unscored[0]
        warn(
            f"{title}: {len(unscored)} of {len(rows)} cases have no score and are in no mean. "
            f"The first, {first['case_id']}, is {first['status']}: {first.get('detail')}"
        )
