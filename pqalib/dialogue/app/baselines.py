"""APP's two baselines: the same model and the same kind of differential, with no pages."""

from __future__ import annotations

from contextlib import nullcontext
from typing import Any

from pqalib.dialogue import calls
from pqalib.dialogue.app.asking import context
from pqalib.dialogue.app.differential import estimate
from pqalib.dialogue.orders import how_to_order
from pqalib.dialogue.turns import Transcript, Turn, lines
from pqalib.errors import check_choice, check_count
from pqalib.models.base import Model
from pqalib.models.load import Spec, load_model
from pqalib.prompts import prompt

STRATEGIES = ("single-turn", "multi-turn")


class BaselineDoctor:
    """ "single-turn" diagnoses from the opening complaint; "multi-turn" asks what it likes."""

    def __init__(
        self,
        model: Model | Spec,
        strategy: str = "multi-turn",
        *,
        diseases: int = 8,
        rounds: int = 6,
    ) -> None:
        check_choice("strategy", strategy, STRATEGIES)
        self.model, self.strategy = load_model(model), strategy
        self.name, self.talks = self.model.name, strategy == "multi-turn"
        self.sees_images = self.model.max_images != 0
        self.diseases = check_count("diseases", diseases)
        self.rounds = check_count("rounds", rounds) if self.talks else 1

    def __call__(self, transcript: Transcript) -> Turn:
        language, request = transcript.language, context(self.model, transcript)
        earlier = [list(turn.notes["differential"]) for turn in transcript.of("doctor")]
        differential = estimate(self.model, request, transcript, self.diseases, *earlier[-1:])
        notes = differential.notes(transcript)
        last = transcript.round >= min(self.rounds, transcript.round_limit)
        verdict = prompt("doctor/verdict", language, diagnosis=differential.leader) if last else ""
        decided = Turn("doctor", verdict, final=True, notes=notes)
        if not self.talks:
            return decided
        step = "app/explain" if last else "app/follow_up"
        note = prompt(step, language, diagnosis=differential.leader)
        wanted = calls.with_note(request, lines(note, "" if last else how_to_order(transcript)))
        # As in APP, a failure to explain the diagnosis does not make it wrong.
        with calls.wording() if last else nullcontext():
            reply = calls.generate(self.model, wanted, transcript.repeat)
        return Turn.from_reply("doctor", reply, final=last, notes=notes).after(decided)

    def describe(self) -> dict[str, Any]:
        """Its models and settings, as results record them."""
        names = ["strategy", "diseases", "sees_images", *(["rounds"] if self.talks else [])]
        return {**self.model.describe(), **{name: getattr(self, name) for name in names}}
