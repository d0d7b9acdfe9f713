"""An independent check of verb slots against PropBank's roles."""

from collections.abc import Iterable, Iterator, Sequence

from spacy.tokens import Doc

from spacy_lfis.corpora.locations import HOW_TO_GET, corpus_folder
from spacy_lfis.corpora.propbank import Proposition, read_propositions
from spacy_lfis.evaluation.form_pipeline import (
    form_pipeline,
    introducing_tokens,
)
from spacy_lfis.evaluation.report import Report, Table
from spacy_lfis.evaluation.slots import SlotScore, verb_arguments
from spacy_lfis.formats.documents.conllu import to_doc
from spacy_lfis.sizes import DEFAULT_SIZE

_FILE = "en_ewt-up-dev.conllu"
_REQUIRED = ("ARG0", "ARG1")


class LinkScore(SlotScore):
    """Recall is over ``ARG0`` and ``ARG1``."""

    def add(self, doc: Doc, propositions: list[Proposition]) -> None:
        fillers = verb_arguments(doc, introducing_tokens)
        for proposition in propositions:
            slots, _ = fillers.get(proposition.verb, ([], []))
            unmatched, wrong = list(proposition.arguments), []
            for word in slots:
                if argument := next((a for a in unmatched if word in a[1]), None):
                    unmatched.remove(argument)
                else:
                    wrong.append(word)
            required = sum(role in _REQUIRED for role, _ in proposition.arguments)
            missed = [
                f"missed {role} {' '.join(doc[i].text for i in sorted(words))}"
                for role, words in unmatched
                if role in _REQUIRED
            ]
            self.count(doc[proposition.verb], len(slots), wrong, required, missed)


def evaluate(model: str, splits: Sequence[str], size: str = DEFAULT_SIZE) -> Iterator[Report]:
    folder = corpus_folder("propbank-ewt")
    if folder is None or not (folder / _FILE).is_file():
        yield Report("propbank", notes=[f"PropBank was not scored: {HOW_TO_GET}."])
        return
    report, nlp = Report("propbank"), form_pipeline(model, size)
    component = nlp.get_pipe("logical_form")
    unrepaired = nlp.create_pipe("logical_form", config={"repairs": False})
    rows = []
    for split in splits:
        labelled = list(read_propositions(folder / _FILE, split))
        parsed = list(nlp.pipe(to_doc([s], nlp.vocab, trees=False) for s, _ in labelled))
        systems: dict[str, Iterable[Doc]] = {
            "parsed": parsed,
            "unrepaired": map(unrepaired, parsed),
            "gold trees": (component(to_doc([s], nlp.vocab)) for s, _ in labelled),
        }
        for trees, docs in systems.items():
            score = LinkScore()
            for doc, (_, propositions) in zip(docs, labelled, strict=True):
                score.add(doc, propositions)
            report.figures.setdefault(split, {})[trees] = score.measures()
            rows.append([f"{split}, {trees}", *score.measures().values()])
            if split == "dev":
                report.list_errors(
                    f"errors_{trees.split()[0]}", "verb error sentence", score.errors
                )
    report.tables.append(Table("Verb slots against PropBank", ["", "P", "R", "F"], rows))
    yield report
