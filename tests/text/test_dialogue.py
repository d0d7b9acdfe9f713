import pytest

from spacy_lfis import dialogue

KEY = "information_status"
BIKE = [("A", "I sold my bike."), ("B", "Why did you sell it?"), ("A", "I needed the money.")]


def test_one_speakers_i_is_the_others_you(nlp):
    doc = dialogue(nlp, BIKE)
    assert [(turn.label_, turn.text) for turn in doc.spans["turns"]] == BIKE
    assert [s.text for s in doc.spans[KEY]] == ["I", "my bike", "my", "you", "it", "I", "the money"]
    i, bike, my, you, it, i_again, money = (span._.status for span in doc.spans[KEY])
    assert i.chain == my.chain == you.chain == i_again.chain != bike.chain
    assert (it.label, it.antecedent.text) == ("old", "my bike")
    assert (money.label, money.subtype) == ("mediated", "bridging")
    assert len(doc._.logical_forms) == 3


@pytest.mark.parametrize("third", [[], [("C", "Hello.")]])
def test_speakers_never_share_a_chain(nlp, third):
    doc = dialogue(nlp, [*third, ("A", "I like you."), ("B", "I like you."), ("A", "I know.")])
    a, b, b_again, a_again, a_last = (span._.status.chain for span in doc.spans[KEY])
    assert a == a_last != b_again != a_again
    assert b != a
    if not third:
        assert (a, b) == (a_again, b_again)


def test_no_sentence_crosses_a_turn(nlp):
    doc = dialogue(nlp, [("A", "so I went to the"), ("B", " "), ("B", "shop on the corner")])
    assert [sentence.text for sentence in doc.sents] == ["so I went to the", "shop on the corner"]


def test_no_turns(nlp):
    doc = dialogue(nlp, [])
    assert (len(doc), len(doc.spans["turns"]), len(doc.spans[KEY])) == (0, 0, 0)


@pytest.mark.parametrize("turns", ["A: hi", ["hi"], [("A", None)], [("", "hi")], {"A": "hi"}])
def test_a_turn_must_be_a_pair(nlp, turns):
    with pytest.raises(ValueError, match=r"Turn 1 must be a \(speaker, text\) pair"):
        dialogue(nlp, turns)


def test_our_own_parser_reads_a_dialogue_once(own, monkeypatch):
    encoder, words_read = own.get_pipe("lfis_parser").encoder, []
    read = encoder.read
    monkeypatch.setattr(encoder, "read", lambda w: words_read.extend(w.firsts) or read(w))
    doc = dialogue(own, [("A", "so I went to\nthe"), ("B", "- shop on the corner")])
    assert len(words_read) == 9
    assert [sentence.start for sentence in doc.sents] == [t.start for t in doc.spans["turns"]]
    assert [event.name for event in doc._.logical_forms[0].events] == ["go"]


def test_a_dialogue_gets_the_repairs_that_its_parser_needs(nlp, own):
    for pipeline in (nlp, own):
        assert dialogue(pipeline, BIKE).tensor.shape[1] == pipeline("Hello.").tensor.shape[1]
