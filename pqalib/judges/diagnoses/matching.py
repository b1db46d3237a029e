"""Matching stated diagnoses to a list of labels."""

from __future__ import annotations

import warnings
from collections.abc import Iterator, Sequence

from pqalib.data.diagnosis_names.table import Names
from pqalib.data.diagnosis_names.vocabulary import DIAGNOSES, Vocabulary, vocabulary
from pqalib.errors import InputError, PqalibWarning
from pqalib.judges.diagnoses.asking import ask_label
from pqalib.judges.diagnoses.claims import Statement
from pqalib.judges.diagnoses.stances import Stance
from pqalib.judges.diagnoses.words import NO_DIAGNOSIS
from pqalib.models.base import Model
from pqalib.models.load import Spec, load_model


def match_diagnosis(
    text: str,
    labels: Sequence[str] | None = None,
    model: Spec | Model | None = None,
    *,
    names: Names = None,
) -> str | None:
    """The label that a stated diagnosis means, or None if it gives none, another or several.

    `labels` are 3MDBench's 34 unless given. `names` is a file or a mapping of further names for
    them. `model` is asked about names that no table lists; if its call fails, there is a warning.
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
    known = vocabulary(DIAGNOSES if labels is None else labels, names)
    if not known.labels:
        raise InputError("labels is empty. Give at least one, or None for 3MDBench's 34.")
    asked = None if model is None else load_model(model)
    found: list[str | None] = []
    status = "ok"
    for text in texts(stated):
        for label, wording, candidates in _readings(text, known):
            if asked and candidates and label is None and status == "ok":
                label, status = ask_label(asked, wording, candidates)
            found.append(label)
    return list(dict.fromkeys(found)), status


def texts(given: Sequence[str]) -> list[str]:
    """One text or several. A missing cell of a table, None or NaN, says nothing."""
    listed = [given] if isinstance(given, str) else given
    present = [text for text in listed if text is not None and text == text]
    for text in present:
        if not isinstance(text, str):
            raise InputError(f"A diagnosis must be text, not {text!r}.")
    return present


def warn_if_failed(status: str, text: str) -> None:
    if status != "ok":
        message = f"The model gave no verdict on {text[:80]!r} ({status}), so it is left unmatched."
        warnings.warn(message, PqalibWarning, stacklevel=3)


def _readings(text: str, known: Vocabulary) -> Iterator[tuple[str | None, str, Sequence[str]]]:
    """For each diagnosis: its label, its wording, and the labels that a model might yet give it."""
    if label := known.label_named(text):
        yield label, text, ()
        return
    statement = Statement(text, known)
    claims = statement.claims()
    denied = {known.label(mention) for mention in statement.denied()}
    for claim in claims:
        # Where the tables know both the disease and a label, they have told the two apart.
        candidates = known.labels_not_in_tables if claim.mention else known.labels
        if claim.mention and not claim.mention.name:
            candidates = ()
        yield claim.label, statement.wording(claim), [c for c in candidates if c not in denied]
    in_plain_words = all(stance is Stance.STATED for stance in statement.stances)
    says_something = statement.phrases and not NO_DIAGNOSIS.match(statement.masked)
    if not claims and in_plain_words and says_something:
        yield None, text, known.labels
