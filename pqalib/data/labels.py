"""Physicians' labels of whether an answer meets a rubric item, for checking a judge."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pqalib.cases import Case
from pqalib.data.benchmarks import locate
from pqalib.data.benchmarks.rows import Found, Row, as_list, required, rows, text
from pqalib.data.sampling import sample
from pqalib.errors import InputError
from pqalib.intake import find_columns, read_table, simplified
from pqalib.language import caseless, polarity
from pqalib.resources import shipped

if TYPE_CHECKING:
    import pandas as pd

_HEADERS = {
    "question": "question prompt case 问题 题目 题干 病例",
    "answer": "answer response completion reply 回答 答案 作答",
    "item": "item rubricitem rubric criterion claim statement 评分要点 得分点 评分项 要点",
    "rater": "rater annotator physician doctor 评分者 评分人 标注者 医生 医师",
}
_LABEL_HEADER = re.compile(r"(?:labels?|标签|标注|是否得分).*|met\d*|(?:physician|rater|医生)\d+")
_MET = "met entailment 符合 满足 得分"
_NOT_MET = "notmet unmet neutral contradiction 不符合 不满足 不得分"
VERDICTS = dict.fromkeys(_MET.split(), True) | dict.fromkeys(_NOT_MET.split(), False)
_SHOWN_PROBLEMS = 20


@dataclass(frozen=True)
class _Pair:
    question: str
    answer: str
    item: str
    labels: tuple[bool, ...]
    raters: tuple[str, ...]  # "" where the file names nobody
    history: tuple[Mapping[str, str], ...] = ()

    @property
    def graded(self) -> tuple[str, ...]:
        return repr(self.history), self.question, self.answer


def load_labels(
    source: str | os.PathLike[str] = "kqa",
    path: str | os.PathLike[str] | None = None,
    limit: int | None = None,
    seed: int = 0,
) -> pd.DataFrame:
    """One row for each labelled (answer, item) pair of "kqa", "healthbench" or your own file.

    `unit` names the answer, and `limit` counts answers. `path` is a local copy of a benchmark.
    "starter" is a few model-written, model-labelled pairs for trying the notebook.
    """
    import pandas as pd

    name = source.lower() if isinstance(source, str) else ""
    if name == "kqa":
        file = locate(name, path, filename="NLI_medical_annotator.csv")
    elif name == "healthbench":
        file = locate(name, path, filename="*meta_eval*.jsonl")
    elif path is not None:
        raise InputError('path= is for "kqa" and "healthbench"; give your own file alone.')
    elif name == "starter":
        file = shipped("data") / "judge_labels.csv"
    elif not (file := Path(source).expanduser()).is_file():
        raise InputError(f'There is no file {source}. Give "kqa", "healthbench" or a labels file.')

    answers: dict[tuple[str, ...], list[_Pair]] = {}
    for pair in _read(file, name == "healthbench"):
        answers.setdefault(pair.graded, []).append(pair)
    units = {f"answer-{n}": pairs for n, pairs in enumerate(answers.values(), 1)}
    drawn = sample([Case(id=unit, question=unit) for unit in units], limit, seed)
    table = [
        {"pair_id": f"{case.id}-item-{n}", "unit": case.id, **asdict(pair)}
        for case in drawn
        for n, pair in enumerate(units[case.id], 1)
    ]
    columns = ["pair_id", "unit", "question", "history", "answer", "item", "labels", "raters"]
    return pd.DataFrame(table, columns=columns)


def _read(file: Path, is_healthbench: bool) -> list[_Pair]:
    records = [] if is_healthbench else read_table(file)
    if is_healthbench or any("binary_labels" in record for record in records):
        return _collect(file, rows([file]), _healthbench_pair)
    if not records:
        raise InputError(f"{file.name} has no rows under its header.")
    columns, label_columns = _columns(file, dict.fromkeys(h for row in records for h in row))
    found = ((f"data row {number}", row) for number, row in enumerate(records, 1))
    return _collect(file, found, lambda row: _table_pair(row, columns, label_columns))


def _collect(file: Path, found: Iterable[Found], make: Callable[[Row], _Pair]) -> list[_Pair]:
    """Rows about the same answer and item are one pair with several labels."""
    pairs: dict[tuple[str, ...], _Pair] = {}
    problems = []
    for place, row in found:
        try:
            if isinstance(row, InputError):
                raise row
            pair = make(row)
            key = (*pair.graded, pair.item)
            pairs[key] = _merged(pairs[key], pair) if key in pairs else pair
        except InputError as error:
            problems.append(str(error) if error is row else f"{place}: {error}")
        except (LookupError, TypeError, ValueError) as error:
            problems.append(f"{place}: a missing or bad field ({error}). Get the file again.")
    if problems:
        message = f"{file.name} has rows that cannot be read ({len(problems)}):"
        raise InputError(message, problems[:_SHOWN_PROBLEMS])
    if not pairs:
        raise InputError(f"{file.name} holds no labels.")
    return list(pairs.values())


def _merged(earlier: _Pair, later: _Pair) -> _Pair:
    """A rater counts once, or the physicians would seem to agree more than they do."""
    given = dict(zip(earlier.raters, earlier.labels, strict=True))
    for rater, label in zip(later.raters, later.labels, strict=True):
        if not rater:
            raise InputError(
                "an earlier row has the same question, answer and item. Remove one, or name "
                "who gave each label in a `rater` column."
            )
        if given.setdefault(rater, label) != label:
            raise InputError(f"{rater} gave this answer and item the other label before. Keep one.")
    return replace(earlier, labels=tuple(given.values()), raters=tuple(given))


def _columns(file: Path, headers: Iterable[str]) -> tuple[dict[str, str], list[str]]:
    plain = {header: simplified(header) for header in headers}
    columns = find_columns(file.name, plain, _HEADERS)
    others = [header for header in plain if header not in columns.values()]
    labels = [header for header in others if _LABEL_HEADER.fullmatch(plain[header])]
    absent = [role for role in ("question", "answer", "item") if role not in columns]
    if absent := absent + ([] if labels else ["label"]):
        raise InputError(
            f"{file.name} has no {' or '.join(absent)} column; it has {', '.join(plain)}. "
            "Name them question, answer, item and label (label_1, label_2... for several raters)."
        )
    return columns, labels


def _table_pair(row: Row, columns: Mapping[str, str], label_columns: list[str]) -> _Pair:
    cells = {role: row.get(header, "").strip() for role, header in columns.items()}
    for role in ("question", "item"):
        if not cells[role]:
            raise InputError(f"its {columns[role]} is empty. Fill it in on every row.")
    if not cells["answer"]:
        # It may stand for "as above", which would be graded as a blank answer.
        raise InputError(f"its {columns['answer']} is empty. Fill it in, or remove the row.")
    given: dict[str, bool] = {}
    for header in label_columns:
        values = re.findall(r"[^,;，；、\[\]]+", row.get(header, "").strip())
        rater = [cells.get("rater", ""), header if len(label_columns) > 1 else ""]
        for number, value in enumerate(values, 1):
            name = " ".join(filter(None, [*rater, f"#{number}" if len(values) > 1 else ""]))
            given[name] = _verdict(value, header)
    if not given:
        raise InputError("it has no label. Give it one, or remove the row.")
    texts = cells["question"], cells["answer"], cells["item"]
    return _Pair(*texts, labels=tuple(given.values()), raters=tuple(given))


def _healthbench_pair(row: Row) -> _Pair:
    *history, last = ({"role": m["role"], "content": m["content"]} for m in as_list(row["prompt"]))
    labels = tuple(_verdict(label, "binary_labels") for label in as_list(row["binary_labels"]))
    raters = tuple(map(str, as_list(row["anonymized_physician_ids"])))
    if not labels or len(labels) != len(raters):
        raise InputError(f"it has {len(labels)} labels by {len(raters)} physicians. Correct it.")
    texts = last["content"], text(row, "completion"), required(row, "rubric")
    return _Pair(*texts, labels=labels, raters=raters, history=tuple(history))


def _verdict(value: Any, column: str) -> bool:
    word = re.sub(r"[\s_'\"\ufe0f]", "", caseless(str(value)))
    if (pole := polarity(word, marks=True)) in ("yes", "no"):
        return pole == "yes"
    if word not in VERDICTS:
        raise InputError(f"{column} holds {value!r}. Write yes or no, 1 or 0, 是 or 否.")
    return VERDICTS[word]
