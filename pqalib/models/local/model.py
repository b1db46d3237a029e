"""A transformers model behind the model interface. Its weights load on the first cache miss."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from functools import cached_property
from importlib.util import find_spec
from typing import Any

from pqalib.errors import InputError, check_choice, check_choices, warn
from pqalib.models.base import Model, Sampling
from pqalib.models.checkpoint import Checkpoint, find_checkpoint, pick_device, pick_dtype
from pqalib.models.messages import Message, Messages
from pqalib.models.ranges import check_ranges
from pqalib.models.reasoning import is_marker
from pqalib.models.replies import Choice, Reply
from pqalib.models.structured import Schema

DTYPES = ("float32", "bfloat16", "float16")
QUANTIZATIONS = ("int8",)
# Trained on one image at a time.
_SINGLE_IMAGE_TYPES = {"llava", "llava_next", "mllama", "instructblip", "blip-2", "paligemma"}
_TILING_TYPES = {"idefics2", "idefics3", "smolvlm"}


class LocalModel(Model):
    SETTINGS = (*Model.SETTINGS, "top_k")
    local = True
    elicitation = "logits"

    def __init__(
        self,
        source: str,
        *,
        extra_body: Mapping[str, Any] | None = None,
        device: str | None = None,
        dtype: str | None = None,
        quantize: str | None = None,
        batch_size: int = 32,
        image_splitting: bool | None = None,
        trust_remote_code: bool = False,
        **options: Any,
    ) -> None:
        check_choice("dtype", dtype or "float32", DTYPES)
        check_choice("quantize", quantize or "int8", QUANTIZATIONS)
        check_choices(
            "extra_body key for a local model:", extra_body or (), ["chat_template_kwargs"]
        )
        check_ranges(batch_size=batch_size)
        self.checkpoint = find_checkpoint(source, options.get("revision"), adapter_allowed=True)
        if self.checkpoint.has_adapter and not find_spec("peft"):
            raise InputError(
                f'{source} holds an adapter, such as LoRA, which needs peft: pip install ".[lora]" '
                "in pqalib's folder, or pip install peft."
            )
        config = self.checkpoint.config
        if config.get("is_encoder_decoder"):
            raise InputError(f"{source} is an encoder-decoder model; hf: takes chat models.")
        self.id, self.concurrency = f"hf:{self.checkpoint.source}", batch_size
        self.name = "-".join(filter(None, [self.checkpoint.name, quantize]))
        self.max_images = 1 if config.get("model_type") in _SINGLE_IMAGE_TYPES else None
        super().__init__(**options)
        self.sees_images = "vision_config" in config
        if not self.sees_images:
            self.max_images = 0
        self.trust_remote_code = trust_remote_code
        self.template_options = dict((extra_body or {}).get("chat_template_kwargs", {}))
        self._set(device=device, dtype=dtype)
        self._image_splitting, self.quantize = image_splitting, quantize
        if quantize and (self.device, self.dtype) != ("cpu", "float32"):
            raise InputError(
                f'quantize="{quantize}" is for float32 on a CPU, not {self.dtype} on '
                f'{self.device}. Pass device="cpu" and no dtype, or leave quantize out.'
            )

    @cached_property
    def device(self) -> str:
        return pick_device()

    @cached_property
    def dtype(self) -> str:
        return pick_dtype(self.device)

    @cached_property
    def image_options(self) -> dict[str, bool]:
        """Tiles make an image 17 times the work, which on a CPU is most of a minute."""
        if self._image_splitting is not None:
            return {"do_image_splitting": self._image_splitting}
        tiles = self.checkpoint.config.get("model_type") in _TILING_TYPES
        return {"do_image_splitting": False} if tiles and self.device == "cpu" else {}

    @cached_property
    def tokenizer_source(self) -> Checkpoint:
        """An adapter may bring a tokenizer and chat template of its own."""
        own, base = self.checkpoint, self.checkpoint.base
        images = ["preprocessor_config.json", "processor_config.json"]
        files = images if self.sees_images else ["tokenizer_config.json"]
        return own if base is None or any(map(own.file, files)) else base

    def choose(self, messages: Messages, options: Sequence[str]) -> Choice:
        choice = super().choose(messages, options)
        # Here, so that a choice from the cache warns too.
        if choice.status == "ok" and choice.detail:
            warn(
                f"{self.name} would mostly begin its reply with none of the options, so their "
                "probabilities may not be its answer. Where you can, read what it writes instead, "
                'as with method="generate".'
            )
        return choice

    def _identity(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "revision": self.checkpoint.revision,
            "dtype": self.dtype,
            **({"quantize": self.quantize} if self.quantize else {}),
            **self._adapter_and_markers,
            **self.image_options,
            **({"chat_template_kwargs": self.template_options} if self.template_options else {}),
            **({"trust_remote_code": True} if self.trust_remote_code else {}),
        }

    @cached_property
    def _adapter_and_markers(self) -> dict[str, Any]:
        """Set only where it applies, so that other models keep their cached replies."""
        identity: dict[str, Any] = {}
        if self.checkpoint.has_adapter:
            base = self.checkpoint.base or self.checkpoint
            identity["adapter_on"] = f"hf:{base.source}@{base.revision}"
        # pqalib 0.2.0 hid these tokens, and cached the reasoning as part of the answer.
        special = self.tokenizer_source.special_tokens() - {"<think>", "</think>"}
        if markers := sorted(filter(is_marker, special)):
            identity["reasoning_tokens"] = " ".join(markers)
        return identity

    def _generate(self, turns: list[Message], schema: Schema | None, sampling: Sampling) -> Reply:
        charge = self._charge(turns, sampling["max_tokens"], json.dumps(schema) if schema else "")
        return charge.pay(lambda: self._loaded().generate(turns, schema, sampling))

    def _choose(self, turns: list[Message], options: list[str]) -> Choice:
        return self._charge(turns, 0).pay(lambda: self._loaded().choose(turns, options))

    def _load(self) -> Any:
        from pqalib.models.local.runtime import Runtime

        return Runtime(self)
