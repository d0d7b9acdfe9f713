"""The words that give an event's time, place, cause or manner."""

from spacy_lfis.lexicon.word_classes import PLACE_ADVERBS
from spacy_lfis.lexicon.words import words

AT_TIME = words("in on at during")
"""Before a time they say the same: *in May*, *on Monday*."""
TEMPORAL = words(
    "when while after before during since until till once following prior_to upon as_of"
)
"""Whatever follows them is a time: *after the storm*."""
UP_TO = words("before until till")
ACCOMPANYING = words("by after while since upon despite in_spite_of before besides with")
"""A gerund after them happens along with the main event: *left after paying*."""
TIME_ADVERBS = words("always never recently currently already traditionally lately early late")
AT_PLACE = words("in at on inside within throughout")
STATIC_PLACE = AT_PLACE | words("near outside under above below behind beside beneath next_to")
"""They say where something is, and hardly ever where it goes."""
SPATIAL = STATIC_PLACE | words(
    "to into onto from along across around between among over through off toward towards against "
    "in_front_of out_of where"
)
WHEREABOUTS = PLACE_ADVERBS | words("here there back away nearby locally worldwide everywhere")
"""The adverbs that say where."""
CAUSAL = words("because because_of due_to owing_to thanks_to as_a_result_of on_account_of")
FINAL = words("to for so_that in_order_to so_as_to since as")
"""They may give a purpose or a reason, among much else."""
GROUNDS = words("after following when on over")
"""They may hint at a reason: *resigned after a dispute*."""
INSTRUMENTAL = words("by with through via by_means_of without like")
EXEMPLIFYING = words("such_as like including especially notably")
"""What follows them is an instance of what precedes."""
