import pqalib
from pqalib import analysis
from tests.samples import mcq_cases
from tests.server import completion


def test_the_datas_own_labels_are_used_without_a_call(server):
    types = analysis.question_types(
        mcq_cases(question_type="Organ"), pqalib.load_model(server.spec()), 2
    )
    assert (list(types.type), server.count) == (["Organ"] * 4, 0)


def test_a_models_labels_are_called_model_labelled(server):
    server.replies(completion("Treat", "length", {"Treat": -0.1, "Diagnosis": -3}))
    types = analysis.question_types(mcq_cases(), pqalib.load_model(server.spec()), limit=2)
    assert list(types.type) == ["Treatment"] * 2
    assert set(types.labelled_by) == {"model-labelled by doctor"}
