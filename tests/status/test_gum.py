"""The shipped weights on GUM's dev split, whose tokens and sentences are parsed afresh."""

import pytest
from spacy.tokens import Span
from spacy.training import Example

from spacy_lfis.corpora.labelled import create_corpus
from spacy_lfis.corpora.locations import HOW_TO_GET, corpus_folder
from spacy_lfis.pipelines import PARSER, load_model

KEY = "information_status"
GUM = corpus_folder("gum")


@pytest.mark.skipif(GUM is None, reason=f"needs GUM: {HOW_TO_GET}")
def test_the_shipped_weights_keep_their_scores():
    parser = load_model(PARSER)
    examples = list(create_corpus(GUM, "dev", parse=True)(parser))
    for example in examples:
        doc = example.predicted
        doc.spans["gold"] = [Span(doc, span.start, span.end) for span in example.y.spans[KEY]]

    def score(**config):
        component = parser.create_pipe(KEY, config={"scheme": "gum", **config})
        return component.score([Example(component(x.predicted), x.reference) for x in examples])

    given, found = score(mentions_key="gold"), score()
    assert given["status_acc"] >= 0.855
    assert given["status_per_type"]["mediated"]["f"] >= 0.42
    assert given["status_link_f"] >= 0.75
    assert found["status_mention_f"] >= 0.87
    assert found["status_f"] >= 0.75
