"""Attention over an image, token by token, and the attention vectors of groups of images."""

from __future__ import annotations

import math
import re
from typing import Any

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.offsetbox import AnchoredOffsetbox, HPacker, TextArea
from PIL import Image

from pqalib.analysis.estimates import require
from pqalib.attention.groups import find_image
from pqalib.errors import InputError, warn
from pqalib.intake import thumbnail
from pqalib.language import HAN
from pqalib.views.style import GREY, WIDTH, colours, new_figure, styled, with_legend, wrap

_HEAT = "inferno"
_HEAT_OPACITY = (0.35, 0.7)  # from the least attention to the most
_MARKERS = "o^sDvP*X"
_MOST_TOKEN_LABELS = 48


@styled
def plot_attention_maps(
    table: pd.DataFrame, image: str | None = None, relative: bool = False, title: str = ""
) -> Figure:
    """`Trace.table()` over its `image`: a panel per token, named among its neighbours in grey.

    With `relative`, each map is divided by the mean map, which leaves what is special to its token.
    """
    require(table, ["token", "cell_0"])
    cells = table.filter(regex=r"^cell_\d+$").to_numpy(float)
    side = math.isqrt(cells.shape[1])
    maps, scale = shown(cells.reshape(-1, side, side), relative)
    picture, tokens = _picture(image), list(table.token)
    across = 4 if len(table) <= 16 else 6
    down = math.ceil(len(table) / across)
    tall = min(1.5, picture.height / picture.width) * (WIDTH - 0.5) / across
    figure = new_figure(1.15 + down * (tall + 0.25), title)
    # The layout measures ticks even where they are hidden, which is slow for so many panels.
    panels = figure.subplots(down, across, squeeze=False, subplot_kw={"xticks": [], "yticks": []})
    for axes in panels.flat:
        axes.set_axis_off()
    for step, (axes, heat) in enumerate(zip(panels.flat, maps, strict=False)):
        axes.imshow(overlay(picture, scale(heat), 260))
        _name_token(axes, tokens, step, room=108 // across)
    place: dict[str, Any] = {"location": "bottom", "shrink": 0.5, "aspect": 45, "pad": 0.01}
    bar = figure.colorbar(ScalarMappable(scale, _HEAT), ax=panels, extend="max", **place)
    bar.set_label(f"Attention, as a multiple of {'the mean map' if relative else 'an even map'}")
    return figure


@styled
def plot_image_share(table: pd.DataFrame, panel: str | None = None, title: str = "") -> Figure:
    """`Trace.shares()`: how much of each generated token's attention is on the image."""
    require(table, ["step", "token", "share", *filter(None, [panel])])
    parts = list(table.groupby(panel, sort=False)) if panel else [("", table)]
    palette = colours(str(name) for name, _ in parts)
    figure = new_figure(0.5 + 1.8 * len(parts), title)
    panels = figure.subplots(len(parts), squeeze=False, sharey=True)[:, 0]
    for axes, (name, part) in zip(panels, parts, strict=True):
        axes.plot(part.step, 100 * part.share, "o-", color=palette[str(name)], markersize=3.5)
        named = part.iloc[:: math.ceil(len(part) / _MOST_TOKEN_LABELS)]
        labels = [_visible(token).strip() for token in named.token]
        axes.set_xticks(named.step, labels, rotation=45, ha="right", rotation_mode="anchor")
        axes.set(ylabel="On the image (%)", ylim=(0, min(100, 115 * table.share.max())))
        axes.set_title(wrap(name, 70), fontweight="bold")
        axes.grid(True, axis="y")
    return figure


@styled
def plot_embedding(table: pd.DataFrame, panel: str | None = "condition", title: str = "") -> Figure:
    """The points of `attention.embed`, with `auc`, `p` and `silhouette` if the table has them."""
    require(table, ["group", "x", "y", *filter(None, [panel])])
    parts = list(table.groupby(panel, sort=False)) if panel else [("", table)]
    palette = colours(table.group.unique())
    looks: dict[str, dict[str, Any]] = {
        group: {"color": colour, "marker": _MARKERS[i % len(_MARKERS)]}
        for i, (group, colour) in enumerate(palette.items())
    }
    across = min(2, len(parts))
    down = math.ceil(len(parts) / across)
    figure = new_figure(0.5 + 3.5 * down, title)
    for i, (name, part) in enumerate(parts):
        axes = figure.add_subplot(down, across, i + 1, xticks=[], yticks=[])
        size = np.clip(3600 / len(part), 5, 40)
        for group, points in part.groupby("group", sort=False):
            axes.scatter(points.x, points.y, size, alpha=0.8, linewidths=0, **looks[group])
        axes.set_title(wrap(name, 45), fontweight="bold")
        axes.spines[:].set_visible(True)
        if {"auc", "p", "silhouette"} <= set(part.columns):
            auc, p, silhouette = part[["auc", "p", "silhouette"]].iloc[0]
            note = f"probe AUC {auc:.3f} (p={p:.3f}), silhouette {silhouette:.2f}"
            axes.set_xlabel(note, color=GREY)
    keys = [Line2D([], [], linestyle="", label=wrap(g, 30), **look) for g, look in looks.items()]
    return with_legend(figure, keys)


def shown(maps: np.ndarray, relative: bool) -> tuple[np.ndarray, Normalize]:
    """[token, row, column] as it is drawn, and one colour scale for all the tokens."""
    if relative:
        mean = maps.mean(axis=0)
        ratios = np.divide(maps, mean, out=np.ones_like(maps), where=mean > 0)
        return ratios, Normalize(1, max(1.1, np.quantile(ratios, 0.995)))
    # A few cells soak up attention whatever the word. At full scale nothing else would show.
    return maps, Normalize(0, np.quantile(maps, 0.97) or maps.max())


def overlay(picture: Image.Image, levels: np.ndarray, edge: int) -> Image.Image:
    """Levels from 0 to 1 over the image, `edge` pixels long. The image is made grey, so that all
    colour is attention."""
    scale = edge / max(picture.size)
    size = (max(1, round(picture.width * scale)), max(1, round(picture.height * scale)))
    cells = Image.fromarray(np.asarray(levels, np.float32).clip(0, 1))
    smooth = np.asarray(cells.resize(size, Image.Resampling.BILINEAR))
    coloured = Image.fromarray(colormaps[_HEAT](smooth, bytes=True)[..., :3])
    opacity = Image.fromarray((255 * np.interp(smooth, (0, 1), _HEAT_OPACITY)).astype(np.uint8))
    return Image.composite(coloured, picture.convert("L").resize(size).convert("RGB"), opacity)


def _picture(image: str | None) -> Image.Image:
    if image is not None:
        try:
            return thumbnail(find_image(image), 520)
        except InputError as error:  # a figure's CSV travels without the patient's image
            warn(f"{error} The maps are drawn without it.")
    return Image.new("RGB", (1, 1), "grey")


def _name_token(axes: Axes, tokens: list[str], step: int, room: int) -> None:
    before, token, after = (
        _visible("".join(part)) for part in (tokens[:step], [tokens[step]], tokens[step + 1 :])
    )
    wide = 2 if re.search(f"[{HAN}]", "".join(tokens)) else 1
    beside = max(0, (room // wide - len(token)) // 2)
    if len(before) > beside:
        before = "…" + before[len(before) - beside + 1 :]
    if len(after) > beside:
        after = after[: max(0, beside - 1)] + "…"
    grey, bold = {"color": "0.55", "size": 7.5}, {"weight": "bold", "size": 7.5}
    pieces = [TextArea(before, textprops=grey), TextArea(token or "·", textprops=bold)]
    line = HPacker(children=[*pieces, TextArea(after, textprops=grey)], align="baseline", sep=0)
    place: dict[str, Any] = {"bbox_to_anchor": (0.5, 1), "bbox_transform": axes.transAxes}
    label = AnchoredOffsetbox("lower center", child=line, pad=0, frameon=False, **place)
    label.borderpad = 0.2
    label.set_in_layout(False)
    axes.add_artist(label)
    axes.set_title(" ", fontsize=7.5, pad=3)  # keeps the room


def _visible(text: str) -> str:
    return "".join(c if c.isprintable() else "↵" if c == "\n" else "·" for c in text)
