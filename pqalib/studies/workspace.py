"""What every cell of a notebook would repeat: its folder, budget, cluster and provenance."""

from __future__ import annotations

import inspect
import itertools
import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import pandas as pd
from IPython.display import display
from matplotlib.figure import Figure

from pqalib.cases import Case, CaseSet
from pqalib.data.load import load_cases
from pqalib.data.published import load_published
from pqalib.dialogue.assessor import Assessor
from pqalib.errors import InputError
from pqalib.exams.answers import grade_answers
from pqalib.exams.planning import load_datasets
from pqalib.judges.base import Judge
from pqalib.models.base import Model
from pqalib.models.load import listed, load_models, parse_spec, split_spec
from pqalib.models.spending import Allowance, Budget
from pqalib.runs.progress import say
from pqalib.runs.runner import Scheduler
from pqalib.views.gallery import Gallery


class _Run(NamedTuple):
    rows: set[tuple[Any, ...]]  # by `_row_keys`
    cases: list[Case]
    model: Model | None
    judges: list[Judge | Assessor]


class Workspace(Gallery):
    """A notebook's runs and figures: one folder, one budget, and a record of what made each.

    Every run gets its `budget` and `scheduler` and stores its rows in `results`. A figure is
    captioned with the cases, models and judges of the runs behind it.
    """

    def __init__(
        self,
        out_dir: str | os.PathLike[str],
        note: str = "",
        seed: int = 0,
        budget: Allowance = None,
        dry_run: bool = False,
        scheduler: Scheduler = None,
    ) -> None:
        super().__init__(out_dir, note, seed)
        self.budget, self.scheduler = Budget(budget, dry_run), scheduler
        self._runs: list[_Run] = []
        self._sources: dict[str, Mapping[str, Any]] = {}  # of each data set, as it was asked for

    def load_cases(self, source: Any, **options: Any) -> CaseSet:
        """`pqalib.load_cases` with the notebook's seed. It says when `limit` leaves cases out."""
        cases = load_cases(source, **{"seed": self._seed, **options})
        return self._counted(cases, {"spec": source, **options})

    def load_datasets(self, specs: Any, **options: Any) -> list[CaseSet]:
        """The same for several: names, files, or mappings of `spec`, `name` and options."""
        loaded = load_datasets(specs, **{"seed": self._seed, **options})
        return [
            self._counted(
                cases, {**options, **(one if isinstance(one, Mapping) else {"spec": one})}
            )
            for cases, one in zip(loaded, listed(specs) if loaded else [], strict=True)
        ]

    def load_models(self, specs: Any, *, local_max_tokens: int = 96, **options: Any) -> list[Model]:
        """`pqalib.load_models`. Without `max_tokens`, only an `hf:` model gets a laptop's limit."""
        options = {name: value for name, value in options.items() if value is not None}
        specs = listed(specs)
        if "max_tokens" not in options:
            specs = [_limited_if_local(spec, local_max_tokens) for spec in specs]
        return load_models(specs, **options)

    def run(
        self,
        runner: Callable[..., pd.DataFrame],
        cases: Sequence[Case] | Sequence[Sequence[Case]],
        models: Any,
        *,
        over: Mapping[str, Sequence[Any]] | None = None,
        folder: str = "",
        **options: Any,
    ) -> pd.DataFrame:
        """`runner(cases, model, **options)` for each model, and each combination of `over`.

        `cases` may be a list of data sets. `models` is one or a list of what the runner takes
        second: models, doctors or answers. `over={"setting": settings}` names arguments to vary. A
        model's weights are unloaded after its last run. `folder` is a subfolder of `results`.
        """
        players = list(models) if isinstance(models, list | tuple) else [models]
        several = bool(cases) and isinstance(cases[0], Sequence)
        over = {"cases": cases if several else [cases], **(over or {})}
        arms = [
            dict(zip(over, values, strict=True)) for values in itertools.product(*over.values())
        ]
        if not players or not arms:
            raise InputError("There is nothing to run: a list of models or in `over` is empty.")
        ours = {
            "out_dir": self.results / folder,
            "budget": self.budget,
            "scheduler": self.scheduler,
        }
        taken = inspect.signature(runner).parameters
        options = {**{name: ours[name] for name in ours if name in taken}, **options}
        runs: list[pd.DataFrame] = []
        for player, following in zip(players, [*players[1:], None], strict=True):
            for arm in arms:
                if (total := len(players) * len(arms)) > 1:
                    say(f"Run {len(runs) + 1} of {total}")
                given = {**options, **arm}
                own = given.pop("cases")  # a CaseSet also carries its reference pages
                runs.append(runner(own, player, **given))
                judges = [one for one in given.values() if isinstance(one, Judge | Assessor)]
                self._runs.append(_Run(_row_keys(runs[-1]), list(own), _model_of(player), judges))
            if (model := _model_of(player)) and model is not _model_of(following):
                model.unload()
        return pd.concat(runs, ignore_index=True)

    def grade_published(self, cases: Sequence[Case], **options: Any) -> pd.DataFrame:
        """`run` for the published answers to cases that were loaded by their source's name."""
        source = self._sources.get(cases[0].dataset, {"spec": cases[0].dataset})
        answers = load_published(source["spec"], source.get("path"))
        return self.run(grade_answers, cases, answers, **options)

    def show_costs(self) -> None:
        """What the calls used and what the cache saved. A dry run ends here, with its estimate."""
        if (report := self.budget.report()).empty:
            say("No language model was called.")
        else:
            display(report)
        if self.budget.dry_run:
            raise SystemExit

    def figure(
        self,
        name: str,
        plot: Callable[..., Figure],
        table: pd.DataFrame,
        *,
        of: pd.DataFrame | None = None,
        **options: Any,
    ) -> None:
        """Save and show `plot(table, **options)`, as `Gallery.add` does.

        Its caption names what made the result rows `of`, or without them every run so far.
        `cases`, `models` or `judges` replace that part of it.
        """
        keys = None if of is None else _row_keys(of)
        runs = [(run, run.rows if keys is None else run.rows & keys) for run in self._runs]
        cases: dict[Any, Case] = {}
        models: dict[str, Model] = {}
        judges: dict[str, Any] = {}
        for run, rows in (pair for pair in runs if pair[1]):
            shown = {key[:2] for key in rows}
            cases |= {key: case for case in run.cases if (key := (case.dataset, case.id)) in shown}
            models |= {run.model.name: run.model} if run.model else {}
            judges |= {judge.name: judge for judge in run.judges}
        made_of: dict[str, Any] = {
            "cases": cases.values(),
            "models": models.values(),
            "judges": judges.values(),
        }
        display(self.add(name, plot, table, **{**made_of, **options}))

    def _counted(self, cases: CaseSet, source: Mapping[str, Any]) -> CaseSet:
        self._sources[cases.name] = source
        self._totals[cases.name] = cases.total
        if len(cases) < cases.total:
            say(f"{cases.name}: {len(cases):,} of {cases.total:,} cases. limit = None takes all.")
        return cases


def _limited_if_local(spec: Any, max_tokens: int) -> Any:
    source, options = split_spec(spec, {})
    if isinstance(source, str) and parse_spec(source)[1] == "hf":
        return {"spec": source, "max_tokens": max_tokens, **options}
    return spec


def _model_of(player: Any) -> Model | None:
    """A model itself, or a doctor's."""
    model = player if isinstance(player, Model) else getattr(player, "model", None)
    return model if isinstance(model, Model) else None


def _row_keys(rows: pd.DataFrame) -> set[tuple[Any, ...]]:
    """Two runs of one model on one case differ in their conditions."""
    columns = rows.reindex(columns=["dataset", "case_id", "model", "conditions"]).astype(str)
    return set(columns.fillna("").itertuples(index=False, name=None))
