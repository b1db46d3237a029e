"""What each format version stored still opens. A new version adds a folder; none is ever edited."""

import shutil
from pathlib import Path

import pytest

import pqalib
from pqalib.models import cache
from pqalib.runs import results
from pqalib.schemas import closed_object
from pqalib.views import gallery, show_answer

STORED = Path(__file__).parent / "fixtures" / "stored"


@pytest.fixture(params=sorted(folder.name for folder in STORED.iterdir()))
def stored(request, tmp_path):
    return shutil.copytree(STORED / request.param, tmp_path / "stored")


def test_todays_versions_have_their_sample():
    assert all((STORED / f"v{kind.FORMAT_VERSION}").is_dir() for kind in (cache, results, gallery))


def test_results_open(stored):
    table = pqalib.load_results(stored / "results").set_index("case_id", drop=False)
    assert table.score.fillna(-1).to_dict() == {"q0": 1, "q1": -1, "c0": 0.75, "c1": -1}
    assert (table.choice["q0"], table.status["c1"]) == ("A", "too_long")
    assert "3 of 4 points" in show_answer(table.loc["c0"]).html


def test_the_cache_answers_the_same_calls(stored, server, monkeypatch):
    monkeypatch.setenv("PQALIB_CACHE", str(stored))
    model = pqalib.load_model(server.spec(revision="v1"))
    reply = model.generate("Why?", seed=1)
    assert (reply.text, reply.reasoning) == ("痛风", "Urate?")
    assert model.generate("Count.", closed_object(n={"type": "integer"})).text == '{"n": 3}'
    assert model.choose("Which?", ["A", "B"])[0] == pytest.approx(0.7311, abs=1e-4)
    assert server.count == 0


def test_a_figure_redraws(stored):
    (picture,) = gallery.redraw(stored / "figures")
    assert picture.read_bytes().startswith(b"\x89PNG")
