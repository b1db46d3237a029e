"""The random weights behind a review's intervals: a Bayesian bootstrap over units.

A plain bootstrap cannot imagine a disagreement that the sample lacks, so ten agreeing labels would
give an interval of no width. Here each limit is found with half a unit more, a phantom that went as
far as it could in that limit's direction. For a proportion this is close to Jeffreys' interval.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from pqalib.stats import RESAMPLES

PHANTOM = 0.5

Numbers = NDArray[np.float64]


def weighted_sums(per_unit: Numbers, seed: int) -> tuple[Numbers, Numbers]:
    """([draw, column] sums of `per_unit` [unit, column], the phantom's weight in each draw)."""
    random = np.random.default_rng(seed)
    blocks = (random.standard_exponential((100, len(per_unit))) for _ in range(RESAMPLES // 100))
    sums = np.concatenate([block @ per_unit for block in blocks])
    return sums, random.standard_gamma(PHANTOM, len(sums))


def typical(sizes: Numbers, weights: Numbers | None = None) -> float:
    """The size of the group that a random member is in, which large groups dominate."""
    members = sizes if weights is None else sizes * weights
    return float(members @ sizes / members.sum()) if members.sum() > 0 else 0.0
