import pytest
from PIL import Image

from pqalib.cases import ImageRef, MCQCase
from pqalib.data.benchmarks import read_benchmark
from pqalib.data.triage import triage


def case(question="Which is right?", id="q", **fields):
    fields.setdefault("options", {"A": "one", "B": "two"})
    return MCQCase(id=id, question=question, answer="A", **fields)


@pytest.fixture
def image(tmp_path):
    def save(name, colour):
        Image.new("RGB", (4, 4), colour).save(tmp_path / name)
        return ImageRef(name, tmp_path / name)

    return save


EARLIER = [
    "For the patient in the previous question, what is the treatment?",
    "Using the data of the preceding two questions, find the gap.",
    "The man in Question 12 returns. What next?",
    "Refer to Q3, what is the dose?",
    "Same patient as above, now febrile at 39 C. What next?",
    "(Continued) She is now 30 weeks pregnant. What next?",
    "In the previous case, which drug helps?",
    "What is the best treatment for this patient?",
    "The patient described above needs which test?",
    "上题患者的首选治疗是",
    "接上题，若出现休克，应首先",
    "（续前）3天后体温39℃，考虑",
    "承上，首选的药物是",
    "根据第12题的资料，诊断是",
    "第3题中的患者应做的检查是",
    "题干同上。最可能的并发症是",
    "该患者最可能的诊断是",
    "为明确诊断，上述病例应做",
    "前一题所选药物的副作用是",
]
FIGURES = [
    "The ECG is shown. What is the rhythm?",
    "What does Fig. 2 show?",
    "Identify the nerve in the diagram.",
    "The following image is of which organ?",
    "A rash is seen (see photo). What is it?",
    "The radiograph below shows which fracture?",
    "A CT scan is shown below. Which lobe has a 3 cm mass?",
    "Name the part marked with an arrow.",
    "The attached chest X-ray suggests what?",
    "What is <image 1>?",
    "Which cell is this? [image]",
    "男，50岁，胸片如图，诊断是",
    "心电图见下图，考虑",
    "如图所示的病变是",
    "图1所示结构是",
    "图中箭头处是",
    "CT（图2）提示",
    "这张图片显示的器官是",
    "患者胸痛，心电图如下，诊断是",
]
PLAIN = [
    "The team tries to figure out the cause. Which test helps?",
    "An X-ray shows a fracture. What next?",
    "The clinical picture suggests which disease?",
    "In the clinical picture of shock, which sign comes first?",
    "Which suture is tied in the figure-of-eight way?",
    "Which test is used to image the liver?",
    "Rats are likely to exhibit which trait?",
    "She was given a CT scan. Given the X-ray findings, what next?",
    "Statins are shown to lower which lipid?",
    "Laboratory values are shown below.\nSodium: 139 mEq/L\nWhat is the cause?",
    "The ECG has shown no change. What is a distorted body image called?",
    "He was hit by an arrow. Which artery is at risk?",
    "One last question: is it catching?",
    "A 40-year-old man has a cough. What is the best treatment for this patient?",
    "The dose is given in Q8 hour steps. He has had a previous case of gout. What next?",
    "Continued use of which drug harms the kidney? All of the above?",
    "心电图示ST段抬高，诊断是",
    "心电图1周前正常，脑电图中可见棘波，诊断是",
    "超声心动图所示的射血分数正常值是",
    "关于地图舌，正确的是",
    "超声可见图像模糊的原因是",
    "试图自杀的患者应",
    "男，60岁，胸痛。该患者的诊断是",
    "第5题 肝脏的功能是",
    "以上问题中，医生应该患者至上的是",
    "目前问题的前提是",
]


@pytest.mark.parametrize(
    ("question", "route", "reason"),
    [(question, "needs-review", "refers to an earlier question") for question in EARLIER]
    + [(question, "needs-review", "mentions a figure") for question in FIGURES]
    + [(question, "text-only", "has no image") for question in PLAIN],
)
def test_wordings(question, route, reason):
    (row,) = triage([case(question)]).itertuples()
    assert (row.route, row.reason[: len(reason)]) == (route, reason)


def test_images_are_shared_by_content_not_by_name(image):
    red, blue = image("a.png", "red"), image("b.png", "blue")
    embedded = ImageRef("b.png", data=image("c.bmp", "red").path.read_bytes())
    table = triage(
        [
            case(id="1", images=[red]),
            case("What is shown in the image of this patient?", id="2", images=[blue, blue]),
            case(id="3", images=[image("d.png", "green"), embedded]),
            case(id="4"),
        ]
    )
    assert table.values.tolist() == [
        ["1", "needs-review", "shares an image with 3"],
        ["2", "stand-alone image", "no other question has its image"],
        ["3", "needs-review", "shares an image with 1"],
        ["4", "text-only", "has no image and mentions none"],
    ]


def test_a_translation_is_not_another_question(image):
    fields = {"images": [image("a.png", "red")], "unit": "u"}
    pair = [case(id="en", **fields), case("哪项正确", id="zh", **fields)]
    assert set(triage(pair).route) == {"stand-alone image"}
    assert set(triage([*pair, case(id="other", **fields)]).route) == {"needs-review"}


def test_an_image_does_not_excuse_other_doubts(image, tmp_path):
    bank = [
        case("Compare Figure 1 with Figure 2.", images=[image("a.png", "red")]),
        case("上题患者的CT如图，诊断是", images=[image("b.png", "blue")]),
        case(images=[ImageRef("gone.png", tmp_path / "gone.png")]),
        case(options={"A": "<image 1>", "B": "<image 2>"}),
    ]
    table = triage(bank)
    assert set(table.route) == {"needs-review"}
    for reason, expected in zip(
        table.reason, ["names 2", "上题", "gone.png", "image 1"], strict=True
    ):
        assert expected in reason


def test_an_empty_bank_has_the_columns():
    assert list(triage([]).columns) == ["case_id", "route", "reason"]


@pytest.mark.parametrize(
    ("name", "flagged"), [("medqa", 26), ("medmcqa", 2), ("cmexam", 0), ("medqa_cn", 0), ("kqa", 0)]
)
def test_real_text_banks(real_data, name, flagged):
    routes = triage(read_benchmark(name, real_data).cases).route
    assert (routes == "needs-review").sum() == flagged
