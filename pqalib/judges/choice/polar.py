"""Replies to a question whose options are yes and no, or true and false."""

from __future__ import annotations

import re
from collections.abc import Mapping

_END = r"(?= ?(?:[.,;:!。\n(—]|- |$))"
_VERBS = "是|有|对|正确|包含|存在|可以|能|会|正常|健康"
_POLES = {
    "yes": re.compile(rf"(?:yes\b(?! (?:or|and) no|/)|(?:true|yeah|yep|(?:{_VERBS})的?){_END})", re.I),
    "no": re.compile(
        rf"(?:no|false|nope|否|没有|无|错误?的?|不(?:{_VERBS})的?){_END}|no (?:it|there|the|this)\b", re.I
    ),
    "maybe": re.compile(rf"(?:maybe|perhaps|possibly|uncertain|也许|可能|不确定){_END}", re.I),
}


def polar_choice(reply: str, options: Mapping[str, str]) -> frozenset[str] | None:
    """The option that the reply's first word agrees with; None for other kinds of option.

    "No" elsewhere in a sentence answers nothing, so any other reply gives the empty set.
    """
    poles = {_pole(text): letter for letter, text in options.items()}
    if None in poles or len(poles) != len(options):
        return None
    sentences = [part.strip(" \"'") for part in re.split(r"[.!。\n]", reply) if part.strip()]
    last = re.sub(r"(?i)^(?:so|therefore|thus|overall|所以|因此),? ?", "", sentences[-1]) if sentences else ""
    said = {_pole(reply.lstrip(" \"'")), _pole(last) if len(last) < 6 else None} - {None}
    if len(said) == 1:
        return frozenset(poles.get(said.pop(), ""))
    return frozenset() if said or not re.search(r"\b[A-C]\b|选", reply) else None


def _pole(text: str) -> str | None:
    return next((pole for pole, pattern in _POLES.items() if pattern.match(text)), None)
