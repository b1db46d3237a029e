"""3MDBench's F1 under both protocols, with intervals and paired differences."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pqalib.errors import InputError, unknown
from pqalib.stats import RESAMPLES, arms, bootstrap_interval, holm, with_width
from pqalib.status import STATUSES

PROTOCOLS = ("strict", "reference")
Answers = Sequence[Sequence[str | None]]
Counts = NDArray[np.float64]  # [case, (hits, predictions, support), label]
_PAIRED_ON = ["dataset", "case_id", "repeat"]


def diagnosis_f1(truths: Sequence[str], answers: Answers, protocol: str = "strict") -> float:
    """Support-weighted F1, given each case's list of diagnoses.

    "strict" counts no diagnosis, and a hedge, as wrong. "reference" is the paper's code: it drops
    a case with no diagnosis and adds a row for each diagnosis of a hedge.
    """
    return _f1(_counts(truths, answers, protocol))


def f1_table(results: pd.DataFrame, by: Sequence[str] | str = (), seed: int = 0) -> pd.DataFrame:
    """For each arm and protocol: F1 as `estimate`, its interval, `n`, and what lies behind it."""
    table = []
    for arm, own, rows in arms(results, by):
        behind = {
            "no_diagnosis": (rows["predicted"].map(len) == 0).mean(),
            "hedged": (rows["predicted"].map(len) > 1).mean(),
            "cut_short": _mean(rows, "ended_by", lambda ends: ends == "round limit"),
            "patient_said_it": _mean(rows, "patient_said_it"),
            "utterances": _mean(rows, "utterances"),
            **{status: int((own["status"] == status).sum()) for status in STATUSES},
        }
        for protocol in PROTOCOLS:
            counts = _row_counts(rows, protocol)
            spread = bootstrap_interval(lambda at, c=counts: _f1(c[at]), rows["unit"], seed)  # type: ignore[misc]
            low, high = with_width(spread, rows["unit"])
            estimate = {"estimate": _f1(counts), "low": low, "high": high}
            n = int(counts[:, 2].any(axis=1).sum())
            table.append({**arm, "protocol": protocol, **estimate, "n": n, **behind})
    return pd.DataFrame(table)


def f1_differences(
    results: pd.DataFrame, between: str, baseline: str, protocol: str = "strict", seed: int = 0
) -> pd.DataFrame:
    """Each level of `between` against `baseline`, on the cases that both were scored on.

    The interval is the paired bootstrap's; `p` swaps the two answers within each unit.
    """
    found = list(arms(results, between))
    if baseline not in (levels := [str(arm[between]) for arm, _, _ in found]):
        raise unknown(between, baseline, dict.fromkeys(levels))
    table = []
    for arm, _, rows in found:
        for other, _, base in found:
            if arm[between] != baseline and other == {**arm, between: baseline}:
                test = _paired(
                    rows.merge(base, on=_PAIRED_ON, suffixes=("", "_base")), protocol, seed
                )
                table.append({**arm, "baseline": baseline, **test})
    if not table:
        raise InputError(f"Nothing was run beside {baseline!r} that differs only in {between}.")
    differences = pd.DataFrame(table)
    return differences.assign(p_holm=holm(differences["p"]))


def confusion_table(results: pd.DataFrame) -> pd.DataFrame:
    """`count` of each true `diagnosis` and what was `given`, over the scored rows."""
    rows = results[results["score"].notna()]
    given = [
        "(none)" if not answer else "(several)" if len(answer) > 1 else answer[0] or "(other)"
        for answer in rows["predicted"]
    ]
    return rows.assign(given=given).groupby(["diagnosis", "given"]).size().reset_index(name="count")


def _paired(pairs: pd.DataFrame, protocol: str, seed: int) -> dict[str, Any]:
    answers = [*pairs["predicted"], *pairs["predicted_base"]]
    own, base = np.split(_counts([*pairs["diagnosis"]] * 2, answers, protocol), 2)
    difference = _f1(own) - _f1(base)
    spread = bootstrap_interval(lambda at: _f1(own[at]) - _f1(base[at]), pairs["unit"], seed)
    low, high = with_width(spread, pairs["unit"], lowest=-1)
    units, names = pd.factorize(pairs["unit"])
    random, as_large = np.random.default_rng(seed), 0
    for _ in range(RESAMPLES):
        swap = random.integers(2, size=len(names)).astype(bool)[units, None, None]
        swapped = _f1(np.where(swap, base, own)) - _f1(np.where(swap, own, base))
        as_large += not abs(swapped) < abs(difference) - 1e-9
    p = math.nan if math.isnan(difference) else (1 + as_large) / (1 + RESAMPLES)
    interval = {"difference": difference, "low": low, "high": high}
    return {**interval, "n": len(pairs), "test": "permutation", "p": p}


def _row_counts(rows: pd.DataFrame, protocol: str) -> Counts:
    return _counts(list(rows["diagnosis"]), list(rows["predicted"]), protocol)


def _counts(truths: Sequence[str], answers: Answers, protocol: str) -> Counts:
    if protocol not in PROTOCOLS:
        raise unknown("protocol", protocol, PROTOCOLS)
    if len(truths) != len(answers) or any(isinstance(answer, str) for answer in answers):
        raise InputError("Give a list of diagnoses for each case: [] for none, [label] for one.")
    # A label that is never the truth has no support, and so no weight.
    columns: dict[Any, int] = {label: at for at, label in enumerate(dict.fromkeys(truths))}
    counts = np.zeros((len(truths), 3, len(columns)))
    for own, truth, answer in zip(counts, truths, answers, strict=True):
        given = list(dict.fromkeys(answer))
        for label in given if protocol == "reference" or len(given) == 1 else [None]:
            own[0, columns[truth]] += label == truth
            own[2, columns[truth]] += 1
            if label in columns:
                own[1, columns[label]] += 1
    return counts


def _f1(counts: Counts) -> float:
    hits, predictions, support = counts.sum(axis=0)
    if not support.sum():
        return math.nan
    return float((2 * hits / np.maximum(predictions + support, 1)) @ support / support.sum())


def _mean(rows: pd.DataFrame, column: str, of: Any = lambda values: values) -> float:
    """NaN for a classifier's rows, which have no dialogue."""
    values = rows[column].dropna() if column in rows else ()
    return float(of(values).astype(float).mean()) if len(values) else math.nan
