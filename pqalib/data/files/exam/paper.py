"""The questions of an exam so far, and where its next line would go."""

from __future__ import annotations

import re
from dataclasses import replace

from pqalib.data.files.exam.lines import DECORATION, VIGNETTE, Token
from pqalib.data.files.exam.questions import Question, Shared
from pqalib.data.files.marks import OPEN
from pqalib.data.files.sources import Row, Source, excerpt

_SHARES_A_STEM = re.compile("A3|A4|案例|病例", re.I)
_INLINE_NUMBER = re.compile(r"(?:^|(?<=[\s;；。)）]))(\d\d?)[.．、](?!\d)")
_ADVICE = re.compile(r"^\W*(choose|select|for each|请|每)", re.I)
_LONGEST_TITLE = 80


class Paper:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.questions: list[Question] = []
        self.strays: list[Row] = []  # problems that belong to no question
        self.current: Question | None = None
        self.field = ""  # one of the current question's, or "shared", "instructions" or "done"
        self.shared: Shared | None = None
        self.loose: list[Token] = []  # text since the last question
        self.heading = ""
        self.part = 1
        self.may_restart = False  # the numbering, since a heading has passed
        self.last: dict[str, int] = {}  # by style: the number of the last question
        self.inner: dict[str, int] = {}  # by style: the last number within the current field
        self.leading: dict[str, str] = {}  # labels typed above the questions that they describe

    def finish(self) -> list[Row]:
        self.interrupt(None)
        return [question.row() for question in self.questions] + self.strays

    def begin(self, token: Token) -> Question:
        stem = "\n".join(line.text.strip() for line in self.loose)
        under_stems = _SHARES_A_STEM.search(self.heading) and token.number and token.name != "case"
        if under_stems and VIGNETTE.search(stem):
            self.share(Shared(stem=[stem], place=self.loose[0].place))
            self.loose = []
        if self.loose and self.shared and self.shared.first < token.number <= self.shared.last:
            token = replace(token, rest=f"{stem}\n{token.rest}")  # further findings, within a group
            self.loose = []
        problem = self._settle_loose()
        if self.shared and self._leaves(self.shared, token):
            self.share(None)
        if self.shared:
            self.shared.used = True
        else:
            self.last = {}
        previous = self.questions[-1].number if self.questions else 0
        self.part += self.may_restart and 0 < token.number <= previous
        self.may_restart = False
        self.last[token.name] = token.number
        lines = {name: [value] for name, value in self.leading.items() if value}
        if "id" in self.leading:
            self.leading["id"] = ""
        self.current = Question(
            token.place, token.number, token.name, str(self.part), self.heading, self.shared, lines
        )
        self.current.problem = problem
        self.questions.append(self.current)
        self.enter("question", token.rest)
        return self.current

    def begin_unnumbered(self, token: Token) -> Question:
        """The text above an option or a key is its question, from the last heading or title on."""
        loose = self.loose
        clinical = next((at for at, t in enumerate(loose) if VIGNETTE.search(t.text)), len(loose))
        breaks = [at + 1 for at, line in enumerate(loose) if line.heading]
        if not self.questions and loose[1:] and loose[1].after_blank:
            breaks += [1] if re.fullmatch(r"[^.。?？:：]{1,60}", loose[0].text) else []
        cut = max((at for at in breaks if at < len(loose) and at <= clinical), default=0)
        self.loose, stem = loose[:cut], loose[cut:]
        text = "\n".join(line.text.strip() for line in stem)
        return self.begin(Token(stem[0].place if stem else token.place, text, rest=text))

    def enter(self, name: str, text: str) -> None:
        assert self.current is not None
        self.field, self.inner = name, {}
        self.current.add(name, text)
        if name != "question":
            self._count_inline(text)

    def append(self, token: Token) -> None:
        assert self.current is not None
        self.current.add(self.field, token.text if self.field == "rubric" else token.text.strip())
        if token.kind == "start" and not token.is_decimal:
            self.inner[token.name] = token.number
        if token.kind == "start" or self.field != "question":
            self._count_inline(token.text)

    def close(self) -> None:
        self.current, self.field, self.inner = None, "", {}

    def share(self, shared: Shared | None) -> None:
        if self.shared and not self.shared.used and (self.shared.stem or self.shared.options):
            problem = "No question uses this shared stem or these options. Check the numbers."
            self.strays.append(Row(self.shared.place, {}, problem=problem))
        self.close()
        self.shared = shared
        self.may_restart = self.may_restart or shared is not None

    def interrupt(self, shared: Shared | None) -> None:
        """End what came before, at a heading or a new group."""
        place = self.loose[0].place if self.loose else ""
        if problem := self._settle_loose():
            self.strays.append(Row(place, {}, problem=problem))
        self.share(shared)

    def _leaves(self, shared: Shared, token: Token) -> bool:
        if shared.last:
            return not shared.first <= token.number <= shared.last
        is_next_group = shared.used and shared.style == token.name != self.questions[-1].style
        return is_next_group or token.name == "case"

    def _count_inline(self, text: str) -> None:
        for number in _INLINE_NUMBER.findall(text):
            if int(number) == self.inner.get("bare", 0) + 1:
                self.inner["bare"] = int(number)

    def _settle_loose(self) -> str:
        """Report text that is in no question. It is a problem if a question may need it."""
        loose, self.loose = self.loose, []
        problem = ""
        for token in loose:
            is_picture = OPEN in token.text
            is_told = self.questions or re.search(r"\d", token.text)
            is_clinical = is_told and VIGNETTE.search(token.text) and not _ADVICE.search(token.text)
            if not is_picture and (token.heading or DECORATION.fullmatch(token.text)):
                self.may_restart = True
            elif is_clinical or (self.questions and (is_picture or token.kind == "option")):
                problem = problem or (
                    f"{excerpt(token.text)} at {token.where} is in no question. Move it into one, "
                    "or head it 'Questions 1-3 refer to this case' or '（1~3题共用题干）'."
                )
            elif self.questions or is_picture or len(token.text) > _LONGEST_TITLE:
                self.may_restart = True
                self.source.note("text that belongs to no question", excerpt(token.text))
        return problem
