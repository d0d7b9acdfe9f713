"""Negation, contractions and perfects: a denial must never come out as a claim."""

import pytest
from spacy.tokens import Doc

from tests.trees import COMPONENT, stored_form
from tests.wellformed import problems


@pytest.mark.parametrize(
    ("tagged", "tree"),
    [
        ("She/PRP did/VBD n't/RB get/VB invited/VBN", "nsubjpass>5 aux>5 neg>4 auxpass>5 ROOT"),
        ("Rex/NNP did/VBD not/RB bark/VB", "nsubj>4 aux>4 neg>2 ROOT"),
        ("It/PRP has/VBZ never/RB been/VBN fed/VBN", "nsubjpass>5 aux>5 advmod>4 auxpass>5 ROOT"),
        ("We/PRP do/VBP n't/RB have/VB to/TO go/VB", "nsubj>4 aux>4 neg>2 ROOT aux>6 xcomp>4"),
        ("Ann/NNP didn't/VBD lock/VB it/PRP", "nsubj>3 aux>3 ROOT obj>3"),
        ("It/PRP isn't/VBZ red/JJ", "nsubj>3 cop>3 ROOT"),
    ],
)
def test_not_anywhere_in_the_verb_group(tagged, tree):
    (event,) = stored_form(tagged, tree).events
    assert event.negated


def test_not_after_a_line_break(former):
    (form,) = former("The dog did\nnot bark.")._.logical_forms
    assert [(event.name, event.negated) for event in form.events] == [("bark", True)]


@pytest.mark.parametrize(
    ("words", "expected", "negated", "modal"),
    [
        ("Ann didn't lock the shed", "lock:v_(e1, x1, x2) shed:n_(x2)", True, None),
        ("Ann didn’t lock the shed .", "lock:v_(e1, x1, x2) shed:n_(x2)", True, None),
        ("We can't swim .", "we(x1) swim:v_(e1, x1)", True, "can"),
        ("Ann cannot swim .", "Ann:n_(x1) swim:v_(e1, x1)", True, "can"),
        ("Bo won't sign the form .", "(x1) sign:v_(e1, x1, x2) form:n_(x2)", True, "will"),
        ("It isn't red .", "it(x1) be:v_(e1, x1) red:a_(x1)", True, None),
        ("I'm not happy .", "I(x1) be:v_(e1, x1) happy:a_(x1)", True, None),
        ("Don't touch the stove .", "touch:v_(e1, x2, x1) stove:n_(x1)", True, None),
        ("The dog doesn't bark .", "dog:n_(x1) bark:v_(e1, x1)", True, None),
        ("Didn't you lock it ?", "you(x1) lock:v_(e1, x1, x2) it(x2)", True, None),
        ("I dont like it", "I(x1) like:v_(e1, x1, x2) it(x2)", True, None),
        ("Ann's dog wasn't fed .", "'s(x2, x1) dog:n_(x2) feed:v_(e1, x3, x2)", True, None),
        ("She's sold the car .", "she(x1) sell:v_(e1, x1, x2) car:n_(x2)", False, None),
        ("They've left .", "they(x1) leave:v_(e1, x1)", False, None),
        ("I'll call you .", "I(x1) call:v_(e1, x1, x2) you(x2)", False, "will"),
    ],
)
def test_contraction_given_as_one_token(parser, words, expected, negated, modal):
    (form,) = COMPONENT(parser(Doc(parser.vocab, words=words.split())))._.logical_forms
    (event,) = form.events
    assert str(form).endswith(expected)
    assert (event.negated, event.modal) == (negated, modal)
    assert problems(form) == []


@pytest.mark.parametrize(
    ("rest", "tree", "voice"),
    [
        ("sold/VBN the/DT car/NN", "ROOT det>5 dobj>3", "active"),
        ("got/VBN black/JJ hair/NN", "ROOT amod>5 dobj>3", "active"),
        ("been/VBN a/DT friend/NN", "ROOT det>5 attr>3", "active"),
        ("arrived/VBN", "ROOT", "active"),
        ("decided/VBN to/TO go/VB", "ROOT aux>5 xcomp>3", "active"),
        ("said/VBN it/PRP rains/VBZ", "ROOT nsubj>5 ccomp>3", "active"),
        ("allowed/VBN to/TO go/VB", "ROOT aux>5 xcomp>3", "passive"),
        ("called/VBN Bo/NNP", "ROOT oprd>3", "passive"),
        ("admired/VBN", "ROOT", "passive"),
        ("followed/VBN by/IN us/PRP", "ROOT agent>3 pobj>4", "passive"),
    ],
)
def test_s_before_a_participle(rest, tree, voice):
    form = stored_form(f"He/PRP~ 's/VBZ {rest}", f"nsubjpass>3 auxpass>3 {tree}")
    event = form.events[0]
    assert event.voice == voice
    assert (event.subject == "x1") == (voice == "active")


def test_d_before_a_participle_is_had():
    (event,) = stored_form("She/PRP~ 'd/MD left/VBN", "nsubj>3 aux>3 ROOT").events
    assert (event.modal, event.tense, event.asserted) == (None, "past", True)
