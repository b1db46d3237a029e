"""The diagnosis rules against CRAFT-MD's grades and transcripts, and their speed.

Usage: PQALIB_DATA=FOLDER python benchmarks/diagnosis_matching.py [--half even|odd] [--show]

The rules were developed on the even-numbered cases, so the odd ones are the fair test.
"""

import argparse
import csv
import json
import os
import time
from collections import Counter
from pathlib import Path

from pqalib.cases import PatientCase
from pqalib.data.diagnosis_names.giveaways import flag_giveaways
from pqalib.data.diagnosis_names.spelling import plain
from pqalib.data.diagnosis_names.vocabulary import DIAGNOSES
from pqalib.judges.diagnoses import match_diagnosis, same_diagnosis, stated_diagnoses

HALVES = {"even": 0, "odd": 1}
FORMATS = ("vignette", "multiturn", "singleturn", "summarized")
MATCHERS = {
    "equal text": lambda said, truth: said.strip(" .").lower() == truth.strip(" .").lower(),
    "default": same_diagnosis,
    'accept="broader"': lambda said, truth: same_diagnosis(said, truth, accept="broader"),
}


def in_half(case_id, half):
    return int(case_id.split("_")[1]) % 2 == HALVES[half]


def graded_cases(folder, half):
    """(five answers, the truth, how many of them the dermatologist accepted)."""
    with (folder / "validation_graderai.csv").open(encoding="utf-8-sig", newline="") as file:
        columns = list(zip(*list(csv.reader(file))[2:], strict=True))[1:]
    return [
        (column[1:6], column[6], int(column[7]))
        for column in columns
        if column[7].strip().isdigit() and in_half(column[0], half)
    ]


def report_grades(folder, half, show):
    cases = graded_cases(folder, half)
    total = 5 * len(cases)
    accepted = sum(grade for *_, grade in cases)
    print(f"  {len(cases)} graded cases; the dermatologist accepts {accepted / total:.1%}")
    for name, same in MATCHERS.items():
        counts = [sum(same(said, truth) for said in answers) for answers, truth, _ in cases]
        gaps = [count - grade for count, (*_, grade) in zip(counts, cases, strict=True)]
        print(
            f"    {name}: same count in {gaps.count(0) / len(cases):.1%}, "
            f"higher in {sum(gap > 0 for gap in gaps)}, lower in {sum(gap < 0 for gap in gaps)}; "
            f"accepts {sum(counts) / total:.1%}"
        )
    if show:
        for gap, (answers, truth, grade) in zip(gaps, cases, strict=True):
            if gap:
                print(f"      {grade} {gap:+} {truth!r}: {sorted(set(answers))}")


def trials(folder, half):
    for path in sorted((folder / "gpt4_1106").glob("case_*.json")):
        if in_half(path.stem, half):
            case = json.loads(path.read_text(encoding="utf-8"))
            yield from (value for key, value in case.items() if key.startswith("trial_"))


def report_transcripts(folder, half, show):
    """The doctor was told to head its diagnosis, which gives a key that needs no judgement."""
    tally = Counter()
    for trial in trials(folder, half):
        turns = [t["content"] for t in trial["multiturn_conversation"] if t["role"] == "assistant"]
        headed = [at for at, turn in enumerate(turns) if "final diagnosis" in turn.lower()]
        last = headed[0] if headed else len(turns) - 1
        found, early = stated_diagnoses(turns), stated_diagnoses(turns[:last])
        under = plain(" ".join(turns)).lower().partition("final diagnosis")[2]
        from_heading = bool(found) and found[0].split(" (")[0].lower() in under
        tally.update(
            transcripts=1,
            headed=bool(headed),
            found_under_the_heading=from_heading,
            found_elsewhere=bool(found) and not from_heading,
            none_found=not found,
            found_in_the_questions=bool(early),
        )
        if show and (early or not from_heading or len(found) > 1):
            print(f"      {found} {early}: {turns[-1][-260:]!r}")
    print("  " + ", ".join(f"{key.replace('_', ' ')} {count}" for key, count in tally.items()))


def report_replies(folder, half, show):
    """Against what CRAFT-MD's own grader, a model, extracted from the same replies."""
    agreed = []
    for trial in trials(folder, half):
        for name in FORMATS:
            reply, theirs = trial[f"{name}_frq"], trial[f"extracted_ans_{name}_frq"]
            ours, first = stated_diagnoses([reply]), theirs.split(",")[0]
            if theirs in ("none", "multiple"):
                agreed.append(not ours if theirs == "none" else len(ours) > 1)
            else:
                ways = ("narrower", "broader") if ours else ()
                agreed.append(any(same_diagnosis(ours[0], first, accept=way) for way in ways))
            if show and not agreed[-1]:
                print(f"      {ours} / {theirs}: {reply[-200:]!r}")
    print(f"  {sum(agreed)} of {len(agreed)} replies: the same first diagnosis, hedge or none")


def report_speed():
    text = "Most likely atopic dermatitis of both hands, rather than psoriasis"
    for labels in (DIAGNOSES, [*DIAGNOSES, *(f"syndrome {n}" for n in range(5000))]):
        match_diagnosis(text, labels)
        start = time.process_time()
        for _ in range(500):
            match_diagnosis(text, labels)
        print(f"{len(labels)} labels: {(time.process_time() - start) * 2:.2f} ms a match")
    complaint = "The patch on my arm has itched for three weeks and is worse at night. " * 4
    cases = [
        PatientCase(id=str(n), question=f"{complaint}{n}", diagnosis=DIAGNOSES[n % 34])
        for n in range(20_000)
    ]
    start = time.process_time()
    flag_giveaways(cases, "timing")
    print(f"Flagging 20,000 patients at load: {time.process_time() - start:.2f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--half", choices=HALVES)
    parser.add_argument("--show", action="store_true", help="list the disagreements")
    options = parser.parse_args()
    craft_md = Path(os.environ["PQALIB_DATA"]) / "craft_md"
    for half in [options.half] if options.half else HALVES:
        print(f"The {half} cases")
        for report in (report_grades, report_transcripts, report_replies):
            report(craft_md, half, options.show)
    report_speed()
