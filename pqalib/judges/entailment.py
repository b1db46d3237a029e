"""The offline judge: an item is met when a small local model finds that the answer entails it."""

from __future__ import annotations

import math
import warnings
from typing import Any

from pqalib.errors import PqalibWarning
from pqalib.judges.base import Grade, Judge, Submission
from pqalib.judges.nli_model import Classifier, HypothesisTooLong
from pqalib.models.checkpoint import find_checkpoint

MULTILINGUAL = "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli"
THRESHOLDS = {MULTILINGUAL: 0.03, "facebook/bart-large-mnli": 0.12}


class EntailmentJudge(Judge):
    def __init__(
        self,
        source: str,
        name: str | None = None,
        revision: str | None = None,
        threshold: float | None = None,
        device: str | None = None,
    ) -> None:
        self._model = Classifier(find_checkpoint(source, revision), device)
        self.name = name or self._model.checkpoint.name
        if threshold is None and source not in THRESHOLDS:
            warnings.warn(f"{source} has no fitted threshold; using 0.5.", PqalibWarning, 2)
        self.threshold = THRESHOLDS.get(source, 0.5) if threshold is None else threshold

    def _grade(self, submission: Submission) -> Grade:
        rubric = submission.rubric
        try:
            found = self._model.support([(submission.answer, item.text) for item in rubric.items])
        except HypothesisTooLong as error:
            return Grade.failed(rubric, str(error))
        chances = tuple(1 / (1 + math.exp(-support.log_odds)) for support in found)
        return Grade.of(rubric, [p >= self.threshold for p in chances], confidence=chances)

    def describe(self) -> dict[str, Any]:
        checkpoint = self._model.checkpoint
        model = {"model": checkpoint.source, "revision": checkpoint.revision}
        return {"name": self.name, "kind": "nli", **model, "threshold": self.threshold}


def default_judge(name: str | None = None) -> Judge:
    return EntailmentJudge(MULTILINGUAL, name)
