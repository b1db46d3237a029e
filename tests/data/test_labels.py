import csv
import json

import pandas as pd
import pytest

from pqalib.data.labels import load_labels
from pqalib.errors import InputError

HEADER = ["question", "answer", "item", "label"]
ROWS = [
    ["What helps?", "Rest, and\nfluids.", "Advises rest", "yes"],
    ["What helps?", "Rest, and\nfluids.", "Advises antibiotics", "no"],
    ["怎么治疗？", "多休息。", "建议休息", "yes"],
]


def saved(tmp_path, rows, encoding="utf-8"):
    file = tmp_path / "labels.csv"
    with file.open("w", encoding=encoding, newline="") as out:
        csv.writer(out).writerows(rows)
    return file


def test_pairs_of_one_answer_share_a_unit(tmp_path):
    labels = load_labels(saved(tmp_path, [HEADER, *ROWS]))
    assert list(labels["unit"]) == ["answer-1", "answer-1", "answer-2"]
    assert list(labels["labels"]) == [(True,), (False,), (True,)]
    assert labels["pair_id"].is_unique
    assert labels["answer"][0] == "Rest, and\nfluids."


def test_every_format_gives_the_same_table(tmp_path):
    clean = load_labels(saved(tmp_path, [HEADER, *ROWS]))
    frame = pd.DataFrame(ROWS, columns=HEADER).assign(label=[True, False, True])
    frame.to_excel(tmp_path / "a.xlsx", index=False)
    frame.to_json(tmp_path / "a.jsonl", orient="records", lines=True)
    chinese = [["问题", "回答", "评分要点", "标注"]]
    chinese += [[*row[:3], "是" if row[3] == "yes" else "否"] for row in ROWS]
    for file in (tmp_path / "a.xlsx", tmp_path / "a.jsonl", saved(tmp_path, chinese, "gb18030")):
        pd.testing.assert_frame_equal(load_labels(file), clean)


@pytest.mark.parametrize(
    ("met", "unmet"), [("1", "0"), ("TRUE", "False"), ("Met", "Not met"), ("√", "×"), ("１", "０")]
)
def test_label_spellings(tmp_path, met, unmet):
    labels = load_labels(saved(tmp_path, [HEADER, ["q", "a", "x", met], ["q", "a", "y", unmet]]))
    assert list(labels["labels"]) == [(True,), (False,)]


@pytest.mark.parametrize(
    "rows",
    [
        [[*HEADER[:3], "Label 1", "label_2", "label_3", "majority_label"], [*"qax", 1, "", 0, 1]],
        [[*HEADER, "rater"], [*"qax", 1, "A"], [*"qax", 0, "B"], [*"qax", 1, "A"]],
        [[*HEADER[:3], "labels"], [*"qax", "[true, false]"]],
    ],
)
def test_several_raters_by_column_row_or_list(tmp_path, rows):
    (pair,) = load_labels(saved(tmp_path, rows)).itertuples()
    assert pair.labels == (True, False)
    assert len(set(pair.raters)) == 2


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([HEADER, ROWS[0], [*"qax", "maybe"]], "data row 2: label holds 'maybe'"),
        ([HEADER, [*"qax", "0.5"]], "holds '0.5'"),
        ([HEADER, [*"qax", "-1"]], "holds '-1'"),
        ([HEADER, [*"qax", ""]], "no label"),
        ([HEADER, ROWS[0], ["q", "", "x", "no"]], "answer is empty"),
        ([HEADER, ROWS[0], ROWS[0]], "`rater` column"),
        ([[*HEADER, "rater"], [*"qax", 1, "A"], [*"qax", 0, "A"]], "A gave .* the other label"),
        ([HEADER[:3], ROWS[0][:3]], "no label column"),
        ([["question", "reply", "response", "item", "label"], [*"qabx", 1]], "could each be"),
    ],
)
def test_bad_files_name_the_cause(tmp_path, rows, message):
    with pytest.raises(InputError, match=message) as caught:
        load_labels(saved(tmp_path, rows))
    assert "labels.csv" in str(caught.value)


def test_unknown_source():
    with pytest.raises(InputError, match="no file kqaa"):
        load_labels("kqaa")


def test_limit_takes_whole_answers_and_grows_by_adding(tmp_path):
    rows = [["q", f"answer {n}", item, 1] for n in range(10) for item in "xyz"]
    file = saved(tmp_path, [HEADER, *rows])
    few, more = load_labels(file, limit=2), load_labels(file, limit=5)
    assert (len(few), len(more)) == (6, 15)
    assert set(few["pair_id"]) < set(more["pair_id"])
    assert set(load_labels(file, limit=5, seed=1)["unit"]) != set(more["unit"])


def test_healthbench_meta_evaluation(tmp_path):
    turns = [("user", "I have a cough."), ("assistant", "Since when?"), ("user", "A month.")]
    prompt = [{"role": role, "content": content} for role, content in turns]
    row = {
        "prompt": prompt,
        "completion": "See a doctor.",
        "rubric": "Advises a visit",
        "binary_labels": [True, False],
        "anonymized_physician_ids": ["p1", "p2"],
    }
    file = tmp_path / "2025_oss_meta_eval.jsonl"
    file.write_text(json.dumps(row) + "\n")
    for labels in (load_labels("healthbench", path=tmp_path), load_labels(file)):
        (pair,) = labels.itertuples()
        assert (pair.question, pair.history) == ("A month.", tuple(prompt[:2]))
        assert (pair.labels, pair.raters) == ((True, False), ("p1", "p2"))
    file.write_text(json.dumps(row | {"binary_labels": [True]}) + "\n")
    with pytest.raises(InputError, match="line 1: it has 1 labels by 2"):
        load_labels("healthbench", path=file)


def test_real_kqa(real_data):
    labels = load_labels("kqa", path=real_data)
    assert (len(labels), labels["unit"].nunique()) == (205, 25)
    assert {len(given) for given in labels["labels"]} == {3}
    assert sum(sum(given) >= 2 for given in labels["labels"]) == 80
