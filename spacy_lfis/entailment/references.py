"""What pronouns and definite descriptions go back to."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from spacy_lfis.doc.discourse import Discourse
from spacy_lfis.doc.links import Link as Position
from spacy_lfis.entailment.ellipsis import fill_gaps
from spacy_lfis.entailment.formulas import OBJECT, constant
from spacy_lfis.entailment.scope.nouns import PERSONAL, REFLEXIVES, SPEAKERS
from spacy_lfis.entailment.scope.phrases import (
    Force,
    Phrase,
    Sentence,
)
from spacy_lfis.entailment.vocabulary import words
from spacy_lfis.lexicon.words import lexicon

_DEMONSTRATIVES = words("this that these those")
_WEATHER = words("rain snow hail drizzle thunder")


class References:
    """Takes the sentences in order. Each must have its formula before the next one comes."""

    def __init__(self, without: Collection[str]) -> None:
        self.cast: dict[Phrase, str] = {}
        self.referents: defaultdict[str, list[Phrase]] = defaultdict(list)
        """The premises' outermost noun phrases, by their head."""
        self._without = without
        self._pronouns: defaultdict[str, list[Phrase]] = defaultdict(list)

    def resolve(self, text: "Text", number: int, is_hypothesis: bool) -> set[str]:
        """Set the antecedents in one sentence, and name the assumptions that this takes."""
        sentence = text.sentences[number]
        assumed = set()
        for phrase, antecedents, refers in text.pronouns(number):
            word = REFLEXIVES.get(phrase.pronoun or "") or phrase.pronoun or ""
            if phrase.pronoun not in REFLEXIVES:
                antecedents = [p for p in antecedents if not _are_coarguments(p, phrase, sentence)]
            if is_hypothesis and (known := self._as_in_premises(word, bool(antecedents))):
                antecedents = [known]
            elif is_hypothesis and word == "it" and not antecedents and not self._pronouns[word]:
                antecedents = self._only_thing(phrase, sentence)
            is_another = (refers and not is_hypothesis) or _has_namesake(phrase, sentence)
            if antecedents or is_another:
                text.uses[word] += not antecedents or is_hypothesis
            count = text.uses[word] if is_another else 1
            phrase.name = constant(word if count < 2 else f"{word}_{count}")
            if antecedents:
                phrase.name = f"{word}_{antecedents[0].referent.wording or phrase.start}"
                _refer(phrase, antecedents)
                assumed.update(["pronouns"] if antecedents[0].referent.pronoun != word else [])
            if not is_hypothesis:
                self._pronouns[word].append(phrase)
        for phrase in sentence.phrases.values():
            if phrase.pronoun in _DEMONSTRATIVES and len(phrase.modifiers) == 1:
                text.uses[phrase.pronoun] += 1
                phrase.name = phrase.pronoun if text.uses[phrase.pronoun] == 1 else None
        if "ellipsis" not in self._without:
            is_filled = fill_gaps(text.sentences[max(number - 1, 0) : number + 1])
            assumed.update(["ellipsis"] * (is_filled or sentence.gapped))
        if "descriptions" not in self._without:
            phrases = sorted(dict.fromkeys(sentence.phrases.values()), key=lambda p: p.start)
            for phrase in filter(is_description, phrases):
                phrase.antecedent = self._described(phrase, is_hypothesis) or _repeated(
                    phrase, phrases, sentence
                )
                assumed.update(["descriptions"] if phrase.antecedent else [])
        return assumed

    def remember(self, sentence: Sentence) -> None:
        for phrase in dict.fromkeys(sentence.phrases.values()):
            if phrase.noun and phrase in self.cast and phrase.real and not phrase.antecedent:
                self.referents[phrase.noun.word].append(phrase)

    def _as_in_premises(self, word: str, has_antecedent: bool) -> Phrase | None:
        """A hypothesis's *she* is the premises' *she*, if that is one person."""
        known = {self.cast.get(p.referent): p.referent for p in self._pronouns[word]}
        if len(known) != 1 or None in known:
            return None
        (phrase,) = known.values()
        return phrase if not has_antecedent or phrase.pronoun else None

    def _only_thing(self, pronoun: Phrase, sentence: Sentence) -> list[Phrase]:
        """*Ada wrote it*, where the premises tell of just one thing."""
        is_object = any(clause.role(OBJECT) is pronoun for clause in sentence.clauses.values())
        if not is_object or "pronouns" in self._without or len(self.referents) != 1:
            return []
        (things,) = self.referents.values()
        is_person = not lexicon().persons.isdisjoint(self.referents)
        return things if len(things) == 1 and not (is_person or things[0].plural) else []

    def _described(self, phrase: Phrase, is_hypothesis: bool) -> Phrase | None:
        """The one earlier thing that fits the description."""
        found = [
            other
            for other in self.referents.get(phrase.noun.word if phrase.noun else "", [])[-20:]
            if other.noun == phrase.noun
            and other.plural == phrase.plural
            and (phrase.words <= other.words or (is_hypothesis and other.words <= phrase.words))
            and self._owners(phrase) in (set(), self._owners(other))
        ]
        for chosen in (
            found,
            [other for other in found if other.words == phrase.words and is_description(other)],
            [other for other in found if is_description(other)],
        ):
            if len({self.cast[other] for other in chosen}) == 1:
                return chosen[-1]
        return None

    def _owners(self, phrase: Phrase) -> set[str | int]:
        links = (link for modifier in phrase.modifiers for link in modifier.links)
        targets = (link.target for link in links if link.word == "'s")
        owners = [t.referent for t in targets if isinstance(t, Phrase) and t.pronoun]
        return {
            self.cast.get(p.referent.referent) or p.name or " ".join(sorted(p.words))
            for p in owners
        }


class Text:
    """One Doc's sentences, with what ``information_status`` says of them."""

    def __init__(
        self, sentences: Sequence[Sentence], discourse: Discourse, has_voices: bool
    ) -> None:
        self.sentences = sentences
        self.uses: Counter[str] = Counter()
        self._discourse = discourse
        self._has_voices = has_voices
        self._parts: defaultdict[Position, list[Position]] = defaultdict(list)
        for whole, part in discourse.includes:
            self._parts[whole].append(part)

    def pronouns(self, number: int) -> Iterator[tuple[Phrase, list[Phrase], bool]]:
        """Each with its antecedents, and whether it is known to refer to anything."""
        sentence, discourse = self.sentences[number], self._discourse
        found: list[tuple[Phrase, Sequence[Position | None], bool]] = []
        earlier: Sequence[Position | None]
        for variable, phrase in sentence.phrases.items():
            is_personal = phrase.pronoun in PERSONAL or phrase.pronoun in REFLEXIVES
            if is_personal and not phrase.antecedent and variable == phrase.variable:
                here = Position(number, variable)
                earlier = self._parts.get(here) or [discourse.same_as.get(here)]
                found.append((phrase, earlier, here in discourse.statuses))
        for variable, owner in sentence.possessors.items():
            here = Position(number, variable)
            earlier = [discourse.possessors.get(here)]
            found.append((owner, [] if here in earlier else earlier, False))
        clauses = sentence.clauses.values()
        for phrase, earlier, refers in sorted(found, key=lambda item: item[0].start):
            word = REFLEXIVES.get(phrase.pronoun or "", phrase.pronoun)
            is_weather = any(c.subject is phrase and c.verb.word in _WEATHER for c in clauses)
            if is_weather or (word in SPEAKERS and not self._has_voices):
                earlier, refers = [], False
            phrases = [self.sentences[p.sentence].phrases.get(p.variable) for p in earlier if p]
            yield phrase, [p for p in phrases if p and p.referent is not phrase], refers


def is_description(phrase: Phrase) -> bool:
    return phrase.force is Force.DEFINITE and bool(phrase.noun) and not phrase.name


def _refer(pronoun: Phrase, antecedents: list[Phrase]) -> None:
    leaves = [leaf.referent for phrase in antecedents for leaf in phrase.referent.leaves()]
    if len(leaves) == 1:
        pronoun.antecedent = leaves[0]
    elif leaves and not any(phrase.referent.disjunctive for phrase in antecedents):
        pronoun.members = [
            replace(pronoun, antecedent=leaf, name=f"{pronoun.name}_{count}", modifiers=[])
            for count, leaf in enumerate(leaves)
        ]


def _are_coarguments(one: Phrase, other: Phrase, sentence: Sentence) -> bool:
    return any(one in c.scoped and other in c.scoped for c in sentence.clauses.values())


def _has_namesake(pronoun: Phrase, sentence: Sentence) -> bool:
    """*He saw him* is about two people."""
    return pronoun.pronoun not in SPEAKERS and any(
        other.pronoun == pronoun.pronoun and other is not pronoun
        for clause in sentence.clauses.values()
        if pronoun in clause.scoped
        for other in clause.scoped
    )


def _repeated(phrase: Phrase, phrases: list[Phrase], sentence: Sentence) -> Phrase | None:
    """The same description in an earlier clause of the same sentence."""
    for other in phrases[: phrases.index(phrase)][-20:]:
        is_same = (other.noun, other.words, other.plural) == (
            phrase.noun,
            phrase.words,
            phrase.plural,
        )
        if is_same and is_description(other) and not other.possessed:
            if not _are_coarguments(other, phrase, sentence):
                return other.referent
    return None
