from pathlib import Path

import pandas
import pytest
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import DocBin, Span

import spacy_lfis
from spacy_lfis.doc.edits import find_origins, revise
from spacy_lfis.doc.marks import Mark, in_text_order

KEY = "information_status"


def table_of(doc):
    return spacy_lfis.mention_table(doc).set_index("text")


def test_a_changed_label_counts_everywhere(story, save):
    before = spacy_lfis.to_prolog(story), spacy_lfis.to_html(story)
    span = story.spans[KEY][6]
    span.label_ = "new"
    story.spans[KEY][6] = span
    found = table_of(story)
    assert list(found.index[found.corrected]) == ["the house"]
    assert found.status["the house"] == "new" and pandas.isna(found.antecedent["the house"])
    assert found.chain["the house"] != found.chain["a house"]
    assert spacy_lfis.status_table(story).new[0] == 4
    assert spacy_lfis.to_prolog(story).count("same_as(") == before[0].count("same_as(") - 1
    assert spacy_lfis.to_html(story) != before[1]
    for format in ("jsonl", "conllu", "webanno", "spacy", "xlsx"):
        (doc,) = spacy_lfis.read(save([story], format))
        assert table_of(doc).status["the house"] == "new"


@pytest.mark.parametrize("in_place", [True, False])
def test_a_moved_boundary(story, in_place):
    span = story.spans[KEY][1]
    if in_place:
        span.start += 1
    story.spans[KEY][1] = span if in_place else Span(story, 3, 4, "new")
    found = table_of(story)
    assert list(found.loc["house", ["np_type", "determiner", "corrected"]]) == [
        "common",
        "bare",
        True,
    ]
    assert found.antecedent["the house"] == "house"
    assert found.chain["the house"] == found.chain["house"]
    assert "house" in spacy_lfis.to_html(story)


def test_added_and_deleted_spans(story):
    story.spans[KEY] = [span for span in story.spans[KEY] if span.text != "She"]
    story.spans[KEY].append(Span(story, 8, 9, "New"))
    found = table_of(story)
    assert list(found.index[2:5]) == ["The door", "red", "it"]
    assert (found.status["red"], found.antecedent["her"]) == ("new", "Ada")


def test_the_manuals_example(nlp, monkeypatch):
    monkeypatch.setattr(spacy_lfis, "load", lambda: nlp, raising=False)
    page = (Path(__file__).parents[2] / "docs" / "correcting.md").read_text("utf-8")
    names = {}
    exec(page.partition("```python\n")[2].partition("```")[0], names)
    assert table_of(names["doc"]).status.to_dict() == {"house": "new", "The door": "new"}


def test_what_is_no_edit_is_an_error(story):
    (without_statuses,) = DocBin(docs=[story]).get_docs(story.vocab)
    with pytest.raises(ValueError, match="store_user_data"):
        table_of(without_statuses)
    story.spans[KEY].append(Span(story, 8, 9, "fresh"))
    with pytest.raises(ValueError, match="'red' has the label 'fresh'"):
        table_of(story)


@given(st.data())
def test_deleting_mentions_neither_splits_nor_joins_chains(data):
    marks = []
    for n, chain in enumerate(data.draw(st.lists(st.integers(0, 3), max_size=12))):
        earlier = [mark.extent for mark in marks if mark.chain == chain]
        links = (data.draw(st.sampled_from(earlier)),) if earlier else ()
        marks.append(Mark(2 * n, 2 * n + 1, "old" if links else "new", chain, links))
    kept = [mark for mark in marks if data.draw(st.booleans())]
    revised = revise(
        marks, {mark.extent: {"status": "deleted"} for mark in marks if mark not in kept}
    )
    assert [mark.chain for mark in revised] == [mark.chain for mark in kept]
    extents = {mark.extent: mark.chain for mark in revised}
    assert all(extents[link] == mark.chain for mark in revised for link in mark.antecedents)


def test_a_moved_span_was_the_one_it_overlaps_most():
    marks = in_text_order(Mark(*extent, "new") for extent in [(0, 20), (0, 2), (30, 35)])
    origins = find_origins(marks, [(0, 12), (0, 5), (40, 45)])
    assert {new: old.extent for new, old in origins.items()} == {(0, 12): (0, 20), (0, 5): (0, 2)}
