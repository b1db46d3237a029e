import json

import pytest

import pqalib
from tests.samples import open_cases

DRAFT = json.dumps({"sections": [{"title": "诊断", "items": [{"text": "哮喘", "points": 2}]}]})


def test_drafts_are_saved_for_editing_and_marked_as_model_written(server, tmp_path):
    server.script = lambda request: "?" if "Patient 1" in str(request) else DRAFT
    file, cases = tmp_path / "drafts.yaml", open_cases(2, rubric=None, reference="Asthma.")
    with pytest.warns(pqalib.PqalibWarning, match="c1: unparsed"):
        drafted, failed = pqalib.draft_rubrics(cases, server.spec("writer"), file)
    assert "Asthma." in str(server.requests[0])
    assert "model-written by writer" in drafted.meta["provenance"]
    assert (drafted.rubric.max_points, failed.rubric, failed.reference) == (2, None, "Asthma.")

    file.write_text(
        file.read_text(encoding="utf-8").replace("哮喘", "支气管哮喘"), encoding="utf-8"
    )
    with pytest.raises(pqalib.InputError, match="your edits"):
        pqalib.draft_rubrics(cases, server.spec("writer"), file)
    assert pqalib.load_cases(file)[0].rubric.items[0].text == "支气管哮喘"
