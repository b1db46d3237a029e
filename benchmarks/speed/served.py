"""Many cases on a slow server, against the ideal and Inspect. Run by itself, this is the server."""

import subprocess
import sys
import time
import zlib

import pqalib
from tests.server import Server, completion, last_text

LATENCY, CONCURRENCY = 0.5, 64


def api(bench, repeats):
    # Here, so that the server does not import torch.
    from benchmarks.speed.harness import ROOT, Result, cold_cache, matches, timed
    from benchmarks.speed.scale import exam

    cases = exam(128 if bench.small else 2000)
    ours, theirs, own, other = [], [], [], []
    # In a process of its own, so that it takes no turns with either client's threads.
    command, pipe = [sys.executable, "-m", __name__], subprocess.PIPE
    with subprocess.Popen(command, cwd=ROOT, stdin=pipe, stdout=pipe, text=True) as server:
        url = server.stdout.readline().strip()
        assert url.startswith("http://127.0.0.1:")
        for _ in range(repeats):
            with cold_cache() as folder:
                model = pqalib.load_model("openai:scripted", base_url=url)
                model.generate("Warm up")
                options = {"out_dir": folder, "concurrency": CONCURRENCY}
                seconds, table = timed(pqalib.run_mcq, cases, model, **options)
            ours.append(seconds)
            own += list(table.reply)
            asked = {"questions": [messages[0]["content"] for messages in table.messages]}
            seconds, replies = bench.peer("inspect_api", url=url, concurrency=CONCURRENCY, **asked)
            theirs.append(seconds)
            other += replies
    work = f"{len(cases):,} API cases, {LATENCY * 1000:.0f} ms latency, concurrency {CONCURRENCY}"
    ideal = [len(cases) * LATENCY / CONCURRENCY] * repeats
    return [
        Result(work, "the ideal", ours, ideal, "85%", as_share=True),
        Result("The same", "Inspect", ours, theirs, "above 1×", **matches(own, other, "replies")),
    ]


def _answer(request):
    time.sleep(LATENCY)
    reply = completion(f"The answer is {'ABCD'[zlib.crc32(last_text(request).encode()) % 4]}.")
    reply.body["usage"]["total_tokens"] = sum(reply.body["usage"].values())  # Inspect needs it
    return reply


if __name__ == "__main__":
    print(Server(_answer, keep_requests=False).url, flush=True)
    sys.stdin.read()  # until the benchmark closes the pipe
