"""How nearly a word of the text says what a word of the question says."""

from collections.abc import Iterable
from functools import lru_cache

from spacy_lfis.lexicon import relations
from spacy_lfis.lexicon.relations import Relation
from spacy_lfis.questions.graph import MODIFIER, PART, Node, pieces
from spacy_lfis.syntax.english import words
from spacy_lfis.syntax.lemmas import known_lemma

DERIVED, SYNONYM, NARROWER, DISTANT = 0.9, 0.8, 0.75, 0.55

OPEN = words("someone somebody something somewhere anyone anybody anything anywhere")
PRONOUNS = {
    form: forms.split()[0]
    for forms in (
        "i me my mine myself",
        "we us our ours ourselves",
        "you your yours yourself yourselves",
        "he him his himself",
        "she her hers herself",
        "it its itself",
        "they them their theirs themselves",
    )
    for form in forms.split()
}
_DIGITS = {
    word: str(value)
    for value, word in enumerate(
        "zero one two three four five six seven eight nine ten eleven twelve".split()
    )
}
_LITERAL_PARTICLES = words("back around forward along together ahead")
_IRREGULAR = [
    ("sell", "sale"), ("steal", "theft"), ("bear", "birth"), ("die", "death"), ("lose", "loss"),
    ("win", "victory"), ("buy", "purchase"), ("give", "gift"), ("speak", "speech"),
]  # fmt: skip
"""Verbs and their nouns that WordNet links only in part."""
_SENSES_TRIED = 4
# A hypernym this general is true of too much to pick anything out.
_VAGUE = words("be have do make act move change thing entity object whole group part")


def key(node: Node) -> str:
    """The one spelling under which a word is compared."""
    return spelling(node.name)


def spelling(name: str) -> str:
    name = PRONOUNS.get(name) or _DIGITS.get(name) or name
    return name.replace("ise", "ize").replace("isation", "ization").replace(",", "")


def verb_of(name: str) -> str | None:
    """The verb of a participle that the form has as an adjective or a noun."""
    if name.endswith(("ing", "ed", "en", "t", "wn")) and (verb := known_lemma(name, "verb")):
        return verb if verb != name else None
    return None


@lru_cache(maxsize=1 << 12)
def wordings(name: str, pos: str | None, proper: bool) -> dict[str, float]:
    """The words with which a text may say this one, each with its likeness."""
    found: dict[str, float] = {}

    def add(others: Iterable[str], likeness: float) -> None:
        for other in others:
            found.setdefault(spelling(other), likeness)

    add([name], 1.0)
    if pos is None:
        return found
    if pos == "n":
        add([name + "s", name.removesuffix("s")], DERIVED)
    if verb := verb_of(name) if pos != "v" and not proper else None:
        add([verb], 1.0 if pos == "a" else DERIVED)
    add((pair[pair[0] == name] for pair in _IRREGULAR if name in pair and not proper), DERIVED)
    stems = [word for word, _ in relations.derivations(name, pos)]
    add([word for word in stems if proper or word[0] == name[0]], DERIVED)
    if proper:
        own = [sense for sense in relations.senses(name, "n")[:1] if relations.is_proper(sense)]
        if own and relations.category(own[0].synset) != "noun.person":
            add(relations.members(own[0].synset), SYNONYM)
        return found
    for sense in relations.senses(name, pos)[:1]:
        if relations.category(sense.synset) == "noun.person":  # An author writes.
            deeds = relations.linked(sense.synset, Relation.DERIVATION)
            verbs = (deed for deed in deeds if relations.category(deed).startswith("verb"))
            add([relations.members(verb)[0] for verb in verbs], SYNONYM + 0.05)
    add(relations.synonyms(name, pos), SYNONYM)
    add(stems, SYNONYM)
    for sense in relations.senses(name, pos)[:_SENSES_TRIED]:
        add(relations.members(sense.synset), DISTANT)
    for sense in relations.common_senses(name, pos):
        for relation in (Relation.HYPERNYM, Relation.SIMILAR) if pos != "n" else ():
            broader = relations.related(sense, relation)
            add([other.word for other in broader if other.word not in _VAGUE], DISTANT)
    return found


def likeness(asked: Node, stated: Node) -> float:
    """From 0 to 1. A word of the text may be narrower than the question's, but not wider."""
    if asked.is_group or stated.is_group:
        return 0.0
    known = wordings(asked.name, asked.pos, asked.is_name)
    name = key(stated)
    best = known.get(name, 0.0)
    if best < DERIVED and stated.pos in ("a", "n") and asked.pos == "v":
        best = max(best, known.get(verb_of(stated.name) or "", 0.0))
    if 0 < best <= SYNONYM and (stated.is_name or asked.pos != stated.pos) and not asked.is_name:
        best = best if _is_derived(asked, stated) else 0.0
    if best < NARROWER and asked.pos == stated.pos and not asked.is_name:
        if asked.name not in _VAGUE and is_a(stated, asked.name):
            best = 0.95 if pieces(stated.name)[-1] == asked.name else NARROWER
    return best if best == 1 else max(best, _overlap(asked, stated))


def _is_derived(asked: Node, stated: Node) -> bool:
    if stated.pos == "a" and verb_of(stated.name):
        return True
    return (stated.name, stated.pos) in relations.derivations(asked.name, asked.pos or "")


def is_a(node: Node, kind: str) -> bool:
    """Whether WordNet puts the word under ``kind``."""
    return node.pos in ("n", "v") and kind in _kinds(node.name, node.pos, node.is_name)


def is_value_of(adjective: Node, attribute: Node) -> bool:
    """*Red* of *colour*, *tall* of *height*."""
    if attribute.name == "nationality":
        return adjective.written.istitle()
    own = relations.common_senses(adjective.name, "a")
    named = (n.word for sense in own for n in relations.related(sense, Relation.ATTRIBUTE))
    return attribute.name in {*named, *_kinds(adjective.name, "n", False)}


@lru_cache(maxsize=1 << 14)
def _kinds(name: str, pos: str, proper: bool) -> frozenset[str]:
    return frozenset(
        word
        for sense in senses_of(name, pos, proper)
        for synset in relations.ancestors(sense.synset)
        for word in relations.members(synset)
    )


def senses_of(name: str, pos: str, proper: bool) -> tuple[relations.Sense, ...]:
    """The likely senses. Most people called Baker are no bakers, but the River Tyne is a river."""
    if not proper:
        return relations.common_senses(name, pos) or relations.common_senses(pieces(name)[-1], pos)
    own = tuple(sense for sense in relations.senses(name, "n") if relations.is_proper(sense))
    if own or "_" not in name:
        return own[:2]
    return relations.common_senses(pieces(name)[-1], "n")[:1]


def _overlap(asked: Node, stated: Node) -> float:
    """For names and collocations: *Lee* and *Anna Lee*, *school* and *high school*."""
    wanted, own = _words(asked), _words(stated)
    if len(wanted) == len(own) == 1:
        return 0.0
    if asked.pos == "v" or stated.pos == "v":
        if asked.pos != stated.pos or own[0] != wanted[0] or min(len(own), len(wanted)) > 1:
            return 0.0
        # One form has "pass_on" where the other has "pass" and "on".
        verb, particle = (asked, own[-1]) if len(wanted) == 1 else (stated, wanted[-1])
        is_apart = any(particle in (link.label, link.dependent.name) for link in verb.down)
        # "Moved up" says "moved", where "gave up" does not say "gave".
        is_literal = particle in _LITERAL_PARTICLES or is_a(stated, asked.name)
        if verb is asked and not is_apart and is_literal:
            return SYNONYM
        return 0.95 if is_apart else DISTANT + 0.05
    if set(wanted).isdisjoint(own):
        return 0.0
    around = {*own, *(w for node in stated.below(PART, MODIFIER, "of") for w in _words(node))}
    shared = sum(word in around for word in wanted)
    if shared == len(wanted):
        is_kind = asked.is_name or stated.is_name or "_of_" in stated.name
        is_kind = is_kind or not relations.senses(stated.name, "n")
        return 0.95 if is_kind else NARROWER - 0.05  # A hot dog is no dog.
    if set(own) <= set(wanted):
        if any(link.label == "of" for link in stated.down) and "_of_" in asked.name:
            return 0.0
        return DERIVED if asked.is_name and stated.is_name else shared / len(wanted)
    return 0.0 if shared < 2 or len(wanted) == len(own) else shared / len(wanted)


def _words(node: Node) -> list[str]:
    return [word for word in index_words(node.name) if word not in ("of", "the")] or [node.name]


def index_words(name: str) -> list[str]:
    return [spelling(word).removesuffix("s") or word for word in pieces(name)]


def are_opposed(first: Node, second: Node) -> bool:
    """Antonyms, such as *buy* and *sell*."""
    return second.name in _antonyms(first.name, first.pos or "")


@lru_cache(maxsize=1 << 12)
def _antonyms(name: str, pos: str) -> frozenset[str]:
    senses = relations.senses(name, pos)
    return frozenset(other.word for s in senses for other in relations.related(s, Relation.ANTONYM))


def are_siblings(first: Node, second: Node) -> bool:
    """Two of a kind, such as *red* and *blue*."""

    def parents(node: Node) -> set[int]:
        senses = relations.senses(node.name, "n")[:1]
        return {n for sense in senses for n in relations.linked(sense.synset, Relation.HYPERNYM)}

    return not parents(first).isdisjoint(parents(second))
