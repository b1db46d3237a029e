"""The distribution over candidate diseases: a model's estimate of it, and Bayes' update."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pqalib.dialogue import calls
from pqalib.dialogue.app.asking import Request, bolder, distinct, key, weigh
from pqalib.dialogue.turns import Transcript
from pqalib.entropy import entropy, posterior
from pqalib.judges.diagnoses import match_diagnosis
from pqalib.models.base import Model
from pqalib.models.structured import InvalidReply
from pqalib.prompts import prompt
from pqalib.schemas import SHARE, closed_object

STAND_IN = "(a dry run's disease)"
_TRIES = 3
# One answer, or one estimate, never rules a disease out for good.
_LEAST_LIKELIHOOD = 0.01
_THE_REST = re.compile(  # as `key` spells it
    r"others?(possible)?(conditions?|diseases?|causes?|diagnos[ei]s)?|noneof(theabove|these)"
    r"|其[他它](可能的?)?(疾病|原因)?"
)


@dataclass(frozen=True)
class Differential:
    """Candidates from the likeliest down. With `other`, their probabilities sum to 1."""

    diseases: Mapping[str, float]
    other: float

    @classmethod
    def of(cls, weights: Mapping[str, float], other: float, most: int) -> Differential:
        """Keeps the `most` likeliest; the rest join `other`."""
        total = sum(weights.values()) + other
        ranked = sorted(weights.items(), key=lambda pair: -pair[1])
        rest = other + sum(weight for _, weight in ranked[most:])
        return cls({name: float(w / total) for name, w in ranked[:most]}, float(rest / total))

    @classmethod
    def from_notes(cls, notes: Mapping[str, Any]) -> Differential:
        return cls(notes["differential"], notes["other"])

    @property
    def shares(self) -> list[float]:
        return [*self.diseases.values(), self.other]

    @property
    def leader(self) -> str:
        return next(iter(self.diseases))

    def notes(self, transcript: Transcript) -> dict[str, Any]:
        held = {"differential": dict(self.diseases), "other": self.other}
        return {"round": transcript.round, **held, "entropy": float(entropy(self.shares))}

    def after(self, likelihood: ArrayLike) -> Differential:
        """Bayes' rule, given the answer's likelihood under each of `shares`."""
        *listed, other = posterior(self.shares, np.maximum(likelihood, _LEAST_LIKELIHOOD))
        return Differential.of(dict(zip(self.diseases, listed, strict=True)), other, len(listed))

    def taking_in(self, fresh: Differential, most: int) -> Differential:
        """A disease that only `fresh` lists enters at its probability there; the others make
        room in proportion."""
        new = {d: p for d, p in fresh.diseases.items() if _same_as(d, self.diseases) is None}
        left = 1 - sum(new.values())
        old = {disease: share * left for disease, share in self.diseases.items()}
        return Differential.of({**old, **new}, self.other * left, most)


def estimate(
    model: Model,
    request: Request,
    transcript: Transcript,
    count: int,
    earlier: Sequence[str] = (),
    offered: Sequence[str] = (),
) -> Differential:
    """`count` diseases with their probabilities. `offered` fill the places that a model leaves."""
    count = min(count, len(transcript.labels) or count)
    if not calls.by_logits(model):
        return _stated(model, request, transcript, count, earlier)
    names: list[str] = []
    for attempt in range(_TRIES):
        named = _named(model, request, transcript, count - len(names), earlier, names, attempt)
        names = _different([*names, *named, *earlier, *offered], transcript.labels)[:count]
        if len(names) == count:
            break
    if not names:
        raise calls.Halt("unparsed", "The model named no disease.")
    language = transcript.language
    question = calls.with_note(request, prompt("app/which_disease", language))
    *shares, other = weigh(model, question, [*names, prompt("app/other", language)], language)
    return Differential.of(dict(zip(names, shares, strict=True)), other, count)


def _named(
    model: Model,
    request: Request,
    transcript: Transcript,
    count: int,
    earlier: Sequence[str],
    besides: Sequence[str],
    attempt: int,
) -> list[str]:
    wanted = {"count": count, "earlier": earlier, "besides": besides, "stated": False}
    left = [label for label in transcript.labels if label not in besides]
    name = {"type": "string", "enum": left} if left else calls.disease_name(model)
    value = calls.ask(
        model,
        calls.with_note(request, prompt("app/diseases", transcript.language, **wanted)),
        closed_object(diseases=calls.list_of(model, name, count, count)),
        {"diseases": _stand_ins(transcript, count)},
        repeat=transcript.repeat,
        **bolder(attempt, transcript.repeat),
    )
    return value["diseases"]


def _stated(
    model: Model, request: Request, transcript: Transcript, count: int, earlier: Sequence[str]
) -> Differential:
    def read(value: dict[str, Any]) -> Differential:
        weights: dict[str, float] = {}
        for entry in value["diseases"]:
            for name in distinct([entry["name"]]):
                name = _same_as(name, weights, transcript.labels) or name
                weights[name] = weights.get(name, 0.0) + entry["probability"]
        if len(weights) < count:
            raise InvalidReply(f"it names {len(weights)} different diseases, not {count}")
        rest = [weights.pop(n) for n in list(weights) if _is_the_rest(n) and not transcript.labels]
        if not sum(weights.values()):
            raise InvalidReply("the probabilities must add up to 1")
        # Listed, it repeats the "other" that was asked for.
        return Differential.of(weights, max([value["other"], *rest]), count)

    name = {"type": "string", **({"enum": list(transcript.labels)} if transcript.labels else {})}
    entries = calls.list_of(model, closed_object(name=name, probability=SHARE), count, count)
    wanted = {"count": count, "earlier": earlier, "besides": (), "stated": True}
    return calls.ask(
        model,
        calls.with_note(request, prompt("app/diseases", transcript.language, **wanted)),
        closed_object(diseases=entries, other=SHARE),
        Differential.of(dict.fromkeys(_stand_ins(transcript, count), 1.0), 1.0, count),
        read,
        transcript.repeat,
    )


def _different(names: Sequence[str], labels: Sequence[str]) -> list[str]:
    if labels:
        found = (name if name in labels else match_diagnosis(name, labels) for name in names)
        return list(dict.fromkeys(filter(None, found)))
    return [name for name in distinct(names) if not _is_the_rest(name)]


def _is_the_rest(name: str) -> bool:
    """Models list "Other" as if it were a disease, and it could then be their diagnosis."""
    ours = {key(prompt("app/other", language)) for language in ("en", "zh")}
    return key(name) in ours or bool(_THE_REST.fullmatch(key(name)))


def _same_as(name: str, known: Mapping[str, float], labels: Sequence[str] = ()) -> str | None:
    """The spelling that this name already has."""
    return next((other for other in [*labels, *known] if key(other) == key(name)), None)


def _stand_ins(transcript: Transcript, count: int) -> list[str]:
    return list(transcript.labels[:count]) or [f"{STAND_IN} {n}" for n in range(count)]
