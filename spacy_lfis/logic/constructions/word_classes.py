"""Words whose class in a form is not that of their tag."""

from spacy_lfis.lexicon.words import words
from spacy_lfis.syntax.english import OF_VERBS_ONLY, PREMODIFIERS, SUBJECTS, VERB_TAGS
from spacy_lfis.syntax.lemmas import known_lemma, lemma_of
from spacy_lfis.syntax.rewrites import Rewrites
from spacy_lfis.syntax.tree import Node, Tree

WORD_CLASSES = Rewrites()

_SIGNS_OF_A_VERB = SUBJECTS | OF_VERBS_ONLY
_NEVER_ORDERED = words("hope trust wish reckon presume gather bet suspect doubt")


@WORD_CLASSES.on("nsubj nsubjpass dobj pobj attr compound poss", VERB_TAGS)
def noun_by_its_place(node: Node, head: Node, tree: Tree) -> None:
    """*During cooking/VBG*: a word in a noun's place, with nothing that a verb would have."""
    if node.child_in(_SIGNS_OF_A_VERB):
        return
    if node.tag == "VBG" and head.lower in ("for", "by", "without", "like") and not node.children:
        return
    is_bare = not node.children and (node.tag == "VBG" or node.dep == "pobj")
    is_likely = (
        is_bare or node.child_in(PREMODIFIERS) or any(c.lower == "of" for c in node.children)
    )
    if is_likely and (known_lemma(node.lower, "noun") or node.child_in(PREMODIFIERS)):
        node.tag = "NNS" if node.tag == "VBZ" else "NN"
        node.lemma = lemma_of(node.lower, node.tag)


@WORD_CLASSES.on("ROOT", ["VB"], _NEVER_ORDERED)
def statement_with_no_subject(node: Node, head: Node, tree: Tree) -> None:
    """*Trust all is well* leaves out *I*, and orders nothing."""
    if node is tree.nodes[0] and node.child("ccomp") and not node.child("dobj"):
        node.tag = "VBP"
