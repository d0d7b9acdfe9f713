import shutil
import sys
from importlib import import_module

import pytest

from spacy_lfis.lexicon import wordnet as database
from spacy_lfis.lexicon.lookup import lemma_of, sense_number, senses_of
from spacy_lfis.lexicon.wordnet import WordNetNotFoundError, open_wordnet


def test_a_folder_is_named_by_argument_or_setting(write_wordnet, tmp_path, monkeypatch):
    write_wordnet(tmp_path / "dict")
    assert len(open_wordnet(tmp_path / "dict").synsets("bank")) == 2
    monkeypatch.setenv("LFIS_WORDNET", str(tmp_path))
    assert open_wordnet().synsets("river")[0].lexname() == "noun.object"


def test_the_zip_of_nltk_is_found(write_wordnet, tmp_path, monkeypatch):
    write_wordnet(tmp_path / "wordnet")
    shutil.make_archive(tmp_path / "corpora" / "wordnet", "zip", tmp_path, "wordnet")
    monkeypatch.delenv("LFIS_WORDNET", raising=False)
    monkeypatch.setattr(database, "SYSTEM_FOLDERS", ())
    monkeypatch.setattr("nltk.data.path", [str(tmp_path)])
    assert len(open_wordnet().synsets("bank")) == 2


def test_nltk_is_left_as_it_was(write_wordnet, tmp_path):
    api, wordnet = (import_module(f"nltk.corpus.reader.{name}") for name in ("api", "wordnet"))

    parts = (api, api.CorpusReader, wordnet, wordnet.WordNetCorpusReader, wordnet.Lemma)
    before = [{k: v for k, v in vars(part).items() if callable(v)} for part in parts]
    open_wordnet(write_wordnet(tmp_path / "dict"))
    assert [{k: v for k, v in vars(part).items() if callable(v)} for part in parts] == before


def test_a_missing_wordnet_gets_the_install_command(tmp_path):
    pytest.importorskip("nltk")
    with pytest.raises(WordNetNotFoundError, match=r"not found in .*apt-get install wordnet-base"):
        open_wordnet(tmp_path)


def test_another_version_is_refused(write_wordnet, tmp_path):
    with pytest.raises(WordNetNotFoundError, match=r"holds WordNet 3\.1"):
        open_wordnet(write_wordnet(tmp_path / "dict", "3.1"))


def test_an_incomplete_database_names_the_missing_file(write_wordnet, tmp_path):
    (write_wordnet(tmp_path / "dict") / "index.verb").unlink()
    with pytest.raises(WordNetNotFoundError, match=r"index\.verb"):
        open_wordnet(tmp_path)


def test_without_nltk_the_error_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "nltk.data", None)
    with pytest.raises(ImportError, match=r"\[wordnet\]"):
        open_wordnet()


def test_senses_come_in_order_and_once_each(wordnet):
    senses = senses_of(wordnet, "Earth", "n")
    assert [sense_number(wordnet, lemma) for lemma in senses] == list(range(1, len(senses) + 1))


@pytest.mark.parametrize(("word", "lemma"), [("geese", "goose"), ("high school", "high_school")])
def test_a_word_is_found_as_people_type_it(wordnet, word, lemma):
    assert senses_of(wordnet, word)[0].name() == lemma


@pytest.mark.parametrize(
    ("name", "synset"), [("Rome", "rome.n.01"), ("Baker", None), ("Ada", None), ("Einstein", None)]
)
def test_a_name_is_not_taken_for_a_namesake(wordnet, name, synset):
    lemma = lemma_of(wordnet, name, "n", None)
    assert (lemma and lemma.synset().name()) == synset
