"""How a doctor gives a diagnosis, asks about one, or supposes one. These read masked text."""

from __future__ import annotations

import re

from pqalib.judges.diagnoses.words import any_of

_SUBJECT = r"(?:it|this|that|these|they|rash|lesions?|spots?|condition|problem|cause|§+)"
_SURELY = r"(?:_(?:most|very|quite|almost|also|actually|really|indeed|just|now|\w+ly))*"
_I_THINK = rf"(?:i|we)(?:'d|_would)?{_SURELY}_(?:think|believe|suspect|say|diagnose)"
_DIAGNOSIS = any_of(
    "diagnos[ie]s dx impression assessment conclusion final_answer",
    "诊断(?:结果|结论|意见)? 印象 结论",
)

ANNOUNCED = re.compile(
    rf"{_DIAGNOSIS}[ \])>】]*(?:\([^)]*\) *)?[:=]"
    r"|\bdiagnos[ie]s(?: (?:here|for \w+(?: \w+)?|in this case))?"
    r" +(?:is|are|would be|will be|remains|seems|appears)\b"
    r"|\b(?:i|we)(?: would| will|'d|'m| am)?"
    r" diagnos(?:e|ing) (?:you with|(?:this|it|you) as(?: having)?)"
    r"|<diagnosis>|[\[【](?:最终|初步)?(?:诊断|diagnosis)[\]】]"
    r"|诊断(?:结果|结论)?(?:应该|可能|考虑)?[为是]|确诊为|(?:最终|初步)诊断|^诊断(?=\s*§)"
)
# A line that leaves the diagnosis to the next.
OPEN_HEADING = re.compile(
    rf"^(?:[^\w§]|\d)*(?:[a-z]+ +){{0,2}}(?:最终|初步|鉴别)?{_DIAGNOSIS}[\s:]*$"
    rf"|(?:{_DIAGNOSIS}(?: is| are| includes?|[为是])?"
    r"|\b(?:have|be|possibilities|causes)(?: \w+)?|可能[是有]) *: *$"
)
LESSER = re.compile(
    any_of(
        "differential alternative alternate other secondary previous prior past another",
        "鉴别 其他 次要 既往 之前的? 曾经?被?",
    )
    + r"(?: +(?:possible|likely))? *$"
)
COMMITTED = re.compile(
    any_of(
        rf"""
        (?:you|he|she|patient|child|son|daughter|baby){_SURELY}(?:'ve_got|_(?:do_|does_)?ha(?:ve|s))
        you(?:'re|_are){_SURELY}_(?:suffering|experiencing|dealing|having|presenting)
        you{_SURELY}_suffer {_SUBJECT}{_SURELY}(?:'s|'re|_is|_are)(?!_possibl) you_have_is
        (?:looks?|sounds?|seems?|appears?){_SURELY}(?:_more|_much)*_(?:like|to_be|to_have)
        (?<!may\s)(?<!might\s)(?<!could\s)(?:suggests?|indicates?|confirms?|shows?|reveals?)
        points?_to(?:wards?)? (?:is|are){_SURELY}(?=(?:_called)?(?:_an?)?_§)
        (?<!be\s)(?:consistent_with|compatible_with|suggestive_of|indicative_of) in_keeping_with
        (?:is|are){_SURELY}_(?:typical|characteristic|classic|signs?|symptoms|due|caused) must_be
        (?<!less\s)(?<!least\s)likely probabl[ey] {_I_THINK}(?!_\w+_(?:could|may|might))
        diagnosis_of (?:classic|typical|clear|textbook)_case_of
        """,
        """
        考虑(?!到) 患有 患了 患上 得了 [患得]的是 (?<!可能)(?<!也许)(?<!或许)(?<![但还或于要可])是
        符合 属于 提示 倾向 像 (?:很|最|极|很有|极有)可能 大概率 多半 判断为 高度怀疑 确诊 [您你]有
        """,
    )
)
COMMITTED_AFTER = re.compile(
    r"\)? +(?:is|seems|appears|would be|remains)(?: to be)? +(?:the |my |your )?"
    r"(?:(?:most|very|more|highly) )?"
    r"(?:likely|probable|(?:final )?diagnosis|best fit|cause|culprit)"
    r"(?! to (?!be the))|\)? +fits\b|的?可能性?(?:比?较|最|很|更)?[大高]|(?:引起|导致|造成)的|所致"
)
TENTATIVE = re.compile(
    any_of(
        r"""
        (?:could|may|might|can)(?:_(?:also|well|\w+ly))*_(?:be|have|indicate|suggest|represent)
        possibl[ey] possibilit(?:y|ies) maybe perhaps suspected suspicious_(?:for|of) differentials?
        concern(?:ed|ing)?_(?:for|about) considering resembles?
        """,
        "可能 也许 或许 疑似 怀疑 估计 鉴别诊断",
    )
    + r"|\|"
)
TENTATIVE_AFTER = re.compile(r"\)? +is (?:also )?(?:possible|a possibility|suspected)| *\||的?可能")
IMPLIED = re.compile(r"\byour(?= +§)|[您你]的(?=§)")

# Between a cue and the diagnosis, these show that the two do not belong together.
TOO_FAR = re.compile(
    r"[^\W\d]{3} *[,;](?! *(?:\w+ +){0,3}(?:called|known|namely))(?![a-z ]*$)|[\u4e00-\u9fff],|"
    + any_of(
        "for important best helpful common(?=_(?:in|with)) in when because if", "治疗 用于 预防"
    )
    + r"(?! +keeping)(?<!typical for)(?<!classic for)"
)
SUPPOSING = re.compile(
    any_of(
        """
        (?<!as\\s)if whether unless when(?:ever)? hear understand in_case suppose mentioned you_said
        told you_think (?:people|those|patients)_who since_(?=you) given_that
        """,
        "如果 假如 要是 若 是否 万一 [您你]说 [您你]提到",
    )
    + r"[^,;:]*$"
)
UNREAL = re.compile(
    r" *(?:if (?:it|this|the \w+)(?: \w+)? (?:doesn't|does not|isn't|is not|gets|worsens|persists"
    r"|spreads)|otherwise\b|如果(?!没有其他)|假如|要是|万一)"
)
_ASKS = (
    r"(?:(?:do|does|did|have|has|had|are|is|was|were|can|could|would|will|may|should)(?:n't)?"
    r" +(?:you|your|it|this|that|there|they|the|these|any\w*|he|she|i)|what(?! you| i)|how|where"
    r"|why|which of|any|ever|(?:please )?(?:tell|let) me)\b|请问"
)
ASKING = re.compile(rf"(?:[^\w§]|\d)*(?:{_ASKS})")
QUESTION = re.compile(rf"\?|^(?:[^\w§]|\d)*(?:{_ASKS})|[吗呢]\W*$|有没有|是不是|是否|有无")
CLOSING_QUESTION = re.compile(
    rf"[,;:] *(?:and |but |so )?(?:{_ASKS}|when\b|okay|ok\b|right\b)"
    r"|,(?=[^,]*(?:[吗呢]|有没有|是不是|是否|有无|多久|什么))"
)
# A turn that is only a name has none of these, and no verb after the name either.
PROSE = re.compile(
    any_of(
        r"""
        is are was were be has have had can could may might will would should does do i you your we
        it they this that \w+'(?:s_an?|re|ll) \w+n't for about if when avoid treat use take apply
        """,
        "是 有 会 可以 要 需 的 您 你 我 了 用 吃 注意 避免 治疗 很 能(?!紊|性|不全|障|亢|减)",
    )
)
AFTER_A_NAME = re.compile(
    r"(?: +(?:infection|disease|syndrome|rash|flare|outbreak|type|virus|\w|\d+"
    r"|[a-z]+(?:us|is|um|a|ae)))*"
    r"|[症病]|感染|[早初]期|(?:急性)?发作"
)
JOINED = re.compile(any_of("or and also", "或 也 还 同时"))
OR_ELSE = re.compile(r"[^\w§]*(?:or\b|或者)")
ALSO = re.compile(any_of("also in_addition additionally as_well", "还有 还患 同时 另外 此外"))
REVISING = re.compile(
    any_of(
        """
        actually on_(?:second_thoughts?|reflection) correction revised? changed?_my instead
        now_think i_was_wrong in_that_case
        """,
        "更正 修正 改为 其实 实际上 重新考虑 这样的话",
    )
)
