"""The default scheme on talk: against people's labels, and under a change of word order."""

import csv
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import cycle
from pathlib import Path
from typing import Any

from spacy_lfis.corpora import datives, multicast, nissim, switchboard
from spacy_lfis.corpora.locations import HOW_TO_GET, corpus_folder
from spacy_lfis.corpora.switchboard import Talk
from spacy_lfis.doc.labels import LABELS, MEDIATED, NEW
from spacy_lfis.doc.marks import Mark
from spacy_lfis.errors import LfisFileNotFoundError
from spacy_lfis.evaluation.status.systems import Systems
from spacy_lfis.lexicon.pronouns import DEMONSTRATIVES, PERSONAL, RELATIVES
from spacy_lfis.scoring.reference import MarkFinder, label_scores
from spacy_lfis.text.dialogue import dialogue

_LABELLED, _PAIRS = Path("corpora/nissim"), Path("corpora/status")
_CONTEXT = 22
"""How many utterances come before a minimal pair."""
_PRONOUNS = {*PERSONAL, *DEMONSTRATIVES, *RELATIVES}

Utterances = list[tuple[str, str]]


def score_default_scheme(systems: Systems) -> tuple[dict[str, Any], list[str]]:
    """The figures that the data at hand allows, and notes on the rest. No corpus has splits."""
    folders = {name: corpus_folder(name) for name in ("multicast", "datives", "switchboard")}
    notes = [
        f"{name} was not found: {'see corpora/README.md' if name == 'datives' else HOW_TO_GET}."
        for name, at in folders.items()
        if not at
    ]
    figures: dict[str, Any] = {"people": {}}
    if folders["multicast"] or folders["datives"]:
        notes += _fit_tree(systems)
    if folder := folders["multicast"]:
        talks = multicast.read_histories(folder)
        figures["people"]["Multi-CAST"] = _against_people(systems, talks, MarkFinder.around)
    if folder := folders["datives"]:
        talks = datives.read_datives(folder)
        figures["people"]["datives"] = _against_people(systems, talks, MarkFinder.overlapping)
    dialogues = list(switchboard.read_dialogues(at)) if (at := folders["switchboard"]) else []
    if _PAIRS.is_dir():
        figures["word_order"] = word_order(systems, [one[:_CONTEXT] for one in dialogues] or [[]])
    if dialogues:
        figures["shares"] = _shares(systems, dialogues)
    return figures, notes


def word_order(systems: Systems, contexts: Sequence[Utterances]) -> dict[str, dict[str, Any]]:
    """For each construction, how a first mention's label changes when it comes earlier."""
    changes: dict[str, Counter[tuple[str | None, ...]]] = defaultdict(Counter)
    for (construction, pair), context in zip(_minimal_pairs(), cycle(contexts)):
        labels = []
        for marked in pair:
            sentence = marked.replace("[", "").replace("]", "")
            doc = dialogue(systems.nlp, [*context, ("A", sentence)])
            start = len(doc.text) - len(sentence) + marked.index("[")
            (marks,) = systems.run([doc], None)
            mark = MarkFinder(marks).overlapping(
                start, start + marked.index("]") - marked.index("[") - 1
            )
            labels.append(mark.label if mark else None)
        changes[construction][tuple(labels)] += 1
    figures = {}
    for construction, counts in changes.items():
        gains = sum(n for (early, late), n in counts.items() if late == NEW != early)
        losses = sum(n for (early, late), n in counts.items() if early == NEW != late)
        figures[construction] = {
            "pairs": counts.total(),
            "stops being new": gains,
            "becomes new": losses,
            "net share": abs(gains - losses) / counts.total(),
        }
    return figures


def _minimal_pairs() -> Iterator[tuple[str, list[str]]]:
    lines = (_PAIRS / "word_order_phrases.txt").read_text("utf-8").splitlines()
    phrases = [line.split(" ", 1) for line in lines if not line.startswith("#")]
    with (_PAIRS / "word_order.tsv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            for be, phrase in phrases:
                pair = [row[x].replace("BE", be).replace("NP", phrase) for x in ("early", "late")]
                yield row["construction"], pair


def _fit_tree(systems: Systems) -> list[str]:
    """On the project's model-labelled NPs."""
    try:
        documents = list(nissim.read_documents(_LABELLED, "train"))
    except (LfisFileNotFoundError, FileNotFoundError) as error:
        return [f"The decision tree for the default scheme is left out: {error}"]
    docs = [systems.nlp(document.text) for document in documents]
    gold = [[Mark(*phrase[:3]) for phrase in document.phrases] for document in documents]
    return systems.fit_tree(docs, gold)


def _against_people(
    systems: Systems, talks: Iterable[Talk], find: Callable[[MarkFinder, int, int], Mark | None]
) -> dict[str, Any]:
    """By system: the scores without pronouns, and as ``all``, the accuracy with them."""
    pairs: dict[str, list[tuple[bool, str, str | None]]] = defaultdict(list)
    for _, utterances, labelled in talks:
        if not labelled:
            continue
        # Nothing after the last label can be its antecedent.
        heard = utterances[: max(utterance for utterance, *_ in labelled) + 2]
        doc = dialogue(systems.nlp, heard)
        spoken = [n for n, (_, text) in enumerate(heard) if text.strip()]
        starts = dict(zip(spoken, (turn.start_char for turn in doc.spans["turns"]), strict=True))
        for system, (marks,) in systems.run_all([doc], None).items():
            finder = MarkFinder(marks)
            for n, start, end, label in labelled:
                mark = find(finder, starts[n] + start, starts[n] + end)
                is_pronoun = utterances[n][1][start:end].lower() in _PRONOUNS
                pairs[system].append((is_pronoun, label, mark.label if mark else None))
    return {
        system: label_scores(pair[1:] for pair in found if not pair[0])
        | {"all": label_scores(pair[1:] for pair in found)["accuracy"]}
        for system, found in pairs.items()
    }


def _shares(systems: Systems, dialogues: Sequence[Utterances]) -> dict[str, Any]:
    """Of each label, and of new among the first mentions in each third of a dialogue."""
    counts = Counter[tuple[str, int]]()
    for utterances in dialogues:
        (marks,) = systems.run([dialogue(systems.nlp, utterances)], None)
        counts.update((mark.label, 3 * n // len(marks)) for n, mark in enumerate(marks))
    total = max(counts.total(), 1)
    return {
        "NPs": counts.total(),
        **{label: sum(counts[label, n] for n in range(3)) / total for label in LABELS},
        **{
            f"new, {name} third": counts[NEW, n] / max(counts[NEW, n] + counts[MEDIATED, n], 1)
            for n, name in enumerate(("first", "middle", "last"))
        },
    }
