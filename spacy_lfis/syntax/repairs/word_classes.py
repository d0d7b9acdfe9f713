"""Words with the wrong tag. Where tag and label disagree, the label is right more often."""

import re

from spacy_lfis.lexicon.words import lexicon
from spacy_lfis.syntax.editing import attach_all
from spacy_lfis.syntax.english import (
    AUXILIARIES,
    COMMON_TAGS,
    NOUN_SUBJECTS,
    NOUN_TAGS,
    PARTICLES,
    PREMODIFIERS,
    PROPER_TAGS,
    SUBJECTS,
    SUBORDINATORS,
    words,
)
from spacy_lfis.syntax.lemmas import is_listed, known_lemma, lemma_of
from spacy_lfis.syntax.rewrites import Rewrites
from spacy_lfis.syntax.shapes import first_word, has_full_stop, is_verb
from spacy_lfis.syntax.tree import Node, Tree
from spacy_lfis.syntax.verbs import COPULAS
from spacy_lfis.syntax.words import make_common

WORD_CLASSES = Rewrites()

_PLACE_ADVERBS = words(
    "indoors outdoors upstairs downstairs abroad overseas online home downtown ashore aboard "
    "overnight here there daily weekly monthly"
)
_PREDICATES = words("acomp attr oprd xcomp ccomp prt")
_RANK = re.compile(r"second|third|(four|fif|six|seven|eigh|nin|ten|\d+)th")
_SAME_IN_THE_PAST = words("read put cut set hit hurt let shut quit cost beat spread split burst")
_ADJECTIVES_BEFORE_A_NOUN = words(
    "adult average chemical chief concrete female future giant human liquid male maximum minimum "
    "native official public rival secret solid standard teenage total"
)
_DEGREES = words("better worse best")
_NEED_A_PREDICATE = words("be remain seem become sound smell taste feel")
_ADVERBS_AFTER_COPULAS = (
    PARTICLES
    | _PLACE_ADVERBS
    | words(
        "still just only so much more most less long far near first next then now well "
        "enough inside outside above below early late later very ago"
    )
)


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


@WORD_CLASSES.on("advmod", ["RB", "RBR", "RBS", "JJ", "JJR"])
def adjective_taken_for_an_adverb(node: Node, head: Node, tree: Tree) -> None:
    """*Sounds better/RBR*, *remained flat/RB*, *paint it green/RB*."""
    if not is_verb(head) or node.i < head.i or node.before or head.child_in(_PREDICATES):
        return
    is_adjective = node.lower in _DEGREES or known_lemma(node.lower, "adj") is not None
    if _RANK.fullmatch(node.lower) and head.lemma not in _NEED_A_PREDICATE:
        return
    if not is_adjective or node.lower in _ADVERBS_AFTER_COPULAS or node.lower.endswith("ly"):
        return
    is_only_adjective = known_lemma(node.lower, "adv") is None and node.tag != "RBR"
    is_copula = head.lemma in (COPULAS if node.lower in _DEGREES else _NEED_A_PREDICATE)
    needs_one = is_copula and not head.child_in(("dobj", "prep", "expl"))
    if is_only_adjective or needs_one or (node.tag == "JJ" and head.child("dobj")):
        node.tag = "JJR" if node.lower in _DEGREES or node.tag[-1] == "R" else "JJ"
        node.dep = "oprd" if head.child("dobj") else "acomp"


@WORD_CLASSES.on("acomp", ["JJR", "RBR"], words("better faster harder longer"))
def adverb_taken_for_an_adjective(node: Node, head: Node, tree: Tree) -> None:
    """*Works better/JJR*."""
    if is_verb(head) and head.lemma not in COPULAS and not head.child_in(("dobj", "auxpass")):
        node.tag, node.dep = "RBR", "advmod"
        attach_all([child for child in node.children if child.dep == "prep"], head)


@WORD_CLASSES.on("amod acomp", ["JJ"])
def comparative_tagged_as_a_positive(node: Node, head: Node, tree: Tree) -> None:
    """*A heavier/JJ load*."""
    if node.lower.endswith(("er", "est")) and not is_listed(node.lower, "adj"):
        node.tag = "JJR" if known_lemma(node.lower, "adj") else "JJ"


@WORD_CLASSES.on("nsubj nsubjpass", PROPER_TAGS)
def capital_of_a_plural(node: Node, head: Node, tree: Tree) -> None:
    """*Hackers/NNP broke in*."""
    lemma = known_lemma(node.lower, "noun") if node is tree.nodes[0] else None
    if lemma not in (None, node.lower) and lemma in lexicon().common_nouns and head.tag != "VBZ":
        node.tag, node.lemma = "NNS", lemma or node.lower


@WORD_CLASSES.on("compound nsubj dobj pobj", ["NN"])
def plural_tagged_as_a_singular(node: Node, head: Node, tree: Tree) -> None:
    """*Emissions/NN data*."""
    if node.lower.endswith("s") and node.lower not in lexicon().common_nouns:
        if (lemma := lemma_of(node.lower, "NNS")) in lexicon().common_nouns:
            node.tag, node.lemma = "NNS", lemma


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
    is_absolute = node.dep == "advcl" and first_word(node).lower not in SUBORDINATORS
    if has_full_stop(tree) and not is_absolute and not node.child_in(AUXILIARIES | {"agent"}):
        subject = node.child_in(NOUN_SUBJECTS) if node.head is None else node.child("nsubj")
        if subject is not None:
            node.tag, subject.dep = "VBD", "nsubj"


@WORD_CLASSES.on("ROOT", ["VB", "VBP"], _SAME_IN_THE_PAST)
def past_tense_with_no_ending(node: Node, head: Node, tree: Tree) -> None:
    """*Ada read/VBP a novel*: the present would be *reads*."""
    subject = node.child("nsubj")
    if subject is not None and not subject.child("conj") and not node.child_in(AUXILIARIES):
        if subject.tag in ("NN", "NNP") or subject.lower in ("he", "she", "it"):
            node.tag = "VBD"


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


@WORD_CLASSES.on("compound", ["NN"], _ADJECTIVES_BEFORE_A_NOUN)
def adjective_that_is_also_a_noun(node: Node, head: Node, tree: Tree) -> None:
    """*Liquid/NN methane*."""
    if not node.children:
        node.tag, node.dep = "JJ", "amod"


@WORD_CLASSES.on("compound nsubj", ["JJ"])
def plural_taken_for_an_adjective(node: Node, head: Node, tree: Tree) -> None:
    """*Dogs/JJ chase cats*."""
    lemma = known_lemma(node.lower, "noun")
    if lemma is not None and lemma != node.lower and not known_lemma(node.lower, "adj"):
        node.tag, node.lemma = "NNS", lemma
