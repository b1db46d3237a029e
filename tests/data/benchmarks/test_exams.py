import json

import pytest

from pqalib.data.benchmarks import read_benchmark
from pqalib.errors import InputError, PqalibWarning

ORGANS = {"A": "Liver", "B": "Kidney", "C": "None", "D": "Lung"}
US = {"question": "Which makes renin?", "options": ORGANS, "answer": "Kidney", "answer_idx": "B"}
MAINLAND = US | {"question": "分泌肾素的器官是", "meta_info": "第4篇\u3000泌尿系统"}


def test_medqa_takes_each_country_and_split_from_the_official_archive(write, tmp_path):
    write("questions/US/4_options/phrases_no_exclude_test.jsonl", [US | {"meta_info": "step1"}])
    write("questions/US/4_options/phrases_no_exclude_dev.jsonl", [US, US])
    write("questions/Mainland/4_options/test.jsonl", [MAINLAND])
    for other in ("US", "Mainland", "Taiwan"):
        write(f"questions/{other}/test.jsonl", [US] * 3)
    (us,) = read_benchmark("medqa", tmp_path).cases
    (mainland,) = read_benchmark("medqa_cn", tmp_path).cases
    assert (us.id, us.options, us.answer, us.subject) == ("medqa-0", ORGANS, "B", "USMLE Step 1")
    assert (mainland.language, mainland.subject) == ("zh", "泌尿系统")
    dev = read_benchmark("medqa", tmp_path, "validation").cases
    assert [case.id for case in dev] == ["medqa-dev-0", "medqa-dev-1"]


def test_medqa_refuses_the_other_countrys_file(write):
    with pytest.raises(InputError, match="language"):
        read_benchmark("medqa", write("test.jsonl", [MAINLAND]))


def test_every_broken_row_is_named_and_keeps_the_others_ids(write):
    rows = [US | {"answer_idx": "A"}, {"question": "?"}, US | {"options": "A Liver"}, 7, US]
    lines = ["{broken", *map(json.dumps, rows)]
    reading = read_benchmark("medqa", write("test.jsonl", "\n".join(lines)))
    assert [case.id for case in reading.cases] == ["medqa-5"]
    causes = ["not valid JSON", "answer is option B", "lacks 'options'", "one text", "bad value"]
    for line, (problem, cause) in enumerate(zip(reading.problems, causes, strict=True), 1):
        assert problem.startswith(f"test.jsonl, line {line}: ")
        assert cause in problem


def medmcqa_rows(*keys):
    options = {f"op{letter.lower()}": organ for letter, organ in ORGANS.items()}
    row = {"question": "Which organ?", "exp": "SECRET", "choice_type": "multi", **options}
    return [row | {"id": f"q{number}", "cop": key} for number, key in enumerate(keys)]


@pytest.mark.parametrize(
    ("name", "keys", "letters"),
    [
        ("dev.json", (1, 2), "AB"),
        ("validation-00000-of-00001.parquet", (1, 2), "BC"),
        ("dev.json", (0, 3), "AD"),
        ("validation-00000-of-00001.parquet", (1, 4), "AD"),
        ("export.jsonl", (0, 2), "AC"),
    ],
)
def test_medmcqa_counts_its_keys_as_the_file_does(write, name, keys, letters):
    cases = read_benchmark("medmcqa", write(name, medmcqa_rows(*keys))).cases
    assert "".join(case.answer for case in cases) == letters
    assert not any(case.multi or "SECRET" in case.question for case in cases)


@pytest.mark.parametrize(
    ("keys", "message"), [((1, 2), "from 0 or"), ((0, 4), "from 0 or"), ((-1, -1), "withholds")]
)
def test_medmcqa_never_guesses_a_key(write, keys, message):
    with pytest.raises(InputError, match=message):
        read_benchmark("medmcqa", write("export.jsonl", medmcqa_rows(*keys)))


def article(decision):
    hidden = {"LONG_ANSWER": "SECRET", "reasoning_free_pred": "SECRET"}
    return {"QUESTION": "Does it help?", "CONTEXTS": ["Aim.", "Result."], **hidden} | {
        "final_decision": decision
    }


def test_pubmedqa_gives_the_abstract_without_its_conclusion(write, tmp_path):
    write("data/ori_pqal.json", {"11": article("maybe"), "12": article("no")})
    with pytest.raises(InputError, match="test_ground_truth"):
        read_benchmark("pubmedqa", tmp_path)
    write("data/test_ground_truth.json", {"11": "maybe", "13": "yes"})
    reading = read_benchmark("pubmedqa", tmp_path)
    (case,) = reading.cases
    assert case.question == "Aim.\nResult.\n\nDoes it help?"
    assert (case.id, case.options[case.answer]) == ("pubmedqa-11", "maybe")
    assert reading.problems == ["ori_pqal.json lacks the test article 13."]
    assert [case.answer for case in read_benchmark("pubmedqa", tmp_path, "train").cases] == ["B"]

    row = {"pubid": 11, "question": "Does it help?", "final_decision": "maybe"}
    hub = write("data/hub.parquet", [row | {"context": {"contexts": ["Aim.", "Result."]}}])
    assert read_benchmark("pubmedqa", hub).cases == [case]


def test_mmlu_reads_the_medical_subjects_alike_from_csv_and_parquet(write, tmp_path):
    row = {"question": "Renin, anyone?", "choices": list(ORGANS.values()), "answer": 1}
    for subject in ("anatomy", "college_medicine", "astronomy"):
        write(f"tar/test/{subject}_test.csv", '"Renin, anyone?",Liver,Kidney,None,Lung,B\r\n')
        write(f"hub/{subject}/test-00000-of-00001.parquet", [row])
    with pytest.warns(PqalibWarning, match="lacks the subjects Clinical knowledge"):
        tar, hub = (read_benchmark("mmlu_med", tmp_path / name).cases for name in ("tar", "hub"))
    assert tar == hub
    assert [(case.subject, case.options, case.answer) for case in tar] == [
        ("Anatomy", ORGANS, "B"),
        ("College medicine", ORGANS, "B"),
    ]


def test_a_csv_row_with_a_stray_comma_is_a_problem(write):
    file = write("anatomy_test.csv", "Q?,a,b,c,d,A\n\nQ, again?,a,b,c,A,B\nQ?,a,b\n")
    reading = read_benchmark("mmlu_med", file)
    assert len(reading.cases) == 1
    assert [problem[:32] for problem in reading.problems] == [
        "anatomy_test.csv, row 3: 7 cells",
        "anatomy_test.csv, row 4: 3 cells",
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gb18030", "utf-16"])
def test_cmexam_splits_its_options_cell(write, encoding):
    row = {
        "Question": "首选的检查是",
        "Options": "A B超\nB X线\nC反应蛋白\nD 心电图",
        "Answer": "A",
    }
    row |= {"Explanation": "SECRET", "Area of Competency": "疾病治疗", "Medical Discipline": "药学"}
    file = write("test.csv", [row, row | {"Answer": "DB"}, row | {"Answer": "E"}])
    file.write_bytes(file.read_bytes().decode().encode(encoding))
    reading = read_benchmark("cmexam", file)
    single, several = reading.cases
    assert single.options == {"A": "B超", "B": "X线\nC反应蛋白", "D": "心电图"}
    assert (single.subject, single.question_type, single.multi) == ("Pharmacy", "Treatment", False)
    assert (several.answer, several.multi) == ("BD", True)
    assert reading.left_out == ["test.csv, row 4: its key 'E' is not among its options (ABD)."]
    assert "SECRET" not in repr(vars(single))


def test_cmexam_takes_the_hubs_pairs(write):
    options = [{"key": "A", "value": "肝"}, {"key": "B", "value": "肾"}]
    file = write("test.json", [{"Question": "哪个", "Options": options, "Answer": "B"}])
    assert read_benchmark("cmexam", file).cases[0].options == {"A": "肝", "B": "肾"}


def test_cmb_exam_joins_keys_by_id_and_takes_multi_from_the_exam(write, tmp_path):
    row = {"exam_class": "护师", "exam_subject": "内科", "question": "正确的是"}
    row["option"] = {"A": "肝", "B": "肾", "C": "肺", "F": None}
    kinds = {1: "单项选择题", 2: "多项选择题", 3: "单项选择题", 4: "单项选择题"}
    questions = [row | {"id": number, "question_type": kind} for number, kind in kinds.items()]
    write("CMB-Exam/CMB-test/CMB-test-choice-question-merge.json", questions)
    with pytest.raises(InputError, match="CMB-test-choice-answer"):
        read_benchmark("cmb_exam", tmp_path)
    keys = [{"id": 3, "answer": "AB"}, {"id": 2, "answer": "C"}, {"id": 1, "answer": "B"}]
    write("CMB-test-choice-answer.json", keys)
    reading = read_benchmark("cmb_exam", tmp_path)
    assert [(case.answer, case.multi) for case in reading.cases] == [("B", False), ("C", True)]
    assert list(reading.cases[0].options) == ["A", "B", "C"]
    assert "asks for one answer" in reading.left_out[0]
    assert "none for id 4" in reading.problems[0]

    write(
        "CMB-Exam/CMB-val/CMB-val-merge.json", [row | {"question_type": kinds[2], "answer": "AC"}]
    )
    assert read_benchmark("cmb_exam", tmp_path, "val").cases[0].answer == "AC"
