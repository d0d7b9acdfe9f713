import csv
import random
from collections import defaultdict
from pathlib import Path

import pytest

import spacy_lfis
from spacy_lfis.doc.annotations import Annotations
from spacy_lfis.formats.viewer.script_data import place

SAVE = '[data-command="save"]'
PAGE = Path("story.html")


def held(page):
    return " ".join(page.texts(".selected"))


def test_the_least_sure_label_or_link_comes_first_and_one_key_confirms_it(page, correct):
    page.press("u")
    assert held(page) == "it" and "link confidence 0.40" in page.text(".detail")
    page.press("c")
    assert held(page) == "The door of the shed"
    page.press("u c")
    assert page.texts(".checked") == ["it", "Bo"] and held(page) == "the shed"
    assert page.text(".counts") == "2 of 14 checked · yours: 2 confirmed"
    assert correct(page.save(Path("a.csv"))) == {
        "it": ("old/ident", "The door of the shed"),
        "Bo": ("new",),
    }
    page.press("c " * 11)
    assert held(page) == "The door of the shed"
    page.press("c")
    assert "Every phrase is checked" in page.text(".message")


def test_only_the_held_phrase_is_relabelled(page):
    tab = page.page
    tab.locator(".np", has_text="the sun").hover()
    assert page.text(".detail").startswith("“the sun”")
    page.press("1")
    assert "Hold a phrase first" in page.text(".message") and not page.texts(".edited")
    page.hold("She")
    tab.locator(".np", has_text="the house").hover()
    assert page.text(".detail").startswith("“She”")
    page.press("3")
    assert page.texts(".edited.new") == ["She"]
    button = tab.get_by_role("button", name="mediated").bounding_box()
    tab.mouse.move(button["x"] + 9, button["y"] + 9, steps=15)
    page.click('[data-command="mediated"]')
    assert page.texts(".edited") == page.texts(".edited.mediated") == ["She"]


def test_a_new_phrase_loses_its_antecedent_and_starts_a_chain(page):
    page.hold("She")
    assert page.texts(".chain") == ["Ada", "She", "her"]
    page.press("3")
    assert page.texts(".chain") == ["She", "her"] and not page.texts(".antecedent")
    assert "antecedent" not in page.text(".detail")
    assert "You changed it from old/ident" in page.text(".detail")


def test_every_kind_of_edit_by_pointer(page, correct):
    def command(name, phrase=None):
        if phrase:
            page.hold(phrase)
        page.click(f'[data-command="{name}"]')

    command("boundary", "an old house")
    page.pick("old", "house")
    command("link", "That")
    page.hold("She")
    command("link", "it")
    command("words")
    page.pick("Ada", "house")
    command("link", "Bo")
    page.hold("She")
    command("link")
    command("also")
    page.hold("Ada")
    assert "“Ada” (4 sentences back) and “She”" in page.text(".detail")
    command("mediated", "You")
    page.page.get_by_label("Subtype").select_option("set")
    page.page.get_by_label("Relation").select_option("comparison")
    command("link", "the house")
    command("unlink")
    command("remove", "the sun")
    command("add")
    page.pick("red", "red")
    assert page.text(".counts").endswith("yours: 6 changed, 1 added, 1 removed")
    assert page.texts(".deleted") == ["the sun"]
    assert correct(page.save(Path("a.csv"))) == {
        "old house": ("new",),
        "red": ("new",),
        "it": ("old/event", "Ada bought an old house"),
        "Bo": ("old/ident", "Ada", "She"),
        "the house": ("old",),
        "That": ("old/ident", "She"),
        "You": ("mediated/set",),
    }
    with Path("a.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["text"]: row for row in csv.DictReader(file)}
    assert rows["You"]["relation"] == "comparison" and rows["the sun"]["status"] == "delete"
    assert rows["red"]["document"] == '\'=a,"b"'


def test_selected_words_become_a_phrase(page):
    first, last = (page.page.get_by_text(w, exact=True).bounding_box() for w in ("was", "red"))
    page.page.mouse.move(first["x"] + 1, first["y"] + 9)
    page.page.mouse.down()
    page.page.mouse.move(last["x"] + last["width"] - 1, last["y"] + 9)
    page.page.mouse.up()
    page.press("i Enter")
    assert page.texts(".edited") == ["was red"]


@pytest.mark.parametrize(
    ("phrase", "key", "words", "message"),
    [
        ("She", "l", ["Bo"], "comes after"),
        ("She", "l", ["She"], "its own antecedent"),
        ("Bo", "l", ["It"], "refers to nothing"),
        ("She", "e", ["painted", "painted"], "Keep some word"),
        ("the shed", "e", ["The", "shed"], "a phrase already"),
        ("She", "i", ["Bo", "Bo"], "a phrase already"),
    ],
)
def test_what_correct_would_refuse_is_refused_at_once(page, phrase, key, words, message):
    page.hold(phrase)
    page.press(key)
    page.pick(*words)
    assert message in page.text(".refusal")
    page.press("Escape")
    assert held(page) == phrase and not page.texts(".edited")


def test_two_saves_with_a_reload_between(page, correct):
    page.hold("Bo")
    page.press("2")
    first = page.save(Path("a.csv"))
    page.open(PAGE)
    assert page.texts(".edited") == ["Bo"] and "all saved" in page.text(SAVE)
    page.hold("the sun")
    page.press("3")
    second = page.save(Path("b.csv"))
    both = {"Bo": ("mediated",), "the sun": ("new",)}
    assert correct(second) == correct(first, second) == both
    correct(first, output="one.jsonl")
    assert correct(second, annotated="one.jsonl") == both


def test_the_button_says_whether_anything_is_unsaved(page, correct):
    page.hold("Bo")
    page.press("2")
    page.save(Path("a.csv"))
    page.press("3")
    assert "1 unsaved" in page.text(SAVE)
    assert correct(page.save(Path("b.csv"))) == {"Bo": ("new",)}
    page.open(PAGE)
    page.press("z Control+z")
    assert not page.texts(".checked") and "1 unsaved" in page.text(SAVE)
    assert correct(page.save(Path("c.csv"))) == {}
    page.press("y")
    assert page.texts(".edited.mediated") == ["Bo"]
    page.press("v")
    assert not page.texts(".checked") and "unsaved" not in page.text(SAVE)


def test_a_page_of_a_corrected_file_shows_what_is_checked_and_keeps_later_edits(page, run, correct):
    for phrase, key in (("Ada", "c"), ("Bo", "2"), ("the shed", "x"), ("It", "c")):
        page.hold(phrase)
        page.press(key)
    saved = page.save(Path("a.csv"))
    page.hold("her")
    page.press("3")
    correct(saved, output="one.jsonl")
    run("correct", "story.jsonl", saved, "-o", PAGE, "--force")
    page.open(PAGE)
    assert page.texts(".checked") == ["Ada", "the shed", "It", "Bo", "her"]
    assert page.texts(".corrected") == ["the shed", "Bo"] and page.texts(".edited") == ["her"]
    assert "1 unsaved" in page.text(SAVE)
    page.hold("the shed")
    page.press("3")
    assert correct(page.save(Path("b.csv")), annotated="one.jsonl") == {
        "Ada": ("new",),
        "the shed": ("new",),
        "Bo": ("mediated",),
        "her": ("new",),
    }


def test_two_tabs_share_their_edits_until_they_are_discarded(page):
    other = type(page)(page.page.context.new_page())
    other.open(PAGE)
    for tab, phrase in ((page, "Ada"), (other, "Bo")):
        tab.hold(phrase)
        tab.press("2")
    page.page.wait_for_function("document.querySelectorAll('.edited').length === 2")
    assert other.texts(".edited") == ["Ada", "Bo"]
    other.page.close()
    assert "Ada" not in page.evaluate("JSON.stringify(localStorage)")
    page.page.once("dialog", lambda dialog: dialog.accept())
    page.click("summary")
    page.click('[data-command="discard"]')
    assert not page.texts(".edited") and page.evaluate("localStorage.length") == 0


def test_a_full_store_is_reported_and_nothing_is_lost(page, correct):
    page.evaluate(
        """() => { for (let size = 1 << 22, n = 0; size; n++) {
            try { localStorage.setItem(n, "x".repeat(size)); } catch { size >>= 1; }
        } }"""
    )
    for phrase in ("Ada", "Bo"):
        page.hold(phrase)
        page.press("2")
    assert page.page.get_by_role("alert").is_visible()
    assert correct(page.save(Path("a.csv"))).keys() == {"Ada", "Bo"}


def random_keys(seed, count):
    chance = random.Random(seed)
    arrows = ["ArrowLeft", "ArrowRight", "Shift+ArrowLeft", "Shift+ArrowRight", "ArrowUp"]
    for _ in range(count):
        way = ["j", "Home", *["ArrowRight"] * chance.randrange(15)]
        for key in chance.choices("c11223344ttrllllleeiixvzy", k=chance.randint(1, 3)):
            yield from [*way, key]
            if key in "lei":
                options = [*arrows, "w", "+", "0"] if key == "l" else arrows
                yield from [*chance.choices(options, k=chance.randrange(4)), "Enter", "Escape"]


def as_the_page_shows(page):
    return page.evaluate(
        """Object.fromEntries(document.querySelector(".lfis").viewer.annotations[0].inOrder
            .filter(({ label }) => label !== "deleted")
            .map(one => [one.at, one.label === "non-referential" ? null : [
                one.label, one.subtype, one.relation, one.antecedents, one.checked, one.corrected,
                one.mentions.map(key => one.annotation.phrases.get(key).at),
            ]]))"""
    )


def as_the_file_has(doc):
    found, chains = Annotations(doc), defaultdict(list)
    phrases = {place(extent): None for extent in found.non_referential}
    for mark in found.marks:
        chains[mark.chain].append(place(mark.extent))
        cells = [mark.label, mark.subtype, mark.relation, [*map(place, mark.antecedents)]]
        phrases[place(mark.extent)] = [*cells, mark.checked, mark.corrected, chains[mark.chain]]
    return phrases


@pytest.mark.parametrize("seed", range(3))
def test_the_page_shows_what_correct_makes_of_any_edits(page, run, seed):
    for generation in range(3):
        page.evaluate(
            """keys => { for (const key of keys) document.activeElement.dispatchEvent(
                new KeyboardEvent("keydown", {
                    key: key.replace("Shift+", ""), shiftKey: key.includes("Shift"), bubbles: true,
                })); }""",
            list(random_keys(f"{seed} {generation}", 8)),
        )
        shown = as_the_page_shows(page)
        assert page.texts(".edited")
        drawn = page.evaluate(
            """[...document.querySelectorAll(".np:not(.deleted) [data-char]")]
                .map(word => word.dataset.char)"""
        )
        run("correct", "story.jsonl", page.save(Path("a.csv")), "-o", "story.jsonl", "--force")
        (doc,) = spacy_lfis.read("story.jsonl")
        assert shown == as_the_file_has(doc)
        extents = [range(*map(int, at.split("-"))) for at in shown]
        words = [token.idx for token in doc if not token.is_space]
        assert drawn == [str(at) for at in words if any(at in one for one in extents)]
        PAGE.write_text(spacy_lfis.to_html(doc), "utf-8")
        page.open(PAGE)
        assert as_the_page_shows(page) == shown and not page.texts(".edited")


def test_a_transcript_from_annotate_to_correct(page, run, steady_model):
    Path("talk.txt").write_text(
        "Ann: 🙂 I sold my [laughs] old\nbike.\nBob: A dog barked.", "utf-8"
    )
    Path("echo.txt").write_text("Ann: Rain fell.\nBob: A cat slept.")
    annotate = ("annotate", "echo.txt", "talk.txt", "--speakers", "--model", steady_model)
    for output in ("talk.jsonl", "talk.html"):
        run(*annotate, "-o", output)
    page.open(Path("talk.html"))
    page.pick("bike")
    page.press("e")
    page.pick("sold", "bike")
    page.press("i")
    page.pick("slept", "slept")
    run("correct", "talk.jsonl", page.save(Path("a.csv")), "-o", "out.jsonl")
    table = spacy_lfis.mention_table(spacy_lfis.read("out.jsonl"))
    changed = [" ".join(text.split()) for text in table.text[table.corrected]]
    assert changed == ["slept", "sold my old bike"]
