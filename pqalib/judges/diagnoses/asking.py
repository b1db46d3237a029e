"""What a model is asked when the tables cannot tell. It never decides what a text denies."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from pqalib.language import detect_language
from pqalib.models.base import Model
from pqalib.prompts import fence_tag, prompt
from pqalib.schemas import closed_object

NO_LABEL = "none of these"
RELATIONS = ("same", "narrower", "broader", "different")
_PAGE = 200  # labels in one request: servers limit the size of an enum


def ask_label(model: Model, stated: str, labels: Sequence[str]) -> tuple[str | None, str]:
    """(the label or None, status). A long list is asked a page at a time, then its winners."""
    winners = []
    for first in range(0, len(labels), _PAGE):
        page = labels[first : first + _PAGE]
        choices = [*page, NO_LABEL]
        chosen, status = _ask(model, "label", stated, choices, labels=page, none=NO_LABEL)
        if status != "ok":
            return None, status
        if chosen != NO_LABEL:
            winners.append(chosen)
    if len(winners) > 1:
        return ask_label(model, stated, winners)
    return next(iter(winners), None), "ok"


def ask_relation(model: Model, stated: str, truth: str) -> tuple[str, str]:
    """(which of RELATIONS the stated diagnosis bears to the true one, status)."""
    return _ask(model, "relation", stated, RELATIONS, truth=truth)


def _ask(
    model: Model, field: str, stated: str, choices: Sequence[str], **values: Any
) -> tuple[str, str]:
    language, tag = detect_language(stated), fence_tag(stated)
    request = prompt(f"diagnoses/{field}", language, stated=stated, tag=tag, **values)
    schema = closed_object(**{field: {"type": "string", "enum": list(dict.fromkeys(choices))}})
    reply, chosen = model.ask(request, lambda value: value[field], schema)
    if reply.status == "ok":
        return chosen, "ok"
    return "", "not_run" if reply.status == "not_run" else "judge_failed"
