"""One consultation: the two sides take turns until one ends it or the rounds run out."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from pqalib.cases import PatientCase
from pqalib.dialogue.calls import Halt, spoken
from pqalib.dialogue.turns import Speaker, Transcript, Turn
from pqalib.errors import InputError
from pqalib.models.replies import Reply


@dataclass(frozen=True)
class Dialogue:
    transcript: Transcript
    ended_by: str  # "patient", "doctor", "round limit" or "failure"
    status: str = "ok"
    detail: str = ""


def consult(case: PatientCase, doctor: Speaker, patient: Any, terms: Transcript) -> Dialogue:
    """A round is a patient's message and the doctor's reply. What was said is always kept."""
    told = case.complaints if getattr(doctor, "hears_everything", False) else ()
    transcript = terms.then(Turn("patient", "\n".join([case.question, *told]), case.images))
    speakers: dict[str, Speaker] = {"doctor": doctor, "patient": partial(patient, case)}
    while transcript.round <= transcript.round_limit:
        role = "doctor" if transcript[-1].role == "patient" else "patient"
        try:
            turn = next_turn(speakers[role], role, transcript)
        except Halt as halt:
            # A patient who refuses to play must not count against the doctor.
            status = "error" if role == "patient" and halt.status == "refused" else halt.status
            return Dialogue(transcript, "failure", status, f"The {role}'s turn: {halt.detail}")
        if turn.content or not turn.final:
            transcript = transcript.then(turn)
        if turn.final:
            return Dialogue(transcript, role)
    detail = f"It reached the limit of {transcript.round_limit} rounds."
    return Dialogue(transcript, "round limit", "unfinished", detail)


def next_turn(speaker: Speaker, role: str, transcript: Transcript) -> Turn:
    """A speaker may return text, a model's reply as it came, or a Turn."""
    said = speaker(transcript.seen_by(role))
    if isinstance(said, Reply):
        cut_off = spoken(said).status == "truncated"
        return Turn(role, said.text, reasoning=said.reasoning, truncated=cut_off)
    if isinstance(said, str):
        return Turn(role, said)
    if isinstance(said, Turn):
        return replace(said, role=role)
    raise InputError(f"A {role} must return text, a model's reply or a Turn, not {said!r:.80}.")
