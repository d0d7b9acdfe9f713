import pytest


@pytest.mark.parametrize(
    ("text", "word", "tag"),
    [
        ("We used to stand'em up.", "'em", "PRP"),
        ("I fetched mi coat.", "mi", "PRP$"),
        ("He cut hisself badly.", "hisself", "PRP"),
        ("The farm is 5 mi away.", "mi", "NN"),
    ],
)
def test_pronouns_as_transcripts_spell_them(own, text, word, tag):
    (found,) = (token.tag_ for token in own(text) if token.text == word)
    assert found.removesuffix("S") == tag
