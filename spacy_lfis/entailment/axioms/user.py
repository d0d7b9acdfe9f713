"""Users' own rules between words."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from spacy_lfis.entailment.axioms.rules import USER, Rule, Signature
from spacy_lfis.entailment.formulas import implies
from spacy_lfis.errors import LfisValueError
from spacy_lfis.lexicon import relations

_WORD = r"\w[\w'.-]*(?: \w[\w'.-]*)*?"
_RULE = re.compile(rf"({_WORD}) ?(<->|->) ?(not )?({_WORD})\.?")
_ARROWS = {"<=>": "<->", "↔": "<->", "-->": "->", "=>": "->", "→": "->"}


class WordRule(NamedTuple):
    given: str
    then: str
    denies: bool = False


def is_word_rule(text: str) -> bool:
    return any(arrow in text for arrow in ("->", *_ARROWS))


def read_word_rule(text: str) -> list[WordRule]:
    """
    >>> [tuple(rule) for rule in read_word_rule("Sofa <-> settee")]
    [('sofa', 'settee', False), ('settee', 'sofa', False)]
    """
    tidy = " ".join(text.lower().split())
    for arrow, ours in _ARROWS.items():
        tidy = tidy.replace(arrow, ours)
    match = _RULE.fullmatch(tidy)
    if not match or (match[2] == "<->" and match[3]):
        raise LfisValueError(
            f"Cannot read the axiom {text!r}. Write 'word -> word', 'word <-> word' or "
            "'word -> not word', or pass a sentence as a Doc: nlp('Every tram is a vehicle.')."
        )
    given, then = (side.replace(" ", "_") for side in (match[1], match[4]))
    for side in (match[1], match[4]):
        is_phrasal = len(side.split()) == 2 and relations.senses(side.split()[1], "r")
        if " " in side and not (is_phrasal or any(relations.senses(side, pos) for pos in "nv")):
            raise LfisValueError(
                f"In the axiom {text!r}, {side!r} is more than one word of a form. Say it in a "
                "sentence instead, such as 'Every service dog is a helper.'"
            )
    forward = WordRule(given, then, bool(match[3]))
    return [forward, WordRule(then, given)] if match[2] == "<->" else [forward]


def user_rules(given: Sequence[WordRule], signature: Signature) -> Iterator[Rule]:
    """Each rule for every use of its words. The signature grows, so that rules chain."""
    by_word: dict[str, list[WordRule]] = {}
    for word_rule in given:
        for word in word_rule[:2]:
            by_word.setdefault(str(word), []).append(word_rule)
    pending = [symbol for pos in "nvarp" for symbol in signature.symbols(pos)]
    done = set()
    for symbol in pending:
        # A beagle is a dog, but the largest beagle is not the largest dog.
        if (symbol.variant and not symbol.variant.endswith("_p")) or symbol.variant.startswith(
            "called"
        ):
            continue
        for word_rule in by_word.get(symbol.word, ()):
            one, other = (symbol._replace(word=word) for word in (word_rule.given, word_rule.then))
            if (one, other, word_rule.denies) not in done:
                done.add((one, other, word_rule.denies))
                atoms = [signature.general(side, symbol) for side in (one, other)]
                formula = implies(atoms[:1], atoms[1:], deny=word_rule.denies)
                pending += [side for side in (one, other) if side not in signature]
                signature.add(formula)
                text = f"{one.word} -> {'not ' * word_rule.denies}{other.word}"
                yield Rule(text, USER, formula)
