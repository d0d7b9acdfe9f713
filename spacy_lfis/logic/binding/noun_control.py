"""Control by a noun, which gives its clause a subject: *Ann's plan to go*."""

from spacy_lfis.lexicon.words import lexicon, words
from spacy_lfis.logic.binding.frames import Frame
from spacy_lfis.logic.binding.variables import Variables
from spacy_lfis.logic.kinds import ENTITIES, PREPOSITION
from spacy_lfis.syntax.english import PROPER_TAGS
from spacy_lfis.syntax.shapes import first_member
from spacy_lfis.syntax.tree import Node

_HAVING = words(
    "have get take need want find make seek use lose gain win earn receive obtain acquire retain "
    "keep hold lack possess develop show demonstrate express announce declare state signal reach "
    "sign begin start launch continue resume renew abandon drop reserve exercise enjoy feel miss "
    "seize welcome do play run face bear accept share devise discover figure_out come_up look "
    "search ask apply consider reveal unveil confirm indicate maintain resist avoid"
)
_BODIES = words("government police company union army state council court party team industry")
_MANNERS = words("way method means")
_SCHEMES = words("plan proposal strategy")
_OWNER_FOLLOWS = words("of by")
_OF_THE_SUBJECT = words("in with under on as at for without")


def owner_of_the_action(noun: Node, frames: dict[Node, Frame], variables: Variables) -> str | None:
    """The noun's possessor, or else the one who has it or is given it."""
    possessor = noun.child("poss")
    if possessor is not None and possessor.kind in ENTITIES:
        return variables.referent(possessor)
    for part in noun.children:
        if part.dep == "compound" and part.kind in ENTITIES and can_act(part):
            return variables.referent(part)
    for phrase in noun.children:
        if phrase.lower in _OWNER_FOLLOWS and phrase.kind == PREPOSITION:
            if (owner := phrase.child("pobj")) is not None and owner.kind in ENTITIES:
                return variables.referent(owner)
    # One may have a plan for someone else to carry out.
    is_only_had = noun.lemma in _SCHEMES and noun.head is not None and noun.head.lemma == "have"
    return None if is_only_had else holder_of(noun, frames, variables)


def holder_of(noun: Node, frames: dict[Node, Frame], variables: Variables) -> str | None:
    """*She has a book to read*, *gave her a book to read*, *left in a bid to rest*."""
    phrase = first_member(noun)
    head = phrase.head
    if head is None:
        return None
    if phrase.dep == "pobj" and head.head in frames and head.lower in _OF_THE_SUBJECT:
        frame = frames[head.head]
        if head.lower == "for" and head.head.lemma not in _HAVING and noun.lemma != "purpose":
            return None
        return frame.surface
    if phrase.dep != "dobj" or head not in frames:
        return None
    frame = frames[head]
    if frame.indirect_object is not None:
        return frame.indirect_object
    return frame.surface if head.lemma in _HAVING or noun.lemma in _MANNERS else None


def can_act(noun: Node) -> bool:
    """Whether the noun is a name, a person or a body of people."""
    return noun.tag in PROPER_TAGS or noun.lemma in _BODIES or noun.lemma in lexicon().persons
