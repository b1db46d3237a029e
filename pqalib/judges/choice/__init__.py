"""Which option a reply chose. `mentions` finds options in text; `extraction` weighs them."""

from pqalib.judges.choice.extraction import extract_choice

__all__ = ["extract_choice"]
