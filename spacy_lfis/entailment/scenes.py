"""When a hypothesis is taken to speak of the very things that the premises do.

In logic, *A man is running* and *A man is not running* can both be true. Said of one scene, they
cannot.
"""

from collections.abc import Iterable, Iterator, Sequence

from spacy_lfis.entailment.axioms.rules import Rule
from spacy_lfis.entailment.axioms.words import Words
from spacy_lfis.entailment.formulas import EQUALS, Box, Symbol
from spacy_lfis.entailment.references import is_description
from spacy_lfis.entailment.scope.phrases import Force, Phrase, Sentence
from spacy_lfis.lexicon import relations


def is_scene(sentences: Iterable[Sentence]) -> bool:
    """Whether all of them tell what is going on now, or where things are."""
    clauses = [
        leaf for sentence in sentences for clause in sentence.main for leaf in clause.leaves()
    ]
    is_now = all(clause.tense in ("present", None) and not clause.modal for clause in clauses)
    return is_now and all(
        clause.progressive
        or clause.tense is None
        or (clause.verb.word == "be" and not clause.predicate)
        for clause in clauses
    )


def identities(
    premises: Sequence[Sentence],
    claims: Sequence[Sentence],
    cast: dict[Phrase, str],
    known: Words,
    scene: bool,
) -> Iterator[Rule]:
    earlier = [p for sentence in premises for p in _things(sentence, cast)]
    taken = {cast[p] for s in claims for p in s.phrases.values() if p.antecedent and p in cast}
    for phrase in (p for sentence in claims for p in _things(sentence, cast)):
        if phrase.antecedent or not (scene or is_description(phrase)):
            continue
        fitting = [o for o in earlier if cast[o] not in taken and _fits(phrase, o, known)]
        same = [other for other in fitting if other.words == phrase.words] or fitting
        if len({cast[other] for other in same}) != 1 and not (
            scene and same and len({o.words for o in same}) == 1
        ):
            continue
        other = same[0]
        if phrase.plural and phrase.determiner == other.determiner == "some":
            continue
        taken.add(cast[other])
        source = "descriptions" if is_description(phrase) else "scene"
        formula = Box(conditions=[EQUALS(cast[phrase], cast[other])])
        nouns = [p.noun.word for p in (phrase, other) if p.noun]
        yield Rule("the hypothesis's {} is the premises' {}".format(*nouns), source, formula)


def _things(sentence: Sentence, cast: dict[Phrase, str]) -> list[Phrase]:
    plain = (Force.DEFINITE, Force.SPECIFIC, Force.INDEFINITE, Force.GENERIC)
    return [
        phrase
        for phrase in sorted(dict.fromkeys(sentence.phrases.values()), key=lambda p: p.start)
        if phrase in cast and phrase.noun and phrase.real and not phrase.name
        if phrase.force in plain and not (phrase.amount and phrase.amount.variant)
    ]


def _fits(one: Phrase, other: Phrase, known: Words) -> bool:
    """Whether one description says all that the other does."""
    if not (one.noun and other.noun) or one.possessed or other.possessed:
        return (
            one.words == other.words and one.noun == other.noun and one.possessed != other.possessed
        )
    return _covers(one, other, known) or _covers(other, one, known)


def _covers(narrow: Phrase, wide: Phrase, known: Words) -> bool:
    if not (narrow.noun and wide.noun and _includes(narrow.noun, wide.noun, known)):
        return False
    rest = wide.words - narrow.words - {wide.noun.word, "one"}
    return all(
        any(
            word in own.split("_") or word in relations.synonyms(own, pos)
            for own in narrow.words
            for pos in "nva"
        )
        for word in rest
    )


def _includes(narrow: Symbol, wide: Symbol, known: Words) -> bool:
    is_head = narrow.word.rpartition("_")[2] == wide.word and narrow.variant == wide.variant
    return narrow == wide or is_head or (not narrow.variant and bool(known.inclusion(narrow, wide)))
