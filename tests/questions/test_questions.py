"""Each line of ``data/questions.txt`` is a question about the text above it."""

import gc
import weakref
from functools import cache
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin

from spacy_lfis.errors import LfisTypeError, LfisValueError
from spacy_lfis.questions import index
from spacy_lfis.questions.answers import ask
from tests.trees import read_blocks

CASES = [
    pytest.param(text, *line.split(" => "), id=f"{text[:50]} {line}")
    for text, *lines in read_blocks(Path(__file__).parent / "data" / "questions.txt")
    for line in lines
]


@pytest.fixture(scope="module")
def read(own):
    return cache(own)


@pytest.mark.parametrize(("text", "question", "expected"), CASES)
def test_first_answer(read, text, question, expected):
    answers = ask(read(text), read(question))
    assert (answers[0].text if answers else "-") == expected


def test_an_answer_cites_its_document_sentence_and_offsets(read):
    docs = [read("It rained."), read("Ada sold her bike in May. She bought a scooter.")]
    (answer,) = ask(iter(docs), read("Who bought a scooter?"))
    assert (answer.document, answer.doc) == (1, docs[1])
    assert answer.sentence.text == "She bought a scooter."
    assert docs[1].text[answer.start_char : answer.end_char] == answer.text == "Ada"


def test_a_full_match_comes_before_a_partial_one(read):
    doc = read("Bo painted the fence. Lena painted the old fence with a roller.")
    question = read("Who painted the old fence?")
    full, partial = ask(doc, question, min_score=0)
    assert (full.text, partial.text) == ("Lena", "Bo")
    assert full.score > partial.score
    assert ask(doc, question, min_score=full.score) == [full]


def test_a_text_that_contradicts_itself_gives_both_answers(read):
    answers = ask([read("Ada sold it."), read("Ada did not sell it.")], read("Did Ada sell it?"))
    assert [(answer.document, answer.text) for answer in answers] == [(0, "yes"), (1, "no")]


@pytest.mark.parametrize("question", ["Who sold the bike", "who sold the bike?", "Who sold it."])
def test_a_question_needs_no_capital_or_mark(read, question):
    assert ask(read("Ada sold the bike."), read(question))[0].text == "Ada"


@pytest.mark.parametrize(
    ("question", "message"),
    [
        ("Ada sold the bike.", "is not a question"),
        ("When Ada left, Bo cried.", "is not a question"),
        ("What she wrote surprised us.", "is not a question"),
        ("Sell the bike", "is not a question"),
        ("", "is empty"),
        (" ? ", "is empty"),
        ("Who left? Who stayed?", "several questions"),
        ("Ada left. " * 80, "Pass the text first"),
    ],
    ids=lambda value: value[:30],
)
def test_what_is_no_question_is_refused(read, question, message):
    with pytest.raises(LfisValueError, match=message):
        ask(read("Ada sold the bike."), read(question))


def test_docs_without_forms_and_strings_are_refused(read, parser):
    text, question = "Ada sold the bike.", "Who sold the bike?"
    for arguments in [(parser(text), read(question)), (read(text), parser(question))]:
        with pytest.raises(LfisValueError, match="no logical forms"):
            ask(*arguments)
    with pytest.raises(LfisTypeError, match=r"nlp\(question\)"):
        ask(read(text), question)
    with pytest.raises(LfisTypeError, match="Doc is needed"):
        ask(text, read(question))


def test_forms_alone_answer_but_follow_no_pronoun(own, read):
    doc = own("Ada sold her bike. She bought a scooter.", disable=["information_status"])
    assert ask(doc, read("Who bought a scooter?"))[0].text == "She"


def test_another_parser_s_docs_answer(nlp):
    doc = nlp("Ada sold her bike in May. She bought a scooter.")
    assert ask(doc, nlp("Who bought a scooter?"))[0].text == "Ada"


def test_an_empty_doc_says_nothing(read):
    assert ask(read(""), read("Who sold the bike?")) == ask([], read("Who left?")) == []


def test_stored_docs_answer(nlp, read):
    stored = DocBin(docs=[read("Ada came. She sold the bike.")], store_user_data=True).to_bytes()
    docs = DocBin().from_bytes(stored).get_docs(nlp.vocab)
    assert ask(docs, read("Who sold the bike?"))[0].text == "Ada"


def test_a_question_reads_only_the_sentences_that_have_its_words(read, monkeypatch):
    doc = Doc.from_docs([read("The dog barked.")] * 300 + [read("Ada sold the bike.")])
    built, matcher = [], index.Matcher
    monkeypatch.setattr(index, "Matcher", lambda graph: built.append(graph) or matcher(graph))
    assert ask(doc, read("Who sold the bike?"))[0].text == "Ada"
    assert [graph.form.text for graph in built] == ["Ada sold the bike."]


def test_every_sentence_can_be_found(read):
    doc = Doc.from_docs([read("Ada did not sell the car.")] * 250 + [read("Ada sold a bike.")])
    assert [answer.text for answer in ask(doc, read("What did Ada sell?"))] == ["a bike"]


def test_one_complete_answer_does_not_hide_another(read):
    doc = read("Nina Holt sold a bike. The plumber sold a bike, and his son sold a kite.")
    answers = ask(doc, read("Who sold something?"))
    assert {answer.text for answer in answers} == {"Nina Holt", "The plumber", "his son"}


@pytest.mark.parametrize(
    "text",
    [
        "Ada sold the bike.",
        "Ada died before she sold the bike.",
        "Ada hypothetically sold the bike.",
        "Ada failed to sell the bike.",
        "Bo prevented Ada from selling the bike.",
        "I saw that Ada sold the bike.",
        "In her dream, Ada sold the bike.",
        "Ada never didn't sell the bike.",
        "Ada did not forget to sell the bike.",
    ],
)
def test_answers_agree_with_the_event_s_factuality(read, text):
    doc = read(text)
    (event,) = [event for event in doc._.logical_forms[0].events if event.name == "sell"]
    verdicts = [answer.text for answer in ask(doc, read("Did Ada sell the bike?"))]
    things = [answer.text for answer in ask(doc, read("What did Ada sell?"))]
    assert verdicts == {"fact": ["yes"], "denied": ["no"], "open": []}[event.factuality]
    assert things == (["the bike"] if event.factuality == "fact" else [])


def test_the_index_is_kept_until_the_doc_changes_or_dies(nlp, read):
    doc = nlp("Ada sold the bike.")
    ask(doc, read("Who sold the bike?"))
    first = index.index_of(doc)
    assert index.index_of(doc) is first
    assert index.index_of(nlp.get_pipe("logical_form")(doc)) is not first
    gone = weakref.ref(doc)
    del doc
    gc.collect()
    assert gone() is None


_WORDS = (
    "who what which whose when where why how many much did is was not never Ada Bo it someone the "
    "a no dog bike May 1990 three sold sell said selling red taller than and or that to in of ,"
).split()


@settings(max_examples=30)
@given(*[st.lists(st.sampled_from(_WORDS), min_size=1, max_size=12).map(" ".join)] * 2)
def test_any_words_give_answers_that_stand_in_the_text(own, text, question):
    doc = own(f"{text}. {question}.")
    assume(any(map(str.isalnum, question)))
    for answer in ask(doc, own(f"{question}?"), min_score=0.1):
        assert answer.text in ("yes", "no", doc.text[answer.start_char : answer.end_char])
        assert answer.text and 0.1 <= answer.score <= 1


def test_the_manual_s_table_holds(read):
    page = (Path(__file__).parents[2] / "docs" / "questions.md").read_text("utf-8")
    table = page.partition("| Kind | Text | Question | Answer |\n|---|---|---|---|\n")[2]
    rows = [line.strip("| ").split(" | ")[1:] for line in table.partition("\n\n")[0].splitlines()]
    assert len(rows) > 10
    assert [[text, q, ask(read(text), read(q))[0].text] for text, q, _ in rows] == rows


def test_the_manual_s_questions_with_no_answer_have_none(read):
    page = (Path(__file__).parents[2] / "docs" / "questions.md").read_text("utf-8")
    table = page.partition("| Question with no answer |\n|---|---|---|\n")[2].partition("\n\n")[0]
    rows = [line.strip("| ").split(" | ")[1:] for line in table.splitlines()]
    assert len(rows) > 5
    assert [q for text, q in rows if ask(read(text), read(q))] == []
