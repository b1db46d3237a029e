"""A methods paragraph for each notebook, from what its files say was run."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

import pandas as pd

from pqalib import __version__
from pqalib.stats import RESAMPLES
from pqalib.status import SCORED
from pqalib.views.report.captions import and_list
from pqalib.views.report.fields import Finding
from pqalib.views.report.leaderboards import Board, account
from pqalib.views.report.phrases import (
    data_of,
    described,
    distinct,
    naming,
    players_of,
    values_of,
    who_ran_what,
)
from pqalib.views.report.reading import Notebook, Run

_READ_BY = {
    "rules": "from the written reply by rules",
    "llm": "from the written reply by a language model",
    "logits": "from the model's token probabilities",
    "stated": "from probabilities that the model stated",
}
_DESCRIBING = ("language", "task", "subject")
_MOST_NAMED = 8
_SCORES = {
    "mcq": "The score is accuracy: the share of questions answered exactly as the key.",
    "openqa": "The score is the rubric share: the points earned over the points available.",
    "consultation": "The score is diagnostic accuracy: the share of consultations that ended in "
    "one diagnosis, and the right one.",
}
# By finding: the TRIPOD-LLM items that it bears on, and its method.
_ANALYSES = {
    "f1": (
        "7a 7c",
        "F1 is weighted by each diagnosis's support. The strict protocol counts no diagnosis and a "
        "hedge as wrong; the reference protocol drops the former and counts each diagnosis of the "
        "latter. Its interval is a Bayesian bootstrap over independent units.",
    ),
    "mini_cex": (
        "7a 7d",
        "The assessor rated each dialogue on eight Mini-CEX items: history, symptoms, explanation, "
        "empathy, the patient's wishes, tests and treatment as yes or no, and overall competence "
        "from 0 to 2.",
    ),
    "communication": (
        "7a 7d",
        "It rated accessibility and empathy from 0 to 5, given as shares, and whether each of the "
        "patient's questions was answered.",
    ),
    "ranks": ("7e", "A rank's interval spans the places that those tests leave open."),
    "suspects": (
        "5d",
        "The questions were screened from their text and the models' answers for a doubtful key, a "
        "missing picture and duplicates; none was dropped from the main results.",
    ),
    "setting": ("6c", "Scores and ranks under each setting were compared on the same cases."),
    "judge": ("7d", "Scores and ranks under each judge were compared on the same cases."),
}

Said = Iterator[tuple[str, str]]  # (the TRIPOD-LLM items that it bears on, a sentence)


@dataclass(frozen=True)
class Methods:
    paragraph: str = ""
    told: Mapping[str, list[str]] = field(default_factory=dict)  # by TRIPOD-LLM item


def methods_of(notebook: Notebook, boards: Sequence[Board], found: Sequence[Finding]) -> Methods:
    by_experiment: dict[str, list[Run]] = {}
    for run in notebook.runs:
        by_experiment.setdefault(run.labels["experiment"], []).append(run)
    records = [figure.record for figure in notebook.figures]
    said = [each for name, runs in by_experiment.items() for each in _experiment(name, runs)]
    said = said or [("", sentence) for sentence in _from_figures(records)]
    origins = distinct(d["provenance"] for record in records for d in record.get("data", ()))
    if origins:
        said.append(("5a 8c", f"Origin of the cases: {'; '.join(o.rstrip('.') for o in origins)}."))
    said += [*_labelling(notebook.ratings), *_statistics(notebook, found)]
    names = {finding.name for finding in found if not finding.is_damaged}
    said += [method for name, method in _ANALYSES.items() if name in names]
    if not said:
        return Methods()
    headers = (run.header for run in [*notebook.runs, *notebook.ratings])
    versions = distinct(each.get("pqalib") for each in [*records, *headers])
    later = f", analysed with {__version__}" if found and __version__ not in versions else ""
    said.append(("14f", f"Software: pqalib {and_list(versions)}{later}."))
    paragraph = " ".join(sentence for _, sentence in said if sentence)
    told: dict[str, list[str]] = {}
    for items, sentence in [*said, *(_for_the_checklist(notebook, boards) if boards else ())]:
        for item in items.split() if sentence else ():
            told.setdefault(item, []).append(sentence)
    return Methods(paragraph, told)


def _experiment(name: str, runs: Sequence[Run]) -> Said:
    yield from _consultations(runs) if name == "consultation" else _exams(name, runs)
    if credits := [str(credit).rstrip(".") for credit in values_of(runs, "published")]:
        yield "5a 6a", f"The answers were not made here. {'. '.join(credits)}."
    if values_of(runs, "score"):
        yield "7a 7c", _SCORES.get(name, "")
    if (repeats := 1 + max(map(int, values_of(runs, "repeat")), default=0)) > 1:
        yield "6c", f"A case was sampled up to {repeats} times, and its scores averaged."
    yield "5e 16d", _outcomes(runs, "dialogues" if name == "consultation" else "answers")


def _consultations(runs: Sequence[Run]) -> Said:
    held = [run for run in runs if run.header.get("patient")]
    given = [run for run in runs if run.header.get("doctor") and run not in held]
    if held:
        limits = " or ".join(map(str, distinct(run.header.get("round_limit") for run in held)))
        length = f" of at most {limits} rounds" if limits else ""
        for models, own in who_ran_what(held):
            under = naming(own, "setting", "under the strategy", "under the strategies")
            held_on = f"held simulated consultations{length} on {data_of(own)}{under}"
            yield "6a 6c", f"As the doctor, {models} {held_on}."
        manner = naming(held, "temperament", "with the temperament", "with the temperaments")
        yield "6a 6c", f"The patient was played by {players_of(held, 'patient')}{manner}."
    if examiners := players_of(held, "examiner"):
        made_up = any(run.header.get("test_prices", {}).get("model_written") for run in held)
        prices = "model-written prices" if made_up else "the study's own prices"
        ordered = f"The doctor's orders were matched to the case's findings by {examiners}"
        yield "6c 7c", f"{ordered}, and tests were charged at {prices}."
    for models, own in who_ran_what(given):
        under = naming(own, "setting", "under the setting", "under the settings")
        yield (
            "6a",
            f"We graded dialogues that {models} had held elsewhere on {data_of(own)}{under}.",
        )
    if recorded := [run for run in runs if not run.header.get("doctor")]:
        yield "7e", f"The recorded dialogues of {data_of(recorded)} were rated, not scored."
    if assessors := players_of(runs, "assessor"):
        yield "6d 6e 7d", f"The dialogues were assessed by {assessors}."
    if checkers := players_of(runs, "fact_checker"):
        yield "7d", f"The patient's statements were checked against the case by {checkers}."
    if (judges := players_of(runs, "judge")) and values_of(runs, "coverage"):
        marked = "the share of the case's rubric, or else of its facts, that a dialogue reached"
        yield "7a 7d", f"Coverage is {marked}, as judged by {judges}."


def _exams(name: str, runs: Sequence[Run]) -> Said:
    kind = {"openqa": "open questions", "mcq": "keyed questions"}.get(name, f"cases ({name})")
    for models, own in who_ran_what(runs):
        under = naming(own, "setting", "under the setting", "under the settings")
        yield "6a 6c", f"We evaluated {models} on {kind} from {data_of(own)}{under}."
    if judges := players_of(runs, "judge"):
        yield "6d 7d", f"Answers were graded against each case's rubric by {judges}."
    if ways := [_READ_BY.get(way, way) for way in values_of(runs, "read_by")]:
        yield "6d 6e", f"The chosen option was read {', or '.join(ways)}."
        if reader := players_of(runs, "extractor_model"):
            yield "6d", f"The extracting model was {reader}."
    if name == "mcq" and "short" in values_of(runs, "task"):
        yield "6d", "Short answers were scored by exact match."
    if controls := [control for control in values_of(runs, "control") if control != "none"]:
        yield "6c", f"Controls: {and_list(controls)}."


def _labelling(ratings: Sequence[Run]) -> Said:
    for scale in values_of(ratings, "scale"):
        own = [run for run in ratings if run.labels["scale"] == scale]
        under = " or ".join(f"{share:.0%}" for share in values_of(own, "below"))
        what = f"Answers that scored under {under}" if under else "All answers"
        measures = and_list(own[0].header["scale"]["en"])
        by = f"{players_of(own, 'rater')}, which was not told whose they were"
        yield "7d 8c", f"{what} were model-labelled for {measures} by {by}."


def _for_the_checklist(notebook: Notebook, boards: Sequence[Board]) -> Said:
    """What a methods paragraph has no room for."""
    runs = notebook.runs
    yield "5a", f"Evaluation data: {data_of(runs)}."
    cases = pd.concat(run.table.filter(["dataset", "case_id", *_DESCRIBING]) for run in runs)
    cases = cases.drop_duplicates(["dataset", "case_id"])
    for column in cases.filter(_DESCRIBING):
        counts = cases[column][cases[column] != ""].value_counts()
        named = [f"{value} {count:,}" for value, count in counts.head(_MOST_NAMED).items()]
        named += [f"{len(counts) - _MOST_NAMED} more"] * (len(counts) > _MOST_NAMED)
        yield "5b", f"Cases by {column}: {and_list(named)}." if named else ""
    ends = [run.header["finished"] for run in runs if "finished" in run.header]
    if days := sorted({f"{datetime.fromtimestamp(end, UTC):%Y-%m-%d}" for end in ends}):
        yield (
            "7c",
            f"The runs ended on {and_list(days)} (UTC); a cached or imported reply is older.",
        )
    used = account(runs, notebook.ratings)
    amounts = (
        f"{name}: {used[name]}" for name in ("calls", "input tokens", "output tokens", "cost")
    )
    yield "12", f"Judges and patients included, {'; '.join(amounts)}."
    scores = and_list(board.score for board in boards)
    yield "17", f"The leaderboard gives each model's {scores} with its 95% interval."


def _outcomes(runs: Sequence[Run], what: str) -> str:
    counts = pd.concat([run.table["status"] for run in runs]).value_counts().to_dict()
    total = sum(counts.values())
    fates = {
        "scored on what they said": ["truncated", "unfinished"],
        "counted as wrong": ["unparsed", "refused"],
        "left out of the means": [status for status in counts if status not in SCORED],
    }
    parts = [
        f"{and_list(f'{counts[s]:,} {s}' for s in statuses if s in counts)} ({fate})"
        for fate, statuses in fates.items()
        if counts.keys() & set(statuses)
    ]
    if not parts:
        return f"None of the {what} ({total:,}) failed or was cut short."
    return f"Of the {total:,} {what}, there were {and_list(parts)}."


def _from_figures(records: Sequence[Mapping[str, Any]]) -> list[str]:
    """For a notebook that keeps no results, or a gallery that came without them."""
    data = (f"{d['name']} (n = {d['n']:,})" for record in records for d in record.get("data", ()))
    parts = {
        "Data": data,
        "Models": (described(m) for record in records for m in record.get("models", ())),
        "Judges": (described(j) for record in records for j in record.get("judges", ())),
    }
    named = {label: distinct(names) for label, names in parts.items()}
    return [f"{label}: {and_list(names)}." for label, names in named.items() if names]


def _statistics(notebook: Notebook, found: Sequence[Finding]) -> Said:
    if notebook.runs:
        bootstrap = (
            "a Bayesian bootstrap over independent units, with half a unit added at each end of "
            f"the scale ({RESAMPLES:,} draws, seed {notebook.seed})"
        )
        if values_of(notebook.runs, "correct"):
            bootstrap = f"Wilson's where independent cases are right or wrong, and else {bootstrap}"
        yield "5e 7e", "Models and settings are shown on the cases that all were scored on."
        yield "7c", f"A 95% interval is {bootstrap}."
    if tests := _tests(figure.table for figure in notebook.figures if figure.table is not None):
        yield "7e", f"The figures' differences were tested by {tests}, with Holm's correction."
    if tests := _tests(finding.table for finding in found if finding.name == "pairs"):
        corrected = "with Holm's correction within each data set and setting"
        yield "7e", f"Every two models were compared on the same cases by {tests}, {corrected}."


def _tests(tables: Iterable[pd.DataFrame]) -> str:
    used = {test for table in tables for test in table.get("test", ())}
    names = {"McNemar": "McNemar's exact test", "permutation": "a permutation test"}
    names["bootstrap"] = "the bootstrap's own p where only the permutation test found an effect"
    return " or ".join(name for test, name in names.items() if test in used)
