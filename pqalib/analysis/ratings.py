"""Ratings as tables: means with intervals, the ranking of patient models, and agreement."""

from __future__ import annotations

import math
import os
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from pqalib import estimator
from pqalib.analysis.agreement import kappa, table_interval
from pqalib.analysis.diagnoses import PROTOCOLS
from pqalib.arms import Arms, Sample, warn_of_arms
from pqalib.conditions import arm_columns
from pqalib.dialogue.ratings import MINI_CEX, SCALES, TOPS, best
from pqalib.errors import InputError, check_choice, warn
from pqalib.estimator import Numbers, UnitSums
from pqalib.intake import read_table
from pqalib.judges.diagnoses import match_diagnosis, stated_diagnoses
from pqalib.language import caseless, polarity
from pqalib.stats import means

_NAMING = ("dialogue_id", "case_id", "model", "setting", "patient", "temperament", "repeat")
_GRADES = {
    "unsatisfactory": 0,
    "satisfactory": 1,
    "excellent": 2,
    "不合格": 0,
    "合格": 1,
    "优秀": 2,
}


def means_table(
    results: pd.DataFrame,
    value: str,
    by: Sequence[str] | str = (),
    seed: int = 0,
    *,
    proportion: bool = False,
    highest: float | None = None,
) -> pd.DataFrame:
    """The mean of any numeric column for each arm, as `estimate` with its interval and `n`.

    It is `summarize`'s estimate. A `proportion` of independent cases gets Wilson's interval, and
    `highest` names the top of a scale that starts at 0.
    """
    arms = Arms(results, by, [value])
    values = arms.values(value)
    return means(arms, arms.samples(values), values, value, seed, proportion, highest)


def rating_table(
    results: pd.DataFrame,
    scale: str = "mini_cex",
    by: Sequence[str] | str = (),
    protocol: str = "strict",
    seed: int = 0,
) -> pd.DataFrame:
    """A row for each arm and `measure`. "reference" leaves out unfinished dialogues."""
    check_choice("scale", scale, SCALES)
    check_choice("protocol", protocol, PROTOCOLS)
    _rated(results, scale)
    arms = Arms(results, by)
    rated, dropped = arms.rows[scale].notna().to_numpy(), None
    if protocol == "reference":
        dropped = (arms.rows["ended_by"] == "round limit").to_numpy(bool)
    tables = []
    for measure in SCALES[scale]:
        values = _ratings(arms, scale, measure)
        if dropped is not None:
            values = np.where(dropped, math.nan, values)
        samples = [sample for sample in arms.samples(values, dropped) if rated[sample.all].any()]
        yes_or_no = measure in MINI_CEX and measure not in TOPS
        table = means(arms, samples, values, measure, seed, yes_or_no, best(measure))
        name = f"{measure} {MINI_CEX.get(measure, '')}".replace("_", " ").strip()
        tables.append(table.assign(measure=name))
    return pd.concat(tables, ignore_index=True)


def patient_model_table(results: pd.DataFrame, seed: int = 0) -> pd.DataFrame:
    """Each patient model's three measures and its mean rank over them, where 1 is the best.

    A case counts once, however many doctors, temperaments and repeats it was played for.
    """
    patients = _rated(results, "patient_play")["patient"].unique()
    arms = Arms(results, "patient")
    table: dict[str, dict[str, Any]] = {patient: {"n": 0} for patient in patients}
    for measure in SCALES["patient_play"]:
        values = _ratings(arms, "patient_play", measure)
        samples = arms.samples(values)
        for patient, row in table.items():
            own = [sample for sample in samples if sample.labels["patient"] == patient]
            shown, scored, every = (
                np.concatenate([getattr(sample, rows) for sample in own])
                for rows in ("shown", "own", "all")
            )
            mean = UnitSums.of(*arms.per_case(values, shown), (0, best(measure)))
            ((low, high),) = estimator.mean_intervals([mean], seed)
            row |= {measure: mean.mean, f"{measure}_low": low, f"{measure}_high": high}
            row |= {f"{measure}_own": arms.mean(values, scored), "cases": arms.n(every)}
            row["n"] = max(row["n"], arms.n(shown))
    _warn_of_unlike_conditions(arms, [sample for sample in samples if len(sample.own)])
    frame = pd.DataFrame.from_dict(table, orient="index").rename_axis("patient")
    measures = list(SCALES["patient_play"])
    return with_mean_rank(frame[measures]).join(frame.drop(columns=measures)).reset_index()


def with_mean_rank(measures: pd.DataFrame) -> pd.DataFrame:
    return measures.assign(mean_rank=measures.rank(ascending=False).mean(axis=1, skipna=False))


def rating_sheet(results: pd.DataFrame, n: int | None = None, seed: int = 0) -> pd.DataFrame:
    """Dialogues for people to rate on Mini-CEX, shuffled, without the models or their ratings.

    Under `stated` they write the doctor's final diagnosis, or "none".
    """
    rows = _rated(results, "mini_cex").drop_duplicates("dialogue_id").sort_values("dialogue_id")
    rows = rows.sample(frac=1, random_state=seed).head(len(rows) if n is None else n)
    said = [
        "\n".join(f"{t['role']}: {t['content']}" for t in turns) for turns in rows["transcript"]
    ]
    shown = rows[["dialogue_id", "case_id", "diagnosis"]].assign(transcript=said)
    return shown.assign(**dict.fromkeys([*MINI_CEX, "stated"], "")).reset_index(drop=True)


def rating_agreement(
    results: pd.DataFrame, ratings: str | os.PathLike[str] | pd.DataFrame, seed: int = 0
) -> pd.DataFrame:
    """Cohen's kappa of each assessor with people's ratings, for each Mini-CEX item.

    `ratings` has a row per dialogue and rater: `dialogue_id` (or `case_id` and whatever else tells
    the dialogues apart) and the items "1.1" to "4.1". Kappa is undefined where neither side varies.
    With a column `stated`, the diagnosis as people read it, there is an "extraction F1" too.
    Dialogues on which an assessor failed are left out of its figures, and counted in `failed`.
    """
    theirs = _read_ratings(ratings)
    keys = ["dialogue_id"] if "dialogue_id" in theirs else [c for c in _NAMING if c in theirs]
    rated, table = _rated(results, "mini_cex"), []
    rated = pd.concat([rated, results[results["status"] == "judge_failed"]], ignore_index=True)
    arm_columns(results, ["judge"])  # for its warning: an assessor's dialogues are pooled here
    for judge, rows in rated.groupby("judge", sort=False):
        rows = rows.astype(dict.fromkeys(keys, str)).drop_duplicates([*keys, "dialogue_id"])
        if rows.duplicated(keys).any():
            raise InputError(
                f"{', '.join(keys)} does not tell the dialogues apart; add dialogue_id."
            )
        ours = rows[[*keys, "unit", "mini_cex"]].assign(extracted=rows.get("stated"))
        pairs = theirs.merge(ours, on=keys, how="left")
        if len(strays := pairs.loc[pairs["unit"].isna(), "place"]):
            raise InputError(f"{judge} rated no dialogue that matches these rows:", strays)
        own = {"judge": judge, "failed": int(pairs["mini_cex"].isna().sum())}
        if own["failed"]:
            message = f"{judge} failed on {own['failed']} of {len(pairs)} rated dialogues."
            warn(f"{message} Its figures leave them out.")
        if (pairs := pairs[pairs["mini_cex"].notna()]).empty:
            continue
        for item in (item for item in MINI_CEX if item in theirs):
            both = pairs[pairs[item].notna()]
            people, judged = both[item].to_numpy(int), [one[item] for one in both["mini_cex"]]
            levels = TOPS.get(item, 1) + 1
            cells = np.eye(levels**2)[np.array(judged, dtype=int) * levels + people]
            low, high = table_interval(kappa, cells, both["unit"], seed)
            found = {"estimate": kappa(cells), "low": low, "high": high, "n": len(both)}
            same = float((people == judged).mean()) if len(both) else math.nan
            measure = f"{item} {MINI_CEX[item]}"
            table.append({**own, "measure": measure, **found, "agreement": same})
        if "stated" in pairs and len(both := pairs[pairs["stated"] != ""]):
            labels = sorted(set(results["diagnosis"].dropna()))
            table.append({**own, **_extraction_f1(both, labels, seed)})
    return pd.DataFrame(table)


def _extraction_f1(pairs: pd.DataFrame, labels: Sequence[str], seed: int) -> dict[str, Any]:
    """Support-weighted. No diagnosis is a class, and so is each hedge between the same few."""

    def named(texts: Sequence[str]) -> str:
        names = [
            name for text in texts for name in stated_diagnoses([f"Diagnosis: {text}"], labels)
        ]
        known = (match_diagnosis(n, labels) or match_diagnosis(n) or caseless(n) for n in names)
        return "; ".join(sorted(set(known)))

    read = [*(named([text]) for text in pairs["stated"]), *map(named, pairs["extracted"])]
    codes, classes = pd.factorize(pd.Series(read))
    (people, judged), size = np.split(codes, 2), max(len(classes), 2)
    cells = np.zeros((len(pairs), size**2))
    cells[np.arange(len(pairs)), people * size + judged] = 1
    low, high = table_interval(_weighted_f1, cells, pairs["unit"], seed)
    found = {"estimate": _weighted_f1(cells), "low": low, "high": high, "n": len(pairs)}
    return {"measure": "extraction F1", **found, "agreement": float((people == judged).mean())}


def _weighted_f1(counts: Numbers) -> Any:
    """The last axis is a square table, with a row for each true class."""
    sums, size = counts.sum(axis=0), math.isqrt(counts.shape[-1])
    table = sums.reshape(*sums.shape[:-1], size, size)
    support, right = table.sum(axis=-1), np.diagonal(table, axis1=-2, axis2=-1)
    each = 2 * right / np.maximum(support + table.sum(axis=-2), 1e-12)
    return (each * support).sum(axis=-1) / support.sum(axis=-1)


def _rated(results: pd.DataFrame, scale: str) -> pd.DataFrame:
    if scale not in results or results[scale].isna().all():
        raise InputError(f'No dialogue here is rated so; use Assessor(model, scales="{scale}").')
    return results[results[scale].notna()].reset_index(drop=True)


def _ratings(arms: Arms, scale: str, measure: str) -> Numbers:
    return arms.values(arms.rows[scale].map(lambda own: own.get(measure), na_action="ignore"))


def _warn_of_unlike_conditions(arms: Arms, samples: Sequence[Sample]) -> None:
    met: dict[str, set[str]] = {}
    for sample in samples:
        terms = {**sample.labels, "patient": None}
        met.setdefault(sample.labels["patient"], set()).add(str(terms))
    if len({frozenset(terms) for terms in met.values()}) > 1:
        what = "The patient models did not all play under the same conditions"
        warn_of_arms(what, map(arms.name, samples), "Their ranks may reflect that.")


def _read_ratings(source: str | os.PathLike[str] | pd.DataFrame) -> pd.DataFrame:
    in_memory = isinstance(source, pd.DataFrame)
    table = source if isinstance(source, pd.DataFrame) else pd.DataFrame(read_table(source))
    name = "The ratings" if in_memory else str(source)
    # A header may go on after its number, as in "1.1 history".
    headers = [str(header).strip().casefold() for header in table.columns]
    table = table.set_axis([h[:3] if h[:3] in MINI_CEX else h for h in headers], axis=1)
    items = [item for item in MINI_CEX if item in table]
    if not items or not {"dialogue_id", "case_id"} & set(table.columns):
        raise InputError(f"{name} needs a dialogue_id or case_id column, and columns 1.1 to 4.1.")
    cells = (
        table[[*(c for c in (*_NAMING, "stated") if c in table), *items]].astype(object).fillna("")
    )
    cells = cells.map(lambda cell: str(cell).strip()).reset_index(drop=True)
    cells["place"] = [f"row {number + 2}" for number in range(len(cells))]
    problems = []
    for item in items:
        top = TOPS.get(item, 1)
        known = {f"{n}{tail}": n for n in range(top + 1) for tail in ("", ".0")}
        words = cells[item].map(polarity).map({"yes": 1, "no": 0} if top == 1 else {})
        levels = cells[item].str.casefold().map(known | (_GRADES if top > 1 else {})).fillna(words)
        unread = cells[levels.isna() & (cells[item] != "")]
        for place, cell in zip(unread["place"], unread[item], strict=True):
            problems.append(f"{place}, item {item}: {cell!r} is not a whole number from 0 to {top}")
        cells[item] = levels
    if problems:
        raise InputError(f"{name} cannot be read:", problems)
    return cells[cells[items].notna().any(axis=1) | (cells.get("stated", "") != "")]
