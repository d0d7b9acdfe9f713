from pathlib import Path

import pytest

from tests.viewer.browsers import firefox


@pytest.fixture(scope="module")
def tab(tmp_path_factory):
    with firefox(tmp_path_factory.mktemp("firefox")) as tab:
        yield tab


def test_editing_by_keyboard_with_a_reload_between_two_saves(page, correct):
    page.press("u l ArrowRight Enter")
    page.press("Shift+ArrowDown 2 t")
    first = page.save(Path("a.csv"))
    page.open(Path("story.html"))
    assert page.texts(".edited") == ["it", "Bo"]
    page.press("j End x z ArrowLeft e ArrowRight Enter")
    page.press("i ArrowUp ArrowRight Shift+ArrowRight Enter")
    assert "2 unsaved" in page.text(".unsaved")
    assert correct(first, page.save(Path("b.csv"))) == {
        "it": ("old/ident", "the shed"),
        "Bo": ("mediated/general",),
        "pleased her": ("new",),
        "sun": ("mediated/general",),
    }


def test_editing_by_pointer(page):
    page.hold("That")
    page.click('[data-command="link"]')
    page.hold("She")
    assert page.text(".detail").startswith("“That” is old/ident")
    assert page.texts(".chain") == ["Ada", "She", "That", "her"]
    mark = page.evaluate("getComputedStyle(document.querySelector('.edited'), '::after').content")
    assert "✎" in mark
    page.click('[data-command="undo"]')
    assert page.texts(".antecedent") == ["Bo", "liked", "the", "house"]
