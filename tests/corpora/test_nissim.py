import runpy
from pathlib import Path

import pytest
from spacy.vocab import Vocab
from typer.testing import CliRunner

from spacy_lfis.corpora.gum import split_files
from spacy_lfis.corpora.locations import corpus_folder
from spacy_lfis.corpora.nissim import Label, read_labels, read_nissim, write_labels
from spacy_lfis.errors import LfisFileNotFoundError, LfisValueError

ROOT = Path(__file__).parents[2]
CORPUS = ROOT / "corpora" / "nissim"
NAME = "GUM_vlog_barn"
HEADER = "# nissim-labels 1\ndocument\tstart\tend\tlabel\tsubtype\trelation\n"
DOCUMENT = """\
1 I I PRON PRP PronType=Prs 2 nsubj _ Entity=(1-person-new)
2 bought buy VERB VBD _ 0 root _ _
3 a a DET DT _ 4 det _ Entity=(2-place-new
4 barn barn NOUN NN _ 2 obj _ Entity=2)

1 The the DET DT _ 2 det _ Entity=(3-object-new
2-3 roof's _ _ _ _ _ _ _ _
2 roof roof NOUN NN _ 4 nsubj _ Entity=3)
3 's be AUX VBZ _ 4 cop _ _
4 bad bad ADJ JJ _ 0 root _ _

"""
BARN = Label(NAME, 2, 4, "new", "", "")
ROOF = Label(NAME, 4, 6, "mediated", "bridging", "part")


@pytest.fixture
def gum(tmp_path, monkeypatch):
    (tmp_path / "gum" / "dep").mkdir(parents=True)
    text = f"# newdoc id = {NAME}\n" + DOCUMENT.replace(" ", "\t")
    (tmp_path / "gum" / "dep" / f"{NAME}.conllu").write_text(text, encoding="utf-8")
    monkeypatch.setenv("LFIS_DATA", str(tmp_path))
    return tmp_path / "gum"


def label(*arguments):
    app = runpy.run_path(str(ROOT / "scripts" / "label_nissim.py"))["app"]
    return CliRunner().invoke(app, [str(argument) for argument in arguments])


def test_labels_join_the_text(gum, tmp_path):
    write_labels([ROOF, BARN], tmp_path / "a.tsv")
    [doc] = read_nissim(tmp_path / "a.tsv", gum, Vocab())
    group = doc.spans["nissim"]
    assert [(span.text, span.label_) for span in group] == [
        ("a barn", "new"),
        ("The roof", "mediated"),
    ]
    assert group.attrs == {"subtypes": ["", "bridging"], "relations": ["", "part"]}


@pytest.mark.parametrize(
    ("text", "error", "message"),
    [
        (HEADER.replace("1", "2"), LfisValueError, "does not start with"),
        (f"{HEADER}{NAME}\t2\t4\tnew\tposs\n", LfisValueError, "line 3"),
        (f"{HEADER}{NAME}\t2\n", LfisValueError, "line 3"),
        (HEADER + f"{NAME}\t2\t4\tnew\n" * 2, LfisValueError, "line 4.*already"),
        (f"{HEADER}{NAME}\t1\t4\tnew\n", LfisValueError, "no mention at words 1-4"),
        (f"{HEADER}GUM_vlog_shed\t2\t4\tnew\n", LfisFileNotFoundError, "lacks GUM_vlog_shed"),
    ],
)
def test_a_file_that_does_not_fit_is_refused(gum, tmp_path, text, error, message):
    (tmp_path / "a.tsv").write_text(text, encoding="utf-8")
    with pytest.raises(error, match=message):
        list(read_nissim(tmp_path / "a.tsv", gum, Vocab()))


def test_a_labeller_answers_by_number(gum, tmp_path):
    assert label("show", NAME).output.splitlines()[1] == "I bought [1 a barn] [2 The roof]'s bad"
    answers, labels = tmp_path / "answers.txt", tmp_path / "a.tsv"
    answers.write_text(f"{NAME} 1n 2p\n", encoding="utf-8")
    label("add", answers, labels)
    assert read_labels(labels) == [BARN, ROOF]
    answers.write_text(f"{NAME} 1g 3n\n", encoding="utf-8")
    assert label("add", answers, labels).exit_code == 2
    assert read_labels(labels) == [BARN, ROOF]


def test_kappa_allows_for_chance(tmp_path):
    for name, statuses in (("a", [BARN, BARN, ROOF, ROOF]), ("b", [BARN, ROOF, ROOF, ROOF])):
        rows = [row._replace(start=i, end=i + 1) for i, row in enumerate(statuses)]
        write_labels(rows, tmp_path / name)
    assert (
        "status: agreement 0.750, kappa 0.500"
        in label("agree", tmp_path / "a", tmp_path / "b").output
    )


@pytest.mark.skipif(corpus_folder("gum") is None, reason="GUM is not at hand")
@pytest.mark.parametrize("split", ["train", "dev"])
def test_each_part_fits_gum_and_keeps_to_its_split(split):
    folder = corpus_folder("gum")
    docs = read_nissim(CORPUS / f"{split}.tsv", folder, Vocab())
    names = {doc.user_data["id"] for doc in docs}
    assert names and names <= {path.stem for path in split_files(folder, split)}
