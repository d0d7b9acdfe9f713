"""Which sentences of a long text go to the prover."""

from collections import defaultdict
from collections.abc import Sequence

from spacy_lfis.entailment.formulas import Box, is_variable
from spacy_lfis.lexicon import relations

_ROUNDS = 3


def relevant(premises: Sequence[Box], claims: Sequence[Box], count: int) -> list[int]:
    """The positions of the premises that share the rarest words and things with the claims, then
    of those that share them with these, and so on."""
    topics = [_topics(premise) for premise in premises]
    places: defaultdict[str, list[int]] = defaultdict(list)
    for position, its_topics in enumerate(topics):
        for topic in its_topics | _wider(its_topics):
            places[topic].append(position)
    wanted = set().union(*map(_topics, claims))
    wanted |= _wider(wanted) & set().union(*topics)
    chosen: set[int] = set()
    for rounds_left in range(_ROUNDS, 0, -1):
        scores: defaultdict[int, float] = defaultdict(float)
        for topic in sorted(wanted):
            for position in places[topic]:
                scores[position] += 1 / len(places[topic])
        ranked = sorted(scores.keys() - chosen, key=lambda position: (-scores[position], position))
        room = count - len(chosen)
        chosen.update(ranked[: room if rounds_left == 1 else room * 3 // 5])
        wanted = wanted.union(*(topics[position] for position in chosen))
    return sorted(chosen)


def _topics(formula: Box) -> set[str]:
    found: set[str] = set()
    for symbol, args in formula.atoms():
        if symbol.pos in ("n", "v", "a", "r"):
            found.add(f"{symbol.pos} {symbol.word}")
        things = args[:-1] if symbol.pos == "v" else args
        found.update(term for term in things if not is_variable(term))
    return found


def _wider(topics: set[str]) -> set[str]:
    found: set[str] = set()
    for pos, _, word in (topic.partition(" ") for topic in topics if " " in topic):
        related = relations.synonyms(word, pos) | relations.hypernyms(word, pos)
        found.update(f"{pos} {other}" for other in related)
    return found
