"""Whether a sentence claims that each of its events happens, denies it, or leaves it open.

Each clause gets an implication signature from the word above it. Factuality then passes down from
the main clause through the signatures, and through each clause's own negation, modal and mood.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from spacy_lfis.lexicon import operators
from spacy_lfis.lexicon.signatures import CAUSING, IMPLIED, OPEN, PRESUPPOSED, signature
from spacy_lfis.lexicon.verbs import AVOWING, FORESTALLING, REPORTS
from spacy_lfis.lexicon.words import words
from spacy_lfis.logic.analysis import Analysis
from spacy_lfis.logic.kinds import ADJECTIVE, ENTITIES, PREPOSITION, VERB
from spacy_lfis.logic.verb_groups import VerbGroup, read_verb_group
from spacy_lfis.syntax.english import COMPLEMENTS, PROPER_TAGS, SUBJECTS
from spacy_lfis.syntax.shapes import first_member, first_word, is_finite, object_of
from spacy_lfis.syntax.tree import Node

FACT, DENIED, UNKNOWN = "+", "-", "o"

_QUOTATION = re.compile(r'(?<![^\s(\[])"(?=\S)[^"]{1,2000}(?<=\S)"|“[^“”]{1,2000}”')
_CIRCUMSTANCES = words("by after while since upon despite in_spite_of before besides with")
_CIRCUMSTANCES |= operators.NEGATIVE_PREPOSITIONS


@dataclass(slots=True)
class Claim:
    group: VerbGroup
    signature: str
    """What the clause above implies about this one."""
    given: str
    """What comes from above, before the clause's own words count."""
    factuality: str
    is_grounded: bool
    """False inside what is only said, wanted or supposed, where nothing is presupposed."""


def quotations(text: str) -> list[range]:
    """The characters of each quotation, unless it is the whole text."""
    found = (range(*match.span()) for match in _QUOTATION.finditer(text))
    return [quoted for quoted in found if len(quoted) < len(text.strip())]


def claims(analysis: Analysis, quoted: Sequence[range] = ()) -> dict[Node, Claim]:
    """For each verb. ``quoted`` are the quotations that reach an end of its sentence."""
    groups: dict[Node, VerbGroup] = {}
    for verb in analysis.frames:
        partner = groups.get(verb.head) if verb.dep == "conj" and verb.head else None
        groups[verb] = read_verb_group(verb, partner, analysis.tree)
        is_main = first_member(verb).dep in ("ROOT", "parataxis")
        groups[verb].hedged |= is_main and any(verb.start in some for some in quoted)
    conditional = _conditional(groups, analysis)

    found: dict[Node, Claim] = {}
    for verb, group in groups.items():
        above = verb.head
        while above is not None and above not in found:
            above = above.head
        outer = found[above] if above is not None else None
        if outer and verb.dep == "conj" and above is verb.head:
            marks, given, is_grounded = outer.signature, outer.given, outer.is_grounded
        else:
            marks = _signature(verb, group, outer.group if outer else None)
            given = marks["+-o".index(outer.factuality)] if outer else marks[0]
            if outer and not outer.is_grounded and not _is_definite_relative(verb, marks):
                given = UNKNOWN
            is_grounded = given != UNKNOWN
        # "Did not eat or drink" denies both; a plain "or" affirms neither.
        is_choice = group.joint == "or" and not group.negated and given != DENIED
        is_open = (
            group.mood != "statement"
            or not operators.is_plain_modal(group.modal, group.tense, group.negated)
            or is_choice
            or group.hedged
            or analysis.variables.of[verb] in conditional
        )
        factuality = DENIED if group.negated == (given == FACT) else FACT
        factuality = UNKNOWN if is_open or given == UNKNOWN else factuality
        found[verb] = Claim(group, marks, given, factuality, is_grounded)
    return found


def _conditional(groups: dict[Node, VerbGroup], analysis: Analysis) -> set[str]:
    """The events that depend on a condition."""
    variables = analysis.variables
    found: set[str] = set()
    for verb, group in groups.items():
        if group.opener in operators.CONDITIONALS and verb.dep == "advcl":
            found.add(variables.modified_by(verb))
    if found:
        for conjunction, members in reversed(variables.groups.items()):
            if variables.of[conjunction] in found:
                found.update(variables.of[member] for member in members)
    return found


def _signature(verb: Node, group: VerbGroup, outer: VerbGroup | None) -> str:
    head, opener = verb.head, group.opener
    if head is None:  # "Just to let you know" and "how to train a dog" claim nothing.
        return OPEN if opener == "to" else PRESUPPOSED
    if opener in operators.CONDITIONALS or opener in operators.SUPPOSITIONS:
        return OPEN
    if first_word(verb).lower in ("why", "how") and group.tense == "past" and head.kind != VERB:
        return PRESUPPOSED  # "Talked about how she sold it"
    if head.kind == PREPOSITION:
        return _gerund(verb, head, outer)
    if opener == "to":
        return _infinitive(verb, head, outer)
    if verb.dep in COMPLEMENTS or head.kind == ADJECTIVE or (verb.dep == "acl" and is_finite(verb)):
        if first_word(verb).before.endswith(":") and head.kind in ENTITIES and head.head is None:
            return PRESUPPOSED  # "Update: we have moved"
        if first_word(verb).tag[0] == "W":
            is_known = signature(head.lemma, "that") == PRESUPPOSED
            is_known |= head.lemma == "be"  # "That is why she left"
            is_known &= is_finite(verb) and outer is not None and not outer.negated
            return IMPLIED if is_known else OPEN
        # "It is true that she left" has the clause beside the adjective.
        word = (
            head.lemma == "be" and (head.child_in(("acomp", "attr")) or head.child("nsubj"))
        ) or head
        if is_finite(verb) and outer and _is_avowal(head, outer):
            return IMPLIED
        marks = signature(word.lemma, "that" if is_finite(verb) else "ing")
        return marks if is_finite(verb) else _unless_unachieved(marks, head, outer)
    if verb.dep.startswith("csubj"):
        return OPEN
    if head.kind in ENTITIES and verb.dep in ("relcl", "acl"):
        return OPEN if head.lemma in REPORTS and is_finite(verb) else _relative(verb, head)
    if opener in operators.PRESUPPOSING or verb.dep in ("parataxis", "dep", "appos", "conj"):
        return PRESUPPOSED
    if outer is None:
        return PRESUPPOSED
    if _is_habitual(group) or (verb.tag == "VB" and not is_finite(verb)):
        return OPEN
    # A time that has not come may never come: "we leave when it stops".
    is_past = "past" in (outer.tense, group.tense)
    if opener in ("before", "until", "till") or outer.tense == "future":
        is_real = is_past and not (opener == "before" and _is_forestalled(verb, head))
        return "++o" if is_real else OPEN
    return PRESUPPOSED if group.tense == "past" and opener else "++o"


def _is_habitual(group: VerbGroup) -> bool:
    """*When it rains* is a condition, and tells of no rain."""
    return group.opener in ("when", "where") and group.tense == "present"


def _gerund(verb: Node, preposition: Node, outer: VerbGroup | None) -> str:
    """*Prevented her from selling it*, *left after paying*."""
    word, above = preposition.lower, preposition.head or preposition
    if word not in _CIRCUMSTANCES or is_finite(verb):
        return signature(above.lemma, word)
    if word == "with" and not verb.child_in(SUBJECTS):
        return OPEN  # "Charged with stealing", unlike "with prices rising"
    if word == "by" and not (outer and (outer.tense == "past" or outer.perfect)):
        return OPEN  # "It helps by building strength" is a recipe.
    return OPEN if word == "before" and _is_forestalled(verb, above) else IMPLIED


def _infinitive(verb: Node, head: Node, outer: VerbGroup | None) -> str:
    is_over = outer is not None and (outer.tense == "past" or outer.perfect)
    if head.kind in ENTITIES:  # "The first woman to climb it"
        ranks = [word for word in (head, *head.children) if word.tag[:2] == "JJ"]
        is_ranked = any(w.tag == "JJS" or signature(w.lemma, "to") == IMPLIED for w in ranks)
        is_ranked &= head.dep in ("attr", "oprd", "appos") or head.tag == "JJ"
        is_ranked &= not any(word.lower in ("best", "worst") for word in ranks)
        return IMPLIED if is_ranked and not (outer and outer.tense == "future") else OPEN
    if head.kind == ADJECTIVE:  # "Was able to leave" says that she left; "is able" does not.
        is_plain = not head.child("neg") and is_over
        return signature(head.lemma, "to") if is_plain else OPEN
    if head.lemma == "use":
        return IMPLIED if is_over else OPEN
    is_caused = head.lemma in CAUSING and head.child("dobj")  # Parsers may see a purpose here.
    marks = signature(head.lemma, "to") if verb.dep in COMPLEMENTS or is_caused else OPEN
    return _unless_unachieved(marks, head, outer)


def _unless_unachieved(marks: str, head: Node, outer: VerbGroup | None) -> str:
    """*Persuaded him to go* says that he went. *Is persuading him to go* does not."""
    is_over = outer is not None and (outer.tense == "past" or outer.perfect)
    is_causing = head.lemma in CAUSING | {"help", "let"}
    return OPEN if is_causing and (not is_over or (outer and outer.progressive)) else marks


def _is_avowal(verb: Node, group: VerbGroup) -> bool:
    """*I must say that it works* and *I assure you that it works* claim that it works."""
    subject = verb.child("nsubj")
    is_now = group.tense != "past" and not (group.perfect or group.opener)
    return subject is not None and subject.lower in ("i", "we") and is_now and verb.lemma in AVOWING


def _is_forestalled(verb: Node, main: Node | None) -> bool:
    """*Died before she sold it*, *left before finishing it*."""
    is_ending = main is not None and main.lemma in FORESTALLING
    return is_ending or verb.lemma in ("finish", "complete")


def _relative(verb: Node, noun: Node) -> str:
    """*The dog that barked* takes the barking as given; *every dog that barks* does not."""
    determiner = noun.child_in(("det", "poss"))
    quantifier = operators.QUANTIFIERS.get(determiner.lower if determiner else noun.lower)
    preposition = noun.head if noun.head and object_of(noun.head) is noun else None
    is_condition = preposition and (preposition.lower, noun.lower) in operators.CONDITION_NOUNS
    if is_condition or (quantifier in ("no", "any", "every") and noun.lower != "all"):
        return OPEN
    is_definite = determiner is not None and quantifier not in ("a", "some")
    is_aside = verb.dep == "relcl" and first_word(verb).before.endswith(",")
    return PRESUPPOSED if is_definite or is_aside or noun.tag in PROPER_TAGS else IMPLIED


def _is_definite_relative(verb: Node, marks: str) -> bool:
    """*Said that the man who called had left* takes the call as given."""
    return marks == PRESUPPOSED and verb.dep in ("relcl", "acl")
