"""Results split into arms: which rows each is shown on, and which arms are paired."""

from __future__ import annotations

import itertools
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from pqalib import conditions
from pqalib.errors import InputError, check_choices, unknown, warn
from pqalib.estimator import Numbers
from pqalib.status import SCORED, STATUSES

Positions = NDArray[np.intp]
Mask = NDArray[np.bool_]

# What a table that is made row by row from results keeps, so that its arms are theirs.
IDENTITY = (
    *"case_id dataset unit model setting method control patient temperament judge".split(),
    *("experiment", "task", "repeat", "status", *conditions.COLUMNS, *conditions.SWEPT),
)
# Arms that differ only in these stand side by side. Those of the second kind may instead divide
# the cases between them, as when each case has a temperament of its own.
_ALWAYS_BESIDE = ("model", "setting")
_BESIDE = ("method", "control", "patient", "judge", "temperament", *conditions.SWEPT)
_CASE = ["dataset", "case_id"]
# Summed beside a score, where the rows record them.
FLAGS = ("undecided", "critical_fail", "doubtful")
_MOST_NAMED = 4
_OWN = "The columns that end in _own give each arm on all of its own cases."


@dataclass(frozen=True, eq=False)
class Sample:
    """An arm's rows: `all` of them, its `own` with a value, and those of them that are `shown`."""

    labels: dict[str, Any]
    all: Positions
    own: Positions
    shown: Positions


@dataclass(frozen=True, eq=False)
class Pair:
    """An arm and its baseline, each shown on the cases that both have a value for."""

    labels: dict[str, Any]
    arm: Sample
    baseline: Sample
    n: int
    cases: int


class Arms:
    """Every table starts here. Cases and units are numbered by name, so row order is nothing."""

    def __init__(
        self, results: pd.DataFrame, by: Sequence[str] | str = (), needs: Iterable[str] = ()
    ) -> None:
        if not isinstance(results, pd.DataFrame) or results.empty:
            raise InputError("There are no results to summarise.")
        by = [by] if isinstance(by, str) else list(by)
        check_choices("column", ["case_id", "status", *needs, *by], results.columns)
        defaults = {"dataset": "", "model": "", "unit": results["case_id"], "repeat": 0}
        absent = {name: default for name, default in defaults.items() if name not in results}
        self.rows = rows = results.assign(**absent).reset_index(drop=True)
        self.keys = conditions.arm_columns(rows, by)
        self.case = numbered(rows[_CASE].astype(str), sort=True)
        units = rows["unit"].astype(str).where(rows["unit"].notna(), rows["case_id"].astype(str))
        self.unit = np.full(self.case.max() + 1, len(rows))  # of each case
        np.minimum.at(self.unit, self.case, numbered(units.to_frame(), sort=True))
        self.scored = rows["status"].isin(SCORED).to_numpy()
        # Every open question has the last two, which are noise until one occurs.
        flags = rows.filter(FLAGS).astype("Float64").astype(float)
        self._flags = flags.loc[
            :, flags.any() | (flags.notna().any() & (flags.columns == FLAGS[0]))
        ]
        self._status = rows["status"].to_numpy(object)

        arm = numbered(rows[self.keys])
        if rows[["repeat"]].assign(arm=arm, case=self.case).duplicated().any():
            raise InputError(
                "A case appears twice for one model and setting; were two runs joined?"
            )
        members = np.split(np.argsort(arm, kind="stable"), np.bincount(arm).cumsum()[:-1])
        firsts = rows[self.keys].iloc[[own[0] for own in members]]
        order = np.argsort(numbered(firsts.drop(columns="model", errors="ignore")), kind="stable")
        self._members, self._labels = [members[at] for at in order], firsts.iloc[order]

    def values(self, column: str | pd.Series) -> Numbers:
        """A number for each row; NaN where the row was not scored."""
        given = self.rows[column] if isinstance(column, str) else column
        try:
            numbers = pd.to_numeric(given.where(self.scored)).to_numpy(float, na_value=math.nan)
        except (TypeError, ValueError) as error:
            raise InputError(f"The column {given.name!r} does not hold numbers.") from error
        if np.isinf(numbers).any():
            raise InputError(f"The column {given.name!r} holds an infinite value.")
        return numbers

    def samples(
        self, values: Numbers, excused: Mask | None = None, quiet: bool = False
    ) -> list[Sample]:
        """Each arm on the cases that all those beside it have a value for.

        An `excused` row leaves its own arm's mean, and no other's. By default that is a failed
        verdict on an answer that was handed in, so that a student's mark is theirs alone.
        """
        usable = ~np.isnan(values)
        if excused is None:
            handed_in = self.rows.get("setting", "") == "given"
            excused = (handed_in & (self.rows["status"] == "judge_failed")).to_numpy(bool)
        own = self._own(usable)
        found, cut, unlike = list(own), [], []
        for peers in self._groups([key for key in self.keys if not self._is_beside(key)]):
            # An arm with nothing scored would otherwise empty the table for all.
            peers = [at for at in peers if len(own[at].own)]
            common = np.ones(len(self.unit), dtype=bool)
            for at in peers:
                common &= self._has(own[at].all[(usable | excused)[own[at].all]])
            if common.any():
                for at in peers:
                    found[at] = self._on(own[at], common)
            cut += [found[at] for at in peers if len(found[at].shown) < len(found[at].own)]
            held = [self._has(found[at].shown) for at in peers]
            anyones = np.any(held, axis=0).sum()
            unlike += [
                found[at] for at, has in zip(peers, held, strict=True) if has.sum() < anyones
            ]
        if cut and not quiet:
            sizes = (f"{self.name(s)} on {self.n(s.shown)} of its {self.n(s.own)}" for s in cut)
            warn_of_arms("Arms are shown on the cases that all of them were scored on", sizes, _OWN)
        if unlike and not quiet:
            warn_of_arms(
                "These arms lack cases that those beside them are shown on",
                (f"{self.name(sample)} (n={self.n(sample.shown)})" for sample in unlike),
                "Their means are over different cases; a paired comparison uses the shared ones.",
            )
        return found

    def pairs(self, values: Numbers, between: str, baseline: Any = None) -> list[Pair]:
        """Arms that differ only in `between`: each with `baseline`, or else with each other."""
        if baseline is not None and baseline not in set(self._labels[between]):
            raise unknown(between, baseline, map(str, self._labels[between].unique()))
        own, others = self._own(~np.isnan(values)), [key for key in self.keys if key != between]
        has, ran = ([self._has(getattr(s, rows)) for s in own] for rows in ("own", "all"))
        found, paired = [], set()
        for peers in self._groups(others):
            order = itertools.combinations if baseline is None else itertools.permutations
            for base, at in order(peers, 2):
                if baseline in (None, level := own[base].labels[between]):
                    both, named = has[base] & has[at], own[at].labels
                    labels = {key: named[key] for key in (*others, between)} | {"baseline": level}
                    sides = self._on(own[at], both), self._on(own[base], both)
                    found.append(Pair(labels, *sides, both.sum(), (ran[base] | ran[at]).sum()))
                    paired |= {base, at}
        alone = [sample for at, sample in enumerate(own) if at not in paired]
        if found and baseline is not None:
            alone = [sample for sample in alone if sample.labels[between] != baseline]
        if alone:
            partner = "another arm" if baseline is None else repr(baseline)
            warn_of_arms(
                f"These are in no comparison, as none differs from {partner} in {between} alone",
                map(self.name, alone),
                "To compare across another column, give it one value first.",
            )
        if short := [pair for pair in found if self._loses_cases(pair)]:
            warn_of_arms(
                "A pair is compared on the cases that both were scored on",
                (f"{self.name(p.arm)} with {p.labels['baseline']}, {p.n} cases" for p in short),
                _OWN,
            )
        return found

    def per_case(self, values: Numbers, at: Positions) -> tuple[Numbers, Positions]:
        """(each case's value with its repeats averaged, each case's unit), over these rows."""
        repeats = np.bincount(self.case[at])
        cases = np.flatnonzero(repeats)
        return np.bincount(self.case[at], values[at])[cases] / repeats[cases], self.unit[cases]

    def mean(self, values: Numbers, at: Positions) -> float:
        cases, _ = self.per_case(values, at[~np.isnan(values[at])])
        return float(cases.mean()) if len(cases) else math.nan

    def weights(self, at: Positions) -> Numbers:
        """What each of an arm's rows counts for: the repeats of a case share one."""
        return 1 / np.bincount(self.case[at])[self.case[at]]

    def by_unit(self, at: Positions) -> sparse.csr_array:
        """[unit, row], which sums an arm's rows by unit, with their `weights`."""
        names, units = np.unique(self.unit[self.case[at]], return_inverse=True)
        shape = len(names), len(at)
        return sparse.csr_array((self.weights(at), (units, np.arange(len(at)))), shape=shape)

    def n(self, at: Positions) -> int:
        return int(self._has(at).sum())

    def counts(self, sample: Sample) -> dict[str, Any]:
        """How many of the arm's shown rows have each flag, and how many of all have each status."""
        counts: dict[str, Any] = {}
        for flag, values in self._flags.items():
            # Results that do not record it have no count, which is not a count of 0.
            total = values.iloc[sample.shown].sum(min_count=1)
            counts[str(flag)] = total if math.isnan(total) else int(total)
        statuses = Counter(self._status[sample.all])
        return counts | {status: statuses[status] for status in STATUSES}

    def undecided(self, pair: Pair) -> dict[str, int]:
        """How many rows on both sides count as wrong because the rules could not tell."""
        counts = [self.counts(side).get("undecided") for side in (pair.arm, pair.baseline)]
        return {} if None in counts else {"undecided": int(np.nansum(np.array(counts, float)))}

    def distinct(self, sample: Sample, but: str = "") -> list[str]:
        """The labels that tell it from the other arms."""
        keys = [k for k in self.keys if k != but and self._labels[k].nunique(dropna=False) > 1]
        return [str(sample.labels[key]) for key in keys if pd.notna(sample.labels[key])]

    def name(self, sample: Sample) -> str:
        return ", ".join(self.distinct(sample)) or str(sample.labels["model"])

    def _own(self, usable: Mask) -> list[Sample]:
        arms = zip(self._labels.to_dict("records"), self._members, strict=True)
        return [Sample(labels, at, at[usable[at]], at[usable[at]]) for labels, at in arms]

    def _on(self, sample: Sample, cases: Mask) -> Sample:
        kept = cases[self.case[sample.own]]
        shown = sample.own if kept.all() else sample.own[kept]
        return Sample(sample.labels, sample.all, sample.own, shown)

    def _has(self, at: Positions) -> Mask:
        cases = np.zeros(len(self.unit), dtype=bool)
        cases[self.case[at]] = True
        return cases

    def _groups(self, keys: list[str]) -> list[list[int]]:
        group = numbered(self._labels[keys])
        return [np.flatnonzero(group == number).tolist() for number in range(group.max() + 1)]

    def _is_beside(self, key: str) -> bool:
        if key in _BESIDE:
            return bool(self.rows[key].groupby(self.case).nunique(dropna=False).max() > 1)
        return key in _ALWAYS_BESIDE

    @staticmethod
    def _loses_cases(pair: Pair) -> bool:
        return not pair.n or any(len(s.shown) < len(s.own) for s in (pair.arm, pair.baseline))


def warn_of_arms(what: str, names: Iterable[str], advice: str) -> None:
    first = list(itertools.islice(names, _MOST_NAMED + 1))
    listed = "; ".join(first[:_MOST_NAMED]) + ("; and more" if first[_MOST_NAMED:] else "")
    warn(f"{what}: {listed}. {advice}")


def numbered(columns: pd.DataFrame, sort: bool = False) -> Positions:
    """The same number for rows that are the same."""
    if columns.columns.empty:
        return np.zeros(len(columns), dtype=np.intp)
    return columns.groupby(list(columns), sort=sort, dropna=False).ngroup().to_numpy()
