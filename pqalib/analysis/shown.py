"""Any row of results as a labeller or a clinician reads it, without its model or its setting."""

from __future__ import annotations

from pqalib.errors import InputError
from pqalib.intake import rubric_from_data
from pqalib.language import detect_language
from pqalib.models.cache import digest
from pqalib.prompts import prompt
from pqalib.runs.results import Row
from pqalib.runs.thumbnails import images_sent

_SAID = ("question", "reply", "choice", "options", "shown_as", "answer", "diagnosis", "transcript")


def answer_id(row: Row) -> str:
    """A label belongs to this text and key, and to no later answer of the same model."""
    return digest([row["case_id"], *(row.get(name) or None for name in _SAID)])[:16]


def as_shown(row: Row) -> Row:
    """`messages` (earlier turns, and the images' names), `reply`, and the `reference` for it."""
    if any(isinstance(row.get(name), str) for name in ("options", "rubric", "transcript")):
        raise InputError("These results went through a CSV. Read them with load_results instead.")
    language, reply = row.get("language") or detect_language(row["question"]), row.get("reply")
    if turns := row.get("transcript"):
        reply = "\n".join(prompt("doctor/speaker", language, **turn) for turn in turns)
    given, key, options = row.get("choice"), row.get("answer") or row.get("reference"), {}
    if row.get("options"):
        # Under the letters that the model saw, so that its reply reads true.
        order = dict(zip(row["options"], row.get("shown_as") or row["options"], strict=True))
        options = {own: f"{shown}. {row['options'][own]}" for shown, own in order.items()}
        given, key = ("; ".join(options[c] for c in letters or "") for letters in (given, key))
    elif row.get("diagnosis"):
        given, key = "; ".join(row.get("stated") or ()), row["diagnosis"]
    items = rubric_from_data(row["rubric"]).items if row.get("rubric") else ()
    reference = prompt(
        "labelling/reference",
        language,
        options="\n".join(options.values()),
        given=given,
        key=key,
        wanted=[item.text for item in items if not item.is_fault],
        faults=[item.text for item in items if item.is_fault],
    )
    images = row.get("case_images") or images_sent(row)
    messages = [*_history(row), {"role": "user", "content": "", "images": images}]
    return {"messages": messages, "reply": reply or given or "", "reference": reference}


def _history(row: Row) -> list[Row]:
    """The case's own earlier turns."""
    turns = own_turns(row)
    asked = [at for at, turn in enumerate(turns) if row["question"] in turn["content"]]
    return turns[: asked[-1] if asked else -1]


def own_turns(row: Row) -> list[Row]:
    """The turns that were sent, without the system text and the example of the setting."""
    turns = [turn for turn in row.get("messages") or () if turn["role"] != "system"]
    return turns[2:] if has_example(row) else turns


def has_example(row: Row) -> bool:
    """A setting of the user's own may have one under any name."""
    return row.get("setting") == "one-shot" or bool(
        row.get("context_hash") and not row.get("notes")
    )
