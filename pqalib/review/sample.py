"""A seeded sample of a run's verdicts, with the labels that clinicians have given it so far."""

from __future__ import annotations

import heapq
import os
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import fields
from functools import cached_property
from numbers import Integral
from pathlib import Path

import pandas as pd

from pqalib.analysis.label_tables import holds_labels
from pqalib.arms import warn_of_arms
from pqalib.cases import Case
from pqalib.errors import InputError, check_choice, check_choices, warn
from pqalib.language import LANGUAGES, detect_language
from pqalib.models.cache import digest
from pqalib.resources import write_file
from pqalib.review import journal, selection
from pqalib.review.agreement import agreement
from pqalib.review.answers import Answer, Verdict, graded_rows, scored_answers
from pqalib.review.correction import FEWEST_UNITS, corrected_scores
from pqalib.review.journal import Label
from pqalib.review.returned import read_returned
from pqalib.review.sheet import workbook
from pqalib.review.wording import SHARES, share_of
from pqalib.rubric import Section
from pqalib.runs.experiment import checked_cases
from pqalib.runs.progress import say
from pqalib.runs.results import load_results

Place = str | os.PathLike[str]


class Review:
    """A blind sample of a judge's verdicts. Its labels are kept in `folder`.

    `verdicts` are drawn singly from all the answers, which shows agreement soonest. `answers` are
    drawn whole, so many of each model and setting and each from another unit, which
    `corrected_scores` needs. A larger sample holds the smaller one. `cases` supplies images, which
    results only name. `results` may also be a table of `label_errors` or `rate_answers`.
    """

    def __init__(
        self,
        results: pd.DataFrame | Place,
        folder: Place | None = None,
        *,
        verdicts: int = 10,
        answers: int = 0,
        seed: int = 0,
        cases: Iterable[Case] | None = None,
        language: str | None = None,
    ) -> None:
        for name, size in (("verdicts", verdicts), ("answers", answers)):
            if isinstance(size, bool) or not isinstance(size, Integral) or size < 0:
                raise InputError(f"{name} must be a whole number, 0 or more, not {size!r}.")
        if not verdicts and not answers:
            raise InputError("There is nothing to review; set verdicts or answers above 0.")
        if language is not None:
            check_choice("language", language, LANGUAGES)
        table, self.folder = _opened(results, folder)
        self._file, self._seed = self.folder / "labels.jsonl", seed
        self._rows, self._has_scores = graded_rows(table), not holds_labels(table)
        self._answers = scored_answers(self._rows, None if cases is None else checked_cases(cases))
        self._judged = [answer for answer in self._answers if answer.judged]
        if not self._judged:
            raise InputError("The judge has graded none of these answers, so none can be reviewed.")
        self._by_unit = journal.draws_by_unit(self._file)
        self._whole, self._shortfalls = self._whole_answers(answers)
        self.sample = self._in_blind_order(verdicts)
        languages = Counter(detect_language(verdict.question) for verdict in self.sample)
        self.language = language or languages.most_common(1)[0][0]
        self._warn_of_gaps()

    @cached_property
    def choices(self) -> tuple[str, ...]:
        """The labels on offer. "partly" is there for all rows or none, so it betrays no verdict."""
        partial = any(
            any(isinstance(child, Section) for child in answer.rubric.children)
            or any(0 < share < 1 for share in answer.row.get("met") or ())
            for answer in self._judged
        )
        return tuple(label for label in SHARES if partial or label != "partly")

    def label(self, id: str, label: object, reviewer: str) -> None:
        """Save one label at once: "yes", "no", "partly" or "unsure". A later one replaces it."""
        if (verdict := self._find(id)) is None:
            raise InputError(f"These results have no verdict {id!r}.")
        share = share_of(label, verdict.fault)
        journal.append(self._file, [Label(id, self._named(reviewer), share, verdict.item)])

    def labels(self, reviewer: str | None = None) -> pd.DataFrame:
        """Each reviewer's latest labels. One is `stale` if its text is not in the results now."""
        labels = journal.latest(journal.read_journal(self._file))
        if reviewer is not None:
            name = self._named(reviewer)
            labels = [label for label in labels if label.reviewer == name]
        rows = [{**vars(label), "stale": self._find(label.id) is None} for label in labels]
        table = pd.DataFrame(rows, columns=[*(field.name for field in fields(Label)), "stale"])
        return table.astype({"share": float, "stale": bool})

    def write_xlsx(self, reviewer: str | None = None) -> Path:
        """The sample as a workbook in `folder`, without the rows that `reviewer` has labelled.

        The file is named after its rows and is never overwritten, in case it has been filled in.
        """
        done = set() if reviewer is None else set(self.labels(reviewer)["id"])
        rows = [verdict for verdict in self.sample if verdict.id not in done]
        if not rows:
            raise InputError(f"{reviewer} has labelled the whole sample. Draw a larger one.")
        content = [[row.id, len(row.images), len(row.history)] for row in rows]
        name = digest([content, self.language, self.choices])[:6]
        file = self.folder / f"review_{len(rows)}_rows_{name}.xlsx"
        if not file.exists():
            book = workbook(rows, self.language, self.choices)
            journal.append(self._file, [])  # its header records how these rows were drawn
            write_file(file, book)
        return file

    def read_xlsx(self, file: Place, reviewer: str) -> None:
        """Save the labels of a workbook, or a CSV of it, that `reviewer` sent back.

        Reading a file again takes only what has changed in it, so it undoes no later label.
        """
        path, name = Path(file).expanduser(), self._named(reviewer)
        given = read_returned(path, name, self._find)
        own = [label for label in journal.read_journal(self._file) if label.reviewer == name]
        before = {old.id: (old.share, old.comment) for old in own if old.file == path.name}
        news = [new for new in given if before.get(new.id) != (new.share, new.comment)]
        held = {old.id: old.share for old in own}
        changed = sum(held.get(new.id, new.share) != new.share for new in news)
        added = sum(new.id not in held for new in news)
        if news:
            journal.append(self._file, news)
        say(f"{path.name}: {len(given)} labels by {name}; {added} new, {changed} changed.")
        self._warn_of_stale([label for label in given if not self._find(label.id)])

    def agreement(self, by: Sequence[str] | str = ()) -> pd.DataFrame:
        """Macro-F1, kappa and bias against the labels, with 95% intervals, for each judge."""
        keys = [key for key in self._columns(by) if key != "judge"]
        return agreement(self._judged, self._by_id(), keys, self._seed)

    def corrected_scores(self, by: Sequence[str] | str = ()) -> pd.DataFrame:
        """Two rows for each of `stats.summarize`'s: the judge's mean, and the corrected one."""
        if not self._has_scores:
            raise InputError("Labels and ratings have no score to correct; use agreement().")
        labels, keys = self._by_id(), self._columns(by)
        return corrected_scores(
            self._rows, self._answers, self._whole, labels, keys, self._seed, self._by_unit
        )

    def __repr__(self) -> str:
        labels = self.labels()
        counts = labels["reviewer"][labels["id"].isin(list(self._sampled))].value_counts()
        done = ", ".join(f"{count} by {name}" for name, count in counts.items()) or "none"
        scores = "can" if self._has_scores and self._whole and not self._shortfalls else "cannot"
        return (
            f"<Review of {len(self.sample)} verdicts in {self.folder}, which {scores} correct "
            f"every score; labelled: {done}>"
        )

    def _whole_answers(self, count: int) -> tuple[set[Answer], list[str]]:
        """(the answers, what they fall short of). Every model is checked on the same cases."""
        if not count:
            return set(), []
        arms = selection.candidates(self._rows, self._judged)
        if self._by_unit:
            drawn = selection.draw_by_unit(arms.values(), count, self._rank)
        else:
            drawn = selection.draw_by_answer(self._judged, count, self._rank)
        return drawn, selection.shortfalls(arms, drawn) if self._has_scores else []

    def _in_blind_order(self, singles: int) -> tuple[Verdict, ...]:
        """Single verdicts and then whole answers, each ordered by a hash of its text alone."""
        ids = heapq.nsmallest(singles, self._homes, key=self._rank) if singles else []
        whole = sorted(self._whole, key=lambda answer: self._rank(answer.shown, *answer.ids))
        grouped = {verdict.id: verdict for answer in whole for verdict in answer.verdicts()}
        return (*(self._verdict(id) for id in ids if id not in grouped), *grouped.values())

    def _rank(self, *name: object) -> str:
        return digest(["review", str(self._seed), *name])

    @cached_property
    def _homes(self) -> dict[str, Answer]:
        return {id: answer for answer in self._judged for id in answer.ids}

    @cached_property
    def _sampled(self) -> dict[str, Verdict]:
        return {verdict.id: verdict for verdict in self.sample}

    def _verdict(self, id: str) -> Verdict:
        answer = self._homes[id]
        return answer.verdicts()[answer.ids.index(id)]

    def _find(self, id: str) -> Verdict | None:
        return self._sampled.get(id) or (self._verdict(id) if id in self._homes else None)

    def _by_id(self) -> dict[str, list[Label]]:
        labels: dict[str, list[Label]] = {}
        for label in journal.latest(journal.read_journal(self._file)):
            labels.setdefault(label.id, []).append(label)
        return labels

    def _named(self, reviewer: str) -> str:
        """The name as first spelt, or "dr li" would be a second opinion on "Dr Li"."""
        if not isinstance(reviewer, str) or not (name := " ".join(reviewer.split())):
            raise InputError(f'Name the reviewer, as in reviewer="Dr Li", not {reviewer!r}.')
        known = (label.reviewer for label in journal.read_journal(self._file))
        return next((old for old in known if old.casefold() == name.casefold()), name)

    def _columns(self, by: Sequence[str] | str) -> list[str]:
        keys = [by] if isinstance(by, str) else list(by)
        check_choices("column", keys, self._rows.columns)
        return keys

    def _warn_of_gaps(self) -> None:
        if self._shortfalls:
            what = f"A corrected score needs whole answers to {FEWEST_UNITS} independent cases"
            warn_of_arms(
                what, self._shortfalls, "Labels on this sample give those no corrected score."
            )
        labels = journal.latest(journal.read_journal(self._file))
        self._warn_of_stale([label for label in labels if not self._find(label.id)])
        if count := sum(bool(verdict.absent_images) for verdict in self.sample):
            warn(f"{count} verdicts are on cases with images; give cases= to show those.")

    def _warn_of_stale(self, stale: Sequence[Label]) -> None:
        if stale:
            warn(
                f"{len(stale)} labels, such as that on {stale[0].item!r}, are on answers or rubric "
                "items that have changed or left these results. They are kept but not counted."
            )


def _opened(results: pd.DataFrame | Place, folder: Place | None) -> tuple[pd.DataFrame, Path]:
    """(the results, where their labels are kept)."""
    if isinstance(results, str | os.PathLike):
        place = Path(results).expanduser()
        # A notebook keeps its results one level below its figures.
        if (place / "results").is_dir() and not any(place.glob("*.jsonl")):
            place /= "results"
        results = load_results(place)
        folder = folder or (place.parent if place.is_file() else place) / "review"
    if not isinstance(results, pd.DataFrame):
        raise InputError("A review takes a table of results, or the folder of a run.")
    if folder is None:
        raise InputError('Name a folder for the labels: Review(results, "runs/a/review").')
    return results, Path(folder).expanduser().absolute()
