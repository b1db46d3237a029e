"""Consultations' results in the shape of the papers' tables."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import pandas as pd

from pqalib.cases import PatientCase
from pqalib.errors import InputError
from pqalib.status import STATUSES

_RATES = {
    "no_diagnosis": "No diagnosis",
    "hedged": "Hedged",
    "cut_short": "Unfinished",
    "patient_said_it": "Patient said it",
    "utterances": "Utterances",
}


def classifier_results(cases: Sequence[PatientCase], cues: Any) -> pd.DataFrame:
    """The cue classifier's first choice as a doctor's diagnosis, on the cases with an image."""
    if seen := cues.seen(cases):
        raise InputError("The classifier was trained on these cases' patients or images:", seen)
    rows = []
    for case in (case for case in cases if case.images):
        ((label, _),) = cues.top(case.images, 1)
        right = label.casefold() == case.diagnosis.casefold()
        named = {"case_id": case.id, "dataset": case.dataset, "unit": case.unit, "model": cues.name}
        answer = {"diagnosis": case.diagnosis, "predicted": [case.diagnosis if right else label]}
        rows.append(
            {**named, "setting": "image alone", "status": "ok", "score": float(right), **answer}
        )
    return pd.DataFrame(rows)


def diagnosis_measures(f1: pd.DataFrame) -> pd.DataFrame:
    """`f1_table` with a row for each arm and `measure`, as `plot_measures` takes it."""
    counts = f1[[status for status in STATUSES if status != "ok"]].to_dict("records")
    notes = [", ".join(f"{n} {status}" for status, n in row.items() if n) for row in counts]
    arm = f1.assign(note=notes).drop(columns=[*_RATES, *STATUSES])
    strict = f1["protocol"] == "strict"
    rates = [
        arm[strict].assign(measure=name, estimate=f1[column], low=None, high=None)
        for column, name in _RATES.items()
    ]
    parts = [arm.assign(measure="F1, " + f1["protocol"]), *rates]
    table = pd.concat([part.astype({"low": float, "high": float}) for part in parts])
    return table.drop(columns="protocol").reset_index(drop=True)


def as_measures(wide: pd.DataFrame) -> pd.DataFrame:
    """A table whose first column names its rows, as `plot_measures` takes it."""
    long = wide.melt(
        [wide.columns[0], *({"n"} & set(wide.columns))], var_name="measure", value_name="estimate"
    )
    return long.assign(measure=long["measure"].str.replace("_", " "))
