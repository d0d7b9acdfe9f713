import pickle
import random

import pytest
import spacy
import srsly
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc
from spacy.training import Example

from spacy_lfis import LfisError
from spacy_lfis.models.encoder import windows
from spacy_lfis.parser.lemmas import lemmas

STORY = "The old porter carried two trunks. He didn't drop them."


@pytest.fixture(scope="module")
def alone():
    nlp = spacy.blank("en")
    nlp.add_pipe("lfis_parser")
    return nlp


def analysis(doc):
    return [(t.text, t.lemma_, t.tag_, t.pos_, str(t.morph), t.dep_, t.head.i) for t in doc]


def assert_trees(doc):
    for sent in doc.sents:
        assert [t.dep_ for t in sent if t.head == t] == ["ROOT"]
        assert sum(t.dep_ == "ROOT" for t in sent) == 1
        assert all(sent.start <= t.head.i < sent.end and t.tag_ and t.lemma_ for t in sent)


def test_it_stands_in_for_spacys_parser(alone):
    doc = alone(STORY)
    assert [sent.text for sent in doc.sents] == [STORY[:34], STORY[35:]]
    assert [np.text for np in doc.noun_chunks] == ["The old porter", "two trunks", "He", "them"]
    assert analysis(doc)[5] == ("trunks", "trunk", "NNS", "NOUN", "Number=Plur", "dobj", 3)
    assert [t.lemma_ for t in doc[7:]] == ["he", "do", "not", "drop", "they", "."]
    assert ">dobj<" in spacy.displacy.render(doc, jupyter=False)


def test_a_contracted_auxiliary_gets_its_own_verb(alone):
    texts = ("She's been busy.", "She's been working.", "She's working.", "She's being helped.")
    assert [alone(text)[1].lemma_ for text in texts] == ["have", "have", "be", "be"]


def test_lemmas_of_pronouns_decades_and_words_without_their_apostrophes():
    words = "i m sure they fled us in the 60's".split()
    tags = "PRP VBP JJ PRP VBD PRP IN DT NNS".split()
    assert lemmas(words, tags, []) == "I be sure they flee we in the 60s".split()


@pytest.mark.parametrize("starts", [[0], [0, 3], [0, 7, 9]])
def test_given_sentences_are_kept(alone, starts):
    doc = alone.make_doc(STORY)
    for token in doc:
        token.is_sent_start = token.i in starts
    assert [sent.start for sent in alone(doc).sents] == starts


def test_one_given_start_leaves_the_others_open(alone):
    doc = alone.make_doc("Chapter One " + STORY)
    doc[2].is_sent_start = True
    assert [sent.start for sent in alone(doc).sents] == [0, 2, 9]


@pytest.mark.parametrize(
    ("sentences", "tags"),
    [
        (["It was cheap, she said.", '"We may buy another one."'], ["``", "''"]),
        (['She said, "It was cheap."', "We may buy another one."], ["``", "''"]),
        (['"Go away!" Tom said.', "Nobody moved."], ["``", "''"]),
        (['"It was cheap."', '"We may buy another one.', "It works."], ["``", "''", "``"]),
    ],
)
def test_a_quote_mark_goes_with_the_word_that_it_touches(alone, sentences, tags):
    doc = alone(" ".join(sentences))
    assert [sent.text for sent in doc.sents] == sentences
    assert [t.tag_ for t in doc if t.is_quote] == tags


def test_whitespace_is_in_no_ones_way(alone):
    spaced = alone("\n " + STORY.replace(" carried ", "\n  carried\t") + "\n\n")
    assert_trees(spaced)
    assert {t.tag_ for t in spaced if t.is_space} == {"_SP"}
    links = [
        [(t.text, t.dep_, t.head.text) for t in d if not t.is_space] for d in (spaced, alone(STORY))
    ]
    assert links[0] == links[1]


WORDS = ["The", "dog", "saw", "it", ".", ",", "and", "\n", " ", "\u200b", "🐱", "x" * 300, "é", "?"]


@settings(max_examples=60)
@given(st.lists(st.tuples(st.sampled_from(WORDS), st.sampled_from([None, True, False]))))
def test_any_tokens_give_trees_that_keep_the_given_starts(alone, tokens):
    doc = Doc(alone.vocab, [word for word, _ in tokens])
    for token, (_, start) in list(zip(doc, tokens, strict=True))[1:]:
        token.is_sent_start = start
    doc = alone(doc)
    assert [t.text for t in doc] == [word for word, _ in tokens]
    assert_trees(doc)
    assert all(doc[i].is_sent_start for i, (_, start) in enumerate(tokens) if start)


def test_a_given_sentence_longer_than_any_window_is_one_tree(alone):
    words = ["cats", "and"] * 400
    doc = alone(Doc(alone.vocab, words, sent_starts=[i == 0 for i in range(len(words))]))
    assert len(list(doc.sents)) == 1
    assert_trees(doc)


@pytest.mark.parametrize("words", [["so", "we", "went", "home", "Then", "it", "rained"], ["a"]])
def test_text_without_stops_is_read_in_bounded_windows(alone, words, monkeypatch):
    encoder, sizes = alone.get_pipe("lfis_parser").encoder, []
    read = encoder.read
    monkeypatch.setattr(encoder, "read", lambda w: sizes.append(len(w.firsts)) or read(w))
    doc = alone(" ".join(random.Random(0).choices(words, k=1500)))
    assert_trees(doc)
    assert max(sizes) <= windows.LONGEST_SENTENCE_PIECES
    assert sum(sizes) <= 4 * len(doc)


def test_neither_batches_nor_processes_change_a_parse(alone):
    texts = [STORY, "Why?", "", "Rain fell on the long, grey, empty road. " * 20]
    one_by_one = [analysis(alone(text)) for text in texts]
    assert list(map(analysis, alone.pipe(texts, batch_size=3, n_process=2))) == one_by_one


def test_it_can_be_sent_to_a_spawned_process(alone):
    parser = spacy.blank("en").add_pipe("lfis_parser")
    parser.from_bytes(alone.get_pipe("lfis_parser").to_bytes())
    sent = pickle.loads(pickle.dumps(parser))
    assert analysis(sent(alone.make_doc(STORY))) == analysis(alone(STORY))


def test_a_saved_parser_keeps_its_weights_and_says_when_it_cannot_be_read(alone, tmp_path):
    alone.to_disk(tmp_path)
    tables_file = tmp_path / "lfis_parser" / "tables.msgpack"
    tables = srsly.read_msgpack(tables_file)
    assert tables["format"] == 2
    labels = [label.replace("dobj", "saved") for label in tables["labels"]]
    srsly.write_msgpack(tables_file, tables | {"labels": labels})
    assert spacy.load(tmp_path)(STORY)[5].dep_ == "saved"
    srsly.write_msgpack(tables_file, tables | {"format": 3})
    with pytest.raises(LfisError, match=r"format 3.*Upgrade"):
        spacy.load(tmp_path)
    tables_file.unlink()
    with pytest.raises(ValueError, match="missing or damaged"):
        spacy.load(tmp_path)


def test_spacy_can_score_it(alone):
    gold = {"heads": [1, 1, 1], "deps": ["nsubj", "ROOT", "punct"], "tags": ["PRP", "NN", "."]}
    scores = alone.evaluate([Example.from_dict(alone.make_doc("She slept."), gold)])
    assert (scores["dep_las"], round(scores["tag_acc"], 2)) == (1.0, 0.67)


def test_only_english():
    with pytest.raises(ValueError, match="English only"):
        spacy.blank("de").add_pipe("lfis_parser")
