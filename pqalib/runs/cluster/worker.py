"""The worker's side of a run. The client reaches it through the functions named `pqalib_*`.

Cases run on threads of their own, so their number does not depend on the worker's Dask threads.
"""

from __future__ import annotations

import asyncio
import hashlib
import itertools
import logging
import pickle
import sys
import threading
import time
import traceback
import warnings
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, wait
from pathlib import Path
from typing import Any

import cloudpickle

import pqalib
from pqalib.errors import InputError, PqalibWarning, ServiceError
from pqalib.models.spending import current_meter
from pqalib.resources import editable
from pqalib.runs.cluster.accounts import RemoteMeter
from pqalib.runs.cluster.packing import Residents

Message = tuple[Any, ...]  # its kind, then that kind's arguments

LONGEST_POLL = 1.0
ABANDONED_AFTER = 120.0  # seconds without a poll, after which the client is taken to be dead

_runs: dict[str, _Run] = {}
_residents = Residents()


def pqalib_installed() -> dict[str, str]:
    """What must be the same everywhere. A study folder's own prompts count, where it has any."""
    package = Path(pqalib.__file__).parent
    prompts = [file.relative_to(package) for file in _files(package / "prompts", "*.yaml")]
    return {
        "pqalib": pqalib.__version__,
        "Python": "{}.{}".format(*sys.version_info),
        "pqalib's code": _fingerprint(_files(package, "*.py")),
        **{name.as_posix(): _fingerprint([editable(str(name))]) for name in prompts},
    }


async def pqalib_send(run: str, messages: bytes) -> None:
    for kind, *arguments in pickle.loads(messages):
        if kind == "open":
            _runs[run] = _Run(run, *arguments)
        elif run in _runs:
            getattr(_runs[run], kind)(*arguments)


async def pqalib_poll(run: str) -> bytes | None:
    """What the run has to tell the client, as soon as there is any. None if it was given up."""
    return pickle.dumps(await _runs[run].collect()) if run in _runs else None


class _Run:
    def __init__(self, id: str, functions: list[bytes]) -> None:
        self._id = id
        self._meter = RemoteMeter(self)
        self._functions: list[Callable[[Any], Any]] = []
        self._outbox: list[Message] = []
        self._asked: dict[int, Future[Any]] = {}
        self._numbers = itertools.count()
        self._lock = threading.Lock()
        self._loop, self._news = asyncio.get_running_loop(), asyncio.Event()
        self._polled = time.monotonic()
        _prepare_process()
        _in_background(self._live, functions)

    def tell(self, *message: Any) -> None:
        with self._lock:
            self._outbox.append(message)
            if len(self._outbox) == 1:
                self._loop.call_soon_threadsafe(self._news.set)

    def ask(self, kind: str, *arguments: Any) -> tuple[int, Any]:
        self._meter.check()
        number = next(self._numbers)
        answer = self._asked[number] = Future()
        self.tell(kind, number, *arguments)
        while not wait([answer], timeout=0.2).done:
            self._meter.check()
        return number, answer.result()

    async def collect(self) -> list[Message]:
        timer = self._loop.call_later(LONGEST_POLL, self._news.set)
        await self._news.wait()
        timer.cancel()
        self._news.clear()
        self._polled = time.monotonic()
        with self._lock:
            messages, self._outbox = self._outbox, []
        if ("closed",) in messages:
            _runs.pop(self._id, None)
        return messages

    def work(self, function: int, position: int, thing: bytes) -> None:
        _in_background(self._work, function, position, thing)

    def answer(self, number: int, value: Any, error: Exception | None) -> None:
        asked = self._asked.pop(number)
        asked.set_exception(error) if error else asked.set_result(value)

    def close(self) -> None:
        self._meter.stopped.set()
        self.tell("closed")

    def _live(self, functions: list[bytes]) -> None:
        try:
            with self._meter.running():
                self._functions = _residents.unpack_run(functions, self._id)
            self.tell("ready")
        except BaseException as error:
            self.tell("failed", _sendable(error))
        while not self._meter.stopped.wait(LONGEST_POLL):
            if time.monotonic() - self._polled > ABANDONED_AFTER:
                self._meter.stopped.set()
                _runs.pop(self._id, None)
        _residents.leave(self._id)

    def _work(self, function: int, position: int, thing: bytes) -> None:
        try:
            with self._meter.running():
                result = self._functions[function](_residents.unpack(thing, self._id))
            self.tell("done", position, cloudpickle.dumps(result))
        except BaseException as error:
            if not (isinstance(error, CancelledError) and self._meter.stopped.is_set()):
                self.tell("failed", _sendable(error))


def _files(folder: Path, pattern: str) -> list[Path]:
    found = folder.rglob(pattern)
    return sorted((f for f in found if ".ipynb_checkpoints" not in f.parts), key=Path.as_posix)


def _fingerprint(files: list[Path]) -> str:
    contents = b"".join(file.read_bytes().replace(b"\r\n", b"\n") for file in files)
    return hashlib.sha256(contents).hexdigest()[:12]


def _in_background(work: Callable[..., None], *arguments: Any) -> None:
    threading.Thread(target=work, args=arguments, daemon=True, name="pqalib").start()


def _sendable(error: BaseException) -> bytes:
    """Without its causes: a server's complaint about a key may quote the key."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    error.__cause__ = error.__context__ = error.__traceback__ = None
    try:
        error = pickle.loads(cloudpickle.dumps(error))
    except Exception:
        error = RuntimeError(f"{type(error).__name__}: {error}")
    if not isinstance(error, InputError | ServiceError):
        error.add_note(f"On the worker:\n{frames}")
    return bytes(cloudpickle.dumps(error))


def _prepare_process() -> None:
    logging.getLogger("distributed.worker").addFilter(_not_a_poll)
    warnings.simplefilter("always", PqalibWarning)
    if not isinstance(warnings.showwarning, _WarningsToClient):
        warnings.showwarning = _WarningsToClient(warnings.showwarning)


def _not_a_poll(record: logging.LogRecord) -> bool:
    """Dask would log a line for each exchange with the client."""
    return record.levelno > logging.INFO or "function 'pqalib_" not in record.getMessage()


class _WarningsToClient:
    """A caveat about a number belongs beside the number, and nobody reads a worker's log."""

    def __init__(self, otherwise: Callable[..., None]) -> None:
        self._otherwise = otherwise

    def __call__(self, message: Any, category: type[Warning], *place: Any, **more: Any) -> None:
        meter = current_meter()
        if issubclass(category, PqalibWarning) and isinstance(meter, RemoteMeter):
            meter.client.tell("warning", str(message))
        else:
            self._otherwise(message, category, *place, **more)
