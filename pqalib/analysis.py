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
        "views.tables": ["agreement_estimates", "by_section", "count_table", "rotation_table"],
    },
)
