"""A run's models, roles and data in words, for the methods paragraph."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from pqalib.views.gallery import portable
from pqalib.views.report.captions import and_list
from pqalib.views.report.reading import Run

_SETTINGS = {
    "dtype": "{}",
    "temperature": "temperature {:g}",
    "top_p": "top-p {:g}",
    "top_k": "top-k {}",
    "seed": "seed {}",
    "reasoning_effort": "reasoning effort {}",
    "frequency_penalty": "frequency penalty {:g}",
    "presence_penalty": "presence penalty {:g}",
    "max_tokens": "at most {:,} tokens a reply",
    "protocol": "{} protocol",
    "threshold": "threshold {:g}",
    "questions": "{} candidate questions a round",
    "diseases": "a differential of {}",
    "rule": "selection rule {}",
    "update": "update rule {}",
}
# The roles whose calls depend on a model's `elicitation`. So do those of APP's doctor.
_ELICITING = ("judge", "assessor", "rater")
_ELICITED = {
    "logits": "elicitation from token probabilities",
    "stated": "elicitation from what it stated",
}


def naming(runs: Sequence[Run], column: str, one: str, several: str) -> str:
    values = values_of(runs, column)
    return f", {several if len(values) > 1 else one} {and_list(values)}" if values else ""


def who_ran_what(runs: Sequence[Run]) -> list[tuple[str, list[Run]]]:
    """Models share a sentence only if they met the same data under the same settings."""
    by_model: dict[str, list[Run]] = {}
    known: dict[str, str] = {}
    for run in runs:
        if (full := _answerer(run)) != run.labels["model"]:
            known.setdefault(run.labels["model"], full)
    for run in runs:
        # Answers that were graded again name their model and say no more of it.
        by_model.setdefault(known.get(name := _answerer(run), name), []).append(run)
    alike: dict[tuple[str, frozenset[str]], list[str]] = {}
    for model, own in by_model.items():
        alike.setdefault((data_of(own), frozenset(values_of(own, "setting"))), []).append(model)
    return [(and_list(models), by_model[models[0]]) for models in alike.values()]


def _answerer(run: Run) -> str:
    """With the settings that were really used, where a server would not take those asked for."""
    model = dict(
        run.header.get("doctor") or run.header.get("model") or {"name": run.labels["model"]}
    )
    used = [each for each in run.table.get("sampling", ()) if each and isinstance(each, dict)]
    refused = [
        name
        for name in ("temperature", "top_p", "seed")
        if name in model.get("asked", ())
        or (name in model and any(name not in settings for settings in used))
    ]
    kept = {name: value for name, value in model.items() if name not in refused}
    return described(kept, [f"the server's own {name}" for name in refused], "rule" in model)


def described(model: Mapping[str, Any], more: Sequence[str] = (), elicited: bool = False) -> str:
    model = portable(dict(model))
    source = str(model.get("id") or model.get("model") or "").removeprefix("hf:")
    name = model.get("name") or source
    facts = [source.removeprefix("openai:")] if source.removeprefix("openai:") != name else []
    if source.startswith("openai:"):
        facts.append("through an OpenAI-compatible API")
    if model.get("revision"):
        facts.append(f"revision {_short(str(model['revision']))}")
    if parts := model.get("members") or model.get("models"):
        members = and_list(described(part, elicited=elicited) for part in parts)
        facts.append(f"{'a jury' if 'members' in model else 'made'} of {members}")
    facts += [
        form.format(model[key]) for key, form in _SETTINGS.items() if model.get(key) is not None
    ]
    facts += [_ELICITED.get(model.get("elicitation", ""), "")] * elicited
    details = ", ".join(filter(None, [*facts, *more]))
    return f"{name} ({details})" if details else str(name)


def _short(revision: str) -> str:
    is_hash = len(revision) >= 40 and not revision.strip("0123456789abcdef")
    return revision[:12] if is_hash else revision


def players_of(runs: Sequence[Run], role: str) -> str:
    players = (run.header[role] for run in runs if run.header.get(role))
    return and_list(distinct(described(each, elicited=role in _ELICITING) for each in players))


def data_of(runs: Sequence[Run]) -> str:
    sizes: dict[str, set[int]] = {}
    for run in runs:
        for name, count in run.table.groupby("dataset")["case_id"].nunique().items():
            sizes.setdefault(str(name) or "cases", set()).add(int(count))
    return and_list(
        f"{name} (n = {' or '.join(f'{n:,}' for n in sorted(counts))})"
        for name, counts in sizes.items()
    )


def values_of(runs: Sequence[Run], column: str) -> list[Any]:
    tables = (run.table for run in runs if column in run.table)
    return distinct(value for table in tables for value in table[column].dropna().unique())


def distinct(values: Iterable[Any]) -> list[Any]:
    return [value for value in dict.fromkeys(values) if value is not None and value != ""]
