"""The workbook that goes out, and the forms in which it comes back."""

import csv
import io
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from PIL import Image

from pqalib import InputError, PqalibWarning
from pqalib.cases import ImageRef
from pqalib.review import Review
from pqalib.review.wording import WORDS, share_of
from tests.review.simulation import World
from tests.samples import open_cases

ID, ITEM, LABEL, CASE, ANSWER = range(5)


@pytest.fixture
def results():
    random = np.random.default_rng(0)
    runs = [World().run(6, random, model) for model in ("secret-a", "secret-b")]
    return pd.concat(runs, ignore_index=True)


@pytest.fixture
def review(results, tmp_path):
    chinese = results.assign(question="患者，男，反复喘息。请给出诊断。")
    return Review(chinese, tmp_path / "review", verdicts=6)


def rows_of(file):
    return [list(row) for row in openpyxl.load_workbook(file).worksheets[1].values]


def filled(review, labels=("是", "n", "✓", 0, None, "不确定")):
    rows = rows_of(review.write_xlsx())
    for row, label in zip(rows[1:], labels, strict=False):
        row[LABEL] = label
    return rows


def save(rows, file, encoding="utf-8", delimiter=","):
    if file.suffix == ".csv":
        with file.open("w", encoding=encoding, errors="replace", newline="") as out:
            csv.writer(out, delimiter=delimiter).writerows(rows)
        return file
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.active.row_dimensions[3].hidden = True  # as a filter leaves it
    book.save(file)
    return file


def shares(review, reviewer="Li"):
    labels = review.labels(reviewer).set_index("id").share.fillna(-1)
    return [labels.get(verdict.id) for verdict in review.sample]


def parts_of(file):
    with zipfile.ZipFile(file) as archive:
        return {n: archive.read(n) for n in archive.namelist() if n != "docProps/core.xml"}


def test_the_workbook_is_the_same_whoever_answered_and_whatever_the_judge_said(results, tmp_path):
    swapped = results.assign(
        model=results.model.map({"secret-a": "z", "secret-b": "y"}),
        met=[[1 - share / 2 for share in met] for met in results.met],
        score=0.0,
        judge="other",
        setting="kag",
    )[::-1]
    first = Review(results, tmp_path / "1", answers=3).write_xlsx()
    second = Review(swapped, tmp_path / "2", answers=3).write_xlsx()
    assert (first.name, parts_of(first)) == (second.name, parts_of(second))
    book = openpyxl.load_workbook(first)
    assert (book.sheetnames, book.properties.creator) == (["Instructions", "Review"], "pqalib")


def test_the_workbook_speaks_the_cases_language_and_has_a_menu(review):
    book = openpyxl.load_workbook(review.write_xlsx())
    assert book["填写说明"]["A1"].value == "请审核以下 6 个评分项"
    (menu,) = book["审核"].data_validations.dataValidation
    assert (menu.type, menu.formula1, str(menu.sqref)) == ("list", '"是,部分,否,不确定"', "C2:C7")
    assert book["审核"]["E2"].alignment.wrap_text
    assert WORDS["zh"].keys() == WORDS["en"].keys()


@pytest.mark.parametrize("reply", ["=1+1", "- Rest.", "@SUM(A1)", "#N/A", "a\x07b _x0041_"])
def test_no_answer_becomes_a_formula_or_breaks_the_file(results, tmp_path, reply):
    review = Review(results[:1].assign(reply=reply), tmp_path, verdicts=1)
    book = openpyxl.load_workbook(file := review.write_xlsx())
    cell = book["Review"]["E2"]
    assert cell.data_type == "s"
    assert cell.value[0] not in "=+-@"
    with pytest.raises(InputError, match="Was it saved"):
        review.read_xlsx(file, "Li")
    book["Review"]["C2"] = "Yes"
    book.save(file)
    review.read_xlsx(file, "Li")
    assert shares(review) == [1]


def test_a_long_answer_goes_on_in_further_columns(results, tmp_path):
    reply = " ".join(f"word{n}" for n in range(5000))
    review = Review(results[:1].assign(reply=reply), tmp_path, verdicts=1)
    rows = filled(review)
    parts = [cell.removesuffix(WORDS["en"]["continues"]) for cell in rows[1][ANSWER:-1]]
    assert len(reply) > 32_767
    assert " ".join(parts).split() == reply.split()
    assert rows[0][ANSWER + 1] == "Answer, continued 1"
    review.read_xlsx(save(rows, tmp_path / "back.xlsx"), "Li")
    assert shares(review) == [1]


def test_images_are_included_or_their_absence_is_stated(results, tmp_path):
    Image.new("RGB", (40, 30), "red").save(picture := io.BytesIO(), "PNG")
    cases = open_cases(1, images=[ImageRef("asthma.png", data=picture.getvalue())])
    results = results[:1].assign(messages=[[{"role": "user", "images": ["asthma.png"]}]])
    with pytest.warns(PqalibWarning, match="give cases="):
        without = Review(results, tmp_path).write_xlsx()
    assert "not included" in rows_of(without)[1][CASE]
    file = Review(results, tmp_path, cases=cases).write_xlsx()
    assert "Images: Image 1" in rows_of(file)[1][CASE]
    assert [name for name in parts_of(file) if "media" in name] == ["xl/media/image1.png"]
    assert [row[ID] for row in rows_of(file)] == [row[ID] for row in rows_of(without)]


RETURNS = {
    "as sent": lambda rows: rows,
    "sorted": lambda rows: [rows[0], *rows[:0:-1]],
    "sorted with its header": lambda rows: rows[::-1],
    "blank rows deleted": lambda rows: [row for row in rows if row[LABEL] is not None],
    "columns moved and added": lambda rows: [[n or "label", *r[::-1]] for n, r in enumerate(rows)],
    "only two columns": lambda rows: [[row[LABEL], f" {row[ID].lower()} "] for row in rows],
    "title and footer": lambda rows: [["李医生", "", "5 May"], [], *rows, [], ["", "Thanks!"]],
    "pasted twice": lambda rows: rows + rows,
}


@pytest.mark.parametrize("change", RETURNS)
@pytest.mark.parametrize("suffix", ["xlsx", "csv"])
def test_a_sheet_is_read_as_people_return_it(review, tmp_path, change, suffix):
    review.read_xlsx(save(RETURNS[change](filled(review)), tmp_path / f"back.{suffix}"), "Li")
    assert shares(review) == [1, 0, 1, 0, None, -1]


@pytest.mark.parametrize(
    ("encoding", "delimiter"), [("gbk", ","), ("utf-16", "\t"), ("utf-8-sig", ";")]
)
def test_a_csv_is_read_in_any_encoding(review, tmp_path, encoding, delimiter):
    rows = filled(review, ["是", "否", "√", "×", "部分", "0,5"])
    review.read_xlsx(save(rows, tmp_path / "back.csv", encoding, delimiter), "Li")
    assert shares(review) == [1, 0, 1, 0, 0.5, 0.5]


def test_a_label_that_an_encoding_destroyed_is_not_taken_for_unsure(review, tmp_path):
    rows = filled(review, ["是", "✓"])
    rows[0] = ["ID", "Rubric item", "Your label", "Case", "Answer", "Comment"]
    with pytest.raises(InputError, match=r"row 2: '\?' .*UTF-8"):
        review.read_xlsx(save(rows, tmp_path / "back.csv", "cp1252"), "Li")


def test_labels_in_their_many_spellings():
    spellings = {
        1: "Y yes. ＹＥＳ 1 1.0 TRUE ✔️ 符合",
        0: "N No 0 false ✗ 不符合",
        0.5: "Partly 50%",
    }
    for share, words in {**spellings, None: "Unsure ？ 无法判断"}.items():
        assert {share_of(word) for word in words.split()} == {share}
    for word in ("x", "2", "-1", "n/a", "yes/no", "maybe yes", "-"):
        with pytest.raises(InputError, match="is no label"):
            share_of(word)
    with pytest.raises(InputError, match="both ways"):
        share_of("错", fault=True)


def test_every_bad_row_is_named_and_nothing_is_taken(review, tmp_path):
    rows = filled(review, ["是", "也许", "是", "是", "是", "=A1"])
    rows[3][ID] = None
    rows[4][ANSWER] = "Another answer."
    rows.append([*rows[5][:LABEL], "否"])
    with pytest.raises(InputError) as raised:
        review.read_xlsx(save(rows, tmp_path / "back.xlsx"), "Li")
    causes = ["3: '也许' is no", "4: it has a label", "5: its answer", "7: Cell C7 holds a formula"]
    for problem, cause in zip(raised.value.problems, [*causes, "8: back.xlsx"], strict=True):
        assert f", row {cause}" in problem
    assert review.labels().empty


def test_ids_that_were_sorted_without_their_rows_are_caught(review, tmp_path):
    rows = filled(review)
    rows[1][ID], rows[2][ID] = rows[2][ID], rows[1][ID]
    with pytest.raises(InputError, match=r"row 2: its \w+ is not the one that was sent"):
        review.read_xlsx(save(rows, tmp_path / "back.xlsx"), "Li")


def test_a_sheet_about_other_answers_is_noticed(review, results, tmp_path):
    file = save(filled(review), tmp_path / "back.xlsx")
    with pytest.raises(InputError, match="from another run"):
        Review(results, tmp_path / "other").read_xlsx(file, "Li")
    changed = results.assign(question=review.sample[0].question)
    later = Review(changed.replace({"reply": {review.sample[0].answer: "New."}}), review.folder)
    with pytest.warns(PqalibWarning, match="kept but not counted"):
        later.read_xlsx(file, "Li")
    assert shares(review) == [1, 0, 1, 0, None, -1]


def test_running_everything_again_undoes_nothing(review):
    book = openpyxl.load_workbook(file := review.write_xlsx())
    for label, other in (("是", 1), ("否", 0), ("是", 1)):
        book["审核"]["C2"] = book["审核"]["C3"] = label
        book.save(file)
        review.read_xlsx(review.write_xlsx(), "Li")
        assert shares(review)[:2] == [other, other]
    review.label(review.sample[0].id, "no", "Li")
    review.read_xlsx(file, "Li")
    review.read_xlsx(file, "Wu")
    assert (shares(review)[:2], shares(review, "Wu")[:2]) == ([0, 1], [1, 1])
    assert [row[ID] for row in rows_of(review.write_xlsx("Li"))[1:]] == [
        verdict.id for verdict in review.sample[2:]
    ]
