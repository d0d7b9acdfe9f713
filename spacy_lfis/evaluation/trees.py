"""What the parser costs the forms: long sentences, against the forms of people's trees."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

import spacy
from spacy.scorer import PRFScore
from spacy.tokens import Doc

from spacy_lfis.corpora import gum
from spacy_lfis.corpora.locations import HOW_TO_GET, corpus_folder
from spacy_lfis.doc.form_storage import has_forms, read_forms
from spacy_lfis.evaluation.form_pipeline import (
    form_pipeline,
    introducing_tokens,
    tokens_by_character,
)
from spacy_lfis.evaluation.report import Report, Table
from spacy_lfis.formats.documents import conllu
from spacy_lfis.sizes import DEFAULT_SIZE

SHORTEST, LONGEST = 20, 60

Link = tuple[int, int, int | None]
"""Token numbers: a predicate's head word, then an argument's position, then the head word of the
predicate that introduces the argument, which is None for an implied participant."""


@dataclass
class TreeScore:
    """F over links, and the share of sentences whose links are all the same."""

    links: PRFScore = field(default_factory=PRFScore)
    sentences: int = 0
    same: int = 0
    errors: list[str] = field(default_factory=list)

    def add(self, parsed: Doc, gold: Doc) -> None:
        """Both Docs have the same tokens, and their forms."""
        found, wanted = links(parsed), links(gold)
        self.links.score_set(found, wanted)
        self.sentences += 1
        self.same += found == wanted
        if found != wanted:
            wrong, missed = _describe(found - wanted, gold), _describe(wanted - found, gold)
            self.errors.append(f"{wrong}\t{missed}\t{gold.text.strip()}")

    def measures(self) -> dict[str, float]:
        same = self.same / self.sentences if self.sentences else 0.0
        return {"sentences": self.sentences, "link_f": self.links.fscore, "same_form": same}


def evaluate(model: str, splits: Sequence[str], size: str = DEFAULT_SIZE) -> Iterator[Report]:
    report = Report("trees")
    nlp = form_pipeline(model, size)
    rows = []
    for name, sentences in treebanks(splits):
        parsed = nlp.pipe(conllu.to_doc([s], nlp.vocab, trees=False) for s in sentences)
        score = score_docs(parsed, sentences)
        report.figures[name] = score.measures()
        rows.append([name, *score.measures().values()])
        if name.endswith("dev"):
            lines = ["wrong\tmissed\tsentence", *score.errors, ""]
            report.files[f"trees_errors_{name.split()[0].lower()}.tsv"] = "\n".join(lines)
    if rows:
        header = ["", "Sentences", "Link F", "Same form"]
        report.tables.append(Table(f"Long sentences against people's trees, {model}", header, rows))
    else:
        report.notes.append(f"No treebank is here: {HOW_TO_GET}.")
    yield report


def score_docs(parsed: Iterable[Doc], sentences: Iterable[conllu.Sentence]) -> TreeScore:
    """Score any parser's Docs, one for each treebank sentence and with that sentence's tokens.

    A Doc that has no forms gets them here::

        for name, sentences in treebanks(["dev"]):
            docs = nlp.pipe(conllu.to_doc([s], nlp.vocab, trees=False) for s in sentences)
            print(name, score_docs(docs, sentences).measures())
    """
    former = spacy.blank("en").create_pipe("logical_form")
    score = TreeScore()
    for doc, sentence in zip(parsed, sentences, strict=True):
        gold = former(conllu.to_doc([sentence], doc.vocab))
        score.add(doc if has_forms(doc) else former(doc), gold)
    return score


def treebanks(splits: Sequence[str]) -> Iterator[tuple[str, list[conllu.Sentence]]]:
    """The name of each treebank at hand, and its sentences of 20 to 60 tokens."""
    files = {}
    if "dev" in splits and (folder := corpus_folder("treebanks")):
        files["EWT dev"] = list(folder.glob("en_ewt-ud-dev.conllu*"))[:1]
    if folder := corpus_folder("gum"):
        files |= {f"GUM {split}": gum.split_files(folder, split) for split in splits}
        if "eval" in splits:
            files["GENTLE"] = gum.split_files(folder, "gentle")
    for name, paths in files.items():
        sentences = (sentence for path in paths for sentence in conllu.read_sentences(path))
        if chosen := [s for s in sentences if SHORTEST <= len(s.rows) <= LONGEST]:
            yield name, chosen


def links(doc: Doc) -> set[Link]:
    """One for each argument in the Doc's forms. No word has a link to itself: that cannot miss."""
    token_at = tokens_by_character(doc)
    found: set[Link] = set()
    for form in read_forms(doc):
        heads = introducing_tokens(form, token_at)
        found.update(
            (token_at[predicate.head_char], position, heads.get(variable))
            for predicate in form.predicates
            for position, variable in enumerate(predicate.args)
        )
    return {(word, position, filler) for word, position, filler in found if filler != word}


def _describe(found: set[Link], doc: Doc) -> str:
    return " ".join(
        f"{doc[word]}.{position}={'_' if filler is None else doc[filler]}"
        for word, position, filler in sorted(found, key=lambda link: link[:2])
    )
