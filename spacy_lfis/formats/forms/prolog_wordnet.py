"""WordNet's hypernyms and gloss axioms as Prolog, to follow the facts of a text."""

from collections.abc import Iterable, Iterator, Sequence
from importlib import resources
from typing import Any

from spacy_lfis.doc.axiom import Axiom
from spacy_lfis.doc.form import LogicalForm
from spacy_lfis.errors import LfisTypeError
from spacy_lfis.formats.forms.prolog_atoms import atom
from spacy_lfis.lexicon.lookup import lemma_of
from spacy_lfis.lexicon.wordnet import open_wordnet

_DENYING = frozenset({"without", "lack", "instead_of", "rather_than"})


def clauses(forms: Iterable[LogicalForm], hypernyms: bool, axioms: Sequence[Axiom]) -> str:
    """The rules, then the part of WordNet that the forms' words lead to."""
    if strangers := [axiom for axiom in axioms if not isinstance(axiom, Axiom)]:
        raise LfisTypeError(f"axioms takes what gloss_axioms returns, not {strangers[0]!r}.")
    uses = dict.fromkeys((p.name, p.pos, p.sense) for form in forms for p in form.predicates)
    rules = resources.files(__package__).joinpath("data/wordnet.pl").read_text("ascii")
    lines = ["", rules]
    wordnet = open_wordnet()
    synsets = []
    for name, pos, sense in uses:
        if lemma := lemma_of(wordnet, name, pos, sense):
            synsets.append(lemma.synset())
            key, synset = atom(lemma.key()), atom(lemma.synset().name())
            tag = atom(sense) if sense else "none"
            lines.append(f"word_sense({atom(name)}, {pos}, {tag}, {key}, {synset}).")
    if hypernyms:
        lines += _hierarchy([synset for synset in synsets if synset.pos() in "nv"])
    for axiom in dict.fromkeys(axioms):
        lines += _axiom_facts(axiom)
    return "\n".join(lines) + "\n"


def _hierarchy(synsets: list[Any]) -> Iterator[str]:
    seen = set()
    while synsets:
        if (synset := synsets.pop()) in seen:
            continue
        seen.add(synset)
        name = atom(synset.name())
        yield from (f"synset_word({name}, {atom(word)})." for word in synset.lemma_names())
        for broader in sorted(synset.hypernyms() + synset.instance_hypernyms()):
            yield f"hypernym({name}, {atom(broader.name())})."
            synsets.append(broader)


def _axiom_facts(axiom: Axiom) -> Iterator[str]:
    key = atom(axiom.head.sense or axiom.head.name)
    yield f"gloss({key}, [{', '.join(axiom.head.args)}], {atom(axiom.definition)})."
    certain = _certain(axiom)
    for i, p in enumerate(axiom.body.predicates):
        conjunct = f"{atom(p.name)}, {p.pos or 'none'}, [{', '.join(p.args)}]"
        yield f"gloss_predicate({key}, {conjunct}, {'surely' if i in certain else 'possibly'})."


def _certain(axiom: Axiom) -> set[int]:
    """The positions of the conjuncts that hold whenever the head does.

    Those are reached from the head's variables without passing an *or*, a *not* or a *no*.
    """
    body = axiom.body
    doubtful = {i for choices in body.alternatives for choice in choices for i in choice}
    doubtful.update(body.denied)
    unreal = {entity.variable for entity in body.entities if entity.determiner == "no"}
    for event in body.events:
        if event.negated or not event.asserted:
            unreal.add(event.variable)
            doubtful.update(event.predicatives)
    for predicate in body.predicates:
        if predicate.rule == "coordination" and predicate.name in ("or", "nor"):
            unreal.update(predicate.args[1:])
        elif predicate.name in _DENYING:
            unreal.update(predicate.slots[-1:])

    reached = set(axiom.head.args)
    waiting = {
        i: p
        for i, p in enumerate(body.predicates)
        if i not in doubtful and unreal.isdisjoint(p.slots)
    }
    certain: set[int] = set()
    while found := [i for i, p in waiting.items() if reached.intersection(p.slots)]:
        certain.update(found)
        reached.update(arg for i in found for arg in waiting.pop(i).slots)
    return certain
