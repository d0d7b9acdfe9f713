"""Phrases that fill another slot than their label says, or none."""

from spacy_lfis.lexicon.complementation import (
    INTRANSITIVE,
    MOVE_BY_A_MEASURE,
    REPORTING,
    TAKE_TIME_AS_OBJECT,
)
from spacy_lfis.lexicon.relations import hypernyms
from spacy_lfis.lexicon.word_classes import DAY_WORDS, MEASURE_NOUNS, PLACE_ADVERBS
from spacy_lfis.lexicon.words import lexicon, words
from spacy_lfis.syntax.editing import attach, attach_all
from spacy_lfis.syntax.english import (
    AUXILIARIES,
    NOMINAL_TAGS,
    NOUN_TAGS,
    PREMODIFIERS,
    PROPER_TAGS,
    SUBJECTS,
)
from spacy_lfis.syntax.lemmas import known_lemma, lemma_of
from spacy_lfis.syntax.rewrites import Rewrites
from spacy_lfis.syntax.shapes import (
    first_word,
    has_subject,
    is_finite,
    is_question,
    is_set_off,
    is_time,
    is_verb,
    object_of,
)
from spacy_lfis.syntax.tree import Node, Tree

ROLES = Rewrites()

_TIME_OPENERS = words("every last next this each all other")
_OF_A_PHRASE = PREMODIFIERS | SUBJECTS | AUXILIARIES | words("mark dobj")
_AUDIENCES = words("folks people everyone everybody")
_NOT_AGENTS = words("way means far then now hand chance mistake accident end default virtue")
# In WordNet's hierarchy, the ways to travel, to send word and to pay.
_MEANS = words(
    "conveyance medium medium_of_exchange negotiable_instrument cash electronic_equipment "
    "electronic_communication letter way vote card device game"
)
_OTHER_MEANS = words(
    "air sea land rail foot post courier fax text wire transfer "
    "debit ballot airmail lot lottery auction consensus"
)
# "Sorted by size" names no sorter.
_SORTING = words("sort order group rank arrange classify organize organise divide list filter")


@ROLES.on("dobj", NOUN_TAGS)
def bare_time_or_measure(node: Node, head: Node, tree: Tree) -> None:
    """*Retreated two kilometers* and *left last night* have no object."""
    if node.lemma in MEASURE_NOUNS:
        if head.lemma in MOVE_BY_A_MEASURE:
            node.dep = "npadvmod"
    elif is_time(node) and head.lemma not in TAKE_TIME_AS_OBJECT:
        is_date = node.lower in DAY_WORDS or first_word(node).lower in _TIME_OPENERS
        if is_date or head.lemma in INTRANSITIVE or head.lemma in MOVE_BY_A_MEASURE:
            node.dep = "npadvmod"


@ROLES.on("prep agent", words=["by"])
def agent_of_a_passive(node: Node, head: Node, tree: Tree) -> None:
    """*Paid by the firm* has an agent, unlike *by Friday*, *by cheque* and *by law, it is*."""
    noun = object_of(node)
    if noun is None:
        return
    is_fronted = node.i < head.i and head.dep != "relcl" and not is_question(tree)
    is_passive = head.tag == "VBN" and (head.child("auxpass") or not head.child("aux"))
    if is_fronted or is_time(noun) or noun.lemma in MEASURE_NOUNS or _is_a_means(noun, head):
        node.dep = "prep"
    elif is_passive and noun.dep == "pobj" and noun.tag != "CD" and not head.child("agent"):
        node.dep = "agent"


def _is_a_means(noun: Node, verb: Node) -> bool:
    """As an agent, such a noun would need an article, except in a headline: *Man hit by car*."""
    if noun.lower in _NOT_AGENTS and not noun.child("poss"):
        return True
    if noun.tag != "NN" or noun.child_in(("det", "poss", "nummod")):
        return False
    if verb.head is None and not verb.child("auxpass"):
        return False
    kinds = {noun.lemma, *hypernyms(noun.lemma, "n")}
    return verb.lemma in _SORTING or noun.lemma in _OTHER_MEANS or not _MEANS.isdisjoint(kinds)


@ROLES.on("attr nsubj dobj appos", NOMINAL_TAGS)
def noun_of_a_fronted_participle(node: Node, head: Node, tree: Tree) -> None:
    """*Attached is a draft*, *standing there was a man*, *please find attached a draft*."""
    if node.i < head.i:
        return
    if auxiliary := head.child_in(AUXILIARIES):
        if head.i < auxiliary.i < node.i and head.child_in(SUBJECTS) in (None, node):
            node.dep = "nsubjpass" if head.tag == "VBN" else "nsubj"
    elif head.lemma == "be" and node.dep != "appos":
        participle = next((c for c in head.children if c.i < head.i and _is_fronted(c)), None)
        if participle is not None:
            attach(head, participle, "auxpass")
            attach_all(head.children, participle)
            node.dep, participle.tag = "nsubjpass", "VBN"
            participle.lemma = lemma_of(participle.lower, "VBN")
    elif head.tag == "VBN" and head.dep in ("xcomp", "oprd") and head.head is not None:
        if head.head.lemma == "find" and not head.head.child("dobj"):
            attach(node, head.head, "dobj")


def _is_fronted(word: Node) -> bool:
    """A participle in the place of the subject of *be*, under whatever tag."""
    if word.dep not in SUBJECTS | {"acomp", "advcl", "dep"} or word.child_in(_OF_A_PHRASE):
        return False
    be = word.head
    if be is None or be.before or (word.dep not in SUBJECTS and _has_earlier_subject(be)):
        return False
    is_inflected = known_lemma(word.lower, "verb") not in (None, word.lower)
    return word.tag == "VBN" or (
        is_inflected
        and len(word.lower) > 5
        and word.lower.endswith("ed")
        and not known_lemma(word.lower, "noun")
    )


def _has_earlier_subject(verb: Node) -> bool:
    subject = verb.child_in(SUBJECTS | {"expl"})
    return subject is not None and subject.i < verb.i


@ROLES.on("npadvmod", NOUN_TAGS | {"DT"})
def name_called_out(node: Node, head: Node, tree: Tree) -> None:
    """*Wait, Ann*: a bare noun that is set off, and is no time or measure, has no link."""
    if not is_verb(head) or is_time(node) or node.lemma in MEASURE_NOUNS or node.lemma == "way":
        return
    following = tree.next(node)
    opens = node.tag in PROPER_TAGS and first_word(node) is tree.nodes[0] and has_subject(head)
    is_addressed = node.lemma in lexicon().persons or node.lower in _AUDIENCES
    closes = following is None and node.tag in PROPER_TAGS
    if (is_addressed or closes) and not node.children:
        node.dep = "vocative"
    elif opens or is_set_off(node) or (following is not None and following.before):
        if node.tag in PROPER_TAGS or not node.children or node.i < head.i:
            node.dep = "vocative"


@ROLES.on("dobj npadvmod", NOUN_TAGS | {"JJ", "RB"}, PLACE_ADVERBS)
def place_adverb(node: Node, head: Node, tree: Tree) -> None:
    """*Stay indoors* and *go home* have adverbs, whatever their tag."""
    if not node.child_in(PREMODIFIERS) and not (node.lower == "home" and head.lemma == "leave"):
        node.tag, node.dep, node.lemma = "RB", "advmod", node.lower


@ROLES.on("dobj attr oprd", NOMINAL_TAGS)
def subject_after_its_verb(node: Node, head: Node, tree: Tree) -> None:
    """*"No," said Ann*, *here comes the bus*, *attached is a draft*, *what is the time?*"""
    if node.i < head.i or head.dep in ("relcl", "xcomp") or has_subject(head):
        return
    auxiliary = head.child_in(AUXILIARIES)
    fronted = [child for child in head.children if child.i < head.i]
    if head.lemma == "be" and is_finite(head) and any(map(_is_a_predicate, fronted)):
        inverted = True
    elif head.dep == "conj":
        inverted = False
    elif auxiliary is not None:
        inverted = head.i < auxiliary.i < node.i
    elif head.tag not in ("VBZ", "VBD", "VBP"):
        inverted = False
    elif head.lemma in REPORTING:
        quotation = head.child("ccomp") or (head if head.dep == "parataxis" else None)
        inverted = quotation is not None and quotation.i <= head.i
    else:
        has_opener = any(child.dep in ("prep", "advmod", "acomp") for child in fronted)
        inverted = has_opener and head.lemma in INTRANSITIVE
    if inverted:
        node.dep = "nsubj"


def _is_a_predicate(word: Node) -> bool:
    return word.dep in ("attr", "acomp") or word.lower in ("here", "there")
