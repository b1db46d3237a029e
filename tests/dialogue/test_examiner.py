"""Orders, the examiner's answers, their cost, and what the patient never sees."""

import json
import re
import warnings
from dataclasses import replace

import pandas as pd
import pytest

import pqalib
from pqalib import InputError, PatientCase, PqalibWarning, analysis, run_consultations, views
from pqalib.dialogue import APPDoctor, Doctor, Examiner, Patient, Turn
from pqalib.entropy import select_question
from tests.clinic import schema_of, whole_text
from tests.server import error, examinee

CASE = PatientCase(
    id="chest",
    question="My chest hurts.",
    diagnosis="pneumonia",
    examination={"Vital_Signs": {"Pulse": "102", "Temperature": "39.4"}, "Lungs": "Crackles"},
    tests={
        "Blood_Tests": {"WBC": "15.8", "Glucose": "5.5", "Legionella_antigen": "Absent"},
        "Urinalysis": {"Glucose": "Trace", "WBC": "0/hpf"},
        "Imaging": {"Chest_X-ray": {"Findings": "Lobar pneumonia"}, "MRI_Left_Knee": "Torn"},
        "Electrocardiogram": "Sinus rhythm",
    },
)
VERDICT = Turn("doctor", "Final diagnosis: pneumonia.", final=True)


@pytest.fixture(scope="module")
def examiner():
    return Examiner()


def run(server, *turns, examiner=True, case=CASE, **options):
    def doctor(seen):
        return [*turns, VERDICT][seen.round - 1]

    options |= {"labels": False, "examiner": examiner}
    return run_consultations([case], doctor, server.spec("patient"), **options).iloc[0]


def roles(row):
    return [turn["role"] for turn in row.transcript]


@pytest.mark.parametrize(
    ("asked", "results", "cost"),
    [
        ("EKG", ["Sinus rhythm"], 25),
        ("心电图", ["Sinus rhythm"], 25),
        ("Complete blood count (CBC)", ["15.8"], 20),
        ("blood sugar", ["5.5"], 5),
        ("血糖水平", ["5.5"], 5),
        ("urine glucose", ["Trace"], 10),
        ("radiograph of the chest", ["Lobar pneumonia"], 40),
        ("knee MRI", ["Torn"], 700),
        ("vitals", ["102", "39.4"], 0),
        ("listen to the lungs", ["Crackles"], 0),
        ("physical examination", ["102", "39.4", "Crackles"], 0),
        ("ECG and WBC", ["Sinus rhythm", "15.8"], 35),
        ("MRI of the right knee", [], 700),
        ("chest CT", [], 350),
        ("CT abdomen and pelvis", [], 350),
        ("blood culture", [], 40),
        ("blood tests", [], 0),
        ("all results", [], 0),
        ("MRI", [], 0),
    ],
)
def test_only_what_was_asked_for_is_given(examiner, asked, results, cost):
    turn, every = examiner.answer(CASE, asked), {**CASE.examination, **CASE.tests}
    names = [name for each in turn.results for name in each["names"]]
    assert [every[name] for name in names] == results
    assert sum(each["cost"] for each in turn.results) == cost
    if results:
        assert turn.content == "\n".join(f"{name}: {every[name]}" for name in names)
    else:
        assert re.fullmatch(f"{asked}: (not available|too broad).*", turn.content)


def test_an_organ_is_not_its_blood_test(examiner):
    case = replace(CASE, examination={"Liver": "Enlarged"}, tests={"ALT": "90"})
    said = [examiner.answer(case, asked).content for asked in ("liver panel", "liver exam")]
    assert said == ["ALT: 90", "Liver: Enlarged"]


def test_a_statement_with_no_name_is_found_by_its_text(examiner):
    said = ["双肺呼吸音清", "血常规WBC 12", "尿常规WBC 0"]
    case = replace(
        CASE, language="zh", examination={said[0]: said[0]}, tests={s: s for s in said[1:]}
    )
    assert [
        examiner.answer(case, asked).content for asked in ("肺部查体", "血常规", "尿常规")
    ] == said


@pytest.mark.parametrize(
    ("said", "orders"),
    [
        ("Request: ECG, chest X-ray.", ["ECG", "chest X-ray"]),
        ("REQUEST TEST: Chest_X-Ray", ["Chest_X-Ray"]),
        ("I see. **Request:** an ECG to rule out an infarct. Thank you.", ["ECG"]),
        ("Request:\n1. ECG\n2. Blood count (WBC, Hb)", ["ECG", "Blood count (WBC, Hb)"]),
        ("申请检查：心电图、血常规。", ["心电图", "血常规"]),
        ("好的，申请检查：胸部检查。这将帮助我们了解情况。", ["胸部检查"]),
        ("我现在申请检查：心电图", ["心电图"]),
        ("Thanks, I will request: ECG", ["ECG"]),
        ("We will go in this order: history, then tests.", None),
        ("If it worsens, I will request: chest CT", None),
        ("如果没有好转，再申请检查：胸部CT。", None),
        ("Request: how long has it hurt?", None),
        ("Final diagnosis: pneumonia.\nRequest: ECG", None),
    ],
)
def test_orders_are_read_from_a_message(server, examiner, said, orders):
    assert run(server, said, examiner=examiner).transcript[1].get("orders") == orders


def test_a_doctor_is_reminded_to_order_until_it_has_a_result(server, examiner):
    turns = iter(["Any cough?", "Any fever?", "Request: blood tests", "Request: ECG", "Smoke?"])
    notes = []

    def doctor(messages):
        notes.append("no finding or result yet" in messages[-1]["content"])
        return next(turns, "Final diagnosis: pneumonia.")

    terms = {"examiner": examiner, "labels": False, "rounds": 6}
    run_consultations([CASE], Doctor(doctor), server.spec("patient"), **terms)
    assert notes == [False, False, True, True, False, False]


def test_the_patient_sees_no_order_and_no_result(server, tmp_path):
    turns = Turn("doctor", "", orders=("CXR", "vitals")), "Request: ECG\nDo you smoke?"
    row = run(server, *turns, out_dir=tmp_path / "out")
    assert roles(row) == "patient doctor examiner doctor examiner patient doctor".split()
    (sent,) = server.requests
    assert sent["messages"][-1] == {"role": "user", "content": "Do you smoke?"}
    assert not re.search("Lobar|39.4|Sinus|Crackles|Request", json.dumps(sent))
    assert (row.tests, row.examinations, row.test_cost, row.setting) == (2, 1, 65, "custom, tests")
    assert (row.score, row.result_names_it, row.patient_said_it) == (1, True, False)
    assert pqalib.load_results(tmp_path / "out").transcript[0] == row.transcript


def test_a_result_that_the_doctor_writes_itself_is_withheld(server):
    with pytest.warns(PqalibWarning, match="doctor left its role"):
        row = run(server, "Request: ECG\nExaminer: ST elevation")
    assert [turn["content"] for turn in row.transcript[1:3]] == [
        "Request: ECG",
        "Electrocardiogram: Sinus rhythm",
    ]


def test_an_order_is_no_diagnosis(server):
    row = run(server, "Request: pneumonia test", Turn("doctor", "Rest.", final=True))
    assert (row.status, row.score) == ("unparsed", 0)
    row = run(server, "You most likely have pneumonia.\nRequest: HIV test", rounds=1)
    assert (row.score, row.tests) == (1, 0)


def test_without_an_examiner_a_request_is_only_talk(server):
    row = run(server, "Request: ECG", examiner=None)
    assert (roles(row), row.setting, row.test_cost) == (["patient", "doctor"] * 2, "custom", 0)
    with pytest.raises(InputError, match="examiner=True"):
        run(server, Turn("doctor", "", orders=("ECG",)), examiner=None)
    with pytest.raises(InputError, match="No case has examination"):
        run(server, case=replace(CASE, examination={}, tests={}))


@pytest.mark.parametrize("limit", [{"max_tests": 2}, {"max_cost": 45}])
def test_a_limit_refuses_and_a_repeat_is_free(server, limit):
    row = run(server, "Request: CBC, ECG, CXR", "Request: WBC, pulse", examiner=Examiner(**limit))
    statuses = [each["status"] for turn in row.transcript for each in turn.get("results", ())]
    assert statuses == ["given", "given", "over limit", "repeated", "given"]
    assert (row.tests, row.test_cost, row.result_names_it) == (2, 45, False)
    assert "Lobar" not in json.dumps(row.transcript)


def test_a_test_that_your_table_lacks_is_not_free(server, tmp_path):
    table = tmp_path / "价格.csv"
    table.write_text(
        '项目,价格（元）\n心电图,30元\nMRI,"1,200"\n尿常规,8.5\n胸片,\n合计,1238.5\n',
        encoding="gb18030",
    )
    with pytest.warns(PqalibWarning, match="lacks 1 test.*CXR. Each was charged 30"):
        row = run(server, "Request: EKG, knee MRI, CXR", examiner=Examiner(prices=table))
    assert (row.test_cost, row.unpriced) == (1260, ["CXR"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,price\nECG,-5", "entry 1: 'ECG' at '-5'"),
        ("name,price\nMRI,1.200", "such as 1200.50"),
        ("name,price\nECG,20-30", "a price from 0"),
        ("name,price\nECG,20\nEKG,30", "'ECG' and 'EKG' are read as one"),
        ("name,Price (USD),Price (CNY)\nECG,20,140", "could each be the price"),
        ("项目,单价,费用\n心电图,20,60", "单价 and 费用 could each be the price"),
        ("name,dollars\nECG,20", "needs the columns name and price"),
    ],
)
def test_a_faulty_price_table_is_refused(tmp_path, text, message):
    (tmp_path / "prices.csv").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=message):
        Examiner(prices=tmp_path / "prices.csv")


def test_a_model_only_picks_a_name_and_its_failure_is_no_score(server):
    server.script = lambda request: json.dumps({"entry": "Blood Tests > Legionella antigen"})
    row = run(server, "Request: LP1 PCR, chest CT", examiner=server.spec("examiner"))
    first, second = (schema_of(r)["properties"]["entry"]["enum"] for r in server.requests[:2])
    assert "Blood Tests > Legionella antigen" in first
    assert "Imaging > Chest X-ray" not in second
    assert not re.search("Absent|Lobar", whole_text(server.requests[0]))
    assert row.transcript[2]["content"].startswith("Blood Tests > Legionella antigen: Absent")

    server.script = lambda request: "The titre is 1:640."
    row = run(server, "Request: titre", examiner=server.spec("examiner"))
    assert (row.status, roles(row)) == ("error", ["patient", "doctor"])
    server.script = lambda request: error(400, "No.")
    assert run(server, "Request: LP2", examiner=server.spec("examiner")).status == "error"


def test_a_model_doctor_is_told_its_limits_and_gets_the_results(server):
    doctor, patient = Doctor(server.spec("doctor")), server.spec("patient")
    examiner = Examiner(max_cost=80)
    row = run_consultations([CASE], doctor, patient, rounds=3, labels=False, examiner=examiner)
    system, *turns = [r for r in server.requests if r["model"] == "doctor"][-1]["messages"]
    assert re.search("(?s)at most 80 in all.*You have 3 message", system["content"])
    assert re.match("(?s)Examiner: Vital.*Sinus rhythm.*your last message", turns[-1]["content"])
    assert row.setting[0] == "dialogue-image, tests, cost ≤ 80"


@pytest.mark.parametrize(("bit_price", "first"), [(1e6, "Chest CT"), (200, "ECG"), (1, None)])
def test_app_weighs_a_tests_information_against_its_cost(server, bit_price, first):
    def script(request):
        if "D1" not in (schema_of(request) or {}).get("properties", ()):
            return examinee(request)
        text = whole_text(request)
        yes = (
            0.99
            if "Chest CT" in text
            else 0.9
            if "ECG" in text
            else 0.5
            if "show?" in text
            else 0.6
        )
        return json.dumps({"D1": {"A1": yes, "A2": 1 - yes}, "D2": {"A1": 1 - yes, "A2": yes}})

    server.script = script
    size = {"diseases": 2, "questions": 2, "rounds": 2, "tests": 4, "update": "bayes"}
    doctor = APPDoctor(server.spec("doctor"), None, bit_price=bit_price, **size)
    row = run_consultations([CASE], doctor, server.spec("patient"), labels=False, examiner=True)
    assert row.transcript[0][1].get("orders", [None]) == [first]
    before, after = row.rounds[0]
    if first == "Chest CT":  # which the case lacks
        assert (after["answer"], after["differential"]) == ("unknown", before["differential"])


def test_accuracy_is_drawn_against_cost(server):
    cases = [CASE, replace(CASE, id="other", unit="", question="I cough.", diagnosis="asthma")]

    def doctor(seen):
        orders = "Request: CXR, ECG" if "chest" in seen[0].content else "Request: ECG"
        return orders if seen.round == 1 else VERDICT

    arms = [None, Examiner(max_cost=30), True]
    patient = server.spec("patient")
    runs = [run_consultations(cases, doctor, patient, labels=False, examiner=e) for e in arms]
    with warnings.catch_warnings():
        warnings.simplefilter("error", PqalibWarning)  # a limit is a setting, not a hidden term
        table = analysis.cost_table(pd.concat(runs))
    assert table[["mean", "cost", "tests", "result_names_it"]].to_numpy().tolist() == [
        [0.5, 0, 0, 0],
        [0.5, 25, 1, 0],
        [0.5, 45, 1.5, 1],
    ]
    points = [line.get_xydata().tolist() for line in views.plot_cost(table).axes[0].lines]
    assert points == [[[0, 0.5]], [[25, 0.5]], [[45, 0.5]]]
    dearer = Examiner(prices={"ECG": 90}, unlisted=90, max_tests=1)
    runs.append(run_consultations(cases[1:], doctor, patient, labels=False, examiner=dearer))
    with pytest.warns(PqalibWarning) as caught:
        analysis.cost_table(pd.concat(runs))
    assert any("differ in the test prices" in str(each.message) for each in caught)


def test_costs_are_added_to_a_questions_entropy():
    sure, weak = [[1, 0], [0, 1]], [[0.7, 0.3], [0.3, 0.7]]  # they leave 0 and 0.881 bits
    assert [select_question([1, 1], [sure, weak], costs=[c, 0]) for c in (0.88, 0.89)] == [0, 1]


@pytest.mark.parametrize(
    ("asked", "replies", "retries", "said_it"),
    [
        ("Any cough?", ["It is pneumonia.", "I cough."], 1, False),
        ("Any cough?", ["我得了肺炎。"], 2, True),
        ("Have you had pneumonia?", ["Never pneumonia."], 0, False),
    ],
)
def test_a_patient_who_names_its_diagnosis_is_asked_again(server, asked, replies, retries, said_it):
    server.replies(*replies)
    row = run(server, asked, examiner=None)
    assert (row.patient_retries, row.patient_said_it, server.count) == (
        retries,
        said_it,
        1 + retries,
    )
    assert row.transcript[2]["content"] == replies[-1]
    assert not retries or "pneumonia" not in json.dumps(server.requests)
    assert Patient(server.spec(), retries=0).describe()["retries"] == 0


def test_agentclinic_runs_with_tests_and_no_list(server, real_data):
    with pytest.warns(PqalibWarning, match="18 patient case.s. have a result that names"):
        cases = pqalib.load_cases("agentclinic")
    assert cases[2].meta["results_naming_diagnosis"] == ["Barium Enema > Findings"]
    roles = server.spec("doctor"), server.spec("patient")
    assert run_consultations(cases[:1], *roles, examiner=True).choices[0] == 0


def test_a_column_called_price_outranks_one_called_cost(tmp_path):
    (tmp_path / "prices.csv").write_text("name,price,cost\nECG,20,7")
    assert Examiner(prices=tmp_path / "prices.csv").prices.quote("ECG").cost == 20
