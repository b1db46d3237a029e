"""The records that every loader makes and every experiment takes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from pqalib.errors import InputError, check_choice, unknown
from pqalib.language import LANGUAGES, detect_language
from pqalib.rubric import Rubric

TASKS = ("history", "analysis", "question", "short")
EDITIONS = ("professional", "consumer")
PAGE_KINDS = ("symptom", "disease", "other")
WITHIN = " > "  # between a panel and its part, in the name of a result


@dataclass(frozen=True)
class ImageRef:
    """An image that is decoded only when needed: a file, or bytes embedded in a document."""

    name: str
    path: Path | None = None
    data: bytes | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Page:
    """Reference text for knowledge-augmented prompts: a subject's cheat sheet or a topic's page."""

    title: str
    text: str
    subject: str = ""  # set on a cheat sheet: the cases of this subject receive it
    language: str = ""
    edition: str = ""  # one of EDITIONS, where the source tells
    kind: str = ""  # what the page is about: one of PAGE_KINDS, where the source tells

    def __post_init__(self) -> None:
        object.__setattr__(self, "language", self.language or detect_language(self.text))
        if self.edition and self.edition not in EDITIONS:
            raise unknown("edition", self.edition, EDITIONS)
        if self.kind and self.kind not in PAGE_KINDS:
            raise unknown("kind of page", self.kind, PAGE_KINDS)


@dataclass(frozen=True, kw_only=True)
class Case:
    """What all cases share. Of these, a model sees only `question`, `images` and `history`."""

    id: str
    question: str
    images: tuple[ImageRef, ...] = ()
    history: tuple[Mapping[str, str], ...] = ()  # earlier turns, each with `role` and `content`
    language: str = ""  # "en" or "zh"; detected when left empty
    subject: str = ""
    question_type: str = ""  # the data's own label, where it has one
    unit: str = ""  # shared by cases that are not independent: translations, one image or patient
    dataset: str = ""
    meta: Mapping[str, Any] = field(default_factory=dict, repr=False)
    # load_cases picks this from the whole file, so that one-shot does not depend on `limit`.
    example: Case | None = field(default=None, repr=False, compare=False)

    def __post_init__(self) -> None:
        if not self.question.strip():
            raise InputError(f"Case {self.id!r} has no question.")
        object.__setattr__(self, "images", tuple(self.images))
        object.__setattr__(self, "history", tuple(self.history))
        object.__setattr__(self, "unit", self.unit or self.id)
        object.__setattr__(self, "language", self.language or detect_language(self.question))
        check_choice("language", self.language, LANGUAGES)


@dataclass(frozen=True, kw_only=True)
class MCQCase(Case):
    """A multiple-choice question. `answer` holds the right letters in order: "B" or "BD"."""

    options: Mapping[str, str]
    answer: str
    multi: bool = False  # the question allows several answers, though its key may hold just one

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.options) < 2:
            raise InputError(f"Case {self.id!r} needs at least two options.")
        if not self.answer or not set(self.answer) <= set(self.options):
            letters = ", ".join(self.options)
            raise InputError(f"Case {self.id!r}: the key {self.answer!r} is not among {letters}.")
        object.__setattr__(self, "answer", "".join(sorted(set(self.answer))))
        object.__setattr__(self, "multi", self.multi or len(self.answer) > 1)


@dataclass(frozen=True, kw_only=True)
class OpenCase(Case):
    """An open question.

    `task` picks the instructions: "history" (history taking) and "analysis" (case analysis) are
    PatientQA's, "question" is any other, and "short" is a few words matched against `reference`.
    """

    rubric: Rubric | None = None
    reference: str = ""
    task: str = "question"
    cheat_sheet: Page | None = field(default=None, repr=False, compare=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        check_choice("task", self.task, TASKS)
        if self.rubric is None and not self.reference.strip():
            raise InputError(f"Case {self.id!r} needs a rubric or a reference answer.")


@dataclass(frozen=True, kw_only=True)
class PatientCase(Case):
    """A patient to simulate. `question` is the opening complaint; `complaints` are the rest.

    `examination` and `tests` map names to results, which only an examiner gives out. Nested ones
    are flattened, as "Blood count > Platelets". `rubric` is a checklist for the doctor's turns.
    """

    diagnosis: str
    complaints: tuple[str, ...] = ()
    temperament: str = ""
    rubric: Rubric | None = field(default=None, repr=False)
    examination: Mapping[str, str] = field(default_factory=dict, repr=False)
    tests: Mapping[str, str] = field(default_factory=dict, repr=False)
    # Every diagnosis of the case's source, so that a doctor's list does not depend on `limit`.
    labels: tuple[str, ...] = field(default=(), repr=False, compare=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "complaints", tuple(self.complaints))
        if not self.diagnosis.strip():
            raise InputError(f"Case {self.id!r} has no diagnosis.")
        for name in ("examination", "tests"):
            if not isinstance(given := getattr(self, name), Mapping):
                raise InputError(f"Case {self.id!r}: give {name} as {{name: result}}.")
            flat: dict[str, str] = {}
            for key, result in _flattened(given):
                flat[key] = f"{flat[key]}; {result}" if key in flat else result
            object.__setattr__(self, name, flat)


def _flattened(value: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[str, str]]:
    if isinstance(value, Mapping):
        for name, inner in value.items():
            yield from _flattened(inner, (*path, str(name).replace("_", " ").strip()))
    elif isinstance(value, list | tuple):
        for inner in value:
            yield from _flattened(inner, path)
    elif value is not None and (result := str(value).strip()):
        yield WITHIN.join(path), result


C = TypeVar("C", bound=Case)


def amended(case: C, **fields: Any) -> C:
    """As dataclasses.replace for fields that need no checking, and many times quicker."""
    copy = object.__new__(type(case))
    copy.__dict__.update(case.__dict__, **fields)
    return copy


class CaseSet(list[Case]):
    """A list of cases that also holds its source's reference pages and what was left out.

    `skipped` has an entry for each question left out, and `unused` for each other line not used.
    `total` is how many cases there were before `limit` took a sample.
    """

    def __init__(
        self,
        cases: Iterable[Case] = (),
        *,
        name: str = "",
        pages: Iterable[Page] = (),
        skipped: Iterable[str] = (),
        unused: Iterable[str] = (),
        total: int = 0,
    ) -> None:
        super().__init__(cases)
        self.total = total or len(self)
        self.name = name
        self.pages = tuple(pages)
        self.skipped = tuple(skipped)
        self.unused = tuple(unused)

    def __repr__(self) -> str:
        counts = {"cases": self, "reference pages": self.pages, "rows left out": self.skipped}
        held = ", ".join(f"{len(things)} {noun}" for noun, things in counts.items() if things)
        return f"<{self.name or 'CaseSet'}: {held or 'empty'}>"
