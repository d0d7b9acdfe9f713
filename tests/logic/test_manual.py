"""The examples in the README and in docs/logical-form.md."""

import re
from pathlib import Path

import pytest

from spacy_lfis.evaluation.form_pipeline import form_pipeline

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "logical-form.md").read_text("utf-8")
EXAMPLES = re.findall(r"\| ([^|]+[.?]) \| `([^`]+)` \|", PAGE)


@pytest.fixture(scope="module")
def pipeline():
    return form_pipeline("lfis_parser")


def test_every_row_is_found():
    assert len(EXAMPLES) == len(re.findall(r"\)` \|$", PAGE, flags=re.MULTILINE)) > 30


@pytest.mark.parametrize(("sentence", "expected"), EXAMPLES)
def test_example(pipeline, sentence, expected):
    assert str(pipeline(sentence)._.logical_forms[0]) == expected


def test_python_example():
    exec(re.search(r"```python\n(.*?)```", PAGE, flags=re.DOTALL)[1], {})


def test_the_readme_shows_what_its_example_prints(capsys):
    readme = (ROOT / "README.md").read_text("utf-8")
    code, output = re.search(r"```python\n(.*?)```\s+```text\n(.*?)```", readme, re.DOTALL).groups()
    exec(code, {})
    assert capsys.readouterr().out == output
