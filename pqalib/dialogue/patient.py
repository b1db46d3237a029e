"""The simulated patient: a model with a case's complaints and a temperament, but no diagnosis."""

from __future__ import annotations

import os
import re
import zlib
from collections.abc import Sequence
from typing import Any

from pqalib.cases import PatientCase
from pqalib.dialogue import calls
from pqalib.dialogue.personas import TEMPERAMENTS, Persona, load_persona
from pqalib.dialogue.turns import Transcript, Turn
from pqalib.models.base import Model
from pqalib.models.load import Spec, load_model
from pqalib.prompts import prompt

END = "[END]"
OWN = "own"
PAPER_SAMPLING = {"temperature": 0.6, "top_p": 0.9, "max_tokens": 256}
# In brackets of any kind, or in capitals as the last word of a finished sentence.
_END = re.compile(
    r"(?i:[*`]*[\[【<(（]\s*(?:END|结束)\s*[\]】>)）][*`]*[.。]?)|(?:^|(?<=[.!。！\n]))\s*END\W*$"
)


class Patient:
    """Plays every case of a run.

    `temperament` is a name or a persona file. Without one each case has its own, and a case that
    names none is dealt one of the four by its id. `improvise` allows everyday detail, as in APP.
    Sampling is 3MDBench's, except for what the model was loaded with.
    """

    def __init__(
        self,
        model: Model | Spec,
        temperament: str | os.PathLike[str] | None = None,
        *,
        improvise: bool = False,
    ) -> None:
        self.model, self.improvise = load_model(model), improvise
        self.name = self.model.name
        self._sampling = {**PAPER_SAMPLING, **self.model.chosen_sampling}
        self._imposed = None if temperament in (None, OWN) else load_persona(temperament or "")
        self.temperament = self._imposed.name if self._imposed else OWN
        self._personas: dict[str, Persona] = {}

    def check(self, cases: Sequence[PatientCase]) -> None:
        """Read every persona that these cases need, so that a fault shows before any call."""
        for case in cases:
            if persona := self._persona(case):
                persona.text(case.language)

    def temperament_of(self, case: PatientCase) -> str:
        persona = self._persona(case)
        return persona.name if persona else OWN

    def instructions(self, case: PatientCase) -> str:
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
        messages = [
            {"role": "system", "content": self.instructions(case)},
            {"role": "user", "content": prompt("patient/greeting", case.language)},
            *transcript.messages("patient", images=False),
        ]
        reply = calls.say(self.model, messages, transcript.repeat, **self._sampling)
        said, *after_end = _END.split(reply.text)
        return Turn(
            "patient",
            said.strip() or " ".join(after_end).strip(),
            final=bool(after_end),
            reasoning=reply.reasoning,
            truncated=reply.status == "truncated",
        )

    def describe(self) -> dict[str, Any]:
        options = {"temperament": self.temperament, "improvise": self.improvise}
        return {**self.model.describe(), **self._sampling, **options}

    def _persona(self, case: PatientCase) -> Persona | None:
        """None for a case that brings a personality in its own words."""
        if self._imposed or (case.meta.get("personality") and not case.temperament):
            return self._imposed
        name = case.temperament or TEMPERAMENTS[zlib.crc32(case.unit.encode()) % len(TEMPERAMENTS)]
        if name not in self._personas:
            self._personas[name] = load_persona(name)
        return self._personas[name]
