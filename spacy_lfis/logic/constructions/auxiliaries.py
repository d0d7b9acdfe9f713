"""One shape for the verb group: all of it hangs on the main verb, and *have* makes no passive."""

from spacy_lfis.lexicon.complementation import OBJECT_AND_INFINITIVE, SUBJECT_CONTROL, TELLING
from spacy_lfis.lexicon.word_classes import FORMS_OF_HAVE
from spacy_lfis.lexicon.words import words
from spacy_lfis.syntax.editing import attach_all
from spacy_lfis.syntax.english import AUXILIARIES, VERB_TAGS
from spacy_lfis.syntax.rewrites import Rewrites
from spacy_lfis.syntax.shapes import infinitive_marker
from spacy_lfis.syntax.tree import Node, Tree
from spacy_lfis.syntax.verbs import object_share

AUXILIARY_GROUPS = Rewrites()

# Their passive keeps an object: "he's paid a wage", "it's called a wren".
_KEEP_AN_OBJECT = words("allow award charge deny fine grant owe call name consider deem term")
_KEEP_AN_INFINITIVE = words("mean determine prepare bind resolve set")
_ALSO_STATES = words("do finish")


@AUXILIARY_GROUPS.on("aux auxpass")
def dependents_of_an_auxiliary(node: Node, head: Node, tree: Tree) -> None:
    """*Didn't get invited*: what hangs on an auxiliary belongs to its verb."""
    if node.children:
        attach_all([child for child in node.children if child.dep not in ("conj", "cc")], head)


@AUXILIARY_GROUPS.on("aux auxpass", VERB_TAGS, FORMS_OF_HAVE | words("'s 'd 've ve"))
def perfect(node: Node, head: Node, tree: Tree) -> None:
    """*He's sold the car*, *she'd left*: the contraction is *has* or *had*."""
    others = [c for c in head.children if c.dep in AUXILIARIES and c.i > node.i]
    participle = others[0] if others else head
    if participle.tag not in ("VBN", "VBD") and participle.lower not in ("been", "got"):
        return
    if node.lower == "'s" and not others and node.dep == "auxpass" and not _is_active(head):
        return
    node.dep, node.lemma = "aux", "have"
    node.tag = "VBD" if node.lower == "'d" else node.tag
    participle.tag = "VBN"
    if not head.child_in(("auxpass", "agent")) and (subject := head.child("nsubjpass")):
        subject.dep = "nsubj"


def _is_active(participle: Node) -> bool:
    """Whether *'s* and the participle make a perfect, by what else the verb has."""
    lemma = participle.lemma
    if lemma in ("be", "get", "have", "become"):
        return True
    if participle.child("agent"):
        return False
    objects = [c for c in participle.children if c.dep in ("dobj", "dative") and c.tag != "IN"]
    if objects:
        return lemma not in _KEEP_AN_OBJECT or len(objects) > 1 or bool(participle.child("oprd"))
    subject = participle.child_in(("nsubj", "nsubjpass"))
    is_person = subject is not None and subject.lower in ("he", "she", "who")
    if clause := participle.child_in(("ccomp", "xcomp")):
        if infinitive_marker(clause):
            is_controlled = lemma in OBJECT_AND_INFINITIVE - words(
                "want like love wish promise need"
            )
            return lemma in SUBJECT_CONTROL - _KEEP_AN_INFINITIVE and not is_controlled
        return lemma not in TELLING and (is_person or clause.tag == "VBG")
    return lemma not in _ALSO_STATES and object_share(participle) < (45 if is_person else 25)
