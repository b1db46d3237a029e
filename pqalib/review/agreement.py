"""How far a judge agrees with the clinicians who reviewed its verdicts."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import pandas as pd

from pqalib.judges.agreement import Counts, between_labellers, bias, confusion, kappa, macro_f1
from pqalib.review.answers import Answer
from pqalib.review.journal import Label
from pqalib.review.weights import typical, weighted_sums
from pqalib.runs.results import Row

FEWEST_VERDICTS = 5
FEWEST_UNITS = 2
CLINICIANS = "clinician against clinician"

_METRICS = (macro_f1, kappa, bias)


def agreement(
    answers: Iterable[Answer], labels: Mapping[str, Sequence[Label]], by: list[str], seed: int
) -> pd.DataFrame:
    groups: dict[tuple[str, ...], dict[str, Row]] = {}
    everyone: dict[str, Row] = {}
    for answer in answers:
        row = answer.row
        pairs = groups.setdefault(tuple(row[key] for key in ("judge", *by)), {})
        for at, id in enumerate(answer.ids if labels else ()):
            if id in labels:
                given = tuple(each.share > 0.5 for each in labels[id] if each.share is not None)
                pair = {"labels": given, "unit": str(row["unit"])}
                everyone.setdefault(id, pair)
                if row.get("met"):
                    pairs.setdefault(id, {**pair, "met": row["met"][at] > 0.5})
    table = []
    for levels, pairs in groups.items():
        named = {**dict(zip(("judge", *by), levels, strict=True)), "kind": "judge"}
        decided = _frame(pair for pair in pairs.values() if pair["labels"])
        found = _estimates(confusion(decided["met"], decided["labels"]), decided["unit"], seed)
        if everyone and not pairs:
            found["note"] = "not enough: the judge gave no verdict on any labelled item"
        table.append({**named, **found, "pairs": len(pairs), "unsure": len(pairs) - len(decided)})
    shared = _frame(pair for pair in everyone.values() if len(pair["labels"]) > 1)
    if len(shared):
        found = _estimates(between_labellers(shared["labels"]), shared["unit"], seed)
        found |= dict.fromkeys(("bias", "bias_low", "bias_high"), math.nan)  # 0 by symmetry
        table.append({"judge": CLINICIANS, "kind": "physicians", **found, "pairs": len(shared)})
    frame = pd.DataFrame(table).astype({"unsure": "Int64"})
    first = ["judge", *by, "kind", "note", "n", "units", "unsure"]
    return frame[[*first, *frame.columns.drop(first)]]


def _frame(pairs: Iterable[Row]) -> pd.DataFrame:
    return pd.DataFrame(list(pairs), columns=["labels", "unit", "met"])


def _estimates(counts: Counts, units: pd.Series, seed: int) -> Row:
    names = [f"{metric.__name__}{end}" for metric in _METRICS for end in ("", "_low", "_high")]
    row: Row = dict.fromkeys(("agreed", *names), math.nan)
    row |= {"n": len(counts), "units": units.nunique(), "note": ""}
    if row["n"] < FEWEST_VERDICTS or row["units"] < FEWEST_UNITS:
        needs = f"{FEWEST_VERDICTS} labels on {FEWEST_UNITS} independent cases"
        return row | {"note": f"not enough: needs at least {needs}"}
    per_unit = pd.DataFrame(counts).groupby(units.to_numpy()).sum().to_numpy()
    sums, weight = weighted_sums(per_unit, seed)
    row["agreed"] = counts[:, [0, 3]].sum() / counts.sum()
    for metric, phantoms in zip(_METRICS, _phantoms(per_unit), strict=True):
        if math.isnan(value := metric(counts)):
            row["note"] = "not enough for F1 or kappa: every verdict and label is the same"
            continue
        pulled = (sums + np.outer(weight, phantom) for phantom in phantoms)
        down, up = ([metric(drawn[None]) for drawn in draws] for draws in pulled)
        name = metric.__name__
        row[name] = value
        row[f"{name}_low"] = min(value, np.percentile(down, 2.5))
        row[f"{name}_high"] = max(value, np.percentile(up, 97.5))
    return row


def _phantoms(per_unit: Counts) -> list[tuple[Counts, Counts]]:
    """The unit that pulls each metric down, and the one that pulls it up, as rows of `Counts`."""
    met, unmet = per_unit[:, :2].sum(axis=1), per_unit[:, 2:].sum(axis=1)
    half = typical(met + unmet) / 2
    disagrees, agrees = np.array([0, half, half, 0]), np.array([half, 0, 0, half])
    # Only what the judge denied can be too harsh, and only what it credited too lenient.
    harsh = np.array([0, 0, max(1, typical(unmet)), 0])
    lenient = np.array([0, max(1, typical(met)), 0, 0])
    return [(disagrees, agrees), (disagrees, agrees), (harsh, lenient)]
