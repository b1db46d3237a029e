"""How much of AgentClinic's and MediQ's diagnoses MedQuAD offers from the opening complaint.

Usage: PQALIB_DATA=FOLDER python benchmarks/guidelines.py
"""

import time

from pqalib.data.guidelines import load_guidelines
from pqalib.data.load import load_cases


def main():
    start = time.process_time()
    source = load_guidelines("medquad")
    print(f"{source}, loaded in {time.process_time() - start:.1f} s of CPU time")
    for name in ("agentclinic", "mediq"):
        cases = load_cases(name)
        own = named = offered = 0
        for case in cases:
            pages = set(source._own_pages(case.diagnosis))
            own += bool(pages)
            named += not pages and source.about(case.diagnosis) is not None
            best = source.candidates(case.question, *source.editions, k=1)
            diseases = source.diseases(best, case.question, 5)
            offered += any(pages.intersection(source._own_pages(d)) for d in diseases)
        print(
            f"{name}: {len(cases)} cases; the diagnosis has its own page in {own}, is only named "
            f"in {named}, and its page is among five offered diseases in {offered}"
        )


if __name__ == "__main__":
    main()
