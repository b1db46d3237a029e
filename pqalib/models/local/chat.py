"""From messages to the tokens that a local model reads, by its own chat template, and back."""

from __future__ import annotations

import re
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import jinja2

from pqalib.errors import InputError, warn
from pqalib.models.messages import Message, Picture, pictures_in, without_system_role
from pqalib.models.reasoning import is_marker, left_open

_PLAIN_TEMPLATE = (
    "{{ bos_token or '' }}{% for m in messages %}{{ m.role | capitalize }}: {{ m.content }}\n\n"
    "{% endfor %}{% if add_generation_prompt %}Assistant:{% endif %}"
)
_THINK_TAGS = ("<think>", "</think>")  # never hidden, though some tokenizers call them special
_KEPT_EXPANSIONS = 1024


@dataclass
class Prompt:
    ids: list[int]
    pictures: list[Picture]
    image_inputs: dict[str, Any]  # what the processor made of the pictures, if asked for
    opens_reasoning: bool  # the template itself wrote "<think>" or the like


class Chat:
    def __init__(self, processor: Any, name: str, options: dict[str, Any]) -> None:
        self.processor = processor
        self.tokenizer = getattr(processor, "tokenizer", processor)
        self._name = name
        self._options = options
        self._expansions: dict[str, list[int]] = {}  # the tokens that stand for each image
        # A fast tokenizer raises "Already borrowed" when threads share it.
        self._lock = threading.RLock()
        if not processor.chat_template:
            processor.chat_template = self.tokenizer.chat_template or self._plain_template()
        added = self.tokenizer.added_tokens_decoder
        special = {i: t.content for i, t in added.items() if t.special and t.content.strip()}
        self._hidden = {i for i, token in special.items() if token not in _THINK_TAGS}
        controls = [special[i] for i in self._hidden] + [getattr(processor, "image_token", "")]
        self._control = re.compile("|".join(re.escape(c) for c in controls if len(c) > 1) or "$^")
        self.markers = {i for i, token in added.items() if is_marker(token.content)}
        # Special tokens that mark reasoning must stay in the text until it has been parted.
        self._skipped = set() if self._hidden & self.markers else self._hidden
        self._has_system_role = self._keeps_system_turn()
        # A tokenizer's template writes its own BOS token. A processor's may leave that to the
        # tokenizer, as LLaVA-1.5's does.
        adds_bos = self.tokenizer("").input_ids[:1] == [self.tokenizer.bos_token_id]
        self._bos = self.tokenizer.bos_token if adds_bos and processor is not self.tokenizer else ""

    def encode(
        self, turns: Sequence[Message], *, think: bool = True, pixels: bool = True
    ) -> Prompt:
        """With `think` off, a reasoning model is made to answer at once.

        With `pixels` off an image is processed only when first seen. That suits only models whose
        tokens for an image do not depend on the rest of the prompt.
        """
        turns = turns if self._has_system_role else without_system_role(turns)
        try:
            text = self._render(turns, **({} if think else {"enable_thinking": False}))
        except jinja2.TemplateError as error:
            raise InputError(f"The chat template of {self._name} rejects this: {error}") from error
        text = self._bos + text.removeprefix(self._bos)
        channel = left_open(text)
        opens_reasoning = think and channel is not None
        if channel and not think:
            # Models that close with an XML tag were trained with a blank line after it.
            text += channel.closing + "\n\n" * channel.closing.startswith("</")
        pictures = pictures_in(turns)
        if not pictures:
            return Prompt(self.tokens(text), [], {}, opens_reasoning)
        if not pixels and (ids := self._spliced(text, pictures)):
            return Prompt(ids, pictures, {}, opens_reasoning)
        inputs = self._process(text, pictures)
        return Prompt(inputs.pop("input_ids")[0].tolist(), pictures, dict(inputs), opens_reasoning)

    def tokens(self, text: str) -> list[int]:
        with self._lock:
            return list(self.tokenizer(text, add_special_tokens=False, verbose=False).input_ids)

    def reply_tokens(self, reply: str) -> list[int]:
        """A reply's opening as the model would write it: after "Assistant:" comes a space."""
        after_colon = self._render([Message("user", ("?",))]).endswith(":")
        spaced = self.tokens(f" {reply}")
        # SentencePiece adds the space by itself.
        unspaced = self.tokens(reply)
        return spaced if after_colon and spaced[1:] != unspaced else unspaced

    def decode(self, ids: Sequence[int]) -> str:
        with self._lock:
            shown = [token for token in ids if token not in self._skipped]
            return str(self.tokenizer.decode(shown, clean_up_tokenization_spaces=False))

    def without_controls(self, decoded: str) -> str:
        return decoded if self._skipped else self._control.sub("", decoded).strip()

    def _process(self, text: str, pictures: Sequence[Picture]) -> Any:
        images = [picture.open() for picture in pictures]
        with self._lock:
            # The text has its BOS token already, if the model takes one.
            return self.processor(
                text=[text], images=[images], add_special_tokens=False, return_tensors="pt"
            )

    def _spliced(self, text: str, pictures: Sequence[Picture]) -> list[int] | None:
        ids, marker = self.tokens(text), self.tokens(self.processor.image_token)
        if len(marker) != 1 or ids.count(marker[0]) != len(pictures):
            return None
        expansions = map(self._expansion, pictures)
        return [new for old in ids for new in (next(expansions) if [old] == marker else [old])]

    def _expansion(self, picture: Picture) -> list[int]:
        with self._lock:
            ids = self._expansions.pop(picture.digest, None)
            if ids is None:
                ids = self._process(self.processor.image_token, [picture])["input_ids"][0].tolist()
            self._expansions[picture.digest] = ids
            if len(self._expansions) > _KEPT_EXPANSIONS:
                del self._expansions[next(iter(self._expansions))]
            return ids

    def _render(self, turns: Sequence[Message], **options: Any) -> str:
        messages = [{"role": turn.role, "content": self._content(turn)} for turn in turns]
        options = {**self._options, **options}
        if "enable_thinking" not in str(self.processor.chat_template):
            options.pop("enable_thinking", None)
        return str(
            self.processor.apply_chat_template(
                messages, tokenize=False, add_generation_prompt=True, **options
            )
        )

    def _content(self, turn: Message) -> str | list[dict[str, str]]:
        if self.processor is self.tokenizer:
            return self._inert(turn.text)
        return [
            {"type": "text", "text": self._inert(part)}
            if isinstance(part, str)
            else {"type": "image"}
            for part in turn.parts
        ]

    def _inert(self, text: str) -> str:
        """Break up control tokens in text, so that an answer cannot end its own turn."""
        return self._control.sub(lambda match: f"{match[0][0]}\u200b{match[0][1:]}", text)

    def _keeps_system_turn(self) -> bool:
        """Templates without the role either raise or drop the turn silently."""
        probe = [Message("system", ("system probe",)), Message("user", ("?",))]
        try:
            return "system probe" in self._render(probe)
        except jinja2.TemplateError:
            return False

    def _plain_template(self) -> str:
        if self.processor is not self.tokenizer:
            raise InputError(f"{self._name} has no chat template to say where an image goes.")
        warn(f'{self._name} has no chat template; using plain "User:" and "Assistant:" turns.')
        return _PLAIN_TEMPLATE
