"""Model calls inside a dialogue, where one that fails ends the dialogue with its status."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from pqalib.dialogue.turns import Turn
from pqalib.models.base import Model, seed_of
from pqalib.models.messages import Messages
from pqalib.models.replies import DRY_RUN, Reply
from pqalib.models.spending import current_meter
from pqalib.models.structured import Schema
from pqalib.runs.runner import in_parallel

T = TypeVar("T")
R = TypeVar("R")

# A short limit on what is said to the patient must not cut off a list or a table.
_LEAST_TOKENS_FOR_JSON = 1024


class Halt(Exception):
    """The dialogue cannot go on. `turn` holds whatever the model did say."""

    def __init__(self, status: str, detail: str, turn: Turn | None = None) -> None:
        super().__init__(status, detail)
        self.status, self.detail, self.turn = status, detail, turn or Turn("", "")

    @classmethod
    def from_reply(cls, reply: Reply) -> Halt:
        return cls(reply.status, reply.detail, Turn.from_reply("", reply))

    def as_error(self, who: str = "") -> Halt:
        """For a role other than the doctor, whose failure must not be scored as the doctor's."""
        status = "not_run" if self.status == "not_run" else "error"
        return Halt(status, f"{who} {self.detail}".strip(), self.turn)


@contextmanager
def wording() -> Iterator[None]:
    """Calls that only put into words what the doctor has decided."""
    try:
        yield
    except Halt as halt:
        raise halt.as_error("The wording model failed.") from halt


def spoken(reply: Reply) -> Reply:
    """A reply that the dialogue can go on from, though it may be cut off or empty."""
    if reply.status not in ("ok", "truncated", "unparsed"):
        raise Halt.from_reply(reply)
    return reply


def generate(model: Model, messages: Messages, repeat: int = 0, **sampling: Any) -> Reply:
    return spoken(model.generate(messages, **{**sampling, **seed_of(model, repeat)}))


def generate_valid(
    model: Model, messages: Messages, check: Callable[[str], Any], repeat: int = 0, **sampling: Any
) -> Reply:
    """Text that passes `check`, or the last try. That is not cached, so a later run asks again."""
    return model.ask(messages, check, **{**sampling, **seed_of(model, repeat)})[0]


def ask(
    model: Model,
    messages: Messages,
    schema: Schema,
    stand_in: T,
    parse: Callable[[Any], T] = lambda value: value,
    repeat: int = 0,
    **sampling: Any,
) -> T:
    """A valid JSON reply. A dry run gets `stand_in`, so that the calls after it are counted."""
    room = max(model.sampling["max_tokens"], _LEAST_TOKENS_FOR_JSON)
    settings = {"max_tokens": room, **seed_of(model, repeat), **sampling}
    reply, value = model.ask(messages, parse, schema, **settings)
    if reply.planned:
        return stand_in
    if reply.status != "ok":
        raise Halt.from_reply(reply)
    return value


def choose(model: Model, messages: Messages, options: Sequence[str]) -> list[float]:
    choice = model.choose(messages, options)
    if choice.detail == DRY_RUN:
        return [1 / len(options)] * len(options)
    if choice.status != "ok":
        raise Halt(choice.status, choice.detail)
    return list(choice)


def each(model: Model, function: Callable[[T], R], things: Sequence[T]) -> list[R]:
    """At once for a local model, which batches them; in turn for a served one, whose
    concurrency the other dialogues are using."""
    if not model.local or len(things) < 2:
        return [function(thing) for thing in things]
    return in_parallel(function, things, min(len(things), model.concurrency), current_meter())


def by_logits(model: Model) -> bool:
    return model.elicitation == "logits"


def text_of_at_most(
    model: Model, characters: int, ending: str = "", opening: str = ""
) -> dict[str, Any]:
    """A string in a schema. A small model would not stop by itself; servers differ in which
    limits they accept, so they get none unless their elicitation is "logits"."""
    if not by_logits(model):
        return {"type": "string"}
    body = rf'[^\x00-\x20"\\?？][^\x00-\x1f"\\?？]{{1,{characters}}}'
    return {"type": "string", "pattern": f"^{opening}{body}{ending}$"}


def disease_name(model: Model) -> dict[str, Any]:
    """Left free, a small model writes file paths and lists here."""
    letter = "A-Za-zÀ-ÿ\u4e00-\u9fff"
    pattern = f"^[{letter}][{letter}0-9α-ω ',()+-]{{1,60}}$"
    return {"type": "string", **({"pattern": pattern} if by_logits(model) else {})}


def list_of(model: Model, item: Schema, least: int, most: int) -> dict[str, Any]:
    limits = {"minItems": least, "maxItems": most} if by_logits(model) else {}
    return {"type": "array", "items": item, **limits}


def with_note(messages: Sequence[dict[str, Any]], note: str) -> list[dict[str, Any]]:
    """The note goes last, so that everything before it is a prefix that is already computed."""
    *earlier, last = messages
    return [*earlier, {**last, "content": f"{last['content']}\n\n{note}"}]
