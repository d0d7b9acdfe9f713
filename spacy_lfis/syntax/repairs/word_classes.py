"""Words with the wrong tag. Where tag and label disagree, the label is right more often."""

from spacy_lfis.syntax.editing import attach, attach_all
from spacy_lfis.syntax.english import (
    ADJECTIVE_TAGS,
    ADVERB_TAGS,
    AUXILIARIES,
    COMMON_TAGS,
    DAY_WORDS,
    NOUN_TAGS,
    PREMODIFIERS,
    PROPER_TAGS,
    SUBJECTS,
    VERB_TAGS,
    words,
)
from spacy_lfis.syntax.lemmas import known_lemma, lemma_of
from spacy_lfis.syntax.rewrites import Rewrites
from spacy_lfis.syntax.shapes import has_subject, is_verb
from spacy_lfis.syntax.tree import Node, Tree
from spacy_lfis.syntax.words import make_common
from spacy_lfis.wordnet.lexicon import lexicon

WORD_CLASSES = Rewrites()

_OF_VERBS_ONLY = SUBJECTS | AUXILIARIES | words("dobj dative prt agent")
_PLACE_ADVERBS = words(
    "indoors outdoors upstairs downstairs abroad overseas online home downtown ashore aboard "
    "overnight here there"
)


def make_verb(node: Node) -> None:
    lemma = known_lemma(node.lower, "verb") or lemma_of(node.lower, "VBD")
    if node.lower == lemma:
        node.tag = "VBP" if has_subject(node) and not node.child_in(AUXILIARIES) else "VB"
    elif node.lower.endswith("ing"):
        node.tag = "VBG"
    elif node.lower.endswith("s"):
        node.tag = "VBZ"
    else:
        node.tag = "VBN" if node.child_in(AUXILIARIES) else "VBD"
    node.lemma = lemma


def verb_share(node: Node) -> int:
    """How often, in percent, the word's lemma is a verb; -1 if the word is no form of a verb."""
    return lexicon().verb_share.get(known_lemma(node.lower, "verb") or "", -1)


@WORD_CLASSES.on(
    "ROOT conj ccomp xcomp advcl relcl acl pcomp csubj parataxis dep",
    NOUN_TAGS | ADJECTIVE_TAGS | {"IN", "RB", "UH"},
)
def verb_by_its_place(node: Node, head: Node, tree: Tree) -> None:
    """*The float rises and then sinks/NNS*: a word with a verb's dependents or partner."""
    if node.child("det") or (
        node.dep in ("ccomp", "advcl")
        and not node.child_in(AUXILIARIES)
        and not node.child("dobj")
        and node.tag in ADJECTIVE_TAGS
    ):
        return
    has_dependents = node.child_in(_OF_VERBS_ONLY) is not None
    has_place = node.tag in COMMON_TAGS and (
        node.dep == "relcl" or (node.dep == "conj" and is_verb(head) and head.dep != "amod")
    )
    if has_dependents or (has_place and not node.child_in(PREMODIFIERS)):
        small_clause = node.dep == "ccomp" and node.child_in(_OF_VERBS_ONLY - SUBJECTS) is None
        if verb_share(node) >= (30 if small_clause else 0):
            make_verb(node)


@WORD_CLASSES.on("nsubj nsubjpass dobj pobj attr compound poss", VERB_TAGS)
def noun_by_its_place(node: Node, head: Node, tree: Tree) -> None:
    """*During cooking/VBG*: a word in a noun's place, with nothing that a verb would have."""
    if node.child_in(_OF_VERBS_ONLY):
        return
    if known_lemma(node.lower, "noun") or node.child_in(PREMODIFIERS) or node.dep == "compound":
        plural = node.tag == "VBZ"
        node.tag = "NNS" if plural else "NN"
        node.lemma = lemma_of(node.lower, node.tag)


@WORD_CLASSES.on("compound", PROPER_TAGS)
def capital_of_the_first_word(node: Node, head: Node, tree: Tree) -> None:
    """*Crop/NNP yields fell*."""
    if node is tree.nodes[0] and head.tag in COMMON_TAGS and head.text.islower():
        following = tree.next(node)
        if following is not None and following.text.islower() and node.text.istitle():
            make_common(node)


@WORD_CLASSES.on("dobj npadvmod attr", NOUN_TAGS, _PLACE_ADVERBS)
def adverb_of_place(node: Node, head: Node, tree: Tree) -> None:
    """*Stay indoors/NNS*."""
    if not node.child_in(PREMODIFIERS) and not (node.lower == "home" and head.lemma == "leave"):
        node.tag, node.dep, node.lemma = "RB", "advmod", node.lower


@WORD_CLASSES.on("advmod", ADVERB_TAGS | NOUN_TAGS, DAY_WORDS)
def day_word(node: Node, head: Node, tree: Tree) -> None:
    """*Tomorrow* is a noun."""
    node.tag, node.dep = "NN", "npadvmod"


@WORD_CLASSES.on("ROOT", COMMON_TAGS)
def verb_in_a_noun_run(node: Node, head: Node, tree: Tree) -> None:
    """*Adult frogs breathe/NN*: a sentence with no verb, whose nouns hide one."""
    if not tree.marks or tree.marks[-1].text != "." or tree.marks[-1].i < tree.nodes[-1].i:
        return
    run = sorted(
        (word for word in node.subtree() if word.i <= node.i and word.tag in NOUN_TAGS),
        key=lambda word: word.i,
    )
    pairs = [
        (subject, verb)
        for subject, verb in zip(run, run[1:], strict=False)
        if verb.i == subject.i + 1
        and verb.tag in COMMON_TAGS
        and (subject.tag[-1] == "S") != (verb.tag == "NNS")
        and verb_share(verb) >= 10
    ]
    if not pairs or any(word.tag in ("VBZ", "VBP", "VBD", "MD") for word in tree.nodes):
        return
    subject, verb = max(pairs, key=lambda pair: verb_share(pair[1]))
    before = [word for word in tree.nodes if word.i < subject.i and word.head in (node, verb)]
    if verb is not node:
        attach(node, verb, "dobj")
    attach(subject, verb, "nsubj")
    attach_all([word for word in before if word.dep in PREMODIFIERS], subject)
    attach_all([word for word in before if word.dep not in PREMODIFIERS], verb)
    make_verb(verb)
