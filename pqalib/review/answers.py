"""A run's graded answers, and their verdicts as a clinician is shown them."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import pandas as pd

from pqalib.analysis.label_tables import holds_labels
from pqalib.analysis.shown import has_example, own_turns
from pqalib.cases import Case, ImageRef
from pqalib.errors import InputError
from pqalib.intake import plain, rubric_from_data, rubric_to_data
from pqalib.models.cache import digest
from pqalib.rubric import Rubric
from pqalib.runs.results import Row
from pqalib.status import SCORED

ARMS = ("dataset", "model", "setting", "judge")
_NEEDED = (*ARMS, "case_id", "unit", "repeat", "status", "score", "question", "reply", "rubric")


@dataclass(frozen=True)
class Verdict:
    """One rubric item on one answer. It holds neither the model nor what the judge said."""

    id: str  # a hash of what is shown, so that a label can never pass to another text
    question: str
    answer: str
    item: str
    section: str
    fault: bool
    history: tuple[Mapping[str, str], ...] = ()
    images: tuple[ImageRef, ...] = ()
    absent_images: int = 0  # those that the case has, but that are not at hand


@dataclass(frozen=True, eq=False)
class Answer:
    position: int  # among the results
    row: Row
    case: Case | None

    @property
    def judged(self) -> bool:
        """A blank or a refusal gets its 0 by rule, so no judge can be wrong about it."""
        return self.row["status"] != "refused" and bool((self.row["reply"] or "").strip())

    @cached_property
    def rubric(self) -> Rubric:
        return _rubric(json.dumps(self.row["rubric"]))

    @cached_property
    def shown(self) -> str:
        return digest([self.row["question"], self.row["reply"], *self._context])

    @cached_property
    def ids(self) -> list[str]:
        """Points are left out: what an item is worth does not change whether it is met."""
        seen: Counter[tuple[str, str, bool]] = Counter()
        ids = []
        for item in self._items():
            seen[item] += 1
            ids.append("V" + digest([self.shown, *item, seen[item]])[:12].upper())
        return ids

    def verdicts(self) -> list[Verdict]:
        history, image_names = self._context
        if self.case is None and history and has_example(self.row):
            raise InputError(
                f"The earlier turns of case {self.row['case_id']!r} cannot be told from those of "
                "its one-shot example. Give the run's cases as cases=."
            )
        context: dict[str, Any] = {"history": tuple(history), "absent_images": len(image_names)}
        if self.case:
            context = {"history": self.case.history, "images": self.case.images}
        return [
            Verdict(id, self.row["question"], self.row["reply"], *item, **context)
            for id, item in zip(self.ids, self._items(), strict=True)
        ]

    def _items(self) -> list[tuple[str, str, bool]]:
        return [
            (item.text, " / ".join(s.title for s in sections if s.title), item.is_fault)
            for item, sections in self.rubric.walk()
        ]

    @cached_property
    def _context(self) -> tuple[list[Row], list[str]]:
        """(earlier turns, image names), without the notes or example that betray the setting."""
        turns = own_turns(self.row)
        return turns[:-1], turns[-1].get("images", []) if turns else []


def graded_rows(results: pd.DataFrame) -> pd.DataFrame:
    """The rows that were put to a rubric, whether or not they got a score."""
    if "pair_id" in results:
        results = _as_run(results)
    elif holds_labels(results):
        results = _labels_as_run(results)
    if "rubric" not in results:
        raise InputError("A review takes open questions that a judge graded; these have no rubric.")
    if absent := [column for column in _NEEDED if column not in results]:
        raise InputError(f"The results lack the columns {', '.join(absent)}; give them whole.")
    if results["rubric"].map(lambda rubric: isinstance(rubric, str)).any():
        raise InputError("These results went through a CSV. Give the run's folder instead.")
    rows = results[results["judge"].notna()].reset_index(drop=True)
    if rows.duplicated([*ARMS, "case_id", "repeat"]).any():
        raise InputError("A case appears twice for one model and setting; were two runs joined?")
    return rows


def scored_answers(rows: pd.DataFrame, cases: Iterable[Case] | None) -> list[Answer]:
    scored = rows[rows["status"].isin(SCORED) & rows["score"].notna()]
    records = scored.astype(object).where(scored.notna(), None).to_dict("records")
    listed = list(cases or ())
    by_text = {(case.id, case.question): case for case in listed}
    by_name = {(case.dataset, case.id, case.question): case for case in listed}
    answers = []
    for position, row in zip(scored.index, records, strict=True):
        key = row["case_id"], row["question"]
        case = by_name.get((row["dataset"], *key)) or by_text.get(key)
        answers.append(Answer(position, row, case))
    if listed and not any(answer.case for answer in answers):
        raise InputError("None of these cases is in the results. Give those that were run.")
    return answers


@lru_cache(maxsize=8192)
def _rubric(stored: str) -> Rubric:
    return rubric_from_data(json.loads(stored))


def _as_run(verdicts: pd.DataFrame) -> pd.DataFrame:
    """`judge_labels`' table as results, each item worth one point."""
    rows = []
    for (judge, unit), pairs in verdicts.groupby(["judge", "unit"], sort=False):
        first, done = pairs.iloc[0], (pairs["status"] == "ok").all()
        rows.append(
            {
                **{"dataset": "", "model": "labelled answers", "setting": "given", "judge": judge},
                **{"case_id": unit, "unit": unit, "repeat": 0, "question": first["question"]},
                "messages": plain([*first["history"], {"role": "user", "content": ""}]),
                "reply": first["answer"],
                "rubric": rubric_to_data(Rubric.flat((item, 1) for item in pairs["item"])),
                "status": "ok" if done else "judge_failed",
                "met": pairs["share"].tolist() if done else None,
                "score": pairs["share"].mean() if done else float("nan"),
            }
        )
    return pd.DataFrame(rows)


def _labels_as_run(labels: pd.DataFrame) -> pd.DataFrame:
    """`label_errors`' or `rate_answers`' table, with each level of a measure as a yes-or-no item.

    The clinician meets every level, so the items do not tell which one the judge chose.
    """
    given = labels[labels["asked"].notna() & (labels["status"] == "ok")]
    if given.empty:
        raise InputError("The judge has labelled none of these answers, so none can be reviewed.")
    rows = []
    distinct = given.drop_duplicates(["rater", "scale", "dataset", "answer_id"])
    for row in distinct.sort_values("answer_id", kind="stable").to_dict("records"):
        for name, measure in row["asked"].items():
            items = [
                (f"{measure['question']}\n→ {level}{f': {meaning}' * bool(meaning)}", 1)
                for level, meaning in measure["levels"]
            ]
            rows.append(
                {key: row[key] for key in ("dataset", "case_id", "unit", "question", "messages")}
                | {"model": "labelled answers", "setting": "given", "status": "ok"}
                | {"judge": f"{row['rater']}: {name}", "score": 1 / len(items)}
                | {"reply": f"{row['reply']}\n\n———\n{row['reference']}"}
                | {"rubric": rubric_to_data(Rubric.flat(items))}
                | {"met": [float(level == row[name]) for level, _ in measure["levels"]]}
            )
    table = pd.DataFrame(rows)
    return table.assign(repeat=table.groupby(["dataset", "case_id", "judge"]).cumcount())
