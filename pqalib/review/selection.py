"""Which answers a review draws whole, and whether they can give a corrected score."""

from __future__ import annotations

import heapq
from collections import Counter
from collections.abc import Callable, Collection, Sequence

import pandas as pd

from pqalib.arms import Arms
from pqalib.review.answers import ARMS, Answer
from pqalib.review.correction import FEWEST_UNITS

Rank = Callable[..., str]  # a seeded hash


def candidates(rows: pd.DataFrame, judged: Sequence[Answer]) -> dict[str, list[Answer]]:
    """For each arm with a score, the answers whose labels would count towards correcting it."""
    arms, at = Arms(rows), {answer.position: answer for answer in judged}
    samples = arms.samples(arms.values("score"), quiet=True)
    return {arms.name(s): [at[row] for row in s.shown if row in at] for s in samples if len(s.own)}


def draw_by_unit(arms: Collection[Sequence[Answer]], count: int, rank: Rank) -> set[Answer]:
    """One answer of each unit before a second of any, in one order of the units for all arms."""
    names: dict[str, str] = {}
    for answer in (answer for own in arms for answer in own):
        unit, case = _unit(answer), str(answer.row["case_id"])
        names[unit] = min(names.get(unit, case), case)
    drawn: set[Answer] = set()
    for own in arms:
        # Within a unit, every case comes before a repeat of any.
        shuffled = sorted(own, key=lambda answer: _rank_of(answer, rank))
        of_case = _turns(shuffled, lambda answer: answer.row["case_id"])
        shuffled.sort(key=lambda answer: (of_case[answer], rank("case", answer.row["case_id"])))
        of_unit = _turns(shuffled, _unit)
        shuffled.sort(key=lambda answer: (of_unit[answer], rank("whole", names[_unit(answer)], 0)))
        drawn.update(shuffled[:count])
    return drawn


def draw_by_answer(judged: Sequence[Answer], count: int, rank: Rank) -> set[Answer]:
    """The draw of pqalib 0.1.0, which a review that was begun with it keeps."""
    arms: dict[tuple[str, ...], list[Answer]] = {}
    for answer in judged:
        arms.setdefault(tuple(answer.row[key] for key in ARMS), []).append(answer)
    firsts = (heapq.nsmallest(count, own, lambda a: _rank_of(a, rank)) for own in arms.values())
    return {answer for own in firsts for answer in own}


def shortfalls(arms: dict[str, list[Answer]], drawn: Collection[Answer]) -> list[str]:
    """Why each arm that can get no corrected score from this sample cannot."""
    found = []
    for name, own in arms.items():
        units, held = len(set(map(_unit, own))), len({_unit(a) for a in own if a in drawn})
        if units < FEWEST_UNITS:
            found.append(f"{name} has only {units} to draw from, so run more cases")
        elif held < FEWEST_UNITS:
            found.append(f"{name} has {held} in the sample, so raise answers=")
    return found


def _turns(answers: Sequence[Answer], group: Callable[[Answer], str]) -> dict[Answer, int]:
    """Each answer's place among those of its group."""
    seen: Counter[str] = Counter()
    turns = {}
    for answer in answers:
        turns[answer] = seen[group(answer)]
        seen[group(answer)] += 1
    return turns


def _rank_of(answer: Answer, rank: Rank) -> str:
    return rank("whole", answer.row["case_id"], int(answer.row["repeat"]))


def _unit(answer: Answer) -> str:
    return str(answer.row["unit"])
