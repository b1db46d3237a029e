"""What a figure shows, in words: its author's, or else ours from its kind of plot and its table."""

from __future__ import annotations

from collections.abc import Iterable

import pandas as pd

from pqalib.views.report.reading import SavedFigure

_NOUNS = {"dataset": "data set", "shown_choice": "letter given"}
_FIXED = {
    "plot_cost": "Each point is one doctor's diagnostic accuracy against the mean cost of the "
    "tests that it ordered, with the 95% interval of each.",
    "plot_lengths": "Each line follows one model's score from its shortest answers to its longest.",
    "plot_pairwise": "Each cell is the lead of its row's model over its column's on the same "
    "cases, and is shaded where that holds after Holm's correction.",
    "plot_ranks": "Each point is a model's rank, and its line spans the places that the paired "
    "tests leave open.",
    "plot_confusion": "A row for each true diagnosis. A cell counts the times that an answer was "
    "given for it, and is shaded by its share of the row.",
    "plot_attention_maps": "Each panel shows where in the image the model's attention lay as it "
    "wrote one token.",
    "plot_image_share": "For each token that the model wrote, the share of its attention that was "
    "on the image.",
    "plot_embedding": "Each point is the model's attention on one image, laid out in two "
    "dimensions so that similar patterns lie close together.",
}


def title_of(figure: SavedFigure) -> str:
    return str(figure.record.get("options", {}).get("title") or figure.name.replace("_", " "))


def caption_of(figure: SavedFigure) -> str:
    if shows := figure.record.get("shows"):
        return str(shows)
    options = figure.record.get("options", {})
    table = pd.DataFrame() if figure.table is None else figure.table
    columns = list(table.columns)
    label = str(options.get("label", "")).removesuffix(", with 95% interval")
    match figure.record.get("plot"):
        case "plot_scores":
            marks = ["Its line is the 95% interval; beside it stand n and any status but ok."]
            if options.get("pass_mark", True):
                marks.append("The dashed line is the pass mark.")
            if "chance" in columns and table["chance"].any():
                marks.append("A diamond marks chance.")
            what = "the mean score" if label in ("", "Score") else f"a percentage ({label})"
            return " ".join([f"Each bar is {what} for one {_levels(figure, 'setting')}.", *marks])
        case "plot_differences":
            bases = dict.fromkeys(table.get("baseline", ()))
            return (
                f"Each point is the mean difference from {and_list(bases) or 'the baseline'} on "
                f"the same cases, in percentage points, for one {_levels(figure, 'setting')}. The "
                "line is its 95% interval, and the p-values carry Holm's correction."
            )
        case "plot_estimates":
            what = "an estimate" if label in ("", "Estimate") else f"an estimate of {label}"
            lines = " A line is its 95% interval." if "low" in columns else ""
            return f"Each point is {what} for one {_levels(figure)}, with its n beside it.{lines}"
        case "plot_counts":
            what = (label or "Share of questions").lower()
            return f"Each bar is the {what} for one {_levels(figure)}, with the counts beside it."
        case "plot_table":
            return (
                f"A row for each {columns[0] if columns else 'system'} and a column for each "
                "metric. A cell gives the mean and its rank in the column; darker is higher."
            )
        case "plot_measures":
            rows = options.get("rows", "system")
            return (
                f"A row for each {and_list([rows] if isinstance(rows, str) else rows)} and a "
                "column for each measure. A cell gives the estimate, over its interval if it has "
                "one."
            )
        case "plot_rounds":
            return (
                f"Each panel follows one measure by {(label or 'round').lower()}, with its "
                f"interval and a line for each {options.get('hue', 'setting')}."
            )
    return _FIXED.get(figure.record.get("plot", ""), f"{title_of(figure).rstrip('.')}.")


def and_list(names: Iterable[object]) -> str:
    """As in "a, b and c"."""
    *others, last = [str(name) for name in names] or [""]
    return f"{', '.join(others)} and {last}" if others else last


def _levels(figure: SavedFigure, hue: str | None = None) -> str:
    options = {"x": "model", "hue": hue, **figure.record.get("options", {})}
    named = filter(None, (options.get(role) for role in ("x", "hue", "panel")))
    present = [name for name in named if figure.table is None or name in figure.table]
    return (
        and_list(_NOUNS.get(name, name.replace("_", " ")) for name in dict.fromkeys(present))
        or "row"
    )
