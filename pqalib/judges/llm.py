"""A language model as the judge: what it is shown, and the logit and two-round protocols."""

from __future__ import annotations

import math
import re
from dataclasses import replace
from typing import Any

from pqalib.errors import warn
from pqalib.intake import format_rubric
from pqalib.judges.base import Grade, Judge, Submission
from pqalib.language import detect_language
from pqalib.models.base import Model
from pqalib.models.replies import Usage
from pqalib.models.spending import current_meter
from pqalib.models.structured import InvalidReply
from pqalib.prompts import fence_tag, prompt
from pqalib.rubric import Rubric
from pqalib.runs.runner import in_parallel
from pqalib.schemas import closed_object


class LlmJudge(Judge):
    protocol: str

    def __init__(self, model: Model) -> None:
        self.model, self.local = model, model.local
        self.name = model.name
        self.concurrency = model.concurrency

    def describe(self) -> dict[str, Any]:
        return {**self.model.describe(), "name": self.name, "protocol": self.protocol}

    def model_ids(self) -> list[str]:
        return [self.model.id]

    def _messages(
        self, submission: Submission, task: str, answer: str = "", **values: Any
    ) -> list[dict[str, Any]]:
        """The task comes last, so that all the calls on one answer share a prefix.

        `answer` is the submission's answer in another layout.
        """
        language, tag = _language(submission), fence_tag(submission.answer)
        laid_out = replace(submission, answer=answer or submission.answer)
        shown = prompt("judge/submission", language, **vars(laid_out), tag=tag)
        images = () if self.model.max_images == 0 else submission.images
        request = prompt(f"judge/{task}", language, **values)
        return [
            {"role": "system", "content": prompt("judge/role", language, tag=tag)},
            {"role": "user", "content": f"{shown}\n\n{request}", "images": images},
        ]


class LogitJudge(LlmJudge):
    """Each item is a yes-or-no choice after a shared prefix, which is cheap on a local model.

    Small models say yes to everything, so an item must also beat its odds on an empty answer.
    """

    protocol = "logits"

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self.concurrency = 2  # each answer is a batch of items already

    def _grade(self, submission: Submission) -> Grade:
        empty = replace(submission, answer=prompt("judge/empty_answer", _language(submission)))
        items = listed_items(submission.rubric)
        calls = [self._messages(s, "one_item", item=i) for s in (submission, empty) for i in items]
        choices = in_parallel(
            lambda messages: self.model.choose(messages, ["Yes", "No"]),
            calls,
            self.model.concurrency,
            current_meter(),
        )
        usage = sum((choice.usage for choice in choices), Usage())
        if failure := next((choice for choice in choices if choice.status != "ok"), None):
            return Grade.failed(submission.rubric, failure.detail, failure.status, usage)
        odds = [max(yes, 1e-12) / max(no, 1e-12) for yes, no in choices]
        # An empty answer may rightly commit a fault of omission, so faults get no correction.
        corrected = [
            own if item["penalty"] else own / max(1.0, on_empty)
            for item, own, on_empty in zip(items, odds, odds[len(items) :], strict=False)
        ]
        confidence = tuple(each / (1 + each) for each in corrected)
        met = [each > 1 for each in corrected]
        return Grade.of(submission.rubric, met, confidence=confidence, usage=usage)


class TwoRoundJudge(LlmJudge):
    """The model marks step by step and is then asked for its total, so the sum is its own."""

    protocol = "two-round"

    def _grade(self, submission: Submission) -> Grade:
        rubric, language = submission.rubric, _language(submission)
        if any(item.critical for item in rubric.items):
            warn(
                f"The judge {self.name} gives only a total, so an automatic fail is left to the "
                "model and is not counted. The default protocol enforces it in code."
            )
        out_of = f"{rubric.max_points:g}"
        guide = format_rubric(rubric, language)
        messages = self._messages(submission, "step_by_step", guide=guide, max_points=out_of)
        marking, _ = self.model.ask(messages, _with_a_mark)
        if marking.status != "ok":
            return Grade.failed(rubric, marking.detail, marking.status, marking.usage)
        messages += [
            {"role": "assistant", "content": marking.text},
            {"role": "user", "content": prompt("judge/total", language, max_points=out_of)},
        ]
        lowest = math.fsum(min(item.points, 0) for item in rubric.items)
        total = {"type": "number", "minimum": lowest, "maximum": round(rubric.max_points, 9)}
        reply, points = self.model.ask(messages, lambda v: v["total"], closed_object(total=total))
        usage = marking.usage + reply.usage
        if points is None:
            return Grade.failed(rubric, reply.detail, reply.status, usage)
        return Grade(None, float(points), rubric.max_points, detail=marking.text, usage=usage)


def _language(submission: Submission) -> str:
    return detect_language(submission.question)


def listed_items(rubric: Rubric) -> list[dict[str, Any]]:
    return [
        {
            "number": number,
            "text": item.text,
            "section": " > ".join(section.title for section in sections),
            "penalty": item.is_fault,
            "band": not item.is_fault and any(section.bands for section in sections[-1:]),
            "critical": item.critical,
        }
        for number, (item, sections) in enumerate(rubric.walk(), 1)
    ]


def _with_a_mark(marking: str) -> str:
    """A refusal in round one would otherwise become a total of 0 in round two."""
    if not re.search(r"\d|[零一二三四五六七八九十]分", marking):
        raise InvalidReply("it gives no points")
    return marking
