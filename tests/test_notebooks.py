"""Every notebook, through the commands that users type, against the scripted server."""

import csv
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import docx
import nbformat
import openpyxl
import pytest
import yaml

import pqalib
from pqalib.cli import main
from pqalib.studies.study import load_study
from tests.server import error, examinee

NOTEBOOKS = Path(__file__).parent.parent / "notebooks"
NAMES = sorted(file.stem for file in NOTEBOOKS.glob("*.ipynb"))
STUDIED = [name for name in NAMES if name not in ("00_start_here", "11_live_consultation")]
RELEASED = sorted(Path(__file__).parent.glob("release/*/notebooks/*.ipynb"))
KEY = "sk-never-to-be-stored"
FIGURES = {
    "00_start_here": "scores",
    "01_datasets": "figure01_text_types figure02_image_types figure03_triage "
    "figure05_mcq_subjects figure06_open_subjects",
    "02_baselines": "figure07_text figure08_images",
    "03_openqa_prompting": "differences figure09_history_taking figure10_case_analysis "
    "sections_analysis sections_history",
    "04_mcq_prompting": "controls differences figure11 letters rotation subjects",
    "05_metric_study": "correlations parrot table2 table2_paper",
    "06_judge_agreement": "agreement",
    "07_attention": "differences entropy figure12_tsne figure13_maps_1 figure13_maps_2 "
    "figure13_relative_1 figure13_relative_2 image_share probe",
    "08_consultation_strategies": "assessor_agreement classes confusion diagnosis differences "
    "mini_cex_reference mini_cex_strict written_and_taken",
    "09_temperaments": "diagnosis differences length mini_cex patient_models",
    "10_app_iterations": "ablation_1 communication differential figure4_rounds_1 "
    "table1_similarity temperaments_diagnosis temperaments_mini_cex",
    "11_live_consultation": "differential",
    "12_tests_and_checklists": "accuracy_and_cost checklist",
    "13_ranking_and_audit": "faults ranks",
    "14_errors_and_robustness": "errors ratings safety wordings",
}
GUIDE = ["一、初步诊断（2分）", "1. 支气管哮喘 2分", "二、治疗原则（1分）", "1. 吸入沙丁胺醇 1分"]


@pytest.fixture
def study(server, tmp_path, monkeypatch):
    """Writes a study of scripted models into an empty working folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WARD_KEY", KEY)

    def write(notebooks, **top):
        doctor, judge, patient = (
            server.spec(name, api_key_env="WARD_KEY", price=[0, 100_000], max_tokens=10)
            for name in ("doctor", "judge", "patient")
        )
        defaults = {"models": [doctor], "vision_models": [doctor], "judge": judge}
        defaults |= {"patient": patient, "patient_models": [patient, doctor]}
        defaults["embedder"] = server.spec("vectors", api_key_env="WARD_KEY")
        content = {"defaults": defaults | {"language": "en"}, "notebooks": notebooks, **top}
        Path("ward.yaml").write_text(yaml.safe_dump(content))
        return "ward.yaml"

    return write


def test_notebooks_are_stored_without_outputs_and_are_in_the_studies():
    assert list(FIGURES) == list(load_study("quick").notebooks) == NAMES
    assert list(load_study("public").notebooks) == list(load_study("paper").notebooks) == STUDIED
    for name in NAMES:
        assert not any(
            cell.get("outputs") for cell in nbformat.read(NOTEBOOKS / f"{name}.ipynb", 4).cells
        )


def run(study, name, tiny):
    own = None
    if name == "07_attention":  # a server has no attention to show
        own = {"vision_models": tiny("idefics3"), "limit": 3, "max_tokens": 3}
    assert main(["figures", study({name: own})]) == 0


@pytest.mark.parametrize("notebook", RELEASED, ids=lambda file: f"{file.parts[-3]}/{file.stem}")
def test_a_notebook_that_a_release_copied_out_still_runs_with_its_prompts(study, notebook, tiny):
    shutil.copytree(notebook.parents[1], ".", dirs_exist_ok=True)
    run(study, notebook.stem, tiny)
    assert any(Path("figures/ward", notebook.stem).glob("*.png"))


@pytest.mark.parametrize("name", NAMES)
def test_a_notebook_makes_its_figures(study, name, tiny):
    run(study, name, tiny)
    folder = Path("figures/ward", name)
    for suffix in ("png", "pdf", "csv", "json"):
        assert sorted(file.stem for file in folder.glob(f"*.{suffix}")) == FIGURES[name].split()
    stored = [file for file in Path().rglob("*") if file.is_file()]
    assert not any(KEY.encode() in file.read_bytes() for file in stored)


def test_consultations_need_no_assessor_and_app_no_ablations(study, server):
    unrated = {"judge": None, "limit": 2}
    own = {"09_temperaments": unrated, "10_app_iterations": unrated | {"ablation_limit": 0}}
    assert main(["figures", study(own)]) == 0
    assert {file.stem for file in Path("figures/ward").glob("*/*.png")} == {
        *("diagnosis", "differences", "length"),
        *("differential", "figure4_rounds_1", "table1_similarity", "temperaments_diagnosis"),
    }
    assert set(pqalib.load_results("figures/ward/09_temperaments/results").judge) == {"rules"}


def test_app_on_real_dialogues_is_compared_with_their_human_doctors(study, real_data):
    own = {"dataset": "remedi", "language": None, "limit": 3, "temperament_dataset": None}
    assert main(["figures", study({"10_app_iterations": own})]) == 0
    table = Path("figures/ward/10_app_iterations/communication.csv").read_text("utf-8-sig")
    assert {row["setting"] for row in csv.DictReader(table.splitlines())} == {
        "APP",
        "multi-turn",
        "recorded",
    }
    assert "human doctors" in Path("figures/ward/report.html").read_text("utf-8")


def test_repeated_open_answers_are_ranked_audited_and_broken_down(study, server):
    own = {"dataset": "starter_analysis", "limit": 3, "repeats": 2}
    own["models"] = [server.spec(name) for name in ("doctor", "intern")]
    server.script = lambda r: (
        examinee(r) if r["model"] == "judge" else "Rest. " * (server.count + 1)
    )
    assert main(["figures", study({"13_ranking_and_audit": own})]) == 0
    made = Path("figures/ward/13_ranking_and_audit")
    figures = sorted(file.stem for file in made.glob("*.png"))
    assert figures == ["faults", "lengths", "pairwise", "ranks", "worst_of_k"]
    assert "Rubric share (\\%)" in (made / "paper_table.tex").read_text("utf-8")


def test_published_outputs_are_drawn_with_no_model_call(study, server, real_data):
    baselines = {"published": ["medagentsbench_pubmedqa", "worldmedqa_v"], "limit": 5}
    prompts = {"published": "medqa_hard", "limit": 5}
    assert main(["figures", study({"02_baselines": baselines, "04_mcq_prompting": prompts})]) == 0
    records = {f.stem: f.read_text("utf-8") for f in Path("figures/ward").glob("*/*.json")}
    assert sorted(records) == "differences figure07_text figure08_images figure11 no_image".split()
    assert all("Published output, from" in record for record in records.values())
    assert server.count == 0


def test_a_notebook_takes_a_temperature_and_repeats_and_says_what_changed(study, server):
    cases = pqalib.load_cases("starter_mcq", language="en", limit=2)
    pqalib.run_mcq(cases, server.spec(max_tokens=10), out_dir="before")
    own = {"dataset": "starter_mcq", "settings": "zero-shot", "limit": 2, "compare_with": "before"}
    own |= {"temperature": 0.7, "repeats": 2}
    assert main(["figures", study({"04_mcq_prompting": own})]) == 0
    results = pqalib.load_results(["before", "figures/ward"])
    assert results.groupby("temperature").repeat.nunique().to_dict() == {0: 1, 0.7: 2}
    executed = nbformat.read("figures/ward/04_mcq_prompting/04_mcq_prompting.ipynb", 4)
    (cell,) = (cell for cell in executed.cells if "compare_runs" in cell.source)
    assert re.search(r"temperature +0(\.0)? +0\.7", cell.outputs[0].data["text/plain"])


def test_papermill_takes_models_as_one_string(server, tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    typed = [NOTEBOOKS / "03_openqa_prompting.ipynb", "out.ipynb", "-p", "limit", "4"]
    typed += ["-p", "models", "openai:a,openai:b", "-p", "judge", "openai:judge"]
    subprocess.run([sys.executable, "-m", "papermill", *typed], cwd=tmp_path, check=True)
    results = pqalib.load_results(tmp_path / "runs/03_openqa_prompting/results")
    assert results.groupby(["model", "setting"]).size().tolist() == [4] * 8
    assert "widget-view" not in (tmp_path / "out.ipynb").read_text(encoding="utf-8")


@pytest.mark.parametrize("kind", ["xlsx", "docx"])
def test_a_chinese_exam_runs_by_changing_only_the_dataset(study, kind):
    questions = [f"患者{age}岁，反复喘息。请给出诊断和治疗。" for age in (20, 30)]
    if kind == "xlsx":
        exam = openpyxl.Workbook()
        for row in [
            ["题目", "评分标准"],
            *([question, "\n".join(GUIDE)] for question in questions),
        ]:
            exam.active.append(row)
    else:
        exam = docx.Document()
        for number, question in enumerate(questions, 1):
            for line in [f"病例{number}", question, "评分标准", *GUIDE]:
                exam.add_paragraph(line)
    exam.save(f"考题.{kind}")
    file = study({"03_openqa_prompting": {"dataset": f"考题.{kind}", "language": None}})
    assert main(["figures", file]) == 0
    results = pqalib.load_results("figures/ward/03_openqa_prompting/results")
    assert (len(results), set(results.max_points), set(results.status)) == (4, {3}, {"ok"})


def test_a_dry_run_foretells_the_calls_and_a_budget_spans_notebooks(study, server, capsys):
    first = {"limit": 3, "controls": 0}
    file = study({"00_start_here": first, "06_judge_agreement": {"controls": 0}}, budget=9)
    assert main(["figures", file, "--dry-run"]) == 0
    assert "Would make 12 calls" in capsys.readouterr().out
    assert (server.count, Path("figures").exists()) == (0, False)

    assert main(["figures", file]) == 0
    assert "Made 9 calls (990 tokens, cost 9)" in capsys.readouterr().out
    assert server.count == 9


def test_the_papers_study_passes_a_dry_run(server, real_data, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    text = (NOTEBOOKS / "studies/paper.yaml").read_text(encoding="utf-8")
    study = yaml.safe_load(re.sub(r'https?://[^"\s]+', server.url, text))
    for name in ("03_openqa_prompting", "07_attention", "10_app_iterations"):
        study["notebooks"][name] |= {key: 2 for key in study["notebooks"][name] if "limit" in key}
    study["defaults"]["limit"] = 2
    Path("paper.yaml").write_text(yaml.safe_dump(study))
    assert main(["figures", "paper.yaml", "--dry-run", "--only", "03,07,10"]) == 0
    assert ("deepseek-flash" in capsys.readouterr().out, server.count) == (True, 0)


def test_a_failing_notebook_is_named_and_stops_no_other(study, server, capsys):
    server.script = lambda r: (
        error(401, f"Bad key {KEY}") if r["model"] == "doctor" else examinee(r)
    )
    file = study({"00_start_here": None, "06_judge_agreement": None})
    assert main(["figures", file]) == 1
    printed = capsys.readouterr().err
    assert "00_start_here failed in cell [5], `models = " in printed
    assert "did not accept the key" in printed
    assert KEY not in printed + Path("figures/ward/00_start_here/00_start_here.ipynb").read_text(
        "utf-8"
    )

    figure, calls = Path("figures/ward/06_judge_agreement/agreement.png"), server.count
    first = figure.read_bytes()
    figure.unlink()
    assert main(["figures", file, "--redraw", "--only", "06"]) == 0
    assert (figure.read_bytes(), server.count) == (first, calls)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("notebooks: {00_start_here: {limt: 2}}", "Did you mean 'limit'"),
        ("defaults: {modles: a}\nnotebooks: {00_start_here: }", "Did you mean 'models'"),
        ("notebooks: {00_start: }", "Did you mean '00_start_here'"),
        ("notebook: {}", "Did you mean 'notebooks'"),
        ("defaults: {budget: 5}", "Move `budget`"),
        ("notebooks: [", "not valid YAML"),
    ],
)
def test_a_slip_in_a_study_is_caught_before_anything_runs(tmp_path, capsys, content, message):
    (tmp_path / "ward.yaml").write_text(content)
    assert main(["figures", str(tmp_path / "ward.yaml")]) == 1
    assert message in capsys.readouterr().err


def test_the_committed_gallery_holds_no_case_text_and_has_every_file():
    records = sorted((NOTEBOOKS.parent / "figures/public").glob("*/*.json"))
    assert {record.parent.name for record in records} <= set(STUDIED)
    shown = (NOTEBOOKS.parent / "figures/public/README.md").read_text(encoding="utf-8")
    assert {f"{record.parent.name}/{record.stem}" for record in records} == set(
        re.findall(r"\((\S+)\.png\)", shown)
    )
    for record in records:
        assert json.loads(record.read_text(encoding="utf-8"))["format"] == "pqalib-figure"
        assert all(record.with_suffix(suffix).is_file() for suffix in (".png", ".pdf"))
        with record.with_suffix(".csv").open(encoding="utf-8-sig") as table:
            assert max(len(cell) for row in csv.reader(table) for cell in row) < 80
