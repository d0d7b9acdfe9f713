"""The forms of long sentences against QA-SRL's questions and answers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from spacy.scorer import PRFScore
from spacy.tokens import Doc

from spacy_lfis.corpora.locations import HOW_TO_GET, corpus_folder
from spacy_lfis.corpora.qasrl import Question, Sentence, read_qasrl
from spacy_lfis.doc.form import LogicalForm
from spacy_lfis.doc.form_storage import read_forms
from spacy_lfis.evaluation.form_pipeline import form_pipeline, tokens_by_character
from spacy_lfis.evaluation.report import Report, Table
from spacy_lfis.logic.kinds import COMPOUND, COORDINATION, INTRODUCING

_REQUIRED = ("who", "what")


@dataclass
class AnswerScore:
    """Precision is over a verb's named slots, and recall over its *Who* and *What* questions."""

    slots: PRFScore = field(default_factory=PRFScore)
    questions: PRFScore = field(default_factory=PRFScore)
    verbs: int = 0
    right_verbs: int = 0
    errors: list[str] = field(default_factory=list)

    def add(self, doc: Doc, questions: dict[int, list[Question]]) -> None:
        arguments = _arguments(doc)
        for verb, asked in questions.items():
            slots, obliques = arguments.get(verb, ([], []))
            answered = {word for question in asked for span in question.answers for word in span}
            filled = set().union(*slots, *obliques)
            required = [question for question in asked if question.wh in _REQUIRED]
            wrong = [slot for slot in slots if slot.isdisjoint(answered)]
            missed = [q for q in required if all(map(filled.isdisjoint, q.answers))]
            self.slots += PRFScore(tp=len(slots) - len(wrong), fp=len(wrong))
            self.questions += PRFScore(tp=len(required) - len(missed), fn=len(missed))
            self.verbs += 1
            self.right_verbs += not (wrong or missed)
            errors = [f"wrong link to {doc[max(slot)].text}" for slot in wrong]
            errors += [f"{q.text} {doc[q.answers[0].start : q.answers[0].stop]}" for q in missed]
            self.errors += [f"{doc[verb].text}\t{error}\t{doc.text.strip()}" for error in errors]

    def measures(self) -> dict[str, float]:
        precision, recall = self.slots.precision, self.questions.recall
        f = 2 * precision * recall / (precision + recall) if precision + recall else 0.0
        right = self.right_verbs / self.verbs if self.verbs else 0.0
        return {"link_p": precision, "link_r": recall, "link_f": f, "verbs_wholly_right": right}


def evaluate(model: str, splits: Sequence[str]) -> Iterator[Report]:
    report = Report("qasrl")
    folder = corpus_folder("qasrl")
    labelled = {split: list(read_qasrl(folder, split)) if folder else [] for split in splits}
    for split in [split for split in splits if not labelled[split]]:
        report.notes.append(f"QA-SRL's {split} split was not scored: {HOW_TO_GET}.")
        del labelled[split]
    if labelled:
        nlp = form_pipeline(model)
        rows = []
        for split, sentences in labelled.items():
            score = AnswerScore()
            docs = nlp.pipe(Doc(nlp.vocab, s.words, sent_starts=_one_start(s)) for s in sentences)
            for doc, sentence in zip(docs, sentences, strict=True):
                score.add(doc, sentence.questions)
            report.figures[split] = {"verbs": score.verbs, **score.measures()}
            rows.append([split, *report.figures[split].values()])
            if split == "dev":
                lines = ["verb\terror\tsentence", *score.errors, ""]
                report.files["qasrl_errors.tsv"] = "\n".join(lines)
        header = ["", "Verbs", "P", "R", "F", "Verbs wholly right"]
        report.tables.append(Table(f"Verb slots against QA-SRL, {model}", header, rows))
    yield report


def _one_start(sentence: Sentence) -> list[bool | int | None]:
    return [index == 0 for index in range(len(sentence.words))]


def _arguments(doc: Doc) -> dict[int, tuple[list[set[int]], list[set[int]]]]:
    """For each verb's token, the tokens that its named slots and its obliques stand for."""
    token_at = tokens_by_character(doc)
    found = {}
    for form in read_forms(doc):
        words = _words_of_variables(form, token_at)
        for verb in form.predicates:
            if verb.pos == "v" and token_at[verb.head_char] not in found:
                slots, obliques = verb.slots[1:], verb.args[len(verb.slots) :]
                found[token_at[verb.head_char]] = (
                    [words[variable] for variable in slots if variable in words],
                    [words[variable] for variable in obliques if variable in words],
                )
    return found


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
