"""3MDBench's F1 under both protocols, with intervals and paired differences."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from scipy import sparse

from pqalib import estimator
from pqalib.arms import Arms, Pair, Positions, warn_of_arms
from pqalib.errors import InputError, check_choice
from pqalib.estimator import Numbers
from pqalib.stats import DIFFERENCE_COLUMNS

PROTOCOLS = ("strict", "reference")
Answers = Sequence[Sequence[str | None]]
# [row or unit, each label's hits, then predictions, then support]
Counts: TypeAlias = sparse.csr_array
_NEEDED = ("score", "diagnosis", "predicted")


def diagnosis_f1(truths: Sequence[str], answers: Answers, protocol: str = "strict") -> float:
    """Support-weighted F1, given each case's list of diagnoses.

    "strict" counts no diagnosis, and a hedge, as wrong. "reference" is the paper's code: it drops
    a case with no diagnosis and adds a row for each diagnosis of a hedge.
    """
    return _total_f1(_counts(truths, answers, protocol))


def f1_table(results: pd.DataFrame, by: Sequence[str] | str = (), seed: int = 0) -> pd.DataFrame:
    """For each arm and protocol: F1 as `estimate`, its interval, `n`, and what lies behind it."""
    arms = Arms(results, by, _NEEDED)
    rates = _rates(arms)
    table: list[dict[str, Any]] = []
    for sample in arms.samples(arms.values("score")):
        behind = {name: arms.mean(values, sample.shown) for name, values in rates.items()}
        behind |= arms.counts(sample)
        for protocol in PROTOCOLS:
            shown, own = (
                at[rates["no_diagnosis"][at] == 0] if protocol == "reference" else at
                for at in (sample.shown, sample.own)
            )
            counts = _unit_counts(arms, sample.shown, protocol)
            low, high = _interval(counts, seed)
            table.append(
                {
                    **sample.labels,
                    "protocol": protocol,
                    "estimate": _total_f1(counts),
                    **{"low": low, "high": high, "n": arms.n(shown), "cases": arms.n(sample.all)},
                    "estimate_own": _total_f1(_unit_counts(arms, sample.own, protocol)),
                    "n_own": arms.n(own),
                    **behind,
                }
            )
    return pd.DataFrame(table)


def f1_differences(
    results: pd.DataFrame, between: str, baseline: str, protocol: str = "strict", seed: int = 0
) -> pd.DataFrame:
    """Each level of `between` against `baseline`, on the cases that both were scored on.

    `p` swaps the two arms' answers within each unit.
    """
    arms = Arms(results, between, _NEEDED)
    pairs = arms.pairs(arms.values("score"), between, baseline)
    if not pairs:
        raise InputError(f"Nothing was run beside {baseline!r} that differs only in {between}.")
    table = pd.DataFrame(pair.labels | _difference(arms, pair, protocol, seed) for pair in pairs)
    own = table.filter(["estimate_own", "baseline_own", "undecided"])
    table = table.reindex(columns=[*arms.keys, *DIFFERENCE_COLUMNS, *own])
    return table.assign(p_holm=estimator.holm(table["p"]))


def confusion_table(results: pd.DataFrame) -> pd.DataFrame:
    """`count` of each true `diagnosis` and what was `given`. A case's repeats share one count."""
    arms = Arms(results, needs=_NEEDED)
    samples = arms.samples(arms.values("score"), quiet=True)
    if len(samples) > 1:
        warn_of_arms(
            "This table adds up several arms", map(arms.name, samples), "Give one at a time."
        )
    rows = arms.rows.iloc[np.concatenate([sample.own for sample in samples])]
    given = [
        "(none)" if not answer else "(several)" if len(answer) > 1 else answer[0] or "(other)"
        for answer in rows["predicted"]
    ]
    rows = rows.assign(given=given, count=np.concatenate([arms.weights(s.own) for s in samples]))
    counts = rows.groupby(["diagnosis", "given"])["count"].sum().round(9)
    return (counts if (counts % 1).any() else counts.astype(int)).reset_index()


def _rates(arms: Arms) -> dict[str, Numbers]:
    """For each row. A classifier's rows have no dialogue, and give NaN."""
    rows = arms.rows.reindex(columns=["ended_by", "patient_said_it", "utterances"])
    given = arms.rows["predicted"].where(arms.scored).map(len, na_action="ignore")
    rates = {
        "no_diagnosis": given == 0,
        "hedged": given > 1,
        "cut_short": (rows["ended_by"] == "round limit").where(rows["ended_by"].notna()),
        **rows[["patient_said_it", "utterances"]],
        **arms.rows.filter(["other_diagnoses_found"]),
    }
    return {name: arms.values(values) for name, values in rates.items()}


def _interval(counts: Counts, seed: int) -> estimator.Interval:
    counts = counts[np.flatnonzero(_support(counts))]
    if counts.shape[0] < 2:
        return estimator.NO_INTERVAL
    sums = estimator.weighted_sums(counts, seed)
    # A whole unit: cases are right or wrong, and with half of one, coverage dips at small n.
    phantom = estimator.typical(_support(counts)) * estimator.phantom_weights(seed, 1)
    draws = estimator.pulled(_f1(sums), _support(sums), phantom, (0, 1))
    return estimator.limits(_total_f1(counts), *draws)


def _difference(arms: Arms, pair: Pair, protocol: str, seed: int) -> dict[str, Any]:
    labels = arms.rows["diagnosis"].iloc[np.concatenate([pair.arm.shown, pair.baseline.shown])]
    sides = pair.arm, pair.baseline
    own, base = (_unit_counts(arms, side.shown, protocol, sorted(set(labels))) for side in sides)
    difference = _total_f1(own) - _total_f1(base)
    draws, p = estimator.NO_DRAWS, math.nan
    if not math.isnan(difference):
        gaps = base - own
        differing = gaps[np.flatnonzero(abs(gaps).sum(axis=1) > 1e-12)]
        moved, exact = estimator.swapped_sums(differing, seed, estimator.RESAMPLES)
        swapped = np.subtract(_f1(own.sum(axis=0) + moved), _f1(base.sum(axis=0) - moved))
        p = estimator.p_value(~(np.abs(swapped) < abs(difference) - 1e-9), exact)
    if not math.isnan(difference) and own.shape[0] > 1:
        first, second = (estimator.weighted_sums(counts, seed) for counts in (own, base))
        # An arm that the reference protocol leaves few cases limits what the pair can show.
        mass = np.minimum(_support(first), _support(second))
        phantom = estimator.typical(_support(own + base) / 2) * estimator.phantom_weights(seed)
        draws = estimator.pulled(_f1(first) - _f1(second), mass, phantom, (-1, 1))
    alone = [_total_f1(_unit_counts(arms, side.own, protocol)) for side in sides]
    return {
        **{"difference": difference, "n": pair.n, "cases": pair.cases},
        **estimator.with_test(difference, draws, "permutation", p),
        **{"estimate_own": alone[0], "baseline_own": alone[1]},
        **arms.undecided(pair),
    }


def _unit_counts(arms: Arms, at: Positions, protocol: str, labels: Sequence[str] = ()) -> Counts:
    truths, answers = (arms.rows[name].iloc[at].tolist() for name in ("diagnosis", "predicted"))
    return arms.by_unit(at) @ _counts(truths, answers, protocol, labels)


def _counts(
    truths: Sequence[str], answers: Answers, protocol: str, labels: Sequence[str] = ()
) -> Counts:
    check_choice("protocol", protocol, PROTOCOLS)
    if len(truths) != len(answers) or any(isinstance(answer, str) for answer in answers):
        raise InputError("Give a list of diagnoses for each case: [] for none, [label] for one.")
    # A label that is never the truth has no support, and so no weight.
    place: dict[Any, int] = {label: at for at, label in enumerate(dict.fromkeys(labels or truths))}
    cells = []
    for row, (truth, answer) in enumerate(zip(truths, answers, strict=True)):
        given = list(dict.fromkeys(answer))
        for label in given if protocol == "reference" or len(given) == 1 else [None]:
            cells.append((row, 2 * len(place) + place[truth]))
            if label in place:
                cells.append((row, len(place) + place[label]))
            if label == truth:
                cells.append((row, place[truth]))
    at = tuple(np.array(cells, dtype=int).reshape(-1, 2).T)
    return sparse.csr_array((np.ones(len(cells)), at), shape=(len(truths), 3 * len(place)))


def _f1(sums: Numbers) -> Numbers:
    """[..., counts] to [...]; NaN where there is no case."""
    hits, predictions, support = np.split(sums, 3, axis=-1)
    weighted = (2 * hits * support / np.maximum(predictions + support, 1e-12)).sum(axis=-1)
    total = support.sum(axis=-1)
    return weighted / np.where(total > 1e-12, total, math.nan)


def _total_f1(counts: Counts) -> float:
    return float(_f1(counts.sum(axis=0)))


def _support(counts: Any) -> Numbers:
    return counts[:, counts.shape[1] // 3 * 2 :].sum(axis=1)
