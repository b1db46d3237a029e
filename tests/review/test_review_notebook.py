"""The notebook's second half, once a sheet has come back."""

from pathlib import Path

import nbformat
import numpy as np
import openpyxl
import pandas as pd

from pqalib.review import Review
from pqalib.runs.results import write_results
from tests.review.simulation import World, true_shares

NOTEBOOK = Path(__file__).parents[2] / "notebooks" / "06_judge_agreement.ipynb"


def test_a_returned_sheet_gives_both_figures(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    random = np.random.default_rng(0)
    results = pd.concat([World(c).run(60, random, m) for m, c in (("甲模型", 0.5), ("b", 0.05))])
    header = {"labels": {"experiment": "openqa", "dataset": "ward"}, "cases": ""}
    write_results(tmp_path / "run.jsonl", header, results.to_dict("records"))
    review = Review(tmp_path, answers=20)
    book, truth = openpyxl.load_workbook(review.write_xlsx()), true_shares(review, results)
    for id, _, label, *_ in book["Review"].iter_rows(min_row=2):
        label.value = "Yes" if truth[id.value] else "No"
    book.save("back.xlsx")

    given = {"judge": server.spec("judge"), "limit": 2, "out_dir": "out", "review_run": "."}
    given |= {"review_answers": 20, "returned": {"script": "back.xlsx"}}
    names = {}
    for cell in nbformat.read(NOTEBOOK, 4).cells:
        if cell.cell_type == "code":
            exec(cell.source, names)
            names |= given if "parameters" in cell.metadata.get("tags", []) else {}
    pd.reset_option("display.max_colwidth")

    scores = pd.read_csv("out/review_scores.csv").set_index(["model", "scoring"])["mean"]
    assert scores["甲模型", "corrected"] < scores["甲模型", "by the judge"] - 0.05
    assert pd.read_csv("out/review_agreement.csv").n.tolist() == [len(truth)] * 3
