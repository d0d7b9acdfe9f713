import pytest


@pytest.mark.parametrize(
    ("text", "label", "rule"),
    [
        ("Nobody saw her.", "old", "pronoun"),
        ("We visited Lisbon.", "mediated", "proper noun, first occurrence"),
        ("Lisbon is hilly. We love Lisbon.", "old", "proper noun, mentioned before"),
        ("Anna's dog barked. We called Anna.", "old", "proper noun, mentioned before"),
        ("The dog barked. We fed the dog.", "old", "common noun, mentioned before"),
        ("A dog barked. We bought a dog.", "old", "common noun, mentioned before"),
        (
            "The old dog barked. We bought a dog.",
            "mediated",
            "common noun, partly mentioned before",
        ),
        ("A dog barked. We bought a cat.", "new", "common noun, indefinite or bare"),
        ("We fed the dog.", "mediated", "common noun, definite"),
        ("We fed those dogs.", "mediated", "common noun, definite"),
        ("We fed dogs.", "new", "common noun, indefinite or bare"),
        ("We bought three.", "old", "other"),
    ],
)
def test_the_last_np_gets_its_rule(annotate, text, label, rule):
    doc = annotate(text, method="rules")
    status = doc.spans["information_status"][-1]._.status
    assert (status.label, status.reason, status.confidence) == (label, rule, None)


def test_a_possessive_is_definite(annotate):
    doc = annotate("We fed our dog.", method="rules")
    status = doc.spans["information_status"][1]._.status
    assert (status.label, status.determiner, status.role) == ("mediated", "possessive", "object")


def test_an_np_is_not_mentioned_before_by_the_np_around_it(annotate):
    doc = annotate("We bought a box of nails.", method="rules")
    assert [span.label_ for span in doc.spans["information_status"]] == ["old", "new", "new"]


def test_an_identical_string_is_the_antecedent(annotate):
    doc = annotate("The dog barked. We fed the dog.", method="rules")
    first, _, second = doc.spans["information_status"]
    assert second._.status.antecedent == first
    assert second._.status.chain == first._.status.chain
