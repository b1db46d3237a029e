import functools
import os
import signal
from pathlib import Path

import pytest
from hypothesis import settings

from tests.server import Server

# A shell starts background jobs with SIGINT ignored, and some tests interrupt a run.
signal.signal(signal.SIGINT, signal.default_int_handler)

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


@pytest.fixture
def server(monkeypatch):
    """A scripted model server, with retries that hardly wait."""
    monkeypatch.setattr("pqalib.models.api.endpoint.FIRST_DELAY", 0.001)
    running = Server()
    yield running
    running.close()


@pytest.fixture(scope="session")
def tiny(tmp_path_factory):
    """tiny(kind) is the folder of a randomly initialised model of a real architecture."""
    from tests.tiny_models import build

    return functools.cache(
        lambda kind, **more: str(build(kind, tmp_path_factory.mktemp(kind), **more))
    )
