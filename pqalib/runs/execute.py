"""One notebook through papermill, in a process of its own.

papermill takes Ctrl-C for itself and reports a dead kernel, after which a study would go on to its
next notebook. From a child process, the interrupt reaches the study too.
"""

from __future__ import annotations

import json
import logging
import os
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any


def execute(
    source: Path, executed: Path, parameters: Mapping[str, Any], environment: Mapping[str, str]
) -> str | None:
    """What went wrong, if anything did. What the cells print goes to standard error."""
    executed.parent.mkdir(parents=True, exist_ok=True)
    child = subprocess.run(
        [sys.executable, "-m", __name__, str(source), str(executed)],
        input=json.dumps(parameters, default=str),
        stdout=subprocess.PIPE,
        encoding="utf-8",
        env={**os.environ, "PYTHONIOENCODING": "utf-8", **environment},
    )
    if child.returncode == 0:
        return None
    return f"{source.stem} failed {child.stdout.strip() or 'outside its cells; see above.'}"


def _main(source: str, executed: str) -> int:
    import papermill
    from nbclient.exceptions import DeadKernelError

    # Its own log would repeat what the cells print.
    logging.getLogger("papermill").setLevel(logging.CRITICAL)
    shown = {"log_output": True, "stdout_file": sys.stderr, "stderr_file": sys.stderr}
    try:
        papermill.execute_notebook(
            source, executed, json.load(sys.stdin), progress_bar=False, **shown
        )
    except papermill.PapermillExecutionError as error:
        opening = error.source.partition("\n")[0][:60]
        print(f"in cell [{error.exec_count}], `{opening}`: {error.ename}: {error.evalue}")
        return 1
    except DeadKernelError:
        print("because its kernel died, perhaps for lack of memory.")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(_main(*sys.argv[1:]))
