"""How many a noun phrase is about: *at most three*, *few*, *most*, *only*."""

from fractions import Fraction

from spacy_lfis.doc.form import Entity
from spacy_lfis.entailment import vocabulary
from spacy_lfis.entailment.formulas import Symbol
from spacy_lfis.entailment.scope.amounts import Amount
from spacy_lfis.entailment.scope.outline import Outline
from spacy_lfis.entailment.scope.phrases import Force, Modifier, Phrase
from spacy_lfis.entailment.vocabulary import words

MANY, SEVERAL, A_FEW = (Symbol(word, "a") for word in ("many", "several", "few"))
_QUANTIFYING = words("the of most almost nearly practically virtually every all")


def read_quantity(phrase: Phrase, entity: Entity, outline: Outline) -> None:
    variable, wording = phrase.variable, outline.wording
    phrase.wording = wording.key(entity.start_char, entity.end_char, _QUANTIFYING)
    nouns = outline.said_of(variable, "noun")
    is_unit = any(noun.name in vocabulary.UNITS for noun in nouns)
    if amount := outline.amounts.of.get(variable):
        is_measure = is_unit or not (nouns or wording.after(entity.head_char, 2)[1:] == ["of"])
        _read_amount(phrase, amount, is_measure, outline)
    elif is_unit and outline.for_proof and phrase.determiner in ("a", "an"):
        phrase.amount = Symbol("1", "num")

    said = outline.said_of(variable, "adjective", "adverb", "pronoun")
    named = {word.name: word for word in reversed(said) if word.start_char <= entity.head_char}
    partitive = outline.amounts.partitives.get(variable)
    opening = wording.after(entity.start_char, 3)
    is_bare = phrase.determiner is None and (partitive or not phrase.possessed) and not phrase.name

    def take(*names: str) -> bool:
        taken = [named[name] for name in names if name in named]
        outline.silent.update(taken)
        return bool(taken) or partitive in names

    is_plain = all(outline.wording.written(w).lower() == w.name for w in said)
    if phrase.force in (Force.UNIVERSAL, Force.NEGATIVE) and take("almost", "nearly", "virtually"):
        if phrase.force is Force.NEGATIVE:
            phrase.amount = MANY
        else:
            phrase.force, phrase.wording = Force.MOST, f"{phrase.wording}_nearly_all"
    elif phrase.force is Force.FREE_CHOICE and take("hardly", "scarcely", "barely"):
        phrase.force, phrase.amount = Force.NEGATIVE, MANY
    elif is_plain and ("few" in named or partitive == "few"):
        if is_bare and "a" not in wording.before(named.get("few", entity).start_char, 1) + opening:
            take("few", "very")
            phrase.force, phrase.amount = Force.NEGATIVE, MANY
        elif outline.for_proof:
            take("few")
            phrase.amount = A_FEW
    elif is_bare and is_plain and not phrase.plural and opening[0] == "little" and nouns:
        take("little")
        phrase.force, phrase.amount = Force.NEGATIVE, MANY
    elif is_bare and (partitive == "most" or ("most" in named and named["most"].pos != "r")):
        phrase.force = Force.MOST
        if outline.for_proof:
            take("most")
    elif (word := named.get("many") or named.get("much")) or partitive in ("many", "much"):
        if word in outline.denied or opening[0] == "not":
            phrase.force = Force.NEGATIVE
        if (outline.for_proof and not (word and word.pos == "r")) or phrase.force is Force.NEGATIVE:
            take("many", "much")
            phrase.amount = MANY
    elif partitive == "several":
        phrase.amount = SEVERAL
    phrase.inhabited = phrase.force is Force.UNIVERSAL and opening[1:2] in (["the"], ["of"])
    if phrase.determiner == "both" and outline.for_proof and phrase.plural:
        phrase.amount = Symbol("2", "num")
    start = entity.start_char
    if wording.before(start, 2) == ["only"]:
        start = wording.start_of(start, 1)
    only = next((w for w in wording.predicates(start, start + 1) if w.name == "only"), None)
    is_free = only not in outline.silent and wording.before(start, 1) != ["not"]
    if only and is_free and phrase.force is not Force.NEGATIVE:
        phrase.only = True
        outline.silent.add(only)


def _read_amount(phrase: Phrase, amount: Amount, is_measure: bool, outline: Outline) -> None:
    value, bound = amount.value, amount.bound
    numerals = tuple(map(outline.symbol, amount.numerals))
    if value is None:
        span = amount.numerals[0].start_char, amount.numerals[-1].end_char
        phrase.amount = Symbol(outline.wording.key(*span), "num", f"vaguely_{bound}")
        return
    is_count = not is_measure and value.denominator == 1
    if is_count and phrase.force is Force.UNIVERSAL and value > 1:
        phrase.force = Force.DEFINITE
    if is_count and phrase.force is not Force.DEFINITE:
        if value == 0 and bound in ("", "exactly"):
            phrase.force = Force.NEGATIVE
            return
        if bound in ("less_than", "at_most"):
            phrase.force = Force.NEGATIVE
            phrase.amount = _at_least(value + (bound == "at_most"))
            return
        if bound == "exactly":
            phrase.force, phrase.ceiling = Force.EXACT, _at_least(value + 1)
    if bound in ("", "exactly", "at_least") and not outline.for_proof:
        phrase.modifiers.append(Modifier(numerals))
    if is_count and bound in ("at_least", "more_than"):
        phrase.amount = _at_least(value + (bound == "more_than"))
    elif bound not in ("", "exactly"):
        phrase.amount = Symbol(str(value), "num", bound)
    elif outline.for_proof and not (is_count and value == 1):
        phrase.amount = Symbol(str(value), "num")


def _at_least(value: Fraction) -> Symbol | None:
    return Symbol(str(value), "num", "at_least") if value > 1 else None
