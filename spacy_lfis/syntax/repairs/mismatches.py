"""A tag and a label that contradict each other, from a parser that chooses each on its own."""

from spacy_lfis.syntax.editing import attach, attach_all
from spacy_lfis.syntax.english import (
    ADJECTIVE_TAGS,
    AUXILIARIES,
    CLAUSE_ADVERBS,
    COMMON_TAGS,
    NOMINAL_TAGS,
    NOUN_TAGS,
    PREMODIFIERS,
    PROPER_TAGS,
    SUBJECTS,
    VERB_TAGS,
    words,
)
from spacy_lfis.syntax.lemmas import known_lemma, lemma_of
from spacy_lfis.syntax.repairs.hidden_verbs import make_verb, verb_share
from spacy_lfis.syntax.rewrites import Rewrites
from spacy_lfis.syntax.shapes import (
    first_word,
    has_subject,
    is_stranded,
    is_time,
    is_verb,
    last_word,
)
from spacy_lfis.syntax.tree import Node, Tree
from spacy_lfis.syntax.verbs import NAMING, needs_object, object_share

MISMATCHES = Rewrites()

_OF_PEOPLES = ("ish", "ese", "an", "i", "ic", "ch", "ek", "ss", "ist", "im", "u")
_BE = words("be am is are was were been 's 're 'm")
_PREDICATES = words("attr acomp expl ccomp xcomp")
_PREPOSITIONS = words("according concerning regarding pending")
_RANKED_VERBS = words("like love enjoy hate fear miss need want use value admire trust know")
_RESULT_VERBS = words("paint dye stain spray colour color keep make leave turn wipe sand get")


@MISMATCHES.on("amod", COMMON_TAGS)
def noun_labelled_an_adjective(node: Node, head: Node, tree: Tree) -> None:
    """*Lymph/amod nodes*: the dictionary has no such adjective."""
    if head.tag in NOUN_TAGS and node.i < head.i and not node.child_in(("advmod", "conj")):
        if known_lemma(node.lower, "noun") and not known_lemma(node.lower, "adj"):
            node.dep = "compound"


@MISMATCHES.on("amod compound nmod", ADJECTIVE_TAGS)
def adjective_of_a_name(node: Node, head: Node, tree: Tree) -> None:
    """*The Last/JJ Judgment*. That of *the Irish President* has its capital anyway."""
    following = tree.next(node)
    if following is None or following.tag not in PROPER_TAGS or not node.text.istitle():
        return
    if node is not tree.nodes[0] and not node.before and not node.lower.endswith(_OF_PEOPLES):
        node.tag, node.dep, node.lemma = "NNP", "compound", node.text


@MISMATCHES.on("acomp", ["VBN", "VBG"])
def participle_labelled_an_adjective(node: Node, head: Node, tree: Tree) -> None:
    """*Is overstating/acomp it*, *are to be replanted/acomp*."""
    if head.lemma != "be" or node.i < head.i or head.child_in(("attr", "expl")):
        return
    if node.child_in(AUXILIARIES):
        node.dep = "xcomp"
    elif node.child_in(("dobj", "agent", "prt")) or not known_lemma(node.lower, "adj"):
        _make_auxiliary(head, node)


@MISMATCHES.on("advmod prep xcomp", ["VBG"])
def progressive_under_another_label(node: Node, head: Node, tree: Tree) -> None:
    """*It is resembling/advmod a horse*. Only a noun can be a gerund: *my job is selling*."""
    subject = head.child("nsubj")
    if head.lemma != "be" or head.i + 1 != node.i or node.before or node.child_in(SUBJECTS):
        return
    if (
        subject is None
        or node.lower in _PREPOSITIONS
        or (node.dep == "xcomp" and subject.tag != "PRP")
    ):
        return
    if target := head.child("attr") or node.child("pobj"):
        attach(target, node, "dobj")
    _make_auxiliary(head, node)


@MISMATCHES.on("amod", ["VBG"])
def progressive_before_its_object(node: Node, head: Node, tree: Tree) -> None:
    """*Is inviting/amod cartoonists*."""
    be = head.head
    if head.dep != "attr" or be is None or be.lemma != "be" or tree.previous(node) is not be:
        return
    node.lemma = lemma_of(node.lower, "VBG")
    if needs_object(node) and not be.child("expl"):
        attach(head, node, "dobj")
        _make_auxiliary(be, node)


@MISMATCHES.on("ROOT conj ccomp advcl acl relcl parataxis xcomp", VERB_TAGS, _BE)
def auxiliary_labelled_a_verb(node: Node, head: Node, tree: Tree) -> None:
    """*Said he is/ccomp alarmed/ccomp*: *be* has no predicate, and a participle follows."""
    participle = tree.next(node)
    while participle is not None and _can_stand_in_a_verb_group(participle):
        participle = tree.next(participle)
    if participle is None or participle.tag not in ("VBN", "VBG") or node.child_in(_PREDICATES):
        return
    is_loose = participle.head is not node or participle.dep in ("advcl", "dep")
    if is_loose and participle.dep != "amod" and not participle.child("auxpass"):
        if participle.dep != "ROOT" and not participle.dep.startswith("csubj"):
            attach(participle, node, "dep")
            _make_auxiliary(node, participle)


def _can_stand_in_a_verb_group(word: Node) -> bool:
    is_adverb = word.lower in CLAUSE_ADVERBS or word.lower.endswith("ly")
    return word.dep == "neg" or (word.dep == "advmod" and is_adverb)


def _make_auxiliary(be: Node, participle: Node) -> None:
    is_passive = participle.tag == "VBN"
    attach(be, participle, "auxpass" if is_passive else "aux")
    attach_all(be.children, participle)
    participle.lemma = lemma_of(participle.lower, participle.tag)
    if is_passive and (subject := participle.child("nsubj")):
        subject.dep = "nsubjpass"


@MISMATCHES.on("pobj", ["VBG"])
def gerund_labelled_a_noun(node: Node, head: Node, tree: Tree) -> None:
    """*With Ann/compound scoring/pobj twice*."""
    subject = node.child("compound")
    if subject is not None and subject.tag in NOUN_TAGS and last_word(node) is not node:
        attach_all([child for child in node.children if child.i < subject.i], subject)
        subject.dep, node.dep = "nsubj", "pcomp"


@MISMATCHES.on("pobj", NOMINAL_TAGS)
def object_of_a_verb_labelled_a_prepositions(node: Node, head: Node, tree: Tree) -> None:
    """*A film subtitled Hope/pobj*."""
    if not is_verb(head) or head.dep in ("prep", "agent") or node.i < head.i:
        return
    word = tree.previous(first_word(node))
    if word is not None and is_stranded(word):
        attach(node, word, "pobj")
    elif head.lower == "following" and head.dep == "advcl":
        head.dep = "prep"
    elif not head.child("dobj") and not is_time(node):
        node.dep = "oprd" if head.tag == "VBN" and not head.child("aux") else "dobj"


@MISMATCHES.on("nsubj", NOMINAL_TAGS)
def subject_of_an_object(node: Node, head: Node, tree: Tree) -> None:
    """*Elected him/nsubj president/dobj*."""
    verb = head.head
    if head.dep == "dobj" and not is_verb(head) and verb is not None and verb.i < node.i < head.i:
        is_named = verb.lemma in NAMING or head.tag in ADJECTIVE_TAGS
        if is_named or node.tag == "PRP":
            head.dep = "oprd" if is_named else "dobj"
            attach(node, verb, "dobj" if is_named else "dative")
        else:
            node.dep = "compound"


@MISMATCHES.on("dobj", ["JJ"])
def adjective_that_ends_an_object(node: Node, head: Node, tree: Tree) -> None:
    """*Paint the shed/compound green/dobj*."""
    noun = tree.previous(node)
    if head.lemma in _RESULT_VERBS and noun and noun.head is node and noun.tag in NOUN_TAGS:
        attach_all([child for child in node.children if child.i < noun.i], noun)
        attach(noun, head, "dobj")
        node.dep = "oprd"


@MISMATCHES.on("npadvmod", COMMON_TAGS)
def adverbial_inside_a_compound(node: Node, head: Node, tree: Tree) -> None:
    """*The water/npadvmod treatment plant*."""
    if head.tag in NOUN_TAGS and node.i + 1 == head.i and not head.before:
        node.dep = "compound"


@MISMATCHES.on("det nsubj", ["WDT", "DT", "IN"], ["that", "which"])
def relative_clause_with_no_verb(node: Node, head: Node, tree: Tree) -> None:
    """*Cabs that ferry/NN passengers*, *the peak, which towers/NNS over us*."""
    noun, verb = tree.previous(node), tree.next(node)
    if noun is None or verb is None or noun.tag not in NOUN_TAGS or verb.tag not in COMMON_TAGS:
        return
    agrees = noun.tag.endswith("S") != (verb.tag == "NNS")
    if not agrees or verb_share(verb) < 0 or head not in (verb, verb.head) or is_verb(head):
        return
    if head.dep in ("npadvmod", "pobj") or (node.before and node.lower == "that"):
        return
    if head is not verb:
        attach(head, verb, "dobj")
    attach(node, verb, "nsubj")
    attach(verb, noun, "relcl")
    node.tag = "WDT"
    make_verb(verb)


@MISMATCHES.on("conj", VERB_TAGS)
def verb_that_is_no_conjunct(node: Node, head: Node, tree: Tree) -> None:
    """*Resists heat/VB well*; *and my aunt tulips/VBZ*, which is no verb at all."""
    if not is_verb(head) or node.child_in(AUXILIARIES | {"dobj", "ccomp", "xcomp", "prt"}):
        return
    lemma = known_lemma(node.lower, "noun")
    is_object = node.i == head.i + 1 and not node.before and object_share(head) >= 45
    subject = node.child("nsubj")
    disagrees = subject is not None and subject.tag in ("NN", "NNP") and node.tag in ("VB", "VBP")
    is_no_verb = verb_share(node) < (50 if disagrees else 0)
    is_remnant = subject is not None and is_no_verb and head.child("dobj") is not None
    if lemma is not None and (is_object or is_remnant):
        node.tag, node.lemma = "NN" if lemma == node.lower else "NNS", lemma
        if is_object:
            attach_all([c for c in node.children if c.dep not in PREMODIFIERS], head)
            node.dep = "dobj"


@MISMATCHES.on("csubj nsubj advcl ccomp dep", ["VB"])
def order_before_its_object(node: Node, head: Node, tree: Tree) -> None:
    """*Water/VB plants/VBZ twice a week*."""
    if node is not tree.nodes[0] or node.children or head.i != node.i + 1 or head.head:
        return
    lemma = known_lemma(head.lower, "noun")
    if is_verb(head) and lemma is not None and not head.child_in(("dobj", "ccomp", "xcomp")):
        attach(head, node, "dobj")
        attach_all(head.children, node)
        head.tag, head.lemma = "NN" if lemma == head.lower else "NNS", lemma


@MISMATCHES.on("conj", NOUN_TAGS)
def noun_as_the_partner_of_a_verb(node: Node, head: Node, tree: Tree) -> None:
    """It is the next verb's subject, or its first word is the verb: *and face/NN pockets*."""
    if not is_verb(head) or node.child_in(SUBJECTS):
        return
    own = [child for child in node.children if child.i > node.i and child.dep != "conj"]
    after = tree.next(last_word(own[-1]) if own else node) or node
    verb = after.head if after.dep in AUXILIARIES and after.head else after
    if is_verb(verb) and verb.dep == "conj" and not (has_subject(verb) or after.before):
        attach(node, verb, "nsubjpass" if verb.child("auxpass") else "nsubj")
        return
    first = node.child_in(PREMODIFIERS)
    if first is not None and first.dep == "compound" and not first.children:
        if verb_share(first) >= 20:
            outside = [child for child in node.children if child.i < first.i]
            attach(node, first, "dobj")
            attach_all(outside, first)
            make_verb(first)
            first.tag = "VBP" if first.tag == "VB" and first_word(head).tag != "VB" else first.tag


@MISMATCHES.on("cc", ["CC"])
def conjunct_apart_from_its_conjunction(node: Node, head: Node, tree: Tree) -> None:
    """*Help me read it and sign it*, with *and* under *read* but *sign* under *help*."""
    if not is_verb(head) or head.i > node.i or head.child("conj"):
        return
    above = head.head
    if above is None or above.child("cc"):
        return
    for word in above.children:
        if word.dep == "conj" and word.tag == head.tag and first_word(word) is tree.next(node):
            attach(word, head, "conj")
            return


@MISMATCHES.on("dobj", ["JJS", "RBS"], ["most", "best", "least"])
def superlative_in_a_relative_clause(node: Node, head: Node, tree: Tree) -> None:
    """*The one I like the most*: the object is *the one*."""
    is_bare = all(child.dep == "det" for child in node.children)
    if head.dep == "relcl" and is_bare and head.lemma in _RANKED_VERBS:
        subject = head.child_in(SUBJECTS)
        if subject is not None and subject.tag not in ("WDT", "WP"):
            node.tag, node.dep = "RBS", "advmod"


@MISMATCHES.on("dobj", ["JJ"])
def result_labelled_an_object(node: Node, head: Node, tree: Tree) -> None:
    """*Paint the shed green/dobj*."""
    if head.lemma in _RESULT_VERBS and head.child("dobj") is not node and not node.child("det"):
        node.dep = "oprd"
