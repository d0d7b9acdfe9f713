import doctest
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs" / "information-status.md"


def test_the_manuals_examples_run():
    results = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert (results.failed, results.attempted > 0) == (0, True)
