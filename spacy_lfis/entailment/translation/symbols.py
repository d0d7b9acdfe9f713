"""The predicates that a node's own words give: its noun, its amount, its adjective, its tense."""

from spacy_lfis.entailment.formulas import MANY, SEVERAL, Symbol, constant
from spacy_lfis.entailment.translation.context import Context
from spacy_lfis.lexicon import relations
from spacy_lfis.lexicon.modifiers import MATERIALS, NON_SUBSECTIVE, RANKING, RELATIVE
from spacy_lfis.lexicon.names import OFFICES
from spacy_lfis.lexicon.operators import HEDGES, is_plain_modal
from spacy_lfis.lexicon.pronouns import INDEFINITE
from spacy_lfis.lexicon.values import DURATIONS, Quantity, decimal
from spacy_lfis.lexicon.verbs import ACHIEVEMENTS
from spacy_lfis.semantics.graph import Node, Role

_OF_THE_MOMENT = frozenset({"new", "current", "present", "own", "outgoing", "longtime"})
_PARTS = ("some", "many", "most")
_ALIVE = ("noun.animal", "noun.plant")


def symbol(node: Node, plain: bool = False) -> Symbol:
    word = "person" if node.word == "people" and not plain else node.word
    return Symbol(word, node.pos, sense=node.sense if plain else None)


def is_person(pronoun: Node) -> bool:
    word = pronoun.word.replace("_", "").replace("-", "")
    return word in INDEFINITE and INDEFINITE[word].is_human


def is_name(node: Node) -> bool:
    """*A Ford* and *two Swedes* name no one thing."""
    return bool(node.name) and node.quantifier == "the" and node.value is None


def fused(noun: Node) -> list[Node]:
    """The words that cannot be said apart from a noun: *alleged* and *car* before *thief*."""
    words = [
        w for w in noun.targets(Role.MODIFIER, Role.COMPOUND) if w.head_start < noun.head_start
    ]
    words.sort(key=lambda word: word.head_start)
    for place, word in enumerate(words):
        # An adverb counts in "Ada, perhaps a spy", but not in "a bike and then a car".
        is_open = word.word in NON_SUBSECTIVE | HEDGES and (
            word.pos != "r" or noun.sources(Role.SAME)
        )
        if is_open or (word.word in MATERIALS and is_a(noun.word, *_ALIVE)):
            return [later for later in words[place:] if not later.name]
    return []


def noun_symbol(noun: Node, plain: bool = False) -> Symbol:
    own, called = symbol(noun, plain), [word.word for word in fused(noun)]
    if noun.word.startswith("ex-"):
        own, called = own._replace(word=noun.word[3:]), ["former", *called]
    if isinstance(noun.value, Quantity) and noun.value.unit and 0 < noun.value.number < 1:
        called = ["fraction"] * (noun.word in DURATIONS and not plain)  # Half an hour is no hour.
    if noun.partitive and not noun.plural and noun.quantifier in _PARTS and not plain:
        called = ["part", *called]  # "Much of the town" is no town.
    return own._replace(variant="_".join(["called", *called]) if called else "")


def relation_symbol(noun: Node) -> Symbol:
    """A noun with its own *of*. The *industrial* capital of Italy is not the capital of Italy."""
    own = noun_symbol(noun)
    is_unique = noun.word in OFFICES or (noun.determiner == "the" and noun.out("of"))
    kinds = classifiers(noun) if is_unique and not noun.plural else []
    return own._replace(variant="_".join(filter(None, [own.variant, *kinds, "of_p"])))


def classifiers(noun: Node) -> list[str]:
    is_office = noun.word in OFFICES and noun.quantifier == "the"
    words = (w for w in noun.targets(Role.MODIFIER, Role.COMPOUND) if w not in fused(noun))
    return [w.word for w in words if not (w.name or w.value) and _classifies(w, noun, is_office)]


def _classifies(word: Node, noun: Node, is_office: bool) -> bool:
    """Whether a modifier picks a kind of the noun, and does not only describe the thing."""
    senses = relations.senses(word.word, "a")
    is_relational = pertains(word.word) or word.word.endswith(("al", "tic"))
    is_trait = word.word in RELATIVE | RANKING and is_a(noun.word, "noun.person")
    is_relational |= is_office and bool(senses) and not (is_trait or word.word in _OF_THE_MOMENT)
    return word.pos == "n" or (is_relational and not any(map(relations.is_proper, senses[:1])))


def pertains(adjective: str) -> bool:
    """Whether it is relational, as *dental* and *electric* are."""
    return any(relations.category(s.synset) == "adj.pert" for s in relations.senses(adjective, "a"))


def is_a(noun: str, *kinds: str) -> bool:
    return any(relations.category(s.synset) in kinds for s in relations.senses(noun, "n")[:1])


def amount_symbol(node: Node) -> Symbol | None:
    value = node.value
    if not isinstance(value, Quantity):
        return {"many": MANY, "few": MANY, "several": SEVERAL}.get(node.quantifier)
    doers = [n for verb in node.sources(Role.OBJECT) for n in verb.targets(Role.SUBJECT)]
    if any(doer.word == "and" for doer in doers):  # Two each, or two between them
        return Symbol(str(value), "shared")
    if value.upper is not None:
        return Symbol(decimal(value.number), "num", f"to_{decimal(value.upper)}")
    if is_count(node) and value.bound in ("at_least", "more_than"):
        return at_least(int(value.number) + (value.bound == "more_than"))
    bound = "" if value.bound == "exactly" else value.bound
    is_one = value.number == 1 and not bound and (node.partitive or value.bound == "exactly")
    return None if is_one else Symbol(decimal(value.number), "num", bound)


def is_count(node: Node) -> bool:
    value = node.value
    return isinstance(value, Quantity) and not value.unit and value.number.denominator == 1


def at_least(number: int) -> Symbol | None:
    return Symbol(str(number), "num", "at_least") if number > 1 else None


def tense_of(event: Node) -> str | None:
    """*Has won* is as past as *won*."""
    is_over = event.perfect and event.tense != "future" and not (event.progressive or event.modal)
    return "past" if is_over else event.tense


def is_fact(event: Node, context: Context) -> bool:
    """Whether the event really happens, provided that its box holds."""
    is_plain = event.mood == "statement" and is_plain_modal(event.modal, event.tense, event.negated)
    return is_plain and not (event.hedged or context.content)


def status(event: Node, context: Context, negated: bool = False) -> str:
    """A verb's last argument: a bare tense for a fact, and something longer for the rest."""
    parts = []
    if event.mood != "statement":
        parts.append(event.mood)
    elif context.content or event.hedged:
        parts.append("unasserted")
    if event.modal and not is_plain_modal(event.modal, event.tense, event.negated):
        parts.append(event.modal)
    parts += ["not"] * negated
    tense = tense_of(event) or (None if parts else context.tense)
    if tense and (tense != "present" or parts in ([], ["not"])):
        parts.append(tense)
    is_bounded = event.out(Role.OBJECT) or event.word in ACHIEVEMENTS
    if event.progressive and event.tense == "past" and is_bounded:
        parts.append("progressive")
    # A bare "not" is a word of NLTK's own.
    return constant("not_untensed" if parts == ["not"] else "_".join(parts) or "untensed")
