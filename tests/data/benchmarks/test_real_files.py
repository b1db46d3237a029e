"""The loaders on real files. The counts are those of the slices that docs/datasets.md lists."""

import hashlib
import json
from collections import Counter
from functools import cache

import pytest

from pqalib.cases import MCQCase
from pqalib.data.benchmarks import BENCHMARKS, locate, read_benchmark

pytestmark = pytest.mark.filterwarnings("ignore::pqalib.errors.PqalibWarning")
read = cache(read_benchmark)


@pytest.mark.parametrize(
    ("name", "split", "cases", "left_out", "languages"),
    [
        ("medqa", "test", 300, 0, {"en"}),
        ("medqa_cn", "test", 300, 0, {"zh"}),
        ("medmcqa", "test", 300, 0, {"en"}),
        ("pubmedqa", "test", 500, 0, {"en"}),
        ("pubmedqa", "train", 500, 0, {"en"}),
        ("mmlu_med", "test", 1099, 0, {"en"}),
        ("cmexam", "test", 598, 0, {"zh"}),
        ("cmb_clin", "test", 204, 0, {"zh"}),
        ("kqa", "test", 201, 0, {"en"}),
        ("vqa_rad", "test", 451, 0, {"en"}),
        ("vqa_rad", "train", 1797, 0, {"en"}),
        ("slake", "test", 2094, 0, {"en", "zh"}),
        ("mmmu_med", "test", 3, 0, {"en"}),
        ("pad_ufes_20", "test", 547, 0, {"en"}),
        ("agentclinic", "test", 107, 0, {"en"}),
        ("remedi", "test", 16, 76, {"zh"}),
        ("mediq", "test", 139, 1, {"en"}),
        ("mediq", "dev", 31, 269, {"en"}),
        ("ddxplus", "test", 1500, 0, {"en"}),
        ("ddxplus", "val", 5000, 0, {"en"}),
    ],
)
def test_counts(real_data, name, split, cases, left_out, languages):
    reading = read(name, real_data, split)
    assert len({case.id for case in reading.cases}) == len(reading.cases) == cases
    assert (len(reading.left_out), reading.problems) == (left_out, [])
    assert {case.language for case in reading.cases} == languages
    assert all(image.path.is_file() for case in reading.cases for image in case.images)


def test_medquad_pages(real_data):
    reading = read("medquad", real_data, "test")
    assert (len(reading.pages), reading.problems, reading.left_out) == (1011, [], [])
    assert sum("\n## Symptoms\n" in page.text for page in reading.pages) == 30


def test_keys(real_data):
    def keys(name):
        cases = read(name, real_data, "test").cases
        return Counter(case.options[case.answer] for case in cases if isinstance(case, MCQCase))

    assert keys("pubmedqa") == {"yes": 276, "no": 169, "maybe": 55}
    assert keys("vqa_rad").total() == 251
    assert keys("slake") == {"yes": 175, "no": 180, "是": 171, "否": 183}
    cmexam = read("cmexam", real_data, "test").cases
    assert Counter(len(case.options) for case in cmexam) == {5: 584, 4: 14}
    assert sum(case.multi for case in cmexam) == 19


def test_medmcqa_keys_count_from_one(real_data):
    rows = map(json.loads, locate("medmcqa", real_data).read_text("utf-8").splitlines())
    for case, row in zip(read("medmcqa", real_data, "test").cases, rows, strict=True):
        assert case.options[case.answer] == row["op" + " abcd"[row["cop"]]].strip()


@pytest.mark.parametrize(("name", "units"), [("cmb_clin", 72), ("slake", 180)])
def test_units(real_data, name, units):
    assert len({case.unit for case in read(name, real_data, "test").cases}) == units


@pytest.mark.parametrize("name", ["pad_ufes_20", "agentclinic", "mediq"])
def test_no_patient_is_told_the_diagnosis(real_data, name):
    for case in read(name, real_data, "test").cases:
        assert case.diagnosis.lower() not in " ".join([case.question, *case.complaints]).lower()


@pytest.mark.parametrize("name", ["pubmedqa", "agentclinic", "mediq"])
def test_checksums_are_those_of_the_real_files(real_data, name):
    for remote in BENCHMARKS[name].downloads["test"]:
        content = locate(name, real_data, remote.name).read_bytes()
        assert hashlib.sha256(content).hexdigest() == remote.sha256
