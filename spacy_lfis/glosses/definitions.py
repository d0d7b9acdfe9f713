"""Turns a dictionary definition, which is a fragment, into sentences that a parser can read.

*apply a gel to* becomes *They will apply a gel to them.* The added words stand for the headword's
own participants, and are taken out of the form again.
"""

import re
from dataclasses import dataclass

from spacy_lfis.lexicon.collocations import verb_collocations
from spacy_lfis.lexicon.word_classes import PARTICLES

OPENINGS = {"n": "It is ", "v": "They will ", "a": "It is ", "r": "They acted "}
"""What stands before a definition, by part of speech."""
NOUN_OPENING = "It involves "
"""For a noun's definition that reads as a verb or an adjective after *It is*: *making music*."""
_OBJECT = " them"

_PREPOSITION = (
    "(?:of|to|with|for|from|into|onto|upon|at|against|than|by|like|towards?|among|between|under"
    "|within|without|near|beyond|after|before|as|on|in|over|about|through|around|across)"
)
_ASIDE = re.compile(r"\([^()]*\)|\[[^][]*\]")
_LABEL = re.compile(r"^(\w+: |of [^;]+; )")
_STRANDED = re.compile(
    rf"(?:(\S+) )?\b({_PREPOSITION})(?=$|,| (?:or|and) (?!{_PREPOSITION}\b|out of\b))"
)
_CAUSATIVE = re.compile(
    r"\b(?:cause|force|allow|induce|compel|enable|permit|persuade|urge|teach)(?= (?:not )?to )"
    r"|\b(?:prevent|keep|stop|discourage|prohibit)(?= from \w+ing\b)"
    r"|\bmake(?= (?:more |less )?[\w-]+ed(?:$|,| or | and | by ))"
)
_OPEN_MEMBER = re.compile(
    rf"((?:not )?(?:(?!or |and )[\w-]+ ){{0,3}}?{_PREPOSITION}(?: or {_PREPOSITION})?)"
    rf"(?:,? (or|and) |, )(?!{_PREPOSITION} )"
)
_OPEN_VERB = re.compile(
    r"((?:not )?(?:involving|causing|having|containing|resembling|befitting|producing|affecting"
    r"|concerning|showing|using|constituting|denoting|expressing|inducing|lacking))"
    rf",? (or|and) (?=[\w-]+ {_PREPOSITION} (?!or |and ))"
)


@dataclass(frozen=True, slots=True)
class Carrier:
    """A sentence that holds part of a definition."""

    text: str
    places: tuple[int, ...]
    """For each offset in ``text``, the matching offset in the definition."""
    opening: int
    """How many characters stand before the definition."""
    objects: frozenset[int]
    """Where each added object starts."""


@dataclass(frozen=True, slots=True)
class Part:
    """Characters of a definition, and the conjunction after them if more parts follow."""

    start: int
    end: int
    conjunction: str | None = None


def core(definition: str, pos: str) -> str:
    """The first clause, less its asides in brackets. What follows is comment or a rewording.

    >>> core("(of dogs) bark (loudly), as at a stranger; typical of terriers", "v")
    'bark, as at a stranger'
    >>> core("baseball: hit a ball", "v")
    'hit a ball'
    """
    text, count = _LABEL.sub("", definition) if pos == "v" else definition, 1
    while count:
        text, count = _ASIDE.subn(" ", text)
    clauses = (" ".join(clause.split()).strip(" ,:") for clause in re.split(r";|: ", text))
    first = next(filter(None, clauses), "") or re.sub(r"[][()]", "", definition).strip()
    return re.sub(r" (?=,)|`|(?<!\w)'(?!s\b)|(?<!s)'(?!\w)", "", first)


def parts(text: str, pos: str) -> list[Part]:
    """Phrases that share their last words, as in *of or relating to Greece*, one by one.

    Parsers fail on these, and a fifth of WordNet's adjectives are defined so.
    """
    found: list[Part] = []
    start = 0
    while pos == "a" and (
        member := _OPEN_MEMBER.match(text, start) or _OPEN_VERB.match(text, start)
    ):
        found.append(Part(start, member.end(1), member[2] or "or"))
        start = member.end()
    return [*found, Part(start, len(text))]


def carrier(text: str, part: Part, pos: str, opening: str) -> Carrier:
    """The part as a sentence, with *them* wherever it leaves out the headword's object.

    >>> carrier("cause to melt", Part(0, 13), "v", "They will ").text
    'They will cause them to melt.'
    """
    words = text[part.start : part.end]
    gaps = {len(words)} if part.conjunction else _gaps(words) if pos == "v" else set()
    sentence, places, objects = opening, [part.start] * len(opening), set()
    start = 3 if pos == "v" and words.startswith("to ") else 0
    for end in sorted(gaps | {len(words)}):
        sentence += words[start:end]
        places += range(part.start + start, part.start + end)
        if end in gaps:
            objects.add(len(sentence) + 1)
            sentence += _OBJECT
            places += [part.start + end] * len(_OBJECT)
        start = end
    places += [part.end] * 2
    return Carrier(f"{sentence}.", tuple(places), len(opening), frozenset(objects))


def _gaps(words: str) -> set[int]:
    """Where a verb's definition leaves out the verb's object: *put a lid on*, *cause to melt*."""
    stranded = (
        match.end()
        for match in _STRANDED.finditer(words)
        if not (match[2] in PARTICLES and f"{match[1]}_{match[2]}" in verb_collocations())
    )
    return {*stranded, *(match.end() for match in _CAUSATIVE.finditer(words))}
