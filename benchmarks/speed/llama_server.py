"""A 2B model through `hf:`, against the same model on a llama-server that you have just started.

The two differ in precision, so their texts differ. Every reply has the same short limit, which
keeps the work alike, and each repeat takes other cases, since the server keeps what it has read.
"""

import json
import os
import warnings
from dataclasses import replace
from pathlib import Path
from urllib.request import urlopen

import pqalib
from benchmarks.speed.harness import Result, cold_cache, timed
from pqalib.dialogue import Doctor, Patient
from pqalib.status import SCORED

MODEL = "ibm-granite/granite-3.3-2b-instruct"
ADDRESS = "LLAMA_SERVER"  # such as http://127.0.0.1:8081
CASES = {"full": 8, "brief": 2, "small": 1}
ITEMS, ROUNDS, TOKENS = 3, 2, 32


def llama_server(bench, repeats):
    if not (url := os.environ.get(ADDRESS)):
        raise RuntimeError(f"Serve {MODEL} with llama-server, and set {ADDRESS} to its address.")
    with urlopen(f"{url}/props") as reply:
        server = json.load(reply)
    alike = {"max_tokens": TOKENS, "elicitation": "logits"}
    ours = pqalib.load_model(f"hf:{MODEL}", device="cpu", dtype="float32", **alike)
    served = {"base_url": f"{url}/v1", "concurrency": server["total_slots"], "timeout": 1800}
    theirs = pqalib.load_model(f"openai:{Path(MODEL).name}", **served, **alike)
    with cold_cache():
        for model in ours, theirs:
            model.generate("Warm up", max_tokens=2)
    against = f"llama-server, {Path(server['model_path']).stem}; ours computes in float32"
    count = CASES[bench.size]
    works = {
        f"{count} answers of {TOKENS} tokens, each graded on {ITEMS} items": ("kqa", _graded),
        f"{count} consultations of {ROUNDS} rounds, {TOKENS} tokens a turn": (
            "starter_patients",
            _consulted,
        ),
    }
    results = []
    for work, (dataset, run) in works.items():
        cases = pqalib.load_cases(dataset, limit=count * repeats, language="en")
        seconds, statuses = {ours: [], theirs: []}, []
        for repeat in range(repeats):
            ours._weights.engine.forget()
            for model, own in seconds.items():
                with cold_cache() as folder, warnings.catch_warnings():
                    warnings.simplefilter("ignore", pqalib.PqalibWarning)  # of replies cut off
                    took, rows = timed(run, cases[repeat::repeats], model, folder)
                own.append(took)
                statuses += list(rows.status)
        scored = sum(status in SCORED for status in statuses)
        check = {"check": f"{scored} of {len(statuses)} scored", "agree": scored == len(statuses)}
        results.append(Result(work, against, *seconds.values(), "above 1×", **check))
    ours.unload()
    return results


def _graded(cases, model, folder):
    shortened = [
        replace(case, rubric=pqalib.Rubric.flat((i.text, 1) for i in case.rubric.items[:ITEMS]))
        for case in cases
    ]
    return pqalib.run_openqa(shortened, model, pqalib.load_judge(model), out_dir=folder)


def _consulted(cases, model, folder):
    doctor, patient = Doctor(model, "dialogue"), Patient(model)
    return pqalib.run_consultations(cases, doctor, patient, None, folder, rounds=ROUNDS)
