"""The named things of one document: which of its names are ways to write the same one."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from spacy_lfis.knowledge.referents import Referents, is_common, is_name
from spacy_lfis.lexicon import relations
from spacy_lfis.lexicon.names import (
    COMPANY_SUFFIXES,
    GENERATIONS,
    HONORIFICS,
    INSTITUTIONS,
    given_names,
)
from spacy_lfis.lexicon.pronouns import PERSONAL
from spacy_lfis.lexicon.question_words import EQUATING
from spacy_lfis.lexicon.words import lexicon
from spacy_lfis.semantics.graph import Node, Role
from spacy_lfis.semantics.implied import is_place
from spacy_lfis.semantics.names import are_two_people, is_short_for, name_words
from spacy_lfis.semantics.scope import topic

Words = tuple[str, ...]

_POSTNOMINALS = re.compile(r"(\S+ \S*[a-z]\S*)(?: (?![IVX]+$)[A-Z]{2,4})+$")
_SPACED_INITIAL = re.compile(r"(?<=\b[A-Z]\.) (?=[A-Z]\.$)")
MOST_RIVALS = 50
"""A word that so many names share is short for none of them. This keeps the search linear."""


@dataclass(eq=False, slots=True)
class Named:
    """One named thing as one document has it. It is plain data, for a worker to send."""

    spellings: dict[str, int] = field(default_factory=dict)
    types: dict[str, int] = field(default_factory=dict)
    """Both count mentions."""
    mentions: int = 0
    gender: str = ""
    honorific: str = ""
    """Such as *Mrs.*, which tells a person from a relative."""
    is_person: bool = False
    """By a title or a pronoun, which is surer than the model's type."""
    region: str = ""
    """*Texas* in *Paris, Texas*."""
    is_local: bool = False
    """It means nothing outside its document: *the Senate*, or a *Holt* among several."""

    @property
    def name(self) -> str:
        return fullest(self.spellings)

    @property
    def shown(self) -> str:
        """*Mrs. Holt* keeps her honorific, and *Mrs. Nina Holt* does not."""
        name = self.name
        return f"{self.honorific} {name}" if self.honorific and " " not in name else name

    @property
    def type(self) -> str | None:
        return "person" if self.is_person else commonest(self.types)

    def add(self, other: "Named") -> None:
        for mine, theirs in ((self.spellings, other.spellings), (self.types, other.types)):
            for key, count in theirs.items():
                mine[key] = mine.get(key, 0) + count
        self.mentions += other.mentions
        self.gender, self.region = self.gender or other.gender, self.region or other.region
        self.honorific = self.honorific or other.honorific
        self.is_person |= other.is_person


def fullest(spellings: Iterable[str]) -> str:
    """
    >>> fullest(["ACME CORPORATION", "Acme", "Acme Corporation", "Acme Corp."])
    'Acme Corporation'
    """
    return max(spellings, key=lambda name: (len(name), not name.isupper()))


def commonest(counts: dict[str, int]) -> str | None:
    return max(counts, key=counts.__getitem__, default=None)


@lru_cache(maxsize=1 << 14)
def key_of(name: str) -> Words:
    """
    >>> key_of("Antonín Dvořák"), key_of("The Acme Corp.")
    (('antonin', 'dvorak'), ('acme',))
    """
    letters = unicodedata.normalize("NFKD", _SPACED_INITIAL.sub("", name.replace("’", "'")))
    return tuple(name_words("".join(c for c in letters if not unicodedata.combining(c)))) or (name,)


def surname(words: Words) -> str:
    return words[-2] if len(words) > 1 and words[-1] in GENERATIONS else words[-1]


def initials(name: str) -> set[str]:
    """
    >>> sorted(initials("Bank of England"))
    ['be', 'boe']
    """
    parts = re.findall(r"\w[\w']*", name)
    found = ("".join(p[0] for p in parts if p[0].isupper()), "".join(p[0] for p in parts))
    return {letters.lower() for letters in found if len(letters) > 1}


def places(name: str) -> int:
    """How many places WordNet knows by a name."""
    senses = filter(relations.is_proper, relations.senses(name, "n"))
    return sum(relations.category(sense.synset) == "noun.location" for sense in senses)


def may_be_person(named: Named) -> bool:
    is_company = any(s.lower().rstrip(".").split()[-1] in COMPANY_SUFFIXES for s in named.spellings)
    return named.type not in ("place", "organization") and not is_company


def _may_be_mistyped(named: Named) -> bool:
    """The model often takes a bare surname for a firm or a town, where nothing else says so."""
    guesses = sum(count for kind, count in named.types.items() if kind != "person")
    return guesses < 2 and named.mentions == sum(named.spellings.values()) and not named.is_local


def find_names(referents: Referents) -> dict[Node, Named]:
    """For each node that is a name, what it names. Those of one thing share one object."""
    variants = _variants(referents)
    linked = {(variants[one], variants[other]) for one, other in referents.linked_names}
    beside = {(variants[n], variants[s]) for n in variants for s in n.apposed() if s in variants}
    linked |= beside | {(other, one) for one, other in linked}
    opposed = set(_opposed(variants))
    nodes: dict[Named, list[Node]] = defaultdict(list)
    for node, variant in variants.items():
        nodes[variant].append(node)
    sentences = {one: {referents.graph[node] for node in nodes[one]} for one in nodes}
    names = {variant: variant.name for variant in nodes}
    whole: dict[Named, Named] = {}
    index: dict[str, list[Named]] = defaultdict(list)
    for short in sorted(names, key=lambda one: _fullness(one, names[one]), reverse=True):
        words = key_of(names[short])
        rivals = index[surname(words)]
        found: dict[Named, bool] = {}
        for full in rivals if len(rivals) < MOST_RIVALS else ():
            fit = fits(short, full, key_of(names[full]), (short, full) in linked)
            if fit is not None:
                # "John Adams was the father of John Quincy Adams."
                is_other = 1 < len(words) < len(key_of(names[full])) and (short, full) not in beside
                fit &= not (is_other and sentences[short] & sentences[full])
                fit &= (short, full) not in opposed
                found[whole[full]] = fit or found.get(whole[full], False)
        if len(words) == 1 and len(found) > 1:
            found = _without_bystanders(found, nodes, nodes[short][0])
        whole[short] = short
        if len(found) == 1 and all(found.values()):
            (whole[short],) = found
            whole[short].add(short)
            nodes[whole[short]] += nodes[short]
        elif len(words) == 1 and not short.region:
            is_claimed = any(fit or may_be_person(full) for full, fit in found.items())
            short.is_local |= is_claimed or len(rivals) >= MOST_RIVALS
        for word in {*words, *initials(names[short])}:
            index[word].append(short)
    for named in names:  # A country that keeps acting as an organisation is its team.
        acts = named.types.get("organization", 0)
        named.is_local |= acts >= max(2, sum(named.types.values()) / 3) and is_place(named.name)
    return {node: whole[variant] for node, variant in variants.items()}


def _opposed(variants: dict[Node, Named]) -> Iterator[tuple[Named, Named]]:
    """The subject and the object of one verb are two: *Anna Berg met Berg*."""
    for node, one in variants.items():
        for verb in node.sources(Role.SUBJECT):
            for other in map(variants.get, verb.targets(Role.OBJECT)):
                if other and verb.word not in EQUATING:
                    yield from ((one, other), (other, one))


def _without_bystanders(
    rivals: dict[Named, bool], nodes: dict[Named, list[Node]], first: Node
) -> dict[Named, bool]:
    """In a life of Nina Holt, her father does not compete for *Holt*.

    He is named only after the text has called her that, and is never the subject of a verb.
    """
    known = {full for full in rivals if any(n.head_start < first.head_start for n in nodes[full])}
    acting = {full for full in rivals if any(map(_is_subject, nodes[full]))}
    return {full: rivals[full] for full in known} if len(known) == 1 and acting <= known else rivals


def _is_subject(node: Node) -> bool:
    phrases = (p for same in node.apposed() for p in (same, *same.sources(Role.MEMBER)))
    return any(
        not (verb.implied_by or verb in phrase.targets(Role.RELATIVE)) and topic(verb) is phrase
        for phrase in phrases
        for verb in phrase.sources(Role.SUBJECT, Role.OBJECT)
    )


def _fullness(variant: Named, name: str) -> tuple[int, bool, bool, int]:
    words = key_of(name)
    return len(words), bool(variant.region), bool(variant.honorific) == (len(words) == 1), len(name)


def fits(
    short: Named, full: Named, every: Words, is_linked: bool = False, is_near: bool = True
) -> bool | None:
    """Whether a name stands for a fuller one. False if it only might, and None if it cannot.

    ``every`` is how the fuller is spelled. ``is_near`` is False for texts with no topic in common.
    """
    name = short.name
    some = key_of(name)
    if short.region and full.region and short.region != full.region:
        return None
    if short.gender and full.gender and short.gender != full.gender:
        return None if short.honorific or len(some) > 1 else False
    is_sure = not short.honorific or full.gender == short.gender
    is_sure |= is_linked and not short.honorific.startswith("Mrs")  # She may be his wife.
    if some == every:
        is_namesake = {short.type, full.type} == {"place", "person"} and is_place(name)
        return None if is_namesake else is_sure or len(some) > 1
    if name.replace(".", "").isupper() and "".join(some) in initials(full.name):
        return is_linked or (len(some[0]) > 2 and not is_common(name)) or None
    if full.type in ("person", None) and may_be_person(full):
        is_mistyped = (is_linked or (is_near and _may_be_mistyped(short))) and not is_place(name)
        if not (may_be_person(short) or (is_mistyped and " " not in name)):
            return None
        has_title = some == every[1:] and every[0] in lexicon().persons  # "Actor Tom Berg"
        if is_short_for(" ".join(some), " ".join(every)) or has_title:
            return is_sure and not are_two_people(name, full.name)
        if some == every[:1] and not short.honorific:
            return is_linked or not is_common(name)
        return False if some == (surname(every),) else None
    # "Harvard" for "Harvard University", but not "Oslo" for "Oslo Airport".
    is_part = some in (every[: len(some)], every[-len(some) :]) and not every[-1].isdecimal()
    if is_part and is_linked and short.type == full.type and not places(name):
        return True
    # "Ford Motor Company" competes with "Henry Ford" for "Ford", unless that is a "he".
    is_firm = some == every[:1] and full.type == "organization" and not short.is_person
    return False if is_firm else None


def _variants(referents: Referents) -> dict[Node, Named]:
    """Names that are written alike and have the same marks of being one thing."""
    found: dict[Node, Named] = {}
    alike: dict[tuple[object, ...], Named] = {}
    for node in filter(is_name, referents.graph):
        gender = HONORIFICS.get(node.honorific, "")
        honorific = node.honorific.title() + "." * (node.honorific in ("mr", "mrs", "ms", "mx"))
        kind, name = referents.type_of(node), " ".join(node.name.split())
        name = _POSTNOMINALS.sub(r"\1", name) if kind == "person" else name
        region = next((e.target.name for e in node.out("in") if e.start < 0), "")
        key = key_of(name), gender, key_of(region), kind == "place" and is_place(node.name)
        named = alike.setdefault(key, Named(gender=gender, honorific=honorific, region=region))
        named.add(Named({name: 1}, {kind: 1} if kind else {}, mentions=1))
        titles = (same.word for same in node.apposed() if not same.name)
        named.is_person |= bool(gender) or (
            kind == "person" and not lexicon().persons.isdisjoint(titles)
        )
        is_described = node.determiner or node.out(Role.POSSESSOR)
        named.is_local |= bool(is_described) and (is_common(name) or _is_institution(name))
        found[node] = named
    _count_anaphors(referents, found)
    for named in alike.values():
        first, *rest = key_of(named.name)
        if named.type in ("person", None) and first in given_names() and not named.honorific:
            named.is_person |= bool(named.types) and not rest
            named.gender = named.gender or (given_names()[first] if rest else "")
    return found


def _is_institution(name: str) -> bool:
    """Many a country has a *Supreme Court* and a *Green Party*."""
    said = [word for word in key_of(name) if word not in ("of", "for")]
    senses = ((*relations.senses(word, "n"), *relations.senses(word, "a")) for word in said)
    is_plain = all(any(not relations.is_proper(sense) for sense in some) for some in senses)
    return is_plain and not INSTITUTIONS.isdisjoint(said)


def _count_anaphors(referents: Referents, variants: dict[Node, Named]) -> None:
    genders: dict[Named, Counter[str]] = defaultdict(Counter)
    for node in referents.marks:
        first, *others = referents.of(node)
        if first.node in variants and not others and first.node not in node.apposed():
            variants[first.node].mentions += 1
            if node.pos == "pron" and node.word in PERSONAL and PERSONAL[node.word].gender:
                genders[variants[first.node]][PERSONAL[node.word].gender or ""] += 1
    for named, counts in genders.items():
        if (gender := commonest(counts)) != "neuter" and named.type in ("person", None):
            named.gender, named.is_person = named.gender or gender or "", True
