"""The keys and values of sequences, shared wherever they begin alike, and a bounded store."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import torch

Pair = tuple[torch.Tensor, torch.Tensor]  # keys and values, each [1, kv heads, positions, size]

_SPARE_POSITIONS = 64
# A template may end a prompt with a few tokens, such as "<think>", that the next turn lacks.
_PROMPT_ENDING = 4


@dataclass(eq=False)
class Segment:
    """Consecutive positions. One history writes them; any number may read."""

    layers: dict[Any, Pair] = field(default_factory=dict)  # by attention module

    @property
    def size(self) -> int:
        return sum(part.nbytes for pair in self.layers.values() for part in pair)

    def first(self, layer: Any, count: int) -> Pair:
        keys, values = self.layers[layer]
        return keys.narrow(2, 0, count), values.narrow(2, 0, count)


@dataclass(eq=False)
class History:
    """One sequence so far: stretches borrowed from others, then its own."""

    tokens: list[Hashable] = field(default_factory=list)  # what each position holds
    borrowed: list[tuple[Segment, int]] = field(default_factory=list)
    own: Segment = field(default_factory=Segment)
    own_start: int = 0

    def branch(self, tokens: list[Hashable]) -> History:
        """A history of this one's first positions, which may still be written in this pass."""
        borrowed, left = [], len(tokens)
        for segment, count in [*self.borrowed, (self.own, left)]:
            if left:
                borrowed.append((segment, min(count, left)))
                left -= min(count, left)
        return History(tokens, borrowed, own_start=len(tokens))

    def write(self, layer: Any, keys: torch.Tensor, values: torch.Tensor) -> Pair:
        """Store new positions after `tokens`, and return all positions up to them."""
        start, new = len(self.tokens) - self.own_start, keys.shape[2]
        stored = self.own.layers.get(layer)
        if stored is None:
            self.own.layers[layer] = _joined([(keys, values)])
        elif stored[0].shape[2] < start + new:
            pieces = [self.own.first(layer, start), (keys, values)]
            self.own.layers[layer] = _joined(pieces, _SPARE_POSITIONS)
        else:
            stored[0].narrow(2, start, new).copy_(keys)
            stored[1].narrow(2, start, new).copy_(values)
        if not self.borrowed:
            return self.own.first(layer, start + new)
        return _joined(self._pieces(layer, start + new))

    def gather(self) -> None:
        """Take a copy of what is borrowed, since a reply would join the pieces at every token."""
        if self.borrowed:
            count = len(self.tokens) - self.own_start
            layers = {n: _joined(self._pieces(n, count), _SPARE_POSITIONS) for n in self.own.layers}
            self.borrowed, self.own, self.own_start = [], Segment(layers), 0

    def _pieces(self, layer: Any, own: int) -> list[Pair]:
        return [segment.first(layer, n) for segment, n in [*self.borrowed, (self.own, own)]]


class PrefixStore:
    """Finished histories, for later prompts to start from. The oldest go first."""

    def __init__(self, max_count: int, max_bytes: int) -> None:
        self._max_count, self._max_bytes = max_count, max_bytes
        self._prompt_lengths: dict[History, int] = {}  # oldest first

    def __iter__(self) -> Iterator[History]:
        return iter(self._prompt_lengths)

    @property
    def size(self) -> int:
        """In bytes; a shared segment counts once."""
        borrowed = {segment for history in self for segment, _ in history.borrowed}
        return sum(segment.size for segment in borrowed | {history.own for history in self})

    def keep(self, history: History, prompt_length: int) -> None:
        for old, length in list(self._prompt_lengths.items()):
            if common_length(old.tokens, history.tokens) >= length - _PROMPT_ENDING:
                del self._prompt_lengths[old]  # the conversation has moved on
        self._prompt_lengths[history] = prompt_length
        while len(self._prompt_lengths) > self._max_count or self.size > self._max_bytes:
            del self._prompt_lengths[next(iter(self))]

    def clear(self) -> None:
        self._prompt_lengths.clear()


def common_length(first: Sequence[Hashable], second: Sequence[Hashable]) -> int:
    """By halving, because comparing slices is many times faster than a loop in Python."""
    same, limit = 0, min(len(first), len(second))
    while same < limit:
        middle = (same + limit + 1) // 2
        if first[same:middle] == second[same:middle]:
            same = middle
        else:
            limit = middle - 1
    return same


def _joined(pieces: Sequence[Pair], spare: int = 0) -> Pair:
    if spare:
        keys, values = (p.new_empty(1, p.shape[1], spare, p.shape[3]) for p in pieces[0])
        pieces = [*pieces, (keys, values)]
    return torch.cat([k for k, _ in pieces], 2), torch.cat([v for _, v in pieces], 2)
