import os
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings

import parley  # noqa: F401  (registers the test ruleset)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# One cache for all tests, so that each ruleset is compiled once.
os.environ.setdefault("TURNWRIGHT_CACHE", str(Path(tempfile.gettempdir()) / "turnwright-test-cache"))


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    folder = tmp_path / "home"
    monkeypatch.setenv("TURNWRIGHT_HOME", str(folder))
    return folder
