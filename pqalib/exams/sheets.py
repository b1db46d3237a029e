"""Tables of answers, long or wide, as one row for each answer."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from string import ascii_uppercase

from pqalib.cases import Case, MCQCase
from pqalib.data.benchmarks.catalog import PUBLISHED
from pqalib.errors import InputError, warn
from pqalib.exams.matching import bare
from pqalib.judges.choice import extract_choice
from pqalib.runs.results import Row

Cells = Mapping[str, str]

_RESPONSES = "reply response prediction output completion 回答 作答".split()
_RESPONSES_TOO = (
    "modeloutput modeloutputs modelresponse generatedtext predictedanswer choice pred 考生答案 "
    "学生答案"
).split()
# A column that may hold the response, such as `gpt4_answer`, unless it is named as the key.
_RIVAL = re.compile("(?!.*(ref|correct|gold|标准|参考|正确)).*(answer|respon|output|回答|答案)")
_KEYS = (
    "correctoption correctanswer answeridx answerkey key gold target groundtruth reference "
    "referenceanswer truth label correct solution 正确答案 标准答案 参考答案 answer 答案"
).split()
_STUDENT_IDS = "studentid 学号 考号 准考证号".split()
_HEADERS = {
    "case_id": "caseid id 题号 编号 questionid qid 题目编号 realidx index 序号".split(),
    # Beside a response, a column called "answer" is the key.
    "answer": [*_RESPONSES, "answer", "答案", "text"],
    "model": [*"model author student name 模型 考生 姓名 学生 studentname".split(), *_STUDENT_IDS],
    "repeat": "repeat epoch trial 重复".split(),
    "status": ["replystatus", "status"],
    "question": ["question", "题目", "题干"],
    **{name: [bare(name)] for name in ("setting", "dataset", "detail", "options", "shown_as")},
}
# Only an exported run gives these names our meaning.
_EXPORTED = ("method", "control", "read_by", "shown_choice", "published")
_ABOUT_THE_CASE = re.compile(
    "[a-j]|(option|选项)[a-j]|subject|category|topic|difficulty|split|language|unit|task|notes?"
    r"|comments?|explanation|source|image|score|total|unnamed\d*|科目|学科|题型|难度|备注|解析|分值|来源|[总得]分"
)
_NUMBERED = re.compile(r"(\D*)(\d+)(\D*)")


def sheet_rows(cases: Sequence[Case], records: Sequence[Cells], file: str = "") -> list[Row]:
    """Records with other headers, as on another sheet of a workbook, are read by themselves."""
    sheets: dict[tuple[str, ...], list[Cells]] = {}
    for record in records:
        if any(record.values()):
            sheets.setdefault(tuple(record), []).append(record)
    rows, errors = [], []
    for sheet in sheets.values():
        try:
            rows += _rows(cases, sheet)
        except InputError as error:
            errors.append(f"{file}: {error}" if file else str(error))
    if not rows:
        raise InputError("\n".join(errors) or f"{file or 'The table'} holds no answers.")
    for error_text in errors:
        warn(f"Some rows were passed over. {error_text}")
    return [{**row, "file": file} for row in rows]


def is_published(record: Mapping[str, object]) -> bool:
    """Whether it is a row of `load_published`, and not one with, say, a date under that name."""
    return "answer" in record and str(record.get("published")).startswith(PUBLISHED)


def _rows(cases: Sequence[Case], sheet: Sequence[Cells]) -> list[Row]:
    headers = {bare(header): header for header in sheet[0]}
    found = {
        field: next(headers[name] for name in names if name in headers)
        for field, names in _HEADERS.items()
        if headers.keys() & set(names)
    }
    if len(rivals := [headers[name] for name in _RESPONSES if name in headers]) > 1:
        raise InputError(f"Which column is to be graded: {' or '.join(rivals)}? Keep just one.")
    keyed = all(isinstance(case, MCQCase) for case in cases)
    if not rivals and (keyed or "answer" not in found):
        rivals = [headers[name] for name in _RESPONSES_TOO if name in headers]
    if rivals:
        found["answer"] = rivals[0]
    if "answer" not in found and (questions := _question_columns(cases, list(sheet[0]))):
        return _by_student(sheet, questions, headers, found)
    keys = [headers[name] for name in _KEYS if name in headers]
    wide = "case_id" in found and not rivals and "model" not in found
    models = _model_columns(cases, sheet, found, keys) if wide else []
    if not models and not {"case_id", "answer"} <= found.keys():
        raise InputError(
            "Answers need the columns `case_id` and `answer`, or a column for each model or for "
            f"each case; these have: {', '.join(list(sheet[0])[:20])}."
        )
    graded = models or [found["answer"]]
    if filled := [h for h in keys if h not in graded and any(cells[h] for cells in sheet)]:
        found["key"] = filled[0]
    if models:
        shared = [(cells, _fields(cells, found, headers)) for cells in sheet]
        return [{**row, "model": m, "answer": cells[m]} for m in models for cells, row in shared]
    others = [h for name, h in headers.items() if h not in graded and _RIVAL.match(name)]
    if others and not rivals:
        warn(f"{graded[0]!r} is graded. To grade {others[0]!r}, name it `response`.")
    if "shown_as" in found or is_published(sheet[0]):
        found |= {name: headers[bare(name)] for name in _EXPORTED if bare(name) in headers}
    return [_fields(cells, found, headers) for cells in sheet]


def _fields(cells: Cells, found: Mapping[str, str], headers: Mapping[str, str]) -> Row:
    row: Row = {field: cells[header] for field, header in found.items()}
    listed, options = row.pop("options", ""), {}
    if {"a", "b"} <= headers.keys():
        letters = [letter for letter in ascii_uppercase[:10] if letter.lower() in headers]
        options = {c: text for c in letters if (text := cells[headers[c.lower()]])}
    elif "shown_as" not in found:  # an exported run has its options in the case's own order
        with suppress(ValueError):
            options = lettered(json.loads(listed))
    # VLMEvalKit's `index` and an examiner's 序号 count rows, and need not be the cases' ids.
    numbered = bare(found["case_id"]) in ("index", "序号") and bool(row.get("question"))
    return {**row, "options": options if "question" in row else {}, "numbered": numbered}


def lettered(options: object) -> dict[str, str]:
    """Options by letter, from a list or a mapping of texts; none from anything else."""
    if isinstance(options, list):
        options = dict(zip(ascii_uppercase, options, strict=False))
    if not isinstance(options, dict) or not all(isinstance(t, str) for t in options.values()):
        return {}
    return {str(letter): text for letter, text in options.items() if text}


def _model_columns(
    cases: Sequence[Case], sheet: Sequence[Cells], found: Mapping[str, str], keys: Sequence[str]
) -> list[str]:
    """The columns of a table that has one for each model; none if it is not such a table."""
    by_id = {case.id: case for case in cases}
    known = [(by_id[id], cells) for cells in sheet if (id := cells[found["case_id"]]) in by_id]
    keyed = [(case, cells) for case, cells in known if isinstance(case, MCQCase)]
    taken = {*found.values(), *keys, *(name for case in cases for name in case.meta)}
    options = {"a", "b"} <= set(map(bare, sheet[0])) and "question" in found
    others = [
        header
        for header in sheet[0]
        if header not in taken
        and not (_ABOUT_THE_CASE.fullmatch(bare(header)) and (options or len(header) > 1))
    ]
    if "answer" in found:
        # It is the key, and no model's answer, if it is the cases' own key nearly throughout.
        truths = [
            bare(getattr(case, "answer", None) or getattr(case, "reference", ""))
            for case, _ in known
        ]
        same = [
            truth and truth == bare(cells[found["answer"]])
            for truth, (_, cells) in zip(truths, known, strict=True)
        ]
        if sum(map(bool, same)) <= 0.9 * len(known):
            return []
    if not keyed:  # any text is an answer to an open question, so one column proves nothing
        return others if len(others) > 1 or not known else []

    def holds_answers(header: str) -> bool:
        if any(cells[header] for case, cells in known if not isinstance(case, MCQCase)):
            return True
        # A column of marks or of topics names an option now and then, by accident.
        filled = [(case, cells[header]) for case, cells in keyed if cells[header]][:100]
        named = sum(bool(extract_choice(text, case.options, case.multi)) for case, text in filled)
        return named > len(filled) / 10

    models = list(filter(holds_answers, others))
    if models and (rest := [header for header in others if header not in models]):
        warn(f"These columns hardly name an option, and are not graded: {', '.join(rest)}.")
    return models


def _question_columns(cases: Sequence[Case], headers: Sequence[str]) -> dict[str, str]:
    """Header -> case id, for a table with a column for each question; else nothing."""
    ids = {bare(case.question): case.id for case in cases} | {case.id: case.id for case in cases}
    named = {h: ids[name] for h in headers for name in (bare(h), h) if name in ids}
    if named:
        # "q7" beside "q1" and "q2" is a question too, so that it is not lost without a word.
        shapes = {re.sub(r"\d+", "0", header) for header in named}
        return {h: named.get(h, h) for h in headers if re.sub(r"\d+", "0", h) in shapes}
    # "Q3" or "第3题" stands for the id that ends in 3, if the numbers are the same on both sides.
    ours = {int(end[0]): case.id for case in cases if (end := re.search(r"\d+$", case.id))}
    theirs = {h: int(parts[2]) for h in headers if (parts := _NUMBERED.fullmatch(h))}
    if len(ours) == len(cases) and sorted(theirs.values()) == sorted(ours):
        alike = len({re.sub(r"\d+", "0", header) for header in theirs}) == 1
        return {header: ours[number] for header, number in theirs.items()} if alike else {}
    return {}


def _by_student(
    sheet: Sequence[Cells],
    questions: Mapping[str, str],
    headers: Mapping[str, str],
    found: Mapping[str, str],
) -> list[Row]:
    numbers = [headers[name] for name in (*_STUDENT_IDS, "id", "编号") if name in headers]
    rest = [header for header in sheet[0] if header not in questions]
    naming = list(dict.fromkeys(filter(None, [found.get("model"), *numbers]))) or rest[:1]
    keys = [cells for cells in sheet if any(bare(cells[header]) in _KEYS for header in naming)]
    sheet = [cells for cells in sheet if cells not in keys]
    if naming and len(sheet) > 1 and not all(any(map(cells.get, naming)) for cells in sheet):
        raise InputError(f"A row has nothing under {naming[0]!r}. Name its student, or delete it.")
    # Two students may share a name.
    if len(naming) > 1 and len({(c[naming[0]], c[naming[1]]) for c in sheet}) == len(
        {cells[naming[0]] for cells in sheet}
    ):
        naming = naming[:1]
    shared = {field: found[field] for field in ("setting", "dataset", "repeat") if field in found}
    return [
        {
            **{field: cells[header] for field, header in shared.items()},
            "model": " ".join(cells[header] for header in naming[:2]).strip(),
            "case_id": id,
            "answer": cells[header],
            "key": keys[0][header] if keys else "",
        }
        for cells in sheet
        for header, id in questions.items()
    ]
