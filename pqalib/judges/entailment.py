"""The offline judges: an item is met when small local models find that the answer entails it.

They read the answer alone, so a fact that stands only in the question earns nothing.
docs/offline-judge.md says how the constants were fitted.
"""

from __future__ import annotations

import re
import threading
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from functools import lru_cache
from statistics import fmean
from typing import Any

from scipy.special import expit, logit

from pqalib.errors import InputError, warn
from pqalib.judges.base import Grade, Judge, Submission
from pqalib.judges.nli_model import HypothesisTooLong, Reader, Support, open_reader
from pqalib.language import HAN, detect_language, terms

CLASSIFIER = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
SECOND_OPINION = "google/flan-t5-base"
MULTILINGUAL = "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli"
ZERO_SHOT = "MoritzLaurer/deberta-v3-base-zeroshot-v2.0"

# The default judge's models, and its one fitted number: from this mean it calls as many of K-QA's
# pairs met as the physicians do.
PANEL = (ZERO_SHOT, SECOND_OPINION, MULTILINGUAL)
PANEL_THRESHOLD = 0.138

# The probability of entailment from which an item is met, fitted on K-QA's labels.
THRESHOLDS = {
    CLASSIFIER: 0.46,
    SECOND_OPINION: 0.7,
    MULTILINGUAL: 0.03,
    "facebook/bart-large-mnli": 0.12,
}
UNFITTED_THRESHOLD = 0.5
ENGLISH_ONLY = {
    *THRESHOLDS.keys() - {MULTILINGUAL},
    "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli",
    "cross-encoder/nli-deberta-v3-base",
    "google/flan-t5-large",
}

# The weighted judge's logistic regression, on two log odds and the word recall.
WEIGHTS = {"intercept": -1.475, "classifier": 0.159, "second_opinion": 0.454, "recall": 2.856}
MET_FROM = 0.4  # the share of pairs that the physicians found met
ENTAILED_FROM = 0.95
CONTRADICTED_FROM = 0.9
SETTLED_BELOW = -1.3  # log odds below which the second opinion would hardly ever lift an item

# Chinese has no labels to fit on, and the English threshold credits wrong diagnoses there.
CHINESE_THRESHOLD = 0.5

_HAN = re.compile(f"[{HAN}]")
_ASKS = re.compile(r"(?i)(asks?|asked|[ei]nquires?)\b|询问|问诊")


class _OfflineJudge(Judge):
    concurrency = 2  # a model reads for one thread at a time
    local = True

    def __init__(self, name: str) -> None:
        self.name = name
        self._told: set[str] = set()
        self._telling = threading.Lock()

    def caveats(self, task: str, language: str) -> list[str]:
        found = self._caveats(task == "history", language == "zh")
        self._told.update(found)  # the caller shows them
        return found

    def _caveats(self, history_taking: bool, chinese: bool, images: bool = False) -> list[str]:
        unchecked = "Check it on your own labels (load_labels), or use an LLM judge."
        limits = {
            f"has not been validated on history-taking items. {unchecked}": history_taking,
            f"has not been validated on Chinese. {unchecked}": chinese,
            "reads only the answer's text, and ignores images.": images,
        }
        return [f"The judge ({self.name}) {limit}" for limit, applies in limits.items() if applies]

    def _grade(self, submission: Submission) -> Grade:
        answer, rubric = submission.answer, submission.rubric
        items = [item.text for item in rubric.items]
        chinese = detect_language(answer) == "zh" or any(map(_HAN.search, items))
        self._warn(self._caveats(any(map(_ASKS.match, items)), chinese, bool(submission.images)))
        try:
            return self._weigh(submission, [(answer, item) for item in items], chinese)
        except HypothesisTooLong as error:
            return Grade.failed(rubric, str(error))

    @abstractmethod
    def _weigh(
        self, submission: Submission, pairs: list[tuple[str, str]], chinese: bool
    ) -> Grade: ...

    def _warn(self, caveats: list[str]) -> None:
        with self._telling:
            new = [caveat for caveat in caveats if caveat not in self._told]
            self._told.update(new)
        for caveat in new:
            warn(caveat)


class EntailmentJudge(_OfflineJudge):
    """One model, whose probability of entailment must reach `threshold`."""

    def __init__(
        self,
        source: str,
        name: str | None = None,
        revision: str | None = None,
        threshold: float | None = None,
        device: str | None = None,
    ) -> None:
        if threshold is not None and not (isinstance(threshold, float) and 0 < threshold < 1):
            raise InputError(f"threshold must be a number between 0 and 1, not {threshold!r}.")
        self._reader = open_reader(source, revision, device)
        super().__init__(name or self._reader.checkpoint.name)
        self.threshold = threshold or THRESHOLDS.get(source, UNFITTED_THRESHOLD)
        self._chinese_threshold = threshold or CHINESE_THRESHOLD
        self._english_only = source in ENGLISH_ONLY
        if threshold is None and source not in THRESHOLDS:
            self._warn(
                [
                    f"No threshold has been fitted for {source}, so {self.threshold} is used. "
                    "Check the judge against labels (load_labels), and give threshold=."
                ]
            )

    def describe(self) -> dict[str, Any]:
        thresholds = {"threshold": self.threshold, "chinese_threshold": self._chinese_threshold}
        return {"name": self.name, **self._reader._identity(), **thresholds}

    def _caveats(self, history_taking: bool, chinese: bool, images: bool = False) -> list[str]:
        if chinese and self._english_only:
            return [f"The judge {self.name} cannot read Chinese. Use nli:{MULTILINGUAL}."]
        return super()._caveats(history_taking, chinese, images)

    def _weigh(self, submission: Submission, pairs: list[tuple[str, str]], chinese: bool) -> Grade:
        if chinese and self._english_only:
            return Grade.failed(submission.rubric, self._caveats(False, chinese)[0])
        threshold = self._chinese_threshold if chinese else self.threshold
        return _by_one(self._reader, submission, pairs, threshold)


class DefaultJudge(_OfflineJudge):
    """The unweighted mean of three models' log odds; Chinese goes to the one that reads it."""

    def __init__(self, name: str | None = None) -> None:
        super().__init__(name or "offline judge v2")
        self._readers = {source: open_reader(source) for source in PANEL}

    def describe(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "models": [reader._identity() for reader in self._readers.values()],
            "threshold": PANEL_THRESHOLD,
            "chinese_threshold": CHINESE_THRESHOLD,
        }

    def _weigh(self, submission: Submission, pairs: list[tuple[str, str]], chinese: bool) -> Grade:
        if chinese:
            return _by_one(self._readers[MULTILINGUAL], submission, pairs, CHINESE_THRESHOLD)
        by_item = zip(*(reader.support(pairs) for reader in self._readers.values()), strict=True)
        means = [fmean(found.log_odds for found in readings) for readings in by_item]
        # Moved so that a confidence of one half is the line between met and not met.
        return _graded(submission, [mean - logit(PANEL_THRESHOLD) for mean in means], 0.5)


class WeightedJudge(_OfflineJudge):
    """The spec "offline-v1": two English models and word recall, weighed together."""

    def __init__(self, name: str | None = None) -> None:
        super().__init__(name or "offline judge")
        self._classifier = open_reader(CLASSIFIER)
        self._second_opinion = open_reader(SECOND_OPINION)
        self._multilingual = open_reader(MULTILINGUAL)

    def describe(self) -> dict[str, Any]:
        readers = (self._classifier, self._second_opinion, self._multilingual)
        return {
            "name": self.name,
            "models": [reader._identity() for reader in readers],
            "weights": dict(WEIGHTS),
            "threshold": MET_FROM,
            "entailed_from": ENTAILED_FROM,
            "contradicted_from": CONTRADICTED_FROM,
            "settled_below": SETTLED_BELOW,
            "chinese_threshold": CHINESE_THRESHOLD,
        }

    def _weigh(self, submission: Submission, pairs: list[tuple[str, str]], chinese: bool) -> Grade:
        if chinese:
            return _by_one(self._multilingual, submission, pairs, CHINESE_THRESHOLD)
        supports = self._classifier.support(pairs)
        first = [first_opinion(s, word_recall(*p)) for p, s in zip(pairs, supports, strict=True)]
        odds = [log_odds for log_odds, _ in first]
        unsettled = [at for at, (_, settled) in enumerate(first) if not settled]
        second = self._second_opinion.support([pairs[at] for at in unsettled])
        for at, found in zip(unsettled, second, strict=True):
            odds[at] += WEIGHTS["second_opinion"] * found.log_odds
        return _graded(submission, odds, MET_FROM)


def first_opinion(
    found: Support, recall: float, weights: Mapping[str, float] = WEIGHTS
) -> tuple[float, bool]:
    """The log odds that an item is met, and whether they stand without a second opinion."""
    if expit(found.log_odds) >= ENTAILED_FROM or found.contradiction >= CONTRADICTED_FROM:
        # Words mislead here: a paraphrase shares none with the item, and a denial shares all.
        return found.log_odds, True
    odds = weights["intercept"] + weights["classifier"] * found.log_odds
    odds += weights["recall"] * recall
    return odds, odds < SETTLED_BELOW


def word_recall(answer: str, item: str) -> float:
    """The share of the item's word stems, or pairs of Chinese characters, that the answer has."""
    wanted = _words(item)
    return len(wanted & _words(answer)) / len(wanted) if wanted else 0.0


@lru_cache(maxsize=64)
def _words(text: str) -> frozenset[str]:
    return frozenset(terms(text))


def _by_one(
    reader: Reader, submission: Submission, pairs: list[tuple[str, str]], threshold: float
) -> Grade:
    return _graded(submission, [found.log_odds for found in reader.support(pairs)], threshold)


def _graded(submission: Submission, log_odds: Sequence[float], threshold: float) -> Grade:
    chances = tuple(float(expit(odds)) for odds in log_odds)
    return Grade.of(submission.rubric, [p >= threshold for p in chances], confidence=chances)
