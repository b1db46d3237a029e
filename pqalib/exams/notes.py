"""The reference notes that each knowledge-augmented setting puts before a question."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, cast

from pqalib.cases import OpenCase, Page
from pqalib.data.knowledge import Retriever, load_pages
from pqalib.data.load import with_cheat_sheets
from pqalib.errors import InputError, PqalibWarning

Notes = Callable[[OpenCase], list[Page]]


def whole_sheets(cases: Sequence[OpenCase], knowledge: Any) -> Notes:
    """`kag`: all of the cheat sheet for the case's subject, as in the paper."""
    sheets = _sheets(cases, () if knowledge is None else load_pages(knowledge))
    if lacking := sorted({case.subject or "(no subject)" for case in cases if not sheets(case)}):
        raise InputError(
            "kag needs a cheat sheet for each subject. Give them with knowledge=FILE, or use "
            "kag-retrieved with any source. There is none for:",
            lacking,
        )
    return sheets


def best_passages(cases: Sequence[OpenCase], knowledge: Any, count: int) -> Notes:
    """`kag-retrieved`: the best passages of that sheet, or of the whole source without one."""
    pages = () if knowledge is None else load_pages(knowledge)
    sheets = _sheets(cases, pages)
    check_searchable(cases, pages)
    of_sheet = {sheet: Retriever([sheet]) for sheet in {s for c in cases for s in sheets(c)}}
    of_source = None if all(map(sheets, cases)) else Retriever(pages)

    def search(case: OpenCase) -> list[Page]:
        retriever = of_sheet[sheets(case)[0]] if sheets(case) else of_source
        return retriever.search(case.question, count) if retriever else []

    found = {(case.dataset, case.id): search(case) for case in cases}
    if unmatched := [id for (_, id), passages in found.items() if not passages]:
        warnings.warn(
            f"kag-retrieved: no passage matches {len(unmatched)} of {len(found)} cases, such as "
            f"{unmatched[0]!r}; they are asked without notes.",
            PqalibWarning,
            stacklevel=4,
        )
    return lambda case: found[case.dataset, case.id]


def check_searchable(cases: Sequence[OpenCase], pages: Sequence[Page] | None) -> None:
    if not pages and (lacking := [case.id for case in cases if not case.cheat_sheet]):
        raise InputError(
            'kag-retrieved needs something to search: give knowledge=FILE or "medquad". '
            "These cases have no cheat sheet:",
            lacking,
        )


def _sheets(cases: Sequence[OpenCase], pages: Sequence[Page]) -> Notes:
    """A source that is named takes the place of the sheets that came with the cases."""
    if pages:
        bare = [replace(case, cheat_sheet=None) for case in cases]
        cases = cast(list[OpenCase], with_cheat_sheets(bare, pages))
    found = {(case.dataset, case.id): case.cheat_sheet for case in cases}
    return lambda case: [sheet] if (sheet := found[case.dataset, case.id]) else []
