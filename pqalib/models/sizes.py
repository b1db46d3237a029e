"""How many tokens a conversation may be, without the model's tokeniser."""

from __future__ import annotations

import re
from collections.abc import Sequence

from pqalib.language import HAN
from pqalib.models.messages import Message, pictures_in

_HAN_CHARACTER = re.compile(f"[{HAN}]")
_WORD = re.compile("[A-Za-z0-9]+")


def most_tokens(turns: Sequence[Message], extra: str = "") -> int:
    """For budgets. No tokeniser makes more tokens than bytes, and an image can bill 50,000."""
    size = sum(len(text.encode(errors="replace")) + 50 for text in [*_texts(turns), extra])
    return size + 50_000 * len(pictures_in(turns))


def likely_tokens(turns: Sequence[Message], extra: str = "") -> int:
    """For estimates: four letters or one Chinese character a token, and 1,000 an image."""
    text = "".join([*_texts(turns), extra])
    chinese = len(_HAN_CHARACTER.findall(text))
    return chinese + (len(text) - chinese) // 4 + 4 * len(turns) + 1000 * len(pictures_in(turns))


def fewest_tokens(turns: Sequence[Message]) -> int:
    """A server that counts fewer than this has not read the whole prompt."""
    text = " ".join(_texts(turns))
    return int(0.9 * len(_WORD.findall(text)) + 0.4 * len(_HAN_CHARACTER.findall(text)))


def _texts(turns: Sequence[Message]) -> list[str]:
    return [turn.text for turn in turns]
