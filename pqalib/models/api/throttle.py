"""How many calls a server is sent at once."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from pqalib.models.api.faults import Fault
from pqalib.models.spending import current_meter


class Throttle:
    """Halves the calls in flight at a rate limit, and lets them grow back as calls succeed."""

    def __init__(self) -> None:
        self.limit = float("inf")
        self._in_flight = 0
        self._changed = threading.Condition()

    @contextmanager
    def slot(self) -> Iterator[None]:
        with self._changed:
            while self._in_flight + 1 > self.limit:
                self._changed.wait(0.2)
                current_meter().check()
            self._in_flight += 1
        try:
            yield
        finally:
            with self._changed:
                self._in_flight -= 1
                self._changed.notify()

    def note(self, outcome: object) -> None:
        with self._changed:
            if not isinstance(outcome, Fault):
                self.limit += 0.25
            elif outcome.kind == "rate" and self._in_flight <= self.limit:
                self.limit = max(1, self._in_flight / 2)
