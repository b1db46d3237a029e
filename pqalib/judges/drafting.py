"""Rubrics drafted by a model from reference answers that carry no points, such as CMB-Clin's."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from pqalib.cases import Case, CaseSet, OpenCase
from pqalib.data.load import load_cases
from pqalib.errors import InputError, warn
from pqalib.intake import new_yaml_file, save_cases
from pqalib.models.base import Model
from pqalib.models.load import Spec, load_model
from pqalib.models.spending import Allowance, Meter
from pqalib.models.structured import InvalidReply
from pqalib.prompts import prompt
from pqalib.rubric import Item, Rubric, Section
from pqalib.runs.experiment import checked_cases
from pqalib.runs.progress import say
from pqalib.runs.runner import map_cases
from pqalib.schemas import closed_object

_TEXT = {"type": "string"}
_ITEM = closed_object(text=_TEXT, points={"type": "number", "enum": [0.5, 1, 1.5, 2, 2.5, 3]})
_SECTION = closed_object(title=_TEXT, items={"type": "array", "items": _ITEM, "minItems": 1})
_SCHEMA = closed_object(sections={"type": "array", "items": _SECTION, "minItems": 1})


def draft_rubrics(
    cases: Iterable[Case],
    model: Model | Spec,
    path: str | os.PathLike[str],
    *,
    budget: Allowance = None,
) -> CaseSet:
    """Draft a rubric for each case without one, and save all the cases as YAML for editing.

    The drafts are marked as model-written. A case whose draft failed is saved as it was.
    """
    file, listed = new_yaml_file(path), checked_cases(cases)
    if not all(isinstance(case, OpenCase) for case in listed):
        raise InputError('Only open cases take a rubric; use load_cases(..., kind="open").')
    writer, failures = load_model(model), []
    mark = f"Rubric model-written by {writer.name} from the reference; not clinically validated."

    def drafted(case: OpenCase) -> OpenCase:
        if case.rubric is not None:
            return case
        request = prompt(
            "preparing/draft_rubric",
            case.language,
            question=case.question,
            reference=case.reference,
        )
        reply, rubric = writer.ask(request, _rubric, _SCHEMA)
        if rubric is None:
            failures.append(f"{case.id}: {reply.status}. {reply.detail}")
            return case
        return replace(case, rubric=rubric, meta={**case.meta, "provenance": mark})

    meter = Meter(budget)
    done = map_cases(drafted, listed, label="Drafting", concurrency=writer.concurrency, meter=meter)
    say(f"Drafting: {meter.tally}")
    if meter.dry_run:
        return CaseSet(listed)
    save_cases(done, file)
    if failures:
        listing = "".join(f"\n  - {failure}" for failure in sorted(failures))
        warn(f"{len(failures)} case(s) in {file} still have no rubric:{listing}")
    return load_cases(file)


def _rubric(draft: dict[str, Any]) -> Rubric:
    try:
        return Rubric(
            tuple(
                Section(part["title"].strip() or "-", tuple(Item(**i) for i in part["items"]))
                for part in draft["sections"]
            )
        )
    except InputError as error:
        raise InvalidReply(str(error)) from error
