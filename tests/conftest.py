import sys
from pathlib import Path

import pytest
from hypothesis import settings

from translation.engines.folders import BUILTIN_FOLDER

SHARED = Path(__file__).resolve().parents[2] / "shared"

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=150)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)  # before xdist reads the groups
def pytest_collection_modifyitems(items):
    for item in items:
        # A file's tests stay in one process, and so do all that share the browser's site, which is slow to start.
        shares_site = item.path.parent.name == "browser" and "site" in item.fixturenames
        item.add_marker(pytest.mark.xdist_group("site" if shares_site else item.module.__name__))
        if "shared" in item.fixturenames:  # the public sets are large
            item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True)
def _ordinary_floats():
    """Training flushes denormal numbers to zero, and Hypothesis then refuses to make floats."""
    if torch := sys.modules.get("torch"):
        torch.set_flush_denormal(False)


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("../shared, with the public data sets, is not beside the checkout")
    return SHARED


@pytest.fixture(scope="session")
def engine_folder():
    return BUILTIN_FOLDER
