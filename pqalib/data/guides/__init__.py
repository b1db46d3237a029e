"""Scoring guides as examiners type them.

`scanning` cuts the text into lines, `nesting` makes a tree of them, `points` and `gates` settle
what each is worth and what it depends on, and `parsing` builds the rubric.
"""

from pqalib.data.guides.parsing import parse_rubric
from pqalib.data.guides.printing import format_rubric

__all__ = ["format_rubric", "parse_rubric"]
