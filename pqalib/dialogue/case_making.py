"""Patient cases drafted by a model from labelled images, as 3MDBench's were."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from pqalib.cases import CaseSet, PatientCase
from pqalib.data.diagnosis_names import names_diagnosis
from pqalib.data.labelled_images import LabelledImage, read_labelled_images
from pqalib.data.load import load_cases
from pqalib.errors import (
    InputError,
    check_choice,
    check_count,
    warn,
)
from pqalib.intake import new_yaml_file, save_cases
from pqalib.language import LANGUAGES, detect_language
from pqalib.models.base import Model
from pqalib.models.cache import digest
from pqalib.models.load import Spec, load_model
from pqalib.models.replies import Reply
from pqalib.models.spending import Allowance, Meter
from pqalib.models.structured import InvalidReply
from pqalib.prompts import prompt
from pqalib.runs.progress import say
from pqalib.runs.runner import map_cases
from pqalib.schemas import closed_object

_TEXT = {"type": "string"}
_GENERAL = closed_object(complaint=_TEXT)
_FURTHER = closed_object(complaints={"type": "array", "items": _TEXT, "minItems": 1, "maxItems": 8})


def draft_patients(
    folder: str | os.PathLike[str],
    model: Model | Spec,
    path: str | os.PathLike[str],
    *,
    per_class: int | None = None,
    balance: bool = False,
    language: str = "en",
    seed: int = 0,
    budget: Allowance = None,
) -> CaseSet:
    """Draft one general complaint per disease and further ones per image; save them as YAML.

    `per_class` takes at most that many images of a disease, and `balance` as many of each as the
    rarest has. The cases are marked as model-written. An image whose draft failed is left out,
    and is listed in a warning, in `.skipped` and at the end of the file.
    """
    file = new_yaml_file(path)
    check_choice("language", language, LANGUAGES)
    images = _chosen(read_labelled_images(folder), per_class, balance, seed)
    writer, meter = _Writer(load_model(model), language, seed), Meter(budget)
    running: dict[str, Any] = {"concurrency": writer.model.concurrency, "meter": meter}

    labels = sorted({image.label for image in images})
    openings = map_cases(writer.opening, labels, label="General complaints", **running)
    opening_of = dict(zip(labels, openings, strict=True))
    drafts = map_cases(
        lambda image: writer.case(image, opening_of[image.label]),
        images,
        label="Further complaints",
        **running,
    )
    say(f"Drafting: {meter.tally}")
    if meter.dry_run:
        return CaseSet()
    cases = [draft for draft in drafts if isinstance(draft, PatientCase)]
    failures = [draft for draft in drafts if isinstance(draft, str)]
    if not cases:
        raise InputError(f"{writer.model.name} drafted no case, so nothing was saved:", failures)
    new_yaml_file(file)  # drafting may have taken hours
    # A disease with no case stays among those that a doctor chooses from.
    save_cases([replace(case, labels=tuple(labels)) for case in cases], file)
    if failures:
        _report(failures, file, balance)
    return CaseSet(load_cases(file), name=file.stem, skipped=failures)


class _Writer:
    def __init__(self, model: Model, language: str, seed: int) -> None:
        self.model, self.language, self.seed = model, language, seed
        self.sees = model.max_images != 0
        source = "diagnosis and image" if self.sees else "diagnosis alone, without the image"
        self.mark = (
            f"Complaints model-written by {model.name} from the {source}; not clinically validated."
        )

    def opening(self, label: str) -> str | Reply:
        """The disease's general complaint, or the reply that failed."""
        request = prompt("case_making/general", self.language, diagnosis=_in_words(label))
        reply, said = self.model.ask(
            request, lambda draft: self._checked([draft["complaint"]], label), _GENERAL
        )
        if reply.planned:
            return "1234" * 20  # so that the calls which would follow are counted too
        return reply if said is None else str(said[0])

    def case(self, image: LabelledImage, opening: str | Reply) -> PatientCase | str:
        """The image's case, or a line that says why there is none."""
        if isinstance(opening, Reply):
            return _failure(image, "general complaint", opening)
        request = prompt(
            "case_making/further",
            self.language,
            diagnosis=_in_words(image.label),
            opening=opening,
            shown=self.sees,
            # Without the image, all of a disease's patients would be one request and one reply.
            number=int(digest([self.seed, image.id]), 16) % 1_000_000,
        )
        turn = {"role": "user", "content": request, "images": [image.image] if self.sees else []}
        reply, complaints = self.model.ask(
            [turn], lambda draft: self._checked(draft["complaints"], image.label, opening), _FURTHER
        )
        if complaints is None:
            return _failure(image, "further complaints", reply)
        return PatientCase(
            id=image.id,
            question=opening,
            images=(image.image,),
            complaints=complaints,
            diagnosis=image.label,
            unit=image.unit,
            language=self.language,
            meta={"provenance": self.mark},
        )

    def _checked(self, drafted: Sequence[str], label: str, opening: str = "") -> tuple[str, ...]:
        tidy = dict.fromkeys(" ".join(text.split()) for text in drafted)
        said = tuple(text for text in tidy if text != opening and any(map(str.isalpha, text)))
        if not said:
            raise InvalidReply("it holds no new complaint")
        for text in said:
            if names_diagnosis(text, _in_words(label)):
                raise InvalidReply(f"{text!r} names the diagnosis, which the patient does not know")
        if detect_language(" ".join(said)) != self.language:
            raise InvalidReply(f"it is not in {'Chinese' if self.language == 'zh' else 'English'}")
        return said


def _in_words(label: str) -> str:
    return label.replace("_", " ")


def _chosen(
    images: Sequence[LabelledImage], per_class: int | None, balance: bool, seed: int
) -> list[LabelledImage]:
    """A seeded sample of each class. A larger one keeps every image of a smaller one."""
    classes = defaultdict(list)
    for image in sorted(images, key=lambda image: digest([seed, image.id])):
        classes[image.label].append(image)
    most = len(images) if per_class is None else check_count("per_class", per_class)
    if balance:
        most = min(most, *map(len, classes.values()))
    return sorted((i for own in classes.values() for i in own[:most]), key=lambda i: i.id)


def _failure(image: LabelledImage, part: str, reply: Reply) -> str:
    line = f"{image.id}: no {part} ({reply.status}). {reply.detail}"
    # On one printable line, since it becomes a YAML comment.
    return "".join(letter if letter.isprintable() else " " for letter in line).strip()


def _report(failures: Sequence[str], file: Path, balance: bool) -> None:
    with file.open("a", encoding="utf-8") as stream:
        stream.writelines(f"# Not drafted: {failure}\n" for failure in failures)
    uneven = ", so its classes may not be balanced" if balance else ""
    listing = "".join(f"\n  - {failure}" for failure in failures[:20])
    warn(
        f"{len(failures)} image(s) have no case in {file}{uneven}; its last lines list them all. "
        f"Drafting to a new file asks only for these again.{listing}"
    )
