import pandas
import pytest
import spacy

from spacy_lfis import dialogue, mention_table, predicate_table, status_table

TEXT = "Ada wrote a long letter. The man who met her smiled. She mailed it to Bo and Cy."


@pytest.fixture(scope="module")
def nlp():
    """With the rules, whose phrases and labels no retraining changes."""
    pipeline = spacy.load("en_core_web_sm", exclude=["ner"])
    pipeline.add_pipe("logical_form")
    pipeline.add_pipe("information_status", config={"method": "rules"})
    return pipeline


def row(table, text):
    (found,) = table[table.text == text].to_dict("records")
    return found


def test_a_row_per_noun_phrase(nlp):
    doc = nlp(TEXT)
    table = mention_table(doc)
    spans = doc.spans["information_status"]
    assert list(table.text) == [span.text for span in spans]
    assert list(table.status) == [span.label_ for span in spans]
    assert list(table.chain) == [span._.status.chain for span in spans]
    letter = row(table, "a long letter")
    expected = {"document": 0, "sentence": 0, "start_char": 10, "end_char": 23, "head": "letter"}
    expected |= {"length": 3, "governing_verb": "write", "logical_role": "object", "variable": "x2"}
    assert letter.items() >= expected.items()


@pytest.mark.parametrize(
    ("text", "phrase", "verb", "role"),
    [
        (TEXT, "The man who met her", "smile", "subject"),
        (TEXT, "Cy", "mail", "oblique"),
        ("The thief was arrested by the police.", "The thief", "arrest", "object"),
        ("Smiling, she waved.", "she", "wave", "subject"),
        ("John gave Mary the book.", "Mary", "give", "indirect_object"),
    ],
)
def test_the_governing_verb_and_the_logical_role(nlp, text, phrase, verb, role):
    found = row(mention_table(nlp(text)), phrase)
    assert (found["governing_verb"], found["logical_role"]) == (verb, role)


def test_antecedent_and_distance(nlp):
    table = mention_table(nlp("The farmer left. Rain fell. We thanked the farmer."))
    again = row(table, "the farmer")
    assert (again["antecedent"], again["antecedent_end_char"]) == ("The farmer", 10)
    assert again["distance"] == 2
    assert pandas.isna(row(table, "The farmer")["distance"])


def test_turns_and_speakers(nlp):
    table = mention_table(dialogue(nlp, [("Ann", "I sold it."), ("Bo", "You did?")]))
    assert [(row(table, text)["turn"], row(table, text)["speaker"]) for text in ("I", "You")] == [
        (0, "Ann"),
        (1, "Bo"),
    ]


def test_a_row_per_predicate(nlp):
    doc = nlp("The driver did not stop the engine.")
    table = predicate_table(doc)
    assert " ".join(table.predicate) == str(doc._.logical_forms[0])
    verb = row(table, "stop")
    assert (verb["subject"], verb["object"], verb["negated"]) == ("The driver", "the engine", True)


def test_status_shares(nlp):
    named = nlp("I bought a house.")
    named.user_data["id"] = "house"
    table = status_table([named, nlp("")])
    assert list(table.document) == ["house", 1]
    assert list(table.loc[0, ["words", "mentions", "old", "new", "old_share"]]) == [4, 2, 1, 1, 0.5]
    assert table.mentions[1] == 0 and pandas.isna(table.old_share[1])


@pytest.mark.parametrize("make", [mention_table, predicate_table, status_table])
def test_an_empty_table_has_the_same_columns(nlp, make):
    full = make(nlp(TEXT))
    for empty in (make([]), make(nlp("")), make(nlp(" \n"))):
        assert list(empty.columns) == list(full.columns)
        assert list(empty.dtypes[1:]) == list(full.dtypes[1:])


@pytest.mark.parametrize("make", [mention_table, predicate_table, status_table])
def test_the_error_says_what_is_needed(parser, make):
    for wrong in (TEXT, parser(TEXT), spacy.blank("en")(TEXT)):
        with pytest.raises((TypeError, ValueError), match=r"parsed Doc.*add_pipe"):
            make(wrong)


def test_status_alone_under_another_key(parser):
    blank = spacy.blank("en", vocab=parser.vocab)
    blank.add_pipe("information_status", config={"spans_key": "nps"})
    table = mention_table(blank(parser("It rained. A fox slept.")), spans_key="nps")
    assert row(table, "A fox")["sentence"] == 1
    assert table.variable.isna().all()
