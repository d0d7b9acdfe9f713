"""Forms as a Prolog program: the shipped rules, then facts under a few fixed functors.

Every word of the user's text is written by ``atom``, so it is only ever data.
"""

from collections.abc import Iterable, Iterator, Sequence
from importlib import resources
from typing import Any

from spacy.tokens import Doc

from spacy_lfis.doc.arguments import as_docs
from spacy_lfis.doc.discourse import read_discourse
from spacy_lfis.doc.form import Entity, Event, LogicalForm
from spacy_lfis.doc.form_storage import read_forms
from spacy_lfis.doc.links import Link
from spacy_lfis.formats.forms import prolog_wordnet
from spacy_lfis.formats.forms.prolog_atoms import atom
from spacy_lfis.formats.writing import Annotated, Output


def to_prolog(
    docs: Doc | Iterable[Doc], *, hypernyms: bool = False, axioms: Iterable[Any] = ()
) -> str:
    """A program for SWI-Prolog, from one Doc or several that ``logical_form`` has annotated.

    Where ``information_status`` has run too, it holds ``same_as`` and ``status`` facts. A
    document's id is ``doc.user_data["id"]``, or else its number. ``hypernyms`` adds WordNet's
    broader terms, and ``axioms`` takes the result of ``gloss_axioms``.
    """
    axioms = list(axioms)
    blocks = [header()]
    all_forms: list[LogicalForm] = []
    for number, doc in enumerate(as_docs(docs), start=1):
        blocks.append(document_block(doc, number, str(doc.user_data.get("id", number))))
        if hypernyms or axioms:
            all_forms += read_forms(doc)
    if hypernyms or axioms:
        blocks.append(prolog_wordnet.clauses(all_forms, hypernyms, axioms))
    return "".join(blocks)


def header(output: Output | None = None) -> str:
    """The declarations and rules, needed once at the top of a program."""
    return resources.files(__package__).joinpath("data/rules.pl").read_text("ascii")


def render(documents: Sequence[Annotated], output: Output) -> str:
    return "".join(document_block(one.doc, one.number, one.name) for one in documents)


def document_block(doc: Doc, number: int, doc_id: str) -> str:
    """One document's facts. ``number`` alone keeps its variables apart from other documents'."""
    forms = read_forms(doc)
    document = f"d{number}"
    lines = [f"\n% Document {number}", _fact("document", document, atom(doc_id))]
    for position, form in enumerate(forms, start=1):
        sentence = f"{document}_s{position}"
        lines += [
            "",
            _fact("sentence", sentence, document, position, atom(form.text)),
            _fact("span", sentence, sentence, form.start_char, form.end_char),
            *_predicate_facts(form, sentence),
            *(fact for event in form.events for fact in _event_facts(event, sentence)),
            *(fact for entity in form.entities for fact in _entity_facts(entity, sentence)),
        ]
    if discourse := list(_discourse_facts(doc, forms, document)):
        lines += [f"\n% Document {number}: from information_status, not from the parse", *discourse]
    return "\n".join(lines) + "\n"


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


def _event_facts(event: Event, sentence: str) -> Iterator[str]:
    id_ = f"{sentence}_{event.variable}"
    yield _fact("event", id_, atom(event.name))
    yield _fact("span", id_, sentence, event.start_char, event.end_char)
    for role in ("subject", "object", "indirect_object", "complement"):
        if filler := getattr(event, role):
            yield _fact("role", id_, role, f"{sentence}_{filler}")
    for filler in event.obliques:
        yield _fact("role", id_, "oblique", f"{sentence}_{filler}")
    for flag in ("asserted", "negated"):
        if getattr(event, flag):
            yield _fact(flag, id_)
    for feature in ("modal", "tense", "voice", "mood"):
        if value := getattr(event, feature):
            yield _fact(feature, id_, atom(value))


def _entity_facts(entity: Entity, sentence: str) -> Iterator[str]:
    id_ = f"{sentence}_{entity.variable}"
    yield _fact("entity", id_, atom(entity.name))
    yield _fact("span", id_, sentence, entity.start_char, entity.end_char)
    if entity.determiner:
        yield _fact("determiner", id_, atom(entity.determiner))
    if entity.number:
        yield _fact("grammatical_number", id_, atom(entity.number))


def _discourse_facts(doc: Doc, forms: Sequence[LogicalForm], document: str) -> Iterator[str]:
    def name(link: Link) -> str:
        return f"{document}_s{link.sentence + 1}_{link.variable}"

    discourse = read_discourse(doc, forms)
    for link, (label, subtype) in discourse.statuses.items():
        yield _fact("status", name(link), atom(label), atom(subtype or "none"))
    for functor, pairs in (
        ("same_as", discourse.same_as.items()),
        ("includes", discourse.includes),
        ("possessor", discourse.possessors.items()),
        ("anchor", discourse.anchors.items()),
    ):
        yield from (_fact(functor, name(link), name(other)) for link, other in pairs)
