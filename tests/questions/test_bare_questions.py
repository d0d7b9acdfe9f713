import pytest

from spacy_lfis.questions.reading.bare import read_bare_question


@pytest.mark.parametrize(
    ("question", "form"),
    [
        ("Who left?", "who(x1) leave:v_(e1, x1)"),
        ("Who has something?", "who(x1) have:v_(e1, x1, x2) something(x2)"),
        ("What did it spark?", "what(x1) it(x2) spark:v_(e1, x2, x1)"),
        ("What did she found?", "what(x1) she(x2) found:v_(e1, x2, x1)"),
        ("What was set up?", "what(x1) set_up:v_(e1, x0, x1)"),
        ("Who was it sold by?", "who(x1) it(x2) sell:v_(e1, x1, x2) by(e1, x1)"),
        ("What was he given?", "what(x1) he(x2) give:v_(e1, x0, x1, x2)"),
        ("Who did she tell something?", "who(x1) she(x2) tell:v_(e1, x2, x3, x1) something(x3)"),
        ("What did we run out of?", "what(x1) we(x2) run:v_(e1, x2; x1) out_of(e1, x1)"),
        ("What did he try to do?", "what(x1) he(x2) try:v_(e1, x2, e2) do:v_(e2, x2, x1)"),
        ("why is someone hiding", "why:r_(e1) someone(x1) hide:v_(e1, x1)"),
    ],
)
def test_forms(question, form):
    assert str(read_bare_question(question)) == form


@pytest.mark.parametrize(
    ("question", "marks"),
    [
        ("Who won't leave?", (True, "will", "future", "active")),
        ("What might not have been sold?", (True, "might", "present", "passive")),
        ("What was being sold?", (False, None, "past", "passive")),
        ("Who is going to leave?", (False, "be_going_to", "future", "active")),
        ("Who sings?", (False, None, "present", "active")),
    ],
)
def test_auxiliaries(question, marks):
    (event,) = read_bare_question(question).events
    assert (event.negated, event.modal, event.tense, event.voice) == marks


@pytest.mark.parametrize(
    "question",
    ["What is love?", "Who is Browning?", "Who has cats?", "Where is it?", "What dogs barked?"],
)
def test_other_questions_are_left_to_the_parser(question):
    assert read_bare_question(question) is None
