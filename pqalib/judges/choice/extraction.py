"""Reads a reply's choice from the strongest kind of statement that it makes."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from pqalib.errors import InputError
from pqalib.judges.choice import cues
from pqalib.judges.choice.mentions import Mention, Options, plain
from pqalib.judges.choice.polar import polar_choice
from pqalib.models.reasoning import split_reasoning

# None: the reply makes no such statement. Empty: it makes one that names no option for certain.
Verdict = frozenset[str] | None

_LIST = re.compile(r"(?<!\S)\(?A[.):、] ?(?P<first>[^\n]{1,300}?)[\n ]{1,3}\(?B[.):、]")
_LINE_START = re.compile(r"^[ #>•-]*(?:\d\. )?", re.MULTILINE)
_LINE_END = re.compile(r"[ .。,;!)\"]*(?:\n|$)")
_NEXT_LINE = re.compile(r"[ .,;。]*\n[ •-]*")
_SET_APART = re.compile(r"(?<=\))|[.):、,。]| [-—(]| (?:because|since|as)\b")
_LABELLED = re.compile(r"(?i:\boptions? |\bchoice )|[选選][项項]|\((?=[A-Z]\))")
_LETTER = re.compile(rf"{_LABELLED.pattern}|(?<![A-Za-z\d(])[A-Z](?![a-z])")
_NAMES_A_KIND = re.compile(
    r"(?i)(?:vitamin|hepatitis|type|group|class|grade|stage|protein|factor|维生素) ?$"
)
_SENTENCE_END = re.compile(r"[.!?](?= [A-Z]|$)|[。\n]")


def extract_choice(reply: str, options: Mapping[str, str], multi: bool = False) -> str | None:
    """The letter that a reply chose ("B"; with `multi`, "BD"), or None if that is not certain.

    `options` maps each letter to its text. docs/choice-extraction.md gives the rules.
    """
    if not isinstance(reply, str) or not isinstance(options, Mapping):
        raise InputError("extract_choice takes a reply's text, and options such as {'A': 'Gout'}.")
    offered = Options(options)
    text = _without_next_question(plain(split_reasoning(reply)[0]).strip(), offered)
    # Only what follows a change of mind counts.
    text = cues.RETRACTS.split(text)[-1].lstrip(" ,.:。\n")
    for read in (_declared, _standing_alone, _yes_or_no, _concluded, _only_one_named):
        letters = read(text, offered, multi)
        if letters is not None:
            return "".join(sorted(letters)) if len(letters) == 1 or (multi and letters) else None
    return None


def _without_next_question(text: str, options: Options) -> str:
    """Small models go on to invent another question, and answer that too."""
    for match in cues.NEW_QUESTION.finditer(text):
        if before := text[: match.start()].strip():
            is_echo = _quotes_all(text[match.end() :], options)
            if not is_echo or _declared(before, options) or _standing_alone(before, options):
                return before
            break
    for match in _LIST.finditer(text):
        before = text[: match.start()].rstrip().removesuffix("Options:").rstrip()
        if before.endswith("?") and not options.text_at(text, match.start("first"))[0]:
            ends = [end.end() for end in _SENTENCE_END.finditer(before[:-1])]
            return before[: ends[-1]].strip() if ends else ""
    return text


def _declared(text: str, options: Options, multi: bool = False) -> Verdict:
    """The last "the answer is B", "答案：B" or \\boxed{B}."""
    stated, conditional = [], []
    for cue, mention in _after(cues.DECLARES, text, options):
        is_rejected = cues.REJECTS.match(text, mention.end) and text[mention.end] != ","
        # In "The answer is (A). Asthma is not ...", the text opens a new sentence.
        if is_rejected and (not mention.by_letter or mention.end - mention.start < 12):
            continue
        before = _before(text, cue.start())
        if not cues.SUPPOSES.search(before):
            stated.append(mention)
        elif "would" not in cue[0] and re.search(r"(?i)\bif .*, (?:then )?the (?:\w+ )?$", before):
            conditional.append(mention)
    if not stated:
        return conditional[0].letters if len(conditional) == 1 else None
    letters = _with_lines_below(stated[-1], text, options)
    is_relisting = letters != stated[-1].letters and len(letters) == len(options.texts)
    return None if is_relisting else letters


def _standing_alone(text: str, options: Options, multi: bool = False) -> Verdict:
    """A reply that opens with its choice, or gives it a line of its own."""
    starts = (options.read(text, match.end()) for match in _LINE_START.finditer(text))
    lines = [mention for mention in starts if mention and mention.by_letter]
    if not lines:
        return None
    first, last = lines[0], lines[-1]
    alone = [line for line in lines if _LINE_END.match(text, line.end)]
    opens = not text[: first.start].strip(" #>•-")
    order = "".join(min(line.letters, default="?") for line in lines)
    if (listed_at := order.find("".join(options.texts))) >= 0:
        # Every option is copied out or discussed, so the choice is a line before or after them.
        if listed_at > 0 and opens and first in alone:
            return first.letters
        is_after = listed_at + len(options.texts) == len(lines) - 1
        return last.letters if is_after and last in alone else None
    inline = _LIST.match(text, first.start)
    if order == "A" and inline and options.text_at(text, inline.start("first"))[0]:
        return None
    if opens and first in alone:
        return _with_lines_below(first, text, options)
    others = [line for line in lines[1:] if line.letters != first.letters]
    is_survey = any(not cues.REJECTS.match(text, line.end) for line in others)
    is_chosen = _SET_APART.match(text, first.end) and not cues.REJECTS.match(text, first.end)
    if opens and is_chosen and not is_survey:
        return first.letters
    if alone == lines and not cues.DENIES.search(text[: first.start].rstrip()[-90:]):
        letters = _with_lines_below(first, text, options)
        return letters if all(line.letters <= letters for line in lines) else None
    return None


def _yes_or_no(text: str, options: Options, multi: bool) -> Verdict:
    return polar_choice(cues.DECLARES.split(text)[-1], options.texts)


def _concluded(text: str, options: Options, multi: bool) -> Verdict:
    """Statements such as "the likeliest diagnosis is B" and "B is correct", if they all agree."""
    mentions = [
        mention
        for cue, mention in _after(cues.CONCLUDES, text, options)
        if not _is_doubted(text, cue.start()) and not cues.REJECTS.match(text, mention.end)
    ]
    named = list(_named(_LETTER, text, options))
    mentions += [
        mention
        for mention in named
        if cues.PRAISES.match(text, mention.end) and not _is_doubted(text, mention.start)
    ]
    if not mentions:
        return None
    goes_on = _SENTENCE_END.search(text, max(mention.end for mention in mentions))
    if goes_on and _is_cut_off(text) and len({mention.letters for mention in named}) > 1:
        return frozenset()  # it was still going through the options
    # A letter outweighs an option's text, which also turns up in the reasoning.
    verdicts = {m.letters for m in mentions if m.by_letter} or {m.letters for m in mentions}
    if multi and all(verdicts):
        return frozenset().union(*verdicts)
    return verdicts.pop() if len(verdicts) == 1 else frozenset()


def _only_one_named(text: str, options: Options, multi: bool) -> Verdict:
    """A short, sure reply that names one option and does not reject it."""
    whole = options.read(text, 0)
    if whole and not whole.by_letter and _LINE_END.match(text, whole.end):
        below = options.read(text, whole.end + 1)
        if not (below and _LINE_END.match(text, below.end)):
            return whole.letters
    sentences = [sentence for sentence in _SENTENCE_END.split(text) if sentence.strip()]
    if len(sentences) > 2 or cues.HESITATES.search(text) or (_is_cut_off(text) and len(text) > 80):
        return None
    named = {
        mention.letters
        for mention in _named(_LABELLED, text, options)
        if not _is_doubted(text, mention.start) and not cues.REJECTS.match(text, mention.end)
    }
    return named.pop() if len(named) == 1 else None


def _after(
    cue: re.Pattern[str], text: str, options: Options
) -> Iterator[tuple[re.Match[str], Mention]]:
    """Each cue that an option follows, other than in a question."""
    position = 0
    while match := cue.search(text, position):
        mention = options.read(text, match.end())
        if mention and not text.startswith("?", mention.end):
            yield match, mention
        position = mention.end if mention else match.start() + 1


def _named(letters: re.Pattern[str], text: str, options: Options) -> Iterator[Mention]:
    """The options named by their text, or by a letter where `letters` matches."""
    starts = {match.start() for match in letters.finditer(text)}
    reached = 0
    for start in sorted(starts | options.quoted(text).keys()):
        if start >= reached and (mention := options.read(text, start)):
            reached = mention.end
            if not (mention.by_letter and _NAMES_A_KIND.search(_before(text, start))):
                yield mention


def _with_lines_below(first: Mention, text: str, options: Options) -> frozenset[str]:
    letters, end = first.letters, first.end
    while letters and (gap := _NEXT_LINE.match(text, end)):
        more = options.read(text, gap.end())
        if not more or not more.by_letter or not _LINE_END.match(text, more.end):
            break
        if min(more.letters, default="") <= max(letters):
            break  # the options are being copied out after the answer
        letters, end = letters | more.letters, more.end
    return letters


def _before(text: str, position: int) -> str:
    return text[max(0, position - 90) : position]


def _is_doubted(text: str, position: int) -> bool:
    before = _before(text, position)
    return bool(cues.SUPPOSES.search(before) or cues.DENIES.search(before))


def _is_cut_off(text: str) -> bool:
    return not text.endswith(tuple('.!。)"'))


def _quotes_all(text: str, options: Options) -> bool:
    return set(options.quoted(text).values()) == set(options.texts)
