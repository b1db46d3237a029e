"""What a server's error means: stop the run, try again, change the request, or give a status."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Literal

Kind = Literal[
    "key", "quota", "model", "images", "too_long", "refused", "rate", "passing", "request"
]

# In order: servers disagree on status codes, so the words decide first.
_WORDINGS: list[tuple[Kind, str]] = [
    ("quota", r"insufficient[_ ](user_)?(quota|balance|credit)|arrearage|credit balance|余额不足"),
    ("quota", r"quota exceeded.{0,120}limit: 0\b"),
    ("request", r"not allowed to request logprobs"),
    ("key", r"(invalid|incorrect)[_ ]api[_ ]?key|api[_ ]key (is )?(not valid|invalid)"),
    ("rate", r"rate[_ ]limit|too many requests"),
    ("model", r"model_not_found|model\b.{0,120}(does not exist|not exist|not found)|unknown model"),
    (
        "too_long",
        r"context[_ ](length|size|window)|maximum (model|context) length|(prompt|input) is too long"
        r"|range of input length|input token count.{0,40}exceeds",
    ),
    (
        "refused",
        r"content[_ ](filter|policy|management|exists risk)|data_?inspection_?failed"
        r"|inappropriate content|invalid_prompt|敏感内容",
    ),
    (
        "images",
        r"not (a )?multimodal|(not|n't) support (image|vision)s?(?! (format|type))"
        r"|image(_url| input)s?\b.{0,20}(only|not) supported|at most \d+ image|variant .image_url",
    ),
]
_CODES: dict[int, Kind] = {
    401: "key",
    402: "quota",
    403: "key",
    404: "model",
    405: "model",
    408: "passing",
    409: "passing",
    413: "too_long",
    429: "rate",
}


@dataclass(frozen=True)
class Fault:
    kind: Kind
    message: str
    retry_after: float = 0.0


def classify(status_code: int, body: str) -> Kind:
    for kind, wording in _WORDINGS:
        if re.search(wording, body, re.IGNORECASE):
            return kind
    if 300 <= status_code < 400:
        return "model"
    return _CODES.get(status_code, "request" if 400 <= status_code < 500 else "passing")


def room_for_reply(fault: Fault, max_tokens: int) -> int:
    """vLLM rejects a prompt that fits if `max_tokens` more would not. How many would; else 0."""
    context = re.search(r"maximum context length is (\d+)", fault.message)
    prompt = re.search(r"(at least )?(\d+) (?:in the messages|input tokens)", fault.message)
    if fault.kind != "too_long" or not context or not prompt:
        return 0
    room = int(context[1]) - int(prompt[2])
    return min(room, max_tokens // 2) if prompt[1] else room
