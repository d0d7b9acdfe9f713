"""Documents' facts, joined into the rows of the entity, triple and match tables."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from spacy.tokens import Doc

from spacy_lfis.doc.annotations import document_id, missing_component
from spacy_lfis.doc.arguments import as_docs
from spacy_lfis.doc.form_storage import has_forms
from spacy_lfis.knowledge.documents import Document, Facts, Term, Triple
from spacy_lfis.knowledge.entities import Aliases, Entity, join_names, read_aliases
from spacy_lfis.knowledge.search import Search

Row = tuple[Any, ...]
Rows = Iterator[tuple[Row, dict[str, Any]]]
"""Each with the other columns of its document."""

_SOURCE = {"document": str, "sentence": int, "start_char": int, "end_char": int}
ENTITY_COLUMNS: dict[str, type] = {
    **dict.fromkeys(("entity", "name", "type", "other_names"), str),
    **dict.fromkeys(("mentions", "documents"), int),
}
TRIPLE_COLUMNS: dict[str, type] = {
    **dict.fromkeys(("subject", "relation", "object", "subject_entity", "object_entity"), str),
    **dict.fromkeys(("value", "unit", "bound", "factuality", "tense"), str),
    "confidence": float,
    "event": str,
    **_SOURCE,
    "subject_start_char": int,
    "subject_end_char": int,
    "object_start_char": int,
    "object_end_char": int,
    "text": str,
}


def match_columns(search: Search) -> dict[str, type]:
    things = [variable for variable in search.variables if variable.startswith("x")]
    return {
        **dict.fromkeys(search.variables, str),
        **{f"{variable}_{detail}": str for variable in things for detail in ("entity", "value")},
        "factuality": str,
        "confidence": float,
        **_SOURCE,
        "text": str,
    }


class Source(NamedTuple):
    number: int
    """From 1, in input order."""
    id: Any
    fields: dict[str, Any]
    facts: Facts


def facts_of(doc: Doc, search: Search | None = None) -> Facts:
    """With the triples, or else with the places where a pattern holds."""
    document = Document(doc)
    if search:
        return Facts(document.names, [], list(search.hits(document)))
    return Facts(document.names, list(document.triples()), [])


class Collection:
    def __init__(self, sources: Iterable[Source], aliases: Aliases | None = None) -> None:
        given = read_aliases(aliases)
        self.sources = list(sources)
        self._entities = join_names([source.facts.names for source in self.sources], given)
        self.entities = list(dict.fromkeys(self._entities.values()))

    @classmethod
    def of(
        cls,
        docs: Doc | Iterable[Doc],
        aliases: Aliases | None,
        caller: str,
        search: Search | None = None,
    ) -> "Collection":
        """A stream of Docs is read once, and none of them is kept."""

        def source(position: int, doc: Doc) -> Source:
            if not has_forms(doc):
                raise missing_component(caller, "logical_form")
            fields = doc.user_data.get("fields")
            own = fields if isinstance(fields, dict) else {}
            return Source(position + 1, document_id(doc, position), own, facts_of(doc, search))

        return cls((source(n, doc) for n, doc in enumerate(as_docs(docs))), aliases)

    def entity(self, source: Source, term: Term | None) -> Entity | None:
        if term is None or term.named is None:
            return None
        return self._entities[source.facts.names[term.named]]

    def triples(self) -> Iterator[tuple[Source, Triple]]:
        return ((source, triple) for source in self.sources for triple in source.facts.triples)

    def entity_rows(self) -> Rows:
        for one in self.entities:
            counts = one.named.mentions, len(one.documents)
            yield (one.id, one.name, one.named.type, "; ".join(one.other_names), *counts), {}

    def triple_rows(self) -> Rows:
        return ((self.triple_row(source, one), source.fields) for source, one in self.triples())

    def triple_row(self, source: Source, triple: Triple) -> Row:
        subject, object_ = triple.subject, triple.object
        first, second = (self.entity(source, term) for term in (subject, object_))
        return (
            *(_name(first, subject), triple.relation, _name(second, object_)),
            *(first and first.id, second and second.id),
            *(object_.value, object_.unit, object_.bound, triple.factuality, triple.tense),
            *(triple.confidence, f"d{source.number}_s{triple.sentence + 1}_{triple.event}"),
            *(source.id, triple.sentence, triple.start, triple.end),
            *(subject.start, subject.end, object_.start, object_.end, triple.text),
        )

    def match_rows(self, search: Search) -> Rows:
        for source, hit in ((one, hit) for one in self.sources for hit in one.facts.hits):
            entities = [self.entity(source, term) for term in hit.terms]
            if search.accepts(entities):
                details: list[Any] = []
                for variable, entity, term in zip(
                    search.variables, entities, hit.terms, strict=True
                ):
                    if variable.startswith("x"):
                        details += entity and entity.id, term and term.value
                place = source.id, hit.sentence, hit.start, hit.end, hit.text
                names = map(_name, entities, hit.terms)
                yield (*names, *details, hit.factuality, hit.confidence, *place), source.fields


def _name(entity: Entity | None, term: Term | None) -> str | None:
    return entity.name if entity else term.text if term else None
