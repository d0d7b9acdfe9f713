import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st
from spacy.vocab import Vocab

from spacy_lfis.corpora import gum
from spacy_lfis.doc.turn_storage import get_details
from spacy_lfis.formats.documents import conllu


def row(number, form, head=0, dep="root", misc="_"):
    return f"{number}\t{form}\t{form.lower()}\tNOUN\tNN\t_\t{head}\t{dep}\t_\t{misc}"


def one_doc(lines, source="x", first_line=1):
    return conllu.to_doc(list(conllu.parse_sentences(lines, source, first_line)), Vocab())


TWO_DOCUMENTS = [
    "# newdoc id = first",
    "# speaker = Ann",
    "1-2\tI'm\t_\t_\t_\t_\t_\t_\t_\t_",
    row(1, "I", 3, "nsubj"),
    row(2, "'m", 3, "cop"),
    "2.1\tbe\t_\t_\t_\t_\t_\t_\t_\t_",
    row(3, "here", misc="SpaceAfter=No"),
    row(4, ".", 3, "punct"),
    "",
    "# speaker = Bo",
    row(1, "Good") + "\textra",
    "",
    "# newdoc",
    row(1, "Bye"),
]


@pytest.mark.parametrize("name", ["talk.conllu", "talk.conllu.gz"])
def test_documents_trees_and_turns(tmp_path, name):
    content = "\r\n".join(TWO_DOCUMENTS).encode("utf-8-sig")
    (tmp_path / name).write_bytes(gzip.compress(content) if name.endswith("gz") else content)
    documents = list(conllu.read_documents(tmp_path / name))
    first = conllu.to_doc(documents[0].sentences, Vocab())
    assert [one.id for one in documents] == ["first", "talk-2"]
    assert [sentence.text for sentence in first.sents] == ["I'm here.", "Good"]
    assert [(t.head.i, t.dep_) for t in first[1:3]] == [(2, "cop"), (2, "ROOT")]
    assert [(t.label_, t.text) for t in first.spans["turns"]] == [
        ("Ann", "I'm here."),
        ("Bo", "Good"),
    ]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["1 Hi hi"], "line 11: expected 10 columns"),
        ([row(1, "a"), row(3, "b")], "line 12: expected word 2"),
        ([row(1, "a"), row(2, "b", 5)], "line 12: the head '5'"),
        ([row(1, "a", 2), row(2, "b", 1)], "line 11: the heads form a cycle"),
        ([row(1, "")], "line 11: the word's form is empty"),
    ],
)
def test_errors_name_the_file_and_line(lines, message):
    with pytest.raises(ValueError, match=f"in.conllu, {message}"):
        one_doc(lines, "in.conllu", first_line=11)


def test_another_encoding_is_read(tmp_path):
    (tmp_path / "a.conllu").write_bytes(row(1, "café").encode("latin-1"))
    (sentence,) = conllu.read_sentences(tmp_path / "a.conllu")
    assert sentence.rows[0][conllu.FORM] == "café"


@given(st.lists(st.lists(st.text("ab#_=| .-1", min_size=1), min_size=1), min_size=1))
def test_any_words_come_back(sentences):
    lines = []
    for words in sentences:
        lines += [*(row(n + 1, word, n, "dep") for n, word in enumerate(words)), ""]
    doc = one_doc(lines)
    assert [[token.text for token in sentence] for sentence in doc.sents] == sentences


def test_gum_splits_hold_the_files_at_hand_but_not_reddit(tmp_path):
    listing = "## dev\n * GUM_news_a\n * GUM_reddit_b\n * GUM_news_absent\n## test\n * GUM_bio_c\n"
    (tmp_path / "splits.md").write_text(listing)
    (tmp_path / "dep").mkdir()
    for name in ("news_a", "reddit_b", "bio_c"):
        (tmp_path / "dep" / f"GUM_{name}.conllu").touch()
    splits = [gum.split_files(tmp_path, split) for split in ("train", "dev", "eval")]
    assert [[p.stem for p in paths] for paths in splits] == [[], ["GUM_news_a"], ["GUM_bio_c"]]


def fused(numbers, form):
    return f"{numbers}\t{form}" + "\t_" * 8


@pytest.mark.parametrize(
    ("lines", "text", "words"),
    [
        ([row(1, "a", misc="CorrectSpaceAfter=No"), row(2, "b", 1)], "a b ", "a b"),
        (["# text = Hi, Bo", row(1, "Hi"), row(2, ",", 1), row(3, "Bo", 1)], "Hi, Bo ", "Hi , Bo"),
        ([fused("1-2", "Won't"), row(1, "will"), row(2, "not", 1)], "Won't ", "Wo n't"),
        ([fused("1-2", "can’t"), row(1, "can"), row(2, "not", 1)], "can’t ", "ca n’t"),
        ([fused("1-2", "Ann'll"), row(1, "Ann"), row(2, "will", 1)], "Ann'll ", "Ann 'll"),
        ([fused("1-2", "wanna"), row(1, "want"), row(2, "to", 1)], "wanna ", "wan na"),
    ],
)
def test_the_text_is_the_sentences_own(lines, text, words):
    doc = one_doc(lines)
    assert (doc.text, [token.text for token in doc]) == (text, words.split())


def test_speaker_id_and_times():
    lines = []
    for speaker, start in [("Ann", 0.5), ("Ann", 2), ("Bo", 3)]:
        lines += [f"# speaker_id = {speaker}", f"# start = {start}", row(1, "Hi"), ""]
    doc = one_doc(lines)
    turns = [(turn.label_, get_details(turn).start_time) for turn in doc.spans["turns"]]
    assert turns == [("Ann", 0.5), ("Ann", 2), ("Bo", 3)]


def test_spaces_at_the_ends_of_lines_change_nothing():
    lines = [line + " " for line in TWO_DOCUMENTS]
    padded, plain = (list(conllu.parse_sentences(one, "talk")) for one in (lines, TWO_DOCUMENTS))
    assert padded == plain
