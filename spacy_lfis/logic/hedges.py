"""Words and phrases that keep a clause from being claimed: *perhaps*, *subject to approval*."""

from spacy_lfis.lexicon import operators
from spacy_lfis.lexicon.verbs import REPORTS
from spacy_lfis.lexicon.words import words
from spacy_lfis.syntax.shapes import first_word, has_subject, is_verb, object_of
from spacy_lfis.syntax.tree import Node, Tree

_SOURCES = REPORTS | words("report study poll survey source police official expert lawsuit")
_RECOUNTING = words("tell see put describe remember")


def is_hedge(word: Node) -> bool:
    """An adverb such as *perhaps*, also in *hardly ever*, *all but* and *almost full*."""
    if word.lower == "but":
        return word.dep == "advmod" and first_word(word).lower == "all"
    if word.lower in ("ever", "never", "speaking") or word.dep == "acomp":
        return any(child.lower in operators.HEDGES for child in word.children)
    return word.lower in operators.HEDGES and not object_of(word)


def is_frame(word: Node, verb: Node, is_future: bool) -> bool:
    """A phrase that names a source, a condition or a fiction, in which alone the clause holds."""
    if not word.children or word.dep not in ("prep", "advcl", "advmod", "dep"):
        return False
    opener, is_fronted = word.children[0].lower, word.i < verb.i
    if word.lower in operators.CONDITIONAL_PREPOSITIONS:
        return True
    if word.lower in ("permitting", "willing"):
        return has_subject(word) and not word.child("dobj")  # "Weather permitting"
    if word.lemma in _RECOUNTING:
        return opener == "as" and (word.child("dobj") or word).lower == "it"  # "As Bo tells it"
    if word.lower == "long":
        return opener in ("so", "as") and word.child("advcl") is not None
    if opener in operators.CONDITIONALS and not is_verb(word):
        return is_fronted or is_future  # "If necessary", unlike "is good, if slow"
    noun = object_of(word)
    return noun is not None and _is_framing_noun(word.lower, noun, is_fronted, is_future)


def _is_framing_noun(preposition: str, noun: Node, is_fronted: bool, is_future: bool) -> bool:
    phrase = preposition, noun.lower
    if preposition == "according_to":
        return is_fronted or noun.lower not in ("plan", "schedule") or bool(noun.children)
    if is_future and phrase in operators.PROVISOS:
        return True
    if phrase in operators.CONDITION_NOUNS:
        is_particular = noun.lower == "case" and noun.child_in(("det", "poss"))
        return not is_particular and any(child.i > noun.i for child in noun.children)
    if preposition != "in" or not is_fronted:
        is_imagined = preposition == "in" and noun.lemma in operators.IMAGINED
        return is_imagined or (is_fronted and phrase == ("on", "paper"))
    is_another = operators.QUANTIFIERS.get(first_word(noun).lower) == "a"
    return noun.lemma in operators.FICTIONS or (is_another and noun.lemma in operators.WORLDS)


def names_its_source(tree: Tree) -> bool:
    """A headline such as *Police: driver fled*."""
    is_label = any(word.before == ":" for word in tree.nodes[1:3])
    return is_label and tree.nodes[0].lower.removesuffix("s") in _SOURCES
