"""Each benchmark's name, terms, files and official source."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from pqalib.data.benchmarks import open_questions
from pqalib.data.benchmarks.copy import Copy
from pqalib.data.benchmarks.medquad import medquad
from pqalib.data.download import Remote
from pqalib.data.reading import Reading


@dataclass(frozen=True, kw_only=True)
class Benchmark:
    title: str
    licence: str
    credit: str  # who labelled it
    homepage: str
    read: Callable[[Copy], Reading] = field(repr=False)
    # For each split, how its files' paths end: one pattern for each known layout.
    splits: Mapping[str, tuple[str, ...]] = field(repr=False)
    # What to download for a split, or for a file that `locate` is asked for.
    downloads: Mapping[str, tuple[Remote, ...]] = field(default_factory=dict, repr=False)
    manual: str = ""  # the step to take where there is no download
    folder: str = ""  # under PQALIB_DATA, where that is not the benchmark's name


BENCHMARKS: dict[str, Benchmark] = {
    "kqa": Benchmark(
        title="K-QA",
        licence="MIT",
        credit="physicians",
        homepage="https://github.com/Itaymanes/K-QA",
        read=open_questions.kqa,
        splits={"test": ("questions_w_answers.jsonl",)},
    ),
    "medquad": Benchmark(
        title="MedQuAD",
        licence="CC BY 4.0",
        credit="NIH",
        homepage="https://github.com/abachaa/MedQuAD",
        read=medquad,
        splits={"test": ("*.xml",)},
    ),
}
