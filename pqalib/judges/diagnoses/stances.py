"""Whether a statement gives a phrase as the diagnosis, denies it, or only mentions it."""

from __future__ import annotations

import re
from enum import Enum, auto
from itertools import pairwise

from pqalib.judges.diagnoses.phrases import OR, Phrase
from pqalib.judges.diagnoses.words import NAME, any_of

WINDOW = 160  # how far back a cue reaches


class Stance(Enum):
    STATED = auto()
    DENIED = auto()
    ASIDE = auto()  # history, a risk, a likeness, a treatment
    CAUSE = auto()  # the diagnosis only if no other came before: "the rash is due to eczema"


_NEW_CLAUSE = re.compile(
    r"[.,;!?\n。)|]|"
    + any_of(
        "but just only so because however although though and then",
        "而是 但是? 所以 因此 就是 只是",
    )
)
_DENIAL = re.compile(
    any_of(
        r"""
        not no never neither nor without cannot \w+n't rather_than instead_of opposed_to unlike
        unlikely (?:less|least)_(?:likely|probabl[ey]) doubt rul(?:e[ds]?|ing)(?:_|-)out except
        exclud(?:ed?|es|ing) negative_for absence_of free_of more_(?:likely|probable)_than
        """,
        "不(?!如说) 没 无 非 未见 未发现 否认 排除 除外 与其说",
    )
)
_BARE_NO = re.compile(r"\bno(?= (?:it|this|that|you)\b)|非常")  # as in "No it's eczema"
_DISBELIEF = re.compile(
    any_of(
        r"""
        (?:not|\w+n't)_(?:really_)?(?:think|believe|suspect|feel|say) doubt unlikely_that
        (?:no|nothing)_(?:\w+_)?(?:evidence|signs?|indication|reason|suggests?|to_suggest|points)
        (?:\w+n't|not)_(?:see|find)_any (?:argues?|speaks?)_against
        """,
        "不认为 不觉得 没有证据 没有?看到 没有?发现 未见 未发现",
    )
    + r"(?:(?!\b(?:but|than|so|and|because|beyond|besides)\b|而是|但|考虑)[^.,;:!?\n。])*$"
)
_DISMISSAL = any_of(
    """
        ruled_out excluded unlikely improbable doubtful absent negative
        (?:less|least)_(?:likely|probable)
        not_(?:very_)?(?:likely|present|supported|suspected|the_(?:cause|diagnosis|problem|case|answer))
    """
)
_DEGREE = r"(?:\w+ly|very|much|far|quite|now|also|therefore|thus|here|both|all|considered but)"
_DENIED_AFTER = re.compile(
    rf"(?: +(?:is|are|was|were|seems?|appears?|looks?|has|have|been|can|would|be|{_DEGREE}))+"
    rf" +{_DISMISSAL}(?! +to (?!be the|explain|account))"
    rf"| +(?:isn't|is not) (?:it|likely|the (?:cause|diagnosis|problem))\b"
    rf"| +(?:does not|doesn't|do not|don't) (?:fit|match|explain|seem likely)\b"
    rf"| *[(:,]? *(?:{_DEGREE} )*(?:{_DISMISSAL}|no)(?= *(?:[.,;!)\n]|$))"
    rf"| +{_DISMISSAL}(?=:)|\? *(?:no|不是?)(?= *[.,;!。])|不是的?(?=[,。])"
    r"|的?(?:可能性?|概率|几率)(?:比?较|很|极|非常)?(?:不大|不高|小|低)"
    r"| *[(:]?(?:已经?|可以?|基本上?|能|被|均|都|也|暂时?)*"
    r"(?:排除|除外|不太?可能|不大可能|不太?像|不考虑|不支持|不成立|不符合|阴性)了?"
    r"(?= *(?:[.,;!)\n。]|$))"
)
_ARTICLES = r"(?:\b(?:an?|the|even|of|for)\b|[ (])*"
_LIST = re.compile(
    rf"的?(?:[ ,]*(?:[/、&]|{any_of('or nor and', '或者?是? 和 与 以?及')}))+{_ARTICLES}"
)
_COMMA = re.compile(rf" *,{_ARTICLES}")
_AFFIRMED = re.compile(any_of(r"is are \w+'s have has likely", "是 为 考虑") + "|:")
_ASIDE_BEFORE = re.compile(
    any_of(
        r"""
        history_of previous(?:ly)? prior past (?:you|he|she|who)(?:'ve|_have)?_had
        had(?=_(?:an?_)?§) risk_(?:of|for) prone_to prevents? preventing avoid leads?_to leading_to
        turns?_into (?:progress(?:ion)?|develop|evolve)(?:e?s)?_(?:in)?to becomes?
        (?:mistaken|confused)_(?:for|with|it_with) similar_to mimics? mimicking
        (?:different|distinct|distinguish(?:ed)?|differentiated?)_from
        (?:that|which|can|may|could|also)_causes? reactivation_of vaccin\w+_(?:against|for)
        (?:initially|first)_(?:thought|suspected|considered)(?:_(?:of|it_was|this_was))?
        (?:watch|look|check|screen|test|tested)(?:_out)?_for
        (?<!as\s)if(?:_it(?:'s|_is|_were|_was))?
        """,
        """
        治疗? 调节 缓解 既往有? 曾经?(?:患有?|得)?过? 以前(?:有|得)过? 得过 有过 预防 防止 避免 以免
        警惕 发展[成为] 转变?[成为] 变成 误诊为 误认为 类似于? 不同于 区别于
        (?:会|可能?|容易)(?:引起|导致|引发|诱发) 如果是?
        """,
    )
    + r"(?: |\b(?:an?|the|of|developing|getting)\b)*$"
)
_ASIDE_AFTER = re.compile(
    rf"{NAME}[ -]*"
    + any_of(
        """
        creams? ointments? gels? wash shampoos? medications? medicines? drugs? treatments? vaccines?
        vaccinations? shots? removers? prone history risk prevention screening
        """,
        "药 软?膏 (?:切除|手)术 贴 疫苗 病?史 家族史 风险 筛查",
    )
)
_PAST = re.compile(r" +(?:as a child|in childhood|in the past|\w+ years ago)|(?:相|进行)?鉴别")
_CAUSE_BEFORE = re.compile(
    any_of(
        """
        due_to (?:caused|triggered|aggravated|worsened)_by (?:secondary|related)_to associated_with
        because_of result_of from after following arising_in background_of setting_of
        """,
        "继发于 由于? 源于",
    )
    + r"(?: |\b(?:an?|the|your|underlying|possible)\b)*$"
)
_CAUSE_AFTER = re.compile(
    r"所?(?:引起|导致|引发|诱发|造成|致)的?(?=\w{0,6}§)|[ -]+(?:induced|related) +§"
)
_ANOTHER_TOPIC = re.compile(
    any_of(
        """
        differentials?(?:_diagnos[ie]s)? ddx other_(?:possibilities|considerations) recommend\\w*
        treatment plan please apply
        """,
        "鉴别诊断 建议 注意 治疗 处理 请",
    )
)
_EXPLAINING = re.compile(
    any_of("such_as which_(?:is|are)_(?:an?|often|usually) characterized", "比如 例如")
)


def stances(masked: str, found: list[Phrase]) -> list[Stance]:
    """One for each phrase."""
    given, free_from = [], 0
    dismissed = []
    for phrase in found:
        given.append(_by_cue(masked, phrase, min(free_from, phrase.start)))
        after = _DENIED_AFTER.match(masked, phrase.end)
        dismissed.append(bool(after))
        free_from = after.end() if after else phrase.end
    listed = _listed(masked, found)
    for at in range(1, len(found)):
        if listed[at - 1] and given[at] is Stance.STATED:
            given[at] = given[at - 1]
    for at in reversed(range(len(found))):
        if dismissed[at]:
            given[at] = Stance.DENIED
            if at and listed[at - 1]:
                lead_in = masked[found[at - 2].end if at > 1 else 0 : found[at - 1].start]
                dismissed[at - 1] |= not _AFFIRMED.search(_NEW_CLAUSE.split(lead_in)[-1])
    return _until_another_topic(masked, found, given)


def _by_cue(masked: str, phrase: Phrase, free_from: int) -> Stance:
    lead_in = _NEW_CLAUSE.split(masked[free_from : phrase.start])[-1]
    window = max(0, phrase.start - WINDOW)
    if _DENIAL.search(_BARE_NO.sub("", lead_in)):
        return Stance.DENIED
    if not phrase.disease_like:
        return Stance.STATED
    name = phrase.mentions[0].start if phrase.mentions else phrase.start
    if _DISBELIEF.search(masked, window, phrase.start):
        return Stance.DENIED
    if (
        any(_ASIDE_BEFORE.search(masked, window, at) for at in {phrase.start, name})
        or _ASIDE_AFTER.search(phrase.text)
        or _PAST.match(masked, phrase.end)
    ):
        return Stance.ASIDE
    if _CAUSE_BEFORE.search(masked, window, phrase.start) or _CAUSE_AFTER.match(masked, phrase.end):
        return Stance.CAUSE
    return Stance.STATED


def _listed(masked: str, found: list[Phrase]) -> list[bool]:
    """Whether each phrase and the next are in one list. Commas alone make none: "not A, B"."""
    gaps = [masked[one.end : other.start] for one, other in pairwise(found)]
    listed = [False] * (len(gaps) + 1)
    for at in reversed(range(len(gaps))):
        comma = bool(_COMMA.fullmatch(gaps[at])) and listed[at + 1] and found[at].disease_like
        listed[at] = OR not in gaps[at] and (comma or bool(_LIST.fullmatch(gaps[at])))
    return listed


def _until_another_topic(masked: str, found: list[Phrase], given: list[Stance]) -> list[Stance]:
    """After a diagnosis, what is named in the advice or the differential is not one."""
    stated = [p for p, s in zip(found, given, strict=True) if s is Stance.STATED and p.disease_like]
    exact = [p for p in stated if not (p.mentions and all(m.vague for m in p.mentions))]
    turns = [
        cue.search(masked, phrases[0].end)
        for cue, phrases in [(_ANOTHER_TOPIC, stated), (_EXPLAINING, exact)]
        if phrases
    ]
    turn = min((turn.start() for turn in turns if turn), default=len(masked))
    return [
        Stance.ASIDE if phrase.start >= turn and s is not Stance.DENIED else s
        for phrase, s in zip(found, given, strict=True)
    ]
