"""The reference notes that each knowledge-augmented setting puts before a question."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, cast

from pqalib.cases import Case, CaseSet, OpenCase, Page
from pqalib.data.knowledge import Retriever, load_pages
from pqalib.data.load import with_cheat_sheets
from pqalib.errors import InputError, warn

Notes = Callable[[OpenCase], list[Page]]


def pages_for(cases: Iterable[Case], knowledge: Any) -> tuple[Page, ...]:
    """The pages of the source that is named, or else those that were loaded with the cases."""
    if knowledge is None:
        return getattr(cases, "pages", ())
    return load_pages(knowledge.pages if isinstance(knowledge, CaseSet) else knowledge)


def whole_sheets(cases: Sequence[OpenCase], pages: Sequence[Page]) -> Notes:
    """`kag`: all of the cheat sheet for the case's subject, as in the paper."""
    sheets = _sheets(cases, pages)
    if lacking := sorted({case.subject or "(no subject)" for case in cases if not sheets(case)}):
        raise InputError(
            "kag needs a cheat sheet for each subject. Give them with knowledge=FILE, or use "
            "kag-retrieved with any source. There is none for:",
            lacking,
        )
    return sheets


def best_passages(cases: Sequence[OpenCase], pages: Sequence[Page], count: int) -> Notes:
    """`kag-retrieved`: the best passages of that sheet, or of the whole source without one."""
    sheets = _sheets(cases, pages)
    check_searchable(cases, pages)
    of_sheet = {sheet: Retriever([sheet]) for sheet in {s for c in cases for s in sheets(c)}}
    of_source = None if all(map(sheets, cases)) else Retriever(pages)

    def search(case: OpenCase) -> list[Page]:
        retriever = of_sheet[sheets(case)[0]] if sheets(case) else of_source
        return retriever.search(case.question, count) if retriever else []

    found = {(case.dataset, case.id): search(case) for case in cases}
    if unmatched := [id for (_, id), passages in found.items() if not passages]:
        warn(
            f"kag-retrieved: no passage matches {len(unmatched)} of {len(found)} cases, such as "
            f"{unmatched[0]!r}; they are asked without notes."
        )
    return lambda case: found[case.dataset, case.id]


def check_searchable(cases: Sequence[OpenCase], pages: Sequence[Page]) -> None:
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
