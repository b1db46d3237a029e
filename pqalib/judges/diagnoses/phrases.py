"""Cutting a statement into the phrases that may each be a diagnosis."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace

from pqalib.data.diagnosis_names.spelling import spelt
from pqalib.data.diagnosis_names.vocabulary import Mention, Vocabulary
from pqalib.judges.diagnoses.words import DISEASE_LIKE, GENERAL, GRAMMAR, NAME, any_of

OR = "|"  # stands for the words of a doubt that reads like a denial

_MARKUP = re.compile(r"[*_`#\"\r\t§|「」『』《》]|(?<![a-z])'|'(?![a-z])")
_NOT_A_STOP = re.compile(
    r"(?:(?<=\bvs)|(?<=\bdr)|(?<=\bst)|(?<=\be\.g)|(?<=\bi\.e))\.|\b[ei]\.[ge]\b"
    r"|(?<=\b[cehs])\.(?= ?(?:coli|diff|pylori|aureus))|(?<=\d)\.(?=\d)"
)
_NUMBERING = re.compile(r"(?:(?<=[\s:;,])|^)(?:\(?\d{1,2}[.)、](?!\d)|[-+•·](?= ))")
_DASH = re.compile(r"(?<= )-+(?= )|--|[–—]")
_STILL_POSSIBLE = re.compile(
    r"(?:(?:can ?not|can't|could ?not|couldn't|unable to|hard to|difficult to|not)"
    r"(?: (?:be|been|yet|fully|entirely|completely|totally|definitely))*"
    r" (?:ruled? out|excluded?)|if not|not (?:only|just)"
    r"|(?:not sure|not certain|can't tell|cannot tell)"
    r" (?:if|whether))\b"
    r"|(?:不能|不可|无法|难以|尚未|未能?|不)(?:完全)?(?:排除|除外)|待排除?|不仅仅?|不只"
)
_NO_DOUBT = re.compile(r"\b(?:no|without(?: a)?|little) (?:doubt|question)\b|毫?无疑问?")
_PART_OF_A_NAME = re.compile(
    r"(?:§|\b(?:type|hepatitis|vitamin|group|stage|grade)) [ai](?= *$|[^a-z' ]| (?:infection|def))"
    r"|\b(?:type|stage|grade) i\b|\bin situ\b|\bstill(?='s| disease)"
)
_PHRASE = re.compile(rf"[\w{NAME}](?:[\w{NAME}'+ -]*[\w{NAME}+])?")
_NUMBER = re.compile(r"[\d ]+")
_ADJECTIVE = re.compile(r"(?:[a-z-]+(?:al|ic|ent|ed|ous|ary|ive|ar|ant)|acute|mild|\w+[性型])")
_PAIRED = re.compile(rf" *(?:/|{any_of('or and vs versus', '或者? 还是 和')}) *")
_AFTERTHOUGHT = re.compile(r" *(?:,[\w ]{1,24}(?=[.;。]|$)|\([\w §]{1,24}\))")
_KIND = {"type", "form", "likely", "probably"}


@dataclass(frozen=True)
class Phrase:
    """A run of words with no grammar in it, and the known names among them."""

    start: int
    end: int
    text: str  # as masked
    mentions: tuple[Mention, ...] = field(default=())

    @property
    def general(self) -> bool:
        """Such as "itchy rash" or "a common skin disease"."""
        return not self.mentions and not GENERAL.sub("", self.text).strip(" -0123456789")

    @property
    def descriptive(self) -> bool:
        """Such as "dry cracked hands"."""
        ends = [word.end() for word in GENERAL.finditer(self.text)]
        return len(self.text) in ends and not self.disease_like

    @property
    def disease_like(self) -> bool:
        return bool(self.mentions) or (not self.general and bool(DISEASE_LIKE.search(self.text)))


def mask(text: str, mentions: list[Mention]) -> str:
    """Lower case, with names and markup hidden and every character still in its place."""
    masked = _MARKUP.sub(" ", "".join(letter.lower()[0] for letter in text))
    letters = list(masked)
    for mention in mentions:
        letters[mention.start : mention.end] = NAME * (mention.end - mention.start)
    masked = "".join(letters)
    for pattern, mark in [
        (_NUMBERING, ","),
        (_NOT_A_STOP, " "),
        (_DASH, ","),
        (_NO_DOUBT, " "),
        (_STILL_POSSIBLE, OR),
    ]:
        masked = _overwritten(masked, pattern, mark)
    return masked


def phrases(text: str, masked: str, mentions: list[Mention], known: Vocabulary) -> list[Phrase]:
    """Of a `plain` text, given its `mask`."""
    kept = _PART_OF_A_NAME.sub(lambda found: "x" * len(found[0]), masked)
    content = GRAMMAR.sub(lambda found: "\0" * len(found[0]), kept)
    found, waiting = [], list(reversed(mentions))
    for run in _PHRASE.finditer(content):
        inside = []
        while waiting and waiting[-1].start < run.end():
            inside.append(waiting.pop())
        if inside or not _NUMBER.fullmatch(run[0]):
            found.append(Phrase(*run.span(), masked[run.start() : run.end()], tuple(inside)))
    return _with_afterthoughts(_with_shared_nouns(found, text, masked, known), text, masked, known)


def _overwritten(text: str, pattern: re.Pattern[str], mark: str) -> str:
    return pattern.sub(lambda found: mark.ljust(len(found[0])), text)


def _with_shared_nouns(
    found: list[Phrase], text: str, masked: str, known: Vocabulary
) -> list[Phrase]:
    """ "Seborrheic or actinic keratosis" is two diagnoses, and "acute or chronic gout" is one."""
    joined: list[Phrase] = []
    for phrase in found:
        first = joined[-1] if joined else None
        if first and not first.mentions and _PAIRED.fullmatch(masked, first.end, phrase.start):
            own, other = spelt(first.text), spelt(text[phrase.start : phrase.end])
            names = (own + other[cut:] for cut in range(1, min(len(other), 8)))
            mention = next(
                filter(None, (known.named(n, first.start, first.end) for n in names)), None
            )
            if mention or _ADJECTIVE.fullmatch(first.text):
                joined.pop()
                mentions = (*([mention] if mention else []), *phrase.mentions)
                phrase = Phrase(first.start, phrase.end, masked[first.start : phrase.end], mentions)
        joined.append(phrase)
    return joined


def _with_afterthoughts(
    found: list[Phrase], text: str, masked: str, known: Vocabulary
) -> list[Phrase]:
    """ "Contact dermatitis (allergic)" is allergic contact dermatitis."""
    joined: list[Phrase] = []
    for phrase in found:
        if joined and phrase.start < joined[-1].end:
            continue
        if added := _AFTERTHOUGHT.match(masked, phrase.end):
            noun = phrase.mentions[-1].name if phrase.mentions else spelt(phrase.text)
            words = spelt(text[phrase.end : added.end()])
            names = [words + noun, tuple(w for w in words if w not in _KIND) + noun]
            names += [noun + words] if added[0].endswith(")") else []
            wholes = (known.named(name, phrase.start, phrase.end) for name in names if name != noun)
            if whole := next(filter(None, wholes), None):
                phrase = replace(phrase, end=added.end(), mentions=(*phrase.mentions[:-1], whole))
        joined.append(phrase)
    return joined
