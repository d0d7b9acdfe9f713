"""The facts as a networkx graph, and that graph as GraphML."""

import re
from collections.abc import Mapping
from typing import IO, Any

import networkx

from spacy_lfis.knowledge.collection import ENTITY_COLUMNS, TRIPLE_COLUMNS, Collection, Source
from spacy_lfis.knowledge.documents import Term

FORMAT_VERSION = 1
_NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]")


def build(collection: Collection) -> "networkx.MultiDiGraph[str]":
    """An edge's key is its row in the triple table."""
    graph: networkx.MultiDiGraph[str] = networkx.MultiDiGraph(lfis_version=FORMAT_VERSION)

    def node(source: Source, term: Term) -> str:
        if entity := collection.entity(source, term):
            return _clean(entity.id)
        key = _clean(f"{term.text} @d{source.number}_{term.first}")
        about = {"label": term.text, "value": term.value, "unit": term.unit, "bound": term.bound}
        graph.add_node(key, **_attributes(about))
        return key

    for row, _ in collection.entity_rows():
        about = _attributes(dict(zip(ENTITY_COLUMNS, row, strict=True)))
        graph.add_node(about["entity"], label=about["name"], **about)
    for number, (source, triple) in enumerate(collection.triples()):
        if triple.factuality == "fact":
            cells = zip(TRIPLE_COLUMNS, collection.triple_row(source, triple), strict=True)
            about = _attributes(dict(cells))
            ends = node(source, triple.subject), node(source, triple.object)
            graph.add_edge(*ends, key=number, label=about["relation"], **about)
    return graph


def write(collection: Collection, file: IO[bytes]) -> None:
    networkx.write_graphml_xml(build(collection), file)


def _attributes(cells: Mapping[str, Any]) -> dict[str, Any]:
    """GraphML has no missing values, and wants one type for an attribute."""
    return {
        name: _clean(str(cell))
        if TRIPLE_COLUMNS.get(name) is str or isinstance(cell, str)
        else cell
        for name, cell in cells.items()
        if cell is not None
    }


def _clean(text: str) -> str:
    return _NOT_XML.sub("\ufffd", text)
