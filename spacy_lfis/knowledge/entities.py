"""The entities of a collection: which of its documents' named things are the same one."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from spacy_lfis.doc.marks import Groups
from spacy_lfis.errors import LfisTypeError, LfisValueError
from spacy_lfis.knowledge.names import (
    MOST_RIVALS,
    Named,
    Words,
    fits,
    key_of,
    places,
    surname,
)
from spacy_lfis.lexicon import relations
from spacy_lfis.lexicon.names import given_names
from spacy_lfis.semantics.implied import is_place

Aliases = Mapping[str, str | Iterable[str]]
"""From another name to the name to use, or from the name to use to a list of others."""


@dataclass(eq=False, slots=True)
class Entity:
    id: str = ""
    """The name, with a number after it where an earlier entity has the same."""
    name: str = ""
    named: Named = field(default_factory=Named)
    documents: set[int] = field(default_factory=set)

    @property
    def other_names(self) -> list[str]:
        return [name for name in self.named.spellings if name != self.name]


def read_aliases(aliases: Aliases | None) -> dict[Words, str]:
    """From each name that the user gives to the name to use.

    >>> read_aliases({"Big Blue": "IBM", "Acme": ["Acme Tools"]})
    {('big', 'blue'): 'IBM', ('ibm',): 'IBM', ('acme', 'tools'): 'Acme', ('acme',): 'Acme'}
    """
    if not isinstance(aliases, Mapping | None):
        raise LfisTypeError('aliases is a dict, such as {"Big Blue": "IBM"}.')
    found: dict[Words, str] = {}
    for key, value in (aliases or {}).items():
        is_list = isinstance(value, Iterable) and not isinstance(value, str)
        name, others = (key, list(value)) if is_list else (value, [key])
        for other in (*others, name):
            if not (isinstance(name, str) and isinstance(other, str) and other.strip()):
                raise LfisTypeError(f"An alias is a name as text, and {key!r} has {value!r}.")
            if found.setdefault(key_of(other), name) != name:
                raise LfisValueError(
                    f"The aliases give {other!r} two names: {found[key_of(other)]!r} and {name!r}."
                )
    return found


def join_names(
    documents: Sequence[Sequence[Named]], aliases: Mapping[Words, str]
) -> dict[Named, Entity]:
    """The entity of each document's each named thing."""
    everyone = [named for names in documents for named in names]
    given = {named: name for named in everyone if (name := _given_name(named, aliases))}
    groups = Groups()
    identities: dict[Hashable, Named] = defaultdict(Named)
    topics: dict[Hashable, list[set[Words]]] = defaultdict(list)
    for names in documents:
        topic = {key_of(named.name) for named in names if named.type != "place"}
        for named in names:
            key = given.get(named) or _identity(named)
            groups.join(named, key)
            identities[key].add(named)
            identities[key].is_local = named.is_local and named not in given
            topics[key].append(topic)
    index = _index(identities)
    for key in identities:
        if not isinstance(key, str) and (fuller := _fuller(key, identities, index, topics)):
            groups.join(key, fuller)
    entities: dict[Hashable, Entity] = defaultdict(Entity)
    for number, names in enumerate(documents):
        for named in names:
            entity = entities[groups.of(named)]
            entity.named.add(named)
            entity.documents.add(number)
            entity.name = given.get(named, entity.name)
    counts: dict[str, int] = defaultdict(int)
    for entity in entities.values():
        entity.name = entity.name or entity.named.shown
        counts[entity.name] += 1
        entity.id = entity.name + (f" #{n}" if (n := counts[entity.name]) > 1 else "")
    return {named: entities[groups.of(named)] for named in everyone}


def _given_name(named: Named, aliases: Mapping[Words, str]) -> str | None:
    """An alias for *Holt* does not reach a *Holt* whom the document knows as *Peter Holt*."""
    spellings = [named.shown, *named.spellings]
    if named.type == "person":
        spellings = [name for name in spellings if name == named.shown or " " in name]
    return next((aliases[key] for key in map(key_of, spellings) if key in aliases), None)


def _identity(named: Named) -> Hashable:
    """What is enough by itself to tell that two documents mean the same thing."""
    name = named.name
    words = key_of(name)
    senses = relations.senses("_".join(words), "n")
    is_known = (len(senses) == 1 or name.isupper()) and any(map(relations.is_proper, senses[:1]))
    kind = relations.category(senses[0].synset) if is_known else ""
    is_person = named.is_person or (named.type == "person" and is_place(name))
    is_famous = kind == "noun.person" and words[0] not in given_names()
    # One word is too little to know a person by, unless it is "Plato".
    if named.is_local or (is_person and len(words) == 1 and not is_famous):
        return named
    if kind in ("noun.location", "noun.group") and not (named.region or is_person):
        words = key_of(relations.members(senses[0].synset)[0].replace("_", " "))  # "U.S."
    return named if named.honorific and len(words) == 1 else (words, key_of(named.region))


Index = dict[str, list[tuple[Hashable, Words]]]


def _index(identities: Mapping[Hashable, Named]) -> Index:
    """The spellings that a name may be short for, by their last word and a firm's by its first."""
    index: Index = defaultdict(list)
    for key, named in identities.items():
        for words in dict.fromkeys(map(key_of, named.spellings)):
            if not named.is_local and (
                len(words) > 1 or named.region or words != key_of(named.name)
            ):
                for word in {surname(words), *words[: named.type == "organization"]}:
                    index[word].append((key, words))
    return index


def _fuller(
    key: Hashable,
    identities: Mapping[Hashable, Named],
    index: Index,
    topics: Mapping[Hashable, list[set[Words]]],
) -> Hashable | None:
    """The identity that this one is short for, if the collection has exactly one.

    ``topics`` are the names in each document that has an identity.
    """
    short = identities[key]
    some = key_of(short.name)
    rivals = index[surname(some)]
    if short.is_local or short.region or len(rivals) >= MOST_RIVALS:
        return None
    found: dict[Hashable, bool] = {}
    for other, every in rivals:
        beside = topics[key][0] - {some, every}
        is_near = any(not beside.isdisjoint(topic) for topic in topics[other])
        if other != key and (fit := _fits(short, identities[other], every, is_near)) is not None:
            found[other] = fit or found.get(other, False)
    return next(iter(found)) if list(found.values()) == [True] else None


def _fits(short: Named, full: Named, every: Words, is_near: bool) -> bool | None:
    """As within a document, but with more care."""
    name, some = short.name, key_of(short.name)
    if some == every:
        return places(name) < 2 if full.region else len(some) > 1 or name.isupper() or None
    if not (fit := fits(short, full, every, is_near=is_near)):
        return fit
    if len(some) > 1:  # An initial may be left out, but not a middle name.
        return some == tuple(word for word in every if len(word) > 1)
    senses = relations.senses(some[0], "n")[:1]
    if any(map(relations.is_proper, senses)):  # A bare "Darwin" is not Bob Darwin.
        return "_".join(every) in relations.members(senses[0].synset)
    return True
