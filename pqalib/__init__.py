"""pqalib: how well does a language or vision-language model diagnose patients?

The names in `__all__`, `pqalib.stats` and `pqalib.views` are the public surface.
"""

from __future__ import annotations

import importlib
from typing import Any

__version__ = "0.1.0"

# Names load on first use, so that `import pqalib` costs nothing.
_HOMES = {
    "InputError": "errors",
    "PqalibWarning": "errors",
    "ServiceError": "errors",
    "MCQCase": "cases",
    "OpenCase": "cases",
    "Rubric": "rubric",
    "load_cases": "data.load",
    "parse_rubric": "data.guides",
    "load_model": "models.load",
    "load_models": "models.load",
    "load_results": "runs.results",
    "load_judge": "judges.load",
    "extract_choice": "judges.choice",
    "overlap_scores": "judges.overlap",
    "grade_answers": "exams.openqa",
    "run_openqa": "exams.openqa",
    "run_mcq": "exams.mcq",
}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name in ("stats", "views"):
        return importlib.import_module(f"pqalib.{name}")
    if name not in _HOMES:
        raise AttributeError(f"module 'pqalib' has no attribute {name!r}")
    return getattr(importlib.import_module(f"pqalib.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "stats", "views"]
