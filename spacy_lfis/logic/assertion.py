"""Whether a sentence commits itself to what each of its verbs says."""

from dataclasses import dataclass

from spacy_lfis.logic.analysis import Analysis
from spacy_lfis.logic.kinds import ADJECTIVE, ENTITIES, PREPOSITION
from spacy_lfis.logic.verb_groups import VerbGroup, read_verb_group
from spacy_lfis.syntax.english import (
    COMPLEMENTS,
    CONDITION_NOUNS,
    NEGATIVE_PRONOUNS,
    PROPER_TAGS,
    words,
)
from spacy_lfis.syntax.shapes import first_word, is_finite
from spacy_lfis.syntax.tree import Node

_PLAIN_MODALS = frozenset([None, "will", "be_going_to", "used_to"])
_CONDITIONS = words("if unless as_long_as provided providing assuming supposing whenever")
_SUPPOSITIONS = _CONDITIONS | words("even_if whether as_if as_though so_that lest than")
_TAKEN_AS_GIVEN = words("because although though even_though since whereas so given")
_REAL_GERUNDS = words(
    "by after while since upon despite in_spite_of before without instead_of rather_than"
)
# Their clause is true even when they are not: "did not know that he left".
_FACTIVE = words(
    "know realize realise regret discover notice forget remember find_out glad sorry aware happy "
    "surprised sad proud fact learn recall reveal"
)
# Their clause is true when they are: "managed to leave".
_IMPLICATIVE = words(
    "manage begin start continue keep finish resume happen force make cause see hear watch enjoy "
    "end_up go_on turn_out persuade get help succeed proceed bother dare compel convince come "
    "keep_on carry_on"
)
# So it is with these, said of the past: "was able to leave".
_IMPLICATIVE_ADJECTIVES = words("able lucky fortunate glad sorry surprised shocked quick")
_GENERAL = words("no any every each")


@dataclass(slots=True)
class Stance:
    group: VerbGroup
    asserted: bool
    setting_holds: bool
    """Whether the clause's place is a real one, before its own modal, mood or *or* counts."""

    @property
    def happens(self) -> bool:
        return self.asserted and not self.group.negated


def stances(analysis: Analysis) -> dict[Node, Stance]:
    found: dict[Node, Stance] = {}
    groups: dict[Node, VerbGroup] = {}
    conditional: set[str] = set()
    variables = analysis.variables
    for verb in analysis.frames:
        partner = groups.get(verb.head) if verb.dep == "conj" and verb.head else None
        group = groups[verb] = read_verb_group(verb, partner, analysis.tree)
        if group.opener in _CONDITIONS and verb.dep == "advcl":
            conditional.add(variables.modified_by(verb))
        elif phrase := _phrase_of_a_condition(verb):
            conditional.update([variables.modified_by(phrase), variables.of[verb]])
    if conditional:
        for conjunction, members in reversed(variables.groups.items()):
            if variables.of[conjunction] in conditional:
                conditional.update(variables.of[member] for member in members)

    for verb, group in groups.items():
        if verb.dep == "conj" and verb.head in found:
            holds = found[verb.head].setting_holds
        else:
            holds = verb.head is None or _setting_holds(verb, verb.head, group, found)
        # "Did not eat or drink" denies both; a plain "or" affirms neither.
        is_open_choice = group.joint == "or" and not group.negated
        asserted = (
            holds
            and group.mood == "statement"
            and group.modal in _PLAIN_MODALS
            and not (is_open_choice or group.hedged)
            and variables.of[verb] not in conditional
        )
        found[verb] = Stance(group, asserted, holds)
    return found


def _setting_holds(verb: Node, head: Node, group: VerbGroup, found: dict[Node, Stance]) -> bool:
    above: Node | None = head
    while above is not None and above not in found:
        above = above.head
    outer = found[above] if above is not None else None
    given = outer is None or outer.setting_holds
    happens = outer is None or outer.happens
    opener = group.opener

    if opener in _SUPPOSITIONS:
        return False
    if head.lemma in _IMPLICATIVE_ADJECTIVES and opener == "to" and above is not None:
        is_over = outer is not None and (outer.group.tense == "past" or above.tag == "VBN")
        return happens and is_over and not head.child("neg")
    if verb.dep in COMPLEMENTS or (verb.dep == "acl" and is_finite(verb)):
        if not is_finite(verb):
            return happens and head.lemma in _IMPLICATIVE
        return given and head.lemma in _FACTIVE and first_word(verb).tag[0] != "W"
    if opener == "to" or verb.dep.startswith("csubj") or head.kind == ADJECTIVE:
        return False
    if head.kind == PREPOSITION:
        return happens and (head.lower in _REAL_GERUNDS or (head.head or head).lemma == "succeed")
    if head.kind in ENTITIES and verb.dep in ("relcl", "acl"):
        return _describes_something_real(head, happens)
    if opener in _TAKEN_AS_GIVEN or verb.dep in ("parataxis", "dep", "appos", "conj"):
        return given
    if outer is None:
        return True
    # A time that has not come may never come: "we leave when it stops".
    is_past = outer.group.tense == "past" or group.tense == "past"
    if opener in ("before", "until", "till") or outer.group.tense == "future":
        return outer.asserted and is_past
    return outer.asserted or (given and group.tense == "past" and bool(opener))


def _describes_something_real(noun: Node, outer_happens: bool) -> bool:
    """*The dog that barked* takes the barking as given; *every dog that barks* does not."""
    determiner = noun.child_in(("det", "poss"))
    word = determiner.lower if determiner else noun.lower
    if noun.lower == "case" and determiner is None:
        return False
    if word in _GENERAL or word in NEGATIVE_PRONOUNS or word.startswith(("any", "every")):
        return False
    is_definite = determiner is not None and word not in ("a", "an", "some")
    return is_definite or noun.tag in PROPER_TAGS or outer_happens


def _phrase_of_a_condition(verb: Node) -> Node | None:
    """The words that make the verb's clause a condition: *on condition that*, *so long as*."""
    word = verb.head
    if word is None or word.head is None or not is_finite(verb):
        return None
    if word.lower == "long" and word.children[0].lower in ("so", "as") and verb.dep == "advcl":
        return word
    return word.head if (word.head.lower, word.lower) in CONDITION_NOUNS else None
