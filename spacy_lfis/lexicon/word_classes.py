"""The classes of function words, adverbs and nouns that the rules for forms ask about.

All are in lower case, with ``_`` for a space.
"""

from spacy_lfis.lexicon.operators import NEGATIVE_PRONOUNS, WH_ADVERBS
from spacy_lfis.lexicon.pronouns import (
    DEMONSTRATIVES,
    INDEFINITE,
    PERSONAL,
    POSSESSIVE_PRONOUNS,
    RELATIVES,
    WH_PRONOUNS,
)
from spacy_lfis.lexicon.values import DURATIONS, MONTHS, WEEKDAYS
from spacy_lfis.lexicon.words import words

DETERMINERS = words(
    "a an the some any no every each all both either neither another which what whichever whatever"
).union(DEMONSTRATIVES)
QUANTITY_WORDS = words("many much few several more most less least enough")
"""Adjectives before a noun, and pronouns without one."""
NOMINATIVES = frozenset(pronoun.nominative for pronoun in PERSONAL.values()) - {"you", "it"}
"""The pronouns that can only be subjects."""
INDEFINITE_PRONOUNS = NEGATIVE_PRONOUNS.union(INDEFINITE)
PRONOUNS = DETERMINERS.union(
    INDEFINITE_PRONOUNS,
    QUANTITY_WORDS,
    POSSESSIVE_PRONOUNS - {"his"},
    WH_PRONOUNS.keys() - {"whose"},
    words("each_other one_another"),
)
"""Words that are pronouns where they stand alone, whatever their tag."""
RELATIVE_PRONOUNS = RELATIVES - {"whose"}
RELATIVE_ADVERBS = WH_ADVERBS - {"how"} | words("whereby wherein")

FORMS_OF_HAVE = words("have has had having")
GOVERNED_PREPOSITIONS = words("about for from of to with")
"""Those that a verb or an adjective often selects: *fond of*, *listen to*."""
PARTICLES = words(
    "about across ahead along apart around aside away back behind by down forth forward in off on "
    "out over round through together up"
)
SUBORDINATORS = words(
    "after although as because before if lest once since so than though till unless until when "
    "whenever where whereas wherever whether while whilst as_if as_long_as as_soon_as as_though "
    "even_if even_though so_that"
)

DEGREE_ADVERBS = words(
    "very too so quite rather fairly pretty extremely really more most less least much somewhat "
    "slightly highly totally completely entirely absolutely incredibly a_bit a_little a_lot"
)
CLAUSE_ADVERBS = words(
    "still never also always often sometimes usually already now then again once ever yet "
    "probably certainly definitely perhaps maybe actually apparently currently generally "
    "therefore thus however rarely seldom no_longer in_fact of_course today initially originally "
    "previously formerly recently finally eventually suddenly normally typically occasionally "
    "frequently obviously clearly evidently unfortunately fortunately surely possibly allegedly "
    "reportedly supposedly presumably hopefully basically honestly ultimately"
)
"""They modify the clause, even right before an adjective: *is still angry*."""
FOCUS_ADVERBS = words("just only merely simply quite such")
PLACE_ADVERBS = words(
    "indoors outdoors upstairs downstairs abroad overseas online home downtown ashore aboard"
)

DAY_WORDS = words("yesterday today tonight tomorrow")
MONTH_NAMES = frozenset(MONTHS) | {
    name + stop for name in ("sept", *(month[:3] for month in MONTHS)) for stop in ("", ".")
}
CALENDAR_NAMES = MONTH_NAMES | WEEKDAYS | words("christmas easter")
TIME_NOUNS = (DAY_WORDS | CALENDAR_NAMES | DURATIONS) | words(
    "night weekend fortnight morning afternoon evening summer winter spring autumn time moment "
    "while noon midnight dawn dusk sunrise sunset season quarter o'clock"
)
MEASURE_NOUNS = words(
    "mile kilometer kilometre km meter metre centimeter centimetre yard foot inch percent % "
    "per_cent degree point"
)
"""Units in which a movement or a change is measured."""
NUMBER_WORDS = words(
    "one two three four five six seven eight nine ten twenty thirty forty fifty sixty seventy "
    "eighty ninety hundred thousand million billion trillion dozen"
)
