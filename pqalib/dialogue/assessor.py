"""The assessor: it reads the diagnosis out of a dialogue, matches it, and rates the dialogue."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from pqalib.data.diagnosis_names import names_diagnosis
from pqalib.data.diagnosis_names.vocabulary import Vocabulary
from pqalib.dialogue import calls
from pqalib.dialogue.faithfulness import FactChecker
from pqalib.dialogue.ratings import SCALES, rate
from pqalib.dialogue.turns import Transcript, asks_something
from pqalib.errors import (
    InputError,
    check_choice,
    check_choices,
    warn,
)
from pqalib.judges.diagnoses.asking import Matcher
from pqalib.judges.diagnoses.clauses import Diagnosis
from pqalib.judges.diagnoses.extraction import final_diagnoses, standing_turns
from pqalib.judges.diagnoses.grading import ACCEPTED, Grade, Truth, grade, others_found
from pqalib.judges.diagnoses.labels import knowing, label_set
from pqalib.judges.diagnoses.statement import Statement
from pqalib.models.base import Model
from pqalib.models.load import Spec, listed, load_model
from pqalib.models.structured import InvalidReply
from pqalib.prompts import fence_tag, prompt
from pqalib.schemas import closed_object

EXTRACTORS = ("llm", "rules")
_ASKS_FOR_DIAGNOSIS = re.compile(
    r"(?i)\bwhat(?:'s| is) [\w' ]*diagnosis\W*$|诊断[是为]?(?:什么)?[?？]$"
)
_LONGEST_NAME = 80  # characters
_MOST_DIAGNOSES = 12  # a hospital record lists up to about ten


class Assessor:
    """Without a model it extracts by rules and rates nothing.

    `scales` are those of "mini_cex", "communication" (APP's three measures) and "patient_play"
    to rate. `matcher` is the model asked where the rules cannot tell whether a diagnosis is
    right; by default, the assessor's own. `accept` is what counts in free text besides the same
    disease: a "narrower" one, a "broader" one (as CRAFT-MD grades) or only the "same". A
    `fact_checker`, a model or "default" (offline), lists where the patient contradicts its case.
    """

    def __init__(
        self,
        model: Model | Spec | None = None,
        *,
        scales: Sequence[str] | str = ("mini_cex",),
        extractor: str = "llm",
        matcher: Model | Spec | None = None,
        accept: str = "narrower",
        fact_checker: Model | Spec | None = None,
    ) -> None:
        check_choice("extractor", extractor, EXTRACTORS)
        check_choices("scale", listed(scales), SCALES)
        check_choice("accept", accept, ACCEPTED)
        self.accept = accept
        self.fact_checker = None if fact_checker is None else FactChecker(fact_checker)
        self.model = None if model is None else load_model(model)
        self.matcher = None if matcher is None else load_model(matcher)
        self.scales = tuple(listed(scales)) if self.model else ()
        self.extractor = extractor if self.model else "rules"
        self.name = self.model.name if self.model else "rules"
        self.concurrency = (self.model or self.matcher or Model).concurrency
        self._sees = self.model is not None and self.model.max_images != 0

    def stated(self, transcript: Transcript) -> list[str]:
        """The doctor's final diagnosis, or several if it hedged. The patient's turns are unread."""
        return [one.shown for one in self.diagnoses(transcript)]

    def diagnoses(self, transcript: Transcript, truth: str | None = None) -> list[Diagnosis]:
        """`truth` only tells the rules that its words name a disease. No model is shown it."""
        known = knowing(label_set(transcript.labels).known, [truth] if truth else [])
        said = [turn.content for turn in transcript.of("doctor")]
        by_rules = final_diagnoses(said, known) or _as_answer(transcript, known)
        if self.model is None or self.extractor == "rules" or not any(said):
            return by_rules
        said = said[: standing_turns(said, known)]
        # The model gives bare names. The rules saw which of them stood as "one or the other".
        doubted = " ".join(one.wording for one in by_rules if one.alternative).casefold()
        return [
            replace(one, alternative=one.alternative or one.name.casefold() in doubted)
            for name in self._extracted(self.model, said, transcript.language)
            for one in Statement(name, known).given or [Diagnosis(name)]
        ]

    def matched(self, stated: Sequence[str], labels: Sequence[str], truth: str) -> list[str | None]:
        """A label for each diagnosis; None for one outside the list or, in free text, wrong."""
        known = knowing(label_set(labels).known, [truth])
        said = [one for name in stated for one in Statement(name, known).given]
        return self.graded(said, labels, Truth(truth, truth)).predicted

    def graded(self, said: Sequence[Diagnosis], labels: Sequence[str], truth: Truth) -> Grade:
        """What the doctor said, graded against the truth."""
        with self._matching() as matcher:
            return grade(said, truth, labels, matcher, self.accept)

    def others_found(self, said: Sequence[Diagnosis], truth: Truth) -> float | None:
        """The share of a listed truth's further diseases that the doctor named."""
        with self._matching() as matcher:
            return others_found(said, truth, matcher)

    @contextmanager
    def _matching(self) -> Iterator[Matcher]:
        matcher = Matcher(self.matcher or self.model)
        yield matcher
        if matcher.status != "ok":
            raise calls.Halt(matcher.status, "The model that matches diagnoses gave no verdict.")

    def _extracted(self, model: Model, said: Sequence[str], language: str) -> list[str]:
        text = "\n\n".join(said)

        def found_there(value: dict[str, list[str]]) -> list[str]:
            names = [name.strip() for name in value["diagnoses"] if _is_a_name(name)]
            for name in names:
                if name.casefold() not in text.casefold() and not names_diagnosis(text, name):
                    raise InvalidReply(f"the doctor never wrote {name!r}")
            return names

        request = prompt("assessor/extract", language, turns=text, tag=fence_tag(text))
        names = calls.list_of(model, calls.text_of_at_most(model, 80), 0, _MOST_DIAGNOSES)
        return calls.ask(model, request, closed_object(diagnoses=names), [], found_there)

    def rated(self, transcript: Transcript, truth: str, instructions: str) -> dict[str, Any]:
        """Each scale's ratings. `instructions` are those that the patient was given."""
        language = transcript.language
        background = {
            "mini_cex": prompt("assessor/truth", language, diagnosis=truth),
            "communication": "",
            "patient_play": prompt("assessor/brief", language, instructions=instructions),
        }
        return {scale: self._rate(scale, transcript, background[scale]) for scale in self.scales}

    def describe(self) -> dict[str, Any]:
        """Its models and settings, as results record them."""
        described = self.model.describe() if self.model else {"name": self.name}
        matcher = {"matcher": self.matcher.describe()} if self.matcher else {}
        accept = {} if self.accept == "narrower" else {"accept": self.accept}
        terms = {"extractor": self.extractor, "scales": self.scales}
        return {**described, **terms, **matcher, **accept}

    def _rate(self, scale: str, transcript: Transcript, background: str) -> dict[str, Any]:
        assert self.model is not None
        if self._sees and scale == "mini_cex" and transcript.images:
            try:
                return rate(self.model, scale, transcript, background, images=True)
            except InputError as error:
                # Only by trying can one learn that a served model is text-only.
                if "does not take these images" not in str(error):
                    raise
                self._sees = False
                warn(f"The assessor {self.name} takes no images, so it rates without them.")
        return rate(self.model, scale, transcript, background)


def _as_answer(transcript: Transcript, known: Vocabulary) -> list[Diagnosis]:
    """A name that no table lists is a diagnosis all the same, where one was just asked for."""
    if [turn.role for turn in transcript[-2:]] != ["patient", "doctor"]:
        return []
    asked, reply = (turn.content.strip() for turn in transcript[-2:])
    if not _ASKS_FOR_DIAGNOSIS.search(asked) or len(reply) > _LONGEST_NAME or asks_something(reply):
        return []
    return final_diagnoses([f"Final diagnosis: {reply}"], known)


def _is_a_name(text: str) -> bool:
    return text.strip(" .。").casefold() not in ("", "none", "n/a", "no diagnosis", "无")
