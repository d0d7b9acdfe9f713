from pathlib import Path

import spacy

from spacy_lfis.batch.tuning import tune

SENTENCES = Path(__file__).parents[2] / "corpora" / "logical-forms" / "train.tsv"


def test_a_tuned_pipeline_gives_the_same_answers(parser):
    texts = [line.split("\t")[2] for line in SENTENCES.read_text("utf-8").splitlines()[1:]]
    texts += ["I can't,\n\nand they're gonna say she's got nothing; let's not.", "", " "]
    tuned = spacy.load("en_core_web_sm", exclude=["ner"])
    tune([pipe for _, pipe in tuned.pipeline])
    for ours, theirs in zip(tuned.pipe(texts * 2), parser.pipe(texts * 2), strict=True):
        assert ours.to_json() == theirs.to_json()
