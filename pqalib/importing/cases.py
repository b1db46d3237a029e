"""`import_cases`: from a file that the rules refuse to a YAML file to look over."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from uuid import uuid4

import yaml

from pqalib.cases import Case, CaseSet, amended
from pqalib.data.load import MODEL_READ, load_cases
from pqalib.errors import InputError, check_choice, warn
from pqalib.importing.building import build, used_spans
from pqalib.importing.columns import mapped
from pqalib.importing.grouping import NUMBER, Draft, gather, sharers
from pqalib.importing.labelling import Span, label_spans, split
from pqalib.intake import (
    Source,
    bank_notes,
    file_parts,
    labelled_cases,
    lacks_picture,
    new_yaml_file,
    save_cases,
    unmarked,
)
from pqalib.models.base import Model
from pqalib.models.load import Spec, load_model
from pqalib.models.spending import Allowance, Meter
from pqalib.runs.progress import say


def import_cases(
    source: str | os.PathLike[str],
    model: Model | Spec,
    path: str | os.PathLike[str],
    *,
    budget: Allowance = None,
    encoding: str | None = None,
    points: str = "stated",
) -> CaseSet:
    """Have a model label the lines or columns of `source`, and save its cases as YAML at `path`.

    All wording is cut from the source. Returns the cases that passed every check; the doubtful ones
    stand first in the file, and are left out until their `doubtful` line is deleted.
    """
    file, target = Path(source).expanduser(), new_yaml_file(path)
    check_choice("points", points, ("stated", "equal"))
    opened = Source(file.name, file.parent, encoding=encoding, points=points)
    lines, tables = file_parts(file, opened)
    reader, meter = load_model(model), Meter(budget)
    try:
        spans = label_spans(split(lines), reader, meter)
        with meter.running():
            labelled_tables = [mapped(table, reader, opened) for table in tables]
    finally:
        say(f"Importing: {meter.tally}")
    if meter.dry_run:
        return CaseSet(name=target.stem)

    drafts = gather(spans)
    built = build(drafts, spans, points)
    lost = _set_aside(spans, drafts, opened)
    reading = labelled_cases(built, [table for table, _ in labelled_tables], opened)
    table_doubts = {f"{table.place}, row": doubt for table, doubt in labelled_tables}
    cases = [_checked(case, table_doubts) for case in reading.cases]
    cases.sort(key=lambda case: "doubtful" not in case.meta)
    texts = {case.places[0]: draft for case, draft in zip(built, drafts, strict=True)}
    not_read = [*(_quoted(problem, texts) for problem in reading.problems), *lost, *_gaps(drafts)]
    if not cases:
        raise InputError(f"{reader.name} found no usable case in {file.name}.", not_read)

    doubtful = [f"{c.id}: {c.meta['doubtful']}" for c in cases if "doubtful" in c.meta]
    notes = {**opened.notes, **bank_notes(cases)}
    tally = (
        f"{len(cases) - len(doubtful)} case(s) passed the checks, {len(doubtful)} doubtful, "
        f"{len(not_read)} not read, {len(reading.unused)} line(s) set aside."
    )
    sections = {
        "Doubtful, and left out until you check each and delete its `doubtful` entry:": doubtful,
        "Not read. Type these in as cases, then delete `not_read` below:": not_read,
        "Set aside:": reading.unused,
        **{f"{what}:": found for what, found in notes.items() if not what.startswith("not used")},
    }
    provenance = f"{MODEL_READ} by {reader.name} from {file.name}; its wording is the source's own."
    _save(
        cases,
        target,
        [provenance, tally],
        sections,
        {"provenance": provenance, "not_read": not_read},
    )
    say(f"Wrote {target}: {tally}")
    if len(doubtful) < len(cases):
        return load_cases(target)
    warn(f"Every case in {target} is doubtful. Look them over.")
    return CaseSet(name=target.stem, skipped=doubtful)


def _set_aside(spans: Sequence[Span], drafts: Sequence[Draft], source: Source) -> list[str]:
    """List each span that is in no case. Returns those that the model did not call noise."""
    used = {at for draft in drafts for span in used_spans(draft) for at in span.parts}
    lost = []
    for span in (span for at, span in enumerate(spans) if at not in used):
        is_content = span.label in ("question", "option", "key", "context", "item", "image", "")
        is_heading = NUMBER.fullmatch(span.text) or sharers(span.text)
        source.remark(span.place)
        listed = f"{span.place} ({span.label or 'no label'}): {unmarked(span.text).strip()}"
        source.unused[listed] = listed
        lost += [listed] if is_content and not is_heading else []
    return lost


def _checked(case: Case, table_doubts: Mapping[str, str]) -> Case:
    doubts = [case.meta.get("doubtful"), table_doubts.get(case.meta["source"].rpartition(" ")[0])]
    if lacks_picture(case):
        doubts.append("It mentions a picture and has none.")
    if ".pdf, page" in case.meta["source"].lower() and re.search(r"[×x*] ?10\d", repr(case)):
        doubts.append("A PDF's text loses raised digits, so 10⁹ may read 109.")
    doubt = " ".join(filter(None, doubts))
    return amended(case, meta={**case.meta, "doubtful": doubt}) if doubt else case


def _quoted(problem: str, drafts: Mapping[str, Draft]) -> str:
    """A problem with the text that it is about."""
    draft = drafts.get(re.split(r" \(id |(?<=\d): ", problem)[0], Draft())
    text = " / ".join(unmarked(span.text).strip() for span in used_spans(draft))
    return f"{problem} Its text: {text}" if text else problem


def _gaps(drafts: Sequence[Draft]) -> list[str]:
    numbers = [draft.number for draft in drafts if draft.number]
    return [
        f"No question was found between {a} and {b}." for a, b in pairwise(numbers) if b > a + 1
    ]


def _save(
    cases: Sequence[Case],
    target: Path,
    opening: Sequence[str],
    sections: Mapping[str, Sequence[str]],
    top: Mapping[str, object],
) -> None:
    lines = list(opening)
    for title, entries in sections.items():
        lines += ["", title, *(f"- {entry}" for entry in entries)] if entries else []
    # A line break in the source's text would end its comment.
    printable = ("".join(c if c.isprintable() else " " for c in line) for line in lines)
    comments = "".join(f"# {line}".rstrip() + "\n" for line in printable)
    filled = {key: value for key, value in top.items() if value}
    head = yaml.safe_dump(filled, allow_unicode=True, sort_keys=False, width=100)
    draft = target.with_name(f".{uuid4().hex}.yaml")
    try:
        save_cases(cases, draft)
        body = draft.read_text(encoding="utf-8")
        draft.unlink()
        with target.open("x", encoding="utf-8") as file:
            file.write(f"{comments}\n{head}{body}")
    except OSError as error:
        raise InputError(f"{target} cannot be written: {error.strerror}.") from error
