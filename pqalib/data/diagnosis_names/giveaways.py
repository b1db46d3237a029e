"""Texts that give a patient's diagnosis away."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache

from pqalib.cases import Case, PatientCase, amended
from pqalib.data.diagnosis_names.lists import listed_diagnoses
from pqalib.data.diagnosis_names.meaning import aliases
from pqalib.data.diagnosis_names.spelling import roughly, spelt, standardized, stem
from pqalib.data.diagnosis_names.table import Names
from pqalib.data.diagnosis_names.vocabulary import Vocabulary, needs_capitals, vocabulary
from pqalib.errors import warn

FLAG = "names_diagnosis"
RESULT_FLAG = "results_naming_diagnosis"
_WARNINGS = {
    FLAG: "name their own diagnosis, so a doctor",
    RESULT_FLAG: "have a result that names the diagnosis, so a doctor who orders it",
}
_LISTED = 20


def names_diagnosis(text: str, diagnosis: str, names: Names = None) -> bool:
    """Whether the text mentions the diagnosis, or a kind of it, by any name, even to deny it.

    A word for what the patient sees, such as "pimples" for acne, is not a name. Of a list
    of diagnoses, only the principal one counts.
    """
    return _detector(diagnosis, vocabulary(names))(text)


def flag_giveaways(cases: Sequence[Case], source: str) -> list[Case]:
    """Mark, and warn of, the patients whose own words, or whose results, name their diagnosis."""
    places: dict[str, list[tuple[int, PatientCase]]] = {}
    for at, case in enumerate(cases):
        if isinstance(case, PatientCase):
            places.setdefault(case.diagnosis, []).append((at, case))
    marked = list(cases)
    for diagnosis, patients in places.items():
        names_it = _detector(diagnosis, vocabulary())
        for at, case in patients:
            results = [*case.examination.items(), *case.tests.items()]
            flags = {
                FLAG: names_it("\n".join([case.question, *case.complaints])),
                RESULT_FLAG: [name for name, result in results if names_it(result)],
            }
            # A case may have been saved with a mark, and reworded since.
            if any(flags.values()) or flags.keys() & case.meta.keys():
                meta = {k: v for k, v in {**case.meta, **flags}.items() if v or k not in flags}
                marked[at] = amended(case, meta=meta)
    for flag, what in _WARNINGS.items():
        if ids := [c.id for c in marked if isinstance(c, PatientCase) and flag in c.meta]:
            more = f" and {len(ids) - _LISTED} more" if len(ids) > _LISTED else ""
            warn(
                f"{source}: {len(ids)} patient case(s) {what} need only repeat it: "
                f"{', '.join(ids[:_LISTED])}{more}. Reword them, or leave out the cases whose meta "
                f"has {flag!r}."
            )
    return marked


@lru_cache(maxsize=64)
def _detector(diagnosis: str, tables: Vocabulary) -> Callable[[str], bool]:
    principal = listed_diagnoses(diagnosis, tables)[0]
    own = [principal, standardized(principal).partition("(")[0]]
    known = tables.with_names(own)
    wanted = set(filter(None, map(spelt, own)))
    for alias in aliases(principal, tables):
        if len(alias.diseases) == 1 and not alias.words:
            wanted.update(tables.names_under(*alias.diseases))
    capitals = [name[0].upper() for name in wanted if needs_capitals(name)]
    # Most texts lack the longest word of every name, which is quick to see.
    stems: dict[str, list[list[str]]] = {}
    for name in wanted:
        if not needs_capitals(name):
            longest, *rest = sorted(map(stem, name), key=len, reverse=True)
            stems.setdefault(longest, []).append(rest)

    def names_it(text: str) -> bool:
        text = standardized(text)
        rough = roughly(text)
        possible = any(abbreviation in text for abbreviation in capitals) or any(
            all(part in rough for part in rest)
            for longest in stems
            if longest in rough
            for rest in stems[longest]
        )
        return possible and any(not m.vague and m.name in wanted for m in known.mentions(text))

    return names_it
