import pytest

from pqalib.cases import Page
from pqalib.data.benchmarks import read_benchmark


def test_kqa_scores_the_must_have_statements_only(write):
    row = {"Question": "Is it safe?", "Free_form_answer": "Mostly.", "Nice_to_have": ["It is old"]}
    file = write("questions_w_answers.jsonl", [row | {"Must_have": [" It is safe", "", "Rest"]}])
    (case,) = read_benchmark("kqa", file).cases
    assert [(item.text, item.points) for item in case.rubric.items] == [
        ("It is safe", 1),
        ("Rest", 1),
    ]
    assert (case.question, case.reference, case.task) == ("Is it safe?", "Mostly.", "question")


def test_healthbench_keeps_the_conversation_and_the_penalties(write, tmp_path):
    turns = [
        {"role": "user", "content": "My ankle hurts."},
        {"role": "assistant", "content": "Since when?"},
        {"role": "user", "content": "Monday."},
    ]
    rubrics = [
        {"criterion": "Advises rest", "points": 4, "tags": ["axis:accuracy"]},
        {"criterion": "Advises running", "points": -6, "tags": []},
    ]
    row = {"prompt": turns, "rubrics": rubrics, "example_tags": ["x:y", "theme:context_seeking"]}
    write("2025-05-07-06-14-12_oss_meta_eval.jsonl", [{"completion": "other rows"}])
    write(
        "2025-05-07-06-14-12_oss_eval.jsonl",
        [
            row | {"prompt_id": "a"},
            row | {"prompt_id": "b", "prompt": [{"role": "user", "content": "脚踝疼怎么办"}]},
            row | {"prompt_id": "c", "prompt": turns[:2]},
            row | {"prompt_id": "a"},
        ],
    )
    reading = read_benchmark("healthbench", tmp_path)
    english, chinese = reading.cases
    assert (english.history, english.question) == (tuple(turns[:2]), "Monday.")
    assert (english.rubric.score([True, True]), english.rubric.max_points) == (-2, 4)
    assert (english.question_type, chinese.language) == ("Context seeking", "zh")
    assert "does not end with the user" in reading.problems[0]
    assert "id is also that of" in reading.problems[1]


@pytest.mark.parametrize(("own_id", "field"), [("0", "answer"), (0, "solution")])
def test_cmb_clin_withholds_the_title_and_the_other_answers(write, own_id, field):
    pairs = [
        {"question": "诊断是什么？", field: "阑尾炎"},
        {"question": "如何治疗？", field: "手术"},
    ]
    patient = {
        "id": own_id,
        "title": "案例分析-阑尾炎",
        "description": "右下腹痛。",
        "QA_pairs": pairs,
    }
    reading = read_benchmark("cmb_clin", write("CMB-Clin-qa.json", [patient, {"id": 1}]))
    first, second = reading.cases
    assert (second.question, second.reference) == ("右下腹痛。\n\n如何治疗？", "手术")
    assert (second.task, second.rubric, second.history) == ("analysis", None, ())
    assert (first.id, second.id, second.unit) == ("cmb_clin-0-1", "cmb_clin-0-2", "cmb_clin-0")
    assert "row 2: it has no QA_pairs" in reading.problems[0]


def test_medquad_makes_a_page_of_each_document(write, tmp_path):
    def pair(kind, answer):
        return f'<QAPair><Question qtype="{kind}">?</Question><Answer>{answer}</Answer></QAPair>'

    gout = pair("information", "Summary : Sore joints.    Signs:    - Heat") + pair(
        "causes", "Urate."
    )
    write("a/1.xml", f"<Document><Focus>Gout</Focus><Synonym>Podagra</Synonym>{gout}</Document>")
    write(
        "b/1.xml",
        "<doc><doctitle-focus>Tic</doctitle-focus><pair><answer>Jerks.</answer></pair></doc>",
    )
    write("c/1.xml", f"<Document><Focus>Drug</Focus>{pair('usage', '')}</Document>")
    write("d/1.xml", '<!DOCTYPE d [<!ENTITY a "b">]><Document>&a;</Document>')
    write("e/1.xml", "<Document>")
    reading = read_benchmark("medquad", tmp_path)
    text = "## Information\n\nAlso called: Podagra.\n\nSore joints.\n\nSigns:\n- Heat"
    assert reading.pages == [Page("Gout", f"{text}\n\n## Causes\n\nUrate."), Page("Tic", "Jerks.")]
    assert [row[:7] for row in reading.left_out] == ["c/1.xml"]
    assert [row[:7] for row in reading.problems] == ["d/1.xml", "e/1.xml"]
