import pytest
import spacy
from spacy.tokens import DocBin, Span

from spacy_lfis.corpora.labelled import create_corpus, find_files, read_labelled
from spacy_lfis.scoring.gold import read_gold

KEY = "information_status"


@pytest.fixture(scope="module")
def blank():
    return spacy.blank("en")


def write(path, *words):
    rows = (f"{n}\t{w}" + "\t_" * 7 + f"\t{misc}\n" for n, (w, misc) in enumerate(words, start=1))
    path.write_text("".join(rows))
    return path


def test_nested_mentions_chains_bridges_and_names(tmp_path, blank):
    path = write(
        tmp_path / "a.conllu",
        ("Jean-Luc", "Entity=(1-person-new-s-cf1-1-coref-Jean-Luc_%28actor%29)"),
        ("his", "Entity=(2-place-undefined-n-cf2-2-sgl(1-person-giv:act-s-cf1-1-ana)"),
        ("house", "Entity=2)"),
        ("door", "Bridge=2<3|Entity=(3-object-acc:inf-n-cf3-1-sgl)"),
    )
    (doc,) = read_labelled(path, blank.vocab)
    (stored,) = DocBin(docs=[doc]).get_docs(blank.vocab)
    assert [
        (doc.text[m.start : m.end], m.label, m.subtype, m.chain, m.entity_type, m.antecedents)
        for m in read_gold(stored, KEY)
    ] == [
        ("Jean-Luc", "new", None, 1, "person", ()),
        ("his house", "undefined", None, 2, "place", ()),
        ("his", "old", "act", 1, "person", ()),
        ("door", "mediated", "inf", 3, "object", ((9, 18),)),
    ]


@pytest.mark.parametrize(
    ("misc", "message"),
    [
        ("Entity=7)", "line 2: entity 7 closes but is not open"),
        ("Entity=(7-person-new", "line 2: entity 7 never closes"),
        ("Entity=(7-person-fresh)", "line 2: 'fresh' is not a status"),
        ("_", "has no mentions"),
    ],
)
def test_bad_annotation_is_named(tmp_path, blank, misc, message):
    with pytest.raises(ValueError, match=message):
        read_labelled(write(tmp_path / "a.conllu", ("a", "_"), ("b", misc)), blank.vocab)


def test_a_spacy_file_gives_unparsed_examples(tmp_path, parser):
    doc = parser("A fox slept. It woke.")
    doc.spans["mine"] = [Span(doc, 0, 2, "new", span_id="f"), Span(doc, 4, 5, "giv", span_id="f")]
    DocBin(docs=[doc]).to_disk(tmp_path / "a.spacy")
    (example,) = create_corpus(tmp_path, spans_key="mine")(parser)
    fox, it = read_gold(example.reference, "mine")
    assert (fox.label, it.label, fox.chain) == ("new", "old", it.chain)
    assert not example.predicted.has_annotation("DEP")
    assert len(list(example.predicted.sents)) == 2
    with pytest.raises(ValueError, match=r"Its groups: \['mine'\]"):
        read_labelled(tmp_path / "a.spacy", parser.vocab)


def test_the_components_own_output_keeps_its_chains(nlp):
    ada, letter, she = read_gold(nlp("Ada wrote a letter. She left."), KEY)
    assert ada.chain == she.chain != letter.chain


def test_a_file_that_is_no_docbin(tmp_path, blank):
    (tmp_path / "a.spacy").write_text("hello")
    with pytest.raises(ValueError, match="not a DocBin"):
        read_labelled(tmp_path / "a.spacy", blank.vocab)


def test_genres_choose_files(tmp_path):
    for name in ("news_a", "bio_b", "essay_c"):
        (tmp_path / f"GUM_{name}.conllu").touch()
    assert [p.stem for p in find_files(tmp_path, genres="news, bio")] == ["GUM_bio_b", "GUM_news_a"]
    with pytest.raises(ValueError, match=r"no genre 'poetry'\. It has: bio, essay, news"):
        find_files(tmp_path, genres="poetry")


@pytest.mark.parametrize(
    ("header", "miscs", "expected"),
    [
        (
            "entity-GRP-infstat",
            ["(person-1-new)", "(person-2-giv)"],
            [(0, "new", 1), (2, "old", 2)],
        ),
        ("eid-etype-head-other", ["(e1-animal-1-infstat:new,link:coref)"], [(0, "new", 1)]),
        (
            "eid-etype-head-infstat",
            ["(e1[1/2]-x-2-new)", "", "(e1[2/2]-x-2-new", "e1[2/2])", "(e1-x-1-giv:act)"],
            [(4, "new", 1), (8, "old", 1)],
        ),
    ],
)
def test_the_header_names_the_fields_for_all_documents(tmp_path, blank, header, miscs, expected):
    path = write(tmp_path / "a.conllu", *(("w", f"Entity={m}" if m else "_") for m in miscs))
    rows = path.read_text()
    path.write_text(f"# newdoc id = a\n# global.Entity = {header}\n{rows}\n# newdoc id = b\n{rows}")
    first, second = (
        [(m.start, m.label, m.chain) for m in read_gold(doc, KEY)]
        for doc in read_labelled(path, blank.vocab)
    )
    assert first == second == expected
