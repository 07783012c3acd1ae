import sys
from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, settings

# These need pseudo-terminals, a browser, or a limit on the size of files.
collect_ignore = ["program", "web", "store/test_storage.py"] if sys.platform == "win32" else []

_EVERYWHERE = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=150, derandomize=True, **_EVERYWHERE)
settings.register_profile("long", max_examples=50_000, derandomize=False, **_EVERYWHERE)


def pytest_configure(config):
    settings.load_profile(config.getoption("hypothesis_profile") or "quick")


@pytest.fixture
def is_long(pytestconfig):
    """Whether to run a whole grid, as scripts/fuzz does, and not a sample of it."""
    return pytestconfig.getoption("hypothesis_profile") == "long"


@pytest.fixture(autouse=True)
def private_folders(tmp_path, monkeypatch):
    """No test touches the real settings or data, on any system."""
    monkeypatch.setattr("platformdirs.user_config_path", lambda name, **_: tmp_path / "config" / name)
    monkeypatch.setattr("platformdirs.user_data_path", lambda name, **_: tmp_path / "data" / name)


@pytest.fixture
def programs(tmp_path):
    if sys.platform == "win32":
        pytest.skip("it needs a pseudo-terminal")
    from tests.programs import Programs

    with ExitStack() as running:
        yield Programs(tmp_path, running)
