"""Decides each word's kind, from its label first and its tag second."""

from collections.abc import Callable

from spacy_lfis.lexicon.operators import NOT
from spacy_lfis.lexicon.word_classes import DETERMINERS, PRONOUNS, SUBORDINATORS
from spacy_lfis.lexicon.words import words
from spacy_lfis.logic.kinds import (
    ADJECTIVE,
    ADVERB,
    ENTITIES,
    GENITIVE,
    INFINITIVE,
    NOUN,
    POSSESSIVE,
    PREPOSITION,
    PRONOUN,
    SILENT,
    SUBORDINATOR,
    VERB,
)
from spacy_lfis.logic.names import modifier_name, noun_name, pronoun_name, verb_name
from spacy_lfis.syntax.english import ADJECTIVE_TAGS, ADVERB_TAGS, NOUN_TAGS, PROPER_TAGS, VERB_TAGS
from spacy_lfis.syntax.shapes import first_member, has_subject, is_verb, object_of
from spacy_lfis.syntax.tree import Node, Tree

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
_FILLERS = words("please etc etc.")


def classify(tree: Tree) -> None:
    """Set each node's ``kind``, and make its ``lemma`` the predicate's name."""
    for node in tree.nodes:
        if node.kind:
            continue
        node.kind = _kind(node)
        if node.kind != SILENT:
            node.lemma = _name(node, node.kind)


def _kind(node: Node) -> str:
    if node.lower in NOT or (node.lower in _FILLERS and not node.children):
        return SILENT
    return _BY_LABEL.get(node.dep, _kind_by_tag)(node)


def _is_pronoun(node: Node) -> bool:
    """By the word, since taggers take *mine* for a noun. *The mine* is one."""
    if node.lower != "mine":
        return node.lower in PRONOUNS
    modifier = node.child_in(("det", "poss", "amod", "compound", "nummod"))
    return not (node.dep == "compound" or modifier)


def _kind_by_tag(node: Node) -> str:
    kind = _BY_TAG.get(node.tag, NOUN)
    if node.lower == "so" and node.head is not None and _is_idle(node, node.head):
        return SILENT
    if _is_floating(node):
        return SILENT
    if _is_pronoun(node) and node.tag not in PROPER_TAGS and kind != ADVERB:
        return PRONOUN
    if node.dep in _NOUN_PLACES or (node.dep == "attr" and node.child("det")):
        return kind if kind in (PRONOUN, VERB) else NOUN
    if kind == PREPOSITION:
        return _kind_of_preposition(node)
    if node.dep == "pcomp":
        return kind if kind in (PRONOUN, VERB) else NOUN
    if node.dep == "oprd" and node.tag == "VBN" and not node.child("aux"):
        return ADJECTIVE
    return kind


def _kind_of_determiner(node: Node) -> str:
    if node.tag in ("WP$", "PRP$"):
        return POSSESSIVE
    return SILENT if node.lower in DETERMINERS else ADJECTIVE


def _kind_of_case(node: Node) -> str:
    return GENITIVE if node.head is not None and node.head.dep in ("poss", "conj") else SILENT


def _kind_of_possessor(node: Node) -> str:
    if node.tag in ("PRP$", "WP$", "PRP") and not node.child("case"):
        return POSSESSIVE
    return _kind_by_tag(node)


def _kind_of_preposition(node: Node) -> str:
    if object_of(node):
        return PREPOSITION
    return SILENT if node.tag == "TO" else ADVERB


def _kind_of_adverb(node: Node) -> str:
    word, head = node.lower, node.head
    if node.tag == "WRB" and _opens_adverbial_clause(node):
        return SUBORDINATOR
    if node.tag in ("UH", "CC") or (word in DETERMINERS and word not in ("all", "that")):
        return SILENT
    if head is not None and _is_idle(node, head):
        return SILENT
    return ADJECTIVE if node.tag == "CD" else ADVERB


def _is_idle(adverb: Node, verb: Node) -> bool:
    """*So* as the opening conjunction, *all* away from its noun, and *only* in *not only*."""
    if adverb.lower == "only":
        near = (verb, *verb.children, *adverb.children)
        return any(word.lower == "not" and word.i == adverb.i - 1 for word in near)
    if adverb.lower in ("all", "both"):
        return is_verb(verb) or verb.dep in ("acomp", "attr")
    if adverb.lower != "so" or not is_verb(verb) or adverb.i > verb.i:
        return False
    return all(c.kind == SILENT for c in verb.children if c.i < adverb.i)


def _kind_of_adjective(node: Node) -> str:
    if node.lower in DETERMINERS or node.tag == "LS":
        return SILENT
    if node.dep == "nummod" and node.head and node.head.i < node.i and node.head.tag != "$":
        node.dep = "appos"  # "May 3", "room 12"
        return NOUN
    return ADJECTIVE


def _kind_before_a_noun(node: Node) -> str:
    if node.tag in NOUN_TAGS or node.tag in ("$", "FW", "SYM"):
        return _kind_by_tag(node)
    if node.tag == "PRP":
        node.dep = "appos"
        return PRONOUN
    return SILENT if node.lower in DETERMINERS else ADJECTIVE


def _kind_of_later_member(node: Node) -> str:
    partner = node.head.kind if node.head else ""
    kind = _BY_TAG.get(node.tag, NOUN)
    if object_of(node):
        return PREPOSITION
    is_progressive = node.tag == "VBG" and first_member(node).dep == "acomp" and node.children
    is_verbal = is_progressive or node.child("agent")
    if (
        partner in (ADJECTIVE, ADVERB)
        and not (has_subject(node) or is_verbal)
        and not node.child_in(("det", "dobj", "aux"))
    ):
        return partner
    if partner == POSSESSIVE and node.tag == "PRP$":
        return partner
    if _is_pronoun(node) and kind != ADVERB:
        return PRONOUN
    if partner in ENTITIES and (kind == ADJECTIVE or (kind == VERB and node.child("det"))):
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
        return SUBORDINATOR if _opens_a_verbless_clause(node) else SILENT
    clause = first_member(node.head)
    if clause.head is None or node.lower in ("in", "order"):
        return SILENT
    if clause.dep in ("ccomp", "xcomp", "acl", "relcl", "csubj", "csubjpass", "pcomp"):
        if node.lower in ("that", "whether", "if"):
            return SILENT
    elif node.lower == "that" and (is_verb(clause.head) or node.head.children[0] is not node):
        return SILENT
    return SUBORDINATOR


def _opens_a_verbless_clause(node: Node) -> bool:
    """*Stir until smooth*."""
    clause = node.head
    if clause is None or clause.dep != "advcl" or clause.tag not in ADJECTIVE_TAGS:
        return False
    return node.lower in SUBORDINATORS and is_verb(clause.head)


def _opens_adverbial_clause(node: Node) -> bool:
    return (
        node.lower in SUBORDINATORS
        and node.head is not None
        and is_verb(node.head)
        and first_member(node.head).dep == "advcl"
    )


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


_BY_LABEL: dict[str, Callable[[Node], str]] = {
    label: decide
    for labels, decide in {
        "intj preconj expl cc": lambda _: SILENT,
        "conj": _kind_of_later_member,
        "det predet": _kind_of_determiner,
        "aux auxpass": _kind_of_auxiliary,
        "mark": _kind_of_opener,
        "case": _kind_of_case,
        "poss": _kind_of_possessor,
        "prep agent": _kind_of_preposition,
        "advmod neg prt quantmod": _kind_of_adverb,
        "amod nummod acomp": _kind_of_adjective,
        "compound nmod": _kind_before_a_noun,
    }.items()
    for label in labels.split()
}
