"""Adjectives, adverbs and prepositions, each with the words that depend on it.

A form says *fond(x) of(x, cats) afraid(x) of(x, dogs)*. Here each *of* goes back to its adjective,
and each comparative and superlative gets a symbol of its own.
"""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from spacy_lfis.doc.form import Predicate
from spacy_lfis.entailment import vocabulary
from spacy_lfis.entailment.formulas import OF, WITH, WORDED, Symbol, constant
from spacy_lfis.entailment.scope.outline import Outline
from spacy_lfis.entailment.scope.phrases import Clause, Link, Modifier, Phrase
from spacy_lfis.entailment.scope.stances import adjunct_links
from spacy_lfis.entailment.vocabulary import words

_COMPARING = {"more": "more", "less": "less", "most": "most", "least": "least", "as": "as"}
_IRREGULAR = dict.fromkeys(("better", "worse", "earlier", "later", "further"), "more")
_IRREGULAR |= dict.fromkeys(("best", "worst", "eldest", "foremost", "latest"), "most")
_LINK_RULES = ("preposition", "subordinator", "infinitive", "noun_clause")
_PLAIN_WORDS = words("the a an")
_RESPECTS = words("at for with to")
"""Who is *good at* chess need not be good."""


@dataclass(slots=True)
class _Cluster:
    head: Predicate
    adverbs: list[Predicate] = field(default_factory=list)
    links: list[Predicate] = field(default_factory=list)
    degree: str = ""


def read_modifiers(
    predicates: list[Predicate], head: Symbol | None, extent: tuple[int, int], outline: Outline
) -> list[Modifier]:
    """``head`` is the noun or verb that they modify, and ``extent`` that of its phrase."""
    found: list[Modifier] = []
    alternatives: dict[int, defaultdict[int, list[Modifier]]] = {}
    for cluster in _clusters(predicates, outline):
        word = cluster.head
        if word.rule in _LINK_RULES:
            modifier = _adjunct(word, head, outline)
        else:
            modifier = _quality(cluster, extent, outline)
        modifier.denied = not outline.denied.isdisjoint([word, *cluster.adverbs])
        if word in outline.predicatives:
            modifier.about = outline.phrase(word.args[0])
        if word not in outline.choices:
            found.append(modifier)
            continue
        number, choice = outline.choices[word]
        if number not in alternatives:
            alternatives[number] = defaultdict(list)
            found.append(Modifier(about=modifier.about))
        if choice not in alternatives[number]:
            holder = next(m for m in reversed(found) if m.choices or not (m.symbols or m.links))
            holder.choices.append(alternatives[number][choice])
        alternatives[number][choice].append(modifier)
    return found


def _clusters(predicates: list[Predicate], outline: Outline) -> list[_Cluster]:
    clusters: list[_Cluster] = []
    for word in predicates:
        if word.rule in _LINK_RULES:
            if owner := _owner(word, clusters, outline):
                owner.links.append(word)
            else:
                clusters.append(_Cluster(word))
            continue
        cluster = _Cluster(word, degree=_inflection(word, outline))
        after = word
        while clusters and _grades(clusters[-1], after):
            previous = clusters.pop()
            after = (previous.adverbs or [previous.head])[0]
            cluster.adverbs[:0] = [*previous.adverbs, previous.head]
        if cluster.adverbs and not cluster.degree and cluster.adverbs[-1].name in _COMPARING:
            cluster.degree = _COMPARING[cluster.adverbs.pop().name]
        clusters.append(cluster)
    return clusters


def _grades(cluster: _Cluster, word: Predicate) -> bool:
    """Whether a lone adverb belongs to the word right after it."""
    adverb = cluster.head
    if cluster.links or adverb.end_char + 1 != word.start_char or adverb.args != word.args:
        return False
    if adverb.name in ("most", "least", "less"):
        return adverb.pos == "r"
    return adverb.pos == "r" and (adverb.args[0][0] == "x" or adverb.name in vocabulary.DEGREES)


def _inflection(word: Predicate, outline: Outline) -> str:
    written = outline.wording.written(word).lower()
    if written in _IRREGULAR or written == word.name:
        return _IRREGULAR.get(written, "")
    return "most" if written.endswith("est") else "more" if written.endswith("er") else ""


def _owner(link: Predicate, clusters: list[_Cluster], outline: Outline) -> _Cluster | None:
    """The adjective or adverb that a preposition or clause completes."""
    qualities = [c for c in clusters[-8:] if c.head.rule not in _LINK_RULES]
    if link.name in ("than", "as"):
        wanted = ("as",) if link.name == "as" else ("more", "less")
        if compared := [cluster for cluster in qualities if cluster.degree in wanted]:
            return compared[-1]
    adjectives = [c for c in qualities if c.head.pos == "a" and c.head.args[0] == link.args[0]]
    if not adjectives:
        return None
    last = adjectives[-1]
    is_next = last.head.end_char + 1 == link.start_char
    return last if is_next or last.links or link in outline.predicatives else None


def _adjunct(word: Predicate, head: Symbol | None, outline: Outline) -> Modifier:
    symbol = outline.symbol(word)
    target = outline.target(word.args[-1])
    if isinstance(target, Clause):
        return Modifier(links=adjunct_links((symbol,), word.name, word.rule, head, target, outline))
    is_lacking = word.name == "of" and head is not None and head.word in vocabulary.LACKING
    if word.name == "without" or is_lacking:
        links = [Link((WITH,), target, word.name, absent=True)]
        return Modifier(links=links if outline.for_proof else [Link((symbol,), target), *links])
    symbols: tuple[Symbol, ...] = (symbol,)
    if word.name == "of" and head and head.pos == "n":
        symbols = relation_of(head, outline)
    return Modifier(links=[Link(symbols, target, word.name)])


def relation_of(noun: Symbol | None, outline: Outline) -> tuple[Symbol, ...]:
    """A friend of Bo who is a sister of Cy is no friend of Cy."""
    if not (noun and outline.for_proof):
        return (OF,)
    return OF, noun._replace(variant=f"{noun.variant}_of_p".lstrip("_"))


def _quality(cluster: _Cluster, extent: tuple[int, int], outline: Outline) -> Modifier:
    word = cluster.head
    symbol = outline.symbol(word)
    adverbs = [a for a in cluster.adverbs if not (outline.for_proof and a.name == "even")]
    graded = symbol._replace(word="_".join([*(a.name for a in adverbs), symbol.word]))
    # "Almost full" and "half as tall" do not say "full" or "as tall".
    is_weakened = any(a.name in vocabulary.WEAKENERS or a.name == "too" for a in adverbs)
    bases = [graded] if is_weakened or cluster.degree == "as" else [symbol, graded]
    bases = list(dict.fromkeys(bases))
    if any(a.name == "too" for a in adverbs) and not cluster.links:
        bases.append(symbol)

    modifier = Modifier()
    standard = next((link for link in cluster.links if link.name in ("than", "as")), None)
    if cluster.degree in ("most", "least") or word.name in vocabulary.RANKING:
        own = {outline.wording.written(word).lower(), cluster.degree}
        key = outline.wording.key(*extent, _PLAIN_WORDS | own)
        ranked = tuple(base._replace(variant=cluster.degree or "among") for base in bases[-1:])
        modifier.links.append(Link(ranked, key))
        modifier.symbols = () if cluster.degree else tuple(bases)
    elif cluster.degree and standard:
        modifier.links += _comparison(bases, cluster, standard, outline)
    else:
        variant = {"more": "er", "less": "less"}.get(cluster.degree, "")
        modifier.symbols = tuple(base._replace(variant=variant) for base in bases)
    if measure := outline.measures.get(word):
        measured = symbol._replace(variant=f"{cluster.degree}_by".lstrip("_"))
        if cluster.degree and standard:  # Two inches taller than Bo, and not than anyone.
            variant = f"{measured.variant}_{_key(outline.phrase(measure), outline)}"
            modifier.links.append(
                replace(modifier.links[0], symbols=(symbol._replace(variant=variant),))
            )
        else:
            modifier.links.append(Link((measured,), outline.phrase(measure)))
    is_in_a_respect = any(link.name in _RESPECTS for link in cluster.links)
    if (measure and not cluster.degree) or (word.name in vocabulary.RELATIVE and is_in_a_respect):
        modifier.symbols = () if outline.for_proof else modifier.symbols
    if not outline.for_proof:
        modifier.symbols = (*map(outline.symbol, adverbs), *modifier.symbols)

    for link in cluster.links:
        if link is not standard or not cluster.degree:
            modifier.links += _completion(link, bases[0], outline)
    return modifier


def _comparison(
    bases: list[Symbol], cluster: _Cluster, standard: Predicate, outline: Outline
) -> list[Link]:
    target = outline.target(standard.args[-1])
    if isinstance(target, Clause):
        event = outline.events.get(target.variable)
        is_bare = event and event.object in (None, standard.args[0])
        is_bare = is_bare and event and not (event.predicatives or event.obliques)
        if not (event and is_bare and event.name in ("be", "do", "have")):
            return _completion(standard, bases[-1]._replace(variant=cluster.degree), outline)
        target = outline.phrase(event.subject)
    variant = "as" if cluster.degree == "as" else "more"
    is_plain = cluster.head in outline.predicatives or cluster.head.pos == "r"
    if not is_plain and cluster.head.end_char + 1 != standard.start_char:
        # "A cleverer politician than Bo" is not simply cleverer.
        between = outline.wording.key(cluster.head.end_char, standard.start_char)
        variant = f"{variant}_{between}"
    symbols = tuple(base._replace(variant=variant) for base in bases)
    is_reversed = cluster.degree == "less"
    links = [Link(symbols, _measure(target, outline) or target, standard.name, swapped=is_reversed)]
    if not outline.for_proof:
        links.append(Link((outline.symbol(standard),), target, standard.name))
    return links


def _measure(phrase: Phrase, outline: Outline) -> str | None:
    """*Fifty kilos* is one point on a scale, however often it is named."""
    amount, entity = outline.amounts.of.get(phrase.variable), outline.entities.get(phrase.variable)
    if outline.for_proof and entity and entity.name in vocabulary.UNITS and amount:
        return (
            constant(f"{amount.value}_{entity.name}") if amount.value and not amount.bound else None
        )
    return None


def _completion(link: Predicate, quality: Symbol, outline: Outline) -> list[Link]:
    """The *of cats* of *fond of cats*."""
    plain = outline.symbol(link)
    own = quality._replace(variant="_".join(filter(None, (quality.variant, plain.word, "p"))))
    symbols = (own,) if outline.for_proof else (plain, own)
    target = outline.target(link.args[-1])
    if isinstance(target, Clause):
        return adjunct_links(symbols, link.name, link.rule, quality, target, outline)
    links = [Link(symbols, target, link.name)]
    if quality.word in ("afraid", "allergic", "free", "devoid", "immune", "blind", "averse"):
        links.append(Link((WORDED,), _key(target, outline)))
    return links


def _key(phrase: Phrase, outline: Outline) -> str:
    entity = outline.entities.get(phrase.variable)
    return outline.wording.key(entity.start_char, entity.end_char) if entity else "as"
