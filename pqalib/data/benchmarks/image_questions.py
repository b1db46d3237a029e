"""Benchmarks of questions about images."""

from __future__ import annotations

import re
from typing import Any

from pqalib.cases import Case, ImageRef, MCQCase, OpenCase
from pqalib.data.benchmarks.exams import lettered, other_option, scraped_key
from pqalib.data.benchmarks.folder import Copy
from pqalib.data.benchmarks.rows import (
    LeftOut,
    Row,
    as_list,
    collect,
    optional,
    readable,
    required,
    rows,
    text,
    warn_of_absent,
)
from pqalib.errors import warn
from pqalib.intake import Reading
from pqalib.language import polarity

MMMU_SUBJECTS = (
    "Basic_Medical_Science",
    "Clinical_Medicine",
    "Diagnostics_and_Laboratory_Medicine",
    "Pharmacy",
    "Public_Health",
)
_YES_NO = {"en": {"A": "yes", "B": "no"}, "zh": {"A": "是", "B": "否"}}
_VQA_RAD_TYPES = {
    "ABN": "Abnormality",
    "ATTRIB": "Attribute",
    "ATRIB": "Attribute",
    "COUNT": "Quantity",
    "POS": "Position",
    "PRES": "Presence",
    "PRSE": "Presence",
}
_PLACEHOLDER = re.compile(r"<image (\d+)>")


def vqa_rad(copy: Copy) -> Reading:
    if copy.files[0].suffix == ".parquet":
        return embedded_images(copy)

    def case(_: int, row: Row) -> Case | None:
        if text(row, "phrase_type").startswith("test_") != (copy.split == "test"):
            return None
        kind = optional(row, "question_type").upper().partition(",")[0]  # the first of several
        organ = optional(row, "image_organ")
        return _about_image(
            row,
            copy.image(row["image_name"], "VQA_RAD Image Folder"),
            id=copy.case_id(required(row, "qid")),
            subject="Abdomen" if organ == "ABD" else readable(organ),
            question_type=_VQA_RAD_TYPES.get(kind, readable(kind)),
        )

    return collect(rows(copy.files), case)


def slake(copy: Copy) -> Reading:
    def case(_: int, row: Row) -> Case:
        kind = optional(row, "content_type")
        return _about_image(
            row,
            copy.image(row["img_name"], "imgs"),
            language=required(row, "q_lang"),
            id=copy.case_id(required(row, "qid")),
            subject=readable(optional(row, "location")),
            question_type="Knowledge" if kind == "KG" else kind,
            meta={"modality": optional(row, "modality")},
        )

    return collect(rows(copy.files), case)


def embedded_images(copy: Copy) -> Reading:
    """PathVQA, and the Hub's copy of VQA-RAD: an image, a question and an answer in each row."""

    def case(number: int, row: Row) -> Case:
        return _about_image(row, copy.image(row["image"]), id=copy.case_id(number))

    return collect(rows(copy.files), case)


def pmc_vqa(copy: Copy) -> Reading:
    def case(number: int, row: Row) -> MCQCase:
        options = lettered(
            re.sub(rf"^{letter}\s*:", "", text(row, f"Choice {letter}")) for letter in "ABCD"
        )
        first_version = "Answer_label" in row
        key = scraped_key(text(row, "Answer_label", "Answer"), options)
        if first_version and (other := other_option(options, key, optional(row, "Answer"))):
            raise LeftOut(f"Answer_label is {key}, but Answer is option {other}.")
        image = copy.image(text(row, "Figure_path"), "images" if first_version else "figures")
        return MCQCase(
            id=f"{copy.name}-{copy.files[0].stem}-{number}",  # it has three test files
            question=text(row, "Question"),
            images=(image,),
            options=options,
            answer=key,
            unit=image.name,
            language="en",
        )

    return collect(rows(copy.files), case)


def mmmu_med(copy: Copy) -> Reading:
    files = [file for file in copy.files if file.parent.name in MMMU_SUBJECTS] or copy.files

    def case(_: int, row: Row) -> Case | None:
        # The subject is in the id; MMMU-Pro's samples have the id only in their image's name.
        named = re.search(r"(?:dev|validation|test)_(\D+)_\d+", text(row, "id", "image_1"))
        subject = optional(row, "subject") or (named[1] if named else "")
        if subject and subject not in MMMU_SUBJECTS:
            return None
        question, options = text(row, "question"), lettered(as_list(row["options"]))
        # An image that the question does not show belongs to the explanation.
        shown = sorted(set(_PLACEHOLDER.findall(" ".join([question, *options.values()]))), key=int)

        def renumbered(said: str) -> str:
            return _PLACEHOLDER.sub(lambda found: f"<image {shown.index(found[1]) + 1}>", said)

        fields: dict[str, Any] = {
            "id": f"{copy.name}-{named[0] if named else required(row, 'id')}",
            "question": renumbered(question),
            "images": tuple(copy.image(row[f"image_{number}"]) for number in shown or ["1"]),
            "subject": readable(subject),
            "language": "en",
        }
        answer = required(row, "answer")
        if answer == "?":
            raise LeftOut("its key is withheld.")
        if options:
            options = {letter: renumbered(option) for letter, option in options.items()}
            return MCQCase(**fields, options=options, answer=answer)
        accepted = [str(one) for one in as_list(answer)] if answer[:2] == "['" else [answer]
        return OpenCase(**fields, task="short", reference=accepted[0], meta={"accepted": accepted})

    reading = collect(rows(files), case)
    warn_of_absent(MMMU_SUBJECTS, reading, files)
    if any(isinstance(case, MCQCase) and len(case.options) == 10 for case in reading.cases):
        warn(f"{files[0]} has MMMU-Pro's ten options, so its scores are not MMMU's.")
    return reading


def _about_image(row: Row, image: ImageRef, language: str = "en", **fields: Any) -> Case:
    """A yes-or-no question as a choice of two, and any other as a short answer."""
    question, answer = text(row, "question"), text(row, "answer")
    if not answer:
        raise LeftOut("it has no answer.")
    fields |= {"question": question, "images": (image,), "unit": image.name, "language": language}
    yes = says_yes(question, answer)
    if yes is None:
        return OpenCase(**fields, task="short", reference=answer)
    return MCQCase(**fields, options=_YES_NO[language], answer="A" if yes else "B")


def says_yes(question: str, answer: str) -> bool | None:
    """Whether an answer is yes or no; None if it is neither.

    Chinese answers by echoing the question's verb or adjective, plain or negated.
    """
    answer = answer.casefold().rstrip(".。")
    pole = polarity(answer)
    # Other verbs, such as 有 or 包含, are an answer only to a question that has one.
    if pole in ("yes", "no") and (answer.isascii() or "是" in answer or answer == "否"):
        return pole == "yes"
    plain = re.sub(r"(\w{1,2})\w?[不没]\1", r"是否\1", question)  # 有没有, 正不正常
    if not re.search(r"吗|是否|有无|能否|(?<![什怎])么\W*$", plain) or re.search(
        "还是|哪个", plain
    ):
        return None
    word = re.sub("^[不没未]", "", answer)
    if polarity(word) == "yes" or (word and word in plain):
        asked_in_the_negative = bool(re.search(f"[不没未]{re.escape(word)}", plain))
        return (word != answer) == asked_in_the_negative
    return False if answer in ("无", "不") else None
