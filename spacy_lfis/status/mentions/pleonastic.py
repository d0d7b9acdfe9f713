"""Pleonastic *it* and *there*, which fill a subject's place and refer to nothing."""

import numpy as np

from spacy_lfis.lexicon.words import lexicon
from spacy_lfis.status.mentions.arrays import Array
from spacy_lfis.status.mentions.words import VERBS, Words

_WEATHER = "rain snow drizzle hail thunder sleet"
_CONDITIONS = "sunny cloudy rainy windy foggy snowy o'clock noon midnight"
_RAISING = "seem appear turn happen"
# After these, a clause is what "it" says or shows.
_REPORTING = "tell show teach remind convince assure warn inform persuade promise ask"
_VERDICTS = "case fact pity shame wonder surprise miracle relief secret coincidence"


def pleonastic(words: Words) -> Array:
    """For each word, whether the tree shows it to be pleonastic."""
    return _expletives(words) | _clefts_and_extrapositions(words)


def _expletives(words: Words) -> Array:
    """*There* of existence, and *it* of the weather or in place of a clause."""
    lemma, head = words.lemma, words.head
    follows = words.row > head
    is_infinitive = words.has_child(words.tagged("TO"))
    has_marker = words.has_child(words.labelled("mark") & words.lower.among("that whether for"))
    is_clause = follows & words.labelled("ccomp xcomp csubj advcl")
    is_content = is_clause & (has_marker | (is_infinitive & ~words.labelled("advcl")))
    is_predicate = words.labelled("acomp attr oprd")
    is_ready = words.has_child(words.lower.among("too enough")) | lemma.among(
        "able ready likely unlikely about due bound sure supposed going"
    )
    gives_opinion = lemma.among("be become seem") & words.has_child(is_predicate & ~is_ready)
    takes_that = words.has_child(is_clause & has_marker)
    is_impersonal = lemma.among(_RAISING) | words.has_child(words.labelled("auxpass"))
    is_dummy_verb = (
        lemma.among(_WEATHER)
        | words.has_child(words.labelled("xcomp") & lemma.among(_WEATHER))
        | words.has_child(is_predicate & words.lower.among(_CONDITIONS + " raining snowing"))
        | (gives_opinion & words.has_child(is_content))
        | (is_impersonal & takes_that)
        | (lemma.among("seem appear") & words.has_child(follows & words.labelled("ccomp")))
        | (lemma.among("take") & words.has_child(is_clause & is_infinitive))
    )
    is_it = words.lower.among("it")
    is_subject = words.labelled("nsubj nsubjpass")
    is_marked = words.labelled("expl") & (is_it | words.lower.among("there"))
    return is_marked | (is_it & is_subject & is_dummy_verb[head])


def _clefts_and_extrapositions(words: Words) -> Array:
    """*It was Kim who paid*; *it is unclear why he left*."""
    lemma, head = words.lemma, words.head
    follows = words.row > head
    first = words.left
    is_clause = follows & words.tagged(VERBS) & words.labelled("ccomp xcomp csubj advcl acl relcl")
    is_that = is_clause & words.has_child(words.labelled("mark") & words.lower.among("that"))
    asks = words.tagged("WP WDT WRB WP$") & ~words.lower.among("when whenever that")
    is_question = is_clause & (asks | words.lower.among("whether"))[first]
    is_question &= ~words.labelled("relcl acl advcl")
    is_infinitive = is_clause & words.has_child(words.tagged("TO"))
    is_be, is_predicate = lemma.among("be"), follows & words.labelled("attr acomp oprd")

    def takes(condition: Array) -> Array:
        """On the verb, or on its predicate, where parsers also hang it."""
        return words.has_child(condition | (is_predicate & words.has_child(condition)))

    is_relative = is_clause & words.lower.among("who whom that")[first] & ~is_that
    # "It" cannot stand for a person, so in "it was the butler who ..." it stands for nothing.
    is_focus = words.tagged("NNP NNPS PRP") & ~words.has_child(words.labelled("det"))
    is_focus = is_predicate & (is_focus | lemma.map(lexicon().persons.__contains__, bool))
    is_verdict = is_predicate & lemma.among(_VERDICTS) & words.lower.among("that")[words.after]
    is_cleft = words.has_child(is_relative | (is_focus & words.has_child(is_relative)))
    is_cleft |= words.has_child(follows & words.labelled("prep")) & words.has_child(is_that)
    is_timed = is_predicate & lemma.among("time") & ~words.has_child(words.labelled("det"))
    is_since = is_clause & words.lower.among("since")[first]
    is_worth = follows & lemma.among("worth use") & words.tagged("VBG")[words.after]
    is_as_if = is_clause & words.lower.among("like as")[first]
    is_dummy_verb = (
        (
            is_be
            & (
                is_cleft
                | takes(is_that | is_question)
                | words.has_child(is_timed | is_worth | is_verdict)
            )
        )
        | (is_be & takes(is_since) & words.has_child(follows & words.tagged("NN NNS")))
        | (
            lemma.among("depend matter")
            & _comes_before(words, asks | words.lower.among("whether if"))
        )
        | (lemma.among("occur follow matter help") & words.has_child(is_that | is_question))
        | (lemma.among("look sound feel seem") & words.has_child(is_as_if))
        | (
            words.has_child(follows & words.labelled("dobj") & words.tagged("PRP NNP"))
            & words.has_child(is_that & ~words.has_child(words.lower.among("so")))
            & ~lemma.among(_REPORTING)
        )
    )
    is_it = words.lower.among("it")
    # "They made it clear that ...", "I find it hard to ..."
    is_opinion = (
        words.tagged("JJ JJR")[words.after] & lemma.among("make find think consider")[words.before]
    )
    is_opinion &= _comes_before(
        words, (is_that | is_infinitive)[head] & words.labelled("mark aux"), 2
    )
    return is_it & ((words.labelled("nsubj") & is_dummy_verb[head]) | is_opinion)


def _comes_before(words: Words, condition: Array, reach: int = 2) -> Array:
    found, ahead = np.zeros(len(words), dtype=bool), words.row
    for _ in range(reach):
        ahead = words.after[ahead]
        found |= condition[ahead]
    return found
