"""Labels that cannot stand together, from a parser that chooses each word's head on its own."""

from spacy_lfis.syntax.editing import attach, attach_all
from spacy_lfis.syntax.english import (
    ADJECTIVE_TAGS,
    AUXILIARIES,
    COMMON_TAGS,
    NOMINAL_TAGS,
    NOUN_SUBJECTS,
    NOUN_TAGS,
    PARTICLES,
    PREMODIFIERS,
    PREPOSITION_OBJECTS,
    PROPER_TAGS,
    SUBJECTS,
    words,
)
from spacy_lfis.syntax.rewrites import Rewrites
from spacy_lfis.syntax.shapes import (
    first_member,
    first_word,
    has_subject,
    is_finite,
    is_question,
    is_set_off,
    is_stranded,
    is_time,
    is_verb,
    last_word,
    members,
)
from spacy_lfis.syntax.tree import Node, Tree
from spacy_lfis.syntax.verbs import DITRANSITIVE, NAMING, needs_object

DOUBLES = Rewrites()

_OBJECTS = words("dobj attr")
_NOT_OF_PREPOSITIONS = words("attr npadvmod appos advcl parataxis dep")
_OPEN_A_PHRASE = words("DT PRP PRP$ WP WDT")


@DOUBLES.on("pobj pcomp")
def two_objects_of_a_preposition(node: Node, head: Node, tree: Tree) -> None:
    """*In the school/pobj Corpus Christi/pobj*."""
    if head.dep == "cc" and head.head is not None:
        attach(node, head.head, "conj")
        return
    if head.dep == "mark" and head.head is not None and node.dep == "pobj":
        head.dep = "prep" if has_subject(head.head) else "mark"
    first = _earlier(node, head, PREPOSITION_OBJECTS)
    if first is None or first.i < head.i or first.tag in ("IN", "TO"):
        return
    following = tree.next(last_word(node))
    verb = following.head if following is not None and following.dep in AUXILIARIES else following
    if verb is not None and verb.dep != "relcl" and _lacks_a_subject(verb) and not is_verb(node):
        attach(node, verb, "nsubjpass" if verb.child("auxpass") else "nsubj")
    elif first.child("conj") and members(first)[-1].child("case"):
        attach(first, node, "poss")
    elif _conjunction_between(first, node, tree) is None and is_verb(first) != is_verb(node):
        if is_verb(first):
            attach(node, first, "dobj")
        elif head.lower == "with" and not has_subject(node):
            attach(first, node, "nsubj")
            node.dep = "pcomp"
        elif first.tag in ADJECTIVE_TAGS:
            attach(first, node, "amod")
        else:
            attach(node, first, "acl")
    elif is_time(first) and node.tag == "CD":
        attach(node, first, "nummod")
    elif first.tag == "CD" and is_time(first) and _description_of_the_subject(node, head, tree):
        return
    elif not _make_one_phrase(first, node, tree) and is_verb(head.head) and head.head is not None:
        is_free = not head.head.child_in(_OBJECTS) and needs_object(head.head)
        attach(node, head.head, "dobj" if is_free and not is_time(node) else "npadvmod")


def _description_of_the_subject(noun: Node, preposition: Node, tree: Tree) -> bool:
    """*In 1891 chemist Dewar won*."""
    subject = preposition.head.child_in(NOUN_SUBJECTS) if preposition.head else None
    if subject is None or tree.next(noun) is not first_word(subject):
        return False
    attach(noun, subject, "compound")
    return True


@DOUBLES.on("nsubj nsubjpass")
def two_subjects(node: Node, head: Node, tree: Tree) -> None:
    """*Titan/nsubj, Saturn's largest moon/nsubj, has lakes*."""
    first = _earlier(node, head, SUBJECTS)
    if first is None:
        return
    if is_verb(first):
        if first.tag == "VBG" and tree.next(first) is first_word(node):
            is_singular = (head.child_in(AUXILIARIES) or head).tag != "VBP"
            if is_singular and (node.tag != "NN" or first.children):
                attach(node, first, "dobj")
            else:
                attach(first, node, "amod")
    elif first.i < head.i < node.i:
        inner = next((c for c in head.children if c.i > node.i and _lacks_a_subject(c)), None)
        if inner is not None:
            attach(node, inner, "nsubj")
        elif not head.child_in(_OBJECTS) and not is_set_off(node):
            node.dep = "attr" if head.lemma == "be" else "dobj"
    elif (word := tree.previous(first_word(first))) is not None and is_stranded(word):
        attach(first, word, "pobj")
    elif verb := _verb_between(first, node, tree):
        attach(first, verb, "nsubj")
    elif first.tag in NOUN_TAGS and node.tag in NOUN_TAGS:
        # A lone comma may end an opening clause. An apposition has one on each side.
        following = tree.next(last_word(node))
        is_enclosed = following is not None and bool(following.before)
        if is_enclosed or not is_set_off(node) or node.child("conj"):
            _make_one_phrase(first, node, tree)


@DOUBLES.on("dobj attr")
def two_objects(node: Node, head: Node, tree: Tree) -> None:
    """*Has a disability/dobj or a disorder/dobj*, *trust us/dobj more/dobj*."""
    first = _earlier(node, head, _OBJECTS)
    if first is None or first.i < head.i:
        return
    if node.lower in ("more", "most", "less", "least") and not node.children:
        node.dep, node.tag = "advmod", "RBR"
    elif (
        first.child("case")
        or _conjunction_between(first, node, tree)
        or (head.lemma not in DITRANSITIVE | NAMING and not is_time(node) and first.tag != "PRP")
    ):
        _make_one_phrase(first, node, tree)


@DOUBLES.on("prep", ["IN"])
def preposition_parted_from_its_object(node: Node, head: Node, tree: Tree) -> None:
    """*Was on vacation/attr*."""
    phrase = tree.next(node)
    if node.children or phrase is None or phrase.before or node.lower in PARTICLES - {"in", "on"}:
        return
    while phrase.dep in PREMODIFIERS and phrase.head is not None and phrase.head.i > phrase.i:
        phrase = phrase.head
    is_stranded_here = first_member(head).dep == "relcl" or is_question(tree)
    if phrase.tag in NOMINAL_TAGS and phrase.dep in _NOT_OF_PREPOSITIONS and not is_stranded_here:
        attach(phrase, node, "pobj")


@DOUBLES.on("dobj nsubj", ["WDT", "IN"], ["that"])
def that_of_a_complement(node: Node, head: Node, tree: Tree) -> None:
    """*Said that/dobj she had called*: only a relative clause has a relative pronoun."""
    subject = next((c for c in head.children if c.dep in SUBJECTS and c.i > node.i), None)
    is_complement = head.dep == "ccomp" and head.head is not None and head.head.i < node.i
    if subject is not None and subject.i < head.i and (is_complement or head.dep == "acl"):
        node.dep, node.tag = "mark", "IN"


@DOUBLES.on("case", ["POS"])
def possessor_with_another_label(node: Node, head: Node, tree: Tree) -> None:
    """*The Apostles/pobj' Creed*."""
    owned = tree.next(node)
    if head.dep in ("poss", "conj") or owned is None or owned.before:
        return
    while owned.dep in PREMODIFIERS and owned.head is not None and owned.head.i > owned.i:
        owned = owned.head
    if owned.tag in NOUN_TAGS and first_word(owned).tag not in _OPEN_A_PHRASE:
        attach(head, owned, "poss")


def _earlier(node: Node, head: Node, labels: frozenset[str]) -> Node | None:
    """The nearest sister before the node that has one of the labels."""
    found = None
    for child in head.children:
        if child is node:
            break
        found = child if child.dep in labels else found
    return found


def _lacks_a_subject(verb: Node) -> bool:
    return is_verb(verb) and verb.dep != "conj" and is_finite(verb) and not has_subject(verb)


def _verb_between(first: Node, second: Node, tree: Tree) -> Node | None:
    word = tree.next(last_word(first))
    while word is not None and word.i < second.i and not is_verb(word):
        word = tree.next(word)
    if word is not None and word.dep in AUXILIARIES:
        word = word.head
    return word if word and word.i < second.i and _lacks_a_subject(word) else None


def _conjunction_between(first: Node, second: Node, tree: Tree) -> Node | None:
    opener = first_word(second)
    word = opener if opener.dep == "cc" else tree.previous(opener)
    return word if word is not None and word.dep == "cc" and word.i > first.i else None


def _make_one_phrase(first: Node, second: Node, tree: Tree) -> bool:
    """Join two nouns by what stands between them. False if they do not belong together."""
    opener = first_word(second)
    if first.child("case") and not opener.before:
        attach(first, second, "poss")
    elif conjunction := _conjunction_between(first, second, tree):
        last = members(first)[-1]
        attach(conjunction, last, "cc")
        attach(second, last, "conj")
        if first.tag in ADJECTIVE_TAGS and second.tag in NOUN_TAGS and opener.tag in ADJECTIVE_TAGS:
            attach(first, second, "amod")
            attach(opener, first, "conj")
    elif opener.before:
        attach(second, members(first)[-1], "conj" if second.child("conj") else "appos")
    elif opener.tag in _OPEN_A_PHRASE or tree.previous(opener) is not last_word(first):
        return False
    elif first.tag in COMMON_TAGS and second.tag in PROPER_TAGS:
        attach(second, first, "appos")
    elif last_word(first) is first:
        attach_all([child for child in first.children if child.dep in ("det", "poss")], second)
        attach(first, second, "amod" if first.tag in ADJECTIVE_TAGS else "compound")
    else:
        return False
    return True
