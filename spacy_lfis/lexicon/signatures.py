"""What a word implies about the clause that completes it.

These are the implication signatures of Nairn, Condoravdi and Karttunen (2006). A signature has
three marks: for when the word's own event is a fact, is denied, and is open. ``+`` means that the
clause holds, ``-`` that it does not, and ``o`` that it is left open.

>>> signature("manage", "to"), signature("know", "that"), signature("want", "to")
('+-o', '+++', 'ooo')
"""

from spacy_lfis.lexicon.words import classes, words

PRESUPPOSED, IMPLIED, OPEN = "+++", "+oo", "ooo"

CAUSING = words("force cause persuade compel convince induce lead prompt oblige")
_STARTING = "begin start commence keep go_on"
_CONTINUING = "continue resume keep_on carry_on"
_PERCEPTION = "see hear watch feel notice observe witness"
_EMOTIONS = (
    "glad sorry happy sad proud surprised shocked pleased delighted disappointed amazed relieved "
    "lucky fortunate thrilled impressed upset ashamed grateful thankful angry furious annoyed "
    "astonished embarrassed dismayed horrified outraged saddened excited frustrated disgusted"
)
_REMARKABLE = (
    "odd strange surprising amazing remarkable interesting curious suspicious ironic funny "
    "disturbing annoying shocking disappointing unfortunate regrettable tragic significant"
)
_AFFECTING = (
    "surprise shock amaze astonish stun please delight thrill amuse annoy irritate anger infuriate "
    "upset sadden disappoint embarrass frustrate disgust horrify appall bother disturb impress"
)
_COAXING = "talk trick force coerce pressure bully coax cajole dupe fool deceive scare provoke"
_SIGNATURES = {
    # A finite clause.
    "that": classes(
        {
            PRESUPPOSED: "know realize realise regret discover notice forget remember find_out "
            "learn recall reveal recognize recognise resent appreciate love hate like disclose "
            "remind understand explain note point_out dislike deplore lament overlook "
            f"{_AFFECTING} "
            f"aware unaware fact shame pity {_EMOTIONS} {_REMARKABLE}",
            "+-o": "true",
            IMPLIED: "see show prove demonstrate confirm establish verify find observe admit "
            "perceive detect spot figure_out emerge transpire concede confess "
            "acknowledge turn_out happen ensure make_sure obvious clear evident "
            "indicate problem reason result truth trouble thing point difference advantage news "
            "drawback downside effect consequence irony reality",
            "-+o": "false untrue",
            "-oo": "pretend impossible",
        }
    ),
    # An infinitive with "to".
    "to": classes(
        {
            PRESUPPOSED: f"{_CONTINUING} cease",
            "+-o": "manage bother dare remember happen get get_around able",
            IMPLIED: f"{_STARTING} {' '.join(CAUSING)} make drive admit confess "
            "take_time take_trouble take_opportunity have_courage have_nerve have_decency "
            "tend help proceed come turn_out hasten serve prove choose opt first second "
            f"third last only quick {_EMOTIONS}",
            "-+o": "fail forget neglect omit",
            "-oo": "refuse decline pretend unable failure refusal inability",
        }
    ),
    # A gerund, a participle or a bare infinitive.
    "ing": classes(
        {
            PRESUPPOSED: f"{_CONTINUING} stop quit cease give_up regret resent",
            IMPLIED: f"{_STARTING} {_PERCEPTION} finish enjoy love end_up wind_up spend "
            "remember recall admit make help have get find catch leave come go sit stand "
            "busy show involve",
            "+-o": "let",
            "-+o": "avoid",
            "-oo": "escape",
        }
    ),
    "from": classes(
        {
            "-oo": "prevent keep stop save bar block restrain dissuade deter spare preclude",
            "-+o": "refrain abstain",
        }
    ),
    "in": classes(
        {
            "+-o": "succeed successful",
            IMPLIED: "involve involved engage play role instrumental result active late persist",
            "-+o": "fail unsuccessful",
        }
    ),
    "of": classes({IMPLIED: "process habit guilty convict proud ashamed tired sick consist"}),
    "on": classes({PRESUPPOSED: "congratulate compliment"}),
    "into": classes({IMPLIED: _COAXING}),
    "out_of": classes({"-oo": _COAXING}),
    "for": classes(
        {
            PRESUPPOSED: "thank apologize apologise forgive praise punish sorry thanks jail fine "
            "imprison convict sentence honor honour reward famous know remember appreciate "
            "grateful commend criticize criticise"
        }
    ),
}


def signature(word: str, complement: str) -> str:
    """``complement`` is ``that``, ``to``, ``ing``, or the preposition before a gerund."""
    return _SIGNATURES.get(complement, {}).get(word, OPEN)
