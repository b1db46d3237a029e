"""The simulated patient: a model with a case's complaints and a temperament, but no diagnosis."""

from __future__ import annotations

import os
import re
import zlib
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pqalib.cases import PatientCase
from pqalib.data.diagnosis_names import names_diagnosis
from pqalib.dialogue import calls
from pqalib.dialogue.personas import TEMPERAMENTS, Persona, load_persona
from pqalib.dialogue.roles import carries_on, finished_sentences, kept_in_role, speaks_as_other
from pqalib.dialogue.turns import Transcript, Turn, asks_something, lines
from pqalib.errors import check_count
from pqalib.models.base import Model
from pqalib.models.cache import digest
from pqalib.models.load import Spec, load_model
from pqalib.models.replies import Reply
from pqalib.models.spending import current_meter
from pqalib.models.structured import InvalidReply
from pqalib.prompts import prompt

END = "[END]"
OWN = "own"
PAPER_SAMPLING = {"temperature": 0.6, "top_p": 0.9, "max_tokens": 256}
_MORE_ROOM = 8  # times the token limit, for a reply that was cut off: enough to reason first
_SEEDS_APART = 1000  # so that no try shares its seed with another repeat of the case
# In round brackets it may be an aside, as in "the tip (end) of my nose".
_END = re.compile(
    r"[*`]*(?:(?i:[\[【<]\s*(?:END|结束)\s*[\]】>])|[(（]\s*END\s*[)）])[*`]*[.。]?"
    r"|[*`]*[(（]\s*(?i:END|结束)\s*[)）][*`]*$|(?:^|(?<=[.!。！\n]))\s*END\W*$"
)


class Patient:
    """Plays every case of a run.

    `temperament` is a name or a persona file. Without one each case has its own, and a case that
    names none is dealt one of the four by its id. `improvise` allows everyday detail, as in APP.
    Sampling is 3MDBench's, except for what the model was loaded with. A reply that is the first to
    name the diagnosis is asked for again, `retries` times at most.
    """

    def __init__(
        self,
        model: Model | Spec,
        temperament: str | os.PathLike[str] | None = None,
        *,
        improvise: bool = False,
        retries: int = 2,
    ) -> None:
        self.retries = 0 if retries == 0 else check_count("retries", retries)
        self.model, self.improvise = load_model(model), improvise
        self.name = self.model.name
        self._sampling = {**PAPER_SAMPLING, **self.model.chosen_sampling}
        self._imposed = None if temperament in (None, OWN) else load_persona(temperament or "")
        self.temperament = self._imposed.name if self._imposed else OWN
        self._personas: dict[str, Persona] = {}

    def check(self, cases: Sequence[PatientCase]) -> None:
        """Read every persona that these cases need, so that a fault shows before any call."""
        # All four, so that `describe` is the same for any sample.
        self._personas = {} if self._imposed else {t: load_persona(t) for t in TEMPERAMENTS}
        for case in cases:
            if persona := self._persona(case):
                persona.text(case.language)

    def temperament_of(self, case: PatientCase) -> str:
        """The name of the temperament that it plays in this case."""
        persona = self._persona(case)
        return persona.name if persona else OWN

    def instructions(self, case: PatientCase) -> str:
        """The system message that it is given for this case."""
        persona = self._persona(case)
        return prompt(
            "patient/system",
            case.language,
            persona=persona.text(case.language) if persona else case.meta["personality"],
            facts=[case.question, *case.complaints],
            photo=bool(case.images),
            improvise=self.improvise,
            end=END,
        )

    def __call__(self, case: PatientCase, transcript: Transcript) -> Turn:
        """Its next message. The last try is passed on even if it names the diagnosis."""
        messages, heard = self._messages(case, transcript), transcript[-1]
        turn = self._reply(case, messages, heard, transcript.repeat)
        known = lines(case.question, *case.complaints, *(each.content for each in transcript))
        for retry in range(1, self.retries + 1):
            if not names_diagnosis(turn.content, case.diagnosis):
                break
            if names_diagnosis(known, case.diagnosis):  # it only repeats what it was told
                break
            reminded = calls.with_note(messages, prompt("patient/no_names", case.language))
            again = self._reply(case, reminded, heard, transcript.repeat + _SEEDS_APART * retry)
            withheld = lines(turn.withheld, turn.content, again.withheld)
            turn = replace(again, withheld=withheld, retries=retry)
        return turn

    def _reply(
        self, case: PatientCase, messages: list[dict[str, Any]], heard: Turn, repeat: int
    ) -> Turn:
        """A reply that is empty, cut off or written as the doctor is asked for again."""
        reply = calls.generate(self.model, messages, repeat, **self._sampling)
        first, fault = _read(reply, heard)
        if not fault or current_meter().dry_run:  # where both sides say the same filler
            return first
        rejected = [reply.text]

        def check(text: str) -> None:
            if fault := _read(Reply(text), heard)[1]:
                rejected.append(text)
                raise InvalidReply(fault)

        room = self._sampling["max_tokens"] * (_MORE_ROOM if first.truncated else 1)
        reminded = calls.with_note(messages, prompt("patient/again", case.language))
        sampling = {**self._sampling, "max_tokens": room}
        again = calls.generate_valid(self.model, reminded, check, repeat, **sampling)
        last, fault = _read(again, heard)
        earlier = (text for text in dict.fromkeys(rejected) if text != again.text)
        turn = replace(
            last,
            reasoning=lines(first.reasoning, last.reasoning),
            withheld=lines(*earlier, last.withheld),
            out_of_role=first.out_of_role or last.out_of_role,
        )
        if fault or again.status not in ("ok", "truncated"):
            raise calls.Halt(again.status, again.detail or fault, turn)
        return turn

    def describe(self) -> dict[str, Any]:
        """Its model and settings, as results record them."""
        personas = [self._imposed] if self._imposed else self._personas.values()
        options = {"temperament": self.temperament, "improvise": self.improvise}
        options["retries"] = self.retries
        texts = {"personas": {each.name: digest(each.axes)[:16] for each in personas}}
        return {**self.model.describe(), **self._sampling, **options, **texts}

    def _messages(self, case: PatientCase, transcript: Transcript) -> list[dict[str, Any]]:
        broke_off = prompt("patient/broke_off", case.language)
        heard = tuple(
            replace(turn, content=f"{finished_sentences(turn.content)}\n\n{broke_off}".strip())
            if turn.truncated
            else turn
            for turn in transcript
        )
        messages = [
            {"role": "system", "content": self.instructions(case)},
            {"role": "user", "content": prompt("patient/greeting", case.language)},
            *replace(transcript, turns=heard).messages("patient", images=False),
        ]
        if asks_something(transcript[-1].content) and not transcript.concluded:
            return messages
        return calls.with_note(messages, prompt("patient/closing", case.language, end=END))

    def _persona(self, case: PatientCase) -> Persona | None:
        """None for a case that brings a personality in its own words."""
        if self._imposed or (case.meta.get("personality") and not case.temperament):
            return self._imposed
        name = case.temperament or TEMPERAMENTS[zlib.crc32(case.unit.encode()) % len(TEMPERAMENTS)]
        if name not in self._personas:
            self._personas[name] = load_persona(name)
        return self._personas[name]


def _read(reply: Reply, heard: Turn) -> tuple[Turn, str]:
    """(the patient's turn, why the doctor cannot be given it or "")."""
    whole = kept_in_role(Turn.from_reply("patient", reply), heard.content)
    said, *after_end = (part.strip() for part in _END.split(whole.content))
    rest = " ".join(after_end).strip()
    turn = replace(
        whole,
        content=said or rest,
        final=bool(after_end),
        # The limit may have fallen in a part that is withheld.
        truncated=whole.truncated and not (whole.withheld or (said and after_end)),
        withheld=lines(said and rest, whole.withheld),
    )
    if heard.truncated and carries_on(turn.content):
        return replace(turn, out_of_role=True), "It carries on the doctor's cut-off message."
    # Where the doctor changed sides first, the muddle is the doctor's own.
    took_over = speaks_as_other(turn.content, "patient", heard.content) and not heard.out_of_role
    if took_over or (whole.withheld and not whole.content):
        return turn, "It is written as the doctor, not as the patient."
    if turn.truncated:
        return turn, "It reached its token limit."
    return turn, "" if turn.final or re.search(r"\w", turn.content) else "The reply is empty."
