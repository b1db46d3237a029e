import errno
import json
from dataclasses import replace

import pytest

import pqalib
from tests.samples import mcq_cases
from tests.server import error, last_text


def test_a_folder_gathers_models_and_settings_and_a_rerun_adds_nothing(server, tmp_path):
    for name, setting in [("a/b", "cot"), ("a_b", "cot"), ("a/b", "zero-shot"), ("a/b", "cot")]:
        pqalib.run_mcq(mcq_cases(), server.spec(name), setting, tmp_path / "run")
    assert len(pqalib.load_results(tmp_path / "run")) == server.count == 12
    assert len(list((tmp_path / "run").iterdir())) == 3


def test_a_changed_run_never_mixes_with_the_old_rows_nor_loses_them(server, tmp_path):
    pqalib.run_mcq(mcq_cases(4), server.spec(), out_dir=tmp_path)
    pqalib.run_mcq(mcq_cases(2), server.spec(max_tokens=9), out_dir=tmp_path)
    assert [row["max_tokens"] for row in pqalib.load_results(tmp_path).sampling] == [9, 9]
    assert len(pqalib.load_results(tmp_path / "replaced")) == 4


def test_runs_on_different_versions_of_the_cases_are_warned_of(server, tmp_path):
    pqalib.run_mcq(mcq_cases(1), server.spec("a"), out_dir=tmp_path)
    pqalib.run_mcq([replace(mcq_cases(1)[0], answer="B")], server.spec("b"), out_dir=tmp_path)
    with pytest.warns(pqalib.PqalibWarning, match="differ in their cases"):
        pqalib.load_results(tmp_path)


def test_any_text_survives(server, tmp_path):
    server.replies("A\u2028\ud83d 咳\x00\\n")
    written = pqalib.run_mcq(mcq_cases(1), server.spec(), out_dir=tmp_path)
    assert pqalib.load_results(tmp_path).reply[0] == written.reply[0]
    assert written.reply[0].endswith(" 咳\x00\\n")


def test_a_stopped_run_keeps_what_is_done(server, tmp_path):
    server.script = lambda r: error(402, "Pay up") if "patient 2" in last_text(r) else "A"
    with pytest.raises(pqalib.ServiceError, match="quota"):
        pqalib.run_mcq(mcq_cases(40), server.spec(), out_dir=tmp_path, concurrency=1)
    assert list(pqalib.load_results(tmp_path).status[:3]) == ["ok", "ok", "not_run"]
    assert server.count < 6


def test_a_full_disk_harms_no_finished_result(server, tmp_path, monkeypatch):
    pqalib.run_mcq(mcq_cases(2), server.spec(), out_dir=tmp_path / "run")

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(pqalib.ServiceError, match="No space left"):
        pqalib.run_mcq(mcq_cases(3), server.spec(), out_dir=tmp_path / "run")
    assert len(pqalib.load_results(tmp_path / "run")) == 2
    assert len(list((tmp_path / "run").iterdir())) == 1


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda lines: lines[:-1], "should hold 2 rows"),
        (lambda lines: [*lines[:-1], lines[-1][:20]], "damaged at line 3"),
        (lambda lines: [lines[0][:40], *lines[1:]], "damaged at line 1"),
        (lambda lines: [json.dumps(json.loads(lines[0]) | {"version": 99}), *lines[1:]], "newer"),
    ],
)
def test_a_damaged_or_newer_file_is_an_error(server, tmp_path, damage, message):
    pqalib.run_mcq(mcq_cases(2), server.spec(), out_dir=tmp_path)
    (file,) = tmp_path.glob("*.jsonl")
    file.write_text("\n".join(damage(file.read_text().splitlines())))
    with pytest.raises(pqalib.InputError, match=message):
        pqalib.load_results(tmp_path)
