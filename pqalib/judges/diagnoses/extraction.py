"""The final diagnosis in a doctor's turns, by rules."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum

from pqalib.data.diagnosis_names.spelling import plain
from pqalib.data.diagnosis_names.table import Names
from pqalib.data.diagnosis_names.vocabulary import Vocabulary, vocabulary
from pqalib.judges.diagnoses import cues
from pqalib.judges.diagnoses.claims import Claim, Statement
from pqalib.judges.diagnoses.matching import texts
from pqalib.judges.diagnoses.phrases import mask
from pqalib.judges.diagnoses.words import NAME, NO_DIAGNOSIS

_SENTENCE = re.compile(r"[^.!?。\n]*(?:[.!?。\n]+|$)")
_FULL_STOP = re.compile(r"(?<=[a-z)*]{2})\.|。")
_ITEM = re.compile(r"\s*(?:[-+•*]\s|\(?\d{1,2}[.)、])")
_AROUND_A_NAME = 80  # characters, in a turn that is only a name
_WORDS_IN_A_NAME = 6
_CUES = 12  # read in one sentence, which from a model in a loop has no end


class Firmness(IntEnum):
    IMPLIED = 0  # "for your eczema, use ..."
    TENTATIVE = 1  # "it could be eczema"
    COMMITTED = 2  # "you have eczema"
    ANNOUNCED = 3  # "Diagnosis: eczema"


@dataclass(frozen=True)
class _Found:
    wording: str
    claim: Claim


def stated_diagnoses(
    doctor_turns: Sequence[str], labels: Sequence[str] | None = None, names: Names = None
) -> list[str]:
    """The doctor's final diagnosis in its own words: several if it hedges, none if it gives none.

    `labels` and `names` only help to recognise a disease; one outside them is returned too.
    """
    known = vocabulary(() if labels is None else labels, names)
    final: list[_Found] = []
    held, held_in = Firmness.IMPLIED, -1
    for number, turn in enumerate(texts(doctor_turns)):
        if known.label_named(turn) and "?" not in plain(turn):
            mention = next(iter(known.mentions(plain(turn))), None)
            final = [_Found(turn.strip(" \n*.。"), Claim(0, 0, mention))]
            held, held_in = Firmness.COMMITTED, number
            continue
        sentences = list(_sentences(turn, known))
        for at, sentence in enumerate(sentences):
            statement = Statement(sentence, known)
            if cues.UNREAL.match(statement.masked):
                continue
            denied = {mention.disease for mention in statement.denied()}
            final = [one for one in final if one.claim.disease not in denied]
            if not (reading := _read(statement, opens_turn=at == 0)):
                continue
            firmness, claims = reading
            new = [_Found(statement.wording(claim), claim) for claim in claims]
            same_turn = number == held_in
            if final and same_turn and _adds(statement, firmness, held):
                final += new
            elif not final or _replaces(statement, claims, firmness, final, held, same_turn):
                final, held, held_in = new, firmness, number
    distinct: dict[object, str] = {}
    for one in final:
        distinct.setdefault(
            one.claim.label or one.claim.disease or one.wording.lower(), one.wording
        )
    return list(dict.fromkeys(distinct.values()))


def _sentences(turn: str, known: Vocabulary) -> Iterator[str]:
    """Without the questions. What is listed under a heading is put on the heading's line."""
    text = _lists_joined(plain(turn))
    masked = mask(text, known.mentions(text))
    for found in _SENTENCE.finditer(masked):
        start, end = found.span()
        if cues.ASKING.match(found[0]):
            continue
        if cues.QUESTION.search(found[0]) and not cues.ANNOUNCED.search(found[0]):
            closing = cues.CLOSING_QUESTION.search(masked, start, end)
            end = closing.start() if closing else start
        if any(letter.isalnum() for letter in text[start:end]):
            yield text[start:end].strip()


def _lists_joined(text: str) -> str:
    lines: list[str] = []
    listing = False
    for line in filter(str.strip, text.splitlines()):
        item = _ITEM.match(line)
        if lines and cues.OPEN_HEADING.search(mask(lines[-1], [])):
            lines[-1] = f"{lines[-1].rstrip(': *')}: {line[item.end() if item else 0 :]}"
            listing = bool(item)
        elif listing and item and not cues.OPEN_HEADING.search(mask(line, [])):
            lines[-1] = f"{_FULL_STOP.split(lines[-1])[0]}; {line[item.end() :]}"
        else:
            lines.append(line)
            listing = False
    return "\n".join(lines)


def _read(statement: Statement, opens_turn: bool) -> tuple[Firmness, list[Claim]] | None:
    """The firmest thing that a sentence says."""
    masked = statement.masked
    for heading in reversed([*cues.ANNOUNCED.finditer(masked)][-_CUES:]):
        if cues.LESSER.search(masked, 0, heading.start()) or _supposed(masked, heading.start()):
            continue
        if claims := statement.claims(heading.end()):
            return Firmness.ANNOUNCED, claims
        if NO_DIAGNOSIS.match(masked, heading.end()) and "final" in masked[: heading.end()]:
            return Firmness.ANNOUNCED, []
    if not any(phrase.disease_like for phrase in statement.phrases):
        return None
    if claims := _after(statement, cues.COMMITTED):
        return Firmness.COMMITTED, claims
    claims = statement.claims(announced=False)
    if any(cues.COMMITTED_AFTER.match(masked, claim.end) for claim in claims):
        return Firmness.COMMITTED, claims
    if opens_turn and claims and _only_names(statement, claims):
        return Firmness.COMMITTED, claims
    if tentative := _after(statement, cues.TENTATIVE):
        return Firmness.TENTATIVE, tentative
    if any(cues.TENTATIVE_AFTER.match(masked, claim.end) for claim in claims):
        return Firmness.TENTATIVE, claims
    if implied := [claim for claim in _after(statement, cues.IMPLIED) if not claim.vague]:
        return Firmness.IMPLIED, implied
    return None


def _after(statement: Statement, cue: re.Pattern[str]) -> list[Claim]:
    """What follows the last cue in a sentence, or an earlier one that is joined to it by "or"."""
    masked = statement.masked
    best: list[Claim] = []
    for found in [*cue.finditer(masked)][-_CUES:]:
        claims = statement.claims(found.end(), announced=False)
        if not claims or _supposed(masked, found.start()):
            continue
        first = min([claims[0].start, *(start for start, _ in claims[0].glosses)])
        if cues.TOO_FAR.search(masked, found.end(), first):
            continue
        joined = best and cues.JOINED.search(masked, best[0].end, found.end())
        weaker = best and all(claim.vague or not claim.mention for claim in claims)
        if not joined and not weaker:
            best = claims
    return best


def _supposed(masked: str, at: int) -> bool:
    return bool(cues.SUPPOSING.search(masked, 0, at))


def _only_names(statement: Statement, claims: list[Claim]) -> bool:
    """Whether a sentence is a diagnosis alone, perhaps with its site or a second guess."""
    first, masked = statement.phrases[0], statement.masked
    if cues.PROSE.search(masked) or len(masked.replace(NAME, "")) > _AROUND_A_NAME:
        return False
    if not any(first.start in (claim.start, *(at for at, _ in claim.glosses)) for claim in claims):
        return False
    if first.mentions:
        return bool(cues.AFTER_A_NAME.fullmatch(masked, first.mentions[-1].end, first.end))
    return len(first.text.split()) <= _WORDS_IN_A_NAME


def _adds(statement: Statement, firmness: Firmness, held: Firmness) -> bool:
    """Whether a later sentence of the same turn gives a further diagnosis."""
    if cues.REVISING.search(statement.masked):
        return False
    if firmness == held == Firmness.TENTATIVE or cues.OR_ELSE.match(statement.masked):
        return held < Firmness.ANNOUNCED
    return firmness == held == Firmness.COMMITTED and bool(cues.ALSO.search(statement.masked))


def _replaces(
    statement: Statement,
    claims: list[Claim],
    firmness: Firmness,
    final: list[_Found],
    held: Firmness,
    same_turn: bool,
) -> bool:
    if firmness == Firmness.ANNOUNCED:
        return True
    if firmness == Firmness.IMPLIED:
        return held == Firmness.IMPLIED
    lineages = [statement.known.lineage(f.claim.disease) for f in final if f.claim.disease]
    families = {family for lineage in lineages for family in lineage[1:]}
    # "It is a fungal infection" only explains the ringworm named before.
    explains = all(claim.vague or claim.disease in families for claim in claims)
    if explains and not all(one.claim.vague for one in final) and (same_turn or firmness <= held):
        return False
    if cues.REVISING.search(statement.masked):
        return True
    if firmness == Firmness.TENTATIVE:
        return held <= Firmness.TENTATIVE
    if held < Firmness.COMMITTED:
        return True
    if same_turn and held == Firmness.ANNOUNCED:
        return False
    return any(claim.mention for claim in claims) or not (same_turn or lineages)
