"""What each word is in the form. A kind is also the name of the rule that gives the predicate."""

from spacy_lfis.logic.names import modifier_name, noun_name, pronoun_name, verb_name
from spacy_lfis.syntax.english import (
    ADJECTIVE_TAGS,
    ADVERB_TAGS,
    DETERMINERS,
    NOUN_TAGS,
    PREPOSITION_OBJECTS,
    PRONOUNS,
    PROPER_TAGS,
    SUBJECTS,
    SUBORDINATORS,
    VERB_TAGS,
    words,
)
from spacy_lfis.syntax.shapes import first_member, has_subject, is_verb
from spacy_lfis.syntax.tree import Node, Tree

SILENT = "silent"
NOUN = "noun"
PRONOUN = "pronoun"
COMPOUND = "compound"
VERB = "verb"
COORDINATION = "coordination"
ADJECTIVE = "adjective"
ADVERB = "adverb"
POSSESSIVE = "possessive"
GENITIVE = "genitive"
PREPOSITION = "preposition"
SUBORDINATOR = "subordinator"
INFINITIVE = "infinitive"
NOUN_CLAUSE = "noun_clause"
GAP = "gap"
"""A relative pronoun, written or not. It gives no predicate and stands for its noun."""

ENTITIES = frozenset([NOUN, PRONOUN, COMPOUND])
REFERENTS = ENTITIES | {VERB, GAP}

_BY_TAG = {
    **dict.fromkeys([*NOUN_TAGS, "CD", "$", "SYM", "FW", "ADD", "XX", "GW"], NOUN),
    **dict.fromkeys(["PRP", "PRP$", "WP", "WP$", "WDT", "DT", "PDT"], PRONOUN),
    **dict.fromkeys(VERB_TAGS, VERB),
    **dict.fromkeys([*ADJECTIVE_TAGS, "AFX"], ADJECTIVE),
    **dict.fromkeys([*ADVERB_TAGS, "RP"], ADVERB),
    **dict.fromkeys(["IN", "TO"], PREPOSITION),
    **dict.fromkeys(["UH", "CC", "EX", "POS", "LS"], SILENT),
}
_NOUN_PLACES = words("nsubj nsubjpass dobj pobj poss npadvmod appos vocative")
_NEGATIONS = words("not n't n’t nt")


def classify(tree: Tree) -> None:
    """Set each node's ``kind``, and make its ``lemma`` the predicate's name."""
    for node in tree.nodes:
        if node.kind:
            continue
        dep, tag = node.dep, node.tag
        kind = _PLAIN[dep].get(tag) if dep in _PLAIN else None
        if kind is None or node.lower in _SPECIAL_WORDS:
            kind = _kind(node)
        node.kind = kind
        if kind != SILENT and (tag not in _UNINFLECTED or node.lemma != node.lower):
            node.lemma = _name(node, kind)


def _kind(node: Node) -> str:
    dep, tag, word = node.dep, node.tag, node.lower
    if (
        word in _NEGATIONS
        or dep in ("intj", "preconj", "expl", "cc")
        or (word == "please" and not node.children)
    ):
        return SILENT
    if dep == "conj":
        return _kind_of_later_member(node)
    if dep in ("det", "predet"):
        if tag in ("WP$", "PRP$"):
            return POSSESSIVE
        return SILENT if word in DETERMINERS else ADJECTIVE
    if dep in ("aux", "auxpass"):
        return _kind_of_auxiliary(node)
    if dep == "mark":
        return _kind_of_opener(node)
    if dep == "case":
        return GENITIVE if node.head is not None and node.head.dep in ("poss", "conj") else SILENT
    if dep == "poss" and tag in ("PRP$", "WP$", "PRP") and not node.child("case"):
        return POSSESSIVE
    if dep in ("prep", "agent") or (tag in ("IN", "TO") and dep not in _NOUN_PLACES):
        if node.child_in(PREPOSITION_OBJECTS):
            return PREPOSITION
        return SILENT if tag == "TO" else ADVERB
    if dep in ("advmod", "neg", "prt", "quantmod"):
        if tag == "WRB" and _opens_adverbial_clause(node):
            return SUBORDINATOR
        if word == "so" and _opens_a_main_clause(node):
            return SILENT
        if tag == "CD":
            return ADJECTIVE
        return SILENT if word in DETERMINERS - {"all", "that"} or tag in ("UH", "CC") else ADVERB
    if dep in ("amod", "nummod", "acomp"):
        if word in DETERMINERS or tag == "LS":
            return SILENT
        return NOUN if _is_noun_after_all(node) else ADJECTIVE
    if dep in ("compound", "nmod") and tag not in NOUN_TAGS:
        return NOUN if tag in ("$", "FW", "SYM") else SILENT if word in DETERMINERS else ADJECTIVE
    kind = _BY_TAG.get(tag, NOUN)
    if word in PRONOUNS and tag not in PROPER_TAGS and kind != ADVERB:
        return SILENT if _is_floating(node) else PRONOUN
    if dep in _NOUN_PLACES or dep == "pcomp" or (dep == "attr" and node.child("det")):
        return kind if kind in (PRONOUN, VERB) else NOUN
    if kind == VERB and dep == "oprd" and tag == "VBN" and not node.child("aux"):
        return ADJECTIVE
    return kind


def _kind_of_later_member(node: Node) -> str:
    partner = node.head.kind if node.head else ""
    kind = _BY_TAG.get(node.tag, NOUN)
    if node.child_in(PREPOSITION_OBJECTS):
        return PREPOSITION
    if (
        partner in (ADJECTIVE, ADVERB)
        and not has_subject(node)
        and not node.child_in(("det", "dobj", "aux"))
    ):
        return partner
    if partner == POSSESSIVE and node.tag == "PRP$":
        return partner
    if node.lower in PRONOUNS and kind != ADVERB:
        return PRONOUN
    if partner in ENTITIES and kind in (ADJECTIVE, VERB) and node.child("det"):
        return NOUN
    return ADVERB if kind == PREPOSITION else kind


def _kind_of_auxiliary(node: Node) -> str:
    verb = node.head
    if node.tag != "TO" or verb is None or not is_verb(verb) or verb.head is None:
        return SILENT
    first = first_member(verb)
    return SILENT if first.head is None or first.dep.startswith("csubj") else INFINITIVE


def _kind_of_opener(node: Node) -> str:
    if node.head is None or not is_verb(node.head):
        return SILENT
    clause = first_member(node.head)
    if clause.head is None or node.lower in ("in", "order"):
        return SILENT
    if clause.dep in ("ccomp", "xcomp", "acl", "relcl", "csubj", "csubjpass", "pcomp"):
        if node.lower in ("that", "whether", "if"):
            return SILENT
    elif node.lower == "that" and (is_verb(clause.head) or node.head.children[0] is not node):
        return SILENT
    return SUBORDINATOR


def _opens_adverbial_clause(node: Node) -> bool:
    return (
        node.lower in SUBORDINATORS
        and node.head is not None
        and is_verb(node.head)
        and first_member(node.head).dep == "advcl"
    )


def _opens_a_main_clause(node: Node) -> bool:
    verb = node.head
    return (
        verb is not None
        and is_verb(verb)
        and node.i < (verb.child_in(SUBJECTS) or verb).i
        and all(child.kind == SILENT for child in verb.children if child.i < node.i)
    )


def _is_noun_after_all(node: Node) -> bool:
    if node.dep == "nummod":
        after = node.head is not None and node.head.i < node.i and node.head.tag != "$"
        if after:
            node.dep = "appos"
        return after
    if node.dep == "acomp" and node.tag in NOUN_TAGS and node.child("det"):
        node.dep = "attr"
        return True
    return False


def _is_floating(quantifier: Node) -> bool:
    """*They all left*."""
    return (
        quantifier.lower in ("all", "both", "each")
        and quantifier.dep in ("appos", "dep", "npadvmod")
        and not quantifier.children
    )


def _name(node: Node, kind: str) -> str:
    if kind == NOUN:
        return noun_name(node)
    if kind == VERB:
        return verb_name(node)
    if kind == PRONOUN:
        return pronoun_name(node)
    return {GENITIVE: "'s", INFINITIVE: "to"}.get(kind) or modifier_name(node, kind == ADVERB)


_UNINFLECTED = words("NN JJ RB IN VB CD PRP$")
# The common cases, which need no look at the word or its neighbours.
_SPECIAL_WORDS = (PRONOUNS | _NEGATIONS | {"please"}) - {"the", "a", "an"}
_PLAIN = {
    **{dep: {**dict.fromkeys(NOUN_TAGS, NOUN), "PRP": PRONOUN} for dep in _NOUN_PLACES - {"poss"}},
    **{dep: dict.fromkeys(NOUN_TAGS, NOUN) for dep in ("compound", "attr")},
    **{
        dep: dict.fromkeys(VERB_TAGS, VERB)
        for dep in ("ROOT", "ccomp", "xcomp", "advcl", "relcl", "acl", "pcomp")
    },
    **{dep: dict.fromkeys(VERB_TAGS, SILENT) for dep in ("aux", "auxpass")},
    "det": {"DT": SILENT},
    "cc": {"CC": SILENT},
    "amod": {"JJ": ADJECTIVE},
    "acomp": {"JJ": ADJECTIVE},
    "advmod": {"RB": ADVERB},
    "poss": {"PRP$": POSSESSIVE},
}
