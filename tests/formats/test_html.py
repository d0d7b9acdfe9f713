import shutil

import pytest
from spacy import displacy
from spacy.tokens import Span

from spacy_lfis import dialogue, to_html
from spacy_lfis.formats.viewer.colours import STATUS_COLOURS

TEXT = "The old farmer built a barn near the river. The old farmer did not sleep."
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.skip("chromium is not on PATH")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium, args=FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def show(browser):
    page = browser.new_page()
    trouble = []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("request", lambda request: trouble.append(request.url))

    def show(html):
        page.set_content(html)
        return page

    yield show
    page.close()
    assert not trouble


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def test_each_form_stands_under_its_sentence(nlp, show):
    doc = nlp(TEXT)
    page = show(to_html(doc))
    assert texts(page, ".words") == [sentence.text for sentence in doc.sents]
    assert texts(page, ".words + .form") == [str(form) for form in doc._.logical_forms]
    assert texts(page, ".negated") == ["sleep:v_(e1, x1)"]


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
                f".np.{label}, .key.{label}",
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
        assert "antecedent: The old farmer" in page.inner_text(".detail")


def test_users_text_stays_text(nlp, show):
    markup = '<b id="x">a</b> & "it" </script><i>'
    doc = dialogue(nlp, [(markup, f"A {markup} tag fell. The {markup} tag broke.")])
    doc.user_data["id"] = markup
    page = show(to_html(doc))
    assert page.locator("b, i, #x").count() == 0
    assert texts(page, "h2") == texts(page, ".speaker") == [markup]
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
    show(body)  # Writing a page anew drops its listeners, but not its globals.
    page = show(f'<p class="old">Outside</p>{body}{body}')
    page.locator("var", has_text="x1").last.hover()
    assert texts(page, ".words .lit") == ["The", "old", "farmer"]
    outside = page.eval_on_selector("p.old", "one => getComputedStyle(one).backgroundColor")
    assert outside == "rgba(0, 0, 0, 0)"


def test_displacy_has_our_colours(nlp):
    options = {"spans_key": "information_status"}
    html = displacy.render(nlp("I bought a house."), "span", jupyter=False, options=options)
    assert STATUS_COLOURS["old"] in html and STATUS_COLOURS["new"] in html


def test_a_doc_without_annotations_is_refused(parser):
    for wrong in (TEXT, parser(TEXT)):
        with pytest.raises((TypeError, ValueError), match=r"parsed Doc.*add_pipe"):
            to_html(wrong)
