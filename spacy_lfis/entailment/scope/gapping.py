"""*Ada went to Rome by bus, and Bo by train*: a second clause that leaves out its verb.

Parsers give it many different trees, so it is found by its words.
"""

from typing import NamedTuple

from spacy_lfis.doc.form import Entity, Event, Predicate
from spacy_lfis.entailment.scope.modifiers import read_modifiers
from spacy_lfis.entailment.scope.outline import Outline
from spacy_lfis.entailment.scope.phrases import Clause, with_participants
from spacy_lfis.lexicon import relations
from spacy_lfis.lexicon.words import lexicon


class Gap(NamedTuple):
    model: Event
    subject: Entity
    prepositions: list[Predicate]


def take_gap(outline: Outline) -> Gap | None:
    """Only after one verb with no object, and where no other participant could be meant."""
    form, wording = outline.form, outline.wording
    verbs = {verb.start_char for verb in outline.verbs.values()}
    after_and = (e for e in form.entities if wording.before(e.start_char, 2) == [",", "and"])
    if len(verbs) != 1 or not (subject := next(after_and, None)) or max(verbs) > subject.start_char:
        return None
    model = form.events[0]
    prepositions = [word for word in form.predicates if word.rule == "preposition"]
    own = [word for word in prepositions if word.start_char > subject.start_char]
    earlier = [word for word in prepositions if word not in own]
    others = [outline.entities.get(word.args[-1]) for word in earlier]
    if model.object or model.negated or not model.asserted or not _is_person(subject):
        return None
    if (
        not own
        or own[0].name not in {word.name for word in earlier}
        or any(map(_is_person, others))
    ):
        return None
    outline.silent.update(own)
    return Gap(model, subject, own)


def _is_person(entity: Entity | None) -> bool:
    if entity is None or entity.name in lexicon().persons:
        return True
    senses = relations.senses(entity.name, "n")[:1]
    kinds = ("noun.location", "noun.time")
    is_other = any(relations.category(sense.synset) in kinds for sense in senses)
    return entity.name[0].isupper() and not is_other


def read_gap(gap: Gap, outline: Outline) -> list[Clause]:
    """The sentence's two clauses."""
    first, subject = outline.clauses[gap.model.variable], outline.phrase(gap.subject.variable)
    extent = gap.subject.start_char, outline.form.end_char
    own = read_modifiers(gap.prepositions, first.verb, extent, outline)
    second = with_participants(first, {first.subject: subject})
    second.modifiers = first.modifiers_with(own)
    return [first, second]
