"""The thread that owns a model, and the plain way to run jobs on it: one at a time."""

from __future__ import annotations

import threading
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Sequence
from typing import Any

import torch

from pqalib.models.local.jobs import Job
from pqalib.models.spending import current_meter


class Engine(ABC):
    """Callers wait while one thread, alive only while there is work, drives the model."""

    def __init__(self, network: Any) -> None:
        self.network = network
        self._waiting: deque[Job] = deque()
        self._lock = threading.Lock()
        self._working = False

    def run(self, jobs: Sequence[Job]) -> None:
        with self._lock:
            self._waiting.extend(jobs)
            if not self._working:
                self._working = True
                threading.Thread(target=self._work, name="pqalib-engine").start()
        meter = current_meter()
        try:
            for job in jobs:
                while not job.done.wait(0.2):
                    meter.check()
                if job.error is not None:
                    raise job.error
        finally:
            for job in jobs:
                job.abandoned = True

    def _work(self) -> None:
        with torch.inference_mode():
            while True:
                with self._lock:
                    self._working = bool(self._waiting) or self._busy()
                    if not self._working:
                        return
                self._step()

    def _busy(self) -> bool:
        return False

    @abstractmethod
    def _step(self) -> None:
        """Do some work. A failure goes to the jobs that it hit, and is never raised here."""


class PlainEngine(Engine):
    """Leaves positions, masks and caches to transformers' `generate`, so any architecture fits."""

    def _step(self) -> None:
        job = self._waiting.popleft()
        try:
            if not job.abandoned:
                self._drive(job)
        except Exception as error:
            job.finish(error)
        else:
            job.finish()

    def _drive(self, job: Job) -> None:
        going = True

        def decide(_ids: torch.Tensor, scores: torch.Tensor) -> torch.Tensor:
            nonlocal going
            going = going and not job.abandoned and job.advance(scores[0])
            forced = torch.full_like(scores, -torch.inf)
            forced[0, job.written[-1] if going else 0] = 0
            return forced

        def ended(ids: torch.Tensor, _scores: torch.Tensor, **_: Any) -> torch.Tensor:
            return torch.tensor([not going], device=ids.device)

        ids = torch.tensor([job.prompt.ids], device=self.network.device)
        inputs = {"attention_mask": torch.ones_like(ids), **self._placed(job.prompt.image_inputs)}
        self.network.generate(
            input_ids=ids,
            **inputs,
            max_new_tokens=job.max_steps,
            do_sample=False,
            logits_processor=[decide],
            stopping_criteria=[ended],
        )

    def _placed(self, inputs: dict[str, Any]) -> dict[str, Any]:
        return {name: on_model(value, self.network) for name, value in inputs.items()}


def on_model(value: Any, network: Any) -> Any:
    if not isinstance(value, torch.Tensor):
        return value
    return value.to(network.device, network.dtype if value.is_floating_point() else value.dtype)


def is_out_of_memory(error: BaseException) -> bool:
    """CUDA has a class for it; MPS and the CPU only say so in words."""
    worded = any(words in str(error) for words in ("out of memory", "can't allocate memory"))
    return isinstance(error, MemoryError | torch.OutOfMemoryError) or worded
