"""The order in which a mention tries its candidate antecedents."""

from spacy_lfis.status.coreference.entities import SEXED, Entities
from spacy_lfis.status.mentions.arrays import Array
from spacy_lfis.status.mentions.descriptions import NP_TYPES, ROLES, Mentions
from spacy_lfis.status.mentions.predictions import Predictions

_WINDOW = 12
"""How many mentions back the person that *he* or *she* stands for is looked for."""


class Salience:
    def __init__(
        self, mentions: Mentions, predictions: Predictions, candidates: Array, entities: Entities
    ) -> None:
        self._entities = entities
        self._candidates = candidates.tolist()
        self._chances = predictions.antecedent_chances.tolist()
        self._sentence = mentions.words.sentence[mentions.head].tolist()
        self._is_subject = (mentions.role == ROLES["subject"]) & predictions.of_type("person")
        is_someone = predictions.of_type("person") | (mentions.np_type == NP_TYPES["proper"])
        self._is_someone = is_someone & ~mentions.is_plural
        self._doc = mentions.doc

    def options(self, n: int) -> list[int]:
        """A pronoun still needs an antecedent if the best is ruled out. A full NP may be new."""
        person, candidates = self._entities.person[n], self._pooled(n)
        if person in SEXED:
            return self._people(n, candidates)
        return candidates[:1] if person == "none" else candidates

    def _pooled(self, n: int) -> list[int]:
        """The network's candidates, by the summed chances of their entities' mentions."""
        if max(candidates := self._candidates[n]) < 0:
            return []
        chains, totals = list(map(self._entities.chain, candidates)), dict[int, float]()
        for chain, chance in zip(chains, self._chances[n], strict=True):
            totals[chain] = totals.get(chain, 0) + chance
        ranked = sorted(zip(chains, candidates, strict=True), key=lambda x: -totals[x[0]])
        return [other for _, other in ranked if other >= 0]

    def _people(self, n: int, candidates: list[int]) -> list[int]:
        """For *he* or *she*: the candidates, and anyone who was just mentioned."""
        entities, last_sentence = self._entities, self._sentence[n] - 1
        best = next((m for m in candidates if entities.may_join(n, m)), -1)
        if best >= 0 and self._sentence[entities[best].latest] >= last_sentence:
            return [best]
        near = [
            m
            for m in reversed(range(max(n - _WINDOW, 0), n))
            if self._sentence[m] >= last_sentence and self._doc[m] == self._doc[n]
            if self._is_someone[m]
        ]
        # Attention has moved on if the last sentence was about someone else.
        subjects = [m for m in near if self._is_subject[m] and self._sentence[m] == last_sentence]
        return [*subjects, best, *near]
