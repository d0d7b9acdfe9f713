"""The triples as an RDF graph, and that graph as Turtle.

A word of the text is a literal, or is percent-encoded in an IRI.
"""

from decimal import Decimal
from typing import IO
from urllib.parse import quote

from rdflib import RDF, RDFS, SKOS, XSD, Graph, Literal, Namespace, URIRef

from spacy_lfis.knowledge.collection import TRIPLE_COLUMNS, Collection, Source
from spacy_lfis.knowledge.documents import Term

FORMAT_VERSION = 1
LFIS, ENTITY, RELATION, THING, STATEMENT = (
    Namespace(f"urn:spacy-lfis:{name}#")
    for name in ("vocabulary", "entity", "relation", "thing", "statement")
)
_PREFIXES = {"lfis": LFIS, "entity": ENTITY, "rel": RELATION, "thing": THING, "said": STATEMENT}
_ABOUT = "factuality tense confidence event document sentence start_char end_char text".split()
_DATE_TYPES = {
    (False, 4): XSD.gYear,
    (False, 7): XSD.gYearMonth,
    (False, 10): XSD.date,
    (True, 4): XSD.gMonth,
    (True, 7): XSD.gMonthDay,
}
"""By whether a date lacks its year, and by its length."""


def build(collection: Collection) -> Graph:
    graph = Graph()
    for prefix, namespace in _PREFIXES.items():
        graph.bind(prefix, namespace)
    graph.add((LFIS.graph, LFIS.version, Literal(FORMAT_VERSION)))
    for entity in collection.entities:
        node = _entity(entity.id)
        graph.add((node, RDFS.label, Literal(entity.name)))
        graph.add((node, RDF.type, LFIS[(entity.named.type or "entity").title()]))
        for name in entity.other_names:
            graph.add((node, SKOS.altLabel, Literal(name)))
    for number, (source, triple) in enumerate(collection.triples()):
        subject = _resource(graph, collection, source, triple.subject)
        object_ = _date(triple.object)
        if object_ is None:
            object_ = _resource(graph, collection, source, triple.object)
        relation, statement = RELATION[_encoded(triple.relation)], STATEMENT[f"s{number}"]
        if triple.factuality == "fact":
            graph.add((subject, relation, object_))
        cells = dict(zip(TRIPLE_COLUMNS, collection.triple_row(source, triple), strict=True))
        cells["document"] = str(source.id)
        graph.add((statement, RDF.type, RDF.Statement))
        graph.add((statement, RDF.subject, subject))
        graph.add((statement, RDF.predicate, relation))
        graph.add((statement, RDF.object, object_))
        for name in _ABOUT:
            if cells[name] is not None:
                graph.add((statement, LFIS[name], Literal(cells[name])))
    return graph


def write(collection: Collection, file: IO[bytes]) -> None:
    build(collection).serialize(file, format="turtle", encoding="utf-8")


def _encoded(word: str) -> str:
    """Turtle has no place for a tilde or a last full stop in a prefixed name."""
    return quote(word, safe="").replace(".", "%2E").replace("~", "%7E")


def _entity(identifier: str) -> URIRef:
    return ENTITY[_encoded(identifier).replace("_", "%5F").replace("%20", "_")]


def _date(term: Term) -> Literal | URIRef | None:
    if not isinstance(term.value, str):
        return None
    datatype = _DATE_TYPES[term.value.startswith("-"), len(term.value)]
    return Literal(term.value, datatype=datatype, normalize=False)


def _resource(graph: Graph, collection: Collection, source: Source, term: Term) -> URIRef:
    if entity := collection.entity(source, term):
        return _entity(entity.id)
    node = THING[f"d{source.number}_{term.first}"]
    graph.add((node, RDFS.label, Literal(term.text)))
    number = Decimal(str(term.value)) if isinstance(term.value, float) else term.value
    for link, cell in ((RDF.value, number), (LFIS.unit, term.unit), (LFIS.bound, term.bound)):
        if cell is not None:
            graph.add((node, link, Literal(cell)))
    return node
