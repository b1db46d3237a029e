import json
import warnings
from collections import Counter

import pandas as pd
import pytest

from pqalib import InputError, PqalibWarning, load_cases, match_diagnosis
from pqalib.data.diagnosis_names import DIAGNOSES, names_diagnosis
from pqalib.data.diagnosis_names.spelling import spelt
from pqalib.data.diagnosis_names.table import shipped_table
from pqalib.views.check import check

ENTRIES = {entry.diagnosis: entry for entry in shipped_table().entries}
PAD = ["basal cell carcinoma", "squamous cell carcinoma", "melanoma", "nevus"]
PATIENTS = [
    {"id": "a", "question": "My urticaria is back.", "complaints": [], "diagnosis": "hives"},
    {"id": "b", "question": "I have pimples.", "complaints": ["Since May."], "diagnosis": "acne"},
    {"id": "c", "question": "腰上疼。", "complaints": ["是不是缠腰龙？"], "diagnosis": "shingles"},
]


def test_the_labels_are_those_of_3mdbench(real_data):
    assert list(DIAGNOSES) == json.loads((real_data / "3mdbench/diagnoses.json").read_text())


def test_each_label_has_a_chinese_name():
    for label in [*DIAGNOSES, *PAD]:
        assert any(not name.isascii() for name in ENTRIES[label].names), label


def test_no_name_stands_for_two_diagnoses_and_every_family_is_listed():
    counts = Counter(
        key for e in ENTRIES.values() for key in set(map(spelt, (e.diagnosis, *e.names, *e.vague)))
    )
    assert [name for name, count in counts.items() if count > 1] == []
    assert {family for entry in ENTRIES.values() for family in entry.kind_of} <= set(ENTRIES)


@pytest.mark.parametrize(
    ("text", "diagnosis", "named"),
    [
        ("Is it atopic dermatitis?", "eczema", True),
        ("It is not SHINGLES", "带状疱疹", True),
        ("我有濕疹", "eczema", True),
        ("two naevi", "nevus", True),
        ("seborrhoeic keratoses", "seborrheic keratosis", True),
        ("my decayed teeth", "caries", True),
        ("I have cavities", "caries", True),
        ("I get cold sores", "herpes", True),
        ("They said AK", "actinic keratosis", True),
        ("maybe pellagra", "Pellagra", True),
        ("怕是阑尾炎", "急性阑尾炎", True),
        ("I saw an ad", "eczema", False),
        ("my lifestyle", "stye", False),
        ("herpes zoster", "herpes", False),
        ("my oral cavity hurts", "caries", False),
        ("I have pimples", "acne", False),
        ("荨麻疹", "麻疹", False),
    ],
)
def test_names_diagnosis(text, diagnosis, named):
    assert names_diagnosis(text, diagnosis) is named


def test_the_quick_search_misses_no_name():
    for diagnosis, entry in ENTRIES.items():
        if diagnosis != "not a diagnosis":
            for name in entry.names:
                assert names_diagnosis(f"Maybe {name}?", diagnosis), name


def test_a_table_of_ones_own(tmp_path):
    file = tmp_path / "names.yaml"
    file.write_bytes(
        "stye: 眼疮， eye bump\r\n肝肾两虚: [肝肾不足]\r\nrosacea: [zits]\r\n".encode("gbk")
    )
    assert match_diagnosis("眼疮") is None
    assert match_diagnosis("考虑眼疮", names=file) == "stye"
    assert match_diagnosis("hordeolum", names=str(file)) == "stye"
    assert match_diagnosis("zits", names=file) == "rosacea"
    assert match_diagnosis("肝肾不足", ["肝肾两虚"], names=file) == "肝肾两虚"
    assert match_diagnosis("winter itch", names={"winter itch": {"kind_of": "eczema"}}) == "eczema"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("- stye", "must map"),
        ("stye: [", "not valid"),
        ("stye: {english: sty}", "Unknown field"),
        ("stye: [[sty]]", "list of names"),
        ("version: 2\ndiagnoses: {}", "version 2"),
    ],
)
def test_a_broken_table(tmp_path, content, message):
    (tmp_path / "names.yaml").write_text(content)
    with pytest.raises(InputError, match=message):
        match_diagnosis("sty", names=tmp_path / "names.yaml")


def test_patients_who_name_their_diagnosis_are_flagged_at_load():
    with pytest.warns(PqalibWarning, match=r"2 patient case\(s\) name .*: a, c\."):
        cases = load_cases(pd.DataFrame(PATIENTS))
    assert [case.meta.get("names_diagnosis") for case in cases] == [True, None, True]


def test_the_flag_goes_once_the_case_is_reworded(tmp_path):
    file = tmp_path / "patients.jsonl"
    file.write_text(json.dumps({**PATIENTS[1], "meta": {"names_diagnosis": True}}))
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert load_cases(file)[0].meta == {}


def test_check_shows_the_flag(tmp_path, capsys):
    file = tmp_path / "patients.jsonl"
    file.write_text("\n".join(map(json.dumps, PATIENTS)))
    assert check(file) == 0
    assert (
        "name their own diagnosis, so a doctor need only repeat it: a, c" in capsys.readouterr().err
    )


@pytest.mark.filterwarnings("ignore::pqalib.PqalibWarning")
def test_six_remedi_patients_name_their_diagnosis(real_data):
    flagged = [case.id for case in load_cases("remedi") if case.meta.get("names_diagnosis")]
    assert flagged == [f"remedi-dev-{number}" for number in (6, 24, 30, 32, 50, 80)]
