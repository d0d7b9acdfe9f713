"""The implication signature of a clause, from the way that it hangs on the word above it."""

from spacy_lfis.lexicon import operators
from spacy_lfis.lexicon.circumstances import ACCOMPANYING, UP_TO
from spacy_lfis.lexicon.complementation import NAMING
from spacy_lfis.lexicon.relations import hypernyms, synonyms
from spacy_lfis.lexicon.signatures import CAUSING, IMPLIED, OPEN, PRESUPPOSED, signature
from spacy_lfis.lexicon.verbs import (
    AVOWING,
    BELIEVING,
    FORESTALLING,
    INTENSIONAL,
    OCCURRING,
    REPORTS,
)
from spacy_lfis.lexicon.words import words
from spacy_lfis.logic.kinds import ADJECTIVE, ENTITIES, PREPOSITION, VERB
from spacy_lfis.logic.verb_groups import VerbGroup
from spacy_lfis.syntax.english import COMPLEMENTS, PROPER_TAGS, SUBJECTS
from spacy_lfis.syntax.shapes import first_word, is_finite, is_set_off, is_time, object_of
from spacy_lfis.syntax.tree import Node

_NOT_IF_OPEN = "++o"
_CONVINCED = words("sure certain convinced confident afraid worried scared hopeful likely")
# In WordNet's hierarchy, the ways to put an end to something.
_ENDINGS = words("die kill destroy fail prevent terminate")


def signature_of(verb: Node, group: VerbGroup, outer: VerbGroup | None) -> str:
    """``outer`` is the group of the nearest verb above."""
    head, opener = verb.head, group.opener
    if opener == "so_that" and group.tense == "past":
        return IMPLIED  # A result: a purpose would have a modal.
    if opener in operators.CONDITIONALS or opener in operators.SUPPOSITIONS:
        return OPEN
    if head is None:  # "Just to let you know" and "how to train a dog" claim nothing.
        return OPEN if opener == "to" else PRESUPPOSED
    if first_word(verb).lower in ("why", "how") and group.tense == "past" and head.kind != VERB:
        return PRESUPPOSED  # "Talked about how she sold it"
    if head.kind == PREPOSITION:
        return _gerund(verb, head, outer)
    if opener == "to":
        return _infinitive(verb, head, outer)
    if verb.dep.startswith("csubj") and not is_finite(verb):  # "Selling it made her rich"
        return IMPLIED if head.lemma in OCCURRING and _is_over(outer) else OPEN
    if verb.dep in COMPLEMENTS | SUBJECTS or head.kind == ADJECTIVE:
        return _complement(verb, head, outer)
    if verb.dep == "acl" and is_finite(verb):
        return _complement(verb, head, outer)
    if head.kind in ENTITIES and verb.dep in ("relcl", "acl"):
        return _relative(verb, head, group, outer)
    is_beside = verb.dep in ("parataxis", "dep", "appos", "conj")
    return PRESUPPOSED if is_beside or outer is None else _adverbial(verb, head, group, outer)


def is_definite_relative(verb: Node, marks: str) -> bool:
    """*Said that the man who called had left* takes the call as given."""
    return marks == PRESUPPOSED and verb.dep in ("relcl", "acl")


def _is_over(group: VerbGroup | None) -> bool:
    return group is not None and group.is_over


def _complement(verb: Node, head: Node, outer: VerbGroup | None) -> str:
    if first_word(verb).before.endswith(":") and head.kind in ENTITIES and head.head is None:
        return PRESUPPOSED  # "Update: we have moved"
    if first_word(verb).tag[0] == "W":
        return _embedded_question(verb, head, outer)
    # "It is true that she left" has the clause beside the adjective.
    predicate = head.child_in(("acomp", "attr")) or head.child("nsubj")
    word = predicate if predicate and head.lemma == "be" else head
    if word.lower == "one" and (whole := word.child("prep")):  # "One of the problems is that"
        word = object_of(whole) or word
    if not is_finite(verb):
        if head.child("dobj") and signature(head.lemma, "from") == "-oo" and head.lemma != "keep":
            return "-oo"  # "Stopped her selling it"
        return _unless_unachieved(signature(word.lemma, "ing"), head, outer)
    is_ground = head.lower in ("considering", "seeing") and head.dep in ("advcl", "prep")
    if is_ground or (outer and _is_vouched_for(head, outer)):
        return PRESUPPOSED
    if first_word(verb).lower == "because":
        return IMPLIED  # "It is because she left"
    if (word.lemma, word.dep) == ("case", "attr"):
        return signature("true", "that")
    marks = signature(word.lemma, "that")
    if marks == IMPLIED and verb.dep == "acl" and head.dep != "attr":
        return PRESUPPOSED if first_word(head).lower == "the" else marks  # "The news that"
    is_graded = word.kind != VERB and any(c.lower in ("so", "such") for c in word.children)
    is_result = is_graded and word.lemma not in _CONVINCED  # "So tired that he slept"
    return IMPLIED if marks == OPEN and is_result else marks


def _embedded_question(verb: Node, head: Node, outer: VerbGroup | None) -> str:
    """*Knows who sold it*, *does not know why she sold it*, *that is why she sold it*."""
    is_factive = signature(head.lemma, "that") == PRESUPPOSED
    if outer is None or not is_finite(verb) or not (is_factive or head.lemma == "be"):
        return OPEN
    if is_factive and first_word(verb).lower == "why":
        return PRESUPPOSED
    return OPEN if outer.negated else IMPLIED


def _is_vouched_for(verb: Node, group: VerbGroup) -> bool:
    """*I assure you that*, *I must say that* and *I could see that* claim what follows."""
    if group.negated or group.opener or group.hedged or group.mood != "statement":
        return False
    if verb.lemma == "see":
        return group.modal in ("can", "could") and not group.perfect
    subject = verb.child("nsubj")
    is_now = not group.is_over and group.modal in (None, "must", "have_to", "can")
    return subject is not None and subject.lower in ("i", "we") and is_now and verb.lemma in AVOWING


def _gerund(verb: Node, preposition: Node, outer: VerbGroup | None) -> str:
    """*Prevented her from selling it*, *left after paying*."""
    word, above = preposition.lower, preposition.head or preposition
    if word not in ACCOMPANYING | operators.NEGATIVE_PREPOSITIONS or is_finite(verb):
        return signature(above.lemma, word)
    if word == "with" and not verb.child_in(SUBJECTS):
        return OPEN  # "Charged with stealing", unlike "with prices rising"
    if word == "by" and not _is_over(outer):
        return OPEN  # "It helps by building strength" is a recipe.
    is_to_come = outer is not None and outer.tense == "future"
    return OPEN if word == "before" and (is_to_come or _is_forestalled(verb, above)) else IMPLIED


def _infinitive(verb: Node, head: Node, outer: VerbGroup | None) -> str:
    is_over = _is_over(outer)
    if head.kind in ENTITIES:
        # A definite noun outlives a "not" or a "might" above it, and its infinitive does not.
        if outer and (outer.negated or outer.hedged or outer.mood != "statement" or outer.modal):
            return OPEN
        if head.child("poss") and is_over and signature(head.lemma, "to") == "-oo":
            return "-oo"  # "Her failure to pay"
        if is_over and (marks := _phrasal(head)) != OPEN:
            return marks
        return IMPLIED if _is_ranked(head) else OPEN
    if head.kind == ADJECTIVE:  # "Was able to leave" says that she left; "is able" does not.
        return signature(head.lemma, "to") if is_over and not head.child("neg") else OPEN
    target = head.child("dobj")
    if head.lemma == "use" or (head.lemma == "take" and _is_time_taken(head, target)):
        return IMPLIED if is_over else OPEN
    if head.lemma == "have" and any(word.lower == "yet" for word in head.children):
        return "-oo"
    if head.lemma == "come" and not _is_a_state(verb):
        return OPEN  # "Came to sell it" may be a purpose, unlike "came to love it".
    if is_over and target and (marks := _phrasal(target)) != OPEN:
        return marks
    is_caused = head.lemma in CAUSING and target  # Parsers may see a purpose here.
    marks = signature(head.lemma, "to") if verb.dep in COMPLEMENTS or is_caused else OPEN
    return _unless_unachieved(marks, head, outer)


def _phrasal(noun: Node) -> str:
    """*Took the trouble to call*, *had the nerve to ask*."""
    is_object = noun.dep == "dobj" and first_word(noun).lower == "the"
    return signature(f"{noun.head.lemma}_{noun.lemma}", "to") if noun.head and is_object else OPEN


def _is_a_state(verb: Node) -> bool:
    is_attitude = verb.lemma in BELIEVING or signature(verb.lemma, "that") == PRESUPPOSED
    return is_attitude or verb.lemma == "be" or verb.child("auxpass") is not None


def _is_ranked(noun: Node) -> bool:
    """*The first woman to climb it* climbed it, unlike *the best woman to climb it*."""
    ranks = [word for word in (noun, *noun.children) if word.tag[:2] == "JJ"]
    is_ranked = any(w.tag == "JJS" or signature(w.lemma, "to") == IMPLIED for w in ranks)
    is_predicate = noun.dep in ("attr", "oprd", "appos") or noun.tag == "JJ"
    return is_ranked and is_predicate and not any(w.lower in ("best", "worst") for w in ranks)


def _is_time_taken(verb: Node, target: Node | None) -> bool:
    """*It took a week to sell it*, but not *she took a week off to write*."""
    subject = verb.child("nsubj")
    return subject is not None and subject.lower == "it" and target is not None and is_time(target)


def _unless_unachieved(marks: str, head: Node, outer: VerbGroup | None) -> str:
    """*Persuaded him to go* says that he went. *Is persuading him to go* does not."""
    is_causing = head.lemma in CAUSING | {"help", "let"}
    return OPEN if is_causing and (not _is_over(outer) or (outer and outer.progressive)) else marks


def _adverbial(verb: Node, head: Node, group: VerbGroup, outer: VerbGroup) -> str:
    opener = group.opener
    is_reason = opener == "as" and is_finite(verb) and (is_set_off(verb) or verb.i < head.i)
    if opener in operators.PRESUPPOSING or (is_reason and outer.tense != "future"):
        return PRESUPPOSED
    is_habitual = opener in ("when", "where") and group.tense == "present"  # "When it rains"
    if is_habitual or (verb.tag == "VB" and not is_finite(verb)):
        return OPEN
    # A time that has not come may never come: "we leave when it stops".
    if opener in UP_TO or outer.tense == "future":
        is_past = "past" in (outer.tense, group.tense)
        is_real = is_past and not (opener == "before" and _is_forestalled(verb, head))
        return _NOT_IF_OPEN if is_real else OPEN
    is_done = group.perfect and opener in ("", "as", "while")  # "Having seen it", "as I have said"
    return PRESUPPOSED if is_done or (group.tense == "past" and opener) else _NOT_IF_OPEN


def _is_forestalled(verb: Node, main: Node) -> bool:
    """*Died before she sold it*, *left before finishing it*, *left before anyone came*."""
    if verb.lemma in ("finish", "complete") or main.lemma in FORESTALLING:
        return True
    if any(operators.QUANTIFIERS.get(first_word(c).lower) == "any" for c in verb.children):
        return True
    is_ruined = any(word.lower in ("bankrupt", "bust", "extinct") for word in main.children)
    return is_ruined or bool(_ENDINGS & (synonyms(main.lemma, "v") | hypernyms(main.lemma, "v")))


def _relative(verb: Node, noun: Node, group: VerbGroup, outer: VerbGroup | None) -> str:
    """*The dog that barked* takes the barking as given; *every dog that barks* does not."""
    determiner = noun.child_in(("det", "poss"))
    quantifier = operators.QUANTIFIERS.get(determiner.lower if determiner else noun.lower)
    above = noun.head or noun
    preposition = above.lower if object_of(above) is noun else ""
    is_content = noun.lemma in REPORTS and is_finite(verb)
    is_general = quantifier in ("no", "any", "every") and noun.lower != "all"
    if is_content or is_general or (preposition, noun.lower) in operators.CONDITION_NOUNS:
        return OPEN
    is_definite = determiner is not None and quantifier not in ("a", "some")
    is_definite |= noun.tag in PROPER_TAGS or preposition == "according_to"
    is_definite |= noun.lower == "what" and group.is_over
    if is_definite or (verb.dep == "relcl" and first_word(verb).before.endswith(",")):
        return PRESUPPOSED
    # "Wants a car that runs on gas" has no car in mind, nor has "will go to those who ask".
    is_sought = noun.dep == "dobj" and above.lemma in INTENSIONAL
    is_to_come = outer is not None and outer.tense == "future" and verb.lemma not in NAMING
    return OPEN if (is_sought or is_to_come) and not group.is_over else IMPLIED
