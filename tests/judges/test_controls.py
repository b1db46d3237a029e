import warnings

import pytest

import pqalib
from pqalib import InputError, OpenCase, PqalibWarning, Rubric
from pqalib.analysis import judge_controls, load_labels
from pqalib.rubric import Item, Section

ITEMS = {"en": ["gout", "asthma", "gout"], "zh": ["痛风", "哮喘"]}
CASES = [
    OpenCase(id=f"{language}{n}", question="Why?", language=language, rubric=Rubric.flat([(t, 1)]))
    for language, texts in ITEMS.items()
    for n, t in enumerate(texts)
]


def by_words(question, answer, rubric):
    return [item.text in answer for item in rubric.items]


def careful(question, answer, rubric):
    return [item.text in answer.splitlines() for item in rubric.items]


def test_a_sound_judge_passes_in_each_language_without_a_warning():
    with warnings.catch_warnings(action="error"):
        table = judge_controls(CASES, careful)
    assert list(table.score) == [1, 0, 0, 0] * 2
    assert list(table.ok) == [3] * 4 + [2] * 4
    assert table.passed.all()


@pytest.mark.parametrize(
    ("judge", "passed", "told"),
    [
        (by_words, [True, True, True, False], r"negated answer scores 1.00 \(zh"),
        (lambda q, a, r: [1] * len(r.items), [True, False, False, False], "copy of the question"),
        (lambda q, a, r: [0] * len(r.items), [False, True, True, True], "reference answer"),
    ],
)
def test_an_unsound_judge_is_warned_of(judge, passed, told):
    with pytest.warns(PqalibWarning, match=told):
        assert list(judge_controls(CASES, judge).passed) == passed * 2


def test_a_failure_is_no_pass():
    with pytest.warns(PqalibWarning, match="could not grade 20"):
        table = judge_controls(CASES, lambda q, a, r: None)
    assert table.passed.isna().all()


def test_a_critical_fault_does_not_hide_a_judge_that_says_yes_to_all():
    bands = Section("Plan", (Item("a full plan", 2), Item("a vague plan", 1)), bands=True)
    case = OpenCase(id="a", question="Why?", rubric=Rubric((bands, Item("harms", 0, "if met"))))
    shown = set()

    def lenient(question, answer, rubric):
        shown.update(item.text for item in rubric.items)
        return [1] * len(rubric.items)

    with pytest.warns(PqalibWarning, match="negated answer scores 1.00"):
        table = judge_controls([case], lenient)
    assert (shown, list(table.ok)) == ({"a full plan"}, [1, 0, 1, 1])


def test_labelled_answers_serve_as_cases_and_a_dry_run_calls_nothing(server):
    budget = pqalib.Budget(dry_run=True)
    table = judge_controls(load_labels("starter"), server.spec(), 1, budget=budget)
    assert (server.count, set(table.not_run)) == (0, {1})


def test_cases_without_rubrics_are_refused():
    with pytest.raises(InputError, match="open questions with rubrics"):
        judge_controls([OpenCase(id="a", question="Why?", reference="Gout")], careful)


@pytest.mark.parametrize("dataset", ["starter_clinic", "starter_patients"])
def test_patients_are_checked_on_their_checklists_or_else_their_facts(dataset):
    cases, seen = pqalib.load_cases(dataset), set()

    def noting(question, answer, rubric):
        seen.update(item.text for item in rubric.items)
        return careful(question, answer, rubric)

    table = judge_controls(cases, noting)
    assert (len(table), table.passed.all()) == (8, True)
    held = [
        " ".join(item.text for item in case.rubric.items) if case.rubric else str(case.complaints)
        for case in cases
    ]
    assert all(any(text in own for own in held) for text in seen)
    with pytest.warns(PqalibWarning, match="copy of the question scores 1.00"):
        judge_controls(cases, lambda q, a, rubric: [1] * len(rubric.items))
