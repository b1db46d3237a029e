"""Consultations: patients, doctors and the assessor, as in 3MDBench and APP."""

from pqalib.lazy import exports

__all__, __getattr__, __dir__ = exports(
    __name__,
    {
        "data.guidelines": ["load_guidelines"],
        "dialogue.app.baselines": ["BaselineDoctor"],
        "dialogue.app.doctor": ["APPDoctor"],
        "dialogue.assessor": ["Assessor"],
        "dialogue.case_making": ["draft_patients"],
        "dialogue.consultations": ["rate_recorded"],
        "dialogue.cues": ["cross_validate_cues", "load_cues", "train_cues"],
        "dialogue.doctor": ["Doctor"],
        "dialogue.naive_bayes": ["simulate_questions"],
        "dialogue.patient": ["Patient"],
        "dialogue.profiles": ["profile_patients"],
        "dialogue.turns": ["Transcript", "Turn"],
        "models.embeddings": ["load_embedder"],
    },
)
