"""APP's question selection with no language model: naive Bayes over yes-or-no evidences."""

from __future__ import annotations

import zlib
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from pqalib.cases import Case, PatientCase
from pqalib.entropy import RULES, Array, entropy, posterior, select_question
from pqalib.errors import InputError, check_choice, check_count
from pqalib.runs.experiment import checked_cases

_SMOOTHING = 0.5
_VALUE_MARK = "_@_"  # DDXPlus joins an evidence to its value with this; yes-or-no ones have none
_COLUMNS = "case_id dataset unit model setting round status score correct entropy".split()


def simulate_questions(
    training_cases: Iterable[Case],
    test_cases: Iterable[Case],
    rounds: int = 6,
    rules: Sequence[str] = RULES,
    seed: int = 0,
) -> pd.DataFrame:
    """A row per test case, rule and round: whether the likeliest disease is right, and the bits.

    Probabilities are counted from the training cases' `meta["evidences"]`, with add-half
    smoothing. Round 0 knows only `meta["initial_evidence"]`, and no question is asked twice.
    """
    check_count("rounds", rounds)
    chosen = [rules] if isinstance(rules, str) else list(dict.fromkeys(rules))
    for rule in chosen or [""]:
        check_choice("rule", rule, RULES)
    training, test = _with_evidences(training_cases), _with_evidences(test_cases)
    known = {(case.dataset, case.unit) for case in training}
    if shared := [case.id for case in test if (case.dataset, case.unit) in known]:
        raise InputError(
            f"{len(shared)} test patient(s) are among the training cases. Count from another "
            'split, as load_cases("ddxplus", split="validate").',
            shared[:5],
        )
    counted = _NaiveBayes(training)
    if not any(code in counted.questions for case in test for code in case.meta["evidences"]):
        raise InputError(
            "The training and test cases share no yes-or-no evidence. Take both from one release: "
            "the French and the English one use different codes."
        )
    rows = []
    for case in test:
        for rule in chosen:
            # Seeded by case, so that its questions do not depend on which other cases are run.
            random = np.random.default_rng(zlib.crc32(f"{seed}:{case.id}".encode()))
            beliefs = np.array(list(counted.interview(case, rounds, rule, random)))
            for number, bits in enumerate(entropy(beliefs)):
                right = counted.diseases[beliefs[number].argmax()] == case.diagnosis
                about = (case.id, case.dataset, case.unit, "naive Bayes", rule, number)
                rows.append((*about, "ok", float(right), right, bits))
    return pd.DataFrame(rows, columns=_COLUMNS)


class _NaiveBayes:
    def __init__(self, cases: Sequence[PatientCase]) -> None:
        self.diseases = sorted({case.diagnosis for case in cases})
        codes = {code for case in cases for code in case.meta["evidences"]}
        binary = sorted(code for code in codes if _VALUE_MARK not in code)
        self.questions = {code: at for at, code in enumerate(binary)}
        patients, present = (
            np.zeros(len(self.diseases)),
            np.zeros((len(binary), len(self.diseases))),
        )
        for case in cases:
            disease = self.diseases.index(case.diagnosis)
            patients[disease] += 1
            present[list(self._present(case)), disease] += 1
        self.prior = patients / patients.sum()
        yes = (present + _SMOOTHING) / (patients + 2 * _SMOOTHING)
        self.likelihoods = np.stack([1 - yes, yes], axis=1)  # [question, no or yes, disease]
        self._choices: dict[tuple[Any, ...], int] = {}  # many patients answer alike

    def interview(
        self, case: PatientCase, rounds: int, rule: str, random: np.random.Generator
    ) -> Iterator[Array]:
        """The distribution before the first question and after each. It stays once they run out."""
        belief, present = self.prior, self._present(case)
        unasked = list(self.questions.values())
        if (opening := self.questions.get(case.meta.get("initial_evidence"))) is not None:
            unasked.remove(opening)
            belief = posterior(belief, self.likelihoods[opening, 1])
        so_far: tuple[Any, ...] = (rule, opening)
        yield belief
        for _ in range(rounds):
            if unasked:
                if rule == "random" or so_far not in self._choices:
                    tables = self.likelihoods[unasked]
                    self._choices[so_far] = select_question(belief, tables, rule, random)
                asked = unasked.pop(self._choices[so_far])
                so_far += (asked in present,)
                belief = posterior(belief, self.likelihoods[asked, int(asked in present)])
            yield belief

    def _present(self, case: PatientCase) -> set[int]:
        return {self.questions[code] for code in case.meta["evidences"] if code in self.questions}


def _with_evidences(cases: Iterable[Case]) -> list[Any]:
    listed = checked_cases(cases)
    for case in listed:
        codes = case.meta.get("evidences")
        if not isinstance(case, PatientCase) or not isinstance(codes, list | tuple):
            raise InputError(
                f"Case {case.id!r} is not a patient with a list in meta['evidences'], as those of "
                'load_cases("ddxplus") are.'
            )
    return listed
