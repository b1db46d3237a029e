"""The call cache: one SQLite file of JSON replies, shared by threads and processes."""

from __future__ import annotations

import hashlib
import json
import os
import sqlite3
import threading
import weakref
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any

import filelock

from pqalib.errors import ServiceError
from pqalib.resources import cache_dir

FORMAT_VERSION = 1

_open_caches: dict[tuple[int, Path], CallCache] = {}
_opening = threading.Lock()
_in_use: ContextVar[Calls | None] = ContextVar("pqalib_calls", default=None)


def digest(value: Any) -> str:
    """A stable name for a JSON value."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def open_cache() -> Calls:
    """This process's connection to the cache in `PQALIB_CACHE`; on a worker, to its client's."""
    if (calls := _in_use.get()) is not None:
        return calls
    place = (os.getpid(), cache_dir().absolute() / "calls.sqlite")
    with _opening:
        # A user who deletes the file under a live kernel means to start afresh.
        if place not in _open_caches or not place[1].exists():
            _open_caches[place] = CallCache(place[1])
        return _open_caches[place]


class Calls(ABC):
    """Maps a request (any JSON value) to its reply. Only a hash of the request is stored."""

    def get(self, request: Any) -> Any | None:
        return self.get_each([request])[0]

    def get_each(self, requests: Sequence[Any]) -> list[Any]:
        return self.read([digest(request) for request in requests])

    def put(self, request: Any, reply: Any) -> None:
        self.write(digest(request), reply)

    def claim(self, request: Any) -> AbstractContextManager[None]:
        """Make threads with the same request take turns, so that only the first pays for it."""
        return self.hold(digest(request))

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Be what `open_cache` gives to this thread."""
        token = _in_use.set(self)
        try:
            yield
        finally:
            _in_use.reset(token)

    @abstractmethod
    def read(self, keys: Sequence[str]) -> list[Any]: ...

    @abstractmethod
    def write(self, key: str, reply: Any) -> None: ...

    @abstractmethod
    def hold(self, key: str) -> AbstractContextManager[None]: ...


class CallCache(Calls):
    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.Lock()
        self._claims: weakref.WeakValueDictionary[str, Any] = weakref.WeakValueDictionary()
        with self._storage_errors():
            path.parent.mkdir(parents=True, exist_ok=True)
            # SQLite does not wait its turn when two processes switch to WAL at once.
            with filelock.FileLock(path.with_suffix(".lock")):
                self._db = sqlite3.connect(
                    path, timeout=60, isolation_level=None, check_same_thread=False
                )
                weakref.finalize(self, self._db.close)
                self._prepare()

    def read(self, keys: Sequence[str]) -> list[Any]:
        query = "SELECT reply FROM calls WHERE key = ?"
        with self._storage_errors(), self._lock:
            rows = [self._db.execute(query, (key,)).fetchone() for key in keys]
            return [json.loads(row[0]) if row else None for row in rows]

    def write(self, key: str, reply: Any) -> None:
        row = (key, json.dumps(reply))
        with self._storage_errors(), self._lock:
            self._db.execute("INSERT OR REPLACE INTO calls VALUES (?, ?)", row)

    @contextmanager
    def hold(self, key: str) -> Iterator[None]:
        with self._lock:
            turn = self._claims.setdefault(key, threading.Lock())
        with turn:
            yield

    def _prepare(self) -> None:
        (version,) = self._db.execute("PRAGMA user_version").fetchone()
        if version > FORMAT_VERSION:
            raise ServiceError(f"The call cache {self.path} is from a newer pqalib; upgrade it.")
        self._db.execute("PRAGMA journal_mode = WAL")
        self._db.execute("PRAGMA synchronous = NORMAL")
        self._db.execute("CREATE TABLE IF NOT EXISTS calls (key TEXT PRIMARY KEY, reply TEXT)")
        self._db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")

    @contextmanager
    def _storage_errors(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.OperationalError, OSError) as error:
            raise ServiceError(
                f"Cannot use the call cache {self.path}: {error}. "
                "Free some space, or set PQALIB_CACHE to a writable folder on a local disk."
            ) from error
        except (sqlite3.DatabaseError, json.JSONDecodeError) as error:
            raise ServiceError(
                f"The call cache {self.path} is damaged: {error}. "
                "Move it away to start a new one; result files are not affected."
            ) from error
