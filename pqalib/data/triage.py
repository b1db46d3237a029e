"""PatientQA's Figure 3: which questions of a raw bank a model can be asked as they stand."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from pqalib.cases import Case, ImageRef, MCQCase
from pqalib.errors import InputError
from pqalib.intake import open_image, pixel_hash

if TYPE_CHECKING:
    import pandas as pd

TEXT_ONLY, STAND_ALONE, NEEDS_REVIEW = "text-only", "stand-alone image", "needs-review"


def _any_of(*patterns: str) -> re.Pattern[str]:
    # ASCII makes \b hold between a Latin word and a Chinese character.
    return re.compile("|".join(patterns), re.IGNORECASE | re.ASCII)


_NUMBER = "[0-9０-９一二三四五六七八九十]+"
_EARLIER_QUESTION = _any_of(
    r"\b(previous|preceding|prior|the last|foregoing|earlier) (\w+ )?(questions?|vignettes?)\b",
    r"\bthe (previous|preceding|foregoing) (case|scenario|item|stem)\b(?! (report|serie|cell))",
    r"\b(in|from|to|of|see|with|for) (question ?|q\.? ?(?=\d+\W*(,|$)))(no\.? ?|number |#)?\d+\b",
    r"\bquestions \d+ ?(-|–|to|and|through) ?\d+\b|\babove question\b|\bquestion above\b",
    r"\bsame (patient|case|scenario|vignette) as (in|above|before)\b",
    r"^\W*(continued|cont'd)\s*[):.,]|^\W*continu\w+ (from|with the) (above|case|same)",
    "(?<![以目提])[上前]一?[道小]?题|[上前]一问(?!题)|[上前]一个问题|(上述|前述|前面|以上)[两各]?题",
    rf"(?<=.)(?<!^[（(【])第\s*{_NUMBER}\s*([-～~至、和]\s*{_NUMBER}\s*)?小?题",
    rf"{_NUMBER}\s*题(中|所述|的?(患者|病人|病例)(的|[，,]?[若如最应]))",
    r"^\W*[接续承][上前][^\w]|(题干|病例|病史|资料)同[上前]|[同接见]上例|上一个?病例",
)
# These point at a stem, which is missing if nothing around them describes a patient.
_STEM = _any_of(
    r"\b(this|the same|above(-mentioned)?|aforementioned) (patient|case|child|scenario)\b",
    r"\b(patient|case|child|scenario) (described |mentioned )?(above|earlier|previously)\b",
    "((?<![应因])[该此本][例名位]?|上述|以上|前述)(患者|病人|患儿|病例|产妇|孕妇|病史)",
    "共用题干|共用备选答案",
)
_DESCRIBED = _any_of(r"\d|岁|\b(man|woman|boy|girl|male|female|with|who|has)\b|[男女][性孩婴童，,]")

_FIGURE = (
    r"(?<!clinical )(?<!blood )(?<!body )(?<!mirror )"
    r"(figure|image|picture|photo(micro)?graph|photo|diagram|illustration|exhibit|graph)s?\b"
    r"(?![ -](of[ -](eight|8)|out|guid|qual|intensif))"
)
_STUDY = (
    r"(x-?ray|radiograph|ct|mri|scan|ecg|ekg|electrocardiogram|tracing|ultrasound|smear|slide|"
    r"micrograph|film|chart|curve|pedigree|specimen)s?\b"
)
_SHOWN = r"(shown|depicted|pictured|illustrated)"
_NUMBERED = _any_of(
    r"\b(?:fig\.? ?|(?:figure|image|picture|exhibit|photograph) )(\d+|(?-i:[A-H]))\b",
    # Not 心电图1周前, where the character only ends the name of a test.
    rf"(?:^|(?<=[\s，。；：（(、如见据和与及附]))图\s*({_NUMBER}|[A-H]\b)",
)
_MENTION = _any_of(
    _NUMBERED.pattern,
    rf"\b{_FIGURE} (below|above|provided|attached|here|{_SHOWN})\b",
    rf"\b{_STUDY} ({_SHOWN}(?! (to|that|by)\b)|given below|below(?=[,.?:]| is| shows))",
    rf"\b(the (following|below|above|given|provided)|attached|accompanying) (\w+ )?{_FIGURE}",
    rf"\b(the (given|provided|attached)|accompanying) (\w+ )?{_STUDY}",
    rf"\b(in|see|(in|on|see|from|to|at|per) the|(in|on|from) this) (video )?{_FIGURE}",
    rf"\b(the|this) {_FIGURE} (shows|depicts|illustrates|show\b)",
    rf"\b(is|are|as) {_SHOWN}(?! (to|that|by|in (the )?(\w+ )?(stud|trial|table)))( below)?",
    rf"\b{_SHOWN} (here|below|above)\b|\b(by|at) the (\w+ )?arrow(head)?s?\b",
    r"\b(marked|indicated) (by|with) (the |an )?(\w+ )?arrow|\((\w+ )?arrows?\)",
    r"<image>|<img\b|!\[[^\]]*\]\(|[\[(](image|figure|picture)[\])]",
    "(?<!可)[如见看][下上左右附]?图|(?<![以线面片])[下上左右附此该]图(?![像形案谱])|箭头所[指示]",
    r"(?:^|(?<=[\s，。；：？（(、在据从]))图(中|示|所示|片|像[中里])",
    r"(这|该|此|下列|以下)[张幅]?(图片|图像|照片)|这[张幅]图|如\w{1,5}[图片]所示",
    r"[\[【（(]图片?[\]】）)]|(图|片|照片|影像)如下[。，,？?]",
)
# "Results are shown below", followed by those results.
_VALUES_FOLLOW = re.compile(r"(is |are |as )?shown( below[.:]?|:)\s*+(?!Wh|How)[^.?]{0,50}?\d")


def triage(cases: Iterable[Case]) -> pd.DataFrame:
    """Each case's route, as columns `case_id`, `route` and `reason`.

    A case needs review if it shares an image with another, leans on an earlier question, or
    mentions a figure that it does not have. Any other is text-only or a stand-alone image.
    """
    import pandas as pd

    bank = list(cases)
    table = []
    for case, faults in zip(bank, _image_faults(bank), strict=True):
        doubts = [*faults, *_earlier_question(case), *_missing_figure(case)]
        if doubts:
            table.append((case.id, NEEDS_REVIEW, "; ".join(doubts)))
        elif case.images:
            table.append((case.id, STAND_ALONE, "no other question has its image"))
        else:
            table.append((case.id, TEXT_ONLY, "has no image and mentions none"))
    return pd.DataFrame(table, columns=["case_id", "route", "reason"])


def _earlier_question(case: Case) -> list[str]:
    if case.history:  # the conversation that it may refer to comes with it
        return []
    found = _EARLIER_QUESTION.search(case.question)
    if not found and not case.images and (stem := _STEM.search(case.question)):
        before, after = case.question[: stem.start()], case.question[stem.end() :]
        if _is_brief(before) and _is_brief(after) and not _DESCRIBED.search(before + after):
            found = stem
    return [f'refers to an earlier question ("{found[0].strip()}")'] if found else []


def _is_brief(text: str) -> bool:
    return len(text.encode()) <= 70  # a dozen English words, or two dozen Chinese characters


def _missing_figure(case: Case) -> list[str]:
    options = case.options.values() if isinstance(case, MCQCase) else ()
    text = "\n".join([case.question, *options])
    if case.images:
        named = {"".join(numbers) for numbers in _NUMBERED.findall(text)}
        # Letters are usually the panels of one picture.
        count = sum(not (number.isascii() and number.isalpha()) for number in named)
        enough = count <= len(case.images)
        return [] if enough else [f"names {count} figures but has {len(case.images)}"]
    for found in _MENTION.finditer(text):
        if not _VALUES_FOLLOW.match(text, found.start()):
            return [f'mentions a figure that is not attached ("{found[0].strip()}")']
    return []


def _image_faults(bank: Sequence[Case]) -> list[list[str]]:
    """For each case, which of its images cannot be read or are also another question's."""
    faults: list[list[str]] = [[] for _ in bank]
    digests: dict[ImageRef, str] = {}
    holders: dict[str, dict[int, None]] = defaultdict(dict)
    for position, case in enumerate(bank):
        for image in case.images:
            try:
                if image not in digests:
                    digests[image] = pixel_hash(open_image(image))
                holders[digests[image]][position] = None
            except InputError as error:
                faults[position].append(str(error).rstrip("."))
    for positions in holders.values():
        if not _one_question([bank[position] for position in positions]):
            first, second, *_ = positions
            for position in positions:
                fault = f"shares an image with {bank[second if position == first else first].id}"
                if fault not in faults[position]:
                    faults[position].append(fault)
    return faults


def _one_question(cases: Sequence[Case]) -> bool:
    """Whether these are one case, or a case and its translation."""
    units, languages = {case.unit for case in cases}, {case.language for case in cases}
    return len(units) == 1 and len(languages) == len(cases)
