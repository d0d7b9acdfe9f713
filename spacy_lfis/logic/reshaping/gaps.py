"""Finds where a noun is understood inside the clause that modifies it.

The place gets a node of kind ``GAP``: the relative pronoun if there is one, or else a new node.
"""

from itertools import pairwise

from spacy_lfis.lexicon.complementation import (
    CONTENT_NOUNS,
    DITRANSITIVE,
    OBJECT_AND_INFINITIVE,
    REPORTING,
    TAKE_TIME_AS_OBJECT,
    TELLING,
    TOUGH_ADJECTIVES,
)
from spacy_lfis.lexicon.operators import CONDITION_NOUNS
from spacy_lfis.lexicon.word_classes import RELATIVE_ADVERBS, RELATIVE_PRONOUNS
from spacy_lfis.lexicon.words import words
from spacy_lfis.logic.kinds import GAP, GENITIVE, NOUN_CLAUSE, SILENT
from spacy_lfis.syntax.editing import attach, copy
from spacy_lfis.syntax.english import ADJECTIVE_TAGS, COMPLEMENTS, NOUN_SUBJECTS, VERB_TAGS
from spacy_lfis.syntax.shapes import (
    first_word,
    has_subject,
    infinitive_marker,
    is_finite,
    is_stranded,
    is_time,
    is_verb,
    members,
    object_of,
    opening_word,
    verb_above,
)
from spacy_lfis.syntax.tree import Node, Tree
from spacy_lfis.syntax.verbs import object_share

Gaps = dict[Node, list[Node]]
"""For each clause, the nodes inside it that stand for what it modifies."""

_RELATIVE_WORDS = RELATIVE_PRONOUNS | RELATIVE_ADVERBS | {"whose"}
_LONGEST_OPENING = 6
_NEVER = 101
# "The way he left": how surely the verb must need an object before such a noun fills the place.
_CIRCUMSTANCES = {"way": _NEVER, "reason": _NEVER, "place": 70}
_CLAUSE_LABELS = words("relcl acl ccomp xcomp advcl")


def find_gaps(tree: Tree) -> Gaps:
    """Mark the gap of each relative clause or infinitive: the object in *the cake she baked*."""
    gaps: Gaps = {}
    for clause in tree.nodes:
        if clause.dep in _CLAUSE_LABELS and clause.tag in VERB_TAGS and clause.head is not None:
            if found := _gaps_in(clause, clause.head, tree):
                gaps[clause] = found
    return gaps


def open_prepositional_passives(tree: Tree) -> None:
    """*The fault was dealt with*: the subject is the preposition's object, and not the verb's."""
    for verb, word in pairwise(tree.nodes):
        if verb.tag == "VBN" and word.head is verb and word.dep == "prep" and is_stranded(word):
            is_passive = verb.child("auxpass") or (verb.dep == "acl" and not verb.child("aux"))
            if is_passive and not object_of(word) and object_share(verb) < 70:
                new_gap(word, "pobj").pos = "SUBJECT"


def _gaps_in(clause: Node, head: Node, tree: Tree) -> list[Node]:
    if clause.dep == "advcl" or (is_verb(head) and clause.dep in COMPLEMENTS):
        # "He left, which upset her": the gap stands for the leaving.
        follows = clause.dep == "advcl" and head.i < clause.i
        return (
            _relative(clause, head, tree) if follows and first_word(clause).lower == "which" else []
        )
    if infinitive_marker(clause) and not is_finite(clause) and not _opens_with_which(clause):
        later = [member for member in members(clause)[1:] if not is_finite(member)]
        if any(member.i == clause.i + 2 and member.child("dobj") for member in later):
            return []
        found = _infinitive(clause, head)
        return found + [gap for m in later if found and (gap := _open_place(m, 55))]
    if head.lower == "worth" and clause.tag == "VBG":
        return [gap] if (gap := _open_place(clause, 1)) else []
    if not has_subject(clause) and not (clause.children and _opens_with_which(clause)):
        if not is_finite(clause) or first_word(clause).lower == "that":
            return []
    is_content = clause.dep == "acl" and not _lacks_an_object(clause, head)
    if clause.dep in COMPLEMENTS or is_content or _names_a_condition(head):
        _link(clause, tree)
        return []
    return [gap for member in members(clause) for gap in _relative(member, head, tree, clause)]


def _names_a_condition(noun: Node) -> bool:
    """*In case it rains*, *in the event that it fails*."""
    phrase = (noun.head.lower if noun.head else "", noun.lower)
    if phrase == ("in", "case"):
        return noun.children[0].i > noun.i
    return phrase in CONDITION_NOUNS and not noun.child_in(("amod", "compound", "poss"))


def _opens_with_which(infinitive: Node) -> bool:
    """*A base from which to attack*."""
    opener = infinitive.children[0]
    target = object_of(opener) if opener.dep == "prep" else opener
    return target is not None and (target.tag == "WDT" or target.lower == "whom")


def _relative(clause: Node, noun: Node, tree: Tree, first: Node | None = None) -> list[Node]:
    opener = _relative_word(clause, noun, tree)
    if opener is not None:
        if opener.lower == "whose":
            opener.kind, opener.lemma = GENITIVE, "'s"
            return [opener]
        if opener.lower in RELATIVE_ADVERBS:
            opener.kind, opener.lemma = NOUN_CLAUSE, opener.lower
            attach(opener, clause, "mark")
            return []
        if opener.dep not in ("mark", "dep", "advmod", "det") and not _is_misplaced(opener, clause):
            opener.kind = GAP
            return [opener]
        opener.kind, opener.dep = SILENT, "mark"
    if first is not None and first is not clause:
        shared = _open_place(clause, 55) if _has_object_gap(first, clause) else None
        return [shared] if shared else []
    if not has_subject(clause):
        return []
    if is_time(noun):
        least_share = 1 if clause.lemma in TAKE_TIME_AS_OBJECT else _NEVER
    else:
        least_share = _CIRCUMSTANCES.get(noun.lemma, 55 if noun.lemma in CONTENT_NOUNS else 1)
    if gap := _open_place(clause, least_share):
        return [gap]
    _link(clause, tree)
    return []


def _has_object_gap(first: Node, later: Node) -> bool:
    """Whether a later member shares it: *a pet that you can feed and hold*."""
    if has_subject(later):
        return first.child_in(("dobj", "mark")) is not None
    target = first.child("dobj")
    return target is not None and target.kind == GAP


def _relative_word(clause: Node, noun: Node, tree: Tree) -> Node | None:
    """The word that opens the clause, perhaps deep in its first phrase: *some of which*."""
    word: Node | None = opening_word(clause)
    opening = word
    for _ in range(_LONGEST_OPENING):
        if word is None or word.i >= clause.i:
            return None
        if word.lower in _RELATIVE_WORDS:
            is_demonstrative = word.lower == "that" and (word.dep == "det" or word is not opening)
            return None if is_demonstrative or word.i < noun.i else word
        word = tree.next(word)
    return None


def _is_misplaced(pronoun: Node, clause: Node) -> bool:
    """An object that belongs further down, or nowhere: *the book that she wants to read*."""
    if pronoun.dep not in ("dobj", "dative") or pronoun.head is not clause:
        return False
    return (
        (clause.lemma == "be" and clause.child("acomp") is not None)
        or (clause.child_in(COMPLEMENTS) is not None and not clause.child("oprd"))
        or sum(child.dep in ("dobj", "dative") for child in clause.children) > 1
        or any(map(is_stranded, clause.children))
        or (pronoun.lower == "that" and object_share(clause) < 15)
    )


def _open_place(clause: Node, least_share: int) -> Node | None:
    """A new node in the deepest place that lacks its noun.

    A verb lacks an object if it has one in at least ``least_share`` percent of its uses.
    """
    chain = [clause]
    while inner := _completing_verb(chain[-1]):
        chain.append(inner)
    for verb in reversed(chain):
        if preposition := _stranded_after(verb):
            return new_gap(preposition, "pobj")
        if verb is not clause and is_finite(verb) and not has_subject(verb):
            return new_gap(verb, "nsubj")
        if verb is not clause and verb.tag == "VBN" and not verb.child("aux"):
            continue
        filled = verb.child_in(("dobj", "attr", "acomp", "auxpass"))
        if filled is None:
            if verb.lemma == "be" and least_share == 1 and not verb.child("prep"):
                return new_gap(verb, "attr")
            is_full = verb is not chain[-1] and verb.lemma not in OBJECT_AND_INFINITIVE | TELLING
            if object_share(verb) >= least_share and not is_full:
                return new_gap(verb, "dobj")
        elif least_share < _NEVER and _names_only_the_recipient(verb, filled):
            filled.dep = "dative" if filled.dep == "dobj" else filled.dep
            return new_gap(verb, "dobj")
    return None


def _completing_verb(verb: Node) -> Node | None:
    """*Wants to read*, *is keen to read*, *is keen on reading*."""
    holder = verb.child("acomp") or verb
    inner = verb.child_in(COMPLEMENTS) or holder.child("xcomp")
    if inner is None and holder is not verb and (phrase := holder.child("prep")):
        inner = phrase.child("pcomp")
    return inner if is_verb(inner) else None


def _stranded_after(verb: Node) -> Node | None:
    """*Lives in*, *is proud of*, *takes care of*."""
    for child in verb.children:
        inner = child.children if child.dep in ("acomp", "dobj", "advmod") else ()
        for word in (child, *inner):
            if is_stranded(word) and word.i > verb.i:
                return word
    return None


def _names_only_the_recipient(verb: Node, filled: Node) -> bool:
    """*The book I lent you*, *the book she was given*."""
    is_person = filled.dep == "auxpass" or (filled.tag == "PRP" and filled.lower != "it")
    return is_person and verb.lemma in DITRANSITIVE and not verb.child("dative")


def new_gap(head: Node, dep: str) -> Node:
    """Attach a node for an unwritten gap to ``head``, under the label ``dep``."""
    gap = copy(head, dep)
    gap.kind, gap.tag, gap.lower = GAP, "WDT", ""
    attach(gap, head, dep)
    return gap


def _lacks_an_object(clause: Node, noun: Node) -> bool:
    """Whether a clause that the parser took for the noun's content is a relative one."""
    if any(is_stranded(word) and word.i > clause.i for word in clause.children):
        return True
    return (
        noun.lemma not in CONTENT_NOUNS
        and object_share(clause) >= 50
        and clause.lemma not in REPORTING
        and not clause.child_in(("dobj", "auxpass", "ccomp", "xcomp", "attr", "acomp"))
    )


def _infinitive(clause: Node, head: Node) -> list[Node]:
    """*A book to read*, *easy to please*, *too heavy to lift*."""
    if head.tag in ADJECTIVE_TAGS:
        by_degree = any(child.lower in ("too", "enough") for child in head.children)
        if head.lemma in TOUGH_ADJECTIVES or head.lower in ("better", "best"):
            least_share = 55 if is_dummy_subject(head) else 1
        elif by_degree or head.lower == "ready":
            least_share = 80
        else:
            return []
    elif head.lemma in CONTENT_NOUNS or is_verb(head):
        least_share = _NEVER
    else:
        least_share = 45
    gap = _open_place(clause, least_share)
    return [gap] if gap else []


def is_dummy_subject(predicate: Node) -> bool:
    """Whether the word's clause is about *it*, which may only hold the place of another clause."""
    verb = verb_above(predicate)
    holder = verb and verb.child_in(("dobj",) if predicate.dep == "oprd" else NOUN_SUBJECTS)
    return holder is not None and holder.lower == "it"


def _link(clause: Node, tree: Tree) -> None:
    """A clause with no gap is tied to its noun or adjective by *that*, written or not."""
    opener = clause.child("mark")
    if opener is None:
        start = opening_word(clause)
        opener = Node(start.i, start.start, "", "that", "that", "IN", "SCONJ", "mark")
        tree.insert(opener)
        attach(opener, clause, "mark")
    opener.kind, opener.lemma = NOUN_CLAUSE, opener.lower
