"""`load_cases`: one door to the starter set, the public benchmarks and users' files."""

from __future__ import annotations

import os
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from pqalib.cases import Case, CaseSet, MCQCase, OpenCase, Page, PatientCase, amended
from pqalib.data.benchmarks import BENCHMARKS, read_benchmark
from pqalib.data.diagnosis_names.giveaways import flag_giveaways
from pqalib.data.files import collector_paused, read_file
from pqalib.data.reading import Reading
from pqalib.data.sampling import sample, with_examples, with_labels
from pqalib.errors import InputError, PqalibWarning, unknown
from pqalib.language import LANGUAGES
from pqalib.resources import shipped

if TYPE_CHECKING:
    import pandas as pd

STARTER_FILES = {
    "starter": ("history_taking", "case_analysis", "cheat_sheets"),
    "starter_history": ("history_taking", "cheat_sheets"),
    "starter_analysis": ("case_analysis", "cheat_sheets"),
    "starter_mcq": ("text_mcq",),
    "starter_vqa": ("image_mcq",),
    "starter_patients": ("patients",),
}
KINDS: dict[str, type[Case]] = {"mcq": MCQCase, "open": OpenCase, "patient": PatientCase}


def load_cases(
    source: str | os.PathLike[str] | pd.DataFrame,
    path: str | os.PathLike[str] | None = None,
    split: str = "test",
    limit: int | None = None,
    seed: int = 0,
    *,
    kind: str | None = None,
    language: str | None = None,
    columns: Mapping[str, str] | None = None,
    on_error: str = "raise",
) -> CaseSet:
    """Read a benchmark by name, a file or a DataFrame.

    `path` is a local copy of a benchmark. `kind` ("mcq", "open", "patient") and `language`
    ("en", "zh") keep only such cases; `limit` then takes a seeded sample that grows by inclusion.
    `columns` maps a file's own headers to fields. Broken rows raise one `InputError` that lists
    them all, or with `on_error="skip"` are left out and listed in `.skipped`. A patient whose
    own words name its diagnosis is kept, with a warning and `meta["names_diagnosis"]`.
    """
    for what, value, known in [
        ("on_error", on_error, ("raise", "skip")),
        ("kind", kind, KINDS),
        ("language", language, LANGUAGES),
    ]:
        if value is not None and value not in known:
            raise unknown(what, value, known)
    name, reading = _read(source, path, split, columns)
    _report(name, reading, on_error)

    pool = [
        case
        for case in reading.cases
        if isinstance(case, KINDS.get(kind or "", Case)) and language in (None, case.language)
    ]
    if not pool and (reading.cases or not reading.pages):
        wanted = " ".join(filter(None, [language, kind, "cases"]))
        raise InputError(f"{name} holds no {wanted}.", reading.problems)
    with collector_paused():
        cases = with_examples(with_labels(sample(pool, limit, seed), pool), pool, dataset=name)
        cases = with_cheat_sheets(cases, reading.pages) if reading.pages else cases
    cases = flag_giveaways(cases, name)
    skipped = [*reading.problems, *reading.left_out]
    return CaseSet(cases, name=name, pages=reading.pages, skipped=skipped)


def with_cheat_sheets(cases: Sequence[Case], pages: Sequence[Page]) -> list[Case]:
    """Give each open case its subject's cheat sheet: those in its language, if there are any."""
    by_subject: dict[str, list[Page]] = {}
    for page in pages:
        if page.subject:
            by_subject.setdefault(page.subject.casefold(), []).append(page)

    def attach(case: Case) -> Case:
        sheets = by_subject.get(case.subject.casefold())
        if not sheets or not isinstance(case, OpenCase):
            return case
        first, *rest = [sheet for sheet in sheets if sheet.language == case.language] or sheets
        if rest:
            first = replace(first, text="\n\n".join(sheet.text for sheet in [first, *rest]))
        return amended(case, cheat_sheet=first)

    return [attach(case) for case in cases]


def _read(
    source: str | os.PathLike[str] | pd.DataFrame,
    path: str | os.PathLike[str] | None,
    split: str,
    columns: Mapping[str, str] | None,
) -> tuple[str, Reading]:
    if isinstance(source, str) and source.lower() in BENCHMARKS:
        if columns:
            raise InputError(f"columns= is for your own files; {source} has a fixed format.")
        return source.lower(), read_benchmark(source.lower(), path, split)
    if path is not None or split != "test":
        raise InputError("path= and split= are for named benchmarks; give your file by itself.")
    if not isinstance(source, str | os.PathLike):
        return "table", read_file(source, columns)
    if isinstance(source, str) and source in STARTER_FILES:
        parts = [read_file(shipped("data") / f"{stem}.yaml") for stem in STARTER_FILES[source]]
        return source, Reading(
            cases=[case for part in parts for case in part.cases],
            pages=[page for part in parts for page in part.pages],
            problems=[problem for part in parts for problem in part.problems],
        )
    file = Path(source).expanduser()
    if not file.exists() and not file.suffix and len(file.parts) == 1:
        raise unknown("data set", str(source), [*STARTER_FILES, *BENCHMARKS])
    return file.stem, read_file(file, columns)


def _report(name: str, reading: Reading, on_error: str) -> None:
    if reading.problems and on_error == "raise":
        raise InputError(
            f"{name} has {len(reading.problems)} problem(s). Mend them, or pass "
            'on_error="skip" to go on without those rows:',
            reading.problems,
        )
    for rows, why in [(reading.problems, "broken"), (reading.left_out, "known defective")]:
        if rows:
            listed = "".join(f"\n  - {row}" for row in rows[:20])
            more = "\n  (`.skipped` lists them all)" if len(rows) > 20 else ""
            message = f"{name}: left out {len(rows)} {why} row(s):{listed}{more}"
            warnings.warn(message, PqalibWarning, stacklevel=3)
