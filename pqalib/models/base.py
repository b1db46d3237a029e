"""The model interface: two verbs, with the cache and the budget around every call."""

from __future__ import annotations

import inspect
import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import asdict, replace
from functools import cached_property, partial, wraps
from types import MethodType
from typing import Any, TypeVar

from pqalib.errors import InputError, check_choice, check_choices
from pqalib.models.cache import open_cache
from pqalib.models.functions import fingerprint, name_of, reply_of, settings_taken, takes
from pqalib.models.managed import ManagedModel
from pqalib.models.messages import (
    Message,
    Messages,
    pictures_in,
    read_messages,
    with_note,
    within_image_limit,
)
from pqalib.models.prices import Price
from pqalib.models.ranges import check_ranges
from pqalib.models.replies import (
    DRY_RUN,
    Choice,
    Reply,
    Usage,
    closes_unopened_reasoning,
    cut_off_unmarked,
    split_again,
)
from pqalib.models.spending import NotRun, current_meter
from pqalib.models.structured import InvalidReply, Schema, json_text, json_value, reader
from pqalib.models.trial import current_trial
from pqalib.prompts import prompt
from pqalib.schemas import SHARE, closed_object
from pqalib.status import RETRIED

Sampling = dict[str, Any]
Outcome = TypeVar("Outcome", Reply, Choice)

DEFAULT_SAMPLING = {"temperature": 0.0, "max_tokens": 2048}
ATTEMPTS = 3
ELICITATIONS = ("logits", "stated")


class Model(ManagedModel):
    """A language or vision-language model. To add one, subclass it and write `generate`.

    Yours gets the messages as dicts, and any sampling setting that it has a parameter for, and
    returns text or a `Reply`. The budget, the statuses and, with a `revision`, the cache are put
    around it. Up to `concurrency` threads call it at once. Each option but the sampling settings
    may also be an attribute of the class.
    """

    SETTINGS: tuple[str, ...] = ("temperature", "top_p", "max_tokens", "seed", "stop")
    name = "Model"
    concurrency = 8  # how many calls it is worth making at once
    max_images: int | None = None  # 0 for a text-only model; None for no limit
    # "logits": one small question a call, read from token probabilities, and bounded schemas.
    # "stated": it writes its verdicts and probabilities down, many to a call.
    elicitation = "stated"
    sampling: Sampling = DEFAULT_SAMPLING
    # What the user set, which outranks a role's own defaults.
    chosen_sampling: Mapping[str, Any] = {}

    _ADJUSTABLE = tuple(
        "name price max_images concurrency elicitation sampling _opens_reasoning".split()
    )
    _NOT_ITS_CODE = (*_ADJUSTABLE, "id", "revision", "_code")
    _opens_reasoning: bool | None = None  # None: learn it from the replies

    def __init__(
        self,
        *,
        name: str | None = None,
        revision: str | None = None,
        price: Any = None,
        max_images: int | None = None,
        concurrency: int | None = None,
        elicitation: str | None = None,
        **sampling: Any,
    ) -> None:
        super().__init__(name=name, revision=revision, price=price)
        check_ranges(max_images=max_images, concurrency=concurrency)
        self._set(max_images=max_images, concurrency=concurrency, elicitation=elicitation)
        check_choice("elicitation", self.elicitation, ELICITATIONS)
        self.sampling = self._checked({**self.sampling, **sampling})
        chosen = {*self.chosen_sampling, *sampling}
        self.chosen_sampling = {k: v for k, v in self.sampling.items() if k in chosen}

    def __init_subclass__(cls) -> None:
        """Put the cache, the budget and the statuses around a subclass's own `generate`."""
        cls.name = vars(cls).get("name", cls.__name__)
        cls.price = None if cls.price is None else Price.parse(cls.price)
        if (own := cls.generate) is Model.generate or hasattr(own, "unmanaged"):
            return

        @wraps(own)
        def generate(self: Model, *given: Any, **named: Any) -> Any:
            # A further subclass's super().generate is inside the wrapping already.
            inner = type(self).generate is not generate
            return (own if inner else Model.generate)(self, *given, **named)

        generate.unmanaged = own  # type: ignore[attr-defined]
        cls.generate = generate  # type: ignore[method-assign]

    @cached_property
    def id(self) -> str:
        """Its spec, or for one of your own its name and a hash of its code."""
        return f"python:{self.name}@{self._code}"

    @property
    def opens_reasoning(self) -> bool:
        """Whether its template opens the reasoning block, so that a reply only ever closes it."""
        if self._opens_reasoning is not None:
            return self._opens_reasoning
        # In the cache, so that later runs and a cluster's other processes know it too.
        return bool(open_cache().get(["opens_reasoning", self._identity()]))

    @opens_reasoning.setter
    def opens_reasoning(self, opens: bool) -> None:
        self._opens_reasoning = opens

    def generate(self, messages: Messages, schema: Schema | None = None, **sampling: Any) -> Reply:
        """The model's next turn. With `schema`, an ok reply is JSON that follows it."""
        if schema is not None:
            return self.ask(messages, lambda _: None, schema, **sampling)[0]
        turns, settings = self._read(messages), self._settings(sampling)
        request = self._request(turns, sampling=settings)
        reply = self._cached(request, Reply, lambda: self._reply_or_plan(turns, None, settings))
        return self._noted(self._without_cut_reasoning(reply))

    def ask(
        self,
        messages: Messages,
        parse: Callable[[Any], Any],
        schema: Schema | None = None,
        **sampling: Any,
    ) -> tuple[Reply, Any]:
        """(reply, `parse` of its text, or of its JSON value if there is a schema).

        Where `parse` raises InvalidReply the model is told why and asked again, a bounded number
        of times. Only a valid reply is cached; without one, the value is None.
        """
        turns, settings = self._read(messages), self._settings(sampling)
        read = reader(schema, parse)
        request = self._request(turns, sampling=settings, schema=schema, validated=True)

        def usable(reply: Reply) -> bool:
            return reply.status == "too_long" or not _fault(reply, read)

        reply = self._cached(
            request, Reply, lambda: self._retry_until_valid(turns, read, schema, settings), usable
        )
        if reply.status != "ok":
            return self._noted(self._without_cut_reasoning(reply)), None
        if schema is not None:
            reply = replace(reply, text=json_text(reply.text))
        return self._noted(reply), read(reply.text)

    def choose(self, messages: Messages, options: Sequence[str]) -> Choice:
        """How likely the reply is to begin with each option, given that it begins with one."""
        named = not isinstance(options, str) and all(isinstance(o, str) and o for o in options)
        if not named or len(options) < 2 or len(set(options)) < len(options):
            raise InputError(f"choose needs two or more different options, not {options!r}.")
        turns, listed = self._read(messages), list(options)
        request, call = self._request(turns, options=listed), partial(self._choose, turns, listed)
        try:
            choice = self._cached(request, Choice, call, lambda c: c.status != "unparsed")
        except NotRun as reason:
            choice = Choice.failed(listed, Reply(status="not_run", detail=str(reason)))
        return self._noted(choice)

    def check_images(self) -> None:
        """Raise InputError if it is a text-only model."""
        if self.max_images == 0:
            raise InputError(
                f"{self.name} is a text-only model, but was given images. Use a vision-language "
                'model, or run_mcq(..., control="no-image") to leave them out on purpose.'
            )

    def describe(self) -> dict[str, Any]:
        """JSON values that say exactly which model this is. Never a key."""
        taken = self._settings_taken(self.sampling)
        return {**super().describe(), **taken, "elicitation": self.elicitation}

    # From here to `_choose`, a model of the user's own. Our back ends replace these.

    @property
    def _function(self) -> Callable[..., Any] | None:
        own = getattr(type(self).generate, "unmanaged", None)
        return own and MethodType(own, self)

    @cached_property
    def _code(self) -> str:
        return fingerprint(self)

    def _identity(self) -> dict[str, Any]:
        return {"id": self.id, "revision": self.revision, "code": self._code}

    def _settings_taken(self, sampling: Sampling) -> Sampling:
        if (function := self._function) is None:
            return sampling
        changed = {name for name, value in sampling.items() if DEFAULT_SAMPLING.get(name) != value}
        return settings_taken(function, sampling, {*changed, *self.chosen_sampling})

    def _generate(self, turns: list[Message], schema: Schema | None, sampling: Sampling) -> Reply:
        """One paid call, or NotRun."""
        if (function := self._function) is None:
            raise InputError(f"{self.name} needs a method generate(self, messages).")
        repeat = sampling.get("seed", 0) - self.sampling.get("seed", 0)
        call = partial(reply_of, function, turns, schema, self._settings_taken(sampling), repeat)
        # As a judge or a patient, it is called from as many threads as the examinee is.
        with self._weights_lock if self.concurrency == 1 else nullcontext():
            return self._charge(
                turns, sampling["max_tokens"], json.dumps(schema) if schema else ""
            ).pay(call)

    def _choose(self, turns: list[Message], options: list[str]) -> Choice:
        """Without token probabilities, the model is asked to state its own."""
        schema = closed_object(**dict.fromkeys(options, SHARE))

        def read(text: str) -> tuple[float, ...]:
            stated = json_value(text, schema)
            if not (total := sum(stated[option] for option in options)):
                raise InvalidReply("the probabilities must add up to 1")
            return tuple(stated[option] / total for option in options)

        note = prompt("model/stated_probabilities", options=json.dumps(options, ensure_ascii=False))
        reply = self._retry_until_valid(with_note(turns, note), read, schema, self.sampling)
        if reply.status != "ok":
            status = "unparsed" if reply.status == "truncated" else reply.status
            return Choice.failed(options, replace(reply, status=status))
        return Choice(read(reply.text), stated=True, usage=reply.usage, settings=reply.settings)

    def _settings(self, sampling: Sampling) -> Sampling:
        return self._checked({**self.sampling, **seed_of(self, current_trial().repeat), **sampling})

    def _noted(self, outcome: Outcome) -> Outcome:
        current_trial().calls.append((self, outcome))
        return outcome

    def _learn_from(self, raw: str) -> None:
        if closes_unopened_reasoning(raw) and not self.opens_reasoning:
            open_cache().put(["opens_reasoning", self._identity()], True)

    def _without_cut_reasoning(self, reply: Reply) -> Reply:
        if cut_off_unmarked(reply) and self.opens_reasoning:
            return replace(reply, text="", reasoning=reply.text)
        return reply

    def _retry_until_valid(
        self,
        turns: list[Message],
        read: Callable[[str], Any],
        schema: Schema | None,
        sampling: Sampling,
    ) -> Reply:
        used, conversation = Usage(), turns
        for _ in range(ATTEMPTS):
            reply = self._reply_or_plan(conversation, schema, sampling)
            used += reply.usage
            # Asking again cannot mend a token limit, a refusal or a failed call.
            if reply.status not in ("ok", "unparsed") or not (fault := _fault(reply, read)):
                if reply.status == "too_long" and conversation is not turns:
                    break
                return replace(reply, usage=used)
            correction = Message("user", (prompt("model/again", fault=fault),))
            conversation = [*turns, Message("assistant", (reply.text or "...",)), correction]
        return replace(reply, status="unparsed", usage=used, detail=f"No valid reply: {fault}")

    def _reply_or_plan(
        self, turns: list[Message], schema: Schema | None, sampling: Sampling
    ) -> Reply:
        try:
            return self._generate(turns, schema, sampling)
        except NotRun as reason:
            if current_meter().dry_run and schema is None:
                # Of the full length, so that the calls which would follow it are counted too.
                return Reply("1234" * sampling["max_tokens"], detail=DRY_RUN)
            return Reply(status="not_run", detail=str(reason))

    def _cached(
        self,
        request: dict[str, Any],
        kind: type[Outcome],
        call: Callable[[], Outcome],
        usable: Callable[[Outcome], bool] = lambda _: True,
    ) -> Outcome:
        if self._function and self.revision is None:  # nothing would show that it has changed
            return call()
        with open_cache().claim(request):
            if (stored := self._stored(request)) is not None:
                usage = Usage(**stored["usage"])
                outcome: Any = kind(**{**stored, "usage": usage, "cached": True})
                if isinstance(outcome, Reply):
                    self._learn_from(outcome.text)
                    outcome = split_again(outcome)
                if usable(outcome):
                    self._count_cached(outcome.usage)
                    return outcome
            made = call()
            if made.status not in RETRIED and usable(made) and not current_meter().dry_run:
                self._store(request, asdict(made))
            return made

    def _stored(self, request: dict[str, Any]) -> dict[str, Any] | None:
        return open_cache().get(request)

    def _store(self, request: dict[str, Any], entry: dict[str, Any]) -> None:
        open_cache().put(request, entry)

    def _request(self, turns: list[Message], **more: Any) -> dict[str, Any]:
        if "schema" in more:
            # As text, because the order of its properties is the order in which they are written.
            more["schema"] = json.dumps(more["schema"])
        return {"model": self._identity(), "messages": [turn.key() for turn in turns], **more}

    def _read(self, messages: Messages) -> list[Message]:
        turns = read_messages(messages)
        if pictures_in(turns):
            self.check_images()
        return within_image_limit(turns, self.max_images)

    def _checked(self, sampling: Sampling) -> Sampling:
        checked = {name: value for name, value in sampling.items() if value is not None}
        check_choices(f"setting for {self.name}:", checked, self.SETTINGS)
        check_ranges(**checked)
        checked = {**DEFAULT_SAMPLING, **checked}
        checked["temperature"] = float(checked["temperature"])
        if "stop" in checked:
            stop = checked["stop"]
            checked["stop"] = [stop] if isinstance(stop, str) else list(stop)
        return checked


class FunctionModel(Model):
    """A function of the messages, or any object with `generate`."""

    _function: Callable[..., Any] = None  # type: ignore[assignment]

    def __init__(self, source: Any, **options: Any) -> None:
        self._function = getattr(source, "generate", source)
        if isinstance(source, type) or not callable(self._function):
            raise InputError(
                'A model is a spec such as "hf:ORG/NAME", a function of the messages, or an '
                f"object with `generate`, not {source!r:.80}."
            )
        self.name = name_of(source)
        super().__init__(**options)
        if inspect.iscoroutinefunction(self._function) or not takes(
            self._function, 1, "schema", *self.sampling
        ):
            raise InputError(f"As a model, {self.name} must be a plain `def` of the messages.")
        self._code = fingerprint(self._function)


def seed_of(model: Model, repeat: int) -> Sampling:
    """The first repeat is the plain call, so that adding repeats reuses its cached reply."""
    return {"seed": model.sampling.get("seed", 0) + repeat} if repeat else {}


def _fault(reply: Reply, read: Callable[[str], Any]) -> str:
    if reply.status != "ok":
        return reply.detail or reply.status
    try:
        read(reply.text)
    except InvalidReply as error:
        return str(error)
    return ""
