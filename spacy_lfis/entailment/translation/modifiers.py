"""What describes a thing or an event: its noun, adjectives, adverbs and prepositions."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from spacy_lfis.entailment.formulas import (
    COMPOUND,
    IN,
    OF,
    PERSON,
    WITH,
    WORDED,
    Box,
    Symbol,
    escape,
)
from spacy_lfis.entailment.translation.context import Context, Setting, described, key, wording
from spacy_lfis.entailment.translation.symbols import (
    fused,
    is_name,
    is_person,
    noun_symbol,
    relation_symbol,
    symbol,
)
from spacy_lfis.lexicon import modifiers
from spacy_lfis.lexicon.operators import EXCEPTIVES, EXCLUSIVES, QUANTIFIERS
from spacy_lfis.lexicon.pronouns import PERSONAL
from spacy_lfis.lexicon.values import Date
from spacy_lfis.lexicon.verbs import INTENSIONAL, NON_MONOTONE
from spacy_lfis.semantics.graph import Edge, Graph, Node, Role
from spacy_lfis.semantics.scope import is_exclusive, is_time

Then = Callable[[Context], None]
_OF_THE_SET = ("other", "many", "various", "different", "numerous", "several", "few")
_RESPECTS = ("at", "for", "with", "to")
"""Who is *good at* chess need not be good."""


class Modifiers(ABC):
    def __init__(self, graph: Graph, setting: Setting) -> None:
        self.graph, self.setting = graph, setting

    @abstractmethod
    def quantify(self, node: Node, context: Context, then: Then) -> None:
        """Give a phrase a term, and go on in each place where the rest is said of that term."""

    @abstractmethod
    def link_clause(
        self, edge: Edge, symbols: Sequence[Symbol], args: Sequence[str], context: Context
    ) -> None:
        """Relate the arguments to the clause that an edge leads to."""

    @abstractmethod
    def predicate(self, term: str, node: Node, context: Context) -> None:
        """Say that the term is what the phrase describes."""

    def choose(self, options: Sequence[Then], context: Context, first: Node) -> None:
        """One of the options holds. After *either*, not all of them do."""
        for option, box in zip(options, context.box.choices(len(options)), strict=True):
            option(context.at(box))
        if is_exclusive(self.graph, first) and self.setting.assumes("either"):
            both = context.negation()
            for option in options:
                option(both.at(both.box))

    def describe(self, term: str, node: Node, context: Context, is_predicate: bool = False) -> None:
        """Say of a term all that a phrase does, apart from how many it is."""
        plain, box = self.setting.plain, context.box
        if node in context.above:
            return
        context = replace(context, above=context.above | {node})
        is_constant = isinstance(node.value, Date) or is_name(node)
        if is_person(node):
            box.conditions.append(PERSON(term))
        elif node.pos == "n" and not (is_constant or _is_number(node) or node.word == "thing"):
            box.conditions.append(noun_symbol(node, plain)(term))
        elif node.pos == "pron" and not node.name and node.word not in QUANTIFIERS:
            word = PERSONAL[node.word].nominative if node.word in PERSONAL else node.word
            box.conditions += [Symbol(word, "pron")(term)] * (plain or node.word not in PERSONAL)
        if node.word.partition("_")[0] in modifiers.RANKING and "_" in node.word and not node.name:
            box.conditions.append(WORDED(term, wording(node)))  # WordNet lists "first person".
        if self.setting.details and node.variable:
            number = "plural_" if node.plural else "singular_"
            features = {"determiner": node.determiner and f"{node.determiner}_", "number": number}
            box.conditions += [Symbol(k)(term, escape(v)) for k, v in features.items() if v]
        apart = fused(node) if node.pos == "n" and not is_constant else []
        edges = [e for e in node.edges if e.role is not Role.MEMBER and e.target not in apart]
        if is_constant:
            edges = [edge for edge in edges if edge.target.word not in modifiers.REGIONS]
        self.modify((term,), edges, context, node if is_predicate and not plain else None)

    def modify(
        self, args: Sequence[str], edges: Sequence[Edge], context: Context, kind: Node | None = None
    ) -> None:
        """With two arguments, the first is the event in which each modifier holds."""
        for choice in dict.fromkeys(edge.choice for edge in edges):
            options = [partial(self._modifier, args, e, kind) for e in edges if e.choice == choice]
            if choice and len(options) > 1:
                self.choose(options, context, next(e.target for e in edges if e.choice == choice))
            else:
                for option in options:
                    option(context)

    def _modifier(
        self, args: Sequence[str], edge: Edge, kind: Node | None, context: Context
    ) -> None:
        source, target, plain = edge.source, edge.target, self.setting.plain
        context = context.negation() if edge.denied else context
        if target.pos in ("a", "r"):
            self._property(args, edge, kind, context)
        elif edge.role is Role.SAME and target.pos == "group" and not source.plural:
            if not any(node.name for node in target.members()):  # "Nina, a judge and poet"
                self.predicate(args[-1], target, context)
        elif is_example(edge):
            self.quantify(target, context, partial(self._example, edge))
        elif edge.role is Role.SAME:
            context.terms[target] = args[-1]
            self.describe(args[-1], target, context)
        elif edge.role is Role.COMPOUND:
            self.relate(edge, [COMPOUND], args, replace(context, real=False))
        elif edge.role is Role.POSSESSOR and plain and target.word in PERSONAL:
            context.box.conditions.append(Symbol(target.word, "poss")(args[-1]))
        elif edge.role is Role.POSSESSOR and plain:
            self.relate(edge, [Symbol("owned_by")], args, context)
        elif edge.label in ("of", Role.POSSESSOR) and source.pos == "n" and not plain:
            self.relate(
                edge, [OF, *[relation_symbol(source)] * (not is_name(source))], args, context
            )
        elif edge.marker == "without" and target.is_thing:
            self.relate(edge, [WITH], args, context.negation())
        elif edge.role is Role.RELATIVE or (edge.role is Role.ADJUNCT and target.is_clause):
            self.relate(edge, [], args, context)
        elif not (edge.marker in EXCEPTIVES and source.quantifier in ("every", "no")):
            is_sought = f"{source.word}_{edge.marker}" in INTENSIONAL
            inner = replace(context, real=False) if is_sought else context
            self.relate(edge, [self._preposition(edge)], args, inner)

    def _example(self, edge: Edge, context: Context) -> None:
        """*Iraqi cities such as Mosul* makes Mosul an Iraqi city."""
        kind, term = edge.source, context.terms[edge.target]
        words = [e for e in kind.out(Role.MODIFIER, Role.COMPOUND) if e.target not in fused(kind)]
        words = [e for e in words if not e.target.degree and e.target.word not in _OF_THE_SET]
        context.box.conditions.append(noun_symbol(kind, self.setting.plain)(term))
        self.modify((term,), [*words, *kind.out("of")], context.at(context.box))

    def _preposition(self, edge: Edge) -> Symbol:
        """*On Monday*, *during 1990* and a bare *last week* all say when."""
        is_when = edge.label in ("on", "during", Role.OBLIQUE) and is_time(edge.target)
        is_where = edge.label in ("within", "inside") and bool(edge.target.name)
        if (is_when or is_where) and not self.setting.plain:
            return IN
        return Symbol(edge.marker, "p") if edge.role is Role.MARKED else Symbol(edge.role.value)

    def relate(
        self, edge: Edge, symbols: Sequence[Symbol], args: Sequence[str], context: Context
    ) -> None:
        target = edge.target
        if len(args) > 1:
            symbols = [s._replace(indexed=True, pos=s.pos or "p") for s in symbols]

        def add(inner: Context) -> None:
            is_reversed = edge.role is Role.STANDARD and edge.source.degree == "less"
            other = inner.terms[target]
            ordered = (*args[:-1], other, args[-1]) if is_reversed else (*args, other)
            inner.box.conditions += [one(*ordered) for one in symbols]

        if target.is_clause:
            self.link_clause(edge, symbols, args, context)
        else:
            self.quantify(target, context, add)

    def _property(
        self, args: Sequence[str], edge: Edge, kind: Node | None, context: Context
    ) -> None:
        node, box, plain = edge.target, context.box, self.setting.plain
        is_idle = node.word in modifiers.DISCOURSE_ADVERBS or node.word in ("own", "such")
        if node in context.above or (is_idle and not (plain or node.edges)):
            return
        context = replace(context, above=context.above | {node})
        bases = _graded(node, plain)
        if kind and node.word in modifiers.RELATIVE and not node.degree:
            bases = [base._replace(variant=f"for_{kind.word}") for base in bases]

        def say(symbols: Sequence[Symbol], *more: str) -> None:
            box.conditions += [s._replace(indexed=len(args) > 1)(*args, *more) for s in symbols]

        is_in_a_respect = node.word in modifiers.RELATIVE and node.out(*_RESPECTS)
        if node.degree in ("most", "least") or node.word in modifiers.RANKING:
            others = (n.word for n in described(edge.source) if n is not node and n.pos != "v")
            is_several = edge.source.plural or edge.source.partitive  # "One of the largest"
            among = (
                key([*sorted(others), *["several"] * is_several]) if edge.source.is_thing else "as"
            )
            say([bases[-1]._replace(variant=node.degree or "among")], among)
        elif node.word in EXCLUSIVES:
            box.conditions.append(WORDED(args[-1], wording(edge.source)))
        elif not (node.out(Role.STANDARD, Role.MEASURE) or is_in_a_respect):
            ending = {"more": "er", "less": "less", "as": "as"}.get(node.degree)
            say([base._replace(variant=ending or base.variant) for base in bases])
        for own in node.edges:
            if own.role not in (Role.SUBJECT, Role.MODIFIER):
                self._completion(args, own, bases, context)

    def _completion(
        self, args: Sequence[str], edge: Edge, bases: list[Symbol], context: Context
    ) -> None:
        """*Than Bo*, *ten metres* and *of cats*, each as a relation of its own adjective."""
        node, target = edge.source, edge.target
        if edge.role is Role.STANDARD:
            variant = "as" if node.degree == "as" else "more"
            if node.sources(Role.MODIFIER) and node.head_end + 1 != edge.start and node.pos == "a":
                variant += f"_{node.sources(Role.MODIFIER)[0].word}"  # "A cleverer cook than Bo"
            margins = [f"{variant}_by_{n.value}" for n in node.targets(Role.MEASURE)]
            symbols = [base._replace(variant=v) for base in bases for v in (variant, *margins)]
            is_bare = target.word in ("be", "do") and len(target.edges) == 1
            edge = replace(edge, target=target.edges[0].target) if is_bare else edge
        elif edge.role is Role.MEASURE:
            symbols = [] if node.out(Role.STANDARD) else [bases[0]._replace(variant="by")]
        else:
            symbols = [bases[0]._replace(variant=f"{edge.label}_p")]
            if node.word in NON_MONOTONE and target.is_thing:
                context.box.conditions.append(WORDED(args[-1], wording(target)))
        symbols += [Symbol(edge.marker, "p")] * bool(self.setting.plain and edge.marker)
        self.relate(edge, symbols, args, context.negation() if edge.denied else context)


def is_example(edge: Edge) -> bool:
    is_listed = edge.role is Role.SAME and edge.target.pos == "group"
    is_kind = edge.source.pos == "n" and edge.source.plural and edge.target.is_thing
    return is_kind and (is_listed or edge.marker in ("including", "include", "such_as"))


def _graded(node: Node, plain: bool) -> list[Symbol]:
    """*Very tall* says *tall* too, where *almost full* and *half as tall* do not."""
    adverbs = [n for word in node.targets(Role.MODIFIER) for n in reversed(described(word))]
    adverbs = [n for n in adverbs if n.word not in modifiers.DISCOURSE_ADVERBS]
    own = symbol(node, plain)
    graded = own._replace(word="_".join([*(adverb.word for adverb in adverbs), own.word]))
    is_weakened = node.degree == "as" or any(n.word in modifiers.WEAKENERS for n in adverbs)
    return [graded] if is_weakened or not adverbs else [own, graded]


def _is_number(node: Node) -> bool:
    return node.value is not None and node.word == str(node.value)


def is_empty(box: Box) -> bool:
    """Whether some negation or choice in a formula has come out with nothing inside."""
    return any(not inner.conditions for inner in box.boxes() if inner.kind in ("not", "or"))
