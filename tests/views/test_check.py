import json

import pytest

from pqalib.views.check import check


@pytest.fixture
def exam(tmp_path):
    path = tmp_path / "exam.csv"
    path.write_text("question,A,B,answer,rubric\nBest?,x,y,b\nWhy?,,,,Gout (2 marks)\nBad?,x,y,E\n")
    return path


def test_errors_end_with_status_1(exam, capsys):
    assert check(exam) == 1
    out, err = capsys.readouterr()
    assert out == ""
    assert "row 4: The key 'E' is no option" in err
    assert "--skip" in err


def test_the_report_shows_keys_rubrics_and_skipped_rows(exam, capsys):
    assert check(exam, on_error="skip") == 0
    out, err = capsys.readouterr()
    assert "  * B. y\n" in out
    assert "+2 Gout\n" in out
    assert err.count("row 4") == 1


def test_json_lines_alone_go_to_stdout(exam, capsys):
    check(exam, as_json=True, on_error="skip")
    assert [json.loads(line)["id"] for line in capsys.readouterr().out.splitlines()] == ["1", "2"]
