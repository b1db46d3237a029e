"""Comparing a stated diagnosis with the true one, where there is no list of labels."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from pqalib.data.diagnosis_names.spelling import plain, spelt
from pqalib.data.diagnosis_names.table import Names
from pqalib.data.diagnosis_names.vocabulary import Key, Vocabulary, vocabulary
from pqalib.errors import InputError, unknown
from pqalib.judges.diagnoses.asking import ask_relation
from pqalib.judges.diagnoses.claims import Claim, Statement
from pqalib.judges.diagnoses.matching import texts, warn_if_failed
from pqalib.models.base import Model
from pqalib.models.load import Spec, load_model

ACCEPTED = ("same", "narrower", "broader")

# Either side may leave these out, but the two may not differ within a group.
_QUALIFIERS = [
    {"acute": "acute", "急性": "acute", "chronic": "chronic", "慢性": "chronic"},
    {"left": "left", "左侧": "left", "right": "right", "右侧": "right"},
]
_IDLE = frozenset(
    spelt("of in disease disorder syndrome infection mild moderate severe early active recurrent")
)
_IDLE_CHINESE = ("轻度", "中度", "重度", "综合征", "综合症")
# A name with one of these added is another disease, not a kind of it.
_ESTRANGING = frozenset(spelt("non pseudo pre post para like 非 假 样 后 前"))


class _Meaning(NamedTuple):
    diseases: frozenset[Key]  # those in the tables
    words: frozenset[str]  # the rest
    qualifiers: tuple[frozenset[str], ...]


def same_diagnosis(
    stated: str,
    truth: str,
    model: Spec | Model | None = None,
    *,
    accept: str = "narrower",
    names: Names = None,
) -> bool:
    """Whether a statement gives the true diagnosis, and no other beside it.

    `accept` is what counts besides the same disease: a "narrower" one (plaque psoriasis for
    psoriasis), a "broader" one (the reverse, as CRAFT-MD grades), or only the "same".
    `model` is asked where the rules find no match; if its call fails, there is a warning.
    """
    same, status = judge_diagnosis(stated, truth, model, accept=accept, names=names)
    warn_if_failed(status, stated)
    return same


def judge_diagnosis(
    stated: str,
    truth: str,
    model: Spec | Model | None = None,
    *,
    accept: str = "narrower",
    names: Names = None,
) -> tuple[bool, str]:
    """(`same_diagnosis`, status). Unless the status is "ok", the verdict is not to be scored."""
    if accept not in ACCEPTED:
        raise unknown("accept", accept, ACCEPTED)
    if not isinstance(truth, str) or not truth.strip():
        raise InputError(f"The true diagnosis must be text, not {truth!r}.")
    stated = "".join(texts([stated]))
    if spelt(stated) == spelt(truth) != ():
        return True, "ok"
    known = vocabulary((), names)
    said, true = Statement(stated, vocabulary([truth], names)), Statement(truth, known)
    truths = [_meaning(truth, known)]
    if len(parts := true.claims()) == 1:
        truths += _meanings(true, parts[0], known)
    diseases = {disease for meaning in truths for disease in meaning.diseases}
    claims = said.claims()
    if not claims or any(m.disease in diseases or m.name == spelt(truth) for m in said.denied()):
        return False, "ok"
    for claim in claims:
        meanings = list(_meanings(said, claim, known))
        if {_relation(a, b, known) for a in meanings for b in truths} & {"same", accept}:
            continue
        settled = any(not m.words for m in meanings) and any(not m.words for m in truths)
        if model is None or settled:
            return False, "ok"
        relation, status = ask_relation(load_model(model), said.wording(claim), truth)
        if relation not in ("same", accept):
            return False, status
    return True, "ok"


def _meanings(statement: Statement, claim: Claim, known: Vocabulary) -> Iterator[_Meaning]:
    """Of each name that the text has for it. A gloss such as "(left)" names nothing."""
    yield _meaning(statement.text[claim.start : claim.end], known)
    for start, end in claim.glosses:
        meaning = _meaning(gloss := statement.text[start:end], known)
        if meaning.diseases or len(meaning.words) > 1 or gloss.isupper() or len(gloss) > 8:
            yield meaning


def _meaning(name: str, known: Vocabulary) -> _Meaning:
    rest = re.sub(r"(?i)(?<=type )i\b|(?<![a-z])i(?=型)", "1", plain(name))
    mentions = known.mentions(rest)
    for mention in reversed(mentions):
        rest = f"{rest[: mention.start]} {rest[mention.end :]}"
    rest = rest.lower()
    qualifiers = []
    for group in _QUALIFIERS:
        said = [word for word in group if word in (spelt(rest) if word.isascii() else rest)]
        qualifiers.append(frozenset(group[word] for word in said))
        for word in said:
            rest = rest.replace(word, " ")
    for word in _IDLE_CHINESE:
        rest = rest.replace(word, " ")
    diseases = frozenset(mention.disease for mention in mentions)
    return _Meaning(diseases, frozenset(spelt(rest)) - _IDLE, tuple(qualifiers))


def _relation(said: _Meaning, true: _Meaning, known: Vocabulary) -> str:
    if any(a and b and a != b for a, b in zip(said.qualifiers, true.qualifiers, strict=True)):
        return "different"
    narrower, broader = _within(said, true, known), _within(true, said, known)
    if narrower and broader:
        return "same"
    return "narrower" if narrower else "broader" if broader else "different"


def _within(narrow: _Meaning, broad: _Meaning, known: Vocabulary) -> bool:
    """Whether the first says all that the second does."""
    if not (broad.diseases or broad.words) or (narrow.words - broad.words) & _ESTRANGING:
        return False
    families = {family for disease in narrow.diseases for family in known.lineage(disease)}
    return broad.diseases <= families and broad.words <= narrow.words
