"""Ratings as tables: means with intervals, the ranking of patient models, and agreement."""

from __future__ import annotations

import math
import os
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pqalib.data.files import read_table
from pqalib.dialogue.ratings import MINI_CEX, SCALES, TOPS, best
from pqalib.dialogue.scores import PROTOCOLS
from pqalib.errors import InputError, unknown
from pqalib.stats import arms, bootstrap_interval, mean_interval, wilson_interval, with_width

_NAMING = ("dialogue_id", "case_id", "model", "setting", "patient", "temperament", "repeat")
_WORDS = {"yes": 1, "no": 0, "是": 1, "否": 0, "true": 1, "false": 0}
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

    A `proportion` of independent cases gets Wilson's interval. That, or a scale from 0 to
    `highest`, lets an interval have a width when all cases agree.
    """
    table = []
    for arm, _, rows in arms(results, by, value):
        values = rows[value].astype(float)
        if proportion and rows["unit"].is_unique:
            low, high = wilson_interval(values.sum(), len(values))
        else:
            low, high = mean_interval(values, rows["unit"], seed)
            if proportion or highest:
                low, high = with_width((low, high), rows["unit"], highest=highest or 1)
        table.append({**arm, "estimate": values.mean(), "low": low, "high": high, "n": len(rows)})
    return pd.DataFrame(table)


def rating_table(
    results: pd.DataFrame,
    scale: str = "mini_cex",
    by: Sequence[str] | str = (),
    protocol: str = "strict",
    seed: int = 0,
) -> pd.DataFrame:
    """A row for each arm and `measure`. "reference" leaves out unfinished dialogues."""
    for what, name, known in [("scale", scale, SCALES), ("protocol", protocol, PROTOCOLS)]:
        if name not in known:
            raise unknown(what, name, known)
    rows = _rated(results, scale)
    counted = (rows["ended_by"] != "round limit") | (protocol == "strict")
    tables = []
    for measure in SCALES[scale]:
        values = pd.Series([ratings[measure] for ratings in rows[scale]], dtype=float)
        name = f"{measure} {MINI_CEX.get(measure, '')}".replace("_", " ").strip()
        rated = rows.assign(rating=values.where(counted))
        yes_or_no = measure in MINI_CEX and measure not in TOPS
        table = means_table(rated, "rating", by, seed, proportion=yes_or_no, highest=best(measure))
        tables.append(table.assign(measure=name))
    return pd.concat(tables, ignore_index=True)


def patient_model_table(results: pd.DataFrame) -> pd.DataFrame:
    """Each patient model's three measures and its mean rank over them, where 1 is the best."""
    rows = _rated(results, "patient_play")
    ratings = pd.DataFrame(list(rows["patient_play"]), dtype=float).assign(patient=rows["patient"])
    candidates = ratings.groupby("patient", sort=False)
    return with_mean_rank(candidates.mean()).assign(n=candidates.size()).reset_index()


def with_mean_rank(measures: pd.DataFrame) -> pd.DataFrame:
    return measures.assign(mean_rank=measures.rank(ascending=False).mean(axis=1, skipna=False))


def rating_sheet(results: pd.DataFrame, n: int | None = None, seed: int = 0) -> pd.DataFrame:
    """Dialogues for people to rate on Mini-CEX, shuffled, without the models or their ratings."""
    rows = _rated(results, "mini_cex").drop_duplicates("dialogue_id").sort_values("dialogue_id")
    rows = rows.sample(frac=1, random_state=seed).head(len(rows) if n is None else n)
    said = [
        "\n".join(f"{t['role']}: {t['content']}" for t in turns) for turns in rows["transcript"]
    ]
    shown = rows[["dialogue_id", "case_id", "diagnosis"]].assign(transcript=said)
    return shown.assign(**dict.fromkeys(MINI_CEX, "")).reset_index(drop=True)


def rating_agreement(
    results: pd.DataFrame, ratings: str | os.PathLike[str] | pd.DataFrame, seed: int = 0
) -> pd.DataFrame:
    """Cohen's kappa of each assessor with people's ratings, for each Mini-CEX item.

    `ratings` has a row per dialogue and rater: `dialogue_id` (or `case_id` and whatever else tells
    the dialogues apart) and the items "1.1" to "4.1". Kappa is undefined where neither side varies.
    """
    theirs = _read_ratings(ratings)
    keys = ["dialogue_id"] if "dialogue_id" in theirs else [c for c in _NAMING if c in theirs]
    table = []
    for judge, rows in _rated(results, "mini_cex").groupby("judge", sort=False):
        rows = rows.astype(dict.fromkeys(keys, str)).drop_duplicates([*keys, "dialogue_id"])
        if rows.duplicated(keys).any():
            raise InputError(
                f"{', '.join(keys)} does not tell the dialogues apart; add dialogue_id."
            )
        ours = rows[[*keys, "unit", "mini_cex"]]
        pairs = theirs.merge(ours, on=keys, how="left")
        if len(strays := pairs.loc[pairs["mini_cex"].isna(), "place"]):
            raise InputError(f"{judge} rated no dialogue that matches these rows:", strays)
        for item in (item for item in MINI_CEX if item in theirs):
            both = pairs[pairs[item].notna()]
            levels = np.array([both[item], [own[item] for own in both["mini_cex"]]], dtype=int)
            low, high = bootstrap_interval(partial(_kappa, levels), both["unit"], seed)
            kappa = {
                "estimate": _kappa(levels, slice(None)),
                "low": low,
                "high": high,
                "n": len(both),
            }
            same = float((levels[0] == levels[1]).mean()) if len(both) else math.nan
            measure = f"{item} {MINI_CEX[item]}"
            table.append({"judge": judge, "measure": measure, **kappa, "agreement": same})
    return pd.DataFrame(table)


def _rated(results: pd.DataFrame, scale: str) -> pd.DataFrame:
    if scale not in results or results[scale].isna().all():
        raise InputError(f'No dialogue here is rated so; use Assessor(model, scales="{scale}").')
    return results[results[scale].notna()].reset_index(drop=True)


def _kappa(pairs: NDArray[np.int_], at: Any) -> float:
    """scikit-learn's takes a millisecond a call, and the bootstrap makes 16,000."""
    levels = pairs[:, at]
    if not levels.size:
        return math.nan
    first, second = (np.bincount(side, minlength=3) / len(side) for side in levels)
    by_chance = float(first @ second)
    observed = float((levels[0] == levels[1]).mean())
    return (observed - by_chance) / (1 - by_chance) if by_chance < 1 - 1e-12 else math.nan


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
    cells = table[[*(c for c in _NAMING if c in table), *items]].astype(object).fillna("")
    cells = cells.map(lambda cell: str(cell).strip()).reset_index(drop=True)
    cells["place"] = [f"row {number + 2}" for number in range(len(cells))]
    problems = []
    for item in items:
        top = TOPS.get(item, 1)
        known = {f"{n}{tail}": n for n in range(top + 1) for tail in ("", ".0")}
        levels = cells[item].str.casefold().map(known | (_GRADES if top > 1 else _WORDS))
        unread = cells[levels.isna() & (cells[item] != "")]
        for place, cell in zip(unread["place"], unread[item], strict=True):
            problems.append(f"{place}, item {item}: {cell!r} is not a whole number from 0 to {top}")
        cells[item] = levels
    if problems:
        raise InputError(f"{name} cannot be read:", problems)
    return cells[cells[items].notna().any(axis=1)]
