"""The doctor of 3MDBench, in the paper's six configurations."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from pqalib.cases import PatientCase
from pqalib.dialogue import calls
from pqalib.dialogue.orders import how_to_order
from pqalib.dialogue.turns import Transcript, Turn, lines
from pqalib.errors import (
    InputError,
    check_choice,
    warn,
)
from pqalib.models.base import Model
from pqalib.models.load import Spec, listed, load_model
from pqalib.prompts import prompt
from pqalib.runs.progress import say
from pqalib.schemas import closed_object

# A small model forgets that it is to conclude, and asks until the rounds run out.
_ROUNDS_BEFORE_REMINDER = 3


class Strategy(NamedTuple):
    talks: bool = True
    looks: bool = True
    hears_everything: bool = False
    reasons: bool = False
    takes_cues: bool = False


STRATEGIES = {
    "general-complaint": Strategy(talks=False),
    "all-complaints": Strategy(talks=False, hears_everything=True),
    "dialogue": Strategy(looks=False),
    "dialogue-image": Strategy(),
    "rationale": Strategy(reasons=True),
    "cues": Strategy(reasons=True, takes_cues=True),
}


class Doctor:
    """A model under a strategy: by default a dialogue, with the image if it can see.

    The strategies are "general-complaint", "all-complaints", "dialogue", "dialogue-image",
    "rationale" and "cues".

    `cues` is a trained classifier or its folder. With `must_diagnose`, a doctor who reaches its
    last turn is made to name one diagnosis there; short dialogues would otherwise end with none.
    """

    def __init__(
        self,
        model: Model | Spec,
        strategy: str | None = None,
        *,
        cues: Any = None,
        must_diagnose: bool = False,
    ) -> None:
        self.model, self.must_diagnose = load_model(model), must_diagnose
        self.name = self.model.name
        self.strategy = strategy or ("dialogue" if self.model.max_images == 0 else "dialogue-image")
        check_choice("strategy", self.strategy, STRATEGIES)
        self._way = STRATEGIES[self.strategy]
        self.talks, self.hears_everything = self._way.talks, self._way.hears_everything
        self.sees_images = self._way.looks and self.model.max_images != 0
        if self._way.takes_cues and cues is None:
            raise InputError('The strategy "cues" needs cues=, from pqalib.dialogue.train_cues.')
        self.cues = cues if self._way.takes_cues else None
        if isinstance(self.cues, str | os.PathLike):
            from pqalib.dialogue.cues.training import load_cues

            self.cues = load_cues(self.cues)

    def __call__(self, transcript: Transcript) -> Turn:
        language, repeat = transcript.language, transcript.repeat
        messages, so_far = self._messages(transcript), Turn("doctor", "")
        last = transcript.round >= transcript.round_limit or not self.talks
        try:
            if self._way.reasons:
                thinking = calls.with_note(messages, prompt("doctor/think", language))
                notes = calls.generate(self.model, thinking, repeat)
                so_far = replace(so_far, reasoning=lines(notes.reasoning, notes.text))
                thought = prompt("doctor/thought", language, rationale=notes.text)
                messages = calls.with_note(messages, thought)
            if self.must_diagnose and last:
                diagnosis = self._decide(messages, transcript)
                verdict = prompt("doctor/verdict", language, diagnosis=diagnosis)
                so_far = replace(so_far, content=verdict)
                advise = prompt("doctor/advise", language, diagnosis=diagnosis)
                messages = calls.with_note(messages, advise)
            elif self.talks and not transcript.concluded and (note := _reminder(transcript)):
                messages = calls.with_note(messages, prompt(note, language))
            reply = calls.generate(self.model, messages, repeat)
        except calls.Halt as halt:
            halt.turn = halt.turn.after(so_far)
            raise
        return Turn.from_reply("doctor", reply, final=not self.talks).after(so_far)

    def describe(self) -> dict[str, Any]:
        """Its models and settings, as results record them."""
        options = {"strategy": self.strategy, "must_diagnose": self.must_diagnose}
        options["sees_images"] = self.sees_images
        cues = {"cues": self.cues.describe()} if self.cues else {}
        return {**self.model.describe(), **options, **cues}

    def _messages(self, transcript: Transcript) -> list[dict[str, Any]]:
        language = transcript.language
        system = prompt("doctor/system", language, talks=self.talks, labels=transcript.labels)
        if self.talks:
            limit = prompt("doctor/rounds", language, rounds=transcript.round_limit)
            system = lines(system, how_to_order(transcript), limit)
        opening, *rest = transcript.messages(images=self._way.looks)
        if self.cues and transcript.images:
            ranked = [label for label, _ in self.cues.top(transcript.images, 3)]
            (opening,) = calls.with_note([opening], prompt("doctor/cues", language, cues=ranked))
        return [{"role": "system", "content": system}, opening, *rest]

    def _decide(self, messages: list[dict[str, Any]], transcript: Transcript) -> str:
        name = calls.disease_name(self.model)
        if transcript.labels:
            name = {"type": "string", "enum": list(transcript.labels)}
        request = calls.with_note(messages, prompt("doctor/decide", transcript.language))
        schema, repeat = closed_object(diagnosis=name), transcript.repeat
        decided = calls.ask(self.model, request, schema, {"diagnosis": "?"}, repeat=repeat)
        return decided["diagnosis"].strip(" .。")


def _reminder(transcript: Transcript) -> str:
    if transcript.round >= transcript.round_limit:
        return "doctor/last"
    # A small model recommends its tests beside a guess, where it could have had their results.
    if transcript.prices and not transcript.done and transcript.round >= _ROUNDS_BEFORE_REMINDER:
        return "doctor/order_first"
    if transcript.round <= _ROUNDS_BEFORE_REMINDER:
        return ""
    return "doctor/enough_or_order" if transcript.prices else "doctor/enough"


def usable_strategies(model: Model, strategies: Any, cases: Sequence[PatientCase]) -> list[str]:
    """Those that this model can follow on these cases. It names the rest."""
    blind = model.max_images == 0 and any(case.images for case in cases)
    usable = []
    for name in listed(strategies):
        check_choice("strategy", name, STRATEGIES)
        if blind and STRATEGIES[name].looks:
            say(f"Leaving out {name} for {model.name}, which cannot see the images.")
        else:
            usable.append(name)
    return usable


def check_doctor(doctor: Any, cases: Sequence[PatientCase]) -> None:
    """What would make a configuration other than its name says. The doctor is not shown them."""
    if not isinstance(doctor, Doctor) or not doctor._way.looks:
        return
    bare = sum(not case.images for case in cases)
    if bare < len(cases) and doctor.model.max_images == 0:
        raise InputError(
            f"{doctor.name} is a text-only model, but {doctor.strategy!r} shows it the images. "
            'Use a vision-language model, or the strategy "dialogue".'
        )
    if doctor.cues and bare == len(cases):
        raise InputError('The strategy "cues" needs cases with images; these have none.')
    if doctor.cues and (seen := doctor.cues.seen(cases)):
        raise InputError(
            "The cue classifier was trained on the patient or the image of these cases. Train it "
            "again with held_out=cases.",
            seen,
        )
    if 0 < bare < len(cases):
        warn(f"{doctor.strategy}: {bare} of {len(cases)} cases have no image to show.")
