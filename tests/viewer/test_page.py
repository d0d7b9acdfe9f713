import re

import pytest
from spacy import displacy
from spacy.tokens import Span
from typer.testing import CliRunner

from spacy_lfis import dialogue, to_html
from spacy_lfis.cli import app
from spacy_lfis.formats.viewer.colours import STATUS_COLOURS

TEXT = "The old farmer built a barn near the river. The old farmer did not sleep."


@pytest.fixture
def show(tab):
    tab, trouble = tab.page, []

    def complain(event):
        trouble.append(event)

    def show(html, width=1000, media="screen", scheme="light"):
        tab.set_viewport_size({"width": width, "height": 700})
        tab.emulate_media(media=media, color_scheme=scheme)
        tab.mouse.move(0, 0)
        tab.set_content(html)
        tab.evaluate("scrollTo(0, 0)")
        return tab

    for event in ("pageerror", "request"):
        tab.on(event, complain)
    yield show
    for event in ("pageerror", "request"):
        tab.remove_listener(event, complain)
    assert not trouble


@pytest.fixture(scope="module")
def far_apart(nlp):
    """Ann's second *I* is screens away from her first."""
    turns = [("Ann", "I slept."), *[("Bob", "Rain fell.")] * 20, ("Ann", "I woke.")]
    return to_html(dialogue(nlp, turns))


def phrase(page, text):
    return page.locator(".np", has_text=re.compile(f"^{text}$"))


def style(page, selector, name):
    return page.locator(selector).first.evaluate(f"one => getComputedStyle(one).{name}")


def in_sight(locator):
    """On screen, and under nothing else."""
    return locator.evaluate(
        """one => {
            const { left, top, width, height } = one.getClientRects()[0];
            return one.contains(document.elementFromPoint(left + width / 2, top + height / 2));
        }"""
    )


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def test_each_form_stands_under_its_sentence(nlp, show):
    doc = nlp(TEXT)
    page = show(to_html(doc))
    assert texts(page, ".words") == [sentence.text for sentence in doc.sents]
    first, second = map(str, doc._.logical_forms)
    assert texts(page, ".words + .form") == [first, f"{second} [negated]"]


def test_nested_phrases_have_the_colours_of_the_legend(nlp, show):
    doc = nlp("I painted the door of my house. It shone near a tree.")
    page = show(to_html(doc))
    assert "my house" in texts(page, ".np .np")
    colours = set()
    for label in STATUS_COLOURS:
        expected = [span.text for span in doc.spans["information_status"] if span.label_ == label]
        assert texts(page, f".np.{label}") == expected != []
        (colour,) = set(
            page.eval_on_selector_all(
                f".np.{label}, .legend .{label}",
                "all => all.map(one => getComputedStyle(one).backgroundColor)",
            )
        )
        colours.add(colour)
    assert len(colours) == 3


def test_pointing_at_a_variable_lights_its_words(nlp, show):
    page = show(to_html(nlp(TEXT)))
    page.locator("var", has_text="x1").first.hover()
    assert texts(page, ".words .lit") == ["The", "old", "farmer"]
    assert texts(page, "var.lit") == ["x1"] * 3
    page.locator("var", has_text="e1").last.hover()
    assert texts(page, ".words .lit") == ["sleep"]
    page.locator(".legend").hover()
    assert texts(page, ".lit") == []


def test_pointing_at_a_phrase_lights_its_antecedent_in_its_own_document(nlp, show):
    page = show(to_html([nlp(TEXT), nlp(TEXT)]))
    phrase = page.locator(".np", has_text="The old farmer").last
    for point in (phrase.hover, phrase.focus):
        page.locator(".legend").hover()
        point()
        assert texts(page, ".antecedent") == texts(page, "article + article .antecedent")
        assert texts(page, ".antecedent") == ["The old farmer"]
        assert "antecedent: “The old farmer”" in page.inner_text(".detail")


def test_users_text_stays_text(nlp, show):
    markup = '<b id="x">a</b> & "it" </script><i>'
    doc = dialogue(nlp, [(markup, f"A {markup} tag fell. The {markup} tag broke.")])
    doc.user_data["id"] = markup
    page = show(to_html(doc))
    for key in "j2lwu":
        page.keyboard.press(key)
    assert page.locator("b, i, #x").count() == 0
    assert texts(page, "article h2") == texts(page, ".speaker") == [markup]
    assert page.title().startswith(markup)
    assert "".join(texts(page, ".words")).replace(" ", "") == doc.text.replace(" ", "").strip()


def test_crossing_phrases_keep_their_words(nlp, show):
    doc = nlp("A fox dug a den. Rain fell.")
    doc.spans["non_referential"] = [Span(doc, 1, 4), Span(doc, 5, 8)]
    page = show(to_html(doc))
    assert texts(page, ".words") == ["A fox dug a den.", "Rain fell."]
    assert texts(page, ".np.non-referential") == ["fox", "dug a", ".", "Rain fell"]


def test_two_viewers_in_one_notebook(nlp, show):
    body = to_html(nlp(TEXT))._repr_html_()
    assert "<html" not in body
    page = show(f'<p class="old">Outside</p>{body}{body}')
    page.locator("var", has_text="x1").last.hover()
    assert texts(page, ".words .lit") == ["The", "old", "farmer"]
    outside = page.eval_on_selector("p.old", "one => getComputedStyle(one).backgroundColor")
    assert outside == "rgba(0, 0, 0, 0)"


def test_a_notebook_does_not_take_the_viewers_keys(nlp, show):
    body = to_html(nlp(TEXT))._repr_html_()
    page = show(f'<div tabindex="0" onmousedown="setTimeout(() => this.focus())">{body}</div>')
    page.evaluate("document.addEventListener('keydown', () => (document.title = 'taken'), true)")
    phrase(page, "the river").click()
    page.keyboard.press("1")
    assert len(texts(page, ".edited.old")) == 1 and page.title() != "taken"


def test_a_phrase_is_explained_in_words(nlp, show):
    doc = nlp("I painted my sister's old house.")
    (house,) = (np for np in doc.spans["information_status"] if np.text.endswith("house"))
    page = show(to_html(doc))
    page.get_by_text("house", exact=True).hover()
    detail = page.inner_text(".detail")
    assert "“my sister's old house” is mediated/poss: its possessor is known" in detail
    assert house._.status.reason in detail
    assert "Nissim" in page.inner_text(".scheme")


@pytest.mark.parametrize("select", ["click", "Enter"])
def test_a_selection_holds_and_leads_to_its_antecedent_and_back(far_apart, show, select):
    page = show(far_apart)
    first, second = phrase(page, "I").all()
    second.click() if select == "click" else second.press(select)
    assert not in_sight(first)
    page.mouse.move(5, 5)
    page.evaluate("scrollBy(0, -200)")
    assert texts(page, ".selected") == texts(page, ".antecedent") == ["I"]
    assert texts(page, ".chain") == ["I", "I"]
    for button, key, target in (("Go to antecedent", "a", first), ("Back", "b", second)):
        if select == "click":
            page.get_by_role("button", name=button).click()
        else:
            page.keyboard.press(key)
        assert in_sight(target)
        target.click()  # The way back outlasts a click.
    page.keyboard.press("Escape")
    assert texts(page, ".selected") == []


def test_a_participant_is_named(far_apart, show):
    page = show(far_apart)
    phrase(page, "I").last.hover()
    assert "refers to Ann" in page.inner_text(".detail")
    assert "antecedent" not in page.inner_text(".detail")


def test_what_is_not_a_fact_is_marked_also_when_copied(nlp, show):
    marks = {
        "The company may fire him.": "[modal: may]",
        "Did it fire him?": "[questioned]",
        "She claimed that it fired him.": "[reported: claim]",
        "Close the door.": "[ordered]",
        "He wanted to leave.": "[not asserted]",
        "He did not leave.": "[negated]",
        "He never left.": "[negated by “never”]",
        "Nobody left.": "[negated by “nobody”]",
        "He left without paying.": "[negated by “without”]",
    }
    page = show(to_html([*nlp.pipe(marks), nlp("He left.")]))
    copied = page.eval_on_selector_all(
        ".form",
        "all => all.map(one => (getSelection().selectAllChildren(one), String(getSelection())))",
    )
    assert [re.findall(r"\[.*?\]", form)[0] for form in copied[:-1]] == list(marks.values())
    assert "[" not in copied[-1]
    page.locator("article").nth(2).locator(".marked var").first.hover()
    assert "someone says or thinks so" in page.inner_text(".detail")
    assert "[negated]" in page.inner_text(".marks")


def test_the_text_is_shown_as_typed(show, steady_model):
    typed = (
        "Ann: How old are you? [laughs]\n[00:12] Bob (laughing): 42. I had a birthday.\n\n"
        "It was cold:\n- 5 degrees\nAnn: 1. Buy [00:20] paint.\n2. Fix the roof."
    )
    arguments = ["annotate", "--speakers", "--format", "html", "--model", steady_model]
    page = show(CliRunner().invoke(app, arguments, input=typed).stdout)
    page.get_by_label("Logical forms").uncheck()
    assert " ".join(page.locator(".paragraph").all_inner_texts()).split() == typed.split()
    assert texts(page, ".speaker") == ["Ann:", "[00:12] Bob (laughing):", "Ann:"]
    assert "42" in texts(page, "[data-char]")
    assert texts(page, ".paragraph")[2].split()[:3] == ["It", "was", "cold:"]


def test_nothing_is_cut_off_on_a_phone(nlp, show):
    long = "The old farmer from the little village on the other side of the river"
    page = show(to_html(nlp(f"{long} slept. Rain fell. Snow fell. {long} woke.")), width=390)
    word = page.get_by_text("farmer", exact=True).last
    word.evaluate("one => scrollBy(0, one.getBoundingClientRect().top - 520)")
    word.click()
    assert all(map(in_sight, page.locator(".selected [data-char]").all()))
    assert "antecedent: “The old farmer" in page.inner_text(".detail")
    for selector, side in (("html", "Width"), (".detail", "Width"), (".detail", "Height")):
        assert page.eval_on_selector(selector, f"one => one.scroll{side} <= one.client{side}")


def test_the_keyboard_reaches_everything_while_the_mouse_rests(far_apart, show):
    page = show(far_apart)
    phrase(page, "Rain").first.hover()
    phrase(page, "Rain").nth(2).focus()
    reached = set()
    for key in ["Tab"] * 12 + ["Shift+Tab"] * 18:
        page.keyboard.press(key)
        focused = page.locator(":focus")
        reached.add(words := focused.text_content())
        assert in_sight(focused)
        assert page.inner_text(".detail").lstrip("“").startswith(words)
    assert {"Rain", "x1", "e1"} <= reached


def test_documents_are_listed_with_links(nlp, show):
    docs = list(nlp.pipe(["Rain fell. Snow fell."] * 10))
    for number, doc in enumerate(docs):
        doc.user_data["id"] = f"day {number}"
    page = show(to_html(docs))
    assert texts(page, "nav a") == texts(page, "article h2") == [f"day {n}" for n in range(10)]
    assert page.title().startswith("day 0 and 9 more")
    assert all(map(in_sight, page.locator("nav a").all()))
    page.get_by_role("link", name="day 7").click()
    assert in_sight(page.locator("article h2").nth(7))


def test_print_and_dark_mode(nlp, show):
    html = to_html(nlp("I painted my house near a tree."))
    page = show(html, scheme="dark")
    assert style(page, "html", "backgroundColor") == "rgb(23, 25, 28)"
    assert style(page, ".words", "color") == "rgb(236, 236, 236)"
    page = show(html, media="print", scheme="dark")
    assert style(page, ".words", "color") == style(page, ".np.new", "borderColor")
    assert style(page, ".words", "color") == "rgb(26, 26, 26)"
    assert len({style(page, f".np.{label}", "borderStyle") for label in STATUS_COLOURS}) == 3
    assert page.locator(".panel").is_hidden()


def test_a_key_leads_to_the_next_sentence_or_turn(nlp, show):
    turns = [("Ann", "Rain fell on a roof. Oh! Snow fell."), ("Bob", "Hail fell. Sleet fell.")]
    page = show(to_html(dialogue(nlp, turns)))
    steps = {"j": "Rain", "ArrowRight": "a roof", "ArrowDown": "Snow", "End": "Sleet"}
    steps |= {"Shift+ArrowUp": "Rain", "Shift+J": "Hail", "k": "Snow"}
    for key, words in steps.items():
        page.keyboard.press(key)
        assert texts(page, ".selected") == texts(page, ":focus") == [words]


def test_a_screen_reader_is_told_labels_and_edits(story, show):
    page = show(to_html(story))
    page.get_by_role("group", name="Bo: new").focus()
    page.keyboard.press("2")
    assert page.get_by_role("group", name="Bo: mediated, edited").count() == 1
    assert page.get_by_role("button", name="mediated", exact=True, pressed=True).count() == 1
    assert "“Bo” is mediated" in page.inner_text("[aria-live=polite]")
    page.keyboard.press("Enter")
    assert texts(page, ":focus") == ["Confirm"]
    page.keyboard.press("Escape")
    assert texts(page, ":focus") == ["Bo"]


def test_displacy_has_our_colours(nlp):
    options = {"spans_key": "information_status"}
    html = displacy.render(nlp("I bought a house."), "span", jupyter=False, options=options)
    assert STATUS_COLOURS["old"] in html and STATUS_COLOURS["new"] in html


def test_a_doc_without_annotations_is_refused(parser):
    for wrong in (TEXT, parser(TEXT)):
        with pytest.raises((TypeError, ValueError), match=r"parsed Doc.*add_pipe"):
            to_html(wrong)
