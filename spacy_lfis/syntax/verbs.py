"""What a verb in a tree can take, by its class and by WordNet's frames."""

from spacy_lfis.lexicon.collocations import verb_collocations
from spacy_lfis.lexicon.complementation import (
    COPULAS,
    INTRANSITIVE,
    OBJECT_AND_INFINITIVE,
    REPORTING,
    SUBJECT_CONTROL,
    TELLING,
)
from spacy_lfis.lexicon.words import lexicon, words
from spacy_lfis.syntax.english import COMMON_TAGS
from spacy_lfis.syntax.tree import Node

_BEFORE_INFINITIVES = COPULAS | words("have go ought stand serve know figure")


def takes_a_clause(verb: Node, after: Node | None = None) -> bool:
    """Whether a finite clause can be the verb's complement, perhaps ``after`` its object."""
    if after is not None:
        is_idiom = f"{verb.lemma}_{after.lower}" in verb_collocations()
        return verb.lemma in TELLING or after.lower == "it" or is_idiom
    return verb.lemma in REPORTING or verb.lemma in lexicon().clause_verbs


def can_take_an_infinitive(verb: Node) -> bool:
    """As its complement, given the objects that it has. A passive may always: *is said to be*."""
    lemma = verb.lemma
    if lemma == "use":
        return verb.child_in(("dobj", "auxpass")) is None and verb.dep != "acl"
    if target := verb.child("dobj"):
        can_act = target.tag not in COMMON_TAGS or target.lemma in lexicon().persons
        return lemma in OBJECT_AND_INFINITIVE or (
            can_act and lemma in lexicon().object_control_verbs
        )
    if verb.tag == "VBN" or verb.child("prt") or lemma not in lexicon().verb_share:
        return True
    takes_one = lemma in SUBJECT_CONTROL or lemma in lexicon().infinitive_verbs
    return takes_one or lemma in _BEFORE_INFINITIVES or takes_a_clause(verb)


def needs_object(verb: Node) -> bool:
    """Whether the verb has a direct object more often than not."""
    return object_share(verb) >= 55


def object_share(verb: Node) -> int:
    """The percentage of the verb's uses that have a direct object, by WordNet's frames."""
    lemma = verb.lemma.partition("_")[0]
    if verb.lemma in INTRANSITIVE:
        return 0
    return lexicon().object_share.get(lemma, 60)
