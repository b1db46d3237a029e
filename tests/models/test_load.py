import subprocess
import sys

import pytest

import pqalib

URL = "http://127.0.0.1:9/v1"  # never called


@pytest.mark.parametrize(
    "given",
    [
        "openai:a, openai:b:7b",
        ["openai:a", {"spec": "openai:b:7b"}],
        '["openai:a", {"spec": "openai:b:7b"}]',
    ],
)
def test_models_come_as_a_string_or_a_list(given):
    assert [model.name for model in pqalib.load_models(given, base_url=URL)] == ["a", "b:7b"]


def test_a_models_own_option_beats_the_default():
    specs = ["openai:a", {"spec": "openai:b", "max_tokens": 9}]
    models = pqalib.load_models(specs, base_url=URL, max_tokens=96)
    assert [model.sampling["max_tokens"] for model in models] == [96, 9]


@pytest.mark.parametrize(
    ("spec", "options", "message"),
    [
        ("gpt-4o", {}, "openai:NAME"),
        ("openai:a", {"temprature": 1}, "Did you mean 'temperature'"),
        ("openai:a", {"temperature": -1}, "temperature must be"),
        ("openai:a", {"max_tokens": "96"}, "max_tokens must be"),
        ("openai:a", {"price": "cheap"}, "per million tokens"),
        ("openai:a", {"base_url": "127.0.0.1:9"}, "must look like"),
        ("openai:a", {"base_url": "http://me:secret@127.0.0.1:9/v1"}, "put no key in it"),
        ("openai:a", {"api_key_env": "sk-123"}, "not the key"),
    ],
)
def test_a_bad_spec_names_its_mend(spec, options, message):
    with pytest.raises(pqalib.InputError, match=message):
        pqalib.load_model(spec, **{"base_url": URL, **options})


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(pqalib.InputError, match="no model folder"):
        pqalib.load_model(f"hf:{tmp_path}/gone")


def test_two_models_cannot_share_a_name():
    with pytest.raises(pqalib.InputError, match="a `name` of its own"):
        pqalib.load_models("openai:a,openai:a", base_url=URL)


def test_every_public_name_loads_and_none_imports_torch():
    code = """
import sys, pqalib
assert "pandas" not in sys.modules
for module in (pqalib, pqalib.stats, pqalib.analysis, pqalib.views):
    for name in module.__all__:
        getattr(module, name)
assert "torch" not in sys.modules
"""
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
