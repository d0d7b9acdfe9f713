"""The project's steps, end to end, on a five-word WordNet and a made-up corpus."""

from dataclasses import replace
from pathlib import Path
from zlib import crc32

import numpy as np
import pytest
from typer.testing import CliRunner

from recipes.senses import __main__ as recipe
from recipes.senses import fitting
from recipes.senses.inventory import tag_counts
from spacy_lfis.evaluation.senses import evaluate
from spacy_lfis.logic.senses import add_senses
from spacy_lfis.models.senses import model
from spacy_lfis.models.senses.features import counts_without

STORED = Path(__file__).parent / "data" / "senses-v1.npz"
FIRM, SHORE = "bank%1:14:00::", "bank%1:17:01::"
SENTENCES = {"The bank lends money .": FIRM, "Boats passed the bank of the river .": SHORE}


def write_semcor(folder):
    (folder := folder / "semcor" / "brown1" / "tagfiles").mkdir(parents=True)
    document = ""
    for text, key in SENTENCES.items():
        tag = f" lemma=bank wnsn=1 lexsn={key.partition('%')[2]}"
        words = "".join(f"<wf cmd=done{tag * (w == 'bank')}>{w}</wf>\n" for w in text.split())
        document += f"<s snum=1>\n{words}</s>\n" * 4
    for number in range(10):
        (folder / f"br-a{number:02}").write_text(document)


def random_vectors(texts, source):
    return np.array([np.random.default_rng(crc32(t.encode())).normal(size=384) for t in texts])


def chosen(nlp, path):
    docs = map(nlp, SENTENCES)
    forms = [
        add_senses(doc, doc._.logical_forms, model.load_disambiguator(path))[0] for doc in docs
    ]
    return [p.sense for form in forms for p in form.predicates if p.name == "bank"]


def test_the_steps_build_a_model_that_reads_the_context(
    write_wordnet, former, tmp_path, monkeypatch
):
    write_semcor(tmp_path)
    monkeypatch.setenv("LFIS_DATA", str(tmp_path))
    monkeypatch.setenv("LFIS_WORDNET", str(write_wordnet(tmp_path / "dict")))
    monkeypatch.setattr(recipe, "encode", random_vectors)
    monkeypatch.setattr(fitting, "NETWORK_HIDDEN", 8)
    monkeypatch.setattr(fitting, "RANKER_EPOCHS", 100)  # An epoch is one step here.
    monkeypatch.chdir(tmp_path)
    for line in ("vectors vectors.npz", "train senses.npz --vectors vectors.npz"):
        assert CliRunner().invoke(recipe.app, line, catch_exceptions=False).exit_code == 0
        assert "--force" in CliRunner().invoke(recipe.app, line).stderr
    assert chosen(former, tmp_path / "senses.npz") == [FIRM, SHORE]
    with pytest.raises(ValueError, match="no trained sense model"):
        chosen(former, tmp_path / "vectors.npz")


def test_training_without_semcor_says_how_to_get_it(tmp_path, monkeypatch):
    monkeypatch.setenv("LFIS_DATA", str(tmp_path))
    result = CliRunner().invoke(recipe.app, ["train", str(tmp_path / "senses.npz")])
    assert (result.exit_code, "spacy project assets" in result.stderr) == (2, True)


def test_a_model_stored_in_version_1_still_answers(former):
    assert chosen(former, STORED) == [FIRM, SHORE]


def test_a_newer_or_damaged_model_is_refused(tmp_path):
    np.savez(tmp_path / "newer.npz", format_version=model.FORMAT_VERSION + 1)
    with pytest.raises(ValueError, match="Upgrade"):
        model.load_disambiguator(tmp_path / "newer.npz")
    (tmp_path / "cut.npz").write_bytes(STORED.read_bytes()[:5000])
    with pytest.raises(ValueError, match="damaged"):
        model.load_disambiguator(tmp_path / "cut.npz")


def test_blind_counts_forget_the_given_tags():
    inventory = replace(model.load_disambiguator(STORED).inventory, counts=np.array([13, 12]))
    assert counts_without(inventory, np.array([0, 0] + [1] * 20)).tolist() == [11, 0]


def test_the_evaluation_sets_the_model_beside_first_sense(tmp_path, monkeypatch):
    write_semcor(tmp_path)
    monkeypatch.setenv("LFIS_DATA", str(tmp_path))
    (report,) = evaluate("en_core_web_sm", ["eval"])
    for figures in (
        report.figures["eval"]["lemmas_given"]["all"],
        report.figures["eval"]["from_text"],
    ):
        assert (figures["words"], figures["first_sense"], figures["model"]) == (8, 0.5, 1)


def test_the_shipped_model_is_within_its_size():
    assert model.SHIPPED.stat().st_size <= 15_000_000


def test_senses_whose_keys_carry_a_position_mark_have_their_counts(wordnet):
    inventory, counts = model.shipped_disambiguator().inventory, tag_counts(wordnet)
    assert inventory.counts[inventory.senses("several", "a")[0]] == 112
    keys = inventory.keys[: len(inventory.counts)]
    assert inventory.counts.tolist() == [counts.get(key, 0) for key in keys]


def test_the_shipped_keys_and_numbers_are_those_of_wordnet(wordnet):
    inventory = model.shipped_disambiguator().inventory
    assert len(inventory.keys) == 206_941
    for (lemma, pos), senses in list(inventory.entries.items())[::300]:
        listed = list(dict.fromkeys(sense.key() for sense in wordnet.lemmas(lemma, pos)))
        assert inventory.keys[senses.start : senses.stop] == listed
