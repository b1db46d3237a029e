"""Drawing a sample, keeping its labels, and the form."""

import shutil
from itertools import count
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import pqalib
from pqalib import InputError, PqalibWarning, analysis, views
from pqalib.intake.records import rubric_to_data
from pqalib.review import Review, journal, sheet
from tests.review.simulation import GATED, World
from tests.samples import open_cases

STORED = Path(__file__).parent.parent / "fixtures" / "stored"


@pytest.fixture
def results():
    random = np.random.default_rng(0)
    return pd.concat([World().run(15, random, model) for model in "ab"], ignore_index=True)


def ids(review):
    return [verdict.id for verdict in review.sample]


def test_a_sample_depends_on_the_seed_alone_and_grows_without_loss(results, tmp_path):
    small = Review(results, tmp_path, verdicts=10, answers=2)
    shuffled = results.sample(frac=1, random_state=1)
    assert Review(shuffled, tmp_path, verdicts=10, answers=2).sample == small.sample
    assert ids(Review(results, tmp_path, verdicts=10, answers=2, seed=1)) != ids(small)
    assert set(ids(small)) < set(ids(Review(results, tmp_path, verdicts=20, answers=5)))
    whole = Review(results, tmp_path, verdicts=0, answers=3).sample
    models = dict(zip(results.reply, results.model, strict=True))
    assert sorted(models[verdict.answer] for verdict in whole) == ["a"] * 21 + ["b"] * 21


def test_labels_outlive_the_review_and_can_be_changed(results, tmp_path):
    review = Review(results, tmp_path)
    first, second, *_ = ids(review)
    review.label(first, "yes", "Dr Li")
    review.label(second, "unsure", "Dr Li")
    review.label(first, "部分", " dr  li")
    again = Review(results, tmp_path, verdicts=50, seed=3).labels().fillna(-1)
    assert again[["id", "reviewer", "share"]].to_numpy().tolist() == [
        [first, "Dr Li", 0.5],
        [second, "Dr Li", -1],
    ]


def test_a_line_cut_short_by_a_crash_loses_no_other(results, tmp_path):
    review, file = Review(results, tmp_path), tmp_path / "labels.jsonl"
    review.label(ids(review)[0], "yes", "李")
    whole = file.read_bytes()
    for length in (0, 9, *range(len(whole) - 140, len(whole) + 1, 7), len(whole) - 1):
        file.write_bytes(whole[:length])
        review.label(ids(review)[1], "no", "李")
        assert review.labels().share.tolist() == [1] * (length >= len(whole) - 1) + [0]
    file.write_bytes(file.read_bytes().replace(b'"share": 1.0', b'"share": 7'))
    with pytest.raises(InputError, match="damaged at line 2"):
        review.labels()


def test_a_label_stays_with_its_text(results, tmp_path):
    results = results[:1]
    review = Review(results, tmp_path, answers=1)
    for id in ids(review):
        review.label(id, "yes", "Li")
    reordered = rubric_to_data(GATED)
    reordered[0]["items"][0]["points"] = 5
    reordered[1]["items"].reverse()
    regraded = results.assign(rubric=[reordered], judge="other", case_id="renumbered")
    assert not Review(regraded, tmp_path).labels().stale.any()

    reordered[2]["items"][0]["text"] = "Gives salbutamol by spacer"
    with pytest.warns(PqalibWarning, match="1 labels, such as that on 'Gives salbutamol'"):
        assert Review(regraded, tmp_path).agreement().n.item() == 6
    with pytest.warns(PqalibWarning, match="7 labels"):
        assert Review(results.assign(reply="Another."), tmp_path).agreement().n.item() == 0
    assert review.agreement().n.item() == 7


def test_a_real_run_shows_its_earlier_turns_but_not_its_setting(server, tmp_path):
    history = ({"role": "user", "content": "Hello."}, {"role": "assistant", "content": "Go on."})
    cases, judge = open_cases(history=history), server.spec("judge")
    pqalib.run_openqa(cases, server.spec(), judge, out_dir=tmp_path / "results")
    review = Review(tmp_path)
    assert review.folder == tmp_path / "results/review"
    assert {verdict.history == history for verdict in review.sample} == {True}

    shown = pqalib.run_openqa(cases, server.spec(), judge, "one-shot")
    with pytest.raises(InputError, match="cases="):
        Review(shown, tmp_path)
    assert {v.history == history for v in Review(shown, tmp_path, cases=cases).sample} == {True}


def test_the_verdicts_on_labelled_answers_can_be_reviewed(server, tmp_path):
    labels = analysis.load_labels("starter")
    verdicts = analysis.judge_labels(labels, pqalib.load_judge(server.spec("judge")))
    review = Review(verdicts, tmp_path, verdicts=100)
    said = verdicts.set_index(["answer", "item"]).met
    for verdict in review.sample:
        review.label(verdict.id, said[verdict.answer, verdict.item], "script")
    assert review.agreement().loc[0, ["agreed", "n"]].tolist() == [1, len(labels)]


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        (lambda r: r.drop(columns="rubric"), {}, "open questions"),
        (lambda r: r.drop(columns="reply"), {}, "lack the columns reply"),
        (lambda r: r.astype({"rubric": str}), {}, "through a CSV"),
        (lambda r: r.assign(status="judge_failed"), {}, "graded none"),
        (lambda r: pd.concat([r, r]), {}, "twice"),
        (lambda r: r, {"answers": 2.5}, "whole number"),
        (lambda r: r, {"verdicts": 0}, "nothing to review"),
        (lambda r: r, {"folder": None}, "Name a folder"),
        (lambda r: r, {"cases": []}, "no cases"),
    ],
)
def test_bad_input_is_named(results, tmp_path, change, options, message):
    with pytest.raises(InputError, match=message):
        Review(change(results), **{"folder": tmp_path, **options})


@pytest.mark.parametrize("stored", sorted(STORED.glob("*/review")), ids=lambda p: p.parent.name)
def test_stored_labels_and_sheets_open(stored, tmp_path):
    folder = shutil.copytree(stored, tmp_path / "review")
    review = Review(stored.parent / "results", folder)
    review.read_xlsx(folder / "returned.xlsx", "sheet")
    labels = review.labels().fillna({"share": -1})
    expected = {"Names asthma": 1, "Cites wheeze": 0.5, "Gives salbutamol": 0}
    for reviewer in ("form", "sheet"):
        own = labels[(labels.reviewer == reviewer) & ~labels.stale]
        assert own.set_index("item").share.to_dict() == {**expected, "Gives propranolol": -1}


def test_todays_formats_have_their_sample_and_a_newer_one_is_refused(results, tmp_path):
    assert (STORED / f"v{journal.FORMAT_VERSION}/review/labels.jsonl").is_file()
    assert (STORED / f"v{sheet.FORMAT_VERSION}/review/returned.xlsx").is_file()
    header = f'{{"format": "{journal.FORMAT}", "version": 99, "pqalib": "9"}}\n'
    (tmp_path / "labels.jsonl").write_text(header)
    with pytest.raises(InputError, match="newer pqalib"):
        Review(results, tmp_path)


def click(form, name):
    next(button for button in form.children[3].children if button.description == name).click()


def text_of(form):
    status, *others = form.children[0].children[1], *form.children[1:3], form.children[4]
    return " ".join(part.value for part in (status, *others))


def test_the_form_saves_each_click_resumes_and_is_blind(results, tmp_path, monkeypatch):
    monkeypatch.setattr("pqalib.views.form.monotonic", count().__next__)
    results = results.assign(reply=results.reply + "<script>", model="secret" + results.model)
    review = Review(results, tmp_path, verdicts=3)
    form = views.review_form(review, "Li")
    for name in ("Yes", "Unsure", "Back", "Back", "No"):
        click(form, name)
    assert review.labels().share.fillna(-1).tolist() == [0, -1]

    form = views.review_form(Review(results, tmp_path, verdicts=3), "Li")
    assert "Verdict 3 of 3 · 2 labelled" in text_of(form)
    assert review.sample[2].item in text_of(form)
    assert not any(word in text_of(form) for word in ("<script>", "secret", "marker"))
    click(form, "Partly")
    assert "All are labelled" in text_of(form)
    assert "Verdict 1 of 3 · 0 labelled" in text_of(views.review_form(review, "Wu"))


def test_a_double_click_labels_once_and_a_failure_to_save_is_shown(results, tmp_path, monkeypatch):
    now = [0]
    monkeypatch.setattr("pqalib.views.form.monotonic", lambda: now[0])
    review = Review(results, tmp_path)
    form = views.review_form(review, "Li")
    click(form, "Yes")
    click(form, "Yes")
    assert len(review.labels()) == 1

    def full(_):
        raise OSError(28, "No space left on device")

    now[0] = 1
    monkeypatch.setattr("os.fsync", full)
    click(form, "No")
    assert "Not saved:</b> Cannot save labels" in text_of(form)
    assert "Verdict 2 of 10" in text_of(form)


def test_the_example_of_a_users_own_setting_is_not_shown_as_earlier_turns(server, tmp_path):
    setting = {"name": "worked", "base": "one-shot"}
    results = pqalib.run_openqa(open_cases(), server.spec(), server.spec("judge"), setting)
    assert {verdict.history for verdict in Review(results, tmp_path).sample} == {()}
