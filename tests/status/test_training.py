import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import DocBin, Span, SpanGroup
from spacy.training import Example
from thinc.api import Adam, fix_random_seed
from typer.testing import CliRunner

from spacy_lfis.corpora.labelled import read_labelled, unparsed_copy
from spacy_lfis.status.model.layers import Choices, Inputs, blocks, parameters_of
from spacy_lfis.training.status.starting import random_stage

KEY = "information_status"
ROOT = Path(__file__).parents[2]
SAMPLE = ROOT / "corpora" / "status" / "sample.conllu"
SIZES = {"width": 32, "depth": 1, "mention_width": 32, "pair_width": 32}
SMALL = {"scheme": "gum", "method": "small", "model": SIZES}


@pytest.fixture
def examples(parser):
    return [Example(parser(unparsed_copy(doc)), doc) for doc in read_labelled(SAMPLE, parser.vocab)]


def train(parser, examples, steps, config=SMALL, rate=0.005, **settings):
    fix_random_seed(0)
    component = parser.create_pipe(KEY, config=config)
    component.initialize(lambda: examples, **settings)
    optimizer = Adam(rate)
    for _ in range(steps):
        component.update(examples, sgd=optimizer, drop=0.05)
    return component


def scores(component, examples):
    return component.score([Example(component(x.predicted.copy()), x.reference) for x in examples])


def test_all_three_decisions_are_learned(parser, examples):
    assert scores(train(parser, examples, 0), examples)["status_f"] < 0.3
    learned = scores(train(parser, examples, 40), examples)
    assert min(learned[f"status_{name}"] for name in ("mention_f", "link_f", "acc")) > 0.9


def test_labels_alone_are_enough(parser, examples):
    for example in examples:
        doc = example.reference
        doc.spans[KEY] = [Span(doc, span.start, span.end, span.label_) for span in doc.spans[KEY]]
    assert scores(train(parser, examples, 40), examples)["status_f"] > 0.85


def test_training_is_seeded_and_its_weights_are_saved(parser, examples):
    first, second = train(parser, examples, 2), train(parser, examples, 2)
    assert first.to_bytes() == second.to_bytes()
    loaded = parser.create_pipe(KEY, config=SMALL).from_bytes(first.to_bytes())
    assert scores(loaded, examples) == scores(first, examples)


@pytest.mark.parametrize("method", ["model", "small"])
def test_fine_tuning_starts_from_the_shipped_weights(parser, examples, method):
    config = {"scheme": "gum", "method": method}
    shipped = parser.create_pipe(KEY, config=config)
    tuned = train(parser, examples, 1, config, 0.0003, fine_tune=True)  # As in fine_tune.cfg
    assert tuned.to_bytes() != shipped.to_bytes()
    assert scores(tuned, examples)["status_f"] > 0.8


def test_initialize_without_examples_keeps_the_shipped_weights(parser):
    nlp = spacy.blank("en")
    component = nlp.add_pipe(KEY)
    nlp.initialize()
    assert component.to_bytes() == parser.create_pipe(KEY).to_bytes()


def test_training_needs_a_parse(parser, examples):
    unparsed = Example(unparsed_copy(examples[0].reference), examples[0].reference)
    with pytest.raises(ValueError, match="annotating_components"):
        parser.create_pipe(KEY).update([unparsed])


def test_spacy_train_makes_a_small_network_for_both_schemes(tmp_path):
    paths = ["--paths.train", SAMPLE, "--paths.dev", SAMPLE, "--output", tmp_path]
    steps = ["--training.max_epochs", "25", "--training.eval_frequency", "24"]
    config = ROOT / "configs" / "information_status.cfg"
    command = [sys.executable, "-m", "spacy", "train", config, *paths, *steps]
    subprocess.run(command, check=True, capture_output=True)
    nlp = spacy.load(tmp_path / "model-best")
    doc = nlp("Chop two onions and fry them in a wide pan.")
    assert [span.label_ for span in doc.spans[KEY]] == ["new", "old", "new"]
    nlp = spacy.load(tmp_path / "model-best", config={f"components.{KEY}.scheme": "nissim"})
    doc = nlp("The moon rose.")
    assert doc.spans[KEY][0]._.status.subtype == "general"


def test_unchecked_mentions_teach_nothing(parser, examples):
    def trained(label):
        for example in examples:
            group = example.reference.spans[KEY]
            last = group[len(group) - 1]
            detail = group.attrs["details"][f"{last.start_char}:{last.end_char}"]
            detail |= {"checked": False, "subtype": None, "anchors": [], "relation": None}
            spans = [
                *list(group)[:-1],
                Span(last.doc, last.start, last.end, "undefined", span_id=label),
            ]
            last.doc.spans[KEY] = SpanGroup(last.doc, name=KEY, spans=spans, attrs=group.attrs)
        return train(parser, examples, 1, {"scheme": "gum", "method": "small"}, fine_tune=True)

    linked, apart, shipped = (
        trained(1),
        trained(999),
        parser.create_pipe(KEY, config={"method": "small"}),
    )
    assert linked.to_bytes() == apart.to_bytes() != shipped.to_bytes()
    sites = (parameters_of(x.network.stages["site"])["bias"] for x in (linked, shipped))
    assert np.array_equal(*sites)


@pytest.mark.filterwarnings("ignore:.W036", "ignore:.W108")
@pytest.mark.parametrize("command", ["config", "data"])
def test_spacy_debug_accepts_the_shipped_config(command, parser, tmp_path):
    # spaCy wants a hundred documents.
    docs = list(parser.pipe(f"Room {n} is free." for n in range(100)))
    for doc in docs:
        doc.spans[KEY] = [Span(doc, 0, 2, "new")]
    corpus = str(tmp_path / "rooms.spacy")
    DocBin(docs=docs).to_disk(corpus)
    paths = ["--paths.train", corpus, "--paths.dev", corpus]
    config = str(ROOT / "configs" / "information_status.cfg")
    result = CliRunner().invoke(spacy.cli.app, ["debug", command, config, *paths])
    assert result.exit_code == 0, result.output


def slope(function, array, index, step=1e-2):
    array[index] += step
    above = function()
    array[index] -= 2 * step
    below = function()
    array[index] += step
    return (above - below) / (2 * step)


@pytest.mark.parametrize("shape", [{}, {"outputs": 2}, {"outputs": 2, "compares": True}], ids=str)
def test_a_stages_gradient_is_its_slope(shape):
    fix_random_seed(0)
    source, numbers = (np.random.randn(n, 3).astype("f") for n in (4, 5))
    slots = [np.array([0, 0, 1, 3, 3]), np.array([2, 1, 1, 2, 3])]
    inputs = Inputs(np.zeros(5), [(np.array([0, 1, 1, 0, 1]), 2)], numbers, slots, source)
    layer = random_stage(inputs, 3, 6, **shape)
    weights = np.random.randn(*layer.predict(inputs).shape).astype("f")
    d_source = layer.begin_update(inputs)[1](weights)
    pairs = [(layer.get_param(name), layer.get_grad(name)) for name in layer.param_names]
    for array, gradient in [(source, d_source), *pairs]:
        for index in np.ndindex(array.shape):
            expected = slope(lambda: (layer.predict(inputs) * weights).sum(), array, index, 1e-3)
            assert gradient[index] == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize("may_abstain", [False, True])
def test_the_gradient_of_a_choice_is_its_slope(may_abstain):
    owner, values = np.array([0, 0, 0, 2, 2, 3]), np.array([0.5, -1, 2, 0, 1, 3.0])
    is_right, counts = np.array([1, 1, 0, 0, 0, 1], dtype=bool), np.ones(4, dtype=bool)

    def result():
        return Choices(owner, values, 4, may_abstain).gradient(is_right, counts)

    expected = [slope(lambda: result()[1], values, n) for n in range(len(values))]
    assert result()[0] == pytest.approx(expected, abs=1e-3)


@given(st.lists(st.integers(0, 12), min_size=1, max_size=6), st.integers(1, 5))
def test_a_doc_is_cut_into_the_same_blocks_in_any_batch(lengths, size):
    doc = np.repeat(np.arange(len(lengths)), lengths)
    parts = [doc[block] for block in blocks(doc, size)]
    assert all(0 < len(part) <= size for part in parts)
    for n, length in enumerate(lengths):
        alone = [block.stop - block.start for block in blocks(np.zeros(length), size)]
        assert [count for part in parts if (count := (part == n).sum())] == alone
