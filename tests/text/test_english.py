import pytest

from spacy_lfis.text.english import is_english


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("我们昨天卖掉了房子然后离开了。", False),
        ("MEINE SCHWESTER HAT EIN ALTES HAUS GEKAUFT.", False),
        ("MY SISTER INGRID BOUGHT AN OLD HOUSE IN LISBON.", True),
        ("The sign on the door said 出口, so we went out.", True),
    ],
)
def test_capitals_and_other_scripts(text, expected):
    assert is_english(text) == expected
