from dataclasses import replace

import pytest
from hypothesis import given, settings

from spacy_lfis import from_json, to_json
from spacy_lfis.semantics.build import graph_of, graphs_of
from tests.formats.test_fol import random_docs


@pytest.fixture(scope="module")
def graph(own):
    return lambda text: graphs_of(own(text))[0]


def node(graph, word):
    return next(node for node in graph.nodes if repr(node) == word)


@pytest.mark.parametrize(
    ("text", "edges"),
    [
        ("The thief was arrested by the police.", "arrest -subject-> police"),
        ("Ada is fond of cats and afraid of dogs.", "fond -of-> cat, afraid -of-> dog"),
        ("The lamp that Ada sold broke.", "lamp -relative-> sell, sell -object-> lamp"),
        ("Ada is more careful than Tomas.", "careful -standard-> Tomas"),
        ("The bridge is 12 metres wide.", "wide -measure-> metre"),
        ("Finance Minister Tomas Berg resigned.", "Tomas Berg -same-> finance_minister"),
        ("Marks & Spencer sold it.", "sell -subject-> Marks & Spencer"),
        ("NASA launched Gemini 4.", "launch -object-> Gemini 4"),
        ("Nina left the University of Oslo.", "leave -object-> University of Oslo"),
        ("Rex resigned on May 3, 2004.", "resign -on-> 2004-05-03"),
        ("Acme's founder resigned.", "found -subject-> founder, found -object-> Acme"),
        ("Acme's acquisition of Borex surprised us.", "acquire -subject-> Acme"),
        ("Tomas Berg (1901–1980) was a chemist.", "bear -in-> 1901, die -in-> 1980"),
        ("The World Health Organization (WHO) met.", "World Health Organization -same-> WHO"),
        ("Nina lives in Lima, Peru.", "Lima -in-> Peru"),
        ("Tomas kicked the bucket.", "kick_the_bucket -subject-> Tomas"),
    ],
)
def test_edges(graph, text, edges):
    assert set(edges.split(", ")) <= set(str(graph(text)).splitlines())


@pytest.mark.parametrize(
    ("text", "word", "value", "quantifier"),
    [
        ("The city has two and a half million residents.", "resident", "2500000", ""),
        ("Ivo owns between three and six goats.", "goat", "3..6", ""),
        ("Acme paid $4.5 million.", "dollar", "4500000 dollar", ""),
        ("One of the engines failed.", "engine", "1", ""),
        ("Most of the dogs barked.", "dog", "None", "most"),
        ("Few dogs barked.", "dog", "None", "few"),
        ("A few dogs barked.", "dog", "None", "several"),
        ("Dogs eat meat.", "dog", "None", "generic"),
    ],
)
def test_how_many(graph, text, word, value, quantifier):
    found = node(graph(text), word)
    assert (str(found.value), found.quantifier) == (value, quantifier)


def test_respectively_pairs_the_members(graph):
    events = graph("Nina and Tomas visited Rome and Oslo respectively.").events
    pairs = [(event.target("subject").name, event.target("object").name) for event in events]
    assert pairs == [("Nina", "Rome"), ("Tomas", "Oslo")]


@pytest.mark.parametrize(
    ("text", "verb"),
    [
        ("The board opposed Acme's acquisition of Borex.", "acquire"),
        ("The planned acquisition of Borex surprised us.", "acquire"),
        ("Nina is not the founder of Acme.", "found"),
    ],
)
def test_a_noun_states_no_more_than_its_clause_does(graph, text, verb):
    assert node(graph(text), verb).factuality == "open"


def test_nodes_know_their_tokens_and_antecedents(own):
    doc = own("Nina Holt bought a red lamp. She sold it.")
    first, second = graphs_of(doc)
    assert first.span(node(first, "lamp"), doc).text == "a red lamp"
    assert node(second, "she").antecedents == [node(first, "Nina Holt")]


def test_a_stored_form_gives_the_same_graph_with_or_without_its_tree(own):
    form = own("It rained. Acme paid $4 million in May 1990.")._.logical_forms[1]
    assert from_json(to_json(form)).words == form.words
    again, fresh = graph_of(replace(form, words=())), graph_of(form)
    assert str(again) == str(fresh)
    assert [n.start for n in again.nodes] == [n.start for n in fresh.nodes]


@settings(max_examples=200)
@given(random_docs())
def test_any_tree_gives_a_closed_graph(doc):
    for found in graphs_of(doc):
        edges = [edge for node in found.nodes for edge in (*node.edges, *node.incoming)]
        assert {end for edge in edges for end in (edge.source, edge.target)} <= set(found.nodes)
