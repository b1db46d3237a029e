"""A served model behind the model interface. It works around what its server lacks."""

from __future__ import annotations

import json
import threading
from collections.abc import Mapping
from dataclasses import replace
from functools import cache, partial
from typing import Any

from pqalib.errors import InputError, ServiceError, warn
from pqalib.models.api.faults import Fault
from pqalib.models.api.outdated import earlier_forms, is_doubtful, lost_its_temperature
from pqalib.models.api.served import Served
from pqalib.models.api.wire import (
    Completion,
    is_strict,
    option_weights,
    read_completion,
    wire_messages,
)
from pqalib.models.api.workarounds import WARNINGS, Request
from pqalib.models.base import Model, Sampling
from pqalib.models.cache import open_cache
from pqalib.models.messages import Message, pictures_in
from pqalib.models.ranges import check_ranges
from pqalib.models.replies import Choice, Reply, reply_from
from pqalib.models.sizes import fewest_tokens
from pqalib.models.structured import InvalidReply, Schema, json_value

# With less of the first token's probability, the model was about to write something else.
_TRUSTED_MASS = 0.5
_SMALLEST_CONTEXT = 1000  # a lower count of a prompt's tokens is no real count
_OLD_CHOICES = (
    "Some probabilities of {name} were cached by an earlier release, which trusted options that "
    "held as little as 1% of the first token. To ask again, give the model a new revision=."
)


class ApiModel(Served, Model):
    SETTINGS = (*Model.SETTINGS, "frequency_penalty", "presence_penalty", "reasoning_effort")

    def __init__(
        self,
        model: str,
        *,
        max_pixels: int | None = None,
        opens_reasoning: bool | None = None,
        extra_body: Mapping[str, Any] | None = None,
        **options: Any,
    ) -> None:
        check_ranges(max_pixels=max_pixels, opens_reasoning=opens_reasoning)
        self._extra_body = dict(extra_body or {})
        super().__init__(model, **options)
        self._max_pixels, self._opens_reasoning = max_pixels, opens_reasoning
        self._lacks: frozenset[tuple[str, Any]] = frozenset()
        self._warned: set[str] = set()
        self._past_the_limit = 0  # the most tokens that a reply was billed beyond its max_tokens
        self._lock = threading.Lock()

    def describe(self) -> dict[str, Any]:
        given = {"max_pixels": self._max_pixels, "opens_reasoning": self._opens_reasoning}
        return super().describe() | {k: v for k, v in given.items() if v is not None}

    def _request(self, turns: list[Message], **more: Any) -> dict[str, Any]:
        if self._max_pixels and pictures_in(turns):
            more["max_pixels"] = self._max_pixels
        return super()._request(turns, **more)

    def _stored(self, request: dict[str, Any]) -> dict[str, Any] | None:
        found = open_cache().get_each([request, *earlier_forms(request)])
        if (entry := next(filter(None, found), None)) is None:
            return None
        sampling = request.get("sampling", {})
        takes_temperature = not Request([], sampling, self._lacks).lacking("temperature")
        doubtful = is_doubtful(entry, sampling) or (
            takes_temperature and lost_its_temperature(entry)
        )
        if doubtful and not open_cache().get(["confirmed", request]):
            return None
        if entry["status"] == "ok" and "settings" not in entry and 0 in entry["probabilities"]:
            self._warn("old_choices", _OLD_CHOICES.format(name=self.name))
        self._note_answer(entry)
        return dict(self._endpoint.redacted(entry))

    def _store(self, request: dict[str, Any], entry: dict[str, Any]) -> None:
        super()._store(request, entry)
        if is_doubtful(entry, request.get("sampling", {})) or lost_its_temperature(entry):
            open_cache().put(["confirmed", request], True)
        self._note_answer(entry)

    def _note_answer(self, entry: Mapping[str, Any]) -> None:
        """Kept in the cache, since a rerun may meet its rejected cases before its answered ones."""
        if not self._has_answers and entry["status"] in ("ok", "truncated"):
            self._has_answers = True
            if not open_cache().get(self._has_answers_key()):
                open_cache().put(self._has_answers_key(), True)

    def _has_answers_key(self) -> list[Any]:
        return ["has_answers", self._identity(), self.sampling]

    def _generate(self, turns: list[Message], schema: Schema | None, sampling: Sampling) -> Reply:
        if schema is None:
            return self._reply(*self._call(turns, sampling))
        named = {"name": "reply", "schema": schema, "strict": is_strict(schema)}
        held = {"type": "json_schema", "json_schema": named}
        request, outcome = self._call(turns, {**sampling, "response_format": held})
        reply = self._reply(request, outcome)
        began_as_json = reply.text.startswith(("{", "[", '"')) or not reply.text
        if reply.status == "ok" or (reply.status == "truncated" and not began_as_json):
            try:
                json_value(reply.text, schema)
            except InvalidReply:
                if not request.shows_schema:
                    self._remember(request.without("enforced_format"))
                    # Prose that ran to the limit is worth asking again, now with the schema shown.
                    return replace(reply, status="ok")
        return reply

    def _choose(self, turns: list[Message], options: list[str]) -> Choice:
        if Request(turns, {}, self._lacks).lacking("logprobs"):
            return super()._choose(turns, options)
        asked = {"temperature": 1.0, "max_tokens": 1, "logprobs": True, "top_logprobs": 20}
        request, outcome = self._call(turns, asked)
        if isinstance(outcome, Fault) and outcome.kind == "request":
            # Whatever the wording, the request was to blame if the case can be asked another way.
            choice = super()._choose(turns, options)
            if choice.status == "ok":
                self._remember(request.without("logprobs"))
            return choice
        reply = self._reply(request, outcome)
        if isinstance(outcome, Fault) or reply.status in ("refused", "too_long"):
            return Choice.failed(options, reply)
        weights = option_weights(outcome.first_tokens, options)
        if (mass := sum(weights)) >= _TRUSTED_MASS:
            shares = tuple(weight / mass for weight in weights)
            return Choice(shares, usage=reply.usage, settings=reply.settings)
        if not outcome.first_tokens:
            self._remember(request.without("logprobs"))
        choice = super()._choose(turns, options)
        return replace(choice, usage=reply.usage + choice.usage)

    def _call(self, turns: list[Message], asked: Sampling) -> tuple[Request, Completion | Fault]:
        """(the request that was sent last, its outcome), changing what the server rejects."""
        request = Request(turns, {**asked, **self._extra_body}, self._lacks)
        schema = json.dumps(asked["response_format"]) if "response_format" in asked else ""
        while True:
            limit = request.limit or asked["max_tokens"]
            charge = self._charge(turns, self._most_written(limit), schema)
            body = cache(partial(self._body, request))
            outcome = self._endpoint.post("chat.completions", body, read_completion, charge)
            if not isinstance(outcome, Fault):
                # Only now is it sure that the changes were what the server wanted.
                self._remember(request)
                beyond = (outcome.own_usage.output_tokens or 0) - limit
                self._past_the_limit = max(self._past_the_limit, beyond)
                return request, outcome
            if (mended := request.mended(outcome)) is None:
                charge.count_failure(outcome.usage)
                return request, outcome
            request = mended

    def _body(self, request: Request) -> dict[str, Any]:
        messages = wire_messages(request.messages(), self._max_pixels)
        return {"messages": messages, **request.settings()}

    def _most_written(self, limit: int) -> int:
        """Some servers let a model think beyond its max_tokens, and bill that too."""
        replies, thinking = (self._extra_body.get(name) for name in ("n", "thinking_budget"))
        most = limit * (replies if isinstance(replies, int) else 1)
        return max(
            most + (thinking if isinstance(thinking, int) else 0), limit + self._past_the_limit
        )

    def _reply(self, request: Request, outcome: Completion | Fault) -> Reply:
        sent = self._endpoint.redacted(request.record())
        if isinstance(outcome, Fault):
            return self._failure(request, outcome, sent)
        sent["served_model"] = outcome.served_model
        # Ollama drops what does not fit its context, and only its token count shows that.
        read = outcome.own_usage.input_tokens or 0
        if _SMALLEST_CONTEXT <= read < fewest_tokens(request.turns):
            detail = f"The server cut the prompt to {read} tokens; raise its context length."
            return Reply(status="too_long", usage=outcome.usage, detail=detail, settings=sent)
        at_limit = (outcome.own_usage.output_tokens or 0) >= request.limit > 0
        reply = reply_from(
            outcome.text,
            cut_off=outcome.finish == "length" or (at_limit and not outcome.finish),
            usage=outcome.usage,
            reasoning=outcome.reasoning,
            settings=sent,
        )
        if outcome.finish == "refused":
            detail = outcome.refusal or "A content filter stopped the reply."
            return replace(reply, status="refused", detail=detail)
        if not outcome.reasoning:
            self._learn_from(outcome.text)
        return reply

    def _failure(self, request: Request, fault: Fault, sent: Sampling) -> Reply:
        if fault.kind == "images" and pictures_in(request.turns):
            raise InputError(
                f"{self.name} does not take these images ({fault.message}). Use a vision-language "
                "model; for one that takes a single image, pass max_images=1."
            )
        rejected = fault.kind in ("request", "unknown") and self._endpoint.rejects_everything()
        if rejected and not open_cache().get(self._has_answers_key()):
            raise ServiceError(f"{self.name} rejects every request: {fault.message}")
        status = fault.kind if fault.kind in ("too_long", "refused") else "error"
        return Reply(status=status, usage=fault.usage, detail=fault.message, settings=sent)

    def _remember(self, request: Request) -> None:
        with self._lock:
            self._lacks |= request.lacks
        for feature in sorted(
            {name for name, _ in request.lacks} | ({"room"} if request.room else set())
        ):
            self._warn(feature, f"The server of {self.name} {WARNINGS[feature]}.")

    def _warn(self, topic: str, message: str) -> None:
        with self._lock:
            if topic in self._warned:
                return
            self._warned.add(topic)
        warn(message)
