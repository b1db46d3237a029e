"""Questions that have a key: multiple choice, and the short answers of VQA benchmarks."""

from __future__ import annotations

import random
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from pqalib.cases import Case, MCQCase, OpenCase
from pqalib.errors import InputError, check_choice
from pqalib.exams import asking, controls
from pqalib.exams.settings import Setting, SettingSpec, load_setting
from pqalib.judges.choice import extract_choice
from pqalib.judges.extractor import extract_with_model
from pqalib.judges.short_answer import short_answer_scores
from pqalib.models.base import Model, Sampling, seed_of
from pqalib.models.load import Spec, load_model
from pqalib.models.replies import Reply, Usage
from pqalib.models.spending import Allowance
from pqalib.prompts import prompt
from pqalib.runs import Experiment, OutDir, Row, Scheduler, checked_cases, evaluate
from pqalib.status import SCORED

SETTINGS = ("zero-shot", "one-shot", "cot")
METHODS = ("generate", "logits")
EXTRACTORS = ("rules", "rules+llm", "llm")
_COLUMNS = dict.fromkeys(
    "choice answer correct chance task token_f1 options shown_as shown_choice "
    "probabilities read_by".split()
)
_FINAL_ANSWER = re.compile(r"(?:answer|答案)\W{0,3}(?:is\b|[:：是为])\s*", re.IGNORECASE)


def run_mcq(
    cases: Iterable[Case],
    model: Model | Spec,
    setting: SettingSpec = "zero-shot",
    out_dir: OutDir = None,
    *,
    method: str = "generate",
    control: str | None = None,
    extractor: str = "rules",
    extractor_model: Model | Spec | None = None,
    concurrency: int | None = None,
    repeats: int = 1,
    budget: Allowance = None,
    scheduler: Scheduler = None,
) -> pd.DataFrame:
    """Ask and mark each case; one row per case and repeat.

    `setting` is "zero-shot", "one-shot", "cot", or your own mapping of `name`, `system` and
    `template`. `method` "generate" reads the letters out of a written reply, by `extractor`:
    "rules", "llm" (as in the paper) or "rules+llm", where the LLM is `extractor_model` or else the
    model itself. "logits" takes the likeliest letter. `control` is "no-image" or "rotated".
    """
    prompting = load_setting(setting, SETTINGS)
    check_choice("method", method, METHODS)
    check_choice("control", control := control or "none", controls.CONTROLS)
    check_choice("extractor", extractor, EXTRACTORS)
    if extractor_model is not None and extractor == "rules":
        raise InputError('extractor_model needs extractor="llm" or "rules+llm".')
    keyed, answerer = prompting.prepare(_keyed(cases)), load_model(model)
    asking.check_model(answerer, [] if control == "no-image" else keyed, repeats)
    reader = answerer if extractor_model is None else load_model(extractor_model)

    details: dict[str, Any] = {"model": answerer.describe(), "extractor": extractor}
    if extractor != "rules":
        details["extractor_model"] = reader.describe()
    arm = {"model": answerer.name, "setting": prompting.name, "method": method, "control": control}
    experiment = Experiment(
        name="mcq",
        labels=arm,
        details=details | prompting.details(),
        columns=_COLUMNS | asking.REPLY_COLUMNS,
        models=[answerer],
        answer=_Exam(answerer, prompting, method, control, extractor, reader).answer,
    )
    return evaluate(
        keyed,
        experiment,
        out_dir,
        concurrency=concurrency,
        repeats=repeats,
        budget=budget,
        scheduler=scheduler,
    )


@dataclass(frozen=True)
class _Exam:
    model: Model
    setting: Setting
    method: str
    control: str
    extractor: str
    reader: Model

    def answer(self, case: MCQCase | OpenCase, row: Row) -> Row:
        seed = seed_of(self.model, row["repeat"])
        shown = controls.without_images(case) if self.control == "no-image" else case
        if isinstance(shown, MCQCase):
            marked = self._multiple_choice(shown, seed)
        else:
            marked = self._short_answer(shown, seed)
        return {**marked, "context_hash": asking.context_hash(case.example)}

    def _multiple_choice(self, case: MCQCase, seed: Sampling) -> Row:
        rotated = self.control == "rotated"
        order = controls.rotation(case) if rotated else {c: c for c in case.options}
        read = self._written if self.method == "generate" else self._likeliest
        return _marked_choice(case, order, read(controls.reordered(case, order), seed))

    def _written(self, case: MCQCase, seed: Sampling) -> Row:
        messages = self._messages(case, self._instruction(case))
        reply = self.model.generate(messages, **seed)
        columns = {**asking.reply_columns(self.model, messages, reply), "status": reply.status}
        if reply.status not in ("ok", "truncated") or not reply.text:
            return {**columns, "shown_choice": None}
        if self.extractor != "llm":
            # A dry run's filler holds no letter, and is long to search.
            letters = (
                None if reply.planned else extract_choice(reply.text, case.options, case.multi)
            )
            if letters or self.extractor == "rules":
                return {**columns, "shown_choice": letters, "read_by": "rules"}
        own, letters = extract_with_model(
            self.reader, reply.text, case.options, case.multi, case.language
        )
        if own.status != "ok":
            status = "not_run" if own.status == "not_run" else "judge_failed"
            columns |= {"status": status, "detail": f"The extractor failed: {own.detail}"}
        return {**columns, "shown_choice": letters, "read_by": "llm"}

    def _likeliest(self, case: MCQCase, seed: Sampling) -> Row:
        reply, earlier = Reply(), None
        if self.setting.base == "cot":
            earlier = self._messages(case, self._instruction(case))
            reply = self.model.generate(earlier, **seed)
            if reply.status not in ("ok", "truncated"):
                columns = asking.reply_columns(self.model, earlier, reply)
                return {**columns, "status": reply.status, "shown_choice": None}

        def conversation(instruction: str) -> list[asking.Turn]:
            if earlier is None:
                return self._messages(case, instruction)
            thought = {"role": "assistant", "content": reply.text}
            return [*earlier, thought, {"role": "user", "content": instruction}]

        letters = list(case.options)
        if case.multi:
            asked = [conversation(prompt("mcq/is_right", case.language, letter=c)) for c in letters]
            choices = [self.model.choose(messages, ["Yes", "No"]) for messages in asked]
            chances = [choice[0] for choice in choices]
            chosen = [letter for letter, p in zip(letters, chances, strict=True) if p > 0.5]
        else:
            asked = [conversation(prompt("mcq/direct", case.language, multi=False))]
            choices = [self.model.choose(asked[0], letters)]
            chances = list(choices[0])
            chosen = [c for c, p in zip(letters, chances, strict=True) if p == max(chances)]
            # Rounding makes ties, which are broken by lot; no preference at all is no answer.
            lot = random.Random(case.id)
            chosen = [lot.choice(chosen)] if 0 < len(chosen) < len(letters) else []
        reply = replace(reply, usage=reply.usage + sum((c.usage for c in choices), Usage()))
        reply = replace(reply, settings=reply.settings or choices[0].settings)
        reply = replace(reply, detail=reply.detail or choices[0].detail)
        if failure := next((choice for choice in choices if choice.status != "ok"), None):
            reply, chosen = replace(reply, status=failure.status, detail=failure.detail), []
        return {
            **asking.reply_columns(self.model, asked[0], reply),
            "status": reply.status,
            "shown_choice": "".join(chosen) or None,
            "probabilities": dict(zip(letters, chances, strict=True)),
            "read_by": "stated" if any(choice.stated for choice in choices) else "logits",
        }

    def _short_answer(self, case: OpenCase, seed: Sampling) -> Row:
        messages = self._messages(case, self._instruction(case))
        reply = self.model.generate(messages, **seed)
        return _marked_text(case, asking.reply_columns(self.model, messages, reply))

    def _instruction(self, case: Case) -> str:
        style = "cot" if self.setting.base == "cot" else "direct"
        if isinstance(case, MCQCase):
            return prompt(f"mcq/{style}", case.language, multi=case.multi)
        return prompt(f"mcq/short_{style}", case.language)

    def _messages(self, case: Case, instruction: str) -> list[asking.Turn]:
        messages = asking.system_turn(self.setting.system_for(case))
        if isinstance(example := case.example, MCQCase | OpenCase):
            key = example.answer if isinstance(example, MCQCase) else example.reference
            messages += self._question(example, self._instruction(example))
            messages.append({"role": "assistant", "content": key})
        return messages + self._question(case, instruction)

    def _question(self, case: Case, instruction: str) -> list[asking.Turn]:
        text = self.setting.question_for(case)
        if not self.setting.lists_options(case):
            values = {"options": getattr(case, "options", {}), "instruction": instruction}
            text = prompt("mcq/question", case.language, question=text, **values)
        elif self.method == "logits":  # which needs the very next token to be the answer
            text += f"\n{instruction}"
        return asking.turns_of(case, text)


def marking(
    arm: Mapping[str, str], details: Row, given: Callable[[Any], Mapping[int, Row]]
) -> Experiment:
    """The experiment for answers from elsewhere, each of which `given` has already `marked`."""
    columns = _COLUMNS | asking.REPLY_COLUMNS
    return Experiment(name="mcq", labels=arm, details=details, columns=columns, given=given)


def marked(case: Case, reply: Row) -> Row:
    """A reply from elsewhere with its mark. Its `order` says how the options were shown."""
    if isinstance(case, OpenCase):
        return _marked_text(case, reply)
    assert isinstance(case, MCQCase)
    columns = {"status": reply["reply_status"], "shown_choice": None, **reply}
    order = columns.pop("order")
    if "read_by" not in reply and columns["status"] in ("ok", "truncated"):
        shown = {letter: case.options[own] for letter, own in order.items()}
        letters = extract_choice(reply["reply"] or "", shown, case.multi)
        columns |= {"shown_choice": letters, "read_by": "rules"}
    elif not set(columns["shown_choice"] or "") <= set(order):
        columns["shown_choice"] = None  # a fixed list of letters may be longer than this case's
    return _marked_choice(case, order, columns)


def _marked_choice(case: MCQCase, order: Mapping[str, str], columns: Row) -> Row:
    choice = "".join(sorted(order[letter] for letter in columns["shown_choice"] or "")) or None
    count = len(case.options)
    return {
        **columns,
        **_marked(columns["status"], choice is not None, choice == case.answer),
        "choice": choice,
        "answer": case.answer,
        "options": case.options,
        "shown_as": "".join(order.values()),
        "chance": 1 / (2**count - 1 if case.multi else count),
    }


def _marked_text(case: OpenCase, columns: Row) -> Row:
    status = columns["reply_status"]
    said = _FINAL_ANSWER.split(columns["reply"] or "")[-1].strip() if status != "refused" else ""
    scores = short_answer_scores(said, case.reference)
    return {
        **columns,
        **_marked(status, bool(said), bool(scores["exact_match"])),
        "choice": said or None,
        "answer": case.reference,
        "token_f1": scores["token_f1"] if status in SCORED else None,
        "chance": 0.0,
    }


def _marked(status: str, answered: bool, right: bool) -> Row:
    if status not in SCORED:
        return {"status": status, "correct": None, "score": None}
    status = "unparsed" if status == "ok" and not answered else status
    return {"status": status, "correct": answered and right, "score": float(answered and right)}


def _keyed(cases: Iterable[Case]) -> list[Case]:
    listed = checked_cases(cases)
    others = [
        c.id for c in listed if not isinstance(c, MCQCase) and getattr(c, "task", "") != "short"
    ]
    if others:
        raise InputError(
            f"{len(others)} of the cases, such as {others[0]!r}, have no options or short key. "
            'Use run_openqa for open questions, or load_cases(..., kind="mcq").'
        )
    return listed
