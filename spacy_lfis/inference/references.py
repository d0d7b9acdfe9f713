"""What pronouns, definite descriptions, *one* and a bare *did* go back to."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from spacy_lfis.data.discourse import Discourse
from spacy_lfis.data.links import Link as Position
from spacy_lfis.inference.formulas import OBJECT, constant
from spacy_lfis.inference.scope.nouns import PERSONAL, REFLEXIVES, SPEAKERS
from spacy_lfis.inference.scope.phrases import (
    Clause,
    Force,
    Modifier,
    Phrase,
    Sentence,
    Stance,
    with_participants,
)
from spacy_lfis.inference.vocabulary import words
from spacy_lfis.lexicon.words import lexicon

_DEMONSTRATIVES = words("this that these those")
_MANNERS = words("well badly fine better best poorly")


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
        if "ellipsis" not in self._without:
            earlier = text.sentences[max(number - 1, 0) : number + 1]
            if _fill_nouns(earlier) | _fill_verbs(earlier):
                assumed.add("ellipsis")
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
                phrase.name = f"{word}_{_root(antecedents[0]).wording or phrase.start}"
                _refer(phrase, antecedents)
                assumed.update(["pronouns"] if _root(antecedents[0]).pronoun != word else [])
            if not is_hypothesis:
                self._pronouns[word].append(phrase)
        for phrase in sentence.phrases.values():
            if phrase.pronoun in _DEMONSTRATIVES and len(phrase.modifiers) == 1:
                text.uses[phrase.pronoun] += 1
                phrase.name = phrase.pronoun if text.uses[phrase.pronoun] == 1 else None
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
        known = {self.cast.get(_root(p)): _root(p) for p in self._pronouns[word]}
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
        owners = [_root(t) for t in targets if isinstance(t, Phrase) and t.pronoun]
        return {
            self.cast.get(_root(p.antecedent or p)) or p.name or " ".join(sorted(p.words))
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
        found = []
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
        for phrase, earlier, refers in sorted(found, key=lambda item: item[0].start):
            word = REFLEXIVES.get(phrase.pronoun or "", phrase.pronoun)
            if word in SPEAKERS and not self._has_voices:
                earlier, refers = [], False
            phrases = [self.sentences[p.sentence].phrases.get(p.variable) for p in earlier if p]
            yield phrase, [p for p in phrases if p and _root(p) is not phrase], refers


def is_description(phrase: Phrase) -> bool:
    return phrase.force is Force.DEFINITE and bool(phrase.noun) and not phrase.name


def _root(phrase: Phrase) -> Phrase:
    return phrase.antecedent or phrase


def _refer(pronoun: Phrase, antecedents: list[Phrase]) -> None:
    leaves = [_root(leaf) for phrase in antecedents for leaf in _root(phrase).leaves()]
    if len(leaves) == 1:
        pronoun.antecedent = leaves[0]
    elif leaves and not any(_root(phrase).disjunctive for phrase in antecedents):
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
                return _root(other)
    return None


def _fill_nouns(sentences: Sequence[Sentence]) -> bool:
    """*A blue one*, after *a red car*."""
    filled = False
    nouns: list[Phrase] = []
    for sentence in sentences:
        roles = {p: c.subject is p for c in sentence.clauses.values() for p in c.scoped}
        for phrase in sorted(dict.fromkeys(sentence.phrases.values()), key=lambda p: p.start):
            is_one = "one" in (phrase.pronoun, phrase.noun and phrase.noun.word)
            if not is_one and phrase.noun and phrase.real and not (phrase.name or phrase.pronoun):
                nouns.append(phrase)
            elif is_one and len({noun.noun for noun in nouns}) == 1 and sentence is sentences[-1]:
                if phrase.determiner or roles.get(phrase) is False:
                    noun = phrase.noun = nouns[0].noun
                    kept = [m for m in phrase.modifiers if all(s.word != "one" for s in m.symbols)]
                    phrase.modifiers = [*kept, Modifier((noun,) if noun else ())]
                    phrase.words = phrase.words - {"one"} | {noun.word if noun else ""}
                    phrase.pronoun, filled = None, True
    return filled


def _fill_verbs(sentences: Sequence[Sentence]) -> bool:
    """*Bo did too*, after *Ada spoke to Cy*."""
    filled = False
    model: Clause | None = None
    for sentence in sentences:
        clauses = [clause for clause in sentence.clauses.values() if not clause.members]
        owners = (*clauses, *sentence.phrases.values())
        links = [link for o in owners for m in o.modifiers for link in m.links]
        links += [link for clause in clauses for link in clause.roles]
        adverbial = (Stance.ADJUNCT, Stance.REASON)
        inner = {k.target for k in links if not (k.word and k.stance in adverbial)}
        inner |= {leaf for group in inner if isinstance(group, Clause) for leaf in group.leaves()}
        for clause in sorted(set(clauses) - inner, key=lambda c: (c.start, c.variable)):
            if not _is_elliptical(clause, model):
                model = clause
            elif model and sentence is sentences[-1]:
                _fill(clause, model)
                filled = True
    return filled


def _is_elliptical(clause: Clause, model: Clause | None) -> bool:
    if clause.roles or clause.predicate or clause.predicatives or clause.existential:
        return False
    said = {symbol.word for modifier in clause.modifiers for symbol in modifier.symbols}
    if clause.verb.word == "be":
        is_fitting = model is not None and (model.progressive or model.verb.word == "be")
        return (
            is_fitting
            and not any(modifier.links for modifier in clause.modifiers)
            and not said - {"so"}
        )
    return clause.verb.word in ("do", "have") and said.isdisjoint(_MANNERS)


def _fill(clause: Clause, model: Clause) -> None:
    copy = with_participants(model, {model.subject: clause.subject})
    own = [m for m in clause.modifiers if all(symbol.word != "so" for symbol in m.symbols)]
    taken = {link.word for modifier in own for link in modifier.links}
    kept = [
        modifier
        for modifier in copy.modifiers
        if not any(k.word in taken or isinstance(k.target, Clause) for k in modifier.all_links())
    ]
    if clause.verb.word == "have" and clause.tense == "present":
        clause.tense = model.tense
    clause.verb, clause.roles, clause.predicate = copy.verb, copy.roles, copy.predicate
    clause.predicatives, clause.modifiers = copy.predicatives, [*kept, *own]
    clause.scoped = list(dict.fromkeys([*clause.scoped, *copy.scoped]))
    clause.topic = clause.subject
