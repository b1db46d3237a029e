"""The one runner: an experiment is a function of one case, mapped over threads or a cluster."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import closing, contextmanager
from contextvars import copy_context
from functools import partial
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from pqalib.errors import InputError, check_count
from pqalib.models.spending import Meter
from pqalib.runs.progress import progress

if TYPE_CHECKING:
    from distributed import Client

T = TypeVar("T")
R = TypeVar("R")

Scheduler: TypeAlias = "str | Client | None"  # a Dask scheduler; None to work on threads here
# (function, things, label, concurrency) -> (position, result) as each ends
Mapper = Callable[
    [Callable[[Any], Any], Sequence[Any], str, int], Generator[tuple[int, Any], None, None]
]

DEFAULT_CONCURRENCY = 8


def map_cases(
    function: Callable[[T], R],
    things: Sequence[T],
    *,
    label: str = "",
    concurrency: int | None = None,
    meter: Meter | None = None,
    scheduler: Scheduler = None,
) -> list[R]:
    """`function` of each thing, in their order."""
    workers = check_count(
        "concurrency", DEFAULT_CONCURRENCY if concurrency is None else concurrency
    )
    with (
        mapper([function], meter or Meter(), scheduler) as mapped,
        closing(mapped(function, things, label, workers)) as finished,
    ):
        done = dict(finished)
    return [done[position] for position in range(len(things))]


@contextmanager
def mapper(
    functions: Sequence[Callable[[Any], Any]], meter: Meter, scheduler: Scheduler = None
) -> Iterator[Mapper]:
    """What maps any of these functions over cases: on the scheduler's workers, or on threads."""
    # A dry run calls no model, and is wanted before a cluster is paid for.
    if scheduler is None or meter.dry_run:
        yield partial(_on_threads, meter)
        return
    try:
        import distributed  # noqa: F401
    except ImportError as error:
        raise InputError('scheduler= needs Dask: pip install "pqalib[cluster]".') from error
    from pqalib.runs.cluster.client import on_cluster

    with on_cluster(scheduler, functions, meter) as cluster:
        yield cluster.as_finished


def _on_threads(
    meter: Meter, function: Callable[[T], R], things: Sequence[T], label: str, workers: int
) -> Generator[tuple[int, R], None, None]:
    """(position, result) as each ends. An exception or an interrupt stops the rest at once."""

    def work(position: int) -> tuple[int, R]:
        with meter.running():
            meter.check()
            return position, function(things[position])

    positions = iter(range(len(things)))
    executor = ThreadPoolExecutor(workers, thread_name_prefix="pqalib")
    pending: set[Future[tuple[int, R]]] = set()
    try:
        with progress(label, len(things)) as advance:
            while True:
                # A short queue keeps the workers fed without holding a future for every case.
                for position in itertools.islice(positions, 2 * workers - len(pending)):
                    pending.add(executor.submit(work, position))
                if not pending:
                    return
                finished, pending = wait(pending, timeout=1, return_when=FIRST_COMPLETED)
                for future in sorted(finished, key=lambda future: bool(future.exception())):
                    yield future.result()
                    advance()
    except BaseException:
        meter.stopped.set()
        raise
    finally:
        executor.shutdown(wait=False, cancel_futures=True)


def in_parallel(
    function: Callable[[T], R], things: Sequence[T], workers: int, meter: Meter
) -> list[R]:
    """Several calls for one case at once, on the account of the run that the case belongs to."""

    def work(thing: T) -> R:
        with meter.running():
            return function(thing)

    with ThreadPoolExecutor(workers, thread_name_prefix="pqalib") as executor:
        # Each thread gets this one's context, so that the case's row knows of its prompts.
        calls = [executor.submit(copy_context().run, work, thing) for thing in things]
        return [call.result() for call in calls]
