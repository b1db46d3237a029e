"""What the two kinds of exam share: turns, examples, repeats, and a reply's columns."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from pqalib.cases import Case, Page
from pqalib.errors import check_count, warn
from pqalib.models.base import Model
from pqalib.models.replies import Reply
from pqalib.runs.provenance import case_hash, short_hash
from pqalib.runs.results import Row

Turn = dict[str, Any]

REPLY_COLUMNS = dict.fromkeys(
    "messages reply reasoning reply_status detail input_tokens output_tokens cost sampling "
    "context_hash".split()
)


def turns_of(case: Case, text: str) -> list[Turn]:
    """The case's earlier turns, and then `text` with the case's images."""
    images = {"images": case.images} if case.images else {}
    return [*map(dict, case.history), {"role": "user", "content": text, **images}]


def system_turn(*texts: str) -> list[Turn]:
    text = "\n\n".join(filter(None, texts))
    return [{"role": "system", "content": text}] if text else []


def check_model(model: Model, cases: Sequence[Case], repeats: int) -> None:
    if any(case.images or (case.example and case.example.images) for case in cases):
        model.check_images()
    if check_count("repeats", repeats) > 1 and model.local and not model.sampling["temperature"]:
        warn(f"{model.name} has temperature 0, so its repeats will all be the same.")


def context_hash(example: Case | None, pages: Sequence[Page] = ()) -> str | None:
    """Of what a setting put before the question, if anything."""
    if example is None and not pages:
        return None
    return short_hash([example and case_hash(example), [(p.title, p.text) for p in pages]])


def reply_columns(model: Model, messages: Sequence[Turn], reply: Reply) -> Row:
    return {
        "messages": [
            {**turn, "images": [image.name for image in turn["images"]]}
            if "images" in turn
            else turn
            for turn in messages
        ],
        "reply": reply.text,
        "reasoning": reply.reasoning,
        "reply_status": reply.status,
        "detail": reply.detail,
        "input_tokens": reply.usage.input_tokens,
        "output_tokens": reply.usage.output_tokens,
        "cost": model.price.of(reply.usage) if model.price else None,
        "sampling": reply.settings,
    }
