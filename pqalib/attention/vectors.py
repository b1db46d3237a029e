"""One attention vector for each image, with its entropy, and plain pixel statistics beside it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from PIL import Image, ImageOps

from pqalib.attention.geometry import normalised, paint, seen_region, spatial_entropy
from pqalib.attention.watching import Watch
from pqalib.cases import ImageRef
from pqalib.errors import InputError, check_choices
from pqalib.intake import open_image, pixel_hash
from pqalib.models.base import Model
from pqalib.models.load import Spec, listed
from pqalib.models.spending import Budget, Meter
from pqalib.runs.progress import say

if TYPE_CHECKING:
    from pqalib.attention.describing import Description

CONTROL_EDGE = 256  # pixels


def grey_square(image: Image.Image) -> Image.Image:
    """The central square in grey, at one size, so that colour, shape and resolution say nothing."""
    size = (CONTROL_EDGE, CONTROL_EDGE)
    return ImageOps.fit(image.convert("L"), size, Image.Resampling.LANCZOS).convert("RGB")


CONDITIONS: dict[str, Callable[[Image.Image], Image.Image]] = {
    "original": lambda image: image,
    "grey-square": grey_square,
}


def measure_attention(
    groups: Mapping[str, Sequence[ImageRef]],
    model: Spec | Model,
    conditions: Sequence[str] = tuple(CONDITIONS),
    *,
    grid: int = 8,
    prompt: str | None = None,
    layers: Sequence[int] | None = None,
    heads: Sequence[int] | None = None,
    dry_run: bool = False,
) -> pd.DataFrame:
    """A row for each image under each condition. Every image is cached as it ends.

    `vector` is the attention on the image, averaged over layers and generated tokens, on a `grid`
    by `grid` map that sums to 1. `entropy` and `share` are means over the generated tokens.
    A dry run says how many images are not cached yet, and gives only those that are.
    """
    if not isinstance(grid, int) or grid < 2:
        raise InputError(f"grid is the number of cells a side, from 2, not {grid!r}.")
    conditions = list(dict.fromkeys(listed(conditions)))
    check_choices("condition", conditions, CONDITIONS)
    watch, meter = Watch(model, prompt, layers, heads), Meter(Budget(dry_run=dry_run))
    # Every image is opened before the model is, so that a bad one costs no time.
    rows = list(_rows(groups, conditions, watch, grid))
    batched = sorted(rows, key=lambda row: row["condition"])  # images of one shape share a batch
    with meter.running():
        entries = watch.record([row.pop("shot") for row in batched], partial(_measured, grid=grid))
    say(f"{watch.name}, attention: {meter.tally}")
    for row, entry in zip(batched, entries, strict=True):
        row |= entry or {}
    table = pd.DataFrame([row for row in rows if "vector" in row])
    return table.drop(columns="usage", errors="ignore")


def pixel_statistics(image: Image.Image) -> list[float]:
    """What can be told of an image without seeing what it shows: colour, tone, edges and shape."""
    small = image.resize((64, 64), Image.Resampling.BOX)
    colours, grey = np.asarray(small) / 255, np.asarray(small.convert("L")) / 255
    values = [
        *colours.mean(axis=(0, 1)),
        *colours.std(axis=(0, 1)),
        np.ptp(colours, axis=2).mean(),
        *np.histogram(grey, bins=8, range=(0, 1))[0] / grey.size,
        *(np.abs(np.diff(grey, axis=axis)).mean() for axis in (0, 1)),
        np.log(image.width / image.height),
        np.log(image.width * image.height),
    ]
    return [float(value) for value in values]


def _rows(
    groups: Mapping[str, Sequence[ImageRef]], conditions: Sequence[str], watch: Watch, grid: int
) -> Iterator[dict[str, Any]]:
    seen: dict[str, str] = {}
    for group, sources in groups.items():
        for source in sources:
            image, name = open_image(source), f"{source.name} ({group})"
            if (pixels := pixel_hash(image)) in seen:
                raise InputError(f"{seen[pixels]} and {name} are the same image; remove one.")
            seen[pixels] = name
            for condition in conditions:
                shown = CONDITIONS[condition](image)
                yield {
                    "model": watch.model.name,
                    "condition": condition,
                    "group": group,
                    "image": source.name,
                    "pixels": pixel_statistics(shown),
                    "shot": (
                        watch.request("vector", shown, grid=grid),
                        partial(_shown, source, condition),
                    ),
                }


def _shown(source: ImageRef, condition: str) -> Image.Image:
    return CONDITIONS[condition](open_image(source))


def _measured(description: Description, grid: int) -> dict[str, Any]:
    weights, boxes = description.weights.mean(axis=1, dtype=float), description.boxes
    # Over the part that the model sees, or a crop's blank margins would give away the shape.
    maps = paint(weights, boxes, grid, seen_region(boxes))
    return {
        "reply": "".join(description.pieces).strip(),
        "tokens": len(description.pieces),
        "share": float(weights.sum(axis=1).mean()),
        "entropy": float(spatial_entropy(maps).mean()),
        "vector": normalised(maps.mean(axis=0)).ravel().tolist(),
    }
