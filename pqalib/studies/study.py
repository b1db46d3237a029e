"""A study: a YAML file of parameters for each notebook, which papermill then runs."""

from __future__ import annotations

import json
import os
import tempfile
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import papermill

from pqalib.errors import InputError, check_choice, check_choices, unknown
from pqalib.intake import read_text
from pqalib.models.spending import LEDGER_VARIABLE, Budget, Entry, Tally
from pqalib.parameters import read_parameters
from pqalib.resources import shipped, study_folder
from pqalib.runs.progress import say
from pqalib.studies.execute import execute

_KEYS = ("budget", "defaults", "notebooks")


@dataclass(frozen=True)
class Study:
    name: str
    notebooks: Mapping[str, Mapping[str, Any]]  # the parameters of each
    budget: float | None = None  # over all of them
    spent: Tally = field(default_factory=Tally)

    def run(self, notebook: str, folder: Path, dry_run: bool = False) -> str | None:
        """Execute one notebook into `folder`. Returns what went wrong, if anything did."""
        source, started = notebook_folder() / f"{notebook}.ipynb", time.monotonic()
        parameters = {**self.notebooks[notebook], "out_dir": str(folder)}
        if self.budget is not None:
            left, own = max(0.0, self.budget - self.spent.charged), parameters.get("budget")
            parameters["budget"] = left if own is None else min(left, own)
        if dry_run:
            parameters["dry_run"] = True
        # papermill would run it regardless, and it would spend.
        if deaf := parameters.keys() - set(papermill.inspect_notebook(source)):
            return f"{source} was not run: it lacks the parameter {', '.join(sorted(deaf))}."
        say(f"== {notebook}")
        with tempfile.TemporaryDirectory() as scratch:
            # The kernel notes each call in a file, so the count holds even if the notebook fails.
            ledger = Path(scratch, "ledger")
            ledger.touch()
            executed = (Path(scratch) if dry_run else folder) / source.name
            failure = execute(source, executed, parameters, {LEDGER_VARIABLE: str(ledger)})
            for line in ledger.read_text(encoding="utf-8").split("\n")[:-1]:
                self.spent.add(Entry(**json.loads(line)))
        say(f"== {notebook} took {time.monotonic() - started:.0f} s")
        return failure


def notebook_folder() -> Path:
    """The working folder's own notebooks, if it has studies, or else those that ship."""
    study = study_folder()
    return Path(os.path.relpath(study / "notebooks")) if study else shipped("notebooks")


def load_study(name: str, only: str | None = None) -> Study:
    """By name or path, with every key checked before anything runs."""
    file = _study_file(name)
    content = _mapping(read_parameters(read_text(file), str(file)), f"{file}")
    check_choices(f"key in {file}:", content, _KEYS)
    available = {path.stem: path for path in sorted(notebook_folder().glob("*.ipynb"))}
    accepted = {stem: list(papermill.inspect_notebook(path)) for stem, path in available.items()}
    defaults = _mapping(content.get("defaults"), f"`defaults` in {file}")
    if "budget" in defaults:
        raise InputError(
            f"Move `budget` to the top of {file}, where it caps all notebooks together."
        )
    anywhere = sorted({parameter for names in accepted.values() for parameter in names})
    check_choices(f"parameter in {file}:", defaults, anywhere)

    notebooks = {}
    for stem, given in _mapping(content.get("notebooks"), f"`notebooks` in {file}").items():
        check_choice(f"notebook in {file}:", stem, available)
        own = _mapping(given, f"`{stem}` in {file}")
        check_choices(f"parameter of {stem} in {file}:", own, accepted[stem])
        notebooks[stem] = {k: v for k, v in defaults.items() if k in accepted[stem]} | own
    if not notebooks:
        raise InputError(f"{file} lists nothing under `notebooks`.")
    budget = Budget(content.get("budget")).limit
    return Study(file.stem, _only(notebooks, only) if only else notebooks, budget)


def _study_file(name: str) -> Path:
    if Path(name).is_file():
        return Path(name)
    studies = {file.stem: file for file in sorted((notebook_folder() / "studies").glob("*.yaml"))}
    check_choice("study", name, studies)
    return studies[name]


def _mapping(value: Any, what: str) -> dict[str, Any]:
    if not isinstance(value, dict | None):
        raise InputError(f"{what} must be a mapping of names to values.")
    return value or {}


def _only(notebooks: Mapping[str, Any], only: str) -> dict[str, Any]:
    chosen = {}
    for wanted in (Path(part.strip()).stem for part in only.split(",")):
        found = [stem for stem in notebooks if wanted in (stem, *stem.split("_", 1))]
        if not found:
            raise unknown("notebook of this study:", wanted, notebooks)
        chosen[found[0]] = notebooks[found[0]]
    return chosen
