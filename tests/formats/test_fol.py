import pytest
import spacy
import z3
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc

import spacy_lfis
from spacy_lfis import from_senseval, to_fol
from spacy_lfis.entailment.formulas import constant, escape
from spacy_lfis.formats.forms.fol import document_block

Expression = pytest.importorskip("nltk.sem").Expression
logic = pytest.importorskip("nltk.sem.logic")
THING = z3.DeclareSort("Thing")


def as_z3(formula):
    """What NLTK read from the string, for a prover that is quick and sound."""
    if isinstance(formula, logic.QuantifiedExpression):
        bind = z3.ForAll if isinstance(formula, logic.AllExpression) else z3.Exists
        return bind([z3.Const(str(formula.variable), THING)], as_z3(formula.term))
    if isinstance(formula, logic.NegatedExpression):
        return z3.Not(as_z3(formula.term))
    if isinstance(formula, logic.EqualityExpression):
        return z3.Const(str(formula.first), THING) == z3.Const(str(formula.second), THING)
    if isinstance(formula, logic.BooleanExpression):
        join = {"&": z3.And, "|": z3.Or, "->": z3.Implies}[formula.getOp()]
        return join(as_z3(formula.first), as_z3(formula.second))
    args = [z3.Const(str(arg), THING) for arg in formula.args]
    return z3.Function(str(formula.pred), *[THING] * len(args), z3.BoolSort())(*args)


def proves(premises, goal):
    solver = z3.SimpleSolver()
    solver.add(*(as_z3(Expression.fromstring(text)) for text in (*premises, f"-{goal}")))
    result = solver.check()
    assert result != z3.unknown
    return result == z3.unsat


@pytest.fixture(scope="module")
def entails(nlp):
    def prove(premises, conclusion):
        (goal,) = map(to_fol, nlp(conclusion)._.logical_forms)
        return proves(map(to_fol, nlp(premises)._.logical_forms), goal)

    return prove


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("The police arrested the thief.", "The thief was arrested by the police."),
        ("She thanked him.", "He was thanked by her."),
        ("Ada did not buy a car.", "Ada bought no car."),
        ("Ada never sings.", "Ada does not sing."),
        ("Ada did not sing or dance.", "Ada neither sang nor danced."),
    ],
)
def test_equivalent_sentences(entails, one, other):
    assert entails(one, other)
    assert entails(other, one)


@pytest.mark.parametrize(
    ("premises", "conclusion"),
    [
        ("The police arrested the thief.", "The thief was arrested."),
        ("Ada painted the red gate in Rome.", "Ada painted a gate."),
        ("Ada painted the garden gate.", "Ada painted a gate."),
        ("Ada and John sang.", "John sang."),
        ("Ada and John did not sing.", "John did not sing."),
        ("Neither Ada nor John sang.", "John did not sing."),
        ("Ada sang.", "Ada or John sang."),
        ("Ada sang or John danced. Ada did not sing.", "John danced."),
        ("Ada did not meet John or Mary.", "Ada did not meet Mary."),
        ("No student or teacher sang.", "No teacher sang."),
        ("Ada bought a red hat.", "Ada bought a red or blue hat."),
        ("If Ada sang, John danced. Ada sang.", "John danced."),
        ("If Ada sang, John danced. John did not dance.", "Ada did not sing."),
        ("Ada will leave unless John calls. John does not call.", "Ada will leave."),
        ("Every man is mortal. Socrates is a man.", "Socrates is mortal."),
        ("No man sang. John is a man.", "John did not sing."),
        ("Every man who sings is happy. John is a man. John sings.", "John is happy."),
        ("If the valve opens, the pump stops. The valve opens.", "The pump stops."),
        ("The dog barked.", "A dog barked."),
        ("Ada did not know that John left.", "John left."),
        ("Ada did not leave because John sang.", "John sang."),
        ("Ada managed to escape.", "Ada escaped."),
    ],
)
def test_entailments_that_go_one_way(entails, premises, conclusion):
    assert entails(premises, conclusion)
    if premises.count(".") == 1:
        assert not entails(conclusion, premises)


@pytest.mark.parametrize(
    ("premises", "conclusion"),
    [
        ("The clerk did not ignore the advice.", "The clerk ignored the advice."),
        ("The police arrested the thief.", "The thief arrested the police."),
        ("The red car stopped. The blue car did not stop.", "Ada sang."),
        ("Ada likes tea but not coffee.", "Ada likes coffee."),
        ("No dog barked.", "A dog barked."),
        ("Not every dog barked.", "No dog barked."),
        ("Some cars were not sold.", "No cars were sold."),
        ("Ada is not proud.", "Ada is proud."),
        ("Ada is not a nurse.", "Ada is a nurse."),
        ("The door was open.", "The door is open."),
        ("Ada might be proud. Ada is tall.", "Ada is proud."),
        ("Ada or John sang.", "John sang."),
        ("Ada or John did not sing.", "John did not sing."),
        ("If Ada sang, John danced.", "John danced."),
        ("If Ada sang, John danced. John danced.", "Ada sang."),
        ("Ada said that John left.", "John left."),
        ("Ada said that John did not leave.", "John did not leave."),
        ("Ada said that John did not leave.", "Ada said that John left."),
        ("Ada may leave.", "Ada leaves."),
        ("Ada does not have to leave.", "Ada must not leave."),
        ("Did Ada leave?", "Ada left."),
        ("Ada left with no money.", "Ada did not leave."),
        ("The baker and the tailor are partners.", "The baker is a partner."),
        ("Ada left in May 1990. John left in May 1950.", "Ada left in May 1950."),
        ("Ada is taller than Bo and older than Cy.", "Ada is taller than Cy."),
        ("Ada is fond of cats and afraid of dogs.", "Ada is fond of dogs."),
        ("Ada is a tall nurse.", "Ada is the tallest nurse."),
        ("Fewer than three dogs barked.", "Three dogs barked."),
        ("Zero cats purred.", "A cat purred."),
        ("He is an alleged thief.", "He is a thief."),
        ("Ada must not eat red apples.", "Ada must not eat apples."),
        ("Ada left without a red hat.", "Ada left without a hat."),
    ],
)
def test_what_does_not_follow(entails, premises, conclusion):
    assert not entails(premises, conclusion)


def test_questions_as_goals(nlp):
    texts = "Ada read a book.", "Which book did Ada read?", "Did Ada read a book?"
    fact, which, whether = (nlp(text)._.logical_forms[0] for text in texts)
    assert to_fol(which) != to_fol(whether)
    assert [str(v) for v in Expression.fromstring(to_fol(which, query=True)).free()] == ["x0"]
    assert proves([to_fol(fact)], f"exists x0.({to_fol(which, query=True)})")
    assert proves([to_fol(fact)], to_fol(whether, query=True))
    assert not proves([to_fol(whether)], to_fol(fact))


def test_there_is_no_one_contradicts_someone(entails):
    assert entails("A girl is playing a flute.", "There is a girl playing a flute.")
    assert entails("There is no girl playing a flute.", "No girl is playing a flute.")


def test_details_keep_voice_determiner_and_number(nlp):
    (form,) = nlp("The cars were sold.")._.logical_forms
    formula = to_fol(form, details=True)
    for atom in ("voice(e1,passive)", "determiner(the_car,the_)", "number(the_car,plural_)"):
        assert atom in formula


def test_a_document_joins_its_sentences(nlp):
    doc = nlp("Ada wrote a letter. She mailed it. Her dog barked.")
    assert not Expression.fromstring(to_fol(doc)).free()
    lines = document_block(doc, 3, "a b.txt").splitlines()
    assert "(d3_s2_x1 = Ada)" in lines
    assert "(d3_s2_x2 = d3_s1_x2)" in lines
    assert any(line.startswith("owned_by(d3_s3_x1,") for line in lines)
    assert all(not Expression.fromstring(line).free() for line in lines)


@pytest.mark.parametrize(("link", "dep"), [("or", "conj"), ("and", "conj"), ("of", "pobj")])
def test_a_very_long_sentence_stays_within_what_nltk_reads(link, dep):
    words, tags, deps, heads = ["See", "dogs"], ["VB", "NNS"], ["ROOT", "dobj"], [0, 0]
    for last in range(1, 600, 2):
        words += [link, "dogs"]
        tags += ["IN" if link == "of" else "CC", "NNS"]
        deps += ["prep" if link == "of" else "cc", dep]
        heads += [last, last + 1 if link == "of" else last]
    doc = BLANK(Doc(BLANK.vocab, words, tags=tags, heads=heads, deps=deps))
    formula = to_fol(doc._.logical_forms[0])
    assert formula.startswith("worded(") if link == "of" else formula.count("dog_n") == 301
    assert not Expression.fromstring(formula).free()


def test_a_denied_present_event_is_not_written_as_nltks_not(nlp):
    formula = to_fol(nlp("Ada sings because she does not dance."))
    assert "not_present" in formula
    assert not Expression.fromstring(formula).free()


def test_a_form_with_no_predicates_is_true(nlp):
    assert to_fol(nlp("")) == to_fol(from_senseval("")) == "all x.(x = x)"


def test_what_cannot_be_translated_is_refused_with_advice():
    with pytest.raises(TypeError, match="parsed Doc"):
        to_fol("A fox dug a den.")
    with pytest.raises(ValueError, match="drops negation"):
        to_fol(from_senseval("dog:n_(x1) bark:v_(e1, x1)"))


@given(st.sampled_from(["all", "and", "not", "I", "B12", "x1", "3.5"]) | st.text(min_size=1))
def test_any_word_is_one_symbol(word):
    name = constant(f"A{word}")
    formula = Expression.fromstring(f"{escape(word)}_n({name})")
    assert [str(c) for c in formula.constants()] == [name]
    assert not formula.free()


WORDS = [
    *[("dog", "NN", dep) for dep in ("nsubj", "dobj", "pobj", "conj", "compound", "attr", "appos")],
    *[("see", "VBD", dep) for dep in ("ccomp", "xcomp", "advcl", "relcl", "conj", "csubj")],
    *[("is", "VBZ", "conj"), ("is", "VBZ", "advcl"), ("red", "JJ", "acomp"), ("red", "JJ", "conj")],
    *[("no", "DT", "det"), ("every", "DT", "det"), ("not", "RB", "neg"), ("must", "MD", "aux")],
    *[("or", "CC", "cc"), ("and", "CC", "cc"), ("if", "IN", "mark"), ("in", "IN", "prep")],
    *[("Ada", "NNP", "nsubj"), ("himself", "PRP", "dobj"), ("nobody", "NN", "nsubj")],
]
BLANK = spacy.blank("en")
BLANK.add_pipe("logical_form")


@st.composite
def random_docs(draw):
    rows = draw(st.lists(st.sampled_from(WORDS), min_size=2, max_size=14))
    order = draw(st.permutations(range(len(rows))))
    words, tags, deps = map(list, zip(*rows, strict=True))
    heads = list(range(len(rows)))
    deps[order[0]] = "ROOT"
    for count, word in enumerate(order[1:], start=1):
        heads[word] = order[draw(st.integers(0, count - 1))]
    return BLANK(Doc(BLANK.vocab, words, tags=tags, heads=heads, deps=deps))


@settings(max_examples=400)
@given(random_docs(), st.booleans())
def test_any_tree_gives_a_closed_formula(doc, details):
    for form in doc._.logical_forms:
        assert not Expression.fromstring(to_fol(form, details=details)).free()


@settings(max_examples=60)
@given(random_docs(), random_docs())
def test_any_two_trees_get_a_verdict(premises, hypothesis):
    assume(any(form.predicates for form in hypothesis._.logical_forms))
    verdict = spacy_lfis.entails(premises, hypothesis, limit=10_000)
    assert (verdict.label == "unknown") == bool(verdict.reason)
