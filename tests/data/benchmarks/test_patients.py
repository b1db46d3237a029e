import pytest

from pqalib.data.benchmarks import read_benchmark
from pqalib.errors import PqalibWarning
from tests.file_server import zipped


@pytest.mark.parametrize(
    "complaints",
    [
        ["Red, sore lid", "No fever"],
        "['Red, sore lid', 'No fever']",
        '["Red, sore lid", "No fever"]',
        "- Red, sore lid\n\n2. No fever\n",
    ],
)
def test_3mdbench_takes_complaints_as_a_list_or_a_string(write, tmp_path, picture, complaints):
    row = {"image": {"bytes": picture("red"), "path": "stye_1.png"}, "complaints": complaints}
    row |= {"general_complaint": "My eye hurts.", "diagnosis": "Stye", "personality": "choleric"}
    write("data/test-00000-of-00001.parquet", [row])
    (case,) = read_benchmark("3mdbench", tmp_path).cases
    assert (case.question, case.complaints) == ("My eye hurts.", ("Red, sore lid", "No fever"))
    assert (case.diagnosis, case.temperament) == ("stye", "choleric")
    assert "stye" not in case.images[0].name


def test_pad_ufes_tells_only_age_region_and_symptoms(write, tmp_path):
    row = {"patient_id": "PAT_1", "age": "61", "region": "FOREARM", "itch": "True", "grew": "UNK"}
    row |= {"hurt": "FALSE", "changed": "UNK", "bleed": "UNK", "elevation": "UNK"}
    biopsied = {"smoke": "True", "gender": "MALE", "biopsed": "True", "diagnostic": "BCC"}
    benign = {"smoke": "", "gender": "", "biopsed": "False", "diagnostic": "NEV"}
    rows = [row | biopsied, row | benign, row | benign | {"itch": "sometimes"}]
    write("metadata.csv", [one | {"img_id": f"PAT_1_{n}.png"} for n, one in enumerate(rows)])
    images = [write("imgs_part_1/PAT_1_0.png", b"0"), write("images/PAT_1_1.jpg", b"1")]
    reading = read_benchmark("pad_ufes_20", tmp_path)
    assert {(case.question, case.complaints, case.unit) for case in reading.cases} == {
        (
            "I am 61 years old, and I have a spot on the skin of my forearm.",
            ("It itches.", "It does not hurt."),
            "pad_ufes_20-PAT_1",
        )
    }
    assert [case.diagnosis for case in reading.cases] == ["basal cell carcinoma", "nevus"]
    assert [case.images[0].path for case in reading.cases] == images
    assert "row 4: its itch is 'sometimes'" in reading.problems[0]


def test_agentclinic_keeps_tests_from_the_patient(write):
    actor = {
        "Demographics": "50-year-old man",
        "Symptoms": {"Primary_Symptom": "Sore toe.", "Secondary_Symptoms": ["Swelling"]},
        "Social_History": {"Alcohol_Use": "Daily"},
    }
    station = {"Objective_for_Doctor": "Find the gout", "Patient_Actor": actor}
    station |= {"Test_Results": {"Aspirate": "Gout"}, "Correct_Diagnosis": "Gout"}
    (case,) = read_benchmark("agentclinic", write("a.jsonl", [{"OSCE_Examination": station}])).cases
    assert case.question == "50-year-old man. Main complaint: Sore toe."
    assert case.complaints == ("Secondary symptoms: Swelling", "Social history, Alcohol use: Daily")
    assert (case.diagnosis, case.meta["tests"]) == ("Gout", {"Aspirate": "Gout"})


MEDIQ = {
    "id": 0,
    "question": "What is the most likely diagnosis?",
    "context": ["A man has a sore toe", "It is 2.5 cm wide"],
    "facts": ["1. The toe is sore.", "2. 2.5 cm is its width."],
    "options": {"A": "Gout", "B": "Cellulitis"},
    "answer": "Podagra",
    "answer_idx": "A",
}


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"question": "Which of these is the most probable diagnosis in this patient?"}, None),
        ({"question": 'Which is this patient’s most likely underlying diagnosis?"'}, None),
        ({"question": "Which test would confirm the most likely diagnosis?"}, "does not ask"),
        ({"question": "What is the best treatment for the likely diagnosis?"}, "does not ask"),
        ({"question": "What is the next step in diagnosis?"}, "does not ask"),
        ({"question": "What is the most likely cause?"}, "does not ask"),
        ({"context": []}, "describes no patient"),
        ({"answer": "Cellulitis "}, "its answer is option B"),
    ],
)
def test_mediq_keeps_the_questions_whose_key_is_a_diagnosis(write, change, reason):
    reading = read_benchmark(
        "mediq", write("all_craft_md.jsonl", [MEDIQ, MEDIQ | {"id": 1} | change])
    )
    case = reading.cases[0]
    assert (case.question, case.diagnosis) == ("A man has a sore toe", "Gout")
    assert case.complaints == ("The toe is sore.", "2.5 cm is its width.")
    assert [reason in row for row in reading.left_out] == ([True] if reason else [])
    assert len(reading.cases) + len(reading.left_out) == 2


PATIENTS = (
    "AGE,DIFFERENTIAL_DIAGNOSIS,SEX,PATHOLOGY,EVIDENCES,INITIAL_EVIDENCE\n"
    "30,\"[['Grippe', 1.0]]\",F,Grippe,\"['E_1', 'E_2_@_V_5', 'E_3_@_7']\",E_1\n"
)


@pytest.mark.parametrize("ending", [".csv", "", ".zip"])
def test_ddxplus_puts_its_codes_into_words(write, tmp_path, ending):
    content = zipped({"release_test_patients": PATIENTS}) if ending == ".zip" else PATIENTS
    write(f"release_test_patients{ending}", content)
    with pytest.warns(PqalibWarning, match="3 of the patients' evidence codes"):
        assert read_benchmark("ddxplus", tmp_path).cases[0].complaints == ("E_2: V_5", "E_3: 7")

    evidences = {
        "E_1": {"question_en": "Fever?"},
        "E_2": {"question_en": "Where?", "value_meaning": {"V_5": {"en": "neck"}}},
        "E_3": {"question_en": "How bad?", "value_meaning": {}},
    }
    write("release_evidences.json", evidences)
    write("release_conditions.json", {"Flu": {"cond-name-fr": "Grippe", "cond-name-eng": "Flu"}})
    (case,) = read_benchmark("ddxplus", tmp_path).cases
    assert (case.question, case.diagnosis) == ("30-year-old female. Fever? Yes.", "Flu")
    assert case.complaints == ("Where? Neck.", "How bad? 7 out of 10.")
    assert case.meta == {"evidences": ("E_1", "E_2_@_V_5", "E_3_@_7"), "initial_evidence": "E_1"}


def consultation(*diagnoses):
    """(what the patient says, the doctor's acts, what the doctor says) for each exchange."""
    return [
        ("耳朵疼", ["Inquire symptom 发烧"], "发烧吗？"),
        ("没有", ["Inquire disease_history"], "得过中耳炎吗？"),
        ("小时候得过", [f"Diagnosis disease {name}" for name in diagnoses], "考虑中耳炎"),
        ("中耳炎严重吗", ["Chitchat"], "不严重"),
    ]


CONSULTATIONS = [
    consultation("中耳炎", "中耳炎", ""),
    consultation(),
    consultation("无"),
    consultation("中耳炎", "鼻炎"),
]


def as_json(number, exchanges):
    turns = []
    for patient, acts, doctor in exchanges:
        guess = {"intent": "Diagnosis", "slot": "disease", "value1": "感冒"}
        actions = [dict(zip(("intent", "slot", "value1"), a.split(), strict=False)) for a in acts]
        turns.append({"role": "patient", "sentence": patient, "actions": [guess]})
        turns.append({"role": "doctor", "sentence": doctor, "actions": actions})
    return {"dialogue": number, "information": turns}


def as_text(exchanges):
    return "\n".join(
        f"<|endoftext|> <|currentuser|> {patient} <|endofcurrentuser|> <|intent|> Other "
        f"<|endofintent|> <|action|> {'  <|continue|> '.join(acts)} <|endofaction|> "
        f"<|response|> {doctor} <|endofresponse|>  <|endoftext|>"
        for patient, acts, doctor in exchanges
    )


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("ReMeDi-base.json", [as_json(*numbered) for numbered in enumerate(CONSULTATIONS)]),
        ("dev_human_annotation.txt", "\n\n".join(map(as_text, CONSULTATIONS)) + "\n\n"),
    ],
    ids=["json", "text"],
)
def test_remedi_gives_the_patients_words_before_the_one_diagnosis(write, tmp_path, name, content):
    write(f"data/{name}", content)
    reading = read_benchmark("remedi", tmp_path)
    (case,) = reading.cases
    assert (case.question, case.diagnosis, case.language) == ("耳朵疼", "中耳炎", "zh")
    assert case.complaints == ("问：发烧吗？ 答：没有", "小时候得过")
    dialogue = case.meta["dialogue"]
    assert len(dialogue) == 8
    assert dialogue[case.meta["diagnosis_turn"]] == {"role": "doctor", "content": "考虑中耳炎"}
    assert [row.rpartition("gives ")[2] for row in reading.left_out] == [
        "no diagnosis.",
        "no diagnosis.",
        "several diagnoses.",
    ]
