"""Two sentences that differ in one word, and that the parser may yet have read differently.

The one's formula, with that word changed or left out, then serves as a formula of the other.
"""

from collections.abc import Iterator, Sequence
from itertools import product

from spacy_lfis.doc.form import LogicalForm, Predicate
from spacy_lfis.entailment import vocabulary
from spacy_lfis.entailment.axioms.rules import Rule
from spacy_lfis.entailment.formulas import Atom, Box, conditional
from spacy_lfis.entailment.statements import Statement
from spacy_lfis.entailment.values import number

_OPERATORS = vocabulary.words("many much few little several other same own always never").union(
    vocabulary.NON_SUBSECTIVE,
    vocabulary.NON_SUBSECTIVE_NOUNS,
    vocabulary.MATERIALS,
    vocabulary.DEGREES,
    vocabulary.RANKING,
    vocabulary.SELDOM,
    vocabulary.EXCLUSIVE,
    vocabulary.LACKING,
    vocabulary.DOWNWARD,
)
_TEXT = "the two sentences are built alike"


def parse_rules(premises: Sequence[Statement], claims: Sequence[Statement]) -> Iterator[Rule]:
    for premise, claim in product(premises, claims):
        if premise.asks or claim.asks or not (difference := _difference(premise, claim)):
            continue
        old, new = difference
        if old and (changed := _changed(premise, old, new)):
            yield Rule(_TEXT, "parses", conditional(changed, claim.formula))
        elif new and not old and (changed := _changed(claim, new, None)):
            yield Rule(_TEXT, "parses", conditional(premise.formula, changed))


def _difference(
    premise: Statement, claim: Statement
) -> tuple[Predicate | None, Predicate | None] | None:
    """The one word that each has and the other lacks, if nothing else sets them apart."""
    one, other = (["a" if w == "an" else w for w in s.wording.words] for s in (premise, claim))
    if one == other:
        return None
    pairs = enumerate(zip(one, other, strict=False))
    place = next((n for n, (a, b) in pairs if a != b), min(len(one), len(other)))
    if one[place + 1 :] == other[place + 1 :] and len(one) == len(other) > place:
        old, new = _plain_word(premise, place), _plain_word(claim, place)
        is_alike = old and new and old.pos == new.pos and old.name != new.name
        return (old, new) if is_alike else None
    for longer, rest, sentence in ((one, other, premise), (other, one, claim)):
        if longer[place + 1 :] == rest[place:] and (word := _plain_word(sentence, place)):
            if _is_optional(word, sentence.form):
                return (word, None) if sentence is premise else (None, word)
    return None


def _is_optional(word: Predicate, form: LogicalForm) -> bool:
    """Who *left the door open* did not leave the door."""
    said_through_verbs = (form.predicates[n] for event in form.events for n in event.predicatives)
    is_modifier = word.pos == "a" or (word.pos == "r" and word.name.endswith("ly"))
    return is_modifier and word not in said_through_verbs


def _plain_word(statement: Statement, place: int) -> Predicate | None:
    """A word that only describes, and whose ending tells of no tense or degree."""
    wording = statement.wording
    if not (word := wording.predicate_at(place)) or word.name in _OPERATORS or number(word.name):
        return None
    written = wording.words[place]
    is_plain = {"n": True, "v": written.endswith("ing")}.get(word.pos or "", written == word.name)
    return word if word.pos and is_plain else None


def _changed(statement: Statement, old: Predicate, new: Predicate | None) -> Box | None:
    """None unless the word stands in the formula just as itself, and for this one use."""
    names = [w.name.lower().replace("people", "person") for w in (old, new) if w]
    if sum(word.name == old.name for word in statement.form.predicates) > 1:
        return None
    own = set()
    for atom in statement.formula.atoms():
        if atom.symbol.word == names[0] and atom.symbol.variant in ("", "of_p" if new else ""):
            own.add(atom)
        elif names[0] in "_".join([str(atom.symbol), *atom.args]).split("_"):
            return None

    def change(atom: Atom) -> list[Atom]:
        if atom not in own:
            return [atom]
        return [atom.symbol._replace(word=name)(*atom.args) for name in names[1:]]

    changed = statement.formula.mapped(change)
    return changed if own and all(box.conditions for box in changed.boxes()) else None
