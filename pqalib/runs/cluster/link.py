"""The client's line to one worker. It goes through the scheduler, so the client opens no port."""

from __future__ import annotations

import pickle
import threading
import uuid
from collections.abc import Callable, Mapping
from concurrent.futures import CancelledError
from queue import SimpleQueue
from typing import Any

from pqalib.errors import InputError, ServiceError
from pqalib.models.spending import Meter
from pqalib.runs.cluster.accounts import Accounts
from pqalib.runs.cluster.worker import Message, pqalib_installed, pqalib_poll, pqalib_send

_FOR_ACCOUNTS = ("read", "write", "claim", "reserve", "record", "release")


class Link:
    """Serves the worker's calls itself, and puts all other news in `events` as (link, *message)."""

    def __init__(
        self,
        client: Any,
        address: str,
        functions: list[bytes],
        meter: Meter,
        gates: Mapping[str, threading.Semaphore],
        events: SimpleQueue[Message],
    ) -> None:
        self.address = address
        self.ended = threading.Event()
        self._client, self._events = client, events
        self._run = uuid.uuid4().hex
        self._outbox: SimpleQueue[Message | None] = SimpleQueue()
        self._accounts = Accounts(meter, gates, self.send)
        self._start(lambda: self._listen(functions))

    def send(self, *message: Any) -> None:
        self._outbox.put(message)

    def end(self) -> None:
        self._accounts.close()
        self.ended.set()
        self._outbox.put(None)

    def _start(self, work: Callable[[], None]) -> None:
        def guarded() -> None:
            try:
                work()
            except (InputError, ServiceError) as error:
                self._events.put((self, "raised", error))
            except (OSError, CancelledError):
                self._events.put((self, "lost"))
            except Exception as error:
                failure = ServiceError(f"The Dask worker {self.address} failed: {error!r}")
                self._events.put((self, "raised", failure))
            self.end()

        threading.Thread(target=guarded, daemon=True, name="pqalib-link").start()

    def _call(self, function: Callable[..., Any], *arguments: Any) -> Any:
        return self._client.run(function, *arguments, workers=[self.address])[self.address]

    def _listen(self, functions: list[bytes]) -> None:
        self._check_installation()
        if self.ended.is_set():
            return
        self._call(pqalib_send, self._run, pickle.dumps([("open", functions)]))
        self._start(self._speak)
        while not self.ended.is_set():
            if (polled := self._call(pqalib_poll, self._run)) is None:
                raise ConnectionResetError
            for kind, *arguments in pickle.loads(polled):
                if kind == "closed":
                    return
                if kind in _FOR_ACCOUNTS:
                    getattr(self._accounts, kind)(*arguments)
                else:
                    self._events.put((self, kind, *arguments))

    def _speak(self) -> None:
        while True:
            waiting = [self._outbox.get()]
            while not self._outbox.empty():
                waiting.append(self._outbox.get())
            # A link that has ended grants nothing more, but still stops its worker if it can.
            ended = None in waiting
            self._call(pqalib_send, self._run, pickle.dumps([("close",)] if ended else waiting))
            if ended:
                return

    def _check_installation(self) -> None:
        mend = "Install the same on the client and every worker, and restart the workers."
        try:
            there = self._call(pqalib_installed)
        except (ImportError, AttributeError) as error:
            raise ServiceError(
                f"The Dask worker {self.address} lacks this pqalib ({error}). {mend}"
            ) from None
        for what, here in pqalib_installed().items():
            if there.get(what) != here:
                if what.startswith("prompts/"):
                    mend = "Start the workers in the study's folder, or in a copy of it."
                raise ServiceError(
                    f"The Dask worker {self.address} differs in {what}: it has {there.get(what)}, "
                    f"and the client {here}. {mend}"
                )
