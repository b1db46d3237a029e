"""Plots, notebook displays and the figure gallery."""

from __future__ import annotations

from pqalib.lazy import exports

__all__, __getattr__, __dir__ = exports(
    __name__,
    {
        "views.display": ["show_answer", "show_case", "show_scores"],
        "views.gallery": ["Gallery"],
        "views.plots": [
            "plot_counts",
            "plot_differences",
            "plot_estimates",
            "plot_scores",
            "plot_table",
        ],
    },
)
