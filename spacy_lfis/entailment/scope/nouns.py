"""Noun phrases: what each names, how it is quantified, and what describes it."""

from collections import Counter

from spacy_lfis.doc.form import Entity, Predicate
from spacy_lfis.entailment import vocabulary
from spacy_lfis.entailment.formulas import COMPOUND, OWNED_BY, PERSON, WORDED, Symbol, constant
from spacy_lfis.entailment.scope.modifiers import read_modifiers, relation_of
from spacy_lfis.entailment.scope.outline import NOMINATIVES, Outline
from spacy_lfis.entailment.scope.phrases import Force, Link, Modifier, Phrase
from spacy_lfis.entailment.scope.quantities import read_quantity
from spacy_lfis.entailment.values import number
from spacy_lfis.entailment.vocabulary import words
from spacy_lfis.lexicon import relations

_FORCES = {
    word: force
    for force, text in {
        Force.DEFINITE: "the this that these those both",
        Force.SPECIFIC: "some someone somebody something",
        Force.INDEFINITE: "a an another one many several much more each_other one_another",
        Force.FREE_CHOICE: "any anyone anybody anything either",
        Force.UNIVERSAL: "every each all everyone everybody everything whoever whatever not_every "
        "not_all not_each",
        Force.NEGATIVE: "no neither no_one no-one nobody nothing none",
    }.items()
    for word in text.split()
}
POSSESSORS = {
    "my": "I", "your": "you", "his": "he", "her": "she", "its": "it", "our": "we", "their": "they"
}  # fmt: skip
REFLEXIVES = {
    "myself": "I", "yourself": "you", "yourselves": "you", "himself": "he", "herself": "she",
    "itself": "it", "ourselves": "we", "themselves": "they",
}  # fmt: skip
PERSONAL = frozenset(POSSESSORS.values())
SPEAKERS = words("I you we")
_UNRESTRICTED = words("something anything everything nothing")
# With no "of", these range over a set that the sentence does not give, so their atom stays.
_PARTITIVES = words("all each none neither any some")
_PROPORTIONS = words("half majority minority percent % third quarter rest average total number")
_PARTS = words(
    "north south east west northern southern eastern western central upper lower inner outer rural "
    "urban downtown early late mid last next previous following ancient medieval modern"
)
"""*Northern Italy* is not Italy."""
_NEARLY = words("almost nearly virtually")
_MOST_WORDS = 40


def read_phrases(outline: Outline, alone: bool, details: bool) -> dict[str, Phrase]:
    """Fill the outline's phrases, and return the possessive pronouns' by what they possess."""
    determiners = {v: _determiner(entity, outline) for v, entity in outline.entities.items()}
    for group in outline.groups.values():
        if group.args[0][0] == "x":
            _read_group(group, determiners, outline)
    possessors: dict[str, Phrase] = {}
    for variable, phrase in list(outline.phrases.items()):
        if entity := outline.entities.get(variable):
            phrase.start, phrase.determiner = entity.start_char, determiners[variable]
            phrase.plural = entity.number == "plural"
            if not phrase.members:
                _read_head(phrase, entity, outline)
                read_quantity(phrase, entity, outline)
            _read_description(phrase, entity, possessors, outline)
            if details:
                features = {"determiner": entity.determiner, "number": entity.number}
                links = [Link((Symbol(k),), constant(f"{v}_")) for k, v in features.items() if v]
                phrase.modifiers.append(Modifier(links=links))
        elif outline.for_proof and not outline.clauses:  # "On Friday."
            extent = outline.form.start_char, outline.form.end_char
            said = outline.said_of(variable, "preposition")
            phrase.modifiers = read_modifiers(said, None, extent, outline)
    for phrase in outline.phrases.values():
        _inherit_force(phrase, outline)
    if alone:
        _name_descriptions(outline)
    return possessors


def _determiner(entity: Entity, outline: Outline) -> str | None:
    """The *every* of *almost every dog* or *every Monday morning*, wherever the parser hung it."""
    first, second = [*outline.wording.after(entity.start_char, 2), "", ""][:2]
    if first == "not" and second in ("every", "each", "all") and entity.determiner:
        return f"not_{second}"
    opening = [w for w in outline.wording.after(entity.start_char, 2) if w not in _NEARLY][:1]
    if opening not in (["every"], ["no"]) or entity.variable in outline.groups:
        return entity.determiner
    if outline.whole(entity.variable) in outline.parts:
        return None
    has_noun = outline.said_of(entity.variable, "noun") and entity.name != "one"
    is_anothers = entity.variable in outline.amounts.of or outline.said_of(
        entity.variable, "genitive"
    )
    return entity.determiner or (opening[0] if has_noun and not is_anothers else None)


def _read_group(group: Predicate, determiners: dict[str, str | None], outline: Outline) -> None:
    """Settle whom a group's opening word is for."""
    phrase = outline.phrase(group.args[0])
    phrase.members = [outline.phrase(v) for v in group.args[1:] if v[0] == "x"]
    phrase.members = [member for member in phrase.members if member is not phrase]
    phrase.disjunctive = group.name in ("or", "nor")
    members = [m.variable for m in phrase.members if m.variable in determiners]
    opener = determiners[members[0]] if members else None
    if opener in ("both", "either", "neither"):
        determiners[members[0]] = None
    is_shared = all(determiners[member] is None for member in members[1:])
    if group.name == "nor" or (opener == "no" and is_shared):
        phrase.force, phrase.disjunctive = Force.NEGATIVE, True
        determiners.update({m: "a" for m in members if determiners[m] == "no"})
    elif opener in ("no", "every", "each", "all", "any") and is_shared:
        determiners.update(dict.fromkeys(members, opener))
        phrase.disjunctive &= opener == "any"


def _read_head(phrase: Phrase, entity: Entity, outline: Outline) -> None:
    variable = phrase.variable
    nouns = outline.said_of(variable, "noun")
    pronoun = next((word.name for word in outline.said_of(variable, "pronoun")), None)
    phrase.pronoun = NOMINATIVES.get(pronoun, pronoun) if pronoun else None
    phrase.possessed = bool(outline.said_of(variable, "possessive", "genitive"))
    phrase.excluded = any(w in outline.denied for w in outline.said_of(variable, "noun", "pronoun"))
    phrase.excluded &= phrase.determiner in (None, "the") and variable not in outline.amounts.of
    is_counted = variable in outline.amounts.of or variable in outline.amounts.partitives
    if day := outline.amounts.dates.get(variable):
        parts = _take_parts(phrase, outline)
        phrase.date = None if parts else day
        phrase.name = constant("_".join([*parts, *str(day).split()]))
        if day.year and not outline.for_proof:
            phrase.modifiers.append(Modifier((Symbol(str(day.year), "n"),)))
    elif phrase.determiner in (None, "the") and not (phrase.possessed or is_counted):
        phrase.name = _proper_name(nouns, phrase, outline)
    word = outline.amounts.partitives.get(variable) or phrase.pronoun
    if word in (None, "one", "no"):
        word = phrase.determiner
    if force := _FORCES.get(word or ""):
        phrase.force = force
    elif phrase.name or (not is_counted and phrase.pronoun not in (None, "no")) or phrase.possessed:
        phrase.force = Force.DEFINITE
    if variable in outline.amounts.partitives and word not in _FORCES:
        phrase.force = Force.INDEFINITE
    described = outline.wording.predicates(entity.start_char, entity.end_char, _MOST_WORDS)
    phrase.words = frozenset(
        outline.symbol(word).word for word in described if word.pos or word.rule == "possessive"
    ) - {"be"}


def _proper_name(nouns: list[Predicate], phrase: Phrase, outline: Outline) -> str | None:
    """*A Ford* and *the Smiths* name no one thing, and *Apollo 11* is not *Apollo 13*."""
    for noun in nouns:
        written = outline.wording.written(noun)
        is_acronym = outline.for_proof and len(written) > 1 and written.isupper()
        if outline.for_proof and _is_common(noun, written, phrase):
            continue
        # Inside a sentence a capital marks a name, whatever the tag.
        is_inside = outline.for_proof and outline.wording.before(noun.start_char, 1)
        is_marked = is_inside and not phrase.determiner and written == noun.name.title()
        name = written if is_marked else noun.name
        if (name[:1].isupper() and not phrase.plural) or is_acronym:
            outline.silent.add(noun)
            parts = [*_take_parts(phrase, outline), written if is_acronym else name]
            for word in outline.wording.predicates(noun.end_char, noun.end_char + len(", X")):
                variable = outline.whole(word.args[0])
                is_loose = variable == phrase.variable or variable not in outline.arguments
                if word.pos in ("n", "a") and is_loose and _tells_apart(word):
                    outline.silent.add(word)
                    parts.append(word.name)
            return constant("_".join(parts))
    return None


def _take_parts(phrase: Phrase, outline: Outline) -> list[str]:
    found = [w for w in outline.said_of(phrase.variable, "adjective") if w.name.lower() in _PARTS]
    outline.silent.update(found)
    return [word.name.title() for word in found]


def _is_common(noun: Predicate, written: str, phrase: Phrase) -> bool:
    """*The Nobel prize* is a prize, and *TV* no name."""
    if phrase.determiner and written.rpartition(" ")[2].islower():
        return True
    senses = relations.senses(noun.name, "n")[:1] if written.isupper() else ()
    kinds = ("noun.artifact", "noun.communication", "noun.substance")
    return any(relations.category(sense.synset) in kinds for sense in senses)


def _tells_apart(word: Predicate) -> bool:
    """The *11* of *Apollo 11*, the *Texas* of *Paris, Texas*."""
    if not word.name[:1].isupper():
        return word.name[:1].isdigit()
    senses = relations.senses(word.name, "n")[:1]
    return word.name.isupper() or any(
        relations.category(s.synset) == "noun.location" for s in senses
    )


def _read_description(
    phrase: Phrase, entity: Entity, possessors: dict[str, Phrase], outline: Outline
) -> None:
    variable = phrase.variable
    _read_nouns(phrase, outline)
    for word in outline.said_of(variable, "pronoun"):
        has_of = any(link.name == "of" for link in outline.said_of(variable, "preposition"))
        is_personal = phrase.pronoun in PERSONAL or phrase.pronoun in REFLEXIVES
        if word.name in vocabulary.PEOPLE:
            phrase.noun = PERSON
            phrase.modifiers.append(Modifier((PERSON,)))
        elif not (word.name in _UNRESTRICTED or (word.name in _PARTITIVES and has_of)):
            if not (is_personal and outline.for_proof):
                phrase.modifiers.append(Modifier((outline.symbol(word),)))
    for word in outline.said_of(variable, "compound"):
        parts = [outline.phrase(v) for v in word.args[1:-1] if outline.whole(v) != variable]
        for part in parts:
            part.real = False
        phrase.modifiers.append(Modifier(links=[Link((COMPOUND,), part) for part in parts]))
    for word in outline.said_of(variable, "possessive", "genitive"):
        symbols = relation_of(phrase.noun, outline) if outline.for_proof else (OWNED_BY,)
        if word.rule == "genitive":
            owner = outline.phrase(word.args[-1])
        elif outline.for_proof and word.name in POSSESSORS:
            owner = Phrase("x0", Force.DEFINITE, pronoun=POSSESSORS[word.name])
            owner.start, possessors[variable] = word.start_char, owner
        else:
            phrase.modifiers.append(Modifier((outline.symbol(word),)))
            continue
        phrase.modifiers.append(Modifier(links=[Link(symbols, owner, "'s")]))
    rest = [
        word
        for word in outline.said_of(variable)
        if word.rule not in ("noun", "pronoun", "compound", "possessive", "genitive")
        and not (outline.for_proof and _is_idle(word, phrase, outline))
    ]
    extent = entity.start_char, entity.end_char
    phrase.modifiers += read_modifiers(rest, phrase.noun, extent, outline)
    is_exclusive = any(word.pos == "r" and word.name in vocabulary.EXCLUSIVE for word in rest)
    if is_exclusive or (phrase.noun and phrase.noun.word in _PROPORTIONS and rest):
        extent = (outline.form.start_char, outline.form.end_char) if is_exclusive else extent
        phrase.modifiers.append(Modifier(links=[Link((WORDED,), outline.wording.key(*extent))]))


def _is_idle(word: Predicate, phrase: Phrase, outline: Outline) -> bool:
    """*Even Ada*, *her own car*, *a red coloured car*."""
    if word.name in ("colored", "coloured"):
        return not vocabulary.COLOURS.isdisjoint(outline.wording.before(word.start_char, 1))
    is_own = word.name == "own" and phrase.possessed
    return is_own or (word.pos == "r" and word.name in vocabulary.IDLE)


def _read_nouns(phrase: Phrase, outline: Outline) -> None:
    """*An alleged car thief* is one noun, of which neither *thief* nor *car* can be said."""
    variable = phrase.variable
    compounds = outline.said_of(variable, "compound")
    parts = [outline.whole(part) for word in compounds for part in word.args[1:-1]]
    inner = [noun for part in parts if part != variable for noun in outline.said_of(part, "noun")]
    blockers = [noun for noun in inner if noun.name in vocabulary.NON_SUBSECTIVE_NOUNS]
    adjectives = outline.said_of(variable, "adjective")
    blockers += [word for word in adjectives if word.name in vocabulary.NON_SUBSECTIVE]
    materials = [word for word in (*inner, *adjectives) if word.name in vocabulary.MATERIALS]
    if materials and any(_is_alive(noun.name) for noun in outline.said_of(variable, "noun")):
        blockers += materials
    after = 0
    for noun in outline.said_of(variable, "noun"):
        symbol = outline.symbol(noun)
        if outline.for_proof and (value := number(noun.name)) not in (None, 1):
            symbol = Symbol(str(value), "n")
        starts = [w.start_char for w in blockers if after <= w.start_char < noun.start_char]
        if starts:
            covered = [w for w in (*adjectives, *inner) if min(starts) <= w.start_char]
            covered = [word for word in covered if word.start_char < noun.start_char]
            covered.sort(key=lambda word: word.start_char)
            called = "_".join(word.name.lower() for word in covered)
            symbol = symbol._replace(variant=f"called_{called}")
            outline.silent.update(w for w in covered[not outline.for_proof :] if w.pos == "a")
        after = noun.end_char
        phrase.noun = phrase.noun or symbol
        phrase.modifiers.append(Modifier((symbol,)))


def _is_alive(noun: str) -> bool:
    kinds = (relations.category(sense.synset) for sense in relations.senses(noun, "n")[:1])
    return any(kind in ("noun.animal", "noun.plant") for kind in kinds)


def _inherit_force(phrase: Phrase, outline: Outline) -> None:
    """*Nobody's dog* is quantified as its owner is, and *the taste of a lemon* is no one thing."""
    if phrase.force is not Force.DEFINITE or phrase.name or phrase.pronoun:
        return
    for link in (link for modifier in phrase.modifiers for link in modifier.links):
        owner = link.target
        if not isinstance(owner, Phrase) or link.word not in ("'s", "of"):
            continue
        if link.word == "'s" and owner.force in (Force.NEGATIVE, Force.UNIVERSAL):
            phrase.force, owner.force = owner.force, Force.INDEFINITE
        elif owner.force in (Force.INDEFINITE, Force.FREE_CHOICE) and not owner.members:
            if outline.for_proof and phrase.determiner in (None, "the"):
                phrase.force = Force.INDEFINITE


def _name_descriptions(outline: Outline) -> None:
    """Constants for personal pronouns and for a bare *the dog*, where no discourse gives any.

    *The red car* gets none, so that it stays apart from *the blue car*. Nor do words that the
    sentence uses twice, perhaps for two things.
    """
    found = {}
    for variable, phrase in outline.phrases.items():
        entity = outline.entities.get(variable)
        if not entity or phrase.name or phrase.members:
            continue
        is_bare = len(outline.said_of(variable)) == 1 and variable not in outline.amounts.of
        inside = outline.wording.predicates(entity.start_char, entity.end_char, 3)
        is_bare &= not any(word.pos == "v" or word.rule == "noun_clause" for word in inside)
        if phrase.pronoun in PERSONAL and (phrase.pronoun != "it" or is_bare):
            found[phrase] = phrase.pronoun
        elif is_bare and entity.determiner == "the" and phrase.noun:
            found[phrase] = f"the_{entity.name}"
    uses = Counter(found.values())
    for phrase, word in found.items():
        if uses[word] == 1 or word in SPEAKERS:
            phrase.name = constant(word)
