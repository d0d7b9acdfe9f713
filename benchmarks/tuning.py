"""How many checked labels `spacy-lfis tune` takes: python benchmarks/tuning.py [SIZE]

It tunes on people's labels of random NPs of Multi-CAST, and scores other NPs of Multi-CAST and the
dev dialogues of corpora/nissim. Pronouns are left out. Each row is the mean of three draws.
"""

import random
import sys
from pathlib import Path

import numpy as np

import spacy_lfis
from spacy_lfis.corpora import multicast, nissim
from spacy_lfis.corpora.locations import required_folder
from spacy_lfis.doc.labels import LABELS, SPANS_KEY
from spacy_lfis.doc.marks import Mark
from spacy_lfis.doc.status_storage import stored_marks
from spacy_lfis.lexicon.pronouns import DEMONSTRATIVES, PERSONAL, RELATIVES
from spacy_lfis.scoring.reference import MarkFinder
from spacy_lfis.sizes import DEFAULT_SIZE
from spacy_lfis.status.tuning import Tuning
from spacy_lfis.training.status.tuning import Document, learn

COUNTS, SCORED, DRAWS = (100, 300, 1000), 700, 3
PRONOUNS = {*PERSONAL, *DEMONSTRATIVES, *RELATIVES}


def read(nlp, talks):
    """Each talk as the network reads it, and the labels of the NPs that it finds."""
    component, documents, labels = nlp.get_pipe(SPANS_KEY), [], {}
    component.tuning = Tuning(component.scheme)
    for n, (utterances, labelled) in enumerate(talks):
        with nlp.select_pipes(enable="lfis_parser"):
            doc = spacy_lfis.dialogue(nlp, utterances)
        found = component.predict([doc])
        found.write([doc], SPANS_KEY)
        documents.append(Document(stored_marks(doc), found.vectors[0], []))
        finder, text = MarkFinder(documents[-1].predicted), doc.text
        for start, end, label in labelled(doc):
            mark = finder.around(start, end)
            if mark and label in LABELS and text[start:end].lower() not in PRONOUNS:
                labels[n, mark.extent] = label
    return documents, labels


def histories():
    for history in multicast.read_histories(required_folder("multicast")):

        def labelled(doc, words=history.labels):
            starts = [turn.start_char for turn in doc.spans["turns"]]
            return [(starts[n] + start, starts[n] + end, label) for n, start, end, label in words]

        yield history.utterances, labelled


def dialogues():
    for one in nissim.read_documents(Path("corpora/nissim"), "dev"):
        if one.name.startswith("sw"):
            yield one.utterances, lambda doc, phrases=one.phrases: [x[:3] for x in phrases]


def accuracy(tuning, documents, labels):
    right = sum(
        labels.get((n, mark.extent)) == mark.label
        for n, document in enumerate(documents)
        for mark in tuning.revised(document.predicted, document.vectors)
    )
    return right / len(labels)


def main(size=DEFAULT_SIZE):
    nlp, untuned = spacy_lfis.load(size=size), Tuning("nissim")
    documents, labels = read(nlp, histories())
    elsewhere = read(nlp, dialogues())
    print(f"{len(labels)} NPs of Multi-CAST, {len(elsewhere[1])} of Switchboard")
    print("labels  Multi-CAST  Switchboard  corrections  given back")
    orders = [random.Random(seed).sample(list(labels), len(labels)) for seed in range(DRAWS)]
    for count in (0, *COUNTS):
        rows = []
        for order in orders:
            checked = [document._replace(gold=[]) for document in documents]
            for n, extent in sorted(order[SCORED : SCORED + count]):
                checked[n].gold.append(Mark(*extent, labels[n, extent], checked=True))
            tuned = learn(checked, untuned) if count else None
            tuning, (wrong, _, back) = (
                (tuned.tuning, tuned.corrected) if tuned else (untuned, [0] * 3)
            )
            scored = {key: labels[key] for key in order[:SCORED]}
            rows.append(
                [accuracy(tuning, documents, scored), accuracy(tuning, *elsewhere), wrong, back]
            )
        print("{:6} {:11.3f} {:12.3f} {:12.1f} {:11.1f}".format(count, *np.mean(rows, axis=0)))


if __name__ == "__main__":
    main(*sys.argv[1:])
