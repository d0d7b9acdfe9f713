"""The manual's study is run as it stands, on transcripts in which the effect is known."""

import random
import re
import shlex
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs" / "examples" / "dative-study.md"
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


def test_the_study_finds_a_planted_effect(run, steady_model):
    planted = write_transcripts()
    page = PAGE.read_text("utf-8")
    for command in re.findall(r"^spacy-lfis (.*)$", page, re.MULTILINE):
        model = ["--model", steady_model] if command.startswith("annotate") else []
        run(*shlex.split(command, comments=True), *model)
    names = {}
    for block in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(block, names)
    datives = names["datives"]
    found = list(
        zip(datives.text_recipient, datives.text_theme, datives.double_object, strict=True)
    )
    assert set(found) <= set(planted) and len(found) >= 55
    low, _ = names["model"].conf_int().loc["given_recipient"]
    assert low > 0
