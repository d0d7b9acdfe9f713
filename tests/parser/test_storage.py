"""``data/format-1`` is a parser of three words, saved in format 1. It must always open."""

import json
from pathlib import Path

import spacy
import srsly
from spacy.cli.package import package

from spacy_lfis.models.encoder.encoder import open_encoder
from spacy_lfis.pipelines import load_model

FORMAT_1 = Path(__file__).parent / "data" / "format-1"


def test_a_parser_saved_in_format_1_opens():
    nlp = spacy.blank("en")
    nlp.add_pipe("lfis_parser").from_disk(FORMAT_1)
    doc = nlp("Owls hunt. Owls hunt.")
    assert [(t.lemma_, t.tag_, t.dep_, t.head.i) for t in doc[3:]] == [
        ("owl", "NNS", "nsubj", 4),
        ("hunt", "VBP", "ROOT", 4),
        (".", ".", "punct", 4),
    ]
    assert doc.tensor[:, 0].tolist() == [0, 1, 0] * 2


def test_saved_weights_get_the_inputs_that_they_were_trained_on():
    saved = {file.name: file.read_bytes() for file in FORMAT_1.iterdir()}
    tables = srsly.msgpack_loads(saved["tables.msgpack"])
    tables["vocabulary"] = "[UNK] [CLS] [SEP] owl ##s not cafe .".split()
    pieces = open_encoder(saved | {"tables.msgpack": srsly.msgpack_dumps(tables)}).pieces
    words = list(map(pieces.word, ["Owls", "n’t", ".", "CAFÉ", "xyz"]))
    inputs = pieces.inputs(words, [True, False, False, True, False])
    assert [column.tolist() for column in inputs] == [
        [1, 3, 4, 5, 7, 2, 6, 0, 2],
        [0, 2, 6, 5, 4, 0, 3, 1, 0],
        [1, 3, 4, 6, 7],
        [2, 3, 4, 6, 7],
    ]


def test_a_package_carries_the_weights_their_notices_and_what_it_needs(tmp_path):
    load_model("lfis_parser").to_disk(tmp_path / "saved")
    package(tmp_path / "saved", tmp_path, version="1.0", create_sdist=False)
    inner = tmp_path / "en_lfis-1.0" / "en_lfis" / "en_lfis-1.0"
    assert "all-MiniLM-L6-v2" in (inner / "lfis_parser" / "NOTICE").read_text("utf-8")
    assert "MultiNLI" in (inner / "lfis_parser" / "NOTICE").read_text("utf-8")
    assert "Microsoft" in (inner / "lfis_parser" / "DEBERTA_LICENSE").read_text("utf-8")
    assert "Apache License" in (inner / "lfis_parser" / "MINILM_LICENSE").read_text("utf-8")
    assert "Princeton" in (inner / "lfis_parser" / "WORDNET_LICENSE").read_text("utf-8")
    (needed,) = json.loads((tmp_path / "en_lfis-1.0" / "meta.json").read_bytes())["requirements"]
    assert needed.replace("-", "_").startswith("spacy_lfis")
    assert [t.dep_ for t in spacy.load(inner)("She slept.")] == ["nsubj", "ROOT", "punct"]
