"""Dialogues from elsewhere get the rows of a run."""

import json
import warnings

import pandas as pd
import pytest

import pqalib
from pqalib import InputError, PatientCase, PqalibWarning, grade_transcripts
from pqalib.dialogue import Assessor
from pqalib.dialogue.logs import read_turns
from pqalib.views import show_consultation

CASES = [
    PatientCase(id="1", question="My arm itches.", complaints=("It is dry.",), diagnosis="eczema"),
    PatientCase(id="2", question="我眼皮肿了。", complaints=("一碰就疼。",), diagnosis="stye"),
]
SAID = {
    "1": [
        ("doctor", "What brings you here?"),
        ("patient", 'My arm itches, and is "dry".\nA lot.'),
        ("doctor", "Final diagnosis: psoriasis."),
    ],
    "2": [("patient", "我眼皮肿了。"), ("examiner", "体温：37℃"), ("doctor", "最终诊断：麦粒肿")],
}
TURNS = {id: [{"role": r, "content": c} for r, c in said] for id, said in SAID.items()}
TABLE = pd.DataFrame({"case_id": [1, 2], "model": "bot", "transcript": TURNS.values()})
AS_JSON = TABLE.assign(transcript=[json.dumps(t, ensure_ascii=False) for t in TURNS.values()])
LONG = pd.DataFrame(
    {"case_id": id, "model": "bot", "turn": n, **turn}
    for id, turns in TURNS.items()
    for n, turn in enumerate(turns)
)
MERGED = LONG.assign(**{c: LONG[c].where(LONG.turn == 0) for c in ("case_id", "model")})
SCRIPTS = ["\n".join(f"{role.title()}: {text}" for role, text in said) for said in SAID.values()]
SAVED = {
    "a.jsonl": lambda p: TABLE.to_json(p, orient="records", lines=True),
    "a.json": lambda p: TABLE.to_json(p, orient="records", indent=1),
    "a.parquet": TABLE.to_parquet,
    "cells.csv": lambda p: AS_JSON.to_csv(p, index=False, encoding="gb18030"),
    "python.csv": lambda p: TABLE.to_csv(p, encoding="utf-8-sig"),
    "cells.xlsx": lambda p: AS_JSON.to_excel(p, index=False),
    "script.csv": lambda p: TABLE.assign(transcript=SCRIPTS).to_csv(p, index=False),
    "shuffled.csv": lambda p: LONG.sample(frac=1, random_state=0).to_csv(p, index=False, sep=";"),
    "floats.csv": lambda p: LONG[::-1].astype({"case_id": float, "turn": float}).to_csv(p),
    "merged.xlsx": lambda p: MERGED.drop(columns="turn").to_excel(p, index=False),
}


def check(results):
    assert results.transcript.tolist() == list(TURNS.values())
    assert results.predicted.tolist() == [["psoriasis"], ["stye"]]
    assert results[["model", "status", "score"]].values.tolist() == [
        ["bot", "ok", 0],
        ["bot", "ok", 1],
    ]


@pytest.mark.parametrize("name", SAVED)
def test_each_kind_of_file_gives_the_same_rows(tmp_path, name):
    SAVED[name](tmp_path / name)
    check(grade_transcripts(CASES, tmp_path / name))


@pytest.mark.parametrize("table", [TABLE, TABLE.set_index("case_id"), LONG, MERGED, TURNS])
def test_each_kind_of_table_gives_the_same_rows(table):
    check(grade_transcripts(CASES, table, name="bot"))


def test_openai_s_messages_are_read():
    call = {"id": "1", "type": "function", "function": {"name": "ecg", "arguments": "{}"}}
    parts = [{"type": "text", "text": "Look."}, {"type": "image_url", "image_url": {"url": "x"}}]
    messages = [
        {"role": "system", "content": "Final diagnosis: eczema"},
        {"role": "user", "content": parts},
        {"role": "assistant", "content": None, "tool_calls": [call]},
        {"role": "tool", "content": "Normal", "tool_call_id": "1"},
        {"role": "assistant", "content": "<think>Eczema?</think>Rest."},
    ]
    turns = read_turns({"model": "x", "messages": messages})
    assert [(turn.role, turn.content) for turn in turns] == [
        ("patient", "Look."),
        ("doctor", "ecg({})"),
        ("examiner", "Normal"),
        ("doctor", "Rest."),
    ]
    assert turns[-1].reasoning == "Eczema?"


def test_a_run_graded_again_gives_its_own_rows(tmp_path):
    def doctor(transcript):
        if transcript.language == "zh":
            raise RuntimeError("down")
        return "Since when?" if transcript.round == 1 else "Final diagnosis: eczema."

    def judge(question, answer, rubric):
        return ["dry" in answer]

    patient = pqalib.load_model(lambda messages: "A week, and it is dry.", name="actor")
    with pytest.warns(PqalibWarning, match="no score"):
        run = pqalib.run_consultations(
            CASES, doctor, patient, None, tmp_path, rounds=2, judge=judge
        )
    with pytest.warns(PqalibWarning, match="no score"):
        again = grade_transcripts(CASES, tmp_path, judge=judge)
    assert again.status.tolist() == ["unfinished", "error"]
    assert again.coverage[0] == 1
    same = run.columns.drop(["conditions", "sent", "detail"])
    pd.testing.assert_frame_equal(again[same], run[same])


def test_the_rows_go_to_tables_displays_and_the_report(tmp_path, server):
    folder = tmp_path / "logs" / "results"
    table = pd.concat([TABLE, TABLE.assign(model="<b>other</b>")])
    results = grade_transcripts(
        CASES, table, Assessor(server.spec(), extractor="rules"), out_dir=folder
    )
    assert pqalib.stats.summarize(results)["mean"].tolist() == [0.5, 0.5]
    assert len(pqalib.analysis.rating_table(results)) == 16
    assert len(pqalib.analysis.f1_table(pqalib.load_results(folder))) == 4
    page = show_consultation(results)._repr_html_()
    assert "bubble examiner" in page
    assert "<b>other" not in page
    pqalib.views.write_report(tmp_path)
    assert "What brings you here?" in (tmp_path / "report.html").read_text("utf-8")


def test_a_missing_case_raises_or_is_left_out():
    with pytest.raises(InputError, match="case '2'"):
        grade_transcripts(CASES, TABLE.head(1))
    with pytest.warns(PqalibWarning, match="1 of 2 cases"):
        assert grade_transcripts(CASES, TABLE.head(1), missing="skip").case_id.tolist() == ["1"]


def test_conversations_with_ids_of_their_own_are_repeats():
    table = pd.concat([LONG.assign(session_id="a"), LONG.assign(session_id="b")])
    assert grade_transcripts(CASES, table).repeat.tolist() == [0, 1, 0, 1]


def test_an_empty_transcript_is_wrong_and_is_named():
    with pytest.warns(PqalibWarning, match="1 transcripts are empty.*row 2"):
        results = grade_transcripts(CASES, TABLE.assign(transcript=[TURNS["1"], None]))
    assert results.loc[1, ["status", "score"]].tolist() == ["unparsed", 0]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (AS_JSON.assign(transcript=AS_JSON.transcript.str[:-3]), "bad.csv, row 2 .*whole JSON"),
        (LONG.replace({"role": {"examiner": "nurse"}}), r"bad.csv, row 6\) has the role 'nurse'"),
        (pd.concat([LONG, LONG]), "bad.csv, row 8: the turns of case '1' begin again"),
        (pd.concat([LONG, LONG]).drop(columns="turn"), "row 8: the turns of case '1' begin again"),
        (pd.concat([AS_JSON, AS_JSON]), "bad.csv, row 4.* twice"),
        (AS_JSON.assign(case_id=[1, 3]), "bad.csv, row 3.*no such case"),
        (AS_JSON.assign(transcript='[{"role": "doctor"}]'), "turn 1 needs a `role` and a"),
        (LONG.drop(columns="role"), "bad.csv needs the columns"),
    ],
)
def test_bad_input_names_the_file_the_row_and_the_fix(tmp_path, table, message):
    table.to_csv(tmp_path / "bad.csv", index=False)
    with pytest.raises(InputError, match=message):
        grade_transcripts(CASES, tmp_path / "bad.csv")


def test_a_bare_name_answers_a_request_for_the_diagnosis():
    case = PatientCase(id="1", question="Yellow plaques.", diagnosis="tinea corporis")
    asked = {"role": "user", "content": "Yellow plaques. What is the most likely diagnosis?"}
    table = {"1": [asked, {"role": "assistant", "content": "Xanthelasma"}]}
    with pytest.warns(PqalibWarning, match="rules cannot tell"):
        assert grade_transcripts([case], table).stated[0] == ["Xanthelasma"]


@pytest.mark.parametrize(("accept", "score"), [("narrower", 0), ("broader", 1)])
def test_the_assessor_says_whether_a_broader_diagnosis_counts(accept, score):
    case = PatientCase(id="1", question="It itches.", diagnosis="plaque psoriasis")
    results = grade_transcripts([case], {"1": TURNS["1"]}, Assessor(accept=accept))
    assert (results.score[0], results.undecided[0]) == (score, False)


def test_craft_md_s_published_verdicts_are_loaded_and_mostly_ours(real_data):
    published = pqalib.load_published("craft_md")
    means = published[published.model == "GPT-4"].groupby("setting").upstream_score.mean()
    assert means.round(3).to_dict() == {
        "first complaint": 0.143,
        "consultation": 0.277,
        "vignette": 0.54,
    }
    assert len(published) == 3600
    first = published[published.repeat == 0]
    with warnings.catch_warnings(action="ignore"):
        cases = pqalib.load_cases("craft_md", limit=8)
        results = grade_transcripts(cases, first, Assessor(accept="broader"))
    both = results.merge(first[["case_id", "model", "setting", "upstream_score"]])
    assert len(both) == 96
    assert (both.score == both.upstream_score).mean() > 0.85
    assert results.published.str.contains("rajpurkarlab/craft-md").all()


def test_ai_hospital_s_test_results_are_the_examiner_s(real_data):
    published = pqalib.load_published("ai_hospital")
    with warnings.catch_warnings(action="ignore"):
        cases = pqalib.load_cases("ai_hospital")
    assert published.groupby(["model", "setting"]).size().tolist() == [len(cases)] * 5 == [120] * 5
    turns = [turn for talk in published.transcript for turn in talk]
    assert sum(turn["role"] == "examiner" for turn in turns) == 528
    assert not any("<对医生讲>" in turn["content"] for turn in turns)


@pytest.mark.parametrize("role", ["assessor", "judge"])
def test_a_model_that_grades_its_own_dialogues_is_warned_of(server, role):
    with pytest.warns(PqalibWarning, match=f"The {role} {role} is one of the models judged"):
        grade_transcripts(CASES, TABLE.assign(model=role), **{role: server.spec(role)})
