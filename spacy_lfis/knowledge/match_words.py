"""How nearly a node of a text says what a node of a pattern says, from 0 to 1."""

from functools import lru_cache

from spacy_lfis.knowledge.names import initials
from spacy_lfis.lexicon import relations
from spacy_lfis.lexicon.modifiers import REGIONS
from spacy_lfis.lexicon.names import GENERATIONS, HONORIFICS, NAME_HEADS, TITLES, given_names
from spacy_lfis.lexicon.pronouns import PERSONAL
from spacy_lfis.lexicon.question_words import LIGHT_VERBS
from spacy_lfis.lexicon.relations import Relation
from spacy_lfis.lexicon.values import Date, Quantity, Value, read_ordinal
from spacy_lfis.lexicon.verbs import BELIEVING, SAYING
from spacy_lfis.lexicon.words import classes
from spacy_lfis.semantics.graph import Node
from spacy_lfis.semantics.implied import deed_verbs, doer_verbs
from spacy_lfis.semantics.names import are_two_people, is_short_for, name_words
from spacy_lfis.syntax.lemmas import known_lemma

EXACT = 1.0
ENTAILED = 0.9
"""Other words, from which the pattern's follow: *scooter* for *vehicle*."""
LIKELY = 0.75
"""Probably the same thing: *invention* for *invent*, *Harvard* for *Harvard University*."""
POSSIBLE = 0.4
"""The same in some sense of the words: *acquire* for *win*."""

# The share of a word's uses that must fall under another word for it to entail that word.
_DOMINANT = 0.7
_SENSES_TRIED = 3
_SIDES = classes({"above": "more_than at_least", "below": "less_than at_most"})
# A hypernym with this few ancestors, such as "entity" or "make", is true of nearly anything.
_VAGUE = {"n": 4, "v": 1}


def similarity(asked: Node, stated: Node) -> float:
    """By the two nodes' own words and values. A node with no word matches any other.

    >>> vehicle, scooter = Node("vehicle", "n"), Node("scooter", "n")
    >>> similarity(vehicle, scooter) == ENTAILED, similarity(scooter, vehicle) < LIKELY
    (True, True)
    """
    if is_decade(asked) and isinstance(stated.value, Date):
        return ENTAILED if str(stated.value.year)[:3] == asked.word[:3] else 0.0
    fit = _value_similarity(asked.value, stated.value) if asked.value else EXACT
    if not asked.word or not fit or (stated.value and is_bare_value(asked)):
        return fit
    if "group" in (asked.pos, stated.pos) or "pron" in (asked.pos, stated.pos):
        return EXACT if _nominative(asked.word) == _nominative(stated.word) else 0.0
    if asked.name and stated.name:
        return name_similarity(asked.name, stated.name)
    if "a" in (asked.pos, stated.pos) and (asked.name or stated.name):
        if homelands(asked) & homelands(stated):
            return LIKELY
    if stated.name and stated.word.endswith(f"_{asked.word}") and asked.word in NAME_HEADS:
        return min(fit, ENTAILED)  # The Nobel Prize is a prize.
    is_name = bool(asked.name or stated.name)
    return min(fit, _word_similarity(asked.word, asked.pos, stated.word, stated.pos, is_name))


def is_bare_value(node: Node) -> bool:
    """A date or an amount, and not a counted noun."""
    value = node.value
    return isinstance(value, Date) or (value is not None and node.word in (value.unit, str(value)))


def is_decade(node: Node) -> bool:
    return node.word[:3].isdecimal() and node.word[3:] == "0s"


def homelands(node: Node) -> set[int]:
    """The synsets of the place that a name is, or that an adjective is of: *Dutch*, *Holland*."""
    senses = relations.senses(node.word, node.pos)[:2] if node.name or node.pos == "a" else ()
    if node.pos == "a":
        senses = tuple(noun for s in senses for noun in relations.related(s, Relation.PERTAINYM))
    proper = (sense.synset for sense in senses if relations.is_proper(sense))
    return {synset for synset in proper if relations.category(synset) == "noun.location"}


def _nominative(word: str) -> str:
    return PERSONAL[word].nominative if word in PERSONAL else word


def _value_similarity(asked: Value, stated: Value | None) -> float:
    if isinstance(asked, Date) and isinstance(stated, Date):
        shared = [ours == its for ours, its in zip(asked, stated, strict=True) if ours and its]
        return EXACT if stated.within(asked) else LIKELY if shared and all(shared) else 0.0
    if isinstance(asked, Quantity) and isinstance(stated, Quantity):
        if (asked.number, asked.upper) != (stated.number, stated.upper):
            return 0.0
        if asked.unit and stated.unit and asked.unit != stated.unit:
            return 0.0
        if {_SIDES.get(asked.bound), _SIDES.get(stated.bound)} == {"above", "below"}:
            return 0.0
        is_same = asked.bound == stated.bound or stated.bound == "exactly"
        return EXACT if is_same and asked.unit in ("", stated.unit) else LIKELY
    return 0.0 if stated or isinstance(asked, Date) else POSSIBLE


@lru_cache(maxsize=1 << 14)
def name_similarity(asked: str, stated: str) -> float:
    """One name may leave out words of the other, but they may not differ in any.

    >>> [name_similarity("Nina Holt", name) for name in ("Holt", "Nina", "Anna Holt")]
    [1.0, 0.75, 0.0]
    >>> name_similarity("Oslo", "University of Oslo"), name_similarity("Gemini", "Gemini 4")
    (0.0, 0.4)
    >>> [name_similarity(name, "Nina Holt") for name in ("Nina K. Holt", "Nina Kay Holt")]
    [1.0, 0.0]
    """
    short, full = sorted((_untitled(asked), _untitled(stated)), key=len)
    extra = [word for word in full if word not in short and (word[1:] or word.isdecimal())]
    if len(short) > 1 and not GENERATIONS.isdisjoint(extra):
        return 0.0
    if is_short_for(" ".join(short), " ".join(full)):
        # A middle name may be left out, but John Adams is not John Quincy Adams.
        is_other = short == _untitled(stated) or are_two_people(" ".join(short), " ".join(full))
        return 0.0 if len(short) > 1 and extra and is_other else EXACT
    synset = _synset_of(asked)
    if "".join(short) in initials(max(asked, stated, key=len)) or (
        synset is not None and synset == _synset_of(stated)
    ):
        return ENTAILED
    some, every = ([word.removesuffix("s") for word in name] for name in (short, full))
    if not set(some) <= set(every):
        return 0.0
    before = full[: every.index(some[0])]
    if "of" in before or (before and before[-1] in REGIONS | {"new"}):
        return 0.0
    if any(word[0].isdecimal() for word in extra):
        return POSSIBLE
    return ENTAILED if [asked.lower()] == full[:1] and full[0] in given_names() else LIKELY


def _untitled(name: str) -> list[str]:
    words = name_words(name.replace("-", " ")) or [name]
    words = [str(read_ordinal(word) or word) for word in words]
    while len(words) > 2 and (words[0] in TITLES or words[0] in HONORIFICS):
        words = words[1:]
    return words


def _synset_of(name: str) -> int | None:
    """Not a person's: most people called Baker are not the one that WordNet lists."""
    found = [sense.synset for sense in relations.senses(name, "n") if relations.is_proper(sense)]
    return found[0] if found and relations.category(found[0]) != "noun.person" else None


@lru_cache(maxsize=1 << 16)
def _word_similarity(asked: str, pos: str, stated: str, stated_pos: str, is_name: bool) -> float:
    if spelling(asked).replace("_", "") == spelling(stated).replace("_", ""):
        return EXACT if pos == stated_pos or "v" not in (pos, stated_pos) else LIKELY
    if (rank := read_ordinal(asked)) and (other := read_ordinal(stated)):
        return EXACT if rank == other else 0.0
    if not stems(asked, pos).isdisjoint(stems(stated, stated_pos)):
        return LIKELY
    wanted, own = pieces(asked), pieces(stated)
    share = 0.0
    if pos == stated_pos and not is_name:
        share = kind_share(stated, asked, pos)
        if share >= _DOMINANT:
            return ENTAILED
    if "v" in (pos, stated_pos):  # "Give" and "give up"
        overlap = POSSIBLE if pos == stated_pos and wanted[0] == own[0] else 0.0
    elif set(wanted) <= set(own):
        overlap = LIKELY
    else:
        overlap = LIKELY * len(own) / len(wanted) if set(own) <= set(wanted) else 0.0
    if pos != stated_pos or is_name:
        return overlap
    if stated in relations.synonyms(asked, pos) and asked in relations.synonyms(stated, pos):
        return LIKELY
    is_related = share or stated in _neighbours(asked, pos) or asked in _neighbours(stated, pos)
    return max(overlap, POSSIBLE if is_related else 0.0)


def spelling(word: str) -> str:
    """One spelling for British and American, and for a hyphen and a space."""
    word = word.replace("-", "_").replace(".", "").replace("isation", "ization")
    short = word.replace("ise", "ize").replace("our", "or").replace("ll", "l")
    return short if len(word) > 5 else word


def pieces(word: str) -> list[str]:
    return [piece.removesuffix("s") or piece for piece in spelling(word).split("_")]


@lru_cache(maxsize=1 << 15)
def stems(word: str, pos: str) -> frozenset[str]:
    """The word and those that it is derived from, or that are derived from it.

    >>> "destroy" in stems("destruction", "n"), "tear" in stems("torn", "a")
    (True, True)
    """
    found = {word, word.removesuffix("s")}
    if pos != "v":
        found |= {known_lemma(word, "verb") or word} if word.endswith(("ing", "ed", "n")) else set()
        found |= {*doer_verbs(word), *deed_verbs(word)[:1]} if pos == "n" else set()
    found |= {other for other, _ in relations.derivations(word, pos) if other[0] == word[0]}
    return frozenset(map(spelling, found))


def kind_share(word: str, kind: str, pos: str, is_name: bool = False) -> float:
    """The share of a word's uses in which it is a synonym or a hyponym of ``kind``.

    >>> kind_share("dog", "animal", "n") > 0.8, kind_share("server", "waiter", "n") < 0.5
    (True, True)
    """
    wanted = {sense.synset for sense in relations.common_senses(kind, pos)}
    general = {synset for synset in wanted if _is_vague(synset, pos)}
    senses = relations.senses(word, pos)
    senses = tuple(s for s in senses if relations.is_proper(s) == is_name) or senses
    uses = (
        sense.uses + 1
        for sense in senses
        if sense.synset in wanted or relations.ancestors(sense.synset) & (wanted - general)
    )
    return sum(uses) / sum(sense.uses + 1 for sense in senses) if senses else 0.0


@lru_cache(maxsize=1 << 12)
def _is_vague(synset: int, pos: str) -> bool:
    is_top = len(relations.ancestors(synset)) <= _VAGUE.get(pos, 0)
    return is_top and (
        pos == "n" or relations.senses(relations.members(synset)[0], pos)[0].uses > 99
    )


@lru_cache(maxsize=1 << 12)
def _neighbours(word: str, pos: str) -> frozenset[str]:
    """Synonyms in any sense, *large* for *huge*, and *finance* for *fund*."""
    synsets = [sense.synset for sense in relations.senses(word, pos)]
    steps = (Relation.SIMILAR, Relation.HYPERNYM) if pos != "n" else ()
    above = (n for synset in synsets[:_SENSES_TRIED] for n in relations.linked(synset, *steps))
    wider = {other for synset in above for other in relations.members(synset)} - LIGHT_VERBS
    same = {other for synset in synsets for other in relations.members(synset)}
    reporting = SAYING | BELIEVING
    return frozenset(same | wider | (reporting if pos == "v" and word in reporting else set()))
