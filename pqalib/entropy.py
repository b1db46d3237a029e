"""Bayes' rule and entropy, for choosing the most informative question. Entropies are in bits.

A prior is [..., disease] and a question's likelihood is [..., response, disease], holding
P(r | d). Leading axes broadcast, so one call scores many questions or many patients. A prior may
be any weights, such as counts: it is scaled to sum to 1.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pqalib.errors import InputError, check_choice

__all__ = [
    "RULES",
    "entropy",
    "expected_entropy",
    "information_gain",
    "marginal_entropy",
    "posterior",
    "select_question",
]

RULES = ("expected", "printed", "random")
"""The rules that `select_question` takes."""
_TIE = 1e-10  # bits; smaller differences are rounding

Array = NDArray[np.float64]
Bits = Any  # a float for one distribution, an array over the leading axes for many


def entropy(distribution: ArrayLike) -> Bits:
    """H(D) = -sum_d P(d) log2 P(d), where 0 log 0 = 0."""
    return _bits(_distribution(distribution, "distribution"))


def posterior(prior: ArrayLike, likelihood: ArrayLike) -> Array:
    """P(d | r) = P(r | d) P(d) / sum_d' P(r | d') P(d').

    `likelihood` is [..., disease], for the answer that was given; a whole [response, disease]
    table gives a row per response. An answer that no candidate could give leaves the prior.
    """
    belief, given = _matched(prior, likelihood, axes=1)
    return _updated(belief, given)


def expected_entropy(prior: ArrayLike, likelihood: ArrayLike) -> Bits:
    """H(D | R) = sum_r P(r) H(D | r), with P(r) = sum_d P(r | d) P(d).

    Each disease's column is first scaled to sum to 1; a column of zeros becomes uniform.
    """
    belief, table = _matched(prior, likelihood, axes=2)
    joint = _scaled(table, 1 / table.shape[-2], axis=-2) * belief[..., None, :]
    return (joint.sum(axis=-1) * _bits(_scaled(joint, 0.0))).sum(axis=-1)


def marginal_entropy(prior: ArrayLike, likelihood: ArrayLike) -> Bits:
    """APP's equations 3 to 5 as printed: H(Q), with Q(d) proportional to sum_r P(r | d) P(d).

    Likelihoods are taken as given. Where each disease's column sums to 1, Q is the prior, so
    every question ties.
    """
    belief, table = _matched(prior, likelihood, axes=2)
    return _bits(_updated(belief, table.sum(axis=-2)))


def information_gain(prior: ArrayLike, likelihood: ArrayLike) -> Bits:
    """I(D; R) = H(D) - H(D | R), which lies between 0 and H(D)."""
    left = expected_entropy(prior, likelihood)
    return np.maximum(entropy(prior) - left, 0.0)  # rounding can leave it just under zero


def select_question(
    prior: ArrayLike,
    likelihoods: ArrayLike | Sequence[ArrayLike],
    rule: str = "expected",
    random: np.random.Generator | None = None,
    costs: ArrayLike = 0.0,
) -> int:
    """The position of the question to ask. Of questions that tie, the first is taken.

    `likelihoods` holds a [response, disease] table per question; their numbers of responses may
    differ. "expected" takes the lowest `expected_entropy`, "printed" the lowest
    `marginal_entropy`, and "random" draws from `random` (unseeded if None). `costs`, in bits
    for each question, are added to its entropy first.
    """
    check_choice("rule", rule, RULES)
    belief = _distribution(prior, "prior")
    stacked = isinstance(likelihoods, np.ndarray) and likelihoods.dtype != object
    stacks: list[Array] = []
    if stacked:
        stacks = [_numbers(likelihoods, "likelihood")]
    elif isinstance(likelihoods, Sequence | np.ndarray):
        stacks = [_numbers(table, "likelihood")[None] for table in likelihoods]
    if belief.ndim != 1 or not stacks or any(stack.ndim != 3 for stack in stacks):
        raise InputError(
            "select_question takes one prior and a list of one or more [response, disease] tables."
        )
    # Scored under "random" too, so that every rule refuses the same bad input.
    measure = expected_entropy if rule == "expected" else marginal_entropy
    left = np.concatenate([measure(belief, stack) for stack in stacks])
    if (bits := _numbers(np.atleast_1d(costs), "cost")).shape not in ((1,), left.shape):
        raise InputError(f"Give one cost for each of the {len(left)} questions.")
    left = left + bits
    if rule == "random":
        return int(np.random.default_rng(random).integers(len(left)))
    return int(np.argmax(left <= left.min() + _TIE))


def _bits(distribution: Array) -> Bits:
    logs = np.log2(distribution, out=np.zeros_like(distribution), where=distribution > 0)
    return 0.0 - (distribution * logs).sum(axis=-1)  # not a negation, which would give -0.0


def _updated(belief: Array, likelihood: Array) -> Array:
    # Scaled first, so that a tiny likelihood times a tiny prior does not underflow.
    return _scaled(belief * _scaled(likelihood, 0.0), belief)


def _scaled(weights: Array, otherwise: Array | float, axis: int = -1) -> Array:
    total = weights.sum(axis=axis, keepdims=True)
    return np.where(total > 0, weights / np.where(total > 0, total, 1.0), otherwise)


def _numbers(values: Any, name: str) -> Array:
    try:
        array = np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise InputError(f"The {name} must be numbers, in rows of equal length.") from error
    if array.ndim == 0 or array.size == 0:
        raise InputError(f"The {name} needs one number per disease, not {values!r}.")
    wrong = ~np.isfinite(array) | (array < 0)
    if wrong.any():
        place = np.argwhere(wrong)[0].tolist()
        raise InputError(
            f"The {name} holds {array[wrong][0]} at {place}. Give finite numbers from 0."
        )
    return array


def _distribution(values: ArrayLike, name: str) -> Array:
    weights = _numbers(values, name)
    if not weights.any(axis=-1).all():
        raise InputError(f"The {name} is all zeros. Give at least one disease some weight.")
    return _scaled(weights, 0.0)


def _matched(prior: ArrayLike, likelihood: ArrayLike, axes: int) -> tuple[Array, Array]:
    belief, table = _distribution(prior, "prior"), _numbers(likelihood, "likelihood")
    leading = zip(belief.shape[-2::-1], table.shape[:-axes][::-1], strict=False)
    fits = table.ndim >= axes and table.shape[-1] == belief.shape[-1]
    if not fits or any(a != b and 1 not in (a, b) for a, b in leading):
        layout = "[..., response, disease]" if axes == 2 else "[..., disease]"
        raise InputError(
            f"A likelihood of shape {table.shape} does not fit a prior of shape {belief.shape}. "
            f"Lay it out as {layout}."
        )
    return belief, table
