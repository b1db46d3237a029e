"""A notebook's figures on disk: PNG, PDF, the CSV behind each, and a record of what made it."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from pqalib import __version__, views
from pqalib.cases import Case
from pqalib.errors import InputError, unknown
from pqalib.judges.base import Judge
from pqalib.models.base import Model
from pqalib.runs.progress import say
from pqalib.views.style import save, with_caption

FORMAT = "pqalib-figure"
FORMAT_VERSION = 1
# A figure's CSV is made to be shared, so it never holds case text.
_TEXT_COLUMNS = {"question", "messages", "reply", "reasoning", "rubric", "reference", "evidence"}
# A spreadsheet would run these as formulas. The quote is among them so that this can be undone.
_FORMULA = r"^(?=['=+@\t\r-])"


class Gallery:
    """Draws figures into `out_dir`, each captioned with `note` and with what made it."""

    def __init__(self, out_dir: str | os.PathLike[str], note: str = "", seed: int = 0) -> None:
        self.folder = Path(out_dir).expanduser()
        self.results = self.folder / "results"  # holds case text, unlike the figures
        self._note, self._seed = note, seed

    def add(
        self,
        name: str,
        plot: Callable[..., Figure],
        table: pd.DataFrame,
        *,
        cases: Iterable[Case] = (),
        models: Iterable[Model] = (),
        judges: Iterable[Judge] = (),
        note: str = "",
        **options: Any,
    ) -> Figure:
        """Save `plot(table, **options)` as `name`, and return it for display."""
        if _plot_named(plot.__name__) is not plot:
            raise InputError(f"Only the plots of pqalib.views can be redrawn, not {plot!r}.")
        if text := _TEXT_COLUMNS & set(table.columns):
            raise InputError(f"A figure's table holds scores only; drop {', '.join(sorted(text))}.")
        labels = [c for c in table.columns if not pd.api.types.is_numeric_dtype(table[c])]
        record = {
            "format": FORMAT,
            "version": FORMAT_VERSION,
            "pqalib": __version__,
            "plot": plot.__name__,
            "options": options,
            "label_columns": labels,
            "note": " ".join(filter(None, [self._note, note])),
            "data": _data(cases),
            "models": [_portable(model.describe()) for model in models],
            "judges": [_portable(judge.describe()) for judge in judges],
            "seed": self._seed,
        }
        self.folder.mkdir(parents=True, exist_ok=True)
        stem = self.folder / re.sub(r"[^\w-]+", "_", name)
        inert = {
            c: table[c].astype("string").str.replace(re.compile(_FORMULA), "'", regex=True)
            for c in labels
        }
        # The mark at the start tells Excel that the file is UTF-8.
        table.assign(**inert).to_csv(stem.with_suffix(".csv"), index=False, encoding="utf-8-sig")
        text_of_record = json.dumps(record, indent=2, ensure_ascii=False) + "\n"
        stem.with_suffix(".json").write_text(text_of_record, encoding="utf-8")
        figure = _draw(stem, record)
        say(f"Saved {stem.with_suffix('.png')}")
        return figure


def redraw(folder: Path) -> list[Path]:
    """Draw a folder's figures again from their CSVs, with no model or data."""
    records = figure_records(folder)
    for stem, record in records.items():
        _draw(stem, record)
    return [stem.with_suffix(".png") for stem in records]


def remove_older(folder: Path, than: float) -> None:
    """Drop the figures that the latest run of a notebook did not make."""
    for stem in figure_records(folder):
        if stem.with_suffix(".json").stat().st_mtime < than:
            for suffix in (".png", ".pdf", ".csv", ".json"):
                stem.with_suffix(suffix).unlink(missing_ok=True)


def figure_records(folder: Path) -> dict[Path, dict[str, Any]]:
    records = {}
    for file in sorted(folder.glob("*.json")):
        text = file.read_text(encoding="utf-8", errors="replace")
        if f'"{FORMAT}"' in text:
            try:
                records[file.with_suffix("")] = json.loads(text)
            except ValueError as error:
                raise InputError(f"{file} is damaged: {error}") from error
    return records


def _draw(stem: Path, record: Mapping[str, Any]) -> Figure:
    """Always from the files, so that a redrawn figure is the same as the first."""
    if record["version"] > FORMAT_VERSION:
        raise InputError(f"{stem}.json was written by a newer pqalib; upgrade.")
    labels, file = record["label_columns"], stem.with_suffix(".csv")
    if not file.is_file():
        raise InputError(f"{file} is missing, so its figure cannot be drawn.")
    table = pd.read_csv(file, dtype=dict.fromkeys(labels, str), keep_default_na=False, na_values="")
    table = table.assign(**{c: table[c].fillna("").str.removeprefix("'") for c in labels})
    plot = _plot_named(record["plot"])
    figure = with_caption(plot(table, **record["options"]), _caption(record))
    for kind in ("png", "pdf"):
        save(figure, stem.with_suffix(f".{kind}"), kind)
    return figure


def _plot_named(name: str) -> Callable[..., Figure]:
    plots = [known for known in views.__all__ if known.startswith("plot_")]
    if name not in plots:
        raise unknown("plot", name, plots)
    return getattr(views, name)


def _data(cases: Iterable[Case]) -> list[dict[str, Any]]:
    by_name: dict[str, list[Case]] = {}
    for case in cases:
        by_name.setdefault(case.dataset or "cases", []).append(case)
    return [
        {"name": name, "n": len(own), "provenance": own[0].meta.get("provenance", "")}
        for name, own in by_name.items()
    ]


def _portable(described: Any) -> Any:
    """A model folder is named without the path to it, which means nothing to a reader."""
    if isinstance(described, dict):
        return {key: _portable(value) for key, value in described.items()}
    if isinstance(described, list):
        return [_portable(value) for value in described]
    return (
        re.sub(r"^(hf:|nli:)?/.*/", r"\1", described) if isinstance(described, str) else described
    )


def _caption(record: Mapping[str, Any]) -> str:
    provenances = dict.fromkeys(data["provenance"] for data in record["data"])
    parts = {
        "Data": [f"{data['name']} (n={data['n']:,})" for data in record["data"]],
        "Models": [model["name"] for model in record["models"]],
        "Reply limit": dict.fromkeys(f"{m['max_tokens']} tokens" for m in record["models"]),
        "Judge": [judge["name"] for judge in record["judges"]],
        "Cases": [provenance.rstrip(".") for provenance in provenances if provenance],
    }
    made_of = [f"{label}: {', '.join(names)}." for label, names in parts.items() if names]
    facts = " ".join([*made_of, f"Seed {record['seed']}.", f"pqalib {record['pqalib']}."])
    return "\n".join(filter(None, [record["note"], facts]))
