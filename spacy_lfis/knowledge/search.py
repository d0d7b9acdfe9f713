"""Where a pattern holds in a document, with its variables resolved as the triples' terms are."""

from collections.abc import Collection, Iterator
from itertools import product

from spacy_lfis.doc.form import LogicalForm
from spacy_lfis.knowledge.documents import Document, Hit, Term, combined, source_text
from spacy_lfis.knowledge.entities import Entity
from spacy_lfis.knowledge.match_patterns import pattern_of
from spacy_lfis.knowledge.matcher import Match, Matcher
from spacy_lfis.knowledge.names import key_of
from spacy_lfis.knowledge.referents import is_name
from spacy_lfis.semantics.names import is_short_for


class Search:
    """A name in the pattern asks for an entity, which is known only when all documents are read.

    So it first matches any thing, and ``accepts`` then tests the entity.
    """

    def __init__(self, form: LogicalForm, factualities: Collection[str]) -> None:
        pattern = pattern_of(form)
        self.variables = sorted(pattern.variables, key=lambda v: (v[0] == "e", int(v[1:])))
        self._nodes = [pattern.variables[variable] for variable in self.variables]
        self._pattern, self._factualities = pattern.nodes, factualities
        self._names = [node.name if is_name(node) else "" for node in self._nodes]
        for node in filter(is_name, self._nodes):
            node.name = node.word = ""

    def hits(self, document: Document) -> Iterator[Hit]:
        document.link_antecedents()
        for sentence, graph in enumerate(document.referents.graphs):
            found = (self._terms(document, m) for m in Matcher(graph).matches(self._pattern))
            text, form = source_text(graph), graph.form
            for terms, factuality, confidence in dict.fromkeys(t for some in found for t in some):
                yield Hit(
                    terms, factuality, confidence, sentence, form.start_char, form.end_char, text
                )

    def accepts(self, entities: list[Entity | None]) -> bool:
        """*Holt* asks for any Holt, and *Nina Holt* for the entity that has that name."""
        for asked, entity in zip(self._names, entities, strict=True):
            if asked and entity:
                known = map(key_of, (entity.name, *entity.named.spellings))
                if key_of(asked) not in known and not is_short_for(asked, entity.name):
                    return False
        return True

    def _terms(
        self, document: Document, match: Match
    ) -> Iterator[tuple[tuple[Term | None, ...], str, float]]:
        factuality = combined("fact", *(event.factuality for event in match.events))
        if factuality not in self._factualities:
            return
        choices: list[list[tuple[Term | None, float]]] = []
        for asked, name in zip(self._nodes, self._names, strict=True):
            if (node := match.nodes.get(asked)) is None:
                choices.append([] if name else [(None, 1.0)])
            elif node.is_clause:
                choices.append(
                    [(Term(node.word, None, node.head_start, node.start, node.end), 1.0)]
                )
            else:
                found = document.referents.meant_by(node)
                terms = ((document.term(one.node, node), one.confidence) for one in found)
                choices.append([(t, c) for t, c in terms if not name or _may_be(t, name)])
        for chosen in product(*choices):
            yield tuple(term for term, _ in chosen), factuality, min(c for _, c in chosen)


def _may_be(term: Term, name: str) -> bool:
    return term.named is not None or key_of(term.text) == key_of(name)
