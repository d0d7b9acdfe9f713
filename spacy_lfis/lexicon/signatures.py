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
_PHASES = "begin start continue keep resume go_on keep_on carry_on"
_PERCEPTION = "see hear watch feel notice observe witness"
_EMOTIONS = (
    "glad sorry happy sad proud surprised shocked pleased delighted disappointed amazed relieved "
    "lucky fortunate thrilled impressed upset ashamed grateful thankful"
)
_SIGNATURES = {
    # A finite clause.
    "that": classes(
        {
            PRESUPPOSED: "know realize realise regret discover notice forget remember find_out "
            "learn recall reveal recognize recognise resent appreciate love hate like disclose "
            "remind understand explain "
            f"aware unaware fact shame pity odd strange surprising {_EMOTIONS}",
            "+-o": "true",
            IMPLIED: "see show prove demonstrate confirm establish verify find observe note admit "
            "acknowledge point_out turn_out happen ensure make_sure obvious clear evident "
            "indicate problem reason result truth trouble thing point difference advantage news "
            "drawback downside effect consequence irony reality",
            "-+o": "false untrue",
            "-oo": "pretend impossible",
        }
    ),
    # An infinitive with "to".
    "to": classes(
        {
            "+-o": "manage bother dare remember happen get able",
            IMPLIED: f"{_PHASES} {' '.join(CAUSING)} make drive "
            "tend help proceed come turn_out hasten serve prove choose opt first second "
            f"third last only quick {_EMOTIONS}",
            "-+o": "fail forget neglect omit",
            "-oo": "refuse decline unable",
        }
    ),
    # A gerund, a participle or a bare infinitive.
    "ing": classes(
        {
            PRESUPPOSED: "regret resent",
            IMPLIED: f"{_PHASES} {_PERCEPTION} finish stop quit enjoy love end_up wind_up spend "
            "remember recall admit make help let have get find catch leave come go sit stand "
            "busy show",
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
    "in": classes({"+-o": "succeed", IMPLIED: "involve involved engage role instrumental result"}),
    "into": classes({IMPLIED: "talk trick force coerce pressure bully"}),
    "for": classes(
        {
            PRESUPPOSED: "thank apologize apologise forgive praise punish sorry thanks jail fine "
            "imprison convict sentence honor honour reward famous know remember"
        }
    ),
}


def signature(word: str, complement: str) -> str:
    """``complement`` is ``that``, ``to``, ``ing``, or the preposition before a gerund."""
    return _SIGNATURES.get(complement, {}).get(word, OPEN)
