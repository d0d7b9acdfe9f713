"""Premises, axioms and a hypothesis as formulas, ready for any prover."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from spacy.tokens import Doc, Span

from spacy_lfis.doc.arguments import as_docs
from spacy_lfis.entailment.axioms.rules import USER, Rule, Signature
from spacy_lfis.entailment.axioms.selection import select_rules
from spacy_lfis.entailment.axioms.user import WordRule, read_word_rule
from spacy_lfis.entailment.connectives import bracket
from spacy_lfis.entailment.ellipsis import fill_gaps
from spacy_lfis.entailment.formulas import Box
from spacy_lfis.entailment.names import spread_names
from spacy_lfis.entailment.paraphrases import paraphrase
from spacy_lfis.entailment.references import References
from spacy_lfis.entailment.relevance import relevant
from spacy_lfis.entailment.senses import Chances, sense_chances
from spacy_lfis.entailment.translation.clauses import as_worded, formula, is_copula
from spacy_lfis.entailment.translation.context import Setting
from spacy_lfis.entailment.translation.symbols import tense_of
from spacy_lfis.errors import LfisTypeError, LfisValueError
from spacy_lfis.lexicon.operators import CONDITIONALS, GENERAL, WH_WORDS
from spacy_lfis.semantics.build import graphs_of
from spacy_lfis.semantics.graph import Graph, Node, Role

Axioms = Doc | str | Iterable[Doc | str]


@dataclass(eq=False)
class Statement:
    """One sentence, with its formula and the assumptions behind that."""

    doc: Doc
    graph: Graph
    formula: Box = field(default_factory=Box)
    assumptions: set[str] = field(default_factory=set)

    @property
    def span(self) -> Span:
        form = self.graph.form
        span = self.doc.char_span(form.start_char, form.end_char, alignment_mode="expand")
        return self.doc[:] if span is None else span


@dataclass
class Problem:
    axioms: list[Statement]
    word_rules: list[WordRule]
    premises: list[Statement]
    goals: list[Statement]
    """The hypothesis, as it is to be proved."""
    claims: list[Statement]
    """The hypothesis as it is to be refuted: about the very things that the premises are."""
    constants: dict[Node, str]
    assumed: Collection[str]
    _senses: dict[int, Chances] = field(default_factory=dict)

    def narrowed(self, size: int) -> "Problem":
        """With only so many sentences: those that bear most on the hypothesis."""
        every = [*self.axioms, *self.premises]
        if len(every) <= size:
            return self
        places = relevant([s.formula for s in every], [s.formula for s in self.goals], size)
        kept = {every[place] for place in places}
        axioms, premises = ([s for s in some if s in kept] for some in (self.axioms, self.premises))
        return replace(self, axioms=axioms, premises=premises)

    def rules(self) -> list[Rule]:
        """The user's axioms, and those that the sentences' words call for."""
        given = [*self.axioms, *self.premises]
        signature = Signature(
            [node for s in given for node in s.graph.nodes],
            [node for s in self.goals for node in s.graph.nodes],
            self.constants,
            partial(_chances, [*given, *self.goals], self._senses),
        )
        for statement in (*given, *self.goals, *self.claims):
            signature.add(statement.formula, is_claim=statement not in given)
        own = [Rule(s.graph.form.text.strip(), USER, s.formula) for s in self.axioms]
        return own + select_rules(signature, self.word_rules, self.assumed)


def _chances(
    statements: list[Statement], found: dict[int, Chances], word: str, pos: str
) -> Iterator[list[float]]:
    """Of the senses at each use of a word. ``found`` keeps the tagger's work on each Doc."""
    for statement in statements:
        doc = statement.doc
        for node in (n for n in statement.graph.nodes if (n.word, n.pos) == (word, pos)):
            if id(doc) not in found:
                found[id(doc)] = sense_chances(doc)
            if not node.implied_by and (chances := found[id(doc)].get(node.head_start)):
                yield chances


def conjunction(statements: Sequence[Statement]) -> Box:
    variables = [variable for s in statements for variable in s.formula.variables]
    return Box("and", variables, [part for s in statements for part in s.formula.conditions])


def translate(
    premises: Sequence[Doc],
    hypothesis: Doc | None,
    axioms: Sequence[Doc | WordRule],
    assumed: Collection[str],
    prefix: str = "",
) -> Problem:
    own = [axiom for axiom in axioms if isinstance(axiom, Doc)]
    texts = [[Statement(doc, graph) for graph in graphs_of(doc)] for doc in (*own, *premises)]
    goals = [] if hypothesis is None else _hypothesis(hypothesis)
    for text in (*texts, goals) if "ellipsis" in assumed else ():
        for number, statement in enumerate(text):
            if fill_gaps([s.graph for s in text[max(number - 1, 0) : number + 1]]):
                statement.assumptions.add("ellipsis")
    given, wanted = [s.graph for text in texts for s in text], [goal.graph for goal in goals]
    spread_names([*given, *wanted])
    for graph in (*given, *wanted):
        paraphrase(graph, graph in wanted)
        bracket(graph)
    _set_aside_habits(given, wanted)
    references = References(given, len(premises), assumed)
    references.share_kinds(given, wanted)
    dated = _dated(given, wanted, "time" in assumed)
    base = Setting(closed=False, assumed=assumed, dated=dated)
    base = replace(base, constants=references.constants, antecedents=references.antecedents)
    count = 0
    for number, text in enumerate(texts, start=1):
        document = prefix or (f"d{number}_" if len(texts) > 1 else "")
        has_voices = any(_has_voices(statement) for statement in text)
        for statement in text:
            count, graph, used = count + 1, statement.graph, statement.assumptions
            used |= references.resolve(graph, document, has_voices, is_claim=False)
            used |= references.link_descriptions(graph, is_claim=False)
            statement.formula = formula(
                graph, replace(base, prefix=f"{prefix}s{count}_", used=used)
            )
            references.remember(graph)
    claims = _translate_hypothesis(goals, references, base)
    general = [statement for text in texts[: len(own)] for statement in text]
    facts = [statement for text in texts[len(own) :] for statement in text]
    _match_verbatim(facts, goals)
    word_rules = [axiom for axiom in axioms if isinstance(axiom, WordRule)]
    return Problem(general, word_rules, facts, goals, claims, references.constants, assumed)


def _set_aside_habits(premises: list[Graph], goals: list[Graph]) -> None:
    """A bike rider rides bikes, but need not be riding one."""
    going_on = {e.word for graph in goals for e in graph.events if e.progressive and e.tense}
    for event in (event for graph in premises for event in graph.events):
        if event.implied_by and event.word in going_on and not event.tense:
            event.factuality = "open"


def _match_verbatim(facts: list[Statement], goals: list[Statement]) -> None:
    """A sentence of the text follows from it, however each of the two was parsed."""
    for goal in goals:
        words = as_worded(goal.graph)
        for fact in (fact for fact in facts if as_worded(fact.graph) == words):
            is_quoted = _hedges(fact.graph) and not _hedges(goal.graph)
            if all(e.mood == "statement" for e in fact.graph.events) and not is_quoted:
                fact.formula.conditions.append(words)
                goal.formula = Box(conditions=[words])


def _hedges(graph: Graph) -> bool:
    return any(event.hedged for event in graph.events)


def _translate_hypothesis(
    goals: list[Statement], references: References, base: Setting
) -> list[Statement]:
    """Gives the goals their formulas, and returns the claims."""
    for goal in goals:
        goal.assumptions |= references.resolve(goal.graph, "h_", False, is_claim=True)
    claims = [replace(goal, assumptions=set(goal.assumptions)) for goal in goals]
    for statements, is_goal in ((goals, True), (claims, False)):
        setting = replace(base, is_goal=True, closed=True, constants=dict(base.constants))
        for number, statement in enumerate(statements, start=1):
            graph, used = statement.graph, statement.assumptions
            # Any dog that fits proves "the dog barked", but only one proves "the dog did not".
            if not is_goal or any(map(_is_downward, graph.nodes)):
                used |= references.link_descriptions(graph, is_claim=True, scene=not is_goal)
            statement.formula = formula(graph, replace(setting, prefix=f"h{number}_", used=used))
    return claims


def _is_downward(node: Node) -> bool:
    return node.negated or bool(node.out(*CONDITIONALS)) or node.quantifier in ("every", "no")


def read_arguments(
    premises: Doc | Iterable[Doc], hypothesis: object, axioms: Axioms
) -> tuple[list[Doc], Doc | None, list[Doc | WordRule]]:
    """The arguments that ``entails`` and ``to_tptp`` share, checked."""
    docs = list(as_docs(premises))
    if not (hypothesis is None or isinstance(hypothesis, Doc)):
        raise LfisTypeError(
            f"The hypothesis must be one parsed Doc, not a {type(hypothesis).__name__}: pass "
            "nlp(text)."
        )
    read: list[Doc | WordRule] = []
    for axiom in [axioms] if isinstance(axioms, Doc | str) else axioms:
        read += read_word_rule(axiom) if isinstance(axiom, str) else list(as_docs(axiom))
    return docs, hypothesis, read


def asked_word(graph: Graph) -> str | None:
    """The *who* or *which* that a question opens with, perhaps after a preposition."""
    words = graph.form.words if any(e.mood == "question" for e in graph.events) else ()
    opening = words[: 2 if words and words[0].kind == "preposition" else 1]
    return next((w.text.lower() for w in opening if w.text.lower() in WH_WORDS), None)


def _hypothesis(doc: Doc) -> list[Statement]:
    graphs = graphs_of(doc)
    if not any(graph.nodes for graph in graphs):
        raise LfisValueError("The hypothesis is empty: it needs a sentence that says something.")
    for graph in graphs:
        if word := asked_word(graph):
            raise LfisValueError(
                f"The hypothesis asks {word!r}, and so is neither true nor false. Use ask for "
                "such a question."
            )
        for event in graph.events:
            event.mood = event.mood.replace("question", "statement")
            if event.passive and event in graph.roots and not (event.tense or event.modal):
                event.tense = "past"  # A headline: "Art discovered in Peru"
    return [Statement(doc, graph) for graph in graphs]


def _has_voices(statement: Statement) -> bool:
    """Whether *I* may be more than one person."""
    marks = "".join(word.before for word in statement.graph.form.words)
    return "turns" in statement.doc.spans or '"' in marks or "“" in marks


def _dated(premises: list[Graph], goals: list[Graph], is_one_time: bool) -> set[Node]:
    """Beside *is a nurse*, *was a nurse* must be of another time."""

    def said(event: Node) -> set[str]:
        predicates = event.targets(Role.OBJECT, Role.ATTRIBUTE, Role.MARKED)
        predicates += event.targets(Role.SUBJECT) * event.existential
        return {member.word for node in predicates for member in node.members()}

    def is_of_now(event: Node) -> bool:
        subjects = event.targets(Role.SUBJECT)
        is_general = any(n.quantifier in GENERAL for n in subjects)
        return tense_of(event) == "present" and not is_general

    given, wanted = (
        [e for g in some for e in g.events if is_copula(e)] for some in (premises, goals)
    )
    now = set().union(*(said(event) for event in (*given, *wanted) if is_of_now(event)))
    dated = {event for event in (*given, *wanted) if not is_one_time or said(event) & now}
    return dated | set(given if any(map(is_of_now, wanted)) else ())
