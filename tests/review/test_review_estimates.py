"""Agreement and corrected scores."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import beta
from sklearn.metrics import cohen_kappa_score, f1_score

from pqalib import stats
from pqalib.review import Review
from tests.review.simulation import GATED, ONE_ITEM, World, reviewed, score_intervals, true_shares


def run(world, cases=40, seed=0, **more):
    return world.run(cases, np.random.default_rng(seed), **more)


def corrected(review, **options):
    table = review.corrected_scores(**options)
    return table[table.scoring == "corrected"].set_index("run")


def alike(truth, judged, cases=12):
    """A run in which every answer has these true verdicts, and these from the judge."""
    score = GATED.score(judged) / GATED.max_points
    return run(World(), cases).assign(truth=[truth] * cases, met=[judged] * cases, score=score)


def test_agreement_is_scikit_learns(tmp_path):
    results = run(World(credits=0.3, misses=0.1), 12)
    row = reviewed(results, tmp_path, answers=12).agreement().iloc[0]
    truth, said = np.concatenate(results.truth), np.concatenate(results.met)
    assert row.macro_f1 == pytest.approx(f1_score(truth, said, average="macro"))
    assert row.kappa == pytest.approx(cohen_kappa_score(truth, said))
    assert row.bias == pytest.approx(said.mean() - truth.mean())
    assert (row.n, row.units, row.note) == (84, 12, "")
    assert row.kappa_low < row.kappa < row.kappa_high


def test_ten_agreeing_verdicts_show_agreement_but_no_certainty(tmp_path):
    review = reviewed(run(World(), 400), tmp_path, verdicts=10)
    row = review.agreement().iloc[0]
    assert (row.agreed, row.kappa, row.bias, row.n) == (1, 1, 0, 10)
    assert row.kappa_low < 0.65
    assert row.bias_high == pytest.approx(beta.ppf(0.975, 0.5, 10), abs=0.04)
    assert corrected(review).note.item().startswith("not enough")
    assert corrected(review)[["mean", "low", "high"]].isna().all(axis=None)


def test_the_verdicts_of_one_unit_count_as_one_piece_of_evidence(tmp_path):
    results = run(World(credits=0.2, misses=0.2))
    apart = reviewed(results, tmp_path, answers=40).agreement().iloc[0]
    together = Review(results.assign(unit=results.index % 4), tmp_path).agreement().iloc[0]
    assert together.bias == apart.bias
    assert together.bias_high - together.bias_low > 2 * (apart.bias_high - apart.bias_low)


@pytest.mark.parametrize(("verdicts", "per_unit"), [(4, 1), (20, 40)])
def test_too_few_labels_give_no_number(tmp_path, verdicts, per_unit):
    row = reviewed(run(World(per_unit=per_unit)), tmp_path, verdicts=verdicts).agreement().iloc[0]
    assert row.note.startswith("not enough")
    assert row[["agreed", "macro_f1", "kappa", "bias", "bias_low"]].isna().all()


def test_no_labels_give_tables_that_say_so(tmp_path):
    review = Review(run(World()), tmp_path, answers=10)
    assert review.agreement(by="model").note.item().startswith("not enough")
    assert corrected(review).note.item().endswith("has 0")


def test_a_gate_that_the_judge_opened_costs_all_that_is_behind_it(tmp_path):
    results = alike(truth=[0, 1, 1, 1, 1, 1, 0], judged=[1, 1, 1, 1, 1, 1, 0])
    table = reviewed(results, tmp_path, answers=10).corrected_scores()
    assert table["mean"].tolist() == pytest.approx([1, 0])


def test_an_error_beyond_a_cap_costs_nothing_and_a_missed_fault_its_penalty(tmp_path):
    results = alike(truth=[1, 1, 1, 1, 0, 0.75, 1], judged=[1, 1, 1, 1, 1, 1, 0])
    assert corrected(reviewed(results, tmp_path, answers=10))["mean"].item() == pytest.approx(0.7)


def test_each_model_is_corrected_by_its_own_answers_on_the_cases_they_share(tmp_path):
    flattered, fair = run(World(credits=0.6), model="a"), run(World(), seed=1, model="b")
    fair.loc[:4, ["status", "score"]] = "error", np.nan
    results = pd.concat([flattered, fair])
    table = reviewed(results, tmp_path, answers=40).corrected_scores()
    truths = [World().scores(own.truth[5:].tolist()).mean() for own in (flattered, fair)]
    assert table["mean"][1::2].tolist() == pytest.approx(truths)
    assert table["mean"][0] > truths[0] + 0.1
    columns = ["mean", "low", "high", "n"]
    assert (table[columns][::2].to_numpy() == stats.summarize(results)[columns].to_numpy()).all()


def test_blank_answers_are_not_drawn_and_take_no_correction(tmp_path):
    results = alike(truth=[1, 0, 0, 0, 0, 0, 0], judged=[1, 1, 1, 1, 1, 1, 0], cases=24)
    results.loc[12:, ["status", "reply", "score"]] = "unparsed", "", 0
    row = corrected(reviewed(results, tmp_path, answers=10)).iloc[0]
    assert (row["mean"], row.labelled) == (pytest.approx(0.15), 10)


def test_a_case_with_more_repeats_weighs_no_more(tmp_path):
    first = run(World(credits=0.5), 12)
    results = pd.concat([first, run(World(credits=0.5), 3, seed=1).assign(repeat=1)])
    truth = results.assign(score=World().scores(results.truth.tolist())).groupby("case_id").score
    found = corrected(reviewed(results, tmp_path, answers=15))["mean"].item()
    assert found == pytest.approx(truth.mean().mean())


def test_no_disagreement_in_a_small_sample_leaves_room_for_some(tmp_path):
    results = run(World(rubric=ONE_ITEM), 1000)
    by_judge, row = reviewed(results, tmp_path, ONE_ITEM, answers=10).corrected_scores().iloc
    assert row["mean"] == pytest.approx(by_judge["mean"])
    assert min(row.high - row["mean"], row["mean"] - row.low) > 0.18


def test_unsure_widens_the_interval_and_an_unfinished_answer_is_counted(tmp_path):
    results = alike(truth=[1, 1, 1, 0, 0, 0, 0], judged=[1, 1, 1, 0, 0, 0, 0])
    review = reviewed(results, tmp_path, verdicts=0, answers=10)
    sure = corrected(review).iloc[0]
    for verdict in review.sample:
        if verdict.item == "Gives salbutamol":
            review.label(verdict.id, "unsure", "script")
    unsure = corrected(Review(results, tmp_path, answers=12)).iloc[0]
    assert (sure["mean"], unsure["mean"]) == pytest.approx((0.5, 0.7))
    assert unsure.low == pytest.approx(sure.low, abs=0.03)
    assert unsure.high > 0.9
    assert unsure.note.startswith("2 unfinished")
    assert review.agreement().loc[0, ["n", "unsure"]].tolist() == [60, 10]


def test_two_clinicians_scores_are_averaged_and_they_are_compared(tmp_path):
    results = alike(truth=[1, 1, 1, 1, 1, 1, 0], judged=[1, 1, 1, 1, 1, 1, 0])
    review = reviewed(results, tmp_path, verdicts=0, answers=10)
    for verdict in review.sample:
        met = true_shares(review, results)[verdict.id] and verdict.item != "Names asthma"
        review.label(verdict.id, bool(met), "second")
    assert corrected(review)["mean"].item() == pytest.approx(0.5)
    table = review.agreement().set_index("judge")
    assert table.agreed.to_dict() == pytest.approx(
        {"marker": 13 / 14, "clinician against clinician": 6 / 7}
    )


def test_a_judge_that_gives_only_totals_is_still_corrected(tmp_path):
    results = alike(truth=[1, 0, 0, 0, 0, 0, 0], judged=[1, 1, 1, 1, 1, 1, 0]).assign(met=None)
    review = reviewed(results, tmp_path, answers=10)
    assert corrected(review)["mean"].item() == pytest.approx(0.3)
    assert "gave no verdict" in review.agreement().note.item()


def test_the_corrected_interval_covers_the_truth_where_the_judges_does_not(tmp_path):
    world = World(credits=0.25, misses=0.02, fooled=0.1, per_unit=2)
    table = score_intervals(world, cases=80, answers=30, runs=40, folder=tmp_path)
    covers, width = (
        c.groupby(table.scoring).mean() for c in (table.covers, table.high - table.low)
    )
    assert covers["corrected"] >= 0.9
    assert covers["by the judge"] < 0.5
    assert width["corrected"] < 0.35
