"""The forms of long sentences against QA-SRL's questions and answers."""

from collections.abc import Iterator, Sequence

from spacy.tokens import Doc

from spacy_lfis.corpora.locations import HOW_TO_GET, corpus_folder
from spacy_lfis.corpora.qasrl import Question, read_qasrl
from spacy_lfis.doc.form import LogicalForm
from spacy_lfis.evaluation.form_pipeline import form_pipeline, one_sentence
from spacy_lfis.evaluation.report import Report, Table
from spacy_lfis.evaluation.slots import SlotScore, verb_arguments
from spacy_lfis.logic.kinds import COMPOUND, COORDINATION, INTRODUCING
from spacy_lfis.sizes import DEFAULT_SIZE

_REQUIRED = ("who", "what")


class AnswerScore(SlotScore):
    """Recall is over a verb's *Who* and *What* questions."""

    def add(self, doc: Doc, questions: dict[int, list[Question]]) -> None:
        arguments = verb_arguments(doc, _words_of_variables)
        for verb, asked in questions.items():
            slots, obliques = arguments.get(verb, ([], []))
            answered = {word for question in asked for span in question.answers for word in span}
            filled = set().union(*slots, *obliques)
            required = [question for question in asked if question.wh in _REQUIRED]
            wrong = [max(slot) for slot in slots if slot.isdisjoint(answered)]
            missed = [
                f"{question.text} {doc[question.answers[0].start : question.answers[0].stop]}"
                for question in required
                if all(map(filled.isdisjoint, question.answers))
            ]
            self.count(doc[verb], len(slots), wrong, len(required), missed)

    def measures(self) -> dict[str, float]:
        return super().measures() | {"verbs_wholly_right": self.right_verbs / max(self.verbs, 1)}


def evaluate(model: str, splits: Sequence[str], size: str = DEFAULT_SIZE) -> Iterator[Report]:
    report, folder, nlp = Report("qasrl"), corpus_folder("qasrl"), None
    for split in splits:
        if not (sentences := list(read_qasrl(folder, split)) if folder else []):
            report.notes.append(f"QA-SRL's {split} split was not scored: {HOW_TO_GET}.")
            continue
        nlp, score = nlp or form_pipeline(model, size), AnswerScore()
        docs = nlp.pipe(one_sentence(nlp, sentence.words) for sentence in sentences)
        for doc, sentence in zip(docs, sentences, strict=True):
            score.add(doc, sentence.questions)
        report.figures[split] = {"verbs": score.verbs, **score.measures()}
        if split == "dev":
            report.list_errors("errors", "verb error sentence", score.errors)
    if rows := [[split, *figures.values()] for split, figures in report.figures.items()]:
        header = ["", "Verbs", "P", "R", "F", "Verbs wholly right"]
        report.tables.append(Table(f"Verb slots against QA-SRL, {model}", header, rows))
    yield report


def _words_of_variables(form: LogicalForm, token_at: dict[int, int]) -> dict[str, set[int]]:
    """A variable stands for its head word, and a group or compound also for its members'."""
    heads: dict[str, set[int]] = {}
    members: dict[str, list[str]] = {}
    for predicate in form.predicates:
        if predicate.rule in INTRODUCING:
            heads.setdefault(predicate.args[0], set()).add(token_at[predicate.head_char])
        if predicate.rule in (COMPOUND, COORDINATION):
            members.setdefault(predicate.args[0], []).extend(predicate.args[1:])
    words = {}
    for variable in heads:
        covered = [variable]
        for whole in covered:
            covered += [member for member in members.get(whole, ()) if member not in covered]
        words[variable] = set().union(*(heads.get(member, ()) for member in covered))
    return words
