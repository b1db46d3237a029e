"""The answer key, however it was typed, as option letters."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from pqalib.data.files.marks import unmarked
from pqalib.data.files.options import Options, from_text
from pqalib.errors import InputError

_LEAD = re.compile(
    r"^\W*(?:正确|参考|标准)?(?:答案|选项|选|(?:correct )?answers?|option|choice)[是为]?", re.I
)
_BETWEEN = re.compile(r"\band\b|[和及与\s,、;/&+|.。:()\[\]【】'\"]+", re.I)
_LETTER_THEN_TEXT = re.compile(r"\(?([A-Za-z])(?:\s*[.、:)(–—-]|\s|(?=[^\x00-\x7f]))\s*(.+)", re.S)
_IN_STEM = re.compile(r"[(（]\s*([A-ZＡ-Ｚ](?:[\s、,，]*[A-ZＡ-Ｚ])*)\s*[)）]")
_TICKED = re.compile(r"\s*(?:[(（\[【](?:正确答案|答案|correct(?: answer)?)[)）\]】]|[✓✔√])$", re.I)


@dataclass(slots=True)
class Key:
    """Every way to read one typed key. Which is meant may depend on the file's other keys."""

    typed: str
    readings: dict[str, str]  # "letters", "text", "from 0" or "from 1" -> option letters


def read_key(typed: str, options: Options, base: int | None = None) -> Key:
    texts = options.texts
    if base is None and typed in texts and typed not in texts.values():
        return Key(typed, {"letters": typed})
    text = unicodedata.normalize("NFKC", typed).strip()
    readings = {}
    bare = _LEAD.sub("", text)
    tokens = [token for token in _BETWEEN.split(re.sub(r"\.0\b", "", bare)) if token]
    letters = "".join(tokens).upper()
    if base is None and set(letters) <= set(texts) and 0 < len(letters) == len(set(letters)):
        readings["letters"] = "".join(sorted(letters))
    if (
        tokens
        and all(t.isdecimal() and len(t) < 3 for t in tokens)
        and not re.search(r"\.[1-9]", bare)
    ):
        for start in (0, 1) if base is None else (base,):
            by_index = dict(enumerate(texts, start))
            if all(int(token) in by_index for token in tokens):
                readings[f"from {start}"] = "".join(sorted({by_index[int(t)] for t in tokens}))
        if options.numbered and "from 1" in readings:
            readings.pop("from 0", None)
    if base is None and (named := _by_text(text, texts, surely_text=not readings)):
        readings["text"] = named
    if not readings:
        raise InputError(
            f"The key {typed[:60]!r} is no option. Give a letter from A to {max(texts)}."
        )
    return Key(typed, readings)


def habits(keys: Iterable[Key]) -> set[str]:
    """How the file writes those keys that can be read in only one way."""
    found: set[str] = set()
    for key in keys:
        if len(key.readings) == 1:
            found |= key.readings.keys()
        elif key.readings.keys() == {"from 0", "from 1"}:
            found.add("index")
    return found


def settle(key: Key, file_habits: set[str], multi: bool) -> str:
    """The letters that a key means, given how the rest of its file is written."""
    readings = key.readings
    if readings.keys() == {"letters"}:
        return readings["letters"]
    indexes = {"from 0", "from 1"}
    if readings.keys() <= indexes and len(file_habits & {*indexes, "letters"}) > 1:
        pass  # the file writes its keys in several ways, so no index in it can be trusted
    elif len(set(readings.values())) == 1:
        return next(iter(readings.values()))
    elif "letters" in readings and file_habits != {"text"}:
        if multi or len(readings["letters"]) == 1:
            return readings["letters"]
    elif len(usual := file_habits & readings.keys()) == 1 and (
        usual != {"text"} or not file_habits & {"index", *indexes}
    ):
        return readings[usual.pop()]
    if indexes & readings.keys():
        raise InputError(
            f"The key {key.typed!r} could count the options from 0 or from 1"
            f"{', or be an option itself' if 'text' in readings else ''}. Give a letter, or name "
            "the column answer_from_0 or answer_from_1 (columns= can do that)."
        )
    raise InputError(
        f"The key {key.typed!r} could be letters or the text of option {readings['text']}. "
        f"Write {', '.join(readings['letters'])!r} or {readings['text']!r}."
    )


def looks_like_letters(typed: str) -> bool:
    if not 0 < len(typed) < 40:
        return False
    letters = _BETWEEN.sub("", unicodedata.normalize("NFKC", typed))
    if len(letters) == 1:
        return letters in "ABCDEFabcdef"
    return bool(letters) and set(letters) <= set("ABCDEF") and list(letters) == sorted(set(letters))


def is_key(answer: str, typed_options: str) -> bool:
    """Whether lettered lines are options to choose from, and not the parts of an open question."""
    answer = unmarked(answer)
    if not answer or looks_like_letters(answer):
        return True
    try:
        read_key(answer, from_text(typed_options))
    except InputError:
        # A mistyped key must be reported, and not pass for a reference answer.
        return len(answer) < 80 and "\n" not in answer and typed_options.lstrip("(（")[:1].isupper()
    return True


def lift_from_stem(stem: str) -> tuple[str, str]:
    """(stem with an empty blank, key) where the key was typed into the blank: "…的是（B）"."""
    if "(" not in stem and "（" not in stem:
        return stem, ""
    filled = [
        found
        for found in _IN_STEM.finditer(stem)
        if looks_like_letters(found[1])
        and (
            found[0][1].isspace()
            or stem[found.start() - 1 : found.start()] in "是为有"
            or (
                not stem[found.end() :].strip(" 。.:：?？")
                and not re.search(r"([A-Za-z\d]|图|维生素) ?$", stem[: found.start()])
            )
        )
    ]
    if len(filled) != 1:
        return stem, ""
    blank = filled[0]
    return f"{stem[: blank.start() + 1]} {stem[blank.end() - 1 :]}", blank[1]


def lift_from_options(options: Options) -> tuple[Options, str]:
    """(options without ticks, key) where the right options are ticked."""
    ticked = "".join(
        letter
        for letter, text in options.texts.items()
        if text[-1] in ")）]】✓✔√" and (tick := _TICKED.search(text)) and tick.start()
    )
    if not ticked:
        return options, ""
    texts = {letter: _TICKED.sub("", text) for letter, text in options.texts.items()}
    return Options(texts, options.numbered), ticked


def _folded(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).casefold().split()).rstrip(".。")


def _by_text(typed: str, texts: dict[str, str], surely_text: bool) -> str:
    same = [letter for letter, text in texts.items() if text == typed]
    if not surely_text and len(typed) == 1:
        return same[0] if same else ""
    folded = {letter: _folded(text) for letter, text in texts.items()}
    same = same or [letter for letter, text in folded.items() if text == _folded(typed)]
    if len(same) > 1 and surely_text:
        raise InputError(f"The key {typed!r} fits options {' and '.join(same)}. Give the letter.")
    if same or not surely_text:
        return "".join(same[:1])
    if (both := _LETTER_THEN_TEXT.fullmatch(_LEAD.sub("", typed).strip(": "))) and (
        folded.get(both[1].upper(), "").rstrip(")") == _folded(both[2]).rstrip(")")
    ):
        return both[1].upper()
    parts = [part.strip() for part in re.split("[\n;|、,]", typed) if part.strip()]
    if len(parts) > 1:
        letters = [_by_text(part, texts, surely_text=True) for part in parts]
        return "".join(sorted(set(letters))) if all(letters) else ""
    return ""
