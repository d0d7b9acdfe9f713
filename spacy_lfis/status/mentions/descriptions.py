"""What the form of each mention says: its head, NP type, determiner, role and agreement."""

from collections.abc import Sequence
from functools import cached_property
from itertools import count
from typing import Any

import numpy as np

from spacy_lfis.doc.labels import NEW
from spacy_lfis.doc.marks import Mark
from spacy_lfis.lexicon.pronouns import DEMONSTRATIVES, PERSONAL, REFLEXIVES, RELATIVES
from spacy_lfis.status.mentions.arrays import Array, Inventory
from spacy_lfis.status.mentions.phrases import Phrases
from spacy_lfis.status.mentions.words import DEPS, NOUNS, PUNCTUATION, TAGS, VERBS, Words

# Trained weights depend on the order of these names.
NP_TYPES = Inventory("other pronoun proper common")
DETERMINERS = Inventory("bare definite demonstrative possessive indefinite")
ROLES = Inventory(
    "other subject object indirect_object oblique predicative possessor apposition modifier"
)
PERSONS = Inventory("none i we you he she it they this relative")

_PERSON_OF = {
    **{form: PERSONS[pronoun.nominative] for form, pronoun in PERSONAL.items()},
    **dict.fromkeys(DEMONSTRATIVES, PERSONS["this"]),
}


class Mentions:
    """Columns over some phrases, which must be in text order."""

    def __init__(self, words: Words, phrases: Phrases) -> None:
        self.words = words
        self.phrases = phrases
        self.start, self.end = phrases.start, phrases.end
        self.last = self.end - 1
        self.row = np.arange(len(phrases))
        self.head = find_heads(words, phrases)
        self.doc = words.doc[self.head]
        self.tag = words.tag[self.head]
        self.dep = words.dep[self.head]

    def __len__(self) -> int:
        return len(self.phrases)

    def forms(self) -> list[dict[str, Any]]:
        """Each one's ``np_type``, ``determiner`` and ``role``, by name."""
        rows = zip(self.np_type.tolist(), self.determiner.tolist(), self.role.tolist(), strict=True)
        return [
            {
                "np_type": NP_TYPES.names[a],
                "determiner": DETERMINERS.names[b],
                "role": ROLES.names[c],
            }
            for a, b, c in rows
        ]

    def marks(self, antecedents: Sequence[int]) -> list[Mark]:
        """Still to be labelled, but in the chains that these rows, or -1, make.

        A chain is numbered by where its first head word starts, which stays unique in joined Docs.
        """
        words, taken = self.words, set()
        starts, ends = words.start_char[self.start].tolist(), words.end_char[self.last].tolist()
        marks = [Mark(a, b, NEW, **x) for a, b, x in zip(starts, ends, self.forms(), strict=True)]
        columns = (marks, antecedents, self.doc.tolist(), words.start_char[self.head].tolist())
        for mark, antecedent, doc, number in zip(*columns, strict=True):
            if antecedent >= 0:
                mark.chain, mark.antecedents = marks[antecedent].chain, (marks[antecedent].extent,)
            else:
                mark.chain = next(n for n in count(number) if (doc, n) not in taken)
                taken.add((doc, mark.chain))
        return marks

    def has_child(self, condition: Array) -> Array:
        """Whether a word that meets the condition depends on the head, inside the mention."""
        return self.child(condition) >= 0

    def child(self, condition: Array) -> Array:
        """The first such word, or -1."""
        words = self.words
        rows = np.flatnonzero(condition & (words.head != words.row))
        keys = np.append(np.sort(words.head[rows] * len(words) + rows), len(words) ** 2)
        base = self.head * len(words)
        found = keys[np.searchsorted(keys, base + self.start)] - base
        return np.where(found < self.end, found, -1)

    @cached_property
    def is_group(self) -> Array:
        return self.has_child(self.words.labelled("conj"))

    @cached_property
    def is_clause(self) -> Array:
        words = self.words
        is_nominal = self.has_child(words.labelled("det poss amod"))
        return TAGS.among(self.tag, VERBS) & ~is_nominal

    @cached_property
    def person(self) -> Array:
        """The kind of pronoun, if the head is one."""
        words = self.words
        person = words.lower.map(lambda word: _PERSON_OF.get(word, 0))
        person[~words.tagged("PRP PRP$ DT WDT IN")] = 0
        person[relative_pronouns(words)] = PERSONS["relative"]
        return np.where(self.is_group, 0, person[self.head])

    @cached_property
    def np_type(self) -> Array:
        return NP_TYPES.first_true(
            pronoun=(self.person > 0) | (TAGS.among(self.tag, "PRP PRP$") & ~self.is_group),
            proper=TAGS.among(self.tag, "NNP NNPS"),
            common=TAGS.among(self.tag, "NN NNS"),
        )

    @cached_property
    def possessor(self) -> Array:
        """The head word of the mention's possessor, or -1."""
        return self.child(self.words.labelled("poss"))

    @cached_property
    def determiner(self) -> Array:
        words = self.words
        word = self.child(words.labelled("det"))
        # A parser often hangs the article on a modifier, but the mention still begins with it.
        begins_with_one = (self.start < self.head) & words.tagged("DT")[self.start]
        word = np.where((word < 0) & begins_with_one, self.start, word)
        return DETERMINERS.first_true(
            possessive=self.possessor >= 0,
            bare=word < 0,
            definite=words.lower.among("the")[word],
            demonstrative=words.lower.among(DEMONSTRATIVES)[word],
            indefinite=word >= 0,
        )

    @cached_property
    def governor(self) -> Array:
        """The word that the mention, or the coordination that it is in, depends on."""
        return self.words.head[self._first_conjunct]

    @cached_property
    def role(self) -> Array:
        dep = self.words.dep[self._first_conjunct]
        return ROLES.first_true(
            subject=DEPS.among(dep, "nsubj nsubjpass csubj csubjpass"),
            object=DEPS.among(dep, "dobj"),
            indirect_object=DEPS.among(dep, "dative"),
            oblique=DEPS.among(dep, "pobj pcomp npadvmod"),
            predicative=DEPS.among(dep, "attr acomp oprd"),
            possessor=DEPS.among(dep, "poss"),
            apposition=DEPS.among(dep, "appos"),
            modifier=DEPS.among(dep, "compound nmod amod nummod"),
        )

    @cached_property
    def is_plural(self) -> Array:
        return (
            TAGS.among(self.tag, "NNS NNPS")
            | self.is_group
            | PERSONS.among(self.person, "we they")
            | self.words.lower.among("these those both")[self.head]
        )

    @cached_property
    def is_reflexive(self) -> Array:
        return self.words.lower.among(REFLEXIVES)[self.head]

    @cached_property
    def parent(self) -> Array:
        """The smallest other mention that holds each one, or -1."""
        ends = self.end.tolist()
        parents, enclosing = [], [-1]
        for n, end in enumerate(ends):
            while enclosing[-1] >= 0 and ends[enclosing[-1]] < end:
                enclosing.pop()
            parents.append(enclosing[-1])
            enclosing.append(n)
        return np.array(parents, dtype=np.intp)

    @cached_property
    def headed_by(self) -> Array:
        """For each word, the smallest mention that it heads, or -1. Index -1 also gives -1."""
        found = np.full(len(self.words) + 1, -1)
        np.maximum.at(found, self.head, self.row)
        return found

    @cached_property
    def _first_conjunct(self) -> Array:
        return first_conjuncts(self.words)[self.head]


def find_heads(words: Words, phrases: Phrases) -> Array:
    """The highest word of each phrase, with nouns preferred where a wrong parse leaves a choice."""
    if not len(phrases):
        return np.zeros(0, dtype=np.intp)
    is_minor = words.tagged(PUNCTUATION + " CC POS IN TO UH") | words.lower.among("the a an")
    rank = 2 * words.depth + 3 * ~words.tagged(NOUNS + " PRP " + VERBS) + is_minor * len(words)
    keys = np.append(rank * len(words) + words.row, 0)
    bounds = np.stack([phrases.start, phrases.end], axis=1).ravel()
    return np.minimum.reduceat(keys, bounds)[::2] % len(words)


def first_conjuncts(words: Words) -> Array:
    """For a conjunct, the first member of its coordination; for any other word, itself."""
    first = np.where(words.labelled("conj"), words.head, words.row)
    for _ in range(int(words.depth.max(initial=0)).bit_length()):
        first = first[first]
    return first


def relative_pronouns(words: Words) -> Array:
    is_candidate = words.tagged("WP WP$ WDT DT") & ~words.labelled("det mark")
    is_candidate &= words.lower.among(RELATIVES)
    return is_candidate & (relativised_nouns(words) >= 0)


def relativised_nouns(words: Words) -> Array:
    """For a word near the top of a relative clause and before its verb, the noun that it is on."""
    in_relative = words.labelled("relcl")[first_conjuncts(words)]
    noun = np.full(len(words), -1)
    ancestor = words.row
    # Four steps reach the verb from "the roof of which".
    for _ in range(4):
        ancestor = words.head[ancestor]
        found = (noun < 0) & in_relative[ancestor] & (words.row < ancestor)
        noun[found] = words.head[first_conjuncts(words)[ancestor[found]]]
    # In "the day we saw that", "that" is no relative pronoun: one opens its clause.
    opens_clause = words.tagged("WP WP$ WDT") | (words.before == noun)
    return np.where(opens_clause & (noun < words.row), noun, -1)
