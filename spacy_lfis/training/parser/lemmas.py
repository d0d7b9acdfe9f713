"""The lemmas that people gave in the treebanks, where the dictionary's rules give another."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from spacy.tokens import Doc

from spacy_lfis.syntax.lemmas import lemma_of

# For other words, such as "an" and "these", spaCy's lemma is the word, and ours stays so.
_INFLECTED = frozenset("NNS VB VBD VBG VBN VBP VBZ MD JJR JJS PRP TO".split())
_AGREED = 0.8


def lemma_table(docs: Iterable[Doc]) -> dict[str, dict[str, str]]:
    """By tag and lower-case word. A single sighting may be a slip, so it takes two."""
    seen: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for doc in docs:
        for word in doc:
            text = word.lower_.replace("’", "'")
            if (word.tag_ in _INFLECTED or text == "n't") and word.lemma_ != "_":
                seen[word.tag_, text][
                    word.lemma_ if word.lemma_ == "I" else word.lemma_.lower()
                ] += 1
    table: dict[str, dict[str, str]] = defaultdict(dict)
    for (tag, text), lemmas in sorted(seen.items()):
        ((lemma, count),) = lemmas.most_common(1)
        if count > 1 and count >= _AGREED * lemmas.total() and lemma != lemma_of(text, tag):
            table[tag][text] = lemma
    return dict(table)
