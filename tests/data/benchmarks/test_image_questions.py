import pytest

from pqalib.cases import MCQCase, OpenCase
from pqalib.data.benchmarks import read_benchmark
from pqalib.data.benchmarks.image_questions import says_yes
from pqalib.errors import InputError, PqalibWarning


@pytest.mark.parametrize(
    ("question", "answer", "yes"),
    [
        ("Is it enlarged?", "Yes", True),
        ("enlarged", "NO.", False),
        ("Which side?", "Normal", None),
        ("这是CT吗?", "是的", True),
        ("脾脏是否增大?", "否", False),
        ("有积液吗?", "没有", False),
        ("有没有积液?", "没有", False),
        ("有没有积液?", "有", True),
        ("能看到胃么?", "不可以", False),
        ("有胃吗?", "包含", True),
        ("有结节吗?", "无", False),
        ("肝脏正常吗?", "不正常", False),
        ("肝脏健康吗?", "健康", True),
        ("肝脏正不正常?", "不正常", False),
        ("肝脏正常不正常?", "正常", True),
        ("肝脏不正常吗?", "不正常", True),
        ("肝脏不正常吗?", "正常", False),
        ("肝脏不正常吗?", "是的", True),
        ("形状是什么?", "不规则", None),
        ("有哪些疾病?", "无", None),
        ("伤害有多大?", "没有", None),
        ("是左侧还是右侧吗?", "左侧", None),
    ],
)
def test_yes_and_no(question, answer, yes):
    assert says_yes(question, answer) is yes


def test_vqa_rad_splits_by_phrase_type_and_kind_of_answer(write, tmp_path):
    row = {
        "image_name": "a.jpg",
        "image_organ": "ABD",
        "question": "Q?",
        "question_type": "PRES, POS",
    }
    rows = [
        row | {"qid": "0", "phrase_type": "test_para", "answer": "no", "answer_type": "CLOSED "},
        row | {"qid": 1, "phrase_type": "test_freeform", "answer": 0, "answer_type": "CLOSED"},
        row | {"qid": 2, "phrase_type": "freeform", "answer": "Yes"},
        row | {"qid": 3, "phrase_type": "test_para", "answer": "no", "image_name": "gone.jpg"},
    ]
    file = write("VQA_RAD Dataset Public.json", rows)
    image = write("VQA_RAD Image Folder/a.jpg", b"not decoded until a model needs it")
    reading = read_benchmark("vqa_rad", file)
    closed, short = reading.cases
    assert (closed.options, closed.answer) == ({"A": "yes", "B": "no"}, "B")
    assert (type(short), short.task, short.reference) == (OpenCase, "short", "0")
    assert (closed.subject, closed.question_type) == ("Abdomen", "Presence")
    assert (closed.images[0].path, closed.unit) == (image, short.unit)
    assert "row 4: its image gone.jpg is not under" in reading.problems[0]
    assert [case.answer for case in read_benchmark("vqa_rad", tmp_path, "train").cases] == ["A"]


def test_slake_tells_its_images_apart_by_folder(write, tmp_path):
    row = {"question": "有积液吗?", "answer": "有", "q_lang": "zh", "content_type": "KG"}
    rows = [row | {"qid": n, "img_name": f"xmlab{n}/source.jpg"} for n in (1, 2)]
    write("test/test.json", [*rows, rows[0] | {"qid": 3, "answer": ""}])
    with pytest.raises(InputError, match="Unpack the images"):
        read_benchmark("slake", tmp_path)
    images = [write(f"imgs/imgs/xmlab{n}/source.jpg", bytes([n])) for n in (1, 2)]
    reading = read_benchmark("slake", tmp_path)
    assert [case.images[0].path for case in reading.cases] == images
    assert len({case.unit for case in reading.cases}) == 2
    case = reading.cases[0]
    assert (case.options[case.answer], case.language, case.question_type) == (
        "是",
        "zh",
        "Knowledge",
    )
    assert reading.left_out == ["test.json, row 3: it has no answer."]

    write("other/xmlab1/source.jpg", b"another picture")
    assert "could be" in read_benchmark("slake", tmp_path).problems[0]


@pytest.mark.parametrize("name", ["pathvqa", "vqa_rad"])
def test_embedded_images_are_one_unit_by_content_across_shards(write, tmp_path, picture, name):
    def row(colour, answer):
        return {
            "image": {"bytes": picture(colour), "path": None},
            "question": "Q?",
            "answer": answer,
        }

    write("data/test-00000-of-00002.parquet", [row("red", "yes"), row("blue", "gland")])
    write("data/test-00001-of-00002.parquet", [row("red", "no")])
    write("data/train-00000-of-00001.parquet", [row("green", "no")])
    first, second, third = read_benchmark(name, tmp_path).cases
    assert [type(case) for case in (first, second, third)] == [MCQCase, OpenCase, MCQCase]
    assert first.unit == third.unit != second.unit
    assert first.images[0].data == picture("red")
    assert first.images[0].data is third.images[0].data


def test_pmc_vqa_reads_both_versions(write, tmp_path):
    row = {"Figure_path": "f.jpg", "Question": " Which scan? "}
    row |= {"Choice A": " A:CT ", "Choice B": " B: B-mode ", "Choice C": "C:PET", "Choice D": "MRI"}
    first = row | {"Answer": "B-mode", "Answer_label": "B"}
    write("test_clean.csv", [first, first | {"Answer": "PET"}])
    write("test_2.csv", [row | {"Caption": "SECRET", "Answer": "C"}])
    images = [write("images/f.jpg", b"1"), write("images_2/figures/f.jpg", b"2")]
    clean, second = (read_benchmark("pmc_vqa", tmp_path, split) for split in ("test", "test_2"))
    cases = clean.cases + second.cases
    assert [(case.question, case.answer) for case in cases] == [
        ("Which scan?", "B"),
        ("Which scan?", "C"),
    ]
    assert cases[0].options == {"A": "CT", "B": "B-mode", "C": "PET", "D": "MRI"}
    assert [case.images[0].path for case in cases] == images
    assert "Answer is option C" in clean.left_out[0]


def test_mmmu_attaches_only_the_images_that_the_question_shows(write, tmp_path, picture):
    images = {f"image_{n}": {"bytes": picture((n, 0, 0)), "path": f"{n}.png"} for n in (1, 2, 3)}
    row = {"question": "What is <image 1>?", "options": "['Bone', 'As <image 3>']", **images}
    rows = [
        row | {"id": "validation_Pharmacy_1", "answer": "B"},
        row | {"id": "validation_Pharmacy_2", "answer": "['2', 'two']", "options": "[]"},
        row | {"id": "validation_Pharmacy_3", "answer": "?"},
        row | {"id": "validation_Art_1", "answer": "A"},
    ]
    write("Pharmacy/validation-00000-of-00001.parquet", rows)
    write("Art/validation-00000-of-00001.parquet", b"never opened")
    reading = read_benchmark("mmmu_med", tmp_path)
    choice, short = reading.cases
    assert (choice.options, choice.subject) == ({"A": "Bone", "B": "As <image 2>"}, "Pharmacy")
    assert [image.data for image in choice.images] == [picture((1, 0, 0)), picture((3, 0, 0))]
    assert (short.reference, short.meta["accepted"], len(short.images)) == ("2", ["2", "two"], 1)
    assert (len(reading.left_out), reading.problems) == (1, [])


def test_mmmu_pro_is_read_with_a_warning(write, picture):
    name = "images/test_Clinical_Medicine_9_1.png"
    file = write(
        "data.jsonl",
        [{"question": "Q?", "options": list("qrstuvwxyz"), "answer": "J", "image_1": name}],
    )
    write(name, picture("red"))
    with pytest.warns(PqalibWarning, match="MMMU-Pro"):
        (case,) = read_benchmark("mmmu_med", file).cases
    assert (case.id, case.subject) == ("mmmu_med-test_Clinical_Medicine_9", "Clinical medicine")
