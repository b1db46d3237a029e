"""Plots take a table and return a Figure. They draw what they are given, and compute nothing.

Categories run down the page, so that many models and long names stay legible.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from pqalib.errors import InputError, unknown
from pqalib.status import STATUSES
from pqalib.views.style import GREY, colours, new_figure, styled, with_legend, wrap

PASS_MARK = 60
_ROW_HEIGHT = 0.19  # inches
_LABEL_WIDTH = 26  # characters
_PASS_STYLE: dict[str, Any] = {"color": "0.15", "linestyle": "--", "linewidth": 1}
_CHANCE_STYLE: dict[str, Any] = {"color": "0.15", "marker": "D", "markersize": 4, "mfc": "white"}

# Draws one row of the table at a height in a colour, and returns the note that goes beside it.
DrawRow = Callable[[Axes, Any, float, str], str]


@styled
def plot_scores(
    summary: pd.DataFrame,
    x: str = "model",
    hue: str | None = "setting",
    panel: str | None = None,
    title: str = "",
    label: str = "Score",
    pass_mark: bool = True,
) -> Figure:
    """Bars from `stats.summarize`, each with its interval, n, chance and statuses other than ok."""
    figure, panels, keys = _grouped(summary, x, hue, panel, title, _score_bar)
    for axes in panels:
        axes.set_xlim(0, 100)
        if pass_mark:
            axes.axvline(PASS_MARK, **_PASS_STYLE)
    panels[-1].set_xlabel(f"{label} (%), with 95% interval")
    if pass_mark:
        keys.append(Line2D([], [], label=f"pass mark ({PASS_MARK}%)", **_PASS_STYLE))
    if "chance" in summary and (summary["chance"] > 0).any():
        keys.append(Line2D([], [], label="chance", linestyle="", **_CHANCE_STYLE))
    return with_legend(figure, keys)


@styled
def plot_differences(
    differences: pd.DataFrame,
    x: str = "model",
    hue: str | None = "setting",
    panel: str | None = None,
    title: str = "",
) -> Figure:
    """Paired differences from `stats.compare`, in percentage points, with Holm's p-values."""
    figure, panels, keys = _grouped(differences, x, hue, panel, title, _difference_point)
    ends = differences[["difference", "low", "high"]].abs().max().max()
    reach = 110 * ends if ends > 0.01 else 1
    for axes in panels:
        axes.axvline(0, color="0.15", linewidth=1)
        axes.set_xlim(-reach, reach)
    baselines = ", ".join(differences["baseline"].unique())
    panels[-1].set_xlabel(wrap(f"Difference from {baselines} (% points), with 95% interval", 60))
    return with_legend(figure, keys)


@styled
def plot_estimates(
    table: pd.DataFrame,
    x: str,
    hue: str | None = None,
    panel: str | None = None,
    title: str = "",
    label: str = "",
) -> Figure:
    """Any `estimate`, with `low`, `high` and `n`, such as an F1 or a correlation."""
    figure, panels, keys = _grouped(table, x, hue, panel, title, _estimate_point, share=False)
    for axes in panels:
        lowest, highest = axes.get_xlim()
        if lowest < 0 < highest:
            axes.axvline(0, color="0.15", linewidth=1)
    panels[-1].set_xlabel(label)
    return with_legend(figure, keys)


@styled
def plot_counts(
    table: pd.DataFrame,
    x: str,
    hue: str | None = None,
    panel: str | None = None,
    title: str = "",
    label: str = "Share of questions",
) -> Figure:
    """Each row's `count` out of its `n`."""
    figure, panels, keys = _grouped(table, x, hue, panel, title, _count_bar)
    panels[-1].set_xlim(0, 100)
    panels[-1].set_xlabel(f"{label} (%)")
    return with_legend(figure, keys)


@styled
def plot_table(table: pd.DataFrame, title: str = "") -> Figure:
    """A row per system, named in the first column; each metric is shaded and marked by rank."""
    values = table.set_index(table.columns[0])
    ranks = values.rank(ascending=False, method="min")
    cells = [
        ["–" if pd.isna(v) else f"{v:.3f}\n#{r:.0f}" for v, r in zip(row, ranked, strict=True)]
        for row, ranked in zip(values.to_numpy(), ranks.to_numpy(), strict=True)
    ]
    figure = new_figure(1.0 + 0.36 * len(values), title)
    axes = figure.subplots()
    sns.heatmap(
        ranks,
        annot=cells,
        fmt="",
        cmap="Blues_r",
        vmin=0,
        vmax=len(values) + 0.5,
        cbar=False,
        linewidths=1,
        ax=axes,
        annot_kws={"size": 7.5},
        yticklabels=[wrap(name, _LABEL_WIDTH) for name in values.index],
    )
    axes.set(ylabel="", xlabel="Each cell: the mean, and its rank in the column")
    axes.tick_params(labeltop=True, labelbottom=False, labelrotation=0)
    axes.grid(False)
    return figure


def _grouped(
    table: pd.DataFrame,
    x: str,
    hue: str | None,
    panel: str | None,
    title: str,
    draw: DrawRow,
    share: bool = True,
) -> tuple[Figure, list[Axes], list[Any]]:
    """(figure, its panels, legend keys): a line per row, grouped by `x` and coloured by `hue`."""
    # `summarize` leaves out a setting that never varies.
    hue = None if hue == "setting" and hue not in table else hue
    named = [column for column in (x, hue, panel) if column]
    for column in set(named) - set(table.columns):
        raise unknown("column", column, map(str, table.columns))
    if table.empty:
        raise InputError("There is nothing to plot: the table is empty.")
    table = table.assign(**{column: table[column].fillna("").astype(str) for column in named})
    if table.duplicated(named).any():
        raise InputError(f"Several rows share their {' and '.join(named)}; add hue= or panel=.")
    palette = colours(table[hue].unique() if hue else [""])
    parts = list(table.groupby(panel, sort=False)) if panel else [("", table)]
    layouts = [_lines(part, x, gap=0.7 if hue else 0.2) for _, part in parts]
    heights = [height for _, _, height in layouts]
    figure = new_figure(1.1 + _ROW_HEIGHT * sum(heights) + 0.42 * len(parts), title)
    grid = figure.subplots(len(parts), squeeze=False, sharex=share, height_ratios=heights)
    for axes, (name, part), (lines, ticks, height) in zip(grid[:, 0], parts, layouts, strict=True):
        for index, y in lines.items():
            row = part.loc[index]
            note = draw(axes, row, y, palette[row[hue] if hue else ""])
            beside = axes.get_yaxis_transform()
            axes.text(1.015, y, note, transform=beside, va="center", fontsize=7, color=GREY)
        axes.set_yticks(list(ticks.values()), list(ticks))
        axes.set_ylim(height, 0)
        axes.set_title(wrap(name, 70), fontweight="bold")
    keys = [Patch(color=colour, label=wrap(level, 30)) for level, colour in palette.items() if hue]
    return figure, list(grid[:, 0]), keys


def _lines(
    table: pd.DataFrame, x: str, gap: float
) -> tuple[dict[Any, float], dict[str, float], float]:
    """(each row's height, each group's label and height, the total), in lines of text."""
    lines: dict[Any, float] = {}
    ticks, top = {}, gap / 2
    for level, group in table.groupby(x, sort=False):
        label = wrap(level, _LABEL_WIDTH)
        room = max(len(group), 0.8 * (label.count("\n") + 1))
        first = top + (room - len(group)) / 2 + 0.5
        lines |= {index: first + i for i, index in enumerate(group.index)}
        ticks[label] = top + room / 2
        top += room + gap
    return lines, ticks, top - gap / 2


def _interval(axes: Axes, row: Any, y: float, scale: float, colour: str, width: float) -> None:
    ends = [scale * row["low"], scale * row["high"]]
    axes.plot(ends, [y, y], color=colour, linewidth=width, solid_capstyle="butt")


def _score_bar(axes: Axes, row: Any, y: float, colour: str) -> str:
    counts = [f"{row[s]:.0f} {s}" for s in STATUSES if s != "ok" and row.get(s, 0) > 0]
    if pd.isna(row["mean"]):
        return ", ".join(["no score", *counts])
    axes.barh(y, 100 * row["mean"], 0.82, color=colour, linewidth=0)
    if row["mean"] < 0.01:  # a stub on the axis tells a score of zero from no score
        axes.plot(0, y, "|", color=colour, markersize=9, mew=2, clip_on=False, zorder=3)
    _interval(axes, row, y, 100, "0.1", 1)
    if row.get("chance", 0) > 0:
        axes.plot(100 * row["chance"], y, **_CHANCE_STYLE)
    size = f"n={row['n']:.0f}"
    if row.get("cases", 0) > row["n"]:
        size += f" of {row['cases']:.0f} ({100 * row['mean_all']:.1f} over all)"
    return f"{100 * row['mean']:.1f}  " + ", ".join([size, *counts])


def _difference_point(axes: Axes, row: Any, y: float, colour: str) -> str:
    if not row["n"]:
        return "no case scored in both"
    _interval(axes, row, y, 100, colour, 2)
    axes.plot(100 * row["difference"], y, "o", color=colour, markersize=5)
    p = "<0.001" if row["p_holm"] < 0.001 else f"={row['p_holm']:.3f}"
    return f"{100 * row['difference']:+.1f}  n={row['n']:.0f}, Holm p{p}"


def _estimate_point(axes: Axes, row: Any, y: float, colour: str) -> str:
    if pd.isna(row["estimate"]):
        return f"undefined, n={row['n']:.0f}"
    if "low" in row:
        _interval(axes, row, y, 1, colour, 2)
    axes.plot(row["estimate"], y, "o", color=colour, markersize=5)
    return f"{row['estimate']:.2f}  n={row['n']:.0f}"


def _count_bar(axes: Axes, row: Any, y: float, colour: str) -> str:
    share = 100 * row["count"] / row["n"]
    axes.barh(y, share, 0.82, color=colour, linewidth=0)
    return f"{share:.0f}%  ({row['count']:,.0f} of {row['n']:,.0f})"
