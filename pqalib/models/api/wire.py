"""The chat-completions format, to and from our own records."""

from __future__ import annotations

import json
import math
from collections.abc import Mapping
from typing import Any

from pqalib.models.base import Sampling
from pqalib.models.messages import Message, with_note, without_system_role
from pqalib.models.replies import Reply, Usage, reply_from
from pqalib.models.sizes import fewest_tokens
from pqalib.prompts import prompt

_SMALLEST_CONTEXT = 1000  # a lower count is a server that does not really count


def wire_messages(turns: list[Message], asked: Sampling, lacks: set[str]) -> list[dict[str, Any]]:
    if "response_format" in asked and lacks & {"response_format", "ignored_format"}:
        schema = json.dumps(asked["response_format"]["json_schema"]["schema"], ensure_ascii=False)
        turns = with_note(turns, prompt("model/schema", schema=schema))
    if "system" in lacks:
        turns = without_system_role(turns)
    return [{"role": turn.role, "content": _wire_content(turn)} for turn in turns]


def _wire_content(turn: Message) -> str | list[dict[str, Any]]:
    if not turn.pictures:
        return turn.text
    return [
        {"type": "text", "text": part}
        if isinstance(part, str)
        else {"type": "image_url", "image_url": {"url": part.data_url()}}
        for part in turn.parts
    ]


def read_reply(completion: Mapping[str, Any], settings: Sampling) -> Reply:
    choice = completion["choices"][0]
    message, counts = choice.get("message") or {}, completion.get("usage") or {}
    usage = Usage(counts.get("prompt_tokens"), counts.get("completion_tokens"))
    used = {**settings, "served_model": completion.get("model")}
    if "response_format" in used:
        used["response_format"] = used["response_format"].get("type")
    text = message.get("content") or ""
    if isinstance(text, list):
        text = "".join(part.get("text", "") for part in text if part.get("type") == "text")
    if message.get("refusal") or choice.get("finish_reason") == "content_filter":
        detail = message.get("refusal") or "A content filter stopped the reply."
        return Reply(text, "", "refused", usage, detail, used)
    return reply_from(
        text,
        cut_off=choice.get("finish_reason") == "length",
        usage=usage,
        reasoning=str(message.get("reasoning_content") or message.get("reasoning") or ""),
        settings=used,
    )


def read_embeddings(text: str, count: int) -> dict[str, Any] | None:
    """None unless the reply holds `count` vectors of one length, each with a direction."""
    try:
        reply = json.loads(text)
        rows = sorted(reply["data"], key=lambda row: row.get("index") or 0)
        vectors = [[float(number) for number in row["embedding"]] for row in rows]
        counts = reply.get("usage") or {}
        tokens = counts.get("prompt_tokens") or counts.get("total_tokens")
    except (ValueError, LookupError, TypeError, AttributeError):
        return None
    if len(vectors) != count or len(set(map(len, vectors))) != 1:
        return None
    if not all(0 < math.hypot(*vector) < math.inf for vector in vectors):
        return None
    return {"vectors": vectors, "usage": Usage(tokens if isinstance(tokens, int) else None, 0)}


def unless_cut(reply: Reply, turns: list[Message]) -> Reply:
    """Ollama drops what does not fit its context, and only its token count shows that."""
    read = reply.usage.input_tokens or 0
    if _SMALLEST_CONTEXT <= read < fewest_tokens(turns):
        detail = f"The server cut the prompt to {read} tokens; raise its context length."
        return Reply(status="too_long", usage=reply.usage, detail=detail)
    return reply


def option_weights(first_tokens: list[dict[str, Any]], options: list[str]) -> list[float]:
    """Each option's share of the first token; none at all if a likely token fits several."""
    weights = [0.0] * len(options)
    for entry in first_tokens:
        token, probability = entry["token"].strip(), math.exp(entry["logprob"])
        # Case counts for a lone letter: "a" is a word, not option A.
        spellings = {token, token.lower(), token.capitalize()} if len(token) > 1 else {token}
        begun = [i for i, o in enumerate(options) if token and o.startswith(tuple(spellings))]
        if len(begun) == 1:
            weights[begun[0]] += probability
        elif begun and probability > 0.01:
            return []
    return weights


def is_strict(schema: Any) -> bool:
    """OpenAI enforces only schemas whose objects are closed and have no optional field."""
    if isinstance(schema, list):
        return all(map(is_strict, schema))
    if not isinstance(schema, Mapping):
        return True
    if schema.get("type") == "object":
        closed = schema.get("additionalProperties") is False
        if not closed or set(schema.get("required", ())) != set(schema.get("properties", ())):
            return False
    return all(map(is_strict, schema.values()))
