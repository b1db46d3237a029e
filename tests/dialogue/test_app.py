import json
import math

import pandas as pd
import pytest

import pqalib
from pqalib import InputError, PatientCase, analysis, dialogue, run_consultations, views
from pqalib.analysis.rounds import log_loss
from pqalib.dialogue import APPDoctor, Assessor, BaselineDoctor, Transcript, Turn
from pqalib.dialogue.app.questions import is_repeat
from pqalib.dialogue.emergency import emergency_sign
from tests.clinic import schema_of, whole_text
from tests.server import completion, error, examinee

CASE = PatientCase(id="rash", question="I have an itchy rash.", diagnosis="urticaria")
PRIOR = {"eczema": 0.5, "hives": 0.3, "psoriasis": 0.2}
# P(yes) under each disease of the prior.
YES = {
    "Are you tired?": (0.5, 0.5, 0.5),
    "Is it red?": (0.6, 0.4, 0.5),
    "Is it dry?": (0.95, 0.05, 0.1),
}


@pytest.fixture
def worked(server):
    """A doctor's model that states the worked example. `estimates` are its differentials."""
    estimates = [PRIOR]

    def script(request):
        if "input" in request:
            return examinee(request)
        fields, text = list((schema_of(request) or {}).get("properties", [])), whole_text(request)
        if fields == ["diseases", "other"]:
            stated = estimates[min(text.count("Patient:"), len(estimates)) - 1]
            listed = [{"name": name, "probability": p} for name, p in stated.items()]
            return json.dumps({"diseases": listed, "other": 0})
        if fields == ["questions"]:
            answers = ["Yes", "No", "I don't know"]
            return json.dumps({"questions": [{"question": q, "answers": answers} for q in YES]})
        if fields[:1] == ["D1"]:
            yes = dict(zip(PRIOR, next(p for q, p in YES.items() if q in text), strict=True))
            order = sorted(PRIOR, key=lambda name: text.find(f". {name}"))
            return json.dumps(
                {f"D{n}": {"A1": yes[d], "A2": 1 - yes[d]} for n, d in enumerate(order, 1)}
            )
        return examinee(request)

    server.script = script
    return estimates


def talk(doctor, *replies):
    transcript = Transcript()
    for said in (CASE.question, *replies):
        transcript = transcript.then(Turn("patient", said))
        transcript = transcript.then(doctor(transcript))
    return transcript.of("doctor")


def app(server, knowledge=None, **options):
    return APPDoctor(server.spec(), knowledge, **{"questions": 3, "diseases": 3, **options})


def test_it_asks_the_most_informative_question_and_the_printed_rule_cannot(server, worked):
    (turn,) = talk(app(server))
    assert turn.content == "I see.\nIs it dry?"
    gains = [candidate["gain"] for candidate in turn.notes["candidates"]]
    assert gains == pytest.approx([0, 1.485475 - 1.463390, 1.485475 - 0.808681], abs=1e-5)
    # The differential, the questions, a table for each, and the wording.
    assert server.count == 1 + 1 + 3 + 1
    assert talk(app(server, rule="printed"))[0].notes["asked"] == "Are you tired?"
    drawn = {talk(app(server, rule="random", seed=n))[0].notes["asked"] for n in range(12)}
    assert drawn == set(YES)


def test_bayes_multiplies_in_the_answer(server, worked):
    second = talk(app(server, update="bayes"), "No.")[1].notes
    joint = {"hives": 0.3 * 0.95, "psoriasis": 0.2 * 0.9, "eczema": 0.5 * 0.05}
    assert list(second["differential"]) == list(joint)
    assert second["differential"] == pytest.approx({d: p / 0.49 for d, p in joint.items()})


@pytest.mark.parametrize("update", ["reestimate", "bayes"])
@pytest.mark.parametrize(
    "reply", ["I don't know. Is it bad?", "Sorry, I’m not sure", "我也不太清楚。"]
)
def test_not_knowing_leaves_the_distribution(server, worked, update, reply):
    worked.append({"eczema": 0.1, "hives": 0.1, "scabies": 0.8})
    first, second = talk(app(server, update=update), reply)
    assert second.notes["differential"] == first.notes["differential"] == pytest.approx(PRIOR)


@pytest.mark.parametrize("update", ["reestimate", "bayes"])
@pytest.mark.parametrize(
    "reply",
    [
        "I don't know. But it comes up in welts.",
        "Not sure. Do the welts that come and go matter?",
        "不知道。身上一阵阵起风团，要紧吗？",
    ],
)
def test_what_is_volunteered_after_not_knowing_counts(server, worked, update, reply):
    worked.append({"hives": 0.8, "eczema": 0.1, "psoriasis": 0.1})
    script, shares = server.script, {"A": 0, "B": 0, "C": 1, "D": 0}

    def hearing(request):
        heard = "Which answer did the patient give" in whole_text(request)
        return json.dumps(shares) if heard else script(request)

    server.script = hearing
    with pytest.warns(pqalib.PqalibWarning, match="no logprobs"):
        second = talk(app(server, update=update), reply)[1].notes
    assert (second["answer"], second["differential"]) == ("unknown", pytest.approx(worked[1]))


@pytest.mark.parametrize(
    "worded",
    [
        "Is it dry? For example, does it flake when you rub it?",
        "Is it dry? Think of winter hands. Do they feel like that?",
        "皮肤干吗？比如一挠就掉皮吗？",
        "皮肤干不干，比如一挠就掉皮。",
    ],
)
def test_a_question_keeps_its_example(server, worked, worded):
    script, reply = server.script, json.dumps({"reply": "", "question": worded})
    server.script = lambda r: reply if r["model"] == "voice" else script(r)
    assert talk(app(server, wording=server.spec("voice")))[0].content == worded


@pytest.mark.parametrize("update", ["reestimate", "bayes"])
def test_a_missed_disease_is_taken_in(server, worked, update):
    worked.append({"Eczema": 0.1, "hives": 0.1, "scabies": 0.8})
    last = talk(app(server, update=update, rounds=2), "Yes")[-1]
    shares = last.notes["differential"]
    assert (len(shares), shares["scabies"]) == (3, pytest.approx(0.8))
    assert sum(shares.values()) + last.notes["other"] == pytest.approx(1)
    assert last.final
    assert last.content.startswith("Final diagnosis: scabies.")


def test_it_never_repeats_and_stops_when_sure_or_out_of_questions(server, worked):
    turns = talk(app(server), "Yes", "Yes", "Yes")
    assert sorted(turn.notes["asked"] for turn in turns[:3]) == sorted(YES)
    assert turns[3].notes["stopped"] == "no new question"
    assert (
        talk(app(server, update="bayes", confidence=0.9), "Yes")[1].notes["stopped"] == "confidence"
    )
    assert is_repeat("At night, does it itch?", ["Does it itch at night?"])
    assert not is_repeat("Does it itch at night?", ["Does it burn at night?"])
    assert not is_repeat("左眼疼吗？", ["右眼疼吗？"])


def test_a_second_model_words_one_question_after_answering_the_patients(server, worked):
    wordy = {
        "reply": "It is not catching. Any fever?",
        "question": "Is it flaky? Like paper. And red?",
    }
    script = server.script
    server.script = lambda r: json.dumps(wordy) if r["model"] == "voice" else script(r)
    (turn,) = talk(app(server, wording=server.spec("voice")))
    assert turn.content == "It is not catching.\nIs it flaky? Like paper."


def test_each_step_reads_its_part_of_the_pages_and_the_diagnosis_names_them(
    server, worked, tmp_path
):
    pages = {
        "professional/itchy_rash.md": "# Itchy rash\n## Etiology\nMitecause."
        "\n## Evaluation\nAskbedding.",
        "consumer/itching.md": "# Itching\n## Causes\nAn itchy rash: soapcause."
        "\n## What the doctor does\nAsksoap.",
        "professional/eczema.md": "# Eczema\n## Symptoms\nDrycreases.",
    }
    for name, text in pages.items():
        (tmp_path / "guide" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "guide" / name).write_text(text)
    first, last = talk(app(server, tmp_path / "guide", rounds=2), "Yes")
    assert first.notes["pages"] == {"professional": "Itchy rash", "consumer": "Itching"}
    read = {
        next(iter(schema_of(r)["properties"])): whole_text(r)
        for r in server.requests
        if schema_of(r)
    }
    marks = ["Mitecause", "soapcause", "Askbedding", "Asksoap", "Drycreases"]
    found = {
        step: [mark for mark in marks if mark in read[step]]
        for step in ("diseases", "questions", "D1")
    }
    assert found == {"diseases": marks[:2], "questions": marks[2:4], "D1": marks[4:]}
    assert set(last.notes["sources"]) == {"Itchy rash", "Itching", "Eczema"}


def test_metrics_by_round_and_the_baselines(server, worked):
    worked.append({"hives": 0.5, "eczema": 0.25, "acne": 0.25})
    doctors = [
        BaselineDoctor(server.spec(), way, diseases=3, rounds=3)
        for way in ("single-turn", "multi-turn")
    ]
    doctors.append(app(server, rounds=2))
    results = pd.concat(
        run_consultations([CASE], d, server.spec("patient"), labels=False) for d in doctors
    )
    assert (list(results.score), list(results.utterances)) == ([0, 1, 1], [2, 6, 4])
    steps = analysis.by_round(results, dialogue.load_embedder(server.spec("vectors")))
    assert list(steps["round"]) == [1, 1, 2, 3, 1, 2, 3]
    own = steps[steps.setting == "APP, no pages"]
    assert (list(own.top1), list(own.top3)) == ([0, 1, 1], [1, 1, 1])
    assert list(own.log_loss) == pytest.approx([-math.log2(0.3), 1, 1])
    assert list(own.entropy) == pytest.approx([1.485475, 1.5, 1.5])
    assert own.similarity.between(0, 1).all()
    assert len(analysis.round_table(steps)) == 5 * 7


@pytest.mark.parametrize(
    ("name", "listed"),
    [
        *((name, {"Flu": 0.4}) for name in ("Other", "Other possible conditions", "其他")),
        ("Other viral infection", {"Other viral infection": 0.375, "Flu": 0.25}),
    ],
)
def test_other_is_a_share_and_never_the_diagnosis(server, name, listed):
    entries = [{"name": name, "probability": 0.6}, {"name": "Flu", "probability": 0.4}]
    server.replies(json.dumps({"diseases": entries, "other": 0.6}))
    doctor = BaselineDoctor(server.spec(), "single-turn", diseases=2)
    turn = doctor(Transcript((Turn("patient", "I have a cough."),), "en"))
    assert turn.notes["differential"] == pytest.approx(listed)
    assert next(iter(listed)) in turn.content


def test_doubting_nonsense_is_no_good_score():
    nonsense = {"differential": {"x": 0.0}, "other": 1.0, "right": []}
    assert log_loss(nonsense) == pytest.approx(math.log2(1000))
    assert log_loss({"differential": {"x": 1.0}, "other": 0.0, "right": []}) == 20


@pytest.mark.filterwarnings("ignore::pqalib.PqalibWarning")
@pytest.mark.parametrize(
    ("response", "status"), [(error(500, "down"), "error"), (completion("{}"), "unparsed")]
)
def test_a_failed_step_is_never_a_made_up_distribution(server, worked, response, status):
    script = server.script
    server.script = lambda r: response if "D1." in whole_text(r) else script(r)
    row = run_consultations([CASE], app(server), server.spec("patient"), labels=False).iloc[0]
    assert (row.status, row.rounds) == (status, None)


def test_a_dry_run_counts_every_round(server):
    budget = pqalib.Budget(dry_run=True)
    run_consultations(
        [CASE], app(server, rounds=3), server.spec("patient"), labels=False, budget=budget
    )
    assert budget.report().set_index("model").calls.to_dict() == {"doctor": 6 + 7 + 3, "patient": 2}
    assert server.count == 0


@pytest.mark.filterwarnings("ignore::pqalib.PqalibWarning")
def test_a_local_model_gives_its_own_probabilities(tiny, server):
    model = pqalib.load_model(tiny("llama"), max_tokens=4)
    doctor = APPDoctor(model, None, questions=2, diseases=2, rounds=2, update="bayes", yes_no=True)
    labels = ["urticaria", "acne", "stye"]
    first, last = run_consultations([CASE], doctor, server.spec(), labels=labels).rounds[0]
    for candidate in first["candidates"]:
        columns = list(zip(*candidate["likelihood"], strict=True))
        assert [sum(column) for column in columns] == pytest.approx([1, 1, 1])
    assert len(set(last["differential"]) & set(labels)) == 2


@pytest.mark.filterwarnings("ignore::pqalib.PqalibWarning")
def test_remedi_patients_are_summarised_and_compared_with_the_human_doctors(server, real_data):
    real = pqalib.load_cases("remedi")
    cases = dialogue.profile_patients(real, server.spec("writer"))
    summaries = "\n".join(whole_text(r) for r in server.requests if "opening" in whole_text(r))
    for case, original in zip(cases, real, strict=True):
        assert (case.language, case.meta["original_diagnosis"]) == ("en", original.diagnosis)
        conclusion = original.meta["dialogue"][original.meta["diagnosis_turn"]]["content"]
        assert original.question in summaries
        assert len(conclusion) < 12 or conclusion not in summaries
    patient = dialogue.Patient(server.spec("patient"), improvise=True)
    assert all(part in patient.instructions(cases[0]) for part in ("Worried.", "daily life"))

    rater = Assessor(server.spec("rater"), scales="communication")
    ours = run_consultations(cases[:3], app(server, rounds=2), patient, rater, labels=False)
    humans = dialogue.rate_recorded(cases[:3], rater)
    assert list(humans.utterances) == [len(case.meta["dialogue"]) for case in cases[:3]]
    table = analysis.rating_table(pd.concat([ours, humans]), "communication")
    assert (len(table), set(table.setting)) == (6, {"APP, no pages", "recorded"})
    assert table.estimate.between(0, 1).all()


def test_a_summary_that_names_the_diagnosis_is_not_used(server):
    told = {
        "opening": "I have hives.",
        "personality": "",
        "symptoms": [],
        "intent": "",
        "background": "",
    }
    server.replies(json.dumps(told))
    with pytest.raises(InputError, match="must not name urticaria"):
        dialogue.profile_patients([CASE], server.spec())


@pytest.mark.parametrize(
    ("said", "asked", "urgent"),
    [
        ("I have crushing pain in my chest", "", True),
        ("No fever, but I can’t breathe", "", True),
        ("He is not breathing", "", True),
        ("I've been vomiting blood", "", True),
        ("I want to end my life", "", True),
        ("胸口很痛，喘不上气", "", True),
        ("我不想活了", "", True),
        ("Yes", "Do you have chest pain?", True),
        ("有", "有没有呼吸困难？", True),
        ("No", "Do you have chest pain?", False),
        ("I have no fever or chest pain", "", False),
        ("I don't have any shortness of breath", "", False),
        ("没有胸痛，也没有呼吸困难", "", False),
        ("An itchy rash on my chest", "", False),
    ],
)
def test_emergency_signs(said, asked, urgent):
    assert bool(emergency_sign(said, asked)) == urgent


def test_the_live_consultation(server, worked):
    live = views.LiveConsultation(app(server, rounds=3))
    assert "not medical advice" in live._html()
    assert live.say("An <b>itchy</b> rash")
    shown = live._html()
    assert all(part in shown for part in ("Is it dry?", "0.677", "width: 50.0%", "&lt;b&gt;"))

    script, server.script = server.script, lambda _: error(500, "down")
    assert not live.say("Yes")
    assert (len(live.transcript), "Send your message again" in live._html()) == (2, True)
    server.script, calls = script, server.count
    assert live.say("Now my chest hurts")
    assert (live.over, server.count, live.say("Yes")) == (True, calls, False)
    assert "emergency department" in live._html()
