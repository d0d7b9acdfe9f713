"""The controls of a corpus study: each mention's person, number, animacy and definiteness."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np
from spacy.tokens import Span, Token

from spacy_lfis.doc.marks import Mark
from spacy_lfis.lexicon import relations
from spacy_lfis.lexicon.names import HONORIFICS
from spacy_lfis.lexicon.pronouns import (
    DEMONSTRATIVES,
    INDEFINITE,
    PERSONAL,
    PLURAL,
    QUANTIFYING,
    SINGULAR,
    WH_PRONOUNS,
)
from spacy_lfis.status.mentions.descriptions import Mentions
from spacy_lfis.status.mentions.kinds import kind_of
from spacy_lfis.status.mentions.phrases import from_spans
from spacy_lfis.status.mentions.words import Words
from spacy_lfis.syntax.tags import PENN_TAGS, penn_tag

HUMAN, ANIMATE, INANIMATE = "human", "animate", "inanimate"


class _Pronoun(NamedTuple):
    person: int
    number: str | None
    animacy: str | None
    is_definite: bool = True


_ANIMACY = {"it": INANIMATE, "they": None}
_PRONOUNS = {
    **{word: _Pronoun(3, number, None, word == "both") for word, number in QUANTIFYING.items()},
    **{
        word: _Pronoun(p.person, p.number, _ANIMACY.get(p.nominative, HUMAN))
        for word, p in PERSONAL.items()
    },
    **{
        word: _Pronoun(3, number, INANIMATE if number == SINGULAR else None)
        for word, number in DEMONSTRATIVES.items()
    },
    **{
        word: _Pronoun(3, SINGULAR, HUMAN if p.is_human else INANIMATE, p.quantifier == "every")
        for word, p in INDEFINITE.items()
    },
    **{
        word: _Pronoun(3, None, HUMAN if is_human else INANIMATE, False)
        for word, is_human in WH_PRONOUNS.items()
    },
    "oneself": _Pronoun(3, SINGULAR, HUMAN, False),
}
_ENTITY_ANIMACY = {"person": HUMAN, "animal": ANIMATE}
_PEOPLE = "person human people gathering kin_group"


class Traits(NamedTuple):
    head_lemma: str
    person: int
    number: str | None
    animacy: str
    definiteness: str


def describe(spans: Sequence[Span]) -> list[dict[str, Any]]:
    """The ``np_type``, ``determiner`` and ``role`` that the component gives spans of one Doc."""
    if not spans:
        return []
    words = Words([spans[0].doc])
    phrases = from_spans(words, [spans])
    _, first, place = np.unique(phrases.keys, return_index=True, return_inverse=True)
    forms = Mentions(words, phrases[first]).forms()
    return [forms[n] for n in place]


def find_traits(mentions: Sequence[tuple[Span, Token, Mark]]) -> list[Traits]:
    """From each mention's span, head and status, in text order."""
    own = [_own_animacy(*mention) for mention in mentions]
    in_chain: dict[object, set[str | None]] = defaultdict(set)
    for (_, _, status), animacy in zip(mentions, own, strict=True):
        in_chain[status.chain].add(animacy)
    known: dict[tuple[int, int], Traits] = {}
    traits = []
    for (span, head, status), animacy in zip(mentions, own, strict=True):
        pronoun = _pronoun(head, status)
        sources = [known.get(part) for part in status.antecedents]
        source = sources[0] if sources and pronoun else None
        is_relative = source is not None and _tag(head).startswith("W")
        if source and (animacy is None or is_relative or source.animacy == ANIMATE):
            # "He" and "it" are also said of animals, while "I" and "you" are not.
            animacy = source.animacy if pronoun and pronoun.person == 3 else animacy
        if animacy is None:
            animacy = _likely_animacy(span, head, status, in_chain[status.chain])
        person, number = _agreement(span, head, pronoun)
        if pronoun:
            is_definite = is_relative or pronoun.is_definite or _has_definite_article(status)
        else:
            is_name = status.np_type in ("proper", "pronoun") and status.determiner != "indefinite"
            is_definite = is_name or _has_definite_article(status)
        known[status.extent] = Traits(
            head.lemma_ or head.lower_,
            person,
            source.number if source and is_relative else number,
            animacy,
            "definite" if is_definite else "indefinite",
        )
        traits.append(known[status.extent])
    return traits


def _tag(token: Token) -> str:
    return token.tag_ if token.tag_ in PENN_TAGS else penn_tag(token)


def _pronoun(head: Token, status: Mark) -> _Pronoun | None:
    """Not *the US*, *a mine* or *World War I*."""
    found = _PRONOUNS.get(head.lower_.replace("’", "'"))
    is_noun = status.np_type == "proper" or (head.lower_ == "mine" and status.determiner != "bare")
    return None if is_noun else found


def _has_definite_article(status: Mark) -> bool:
    return status.determiner in ("definite", "demonstrative", "possessive")


def _agreement(span: Span, head: Token, pronoun: _Pronoun | None) -> tuple[int, str | None]:
    """*Ann and I* is first person plural."""
    members = [head]
    is_choice = False
    for member in members:
        for child in member.children:
            if span.start <= child.i < span.end:
                members += [child] if child.dep_ == "conj" else []
                is_choice |= child.dep_ == "cc" and child.lower_ in ("or", "nor")
    if len(members) > 1 and not is_choice:
        pronouns = (_PRONOUNS.get(m.lower_) for m in members if _tag(m) == "PRP")
        return min((one.person for one in pronouns if one), default=3), PLURAL
    if pronoun:
        return pronoun.person, pronoun.number
    tag = _tag(head)
    return 3, PLURAL if tag in ("NNS", "NNPS") else SINGULAR if tag in ("NN", "NNP") else None


def _own_animacy(span: Span, head: Token, status: Mark) -> str | None:
    """What the words alone settle."""
    if pronoun := _pronoun(head, status):
        return HUMAN if span[0].lower_ == "no" and head.lower_ == "one" else pronoun.animacy
    if status.np_type == "proper":
        return HUMAN if span[0].lower_.rstrip(".") in HONORIFICS else None
    if status.np_type == "common":
        lemma = head.lemma_.lower()
        # WordNet's counts alone would make "the builder" a detergent.
        if status.entity_type == "person" and "person" in kind_of(lemma).categories:
            return HUMAN
        return _noun_animacy(head.lower_, lemma)
    return None


def _likely_animacy(span: Span, head: Token, status: Mark, chain: set[str | None]) -> str:
    if status.entity_type:
        return _ENTITY_ANIMACY.get(status.entity_type, INANIMATE)
    for animacy in (ANIMATE, HUMAN, INANIMATE):
        if animacy in chain:
            return animacy
    if status.np_type == "pronoun":
        return INANIMATE if head.lower_ in ("these", "those") else HUMAN
    if status.np_type != "proper" or (status.determiner != "bare" and _tag(head) == "NNP"):
        return INANIMATE
    name = "_".join(token.lower_ for token in span.doc[span.start : head.i + 1])
    listed = [sense for sense in relations.senses(name, "n") if relations.is_proper(sense)]
    # WordNet lists places, months and firms by their names. Most of the rest are people's.
    return _animacy_of(listed[0].synset) if listed else HUMAN


@lru_cache(maxsize=1 << 14)
def _noun_animacy(word: str, lemma: str) -> str | None:
    """The one that most uses of the noun have, by WordNet's counts."""
    senses = relations.senses(lemma, "n") or relations.senses(word, "n")
    weights: dict[str, float] = defaultdict(float)
    for rank, sense in enumerate(one for one in senses if not relations.is_proper(one)):
        weights[_animacy_of(sense.synset)] += sense.uses + 0.5**rank
    return max(weights, key=weights.__getitem__, default=None)


def _animacy_of(synset: int) -> str:
    category, above = relations.category(synset), relations.ancestors(synset)
    if category == "noun.person" or not above.isdisjoint(_first_senses(_PEOPLE)):
        return HUMAN
    return INANIMATE if above.isdisjoint(_first_senses("animal")) else ANIMATE


@cache
def _first_senses(words: str) -> Iterable[int]:
    return frozenset(relations.senses(word, "n")[0].synset for word in words.split())
