"""The fast way to run jobs: a rolling batch that computes each shared prefix and image once."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any

import torch

from pqalib.models.local.chat import Prompt
from pqalib.models.local.engines import Engine, is_out_of_memory, on_model
from pqalib.models.local.jobs import Job
from pqalib.models.local.packing import IMPLEMENTATION, History, Pack, common_length
from pqalib.models.messages import Picture

PREFILL_TOKENS_PER_STEP = 1024
KEPT_PREFIX_BYTES = 1 << 29
KEPT_PREFIXES = 64
KEPT_IMAGE_BYTES = 1 << 28
# A shorter shared stretch is not worth waiting a step for.
_WORTH_WAITING = 24
# These only swap image features for placeholder tokens; others change positions or masks too.
_VISION_TYPES = {"idefics3", "smolvlm", "llava"}


@dataclass(eq=False)
class _Row:
    job: Job
    prompt: list[Hashable]  # token ids, but (image digest, n) for an image's nth token
    history: History = field(default_factory=History)

    @property
    def unread(self) -> list[Hashable]:
        return [*self.prompt, *self.job.written][len(self.history.tokens) :]


class BatchingEngine(Engine):
    def __init__(self, network: Any, processor: Any, batch_size: int) -> None:
        super().__init__(network)
        self._processor = processor
        self._batch_size = batch_size
        self._prefill_tokens = PREFILL_TOKENS_PER_STEP
        self._rows: list[_Row] = []
        self._finished: list[History] = []  # oldest first
        self._images: OrderedDict[str, torch.Tensor] = OrderedDict()

    @classmethod
    def if_it_fits(cls, network: Any, processor: Any, batch_size: int) -> BatchingEngine | None:
        """An engine, if packed attention gives this model's own logits on a probe."""
        config, text = network.config, network.config.get_text_config()
        rope = str(getattr(text, "rope_parameters", ""))
        by_length = "dynamic" in rope or "longrope" in rope or "mrope" in rope
        other_vision = hasattr(config, "vision_config") and config.model_type not in _VISION_TYPES
        if by_length or other_vision or getattr(text, "attention_chunk_size", None):
            return None
        engine, own = cls(network, processor, batch_size), text._attn_implementation
        try:
            with torch.inference_mode():
                if engine._passes_probe():
                    return engine
        except Exception:
            pass  # However it fails, the plain engine is the answer.
        engine._use(own)
        return None

    def _use(self, implementation: str) -> None:
        self.network.config.get_text_config()._attn_implementation = implementation

    def _passes_probe(self) -> bool:
        first, second = [5, 9, 14, 3, 11, 7], [12, 4, 8, 6]
        own = [
            self.network(input_ids=torch.tensor([ids], device=self.network.device)).logits[0, -1]
            for ids in (first, second)
        ]
        self._use(IMPLEMENTATION)
        a, b = History(), History()
        self._forward([(a, first[:3]), (b, second[:3])])
        packed, pack = self._forward([(a, first[3:]), (b, second[3:])])
        window = getattr(self.network.config.get_text_config(), "sliding_window", None)
        expected = torch.stack(own).float()
        tolerance = 1e-3 if self.network.dtype == torch.float32 else 5e-2
        close = (packed.float() - expected).abs().max() <= tolerance * expected.abs().max()
        return bool(close) and (pack.saw_window or not window)

    def _busy(self) -> bool:
        return bool(self._rows)

    def _step(self) -> None:
        self._rows = [row for row in self._rows if not row.job.abandoned]
        try:
            self._admit()
            if self._rows:
                self._advance()
        except Exception as error:
            self._recover(error)

    def _admit(self) -> None:
        room = self._prefill_tokens - sum(len(row.unread) for row in self._rows)
        put_off: list[Job] = []
        while self._waiting and room > 0 and len(self._rows) < self._batch_size:
            job = self._waiting.popleft()
            if job.abandoned:
                continue
            try:
                row = self._start(job)
            except Exception as error:
                self._waiting.extendleft(reversed(put_off))
                if is_out_of_memory(error) and self._rows:
                    self._waiting.appendleft(job)
                    raise
                job.finish(error)
                return
            if row is None:
                put_off.append(job)
            else:
                self._rows.append(row)
                room -= len(row.unread)
        self._waiting.extendleft(reversed(put_off))

    def _start(self, job: Job) -> _Row | None:
        """A row that begins from the longest known prefix; None if a longer one is on its way."""
        tokens = self._tokens(job.prompt)
        wanted = tokens[:-1]  # the last is always read, for its logits
        known = [*self._finished, *(row.history for row in self._rows)]
        best = max(known, key=lambda h: common_length(h.tokens, wanted), default=History())
        length = common_length(best.tokens, wanted)
        if any(common_length(row.prompt, wanted) >= length + _WORTH_WAITING for row in self._rows):
            return None
        return _Row(job, tokens, best.prefix(length))

    def _advance(self) -> None:
        spans = [(row.history, row.unread[: self._prefill_tokens]) for row in self._rows]
        logits, _ = self._forward(spans)
        for row, own in zip(list(self._rows), logits, strict=True):
            if not row.unread and not row.job.advance(own):
                self._rows.remove(row)
                self._keep(row.history)
                row.job.finish()
        self._forget_images()

    def _forward(
        self, spans: Sequence[tuple[History, Sequence[Hashable]]]
    ) -> tuple[torch.Tensor, Pack]:
        """Read each span after its history; logits [span, vocabulary] at its last position."""
        device = self.network.device
        tokens = [token for _, span in spans for token in span]
        positions = [len(h.tokens) + i for h, span in spans for i in range(len(span))]
        ends = torch.tensor([len(span) for _, span in spans], device=device).cumsum(0) - 1
        pack = Pack([(history, len(span)) for history, span in spans])
        output = self.network(
            **self._inputs(tokens),
            position_ids=torch.tensor([positions], device=device),
            use_cache=False,
            logits_to_keep=ends,
            pack=pack,
        )
        for history, span in spans:
            history.tokens.extend(span)
        return output.logits[0], pack

    def _inputs(self, tokens: Sequence[Any]) -> dict[str, torch.Tensor]:
        text = [token if isinstance(token, int) else 0 for token in tokens]
        ids = torch.tensor([text], device=self.network.device)
        visual = {i: token for i, token in enumerate(tokens) if not isinstance(token, int)}
        if not visual:
            return {"input_ids": ids}
        embedded = self.network.get_input_embeddings()(ids)
        features = torch.stack([self._images[image][n] for image, n in visual.values()])
        embedded[0, list(visual)] = features.to(embedded)
        return {"inputs_embeds": embedded}

    def _tokens(self, prompt: Prompt) -> list[Hashable]:
        if not prompt.pictures:
            return list(prompt.ids)
        visual = []
        for picture in prompt.pictures:
            if picture.digest not in self._images:
                self._images[picture.digest] = self._encode(picture)
            self._images.move_to_end(picture.digest)
            visual += [(picture.digest, n) for n in range(len(self._images[picture.digest]))]
        placeholder = self.network.config.image_token_id
        if prompt.ids.count(placeholder) != len(visual):
            raise RuntimeError("The processor and the model disagree on an image's token count.")
        remaining = iter(visual)
        return [next(remaining) if token == placeholder else token for token in prompt.ids]

    def _encode(self, picture: Picture) -> torch.Tensor:  # [visual tokens, hidden size]
        pixels = self._processor.image_processor(images=[picture.open()], return_tensors="pt")
        names = ("pixel_values", "pixel_attention_mask")
        inputs = {name: on_model(pixels[name], self.network) for name in names if name in pixels}
        features = self.network.get_image_features(**inputs, return_dict=True).pooler_output
        return torch.cat([part.reshape(-1, part.shape[-1]) for part in features])

    def _keep(self, history: History) -> None:
        self._finished = [*self._finished, history][-KEPT_PREFIXES:]
        while sum(kept.size for kept in self._finished) > KEPT_PREFIX_BYTES:
            del self._finished[0]

    def _forget_images(self) -> None:
        in_use = {picture.digest for row in self._rows for picture in row.job.prompt.pictures}
        for digest in [digest for digest in self._images if digest not in in_use]:
            if sum(features.nbytes for features in self._images.values()) <= KEPT_IMAGE_BYTES:
                return
            del self._images[digest]

    def _recover(self, error: Exception) -> None:
        """Out of memory: halve the batch, or a lone row's bite, and go on where each row was."""
        rows, self._rows, self._finished = self._rows, [], []
        if not is_out_of_memory(error) or (len(rows) <= 1 and self._prefill_tokens <= 64):
            self._prefill_tokens = PREFILL_TOKENS_PER_STEP
            for row in rows:
                row.job.finish(error)
            return
        if len(rows) > 1:
            self._batch_size = len(rows) // 2
        else:
            self._prefill_tokens //= 2
        self._waiting.extendleft(row.job for row in reversed(rows))
