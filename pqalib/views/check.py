"""`pqalib check`: show what was understood of a file, before any model is called."""

from __future__ import annotations

import json
import os
import sys
import textwrap
import warnings
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from pqalib.cases import Case, CaseSet, MCQCase, OpenCase, PatientCase
from pqalib.data.load import load_cases
from pqalib.data.records import case_to_dict, page_to_dict
from pqalib.errors import InputError, PqalibWarning
from pqalib.rubric import Item, Rubric, Section

_KINDS = {MCQCase: "multiple-choice", OpenCase: "open", PatientCase: "patient"}
_LISTED = 200


def check(
    file: str | os.PathLike[str],
    *,
    as_json: bool = False,
    columns: Mapping[str, str] | None = None,
    on_error: str = "raise",
) -> int:
    """Print the file's cases, and return the exit status. Errors and notes go to stderr."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", PqalibWarning)
        try:
            cases = load_cases(file, columns=columns, on_error=on_error)
        except InputError as error:
            message = str(error).replace('on_error="skip"', "--skip")
            if "columns=" in message:
                message += "\nOn the command line, columns={'X': 'y'} is --column X=y."
            print(message, file=sys.stderr)
            return 1
    encoding = sys.stdout.encoding or "utf-8"
    for line in _json_lines(cases, encoding) if as_json else _report(cases):
        print(line.encode(encoding, "backslashreplace").decode(encoding))
    for warning in caught:
        if ": left out " not in str(warning.message):  # these are listed in full below
            print(f"Note: {warning.message}", file=sys.stderr)
    for row in cases.skipped:
        print(f"Left out: {row}", file=sys.stderr)
    return 0


def _json_lines(cases: CaseSet, encoding: str) -> Iterator[str]:
    # A terminal that is not UTF-8 gets escapes, so the lines stay valid JSON.
    escape = encoding.lower() != "utf-8"
    for record in [*map(case_to_dict, cases), *map(page_to_dict, cases.pages)]:
        yield json.dumps(record, ensure_ascii=escape)


def _report(cases: CaseSet) -> Iterator[str]:
    yield f"{cases.name}: {len(cases)} case(s), {len(cases.pages)} cheat sheet(s)"
    tallies: dict[str, Sequence[object]] = {
        "Kinds": [_KINDS[type(case)] for case in cases],
        "Tasks": [case.task for case in cases if isinstance(case, OpenCase)],
        "Languages": [case.language for case in cases],
        "Subjects": [case.subject for case in cases if case.subject],
        "Options per question": [len(c.options) for c in cases if isinstance(c, MCQCase)],
        "Keys": [case.answer for case in cases if isinstance(case, MCQCase)],
        "Images per case": [len(case.images) for case in cases if case.images],
        "Shown to no model": [key for case in cases for key in case.meta],
        "Cheat sheets": [page.subject for page in cases.pages if page.subject],
    }
    for title, values in tallies.items():
        if values:
            counts = Counter(values)
            shown = ", ".join(f"{value} ({count})" for value, count in counts.most_common(12))
            yield f"  {title}: {shown}{', ...' if len(counts) > 12 else ''}"
    for case in cases[:_LISTED]:
        yield ""
        yield from _described(case)
    if len(cases) > _LISTED:
        yield f"\n... and {len(cases) - _LISTED} more; --json prints them all."


def _described(case: Case) -> Iterator[str]:
    yield f"[{case.id}] " + textwrap.indent(case.question, "    ").lstrip()
    for image in case.images:
        yield f"    Image: {image.name}"
    if isinstance(case, MCQCase):
        for letter, text in case.options.items():
            yield f"  {'*' if letter in case.answer else ' '} {letter}. {text}"
    elif isinstance(case, PatientCase):
        yield from (f"    Also: {complaint}" for complaint in case.complaints)
        yield f"    Diagnosis: {case.diagnosis}"
    elif isinstance(case, OpenCase):
        if case.reference:
            yield textwrap.indent(f"Reference: {case.reference}", "    ")
        if case.rubric:
            yield f"    Rubric: {len(case.rubric.items)} item(s), {case.rubric.max_points:g} points"
            yield from _outline(case.rubric.children, case.rubric, 3)


def _outline(nodes: Sequence[Item | Section], rubric: Rubric, depth: int) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, Item):
            yield f"{'  ' * depth}{node.points:+g} {node.text}"
            continue
        gate = "".join(f", only with {rubric.items[at].text!r}" for at in node.requires)
        yield f"{'  ' * depth}{node.title} (at most {node.max_points:g}{gate})"
        yield from _outline(node.children, rubric, depth + 1)
