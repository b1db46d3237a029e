"""Benchmarks of patients to simulate. A patient is given only what a patient would know."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator
from functools import cache
from typing import Any

from pqalib.cases import PatientCase
from pqalib.data.benchmarks.exams import lettered, other_option
from pqalib.data.benchmarks.folder import Copy
from pqalib.data.benchmarks.rows import (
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
)
from pqalib.errors import InputError, warn
from pqalib.intake import Reading

_LESIONS = {
    "ACK": "actinic keratosis",
    "BCC": "basal cell carcinoma",
    "MEL": "melanoma",
    "NEV": "nevus",
    "SCC": "squamous cell carcinoma",
    "SEK": "seborrheic keratosis",
}
_LESION_SYMPTOMS = {
    "itch": {"true": "It itches.", "false": "It does not itch."},
    "grew": {"true": "It has grown.", "false": "It has not grown."},
    "hurt": {"true": "It hurts.", "false": "It does not hurt."},
    "changed": {"true": "Its look has changed.", "false": "Its look has not changed."},
    "bleed": {"true": "It has bled.", "false": "It has not bled."},
    "elevation": {"true": "It is raised.", "false": "It is not raised."},
}
# Not "the most likely cause", whose key is as often a drug, a germ or a mechanism.
_ASKS_FOR_DIAGNOSIS = re.compile(
    r"\b(is|be|represents) (the|th\w+ \w+['’]s|his|her) (most )?(likely |probable )?"
    r"(underlying |correct |best )?diagnosis( (in|for|of) [\w '’-]+| here| at this time)?\W*$",
    re.IGNORECASE,
)


def three_md_bench(copy: Copy) -> Reading:
    def case(number: int, row: Row) -> PatientCase:
        complaints = row["complaints"] or []
        if isinstance(complaints, str) and not re.match(r"\s*\[\s*['\"\]]", complaints):
            complaints = complaints.splitlines()
        image = copy.image(row["image"])
        return PatientCase(
            id=copy.case_id(number),
            question=text(row, "general_complaint"),
            images=(image,),
            complaints=_unnumbered(as_list(complaints)),
            diagnosis=text(row, "diagnosis").lower(),
            temperament=optional(row, "personality").lower(),
            unit=image.name,
            language="en",
        )

    return collect(rows(copy.files), case)


def pad_ufes_20(copy: Copy) -> Reading:
    # The history is filled in only for biopsied lesions, so even its blanks give the label away.
    def case(_: int, row: Row) -> PatientCase:
        age, region = int(float(text(row, "age"))), required(row, "region").lower()
        if (code := text(row, "diagnostic")) not in _LESIONS:
            raise InputError(f"its diagnostic {code!r} is none of {', '.join(_LESIONS)}.")
        complaints = []
        for symptom, sentences in _LESION_SYMPTOMS.items():
            if (recorded := text(row, symptom).lower()) in sentences:
                complaints.append(sentences[recorded])
            elif recorded not in ("unk", ""):
                raise InputError(f"its {symptom} is {recorded!r}. Make it True, False or UNK.")
        return PatientCase(
            id=copy.case_id(required(row, "img_id").partition(".")[0]),
            question=f"I am {age} years old, and I have a spot on the skin of my {region}.",
            images=(copy.image(text(row, "img_id"), "images"),),
            complaints=tuple(complaints),
            diagnosis=_LESIONS[code],
            unit=copy.case_id(required(row, "patient_id")),
            language="en",
        )

    return collect(rows(copy.files), case)


def agentclinic(copy: Copy) -> Reading:
    def case(number: int, row: Row) -> PatientCase:
        station = row["OSCE_Examination"]
        known = dict(station["Patient_Actor"])
        who = ", ".join(_statements(known.pop("Demographics"))).rstrip(".")
        symptoms = known["Symptoms"] = dict(known["Symptoms"])
        main = ", ".join(_statements(symptoms.pop("Primary_Symptom", ""))).rstrip(".")
        if not main:
            raise LeftOut("it has no primary symptom to open with.")
        return PatientCase(
            id=copy.case_id(number),
            question=f"{who}. Main complaint: {main}.",
            complaints=tuple(_statements(known)),
            diagnosis=text(station, "Correct_Diagnosis"),
            examination=station.get("Physical_Examination_Findings") or {},
            tests=station.get("Test_Results") or {},
            language="en",
            meta={
                "examination": station.get("Physical_Examination_Findings"),
                "tests": station.get("Test_Results"),
            },
        )

    return collect(rows(copy.files), case)


def _statements(value: Any, label: str = "") -> Iterator[str]:
    """The texts in free-form nested fields, each after the name of its field."""
    if isinstance(value, dict):
        for name, inner in value.items():
            outer = f"{label}, " if label and label != "Symptoms" else ""
            yield from _statements(inner, outer + readable(name))
    elif isinstance(value, list):
        for inner in value:
            yield from _statements(inner, label)
    elif value is not None and (said := str(value).strip()):
        yield f"{label}: {said}" if label else said


def mediq(copy: Copy) -> Reading:
    def case(_: int, row: Row) -> PatientCase:
        own_id, key = required(row, "id"), required(row, "answer_idx")
        options = lettered(row["options"])
        if not row["context"]:
            raise LeftOut(f"case {own_id} describes no patient.")
        if not _ASKS_FOR_DIAGNOSIS.search(text(row, "question")):
            raise LeftOut(f"case {own_id} does not ask for a diagnosis.")
        if other := other_option(options, key, optional(row, "answer")):
            raise LeftOut(f"case {own_id} has answer_idx {key}, but its answer is option {other}.")
        opening, *rest = as_list(row["context"])
        return PatientCase(
            id=copy.case_id(own_id),
            question=opening.strip(),
            complaints=_unnumbered(as_list(row.get("facts") or rest)),
            diagnosis=options[key].removesuffix('\n"'),  # a stray quote in some MedQA rows
            subject=optional(row.get("patient") or {}, "gpt_specialty"),
            language="en",
            meta={"options": options},
        )

    return collect(rows(copy.files), case)


def _unnumbered(lines: list[str]) -> tuple[str, ...]:
    bare = (re.sub(r"^\s*(\d+[.)]|[-*•])\s+", "", line).strip() for line in lines)
    return tuple(filter(None, bare))


def ddxplus(copy: Copy) -> Reading:
    evidences = _merged(copy, "release_evidences.json")
    conditions = _merged(copy, "release_conditions.json").values()
    in_english = {disease["cond-name-fr"]: disease["cond-name-eng"] for disease in conditions}
    undescribed: set[str] = set()

    @cache
    def finding(evidence: str) -> str:
        code, _, value = evidence.partition("_@_")
        if code not in evidences:
            undescribed.add(code)
            return f"{code}: {value or 'yes'}"
        meaning = (evidences[code].get("value_meaning") or {}).get(value)
        answer = meaning["en"] if meaning else f"{value} out of 10" if value.isdigit() else value
        answer = {"": "yes", "Y": "yes", "N": "no", "NA": "not applicable"}.get(answer, answer)
        return f"{evidences[code]['question_en']} {answer[0].upper()}{answer[1:]}."

    def case(number: int, row: Row) -> PatientCase:
        codes, first = _evidence_codes(row["EVIDENCES"]), required(row, "INITIAL_EVIDENCE")
        sex = {"M": "male", "F": "female"}[text(row, "SEX")]
        pathology = text(row, "PATHOLOGY")
        return PatientCase(
            id=copy.case_id(number),
            question=f"{int(text(row, 'AGE'))}-year-old {sex}. {finding(first)}",
            complaints=tuple(finding(code) for code in codes if code != first),
            diagnosis=in_english.get(pathology, pathology),
            language="en",
            meta={"evidences": codes, "initial_evidence": first},
        )

    reading = collect(rows(copy.files), case)
    if undescribed:
        warn(
            f"No release_evidences.json under {copy.folder} describes {len(undescribed)} of the "
            "patients' evidence codes, so their complaints are bare codes, unfit for a dialogue. "
            "Add that file from the same release as the patients (French or English)."
        )
    return reading


def _evidence_codes(cell: Any) -> tuple[str, ...]:
    # A million rows repeat a thousand codes: evaluating each cell would take minutes.
    if isinstance(cell, str) and cell[:2] + cell[-2:] == "['']" and '"' not in cell:
        return tuple(map(sys.intern, re.findall("'([^']*)'", cell)))
    return tuple(map(sys.intern, as_list(cell)))


def _merged(copy: Copy, filename: str) -> Row:
    """The French and the English release use different codes, so both can be held at once."""
    return {key: value for file in copy.find(filename) for key, value in mapping(file).items()}
