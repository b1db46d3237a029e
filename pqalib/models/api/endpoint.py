"""One server: its key, and a request to it with bounded retries and shared back-off."""

from __future__ import annotations

import email.utils
import json
import os
import random
import re
import threading
import time
import weakref
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, wait
from functools import partial
from typing import Any, TypeVar
from urllib.parse import urlsplit

import openai

from pqalib.errors import InputError, ServiceError
from pqalib.models.api.faults import Fault, classify
from pqalib.models.api.throttle import Throttle
from pqalib.models.api.wire import read_embeddings
from pqalib.models.spending import current_meter

T = TypeVar("T")
_Call = Callable[[Mapping[str, Any]], dict[str, Any] | Fault]

OPENAI_URL = "https://api.openai.com/v1"
FIRST_DELAY = 0.5
LONGEST_DELAY = 120.0
_MENDS = {
    "key": "It did not accept the key. {key_advice}",
    "quota": "The account's quota or balance is used up.",
    "model": "It does not know this model or address. Check the name and base_url (…/v1).",
}


class Endpoint:
    def __init__(
        self, base_url: str | None, api_key_env: str | None, timeout: float, max_retries: int
    ) -> None:
        if not isinstance(max_retries, int) or max_retries < 0:
            raise InputError(f"max_retries must be a whole number from 0, not {max_retries!r}.")
        default_url = (os.environ.get("OPENAI_BASE_URL") or OPENAI_URL).rstrip("/")
        self.url = (base_url or default_url).rstrip("/")
        address = urlsplit(self.url)
        if address.scheme not in ("http", "https") or not address.hostname:
            raise InputError("base_url must look like http://127.0.0.1:8000/v1.")
        if "@" in address.netloc or address.query:
            raise InputError("base_url is kept with results, so put no key in it; use api_key_env.")
        if api_key_env and not api_key_env.isidentifier():
            raise InputError("api_key_env is the name of an environment variable, not the key.")
        # OPENAI_API_KEY belongs to the default endpoint, and goes to no other unless named.
        self._is_default = self.url == default_url
        self._key_env = api_key_env or ("OPENAI_API_KEY" if self._is_default else "")
        self._key_required = bool(api_key_env) or self.url == OPENAI_URL
        self._timeout, self._max_retries = timeout, max_retries
        self._client: openai.OpenAI | None = None
        self._has_answered = False
        self._throttle = Throttle()
        self._lock = threading.Lock()

    def complete(self, body: Mapping[str, Any]) -> dict[str, Any] | Fault:
        """A chat completion, or this request's own fault. A fault of every request raises."""
        return self._retried(body, self._chat)

    def embed(self, model: str, texts: Sequence[str]) -> dict[str, Any] | Fault:
        """As `complete`, for embeddings: `vectors` in the texts' order, and `usage`."""
        return self._retried({"model": model, "input": list(texts)}, self._embeddings)

    def _retried(self, body: Mapping[str, Any], call: _Call) -> dict[str, Any] | Fault:
        meter = current_meter()
        for attempt in range(self._max_retries + 1):
            last = attempt == self._max_retries
            with self._throttle.slot():
                give_up = last or (attempt >= 2 and not self._has_answered)
                outcome = _interruptibly(partial(self._send, call, body, give_up))
                self._throttle.note(outcome)
            if not isinstance(outcome, Fault):
                return outcome
            if outcome.kind in _MENDS:
                mend = _MENDS[outcome.kind].format(key_advice=self._key_advice())
                raise ServiceError(f"{body['model']} at {self.url}: {mend} ({outcome.message})")
            if (
                outcome.kind not in ("rate", "passing")
                or last
                or outcome.retry_after > LONGEST_DELAY
            ):
                break
            delay = min(FIRST_DELAY * 2**attempt, LONGEST_DELAY) * random.uniform(0.5, 1)
            meter.sleep(max(delay, outcome.retry_after))
        assert isinstance(outcome, Fault)
        return outcome

    def _send(self, call: _Call, body: Mapping[str, Any], give_up: bool) -> dict[str, Any] | Fault:
        try:
            outcome = call(body)
        except openai.APIStatusError as error:
            self._has_answered = True
            text = self._without_key(error.response.text)
            delay = _retry_after(error.response.headers, text)
            return Fault(
                classify(error.status_code, text), f"HTTP {error.status_code}: {text}", delay
            )
        except openai.APIConnectionError as error:
            cause = f"{type(error.__cause__).__name__}: {self._without_key(str(error.__cause__))}"
            if give_up and cause.startswith(("ConnectError", "ConnectTimeout")):
                raise ServiceError(
                    f"Nothing is listening at {self.url} ({cause}). Is the server running?"
                ) from None
            return Fault("passing", cause)
        self._has_answered = True
        return outcome

    def _chat(self, body: Mapping[str, Any]) -> dict[str, Any] | Fault:
        extra = {name: value for name, value in body.items() if name not in ("model", "messages")}
        response = self._connected().chat.completions.with_raw_response.create(
            model=body["model"], messages=body["messages"], extra_body=extra
        )
        return self._completion(response.text)

    def _embeddings(self, body: Mapping[str, Any]) -> dict[str, Any] | Fault:
        text = (
            self._connected()
            .embeddings.with_raw_response.create(
                model=body["model"], input=body["input"], encoding_format="float"
            )
            .text
        )
        if read := read_embeddings(text, len(body["input"])):
            return read
        text = self._without_key(text)
        if '"error"' in text:
            return Fault(classify(200, text), text)
        return Fault("passing", f"The reply is not one vector for each text: {text[:200]}")

    def _completion(self, text: str) -> dict[str, Any] | Fault:
        try:
            # A reply cut in mid-emoji holds half a surrogate pair, which UTF-8 cannot store.
            whole = json.dumps(json.loads(text), ensure_ascii=False).encode(errors="replace")
            completion = json.loads(whole)
            choice = completion["choices"][0]
            answered = isinstance(choice.get("message"), dict)
            if choice.get("finish_reason") == "content_filter" or (
                answered and choice.get("finish_reason") not in _BROKEN_OFF
            ):
                return dict(completion)
        except (ValueError, LookupError, TypeError, AttributeError):
            # Some gateways send their errors with a 200.
            text = self._without_key(text)
            if '"error"' in text:
                return Fault(classify(200, text), text)
        return Fault("passing", f"The reply is not a completion: {self._without_key(text)}")

    def _connected(self) -> openai.OpenAI:
        with self._lock:
            if self._client is None:
                if self._key_required and not self._key():
                    raise ServiceError(f"There is no key for {self.url}. {self._key_advice()}")
                account = ("OpenAI-Organization", "OpenAI-Project")
                self._client = openai.OpenAI(
                    base_url=self.url,
                    api_key=self._key() or "none",
                    max_retries=0,
                    timeout=openai.Timeout(self._timeout, connect=min(self._timeout, 10)),
                    default_headers={}
                    if self._is_default
                    else dict.fromkeys(account, openai.Omit()),  # type: ignore[arg-type]
                    http_client=openai.DefaultHttpxClient(follow_redirects=False),
                )
                weakref.finalize(self, self._client.close)
            return self._client

    def _key(self) -> str:
        return os.environ.get(self._key_env, "").strip()

    def _key_advice(self) -> str:
        if self._key_env:
            return f"Set {self._key_env} to a valid key."
        return "Name the variable that holds this server's key with api_key_env."

    def _without_key(self, text: str) -> str:
        """Servers echo a bad key, and messages end up in results and notebooks."""
        return (text.replace(self._key(), "[key]") if self._key() else text)[:1000]


# The server gave up in mid-reply, which says nothing of the model.
_BROKEN_OFF = ("error", "abort", "insufficient_system_resource")


def _interruptibly(call: Callable[[], T]) -> T:
    """A blocked socket cannot be interrupted, so it waits on a thread that may be left behind."""
    outcome: Future[T] = Future()

    def work() -> None:
        try:
            outcome.set_result(call())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=work, daemon=True, name="pqalib-request").start()
    while not wait([outcome], timeout=0.2).done:
        current_meter().check()
    return outcome.result()


def _retry_after(headers: Mapping[str, str], body: str) -> float:
    """In seconds. Gemini gives it only in words."""
    worded = re.search(r"(?:retry|try again) in (\d+\.?\d*)s", body)
    given = headers.get("retry-after", worded[1] if worded else "0")
    try:
        return float(headers.get("retry-after-ms", 0)) / 1000 or float(given)
    except ValueError:
        date = email.utils.parsedate_tz(given)
        return email.utils.mktime_tz(date) - time.time() if date else 0.0
