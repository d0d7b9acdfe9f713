"""How nearly a node of a text says what a node of a pattern says, from 0 to 1."""

from collections.abc import Iterable
from functools import lru_cache

from spacy_lfis.lexicon import relations
from spacy_lfis.lexicon.modifiers import REGIONS
from spacy_lfis.lexicon.names import HONORIFICS, TITLES
from spacy_lfis.lexicon.pronouns import PERSONAL
from spacy_lfis.lexicon.relations import Relation
from spacy_lfis.lexicon.values import Date, Quantity, Value
from spacy_lfis.semantics.graph import Node
from spacy_lfis.semantics.implied import deed_verbs, doer_verbs
from spacy_lfis.semantics.names import is_short_for, name_words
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
# A hypernym with this few ancestors, such as "entity" or "make", is true of nearly anything.
_VAGUE = {"n": 4, "v": 1}


def similarity(asked: Node, stated: Node) -> float:
    """By the two nodes' own words and values. A node with no word matches any other.

    >>> vehicle, scooter = Node("vehicle", "n"), Node("scooter", "n")
    >>> similarity(vehicle, scooter) == ENTAILED, similarity(scooter, vehicle) < LIKELY
    (True, True)
    """
    fit = _value_similarity(asked.value, stated.value) if asked.value else EXACT
    if not asked.word or not fit or (asked.value and is_bare_value(asked)):
        return fit
    if "group" in (asked.pos, stated.pos) or "pron" in (asked.pos, stated.pos):
        return EXACT if _nominative(asked.word) == _nominative(stated.word) else 0.0
    if asked.name and stated.name:
        return name_similarity(asked.name, stated.name)
    is_name = bool(asked.name or stated.name)
    return min(fit, _word_similarity(asked.word, asked.pos, stated.word, stated.pos, is_name))


def is_bare_value(node: Node) -> bool:
    """A date or an amount, and not a counted noun."""
    value = node.value
    return isinstance(value, Date) or (value is not None and node.word in (value.unit, str(value)))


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
        is_same = asked.bound == stated.bound or stated.bound == "exactly"
        return EXACT if is_same and asked.unit in ("", stated.unit) else LIKELY
    return 0.0 if stated or isinstance(asked, Date) else POSSIBLE


@lru_cache(maxsize=1 << 14)
def name_similarity(first: str, second: str) -> float:
    """One name may leave out words of the other, but they may not differ in any.

    >>> [name_similarity("Nina Holt", name) for name in ("Holt", "Nina", "Anna Holt")]
    [1.0, 0.75, 0.0]
    >>> name_similarity("Oslo", "University of Oslo"), name_similarity("Gemini", "Gemini 4")
    (0.0, 0.4)
    """
    short, full = sorted((_untitled(first), _untitled(second)), key=len)
    if is_short_for(" ".join(short), " ".join(full)):
        return EXACT
    initials = "".join(word[0] for word in full if word not in ("of", "for", "the", "and"))
    synset = _synset_of(first)
    if short == [initials] or (synset is not None and synset == _synset_of(second)):
        return ENTAILED
    some, every = ([word.removesuffix("s") for word in name] for name in (short, full))
    if not set(some) <= set(every):
        return 0.0
    before = full[: every.index(some[0])]
    if "of" in before or (before and before[-1] in REGIONS | {"new"}):
        return 0.0
    return POSSIBLE if any(word[0].isdecimal() for word in set(full) - set(short)) else LIKELY


def _untitled(name: str) -> list[str]:
    words = name_words(name.replace("-", " ")) or [name]
    while len(words) > 2 and (words[0] in TITLES or words[0] in HONORIFICS):
        words = words[1:]
    return words


def _synset_of(name: str) -> int | None:
    """Not a person's: most people called Baker are not the one that WordNet lists."""
    found = [sense.synset for sense in relations.senses(name, "n") if relations.is_proper(sense)]
    return found[0] if found and relations.category(found[0]) != "noun.person" else None


@lru_cache(maxsize=1 << 16)
def _word_similarity(asked: str, pos: str, stated: str, stated_pos: str, is_name: bool) -> float:
    if spelling(asked) == spelling(stated):
        return EXACT if pos == stated_pos or "v" not in (pos, stated_pos) else LIKELY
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
    if share:
        return max(overlap, POSSIBLE + (LIKELY - POSSIBLE) * share / _DOMINANT)
    is_related = pos == stated_pos and not is_name and stated in _neighbours(asked, pos)
    return max(overlap, POSSIBLE * is_related)


def spelling(word: str) -> str:
    """One spelling for British and American, and for a hyphen and a space."""
    word = word.replace("-", "_").replace(".", "").replace("isation", "ization")
    return word.replace("ise", "ize").replace("our", "or") if len(word) > 5 else word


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


def kind_share(word: str, kind: str, pos: str) -> float:
    """The share of a word's uses in which it is a synonym or a hyponym of ``kind``.

    >>> kind_share("dog", "animal", "n") > 0.8, kind_share("server", "waiter", "n") < 0.5
    (True, True)
    """
    wanted = {sense.synset for sense in relations.common_senses(kind, pos)}
    general = {synset for synset in wanted if _is_vague(synset, pos)}
    senses = relations.senses(word, pos)
    uses = (
        sense.uses + 1
        for sense in senses
        if sense.synset in wanted or relations.ancestors(sense.synset) & (wanted - general)
    )
    return sum(uses) / sum(sense.uses + 1 for sense in senses) if senses else 0.0


def _is_vague(synset: int, pos: str) -> bool:
    is_top = len(relations.ancestors(synset)) <= _VAGUE.get(pos, 0)
    return is_top and (
        pos == "n" or relations.senses(relations.members(synset)[0], pos)[0].uses > 99
    )


@lru_cache(maxsize=1 << 12)
def _neighbours(word: str, pos: str) -> frozenset[str]:
    """Synonyms in any sense, and the words just above the common senses."""
    steps = (Relation.HYPERNYM, Relation.SIMILAR)
    above = (
        n for s in relations.common_senses(word, pos) for n in relations.linked(s.synset, *steps)
    )
    return _members([*(s.synset for s in relations.senses(word, pos)), *above])


def _members(synsets: Iterable[int]) -> frozenset[str]:
    return frozenset(word for synset in synsets for word in relations.members(synset))


def stated_keys(word: str, pos: str) -> frozenset[str]:
    """What to index a text's word under. A similar word has one of these in ``asked_keys``."""
    above = (n for s in relations.senses(word, pos) for n in relations.ancestors(s.synset))
    kinds = (f"#{synset}" for synset in above)
    initials = "".join(
        piece[:1] for piece in pieces(word) if piece not in ("of", "for", "the", "and")
    )
    return frozenset([*stems(word, pos), *pieces(_nominative(word)), *kinds, initials])


def asked_keys(node: Node) -> frozenset[str]:
    """What to look a pattern's node up under."""
    word, pos = node.word, node.pos
    senses = relations.common_senses(word, pos)
    kinds = (f"#{sense.synset}" for sense in senses if not _is_vague(sense.synset, pos))
    others = _neighbours(word, pos) if not node.name else ["".join(p[:1] for p in pieces(word))]
    return frozenset([*stems(word, pos), *pieces(_nominative(word)), *kinds, *others])
