"""Scores sense tags on SemCor's held-out documents, beside first-sense baselines.

WordNet ordered its senses by counting SemCor, these documents included. So each measure is taken
twice: as shipped, and *blind*, with the scored part's own tags taken out of WordNet's counts.
The blind pair is the one that resembles new text.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

import numpy as np
from spacy.tokens import Doc

from spacy_lfis.corpora import semcor
from spacy_lfis.corpora.locations import HOW_TO_GET, corpus_folder
from spacy_lfis.doc.form_storage import read_forms
from spacy_lfis.evaluation.form_pipeline import form_pipeline
from spacy_lfis.evaluation.report import Report, Table
from spacy_lfis.lexicon.entries import entry_of
from spacy_lfis.logic.senses import add_senses
from spacy_lfis.models.senses.candidates import Candidates
from spacy_lfis.models.senses.context import Contexts, SentenceTargets, Target, read_contexts
from spacy_lfis.models.senses.features import counts_without, most_frequent
from spacy_lfis.models.senses.inventory import Inventory
from spacy_lfis.models.senses.model import Disambiguator, shipped_disambiguator
from spacy_lfis.models.senses.vectors import Vectors
from spacy_lfis.sizes import DEFAULT_SIZE
from spacy_lfis.syntax.read import iter_trees
from spacy_lfis.syntax.tree import Node

Document = list[tuple[Doc, semcor.TaggedSentence]]

_WORD_CLASSES = {"n": "nouns", "v": "verbs", "a": "adjectives", "r": "adverbs"}
_METHODS: dict[str, Literal["first", "model"]] = {"first_sense": "first", "model": "model"}
_SYSTEMS = {
    "first_sense": "First sense",
    "model": "Model",
    "blind_first_sense": "Blind first sense",
    "blind_model": "Blind model",
}

Tag = tuple[int, int, str]
"""First character, end, and sense key."""


class Tagged(NamedTuple):
    """A passage's ambiguous words, and the sense of each."""

    contexts: Contexts
    gold: np.ndarray


def read_tagged(
    passage: Iterable[tuple[Doc, Iterable[Tag]]], inventory: Inventory, vectors: Vectors
) -> Tagged | None:
    """From parsed sentences and their tags. None if no tagged word has several senses."""
    sentences, gold = [], []
    for doc, tags in passage:
        sentence = SentenceTargets([node for tree in iter_trees(doc) for node in tree.nodes], [])
        for start, end, key in tags:
            senses = inventory.entries.get(entry_of(key), range(0))
            keys = [inventory.keys[sense] for sense in senses]
            if len(senses) > 1 and key in keys:
                sentence.targets.append(_target(sentence.nodes, start, end, senses))
                gold.append(senses[keys.index(key)])
        sentences.append(sentence)
    return Tagged(read_contexts(sentences, vectors), np.array(gold)) if gold else None


def _target(nodes: list[Node], start: int, end: int, senses: range) -> Target:
    inside = {node: i for i, node in enumerate(nodes) if node.end > start and node.start < end}
    heads = [i for node, i in inside.items() if node.head not in inside]
    return Target(heads[-1], min(inside.values()), max(inside.values()), senses)


def evaluate(model: str, splits: Sequence[str], size: str = DEFAULT_SIZE) -> Iterator[Report]:
    if (folder := corpus_folder("semcor")) is None:
        yield Report("senses", notes=[f"SemCor is not here: {HOW_TO_GET}."])
        return
    nlp = form_pipeline(model, size)
    report = Report("senses")
    given, found = [], []
    for split in splits:
        documents = [
            list(nlp.pipe(((s.text, s) for s in semcor.read_document(path)), as_tuples=True))
            for path in semcor.split_files(folder, split)
        ]
        by_class = _with_lemmas_given(documents, shipped_disambiguator())
        from_text = _from_text(documents)
        report.figures[split] = {"lemmas_given": by_class, "from_text": from_text}
        given += [[f"{split} {name}", *figures.values()] for name, figures in by_class.items()]
        found.append([split, *from_text.values()])
    report.tables += [
        Table(
            "Sense accuracy on SemCor, each word's lemma and part of speech given",
            ["", "Words", *_SYSTEMS.values()],
            given,
        ),
        Table(
            f"Sense accuracy from raw text, {model}: a wrong lemma or collocation is an error",
            ["", "Words", "First sense", "Model"],
            found,
        ),
    ]
    report.notes.append("Blind: with the scored documents' own tags taken out of WordNet's counts.")
    yield report


def _with_lemmas_given(
    documents: list[Document], model: Disambiguator
) -> dict[str, dict[str, float]]:
    """The usual setting of the all-words tasks. A word with one sense is right for every system."""
    inventory, vectors = model.inventory, model.features.vectors
    passages = [
        read_tagged([(doc, sentence.first_keys) for doc, sentence in document], inventory, vectors)
        for document in documents
    ]
    blind = counts_without(inventory, np.concatenate([p.gold for p in passages if p]))
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    for document, passage in zip(documents, passages, strict=True):
        answers: Iterator[tuple[int, ...]] = iter(())
        if passage:
            contexts = passage.contexts
            answers = zip(
                contexts.first_sense,
                model.choose_in(contexts, inventory.counts),
                most_frequent(inventory, blind, Candidates(contexts)),
                model.choose_in(contexts, blind),
                strict=True,
            )
        for tag in (tag for _, sentence in document for tag in sentence.tags):
            entry = entry_of(tag.keys[0])
            senses = inventory.entries.get(entry, range(0))
            if tag.keys[0] not in inventory.keys[senses.start : senses.stop]:
                continue
            chosen = next(answers) if len(senses) > 1 else [senses[0]] * len(_SYSTEMS)
            right = [
                s for s, i in zip(_SYSTEMS, chosen, strict=True) if inventory.keys[i] in tag.keys
            ]
            for name in (_WORD_CLASSES[entry[1]], "all"):
                tallies[name].update(["words", *right])
    names = [name for name in (*_WORD_CLASSES.values(), "all") if name in tallies]
    return {name: _shares(tallies[name], list(_SYSTEMS)) for name in names}


def _from_text(documents: list[Document]) -> dict[str, float]:
    """What ``senses=True`` gives each tagged word, through the predicate whose head it holds."""
    tally: Counter[str] = Counter()
    for document in documents:
        whole = Doc.from_docs([doc for doc, _ in document])
        forms, text = read_forms(whole), whole.text
        tags, start = [], 0
        for _, sentence in document:
            start = text.index(sentence.text, start)
            tags += [
                (start + tag.start_char, start + tag.end_char, tag.keys) for tag in sentence.tags
            ]
            start += len(sentence.text)
        tally["words"] += len(tags)
        for system, method in _METHODS.items():
            tagged = add_senses(whole, forms, method)
            senses = {p.head_char: p.sense for form in tagged for p in form.predicates if p.sense}
            tally[system] += sum(
                any(senses.get(offset) in keys for offset in range(start, end))
                for start, end, keys in tags
            )
    return _shares(tally, ["first_sense", "model"])


def _shares(tally: Counter[str], systems: list[str]) -> dict[str, float]:
    return {
        "words": tally["words"],
        **{system: tally[system] / tally["words"] for system in systems},
    }
