"""Noun phrases as quantifiers: each opens the boxes in which the rest of its clause is said."""

from collections import ChainMap
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from spacy_lfis.entailment.connectives import DISJUNCTION
from spacy_lfis.entailment.formulas import (
    EQUALS,
    PARTICULAR,
    PLURAL,
    REAL,
    WHOLE,
    WORDED,
    Box,
    Symbol,
)
from spacy_lfis.entailment.translation.context import Context, Setting, described, wording
from spacy_lfis.entailment.translation.modifiers import Modifiers, Then, is_example
from spacy_lfis.entailment.translation.symbols import (
    amount_symbol,
    at_least,
    is_a,
    is_count,
    is_name,
    tense_of,
)
from spacy_lfis.lexicon import relations
from spacy_lfis.lexicon.operators import EXCEPTIVES
from spacy_lfis.lexicon.values import Quantity
from spacy_lfis.lexicon.verbs import COLLECTIVE, OF_A_WHOLE
from spacy_lfis.semantics.graph import Graph, Node, Role
from spacy_lfis.semantics.scope import topic

# Lists and quantifiers that are read twice multiply. Real sentences take a few steps a word.
_STEPS_PER_NODE = 100


class TooInvolvedError(Exception):
    pass


class Quantifiers(Modifiers):
    def __init__(self, graph: Graph, setting: Setting) -> None:
        super().__init__(graph, setting)
        self.top = Context(Box(), ChainMap())
        self._declared: set[str] = set()
        self._highest = max((int(variable[1:]) for variable in graph.variables), default=0)
        self._steps = _STEPS_PER_NODE * (len(graph.nodes) + 10)
        self._presupposed: dict[Node, str] = {}

    def step(self) -> None:
        self._steps -= 1
        if self._steps < 0:
            raise TooInvolvedError

    def declare(self, variable: str, box: Box) -> str:
        """A phrase may be read twice, and gets a new variable each time."""
        while variable in self._declared or len(variable) < 2:
            self._highest += 1
            variable = f"{variable[:1] or 'x'}{self._highest}"
        self._declared.add(variable)
        term = self.setting.prefix + variable if box is self.top.box else variable
        if box is not self.top.box or self.setting.closed:
            box.variables.append(term)
        return term

    def quantify_each(self, nodes: Sequence[Node], context: Context, then: Then) -> None:
        if nodes:
            self.quantify(nodes[0], context, partial(self.quantify_each, nodes[1:], then=then))
        else:
            then(context)

    def quantify(self, node: Node, context: Context, then: Then) -> None:
        self.step()
        if node in context.terms:
            then(context)
        elif node.pos == "group":
            self._group(node, context, then)
        elif node.only:
            self._single(node, context.at(context.box), then)
            condition, consequence = context.implication()
            term = condition.terms[node] = self.declare(node.variable, condition.box)
            then(condition)
            self.predicate(term, node, replace(consequence, terms=context.terms.new_child()))
        else:
            self._single(node, context, then)
            for other in _examples(node) if self._is_stated(context) else ():
                self.quantify(other, context.at(context.box), partial(self._as, node, other, then))

    def _is_stated(self, context: Context) -> bool:
        return not (
            self.setting.plain or self.setting.is_goal or context.downward or context.content
        )

    def _single(self, node: Node, context: Context, then: Then) -> None:
        quantifier, amount = self._force(node, context), amount_symbol(node)
        value = node.value if isinstance(node.value, Quantity) and is_count(node) else None
        if quantifier == "the":
            self._definite(node, context)
            then(context)
        elif quantifier in ("every", "not_every"):
            context = context.negation() if quantifier == "not_every" else context
            if node.partitive and not (self.setting.is_goal or context.downward):
                self._introduce(node, amount, context.at(context.box))
            self._every(node, context, then)
            for other in node.targets(*EXCEPTIVES):
                self.quantify(other, context.negation(), partial(self._as, node, other, then))
        elif quantifier in ("no", "few") or (value and value.number == 0 == (value.upper or 0)):
            self._none(node, amount if quantifier == "few" else None, context, then)
            for other in node.targets(*EXCEPTIVES):
                self.quantify(other, context, partial(self._as, node, other, then))
        elif quantifier in ("most", "generic"):
            self._most(node, context, then)
        elif value and value.bound in ("less_than", "at_most"):
            self._none(
                node, at_least(int(value.number) + (value.bound == "at_most")), context, then
            )
        elif value and (value.bound == "exactly" or value.upper):
            self._none(node, at_least(int(value.upper or value.number) + 1), context, then)
            self._some(node, amount, context.at(context.box), then)
        else:
            self._some(node, amount, context, then)

    def _force(self, node: Node, context: Context) -> str:
        setting, quantifier = self.setting, node.quantifier
        is_named = quantifier == "a" and any(map(is_name, node.apposed()))  # "A chemist, Nina"
        is_constant = node in setting.constants and (quantifier in ("the", "") or is_named)
        if node in setting.antecedents or (is_constant and not is_count(node)):
            return "the"
        if quantifier == "any":
            is_bound = any(other.value or other.only for other in context.terms)
            return "a" if context.downward or is_bound or not context.real else "every"
        if quantifier == "generic" and (context.downward or context.content):
            return "a"
        if quantifier == "every" and is_count(node):
            return "the"
        if quantifier == "the" and not (node.name or node.pos == "pron"):
            # "The taste of a lemon" is no one thing, nor is "everyone's best friend".
            owners = [n for n in node.targets("of", Role.POSSESSOR) if n not in context.terms]
            kinds = {n.quantifier for n in owners if n.quantifier or context.downward} - {"the"}
            if kinds or (setting.is_goal and context.downward):
                return "a"
        return quantifier

    def _introduce(self, node: Node, amount: Symbol | None, context: Context) -> None:
        setting, box = self.setting, context.box
        term = context.terms[node] = self.declare(node.variable, box)
        if box is self.top.box:
            setting.constants.setdefault(node, term)
        box.conditions += [amount(term)] if amount else []
        if not setting.plain:
            box.conditions += [REAL(term)] * context.real
            self._number(term, node, context)
        for other in node.targets(*EXCEPTIVES) if node.quantifier in ("every", "no") else ():
            self.predicate(term, other, context.negation())
        self.describe(term, node, context)

    def _number(self, term: str, node: Node, context: Context) -> None:
        """*A dog* does not prove *dogs*, nor *one of the dogs* prove *the dogs*."""
        if node.plural and not context.downward:
            is_whole = node.quantifier == "the" or not (self.setting.is_goal or node.partitive)
            context.box.conditions += [WHOLE(term)] * is_whole
            is_counted = node.value or (self.setting.is_goal and node.quantifier != "some")
            context.box.conditions += [] if is_counted else [PLURAL(term)]

    def _some(self, node: Node, amount: Symbol | None, context: Context, then: Then) -> None:
        owners = [n for n in node.targets("of", Role.POSSESSOR) if n.quantifier in ("every", "no")]

        def introduce(inner: Context) -> None:
            self._introduce(node, amount, inner)
            then(inner)

        self.quantify_each(owners if node.quantifier == "the" else [], context, introduce)

    def _every(self, node: Node, context: Context, then: Then, guard: Symbol | None = None) -> None:
        restriction, scope = context.implication()
        self._introduce(node, None, restriction)
        restriction.box.conditions += [guard(restriction.terms[node])] if guard else []
        then(scope)

    def _none(self, node: Node, amount: Symbol | None, context: Context, then: Then) -> None:
        self._some(node, amount, context.negation(), then)

    def _as(self, node: Node, other: Node, then: Then, context: Context) -> None:
        """Go on with ``other``'s term for the node."""
        inner = context.at(context.box)
        inner.terms[node] = context.terms[other]
        then(inner)

    def _most(self, node: Node, context: Context, then: Then) -> None:
        """Some of them, with the very words that say which; or else all of them."""
        some, is_generic = context.at(context.box), node.quantifier == "generic"
        if self.setting.is_goal:
            as_worded, all_of_them = context.box.choices(2)
            some = context.at(as_worded)
            self._every(node, context.at(all_of_them), then)
        elif is_generic:
            self._generic(node, context, then)
        self._introduce(node, None, some)
        worded = WORDED(some.terms[node], "most_" * (not is_generic) + wording(node))
        some.box.conditions += [worded] * (not (is_generic and self.setting.plain))
        then(some)

    def _generic(self, node: Node, context: Context, then: Then) -> None:
        """*People who smoke* and *cats are mammals* cover all, and *birds can fly* named birds.

        *Refugees live in the camp* may be about some only.
        """
        verbs = [v for v in node.sources(Role.SUBJECT, Role.OBJECT) if topic(v) is node]
        said = {n.word for verb in verbs for n in (verb, *verb.targets(Role.ATTRIBUTE))}
        is_general = _is_a_rule(node) or any(
            v.modal or any(e.choice for e in v.edges) for v in verbs
        )
        is_general |= any(_is_lasting(word) for v in verbs for word in v.targets(Role.ATTRIBUTE))
        if said.isdisjoint(COLLECTIVE) and is_general and self.setting.assumes("generics"):
            self._every(node, context, then, None if _is_a_rule(node) else PARTICULAR)

    def _group(self, group: Node, context: Context, then: Then) -> None:
        def rest(inner: Context) -> None:
            self.describe(inner.terms[group], group, inner)
            then(inner)

        def member(node: Node, inner: Context) -> None:
            self.quantify(node, inner, partial(self._as, group, node, rest))

        self.each_member(group, context, member)

    def each_member(
        self, group: Node, context: Context, say: Callable[[Node, Context], None]
    ) -> None:
        def option(edge_is_denied: bool, node: Node, inner: Context) -> None:
            say(node, inner.negation() if edge_is_denied else inner)

        is_negative = group.quantifier == "no"
        edges = [edge for edge in group.out(Role.MEMBER) if edge.target not in context.above]
        options = [partial(option, e.denied and not is_negative, e.target) for e in edges]
        context = replace(context, above=context.above | {*group.sources(Role.MEMBER)})
        # In "did not sing or dance", the "not" covers both.
        is_shared = all(e.target.negated for e in edges) and "either" not in self._opening(group)
        is_choice = group.word == "or" and not is_shared
        is_choice |= group.word == DISJUNCTION
        if is_choice and not is_negative and len(options) > 1:
            self.choose(options, context, group if group.word == DISJUNCTION else edges[0].target)
        else:
            for one in options:
                one(context.negation() if is_negative else context)

    def _opening(self, group: Node) -> list[str]:
        return self.graph.words(self.graph.form.start_char, group.members()[0].head_start)[-4:]

    def _definite(self, node: Node, context: Context) -> None:
        """Leaves the node's term in the context."""
        setting, constants = self.setting, self.setting.constants
        earlier = setting.antecedents.get(node)
        if earlier and earlier not in context.terms and earlier not in constants:
            if earlier.quantifier == "the" and earlier.head_start < node.head_start:
                self.quantify(earlier, context, lambda _: None)
        if earlier and (term := context.terms.get(earlier) or constants.get(earlier)):
            context.terms[node] = term
            is_local = term != constants.get(earlier) or setting.is_goal
            if not is_local:
                constants[node] = term
            self.describe(term, node, context if is_local else self._outermost(node, term, context))
        elif node not in constants and self._depends(node, context):
            self._introduce(node, amount_symbol(node), context)
        elif node in self._presupposed:
            context.terms[node] = self._presupposed[node]
        else:
            if node in constants:
                term = self._presupposed[node] = constants[node]
                top = self._outermost(node, term, context)
                top.box.conditions += [REAL(term)] * (not (setting.plain or setting.is_goal))
                # What passes for a name may be a kind, which its modifiers narrow.
                has_aside = any(n.factuality == "fact" for n in node.targets(Role.RELATIVE))
                is_narrowed = context.downward and not (node.out(Role.SAME) or has_aside)
                context.terms[node] = term
                self.describe(term, node, context if is_narrowed else top)
            else:
                top = self._outermost(node, "", context)
                self._introduce(node, amount_symbol(node), top)
                context.terms[node] = self._presupposed[node] = top.terms[node]

    def _outermost(self, node: Node, term: str, context: Context) -> Context:
        top = replace(self.top.at(self.top.box), above=context.above, tense=context.tense)
        top.terms[node] = term
        return top

    def _depends(self, node: Node, context: Context) -> bool:
        """Whether a description varies with a quantifier above it: *every man loves his dog*."""
        setting = self.setting
        below = [edge.target for part in described(node) for edge in part.edges]
        sources = (setting.antecedents.get(other, other) for other in below if other is not node)
        is_possessed = setting.plain and node.out(Role.POSSESSOR) and context.terms
        return any(
            context.terms.get(other) not in (None, setting.constants.get(other))
            for other in (context.terms if is_possessed else sources)
        )

    def predicate(self, term: str, node: Node, context: Context) -> None:
        """Say that the term is what the phrase describes."""
        self.step()
        setting = self.setting
        is_referring = node.quantifier == "the" and (node.name or node.pos == "pron")
        if node in context.terms or is_referring or (node in setting.constants and node.value):
            self._single(node, context, partial(_equate, term, node))
        elif node.word == "and" and all(member.name for member in node.members()):
            self.quantify(node, context, partial(_include, term, node))  # "They are Ada and Bo"
        elif node.pos == "group":
            self.each_member(node, context, partial(self.predicate, term))
        else:
            context = context.negation() if node.quantifier == "no" else context
            context.terms[node] = term
            if context.box is self.top.box:
                setting.constants[node] = term
            amount = amount_symbol(node)
            context.box.conditions += [amount(term)] if amount else []
            if node.quantifier in ("every", "not_every", "most", "few"):
                context.box.conditions.append(WORDED(term, f"{node.quantifier}_{wording(node)}"))
            self.describe(term, node, context, is_predicate=True)


def _examples(node: Node) -> list[Node]:
    """What *several firms, including Acme* did, Acme did, unless they did it between them."""
    verbs = node.sources(Role.SUBJECT, Role.OBJECT)
    others = [edge.target for verb in verbs for edge in verb.edges if edge.target is not node]
    is_joint = any(
        n.word in COLLECTIVE | OF_A_WHOLE or isinstance(n.value, Quantity)
        for n in (*verbs, *others)
    )
    is_open = is_joint or node.quantifier in ("no", "few", "not_every") or node.only
    return [e.target for e in node.edges if is_example(e)] if verbs and not is_open else []


def _equate(term: str, node: Node, context: Context) -> None:
    context.box.conditions.append(EQUALS(term, context.terms[node]))


def _include(term: str, node: Node, context: Context) -> None:
    context.box.conditions.append(Symbol("including", "p")(term, context.terms[node]))


def _is_lasting(adjective: Node) -> bool:
    """*Workers are angry* tells of some workers, at one time."""
    nouns = (word for word, pos in relations.derivations(adjective.word, "a") if pos == "n")
    return not any(is_a(noun, "noun.feeling") for noun in nouns)


def _is_a_rule(node: Node) -> bool:
    """*People who smoke are ill*, *whales are mammals*, *numbers are odd or even*."""
    clauses = [verb for clause in node.targets(Role.RELATIVE) for verb in clause.members()]
    verbs = [edge.source for edge in node.incoming if edge.source not in clauses]
    verbs = [verb for verb in verbs if verb.pos == "v" and topic(verb) is node]
    is_general = all(tense_of(v) != "past" and not v.progressive for v in verbs)
    is_restricted = any(
        (clause.tense or clause.modal) and not clause.progressive for clause in clauses
    )
    is_restricted |= bool(clauses) and node.word in ("people", "thing")
    nouns = [n for v in verbs if v.word == "be" for n in v.targets(Role.OBJECT)]
    is_restricted |= any(n.plural == node.plural for noun in nouns for n in noun.members())
    is_restricted |= any(
        g.word in (DISJUNCTION, "or") for v in verbs for g in v.sources(Role.MEMBER)
    )
    return bool(verbs) and is_general and is_restricted
