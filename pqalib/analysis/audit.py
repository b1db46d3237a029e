"""Which questions are broken, from the answers to them and from their wording."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import fdtri, stdtr

from pqalib.analysis.ranking import rank_table
from pqalib.analysis.rubric_items import missed_items
from pqalib.analysis.wording import Sign, wording_faults
from pqalib.arms import Arms, Positions, numbered
from pqalib.errors import InputError
from pqalib.estimator import ALPHA, Numbers

# How strongly each sign alone speaks against a question. They were set by judgement, not fitted.
_DISPUTED, _HARD, _REVERSED, _UNMET = 0.9, 0.3, 0.2, 0.3
_LEAST_SKILL = 1 / 3  # of the way from chance to a full score
_AGREEING = 3 / 4  # of the strong models
_PANEL = 4  # strong models, so that one which has learnt the keys by heart can be outvoted
_FEWEST = 3  # respondents, for a correlation or a variance
_REVERSED_P = 0.01


@dataclass(frozen=True)
class _Exam:
    """One data set's answers. A respondent is an arm, such as a model under one setting."""

    labels: dict[str, Any]
    arms: Arms
    answers: list[Positions]  # each respondent's scored rows
    models: Positions  # of each respondent
    scores: Numbers  # [respondent, case], with repeats averaged; NaN where there is no score

    @property
    def cases(self) -> pd.DataFrame:
        """A row of each case."""
        return self.arms.rows.iloc[np.unique(self.arms.case, return_index=True)[1]]

    @property
    def votes(self) -> Numbers:
        """A model has one vote, however many settings it ran under."""
        return 1 / np.bincount(self.models)[self.models]


def audit_items(results: pd.DataFrame) -> pd.DataFrame:
    """A row for each case, the most suspect first, with `suspicion` (0 to 1) and its `reasons`.

    `difficulty` is the share of the score that was lost, `discrimination` the correlation with
    the score on the other cases, and `pull` the share of answers that each distractor drew.
    `nobody_meets` and `everybody_meets` list rubric items. A case is `suspect` if it has a reason,
    and `fault` is the kind of its weightiest one.
    """
    table = pd.concat(map(_audit, _exams(results)), ignore_index=True)
    return table.sort_values("suspicion", ascending=False, kind="stable", ignore_index=True)


def exam_reliability(results: pd.DataFrame) -> pd.DataFrame:
    """Cronbach's alpha (KR-20) of each data set as `estimate`, with Feldt's 95% interval.

    It is over the `n` cases that all `respondents` were scored on, and needs three respondents.
    `sem` is the standard error of one respondent's mean score.
    """
    table = []
    for exam in _exams(results):
        complete = ~np.isnan(exam.scores).any(axis=0)
        # Cases of one unit agree for more reasons than ability, so they are one item.
        items = pd.DataFrame(exam.scores.T[complete]).groupby(exam.arms.unit[complete]).sum()
        (k, people), totals = items.shape, items.sum()
        alpha = low = high = sem = math.nan
        if people >= _FEWEST and k > 1 and totals.var() > 1e-12:
            alpha = k / (k - 1) * (1 - items.var(axis="columns").sum() / totals.var())
            ratios = fdtri(people - 1, (people - 1) * (k - 1), [1 - ALPHA / 2, ALPHA / 2])
            low, high = 1 - (1 - alpha) * ratios
            sem = totals.std() * math.sqrt(max(0, 1 - alpha)) / complete.sum()
        sizes = {"n": complete.sum(), "cases": complete.size, "respondents": people}
        found = {"estimate": alpha, "low": low, "high": high, "sem": sem}
        table.append(exam.labels | found | sizes)
    return pd.DataFrame(table)


def ranks_without_suspects(
    results: pd.DataFrame, suspects: pd.DataFrame | Iterable[str] | None = None, seed: int = 0
) -> pd.DataFrame:
    """`rank_table` twice, with `questions` "all" and "without suspects".

    `suspects` are case ids or rows of `audit_items`, by default those that have a reason.
    `moved` is the number of places that a model gains without them.
    """
    whole = rank_table(results, seed=seed)
    if suspects is None:
        suspects = audit_items(results).query("suspect")
    elif not isinstance(suspects, pd.DataFrame):
        ids = [suspects] if isinstance(suspects, str) else list(suspects)
        suspects = pd.DataFrame({"case_id": ids})
    names = [name for name in ("case_id", "dataset") if name in suspects and name in results]
    both: list[pd.DataFrame] = [results, suspects]
    ran, dropped = (pd.MultiIndex.from_frame(rows[names].astype(str)) for rows in both)
    if stray := [case[0] for case in dropped[~dropped.isin(ran)]]:
        raise InputError("These suspects are not among the results' cases:", stray)
    if ran.isin(dropped).all():
        raise InputError("Every question is suspect, so none is left to rank the models on.")
    keys = list(whole.loc[:, :"rank"])[:-1]
    rest = rank_table(results[~ran.isin(dropped)], by=keys[:-1], seed=seed)
    table = pd.concat(
        [whole.assign(questions="all"), rest.assign(questions="without suspects")],
        ignore_index=True,
    )
    table.insert(len(keys), "questions", table.pop("questions"))
    arm = numbered(table[keys])
    table["moved"] = -table["rank"].groupby(arm).diff()
    return table.iloc[np.argsort(arm, kind="stable")].reset_index(drop=True)


def _exams(results: pd.DataFrame) -> Iterator[_Exam]:
    whole = Arms(results, needs=["score"])
    rows, keys = whole.rows, ["dataset", *(key for key in whole.keys if key == "experiment")]
    # A control, such as asking without the image, is wrong by design.
    plain = rows.reindex(columns=["control"])["control"].astype(object).fillna("none") == "none"
    if not (plain & whole.scored).any():
        raise InputError("No answer outside the controls was scored, so none can be audited.")
    for levels, own in rows[plain].groupby(keys, sort=False, dropna=False):
        # Unlike conditions have been warned of.
        arms = Arms(own.drop(columns="conditions", errors="ignore"), whole.keys)
        values = arms.values("score")
        samples = [sample for sample in arms.samples(values, quiet=True) if len(sample.own)]
        scores = np.full((len(samples), len(arms.unit)), math.nan)
        for row, sample in zip(scores, samples, strict=True):
            row[np.unique(arms.case[sample.own])] = arms.per_case(values, sample.own)[0]
        models = pd.factorize(pd.Series([str(s.labels["model"]) for s in samples]))[0]
        labels = dict(zip(keys, levels, strict=True))
        yield _Exam(labels, arms, [sample.own for sample in samples], models, scores)


def _audit(exam: _Exam) -> pd.DataFrame:
    cases, has = exam.cases, ~np.isnan(exam.scores)
    lost, skill = 1 - exam.scores.clip(0, 1), _skill(exam)
    discrimination, respondents = _discrimination(exam.scores), has.sum(axis=0)
    table = pd.DataFrame(
        {
            **exam.labels,
            "case_id": cases["case_id"].to_numpy(),
            "difficulty": _average(lost, exam.votes),
            "discrimination": discrimination,
            "n": respondents,
        }
    )
    # A miss tells more, the abler the model. To be hard is no reason by itself.
    hard = np.nan_to_num(_average(lost, exam.votes * (skill + 0.01) ** 2))
    signs = [Sign(at, _HARD * share) for at, share in enumerate(hard)]
    signs += wording_faults(exam.arms)
    free = np.maximum(respondents - 2, 1)
    t = discrimination * np.sqrt(free / np.maximum(1 - discrimination**2, 1e-12))
    is_reversed = (stdtr(free, t) < _REVERSED_P) & (respondents > 2 * _FEWEST)
    reversal = _REVERSED, "reversed", "weaker models do better"
    signs += [Sign(int(at), *reversal) for at in np.flatnonzero(is_reversed)]
    if {"options", "choice", "answer"} <= set(cases) and cases["options"].notna().any():
        columns, disputes = _distractors(exam, skill)
        table, signs = table.assign(**columns), signs + disputes
    if "met" in cases and exam.arms.rows["met"].notna().any():
        columns, unmet = _rubric_items(exam, skill)
        table, signs = table.assign(**columns), signs + unmet

    sound, named = np.ones(len(table)), [list[Sign]() for _ in range(len(table))]
    for sign in sorted(signs, key=lambda sign: -sign.weight):
        sound[sign.case] *= 1 - sign.weight
        named[sign.case] += [sign] if sign.reason else []
    found = {
        "suspicion": 1 - sound,
        "suspect": list(map(bool, named)),
        "fault": [own[0].fault if own else "" for own in named],
        "reasons": ["; ".join(sign.reason for sign in own) for own in named],
    }
    return table.loc[:, :"case_id"].assign(**found).join(table.loc[:, "difficulty":])


def _average(values: Numbers, weights: Numbers) -> Numbers:
    """[respondent, case] to [case], over the respondents that have a value."""
    mass = weights @ ~np.isnan(values)
    return weights @ np.nan_to_num(values) / np.where(mass > 0, mass, math.nan)


def _skill(exam: _Exam) -> Numbers:
    """Each respondent's score, from 0 at chance to 1."""
    chance = exam.cases.reindex(columns=["chance"])["chance"].astype(float).fillna(0).mean()
    return ((np.nanmean(exam.scores, axis=1) - chance) / (1 - chance)).clip(0, 1)


def _strong(exam: _Exam, skill: Numbers) -> Numbers:
    """The votes of the better half of the models, or of the best four, if well above chance."""
    able = skill >= _LEAST_SKILL
    best = pd.Series(skill).groupby(exam.models).max()
    top = best.rank(ascending=False, method="min") <= max(_PANEL, len(best) / 2)
    strong = able & top.to_numpy()[exam.models]
    return strong / np.bincount(exam.models, strong)[exam.models].clip(min=1)


def _discrimination(scores: Numbers) -> Numbers:
    own = pd.DataFrame(scores)
    # Centred by case, so that a respondent who was spared the hard cases seems no abler.
    own -= own.mean()
    others = (own.count(axis="columns") - 1).where(lambda count: count > 0)
    rest = own.rsub(own.sum(axis="columns"), axis="index").div(others, axis="index")
    rest -= rest.mean()
    spread = (own**2).sum() * (rest**2).sum()
    defined = (spread > 1e-20) & (own.count() >= _FEWEST)
    return ((own * rest).sum() / spread.where(defined) ** 0.5).clip(-1, 1).to_numpy()


def _distractors(exam: _Exam, skill: Numbers) -> tuple[dict[str, Any], list[Sign]]:
    """(the columns of `audit_items` on the options, the signs that a key is wrong)."""
    arms, strong = exam.arms, _strong(exam, skill)
    choice, names = pd.factorize(arms.rows["choice"].where(arms.rows["options"].notna()), sort=True)
    # [all or strong, case, choice]; the last choice is to give none.
    votes = np.zeros((2, len(arms.unit), len(names) + 1))
    for rows, *weights in zip(exam.answers, exam.votes, strong, strict=True):
        for own, weight in zip(votes, weights, strict=True):
            np.add.at(own, (arms.case[rows], choice[rows]), weight * arms.weights(rows))
    voters = votes.sum(axis=2)
    shares = votes[..., :-1] / voters[..., None].clip(min=1e-12)

    columns, signs = list[tuple[Any, ...]](), []
    for at, (options, key) in enumerate(exam.cases[["options", "answer"]].to_numpy()):
        if not isinstance(options, dict) or not voters[0, at]:
            columns.append((key, None, math.nan, None))
            continue
        everyones, strongs = (
            {name: float(share) for name, share in zip(names, own, strict=True) if name != key}
            for own in shares[:, at]
        )
        pull = {
            letter: sum(share for name, share in everyones.items() if letter in name)
            for letter in options
            if letter not in key
        }
        rival = max(everyones, key=everyones.__getitem__, default="")
        drawn = everyones.get(rival, 0.0)
        columns.append((key, rival if drawn else None, drawn, pull))
        other = max(strongs, key=strongs.__getitem__, default="")
        share, count = strongs.get(other, 0.0), round(voters[1, at])
        if share >= _AGREEING - 1e-9 and share * count > 2 - 1e-9:
            reason = f"strong models agree on {other}, not the key {key}"
            # Two models that agree are less of a case than five.
            weight = _DISPUTED * share * count / (count + 1)
            tally = f"{share * count:.3g} of {count}"
            signs.append(Sign(at, weight, "disputed key", f"{reason} ({tally})"))
    named = zip(("answer", "rival", "rival_share", "pull"), zip(*columns, strict=True), strict=True)
    return {name: list(column) for name, column in named}, signs


def _rubric_items(exam: _Exam, skill: Numbers) -> tuple[dict[str, Any], list[Sign]]:
    """(the columns of `audit_items` on the rubrics, the signs that one asks the impossible)."""
    items = missed_items(exam.arms.rows, by="case_id")
    place = {case: at for at, case in enumerate(exam.cases["case_id"])}
    columns = {f"{who}_meets": [list[str]() for _ in place] for who in ("nobody", "everybody")}
    # Two judges have a row each, and must agree.
    items = items[["case_id", "item", "met_by"]].drop_duplicates()
    for case, text, who in items.drop_duplicates(["case_id", "item"], keep=False).to_numpy():
        if who:
            columns[f"{who}_meets"][place[case]].append(text)
    # Models that do well elsewhere all earn nothing here.
    strong = _strong(exam, skill)
    voters, lost = strong @ ~np.isnan(exam.scores), _average(1 - exam.scores.clip(0, 1), strong)
    hopeless = np.flatnonzero((voters > 2 - 1e-9) & (lost > 1 - 1e-9))
    reason = "no strong model earns a point"
    return columns, [Sign(int(at), _UNMET, "no points", reason) for at in hopeless]
