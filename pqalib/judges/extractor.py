"""A language model that reads the chosen letters out of a reply. It never sees the key."""

from __future__ import annotations

from collections.abc import Mapping

from pqalib.models.base import Model
from pqalib.models.replies import Reply
from pqalib.prompts import fence_tag, prompt
from pqalib.schemas import closed_object


def extract_with_model(
    model: Model, reply: str, options: Mapping[str, str], multi: bool, language: str
) -> tuple[Reply, str | None]:
    """(the extractor's own reply, the letters or None). None with an ok reply means no answer."""
    request = prompt(
        "mcq/extract", language, options=options, reply=reply, multi=multi, tag=fence_tag(reply)
    )
    letter = {"type": "string", "enum": list(options)}
    schema = closed_object(letters={"type": "array", "items": letter, "maxItems": len(options)})
    own, letters = model.ask(request, lambda value: sorted(set(value["letters"])), schema)
    settled = letters and (multi or len(letters) == 1)
    return own, "".join(letters) if settled else None
