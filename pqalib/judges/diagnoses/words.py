"""The ordinary words of English and Chinese, which stand around the name of a diagnosis."""

from __future__ import annotations

import re

NAME = "§"  # stands for each character of a known name


def any_of(english: str, chinese: str = "") -> str:
    """A pattern for blank-parted alternatives. English ones are whole words; `_` is a blank."""
    latin = "|".join(sorted(english.split(), key=len, reverse=True)).replace("_", r"\s+")
    patterns = [rf"(?<![a-z0-9'])(?<![a-z]-)(?:{latin})(?![a-z0-9']|-[a-z])"] if latin else []
    return f"(?:{'|'.join([*patterns, *sorted(chinese.split(), key=len, reverse=True)])})"


# Words that are never part of a diagnosis. What lies between them is a phrase.
GRAMMAR = re.compile(
    any_of(
        """
        an? the this that these those it its there here you your i my we our he she his her they
        their what which who whose \\w+'(?:re|ve|d|ll|m) (?:it|that|there|what|he|she|here|let)'s
        \\w+n't cannot is are was were be been being am has have had having got do does did can
        could may might must shall should will would of in on at to for from with without by as into
        about over under after before during since until than like unlike via per upon within and or
        nor but so because although though while whereas however if whether unless when then versus
        vs plus either neither both not no never yes also just only rather instead actually really
        quite very most more less least some any other another such all still yet now too likely
        unlikely probably probable possibly possible perhaps maybe definitely certainly clearly
        presumably presumed presumptive suspected potentially potential apparently specifically
        namely aka alternatively otherwise else highly strongly almost indeed simply think believe
        suspects? doubt say said seems? appears? looks? looking sounds? resembles? suggests?
        suggesting suggestive indicates? indicating indicative points? pointing shows? showing
        confirms? confirmed supports? fits? match(?:es)? meets? presents? presenting consistent
        compatible keeping typical classic characteristic textbook suffer(?:s|ing)? experiencing
        dealing developed diagnos(?:is|es|ed?) final called known termed rule[ds]?(?:-out)? ruling
        out exclud(?:ed?|es|ing) except opposed negative absent
        (?:case|type|form|kind|variant|sign|symptom|presentation|episode|bout)s?(?=_of)
        (?:picture|feature)s?(?=_of)
        (?:flare(?:-up)?|outbreak|possibility|absence|free|history|result)(?=_of) evidence criteria
        due caused? causes causing secondary(?=_to) related associated triggered complicated
        following given based considering including includes? accompanying accompanied concurrent
        towards? represents? reveals? call consider considered concern(?:ed|ing) suspicious
        possibilities differentials? twice once daily today again every currently recently
        coexisting superimposed underlying resistant please recommend affecting involving
        """,
        """
        的 了 是 为 或者? 和 与 以?及 还是 也 但是? 而且? 并且? 并非 您 你们? 我们? 他 她 它
        这[个种些是]? 那[个种]? 其 就 都 还 很 最 更 比较 非常 极 应该? 可能性? 大概率? 也许 或许
        估计 多半 恐怕 似乎 好像 像 看起来 看上去 看 来看 考虑 怀疑 疑似 疑为 倾向于? 符合 属于 提示
        支持 诊断 确诊 判断 初步 最终 最后 目前 首先 高度 认为 觉得 患有 患上 患(?=的|了|§) 得了?
        有(?!机) 没有? 不太 不大
        不(?=是|像|考虑|支持|符合|属于|算|会|能|可能|认为|觉得|除外|排除|成立) 会 算
        能(?=排除|除外|诊断|是) 排除 除外 待排 待查 已经? 可以 基本 暂时? 典型 明显 明确 任何 未见
        未发现 否认 无(?=§|明显|明确|任何) 非(?=§) 一种 引起 引发 导致 所致 造成 由于? 因为 所以
        因此 继发于?(?!性) 合并 伴有? 伴随 并发(?!症) 跟 有关 相关 治疗? 调节 缓解 预防 与其说
        不如说 既往 曾经 以前 之前 根据 结合 综合(?![征症]) 建议 注意 请 即 又称 也称 俗称 称为
        叫做? 属 系(?=§) 如果 吗 呢 吧 啊 哦
        """,
    )
)

# A phrase that ends in one of these, or holds nothing else, describes and does not diagnose.
GENERAL = re.compile(
    any_of(
        """
        skin common chronic acute mild moderate severe benign harmless minor serious simple
        inflammatory autoimmune infectious contagious viral bacterial genetic systemic allergic
        self-limit(?:ed|ing) treatable recurrent secondary primary early local nail eye dental
        dermatologic(?:al)? medical conditions? diseases? disorders? infections? illness problems?
        issues? syndromes? reactions? inflammation irritation rash(?:es)? itch(?:y|ing)?
        pain(?:ful)? redness swelling fever bumps? spots? patch(?:es)? lesions? marks? symptoms?
        signs? findings? patients? answer impression assessment conclusion opinion information
        details tests? results? images? photos? pictures? exam(?:ination)? biopsy doctor
        dermatologist something anything nothing similar different one things? both hands? foot feet
        face arms? legs? scalp toes? fingers? toenails? nails eyes eyelids? gums? teeth tooth mouth
        throat body area follows below okay ok well sorry thanks unfortunately overall sure worse
        better
        """,
        """
        皮肤病? 常见 慢性 急性 良性 轻度 中度 重度 严重 普通 炎症性? 自身免疫性? 免疫性 传染[性病]?
        感染性? 病毒性? 细菌性? 遗传[性病]? 自限性 继发性? 疾?病 毛病 问题 情况 症状 并发症 发炎
        消炎 皮疹 红疹 丘疹 疹子 瘙痒 疼痛 红肿 表现 患者 病人 结果 检查 答案 信息 其他 别 类似 如下
        以下 好 眼部 口腔
        """,
    )
)

# How the name of a disease that no table lists is recognised.
DISEASE_LIKE = re.compile(
    r"(?<![a-z])(?!(?:mis)?diagnos|prognos|aroma|metabol|diploma|(?:urin)?analys|dialys|academ)[a-z]{2,}"
    r"(?:itis|os[ie]s|iasis|omas?|emia|pathy|algia|plasia|trophy|penia|plegia|derma|ectasia|lysis"
    r"|pigmentation|oidism|olism)"
    r"(?![a-z])|(?<![a-z])(?:pityriasis|erythema|pemphigus|granuloma|purpura|prurigo) [a-z]"
    r"|[a-z] (?:syndrome|disease|disorder|infection|cancer|deficiency|failure|fracture|ulcer|cyst"
    r"|tumou?r|palsy|injury|poisoning|insufficiency|obstruction|hernia|eruption|fever)s?$"
    r"|.(?:炎|病|症|癌|瘤|疹|癣|疮|疡|感染|综合征|紊乱|障碍|衰竭|骨折|结石|中毒|损伤|不良|不全|梗死|囊肿|虚)$"
)

# A statement that there is no diagnosis.
NO_DIAGNOSIS = re.compile(
    r"[^\w§]*(?:(?:the |a )?(?:final )?diagnosis[^\w§]*(?:is )?|(?:最终)?诊断[^\w§]*)?(?:"
    + any_of(
        """
        none null nil nan n/a na unknown unclear uncertain undetermined indeterminate inconclusive
        (?:further|more)_(?:information|details|tests|evaluation) pending deferred tbd unsure
        undiagnosed unable insufficient no not cannot can't
        (?:i|we)(?:'m|_am|_are)?_(?:cannot|can't|don't|do_not|not|unable|need)
        """,
        r"无(?!\w) 无法 无诊断 无明确 暂无 没有 未知 不详 不明(?!原因) 不确定 不清楚 不知道"
        " 不能确定 待定 待查"
        " 尚不 尚未 尚无 未明确 未给出 难以 信息不足 需要?进一步",
    )
    + r"|$)"
)
