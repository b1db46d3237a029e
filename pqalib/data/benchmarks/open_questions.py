"""Benchmarks of questions that are answered in prose."""

from __future__ import annotations

from pqalib.cases import OpenCase
from pqalib.data.benchmarks.copy import Copy
from pqalib.data.benchmarks.rows import Row, collect, rows
from pqalib.data.reading import Reading
from pqalib.rubric import Rubric


def kqa(copy: Copy) -> Reading:
    def case(number: int, row: Row) -> OpenCase:
        return OpenCase(
            id=f"kqa-{number}",
            question=row["Question"].strip(),
            rubric=Rubric.flat((s.strip(), 1) for s in row["Must_have"] if s.strip()),
            reference=row["Free_form_answer"].strip(),
            language="en",
        )

    return collect(rows(copy.files), case)
