import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc

from spacy_lfis.status.mentions.words import DEPS, TAGS

KEY = "information_status"
EVERY_SETTING = [{"method": "rules"}, {"scheme": "gum"}, {"scheme": "nissim"}]


def texts(doc, key=KEY):
    return [span.text for span in doc.spans[key]]


@pytest.mark.parametrize("config", [{"method": "rules"}, {}], ids=["rules", "model"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("After the storm farmers repaired the barn.", ["the storm", "farmers", "the barn"]),
        (
            "The roof of my house is red.",
            ["The roof of my house", "my house", "my"],
        ),
        (
            "We thanked the guards who helped us.",
            ["We", "the guards who helped us", "who", "us"],
        ),
        ("She fed the cat and the dog.", ["She", "the cat and the dog", "the cat", "the dog"]),
        ("My uncle, a baker, sang.", ["My uncle", "My", "a baker"]),
        ("She wiped the kitchen table.", ["She", "the kitchen table"]),
        ("Two of them left.", ["Two of them", "them"]),
        ("The porter carried\nthe heavy\r\ntrunk.", ["The porter", "the heavy\r\ntrunk"]),
    ],
)
def test_whole_and_nested_phrases(annotate, config, text, expected):
    assert texts(annotate(text, **config)) == expected


@pytest.mark.parametrize("config", EVERY_SETTING, ids=str)
@pytest.mark.parametrize(
    "text",
    [
        "The heat recovery unit (HRU) filter needs cleaning.",
        "The kea (/ˈkiːə/), a mountain parrot, steals food.[2]",
        "We met the owner of the shop (a bakery in Leeds and a friend.",
    ],
)
def test_no_phrase_is_cut_inside_brackets(annotate, config, text):
    doc = annotate(text, **config)
    assert doc.spans[KEY]
    for span in doc.spans[KEY]:
        words = [token.text for token in span]
        assert words.count("(") == words.count(")")


def test_a_bracket_inside_a_compound_stays_in_the_phrase(annotate, parser):
    doc = Doc(
        parser.vocab,
        "The heat recovery unit ( HRU ) filter needs cleaning".split(),
        tags="DT NN NN NN -LRB- NNP -RRB- NN VBZ NN".split(),
        heads=[7, 2, 3, 7, 5, 3, 5, 8, 8, 8],
        deps="det compound compound nmod punct appos punct nsubj ROOT dobj".split(),
    )
    subject = annotate(doc, method="rules").spans[KEY][0]
    assert (subject.text, subject.root.text) == ("The heat recovery unit ( HRU ) filter", "filter")


@pytest.mark.parametrize("config", [{"method": "rules"}, {}], ids=["rules", "model"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It is raining.", ["It"]),
        ("It is hard to learn Finnish.", ["It"]),
        ("It seems that the shop is shut.", ["It"]),
        ("There is a fly in the soup.", ["There"]),
        ("Of course the bus was late.", ["course"]),
        ("The bus was, you know, late.", ["you"]),
        ("She stood in front of the shop.", ["front"]),
        ("You know the answer.", []),
        ("He keeps a list of course materials.", []),
        ("The soup is cold because it was left outside.", []),
        ("I like this bag because it is too big to lose.", []),
    ],
)
def test_non_referential_phrases_are_set_apart(annotate, config, text, expected):
    doc = annotate(text, **config)
    assert texts(doc, "non_referential") == expected
    assert all(span._.status is None for span in doc.spans["non_referential"])


@pytest.mark.parametrize("config", EVERY_SETTING, ids=str)
def test_a_tree_two_thousand_deep(annotate, parser, config):
    size = 2000
    doc = Doc(
        parser.vocab,
        [f"noun{n}" for n in range(size)],
        tags=["NN"] * size,
        heads=[max(n - 1, 0) for n in range(size)],
        deps=["ROOT"] + ["conj"] * (size - 1),
    )
    assert len(annotate(doc, **config).spans[KEY]) > size / 2


def test_a_bullet_that_the_parser_set_aside_is_in_no_phrase(annotate, parser):
    tree = {
        "heads": [1, 2, 2],
        "deps": ["compound", "nsubj", "ROOT"],
        "lemmas": ["•", "dog", "bark"],
    }
    doc = Doc(parser.vocab, ["•", "Dogs", "bark"], tags=["_SP", "NNS", "VBP"], **tree)
    assert texts(annotate(doc, method="rules")) == ["Dogs"]
    doc.spans["mine"] = [doc[:1]]
    assert texts(annotate(doc, mentions_key="mine")) == ["•"]


WORDS = [
    *"the a I you it that they she herself who of and 's dog Kim said HRU ‘ ( ) \" , .".split(),
    "\n",
]


@st.composite
def trees(draw):
    """Any tags and labels on any tree, crossing arcs included."""
    words = draw(st.lists(st.sampled_from(WORDS), min_size=1, max_size=14))
    order = draw(st.permutations(range(len(words))))
    heads = {order[0]: order[0]}
    for n, word in enumerate(order[1:], start=1):
        heads[word] = order[draw(st.integers(0, n - 1))]
    labels = st.sampled_from([*DEPS.names[2:], "obl", "cop", "flat"])
    return {
        "words": words,
        "heads": [heads[n] for n in range(len(words))],
        "deps": ["ROOT" if heads[n] == n else draw(labels) for n in range(len(words))],
        "tags": [draw(st.sampled_from([*TAGS.names, *["NN", "PRP"] * 12])) for _ in words],
    }


@pytest.mark.parametrize("config", EVERY_SETTING, ids=str)
@settings(max_examples=80)
@given(tree=trees())
def test_any_tree_gives_ordered_nested_phrases_that_agree_with_their_links(
    annotate, parser, config, tree
):
    doc = annotate(Doc(parser.vocab, **tree), **config)
    spans = list(doc.spans[KEY])
    bounds = [(span.start, -span.end) for span in spans]
    assert bounds == sorted(set(bounds))
    assert not any(a.start < b.start < a.end < b.end for a in spans for b in spans)
    for span in spans:
        status = span._.status
        assert status.label == span.label_
        assert not (span[0].is_space or span[-1].is_space)
        if status.subtype in ("ident", "act", "inact"):
            assert status.antecedent._.status.chain == status.chain
