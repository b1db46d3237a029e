"""One call cache and one budget for all workers: the client's, which they ask before each call."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import CancelledError
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from typing import Any, Protocol

from pqalib.errors import InputError, ServiceError
from pqalib.models.cache import Calls, open_cache
from pqalib.models.prices import Price
from pqalib.models.replies import Usage
from pqalib.models.spending import Meter, OverBudget

_reservation: ContextVar[int | None] = ContextVar("pqalib_reservation", default=None)


class Line(Protocol):
    """From a worker to the client's `Accounts`. Messages arrive in the order they were sent."""

    def tell(self, *message: Any) -> None: ...

    def ask(self, kind: str, *arguments: Any) -> tuple[int, Any]:
        """(the question's number, its answer)."""


class RemoteCalls(Calls):
    def __init__(self, client: Line) -> None:
        self._client = client
        self._claimed: dict[str, Any] = {}  # a claim brings its reply along, which saves a trip

    def read(self, keys: Sequence[str]) -> list[Any]:
        try:
            return [self._claimed[key] for key in keys]
        except KeyError:
            return list(self._client.ask("read", keys)[1])

    def write(self, key: str, reply: Any) -> None:
        self._client.tell("write", key, reply)

    @contextmanager
    def hold(self, key: str) -> Iterator[None]:
        number, self._claimed[key] = self._client.ask("claim", key)
        try:
            yield
        finally:
            del self._claimed[key]
            self._client.tell("release", number)


class RemoteMeter(Meter):
    def __init__(self, client: Line) -> None:
        super().__init__()
        self.client = client
        self._calls = RemoteCalls(client)

    @contextmanager
    def running(self) -> Iterator[Meter]:
        with super().running(), self._calls.in_use():
            yield self

    @contextmanager
    def reserve(self, model: str, price: Price | None, at_most: Usage) -> Iterator[None]:
        nested = _reservation.get() is not None
        number, _ = self.client.ask("reserve", model, price, at_most, nested)
        token = _reservation.set(number)
        try:
            yield
        finally:
            _reservation.reset(token)
            self.client.tell("release", number)

    def record(
        self, model: str, kind: str, usage: Usage, price: Price | None, at_most: Usage = Usage()
    ) -> None:
        settles = _reservation.get() if kind == "made" else None
        self.client.tell("record", settles, model, kind, usage, price, at_most)


class Accounts:
    """The client's side, for one worker. Each public method but `close` serves one message."""

    def __init__(
        self, meter: Meter, gates: Mapping[str, threading.Semaphore], send: Callable[..., None]
    ) -> None:
        self._meter, self._gates, self._send = meter, gates, send
        self._cache = open_cache()
        self._held: dict[int, threading.Event] = {}
        self._in_flight: dict[int, tuple[str, Price | None, Usage]] = {}
        self._closed = False
        self._lock = threading.Lock()

    def read(self, number: int, keys: Sequence[str]) -> None:
        self._send("answer", number, self._cache.read(keys), None)

    def write(self, key: str, reply: Any) -> None:
        self._cache.write(key, reply)

    def claim(self, number: int, key: str) -> None:
        @contextmanager
        def claimed() -> Iterator[Any]:
            with self._cache.hold(key):
                yield self._cache.read([key])[0]

        self._hold(number, claimed())

    def reserve(
        self, number: int, model: str, price: Price | None, at_most: Usage, nested: bool
    ) -> None:
        # A call within a call has passed the gate already, and would wait for itself.
        gate = None if nested else self._gates.get(model)

        @contextmanager
        def reserved() -> Iterator[None]:
            with gate or nullcontext(), self._meter.reserve(model, price, at_most):
                yield

        self._hold(number, reserved(), (model, price, at_most))

    def record(self, settles: int | None, *call: Any) -> None:
        with self._lock:
            if not self._closed:
                self._in_flight.pop(-1 if settles is None else settles, None)
                self._meter.record(*call)

    def release(self, number: int) -> None:
        with self._lock:
            self._in_flight.pop(number, None)
            if held := self._held.pop(number, None):
                held.set()

    def close(self) -> None:
        """Calls that were never heard of again may be billed, so they count at their most."""
        with self._lock:
            self._closed = True
            for model, price, at_most in self._in_flight.values():
                self._meter.record(model, "made", Usage(None, None), price, at_most)
            for held in self._held.values():
                held.set()
            self._in_flight, self._held = {}, {}

    def _hold(
        self,
        number: int,
        context: AbstractContextManager[Any],
        call: tuple[str, Price | None, Usage] | None = None,
    ) -> None:
        """Stay in the context, on the worker's behalf, until the worker releases it or is gone."""

        def stay() -> None:
            released = threading.Event()
            try:
                with context as value:
                    with self._lock:
                        if self._closed:
                            return
                        self._held[number] = released
                        if call:
                            self._in_flight[number] = call
                    self._send("answer", number, value, None)
                    released.wait()
            except (OverBudget, InputError, ServiceError, CancelledError) as error:
                self._send("answer", number, None, error)

        threading.Thread(target=stay, daemon=True, name="pqalib-hold").start()
