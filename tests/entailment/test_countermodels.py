import random

import z3

from spacy_lfis.entailment.countermodels import has_model
from spacy_lfis.entailment.formulas import EQUALS, Box, Symbol, implies
from spacy_lfis.entailment.prover import Prover

P, Q, R = (Symbol(word, "n") for word in "pqr")


def fill(box, rng, terms, depth):
    if rng.random() < 0.5:
        box.variables.append(f"x{len(terms)}")
        terms = [*terms, *box.variables]
    for _ in range(rng.randint(1, 2)):
        shape = rng.choice(["atom", "atom", "not", "or", "if"] if depth else ["atom"])
        if shape == "atom":
            symbol, arity = rng.choice([(P, 1), (P, 1), (Q, 1), (R, 2), (EQUALS, 2)])
            box.conditions.append(symbol(*rng.choices(terms, k=arity)))
        elif shape == "if":
            condition, consequence = box.implication()
            fill(consequence, rng, fill(condition, rng, terms, depth - 1), depth - 1)
        else:
            for inner in [box.negation()] if shape == "not" else box.choices(2):
                fill(inner, rng, terms, depth - 1)
    return terms


def test_what_has_a_model_has_no_conflict_for_z3():
    rng, results = random.Random(0), []
    for _ in range(150):
        formulas = [Box() for _ in range(4)]
        for formula in formulas:
            fill(formula, rng, ["a", "b"], 2)
        solver, switches = Prover(formulas, 100_000)._z3
        results.append((has_model(formulas, 10_000), solver.check(*switches) == z3.unsat))
    assert set(results) >= {(True, False), (False, True)}
    assert (True, True) not in results


def test_a_rule_that_calls_for_ever_more_things_has_a_finite_model():
    fact = Box(conditions=[P("a")])
    assert has_model([fact, implies([P("x1")], [R("x1", "x2"), P("x2")])], 1000)
