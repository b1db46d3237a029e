"""PatientQA's Table 2: do word-overlap metrics rank systems as the rubric does?"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import rankdata

from pqalib.errors import InputError
from pqalib.judges.overlap import overlap_scores
from pqalib.language import detect_language
from pqalib.models.base import Model
from pqalib.models.load import Spec, load_model
from pqalib.models.spending import Allowance, Meter
from pqalib.prompts import fence_tag, prompt
from pqalib.resources import shipped
from pqalib.runs.runner import map_cases
from pqalib.stats import bootstrap_interval
from pqalib.status import SCORED

METRICS = {
    "bleu1": "BLEU-1",
    "bleu2": "BLEU-2",
    "bleu3": "BLEU-3",
    "bleu4": "BLEU-4",
    "rouge1": "ROUGE-1",
    "rougeL": "ROUGE-L",
    "meteor": "METEOR",
}
RUBRIC = "Rubric"


def with_overlap(
    results: pd.DataFrame, translator: Model | Spec | None = None, budget: Allowance = None
) -> pd.DataFrame:
    """Open-question results with a column per overlap metric, against each case's reference.

    `translator` first puts Chinese answers and references into English, as the paper did. Where
    that fails the row becomes `judge_failed`.
    """
    rows = results.to_dict("records")
    if bare := sorted({r["case_id"] for r in rows if r["status"] in SCORED and not r["reference"]}):
        raise InputError("Overlap needs a reference answer, and these cases have none:", bare)
    model, meter = None if translator is None else load_model(translator), Meter(budget)

    def scored(row: dict[str, Any]) -> dict[str, Any]:
        missing = dict.fromkeys(METRICS, math.nan)
        if meter.dry_run and model and row["language"] == "zh":
            # The texts are not there yet, so count their translations at the question's length.
            for part in ("answer", "reference"):
                model.generate(f"{part} {row['question']}")
        if row["status"] not in SCORED or meter.dry_run:
            return row | missing
        answer = "" if row["status"] == "refused" else row["reply"]
        texts = [answer, row["reference"]]
        for at, text in enumerate(texts):
            if model and detect_language(text) == "zh":
                reply = model.generate(
                    prompt("preparing/translate", text=text, tag=fence_tag(text))
                )
                if reply.status != "ok":
                    detail = f"The translation is {reply.status}: {reply.detail}"
                    failed = {"status": "judge_failed", "score": math.nan, "detail": detail}
                    return row | missing | failed
                texts[at] = reply.text
        return row | overlap_scores(*texts)

    workers = model.concurrency if model else 1
    return pd.DataFrame(map_cases(scored, rows, label="Overlap", concurrency=workers, meter=meter))


def metric_table(results: pd.DataFrame) -> pd.DataFrame:
    """Each system's mean of each metric, on the cases that all systems were scored on."""
    rows = _common(results)
    means = rows.groupby("system", sort=False)[[*METRICS, "score"]].mean().clip(0, 1)
    return means.rename(columns={**METRICS, "score": RUBRIC}).reset_index()


def paper_metric_table() -> pd.DataFrame:
    """The paper's printed Table 2, in the form of `metric_table`."""
    table = pd.read_csv(shipped("data") / "patientqa_table2.csv", comment="#")
    return table.assign(**{RUBRIC: table[RUBRIC] / 100})


def rank_correlations(table: pd.DataFrame) -> pd.DataFrame:
    """Spearman's rho of each metric with the rubric score, over a `metric_table`'s systems."""
    rows = [(m, _rho(table[m], table[RUBRIC]), len(table)) for m in METRICS.values()]
    return pd.DataFrame(rows, columns=["metric", "estimate", "n"])


def answer_correlations(results: pd.DataFrame, seed: int = 0) -> pd.DataFrame:
    """The same over single answers, with 95% intervals that resample cases."""
    rows = _common(results)
    scores, table = rows["score"].to_numpy(), []
    for column, metric in METRICS.items():
        values = rows[column].to_numpy()
        estimate, low, high = _rho(values, scores), math.nan, math.nan
        if not math.isnan(estimate):
            low, high = bootstrap_interval(
                lambda at, values=values: _rho(values[at], scores[at]),  # type: ignore[misc]
                rows["unit"],
                seed,
            )
        table.append((metric, estimate, low, high, len(rows)))
    return pd.DataFrame(table, columns=["metric", "estimate", "low", "high", "n"])


def _common(results: pd.DataFrame) -> pd.DataFrame:
    """A system is a model under a setting."""
    rows = results[results["status"].isin(SCORED)]
    if rows.empty:
        raise InputError("No answer was scored, so there is nothing to compare.")
    several = rows["setting"].nunique() > 1
    rows = rows.assign(system=rows["model"] + (", " + rows["setting"] if several else ""))
    systems = rows.groupby(["dataset", "case_id"])["system"].transform("nunique")
    return rows[systems == rows["system"].nunique()]


def _rho(first: Sequence[float], second: Sequence[float]) -> float:
    """Spearman's. Undefined for a constant, and for two systems, where it is always 1 or -1."""
    if len(first) < 3 or np.ptp(first) == 0 or np.ptp(second) == 0:
        return math.nan
    return float(np.corrcoef(rankdata([first, second], axis=1))[0, 1])
