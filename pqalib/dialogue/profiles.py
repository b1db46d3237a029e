"""APP's simulated patients: a real dialogue summarised into a part that a model can play."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from pqalib.cases import Case, CaseSet, PatientCase
from pqalib.data.diagnosis_names import names_diagnosis
from pqalib.dialogue import calls
from pqalib.dialogue.consultations import patient_cases
from pqalib.errors import (
    InputError,
    check_choice,
    warn,
)
from pqalib.language import LANGUAGES, detect_language
from pqalib.models.base import Model
from pqalib.models.load import Spec, load_model
from pqalib.models.spending import Allowance, Meter
from pqalib.models.structured import InvalidReply
from pqalib.prompts import fence_tag, prompt
from pqalib.runs.runner import map_cases
from pqalib.schemas import closed_object


def profile_patients(
    cases: Iterable[Case], model: Model | Spec, language: str = "en", *, budget: Allowance = None
) -> CaseSet:
    """Each patient's personality, symptoms, intent and background, in `language`.

    The model reads only what the patient said before the diagnosis, whose name it translates in
    a call of its own, as it does each of the source's labels. A case that it fails on is left
    out, and listed in `.skipped`.
    """
    check_choice("language", language, LANGUAGES)
    patients, writer = patient_cases(cases), load_model(model)

    def attempt(case: PatientCase) -> PatientCase | str:
        try:
            return _profiled(case, writer, language)
        except calls.Halt as halt:
            return f"{case.id}: {halt.status}. {halt.detail}"

    options: dict[str, Any] = {"concurrency": writer.concurrency, "meter": Meter(budget)}
    outcomes = map_cases(attempt, patients, label="Summarising patients", **options)
    made = [each for each in outcomes if isinstance(each, PatientCase)]
    failures = [each for each in outcomes if isinstance(each, str)]
    if not made:
        raise InputError(f"{writer.name} could summarise none of the patients:", failures)
    if failures:
        warn(f"{len(failures)} patients could not be summarised, such as {failures[0]}")
    names = sorted({name for case in patients for name in (case.diagnosis, *case.labels)})
    labels = _translated_labels(names, writer, language, options)
    made = [replace(case, labels=labels) for case in made]
    return CaseSet(made, name=patients[0].dataset, skipped=failures)


def _translated_labels(
    names: Sequence[str], model: Model, language: str, options: dict[str, Any]
) -> tuple[str, ...]:
    """The whole list, since one of the sample's diagnoses alone would give them away."""

    def attempt(name: str) -> str | None:
        try:
            return _translated(name, model, language)
        except calls.Halt:
            return None

    found = dict(zip(names, map_cases(attempt, names, label="Labels", **options), strict=True))
    if failed := [name for name in names if not found[name]]:
        warn(
            f"{len(failed)} of {len(names)} labels, such as {failed[0]}, could not be translated "
            "and stay as they are, so a doctor can rule them out. Run it again, or pass labels=."
        )
    return tuple(sorted({found[name] or name for name in names}))


def _profiled(case: PatientCase, model: Model, language: str) -> PatientCase:
    diagnosis = _translated(case.diagnosis, model, language)

    def checked(profile: dict[str, Any]) -> dict[str, Any]:
        if not profile["opening"].strip():
            raise InvalidReply("the opening is empty")
        for name in (diagnosis, case.diagnosis):
            if names_diagnosis(
                "\n".join([*_facts(profile), profile["opening"], profile["personality"]]), name
            ):
                raise InvalidReply(f"it must not name {name}; give the symptoms alone")
        return profile

    text = calls.text_of_at_most(model, 300)
    parts = {"opening": text, "personality": text, "symptoms": calls.list_of(model, text, 1, 20)}
    said = "\n".join([case.question, *case.complaints])
    stand_in = dict.fromkeys(["opening", "personality", "intent", "background"], case.question)
    profile: dict[str, Any] = calls.ask(
        model,
        prompt("patient/profile", language, said=said, tag=fence_tag(said)),
        closed_object(**parts, intent=text, background=text),
        {**stand_in, "symptoms": list(case.complaints)},
        checked,
    )
    meta = {name: value for name, value in case.meta.items() if name != "names_diagnosis"}
    meta |= {"personality": profile["personality"], "original_diagnosis": case.diagnosis}
    meta["provenance"] = f"Summarised by {model.name}."
    return replace(
        case,
        question=profile["opening"].strip(),
        complaints=_facts(profile),
        diagnosis=diagnosis,
        language=language,
        meta=meta,
    )


def _facts(profile: dict[str, Any]) -> tuple[str, ...]:
    facts = [*profile["symptoms"], profile["background"], profile["intent"]]
    return tuple(filter(None, map(str.strip, facts)))


def _translated(diagnosis: str, model: Model, language: str) -> str:
    if detect_language(diagnosis) == language:
        return diagnosis

    def checked(value: dict[str, str]) -> str:
        if not value["name"].strip() or detect_language(value["name"]) != language:
            raise InvalidReply("the name is not translated")
        return value["name"].strip()

    request = prompt("patient/translate", language, diagnosis=diagnosis)
    schema = closed_object(name=calls.disease_name(model))
    return calls.ask(model, request, schema, diagnosis, checked)
