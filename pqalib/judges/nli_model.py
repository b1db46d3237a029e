"""A natural-language-inference classifier: cached, loaded on the first miss, safe to share."""

from __future__ import annotations

import math
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from pqalib.errors import InputError
from pqalib.models.cache import open_cache
from pqalib.models.checkpoint import Checkpoint, pick_device

CONTEXT = 512  # tokens; NLI models are trained on no more, whatever they accept
BATCH_TOKENS = 1024
_ENTAILMENT = ("entailment", "entailed", "entails", "entail")

Pair = tuple[str, str]  # premise, hypothesis
Span = tuple[int, int]


class HypothesisTooLong(ValueError):
    """It leaves too little of the model's context for the premise."""


@dataclass(frozen=True)
class Support:
    """The stretch of a premise that best supports a hypothesis."""

    log_odds: float  # of entailment, against all other labels
    text: str


class Classifier:
    def __init__(self, checkpoint: Checkpoint, device: str | None = None) -> None:
        self.checkpoint = checkpoint
        self._entailment = _entailment_position(checkpoint)
        self._device = device
        self._lock = threading.Lock()
        self._loaded: tuple[Any, Any] | None = None

    def support(self, pairs: Sequence[Pair]) -> list[Support]:
        """A premise too long for the model is read in overlapping windows."""
        cache = open_cache()
        read = {pair: cache.get(self._request(pair)) for pair in pairs}
        if missing := [pair for pair in read if read[pair] is None]:
            with self._lock:
                # Another thread may have read these while this one waited.
                read |= {pair: cache.get(self._request(pair)) for pair in missing}
                for pair, windows in self._read([p for p in missing if read[p] is None]):
                    cache.put(self._request(pair), windows)
                    read[pair] = windows
        return [self._best(pair[0], read[pair]) for pair in pairs]

    def _request(self, pair: Pair) -> list[Any]:
        return ["nli", self.checkpoint.source, self.checkpoint.revision, CONTEXT, *pair]

    def _best(self, premise: str, windows: Any) -> Support:
        found = (Support(self._log_odds(logits), premise[a:b]) for (a, b), logits in windows)
        return max(found, key=lambda support: support.log_odds)

    def _log_odds(self, logits: list[float]) -> float:
        others = [logit for at, logit in enumerate(logits) if at != self._entailment]
        top = max(others)
        return logits[self._entailment] - top - math.log(sum(math.exp(x - top) for x in others))

    def _read(self, pairs: Sequence[Pair]) -> Iterator[tuple[Pair, list[Any]]]:
        """Each pair with the span and logits of its windows, as soon as it has them all."""
        if not pairs:
            return
        tokenizer, _ = self._load()
        spans = {pair: self._windows(*pair) for pair in pairs}
        jobs = [
            (pair, (start, end), tokenizer(pair[0][start:end], pair[1]))
            for pair in pairs
            for start, end in spans[pair]
        ]
        jobs.sort(key=lambda job: len(job[2]["input_ids"]), reverse=True)
        done: dict[Pair, list[Any]] = {pair: [] for pair in pairs}
        while jobs:
            size = BATCH_TOKENS // len(jobs[0][2]["input_ids"])
            batch, jobs = jobs[:size], jobs[size:]
            outputs = self._logits([tokens for _, _, tokens in batch])
            for (pair, span, _), logits in zip(batch, outputs, strict=True):
                done[pair].append((span, logits))
                if len(done[pair]) == len(spans[pair]):
                    yield pair, sorted(done[pair])

    def _windows(self, premise: str, hypothesis: str) -> list[Span]:
        tokenizer, model = self._load()
        positions = getattr(model.config, "max_position_embeddings", CONTEXT)
        context = min(CONTEXT, tokenizer.model_max_length, positions)
        length = len(tokenizer.tokenize(hypothesis, verbose=False))
        # A window's edges may split into a few more tokens than they did within the whole.
        room = context - length - tokenizer.num_special_tokens_to_add(pair=True) - 8
        if room < context // 4:
            raise HypothesisTooLong(
                f"The rubric item {hypothesis[:60]!r}... has {length} tokens, too many for "
                f"{self.checkpoint.name} to read beside an answer. Split it, or use an LLM judge."
            )
        tokens = tokenizer(
            premise, add_special_tokens=False, return_offsets_mapping=True, verbose=False
        )["offset_mapping"]
        if len(tokens) <= room:
            return [(0, len(premise))]
        last = len(tokens) - room
        starts = [*range(0, last, room * 2 // 3), last]
        return [(tokens[first][0], tokens[first + room - 1][1]) for first in starts]

    def _logits(self, batch: list[Any]) -> list[list[float]]:
        import torch

        tokenizer, model = self._load()
        with torch.inference_mode():
            inputs = tokenizer.pad(batch, return_tensors="pt").to(model.device)
            return list(model(**inputs).logits.tolist())

    def _load(self) -> tuple[Any, Any]:
        if self._loaded is None:
            from transformers import AutoModelForSequenceClassification, AutoTokenizer

            # "</s>" or "[SEP]" in an answer is text, and must not pass for the end of the premise.
            tokenizer = self.checkpoint.load(AutoTokenizer, split_special_tokens=True)
            # Float32 on every device: the thresholds were fitted in it, and the models are small.
            model = self.checkpoint.load(AutoModelForSequenceClassification, dtype="float32")
            self._loaded = tokenizer, model.to(self._device or pick_device()).eval()
        return self._loaded


def _entailment_position(checkpoint: Checkpoint) -> int:
    labels = checkpoint.config.get("id2label") or {}
    found = [int(at) for at, label in labels.items() if str(label).lower() in _ENTAILMENT]
    if len(found) != 1 or len(labels) < 2:
        named = ", ".join(map(str, list(labels.values())[:5])) or "none"
        raise InputError(
            f"{checkpoint.source} has no 'entailment' label (its labels: {named}). After nli: "
            "give a natural-language-inference classifier whose config.json names its labels in "
            "id2label; a chat model judges as hf:NAME."
        )
    return found[0]
