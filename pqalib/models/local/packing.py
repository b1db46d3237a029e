"""Attention over many sequences laid end to end in one row, each with its own keys and values.

Nothing is padded and no cache is copied to take a step, so sequences of any length can join and
leave a batch freely, and one can start from another's prefix.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any

import torch
from torch.nn.functional import scaled_dot_product_attention
from transformers import AttentionInterface

IMPLEMENTATION = "pqalib_packed"
_SPARE_POSITIONS = 128


class Unsupported(Exception):
    """The architecture's attention is more than this module computes."""


@dataclass(eq=False)
class History:
    """The keys and values of one sequence so far."""

    tokens: list[Hashable] = field(default_factory=list)  # what each position holds
    # attention module -> (keys, values), each [kv heads, capacity, head size]
    layers: dict[Any, tuple[torch.Tensor, torch.Tensor]] = field(default_factory=dict)

    @property
    def size(self) -> int:
        return sum(part.nbytes for pair in self.layers.values() for part in pair)

    def prefix(self, length: int) -> History:
        """A view with no room to spare, so the first write makes its own copy."""
        layers = {name: (k[:, :length], v[:, :length]) for name, (k, v) in self.layers.items()}
        return History(self.tokens[:length], layers)

    def write(
        self, layer: Any, keys: torch.Tensor, values: torch.Tensor
    ) -> tuple[torch.Tensor, torch.Tensor]:
        """Store new positions after `tokens`, and return all positions up to them."""
        start = len(self.tokens)
        end = start + keys.shape[1]
        stored = self.layers.get(layer) or (keys[:, :0], values[:, :0])
        if stored[0].shape[1] < end:
            stored = (_grown(stored[0], start, end), _grown(stored[1], start, end))
            self.layers[layer] = stored
        stored[0][:, start:end] = keys
        stored[1][:, start:end] = values
        return stored[0][:, :end], stored[1][:, :end]


@dataclass
class Pack:
    """One forward pass: each history, and how many of the row's positions are its."""

    spans: list[tuple[History, int]]
    saw_window: bool = False


def common_length(first: Sequence[Hashable], second: Sequence[Hashable]) -> int:
    pairs = enumerate(zip(first, second, strict=False))
    return next((i for i, (a, b) in pairs if a != b), min(len(first), len(second)))


def _grown(stored: torch.Tensor, used: int, needed: int) -> torch.Tensor:
    larger = stored.new_empty(stored.shape[0], needed + _SPARE_POSITIONS, stored.shape[2])
    larger[:, :used] = stored[:, :used]
    return larger


def _packed_attention(
    module: torch.nn.Module,
    query: torch.Tensor,  # [1, heads, positions, head size]
    key: torch.Tensor,  # [1, kv heads, positions, head size]
    value: torch.Tensor,
    attention_mask: torch.Tensor | None,
    *,
    pack: Pack | None = None,
    scaling: float | None = None,
    sliding_window: int | None = None,
    **more: Any,
) -> tuple[torch.Tensor, None]:
    extras = [attention_mask, *(more.get(n) for n in ("softcap", "s_aux", "position_bias"))]
    if pack is None or any(extra is not None for extra in extras):
        raise Unsupported
    pack.saw_window |= sliding_window is not None
    lengths = [length for _, length in pack.spans]
    pieces = (part[0].split(lengths, dim=1) for part in (query, key, value))
    outputs = []
    for (history, _), queries, new_keys, new_values in zip(pack.spans, *pieces, strict=True):
        keys, values = history.write(module, new_keys, new_values)
        outputs.append(_attend(queries, keys, values, scaling, sliding_window))
    return torch.cat(outputs).unsqueeze(0), None  # [1, positions, heads, head size]


def _attend(
    queries: torch.Tensor,  # [heads, new, head size]
    keys: torch.Tensor,  # [kv heads, all, head size]
    values: torch.Tensor,
    scale: float | None,
    window: int | None,
) -> torch.Tensor:  # [new, heads, head size]
    heads, new, _ = queries.shape
    kv_heads, total, _ = keys.shape
    window = window or total
    if new == 1:
        # Heads that share keys stand in for query positions, so the keys need no repeating.
        grouped = queries.reshape(1, kv_heads, heads // kv_heads, -1)
        seen = keys[None, :, -window:], values[None, :, -window:]
        return scaled_dot_product_attention(grouped, *seen, scale=scale).reshape(1, heads, -1)
    mask = None
    if new < total or window < total:
        mask = torch.ones(new, total, dtype=torch.bool, device=keys.device)
        mask = mask.tril(total - new).triu(total - new - window + 1)
    keys, values = (part.repeat_interleave(heads // kv_heads, dim=0) for part in (keys, values))
    output = scaled_dot_product_attention(
        queries[None], keys[None], values[None], mask, is_causal=mask is None, scale=scale
    )
    return output[0].transpose(0, 1)


AttentionInterface.register(IMPLEMENTATION, _packed_attention)
