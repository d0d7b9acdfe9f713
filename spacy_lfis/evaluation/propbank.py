"""An independent check of verb slots against PropBank's roles."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from spacy.scorer import PRFScore
from spacy.tokens import Doc

from spacy_lfis.corpora.locations import HOW_TO_GET, corpus_folder
from spacy_lfis.corpora.propbank import Proposition, read_propositions
from spacy_lfis.doc.form_storage import read_forms
from spacy_lfis.evaluation.form_pipeline import (
    form_pipeline,
    introducing_tokens,
    tokens_by_character,
)
from spacy_lfis.evaluation.report import Report, Table
from spacy_lfis.formats.documents.conllu import to_doc

_FILE = "en_ewt-up-dev.conllu"
_REQUIRED = ("ARG0", "ARG1")


@dataclass
class LinkScore:
    """Precision is over all links, and recall over ``ARG0`` and ``ARG1``."""

    links: PRFScore = field(default_factory=PRFScore)
    roles: PRFScore = field(default_factory=PRFScore)
    errors: list[str] = field(default_factory=list)

    def add(self, doc: Doc, propositions: list[Proposition]) -> None:
        fillers = _slot_fillers(doc)
        for proposition in propositions:
            unmatched = list(proposition.arguments)
            wrong = []
            for word in fillers.get(proposition.verb, ()):
                argument = next((a for a in unmatched if word in a[1]), None)
                if argument is None:
                    self.links.fp += 1
                    wrong.append(f"wrong link to {doc[word].text}")
                else:
                    self.links.tp += 1
                    self.roles.tp += argument[0] in _REQUIRED
                    unmatched.remove(argument)
            for role, words in unmatched:
                if role in _REQUIRED:
                    self.roles.fn += 1
                    wrong.append(f"missed {role} {' '.join(doc[i].text for i in sorted(words))}")
            verb = doc[proposition.verb]
            self.errors += [f"{verb.text}\t{error}\t{doc.text.strip()}" for error in wrong]

    def measures(self) -> dict[str, float]:
        precision, recall = self.links.precision, self.roles.recall
        f = 2 * precision * recall / (precision + recall) if precision + recall else 0.0
        return {"link_p": precision, "link_r": recall, "link_f": f}


def evaluate(model: str, splits: Sequence[str]) -> Iterator[Report]:
    report = Report("propbank")
    folder = corpus_folder("propbank-ewt")
    if folder is None or not (folder / _FILE).is_file():
        report.notes.append(f"PropBank was not scored: {HOW_TO_GET}.")
        yield report
        return
    nlp = form_pipeline(model)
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
                name = f"propbank_errors_{trees.split()[0]}.tsv"
                report.files[name] = "\n".join(["verb\terror\tsentence", *score.errors, ""])
    report.tables.append(Table("Verb slots against PropBank", ["", "P", "R", "F"], rows))
    yield report


def _slot_fillers(doc: Doc) -> dict[int, list[int]]:
    """For each verb's token, the head tokens of the named fillers before its ``;``."""
    token_at = tokens_by_character(doc)
    fillers: dict[int, list[int]] = {}
    for form in read_forms(doc):
        heads = introducing_tokens(form, token_at)
        for predicate in form.predicates:
            if predicate.pos == "v":
                named = [heads[variable] for variable in predicate.slots[1:] if variable in heads]
                fillers.setdefault(token_at[predicate.head_char], named)
    return fillers
