"""Multiple-choice benchmarks without images."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from string import ascii_uppercase
from typing import Any

from pqalib.cases import MCQCase
from pqalib.data.benchmarks.folder import Copy
from pqalib.data.benchmarks.rows import (
    Found,
    LeftOut,
    Row,
    as_list,
    collect,
    mapping,
    optional,
    readable,
    required,
    rows,
    text,
    warn_of_absent,
)
from pqalib.errors import InputError
from pqalib.intake import Reading
from pqalib.language import detect_language

MMLU_SUBJECTS = (
    "anatomy",
    "clinical_knowledge",
    "college_biology",
    "college_medicine",
    "medical_genetics",
    "professional_medicine",
)
_USMLE_STEPS = {"step1": "USMLE Step 1", "step2&3": "USMLE Steps 2 and 3"}
_CMEXAM_LABELS = ("Disease Group", "Clinical Department", "Difficulty level")
_IN_ENGLISH = {
    # CMExam's disciplines and areas of competency
    "临床医学": "Clinical medicine",
    "口腔医学": "Dentistry",
    "药学": "Pharmacy",
    "中药学": "Chinese pharmacy",
    "中医学": "Chinese medicine",
    "中西医结合": "Integrated Chinese and Western medicine",
    "公卫预防": "Public health",
    "医学基础知识": "Medical fundamentals",
    "疾病诊断和鉴别诊断": "Diagnosis",
    "疾病治疗": "Treatment",
    "公卫法律伦理": "Public health, law and ethics",
    "不符合": "Other",
    "未定义": "Other",
    # CMB-Exam's question types
    "单项选择题": "Single answer",
    "多项选择题": "Multiple answers",
    "C型选择题": "Comparison",
}


def medqa(copy: Copy) -> Reading:
    language = "zh" if copy.name == "medqa_cn" else "en"

    def case(number: int, row: Row) -> MCQCase:
        options, key = lettered(row["options"]), required(row, "answer_idx")
        if other := other_option(options, key, optional(row, "answer")):
            raise InputError(f"answer_idx is {key}, but answer is option {other}. Correct one.")
        section = re.sub(r"^第\w+?(部分|篇)\s*", "", optional(row, "meta_info"))
        return MCQCase(
            id=copy.case_id(number),
            question=text(row, "question"),
            options=options,
            answer=key,
            subject=_USMLE_STEPS.get(section, section),
            language=language,
        )

    reading = collect(rows(copy.files), case)
    # One archive holds a test.jsonl for each country, in the same format.
    sample = " ".join(case.question for case in reading.cases[:50])
    if sample and detect_language(sample) != language:
        raise InputError(
            f"{copy.files[0]} is not in {copy.name}'s language. medqa is the US exam, and "
            "medqa_cn the Mainland one."
        )
    return reading


def medmcqa(copy: Copy) -> Reading:
    found = list(rows(copy.files))
    first = _first_index(found, copy.files[0])

    def case(number: int, row: Row) -> MCQCase:
        return MCQCase(
            id=copy.case_id(optional(row, "id") or number),
            question=text(row, "question"),
            options=lettered(row[f"op{letter}"] for letter in "abcd"),
            answer=_letter(int(text(row, "cop")) - first),  # "multi" rows have one answer too
            subject=optional(row, "subject_name"),
            language="en",
        )

    return collect(found, case)


def _first_index(found: Iterable[Found], file: Path) -> int:
    """MedMCQA's own files count the options from 1, and its Parquet files from 0."""
    keys = {str(row.get("cop")) for _, row in found if isinstance(row, dict)}
    if keys and keys <= {"None", "-1"}:
        raise InputError(f"{file} has no keys. MedMCQA withholds its test keys; use dev.json.")
    if ("0" in keys) != ("4" in keys):
        return 0 if "0" in keys else 1
    if "0" not in keys and (file.suffix == ".parquet" or file.name in ("dev.json", "train.json")):
        return 0 if file.suffix == ".parquet" else 1
    raise InputError(f"In {file}, cop could count from 0 or from 1. Use the official file.")


def pubmedqa(copy: Copy) -> Reading:
    test_keys = mapping(copy.companion("test_ground_truth.json", "the ids of the test split"))
    options = lettered(["yes", "no", "maybe"])
    letters = {answer: letter for letter, answer in options.items()}
    unseen = dict(test_keys)

    def case(_: int, row: Row) -> MCQCase | None:
        pmid = text(row, "pubid")
        unseen.pop(pmid, None)
        if (pmid in test_keys) != (copy.split == "test"):
            return None
        decision = text(row, "final_decision")
        if decision not in letters or decision != test_keys.get(pmid, decision):
            raise InputError(f"its key {decision!r} is not the official one. Get the file again.")
        abstract = as_list(row["CONTEXTS"] if "CONTEXTS" in row else row["context"]["contexts"])
        return MCQCase(
            id=copy.case_id(pmid),
            question="\n".join([*abstract, "", required(row, "QUESTION", "question")]),
            options=options,
            answer=letters[decision],
            language="en",
        )

    reading = collect(_articles(copy.files), case)
    if copy.split == "test":
        reading.problems += [f"{copy.files[0].name} lacks the test article {n}." for n in unseen]
    return reading


def _articles(files: list[Path]) -> Iterator[Found]:
    """The official file is one object keyed by article; the Hub has a row for each."""
    for place, row in rows(files):
        if isinstance(row, dict) and "pubid" not in row:
            for pmid, article in row.items():
                fields = article if isinstance(article, dict) else {}
                yield f"{files[0].name}, article {pmid}", {**fields, "pubid": pmid}
        else:
            yield place, row


def mmlu_med(copy: Copy) -> Reading:
    def subject_of(file: Path) -> str:
        names = (file.stem.rpartition("_")[0], file.stem, file.parent.name)
        return next((name for name in names if name in MMLU_SUBJECTS), "")

    files = [file for file in copy.files if subject_of(file)]
    if not files:
        subjects = ", ".join(MMLU_SUBJECTS)
        raise InputError(f"No file under {copy.folder} is named after one of {subjects}.")

    def questions() -> Iterator[Found]:
        for file in files:
            found = rows([file], header=("question", *"ABCD", "answer"))
            for number, (place, row) in enumerate(found):
                origin = {"subject": subject_of(file), "number": number}
                yield place, row | origin if isinstance(row, dict) else row

    def case(_: int, row: Row) -> MCQCase:
        on_hub = "choices" in row
        return MCQCase(
            id=copy.case_id(f"{row['subject']}-{row['number']}"),
            question=text(row, "question"),
            options=lettered(row["choices"] if on_hub else [row[letter] for letter in "ABCD"]),
            answer=_letter(row["answer"]) if on_hub else text(row, "answer"),
            subject=readable(row["subject"]),
            language="en",
        )

    reading = collect(questions(), case)
    warn_of_absent(MMLU_SUBJECTS, reading, files)
    return reading


def cmexam(copy: Copy) -> Reading:
    def case(number: int, row: Row) -> MCQCase:
        cell = row["Options"]
        options = lettered(_option_lines(cell) if isinstance(cell, str) else cell)
        # The exam sets its multiple-answer questions in a section of their own, so its
        # candidates know which they are; the file marks them only by their keys.
        return MCQCase(
            id=copy.case_id(number),
            question=text(row, "Question"),
            options=options,
            answer=scraped_key(text(row, "Answer"), options),
            subject=_in_english(optional(row, "Medical Discipline")),
            question_type=_in_english(optional(row, "Area of Competency")),
            language="zh",
            meta={name: row[name] for name in _CMEXAM_LABELS if name in row},
        )

    return collect(rows(copy.files), case)


def _option_lines(cell: str) -> dict[str, str]:
    """Options from lines such as "A text". A line with no later letter continues the last."""
    options: dict[str, str] = {}
    last = ""
    for line in cell.strip().splitlines():
        start = re.match(r"\s*([A-H])(?:[.．、]\s*|\s+|$)", line)
        if start and start[1] > last:
            last = start[1]
            options[last] = line[start.end() :]
        elif last:
            options[last] += f"\n{line}"
        else:
            raise InputError(f"its options start with {line[:20]!r}, not with a letter.")
    return options


def cmb_exam(copy: Copy) -> Reading:
    found = list(rows(copy.files))
    keys: dict[str, Row] = {}
    if any(isinstance(row, dict) and "option" in row and "answer" not in row for _, row in found):
        key_file = copy.companion("CMB-test-choice-answer.json", "the test split's keys")
        keys = {str(row.get("id")): row for _, row in rows([key_file]) if isinstance(row, dict)}

    def case(number: int, row: Row) -> MCQCase:
        own_id = optional(row, "id") or str(number)
        keyed = row if "answer" in row else keys.get(own_id)
        if not keyed or keyed.get("exam_class", row.get("exam_class")) != row.get("exam_class"):
            raise InputError(f"the file of keys has none for id {own_id}. Get both files again.")
        options = lettered(row["option"])
        key = scraped_key(text(keyed, "answer"), options)
        kind = optional(row, "question_type") or text(keyed, "question_type")
        if len(key) > 1 and kind != "多项选择题":
            raise LeftOut(f"it asks for one answer, but its key is {key}.")
        return MCQCase(
            id=copy.case_id(own_id),
            question=text(row, "question"),
            options=options,
            answer=key,
            multi=kind == "多项选择题",
            subject=optional(row, "exam_subject"),
            question_type=_in_english(kind),
            language="zh",
            meta={name: row[name] for name in ("exam_type", "exam_class") if name in row},
        )

    return collect(found, case)


def lettered(options: Any) -> dict[str, str]:
    """Options by letter, from a mapping, the Hub's key-value pairs or texts. Blank ones go."""
    if isinstance(options, str):
        raise TypeError("the options are one text")
    if not isinstance(options, Mapping):
        pairs = (
            (option["key"], option["value"]) if isinstance(option, dict) else (letter, option)
            for letter, option in zip(ascii_uppercase, options, strict=False)
        )
        options = dict(pairs)
    return {letter: said for letter in sorted(options) if (said := text(options, letter))}


def other_option(options: Mapping[str, str], key: str, answer: str) -> str:
    """The option that an answer's text names, where that is not the keyed one."""
    named = [letter for letter in options if options[letter].casefold() == answer.casefold()]
    return named[0] if named and key not in named else ""


def scraped_key(key: str, options: Mapping[str, str]) -> str:
    """The key of a scraped or generated question; some of those lost it or their options."""
    if not re.fullmatch("[A-Z]*", key):
        raise InputError(f"its key {key!r} is not letters. Restore it from the official file.")
    if not key or not set(key) <= set(options) or len(options) < 2:
        raise LeftOut(f"its key {key!r} is not among its options ({''.join(options)}).")
    return key


def _letter(index: int) -> str:
    if index not in range(len(ascii_uppercase)):
        raise ValueError("the key is no option's number")
    return ascii_uppercase[index]


def _in_english(label: str) -> str:
    return _IN_ENGLISH.get(label, label)
