"""Rubric items, consultations and APP's likelihoods, against the same calls made one at a time.

Our calls are recorded and then made again with stock transformers, each from its first token. A
brief run makes only some of them again, and scales their time by the tokens read and written.
"""

import time
import warnings
from contextlib import contextmanager
from functools import cache

import torch
import transformers

import pqalib
from benchmarks.speed.harness import Result, matches, timed
from pqalib.data.knowledge import load_pages
from pqalib.dialogue import Doctor, Patient
from pqalib.dialogue.app.likelihoods import likelihoods
from pqalib.dialogue.app.questions import Question

CALLS_IN_A_BRIEF_REPEAT = 4
TOLERANCE = 1e-3
QUESTIONS = [
    "Do you have a fever?",
    "Does the pain wake you at night?",
    "Have you lost weight without trying?",
    "Are you short of breath on the stairs?",
    "Has anyone in your family had this?",
]


def rubric(bench, repeats):
    count, length = (4, 60) if bench.small else (20, 500)
    cases, chat = pqalib.load_cases("kqa", limit=12), bench.model._runtime.chat
    answer = chat.decode(chat.tokens(" ".join(case.reference for case in cases))[:length])
    items = [(item.text, 1) for case in cases for item in case.rubric.items][:count]
    judge = pqalib.load_judge(bench.model)

    def grade(_folder):
        assert judge.grade(cases[0].question, answer, pqalib.Rubric.flat(items)).status == "ok"

    work = f"{len(items)} rubric items on a {length}-token answer"
    # Our time includes the judge's second pass of each item, on an empty answer; theirs does not.
    on_the_answer = lambda call: answer.strip() in call[0][-1]["content"]  # noqa: E731
    return [_compare(bench, repeats, grade, work, "a full pass per item", "7×", on_the_answer)]


def app_round(bench, repeats):
    asked, diseases, words = (2, 2, 40) if bench.small else (5, 8, 300)  # 300 is APP's default here
    long_enough = [page for page in load_pages("medquad") if len(page.text.split()) >= words]
    chosen = long_enough[:: len(long_enough) // diseases][:diseases]
    pages = {page.title: " ".join(page.text.split()[:words]) for page in chosen}
    # Answers of one token each, so that one pass gives the baseline all of a question's.
    questions = [Question(text, ("Yes", "No", "Sometimes")) for text in QUESTIONS[:asked]]
    work = f"One APP round: {asked} questions, {len(pages)} diseases"

    def estimate(_folder):
        likelihoods(bench.model, questions, pages)

    return [_compare(bench, repeats, estimate, work, "a full pass per question and disease", "5×")]


def consultations(bench, repeats):
    count, rounds, limit = (2, 2, 8) if bench.small else (16, 6, 32)
    cases = pqalib.load_cases("starter_patients", limit=count)

    def consult(folder):
        # Both are greedy, or the two sides could not be checked to say the same.
        doctor, patient = Doctor(bench.model, "dialogue"), Patient(bench.model)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", pqalib.PqalibWarning)  # of turns cut off at the limit
            pqalib.run_consultations(cases, doctor, patient, None, folder, rounds=rounds)

    work = f"{len(cases)} consultations of {rounds} rounds, {limit} tokens a turn"
    against = "one dialogue at a time, its history read again each turn"
    return [_compare(bench, repeats, consult, work, against, "6×", max_tokens=limit)]


def _compare(bench, repeats, run, work, against, goal, counts=lambda _: True, max_tokens=None):
    ours, theirs, own, other = [], [], [], []
    for repeat in range(repeats):
        with bench.cold(max_tokens) as folder, bench.counting() as passes:  # noqa: SIM117
            with _recording(bench.model) as calls:
                ours.append(timed(run, folder)[0])
        calls = sorted(filter(counts, calls), key=lambda call: call[2].usage.input_tokens)
        again = _spread(calls, CALLS_IN_A_BRIEF_REPEAT, repeat, repeats) if bench.brief else calls
        made = [
            _stock_call(bench.folder, messages, options, max_tokens)
            for messages, options, _ in again
        ]
        reading, writing, answers = zip(*made, strict=True)
        theirs.append(
            sum(reading) * _tokens(calls, "input") / _tokens(again, "input")
            + sum(writing) * _tokens(calls, "output") / max(1, _tokens(again, "output"))
        )
        own += [outcome for _, _, outcome in again]
        other += answers
    if len(again) < len(calls):
        against += f" (scaled from {len(again)} of its {len(calls)} calls a repeat)"
    note = (
        f"We read {sum(map(sum, passes)):,} positions in {len(passes):,} passes; the baseline's "
        f"{len(calls)} calls read {_tokens(calls, 'input'):,} "
        f"and write {_tokens(calls, 'output'):,}."
    )
    return Result(work, against, ours, theirs, goal, notes=[note], **_agreement(own, other))


def _agreement(own, other):
    if isinstance(other[0], str):
        return matches([reply.text for reply in own], other, "turns")
    own = [list(choice) for choice in own]
    verdicts = matches(*([p.index(max(p)) for p in side] for side in (own, other)), "verdicts")
    gap = float((torch.tensor(own) - torch.tensor(other)).abs().max())
    check = f"{verdicts['check']}; probabilities within {gap:.0e}"
    return {"check": check, "agree": verdicts["agree"] and gap < TOLERANCE}


def _spread(calls, count, repeat, repeats):
    """Evenly from the shortest to the longest, and others in each repeat."""
    stride = max(1, len(calls) / count)
    offset = stride * (repeat + 0.5) / repeats
    return [calls[int(offset + n * stride)] for n in range(min(count, len(calls)))]


def _tokens(calls, kind):
    return sum(getattr(outcome.usage, f"{kind}_tokens") for _, _, outcome in calls)


@contextmanager
def _recording(model):
    """Yields a list that receives (messages, options or None, outcome) for each call made."""
    calls, generate, choose = [], model.generate, model.choose

    def noted(messages, options, outcome):
        if not outcome.cached:
            bare = isinstance(messages, str)
            turns = [{"role": "user", "content": messages}] if bare else messages
            turns = [{"role": turn["role"], "content": turn["content"]} for turn in turns]
            calls.append((turns, options, outcome))
        return outcome

    model.generate = lambda messages, **more: noted(messages, None, generate(messages, **more))
    model.choose = lambda messages, options: noted(messages, options, choose(messages, options))
    try:
        yield calls
    finally:
        del model.generate, model.choose


@cache
def _stock(folder):
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    network = transformers.AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float32)
    network.generate(**tokenizer("Warm up", return_tensors="pt"), max_new_tokens=2, do_sample=False)
    return tokenizer, network


@torch.inference_mode()
def _stock_call(folder, messages, options, max_tokens):
    """(seconds to read the prompt, seconds to write, the text or the options' probabilities)."""
    tokenizer, network = _stock(folder)
    started = time.perf_counter()
    inputs = tokenizer.apply_chat_template(
        messages, add_generation_prompt=True, return_tensors="pt"
    )
    if options:
        tokens = [only for (only,) in tokenizer(list(options), add_special_tokens=False).input_ids]
        logits = network(**inputs, logits_to_keep=1, use_cache=False).logits[0, -1]
        return time.perf_counter() - started, 0, logits[tokens].softmax(0).tolist()
    steps = []
    ids = network.generate(
        **inputs,
        max_new_tokens=max_tokens,
        do_sample=False,
        logits_processor=[lambda _, scores: steps.append(time.perf_counter()) or scores],
    )
    text = tokenizer.decode(ids[0, inputs.input_ids.shape[1] :], skip_special_tokens=True)
    return steps[0] - started, time.perf_counter() - steps[0], text.strip()
