import pandas
import pytest
import spacy

import spacy_lfis
from spacy_lfis.doc.turn_storage import TurnDetails, put_details


@pytest.fixture(scope="module")
def rows(parser):
    """With the rules' phrases, which no retraining changes."""
    components = spacy.blank("en", vocab=parser.vocab)
    components.add_pipe("logical_form")
    components.add_pipe("information_status", config={"method": "rules"})

    def rows(text):
        table = spacy_lfis.mention_table(components(parser(text))).set_index("text")
        return table.astype(object).where(table.notna(), None)

    return rows


@pytest.mark.parametrize(
    ("text", "phrase", "expected"),
    [
        ("She gave a book to the child.", "the child", ["oblique", "e1", "to", "active"]),
        ("She gave the child a book.", "the child", ["indirect_object", "e1", None, "active"]),
        ("She sent it to Bo and Cy.", "Cy", ["oblique", "e1", "to", "active"]),
        ("The mice were eaten by owls.", "owls", ["subject", "e1", "by", "passive"]),
        ("I ate soup because you ate rice.", "rice", ["object", "e2", None, "active"]),
        ("She bought a jar of olives.", "olives", [None, None, "of", None]),
    ],
)
def test_the_slot(rows, text, phrase, expected):
    columns = ["logical_role", "event", "preposition", "voice"]
    assert list(rows(text).loc[phrase, columns]) == expected


@pytest.mark.parametrize(
    ("text", "phrase", "expected"),
    [
        ("We saw the children.", "We", [1, "plural", "human", "definite"]),
        ("We saw the children.", "the children", [3, "plural", "human", "definite"]),
        ("You fed a horse.", "You", [2, None, "human", "definite"]),
        ("You fed a horse.", "a horse", [3, "singular", "animate", "indefinite"]),
        ("Someone took my keys.", "Someone", [3, "singular", "human", "indefinite"]),
        ("Someone took my keys.", "my keys", [3, "plural", "inanimate", "definite"]),
        ("Ann and I left Paris.", "Ann and I", [1, "plural", "human", "definite"]),
        ("Ann and I left Paris.", "Paris", [3, "singular", "inanimate", "definite"]),
        ("People drink water.", "People", [3, "plural", "human", "indefinite"]),
        ("They closed the mine.", "the mine", [3, "singular", "inanimate", "definite"]),
    ],
)
def test_the_traits(rows, text, phrase, expected):
    columns = ["person", "number", "animacy", "definiteness"]
    assert list(rows(text).loc[phrase, columns]) == expected


def test_chains_and_contexts(story):
    table = spacy_lfis.mention_table(story)
    assert list(table.antecedent_mention.fillna(-1)) == [-1, -1, 1, 0, 2, -1, 1, 5, 3]
    assert list(table.previous_mentions) == [0, 0, 0, 1, 1, 0, 1, 1, 2]
    assert list(table.next_mentions) == [2, 1, 1, 1, 0, 1, 0, 0, 0]
    she, it = table.iloc[3], table.iloc[4]
    assert (she.distance_words, she.left_context) == (7, "Ada bought a house. The door was red.")
    assert table.right_context[0] == "bought a house. The door was red. She painted it."
    assert (it.animacy, table.relation[2], table.head_lemma[2]) == ("inanimate", "part", "door")


def test_mentions_join_their_verbs(story):
    mentions, predicates = spacy_lfis.mention_table(story), spacy_lfis.predicate_table(story)
    keys = ["document", "sentence", "event"]
    joined = mentions.merge(predicates.dropna(subset="event"), on=keys, validate="many_to_one")
    assert list(joined.governing_verb) == list(joined["name"]) and len(joined) == 9


@pytest.mark.parametrize("make", [spacy_lfis.mention_table, spacy_lfis.predicate_table])
def test_times_and_metadata(story, make):
    story.spans["turns"] = [story.char_span(0, 19, "Ann"), story.char_span(20, 37)]
    put_details(story.spans["turns"][0], TurnDetails(1.5, 3.0, {"age": 30, "text": "typed"}))
    story.user_data["fields"] = {"site": "Leeds"}
    table = make(story)
    columns = ["turn_start", "turn_end", "age", "input_text", "site"]
    assert list(table.loc[0, columns]) == [1.5, 3.0, 30, "typed", "Leeds"]
    second = table[table.turn == 1].iloc[0]
    assert pandas.isna(second.speaker) and pandas.isna(second.age) and second.site == "Leeds"


def test_the_offset_from_the_verb(rows):
    found = rows("Ann never gave the old nurse a jar of olives.")
    assert found.verb_offset.to_dict() == {
        "Ann": -2,
        "the old nurse": 1,
        "a jar of olives": 4,
        "olives": None,
    }
