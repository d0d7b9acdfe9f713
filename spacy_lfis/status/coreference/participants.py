"""Whom each *I* and *you* means, as far as turns, quotations and forms of address say."""

import re

import numpy as np

from spacy_lfis.status.coreference.quotations import Attributions, find_quotations
from spacy_lfis.status.mentions.arrays import Array
from spacy_lfis.status.mentions.descriptions import DETERMINERS, NP_TYPES, PERSONS, Mentions
from spacy_lfis.status.mentions.kinds import is_known_name
from spacy_lfis.status.mentions.predictions import Predictions
from spacy_lfis.status.mentions.speakers import Speakers
from spacy_lfis.status.mentions.words import PUNCTUATION

Party = tuple[int, int]
"""A Doc, and the number that ``Speakers`` gives someone in it."""

_ADDRESS_LASTS = 5
"""For how many sentences *you* stays the person addressed, within one turn or quotation."""


class Participants:
    """Lists with an entry for each mention."""

    def __init__(self, mentions: Mentions, predictions: Predictions, is_generic: Array) -> None:
        self._mentions = mentions
        self.is_generic: list[bool] = is_generic.tolist()
        """Whether it means people at large. A *you* that is addressed by name does not."""
        words, head = mentions.words, mentions.head
        self._speakers = speakers = Speakers(words)
        quotation = find_quotations(words, speakers)
        self.quotation: list[int] = quotation[head].tolist()
        self.speaker: list[Party] = list(
            zip(mentions.doc.tolist(), speakers.speaker[head].tolist(), strict=True)
        )
        """Whose turn it is in."""
        self.is_crowded: list[bool] = (speakers.parties[head] > 2).tolist()
        """Among three or more speakers, the turns do not tell whom *you* means."""
        self.party: list[Party | None] = [None] * len(mentions)
        """The speaker or hearer that it stands for."""
        self.source = [-1] * len(mentions)
        """Or else another mention that it stands for, which may come later."""
        self.speaks = [False] * len(mentions)
        """Whether it names someone who is quoted or addressed."""
        self.voice = [-1] * len(mentions)
        """In a quotation, the mention of the one quoted."""
        self.addressee = [-1] * len(mentions)
        """For the one quoted, a *you* in their words."""
        self._attributions = Attributions(mentions, quotation)
        self._name_speakers()
        self.is_vocative = self._vocatives(predictions)
        self._follow_pronouns()

    def name(self, party: Party) -> str | None:
        return self._speakers.names.get(party)

    def _name_speakers(self) -> None:
        """*Ann*, in a dialogue where Ann has turns, is that speaker."""
        mentions, words = self._mentions, self._mentions.words
        parties = {
            (party[0], _letters(name)): party for party, name in self._speakers.names.items()
        }
        if not parties:
            return
        for n in np.flatnonzero(mentions.np_type == NP_TYPES["proper"]).tolist():
            rows = range(mentions.start[n], mentions.head[n] + 1)
            name = _letters("".join(words.text[row] for row in rows))
            if len(name) > 1 and not mentions.is_group[n]:
                self.party[n] = parties.get((self.speaker[n][0], name))

    def _vocatives(self, predictions: Predictions) -> Array:
        """A person's name, set off at the edge of a clause and playing no part in it."""
        mentions, words = self._mentions, self._mentions.words
        start, last, head = mentions.start, mentions.last, mentions.head
        is_break = words.tagged(PUNCTUATION + " UH") | words.lower.among("dear")
        is_set_off = (start == words.sentence_start[head]) | is_break[words.before[start]]
        is_set_off &= (last == words.after[last]) | words.tagged(", . :")[words.after[last]]
        is_you = mentions.person == PERSONS["you"]
        addresses = np.isin(words.sentence[head], words.sentence[head[is_you]])
        is_person = predictions.of_type("person")
        # Parsers take these names for subjects and for appositions, even to "the salt".
        host = mentions.headed_by[mentions.governor]
        is_stray = words.labelled("appos")[head] & (is_you | ~is_person)[host]
        is_stray &= mentions.np_type[host] != NP_TYPES["proper"]
        is_stray |= (
            words.labelled("nsubj")[head] & words.lower.among("you")[words.after[words.after[last]]]
        )
        is_loose = words.labelled("npadvmod intj dep")[head] | (is_stray & addresses)
        is_capitalised = words.text.map(str.istitle, bool)[head] & words.tagged("NNP")[head]
        found = is_set_off & is_loose & is_capitalised & ~mentions.is_group
        found &= mentions.determiner == DETERMINERS["bare"]
        for n in np.flatnonzero(found & ~is_person).tolist():
            found[n] = self.party[n] is not None or (
                head[n] == start[n] == last[n] and not is_known_name(words.lower[head[n]])
            )
        return found

    def _follow_pronouns(self) -> None:
        mentions, speakers = self._mentions, self._speakers
        head, sentence = mentions.head, mentions.words.sentence[mentions.head].tolist()
        stretch = list(zip(self.speaker, speakers.turn[head].tolist(), self.quotation, strict=True))
        hearer, person = speakers.hearer[head].tolist(), mentions.person.tolist()
        addressed: dict[tuple[object, int], int] = {}
        for n in np.flatnonzero(self.is_vocative).tolist():
            self.speaks[n] = True
            for step in range(_ADDRESS_LASTS):
                addressed[stretch[n], sentence[n] + step] = n
            is_dialogue = speakers.parties[head[n]] == 2 and not self.quotation[n]
            if is_dialogue and self.party[n] is None:
                self.party[n] = self.speaker[n][0], hearer[n]
        first: dict[tuple[int, int], int] = {}
        for n, quotation in enumerate(self.quotation):
            if quotation:
                self.voice[n], addressee = self._attributions[quotation]
            if person[n] not in (PERSONS["i"], PERSONS["you"]):
                continue
            is_i = person[n] == PERSONS["i"]
            named = -1 if is_i else addressed.get((stretch[n], sentence[n]), -1)
            self.is_generic[n] &= named < 0
            if self.is_generic[n]:
                continue
            if not is_i and self.voice[n] >= 0:
                self.addressee[self.voice[n]] = n
            if quotation and named < 0:
                named = self.voice[n] if is_i else addressee
            if named >= 0:
                self.source[n], self.speaks[named] = named, True
            elif quotation:
                earlier = first.setdefault((quotation, person[n]), n)
                self.source[n] = earlier if earlier < n else -1
            elif is_i:
                self.party[n] = self.speaker[n]
            elif not self.is_crowded[n]:
                self.party[n] = self.speaker[n][0], hearer[n]


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()
