"""Rows from elsewhere, matched to their cases. None is lost, and a doubtful join is refused."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from pqalib.cases import Case, MCQCase
from pqalib.errors import InputError, check_choice, warn
from pqalib.language import caseless
from pqalib.runs.results import Row

MISSING = ("raise", "skip")
_SHORTEST_QUESTION = 8  # anything shorter in a `question` column is a label, such as "Q12"
_MOST_PROBLEMS = 50
_LABEL = re.compile(r"[(（]?(?<![A-Za-z])([A-Z])[.):）：、．]")
_SKIP = 'missing="skip" grades only the cases that have an answer.'


class Author(NamedTuple):
    model: str
    setting: str
    method: str = "generate"
    control: str = "none"


# (dataset, case id) -> repeat -> row
Given = dict[tuple[str, str], dict[int, Row]]


def match_rows(
    cases: Sequence[Case], rows: Iterable[Row], name: str, missing: str = "raise"
) -> dict[Author, Given]:
    """Each author's rows by case and repeat. `name` is the author of rows without a `model`.

    A row has a `case_id`. Its `question`, `options` (or those in its `prompt`) and `key`, if any,
    must be the case's. One that is `numbered` may have a row number for an id, and is then found by
    its question. One that is `published` or `earlier` is from a run that may have had more cases.
    """
    check_choice("missing", missing, MISSING)
    index = _Index(cases)
    matched: dict[Author, Given] = {}
    strays: dict[Author, list[Row]] = defaultdict(list)
    problems: list[str] = []
    for row in rows:
        author = Author(
            row.get("model") or name,
            row.get("setting") or "given",
            row.get("method") or "generate",
            row.get("control") or "none",
        )
        given = matched.setdefault(author, {})
        try:
            repeat = _repeat(row)
            if not (fitting := index.fitting(row)):
                strays[author] += [] if row.get("published") or "earlier" in row else [row]
                continue
            # Several fit where a bank holds the very same question twice.
            free = [case for case in fitting if repeat not in given.get(_key(case), ())]
            if not free:
                if "earlier" not in row:
                    raise InputError("answered twice; add a `model` or `repeat` column")
                # A folder holds a reply once for each judge that has graded it.
                if given[_key(fitting[0])][repeat]["reply"] != row["reply"]:
                    raise InputError("answered in two runs; grade each run's folder by itself")
                continue
            given.setdefault(_key(free[0]), {})[repeat] = _aligned(free[0], row)
        except InputError as error:
            problems.append(f"{_place(author, row)}: {error}")
    left_out = []
    for author, given in (matched or {Author(name, "given"): {}}).items():
        absent, stray = [case.id for case in cases if _key(case) not in given], strays[author]
        # Ids that are off by one leave both kinds, and only the questions can show that they fit.
        unproven = absent and any(not row.get("question") for row in stray)
        if missing == "raise" or unproven or not any(matched.values()):
            problems += [f"{_place(author, row)}: there is no such case" for row in stray]
            problems += [
                f'{author.model}, case {id!r}: no answer; give "" for a blank one' for id in absent
            ]
        else:
            left_out += [f"{len(absent)} of {len(cases)} cases for {author.model}"] * bool(absent)
            left_out += [f"{len(stray)} answers of {author.model} to other cases"] * bool(stray)
    if problems:
        hint = f" {_SKIP}" if missing == "raise" and not any(map(_is_clash, problems)) else ""
        more = [f"and {len(problems) - _MOST_PROBLEMS} more"] * (len(problems) > _MOST_PROBLEMS)
        raise InputError(
            f"The answers do not match the cases.{hint}", [*problems[:_MOST_PROBLEMS], *more]
        )
    if left_out:
        more = [f"and {len(left_out) - 5} more such"] * (len(left_out) > 5)
        warn(f"Left out, and in no mean: {'; '.join([*left_out[:5], *more])}.")
    return {author: given for author, given in matched.items() if given}


def bare(text: object) -> str:
    """Text without case, width, spacing or punctuation."""
    return re.sub(r"[\W_]+", "", caseless(str(text)))


class _Index:
    def __init__(self, cases: Sequence[Case]) -> None:
        self._text = {_key(case): bare(case.question) for case in cases}
        self._by_id: dict[str, list[Case]] = defaultdict(list)
        self._by_text: dict[str, list[Case]] = defaultdict(list)
        for case in cases:
            self._by_id[case.id].append(case)
            self._by_text[self._text[_key(case)]].append(case)
        self._datasets = {case.dataset for case in cases}

    def fitting(self, row: Row) -> list[Case]:
        id = row["case_id"]  # a column of numbers with a gap in it is saved as 1.0, 2.0
        found = self._by_id.get(id) or self._by_id.get(re.sub(r"^(\d+)\.0+$", r"\1", id), [])
        if row.get("dataset") in self._datasets:
            found = [case for case in found if case.dataset == row["dataset"]]
        asked = row.get("question") or ""
        if row.get("numbered") and (not found or row["case_id"].isdigit()):
            return self._by_question(row, found)
        if len(found) > 1:
            found = [case for case in found if case.question == asked]
            if len(found) != 1:
                raise InputError("several data sets have this id; name one in a `dataset` column")
        if found and asked and asked != found[0].question and not self._same(found[0], row):
            raise InputError(
                f"it answers a different question, {asked[:60]!r}. Check that the ids are the same "
                "on both sides"
            )
        return found

    def _same(self, case: Case, row: Row) -> bool:
        """A table may hold the question with its options, cut short, or with a word mended."""
        ours, theirs = self._text[_key(case)], bare(row["question"])
        if "earlier" in row or (theirs != ours and theirs in self._by_text):
            return False
        if ours in theirs or theirs in ours or len(theirs) < _SHORTEST_QUESTION:
            return True
        return SequenceMatcher(None, ours, theirs, autojunk=False).ratio() > 0.9

    def _by_question(self, row: Row, same_id: list[Case]) -> list[Case]:
        """The case that it quotes: exactly, inside a longer prompt, or without a shared stem."""
        theirs = bare(row["question"])
        texts = [theirs] if theirs in self._by_text else []
        if not texts and (within := [text for text in self._by_text if text and text in theirs]):
            texts = [text for text in within if not any(text != o and text in o for o in within)]
        if not texts and len(theirs) >= _SHORTEST_QUESTION:
            texts = [text for text in self._by_text if theirs in text]
        found = [case for text in texts for case in self._by_text[text]]
        if len(found) > 1:
            found = [case for case in found if _order(case, _shown(case, row))] or found
        if own := [case for case in found if any(case is other for other in same_id)]:
            return own
        content = [(c.question, c.images, c.history, getattr(c, "options", {})) for c in found]
        if any(one != content[0] for one in content):
            ids = " or ".join(repr(case.id) for case in found[:3])
            raise InputError(f"it could answer {ids}; give it the id of one")
        return found


def _aligned(case: Case, row: Row) -> Row:
    """The row with `order`, from each letter that was shown to the case's own."""
    if not isinstance(case, MCQCase):
        if row.get("method") == "logits" and row.get("shown_choice"):
            raise InputError("it chose among options, and this case has none")
        return row
    order = {letter: letter for letter in case.options}
    if shown := _shown(case, row):
        if not (order := _order(case, shown)):
            raise InputError("it was shown other options than the case has")
    elif row.get("shown_as"):
        if sorted(row["shown_as"]) != sorted(order):
            raise InputError(f"`shown_as` must hold the case's letters, not {row['shown_as']!r}")
        return {**row, "order": dict(zip(order, row["shown_as"], strict=True))}
    # Where the options agree, a key that does not has been mended, unless the picture is another.
    key = set(bare(row.get("key") or "").upper()) if case.images or not shown else set()
    is_letters = key and key <= set(order) and row["key"] not in case.options.values()
    if is_letters and {order[letter] for letter in key} != set(case.answer):
        raise InputError(
            f"its key is {row['key']} and the case's {case.answer}, so the rows or the options may "
            "be in another order. If only the key was mended, drop that column"
        )
    return {**row, "order": order}


def _shown(case: Case, row: Row) -> Mapping[str, str]:
    """The options by the letters that the model saw. A prompt's last list outranks its record's."""
    prompt, listed = row.get("prompt") or "", {}
    texts = sorted(getattr(case, "options", {}).values(), key=len, reverse=True)
    for label in _LABEL.finditer(prompt) if texts else ():
        after = _spelt(prompt[label.end() : label.end() + 2 * len(texts[0]) + 20])
        if same := [text for text in texts if after.startswith(_spelt(text))]:
            listed[label[1]] = same[0]
    return listed if len(listed) > 1 else row.get("options") or {}


def _order(case: Case, shown: Mapping[str, str]) -> dict[str, str]:
    """Empty unless these are the case's options."""
    own: Mapping[str, str] = getattr(case, "options", {})
    if own == shown:
        return {letter: letter for letter in own}
    left, order = {letter: _spelt(text) for letter, text in own.items()}, {}
    for letter, text in shown.items():
        forms = _spelt(text), _spelt(_LABEL.sub("", text, count=1))
        if not (same := [c for form in forms for c in left if left[c] == form]):
            return {}
        order[letter] = same[0]
        del left[same[0]]
    return {} if left else order


def _spelt(option: str) -> str:
    """Signs matter in an option: "<5" is not ">5"."""
    return "".join(caseless(option).split()).rstrip(".。")


def _repeat(row: Row) -> int:
    if not re.fullmatch(r"\d+(\.0*)?", number := str(row.get("repeat") or 0)):
        raise InputError(f"`repeat` must be a whole number, not {number!r}")
    return int(float(number))


def _key(case: Case) -> tuple[str, str]:
    return case.dataset, case.id


def _place(author: Author, row: Row) -> str:
    asked = f" ({row['question'][:30]!r}...)" if row.get("numbered") else ""
    case = f"case {row['case_id']!r}{asked}"
    return ", ".join(filter(None, [row.get("file"), author.model, case]))


def _is_clash(problem: str) -> bool:
    return not problem.endswith(("no such case", "a blank one"))
