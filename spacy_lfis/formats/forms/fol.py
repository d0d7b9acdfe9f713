"""Forms as closed formulas of first-order logic, in the notation of NLTK."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from spacy.tokens import Doc

from spacy_lfis.doc.arguments import require_form
from spacy_lfis.doc.discourse import read_discourse
from spacy_lfis.doc.form import LogicalForm
from spacy_lfis.doc.form_storage import read_forms
from spacy_lfis.doc.links import Link
from spacy_lfis.entailment.connectives import bracket
from spacy_lfis.entailment.formulas import (
    EQUALS,
    Atom,
    Box,
    conjoin,
    constant,
    escape,
    write,
)
from spacy_lfis.entailment.names import name_constant
from spacy_lfis.entailment.problem import asked_word
from spacy_lfis.entailment.references import pronoun_word
from spacy_lfis.entailment.translation.clauses import formula
from spacy_lfis.entailment.translation.context import Setting
from spacy_lfis.errors import LfisValueError
from spacy_lfis.lexicon.pronouns import REFLEXIVES
from spacy_lfis.lexicon.values import Date
from spacy_lfis.semantics.build import graph_of
from spacy_lfis.semantics.graph import Graph, Node, Role

if TYPE_CHECKING:
    from spacy_lfis.formats.writing import Annotated, Output

# NLTK refuses a formula nested 200 deep, and each operand or variable in a row adds a level.
_LONGEST_ROW = 30
_ANSWER = "x0"


def to_fol(form: LogicalForm | Doc, *, details: bool = False, query: bool = False) -> str:
    """A formula that NLTK's ``Expression.fromstring`` reads.

    A Doc gives the conjunction of its sentences, with an equation for each antecedent that
    ``information_status`` found. ``details`` adds voice, determiner and number, and a passive then
    differs from its active. ``query`` gives a question's form as the goal to prove, with ``x0``
    free for the *who*, *what* or *which*.

    >>> import spacy_lfis
    >>> to_fol(spacy_lfis.load()("No dog barked.")._.logical_forms[0])
    '-exists x1 e1.(dog_n(x1) & bark_v(e1,x1,past))'
    """
    if isinstance(form, Doc) and not query:
        return conjoin(_formulas(form, "", details), _NLTK)
    form = require_form(form, "to_fol")
    if not form.text.strip() and form.predicates:
        raise LfisValueError(
            "A formula needs a form from the logical_form component or from_json. The Senseval "
            "notation drops negation and modality, so its formula could contradict the text."
        )
    graph = graph_of(form)
    constants = _names(graph) | _shared_words(graph)
    word = asked_word(graph)
    asked = next((n for n in graph.nodes if n.is_thing and word in (n.word, n.determiner)), None)
    if query and word and not asked:
        raise LfisValueError("A query asks who, what, which or whether. Use ask for the rest.")
    for event in graph.events if query else ():
        event.mood = event.mood.replace("question", "statement")
    if asked and query:
        constants[asked], asked.quantifier = _ANSWER, "the"
        asked.name = _ANSWER if asked.pos == "pron" else ""
    elif asked and asked.pos == "n":
        asked.link(Role.MODIFIER, Node("asked", "a"))
    return write(_formula(graph, details, constants), _NLTK)


def render(documents: "Sequence[Annotated]", output: "Output") -> str:
    return "".join(document_block(one.doc, one.number, one.name) for one in documents)


def document_block(doc: Doc, number: int, doc_id: str) -> str:
    """One formula a line. ``number`` alone keeps the constants apart from other documents'."""
    lines = [f"document(doc_{number},id_{escape(doc_id)})", *_formulas(doc, f"d{number}_", False)]
    return "\n".join(lines) + "\n"


def _names(graph: Graph) -> dict[Node, str]:
    """The constant of each name and date, and of what stands in apposition to one."""
    return {
        node: name_constant(named)
        for node in graph.nodes
        for named in reversed(node.apposed())
        if isinstance(named.value, Date) or (named.name and named.quantifier == "the")
    }


def _shared_words(graph: Graph) -> dict[Node, str]:
    """Constants for personal pronouns and for a bare *the dog*, where no discourse gives any.

    *The red car* gets none, so that it stays apart from *the blue car*. Nor do words that the
    sentence uses twice, perhaps for two things.
    """
    found = {
        node: pronoun_word(node) or f"the_{node.word}"
        for node in graph.nodes
        if node.variable and node.word not in REFLEXIVES and not (node.name or node.value)
        if pronoun_word(node) or (node.determiner == "the" and not node.edges)
    }
    uses = Counter(found.values())
    return {n: constant(w) for n, w in found.items() if uses[w] == 1 or w in ("I", "we", "you")}


def _formula(graph: Graph, details: bool, constants: dict[Node, str], prefix: str = "") -> Box:
    bracket(graph)
    dated = {event for event in graph.events if not event.out(Role.OBJECT)}
    subjects = {
        node: subject
        for event in graph.events
        for subject in event.targets(Role.SUBJECT)
        for node in event.targets(Role.OBJECT)
        if node.word in REFLEXIVES
    }
    setting = Setting(True, details, False, prefix, not prefix, (), dated, constants, subjects)
    return formula(graph, setting)


def _formulas(doc: Doc, prefix: str, details: bool) -> list[str]:
    """The sentences, with their outermost entities as constants, and then what joins those."""
    graphs = [graph_of(form) for form in read_forms(doc)]
    forms = [graph.form for graph in graphs]
    prefixes = [f"{prefix}s{number}_" for number in range(1, len(forms) + 1)]
    constants = {node: name for graph in graphs for node, name in _names(graph).items()}
    formulas = [
        write(_formula(graph, details, constants, its_prefix), _NLTK)
        for graph, its_prefix in zip(graphs, prefixes, strict=True)
    ]

    def term_of(link: Link) -> str | None:
        """None for an entity inside a quantifier, negation or condition, and for a group."""
        node = graphs[link.sentence].variables.get(link.variable)
        return constants.get(node) if node else None

    discourse = read_discourse(doc, forms)
    joins = [
        f"({later} = {earlier})"
        for link, antecedent in discourse.same_as.items()
        if (later := term_of(link)) and (earlier := term_of(antecedent)) and later != earlier
    ]
    joins += [
        f"owned_by({thing},{owner})"
        for link, possessor in discourse.possessors.items()
        if (thing := term_of(link)) and (owner := term_of(possessor))
    ]
    # A name is one constant throughout, so its status says where it stands.
    joins += [
        f"status({term},{prefixes[link.sentence]}sentence,{label})"
        for link, (label, _) in discourse.statuses.items()
        if (term := term_of(link))
    ]
    return formulas + list(dict.fromkeys(joins))


class _Nltk:
    true = "all x.(x = x)"

    def atom(self, atom: Atom, variables: set[str]) -> str:
        if atom.symbol == EQUALS:
            return f"({' = '.join(atom.args)})"
        return f"{atom.symbol}({','.join(atom.args)})"

    def join(self, connective: Literal["and", "or", "if"], parts: list[str]) -> str:
        operator = {"and": " & ", "or": " | ", "if": " -> "}[connective]
        while len(parts) > 1:
            rows = (parts[i : i + _LONGEST_ROW] for i in range(0, len(parts), _LONGEST_ROW))
            parts = [f"({operator.join(row)})" if len(row) > 1 else row[0] for row in rows]
        return parts[0]

    def negate(self, body: str) -> str:
        return f"-{body}"

    def bind(self, universal: bool, variables: list[str], parts: list[str]) -> str:
        """Where variables are too many for one row, each binds just the parts that use it."""
        while len(variables) > _LONGEST_ROW and not universal:
            users: dict[str, list[int]] = {variable: [] for variable in variables}
            for position, part in enumerate(parts):
                for variable in users.keys() & re.findall(r"\w+", part):
                    users[variable].append(position)
            # A part is wrapped once a round, so even a long chain ends up shallow.
            wrapped: set[int] = set()
            narrowed = {}
            for variable in sorted(variables, key=lambda variable: len(users[variable])):
                if wrapped.isdisjoint(users[variable]):
                    wrapped.update(users[variable])
                    own = [parts[position] for position in users[variable]]
                    narrowed[variable] = self.bind(False, [variable], own)
            parts = [*(p for i, p in enumerate(parts) if i not in wrapped), *narrowed.values()]
            variables = [variable for variable in variables if variable not in narrowed]
        body = conjoin(parts, self)
        if not variables:
            return body
        quantifier = "all" if universal else "exists"
        return f"{quantifier} {' '.join(variables)}.{body if body[0] == '(' else f'({body})'}"


_NLTK = _Nltk()
