import gc
import os

import pytest

import ggm.host_sim  # noqa: F401 - makes the firmware importable
from ggm.common.errors import MissingToolError

# As in `ggm train`. Several threads are far slower on a busy machine.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def pytest_collection_modifyitems(items):
    """Long tests go first, so that no worker is left with one when the others have finished."""
    items.sort(key=lambda item: item.get_closest_marker("long") is None)


def pytest_collection_finish():
    """Spares the collector going through all that the tests have imported, again and again."""
    gc.freeze()
    gc.set_threshold(10_000)


@pytest.fixture(autouse=True)
def private_data_folder(tmp_path_factory, monkeypatch):
    """No test touches the user's own saved games."""
    monkeypatch.setenv("GGM_STATE", str(tmp_path_factory.mktemp("state")))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """A missing outside tool skips its test and says how to get it. In CI every skip fails, but for
    want of the reference data where GGM_REFERENCE is `none`."""
    report = yield
    if call.excinfo and isinstance(call.excinfo.value, MissingToolError):
        report.outcome = "skipped"
        report.longrepr = (str(item.path), item.location[1], str(call.excinfo.value))
    excused = os.environ.get("GGM_REFERENCE") == "none" and "GGM_REFERENCE" in str(report.longrepr)
    if report.skipped and os.environ.get("CI") and not excused:
        report.outcome = "failed"
        report.longrepr = f"skipped in CI: {report.longrepr}"
    return report
