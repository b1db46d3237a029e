"""Which field each column header stands for."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache

from pqalib.errors import InputError, unknown
from pqalib.intake.files.marks import unmarked
from pqalib.language import caseless, normalize

# Each slash leads to weaker spellings, which give way when a surer header names the same field.
_SPELLINGS = {
    "id": "id questionid caseid qid 编号 题目编号 试题编号 病例编号 题目id / uid itemid no nr "
    "number num questionno questionnumber caseno casenumber qno 题号 序号",
    "unit": "unit / groupid patientid",
    "task": "task 任务类型 / 任务",
    "language": "language lang 语言 / 语种",
    "subject": "subject 科目 / subjectname specialty speciality discipline department topic system "
    "category 学科 专业 科室 专科 系统 所属科目 类别 分类",
    "question_type": "questiontype 题型 题目类型 试题类型 / type qtype 类型",
    "context": "context vignette scenario casetext casesummary casedescription clinicalvignette "
    "sharedstem passage 共用题干 公共题干 病例摘要 病历摘要 简要病史 病例资料 病例描述 材料 "
    "现病史 既往史 查体 体格检查 辅助检查 / stem questionstem case 题干 病例 案例 题干内容 "
    "试题题干",
    "question": "question questiontext 题目 问题 试题 题目内容 试题内容 / questions prompt query q "
    "leadin 提问 要求 / 问题内容 原题 problem questioncontent questionbody 题目描述 试题描述 "
    "问题描述 / questiontitle 题目名称 题目标题 问题标题",
    "complaint": "complaint generalcomplaint chiefcomplaint presentingcomplaint 主诉 /",
    "complaints": "complaints furthercomplaints othercomplaints additionalcomplaints 其他症状 "
    "其他主诉 伴随症状 / symptoms 症状",
    "diagnosis": "diagnosis 诊断 / finaldiagnosis disease 最终诊断 疾病",
    "temperament": "temperament 气质 / personality 性格 气质类型",
    "history": "history / 对话历史",
    "options": "options choices answerchoices answeroptions 选项 备选答案 备选项 共用备选答案 "
    "/ option choice 选项内容",
    "answer": "answer correctanswer answerkey correctoption correctchoice 答案 正确答案 正确选项 / "
    "answers correctanswers key ans correct gold label answeridx answerindex answerletter cop "
    "/ rightanswer correctletter correctindex 试题答案 题目答案",
    "answer_from_0": "answerfrom0 /",
    "answer_from_1": "answerfrom1 /",
    "multi": "multi / 是否多选",
    "reference": "reference referenceanswer modelanswer 参考答案 标准答案 / idealanswer "
    "expectedanswer sampleanswer goldanswer / sanswer",
    "rubric": "rubric scoringguide markingscheme markscheme markingguide scoringcriteria "
    "gradingrubric scoringrubric 评分标准 评分细则 / rubrics rubricitem criterion criteria "
    "评分要点 得分点 得分要点 采分点 评分点 评分项 评分内容 答案要点 / checklist",
    "section": "section rubricsection 评分项目 / 项目 评分维度",
    "points": "points 分值 / point score marks mark maxpoints weight 分数 得分 满分 总分",
    "critical": "critical criticalitem automaticfail 一票否决 否决项 /",
    "images": "image images imagepath imagefile picture pictures figure photo img 图片 图像 "
    "图片路径 附图 配图 插图 题图 / imagename imageurl 影像",
    "title": "title 标题 /",
    "text": "text cheatsheet 速查表 / content notes 内容 正文 知识要点 知识点 要点 笔记",
    "meta": "meta metadata /",
}
# Only in a patient's row. In a written question, 查体 is part of the stem.
_RESULTS = {
    "examination": "examination examinations findings examfindings examinationfindings "
    "physical physicalexam physicalfindings physicalexamination physicalexamfindings "
    "physicalexaminationfindings clinicalexamination onexamination signs vitals vitalsigns "
    "查体 体格检查 体检 体征 生命体征 专科检查 专科查体 查体结果 查体所见 体检结果 体格检查结果",
    "tests": "tests testresults testresult results investigations investigationresults labs "
    "labresults labtests laboratory laboratorytests laboratoryresults imaging imagingresults "
    "辅助检查 辅助检查结果 辅检 检查 检查结果 检验 检验结果 化验 化验结果 实验室检查 影像学检查 "
    "影像检查",
}
RESULTS = tuple(_RESULTS)
FIELDS = (*_SPELLINGS, *RESULTS)
OPTION = "option "  # followed by a letter, or by a number where the columns are numbered
ASKS = frozenset({"question", "context", "complaint"})
_REPEATABLE = ("context", "images", "meta", *RESULTS)
_ASIDES = re.compile(
    "explanation|rationale|exp$|difficulty|notes?$|comments?|remarks?|source|author|year|date|tags?"
    "|provenance|aside|dataset|unnamed|index$|解析|详解|思路|难度|备注|来源|年份|日期|出题|考点|知识点|标签"
)
_OPTION_HEADER = re.compile(
    "(?:option|choice|opt?|answer|选择?项|備選|备选答案|备选项?|答案)?([a-z])(?:选项|项)?"
    r"|(?:option|choice|选项)(\d\d?)"
)
_TRADITIONAL = str.maketrans(
    "題選項標準評參圖編號問幹確診斷訴類細則數備語", "题选项标准评参图编号问干确诊断诉类细则数备语"
)
_RANKED = {
    spelling: (name, rank)
    for name, spellings in _SPELLINGS.items()
    for rank, group in enumerate(spellings.split("/"))
    for spelling in group.split()
}


SPELLINGS = frozenset(_RANKED)


@lru_cache(maxsize=4096)
def simplified(header: str) -> str:
    """A header without case, width, spacing or punctuation."""
    text = caseless(header).translate(_TRADITIONAL)
    return "number" if text.strip() == "#" else re.sub(r"[\W_]+", "", text)


def field_of(header: str) -> str:
    """The field that a header names by itself, or ""."""
    return _ranked(header)[0]


@lru_cache(maxsize=4096)
def result_field(header: str) -> str:
    """Which of RESULTS a header names in a patient's row, or ""."""
    bare = re.sub(r"\(.*?\)", "", normalize(header))
    names = map(simplified, (bare, re.sub(r"[\x00-\x7f]", "", bare)))
    return next((f for name in names for f in RESULTS if name in _RESULTS[f].split()), "")


def is_aside(header: str) -> bool:
    """Whether an unused column is one that plainly holds no part of the question."""
    return bool(_ASIDES.search(simplified(header)))


class Headers:
    """Matches headers to fields, with the user's `columns=` taking the lead."""

    def __init__(self, columns: Mapping[str, str] | None = None) -> None:
        if columns is not None and not isinstance(columns, Mapping):
            raise InputError("columns= maps your header to a field, as in {'Stem': 'question'}.")
        self._pairs = [(str(left), str(right)) for left, right in (columns or {}).items()]
        self._unused = set(self._pairs)
        for left, right in self._pairs:
            if not field_of(right) and not field_of(left) and not {left, right} & {*RESULTS}:
                raise unknown("field in columns=", right, [*FIELDS, "A", "B"])

    def match(self, headers: Sequence[str], of_patient: bool = False) -> list[str]:
        """The field of each header, with "" for one that is not used."""
        ranked = [(f, 0) if of_patient and (f := result_field(h)) else _ranked(h) for h in headers]
        names = [simplified(header) for header in headers]
        if any(name.startswith(("correct", "正确")) for name in names):  # beside "Answer 1"
            for at, name in enumerate(names):
                if numbered := re.fullmatch(r"(?:answer|答案)(\d)", name):
                    ranked[at] = (OPTION + numbered[1], 0)
        for pair in self._pairs:
            backwards = pair[0] in FIELDS and pair[1] not in FIELDS and len(pair[1]) > 1
            for theirs, ours in (pair[::-1], pair) if backwards else (pair, pair[::-1]):
                named = ours if ours in RESULTS else field_of(ours)
                if simplified(theirs) in names and named:
                    ranked[names.index(simplified(theirs))] = (named, -1)
                    self._unused.discard(pair)
                    break
        best: dict[str, int] = {}
        for name, rank in ranked:
            best[name] = min(rank, best.get(name, rank))
        fields = [n if rank == best[n] or n in _REPEATABLE else "" for n, rank in ranked]
        if best.get("question") == 3 and "context" in best:  # a title, beside the question itself
            fields = ["" if name == "question" else name for name in fields]
        # One lettered column, such as "N" or "X", is something else than an option.
        letters = {name for name in fields if name.startswith(OPTION)}
        for at, name in enumerate(fields):
            if name in letters and len(names[at]) == 1 and _is_stray(name, letters):
                fields[at] = "answer" if name == OPTION + "A" and "answer" not in fields else ""
        # Of two weak spellings, such as "specialty" and "topic", the first will do for a label.
        for name in ("id", "subject", "question_type", "unit", "points", "text"):
            if best.get(name, 0) > 0 and fields.count(name) > 1:
                first = fields.index(name)
                fields = ["" if n == name and at > first else n for at, n in enumerate(fields)]
        return fields

    def check_all_used(self, name: str) -> None:
        if self._unused:
            missing = ", ".join(f"{left!r}: {right!r}" for left, right in sorted(self._unused))
            raise InputError(f"{name} has no header that fits {{{missing}}} in columns=.")


def check_distinct(headers: Sequence[str], fields: Sequence[str]) -> None:
    for at, name in enumerate(fields):
        if name and name not in _REPEATABLE and fields.index(name) < at:
            first = headers[fields.index(name)]
            raise InputError(
                f"The columns {first!r} and {headers[at]!r} both mean {name}. Rename one, or set "
                f"it aside with columns={{{headers[at]!r}: 'meta'}}."
            )


def _is_stray(name: str, letters: set[str]) -> bool:
    before = OPTION + chr(ord(name[-1]) - 1)
    return len(letters) == 1 or (name[-1] > "H" and before not in letters)


@lru_cache(maxsize=4096)
def _ranked(header: str) -> tuple[str, int]:
    header = normalize(unmarked(header))
    whole = _exact(simplified(header))
    if whole[0] or len(header) > 60:
        return whole
    # "答案（必填）" has a hint in brackets, and "题目 Question" says the same twice.
    bare = re.sub(r"\(.*?\)|\[.*?\]", "", header, flags=re.DOTALL)
    halves = (re.sub(r"[\x00-\x7f]", "", bare), re.sub(r"[^\x00-\x7f]", "", bare))
    meanings = {_exact(simplified(half))[0] for half in halves if simplified(half)}
    if name := _exact(simplified(bare))[0]:
        return name, 2
    if re.fullmatch(r"选项([a-z])(option|choice)\1", simplified(bare)):
        return _exact(simplified(bare)[-1])
    return (meanings.pop(), 2) if len(meanings) == 1 else ("", 0)


def _exact(name: str) -> tuple[str, int]:
    if name in _RANKED:
        return _RANKED[name]
    if option := _OPTION_HEADER.fullmatch(name):
        return OPTION + (option[1] or str(int(option[2]))).upper(), 0
    if _RANKED.get(name.rstrip("0123456789"), ("",))[0] == "images":
        return "images", 0
    return "", 0


def find_columns(
    name: str,
    headers: Iterable[str],
    spellings: Mapping[str, str],
    key: Callable[[str], str] = simplified,
) -> dict[str, str]:
    """The header of each field of a table that holds no cases. Its own name outranks the rest."""
    keys, columns = {header: key(header) for header in headers}, {}
    for field, known in spellings.items():
        found = [header for header in keys if keys[header] in known.split()]
        if len(found := [header for header in found if keys[header] == field] or found) > 1:
            raise InputError(
                f"{name}: {' and '.join(found)} could each be the {field}. "
                f"Name only the right one `{field}`."
            )
        if found:
            columns[field] = found[0]
    return columns
