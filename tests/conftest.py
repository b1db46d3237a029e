import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def real_data():
    """The folder of public benchmarks; a test that needs it is skipped without."""
    folder = os.environ.get("PQALIB_DATA")
    if not folder:
        pytest.skip("PQALIB_DATA is not set")
    return Path(folder)


@pytest.fixture(autouse=True)
def own_cache_and_no_keys(tmp_path, monkeypatch):
    monkeypatch.setenv("PQALIB_CACHE", str(tmp_path / "call-cache"))
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)
