"""A progress bar where someone is watching, and a few plain lines in a batch log."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

SECONDS_BETWEEN_LINES = 30


def say(message: str) -> None:
    print(message, file=sys.stdout if _kernel() else sys.stderr, flush=True)


@contextmanager
def progress(label: str, total: int) -> Iterator[Callable[[], object]]:
    """Yields the function to call as each piece of work ends."""
    if watched():
        from tqdm.auto import tqdm

        with tqdm(total=total, desc=label, leave=False, unit="case") as bar:
            yield bar.update
        return
    done = 0
    started = last_line = time.monotonic()

    def advance() -> None:
        nonlocal done, last_line
        done += 1
        now = time.monotonic()
        if now - last_line >= SECONDS_BETWEEN_LINES and done < total:
            last_line = now
            say(f"{label}: {done}/{total} after {now - started:.0f} s")

    yield advance


def _kernel() -> object | None:
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return getattr(shell, "kernel", None)


def watched() -> bool:
    # JupyterLab lets a cell ask for input; papermill and nbconvert do not.
    kernel = _kernel()
    return bool(getattr(kernel, "_allow_stdin", False)) if kernel else sys.stderr.isatty()
