"""Scores any parser on the plain text of treebanks, against what people labelled."""

from collections.abc import Iterator, Sequence

from spacy.scorer import PRFScore
from spacy.tokens import Doc, Token

from spacy_lfis.corpora import gum
from spacy_lfis.corpora.locations import HOW_TO_GET, corpus_folder
from spacy_lfis.evaluation.report import Report, Table
from spacy_lfis.formats.documents import conllu
from spacy_lfis.pipelines import COMPONENTS, load_model
from spacy_lfis.sizes import DEFAULT_SIZE

_MEASURES = {
    "tokens": "Tokens",
    "tags": "Tags",
    "lemmas": "Lemmas",
    "sentence_starts": "Sentence starts",
    "arguments": "Subjects and objects",
}
# The labels of spaCy's English scheme and of UD that mean the same.
_ROLES = {
    "nsubj": "subject",
    "nsubjpass": "passive subject",
    "nsubj:pass": "passive subject",
    "dobj": "object",
    "obj": "object",
}


def evaluate(model: str, splits: Sequence[str], size: str = DEFAULT_SIZE) -> Iterator[Report]:
    nlp = load_model(model, ["ner", *COMPONENTS], size)
    report = Report("parser")
    rows = []
    for name, documents in _corpora(splits):
        scores = {measure: PRFScore() for measure in _MEASURES}
        golds = [conllu.to_doc(sentences, nlp.vocab) for sentences in documents]
        docs = nlp.pipe((gold.text for gold in golds), batch_size=8)
        for doc, gold in zip(docs, golds, strict=True):
            found, wanted = facts(doc), facts(gold)
            for measure, score in scores.items():
                score.score_set(found[measure], wanted[measure])
        figures = {measure: score.fscore for measure, score in scores.items()}
        report.figures[name] = {"words": sum(map(len, golds)), **figures}
        rows.append([name, *report.figures[name].values()])
    if rows:
        header = ["", "Words", *_MEASURES.values()]
        report.tables.append(Table(f"F on treebanks' plain text, {model}", header, rows))
    else:
        report.notes.append(f"No treebank is here: {HOW_TO_GET}.")
    yield report


def facts(doc: Doc) -> dict[str, set[object]]:
    """What each measure counts, placed by characters, since two tokenisations may differ."""
    words = {(t.idx, t.idx + len(t)): t for t in doc if not t.is_space and t.tag_ != "_SP"}
    # The first sentence's start is no decision.
    starts = [next((t.idx for t in sent if t.tag_ != "_SP"), None) for sent in doc.sents][1:]
    return {
        "tokens": set(words),
        "tags": {(extent, word.tag_) for extent, word in words.items()},
        "lemmas": {(extent, word.lemma_.lower()) for extent, word in words.items()},
        "sentence_starts": {start for start in starts if start is not None},
        "arguments": {_argument(word) for word in words.values() if word.dep_ in _ROLES},
    }


def _argument(word: Token) -> tuple[str, int, int]:
    """As spaCy's scheme has it: a copula heads its clause, and a name's last word the name."""
    last = max([word.idx, *(part.idx for part in word.rights if part.dep_ == "flat")])
    verb = next((child for child in word.head.children if child.dep_ == "cop"), word.head)
    return _ROLES[word.dep_], last, verb.idx


def _corpora(splits: Sequence[str]) -> Iterator[tuple[str, list[list[conllu.Sentence]]]]:
    if "dev" in splits and (folder := corpus_folder("treebanks")):
        for path in folder.glob("en_ewt-ud-dev.conllu*"):
            yield "EWT dev", [document.sentences for document in conllu.read_documents(path)]
    if folder := corpus_folder("gum"):
        for split in splits:
            paths = gum.split_files(folder, split)
            yield f"GUM {split}", [list(conllu.read_sentences(path)) for path in paths]
