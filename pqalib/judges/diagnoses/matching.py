"""Matching stated diagnoses to a list of labels."""

from __future__ import annotations

from collections.abc import Sequence

from pqalib.data.diagnosis_names.table import Names
from pqalib.data.diagnosis_names.vocabulary import DIAGNOSES
from pqalib.errors import InputError, warn
from pqalib.judges.diagnoses.asking import Matcher
from pqalib.judges.diagnoses.clauses import Diagnosis
from pqalib.judges.diagnoses.labels import LabelSet, compare, label_set, texts
from pqalib.judges.diagnoses.statement import Statement
from pqalib.models.base import Model
from pqalib.models.load import Spec


def match_diagnosis(
    text: str,
    labels: Sequence[str] | None = None,
    model: Spec | Model | None = None,
    *,
    names: Names = None,
) -> str | None:
    """The label that a stated diagnosis means, or None if it gives none, another or several.

    `labels` are 3MDBench's 34 unless given. `names` is a file or a mapping of further names for
    them. `model` is asked where the rules cannot tell; if its call fails, there is a warning.
    """
    found, status = match_stated([text], labels, model, names)
    warn_if_failed(status, text)
    return found[0] if len(found) == 1 else None


def match_stated(
    stated: Sequence[str],
    labels: Sequence[str] | None,
    model: Spec | Model | None = None,
    names: Names = None,
) -> tuple[list[str | None], str]:
    """(each diagnosis given, once and in order, with None for any outside the labels; status).

    Unless the status is "ok" the model's call failed, and the list is not to be scored.
    """
    choices = label_set(DIAGNOSES if labels is None else labels, names)
    if not choices.labels:
        raise InputError("labels is empty. Give at least one, or None for 3MDBench's 34.")
    matcher = Matcher(model)
    found: list[str | None] = []
    for text in texts(stated):
        if label := choices.spelling(text):
            found.append(label)
            continue
        said = Statement(text, choices.known)
        denied = {choices.nearest(one) for one in said.denied}
        offered = [label for label in choices.labels if label not in denied]
        found += (label_of(one, choices, offered, matcher) for one in said.given)
    return list(dict.fromkeys(found)), matcher.status


def label_of(
    said: Diagnosis, choices: LabelSet, offered: Sequence[str], matcher: Matcher
) -> str | None:
    """By the rules, or else by the model, from the offered labels that the rules leave open."""
    if (label := choices.nearest(said)) or not matcher.model:
        return label
    settled = ("different", "broader")
    left = [
        c for c in offered if compare(said, choices.principal[c], choices.tables) not in settled
    ]
    return matcher.label(said.wording, left)


def warn_if_failed(status: str, text: str) -> None:
    if status != "ok":
        warn(f"The model gave no verdict on {text[:80]!r} ({status}), so it is left unmatched.")
