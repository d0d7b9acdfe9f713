"""Premises, axioms and a hypothesis as formulas, ready for any prover."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from spacy.tokens import Doc

from spacy_lfis.doc.arguments import as_docs
from spacy_lfis.doc.discourse import Discourse, read_discourse
from spacy_lfis.doc.form_storage import read_forms
from spacy_lfis.entailment.axioms.rules import USER, Rule
from spacy_lfis.entailment.axioms.selection import select_rules
from spacy_lfis.entailment.axioms.user import WordRule, read_word_rule
from spacy_lfis.entailment.formulas import Box
from spacy_lfis.entailment.references import References, Text
from spacy_lfis.entailment.relevance import relevant
from spacy_lfis.entailment.scenes import identities, is_scene
from spacy_lfis.entailment.scope.phrases import Clause, Force, Phrase
from spacy_lfis.entailment.scope.placement import formula
from spacy_lfis.entailment.scope.quantifiers import Setting
from spacy_lfis.entailment.scope.reading import asked_word, read_sentence
from spacy_lfis.entailment.statements import Statement
from spacy_lfis.errors import LfisTypeError, LfisValueError

Axioms = Doc | str | Iterable[Doc | str]


@dataclass
class Problem:
    premises: list[Statement]
    rules: list[Rule]
    hypothesis: list[Statement]
    identities: list[Rule]
    """Which of the premises' things a hypothesis is about, for telling whether it is false."""
    left_out: int

    def claim(self) -> Box:
        """The hypothesis as one formula, with its outermost entities as variables."""
        whole = Box()
        for statement in self.hypothesis:
            whole.variables += statement.formula.variables
            whole.conditions += statement.formula.conditions
        return whole


@dataclass
class Translation:
    """Every sentence's formula. Axioms come later, for just the sentences that a prover gets."""

    axioms: list[Statement]
    word_rules: list[WordRule]
    premises: list[Statement]
    hypothesis: list[Statement]
    cast: dict[Phrase, str]
    without: Collection[str]

    def problem(self, most_sentences: int | None = None) -> Problem:
        chosen, claims = [*self.axioms, *self.premises], self.hypothesis
        if most_sentences and len(chosen) > most_sentences:
            formulas = [statement.formula for statement in chosen]
            closest = relevant(formulas, [claim.formula for claim in claims], most_sentences)
            chosen = [chosen[position] for position in closest]
        general = set(self.axioms)
        facts = [statement for statement in chosen if statement not in general]
        rules = [Rule(s.form.text.strip(), USER, s.formula) for s in chosen if s in general]
        given, claimed = ([s.sentence for s in some] for some in (facts, claims))
        scene = is_scene(s.sentence for s in (*self.premises, *claims))
        known, found = select_rules(chosen, claims, self.word_rules, self.cast, scene, self.without)
        same = identities(given, claimed, self.cast, known, scene)
        allowed = [rule for rule in same if rule.source not in self.without]
        return Problem(facts, rules + found, claims, allowed, len(self.premises) - len(facts))


def translate(
    premises: Sequence[Doc],
    hypothesis: Doc | None,
    axioms: Sequence[Doc | WordRule] = (),
    without: Collection[str] = (),
    prefix: str = "",
) -> Translation:
    own = [axiom for axiom in axioms if isinstance(axiom, Doc)]
    docs = [*own, *premises, *([] if hypothesis is None else [hypothesis])]
    texts = [
        _read(doc, number == len(docs) - 1 and hypothesis is not None, "ellipsis" not in without)
        for number, doc in enumerate(docs)
    ]
    clauses = [c for text in texts for s in text for c in s.sentence.clauses.values()]
    is_one_time = "time" not in without and not any(map(_is_said_of_now, clauses))
    setting = Setting(True, timeless=frozenset(["present", *["past"] * is_one_time]))
    references = References(without)
    count = 0
    for number, (doc, statements) in enumerate(zip(docs, texts, strict=True)):
        is_claim = hypothesis is not None and number == len(docs) - 1
        forms = [statement.form for statement in statements]
        discourse = Discourse() if "pronouns" in without else read_discourse(doc, forms)
        has_voices = "turns" in doc.spans or any(mark in f.text for f in forms for mark in '"“')
        text = Text([s.sentence for s in statements], discourse, has_voices)
        for position, statement in enumerate(statements):
            count += 1
            statement.assumptions = references.resolve(text, position, is_claim)
            start = f"{prefix}{'h' if is_claim else 's'}{count}_"
            its_setting = replace(setting, prefix=start, closed=is_claim, cast=references.cast)
            is_question = is_claim and statement.asks
            statement.formula = formula(statement.sentence, its_setting, supposed=is_question)
            if is_one_time and any(map(_was, statement.sentence.clauses.values())):
                statement.assumptions.add("time")
            if not is_claim:
                references.remember(statement.sentence)

    claims = texts.pop() if hypothesis is not None else []
    general = [statement for text in texts[: len(own)] for statement in text]
    given = [statement for text in texts[len(own) :] for statement in text]
    word_rules = [axiom for axiom in axioms if isinstance(axiom, WordRule)]
    return Translation(general, word_rules, given, claims, references.cast, without)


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


def _read(doc: Doc, is_claim: bool, fill_gaps: bool) -> list[Statement]:
    forms = read_forms(doc)
    if is_claim and not any(form.predicates for form in forms):
        raise LfisValueError("The hypothesis is empty: it needs a sentence that says something.")
    statements = [
        Statement(doc, form, read_sentence(form, for_proof=True, fill_gaps=fill_gaps))
        for form in forms
    ]
    for statement in statements if is_claim else ():
        if word := asked_word(statement.form):
            raise LfisValueError(
                f"The hypothesis asks {word!r}, and so is neither true nor false. Use ask for "
                "such a question."
            )
        for clause in statement.sentence.clauses.values():
            clause.mood = clause.mood.replace("question", "statement")
    return statements


def _is_copula(clause: Clause) -> bool:
    return clause.verb.word == "be" and not clause.members


def _was(clause: Clause) -> bool:
    return _is_copula(clause) and clause.tense == "past"


def _is_said_of_now(clause: Clause) -> bool:
    """Beside *is a nurse*, *was a nurse* must be of another time."""
    is_general = clause.subject.force in (Force.UNIVERSAL, Force.GENERIC, Force.NEGATIVE)
    return (
        _is_copula(clause) and clause.tense == "present" and (clause.existential or not is_general)
    )
