import json
import pickle
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from pqalib.cases import Page
from pqalib.data.guidelines import load_guidelines
from pqalib.data.knowledge import size
from pqalib.data.load import load_cases
from pqalib.errors import InputError
from pqalib.resources import shipped

COUGH = Page(
    "Cough",
    """A reflex that clears the airways.

## Causes of Cough

### Common

- Asthma: wheeze at night
- Lung diseases, such as pneumonia or pleurisy
- Smoking
- Some medicines

### Rare

Sometimes it is whooping cough or acid reflux.

## Evaluation

### History

Ask how long it has lasted.

### Some causes

| Findings | Cause |
|---|---|
| Barking | [Croup](croup.md) |

## Treatment

### Treating the cause

Give honey.""",
)
PAGES = [
    COUGH,
    Page(
        "Whooping Cough",
        "Also called: Pertussis.\n\n## Symptoms\n\nFits of cough.\n\n## Causes\n\n- Germs",
    ),
    Page("Hepatitis", "The liver is inflamed.", kind="disease"),
    Page("Hepatitis B", "It spreads through blood.", kind="disease"),
    Page("Crohn's Disease", "The gut is inflamed, with diarrhea.", kind="disease"),
    Page("Diabetes Type 2", "Sugar is high. It may all lead to heart disease.", kind="disease"),
    Page("Women's Clinic Visits", "A woman of any year may present to the clinic, young or old."),
    Page(
        "咳嗽",
        "【病因】\n1、哮喘：夜间喘息\n2、肺部感染，如肺炎、肺结核等\n"
        "二、诊断\n询问CT结果。\n治疗：\n止咳。",
    ),
]


@pytest.fixture(scope="module")
def source():
    return load_guidelines(PAGES)


@pytest.fixture(scope="module")
def starter():
    return load_guidelines("starter")


def titles(pages):
    return [page.title for page in pages]


@pytest.mark.parametrize(
    ("complaint", "expected"),
    [
        ("A 44-year-old woman presents to the clinic with a cough", ["Cough", "Whooping Cough"]),
        ("A 44-year-old woman presents to the clinic", []),
        ("患者，女，44岁，咳了3天", ["咳嗽"]),
        ("一直咳，cough", ["咳嗽", "Cough", "Whooping Cough"]),
        ("", []),
    ],
)
def test_candidates(source, complaint, expected):
    assert titles(source.candidates(complaint, "general")) == expected


def test_the_reason_for_the_visit_outranks_the_past(source):
    note = "A man with a history of type 2 diabetes presents with diarrhoea"
    assert titles(source.candidates(note, "general")) == ["Crohn's Disease", "Diabetes Type 2"]


def test_editions():
    pages = [Page("Cough", text, edition=text) for text in ("consumer", "professional")]
    both = load_guidelines([*pages, replace(pages[0], text="consumer too"), Page("Dry cough", "x")])
    assert both.editions == ("professional", "consumer")
    for edition in both.editions:
        assert [page.text for page in both.candidates("cough", edition)] == [edition, "x"]
    one = load_guidelines(pages[:1])
    assert (one.editions, one.candidates("cough", "professional")) == (("consumer",), pages[:1])


def test_sections_come_with_their_subsections_and_the_best_first(source):
    causes = source.causes(COUGH, "a barking noise")
    assert causes.startswith("- Croup — Findings: Barking\n\nCommon:\n- Asthma")
    assert causes.endswith("Rare:\nSometimes it is whooping cough or acid reflux.")
    assert source.causes(COUGH, "reflux", words=5) == causes.split("\n\n")[-1]
    assert source.questions(COUGH, "") == "History:\nAsk how long it has lasted."
    assert source.causes(PAGES[-1], "") == "- 哮喘：夜间喘息\n- 肺部感染，如肺炎、肺结核等"
    assert source.questions(PAGES[-1], "") == "询问CT结果。"


def test_the_best_passages_stand_in_for_a_missing_section(source):
    lines = [f"Paragraph p{n} holds " + "word " * 30 + "in all." for n in range(9)]
    lines[7] = lines[7].replace("holds", "causes")
    text = source.causes(Page("Long", "\n\n".join(lines)), "p4", words=100)
    assert set(text.split("\n\n")[:2]) == {lines[4], lines[7]}
    assert 70 <= size(text) <= 110


@pytest.mark.parametrize(
    ("disease", "title"),
    [
        ("pertussis", "Whooping Cough"),
        ("Acute hepatitis B (HBV)", "Hepatitis B"),
        ("Crohn disease", "Crohn's Disease"),
        ("crohn’s", "Crohn's Disease"),
        ("type 2 diabetes", "Diabetes Type 2"),
        ("肺炎", "咳嗽"),
        *[
            (name, None)
            for name in ("Hepatitis A", "Lung cancer", "pleur", "ALL", "other", "", "?")
        ],
    ],
)
def test_a_disease_gets_its_own_page_or_none(source, disease, title):
    assert getattr(source.about(disease), "title", None) == title


def test_about_gives_the_symptoms_or_only_what_names_the_disease(source):
    assert source.about("Pertussis", "germs").text == "Fits of cough."
    assert source.about("asthma").text == "- Asthma: wheeze at night"


def test_diseases_are_the_listed_causes_and_then_titles(source):
    offered = source.diseases([COUGH], "barking, and a bad liver", 9)
    assert offered == ["Croup", "Asthma", "Pneumonia", "Pleurisy", "Whooping Cough", "Hepatitis"]
    assert source.diseases([COUGH], "wheeze", 1) == ["Asthma"]
    assert source.diseases([PAGES[1], PAGES[1]], "fits", 3) == ["Whooping Cough"]
    assert source.diseases([PAGES[-1]], "咳", 5) == ["哮喘", "肺炎", "肺结核"]
    assert source.diseases([], "", 5) == []


def test_bad_input(source, tmp_path):
    for call, message in [
        (lambda: source.candidates("cough", "profesional"), "Unknown edition"),
        (lambda: source.candidates("cough", "general", k=0), "whole number"),
        (lambda: source.causes(COUGH, "", words=None), "whole number"),
        (lambda: load_guidelines(tmp_path), "no reference pages"),
        (lambda: Page("A", "b", edition="home"), "Unknown edition"),
    ]:
        with pytest.raises(InputError, match=message):
            call()


def test_it_is_described_by_its_content_and_can_be_shared(source):
    assert load_guidelines(source) is source
    assert json.loads(json.dumps(source.describe())) == load_guidelines(PAGES).describe()
    edited = load_guidelines([replace(COUGH, text=COUGH.text + "!"), *PAGES[1:]])
    assert edited.describe()["digest"] != source.describe()["digest"]
    copy, queries = pickle.loads(pickle.dumps(source)), ["cough", "咳嗽", "inflamed"] * 10
    with ThreadPoolExecutor(6) as pool:
        found = list(pool.map(lambda query: copy.candidates(query, "general"), queries))
    assert found == [source.candidates(query, "general") for query in queries]


def test_the_starter_guide_covers_every_starter_patient(starter):
    assert starter.editions == ("professional", "consumer")
    for case in load_cases(shipped("data") / "patients.yaml"):
        own = starter.about(case.diagnosis, case.question)
        assert (own.kind, own.language) == ("disease", case.language), case.id
        for edition in starter.editions:
            found = starter.candidates(case.question, edition)
            page = next(page for page in found if page.kind == "symptom")
            assert (page.edition, page.language) == (edition, case.language), case.id
            assert own.title in starter.causes(page, case.question), case.id
            assert own.title in starter.diseases([page], case.question, 5), case.id
            assert starter.questions(page, "").count("- ") >= 5


def test_each_page_of_the_starter_guide_says_who_wrote_it(starter):
    files = list((shipped("data") / "guide").glob("*/*.md"))
    assert len(files) == len(starter.pages) == 50
    assert all(file.read_text("utf-8").startswith("<!-- Model-written") for file in files)
    assert not any("Model-written" in page.text for page in starter.pages)


def test_medquad(real_data):
    source = load_guidelines(load_cases("medquad", path=real_data).pages)
    note = "68-year-old male. Main complaint: Pain in the chest."
    (page,) = source.candidates(note, *source.editions, k=1)
    assert (page.title, page.kind) == ("Chest Pain", "symptom")
    assert "Costochondritis" in source.diseases([page], note, 8)
    assert source.about("Erythema infectiosum").title == "Fifth Disease"
    assert source.about("Meigs syndrome") is None
