"""Prices, and the meter that counts a run's calls, holds it to its budget and stops it."""

from __future__ import annotations

import math
import threading
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

from pqalib.errors import InputError
from pqalib.models.replies import Usage


@dataclass(frozen=True)
class Price:
    """Per million tokens, in any one currency."""

    input: float
    output: float

    @classmethod
    def parse(cls, given: Mapping[str, float] | Sequence[float] | float) -> Price:
        try:
            if isinstance(given, Mapping):
                price = cls(**given)
            else:
                price = cls(*given) if isinstance(given, Sequence) else cls(given, given)
            if price.input >= 0 and price.output >= 0:
                return price
        except TypeError:
            pass
        raise InputError(f"price is (input, output) per million tokens, not {given!r}.")

    def of(self, usage: Usage) -> float | None:
        if usage.input_tokens is None or usage.output_tokens is None:
            return None
        return (usage.input_tokens * self.input + usage.output_tokens * self.output) / 1e6


FREE = Price(0, 0)


def listed_price(model: str, base_url: str) -> Price | None:
    """The provider's list price in dollars, from the table that ships in genai-prices."""
    import genai_prices

    # A small request, so that no long-context tier applies.
    usage = genai_prices.Usage(input_tokens=1000, output_tokens=1000)
    try:
        found = genai_prices.calc_price(usage, model, provider_api_url=base_url)
    except LookupError:
        return None
    return Price(float(found.input_price) * 1000, float(found.output_price) * 1000)


class OverBudget(Exception):
    """The next call could take the run past its budget."""


class Meter:
    """One run's account, shared by all its threads."""

    def __init__(self, budget: float | None = None) -> None:
        if budget is not None and (isinstance(budget, str) or not budget >= 0):
            raise InputError(f"budget must be an amount from 0, or None, not {budget!r}.")
        self.budget = budget
        self.stopped = threading.Event()
        self._changed = threading.Condition()
        self._reserved: list[float] = []
        self._committed = 0.0  # as `cost`, but a call with no token count is taken at its worst
        self._calls = {"made": 0, "cached": 0}
        self._usage = {"made": Usage(), "cached": Usage()}
        self._cost = {"made": 0.0, "cached": 0.0}

    @contextmanager
    def running(self) -> Iterator[Meter]:
        token = _current.set(self)
        try:
            yield self
        finally:
            _current.reset(token)

    def check(self) -> None:
        """End the calling case if the run has been interrupted or has failed."""
        if self.stopped.is_set():
            raise CancelledError

    def sleep(self, seconds: float) -> None:
        self.stopped.wait(seconds)
        self.check()

    @contextmanager
    def reserve(self, name: str, price: Price | None, at_most: Usage) -> Iterator[None]:
        """Set aside the most that a call can cost, so that concurrent calls cannot overspend."""
        self.check()
        if self.budget is None or price == FREE:
            yield
            return
        if price is None:
            raise InputError(
                f"A budget needs the price of {name}: give load_model "
                "price=(input, output) per million tokens, or price=0 for a free server."
            )
        worst = price.of(at_most) or 0.0
        with self._changed:
            while self._committed + sum(self._reserved) + worst > self.budget:
                if not self._reserved:
                    raise OverBudget
                self._changed.wait()
            self._reserved.append(worst)
        try:
            yield
        finally:
            with self._changed:
                self._reserved.remove(worst)
                self._changed.notify_all()

    def record(self, usage: Usage, price: Price | None, at_most: Usage | None = None) -> None:
        """Count a call that was made, or without `at_most` one that the cache answered."""
        kind = "made" if at_most else "cached"
        cost = price.of(usage) if price else None
        with self._changed:
            self._calls[kind] += 1
            self._usage[kind] += usage
            self._cost[kind] += math.nan if cost is None else cost
            if at_most and price:
                self._committed += (price.of(at_most) or 0.0) if cost is None else cost

    def totals(self) -> dict[str, Any]:
        """What was used, and what the cache saved. An unknown cost is None, never 0."""
        return {
            kind: {
                "calls": self._calls[kind],
                "input_tokens": self._usage[kind].input_tokens,
                "output_tokens": self._usage[kind].output_tokens,
                "cost": None if math.isnan(self._cost[kind]) else self._cost[kind],
            }
            for kind in self._calls
        }


_current: ContextVar[Meter | None] = ContextVar("pqalib_meter", default=None)


def current_meter() -> Meter:
    """The meter of the run that this call is part of, or a throwaway one."""
    return _current.get() or Meter()
