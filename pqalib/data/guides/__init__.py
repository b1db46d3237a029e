"""Scoring guides as examiners type them.

`parsing` runs four steps: `scanning` cuts the text into lines, `nesting` makes a tree of them,
`points` settles what each is worth, and `gates` what each depends on.
"""

from pqalib.data.guides.parsing import parse_rubric
from pqalib.data.guides.printing import format_rubric

__all__ = ["format_rubric", "parse_rubric"]
