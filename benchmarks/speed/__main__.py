"""pqalib beside its peers, on the same work. docs/performance.md has the method.

    make bench [ONLY="ROW ROW:REPEATS"] [REPEATS=n] [SIZE=full|brief|small]

Each row is saved as it ends, beside those of earlier runs with the same setup. The exit status is
1 if a row fails or its answers differ.
"""

import argparse
import json
import os
import platform
import sys
import time
import traceback
from dataclasses import asdict
from functools import partial
from importlib.metadata import version
from pathlib import Path

from benchmarks.speed import exams, llama_server, machine, one_at_a_time, scale, served
from benchmarks.speed.harness import ROOT, Bench, Result

FORMAT_VERSION = 1
ROWS = {
    "one-shot": partial(exams.multiple_choice, setting="one-shot", goal="2.5×"),
    "zero-shot": partial(exams.multiple_choice, setting="zero-shot", goal="1.1×"),
    "generation": exams.generation,
    "rubric": one_at_a_time.rubric,
    "consultations": one_at_a_time.consultations,
    "app": one_at_a_time.app_round,
    "api": served.api,
    "prefill": machine.prefill,
    "import": machine.import_time,
    "scale": scale.scale,
    "int8": exams.int8,
    "llama-server": llama_server.llama_server,
}
REPEATS = {"full": 3, "brief": 2, "small": 1}
ONCE_WHEN_BRIEF = ("scale", "int8", "llama-server")
HEADINGS = ["Work", "Against", "Ours", "Theirs", "Ratio (range)", "Repeats", "Goal", "Check"]


def main():
    size, plan, out = _arguments()
    bench = Bench(size)
    setup = _setup(bench)
    record = json.loads(out.read_text(encoding="utf-8")) if out.exists() else {}
    if (record.get("version"), record.get("setup")) != (FORMAT_VERSION, setup):
        record = {"version": FORMAT_VERSION, "setup": setup, "peers": {}, "rows": {}}
    out.parent.mkdir(parents=True, exist_ok=True)
    failed = []
    try:
        for name, repeats in plan.items():
            started = time.monotonic()
            try:
                results = ROWS[name](bench, repeats)
            except Exception:
                traceback.print_exc()
                results = []  # and an earlier result of this row no longer stands
            if not results or not all(result.agree for result in results):
                failed.append(name)
            record["rows"][name] = [asdict(result) for result in results]
            record["peers"] |= bench.peer_versions
            out.write_text(json.dumps(record, indent=1, ensure_ascii=False), encoding="utf-8")
            print(f"{name} took {time.monotonic() - started:.0f} s")
            print(*(_line(result.cells()) for result in results), sep="\n", flush=True)
    finally:
        bench.close()
    print(f"\n{_markdown(record)}\n\nSaved in {out}")
    return f"Failed: {', '.join(failed)}" if failed else 0


def _arguments():
    parser = argparse.ArgumentParser("benchmarks.speed", description=__doc__.splitlines()[0])
    parser.add_argument("rows", nargs="*", help=f"ROW or ROW:REPEATS, of: {', '.join(ROWS)}")
    parser.add_argument("--repeats", help="by default 3, or 2 when brief")
    parser.add_argument("--out", type=Path, help="by default runs/bench/SIZE.json")
    sizes = parser.add_mutually_exclusive_group()
    for size, meaning in [
        ("full", "time everything (the default)"),
        ("brief", "the same work, but time a stated part where that is fair"),
        ("small", "a smoke test on a few inputs; its ratios mean nothing"),
    ]:
        sizes.add_argument(f"--{size}", dest="size", action="store_const", const=size, help=meaning)
    given = parser.parse_args()
    size, plan = given.size or "full", {}
    usual = [row for row in ROWS if row != "llama-server" or llama_server.ADDRESS in os.environ]
    for row in " ".join(given.rows).replace(",", " ").split() or usual:
        name, _, own = row.partition(":")
        once = size == "brief" and name in ONCE_WHEN_BRIEF
        repeats = str(own or (1 if once else given.repeats or REPEATS[size]))
        if name not in ROWS:
            parser.error(f"there is no row {name!r}; choose from {', '.join(ROWS)}")
        if not repeats.isdecimal() or int(repeats) < 1:
            parser.error(f"repeats must be a whole number from 1, not {repeats!r}")
        plan[name] = int(repeats)
    return size, plan, given.out or ROOT / "runs" / "bench" / f"{size}.json"


def _setup(bench):
    info = Path("/proc/cpuinfo")
    named = info.read_text().partition("model name")[2].partition("\n")[0] if info.exists() else ""
    return {
        "size": bench.size,
        "model": bench.model_id,
        "processor": named.strip("\t: ") or platform.processor(),
        "threads": bench.threads,
        "packages": {name: version(name) for name in ("torch", "transformers")},
    }


def _line(cells):
    return "| " + " | ".join(map(str, cells)) + " |"


def _markdown(record):
    setup = record["setup"]
    results = [(name, Result(**each)) for name in ROWS for each in record["rows"].get(name, ())]
    packages = ", ".join(" ".join(each) for each in (setup["packages"] | record["peers"]).items())
    return "\n".join(
        [
            f"`make bench SIZE={setup['size']}`: {setup['model']} in float32 on "
            f"{setup['processor']}, threads: {setup['threads']}; {packages}.\n",
            _line(HEADINGS),
            "|" + "---|" * len(HEADINGS),
            *(_line(result.cells()) for _, result in results),
            "",
            *(f"- `{name}`: {' '.join(result.notes)}" for name, result in results if result.notes),
        ]
    )


if __name__ == "__main__":
    sys.exit(main())
