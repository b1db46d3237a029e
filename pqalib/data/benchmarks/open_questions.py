"""Benchmarks of questions that are answered in prose."""

from __future__ import annotations

from collections.abc import Iterator

from pqalib.cases import OpenCase
from pqalib.data.benchmarks.folder import Copy
from pqalib.data.benchmarks.rows import (
    Found,
    Row,
    as_list,
    collect,
    optional,
    readable,
    required,
    rows,
    text,
)
from pqalib.errors import InputError
from pqalib.intake import Reading
from pqalib.language import detect_language
from pqalib.rubric import Rubric


def kqa(copy: Copy) -> Reading:
    def case(number: int, row: Row) -> OpenCase:
        statements = [statement.strip() for statement in as_list(row["Must_have"])]
        return OpenCase(
            id=copy.case_id(number),
            question=text(row, "Question"),
            rubric=Rubric.flat((statement, 1) for statement in statements if statement),
            reference=text(row, "Free_form_answer"),
            language="en",
        )

    return collect(rows(copy.files), case)


def healthbench(copy: Copy) -> Reading:
    def case(_: int, row: Row) -> OpenCase:
        *history, last = ({"role": m["role"], "content": m["content"]} for m in row["prompt"])
        if last["role"] != "user":
            raise InputError("its conversation does not end with the user. Get the file again.")
        tags = row.get("example_tags") or ()
        item_tags = tuple(tuple(item.get("tags") or ()) for item in row["rubrics"])
        themes = [tag.removeprefix("theme:") for tag in tags if tag.startswith("theme:")]
        return OpenCase(
            id=copy.case_id(required(row, "prompt_id")),
            question=last["content"],
            history=tuple(history),
            rubric=Rubric.flat((item["criterion"], item["points"]) for item in row["rubrics"]),
            question_type=readable(themes[0]) if themes else "",
            # It has many languages; all but Chinese get the English instructions.
            language=detect_language(last["content"]),
            meta={"example_tags": tuple(tags), "item_tags": item_tags},
        )

    return collect(rows(copy.files), case)


def cmb_clin(copy: Copy) -> Reading:
    def questions() -> Iterator[Found]:
        for place, patient in rows(copy.files):
            pairs = patient.get("QA_pairs") if isinstance(patient, dict) else None
            if not pairs or not isinstance(pairs, list):
                lacking = InputError(f"{place}: it has no QA_pairs. Get the file again.")
                yield place, patient if isinstance(patient, InputError) else lacking
                continue
            for number, pair in enumerate(pairs, 1):
                yield f"{place}, question {number}", patient | {"pair": pair, "number": number}

    def case(_: int, row: Row) -> OpenCase:
        patient = copy.case_id(required(row, "id"))
        return OpenCase(
            id=f"{patient}-{row['number']}",
            question=f"{required(row, 'description')}\n\n{required(row['pair'], 'question')}",
            reference=text(row["pair"], "solution", "answer"),
            task="analysis",
            unit=patient,
            language="zh",
            meta={"title": optional(row, "title")},  # it names the disease
        )

    return collect(questions(), case)
