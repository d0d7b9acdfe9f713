"""What kind of thing a node stands for: a time, a place, a person."""

from functools import lru_cache

from spacy_lfis.knowledge.match_words import pieces
from spacy_lfis.lexicon import relations
from spacy_lfis.lexicon.modifiers import RANKING
from spacy_lfis.lexicon.names import NAME_HEADS, given_names
from spacy_lfis.lexicon.operators import is_plain_modal
from spacy_lfis.lexicon.pronouns import PERSONAL
from spacy_lfis.lexicon.question_words import THEREFORE
from spacy_lfis.lexicon.values import (
    DURATIONS,
    ERAS,
    ROUND_NUMBERS,
    Date,
    Quantity,
    read_ordinal,
    read_value,
)
from spacy_lfis.lexicon.words import words
from spacy_lfis.semantics.graph import Node, Role
from spacy_lfis.semantics.scope import is_time

PERSON, ORGANIZATION, PLACE, TIME = "noun.person", "noun.group", "noun.location", "noun.time"
_TANGIBLE = words("person location object artifact animal plant food substance body possession")
CONCRETE = frozenset(f"noun.{name}" for name in _TANGIBLE)
FILES = {"organization": ORGANIZATION, "place": PLACE, "object": "noun.artifact", "abstract": ""}
"""WordNet's lexicographer file for each entity type that it calls otherwise."""


@lru_cache(maxsize=1 << 14)
def categories(word: str, is_name: bool = False, every: bool = False) -> tuple[str, ...]:
    """The lexicographer files of a noun's common senses, or of every sense.

    >>> categories("nurse"), categories("paris", is_name=True)[0]
    (('noun.person',), 'noun.location')
    """
    last = word.partition("_of_")[0].rpartition("_")[2]
    find = relations.senses if every else relations.common_senses
    if is_name:  # Most people called Baker are no bakers, but the Teel River is a river.
        senses = tuple(filter(relations.is_proper, relations.senses(word, "n")))[:2]
        senses = senses or tuple(s for s in find(last, "n")[:1] if last != word and s.uses > 2)
    else:
        senses = find(word, "n") or find(last, "n")
    files = (relations.category(sense.synset) for sense in senses)
    return tuple(dict.fromkeys(_top(word) if file == "noun.Tops" else file for file in files))


def _top(word: str) -> str:
    """WordNet files *person* and *animal* themselves apart from their kinds."""
    return {"people": PERSON, "individual": PERSON, "human": PERSON}.get(word, f"noun.{word}")


def is_time_noun(word: str) -> bool:
    return word in DURATIONS or word == "time" or categories(word)[:1] == (TIME,)


def is_temporal(node: Node) -> bool:
    """*1990*, *Monday*, *the 1960s*, *the end of the month*."""
    if node.pos != "n":
        return False
    if node.word.partition("_")[0] in ERAS:  # "55 BC", "AD 43"
        return bool(node.value) or "_" in node.word
    is_decade = any(piece.isdecimal() and piece.endswith("0") for piece in pieces(node.word))
    is_part = any(map(is_time, node.targets("of"))) and CONCRETE.isdisjoint(
        categories(node.word)[:1]
    )
    return (
        is_time(node)
        or (is_decade and node.word.endswith("0s"))
        or (not node.name and is_time_noun(node.word))
        or (is_part and not node.name and len(node.edges) == 1)
    )


def is_duration(node: Node) -> bool:
    return node.pos == "n" and node.word in DURATIONS and not isinstance(node.value, Date)


def is_amount(node: Node) -> bool:
    """*Three dogs*, *$5*, *hundreds*, *41-yard*."""
    first = node.word.partition("-")[0]
    is_numeral = first[:1].isdecimal() or (first != node.word and read_value(first) is not None)
    is_numeral &= not (node.value or is_ranking(node))
    is_fraction = node.word == "quarter" or (read_ordinal(node.word) or 0) > 2
    is_vague = node.word in ROUND_NUMBERS or (is_fraction and node.determiner == "a")
    return isinstance(node.value, Quantity) or is_vague or (is_numeral and not is_temporal(node))


def is_ranking(node: Node) -> bool:
    """*First*, *18th*, *oldest*: a word that picks one out of all."""
    is_rank = node.word in RANKING or read_ordinal(node.word) or node.degree in ("most", "least")
    return bool(is_rank) and node.pos in ("a", "r")


def is_full_name(node: Node) -> bool:
    """A given name and a surname."""
    first, _, rest = node.word.partition("_")
    return bool(node.name) and first in given_names() and rest.isalpha() and rest not in NAME_HEADS


def is_human_pronoun(node: Node) -> bool:
    return node.word in PERSONAL and PERSONAL[node.word].gender != "neuter"


def consequences(clause: Node) -> list[Node]:
    """The clauses that follow one with *so* or *therefore*."""
    listed = (member for group in clause.sources(Role.MEMBER) for member in group.members())
    later = [other for other in listed if other.head_start > clause.head_start][:1]
    marked = (n for n in later if any(w.word in THEREFORE for w in n.targets(Role.MODIFIER)))
    return [n for n in (*clause.targets("so"), *marked) if clause.is_clause and not is_modal(n)]


def is_modal(event: Node) -> bool:
    return not is_plain_modal(event.modal, event.tense, event.negated)


def governor(node: Node) -> Node | None:
    """The nearest verb above a node."""
    above = [node]
    for below in above:
        for edge in below.incoming:
            source = edge.source
            is_inner = source.pos == "v" and source in below.targets(Role.RELATIVE)
            if source.pos == "v" and not source.implied_by and not is_inner:
                return source
            above += [source] if source not in above and source.pos != "v" else []
    return None
