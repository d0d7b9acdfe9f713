"""The public functions. Each takes one Doc or several, and reads a stream of them once."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from spacy.tokens import Doc

from spacy_lfis.formats.catalogue import WRITABLE
from spacy_lfis.formats.knowledge.patterns import read_pattern
from spacy_lfis.formats.tables import carried_names
from spacy_lfis.knowledge.collection import (
    ENTITY_COLUMNS,
    TRIPLE_COLUMNS,
    Collection,
    Row,
    match_columns,
)
from spacy_lfis.knowledge.entities import Aliases

if TYPE_CHECKING:
    from networkx import MultiDiGraph
    from pandas import DataFrame
    from rdflib import Graph

_DTYPES = {str: "string", int: "Int64", float: "float64"}


def entity_table(docs: Doc | Iterable[Doc], aliases: Aliases | None = None) -> "DataFrame":
    """A row for each person, place, organisation or thing that the Docs name.

    Names that surely mean one thing are joined, across documents too. ``aliases`` joins more:
    ``{"Big Blue": "IBM"}``, or ``{"IBM": ["Big Blue", "I.B.M."]}``.

    >>> import spacy_lfis
    >>> docs = spacy_lfis.load().pipe(["Acme Corp. hired Nina Holt.", "Holt left Acme."])
    >>> entity_table(docs)[["name", "other_names", "documents"]]
             name other_names  documents
    0  Acme Corp.        Acme          2
    1   Nina Holt        Holt          2
    """
    return _frame(ENTITY_COLUMNS, Collection.of(docs, aliases, "entity_table").entity_rows())


def triple_table(docs: Doc | Iterable[Doc], aliases: Aliases | None = None) -> "DataFrame":
    """A row for each subject, relation and object, under the names of ``entity_table``.

    Denied and open events have rows too, so filter on ``factuality``. A ``value`` is a number,
    or a date as ISO 8601 text.

    >>> import spacy_lfis
    >>> doc = spacy_lfis.load()("Lumo was bought by Ada Stone for $4.5 million.")
    >>> triple_table(doc)[["subject", "relation", "object", "value"]]
         subject relation        object    value
    0  Ada Stone      buy          Lumo     <NA>
    1  Ada Stone  buy_for  $4.5 million  4500000
    """
    return _frame(TRIPLE_COLUMNS, Collection.of(docs, aliases, "triple_table").triple_rows())


def match(
    docs: Doc | Iterable[Doc],
    pattern: str,
    *,
    factuality: str | Iterable[str] = "fact",
    aliases: Aliases | None = None,
) -> "DataFrame":
    """A row for each place where a pattern holds, with a column for each of its variables.

    The pattern is in the notation of the logical forms. ``factuality`` is any of ``fact``,
    ``denied`` and ``open``, or ``any``. A bad pattern raises a ``ValueError`` with its position.

    >>> import spacy_lfis
    >>> doc = spacy_lfis.load()("Lumo was bought by Ada Stone. Bo did not buy Corvex.")
    >>> match(doc, "buy:v_(e1, x1, x2)")[["x1", "x2"]]
              x1    x2
    0  Ada Stone  Lumo
    """
    search = read_pattern(pattern, factuality)
    collection = Collection.of(docs, aliases, "match", search)
    return _frame(match_columns(search), collection.match_rows(search))


def to_networkx(docs: Doc | Iterable[Doc], aliases: Aliases | None = None) -> "MultiDiGraph[str]":
    """A node for each entity, under its id, and an edge for each triple that is a fact.

    Needs the ``graph`` extra.

    >>> import spacy_lfis
    >>> list(to_networkx(spacy_lfis.load()("Ada Stone bought Lumo.")).edges(data="relation"))
    [('Ada Stone', 'Lumo', 'buy')]
    """
    return WRITABLE["graphml"].writer().build(Collection.of(docs, aliases, "to_networkx"))


def to_rdf(docs: Doc | Iterable[Doc], aliases: Aliases | None = None) -> "Graph":
    """An RDF triple for each fact, and an ``rdf:Statement`` with the source of every triple.

    The prefixes ``entity:``, ``rel:`` and ``lfis:`` are bound. Needs the ``graph`` extra.

    >>> import spacy_lfis
    >>> graph = to_rdf(spacy_lfis.load()("Ada Stone bought Lumo."))
    >>> query = "SELECT ?name { entity:Ada_Stone rel:buy/rdfs:label ?name }"
    >>> [str(name) for (name,) in graph.query(query)]
    ['Lumo']
    """
    return WRITABLE["turtle"].writer().build(Collection.of(docs, aliases, "to_rdf"))


def _frame(
    columns: Mapping[str, type], rows: Iterable[tuple[Row, Mapping[str, Any]]]
) -> "DataFrame":
    import pandas

    found = list(rows)
    frame = pandas.DataFrame([row for row, _ in found], columns=list(columns), dtype=object)
    for name, kind in columns.items():
        if name.endswith("value"):
            cells = [pandas.NA if cell is None else cell for cell in frame[name]]
            frame[name] = pandas.Series(cells, dtype=object)
        elif name != "document":
            frame[name] = frame[name].astype(_DTYPES[kind])  # type: ignore[call-overload]
    carried = pandas.DataFrame([fields for _, fields in found], index=frame.index)
    names = carried_names(list(map(str, carried)), frame.columns)
    return frame.join(carried.set_axis(names, axis="columns")) if names else frame
