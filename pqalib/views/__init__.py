"""Plots, notebook displays and the figure gallery."""

from __future__ import annotations

from pqalib.lazy import exports

__all__, __getattr__, __dir__ = exports(
    __name__,
    {
        "views.attention": ["plot_attention_maps", "plot_embedding", "plot_image_share"],
        "views.attention_explorer": ["explore_attention"],
        "views.chat": ["show_consultation"],
        "views.dialogue_plots": ["plot_confusion", "plot_measures", "plot_rounds"],
        "views.display": ["show_answer", "show_case", "show_scores"],
        "views.export": ["export_table"],
        "views.form": ["review_form"],
        "views.gallery": ["Gallery"],
        "views.live": ["LiveConsultation"],
        "views.plots": [
            "plot_counts",
            "plot_differences",
            "plot_estimates",
            "plot_scores",
            "plot_table",
        ],
        "views.report": ["write_report"],
    },
)
