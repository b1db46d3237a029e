import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import torch
import transformers
from safetensors.torch import load_file, save_file

import pqalib
from pqalib.models.checkpoint import find_checkpoint
from pqalib.models.embeddings import load_embedder
from tests.tiny_models import SHAPE, byte_tokenizer


def test_models_that_load_at_once_do_not_spoil_each_other(tiny, monkeypatch):
    checkpoint, usual = find_checkpoint(str(tiny("gpt2"))), transformers.PreTrainedModel.post_init
    # Slow enough that the loads would overlap; and a failure here must not reach other tests.
    monkeypatch.setattr(
        transformers.PreTrainedModel, "post_init", lambda self: time.sleep(0.1) or usual(self)
    )
    tie = transformers.PreTrainedModel.tie_weights
    monkeypatch.setattr(transformers.PreTrainedModel, "tie_weights", tie)

    def load(dtype):
        return checkpoint.load(transformers.AutoModelForCausalLM, dtype=dtype)

    dtypes = [torch.float32, torch.bfloat16, torch.float32]
    with ThreadPoolExecutor(len(dtypes)) as threads:
        networks = list(threads.map(load, dtypes))
    assert [network.dtype for network in networks] == dtypes
    assert all(each.lm_head.weight is each.transformer.wte.weight for each in networks)
    assert transformers.PreTrainedModel.tie_weights is tie
    assert torch.get_default_dtype() == torch.float32


def test_a_judge_or_an_embedder_never_runs_on_random_weights(tmp_path):
    labels = {0: "entailment", 1: "neutral", 2: "contradiction"}
    config = transformers.BertConfig(vocab_size=320, id2label=labels, **SHAPE)
    transformers.BertForSequenceClassification(config).save_pretrained(tmp_path)
    byte_tokenizer(None).save_pretrained(tmp_path)
    weights = load_file(tmp_path / "model.safetensors")
    del weights["bert.encoder.layer.0.output.dense.weight"]
    save_file(weights, tmp_path / "model.safetensors", {"format": "pt"})

    with pytest.raises(pqalib.InputError, match=r"an embedder needs: encoder\.layer\.0"):
        load_embedder(f"hf:{tmp_path}").embed(["Hives"])
    judge = pqalib.load_judge(f"nli:{tmp_path}", threshold=0.5)
    with pytest.raises(pqalib.InputError, match=r"an entailment model needs: bert\.encoder"):
        judge.grade("What is it?", "It is hives.", pqalib.Rubric.flat([("Says hives", 1)]))
