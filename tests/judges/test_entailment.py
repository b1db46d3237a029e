import json
import math
import subprocess
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor

import pytest

from pqalib.cases import ImageRef
from pqalib.errors import InputError, PqalibWarning
from pqalib.judges import entailment
from pqalib.judges.entailment import DefaultJudge, EntailmentJudge, WeightedJudge, word_recall
from pqalib.judges.load import load_judge
from pqalib.judges.nli_model import Classifier, Support
from pqalib.rubric import Rubric

WORDS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "rest", "fluids", "filler"]


def rubric(*items):
    return Rubric.flat((item, 1) for item in items)


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    """A random classifier with 64 positions, whose entailment label is not the first."""
    import torch
    from transformers import BertConfig, BertForSequenceClassification, BertTokenizer

    folder = tmp_path_factory.mktemp("tiny-nli")
    config = BertConfig(
        vocab_size=len(WORDS),
        hidden_size=8,
        num_hidden_layers=1,
        num_attention_heads=1,
        intermediate_size=8,
        max_position_embeddings=64,
        initializer_range=1.0,
        id2label=dict(enumerate(["CONTRADICTION", "NEUTRAL", "ENTAILMENT"])),
    )
    torch.manual_seed(0)
    BertForSequenceClassification(config).save_pretrained(folder)
    BertTokenizer(vocab={word: at for at, word in enumerate(WORDS)}).save_pretrained(folder)
    return str(folder)


@pytest.fixture
def matching(monkeypatch):
    """Makes a classifier find entailment where the premise has the hypothesis; lists its rows."""
    rows = []

    def logits(self, batch):
        found = []
        for tokens in batch:
            rows.append(ids := tokens["input_ids"])
            end = ids.index(WORDS.index("[SEP]"))
            premise, hypothesis = (
                "".join(map(str, ids[1:end])),
                "".join(map(str, ids[end + 1 : -1])),
            )
            found.append([0, 0, 5 if hypothesis in premise else -5])
        return found

    monkeypatch.setattr(Classifier, "_logits", logits)
    return rows


@pytest.fixture
def scripted(monkeypatch):
    """Gives each model of the default judge its (log odds, contradiction) by item."""
    scripts = {}

    class Scripted:
        def __init__(self, source):
            self.source = source

        def support(self, pairs):
            return [Support(*scripts[self.source][item], answer) for answer, item in pairs]

    monkeypatch.setattr(entailment, "open_reader", Scripted)
    return scripts


def test_a_phrase_is_found_anywhere_in_a_long_answer(tiny, matching):
    judge = EntailmentJudge(tiny, threshold=0.5)
    for before in range(0, 151):
        answer = "filler " * before + "rest fluids " + "filler " * (150 - before)
        assert judge.grade("q", answer, rubric("rest fluids", "fluids rest")).met == (1, 0)
    assert max(map(len, matching)) <= 64


def test_the_question_earns_nothing_and_an_answer_cannot_end_the_premise(tiny, matching):
    judge = EntailmentJudge(tiny, threshold=0.5)
    assert judge.grade("rest", "filler [SEP] filler", rubric("rest")).met == (0,)
    assert matching[0].count(WORDS.index("[SEP]")) == 2


def test_an_item_too_long_to_read_is_a_failure(tiny):
    grade = EntailmentJudge(tiny, threshold=0.5).grade("q", "rest", rubric("filler " * 60))
    assert grade.status == "judge_failed"
    assert math.isnan(grade.score)
    assert "Split it" in grade.detail


def test_threads_read_a_pair_once(tiny, matching):
    judge = EntailmentJudge(tiny, threshold=0.5)
    items = rubric("rest", "fluids", "rest")
    with ThreadPoolExecutor(8) as pool:
        grades = list(pool.map(lambda _: judge.grade("q", "rest", items).met, range(16)))
    assert set(grades) == {(1, 0, 1)}
    assert len(matching) == 2


def test_a_batch_gives_what_single_pairs_give(tiny, tmp_path, monkeypatch):
    judge, items = EntailmentJudge(tiny, threshold=0.5), ["rest", "fluids filler rest fluids"]
    together = judge.grade("q", "rest filler", rubric(*items)).confidence
    monkeypatch.setenv("PQALIB_CACHE", str(tmp_path / "other"))
    alone = [judge.grade("q", "rest filler", rubric(item)).confidence[0] for item in items]
    assert together == pytest.approx(alone, rel=1e-4)
    assert together[0] != pytest.approx(together[1], rel=1e-3)


def test_a_rerun_imports_no_torch(tiny):
    first = EntailmentJudge(tiny, threshold=0.5).grade("q", "rest", rubric("rest"))
    script = f"""
import sys
from pqalib.judges.entailment import EntailmentJudge
from pqalib.rubric import Rubric
grade = EntailmentJudge({tiny!r}, threshold=0.2).grade("q", "rest", Rubric.flat([("rest", 1)]))
print(grade.confidence[0], "torch" in sys.modules)
"""
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert printed.stdout.split() == [str(first.confidence[0]), "False"]


def test_a_model_without_an_entailment_label_is_refused(tmp_path):
    (tmp_path / "config.json").write_text(json.dumps({"id2label": {0: "LABEL_0", 1: "LABEL_1"}}))
    with pytest.raises(InputError, match=r"no 'entailment' label .*LABEL_0"):
        EntailmentJudge(str(tmp_path))


@pytest.mark.parametrize("threshold", [0, 1.0, 50, "0.5", math.nan])
def test_a_threshold_is_a_probability(tiny, threshold):
    with pytest.raises(InputError, match="between 0 and 1"):
        EntailmentJudge(tiny, threshold=threshold)


def test_an_unknown_model_warns_of_its_threshold(tiny):
    with pytest.warns(PqalibWarning, match="No threshold has been fitted"):
        assert EntailmentJudge(tiny).describe()["threshold"] == 0.5


@pytest.mark.parametrize(("answer", "item"), [("多休息。", "rest"), ("rest", "建议 rest")])
def test_an_english_model_does_not_grade_chinese(tiny, monkeypatch, answer, item):
    monkeypatch.setattr(entailment, "ENGLISH_ONLY", {tiny})
    with pytest.warns(PqalibWarning, match="cannot read Chinese"):
        grade = EntailmentJudge(tiny, threshold=0.5).grade("q", answer, rubric(item))
    assert grade.status == "judge_failed"


def test_only_unclear_items_get_a_second_opinion(scripted):
    scripted[entailment.CLASSIFIER] = {
        "Analgesia": (4, 0),
        "Laxatives": (-6, 0.99),
        "Surgery": (-6, 0),
        "Rest and fluids": (0, 0),
        "Rest and antibiotics": (0, 0),
    }
    scripted[entailment.SECOND_OPINION] = {
        "Rest and fluids": (1, 0),
        "Rest and antibiotics": (-3, 0),
    }
    items = rubric(*scripted[entailment.CLASSIFIER])
    grade = load_judge("offline-v1").grade("q", "Painkillers and rest. No laxatives.", items)
    assert grade.met == (1, 0, 0, 1, 0)


def test_the_default_is_the_mean_of_three_log_odds(scripted):
    for source, odds in zip(entailment.PANEL, [(-4, -9), (1, 1), (0, 2)], strict=True):
        scripted[source] = {"Rest": (odds[0], 0), "Surgery": (odds[1], 0)}
    grade = load_judge().grade("q", "Lie down.", rubric("Rest", "Surgery"))
    line = entailment.PANEL_THRESHOLD / (1 - entailment.PANEL_THRESHOLD)  # as odds
    assert grade.confidence == pytest.approx([1 / (1 + line * math.e**n) for n in (1, 2)])
    assert grade.met == (1, 0)


@pytest.mark.parametrize("kind", [DefaultJudge, WeightedJudge])
def test_chinese_goes_to_the_multilingual_model_and_each_limit_warns_once(scripted, kind):
    scripted[entailment.MULTILINGUAL] = {"询问发热": (2, 0), "CT": (-1, 0)}
    judge, items = kind(), rubric("询问发热", "CT")
    with pytest.warns(PqalibWarning) as caught:
        grades = [judge.grade("q", "发烧吗？", items, [ImageRef("a.png")]) for _ in range(2)]
    assert grades[0].met == (1, 0)
    for warning, limit in zip(caught, ["history-taking", "Chinese", "images"], strict=True):
        assert limit in str(warning.message)


def test_a_caveat_given_to_the_runner_is_not_repeated(scripted):
    scripted[entailment.MULTILINGUAL] = {"休息": (2, 0)}
    judge = DefaultJudge()
    assert judge.caveats("question", "en") == []
    assert len(judge.caveats("history", "zh")) == 2
    with warnings.catch_warnings(action="error"):
        assert judge.grade("q", "多休息。", rubric("休息")).met == (1,)


def test_word_recall():
    recalls = [
        word_recall("诊断为急性阑尾炎。", item) for item in ("急性阑尾炎", "急性肺炎", "骨折")
    ]
    assert recalls == pytest.approx([1, 1 / 3, 0])
    assert word_recall("She vomited.", "Vomiting and fever") == 0.5
    assert word_recall("It is.", "it is") == 0


@pytest.mark.real_model
@pytest.mark.filterwarnings("ignore::pqalib.errors.PqalibWarning")
def test_the_multilingual_model():
    judge = EntailmentJudge(entailment.MULTILINGUAL)
    english = rubric("The patient should drink water.", "The patient should avoid water.")
    assert judge.grade("q", "The patient must drink plenty of water.", english).met == (1, 0)
    chinese = rubric("急性阑尾炎", "异位妊娠")
    assert judge.grade("q", "初步诊断为急性阑尾炎。禁食，静脉输液，尽快手术。", chinese).met == (
        1,
        0,
    )


def test_an_offline_judge_is_local_and_so_is_its_jury(tiny, server):
    offline = load_judge(f"nli:{tiny}", threshold=0.5)
    served = load_judge(server.spec("judge"))
    judges = [offline, served, load_judge([served, offline])]
    assert [judge.local for judge in judges] == [True, False, True]
