from functools import cache

import pytest

from spacy_lfis.formats.forms.senseval import from_senseval
from spacy_lfis.knowledge.match_patterns import pattern_of
from spacy_lfis.knowledge.matcher import Matcher
from spacy_lfis.semantics.build import graphs_of

BUY = "buy:v_(e1, x1, x2)"


@pytest.fixture(scope="module")
def found(own):
    graphs = cache(lambda text: graphs_of(own(text)))

    def found(text, notation):
        pattern = pattern_of(from_senseval(notation))
        things = [node for name, node in sorted(pattern.variables.items()) if name[0] == "x"]
        return [
            tuple(graph.text(m.nodes[x], whole=False) if x in m.nodes else None for x in things)
            for graph in graphs(text)
            for m in Matcher(graph).matches(pattern.nodes)
        ]

    return found


@pytest.mark.parametrize(
    ("text", "notation", "rows"),
    [
        ("Acme bought Borex.", BUY, [("Acme", "Borex")]),
        ("Acme sold Borex.", BUY, []),
        ("Acme purchased Borex.", BUY, []),
        ("Borex was bought by Acme.", BUY, [("Acme", "Borex")]),
        ("Borex was bought.", BUY, [(None, "Borex")]),
        ("Ada and Bo bought a boat.", BUY, [("Ada", "boat"), ("Bo", "boat")]),
        ("Ada bought tea but not coffee.", BUY, [("Ada", "tea")]),
        ("Ada bought tea or coffee.", BUY, []),
        ("Ada, a nurse, bought a boat.", BUY, [("Ada", "boat")]),
        ("Ada, a nurse, bought a boat.", f"{BUY} nurse:n_(x1)", [("nurse", "boat")]),
        ("Ada came home. She bought a boat.", f"{BUY} Ada:n_(x1)", [("She", "boat")]),
        ("Ada bought a red car and a blue van.", f"{BUY} red:a_(x2)", [("Ada", "car")]),
        ("Ada bought three cars and two vans.", f"{BUY} two:a_(x2)", [("Ada", "vans")]),
        (
            "Ada bought it in May 1990.",
            f"{BUY} in(e1, x3) 1990:n_(x3)",
            [("Ada", "it", "May 1990")],
        ),
        ("Ada bought it in May 1990.", f"{BUY} in(e1, x3) 1991:n_(x3)", []),
        ("Nina Holt bought Gemini 4.", f"{BUY} Holt:n_(x1)", [("Nina Holt", "Gemini 4")]),
        ("Nina Holt bought Gemini 4.", f"{BUY} Anna_Holt:n_(x1)", []),
        ("Nina Holt bought Gemini 4.", f"{BUY} Gemini_7:n_(x2)", []),
        ("Acme's acquisition of Borex ended.", "acquire:v_(e1, x1, x2)", [("Acme", "Borex")]),
    ],
)
def test_rows(found, text, notation, rows):
    assert found(text, notation) == rows


@pytest.mark.parametrize(
    "text",
    [
        "Her very old cat sleeps.",
        "The new harbour wall cracked.",
        "The pilot's map tore.",
        "Mira, a nurse, called.",
        "Omar sent Lena a parcel on Friday.",
        "The barn was built by monks.",
        "Lena is fond of cats.",
        "Omar thinks that it rained.",
        "We left because it snowed.",
        "Omar, Lena and Mira sang.",
        "Three hundred geese landed.",
        "Captain Ada Stone visited Hong Kong.",
    ],
)
def test_a_sentence_matches_its_own_form(own, found, text):
    assert len(found(text, str(own(text)._.logical_forms[0]))) == 1
