"""Reads a reply's choice from the strongest kind of statement that it makes."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from pqalib.judges.choice.mentions import Mention, Options, plain
from pqalib.judges.choice.polar import polar_choice
from pqalib.models.reasoning import split_reasoning

# None: the reply makes no such statement. Empty: it makes one that names no option for certain.
Verdict = frozenset[str] | None

_ADVERBS = (
    r"(?:(?:most |very )?(?:likely|probably)|therefore|thus|clearly|definitely|actually|indeed"
    r"|still|then|both|either|best described as)"
)
_IS = rf"(?:is|are|was|(?:would|should|must|will|has to|appears to|seems to) be)(?:,? {_ADVERBS},?)?"
_LEAD_IN = r"[ :=>\]\-—\"\n#]{0,12}(?:\[ ?(?=\"))?"
_DECLARES = re.compile(
    rf"(?:\banswers?(?: to (?:this|the|your) question| here| choices?| letter)?"
    rf"(?: {_IS}\b|[\"']? ?[:=>\]\n]| -)|_answer\" ?:|\"(?:choice|option|letter)\" ?:"
    rf"|\b(?:correct|right|best|final|my) (?:option|choice|response|one|letter|statement)s?(?: {_IS}\b|:)"
    r"|\b(?:I|we)(?:'d|'ll| would| will| should)? (?:choose|chose|select|pick|go with|go for)"
    r"|^(?:choice|option|selection|ans):"
    r"|答案(?:应该?|应当|就)?(?:[是为為]|[选選][择擇]?)?|(?:正[确確]|最佳)的?[选選][项項](?:应该?)?[是为為有:]"
    r"|(?<![不误易错可能会])(?<!不应)(?<!不应该)(?:故|因此|所以|[应應]该?|我|本题|综上,?)[选選][择擇]?(?![项項])|^[选選][择擇]?(?![项項])|^答:)"
    rf"{_LEAD_IN}",
    re.IGNORECASE | re.MULTILINE,
)
_CONCLUDES = re.compile(
    rf"(?:\b(?:most|best|likeliest|correct|closest|final|diagnosis)\b[^.\n]{{0,200}}?(?: {_IS}\b|:)"
    rf"|\bit(?:'s| {_IS})|\b(?:therefore|thus|hence|so),?|\b(?:corresponds? to|matches|fits|leaves)"
    r"|(?:最[^。,\n]{1,20}?|诊断|正确的|首选)(?:应该?)?[是为為:]|[选選][择擇]?(?![项項]))"
    rf"{_LEAD_IN}",
    re.IGNORECASE,
)
_PRAISED = re.compile(
    r"[ ,)\"]{0,3}(?:(?:is|are|seems|would be) (?:both |all )?(?:the )?(?:only )?"
    r"(?:correct|right|best|answer|most (?:likely|appropriate|accurate|probable))|fits best|best\b"
    r"|[均都]?(?:是|为)?(?:正[确確]|最佳|最合适|最符合|符合题意))|[ :\-(]{1,4}correct\b|\s?[✓✔✅]",
    re.IGNORECASE,
)
_REJECTED = re.compile(
    r"[ ,)\":\-]{0,4}(?:(?:is|are|was|seems|would be|can be|has been) (?:also |very )?"
    r"(?:not|wrong|incorrect|false|unlikely|less|ruled out|excluded|tempting|a distractor)"
    r"|isn't|cannot|can't|does not|doesn't|wrong\b|incorrect\b|是?错|不(?:正确|对|符|可能|太)|可?以?排除)",
    re.IGNORECASE,
)
_DENIED = re.compile(
    r"(?:\b(?:not|no|never|cannot|without|unlikely|neither|nor|rules? out|ruled out|ruling out"
    r"|exclud\w+|against|rather than|instead of|unlike|except|eliminat\w+)\b|n't\b"
    r"|不是|并非|排除|不考虑|不支持|不像|不[应能可符选太]|而非|没有|未见|无)[^.,;。\n]{0,40}$",
    re.IGNORECASE,
)
_SUPPOSED = re.compile(
    r"(?:\b(?:if|whether|suppose|unless|(?:many|some|one|students?|you) (?:\w+ )?(?:would|might|may)"
    r"|tempting|wrong|incorrect|for example|e\.g\.,?|not (?:sure|think|certain)|don't think)\b"
    r"|如果|假如|若|例如|错误的?)[^.;。\n]{0,60}$",
    re.IGNORECASE,
)
_UNSURE = re.compile(
    r"\b(?:cannot|can't|unable|not sure|unsure|unclear|don't know|do not know|impossible to"
    r"|difficult to|hard to|none of the|could be|might be|may be|possib|either|consider|whether"
    r"|let me|let's|let us)|无法|不能确定|不确定|难以|可能是|是否|\?",
    re.IGNORECASE,
)
_RETRACTS = re.compile(
    r"\b(?:wait|on second thought|on reflection|let me (?:reconsider|rethink|re-?check)"
    r"|that(?:'s| is) (?:wrong|not right)|I was wrong|correction|actually, no|no, actually)\b"
    r"|等等[,。]|不对[,。]|更正|重新考虑",
    re.IGNORECASE,
)
_NEW_QUESTION = re.compile(
    r"(?:^[ #]*|(?<=[.。)] ))(?:(?:Next q|Q)uestion(?: ?\d+)?|Q\d*|问题\d*|题目\d*|User|Human) ?[:.]"
    r"|^The following are multiple",
    re.MULTILINE,
)
_LIST = re.compile(r"(?:^|(?<= ))\(?A[.):、] ?(?P<first>[^\n]{1,300}?)[\n ]{1,3}\(?B[.):、]", re.MULTILINE)
_LINE_START = re.compile(r"^[ #>•-]*(?:\d\. )?", re.MULTILINE)
_LETTER_START = re.compile(r"(?<![A-Za-z\d])(?:(?i:options?|choice) |[选選][项項]|\()?[A-Z](?![a-z])")
_SENTENCE_END = re.compile(r"[.!?](?= [A-Z]|$)|[。\n]")


def extract_choice(reply: str, options: Mapping[str, str], multi: bool = False) -> str | None:
    """The letter that a reply chose ("B"; with `multi`, "BD"), or None if it chose none for certain.

    `options` maps each letter to its text. See docs/choice-extraction.md for the rules.
    """
    offered = Options(options)
    text = _without_next_question(plain(split_reasoning(reply)[0]).strip(), offered)
    letters = _verdict(text, offered, multi)
    return "".join(sorted(letters)) if letters and (multi or len(letters) == 1) else None


def _verdict(text: str, options: Options, multi: bool) -> Verdict:
    retractions = list(_RETRACTS.finditer(text))
    if retractions:
        # Only what follows a change of mind counts.
        text = text[retractions[-1].end() :].lstrip(" ,.:。\n")
    for read in (_declared, _standing_alone, _polar, _concluded, _only_one_named):
        if (verdict := read(text, options, multi)) is not None:
            return verdict
    return None


def _without_next_question(text: str, options: Options) -> str:
    """Small models go on to invent another question, and answer that too."""
    for match in _NEW_QUESTION.finditer(text):
        is_echo = len(options.quoted(text[match.end() :])) >= len(options.texts)
        before = text[: match.start()]
        if before.strip() and (not is_echo or _verdict(before, options, True)):
            return before.strip()
    for match in _LIST.finditer(text):
        before = text[: match.start()].rstrip().removesuffix("Options:").rstrip()
        if before.endswith("?") and not options.text_at(text, match.start("first"))[0]:
            ends = [end.end() for end in _SENTENCE_END.finditer(before[:-1])]
            return before[: ends[-1]].strip() if ends else ""
    return text


def _before(text: str, position: int) -> str:
    return text[max(0, position - 90) : position]


def _after_cue(cue: re.Pattern[str], text: str, options: Options) -> Iterator[Mention]:
    for match in cue.finditer(text):
        mention = options.read(text, match.end())
        if mention and not _REJECTED.match(text, mention.end) and text[mention.end :][:1] != "?":
            if not _SUPPOSED.search(_before(text, match.start())):
                yield mention


def _declared(text: str, options: Options, multi: bool) -> Verdict:
    """The last "the answer is B", "答案：B" or \\boxed{B}."""
    mentions = list(_after_cue(_DECLARES, text, options))
    if not mentions:
        return None
    last = mentions[-1]
    listed = _listed(text, last, options)
    if listed != last.letters and len(mentions) == 1 and len(listed) == len(options.texts):
        return None
    return listed


def _listed(text: str, first: Mention, options: Options) -> frozenset[str]:
    """The letters of `first` and of the options on the lines straight below it."""
    letters, end = set(first.letters), first.end
    while letters and (gap := re.compile(r"[ .,;。]*\n[ •-]*").match(text, end)):
        more = options.read(text, gap.end())
        if not more or not more.by_letter or not _ends_line(text, more.end):
            break
        letters, end = letters | more.letters, more.end
    return frozenset(letters)


def _ends_line(text: str, position: int) -> bool:
    return bool(re.compile(r"[ .。,;!)\"]*(?:\n|$)").match(text, position))


def _standing_alone(text: str, options: Options, multi: bool) -> Verdict:
    """A reply that opens with its choice, or gives it a line of its own."""
    starts = (options.read(text, match.end()) for match in _LINE_START.finditer(text))
    lines = [mention for mention in starts if mention and mention.by_letter]
    if not lines:
        return None
    first, last = lines[0], lines[-1]
    alone = [line for line in lines if _ends_line(text, line.end)]
    opens = not text[: first.start].strip(" #>•-")
    if _is_relisting(text, lines, options):
        repeats = len(lines) > len(options.texts)
        if repeats and opens and first in alone and min(lines[1].letters, default="") == "A":
            return first.letters
        return last.letters if repeats and last in alone and len(alone) > 1 else None
    if opens and first in alone:
        return _listed(text, first, options)
    if opens and not _REJECTED.match(text, first.end):
        is_labelled = re.match(r"[.):、,。]| [-—(]| (?:because|since|as)\b", text[first.end :])
        is_survey = len({line.letters for line in lines}) > 1 and first.letters == {"A"}
        if (is_labelled or first.end - first.start > 2 and text[first.end - 1] == ")") and not is_survey:
            return first.letters
    if alone and len(lines) == len(alone) and (multi or len({a.letters for a in alone}) == 1):
        if not _DENIED.search(text[: alone[0].start].rstrip()[-90:]):
            return _listed(text, alone[0], options)
    if last in alone and last.end - last.start <= 3 and not text[last.end :].strip(" .。"):
        return last.letters if len(lines) == 1 or len(lines) > len(options.texts) else None
    return None


def _is_relisting(text: str, lines: list[Mention], options: Options) -> bool:
    """Whether the reply copies out the options in order, though it may be cut off."""
    order = "".join(min(line.letters, default="?") for line in lines)
    everything = "".join(options.texts)
    is_inline = (match := _LIST.search(text)) and options.text_at(text, match.start("first"))[0]
    return everything in order or bool(is_inline and len(lines) == 1 and order == "A")


def _polar(text: str, options: Options, multi: bool) -> Verdict:
    cues = [match.end() for match in _DECLARES.finditer(text)]
    return polar_choice(text[cues[-1] :] if cues else text, options.texts)


def _concluded(text: str, options: Options, multi: bool) -> Verdict:
    """ "The most likely diagnosis is B", "B is correct": all such statements must agree."""
    mentions = [
        mention
        for mention in _after_cue(_CONCLUDES, text, options)
        if not _DENIED.search(_before(text, mention.start))
    ]
    reached = 0
    starts = {match.start() for match in _LETTER_START.finditer(text)}
    for start in sorted(starts | {mention.start for mention in options.quoted(text)}):
        if start >= reached and (mention := options.read(text, start)):
            reached = mention.end
            is_doubted = _SUPPOSED.search(_before(text, start)) or _DENIED.search(_before(text, start))
            if _PRAISED.match(text, mention.end) and not is_doubted and not _is_part_of_term(text, mention):
                mentions.append(mention)
    if not mentions:
        return None
    if _is_cut_off(text) and _SENTENCE_END.search(text, max(mention.end for mention in mentions)):
        if len(options.quoted(text)) > 1 or len(_LETTER_START.findall(text)) > 1:
            return frozenset()
    if multi and all(mention.letters for mention in mentions):
        return frozenset().union(*(mention.letters for mention in mentions))
    verdicts = {mention.letters for mention in mentions}
    return verdicts.pop() if len(verdicts) == 1 else frozenset()


def _is_part_of_term(text: str, mention: Mention) -> bool:
    term = r"(?i)(?:vitamin|hepatitis|type|group|class|grade|stage|protein|factor|维生素) ?$"
    return mention.by_letter and bool(re.search(term, _before(text, mention.start)))


def _is_cut_off(text: str) -> bool:
    return not re.search(r"[.!。)\"]$", text)


def _only_one_named(text: str, options: Options, multi: bool) -> Verdict:
    """A short, sure reply that names one option and does not reject it."""
    whole = options.read(text, 0)
    if whole and _ends_line(text, whole.end) and not whole.by_letter:
        return whole.letters if len(options.quoted(text)) < len(options.texts) or multi else None
    sentences = [sentence for sentence in _SENTENCE_END.split(text) if sentence.strip()]
    if len(sentences) > 2 or _UNSURE.search(text) or (_is_cut_off(text) and len(text) > 80):
        return None
    labelled = re.finditer(r"(?i:\boption |\bchoice )|[选選][项項]|\((?=[A-Z]\))", text)
    lettered = [mention for match in labelled if (mention := options.read(text, match.start()))]
    named = {
        mention.letters
        for mention in lettered + options.quoted(text)
        if not _DENIED.search(_before(text, mention.start))
        and not _SUPPOSED.search(_before(text, mention.start))
        and not _REJECTED.match(text, mention.end)
    }
    return named.pop() if len(named) == 1 else None
