"""Direct speech: where it is, who is quoted, and to whom they spoke."""

from typing import NamedTuple

import numpy as np

from spacy_lfis.status.mentions.arrays import Array
from spacy_lfis.status.mentions.descriptions import PERSONS, Mentions
from spacy_lfis.status.mentions.kinds import is_verb_of_speech
from spacy_lfis.status.mentions.speakers import LONGEST_QUOTATION, Speakers
from spacy_lfis.status.mentions.words import VERBS, Words

_REACH = 10
"""How many words may lie between a quotation and its verb of speech."""


class Attribution(NamedTuple):
    """Rows of mentions, or -1."""

    speaker: int = -1
    addressee: int = -1


def find_quotations(words: Words, speakers: Speakers) -> Array:
    """Per word, as ``Speakers.quotation``, but with single marks and with none at all."""
    row, quotation = words.row, speakers.quotation
    opens = words.text.among("‘") | (words.text.among("'") & words.tagged("``"))
    closes = words.text.among("’ '") & ~words.tagged("POS") & ~opens
    last = np.maximum.accumulate(np.where(opens | closes, row, -1))
    inside = (last >= words.doc_starts[words.doc]) & opens[last] & (row - last < LONGEST_QUOTATION)
    quotation = np.where((quotation == 0) & inside, last + 1, quotation)

    # Transcripts write "He said, Go home."
    opens = words.text.among(", :") & words.lemma.among("say")[words.before]
    opens &= words.text.map(lambda word: word[0].isupper(), bool)[words.after] & (quotation == 0)
    opens &= words.has_child(words.labelled("nsubj") & ~words.lower.among("i you"))[words.before]
    opens &= ~words.labelled("advcl relcl")[words.before]
    last = np.maximum.accumulate(np.where(opens, row, -1))
    quotation = np.where((quotation == 0) & (last >= words.sentence_start), last + 1, quotation)
    # A mark that is never closed ends with its turn.
    return np.where(speakers.turn == speakers.turn[quotation - 1], quotation, 0)


class Attributions:
    def __init__(self, mentions: Mentions, quotation: Array) -> None:
        self._mentions, self._quotation = mentions, quotation
        self._words = words = mentions.words
        is_outside = quotation == 0
        holds_speech = words.has_child(~is_outside & words.labelled("ccomp parataxis"))
        self._is_verb = is_outside & words.tagged(VERBS) & ~words.labelled("aux auxpass")
        self._holds_speech = holds_speech
        self._reports = self._is_verb & words.labelled("ROOT")
        self._reports &= words.has_child(is_outside & words.labelled("ccomp"))
        self._subject = self._child(is_outside & words.labelled("nsubj"))
        is_to = words.lower.among("to at")[words.head] & words.labelled("pobj")
        self._object = self._child(is_outside & words.labelled("dobj dative"))
        self._object[words.head[words.head[is_to & is_outside]]] = words.row[is_to & is_outside]
        self._shares_subject = words.labelled("conj xcomp advcl")
        self._found: dict[int, Attribution] = {}
        inside = np.flatnonzero(~is_outside)
        numbers, first = np.unique(quotation[inside], return_index=True)
        ends = np.append(inside[first[1:] - 1], inside[-1:]) + 1
        previous, previous_end = Attribution(), 0
        for number, end in zip(numbers.tolist(), ends.tolist(), strict=True):
            found = self._by_tag(number - 1, end)
            if found.speaker < 0 and self._runs_on(previous_end, number - 1):
                found = previous
            elif found.speaker < 0:
                found = self._by_report(number - 1)
            self._found[number], previous, previous_end = found, found, end

    def __getitem__(self, quotation: int) -> Attribution:
        return self._found[quotation]

    def _by_tag(self, start: int, end: int) -> Attribution:
        """From *she said*, before or after the quotation."""
        words, sides = self._words, []
        before = max(start - 1, 0)
        if words.text[before] != "." and words.sentence[before] >= words.sentence[start] - 1:
            sides.append(range(before, max(start - _REACH, words.sentence_start[before] - 1), -1))
        if words.text[end - 1] != "." and end + 1 < len(words):
            sides.append(range(end + 1, min(end + _REACH, words.sentence_end[end + 1])))
        for side in sides:
            for row in side:
                if self._quotation[row] or words.doc[row] != words.doc[start]:
                    break
                if self._is_verb[row] and (
                    self._holds_speech[row] or is_verb_of_speech(words.lemma[row])
                ):
                    return self._arguments(row)
        return Attribution()

    def _by_report(self, start: int) -> Attribution:
        """*Mae said she was pleased. "I worked hard."* Reported speech goes on as a quotation."""
        words = self._words
        if start != words.sentence_start[start] or start == words.doc_starts[words.doc[start]]:
            return Attribution()
        is_same_line = words.token[start] - words.token[start - 1] == 1
        for row in range(words.sentence_start[start - 1], start) if is_same_line else ():
            if self._reports[row] and is_verb_of_speech(words.lemma[row]):
                return self._arguments(row)
        return Attribution()

    def _arguments(self, verb: int) -> Attribution:
        mentions, words = self._mentions, self._words
        owner = verb
        for _ in range(2):
            if self._subject[owner] < 0 and self._shares_subject[owner]:
                owner = words.head[owner]
        speaker, addressee = mentions.headed_by[[self._subject[owner], self._object[verb]]].tolist()
        if speaker < 0 and words.row[verb] and self._quotation[max(verb - 2, 0)]:
            # A parser may take the subject of "said Henrik" for an object.
            speaker, addressee = addressee, -1
        if speaker >= 0 and mentions.person[speaker] in (PERSONS["it"], PERSONS["this"]):
            return Attribution()
        return Attribution(speaker, addressee)

    def _runs_on(self, end: int, start: int) -> bool:
        """*"No," he said. "I am tired."* One speaker, unless a new line begins."""
        words = self._words
        is_unbroken = words.token[start] - words.token[end - 1] == start - end + 1
        return end > 0 and 2 < start - end <= _REACH and bool(is_unbroken)

    def _child(self, condition: Array) -> Array:
        found = np.full(len(self._words), -1)
        found[self._words.head[condition]] = self._words.row[condition]
        return found
