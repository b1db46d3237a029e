"""Which rows of results may be pooled or paired.

A row's `conditions` are named hashes, as in "model qwen=1f0c9a2b; round limit=6e1d04c7". Two rows
are unlike if they give one name two values.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import pandas as pd

from pqalib.errors import warn
from pqalib.status import SCORED

COLUMNS = ("conditions", "case_hash", "context_hash")
VERSION = "version of pqalib"

# Rows that differ in one of these come from different experiments, and are never averaged unasked.
ARMS = ("dataset", "model", "setting", "method", "control", "patient", "judge")
_MODEL = ("model ", "doctor")
# Columns that `load_results` adds where runs differ, with how the conditions that each one accounts
# for begin. One is an arm only if a case was run under several of its values, so two models with
# limits of their own are still paired.
SWEPT: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("temperature", "top_p", "max_tokens", "reasoning_effort", "seed"), _MODEL),
    "prompt": ("prompt ", "setting "),
    "extractor": ("extractor",),
    "round_limit": ("round limit",),
    "run": (),
}


def arm_columns(rows: pd.DataFrame, by: Sequence[str]) -> list[str]:
    """The columns that set the rows' arms apart: `by`, and whatever else varies.

    It warns of what differs between the rows although no column says so.
    """
    warn_of_unlike(rows)
    varying = [arm for arm in ARMS if arm in rows and rows[arm].nunique() > 1]
    # Accuracy and a rubric's share are different measures, though both are called `score`.
    if _varies(rows, "experiment", ["dataset", *by]):
        varying.append("experiment")
    # Cases may each have a temperament of their own; it is an arm when a case has several.
    if _varies(rows, "temperament", ["dataset", "case_id"]):
        varying.append("temperament")
    return list(dict.fromkeys([*by, *varying, *_swept(rows, by), "model"]))


def warn_of_unlike(rows: pd.DataFrame) -> None:
    """Warn if the scored rows of one data set and experiment were made on different terms."""
    if "conditions" not in rows:
        return
    keys = [key for key in ("dataset", "experiment") if key in rows]
    swept = _swept(rows)
    needed = rows.filter([*keys, *COLUMNS, *swept, "case_id", "model", "setting"])
    scored = needed[rows["status"].isin(SCORED).to_numpy() & rows["conditions"].notna().to_numpy()]
    explained = {start for column in swept for start in SWEPT[column]}
    others = (c for c in rows if swept and str(c).startswith(("model_", "doctor_")))
    if any(_varies(rows, column, ["model"]) for column in others):  # such as its revision
        explained -= set(_MODEL)
    for _, own in scored.groupby(keys, sort=False, dropna=False) if keys else [((), scored)]:
        differences = _differences(own, tuple(explained))
        for _, part in own.groupby(swept, dropna=False) if swept else ():
            differences += [found for found in _differences(part, ()) if found not in differences]
        if differences:
            name = f" on {own['dataset'].iloc[0]}".removesuffix(" on ") if "dataset" in own else ""
            warn(
                f"The runs{name} differ in {'; in '.join(differences)}. A difference between "
                "their scores may come from that. Run them again on the same terms, or keep "
                "them apart."
            )


def conditions_text(conditions: Mapping[str, str]) -> str:
    return "; ".join(f"{name.replace(';', ',')}={conditions[name]}" for name in sorted(conditions))


def read_conditions(text: str | None) -> dict[str, str]:
    return dict(part.rpartition("=")[::2] for part in (text or "").split("; ") if part)


def _differences(rows: pd.DataFrame, explained: tuple[str, ...]) -> list[str]:
    found: dict[str, set[str]] = {}
    for text in rows["conditions"].unique():
        for name, value in read_conditions(text).items():
            found.setdefault(name, set()).add(value)
    names = [
        name for name, values in found.items() if len(values) > 1 and not name.startswith(explained)
    ]
    if VERSION in names:  # which also decides how the rest is hashed
        return [f"the {VERSION} ({' and '.join(sorted(found[VERSION]))}), and so in how they score"]
    # "doctor qwen (cues)" adds nothing to "doctor qwen".
    differences = [f"the {name}" for name in names if name.rpartition(" (")[0] not in names]
    for column, within, what in [
        ("case_hash", ["case_id"], "their cases: the text, image, key or rubric"),
        ("context_hash", ["case_id", "setting"], "the cheat sheet or the example"),
    ]:
        if column in rows and set(within) <= set(rows):
            versions = rows.groupby(within, sort=False)[column].nunique()
            if len(ids := versions[versions > 1].index.unique("case_id")):
                differences.append(f"{what} of {len(ids)}, such as {ids[0]!r}")
    return differences


def _swept(rows: pd.DataFrame, by: Sequence[str] = ()) -> list[str]:
    """As few of SWEPT as tell apart the rows that the other arms and `by` do not."""
    within = [c for c in (*ARMS, "experiment", "temperament", "case_id", *by) if c in rows]
    found: list[str] = []
    for column in (column for column in SWEPT if column in rows):
        keys = rows[list(dict.fromkeys([*within, *found, column]))]
        if column not in within and keys.drop_duplicates().duplicated(list(keys)[:-1]).any():
            found.append(column)
    return found


def _varies(rows: pd.DataFrame, column: str, within: Sequence[str]) -> bool:
    if column not in rows or rows[column].nunique() < 2:
        return False
    groups = rows.groupby([rows[name] for name in dict.fromkeys(within)], dropna=False)
    return bool(groups[column].nunique().max() > 1)
