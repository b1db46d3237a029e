"""The page itself. Its pictures, downloads, style and script are all inside it."""

from __future__ import annotations

import base64
import hashlib
import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import jinja2
import pandas as pd

from pqalib import __version__
from pqalib.analysis.paper import Bold
from pqalib.errors import InputError, warn
from pqalib.resources import write_file
from pqalib.runs.thumbnails import EDGE
from pqalib.views.display import TEMPLATES
from pqalib.views.export import FORMATS, holds_numbers, printed
from pqalib.views.report import tripod
from pqalib.views.report.answers import MOST_PICTURE_BYTES, Answers
from pqalib.views.report.captions import caption_of, title_of
from pqalib.views.report.fields import Finding
from pqalib.views.report.findings import PARTS, changes, findings
from pqalib.views.report.leaderboards import EXPERIMENTS, leaderboards, run_table, status_table
from pqalib.views.report.methods import Methods, methods_of
from pqalib.views.report.reading import Notebook, SavedFigure, read_study

_ASSETS = Path(__file__).parent / "assets"
_TEMPLATES = TEMPLATES.overlay(
    loader=jinja2.FileSystemLoader(_ASSETS), undefined=jinja2.StrictUndefined
)
_DOWNLOADS = {
    ".csv": ("CSV", "text/csv"),
    ".xlsx": ("xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
    ".docx": ("docx", "application/vnd.openxmlformats-officedocument.wordprocessingml.document"),
    ".tex": ("LaTeX", "application/x-tex"),
}
# A longer table behind a figure is the points of a map or a scatter, which nobody reads.
_LONGEST_FIGURE_TABLE = 500


def write_report(
    folder: str | os.PathLike[str],
    *,
    without: Sequence[str] = (),
    compare_with: str | os.PathLike[str] | None = None,
) -> Path:
    """Write `report.html` into a study's folder, such as figures/quick, or into one notebook's.

    It holds case text. A file that cannot be read is named in it, and in a warning. `without`
    names notebooks to leave out. `compare_with` is an earlier such folder, to show what changed.
    """
    place = Path(folder).expanduser()
    notebooks = read_study(place.resolve(), without)
    if not notebooks:
        raise InputError(f"{place} holds no figures or results; run the study first.")
    answers = Answers()
    before = {} if compare_with is None else _counterparts(notebooks, Path(compare_with))
    sections = [_section(notebook, answers, before.get(notebook.name)) for notebook in notebooks]
    told = [section["methods"].told for section in sections if section["tripod"]]
    problems = [problem for notebook in notebooks for problem in notebook.problems]
    script = "\n".join(_asset(name) for name in ("answer.js", "browser.js"))
    html = _TEMPLATES.get_template("report.html").render(
        study=place.resolve().name,
        version=__version__,
        sections=sections,
        problems=problems,
        statuses=_table(status_table(notebooks), "statuses_and_cost") if answers else None,
        answers=answers,
        parts=PARTS,
        compared_with=compare_with and Path(compare_with).resolve().name,
        left=_table(tripod.left(told), "tripod_llm_left") if told else None,
        edge=EDGE,
        most_picture_bytes=MOST_PICTURE_BYTES,
        style=_asset("report.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    file = write_file(place / "report.html", html.encode(errors="replace"))
    for problem in problems:
        warn(problem)
    return file


def _counterparts(notebooks: Sequence[Notebook], folder: Path) -> dict[str, Notebook]:
    """By name. Where each side has one folder of results, those two, whatever their names."""
    earlier = {each.name: each for each in read_study(folder.expanduser().resolve()) if each.runs}
    names = [notebook.name for notebook in notebooks if notebook.runs]
    if len(earlier) == len(names) == 1:
        earlier = dict(zip(names, earlier.values(), strict=True))
    if not earlier.keys() & set(names):
        raise InputError(f"{folder} holds no results of the same notebooks to compare with.")
    return earlier


def _section(notebook: Notebook, answers: Answers, before: Notebook | None) -> dict[str, Any]:
    figures, methods = [], Methods()
    found, suspects = findings(notebook)
    answers.add(notebook, suspects)
    if before:
        found += changes(before, notebook)
        notebook.problems += [f"In the earlier folder: {problem}" for problem in before.problems]
    for figure in notebook.figures:
        with notebook.noting(notebook.folder / f"{figure.name}.json", "is left out"):
            figures.append(_figure(figure, notebook))
    ranked = leaderboards(notebook)
    with notebook.noting(notebook.folder, "has no methods paragraph"):
        methods = methods_of(notebook, ranked, found)
    boards = [
        _table(board.table, f"{notebook.name}_{board.experiment}", board.apart)
        | {"title": EXPERIMENTS.get(board.experiment, board.experiment), "caveats": board.caveats}
        | {"score": board.score}
        for board in ranked
    ]
    every_run = [*notebook.runs, *notebook.ratings]
    runs = _table(run_table(every_run), f"{notebook.name}_runs") if every_run else None
    items = _table(tripod.filled(methods.told), f"{notebook.name}_tripod_llm") if runs else None
    said = {caveat for board in ranked for caveat in board.caveats}
    return {
        "name": notebook.name,
        "title": notebook.title,
        "figures": figures,
        "boards": boards,
        "earlier": [run.file.name for run in notebook.earlier_runs],
        "runs": runs,
        "methods": methods,
        "tripod": items,
        "findings": list(_findings(found, notebook.name, said)),
    }


def _findings(found: Sequence[Finding], notebook: str, said: set[str]) -> Iterator[dict[str, Any]]:
    """A caveat is `said` once in a notebook."""
    counts: Counter[str] = Counter()
    for finding in found:
        caveats = [caveat for caveat in finding.caveats if caveat not in said]
        said.update(caveats)
        counts[finding.name] += 1
        name = f"{notebook}_{finding.name}_{counts[finding.name]}".removesuffix("_1")
        table = _table(finding.table, name, finding.apart) if len(finding.table) else None
        yield {**vars(finding), "caveats": caveats, "table": table}


def _figure(figure: SavedFigure, notebook: Notebook) -> dict[str, Any]:
    name, table = f"{notebook.name}_{figure.name}", figure.table
    return {
        "title": title_of(figure),
        "caption": caption_of(figure),
        "note": figure.record.get("note", ""),
        "file": f"{notebook.name}/{figure.name}",
        "picture": figure.png and _address(figure.png, "image/png"),
        "table": None
        if table is None or len(table) > _LONGEST_FIGURE_TABLE
        else _table(table, name),
    }


def _table(table: pd.DataFrame, name: str, apart: Sequence[str] = ()) -> dict[str, Any]:
    """For the page, where the `apart` columns head blocks of rows. Downloads have every column."""
    cells = {column: printed(table[column]) for column in table.columns}
    rows = [dict(zip(cells, row, strict=True)) for row in zip(*cells.values(), strict=True)]
    bold = {(at, c) for c in cells for at, cell in enumerate(table[c]) if isinstance(cell, Bold)}
    stem = re.sub(r"[^\w.-]+", "_", name)
    return {
        "name": stem,
        "columns": [column for column in cells if column not in apart],
        "numeric": {column for column in cells if holds_numbers(table[column])},
        "apart": list(apart),
        "bold": bold,
        "long": {column for column, own in cells.items() if any(len(cell) > 45 for cell in own)},
        "rows": [([(name, row[name]) for name in apart if row[name]], row) for row in rows],
        "downloads": [
            (label, stem + ending, _address(FORMATS[ending](table), kind))
            for ending, (label, kind) in _DOWNLOADS.items()
            if ending != ".docx" or "caption" in table.attrs  # a paper's table
        ],
    }


def _address(content: bytes, kind: str) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def _asset(name: str) -> str:
    return (_ASSETS / name).read_text(encoding="utf-8")
