"""What each predicate is called."""

from spacy_lfis.lexicon.word_classes import QUANTITY_WORDS
from spacy_lfis.lexicon.words import lexicon, words
from spacy_lfis.syntax.english import PROPER_TAGS, VERB_TAGS
from spacy_lfis.syntax.lemmas import MISREAD_FORMS, is_its_own_lemma, known_lemma
from spacy_lfis.syntax.tree import Node

_AS_WRITTEN = QUANTITY_WORDS | words(
    "data media people customs goods means thanks further later pants jeans trousers sunglasses "
    "belongings scissors"
)
_NOUNS, _VERBS = MISREAD_FORMS["noun"], MISREAD_FORMS["verb"]
_DEGREES = {"better": "good", "best": "good", "worse": "bad", "worst": "bad"}
_ADVERBS = {"good": "well", "bad": "badly"}
_PRONOUNS = {"i": "I", "'s": "us", "'em": "them"}


def noun_name(node: Node) -> str:
    """The lemma, in lower case unless the noun is a name: *geese* gives ``goose``."""
    word = node.lower
    if node.tag in PROPER_TAGS:
        return _proper_name(node)
    if "_" in word:
        return node.lemma
    if word in _NOUNS:
        return _NOUNS[word]
    if word in _AS_WRITTEN or node.tag in VERB_TAGS or is_its_own_lemma(word):
        return word
    if not word[0].isalpha() or "/" in word:
        return word
    if node.lemma.lower() not in lexicon().common_nouns and node.tag == "NNS":
        return known_lemma(word, "noun") or node.lemma.lower()
    return node.lemma.lower()


def verb_name(node: Node) -> str:
    """The lemma, corrected where the lemmatizer gave a verb that WordNet lacks."""
    lemma = _VERBS.get(node.lower) or node.lemma.lower()
    if lemma.isalpha() and lemma not in lexicon().verb_share and node.tag != "MD":
        return known_lemma(node.lower, "verb") or lemma
    return lemma


def pronoun_name(node: Node) -> str:
    """The pronoun as written, in lower case but for *I*."""
    return _PRONOUNS.get(node.lower, node.lower)


def modifier_name(node: Node, is_adverb: bool) -> str:
    """Comparatives and superlatives take the base form."""
    word = node.lower
    if node.tag not in ("JJR", "JJS", "RBR", "RBS") or word in _AS_WRITTEN:
        return word
    if word in _DEGREES:
        return _ADVERBS[_DEGREES[word]] if is_adverb else _DEGREES[word]
    return known_lemma(word, "adj") or ("soon" if word == "sooner" else word)


def _proper_name(node: Node) -> str:
    """Each of *the Romans* is a Roman, but *the Netherlands* has no singular."""
    if "_" in node.text:
        return node.lemma
    if node.tag == "NNPS" and node.text.islower():
        return known_lemma(node.lower, "noun") or node.text
    is_plural = node.tag == "NNPS" and node.lower not in lexicon().plural_nouns
    if is_plural and known_lemma(node.lower, "noun") == node.lower[:-1]:
        return node.text[:-1]
    return node.text
