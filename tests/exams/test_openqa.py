import re
from dataclasses import replace

import pandas as pd
import pytest

import pqalib
from pqalib.cases import Page
from tests.samples import RUBRIC, open_cases
from tests.server import completion, error, last_text, literal_judge

pytestmark = pytest.mark.filterwarnings("ignore:.*(truncated|have no score|no passage)")


def doctor_says(server, *answers):
    """Patient n gets the nth answer, and the judge is literal."""

    def script(request):
        if request["model"] == "judge":
            return "?" if "garbled" in str(request) else literal_judge(request)
        return answers[int(re.search(r"\d+", last_text(request))[0])]

    server.script = script


def run(server, cases, *arguments, **options):
    return pqalib.run_openqa(cases, server.spec(), server.spec("judge"), *arguments, **options)


def test_a_row_holds_the_prompt_the_reply_and_every_verdict(server, tmp_path):
    doctor_says(server, "<think>Hmm</think>Asthma, with wheeze.")
    results = run(server, open_cases(1), out_dir=tmp_path)
    row = results.iloc[0]
    assert (row.case_id, row.status, row.points, row.max_points, row.score) == (
        "c0",
        "ok",
        3,
        4,
        0.75,
    )
    assert (row.reply, row.reasoning, row.met) == ("Asthma, with wheeze.", "Hmm", [1, 1, 0, 0])
    assert row.messages == server.requests[0]["messages"]
    assert (row.input_tokens, row.output_tokens, row.judge_input_tokens) == (100, 10, 100)
    pd.testing.assert_frame_equal(pqalib.load_results(tmp_path), results)


def test_a_failure_is_a_status_and_only_failures_are_tried_again(server):
    answers = {
        "ok": "Asthma",
        "truncated": completion("Asthma and", "length"),
        "unparsed": completion(None),
        "refused": completion("Asthma", "content_filter"),
        "too_long": error(400, "maximum context length"),
        "error": error(500, "oops"),
        "judge_failed": "garbled",
    }
    doctor_says(server, *answers.values())
    with pytest.warns(pqalib.PqalibWarning, match="3 of 7 cases have no score"):
        results = run(server, open_cases(7))
    assert list(results.status) == list(answers)
    assert list(results.score.fillna(-1)) == [0.5, 0.5, 0, 0, -1, -1, -1]

    server.requests.clear()
    server.script = lambda request: (
        literal_judge(request) if request["model"] == "judge" else "Asthma"
    )
    assert list(run(server, open_cases(7)).status[-2:]) == ["ok", "ok"]
    assert sorted(request["model"] for request in server.requests) == ["doctor", "judge", "judge"]


def test_truncation_and_a_model_that_judges_itself_are_warned_of(server):
    doctor_says(server, completion("Asthma", "length"))
    with pytest.warns(pqalib.PqalibWarning, match="1 of 1 replies were truncated"):
        run(server, open_cases(1))
    server.replies("")
    with pytest.warns(pqalib.PqalibWarning, match="one of the models judged"):
        pqalib.run_openqa(open_cases(1), server.spec("judge"), server.spec("judge", name="mirror"))


@pytest.mark.parametrize("setting", ["zero-shot", "one-shot", "kag", "kag-retrieved"])
def test_starter_prompts_follow_the_language_and_never_hold_the_answer(server, setting):
    server.replies("")
    cases = pqalib.load_cases("starter")
    for case, row in zip(cases, run(server, cases, setting).itertuples(), strict=True):
        texts = [message["content"] for message in row.messages]
        assert all(bool(re.search("[\u4e00-\u9fff]", t)) == (case.language == "zh") for t in texts)
        assert texts[-1] == case.question
        assert case.reference.strip() not in "".join(texts)
        assert (case.cheat_sheet.text.strip() in texts[0]) == (setting == "kag")
        assert setting.startswith("kag") or not row.notes


def test_the_example_is_another_case_and_does_not_depend_on_the_limit(server):
    everything = {case.id: case.example for case in pqalib.load_cases("starter")}
    server.replies("")
    for limit in (1, 5):
        cases = pqalib.load_cases("starter", limit=limit)
        for case, row in zip(cases, run(server, cases, "one-shot").itertuples(), strict=True):
            example = everything[case.id]
            assert [m["content"] for m in row.messages[1:3]] == [
                example.question,
                example.reference,
            ]
            assert example.unit != case.unit
            assert example.task == case.task


def test_without_a_reference_the_example_answer_is_its_rubric_less_penalties(server):
    shown = run(server, open_cases(2), "one-shot").messages[0][2]["content"]
    assert "Gives salbutamol" in shown
    assert "propranolol" not in shown


def test_retrieval_gives_the_passages_that_match(server):
    pages = [Page("Gout", "Urate crystals inflame a toe."), Page("Dyspnoea", "Being breathless.")]
    row = run(server, open_cases(1), "kag-retrieved", knowledge=pages).iloc[0]
    assert row.notes == ["Dyspnoea"]
    assert "Being breathless." in row.messages[0]["content"]
    with pytest.warns(pqalib.PqalibWarning, match="no passage matches 1 of 1"):
        run(server, open_cases(1), "kag-retrieved", knowledge=pages[:1])


@pytest.mark.parametrize(
    ("cases", "setting", "message"),
    [
        (open_cases(subject="Eye"), "kag", "Eye"),
        (open_cases(), "kag-retrieved", "knowledge="),
        (open_cases(1), "one-shot", "another case"),
        (open_cases(), "oneshot", "Did you mean 'one-shot'"),
        (open_cases(rubric=None, reference="Asthma"), "zero-shot", "draft_rubrics"),
        (open_cases(1) * 2, "zero-shot", "appear twice"),
        ([], "zero-shot", "no cases"),
    ],
)
def test_what_cannot_run_is_an_error_before_any_call(server, cases, setting, message):
    with pytest.raises(pqalib.InputError, match=message):
        run(server, cases, setting)
    assert server.count == 0


def test_repeats_are_separate_calls_and_reuse_the_first(server):
    run(server, open_cases(1))
    results = run(server, open_cases(1), repeats=3)
    seeds = [request.get("seed", 0) for request in server.requests if request["model"] == "doctor"]
    assert (list(results.repeat), sorted(seeds)) == ([0, 1, 2], [0, 1, 2])


def test_a_local_models_overflow_is_reported_and_not_cut(server, tiny):
    sheet = Page("Lungs", "word " * 1000, subject="Lungs")
    model = pqalib.load_model(f"hf:{tiny('llama')}", max_tokens=4)
    cases = [
        *open_cases(1, cheat_sheet=sheet),
        open_cases(2, cheat_sheet=replace(sheet, text="."))[1],
    ]
    results = pqalib.run_openqa(cases, model, server.spec("judge"), "kag")
    assert list(results.status) == ["too_long", "truncated"]
    assert list(results.score.isna()) == [True, False]


@pytest.mark.parametrize(
    "answers",
    [
        ["Asthma", ""],
        {"c1": " ", "c0": "Asthma"},
        pd.DataFrame({"Case ID": ["c1", "c0"], "Answer": [None, "Asthma"]}),
        "题号,作答\nc0,Asthma\nc1,\n",
    ],
)
def test_answers_from_elsewhere_come_in_any_form(server, tmp_path, answers):
    if isinstance(answers, str):
        (tmp_path / "answers.csv").write_text(answers, encoding="gb18030")
        answers = tmp_path / "answers.csv"
    results = pqalib.grade_answers(open_cases(2), answers, server.spec("judge"))
    assert (list(results.status), list(results.score)) == (["ok", "unparsed"], [0.5, 0])


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        (["Asthma"], "2 cases but 1 answers"),
        ({"c0": "a"}, "'c1': no answer"),
        ({"c0": "a", "c1": "b", "c9": "c"}, "'c9': there is no such case"),
        ({"c0": "a", "c1": None}, "must be text"),
        (pd.DataFrame({"id": ["c0", "c1", "c1"], "answer": "a"}), "answered twice"),
        (pd.DataFrame({"id": ["c0", "c1"], "essay": "a"}), "these have: id, essay"),
    ],
)
def test_answers_that_do_not_match_the_cases_are_an_error(server, answers, message):
    with pytest.raises(pqalib.InputError, match=message):
        pqalib.grade_answers(open_cases(2), answers, server.spec("judge"))


def test_an_earlier_run_is_graded_again_with_its_statuses(server, tmp_path):
    doctor_says(server, completion("Asthma", "length"), error(500, "oops"), "garbled asthma")
    first = run(server, open_cases(), out_dir=tmp_path / "a")
    server.script = literal_judge
    stricter = open_cases(rubric=pqalib.Rubric((*RUBRIC.children, *RUBRIC.children[2:])))
    for earlier in (first, tmp_path / "a"):
        again = pqalib.grade_answers(stricter, earlier, server.spec("second"))
        assert list(again.status) == ["truncated", "error", "ok"]
        assert list(again.score.fillna(-1)) == [0.4, -1, 0.4]
        assert (set(again.model), set(again.judge)) == ({"doctor"}, {"second"})
    with pytest.raises(pqalib.InputError, match="different question"):
        pqalib.grade_answers([replace(stricter[0], question="New?")], first, server.spec("second"))


def test_cheat_sheets_can_come_from_a_file_of_their_own(server, tmp_path):
    (tmp_path / "sheets.csv").write_text("subject,text\nLungs,Wheeze suggests asthma.\n")
    for knowledge in (tmp_path / "sheets.csv", pqalib.load_cases(tmp_path / "sheets.csv")):
        results = run(server, open_cases(1, subject="lungs"), "kag", knowledge=knowledge)
        assert "Wheeze suggests asthma." in results.messages[0][0]["content"]


@pytest.mark.parametrize(("price", "answered"), [(None, [3, 3, 3]), (0, [3, 3, 3]), (1, [1, 2, 3])])
def test_a_local_judge_waits_for_an_unpaid_server_to_finish(server, price, answered):
    seen = []
    judge = pqalib.load_judge(lambda q, a, rubric: seen.append(server.count) or [0] * 4)
    judge.local = True
    pqalib.run_openqa(open_cases(), server.spec(price=price), judge, concurrency=1)
    assert seen == answered
