"""Questions to an open WordNet. A lemma, in NLTK's terms, is one sense of one word."""

from typing import Any

from spacy_lfis.lexicon.entries import entry_of, spellings

# wninput(5WN) numbers the verb frames. These have an object, or a preposition's.
_FRAMES_WITH_OBJECT = frozenset(
    {5, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 24, 25, 27, 30, 31}
)


def senses_of(wordnet: Any, word: str, parts_of_speech: str = "nvar") -> list[Any]:
    """A word's senses in WordNet's order, or failing any, those of its base forms."""
    listed = [lemma for pos in parts_of_speech for lemma in _listed(wordnet, word, pos)]
    bases = ((wordnet.morphy(next(spellings(word)), pos), pos) for pos in parts_of_speech)
    return listed or [lemma for base, pos in bases if base for lemma in _listed(wordnet, base, pos)]


def _listed(wordnet: Any, word: str, pos: str) -> list[Any]:
    for spelling in spellings(word):
        # A synset may list a word twice, with and without its capital. The first has the key.
        by_synset: dict[Any, Any] = {}
        for lemma in wordnet.lemmas(spelling, pos):
            by_synset.setdefault(lemma.synset(), lemma)
        if by_synset:
            return list(by_synset.values())
    return []


def sense_number(wordnet: Any, lemma: Any) -> int:
    synsets = [other.synset() for other in _listed(wordnet, *entry_of(lemma.key()))]
    return synsets.index(lemma.synset()) + 1


def takes_object(lemma: Any) -> bool:
    return not _FRAMES_WITH_OBJECT.isdisjoint(lemma.frame_ids())


def lemma_of(wordnet: Any, name: str, pos: str | None, key: str | None) -> Any | None:
    """The sense that a reasoner may take a predicate in: its tag, or else its word's first sense.

    A name counts only as a sense that WordNet spells the same way, and never as a person: most
    people called Baker are neither bakers nor the Baker that WordNet lists.
    """
    if pos is None:
        return None
    senses = _listed(wordnet, *entry_of(key)) if key else _listed(wordnet, name, pos)
    if key:
        senses = [lemma for lemma in senses if lemma.key() == key]
    if pos == "n" and name != name.lower():
        senses = [lemma for lemma in senses if lemma.name() in (name, name.removesuffix("s"))]
        if senses and _is_individual(senses[0].synset()):
            return None
    return senses[0] if senses else None


def _is_individual(synset: Any) -> bool:
    return synset.lexname() == "noun.person" and bool(synset.instance_hypernyms())
