"""How far judges agree with physicians' labels.

As in HealthBench, a verdict is paired with each physician's label of the same answer and item.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from pqalib.errors import InputError
from pqalib.judges.base import Grade, Judge
from pqalib.judges.entailment import word_recall
from pqalib.models.spending import Allowance, Meter
from pqalib.rubric import Rubric
from pqalib.runs.progress import say
from pqalib.runs.runner import Scheduler, map_cases
from pqalib.stats import bootstrap_interval
from pqalib.status import RETRIED

__all__ = ["agreement_table", "judge_labels", "worst_disagreements"]

PHYSICIANS = "physician against physician"
WORD_OVERLAP = "word overlap"
MOST_FOLDS = 25

# Per pair, how many comparisons were [both met, judge alone, physician alone, neither].
Counts = NDArray[np.float64]
Row = dict[str, Any]


def judge_labels(
    labels: pd.DataFrame,
    judges: Judge | Sequence[Judge],
    concurrency: int | None = None,
    budget: Allowance = None,
    scheduler: Scheduler = None,
) -> pd.DataFrame:
    """The rows of `load_labels` once for each judge, with its verdict.

    Labels are all or nothing, so `met` needs a `share` above one half. It is missing unless
    `status` is ok.
    """
    judges = [judges] if isinstance(judges, Judge) else list(judges)
    if not judges or not all(isinstance(judge, Judge) for judge in judges):
        raise InputError("Give one judge or a list of them, as load_judge makes them.")
    if len({judge.name for judge in judges} - {PHYSICIANS, WORD_OVERLAP}) < len(judges):
        raise InputError("Two judges have the same name; give each its own with name=.")
    if labels.empty:
        raise InputError("There are no labelled pairs to judge.")
    answers, shared = _answers(labels), Meter(budget).budget
    rows = []
    for judge in judges:
        workers = judge.concurrency if concurrency is None else concurrency
        meter = Meter(shared)
        graded = map_cases(
            partial(_judged, judge),
            answers,
            label=judge.name,
            concurrency=workers,
            meter=meter,
            scheduler=scheduler,
        )
        say(f"{judge.name}: {len(answers)} answers. {meter.tally}")
        rows += [row for answer in graded for row in answer]
    return pd.DataFrame(rows).astype({"met": "boolean"})


def agreement_table(verdicts: pd.DataFrame, seed: int = 0) -> pd.DataFrame:
    """Macro-F1, Cohen's kappa and bias with 95% intervals, for each judge and two yardsticks.

    All rows use the `n` of `pairs` pairs on which every judge gave a verdict; the physicians'
    row, those of them with two labels or more. Bias is the judge's met rate minus the physicians'.
    """
    if verdicts.empty:
        raise InputError("There are no verdicts to compare.")
    if verdicts.duplicated(["judge", "pair_id"]).any():
        raise InputError("A pair appears twice for one judge; were two runs joined?")
    judged = verdicts[verdicts["status"] == "ok"]
    # A judge with no verdict at all is not counted, or it would empty the table for the others.
    by_all = judged.groupby("pair_id")["judge"].transform("size") == judged["judge"].nunique()
    common = judged[by_all].sort_values("pair_id")
    table = []
    for name, own in verdicts.groupby("judge", sort=False):
        pairs = common[common["judge"] == name]
        counts = confusion(pairs["met"].astype(bool), pairs["labels"])
        statuses = {status: int((own["status"] == status).sum()) for status in ("ok", *RETRIED)}
        table.append(_row(str(name), "judge", counts, pairs, seed) | statuses)

    pairs = common.drop_duplicates("pair_id")
    if pairs["unit"].nunique() > 1:
        recall = np.array(list(map(word_recall, pairs["answer"], pairs["item"])))
        met = cross_validated(recall, pairs["labels"], pairs["unit"])
        table.append(_row(WORD_OVERLAP, "baseline", confusion(met, pairs["labels"]), pairs, seed))
    shared = pairs[np.array([len(labels) > 1 for labels in pairs["labels"]], dtype=bool)]
    if len(shared):
        table.append(
            _row(PHYSICIANS, "physicians", between_labellers(shared["labels"]), shared, seed)
        )
    frame = pd.DataFrame(table).astype(dict.fromkeys(("ok", *RETRIED), "Int64"))
    frame.insert(list(frame).index("n") + 1, "pairs", verdicts["pair_id"].nunique())
    return frame


def worst_disagreements(verdicts: pd.DataFrame, n: int = 5) -> pd.DataFrame:
    """Each judge's `n` worst verdicts against a majority of the physicians.

    First come those where the physicians were most of one mind, then where the judge was surest.
    """
    judged = verdicts[verdicts["status"] == "ok"]
    yes, no = _votes(judged["labels"])
    met = judged["met"].to_numpy(dtype=bool)
    against = np.where(met, no, yes)
    ranked = judged.assign(
        physicians_met=yes.astype(int),
        physicians=(yes + no).astype(int),
        against=against / (yes + no),
        sureness=(judged["confidence"].fillna(judged["share"]) - 0.5).abs(),
    )
    order = ["against", "physicians", "sureness"]
    ranked = ranked[ranked["against"] > 0.5].sort_values(order, ascending=False)
    worst = ranked.groupby("judge").head(n).sort_values("judge", kind="stable")
    shown = ["judge", "pair_id", "item", "met", "physicians_met", "physicians", "confidence"]
    return worst[[*shown, "evidence", "question", "answer"]].reset_index(drop=True)


def confusion(met: ArrayLike, labels: pd.Series) -> Counts:
    yes, no = _votes(labels)
    said = np.asarray(met, dtype=bool)
    return np.column_stack([said * yes, said * no, ~said * yes, ~said * no])


def macro_f1(counts: Counts) -> float:
    """The mean of the F1 of "met" and of "not met"; NaN if nobody used one of the two."""
    both, judge_alone, physician_alone, neither = counts.sum(axis=0)
    wrong = judge_alone + physician_alone
    return _ratio(both, 2 * both + wrong) + _ratio(neither, 2 * neither + wrong)


def kappa(counts: Counts) -> float:
    both, judge_alone, physician_alone, neither = counts.sum(axis=0)
    by_chance = (both + judge_alone) * (judge_alone + neither)
    by_chance += (both + physician_alone) * (physician_alone + neither)
    return _ratio(2 * (both * neither - judge_alone * physician_alone), by_chance)


def bias(counts: Counts) -> float:
    _, judge_alone, physician_alone, _ = counts.sum(axis=0)
    return _ratio(judge_alone - physician_alone, counts.sum())


def best_threshold(scores: NDArray[np.float64], labels: pd.Series) -> float:
    """The cut with the highest macro-F1, midway between two scores."""
    levels, level_of = np.unique(scores, return_inverse=True)
    yes, no = (np.bincount(level_of, votes).cumsum() for votes in _votes(labels))
    counts = np.column_stack([yes[-1] - yes, no[-1] - no, yes, no])  # a row for each cut
    best = int(np.argmax(np.nan_to_num([macro_f1(cut[None]) for cut in counts])))
    return float(levels[best : best + 2].mean())


def cross_validated(
    scores: NDArray[np.float64], labels: pd.Series, units: pd.Series
) -> NDArray[np.bool_]:
    """Verdicts by a threshold that was fitted without the pair's own answer."""
    folds = pd.factorize(units, sort=True)[0] % MOST_FOLDS
    met = np.zeros(len(scores), dtype=bool)
    for fold in np.unique(folds):
        held = folds == fold
        met[held] = scores[held] > best_threshold(scores[~held], labels[~held])
    return met


def _answers(labels: pd.DataFrame) -> list[list[Row]]:
    answers: dict[tuple[str, ...], list[Row]] = {}
    for pair in labels.to_dict("records"):
        shown = (pair["question"], repr(pair["history"]), pair["answer"])
        answers.setdefault(shown, []).append(pair)
    return list(answers.values())


def _judged(judge: Judge, pairs: list[Row]) -> list[Row]:
    first = pairs[0]
    rubric = Rubric.flat((pair["item"], 1) for pair in pairs)
    grade = judge.grade(first["question"], first["answer"], rubric, history=first["history"])
    if grade.status == "ok" and grade.met is None and len(pairs) > 1:
        # A judge that gives only a total gives a verdict when the rubric has one item.
        return [row for pair in pairs for row in _judged(judge, [pair])]
    return [{"judge": judge.name, **pair, **_verdict(grade, at)} for at, pair in enumerate(pairs)]


def _verdict(grade: Grade, at: int) -> Row:
    share = grade.score if grade.met is None else grade.met[at]
    return {
        "status": grade.status,
        "met": share > 0.5 if grade.status == "ok" else None,
        "share": share,
        "confidence": grade.confidence[at] if grade.confidence else math.nan,
        "evidence": grade.evidence[at] if grade.evidence else "",
        "detail": grade.detail,
    }


def _row(name: str, kind: str, counts: Counts, pairs: pd.DataFrame, seed: int) -> Row:
    def estimate(metric: Callable[[Counts], float]) -> Row:
        value = metric(counts)
        low = high = math.nan
        if not math.isnan(value):
            low, high = bootstrap_interval(lambda rows: metric(counts[rows]), pairs["unit"], seed)
        column = metric.__name__
        return {column: value, f"{column}_low": low, f"{column}_high": high}

    estimates = estimate(macro_f1) | estimate(kappa) | estimate(bias)
    sizes = {"answers": pairs["unit"].nunique(), "n": len(pairs)}
    return {"judge": name, "kind": kind, **estimates, **sizes}


def between_labellers(labels: pd.Series) -> Counts:
    """Each physician as the judge, against each of the others."""
    yes, no = _votes(labels)
    return np.column_stack([yes * (yes - 1), yes * no, no * yes, no * (no - 1)])


def _votes(labels: pd.Series) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    yes = np.array([sum(given) for given in labels], dtype=float)
    return yes, np.array([len(given) for given in labels]) - yes


def _ratio(part: float, whole: float) -> float:
    return float(part / whole) if whole else math.nan
