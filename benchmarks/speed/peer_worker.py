"""Runs in the peers' environment: one JSON request a line in, one JSON reply a line out.

Each function returns its work as a function of no arguments, and only that is timed.
"""

import json
import os
import sys
import tempfile
import time
from functools import cache
from importlib.metadata import version


def versions():
    names = ("lm-eval", "inspect-ai", "torch", "transformers", "tokenizers")
    return lambda: {name: version(name) for name in names}


@cache
def _lm_eval(folder):
    from lm_eval.models.huggingface import HFLM

    model = HFLM(folder, device="cpu", dtype="float32")
    model.loglikelihood(_instances("loglikelihood", [("Warm up", " now")]), disable_tqdm=True)
    return model


def _instances(kind, arguments):
    from lm_eval.api.instance import Instance

    return [Instance(kind, {}, each, number) for number, each in enumerate(arguments)]


def lm_eval_choose(folder, batch_size, chats, options):
    """The likeliest option of each chat."""
    model = _lm_eval(folder)
    model.batch_size_per_gpu = batch_size

    def work():
        pairs = [(model.apply_chat_template(chat), option) for chat in chats for option in options]
        scores = model.loglikelihood(_instances("loglikelihood", pairs), disable_tqdm=True)
        own = [scores[at : at + len(options)] for at in range(0, len(scores), len(options))]
        return [options[each.index(max(each))] for each in own]

    return work


def lm_eval_generate(folder, batch_size, prompts, max_tokens):
    """A prompt is a chat, or bare text."""
    model = _lm_eval(folder)
    model.batch_size_per_gpu = batch_size
    settings = {"do_sample": False, "max_gen_toks": max_tokens, "until": []}

    def work():
        texts = [p if isinstance(p, str) else model.apply_chat_template(p) for p in prompts]
        asked = _instances("generate_until", [(text, settings) for text in texts])
        return model.generate_until(asked, disable_tqdm=True)

    return work


def _inspect(model, questions, scorer=None, **settings):
    import inspect_ai
    from inspect_ai.dataset import Sample

    samples = [Sample(text, id=n + 1, target="A") for n, text in enumerate(questions)]
    with tempfile.TemporaryDirectory() as logs:
        # Without its display, live log and control socket, which only slow it.
        (log,) = inspect_ai.eval(
            inspect_ai.Task(samples, scorer=scorer),
            model,
            log_dir=logs,
            display="none",
            log_realtime=False,
            ctl_server=False,
            **settings,
        )
        if log.status != "success":
            raise RuntimeError(f"Inspect failed: {log.error}")
        return [s.output.completion for s in sorted(log.samples, key=lambda sample: sample.id)]


@cache
def _inspect_model(folder):
    from inspect_ai.model import get_model

    model = get_model("hf/local", model_path=folder, device="cpu", dtype="float32", do_sample=False)
    _inspect(model, ["Warm up"], max_tokens=2, max_connections=1)
    return model


def inspect_generate(folder, batch_size, questions, max_tokens):
    model = _inspect_model(folder)
    return lambda: _inspect(model, questions, max_tokens=max_tokens, max_connections=batch_size)


def inspect_api(url, concurrency, questions):
    from inspect_ai.model import get_model
    from inspect_ai.scorer import pattern

    model = get_model("openai-api/local/scripted", base_url=url, api_key="none", memoize=False)
    scorer = pattern(r"answer is ([A-D])")
    _inspect(model, ["Warm up"], scorer)
    return lambda: _inspect(model, questions, scorer, max_connections=concurrency)


if __name__ == "__main__":
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # whatever a peer prints must not pass for a reply
    for line in sys.stdin:
        name, arguments = json.loads(line)
        work = globals()[name](**arguments)
        started = time.perf_counter()
        answers = work()
        print(json.dumps([time.perf_counter() - started, answers]), file=replies, flush=True)
