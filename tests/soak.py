"""A long run against a server that often fails, killed on the way. benchmarks/soak.py sizes it up.

Run as a module, this is the process that gets killed.
"""

import json
import os
import random
import subprocess
import sys
import threading
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import pqalib
from tests.samples import open_cases
from tests.server import Raw, Server, completion, error, examinee, last_text

ROOT = Path(__file__).parent.parent
TIMEOUT = 5
FAULTS = {
    "429": error(429, "Rate limit reached", Retry_After_Ms=10),
    "500": error(500, "Internal error"),
    "503": error(503, "Overloaded"),
    "dropped": Raw(None),
    "not JSON": Raw(200, "<html>Bad gateway</html>"),
    "no choices": Raw(200, {"choices": []}),
}
# What a model does with a case, as opposed to what a service does with a call.
OUTCOMES = {
    7: completion("It is asthma and", "length"),
    11: completion(None, "content_filter"),
    13: error(400, "maximum context length exceeded"),
    17: completion(None),
    19: completion("<think>Pneumonia?</think>Asthma, with wheeze."),
}
COMPARED = ["case_id", "status", "reply", "reasoning", "met", "score"]


@dataclass
class Outcome:
    clean: object
    survived: object
    faults: Counter
    repeated: int  # calls that were answered and then made again
    runs: int
    memory: list  # (cases answered, resident MB) in the clean run


def answer(request):
    if request["model"] == "doctor":
        number = int(last_text(request).split()[1])
        return OUTCOMES.get(number % 23, f"Case {number}: {'asthma ' * (number % 2)}salbutamol.")
    return examinee(request)


def start(server, folder, cases, concurrency):
    command = [sys.executable, "-m", "tests.soak", server.url, folder, cases, concurrency]
    environment = {**os.environ, "PQALIB_CACHE": str(folder / "cache")}
    return subprocess.Popen(
        list(map(str, command)), cwd=ROOT, env=environment, stdout=subprocess.PIPE, text=True
    )


def soak(folder, cases, concurrency, kills, failure_rate=0.2, time_outs=False):
    luck, lock = random.Random(0), threading.Lock()
    faults, answered = Counter(), Counter()
    victim = {}

    def flaky(request):
        with lock:
            fault = luck.choice(list(FAULTS)) if luck.random() < failure_rate else None
            fault = "time-out" if fault and time_outs and luck.random() < 0.01 else fault
            faults[fault or "none"] += 1
            if not fault:
                answered[hash(json.dumps(request["messages"]))] += 1
                if len(answered) >= victim.get("at", float("inf")):
                    del victim["at"]
                    victim["process"].kill()
        if fault == "time-out":
            time.sleep(TIMEOUT + 1)
        return FAULTS.get(fault, Raw(None)) if fault else answer(request)

    server = Server(answer, keep_requests=False)
    try:
        printed, _ = start(server, folder / "clean", cases, concurrency).communicate()
        calls, server.script = server.count, flaky
        for run in range(1, kills + 5):
            with lock:
                victim["process"] = process = start(server, folder / "soak", cases, concurrency)
                if run <= kills:
                    victim["at"] = calls * run // (kills + 1)
            process.communicate()
            assert (process.returncode != 0) == (run <= kills)
            if run > kills:
                survived = pqalib.load_results(folder / "soak")
                if not survived.status.isin(["error", "judge_failed"]).any():
                    break
    finally:
        server.close()
    clean = pqalib.load_results(folder / "clean")
    repeated = sum(answered.values()) - len(answered)
    return Outcome(clean[COMPARED], survived[COMPARED], faults, repeated, run, json.loads(printed))


def _work(url, folder, cases, concurrency):
    import psutil

    from pqalib.models.api import endpoint

    endpoint.FIRST_DELAY = 0.01
    doctor = pqalib.load_model("openai:doctor", base_url=url, timeout=TIMEOUT)
    judge = pqalib.load_judge("openai:judge", base_url=url, timeout=TIMEOUT)
    memory, generate = [], doctor.generate

    def watched(messages, **sampling):
        number = int(messages[-1]["content"].split()[1]) + 1
        if number % max(1, int(cases) // 10) == 0:
            memory.append((number, round(psutil.Process().memory_info().rss / 1e6)))
        return generate(messages, **sampling)

    doctor.generate = watched
    pqalib.run_openqa(
        open_cases(int(cases)), doctor, judge, out_dir=folder, concurrency=int(concurrency)
    )
    print(json.dumps(sorted(memory)))


if __name__ == "__main__":
    _work(*sys.argv[1:])
