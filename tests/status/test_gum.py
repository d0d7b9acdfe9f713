"""The shipped weights on GUM's dev split, whose tokens and sentences are parsed afresh."""

import pytest
from spacy.tokens import Span
from spacy.training import Example

from spacy_lfis.corpora.labelled import create_corpus
from spacy_lfis.corpora.locations import HOW_TO_GET, corpus_folder

KEY = "information_status"
GUM = corpus_folder("gum")


@pytest.mark.skipif(GUM is None, reason=f"needs GUM: {HOW_TO_GET}")
def test_the_shipped_weights_keep_their_scores(parser):
    examples = list(create_corpus(GUM, "dev", parse=True)(parser))
    for example in examples:
        doc = example.predicted
        doc.spans["gold"] = [Span(doc, span.start, span.end) for span in example.y.spans[KEY]]

    def score(**config):
        component = parser.create_pipe(KEY, config={"scheme": "gum", **config})
        return component.score([Example(component(x.predicted), x.reference) for x in examples])

    given, found = score(mentions_key="gold"), score()
    assert given["status_acc"] >= 0.845
    assert given["status_per_type"]["mediated"]["f"] >= 0.38
    assert given["status_link_f"] >= 0.75
    assert found["status_mention_f"] >= 0.83
    assert found["status_f"] >= 0.70
