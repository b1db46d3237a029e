"""Parting a model's private reasoning from its answer."""

from __future__ import annotations

import re

_OPEN = re.compile(r"<(?:think|thinking|thought)>", re.IGNORECASE)
_CLOSE = re.compile(r"</(?:think|thinking|thought)>", re.IGNORECASE)


def split_reasoning(text: str) -> tuple[str, str]:
    """(answer, reasoning).

    Some chat templates open the block themselves, so a closing tag alone ends reasoning too.
    A block that was cut off before it closed holds no answer.
    """
    answer, reasoning = [], []
    *closed, last = _CLOSE.split(text)
    for piece in closed:
        before, *inside = _OPEN.split(piece)
        if inside:
            answer.append(before)
        reasoning.extend(inside or [before])
    before, *inside = _OPEN.split(last)
    answer.append(before)
    reasoning.extend(inside)
    return "".join(answer).strip(), "\n".join(part.strip() for part in reasoning).strip()
