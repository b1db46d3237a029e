import pandas as pd
import pytest

import pqalib
from pqalib import InputError
from pqalib.cases import PatientCase
from pqalib.dialogue.naive_bayes import simulate_questions
from pqalib.entropy import entropy


def patient(id, diagnosis, *evidences):
    meta = {"evidences": list(evidences), "initial_evidence": evidences[0]}
    return PatientCase(id=id, question="Unwell.", diagnosis=diagnosis, meta=meta)


TRAINING = [
    *(patient(f"c{n}", "cold", "cough", "ache", "pain_@_3") for n in range(3)),
    patient("f", "flu", "cough", "ache", "fever"),
]
TEST = [patient("t", "flu", "cough", "ache", "fever", "rash")]


def test_a_worked_interview():
    table = simulate_questions(TRAINING, TEST, rounds=3).set_index(["setting", "round"])
    opening = [3 * 3.5 / 4, 1 * 1.5 / 2]
    after_fever = [opening[0] * 0.5 / 4, opening[1] * 1.5 / 2]
    assert table.entropy["expected"][:2].tolist() == pytest.approx(entropy([opening, after_fever]))
    assert table.score["expected"].tolist() == [0, 1, 1, 1]
    assert table.correct["printed"].tolist() == [False, False, True, True]  # "ache" comes first
    # After both questions every rule knows the same, and there is nothing left to ask.
    last = table.query("round >= 2").entropy
    assert last.tolist() == pytest.approx([last.iloc[0]] * 6)


def test_random_questions_depend_on_the_seed_and_not_on_other_cases():
    test = [patient(f"t{n}", "flu", "cough", "fever") for n in range(20)]
    whole = simulate_questions(TRAINING, test, 1, "random")
    part = simulate_questions(TRAINING, test[10:], 1, "random")
    pd.testing.assert_frame_equal(whole[20:].reset_index(drop=True), part)
    assert not whole.equals(simulate_questions(TRAINING, test, 1, "random", seed=1))


@pytest.mark.parametrize(
    ("test", "options", "message"),
    [
        (TRAINING[:1], {}, "among the training cases"),
        ([patient("e", "flu", "E_91")], {}, "one release"),
        ([PatientCase(id="x", question="Ill.", diagnosis="flu")], {}, "evidences"),
        (TEST, {"rules": ["best"]}, "Unknown rule"),
        (TEST, {"rules": []}, "Unknown rule"),
        (TEST, {"rounds": 0}, "rounds"),
    ],
)
def test_bad_input(test, options, message):
    with pytest.raises(InputError, match=message):
        simulate_questions(TRAINING, test, **options)


@pytest.mark.filterwarnings("ignore:No release_evidences.json")
def test_ddxplus(real_data):
    training, test = (pqalib.load_cases("ddxplus", split=name) for name in ("validate", "test"))
    table = simulate_questions(training, test)
    means = table.groupby(["setting", "round"])[["score", "entropy"]].mean()
    for rule, accuracies, bits, slack in [
        ("expected", [0.751, 0.969, 0.986], 0.11, 0.001),
        ("printed", [0.751, 0.783, 0.790], 0.87, 0.001),
        ("random", [0.751, 0.779, 0.803], 0.86, 0.02),
    ]:
        assert means.score[rule][[0, 3, 6]].tolist() == pytest.approx(accuracies, abs=slack)
        assert means.entropy[rule][6] == pytest.approx(bits, abs=max(0.005, 2 * slack))
