"""What every rubric judge does and returns."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pqalib.cases import ImageRef
from pqalib.errors import InputError, warn
from pqalib.models.reasoning import split_reasoning
from pqalib.models.replies import DRY_RUN, Usage
from pqalib.models.spending import current_meter
from pqalib.rubric import Rubric


@dataclass(frozen=True)
class Submission:
    """An answer, with all that a judge needs to grade it."""

    question: str
    answer: str
    rubric: Rubric
    images: tuple[ImageRef, ...] = ()
    history: tuple[Mapping[str, str], ...] = ()


@dataclass(frozen=True)
class Grade:
    """`points` and `score` are NaN unless `status` is ok."""

    met: tuple[float, ...] | None  # a share from 0 to 1 per item; None if only a total was given
    points: float
    max_points: float
    status: str = "ok"
    evidence: tuple[str, ...] = ()  # per item, the words of the answer behind the verdict
    confidence: tuple[float, ...] = ()  # per item, how likely it is met, where the judge knows
    detail: str = ""
    usage: Usage = Usage()
    doubtful: tuple[int, ...] = ()  # positions of items called met without evidence; they got 0

    @classmethod
    def of(cls, rubric: Rubric, met: Sequence[float], **more: Any) -> Grade:
        shares = tuple(float(share) for share in met)
        return cls(shares, rubric.score(shares), rubric.max_points, **more)

    @classmethod
    def failed(cls, rubric: Rubric, detail: str, status: str = "", usage: Usage = Usage()) -> Grade:
        """`judge_failed`, unless the call's own `status` says that it was never made."""
        status = "not_run" if status == "not_run" else "judge_failed"
        return cls(None, math.nan, rubric.max_points, status, detail=detail, usage=usage)

    @property
    def score(self) -> float:
        return self.points / self.max_points


class Judge(ABC):
    """Grades an answer against a rubric. Safe to call from many threads."""

    name: str
    concurrency: int = 8  # how many answers it is worth giving it at once
    local: bool = False  # it computes in this process

    def grade(
        self,
        question: str,
        answer: str,
        rubric: Rubric,
        images: Sequence[ImageRef] = (),
        history: Sequence[Mapping[str, str]] = (),
    ) -> Grade:
        if not isinstance(rubric, Rubric):
            raise InputError("grade() takes a Rubric; parse_rubric makes one from a typed guide.")
        if not isinstance(answer, str):
            raise InputError(f"The answer to grade must be text, not {answer!r}.")
        answer, _ = split_reasoning(answer)
        if not answer:
            return Grade.of(rubric, [0] * len(rubric.items))
        if current_meter().dry_run and not self.model_ids():
            return Grade.failed(rubric, DRY_RUN, "not_run")  # it would count nothing
        return self._grade(Submission(question, answer, rubric, tuple(images), tuple(history)))

    @abstractmethod
    def _grade(self, submission: Submission) -> Grade: ...

    @abstractmethod
    def describe(self) -> dict[str, Any]:
        """JSON values that say exactly which judge this is, for results and figures."""

    def caveats(self, task: str, language: str) -> list[str]:
        """Why its grades on such cases deserve less trust. A run warns of each once."""
        return []

    def model_ids(self) -> list[str]:
        """The `id` of each language model behind it, to notice a model that judges itself."""
        return []

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name}>"


def warn_of_judge(judge: Judge, kinds: Iterable[tuple[str, str]], judged: Iterable[str]) -> None:
    """Once for each of its caveats on these (task, language), and if it judges its own answers."""
    for caveat in dict.fromkeys(c for kind in dict.fromkeys(kinds) for c in judge.caveats(*kind)):
        warn(caveat)
    warn_if_judged(f"The judge {judge.name}", judge.model_ids(), judged)


def warn_if_judged(who: str, own: Iterable[str], judged: Iterable[str]) -> None:
    """By ids or names: the same weights may be local, served, or just named in a file."""

    def bare(model: str) -> str:
        return model.removeprefix("hf:").removeprefix("openai:").rpartition("/")[2].lower()

    if set(map(bare, own)) & set(map(bare, judged)):
        warn(f"{who} is one of the models judged, and may favour itself.")
