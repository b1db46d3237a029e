"""What `evaluate` runs: a function of one case, and the labels and terms of its rows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from os import PathLike
from typing import Any

import pandas as pd

from pqalib.cases import Case
from pqalib.conditions import conditions_text, read_conditions
from pqalib.errors import InputError
from pqalib.models.base import Model
from pqalib.models.prices import FREE
from pqalib.models.trial import Trial
from pqalib.prompts import prompts_used
from pqalib.runs.provenance import settings_sent
from pqalib.runs.results import Row

Work = Callable[[Any, Row], Row]  # from a case and its row so far to more columns


@dataclass(frozen=True)
class Stage:
    """Steps that are taken on one case, one after the other."""

    steps: Sequence[Work]
    concurrency: int
    name: str = ""

    def __call__(self, case_and_row: tuple[Case, Row]) -> Row:
        case, row = case_and_row
        conditions, columns = read_conditions(row["conditions"]), Row()
        with prompts_used() as prompts, Trial().running() as trial:
            for step in self.steps:
                columns |= step(case, row | columns)
                conditions |= read_conditions(columns.pop("conditions", None))
        sent = settings_sent(trial.calls, row["sent"])
        return {**columns, "conditions": conditions_text(conditions | prompts), "sent": sent}


@dataclass(frozen=True, kw_only=True)
class Experiment:
    name: str
    labels: Mapping[str, str]  # what sets this run apart from others in its folder
    details: Mapping[str, Any]  # for the file's header, and the rows' conditions
    columns: Row = field(default_factory=dict)  # in every row, unless a step says otherwise
    models: Sequence[Model] = ()  # those that `answer` calls
    answer: Work | None = None
    given: Callable[[Any], Mapping[int, Row]] | None = None  # in its place: answers by repeat
    grade: Work | None = None
    grading_concurrency: int = Model.concurrency
    grades_locally: bool = False

    def stages(self, concurrency: int | None) -> list[Stage]:
        """Local models answer everything first, which keeps their batches full. With a paid one
        each case is graded at once, so that a budget that runs out leaves finished cases."""
        at_once = min((model.concurrency for model in self.models), default=Model.concurrency)
        grading = Stage([self.grade] if self.grade else [], concurrency or self.grading_concurrency)
        if self.answer is None:
            return [grading] if self.grade else []
        # A server with no price may be on this machine, where a local judge would take its cores.
        unpaid = self.grades_locally and all(model.price in (None, FREE) for model in self.models)
        if self.grade and (unpaid or all(model.local for model in self.models)):
            answering = Stage([self.answer], concurrency or at_once, "(answering)")
            return [answering, Stage(grading.steps, grading.concurrency, "(grading)")]
        return [Stage([self.answer, *grading.steps], concurrency or at_once)]


def checked_cases(cases: Iterable[Any]) -> list[Any]:
    if isinstance(cases, str | PathLike | pd.DataFrame):
        raise InputError("Give cases, not their source: pqalib.load_cases(...) reads that.")
    listed = [cases] if isinstance(cases, Case) else list(cases)
    if not listed or not all(isinstance(case, Case) for case in listed):
        raise InputError("There are no cases to run; pqalib.load_cases(...) reads them.")
    counts = Counter((case.dataset, case.id) for case in listed)
    if repeated := [id for (_, id), count in counts.items() if count > 1]:
        raise InputError("Some case ids appear twice; to ask again, use repeats=.", repeated)
    return listed
