"""Forms as a Prolog program: the shipped rules, then facts under a few fixed functors.

Every word of the user's text is written by ``atom``, so it is only ever data.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from importlib import resources
from typing import IO, Any, NamedTuple

from pydantic import TypeAdapter
from spacy.tokens import Doc

from spacy_lfis.doc.arguments import as_docs
from spacy_lfis.doc.discourse import read_discourse
from spacy_lfis.doc.form import Entity, Event, LogicalForm
from spacy_lfis.doc.form_storage import read_forms
from spacy_lfis.doc.links import Link
from spacy_lfis.formats.forms import prolog_wordnet
from spacy_lfis.formats.forms.prolog_atoms import atom
from spacy_lfis.formats.writing import Annotated, Output
from spacy_lfis.knowledge.documents import Document
from spacy_lfis.knowledge.entities import join_names
from spacy_lfis.knowledge.match_words import is_bare_value
from spacy_lfis.knowledge.names import Named
from spacy_lfis.knowledge.referents import LIKELY, Referents
from spacy_lfis.semantics.graph import SLOTS, Graph, Node, Role


class _Block(NamedTuple):
    """One document."""

    facts: str
    names: list[Named]
    variables: list[tuple[str, int]]
    """Those that stand for a named thing, each with its position in ``names``."""


_BLOCKS = TypeAdapter(list[_Block])


def to_prolog(
    docs: Doc | Iterable[Doc], *, hypernyms: bool = False, axioms: Iterable[Any] = ()
) -> str:
    """A program for SWI-Prolog, from one Doc or several that ``logical_form`` has annotated.

    Where ``information_status`` has run too, it holds ``same_as`` and ``status`` facts. A
    document's id is ``doc.user_data["id"]``, or else its number. ``hypernyms`` adds WordNet's
    broader terms, and ``axioms`` takes the result of ``gloss_axioms``.
    """
    axioms = list(axioms)
    all_forms: list[LogicalForm] = []

    def blocks() -> Iterator[_Block]:
        for number, doc in enumerate(as_docs(docs), start=1):
            yield _block(doc, number, str(doc.user_data.get("id", number)))
            all_forms.extend(read_forms(doc) if hypernyms or axioms else ())

    program = "".join(_program(blocks()))
    if hypernyms or axioms:
        program += prolog_wordnet.clauses(all_forms, hypernyms, axioms)
    return program


def render(documents: Sequence[Annotated], output: Output) -> bytes:
    return _BLOCKS.dump_json([_block(one.doc, one.number, one.name) for one in documents])


def assemble(batches: Iterable[bytes], file: IO[bytes], output: Output) -> None:
    blocks = (block for batch in batches for block in _BLOCKS.validate_json(batch))
    file.writelines(part.encode() for part in _program(blocks))


def _program(blocks: Iterable[_Block]) -> Iterator[str]:
    """Names come last, since a later document may hold an earlier one's full name."""
    yield resources.files(__package__).joinpath("data/rules.pl").read_text("ascii")
    names = []
    variables: list[tuple[str, Named]] = []
    for block in blocks:
        yield block.facts
        names.append(block.names)
        variables += ((variable, block.names[place]) for variable, place in block.variables)
    entities = join_names(names, {})
    yield "\n% The names of the entities\n" if variables else ""
    for variable, named in variables:
        yield _fact("named", variable, atom(entities[named].name)) + "\n"


def _block(doc: Doc, number: int, doc_id: str) -> _Block:
    """``number`` alone keeps a document's variables apart from other documents'."""
    forms = read_forms(doc)
    found = Document(doc)
    variables, values = _names_and_values(found, f"d{number}")
    document = f"d{number}"
    lines = [f"\n% Document {number}", _fact("document", document, atom(doc_id))]
    for position, (form, graph) in enumerate(zip(forms, found.referents.graphs, strict=True), 1):
        sentence = f"{document}_s{position}"
        lines += [
            "",
            _fact("sentence", sentence, document, position, atom(form.text)),
            _fact("span", sentence, sentence, form.start_char, form.end_char),
            *_predicate_facts(form, sentence),
            *(fact for event in form.events for fact in _event_facts(event, graph, sentence)),
            *_link_facts(graph, sentence),
            *(fact for entity in form.entities for fact in _entity_facts(entity, sentence)),
        ]
    lines += ["", *values] if values else []
    if discourse := list(_discourse_facts(doc, found.referents, document)):
        lines += [f"\n% Document {number}: from information_status, not from the parse", *discourse]
    return _Block("\n".join(lines) + "\n", found.names, variables)


def _names_and_values(found: Document, document: str) -> tuple[list[tuple[str, int]], list[str]]:
    """The variables of named things, and the facts about dates and amounts."""
    variables, values = [], []
    for sentence, graph in enumerate(found.referents.graphs, start=1):
        for variable, node in graph.variables.items():
            first, *others = found.referents.meant_by(node)
            term, id_ = found.term(first.node, node), f"{document}_s{sentence}_{variable}"
            if term.named is not None and not others:
                variables.append((id_, term.named))
            elif term.value is not None and first.node is node:
                value = atom(term.value) if isinstance(term.value, str) else _number(term.value)
                details = (atom(detail or "none") for detail in (term.unit, term.bound))
                values.append(_fact("value", id_, value, *details))
                values += [_fact("named", id_, value)] if is_bare_value(node) else []
    return variables, values


def _number(number: float) -> str:
    """Prolog wants a point before an exponent."""
    return re.sub(r"^(-?\d+)e", r"\1.0e", repr(number))


def _fact(functor: str, *args: object) -> str:
    return f"{functor}({', '.join(map(str, args))})."


def _predicate_facts(form: LogicalForm, sentence: str) -> Iterator[str]:
    ids = [f"{sentence}_p{number}" for number in range(1, len(form.predicates) + 1)]
    for id_, predicate in zip(ids, form.predicates, strict=True):
        name, rule = atom(predicate.name), atom(predicate.rule)
        args = [f"{sentence}_{variable}" for variable in predicate.args]
        yield _fact("predicate", id_, name, predicate.pos or "none", f"[{', '.join(args)}]", rule)
        yield _fact("span", id_, sentence, predicate.start_char, predicate.end_char)
        if predicate.sense:
            yield _fact("sense", args[0], name, atom(predicate.sense))
        if predicate.rule == "pronoun":
            yield _fact("pronoun", args[0])
        elif predicate.rule == "compound":
            yield _fact("compound_head", args[0], args[-1])
        elif predicate.rule == "coordination":
            yield _fact("group", args[0], name)
            yield from (_fact("member_of", member, args[0]) for member in args[1:])
    for event in form.events:
        for position in event.predicatives:
            yield _fact("predicative", ids[position], f"{sentence}_{event.variable}")
    for position in form.denied:
        yield _fact("denied", ids[position])
    for number, choices in enumerate(form.alternatives, start=1):
        for choice, positions in enumerate(choices, start=1):
            for position in positions:
                yield _fact("alternative", ids[position], f"{sentence}_or{number}", choice)


def _event_facts(event: Event, graph: Graph, sentence: str) -> Iterator[str]:
    """From the graph, where an idiom is one verb and *respectively* makes several events."""
    whole = graph.variables[event.variable]
    for node in whole.members():
        id_ = _id(node, graph, sentence) if node.pos == "v" else f"{sentence}_{event.variable}"
        is_idiom = node.pos == "v" and node.word != event.name.lower()
        yield _fact("event", id_, atom(node.word if is_idiom else event.name))
        yield _fact("span", id_, sentence, event.start_char, event.end_char)
        # The form's own variable keeps the words of "three of the guards".
        own = (*_slots(event), *event.obliques) if node is whole else ()
        written = {graph.variables.get(variable): variable for variable in own if variable}
        for edge in node.out(*SLOTS, Role.OBLIQUE, Role.MARKED):
            filler = written.get(edge.target, edge.target.variable)
            if filler and (edge.role in SLOTS or edge.target.is_thing):
                role = edge.role if edge.role in SLOTS else Role.OBLIQUE
                yield _fact("role", id_, role, f"{sentence}_{filler}")
        for role, implied in zip(SLOTS, _slots(event), strict=True):
            if implied and implied not in graph.variables and not node.out(role):
                yield _fact("role", id_, role, f"{sentence}_{implied}")
        flags = {"asserted": node.factuality in ("fact", "denied"), "negated": event.negated}
        yield from (_fact(flag, id_) for flag, is_set in flags.items() if is_set)
        for feature in ("modal", "tense", "voice", "mood"):
            if value := getattr(event, feature):
                yield _fact(feature, id_, atom(value))


def _slots(event: Event) -> list[str | None]:
    return [getattr(event, role) for role in SLOTS]


def _id(node: Node, graph: Graph, sentence: str) -> str:
    """The events of one *respectively* are ``e1``, ``e1_2`` and so on."""
    twins = graph.variables[node.variable].members()
    place = twins.index(node) if node in twins else 0
    return f"{sentence}_{node.variable}" + f"_{place + 1}" * bool(place)


def _link_facts(graph: Graph, sentence: str) -> Iterator[str]:
    """The prepositions of events, and the whole behind *three* in *three of the guards*."""
    for node in (node for node in graph.nodes if node.is_clause and node.variable):
        for edge in node.edges:
            if edge.marker and edge.target.variable and edge.target.is_thing:
                target = f"{sentence}_{edge.target.variable}"
                yield _fact("lfis_marked", _id(node, graph, sentence), atom(edge.marker), target)
    for part, whole in (
        p.args for p in graph.form.predicates if (p.name, len(p.args)) == ("of", 2)
    ):
        noun = graph.variables.get(part)
        if noun and noun.variable == whole and not noun.name:
            yield _fact("lfis_part_of", f"{sentence}_{part}", f"{sentence}_{whole}")


def _entity_facts(entity: Entity, sentence: str) -> Iterator[str]:
    id_ = f"{sentence}_{entity.variable}"
    yield _fact("entity", id_, atom(entity.name))
    yield _fact("span", id_, sentence, entity.start_char, entity.end_char)
    if entity.determiner:
        yield _fact("determiner", id_, atom(entity.determiner))
    if entity.number:
        yield _fact("grammatical_number", id_, atom(entity.number))


def _discourse_facts(doc: Doc, referents: Referents, document: str) -> Iterator[str]:
    def name(link: Link) -> str:
        return f"{document}_s{link.sentence + 1}_{link.variable}"

    def is_likely(link: Link) -> bool:
        node = referents.graphs[link.sentence].variables.get(link.variable)
        mark = referents.marks.get(node) if node else None
        return not mark or mark.link_confidence is None or mark.link_confidence >= LIKELY

    discourse = read_discourse(doc, referents.forms)
    for link, (label, subtype) in discourse.statuses.items():
        yield _fact("status", name(link), atom(label), atom(subtype or "none"))
    for functor, pairs in (
        ("same_as", [pair for pair in discourse.same_as.items() if is_likely(pair[0])]),
        ("includes", [pair for pair in discourse.includes if is_likely(pair[0])]),
        ("possessor", discourse.possessors.items()),
        ("anchor", discourse.anchors.items()),
    ):
        yield from (_fact(functor, name(link), name(other)) for link, other in pairs)
