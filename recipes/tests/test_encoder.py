"""The encoder's recipe from end to end, at a tiny size. These tests need the ``train`` extra."""

from itertools import product
from string import ascii_letters

import pytest
import spacy
import torch
import transformers
from safetensors.torch import load_file
from tokenizers import Tokenizer, models, pre_tokenizers
from typer.testing import CliRunner

from recipes.encoder import stages
from recipes.encoder.__main__ import app
from recipes.encoder.config import read_config
from recipes.encoder.relative_attention import fold_positions

NOUNS, VERBS = ("owls", "cats", "dogs", "mice"), ("hunt", "see", "follow")
SIZES = {"hidden_size": 96, "num_hidden_layers": 1, "num_attention_heads": 2}
DEBERTA = {
    "relative_attention": True,
    "position_buckets": 256,
    "pos_att_type": ["p2c", "c2p"],
    "share_att_key": True,
    "norm_rel_ebd": "layer_norm",
    "position_biased_input": False,
}
CONFIG = """
seed = 0
encoder = {{name = "{folder}/base", revision = "main", layers = 1, vocabulary = 9, window = 60}}
treebanks = {{guide = "lfis_parser", ruler = "en_core_web_sm", sources = ["web"]}}
[trees]
words = 6000
batch_words = 40
encoder_rate = 2e-3
head_rate = 4e-3
warm_up = 0.05
written = "{folder}/written"
written_share = 1
[joint]
words = 600
batch_words = 40
encoder_rate = 1e-4
head_rate = 1e-3
warm_up = 0.05
labels = "none"
most_documents = 5
shares = {{trees = 0.5, pronouns = 0.5}}
"""


def write_base(folder, kind):
    special = {
        f"{name}_token": f"[{name.upper()}]" for name in ("pad", "cls", "sep", "unk", "mask")
    }
    pieces = [*special.values(), *(f"▁{word}" for word in NOUNS), "▁", ".", *ascii_letters]
    tokenizer = Tokenizer(models.Unigram([(piece, -1.0) for piece in pieces], unk_id=3))
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer, **special).save_pretrained(
        folder
    )
    settings = {**SIZES, "intermediate_size": 96, **(DEBERTA if kind == "deberta-v2" else {})}
    config = transformers.AutoConfig.for_model(kind, vocab_size=len(pieces), **settings)
    torch.manual_seed(0)
    transformers.AutoModel.from_config(config).save_pretrained(folder)


@pytest.fixture(params=["deberta-v2", "bert"])
def config(request, tmp_path, monkeypatch):
    monkeypatch.setenv("LFIS_DATA", str(tmp_path))
    write_base(tmp_path / "base", request.param)
    files = {
        "config.toml": CONFIG.format(folder=tmp_path.as_posix()),
        "written/orders.txt": "# patterns 1\n## orders 2\naux:do/VB hunt/VB dobj:mice/NNS\n",
        "treebanks/en_ewt-ud-train.conllu": "".join(
            f"1\t{first}\t_\tNOUN\tNNS\t_\t2\tnsubj\t_\t_\n"
            f"2\t{verb}\t_\tVERB\tVBP\t_\t0\troot\t_\t_\n"
            f"3\t{last}\t_\tNOUN\tNNS\t_\t2\tobj\t_\t_\n"
            "4\t.\t_\tPUNCT\t.\t_\t2\tpunct\t_\t_\n\n"
            for first, verb, last in product(NOUNS, VERBS, NOUNS)
        ),
        "gap/gap-development.tsv": (
            "Text\tPronoun\tPronoun-offset\tA\tA-offset\tA-coref\tB\tB-offset\tB-coref\n"
            "Ann met Bea. She left.\tShe\t13\tAnn\t0\tTRUE\tBea\t8\tFALSE\n"
        ),
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")
    return tmp_path / "config.toml"


def run(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def test_the_parser_runs_what_the_recipe_trains(config, tmp_path):
    assert "antecedent" in run("train", tmp_path / "run", "--config", config)
    run("export", tmp_path / "run" / stages.JOINT_FILE, tmp_path / "parser", "--config", config)
    nlp = spacy.blank("en")
    nlp.add_pipe("lfis_parser").from_disk(tmp_path / "parser")
    doc = nlp("cats follow owls . mice see dogs .")
    assert [word.dep_ for word in doc] == ["nsubj", "ROOT", "dobj", "punct"] * 2
    assert doc.tensor.shape == (8, SIZES["hidden_size"])
    assert b"site-packages" not in nlp.to_bytes()


@pytest.mark.parametrize("config", ["deberta-v2"], indirect=True)
def test_a_stopped_run_ends_with_the_weights_of_an_unbroken_one(config, tmp_path):
    settings, folders = read_config(config), (tmp_path / "whole", tmp_path / "stopped")
    for folder in folders:
        folder.mkdir()
        stages.convert_treebanks(settings, folder)
    assert next(stages.train_trees(settings, folders[1]))["words"] < settings.trees.words
    for folder in folders:
        list(stages.train_trees(settings, folder))
    whole, resumed = (load_file(folder / stages.TREES_FILE) for folder in folders)
    torch.testing.assert_close(resumed, whole)


def test_folding_the_positions_changes_nothing_at_short_range():
    config = transformers.DebertaV2Config(vocab_size=30, initializer_range=0.2, **SIZES, **DEBERTA)
    model, pieces = transformers.DebertaV2Model(config).eval(), torch.arange(20)[None]
    before = model(pieces).last_hidden_state
    fold_positions(model)
    torch.testing.assert_close(model.eval()(pieces).last_hidden_state, before, atol=1e-3, rtol=0)
