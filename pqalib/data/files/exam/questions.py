"""A question of a typed exam while its lines are gathered, and the row that it becomes."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from pqalib.data.files import keys, labels, options
from pqalib.data.files.exam.lines import POINTS
from pqalib.data.files.headers import field_of
from pqalib.data.files.sources import Row

ANSWERS = ("answer", "reference", "rubric")
LONG = (*ANSWERS, "explanation")  # fields that may hold numbered lists of their own
_PATIENT = ("complaint", "complaints", "diagnosis", "temperament")
_TAG = re.compile(r"[(（【\[]([^)）】\]]{2,20})[)）】\]]")


@dataclass
class Shared:
    """A stem or options that several questions use."""

    first: int = 0
    last: int = 0  # 0: until the next heading or group
    style: str = ""  # of the number that heads the group, if one does
    stem: list[str] = field(default_factory=list)
    options: list[str] = field(default_factory=list)
    place: str = ""
    used: bool = False


@dataclass
class Question:
    place: str
    number: int = 0
    style: str = ""
    part: str = ""
    heading: str = ""
    shared: Shared | None = None
    lines: dict[str, list[str]] = field(default_factory=dict)
    problem: str = ""

    def add(self, name: str, text: str) -> None:
        self.lines.setdefault(name, []).extend([text] if text else [])

    def text(self, name: str) -> str:
        return "\n".join(self.lines.get(name, ())).strip()

    @property
    def answered(self) -> bool:
        return any(name in self.lines for name in ANSWERS)

    @property
    def has_options(self) -> bool:
        own = "options" in self.lines or options.split_off(self.text("question"))[1]
        return bool(own or (self.shared and self.shared.options))

    def patient_fields(self) -> dict[str, str]:
        """Its "主诉：" and "诊断：" lines, if it has both and nothing to grade."""
        fields: dict[str, str] = {}
        name = "context"
        for line in self.lines.get("question", ()):
            label, *value = re.split("[:：\t]", line, maxsplit=1)
            if value and field_of(label) in _PATIENT:
                name, line = field_of(label), value[0]
            fields[name] = f"{fields.get(name, '')}\n{line}".strip()
            name = "context" if name == "temperament" else name
        is_patient = {"complaint", "diagnosis"} <= fields.keys()
        return fields if is_patient and not self.answered and "options" not in self.lines else {}

    def row(self) -> Row:
        fields = {name: self.text(name) for name in self.lines if self.text(name)}
        meta: dict[str, str] = {
            name: fields.pop(name) for name in ("explanation", "aside") if name in fields
        }
        if self.number:
            fields.setdefault("id", str(self.number))
        if patient := self.patient_fields():
            del fields["question"]
            return Row(self.place, fields | patient, meta, self.part, self.heading, self.problem)
        answer = fields.get("answer") or fields.get("reference", "")
        if "options" in fields and (
            "rubric" in fields or not keys.is_key(answer, fields["options"])
        ):
            fields["question"] = f"{fields.get('question', '')}\n{fields.pop('options')}"
        if self.shared and self.shared.stem:
            fields["context"] = "\n".join(self.shared.stem)
        if self.shared and self.shared.options:
            fields.setdefault("options", "\n".join(self.shared.options))
        if "options" not in fields and len(re.findall(rf"(?:{POINTS.pattern})[)）\]]", answer)) > 1:
            fields.setdefault("rubric", answer)  # a model answer with points is the guide too
        question = fields.get("question", "")
        for tag in _TAG.finditer(question):
            at_an_end = not tag.start() or not question[tag.end() :].strip(" ()（）")
            if at_an_end and labels.is_type_heading(tag[1]):
                fields.setdefault("question_type", tag[1])
        return Row(self.place, fields, meta, self.part, self.heading, self.problem)
