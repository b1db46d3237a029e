"""Several judges that vote on each item."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import fmean, median_low
from typing import Any

from pqalib.judges.base import Grade, Judge, Submission
from pqalib.models.replies import Usage


class Jury(Judge):
    """An item gets its median share: it is met on a majority, and not on a tie."""

    def __init__(self, members: Sequence[Judge], name: str | None = None) -> None:
        self.members = list(members)
        self.name = name or f"jury of {', '.join(member.name for member in members)}"
        self.concurrency = max(member.concurrency for member in members)
        self.local = any(member.local for member in members)

    def describe(self) -> dict[str, Any]:
        return {"name": self.name, "members": [member.describe() for member in self.members]}

    def caveats(self, task: str, language: str) -> list[str]:
        return [caveat for member in self.members for caveat in member.caveats(task, language)]

    def model_ids(self) -> list[str]:
        return [id for member in self.members for id in member.model_ids()]

    def _grade(self, submission: Submission) -> Grade:
        rubric = submission.rubric
        grades = [member.grade(**vars(submission)) for member in self.members]
        usage = sum((grade.usage for grade in grades), Usage())
        for member, grade in zip(self.members, grades, strict=True):
            # Going on without one would make the jury differ from case to case.
            if grade.status != "ok":
                return Grade.failed(rubric, f"{member.name}: {grade.detail}", grade.status, usage)
        ballots = [grade.met for grade in grades if grade.met is not None]
        if len(ballots) < len(grades):
            points = median_low(grade.points for grade in grades)
            return Grade(None, points, rubric.max_points, usage=usage)
        votes = list(zip(*ballots, strict=True))
        met = [median_low(shares) for shares in votes]
        doubtful = {at for grade in grades for at in grade.doubtful if not met[at]}
        return Grade.of(
            rubric,
            met,
            confidence=tuple(map(fmean, votes)),
            usage=usage,
            doubtful=tuple(sorted(doubtful)),
        )
