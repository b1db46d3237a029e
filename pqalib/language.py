"""Which of the two prompt languages a text is in."""

from __future__ import annotations

import re

LANGUAGES = ("en", "zh")
HAN = "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0002ebef"

_HAN_RUN = re.compile(f"[{HAN}]+")
_LATIN_WORD = re.compile("[A-Za-z]{2,}")


def detect_language(text: str) -> str:
    """Chinese when its characters outnumber Latin words, as they do even among lab values."""
    if text.isascii():
        return "en"
    characters = len("".join(_HAN_RUN.findall(text)))
    return "zh" if characters and characters >= len(_LATIN_WORD.findall(text)) else "en"
