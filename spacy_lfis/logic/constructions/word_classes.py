"""Words whose class in a form is not that of their tag."""

from spacy_lfis.syntax.editing import attach
from spacy_lfis.syntax.english import OF_VERBS_ONLY, PREMODIFIERS, SUBJECTS, VERB_TAGS, words
from spacy_lfis.syntax.lemmas import known_lemma, lemma_of
from spacy_lfis.syntax.rewrites import Rewrites
from spacy_lfis.syntax.tree import Node, Tree
from spacy_lfis.syntax.verbs import COPULAS, GERUND_TAKING

WORD_CLASSES = Rewrites()

_SIGNS_OF_A_VERB = SUBJECTS | OF_VERBS_ONLY
_FULL_VERBS = (COPULAS | GERUND_TAKING) - {"be", "get"}
_NEVER_ORDERED = words("hope trust wish reckon presume gather bet suspect doubt")
_INTERJECTIONS = words("mhm mm hm hmm yep yeah nope uh um oh wow lol haha hi hey hello please")


@WORD_CLASSES.on("nsubj nsubjpass dobj pobj attr compound poss", VERB_TAGS)
def noun_by_its_place(node: Node, head: Node, tree: Tree) -> None:
    """*During cooking/VBG*: a word in a noun's place, with nothing that a verb would have."""
    if node.child_in(_SIGNS_OF_A_VERB):
        return
    if node.tag == "VBG" and head.lower in ("for", "by", "without", "like") and not node.children:
        return
    is_likely = node.tag == "VBG" or node.dep == "pobj" or node.child_in(("det", "poss", "amod"))
    if is_likely and (known_lemma(node.lower, "noun") or node.child_in(PREMODIFIERS)):
        node.tag = "NNS" if node.tag == "VBZ" else "NN"
        node.lemma = lemma_of(node.lower, node.tag)


@WORD_CLASSES.on("ROOT npadvmod dep appos advmod ccomp advcl parataxis", words=_INTERJECTIONS)
def interjection(node: Node, head: Node, tree: Tree) -> None:
    if not node.child_in(_SIGNS_OF_A_VERB | PREMODIFIERS):
        node.tag = "UH"


@WORD_CLASSES.on("ROOT conj ccomp advcl relcl parataxis", words=["wan"])
def wanna(node: Node, head: Node, tree: Tree) -> None:
    """The tokenizer cuts *wanna* into *wan* and *na*."""
    following = tree.next(node)
    if following is not None and following.lower == "na":
        node.tag, node.lemma = "VBP", "want"


@WORD_CLASSES.on("ROOT", ["VB"], _NEVER_ORDERED)
def statement_with_no_subject(node: Node, head: Node, tree: Tree) -> None:
    """*Trust all is well* leaves out *I*, and orders nothing."""
    if node is tree.nodes[0] and node.child("ccomp") and not node.child("dobj"):
        node.tag = "VBP"


@WORD_CLASSES.on("aux auxpass", VERB_TAGS - {"MD"})
def verb_that_is_no_auxiliary(node: Node, head: Node, tree: Tree) -> None:
    """*Has been saying* is no passive, and nor are *looks browned* and *enjoyed working*."""
    lemma = lemma_of(node.lower, node.tag)
    if lemma in _FULL_VERBS and node.i < head.i:
        outside = [child for child in head.children if child.i < node.i or child.dep == "conj"]
        is_verbal = head.tag == "VBG" or head.child("agent") or lemma not in COPULAS
        attach(head, node, "xcomp" if is_verbal else "acomp")
        node.lemma = lemma
        for child in outside:
            attach(child, node, "nsubj" if child.dep == "nsubjpass" else child.dep)
    elif head.tag == "VBG":
        node.dep = "aux"
