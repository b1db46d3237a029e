"""Time and peak memory of `load_cases` in each format, at two sizes ten times apart.

    python benchmarks/load_cases.py [--rows 100000] [FORMAT ...]

Each load runs in a fresh process. The exit status is 1 if one takes over 20 s or 1 GB, or if ten
times the rows cost over fifteen times as much.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import docx
import pandas as pd
import yaml
from docx.oxml import OxmlElement
from docx.text.paragraph import Paragraph

WORDS = "fever cough pain chest renal acute chronic 发热 咳嗽 腹痛 三天 history of with".split()
# VmHWM, because ru_maxrss would start from the memory of this process.
LOAD = """
import json, re, sys, time
from pqalib.data.load import load_cases
wall, cpu = time.perf_counter(), time.process_time()
count = len(load_cases(sys.argv[1]))
peak = re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]
print(json.dumps([count, time.perf_counter() - wall, time.process_time() - cpu, int(peak) / 1024]))
"""


def exam(rows):
    draw = random.Random(0)

    def text(words):
        return " ".join(draw.choices(WORDS, k=words))

    return pd.DataFrame(
        {"id": f"q{number}", "subject": text(1), "question": text(40)}
        | {letter: text(4) for letter in "ABCD"}
        | {"answer": draw.choice("ABCD")}
        for number in range(rows)
    )


def write_yaml(frame, path):
    with path.open("w", encoding="utf-8") as file:
        dumper = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
        yaml.dump(frame.to_dict("records"), file, dumper, allow_unicode=True)


def write_docx(frame, path):
    """A row is a paragraph here, so six of them make a question."""
    document = docx.Document()
    end = document.element.body.sectPr
    for number, row in enumerate(frame[: len(frame) // 6].to_dict("records"), 1):
        options = (f"{letter}. {row[letter]}" for letter in "ABCD")
        for line in (f"{number}. {row['question']}", *options, f"Answer: {row['answer']}"):
            end.addprevious(element := OxmlElement("w:p"))
            Paragraph(element, document).add_run(line)
    document.save(path)


WRITERS = {
    "csv": lambda frame, path: frame.to_csv(path, index=False),
    "xlsx": lambda frame, path: frame.to_excel(path, index=False, engine="openpyxl"),
    "jsonl": lambda frame, path: frame.to_json(path, orient="records", lines=True),
    "parquet": lambda frame, path: frame.to_parquet(path),
    "yaml": write_yaml,
    "docx": write_docx,
}


def measure(frame, kind, folder):
    path = Path(folder) / f"exam.{kind}"
    WRITERS[kind](frame, path)
    printed = subprocess.check_output([sys.executable, "-c", LOAD, path])
    count, wall, cpu, megabytes = json.loads(printed)
    assert count == len(frame) // (6 if kind == "docx" else 1)
    return wall, cpu, megabytes


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("formats", nargs="*", default=list(WRITERS))
    parser.add_argument("--rows", type=int, default=100_000)
    options = parser.parse_args()
    frame = exam(options.rows)
    print(f"{options.rows:,} rows: wall s, CPU s, peak MB, CPU time over that of a tenth")
    within = True
    with tempfile.TemporaryDirectory() as folder:
        for kind in options.formats:
            _, tenth, _ = measure(frame[: options.rows // 10], kind, folder)
            wall, cpu, megabytes = measure(frame, kind, folder)
            print(f"{kind:8}{wall:7.1f}{cpu:7.1f}{megabytes:7.0f}{cpu / tenth:7.1f}", flush=True)
            within = within and wall < 20 and megabytes < 1024 and cpu / tenth < 15
    return 0 if within else 1


if __name__ == "__main__":
    sys.exit(main())
