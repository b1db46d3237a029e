"""The client's side: submits chunks of cases as Dask tasks, and answers them until they end."""

from __future__ import annotations

import math
import pickle
import time
import uuid
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from queue import Empty, SimpleQueue
from typing import Any

import dask
from dask.utils import parse_timedelta
from distributed import Client, Future, KilledWorker

from pqalib.errors import InputError, ServiceError, warn
from pqalib.models.spending import Meter
from pqalib.runs.cluster.coordinator import Coordinator
from pqalib.runs.cluster.packing import REINSTALL, check_installation, installation, pack_functions
from pqalib.runs.progress import progress

BATCHES_IN_A_CHUNK = 4
_RESUME = "and run again: the calls made so far are cached."
_STOPPED = f"The Dask scheduler has stopped, or has cancelled the run. Start it, {_RESUME}"


@contextmanager
def on_cluster(
    scheduler: Any, functions: Sequence[Callable[[Any], Any]], meter: Meter
) -> Iterator[ClusterRun]:
    with closing(_connect(scheduler)) as client:
        # Each task checks its worker too, but by then the others have begun to spend.
        errors = client.run(check_installation, installation(), on_error="return")
        for address, error in errors.items():
            if isinstance(error, ImportError | AttributeError):
                raise ServiceError(f"The Dask worker {address} lacks this pqalib. {REINSTALL}")
            if isinstance(error, ServiceError):
                raise ServiceError(f"On the Dask worker {address}: {error}")
        run = ClusterRun(client, getattr(scheduler, "cluster", None), functions, meter)
        topics = (client.id, "all")  # the tasks' messages, and news of workers that die
        for topic in topics:
            client.subscribe_topic(topic, lambda event: run.inbox.put(event[1]))
        try:
            yield run
        finally:
            if client.status == "running":
                for topic in topics:
                    client.unsubscribe_topic(topic)


def _connect(scheduler: Any) -> Client:
    """A client of the run's own: closing it cancels the run's tasks, and no others."""
    security = None
    if isinstance(scheduler, Client) and not scheduler.asynchronous:
        if scheduler.status != "running":
            raise ServiceError(f"The Dask client is {scheduler.status}; make a new one.")
        scheduler, security = scheduler.scheduler.address, scheduler.security
    if not isinstance(scheduler, str) or not scheduler.strip():
        raise InputError(
            'scheduler is an address such as "tcp://HOST:8786", a blocking distributed.Client, '
            f"or None, not {scheduler!r}."
        )
    try:
        return Client(scheduler.strip(), security=security, name="pqalib", set_as_default=False)
    except (ValueError, TypeError) as error:
        raise InputError(f"Cannot use {scheduler!r} as a Dask scheduler: {error}") from error
    except OSError as error:
        raise ServiceError(
            f"No Dask scheduler answers at {scheduler}. Start one, or run without scheduler=."
        ) from error


class ClusterRun:
    def __init__(
        self, client: Client, cluster: Any, functions: Sequence[Callable[[Any], Any]], meter: Meter
    ) -> None:
        self._client, self._cluster, self._meter = client, cluster, meter
        self._functions, self._packed = list(functions), pack_functions(functions)
        self._warned: set[str] = set()
        self.inbox: SimpleQueue[Any] = SimpleQueue()  # events, and futures as they finish

    def as_finished(
        self, function: Callable[[Any], Any], things: Sequence[Any], label: str, concurrency: int
    ) -> Generator[tuple[int, Any], None, None]:
        """A local model gets `concurrency` cases on each worker; a server, that many in all."""
        index, stage = self._functions.index(function), f"pqalib-{uuid.uuid4().hex}"
        coordinator = Coordinator(self._client, self._meter, self._packed, index, concurrency)
        coordinator.cases = {(stage, position): thing for position, thing in enumerate(things)}
        futures = self._submit(stage, index, len(things), concurrency)
        try:
            with progress(label, len(things)) as advance:
                while futures:
                    match self._receive(coordinator):
                        case Future() as future:
                            self._check(futures.pop(future.key))
                        case ("done", _, case, result) if case in coordinator.cases:
                            del coordinator.cases[case]
                            yield case[1], pickle.loads(result)
                            advance()
                        case ("warning", _, text) if text not in self._warned:
                            self._warned.add(text)
                            warn(text)
                        case message:
                            coordinator.handle(message)
        except BaseException:
            self._meter.stopped.set()
            while not self.inbox.empty():  # it may hold replies that were paid for
                coordinator.handle(self._receive(coordinator))
            raise
        finally:
            coordinator.close()

    def _submit(self, stage: str, index: int, count: int, concurrency: int) -> dict[Any, Future]:
        def run_chunk(*arguments: Any) -> None:
            # A nested function is sent by value, so the scheduler needs no pqalib.
            from pqalib.runs.cluster import worker

            worker.run_chunk(*arguments)

        share = math.ceil(count / max(2, len(self._client.nthreads())))
        size, futures = min(share, BATCHES_IN_A_CHUNK * concurrency) or 1, {}
        for start in range(0, count, size):
            key, chunk = (stage, start), range(count)[start : start + size]
            arguments = (self._client.id, stage, index, chunk, concurrency)
            futures[key] = self._client.submit(run_chunk, *arguments, key=key, priority=-start)
            futures[key].add_done_callback(self.inbox.put)
        return futures

    def _receive(self, coordinator: Coordinator) -> Any:
        patience = parse_timedelta(dask.config.get("distributed.comm.timeouts.connect"))
        began = time.monotonic()
        while True:
            try:
                if self.inbox.empty():
                    coordinator.answer()
                message = self.inbox.get(timeout=0.2)
                return pickle.loads(message) if isinstance(message, bytes) else message
            except Empty:
                # Workers that were asked for may wait in a batch queue for hours.
                if time.monotonic() - began < patience or getattr(self._cluster, "requested", ()):
                    continue
                if not self._client.nthreads():
                    raise ServiceError(
                        f"The Dask scheduler has had no workers for {patience:g} s. "
                        f"Start some, {_RESUME}"
                    ) from None
                began = time.monotonic()
            except OSError as error:
                raise ServiceError(_STOPPED) from error

    def _check(self, future: Future) -> None:
        if future.cancelled():
            raise ServiceError(_STOPPED)
        error = future.exception() if future.status == "error" else None
        if isinstance(error, KilledWorker):
            raise ServiceError(
                f"Dask gave up on cases whose workers died, last at {error.last_worker.address}."
                " See its log; if it ran out of memory, raise --memory-limit or lower batch_size."
            )
        if error:
            raise error.with_traceback(future.traceback())
        future.release()
