"""The APP doctor. What it knows between turns is in its own earlier turns' notes."""

from __future__ import annotations

import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from pqalib.cases import Page
from pqalib.data.guidelines import load_guidelines
from pqalib.dialogue import calls
from pqalib.dialogue.app import questions as asking
from pqalib.dialogue.app.asking import context, pick
from pqalib.dialogue.app.differential import STAND_IN, Differential, estimate
from pqalib.dialogue.app.likelihoods import likelihoods, with_other
from pqalib.dialogue.turns import Transcript, Turn, lines
from pqalib.entropy import RULES, information_gain, select_question
from pqalib.errors import InputError, check_amount, check_choice, check_count
from pqalib.models.base import Model
from pqalib.models.load import Spec, load_model
from pqalib.prompts import prompt

UPDATES = ("reestimate", "bayes")
_PAGES_OFFERED = 5
_BIT_PRICE = 200.0  # at the shipped prices a blood count must gain 0.1 bit, and a CT 1.75


class APPDoctor:
    """Keeps a differential of `diseases`, and asks the best of `questions` proposed each round.

    `knowledge` is a folder of saved pages, "medquad", "starter", or None for no grounding; about
    `page_words` words of a page are used. `rule` is "expected" (entropy), "printed" or "random".
    It concludes in round `rounds`, or once a disease reaches `confidence`. `wording` is a second
    model for what the patient reads. `yes_no` allows only such questions, which keeps a small
    model from writing exam questions.

    Where there is an examiner, it also proposes `tests` examinations or tests each round. One is
    ordered if its gain, less its cost at `bit_price` for a bit, is the greatest of all.
    """

    def __init__(
        self,
        model: Model | Spec,
        knowledge: Any = "medquad",
        *,
        rule: str = "expected",
        update: str = "reestimate",
        questions: int = 5,
        diseases: int = 8,
        rounds: int = 6,
        confidence: float | None = None,
        wording: Model | Spec | None = None,
        page_words: int = 300,
        yes_no: bool = False,
        seed: int = 0,
        tests: int = 3,
        bit_price: float = _BIT_PRICE,
    ) -> None:
        if not check_amount("bit_price", bit_price):
            raise InputError("bit_price must be above 0.")
        self.tests, self.bit_price = check_count("tests", tests), bit_price
        check_choice("rule", rule, RULES)
        check_choice("update", update, UPDATES)
        if confidence is not None and (isinstance(confidence, str) or not 0 < confidence <= 1):
            raise InputError(f"confidence must be above 0 and at most 1, not {confidence!r}.")
        self.model = load_model(model)
        self.wording = self.model if wording is None else load_model(wording)
        self.guidelines = None if knowledge is None else load_guidelines(knowledge)
        self.rule, self.update, self.confidence, self.seed = rule, update, confidence, seed
        self.questions = check_count("questions", questions)
        self.diseases = check_count("diseases", diseases)
        self.rounds = check_count("rounds", rounds)
        self.page_words = check_count("page_words", page_words)
        self.name, self.yes_no = self.model.name, yes_no
        self.sees_images = self.model.max_images != 0
        departures = [rule, update, "no pages" if knowledge is None else ""]
        departures.append("" if bit_price == _BIT_PRICE else f"{bit_price:g} a bit")
        self.strategy = ", ".join(
            ["APP", *(d for d in departures if d not in ("", RULES[0], UPDATES[0]))]
        )

    def __call__(self, transcript: Transcript) -> Turn:
        earlier = [turn.notes for turn in transcript.of("doctor")]
        pages = self._pages(transcript, earlier)
        differential, answer = self._differential(transcript, earlier, list(pages.values()))
        titles = {edition: page.title for edition, page in pages.items()}
        notes = {**differential.notes(transcript), "pages": titles, "answer": answer}
        if transcript.round >= min(self.rounds, transcript.round_limit):
            return self._conclusion(transcript, {**notes, "stopped": "round limit"})
        if self.confidence and differential.diseases[differential.leader] >= self.confidence:
            return self._conclusion(transcript, {**notes, "stopped": "confidence"})

        asked = list(dict.fromkeys(q for n in earlier for q in (n["asked"], n["worded"])))
        request = context(
            self.model, transcript, self._read("questions", pages.values(), transcript)
        )
        names = list(differential.diseases)
        pool = asking.propose(
            self.model, request, transcript, names, asked, self.questions, self.yes_no
        )
        pool += asking.propose_tests(self.model, request, transcript, names, self.tests)
        if not pool:
            return self._conclusion(transcript, {**notes, "stopped": "no new question"})
        about = {
            name: page.text if (page := self._about(name, transcript)) else "" for name in names
        }
        found = likelihoods(self.model, pool, about, transcript.language)
        tables = [with_other(table) for table in found]
        luck = [self.seed, transcript.repeat, zlib.crc32(transcript.text.encode())]
        random, costs = np.random.default_rng(luck), [each.cost / self.bit_price for each in pool]
        best = pool[select_question(differential.shares, tables, self.rule, random, costs)]
        notes |= {"asked": best.text, "worded": best.text, "rule": self.rule}
        notes["candidates"] = [
            {
                "question": question.text,
                "answers": list(question.answers),
                "gain": float(information_gain(differential.shares, table)),
                "likelihood": table.tolist(),
                **({"order": question.order, "cost": question.cost} if question.order else {}),
            }
            for question, table in zip(pool, tables, strict=True)
        ]
        if best.order:
            return Turn("doctor", "", notes=notes, orders=(best.order,))
        plain = context(self.wording, transcript)
        with calls.wording():
            reply, worded = asking.word(self.wording, plain, transcript, best.text, asked)
        return Turn("doctor", lines(reply, worded), notes={**notes, "worded": worded})

    def describe(self) -> dict[str, Any]:
        """Its models and settings, as results record them."""
        names = (
            "strategy rule update questions diseases rounds confidence page_words yes_no "
            "sees_images tests bit_price".split()
        )
        return {
            **self.model.describe(),
            **{name: getattr(self, name) for name in names},
            "selection_seed": self.seed,
            "knowledge": self.guidelines.describe() if self.guidelines else None,
            "wording": self.wording.describe(),
        }

    def _pages(
        self, transcript: Transcript, earlier: Sequence[Mapping[str, Any]]
    ) -> dict[str, Page]:
        """One page of each edition for the opening complaint: retrieved, then chosen once."""
        if self.guidelines is None:
            return {}
        complaint, language, pages = transcript[0].content, transcript.language, {}
        for edition in self.guidelines.editions:
            offered = self.guidelines.candidates(complaint, edition, _PAGES_OFFERED)
            titles = [page.title for page in offered]
            if earlier and offered:
                pages[edition] = offered[titles.index(earlier[0]["pages"][edition])]
            elif offered:
                question = prompt("app/page", language, complaint=complaint)
                pages[edition] = offered[pick(self.model, question, titles, language)]
        return pages

    def _differential(
        self, transcript: Transcript, earlier: Sequence[Mapping[str, Any]], pages: Sequence[Page]
    ) -> tuple[Differential, str | None]:
        """(the differential after the last answer or result, the answer that was heard in it)."""
        request = context(self.model, transcript, self._read("causes", pages, transcript))
        offered = []
        if self.guidelines and calls.by_logits(self.model):  # the others are asked again
            offered = self.guidelines.diseases(pages, _said(transcript), self.diseases)
        if not earlier:
            return estimate(self.model, request, transcript, self.diseases, (), offered), None
        before, last = Differential.from_notes(earlier[-1]), earlier[-1]
        asked = next(each for each in last["candidates"] if each["question"] == last["asked"])
        question = asking.Question(last["worded"], tuple(asked["answers"]))
        no_result = transcript[-1].results and not any(r["names"] for r in transcript[-1].results)
        if no_result or asking.tells_nothing(transcript[-1].content):
            return before, asking.UNKNOWN
        given = asking.heard(self.model, question, transcript[-1].content, transcript.language)
        answer = question.answers[given] if isinstance(given, int) else given
        fresh = estimate(
            self.model, request, transcript, self.diseases, [*before.diseases], offered
        )
        # What a patient says in place of a listed answer has no likelihood to multiply in.
        if self.update == "reestimate" or not isinstance(given, int):
            return fresh, answer
        table = np.array(asked["likelihood"])
        updated = before.after(table[given] / table.sum(axis=0))
        return updated.taking_in(fresh, self.diseases), answer

    def _conclusion(self, transcript: Transcript, notes: dict[str, Any]) -> Turn:
        language, diagnosis = transcript.language, Differential.from_notes(notes).leader
        page = self._about(diagnosis, transcript)
        request = context(self.wording, transcript, f"{page.title}\n{page.text}" if page else "")
        wanted = calls.with_note(request, prompt("app/explain", language, diagnosis=diagnosis))
        with calls.wording():
            reply = calls.generate(self.wording, wanted, transcript.repeat)
        titles = list(dict.fromkeys([*notes["pages"].values(), *([page.title] if page else [])]))
        verdict = prompt("doctor/verdict", language, diagnosis=diagnosis)
        sources = prompt("app/sources", language, titles=titles) if titles else ""
        turn = Turn.from_reply("doctor", reply, final=True, notes={**notes, "sources": titles})
        return replace(turn, content=lines(verdict, reply.text, sources))

    def _read(self, part: str, pages: Iterable[Page], transcript: Transcript) -> str:
        """By the opening complaint alone, so that the text is the same prefix in every round."""
        complaint = transcript[0].content
        return "\n\n".join(
            f"{page.title}\n{getattr(self.guidelines, part)(page, complaint, self.page_words)}"
            for page in pages
        )

    def _about(self, disease: str, transcript: Transcript) -> Page | None:
        if self.guidelines is None:
            return None
        if disease.startswith(STAND_IN):
            return Page(disease, "word " * self.page_words)
        return self.guidelines.about(disease, transcript[0].content, self.page_words)


def _said(transcript: Transcript) -> str:
    return "\n".join(turn.content for turn in transcript.of("patient"))
