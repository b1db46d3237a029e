"""One consultation: the two sides take turns until one ends it or the rounds run out."""

from __future__ import annotations

from concurrent.futures import CancelledError
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from pqalib.cases import PatientCase
from pqalib.dialogue.calls import Halt, spoken
from pqalib.dialogue.orders import with_orders
from pqalib.dialogue.roles import kept_in_role
from pqalib.dialogue.turns import Speaker, Transcript, Turn, asks_something, lines
from pqalib.errors import InputError, ServiceError, described
from pqalib.judges.diagnoses import stated_diagnoses
from pqalib.models.replies import Reply
from pqalib.prompts import prompt

_LEFT = "It left while the doctor was still asking."
_ORDER_NOTES = ("order_first", "enough_or_order")


@dataclass(frozen=True)
class Dialogue:
    transcript: Transcript
    ended_by: str  # "patient", "doctor", "round limit" or "failure"
    status: str = "ok"
    detail: str = ""


def consult(
    case: PatientCase, doctor: Speaker, patient: Any, terms: Transcript, examiner: Any = None
) -> Dialogue:
    """A round ends with the doctor's message or order. What was said is always kept."""
    told = case.complaints if getattr(doctor, "hears_everything", False) else ()
    transcript = terms.then(Turn("patient", "\n".join([case.question, *told]), case.images))
    speakers: dict[str, Speaker] = {"doctor": doctor, "patient": partial(patient, case)}
    if examiner:
        speakers["examiner"], transcript = partial(examiner, case), examiner.offering(transcript)
    leaving = False  # the patient's last message tried to end the dialogue too early
    parting = False  # it ended the dialogue with a question, which the doctor may still answer
    while transcript.round <= transcript.round_limit:
        role = _next_role(transcript)
        try:
            turn = next_turn(speakers[role], role, transcript)
        except (InputError, ServiceError, CancelledError):
            raise
        except Exception as error:
            return _failed(transcript, role, error)
        if role == "patient":
            asked = asks_something(transcript.seen_by(role)[-1].content)
            # Leaving early would cost the doctor the case, so the doctor gets to reply.
            early = turn.final and not _has_diagnosis(transcript)
            if early and asked and not turn.content:
                return _failed(transcript, role, Halt("error", _LEFT, turn))
            leaving = early and (asked or not leaving)
            parting = turn.final and not leaving and asks_something(turn.content)
            if leaving or parting:
                strayed = turn.out_of_role or (leaving and asked)
                turn = replace(turn, final=False, out_of_role=strayed)
        if turn.holds_text or not turn.final:
            transcript = transcript.then(turn)
        if turn.final:
            return Dialogue(transcript, role)
        if parting and role == "doctor" and not turn.orders:
            return Dialogue(transcript, "patient")
    if leaving and asks_something(transcript[-1].content) and not _has_diagnosis(transcript):
        return _failed(transcript, "patient", Halt("error", _LEFT))
    detail = f"It reached the limit of {transcript.round_limit} rounds."
    return Dialogue(transcript, "round limit", "unfinished", detail)


def next_turn(speaker: Speaker, role: str, transcript: Transcript) -> Turn:
    """A speaker may return text, a model's reply as it came, or a Turn."""
    seen = transcript.seen_by(role)
    said = speaker(seen)
    if isinstance(said, Reply):
        said = Turn.from_reply(role, spoken(said))
    elif isinstance(said, str):
        said = Turn(role, said)
    if not isinstance(said, Turn) or not isinstance(said.content, str):
        raise InputError(f"A {role} must return text, a model's reply or a Turn, not {said!r:.80}.")
    if role == "examiner":  # its words are the case's own
        return said
    for name in ("enough", "last", *(_ORDER_NOTES if transcript.prices else ())):
        note = prompt(f"doctor/{name}", transcript.language)
        if note and note in said.content:  # echoed by the model, it would read as a verdict
            rest = said.content.replace(note, "").strip()
            said = replace(said, content=rest, withheld=lines(said.withheld, note))
    # A doctor may repeat a result, which is no change of sides.
    heard = "" if seen[-1].role == "examiner" else seen[-1].content
    turn = kept_in_role(replace(said, role=role), heard)
    return with_orders(turn, transcript) if role == "doctor" else turn


def _next_role(transcript: Transcript) -> str:
    last = transcript[-1]
    if last.role == "examiner":  # an order may come with a question for the patient
        return "patient" if transcript[-2].to_patient else "doctor"
    return "doctor" if last.role == "patient" else "examiner" if last.orders else "patient"


def _has_diagnosis(transcript: Transcript) -> bool:
    """A doctor who keeps a differential gives its diagnosis only as it ends the dialogue."""
    turns = [turn for turn in transcript.of("doctor") if "differential" not in turn.notes]
    return bool(stated_diagnoses([turn.to_patient for turn in turns], transcript.labels or None))


def _failed(transcript: Transcript, role: str, error: Exception) -> Dialogue:
    if not isinstance(error, Halt):
        error = Halt("error", described(error))
    if role != "doctor":
        error = error.as_error()
    if error.turn.holds_text and role != "examiner":  # its model's words are never a result
        transcript = transcript.then(replace(error.turn, role=role))
    return Dialogue(transcript, "failure", error.status, f"The {role}'s turn: {error.detail}")
