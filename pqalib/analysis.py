"""What the notebooks use between a run and its figure, gathered under one name."""

from pqalib.lazy import exports

__all__, __getattr__, __dir__ = exports(
    __name__,
    {
        "data.labels": ["load_labels"],
        "data.triage": ["triage"],
        "models.load": ["listed"],
        "judges.agreement": ["agreement_table", "judge_labels", "worst_disagreements"],
        "judges.metric_study": [
            "answer_correlations",
            "metric_table",
            "paper_metric_table",
            "rank_correlations",
            "with_overlap",
        ],
        "judges.overlap": ["meteor_variant"],
        "judges.question_types": ["question_types"],
        "exams.planning": ["load_datasets", "usable_settings"],
        "dialogue.app.metrics": ["by_round", "differential_table", "round_table"],
        "dialogue.doctor": ["usable_strategies"],
        "dialogue.rating_tables": [
            "means_table",
            "patient_model_table",
            "rating_agreement",
            "rating_sheet",
            "rating_table",
        ],
        "dialogue.scores": ["confusion_table", "diagnosis_f1", "f1_differences", "f1_table"],
        "views.dialogue_tables": ["as_measures", "classifier_results", "diagnosis_measures"],
        "views.tables": ["agreement_estimates", "by_section", "count_table", "rotation_table"],
    },
)
