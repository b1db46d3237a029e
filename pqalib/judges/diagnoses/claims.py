"""The diagnoses that a statement gives, apart from those it denies, glosses or mentions."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from pqalib.data.diagnosis_names.spelling import plain
from pqalib.data.diagnosis_names.vocabulary import COURSES, Key, Mention, Vocabulary
from pqalib.judges.diagnoses.phrases import Phrase, mask, phrases
from pqalib.judges.diagnoses.stances import Stance, stances
from pqalib.judges.diagnoses.words import NO_DIAGNOSIS, any_of

_EITHER = re.compile(
    r"[/|]|"
    + any_of(
        "or vs versus either alternatively possibly possible maybe perhaps could may might",
        "或 还是 也可能 也许",
    )
)
_PLAIN_OR = re.compile(
    rf"[ ,(]*(?:[/|]|{any_of('or vs versus', '或者?是? 还是')})(?: |an?\b|possibly|maybe)*"
)
_AND = re.compile(
    rf"[ ,;、&+\n]*{any_of('and plus', '和 与 以?及')}?(?: |an?\b|also|possibly|likely)*"
)
_WITH = re.compile(rf"[ ,]*{any_of('with', '伴有? 合并 并发')}")
# What comes before one of these is a finding: "hyperkeratosis, typical of psoriasis".
_CONCLUDES = re.compile(
    any_of(
        r"is are \w+'s consistent suggest\w* indicat\w+ typical points? likely probably from",
        "是 为 考虑 符合 提示 诊断",
    )
    + "|[:.。]"
)
_BRACKET = re.compile(r" *[(\[]")
_CALLED = re.compile(
    rf"[ ,]*(?:which is |also |commonly )*{any_of('known_as called aka', '即 又称 也称 俗称')}"
)
_OF = re.compile(r" +of +(?:the +)?")
_LOOKALIKE_BEFORE = re.compile(r"(?:\b(?:non|pseudo|pre|para)[ -]?|假性)$")
_LOOKALIKE_AFTER = re.compile(r"[ -]like\b|样|状")
_COURSE = re.compile("|".join(rf"(?<![a-z]){word}" for word in COURSES))
_OPENING = re.compile(
    r"(?:(?:[^\w§]|\d)|"
    + any_of(
        """
        an? the most likely probably probable possibly possible suspected presumed final diagnosis
        is it it's this case of you have to be
        """,
        "最终 初步 诊断 考虑 可能 疑似 是 为",
    )
    + ")*"
)


@dataclass(frozen=True)
class Claim:
    """One diagnosis. `mention` is None where no table lists it."""

    start: int
    end: int
    mention: Mention | None = None
    label: str | None = None
    glosses: tuple[tuple[int, int], ...] = ()  # where the text gives it another name

    @property
    def disease(self) -> Key | None:
        return self.mention.disease if self.mention else None

    @property
    def vague(self) -> bool:
        return bool(self.mention and self.mention.vague)


class Statement:
    """A text read for its diagnoses."""

    def __init__(self, text: str, known: Vocabulary) -> None:
        self.text, self.known = plain(text), known
        mentions = known.mentions(self.text)
        self.masked = mask(self.text, mentions)
        self.phrases = phrases(self.text, self.masked, mentions, known)
        self.stances = stances(self.masked, self.phrases)

    def denied(self) -> list[Mention]:
        pairs = zip(self.phrases, self.stances, strict=True)
        return [m for phrase, stance in pairs if stance is Stance.DENIED for m in phrase.mentions]

    def claims(self, start: int = 0, announced: bool = True) -> list[Claim]:
        """From `start` on. Where a diagnosis is `announced`, it need not look like one."""
        opener = self._opener(start) if announced else None
        found: list[Claim] = []
        causes: list[Claim] = []
        for at, (phrase, stance) in enumerate(zip(self.phrases, self.stances, strict=True)):
            if phrase.start < start or stance in (Stance.DENIED, Stance.ASIDE):
                continue
            if (
                phrase.disease_like
                or phrase is opener
                or self._offered(at)
                or self._gloss(at, found)
            ):
                (causes if stance is Stance.CAUSE else found).extend(self._claims_in(at))
        if all(claim.vague for claim in found):
            found = [claim for claim in causes if not claim.vague] or found or causes
        withdrawn = {mention.name: mention.start for mention in self.denied()}
        found = [c for c in found if not c.mention or withdrawn.get(c.mention.name, -1) < c.start]
        return self._without_repeats(self._without_glosses(found))

    def wording(self, claim: Claim) -> str:
        """The claim in the text's own words, with its other names in brackets."""
        spans = [(claim.start, claim.end), *claim.glosses]
        own, *others = (" ".join(re.sub(r"[*_`\"]", " ", self.text[a:b]).split()) for a, b in spans)
        return own + "".join(f" ({other})" for other in others)

    def _gap(self, at: int) -> str:
        """Between a phrase and the next."""
        if not 0 <= at < len(self.phrases) - 1:
            return "."
        return self.masked[self.phrases[at].end : self.phrases[at + 1].start]

    def _opener(self, start: int) -> Phrase | None:
        """The first phrase, if it stands where the diagnosis should and nothing else does."""
        at = next((at for at, phrase in enumerate(self.phrases) if phrase.start >= start), None)
        if at is None or NO_DIAGNOSIS.match(self.masked, start):
            return None
        phrase = self.phrases[at]
        if phrase.general or not _OPENING.fullmatch(self.masked, start, phrase.start):
            return None
        later = zip(self.phrases[at + 1 :], self.stances[at + 1 :], strict=True)
        if not any(p.disease_like and s in (Stance.STATED, Stance.CAUSE) for p, s in later):
            return phrase
        gap = self._gap(at)
        linked = (
            self.stances[at + 1] is not Stance.STATED or _WITH.match(gap) or _BRACKET.match(gap)
        )
        return (
            phrase if (linked or gap.strip() in ("and", "of")) and not phrase.descriptive else None
        )

    def _offered(self, at: int) -> bool:
        """Whether an unknown phrase is the alternative to a name: "eczema or winter itch"."""
        phrase = self.phrases[at]
        if phrase.general or phrase.descriptive:
            return False
        if _PLAIN_OR.fullmatch(self._gap(at - 1)) and self.phrases[at - 1].disease_like:
            return self.stances[at - 1] is Stance.STATED
        return bool(_PLAIN_OR.fullmatch(self._gap(at))) and self.phrases[at + 1].disease_like

    def _gloss(self, at: int, found: list[Claim]) -> bool:
        """Whether a phrase stands alone in brackets after a diagnosis."""
        phrase = self.phrases[at]
        bracketed = self._gap(at - 1).strip() == "(" and self.masked.startswith(")", phrase.end)
        return bracketed and bool(found) and found[-1].end == self.phrases[at - 1].end

    def _claims_in(self, at: int) -> list[Claim]:
        phrase = self.phrases[at]
        end = phrase.end
        if _OF.fullmatch(self._gap(at)) and not self.phrases[at + 1].disease_like:
            end = self.phrases[at + 1].end
        course = COURSES[said[0]] if (said := _COURSE.search(phrase.text)) else ""
        claims = [
            Claim(phrase.start, end, mention, self.known.label(mention, course))
            for mention in phrase.mentions
            if not _LOOKALIKE_BEFORE.search(self.masked, phrase.start, mention.start)
            and not _LOOKALIKE_AFTER.match(self.masked, mention.end)
        ]
        if not claims and phrase.mentions:
            first = phrase.mentions[0]
            # "Psoriasis-like rash" is not psoriasis, and no model is to say otherwise.
            return [Claim(phrase.start, end, first._replace(disease=(), name=(), vague=True))]
        return claims or [Claim(phrase.start, end)]

    def _without_glosses(self, found: list[Claim]) -> list[Claim]:
        """A name in brackets after another is mostly the same disease again."""
        kept: list[Claim] = []
        for claim in found:
            gap = self.masked[kept[-1].end : claim.start] if kept else ""
            glossing = (_BRACKET.match(gap) and ")" not in gap) or _CALLED.match(gap)
            if not glossing or _EITHER.search(gap) or self._rivals(kept[-1], claim):
                kept.append(claim)
                continue
            main, other = kept.pop(), claim
            if other.mention and (not main.mention or self._gives_way(main, other)):
                main, other = other, main
            glosses = (*main.glosses, *other.glosses, (other.start, other.end))
            kept.append(replace(main, glosses=glosses))
        return kept

    def _rivals(self, one: Claim, other: Claim) -> bool:
        """Two labels, neither a kind of the other."""
        if not (one.label and other.label) or one.label == other.label or one.vague or other.vague:
            return False
        return not self._broader(one, other) and not self._broader(other, one)

    def _broader(self, one: Claim, other: Claim) -> bool:
        if not one.mention or not other.mention or one.disease == other.disease:
            return False
        return one.disease in self.known.lineage(other.mention.disease)

    def _gives_way(self, one: Claim, other: Claim) -> bool:
        if self._broader(one, other) and self._broader(other, one):
            return False
        return self._broader(one, other) or (one.vague and not other.vague)

    def _without_repeats(self, found: list[Claim]) -> list[Claim]:
        """Drop what only describes or classes a diagnosis beside it, unless it is a choice."""
        distinct = list({claim.disease: claim for claim in found}.values())
        named = any(claim.mention and not claim.vague for claim in found)
        kept: list[Claim] = []
        for at, claim in enumerate(found):
            before = self.masked[found[at - 1].end : claim.start] if at else "."
            after = self.masked[claim.end : found[at + 1].start] if at + 1 < len(found) else "."
            if _PLAIN_OR.fullmatch(before) or _PLAIN_OR.fullmatch(after):
                keep = True
            elif claim.vague and not claim.label:
                keep = not named and not kept
            elif any(self._gives_way(claim, other) for other in distinct):
                keep = False
            elif kept and _WITH.match(before):
                keep = claim.label is not None
            elif claim.mention is None and (named or kept):
                leads = at == 0 and not _CONCLUDES.search(after)
                listed = (_AND.fullmatch(gap) and "a " not in gap for gap in (before, after))
                keep = any(listed) or bool(_EITHER.search(before)) or leads
            else:
                keep = True
            if keep:
                kept.append(claim)
        return kept
