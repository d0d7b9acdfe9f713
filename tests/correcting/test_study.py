"""The manual's study is run as it stands, on transcripts in which the effect is known."""

import random
import re
import shlex
from pathlib import Path

import numpy
import openpyxl
import pytest

PAGE = Path(__file__).parents[2] / "docs" / "examples" / "dative-study.md"
EFFECT = 2 * numpy.log(4)
PEOPLE = "nurse teacher farmer doctor student lawyer driver singer".split()
THINGS = "book letter ticket photo coin map key".split()


def write_transcripts():
    """Recipients that were mentioned before come first four times in five, and others once."""
    chance, planted = random.Random(0), []
    Path("transcripts").mkdir()
    for number in range(60):
        is_given = number % 2 == 0
        is_double = (number // 2 % 5 > 0) == is_given
        person, other = chance.sample(PEOPLE, 2)
        thing, other_thing = chance.sample(THINGS, 2)
        known = chance.random() < 0.5
        recipient = f"the {person}" if is_given else f"a {other}"
        recipient = recipient.replace(" ", " young ") if chance.random() < 0.4 else recipient
        opening = recipient.replace("the", "a", 1) if is_given else f"a {person}"
        theme = f"the {thing}" if known else f"a {other_thing}"
        clause = f"{recipient} {theme}" if is_double else f"{theme} to {recipient}"
        text = f"Ann: I met {opening}. I bought a {thing}.\nBob: Yes.\nAnn: I gave {clause}.\n"
        Path(f"transcripts/{number:02}.txt").write_text(text)
        planted.append((recipient, theme, is_double))
    return planted


def check_sample():
    """As a careful reader would: here a phrase is old just if it is definite."""
    book = openpyxl.load_workbook("sample.xlsx")
    for _, text, _, status, checked, *_ in book.active.iter_rows(min_row=2):
        checked.value = "x"
        status.value = "new" if text.value.startswith("a ") else "old"
    book.save("sample.xlsx")


def test_the_study_finds_a_planted_effect(run, steady_model):
    planted = write_transcripts()
    page = PAGE.read_text("utf-8")
    for command, saved in re.findall(r"^spacy-lfis (.*?)(?: > (.*))?$", page, re.MULTILINE):
        model = ["--model", steady_model] if command.startswith("annotate") else []
        printed = run(*shlex.split(command), *model).stdout
        if saved:
            Path(saved).write_text(printed)
        if command.startswith("sample"):
            check_sample()
    names = {}
    for block in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(block, names)
    datives = names["datives"]
    found = list(
        zip(datives.text_recipient, datives.text_theme, datives.double_object, strict=True)
    )
    assert set(found) <= set(planted) and len(found) >= 55
    assert names["model"].conf_int().loc["given_recipient", 0] > 0
    low, _, high = names["intervals"].loc["given_recipient"]
    assert 0 < low < EFFECT < high

    # With a fifth of the labels wrong, the plain model would find about half of the effect.
    many = datives.sample(6000, replace=True, random_state=0).assign(checked_recipient=False)
    is_wrong = numpy.random.default_rng(0).random(len(many)) < 0.2
    is_old = many.text_recipient.str.startswith("the").to_numpy(bool)
    exact = many.assign(status_recipient=numpy.where(is_old, "old", "new"), checked_recipient=True)
    many = many.assign(status_recipient=numpy.where(is_old != is_wrong, "old", "new"))
    rates = {("common", "old"): 0.8, ("common", "new"): 0.2}
    noisy, clean = (names["fit"](one.assign(checked_theme=True), rates)[1] for one in (many, exact))
    assert noisy == pytest.approx(clean, rel=0.15)
