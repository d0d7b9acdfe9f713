"""What is collected, and when a run fails. Fixtures are in ``tests/conftest.py``."""

import os
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parent / "spacy_lfis"


def pytest_ignore_collect(collection_path):
    """Only the package's modules that hold a doctest are imported: some others need PyTorch."""
    is_ours = collection_path.is_relative_to(PACKAGE) and collection_path.suffix == ".py"
    return True if is_ours and b">>>" not in collection_path.read_bytes() else None


def pytest_sessionfinish(session):
    """CI installs all that the tests need, so a skip there would hide a test that never ran."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("LFIS_NO_SKIPS") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nLFIS_NO_SKIPS is set, and a test was skipped.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
