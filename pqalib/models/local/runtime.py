"""A loaded model: it turns calls into jobs, and finished jobs into replies."""

from __future__ import annotations

import json
import math
import sys
import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import transformers

from pqalib.errors import InputError, warn
from pqalib.models.base import Sampling
from pqalib.models.cpu import prepack_linear_layers, release_freed_memory, unpack_linear_layers
from pqalib.models.local import int8
from pqalib.models.local.batching import BatchingEngine
from pqalib.models.local.chat import Chat, Prompt
from pqalib.models.local.engines import Engine, PlainEngine, is_out_of_memory
from pqalib.models.local.jobs import Job, Scoring, Writing
from pqalib.models.local.loading import end_tokens, load_chat_model
from pqalib.models.local.packing import Unsupported
from pqalib.models.local.precision import sharpen_logits
from pqalib.models.local.vision import Vision
from pqalib.models.messages import Message
from pqalib.models.replies import Choice, Reply, Usage, reply_from
from pqalib.models.structured import Schema

if TYPE_CHECKING:
    from pqalib.models.local.model import LocalModel

_TRUSTED_MASS = 0.5


class Runtime:
    def __init__(self, model: LocalModel) -> None:
        processor, network = load_chat_model(model, pack=True)
        self.chat = Chat(processor, model.name, model.template_options)
        text = network.config.get_text_config()
        lengths = ("max_position_embeddings", "seq_length", "max_seq_len")
        self.context = next((getattr(text, n) for n in lengths if getattr(text, n, 0)), sys.maxsize)
        self._vocabulary_size = text.vocab_size
        self._end_tokens = end_tokens(self.chat.tokenizer, network)
        # A checkpoint's own repetition penalty and the like would apply without being recorded.
        network.generation_config = transformers.GenerationConfig(pad_token_id=0)
        vision = Vision(network, processor, model._identity())
        sharpen_logits(network)
        try:
            batching = BatchingEngine.checked(network, vision, model.concurrency)
        except Unsupported as reason:
            batching = None
            unpack_linear_layers(network)  # its own code may read their weights at every step
            warn(f"{model.name} runs one call at a time, which is slower: {reason}")
        self._needs_pixels = batching is None
        if model.quantize:
            int8.quantize(network, model.name)  # after the probe, whose tolerance is float32's
        if batching and model.device == "cpu":
            prepack_linear_layers(network)
            release_freed_memory()
        self.engine: Engine = batching or PlainEngine(network)
        self._grammar_tokenizer: Any = None
        self._lock = threading.Lock()

    def generate(self, turns: list[Message], schema: Schema | None, sampling: Sampling) -> Reply:
        prompt = self.chat.encode(turns, think=schema is None, pixels=self._needs_pixels)
        steps = min(sampling["max_tokens"], self.context - len(prompt.ids))
        grammar = None if schema is None else self._grammar(schema)
        job = Writing(prompt, steps, sampling, self._end_tokens, self.chat.decode, grammar)
        if failure := self._run([job], prompt, needed=1):
            return failure
        answer, reasoning, _ = job.reply()
        return reply_from(
            self.chat.without_controls(answer),
            reasoning=self.chat.without_controls(reasoning),
            cut_off=job.cut_off,
            usage=Usage(len(prompt.ids), len(job.written)),
            settings={**sampling, "max_tokens": steps},
        )

    def choose(self, turns: list[Message], options: list[str]) -> Choice:
        prompt = self.chat.encode(turns, think=False, pixels=self._needs_pixels)
        paths = [tuple(self.chat.reply_tokens(option)) for option in options]
        if len(set(paths)) < len(paths) or not all(paths):
            raise InputError(f"This model's tokeniser cannot tell {options} apart.")
        stems = sorted({path[:-1] for path in paths})
        watched = {token for path in paths for token in path} | self.chat.markers
        # Options of one token, such as letters, all come from a single pass.
        longest = [stem for stem in stems if not any(_extends(other, stem) for other in stems)]
        jobs = [Scoring(prompt, stem, watched) for stem in longest]
        if failure := self._run(jobs, prompt, needed=max(map(len, paths))):
            return Choice.failed(options, failure)
        steps = {path: value for job in jobs for path, value in job.log_probabilities.items()}
        usage = Usage(len(prompt.ids), 0)
        if sum(math.exp(steps[token,]) for token in self.chat.markers) > 0.5:
            detail = "It reasons before it answers, so its first token is no answer."
            return Choice.failed(options, Reply(status="unparsed", usage=usage, detail=detail))
        mass = sum(math.exp(steps[first]) for first in {path[:1] for path in paths})
        doubt = f"The options hold {mass:.0%} of the first token's probability."
        totals = [sum(steps[path[: i + 1]] for i in range(len(path))) for path in paths]
        weights = {path: math.exp(t - max(totals)) for path, t in zip(paths, totals, strict=True)}
        # A reply that goes on to "10" did not choose "1".
        for path in sorted(paths, key=len, reverse=True):
            longer = sum(weights[other] for other in paths if _extends(other, path))
            weights[path] = max(0.0, weights[path] - longer)
        shares = tuple(weights[path] / sum(weights.values()) for path in paths)
        return Choice(shares, usage=usage, detail=doubt if mass < _TRUSTED_MASS else "")

    def _run(self, jobs: Sequence[Job], prompt: Prompt, needed: int) -> Reply | None:
        """None once the jobs are done, or the reply that says why they could not be."""
        if len(prompt.ids) + needed > self.context:
            detail = f"The prompt has {len(prompt.ids)} tokens; the context holds {self.context}."
            return Reply(status="too_long", detail=detail)
        try:
            self.engine.run(jobs)
        except (RuntimeError, MemoryError) as error:
            if not is_out_of_memory(error):
                raise
            return Reply(status="error", detail=f"Out of memory on {len(prompt.ids)} tokens.")
        return None

    def _grammar(self, schema: Schema) -> Any:
        import llguidance.hf

        with self._lock:
            if self._grammar_tokenizer is None:
                size = max(self._vocabulary_size, len(self.chat.tokenizer))
                self._grammar_tokenizer = llguidance.hf.from_tokenizer(
                    self.chat.tokenizer, size, self._end_tokens
                )
        # Free white space lets a small model write blanks until its token limit.
        spacing = {"whitespace_flexible": False, "item_separator": ", ", "key_separator": ": "}
        grammar = llguidance.LLMatcher.grammar_from_json_schema(json.dumps(schema), spacing)  # type: ignore[arg-type]
        matcher = llguidance.LLMatcher(self._grammar_tokenizer, grammar, log_level=0)
        if matcher.is_error():
            raise InputError(f"This schema cannot be enforced: {matcher.get_error()}")
        return matcher


def _extends(longer: tuple[int, ...], start: tuple[int, ...]) -> bool:
    return len(longer) > len(start) and longer[: len(start)] == start
