"""Texts as unit vectors, with the cache and the budget around every call."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from pqalib.errors import InputError, ServiceError, warn
from pqalib.models.managed import ManagedModel
from pqalib.models.messages import Message
from pqalib.models.ranges import check_ranges
from pqalib.models.replies import DRY_RUN, Usage
from pqalib.models.spending import Charge, NotRun


@dataclass(frozen=True)
class Embedded:
    """One call's vectors, or why there are none."""

    vectors: list[list[float]] | None = None
    usage: Usage = Usage()
    detail: str = ""
    is_rejected: bool = False  # the texts themselves were, so some may pass alone


class Embedder(ManagedModel):
    """An embedding model. Safe to call from many threads."""

    id: str
    batch_size = 32

    def __init__(self, *, batch_size: int | None = None, **options: Any) -> None:
        super().__init__(**options)
        check_ranges(batch_size=batch_size)
        self._set(batch_size=batch_size)

    def embed(self, texts: Iterable[str]) -> np.ndarray:
        """Unit vectors, [text, dimension].

        A row is NaN for a blank text, a failed call, one over the budget, or a dry run.
        """
        listed = list(texts) if isinstance(texts, Iterable) else [texts]
        if isinstance(texts, str) or not all(isinstance(text, str) for text in listed):
            raise InputError(f"embed takes a list of texts, not {repr(texts)[:80]}.")
        # A reply cut in mid-emoji holds half a surrogate pair, which no tokeniser takes.
        listed = [text.encode(errors="replace").decode().strip() for text in listed]
        wanted = sorted(set(filter(None, listed)), key=lambda text: (len(text), text))
        identity = self._identity()
        entries = self._cached_each(
            wanted, lambda text: ["embedding", identity, text], self._computed, self._count_hits
        )
        found = {text: e["vector"] for text, e in zip(wanted, entries, strict=True) if e}
        lengths = set(map(len, found.values()))
        if len(lengths) > 1:
            raise ServiceError(
                f"{self.name} has given vectors of lengths {sorted(lengths)}, so its server has "
                "changed models. Give it a new revision= to keep their cached vectors apart."
            )
        vectors = np.full((len(listed), max(lengths, default=1)), np.nan)
        for row, text in enumerate(listed):
            vectors[row] = found.get(text, np.nan)
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    def similarity(self, a: str, b: str) -> float:
        """The cosine, from -1 to 1; NaN where `embed` gives no vector."""
        first, second = self.embed([a, b])
        return float(np.clip(first @ second, -1, 1))

    def _embed(self, texts: list[str], charge: Charge) -> Embedded:
        """One paid call, or NotRun."""
        raise NotImplementedError

    def _count_hits(self, entries: list[Any]) -> None:
        self._count_cached(sum((Usage(entry["tokens"], 0) for entry in entries), Usage()))

    def _computed(self, missing: list[str], at_once: int = 0) -> Iterator[tuple[str, Any]]:
        at_once = at_once or self.batch_size
        for texts in (missing[at : at + at_once] for at in range(0, len(missing), at_once)):
            try:
                made = self._embed(texts, self._charge([Message("user", (t,)) for t in texts], 0))
            except NotRun as reason:
                made = Embedded(detail=str(reason))
            if made.vectors is not None:
                tokens, length = made.usage.input_tokens, sum(map(len, texts))
                for text, vector in zip(texts, made.vectors, strict=True):
                    share = tokens and round(tokens * len(text) / length)
                    yield text, {"vector": vector, "tokens": share}
            elif made.is_rejected and len(texts) > 1:
                yield from self._computed(texts, 1)
            elif made.detail != DRY_RUN:
                warn(f"{self.name} gave no embedding, so it is NaN: {made.detail}")
