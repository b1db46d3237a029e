"""Record attention while a network runs, without ever forming a sequence-by-sequence matrix.

The network attends with SDPA as usual. Beside that, the few rows that are wanted are worked out
from the same queries and keys, and reduced at once.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

import numpy as np
import torch
from transformers import AttentionInterface, AttentionMaskInterface
from transformers.integrations.sdpa_attention import sdpa_attention_forward
from transformers.masking_utils import sdpa_mask

from pqalib.attention.adapters import Inputs, adapter_for
from pqalib.attention.geometry import NO_TOKEN, View
from pqalib.errors import InputError

_IMPLEMENTATION = "pqalib_capture"
_SCORES_AT_ONCE = 2**20

# (query [batch, head, position, channel], key, mask, scaling)
Observer = Callable[[torch.Tensor, torch.Tensor, torch.Tensor | None, float], None]
_observers: dict[torch.nn.Module, Observer] = {}


class Recording:
    """What `capture` has seen so far. Each forward pass is a step, which predicts one token."""

    def __init__(
        self, visual: torch.Tensor, layers: list[int], heads: list[int], views: Sequence[View]
    ) -> None:
        self.layers, self.heads = layers, heads
        self._visual = visual  # [batch, visual token]: positions in the prompt
        self._views = views
        self._steps: list[torch.Tensor] = []
        self._rows: dict[int, torch.Tensor] = {}
        self._spread = [
            torch.zeros(len(view.own_tokens), *(axis.shape[1] for axis in view.pooling()))
            for view in views
        ]

    @property
    def weights(self) -> np.ndarray:
        """[batch, step, layer, visual token]: the mean over heads, as a share of the attention on
        everything but the first position, which soaks up attention whatever it holds."""
        if not self._steps:
            raise InputError("Nothing was recorded: run the network inside the `with` block.")
        return torch.stack(self._steps, dim=1).numpy()

    @property
    def spread(self) -> list[np.ndarray]:
        """For each view, [its token, row, column]: where the encoder looked to make that token."""
        return [(each / each.sum((1, 2), keepdim=True)).numpy() for each in self._spread]

    @property
    def nbytes(self) -> int:
        return sum(each.nbytes for each in [*self._steps, *self._rows.values(), *self._spread])

    def _see_language(
        self, layer: int, query: torch.Tensor, key: torch.Tensor, mask: Any, scaling: float
    ) -> None:
        if len(query) != len(self._visual) or key.shape[2] <= self._visual.max():
            raise InputError(
                "The network is not reading the captured inputs in full. Use one beam, and a "
                "cache that keeps the whole sequence (no sliding window)."
            )
        causal_only = mask is None and query.shape[2] > 1
        key = key[:, :, : query.shape[2]] if causal_only else key  # a static cache is longer
        last = None if mask is None else mask[:, :, -1:]
        row = _attention(query[:, :, -1:], key, last, scaling)[:, self.heads, 0].mean(1).cpu()
        row[:, 0] = 0
        total = row.sum(-1, keepdim=True).clamp_min(torch.finfo(row.dtype).tiny)
        self._rows[layer] = (row / total).gather(1, self._visual)

    def _end_step(self, _module: Any, _arguments: Any, output: Any) -> None:
        _check_finite(output[0][:, -1])
        if len(self._rows) < len(self.layers):
            raise InputError("This model does not attend through transformers' AttentionInterface.")
        self._steps.append(torch.stack([self._rows.pop(layer) for layer in self.layers], dim=1))

    def _see_encoder(
        self, query: torch.Tensor, key: torch.Tensor, mask: Any, scaling: float
    ) -> None:
        if len(query) != len(self._views):
            raise InputError(f"The encoder read {len(query)} views, not {len(self._views)}.")
        at_once = max(1, _SCORES_AT_ONCE // (key.shape[1] * key.shape[2]))
        masks = None if mask is None else mask.expand(len(query), -1, query.shape[2], -1)
        for i, (view, spread) in enumerate(zip(self._views, self._spread, strict=True)):
            fed = view.tokens != NO_TOKEN
            asking = torch.from_numpy(view.patches[fed])
            owners = torch.from_numpy(np.searchsorted(view.own_tokens, view.tokens[fed]))
            down, across = (torch.from_numpy(axis).float() for axis in view.pooling())
            for start in range(0, len(asking), at_once):
                some = asking[start : start + at_once]
                allowed = None if masks is None else masks[i : i + 1, :, some]
                rows = _attention(query[i : i + 1, :, some], key[i : i + 1], allowed, scaling)
                on_patches = rows[0].mean(0).cpu()[:, torch.from_numpy(view.patches)]
                on_patches /= on_patches.sum((1, 2), keepdim=True)  # without any class token
                spread.index_add_(0, owners[start : start + at_once], down.T @ on_patches @ across)


@contextmanager
def capture(
    network: Any,
    inputs: Inputs,
    *,
    layers: Sequence[int] | None = None,
    heads: Sequence[int] | None = None,
    views: Sequence[View] = (),
) -> Iterator[Recording]:
    """Record the attention on the visual tokens of `inputs` while `network` runs on them.

    `layers` and `heads` are the language model's, counted from 0, or from -1 backwards. With
    `views` from `find_views`, the vision encoder is recorded too. However the block ends, the
    network is left as it was.
    """
    adapter = adapter_for(network.config.model_type)
    language_model = network.get_submodule(adapter.language_model)
    attending = _attention_modules(language_model)
    recording = Recording(
        _visual_positions(inputs, network.config.image_token_id),
        _chosen("layer", layers, len(attending)),
        _chosen("head", heads, language_model.config.num_attention_heads),
        views,
    )
    observers: dict[torch.nn.Module, Observer] = {
        attending[layer]: partial(recording._see_language, layer) for layer in recording.layers
    }
    if views:
        encoding = _attention_modules(network.get_submodule(adapter.encoder))
        observers |= dict.fromkeys(_feeding(encoding, network.config), recording._see_encoder)
    if any(module in _observers for module in attending):
        raise InputError("This network is being captured already; end that `with` block first.")
    with ExitStack() as undo:
        for module, observer in observers.items():
            undo.callback(_observers.pop, module, None)
            _observers[module] = observer
            config = module.config
            undo.callback(setattr, config, "_attn_implementation", config._attn_implementation)
            config._attn_implementation = _IMPLEMENTATION
        undo.enter_context(language_model.register_forward_hook(recording._end_step))
        yield recording


def _chosen(what: str, wanted: Sequence[int] | int | None, count: int) -> list[int]:
    if wanted is None:
        return list(range(count))
    listed = list(wanted) if isinstance(wanted, Sequence | np.ndarray) else [wanted]
    if not listed or not all(
        isinstance(index, int | np.integer) and -count <= index < count for index in listed
    ):
        raise InputError(f"This model has {what}s 0 to {count - 1}; cannot take {wanted!r}.")
    return sorted({int(index) % count for index in listed})


def _attend(
    module: torch.nn.Module,
    query: torch.Tensor,
    key: torch.Tensor,
    value: torch.Tensor,
    attention_mask: torch.Tensor | None,
    **options: Any,
) -> Any:
    if observer := _observers.get(module):
        with torch.no_grad():
            observer(query, key, attention_mask, options.get("scaling") or key.shape[-1] ** -0.5)
    return sdpa_attention_forward(module, query, key, value, attention_mask, **options)


def _attention(query: torch.Tensor, key: torch.Tensor, mask: Any, scaling: float) -> torch.Tensor:
    """[batch, head, query, key], in float32. Neighbouring heads may share their keys."""
    batch, heads, count, channels = query.shape
    grouped = query.float().reshape(batch, key.shape[1], -1, channels) * scaling
    scores = (grouped @ key.float().mT).view(batch, heads, count, -1)
    if mask is not None:
        mask = mask[..., : scores.shape[-1]]
        scores = (
            scores.masked_fill(~mask, -torch.inf) if mask.dtype is torch.bool else scores + mask
        )
    weights = scores.softmax(-1)
    _check_finite(weights.sum())
    return weights


def _check_finite(values: torch.Tensor) -> None:
    if not values.isfinite().all():
        raise InputError(
            "The model's attention is NaN, which usually means that float16 overflowed. Load it "
            'with dtype="bfloat16" or dtype="float32".'
        )


def _attention_modules(part: torch.nn.Module) -> list[Any]:
    return [
        module
        for module in part.modules()
        if type(module).__name__.endswith("Attention") and hasattr(module, "config")
    ]


def _feeding(layers: list[Any], config: Any) -> list[Any]:
    """LLaVA takes its features before the encoder's last layer, which so has no say."""
    taken = np.atleast_1d(getattr(config, "vision_feature_layer", -1))
    return layers[: int((taken % (len(layers) + 1)).max())]


def _visual_positions(inputs: Inputs, image_token: int) -> torch.Tensor:
    is_visual = inputs["input_ids"].cpu() == image_token
    counts = set(is_visual.sum(1).tolist())
    mask = inputs.get("attention_mask")
    if counts == {0}:
        raise InputError("These inputs hold no image.")
    if len(counts) > 1 or (mask is not None and not mask.all()):
        raise InputError("Capture takes prompts of one length and image size, with no padding.")
    return is_visual.nonzero()[:, 1].view(len(is_visual), -1)


AttentionInterface.register(_IMPLEMENTATION, _attend)
AttentionMaskInterface.register(_IMPLEMENTATION, sdpa_mask)
