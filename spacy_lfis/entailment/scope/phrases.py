"""A sentence as a graph of phrases and clauses, each with what it means for scope."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from spacy_lfis.entailment.formulas import Symbol
from spacy_lfis.entailment.values import Date


class Force(Enum):
    DEFINITE = auto()
    """Exists outside every negation and condition."""
    SPECIFIC = auto()
    """*Some*: exists outside its clause's negation."""
    INDEFINITE = auto()
    FREE_CHOICE = auto()
    """*Any*: universal in a plain claim, and otherwise indefinite."""
    UNIVERSAL = auto()
    NEGATIVE = auto()
    MOST = auto()
    """Holds of the kind as worded, and of no wider or narrower one."""
    GENERIC = auto()
    EXACT = auto()


class Stance(Enum):
    """How a clause depends on the word above it."""

    ADJUNCT = auto()
    """A relative, participial or adverbial clause."""
    REASON = auto()
    """An adjunct outside the negation of the clause above."""
    FACTIVE = auto()
    VERIDICAL = auto()
    """Holds if the word above does: *managed to*."""
    CONTENT = auto()
    """What is said, wanted or planned."""
    DENIAL = auto()
    """What is doubted, denied or forbidden."""
    FAILURE = auto()
    """Does not hold if the word above does: *forgot to*."""


@dataclass(eq=False, slots=True)
class Link:
    """Each symbol relates the link's owner to its target. A string is a constant."""

    symbols: tuple[Symbol, ...]
    target: "Phrase | Clause | str"
    word: str = ""
    """The preposition or subordinator, if there is one."""
    stance: Stance = Stance.ADJUNCT
    two_way: bool = False
    """Whether denying the word above settles the clause too."""
    swapped: bool = False
    absent: bool = False
    """*Without a hat*: there is no such target."""


@dataclass(eq=False, slots=True)
class Modifier:
    """A word with its own dependents, which are denied or chosen together."""

    symbols: tuple[Symbol, ...] = ()
    links: list[Link] = field(default_factory=list)
    denied: bool = False
    choices: "list[list[Modifier]]" = field(default_factory=list)
    about: "Phrase | None" = None
    """For an adjective that is said through a verb."""

    def all_links(self) -> Iterator[Link]:
        yield from self.links
        for choice in self.choices:
            for modifier in choice:
                yield from modifier.links


@dataclass(eq=False, slots=True)
class Phrase:
    variable: str
    force: Force = Force.INDEFINITE
    noun: Symbol | None = None
    """The head."""
    modifiers: list[Modifier] = field(default_factory=list)
    """All that describes it, the head included."""
    name: str | None = None
    """The constant that stands for it, unless an antecedent does."""
    pronoun: str | None = None
    determiner: str | None = None
    date: Date | None = None
    amount: Symbol | None = None
    ceiling: Symbol | None = None
    """For *exactly three*, the amount that is too many."""
    wording: str = ""
    words: frozenset[str] = frozenset()
    """The content words that describe it."""
    members: "list[Phrase]" = field(default_factory=list)
    disjunctive: bool = False
    excluded: bool = False
    """*Coffee* in *tea but not coffee*."""
    only: bool = False
    exception: "Phrase | None" = None
    inhabited: bool = False
    """*All the dogs* takes for granted that there are some."""
    plural: bool = False
    possessed: bool = False
    real: bool = True
    """False for what is only sought, or only names a kind: *dog* in *dog food*."""
    antecedent: "Phrase | None" = None
    start: int = 0

    @property
    def referent(self) -> "Phrase":
        return self.antecedent or self

    def leaves(self) -> "list[Phrase]":
        found = [self]
        for phrase in found:
            found += [member for member in phrase.members if member not in found]
        return [phrase for phrase in found if not phrase.members]


@dataclass(eq=False, slots=True)
class Clause:
    variable: str
    verb: Symbol = Symbol("be", "v")  # noqa: RUF009
    subject: Phrase = field(default_factory=lambda: Phrase("x0"))
    roles: list[Link] = field(default_factory=list)
    predicate: Phrase | None = None
    """The noun after *be*."""
    predicatives: list[Modifier] = field(default_factory=list)
    modifiers: list[Modifier] = field(default_factory=list)
    conditions: "list[tuple[Clause, bool]]" = field(default_factory=list)
    """Each with whether it must hold (*if*) or fail (*unless*)."""
    scoped: list[Phrase] = field(default_factory=list)
    """The participants, widest first."""
    topic: Phrase | None = None
    """The participant before the verb, which is outside its *not*."""
    negated: bool = False
    """By a word of its own, and not through a participant."""
    asserted: bool = True
    hedged: bool = False
    mood: str = "statement"
    modal: str | None = None
    tense: str | None = None
    progressive: bool = False
    unfinished: bool = False
    """*Was building a house*, which does not say that one was built."""
    existential: bool = False
    collective: bool = False
    """Whether the members of a group take part in one event."""
    members: "list[Clause]" = field(default_factory=list)
    disjunctive: bool = False
    start: int = 0

    def leaves(self) -> "list[Clause]":
        found = [self]
        for clause in found:
            found += [member for member in clause.members if member not in found]
        return [clause for clause in found if not clause.members]

    def links(self) -> Iterator[Link]:
        yield from self.roles
        for modifier in (*self.predicatives, *self.modifiers):
            yield from modifier.all_links()

    def modifiers_with(self, own: list[Modifier]) -> list[Modifier]:
        """For a clause that repeats this one: its *by train* takes the place of *by bus*."""
        taken = {link.word for modifier in own for link in modifier.links}
        kept = [
            modifier
            for modifier in self.modifiers
            if not any(
                k.word in taken or isinstance(k.target, Clause) for k in modifier.all_links()
            )
        ]
        return [*kept, *own]

    def role(self, symbol: Symbol) -> Phrase | None:
        targets = (link.target for link in self.roles if symbol in link.symbols)
        return next((target for target in targets if isinstance(target, Phrase)), None)


@dataclass(slots=True)
class Sentence:
    main: list[Clause]
    clauses: dict[str, Clause]
    phrases: dict[str, Phrase]
    """By the form's variables. Several may stand for one phrase."""
    possessors: dict[str, Phrase]
    """The *she* of *her letter*, by the letter's variable."""
    wording: str
    size: int
    understood: bool = True
    gapped: bool = False
    """Whether a verb was supplied, as after *Bo* in *Ada went by bus, and Bo by train*."""


def with_participants(clause: Clause, swaps: dict[Phrase, Phrase], depth: int = 3) -> Clause:
    """A copy of a clause, with others in some of its roles and in those of its infinitives."""

    def swapped(link: Link) -> Link:
        target = link.target
        if isinstance(target, Clause) and target.subject in swaps:
            inner = with_participants(target, swaps, depth - 1) if depth else "unread"
            return replace(link, target=inner)
        return (
            replace(link, target=swaps[target])
            if isinstance(target, Phrase) and target in swaps
            else link
        )

    return replace(
        clause,
        subject=swaps.get(clause.subject, clause.subject),
        topic=clause.topic and swaps.get(clause.topic, clause.topic),
        scoped=[swaps.get(phrase, phrase) for phrase in clause.scoped],
        roles=list(map(swapped, clause.roles)),
        predicatives=[
            replace(said, about=said.about and swaps.get(said.about, said.about))
            for said in clause.predicatives
        ],
    )
