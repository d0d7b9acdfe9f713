import pytest

from spacy_lfis.corpora.locations import HOW_TO_GET, corpus_folder
from spacy_lfis.corpora.semcor import SPLITS, is_fully_tagged, read_document, split_files

DOCUMENT = """<contextfile concordance=brown>
<s snum=1>
<punc>``</punc>
<wf cmd=done rdf=person pos=NNP lemma=person wnsn=1 lexsn=1:03:00:: pn=person>Ann_Lee</wf>
<wf cmd=ignore pos=POS>'s</wf>
<wf cmd=done pos=NN lemma=high_school wnsn=1 lexsn=1:14:00::>high_school</wf>
<wf cmd=done pos=VB lemma=shut wnsn=1;2 lexsn=2:35:00::;2:35:06::>shut</wf>
<wf cmd=done pos=RB lemma=early wnsn=0 lexsn=4:02:09::>early</wf>
<punc>''</punc>
<punc>.</punc>
</s>
</contextfile>
"""


def test_a_sentence_is_running_text_with_tags(tmp_path):
    (tmp_path / "br-x01").write_text(DOCUMENT)
    (sentence,) = read_document(tmp_path / "br-x01")
    assert sentence.text == '"Ann Lee\'s high school shut early".'
    assert [(sentence.text[t.start_char : t.end_char], t.keys) for t in sentence.tags] == [
        ("high school", ("high_school%1:14:00::",)),
        ("shut", ("shut%2:35:00::", "shut%2:35:06::")),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [(DOCUMENT.replace("shut</wf>", ""), "line 7"), (DOCUMENT.partition("</s>")[0], "ends inside")],
)
def test_a_damaged_file_is_named(tmp_path, text, message):
    (tmp_path / "br-x01").write_text(text)
    with pytest.raises(ValueError, match=f"br-x01.*{message}"):
        read_document(tmp_path / "br-x01")


def test_the_splits_share_no_document():
    folder = corpus_folder("semcor") or pytest.skip(f"needs SemCor: {HOW_TO_GET}")
    train, dev, held_out = (set(split_files(folder, split)) for split in SPLITS)
    assert len(train | dev | held_out) == len(train) + len(dev) + len(held_out) == 352
    assert all(map(is_fully_tagged, dev | held_out))
