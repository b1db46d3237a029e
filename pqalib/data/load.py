"""`load_cases`: one door to the starter set, the public benchmarks and users' files."""

from __future__ import annotations

import filecmp
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from pqalib.cases import TASKS, Case, CaseSet, MCQCase, OpenCase, Page, PatientCase, amended
from pqalib.data.benchmarks import BENCHMARKS, read_benchmark
from pqalib.data.diagnosis_names.giveaways import flag_giveaways
from pqalib.data.sampling import sample, with_examples, with_labels
from pqalib.errors import InputError, unknown, warn
from pqalib.intake import IMPORT_HINT, FileReading, collector_paused, read_file, with_shared_units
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
    "starter_clinic": ("clinic",),
    "starter_history_patients": ("history_patients",),
}
KINDS: dict[str, type[Case]] = {"mcq": MCQCase, "open": OpenCase, "patient": PatientCase}
MODEL_READ = "Model-read"  # opens the provenance of what `import_cases` writes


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
    task: str | None = None,
    encoding: str | None = None,
    points: str = "stated",
) -> CaseSet:
    """Read a benchmark by name, a file or a DataFrame.

    `path` is a local copy of a benchmark. `kind` ("mcq", "open", "patient"), `task` (of open
    cases) and `language` ("en", "zh") keep only such cases; `limit` then takes a seeded sample that
    grows by inclusion, and `seed` picks the one-shot example too. `columns` maps a file's own
    headers to fields, `encoding` names that of a text file, and `points="equal"` gives one point
    to each item of a guide that has none.

    Broken rows raise one `InputError` that lists them all, or with `on_error="skip"` are left out
    and listed in `.skipped`. Duplicate questions share a unit. A patient whose own words name its
    diagnosis is kept, with a warning and `meta["names_diagnosis"]`.
    """
    for what, value, known in [
        ("on_error", on_error, ("raise", "skip")),
        ("kind", kind, KINDS),
        ("language", language, LANGUAGES),
        ("task", task, TASKS),
        ("points", points, ("stated", "equal")),
    ]:
        if value is not None and value not in known:
            raise unknown(what, value, known)
    name, reading = read_source(source, path, split, columns, encoding, points)
    if reading.pages and not reading.cases and name not in BENCHMARKS:
        message = f"{name} has no question that the rules can read, and is taken for cheat sheets."
        warn(f"{message} {IMPORT_HINT}")
    return case_set(name, reading, on_error, kind, task, language, limit, seed)


def case_set(
    name: str,
    reading: FileReading,
    on_error: str = "raise",
    kind: str | None = None,
    task: str | None = None,
    language: str | None = None,
    limit: int | None = None,
    seed: int = 0,
) -> CaseSet:
    """The chosen cases of what was read, each with its unit, example and cheat sheet."""
    _report(name, reading, on_error)
    with collector_paused():
        pool = [
            case
            for case in with_shared_units(reading.cases)
            if isinstance(case, KINDS.get(kind or "", Case))
            and language in (None, case.language)
            and task in (None, getattr(case, "task", ""))
        ]
        if not pool and (reading.cases or not reading.pages):
            wanted = " ".join(filter(None, [language, kind, task, "cases"]))
            raise InputError(f"{name} holds no {wanted}.", [*reading.problems, *reading.left_out])
        cases = with_labels(sample(pool, limit, seed), pool, reading.diagnoses)
        cases = with_examples(cases, pool, seed, dataset=name)
        cases = with_cheat_sheets(cases, reading.pages) if reading.pages else cases
    cases = flag_giveaways(cases, name)
    skipped = [*reading.broken, *reading.left_out]
    pages, unused = reading.pages, reading.unused
    return CaseSet(cases, name=name, pages=pages, skipped=skipped, unused=unused, total=len(pool))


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


def read_source(
    source: str | os.PathLike[str] | pd.DataFrame,
    path: str | os.PathLike[str] | None = None,
    split: str = "test",
    columns: Mapping[str, str] | None = None,
    encoding: str | None = None,
    points: str = "stated",
) -> tuple[str, FileReading]:
    """The data set's name, and all that it holds."""
    if isinstance(source, str) and source.lower() in BENCHMARKS:
        if columns or encoding:
            raise InputError(
                f"columns= and encoding= are for your own files; {source} has a fixed format."
            )
        return source.lower(), FileReading(**vars(read_benchmark(source.lower(), path, split)))
    if path is not None or split != "test":
        raise InputError("path= and split= are for named benchmarks; give your file by itself.")
    if not isinstance(source, str | os.PathLike):
        return "table", read_file(source, columns, points=points)
    if isinstance(source, str) and source in STARTER_FILES:
        parts = [read_file(shipped("data") / f"{stem}.yaml") for stem in STARTER_FILES[source]]
        if source == "starter_history_patients":
            written = read_file(shipped("data") / "history_taking.yaml").cases
            rubrics = {case.id: case.rubric for case in written if isinstance(case, OpenCase)}
            parts[0].cases = [amended(case, rubric=rubrics[case.id]) for case in parts[0].cases]
        return source, FileReading(
            cases=[case for part in parts for case in part.cases],
            pages=[page for part in parts for page in part.pages],
            problems=[problem for part in parts for problem in part.problems],
        )
    file = Path(source).expanduser()
    if not file.exists() and not file.suffix and len(file.parts) == 1:
        raise unknown("data set", str(source), [*STARTER_FILES, *BENCHMARKS])
    reading = read_file(file, columns, encoding, points)
    doubtful = {case.id: case.meta["doubtful"] for case in reading.cases if _is_doubtful(case)}
    reading.cases = [case for case in reading.cases if case.id not in doubtful]
    reading.left_out += [
        f"{file.name} (id {id}): {why} Check it, then delete its `doubtful` entry."
        for id, why in doubtful.items()
    ]
    return _name_of(file), reading


def _is_doubtful(case: Case) -> bool:
    return "doubtful" in case.meta and str(case.meta.get("provenance")).startswith(MODEL_READ)


def _name_of(file: Path) -> str:
    """ "exam", but "2023-exam" where a folder beside 2023 holds another file of that name."""
    folder = file.absolute().parent
    if Path.cwd() not in folder.parents and not re.search(
        r"(?<![^\W_])(19|20)\d\d(?!\d)", folder.name
    ):
        return file.stem  # folders elsewhere, such as temporary ones, need not be related
    try:
        namesakes = (other / file.name for other in folder.parent.iterdir())
        differs = any(
            os.path.isfile(other) and not filecmp.cmp(other, file, shallow=False)
            for other in namesakes
        )
    except OSError:
        differs = False
    return f"{folder.name}-{file.stem}" if differs else file.stem


def _report(name: str, reading: FileReading, on_error: str) -> None:
    if reading.problems and on_error == "raise":
        hint = "" if name in (*BENCHMARKS, "table") else f"\n{IMPORT_HINT}"
        raise InputError(
            f"{name} has {len(reading.problems)} problem(s). Mend them, or pass "
            f'on_error="skip" to go on without those rows.{hint}',
            reading.problems,
        )
    known = "known defective" if name in BENCHMARKS else "doubtful"
    for rows, why in [(reading.problems, "broken"), (reading.left_out, known)]:
        if rows:
            listed = "".join(f"\n  - {row}" for row in rows[:20])
            more = "\n  (`.skipped` and `.unused` list them all)" if len(rows) > 20 else ""
            warn(f"{name}: left out {len(rows)} {why} row(s):{listed}{more}")
