"""From a form, or from a Doc's forms, to graphs."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from spacy.language import Language
from spacy.tokens import Doc

from spacy_lfis.doc.discourse import read_discourse
from spacy_lfis.doc.form import LogicalForm
from spacy_lfis.doc.form_storage import read_forms, shifted
from spacy_lfis.doc.links import Link
from spacy_lfis.pipelines import PARSER, load_model
from spacy_lfis.semantics.amounts import read_amounts
from spacy_lfis.semantics.clauses import read_clauses
from spacy_lfis.semantics.degrees import read_degrees
from spacy_lfis.semantics.graph import Graph, Node, Role
from spacy_lfis.semantics.implied import read_implied
from spacy_lfis.semantics.names import read_names
from spacy_lfis.semantics.roles import draft, has_tree
from spacy_lfis.semantics.scope import read_quantifiers


def graph_of(form: LogicalForm) -> Graph:
    """The graph of one sentence. A form that was stored without its tree is parsed again.

    >>> import spacy_lfis
    >>> (form,) = spacy_lfis.load()("Acme's founder, Nina Holt, paid $4 million.")._.logical_forms
    >>> print(graph_of(form))
    founder -possessor-> Acme
    founder -same-> Nina Holt
    pay -subject-> founder
    pay -object-> dollar
    found -subject-> founder
    found -object-> Acme
    """
    graph = draft(form if has_tree(form) else _parsed_again(form))
    for step in (read_names, read_amounts, read_quantifiers, read_degrees, read_clauses):
        step(graph)
    read_implied(graph)
    return graph


def graphs_of(doc: Doc) -> list[Graph]:
    """A new graph for each sentence, with the antecedents that ``information_status`` found."""
    graphs = [graph_of(form) for form in read_forms(doc)]
    _link_mentions(doc, graphs)
    return graphs


def _link_mentions(doc: Doc, graphs: Sequence[Graph]) -> None:
    def node(link: Link) -> Node | None:
        return graphs[link.sentence].variables.get(link.variable)

    discourse = read_discourse(doc, [graph.form for graph in graphs])
    pairs = [(node(later), node(earlier)) for later, earlier in discourse.same_as.items()]
    pairs += [(node(whole), node(part)) for whole, part in discourse.includes]
    for link, owner in discourse.possessors.items():
        if thing := node(link):
            possessors = [p for same in thing.apposed() for p in same.targets(Role.POSSESSOR)]
            pairs += [(p, node(owner)) for p in possessors[:1] if p.pos == "pron" and link != owner]
    for later, earlier in pairs:
        if later and earlier and later is not earlier:
            later.antecedents.append(earlier)


@cache
def _pipeline() -> Language:
    nlp = load_model(PARSER)
    nlp.add_pipe("logical_form")
    return nlp


def _parsed_again(form: LogicalForm) -> LogicalForm:
    """As one sentence, at the same offsets and with the same senses."""
    nlp = _pipeline()
    doc = nlp.make_doc(form.text)
    for token in doc:
        token.is_sent_start = not token.i
    forms = read_forms(nlp(doc))
    if not forms:
        return replace(form, predicates=(), events=(), entities=(), words=())
    new = shifted(forms[0], form.start_char)
    old = {(p.head_char, p.name): p for p in form.predicates if p.sense}
    predicates = [
        replace(p, sense=same.sense, sense_number=same.sense_number)
        if (same := old.get((p.head_char, p.name)))
        else p
        for p in new.predicates
    ]
    return replace(new, predicates=tuple(predicates))
