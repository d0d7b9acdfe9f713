import io
import sys

import networkx
import pytest
import rdflib
from hypothesis import given
from hypothesis import strategies as st

from spacy_lfis import to_networkx, to_rdf
from spacy_lfis.formats.knowledge import graphml, turtle
from spacy_lfis.knowledge.collection import Collection, Source
from spacy_lfis.knowledge.documents import Facts, Term, Triple
from spacy_lfis.knowledge.names import Named

TEXTS = [
    "Ada Stone founded Corvex in May 1990. Corvex bought Lumo for $4.5 million.",
    "Stone did not sell Corvex. Stone may buy Borex. Stone owns a boat.",
    "Bo owns a boat.",
]


@pytest.fixture(scope="module")
def docs(own):
    return list(own.pipe(TEXTS))


def test_only_facts_are_edges(docs):
    graph = to_networkx(docs)
    assert isinstance(graph, networkx.MultiDiGraph)
    assert [edge["relation"] for edge in graph["Ada Stone"]["Corvex"].values()] == ["found"]
    assert graph.degree["Borex"] == 0
    assert networkx.shortest_path(graph, "Ada Stone", "Lumo") == ["Ada Stone", "Corvex", "Lumo"]


def test_two_boats_are_two_nodes(docs):
    assert [label for _, label in to_networkx(docs).nodes(data="label")].count("boat") == 2


def test_sparql(docs):
    def ask(query):
        return [[str(cell) for cell in row] for row in to_rdf(docs).query(query)]

    assert ask(
        "SELECT ?who ?price { ?a rdfs:label ?who; rel:found ?b . ?b rel:buy_for/rdf:value ?price "
        "FILTER (?price > 1000000) }"
    ) == [["Ada Stone", "4500000"]]
    assert ask("SELECT ?when { ?a rel:found_in ?when FILTER (datatype(?when) = xsd:gYearMonth) }")
    assert ask("SELECT ?a { { ?a rel:sell ?b } UNION { ?a ?b entity:Borex; a lfis:Person } }") == []
    assert ask(
        "SELECT ?f ?text { ?s rdf:predicate rel:sell; lfis:factuality ?f; lfis:text ?text }"
    ) == [["denied", "Stone did not sell Corvex."]]


_WORDS = st.text(st.sampled_from("aB_ .%~#<>\"'\\/&;:@é樋\x01\n"), min_size=1).filter(str.strip)


@given(_WORDS, _WORDS, _WORDS)
def test_any_word_comes_back_from_the_files(name, relation, noun):
    ends = Term(name, 0, 0, 0, 1), Term(noun, None, 2, 2, 3)
    triple = Triple(ends[0], relation, ends[1], "fact", None, 1.0, "e1", 0, 0, 3, noun)
    collection = Collection([Source(1, name, {}, Facts([Named({name: 1})], [triple], []))])
    rdf, xml = io.BytesIO(), io.BytesIO()
    turtle.write(collection, rdf)
    read = rdflib.Graph().parse(data=rdf.getvalue(), format="turtle")
    assert set(read) == set(turtle.build(collection))
    assert set(map(str, read.objects(None, rdflib.RDFS.label))) == {name, noun}
    graphml.write(collection, xml)
    ((_, _, edge),) = networkx.parse_graphml(xml.getvalue()).edges(data=True)
    assert edge["relation"] == relation.replace("\x01", "\ufffd")


def test_a_missing_extra_is_named(docs, monkeypatch):
    monkeypatch.delitem(sys.modules, turtle.__name__)
    monkeypatch.setitem(sys.modules, "rdflib", None)
    with pytest.raises(ImportError, match=r"\[graph\]"):
        to_rdf(docs)
