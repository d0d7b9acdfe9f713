"""Forms as closed formulas of first-order logic, in the notation of NLTK. Private."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from spacy.tokens import Doc

from spacy_lfis.doc.arguments import require_form
from spacy_lfis.doc.discourse import read_discourse
from spacy_lfis.doc.form import LogicalForm
from spacy_lfis.doc.form_storage import read_forms
from spacy_lfis.doc.links import Link
from spacy_lfis.entailment.formulas import EQUALS, Atom, Symbol, conjoin, escape, write
from spacy_lfis.entailment.scope.phrases import Force, Modifier, Phrase, Sentence
from spacy_lfis.entailment.scope.placement import formula
from spacy_lfis.entailment.scope.quantifiers import Setting
from spacy_lfis.entailment.scope.reading import asked_word, read_sentence
from spacy_lfis.errors import LfisValueError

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
    """
    if isinstance(form, Doc) and not query:
        return conjoin(_formulas(form, "", details), _NLTK)
    form = require_form(form, "to_fol")
    sentence = read_sentence(form, for_proof=False, alone=True, details=details)
    asked = _asked(form, sentence)
    if query:
        if asked_word(form) and not asked:
            raise LfisValueError("A query asks who, what, which or whether. Use ask for the rest.")
        for clause in sentence.clauses.values():
            clause.mood = clause.mood.replace("question", "statement")
        if asked:
            asked.name, asked.force = _ANSWER, Force.DEFINITE
            asked.modifiers = [] if asked.pronoun else asked.modifiers
    elif asked and not asked.pronoun:
        asked.modifiers.append(Modifier((Symbol("asked"),)))
    return write(formula(sentence, Setting(), supposed=query), _NLTK)


def render(documents: "Sequence[Annotated]", output: "Output") -> str:
    return "".join(document_block(one.doc, one.number, one.name) for one in documents)


def document_block(doc: Doc, number: int, doc_id: str) -> str:
    """One formula a line. ``number`` alone keeps the constants apart from other documents'."""
    lines = [f"document(doc_{number},id_{escape(doc_id)})", *_formulas(doc, f"d{number}_", False)]
    return "\n".join(lines) + "\n"


def _asked(form: LogicalForm, sentence: Sentence) -> Phrase | None:
    word = asked_word(form)
    phrases = sorted(sentence.phrases.values(), key=lambda phrase: phrase.start)
    wanted = "who" if word == "whom" else word
    return next((p for p in phrases if word and wanted in (p.pronoun, p.determiner)), None)


def _formulas(doc: Doc, prefix: str, details: bool) -> list[str]:
    """The sentences, with their outermost entities as constants, and then what joins those."""
    forms = read_forms(doc)
    sentences = [read_sentence(form, for_proof=False, details=details) for form in forms]
    prefixes = [f"{prefix}s{number}_" for number in range(1, len(forms) + 1)]
    cast: dict[Phrase, str] = {}
    formulas = [
        write(formula(sentence, Setting(prefix=its_prefix, closed=False, cast=cast)), _NLTK)
        for sentence, its_prefix in zip(sentences, prefixes, strict=True)
    ]

    def constant(link: Link) -> str | None:
        """None for an entity inside a quantifier, negation or condition, and for a group."""
        phrase = sentences[link.sentence].phrases.get(link.variable)
        return cast.get(phrase) if phrase else None

    discourse = read_discourse(doc, forms)
    joins = [
        f"({later} = {earlier})"
        for link, antecedent in discourse.same_as.items()
        if (later := constant(link)) and (earlier := constant(antecedent)) and later != earlier
    ]
    joins += [
        f"owned_by({thing},{owner})"
        for link, possessor in discourse.possessors.items()
        if (thing := constant(link)) and (owner := constant(possessor))
    ]
    # A name is one constant throughout, so its status says where it stands.
    joins += [
        f"status({term},{prefixes[link.sentence]}sentence,{label})"
        for link, (label, _) in discourse.statuses.items()
        if (term := constant(link))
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
