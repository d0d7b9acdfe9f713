"""Words with the wrong tag. Where tag and label disagree, the label is right more often."""

from spacy_lfis.lexicon.words import lexicon
from spacy_lfis.syntax.english import (
    ADVERB_TAGS,
    AUXILIARIES,
    COMMON_TAGS,
    NOUN_SUBJECTS,
    NOUN_TAGS,
    PREMODIFIERS,
    PROPER_TAGS,
    SUBJECTS,
    words,
)
from spacy_lfis.syntax.lemmas import known_lemma
from spacy_lfis.syntax.rewrites import Rewrites
from spacy_lfis.syntax.shapes import has_full_stop
from spacy_lfis.syntax.tree import Node, Tree
from spacy_lfis.syntax.verbs import COPULAS
from spacy_lfis.syntax.words import make_common

WORD_CLASSES = Rewrites()

_PLACE_ADVERBS = words(
    "indoors outdoors upstairs downstairs abroad overseas online home downtown ashore aboard "
    "overnight here there daily weekly monthly"
)
_PREDICATES = words("acomp attr dobj xcomp prt")


@WORD_CLASSES.on("compound", PROPER_TAGS)
def capital_of_the_first_word(node: Node, head: Node, tree: Tree) -> None:
    """*Crop/NNP yields fell*."""
    if node is tree.nodes[0] and head.tag in COMMON_TAGS and head.text.islower():
        following = tree.next(node)
        if following is not None and following.text.islower() and node.text.istitle():
            make_common(node)


@WORD_CLASSES.on("dobj npadvmod", NOUN_TAGS | {"JJ", "RB"}, _PLACE_ADVERBS)
def adverb_taken_for_a_noun(node: Node, head: Node, tree: Tree) -> None:
    """*Stay indoors/NNS*."""
    if not node.child_in(PREMODIFIERS) and not (node.lower == "home" and head.lemma == "leave"):
        node.tag, node.dep, node.lemma = "RB", "advmod", node.lower


@WORD_CLASSES.on("acl relcl", ["VBD"])
def participle_on_a_noun(node: Node, head: Node, tree: Tree) -> None:
    """*A vessel used/VBD for storage*: with no subject it cannot be finite."""
    if not node.child_in(SUBJECTS | {"dobj", "expl"}):
        node.tag = "VBN"


@WORD_CLASSES.on("advmod", ADVERB_TAGS, words("better worse best"))
def adjective_after_a_copula(node: Node, head: Node, tree: Tree) -> None:
    """*Sounds better/RBR*."""
    if head.lemma in COPULAS and head.i < node.i and not head.child_in(_PREDICATES):
        node.tag, node.dep = "JJR", "acomp"


@WORD_CLASSES.on("compound amod attr acomp", PROPER_TAGS)
def adjective_in_capitals(node: Node, head: Node, tree: Tree) -> None:
    """*The BEST/NNP photographer*."""
    if len(node.text) > 3 and node.text.isupper() and head.tag not in PROPER_TAGS:
        lemma = known_lemma(node.lower, "adj")
        if lemma is not None and not (node.dep == "attr" and node.children):
            node.tag = "JJ" if lemma == node.lower else "JJS"
            node.dep, node.lemma = "acomp" if node.dep in ("attr", "acomp") else "amod", lemma


@WORD_CLASSES.on("ROOT conj advcl relcl parataxis", ["VBN"])
def past_tense(node: Node, head: Node, tree: Tree) -> None:
    """*All of the dogs barked/VBN.* Without the full stop it may be a headline's passive."""
    if has_full_stop(tree) and not node.child_in(AUXILIARIES | {"agent"}):
        subject = node.child_in(NOUN_SUBJECTS) if node.head is None else node.child("nsubj")
        if subject is not None:
            node.tag, subject.dep = "VBD", "nsubj"


@WORD_CLASSES.on("conj", ["VBD", "VBN"], ["lay"])
def lay_after_an_infinitive(node: Node, head: Node, tree: Tree) -> None:
    """*Plans to close plants and lay/VBD off staff*: not the past of *lie*."""
    if head.tag == "VB" and not node.child_in(SUBJECTS | AUXILIARIES):
        node.tag, node.lemma = "VB", "lay"


@WORD_CLASSES.on("compound attr", ["NN"])
def adjective_taken_for_a_noun(node: Node, head: Node, tree: Tree) -> None:
    """*A greasy/NN spoon*: the dictionary has no such noun."""
    if node.lower not in lexicon().common_nouns and not node.child_in(PREMODIFIERS):
        if known_lemma(node.lower, "adj") and not known_lemma(node.lower, "noun"):
            node.tag, node.dep = "JJ", "amod" if node.dep == "compound" else "acomp"


@WORD_CLASSES.on("compound nsubj", ["JJ"])
def plural_taken_for_an_adjective(node: Node, head: Node, tree: Tree) -> None:
    """*Dogs/JJ chase cats*."""
    lemma = known_lemma(node.lower, "noun")
    if lemma is not None and lemma != node.lower and not known_lemma(node.lower, "adj"):
        node.tag, node.lemma = "NNS", lemma
