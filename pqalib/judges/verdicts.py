"""A language model gives a verdict on each item, with evidence that code checks."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from pqalib.errors import warn
from pqalib.judges import evidence
from pqalib.judges.base import Grade, Submission
from pqalib.judges.llm import LlmJudge, listed_items
from pqalib.language import polarity
from pqalib.models.base import Model
from pqalib.models.replies import Reply, Usage
from pqalib.models.structured import AdvisorySchema, InvalidReply
from pqalib.rubric import Rubric
from pqalib.schemas import SHARE, closed_object

MOST_SENTENCES = 3


@dataclass(frozen=True)
class Verdict:
    met: float
    evidence: str  # empty unless it is really in the answer

    @property
    def is_doubtful(self) -> bool:
        return self.met > 0 and not self.evidence


class VerdictJudge(LlmJudge):
    """All items in one call; then each one whose verdict is missing or doubtful, alone."""

    def __init__(self, model: Model, partial_credit: bool | None, by_sentence: bool) -> None:
        super().__init__(model)
        self.partial_credit, self.by_sentence = partial_credit, by_sentence
        self.protocol = "sentences" if by_sentence else "per-item"

    def describe(self) -> dict[str, Any]:
        return {**super().describe(), "partial_credit": self.partial_credit}

    def _grade(self, submission: Submission) -> Grade:
        rubric, items = submission.rubric, listed_items(submission.rubric)
        reply, verdicts = self._ask(submission, items, self.by_sentence, lambda found: found)
        if verdicts is None:
            return Grade.failed(rubric, reply.detail, reply.status, reply.usage)
        usage, doubtful = reply.usage, 0
        for number, item in enumerate(items, 1):
            if number in verdicts and not verdicts[number].is_doubtful:
                continue
            reply, verdicts[number] = self._ask_again(submission, item)
            usage += reply.usage
            if verdicts[number] is None:
                return Grade.failed(rubric, f"Item {number}: {reply.detail}", reply.status, usage)
            doubtful += verdicts[number].is_doubtful
            if doubtful > len(items) / 2:
                detail = "It called most items met without evidence from the answer."
                return Grade.failed(rubric, detail, usage=usage)
        return self._add_up(rubric, [verdicts[number] for number in sorted(verdicts)], usage)

    def _ask_again(
        self, submission: Submission, item: dict[str, Any]
    ) -> tuple[Reply, Verdict | None]:
        """By sentence number, which a judge that cannot copy words can still give."""
        given: list[Verdict] = []

        def founded(verdicts: dict[int, Verdict]) -> Verdict:
            given.append(verdicts[item["number"]])
            if given[-1].is_doubtful:
                raise InvalidReply('give the sentences that show the item, or else a "met" of 0')
            return given[-1]

        reply, verdict = self._ask(submission, [item], True, founded)
        return reply, given[-1] if given and reply.status == "unparsed" else verdict

    def _ask(
        self,
        submission: Submission,
        items: Sequence[dict[str, Any]],
        by_sentence: bool,
        check: Callable[[dict[int, Verdict]], Any],
    ) -> tuple[Reply, Any]:
        answer, numbers = submission.answer, [item["number"] for item in items]
        in_part = self._may_be_met_in_part(listed_items(submission.rubric))
        partial = any(in_part[number] for number in numbers)

        def read(value: Any) -> Any:
            verdicts = _read_verdicts(value, in_part, answer)
            if verdicts.keys().isdisjoint(numbers):
                allowed = "from 0 to 1" if partial else "of 0 or 1"
                raise InvalidReply(f'it needs a verdict on items {numbers}, with a "met" {allowed}')
            return check(verdicts)

        met = SHARE if partial else {"type": "integer", "enum": [0, 1]}
        if by_sentence:
            task, shown = "by_sentence", evidence.numbered(answer)
            schema = _sentence_schema(numbers, len(evidence.sentences(answer)), met)
        else:
            task, shown = "all_items", answer
            verdict = closed_object(item={"type": "integer"}, quote={"type": "string"}, met=met)
            schema = closed_object(verdicts={"type": "array", "items": verdict})
        messages = self._messages(submission, task, shown, items=items, partial=partial)
        return self.model.ask(messages, read, AdvisorySchema(schema))

    def _may_be_met_in_part(self, items: Sequence[dict[str, Any]]) -> dict[int, bool]:
        allowed = self.partial_credit
        if allowed is None:
            # Flat rubrics follow HealthBench and K-QA, where an item is all or nothing.
            allowed = any(item["section"] for item in items)
        return {
            item["number"]: allowed and not item["band"] and item["critical"] != "if met"
            for item in items
        }

    def _add_up(self, rubric: Rubric, verdicts: Sequence[Verdict], usage: Usage) -> Grade:
        met = [0 if verdict.is_doubtful else verdict.met for verdict in verdicts]
        grade = Grade.of(rubric, met, evidence=tuple(v.evidence for v in verdicts), usage=usage)
        doubtful = tuple(at for at, verdict in enumerate(verdicts) if verdict.is_doubtful)
        if not doubtful:
            return grade
        warn(
            f"The judge {self.name} called some items met but could show no evidence for them. "
            "They count as not met; `judge_detail` gives each such answer's score with them."
        )
        believed = Grade.of(rubric, [verdict.met for verdict in verdicts])
        detail = (
            f"Called met without evidence, and not counted: items {[at + 1 for at in doubtful]}. "
            f"With them the score would be {believed.score:.3g}."
        )
        return replace(grade, doubtful=doubtful, detail=detail)


def _sentence_schema(numbers: list[int], sentences: int, met: Any) -> dict[str, Any]:
    sentence = {"type": "integer", "minimum": 1, "maximum": sentences}
    verdict = closed_object(
        item={"type": "integer", "enum": numbers},
        sentences={"type": "array", "items": sentence, "maxItems": MOST_SENTENCES},
        met=met,
    )
    count = {"minItems": len(numbers), "maxItems": len(numbers)}
    return closed_object(verdicts={"type": "array", "items": verdict, **count})


def _read_verdicts(value: Any, in_part: dict[int, bool], answer: str) -> dict[int, Verdict]:
    """By item number, leaving out any that is malformed or that another contradicts."""
    listed = value.get("verdicts", value) if isinstance(value, dict) else value
    given: dict[int, list[Verdict]] = {}
    for entry in listed if isinstance(listed, list) else [listed]:
        number = _number(entry, "item")
        if number is not None and number not in in_part:
            # The others may then be misnumbered too.
            raise InvalidReply(f"there are only items 1 to {len(in_part)}, no item {number:g}")
        met = _number(entry, "met")
        if number is None or met is None:
            continue
        if met in (0, 1) or (0 < met < 1 and in_part[int(number)]):
            shown = _evidence(entry, answer) if met else ""
            given.setdefault(int(number), []).append(Verdict(met, shown))
    return {number: own[0] for number, own in given.items() if len({v.met for v in own}) == 1}


def _number(entry: Any, field: str) -> float | None:
    """Takes `true`, "yes" and "1" for 1."""
    with suppress(KeyError, TypeError, ValueError, OverflowError):
        pole = polarity(str(entry[field]))
        return float(pole == "yes" if pole in ("yes", "no") else entry[field])
    return None


def _evidence(entry: dict[str, Any], answer: str) -> str:
    """Either kind will do, whichever was asked for."""
    numbers, quotes = (
        given if isinstance(given := entry.get(field) or [], list) else [given]
        for field in ("sentences", "quote")
    )
    if numbers:
        return evidence.cited(numbers, answer)
    quote = " ... ".join(map(str, quotes))
    return quote if evidence.is_quotation(quote, answer) else ""
