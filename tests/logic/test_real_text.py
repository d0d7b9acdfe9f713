"""One input for each kind of fault that users report against tools like this one."""

import pytest

CASES = {
    "The bridge was built in Lisbon. The paint is fresh.": (
        "bridge:n_(x1) build:v_(e1, x3, x1; x2) in(e1, x2) Lisbon:n_(x2) "
        "paint:n_(x1) be:v_(e1, x1) fresh:a_(x1)"
    ),
    "The ferry sailed to the island.": "ferry:n_(x1) sail:v_(e1, x1; x2) to(e1, x2) island:n_(x2)",
    "The baker and the tailor are close partners.": (
        "baker:n_(x1) and(x2, x1, x3) tailor:n_(x3) be:v_(e1, x2, x4) close:a_(x4) partner:n_(x4)"
    ),
    "We thanked the guards who did not search our bags.": (
        "we(x1) thank:v_(e1, x1, x2) guard:n_(x2) search:v_(e2, x2, x3) our(x3) bag:n_(x3)"
    ),
    "The clerk was a skilled painter and sold several portraits.": (
        "clerk:n_(x1) be:v_(e1, x1, x2) skilled:a_(x2) painter:n_(x2) and(e2, e1, e3) "
        "sell:v_(e3, x1, x3) several:a_(x3) portrait:n_(x3)"
    ),
    "The thief was arrested by the police.": (
        "thief:n_(x1) arrest:v_(e1, x2, x1) by(e1, x2) police:n_(x2)"
    ),
    "The council has a plan to widen the road.": (
        "council:n_(x1) have:v_(e1, x1, x2) plan:n_(x2) to(x2, e2) widen:v_(e2, x4, x3) road:n_(x3)"
    ),
    "The driver did not switch off the engine.": (
        "driver:n_(x1) switch_off:v_(e1, x1, x2) engine:n_(x2)"
    ),
    "The kea (/ˈkiːə/), a mountain parrot, steals food.[2]": (
        "kea:n_(x1) /ˈkiːə/:n_(x1) nn(x1, x2, x3) mountain:n_(x2) parrot:n_(x3) "
        "steal:v_(e1, x1, x4) food:n_(x4)"
    ),
    "When the valve opens, the float rises quickly and then slowly sinks, often stopping near the "
    "bottom.": (
        "when(e3, e1) valve:n_(x1) open:v_(e1, x1) float:n_(x2) rise:v_(e2, x2) quickly:r_(e2) "
        "and(e3, e2, e4) then:r_(e4) slowly:r_(e4) sink:v_(e4, x2) often:r_(e5) "
        "stop:v_(e5, x2; x3) near(e5, x3) bottom:n_(x3)"
    ),
    "This kettle leaks badly.": "kettle:n_(x1) leak:v_(e1, x1) badly:r_(e1)",
    "TENANTS MUST RETURN THE KEYS.": "tenant:n_(x1) return:v_(e1, x1, x2) key:n_(x2)",
    "After the storm farmers repaired the barn.": (
        "after(e1, x1) storm:n_(x1) farmer:n_(x2) repair:v_(e1, x2, x3; x1) barn:n_(x3)"
    ),
    "The porter carried\nthe heavy\r\ntrunk upstairs.": (
        "porter:n_(x1) carry:v_(e1, x1, x2) heavy:a_(x2) trunk:n_(x2) upstairs:r_(e1)"
    ),
    "Zoe\u0308 is a well-\nknown poet.": (
        "Zoë:n_(x1) be:v_(e1, x1, x2) well-known:a_(x2) poet:n_(x2)"
    ),
}


@pytest.fixture(scope="module")
def forms_of(former):
    return lambda text: former(text)._.logical_forms


@pytest.mark.parametrize("text", CASES)
def test_form(forms_of, text):
    assert " ".join(map(str, forms_of(text))) == CASES[text]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "We thanked the guards who did not search our bags.",
            [(False, True, None), (True, True, None)],
        ),
        ("The council has a plan to widen the road.", [(False, True, None), (False, False, None)]),
        ("The driver did not switch off the engine.", [(True, True, None)]),
        ("TENANTS MUST RETURN THE KEYS.", [(False, False, "must")]),
        ("I locked myself out, so my neighbour helped me.", [(False, True, None)] * 2),
    ],
)
def test_negated_asserted_and_modal(forms_of, text, expected):
    (form,) = forms_of(text)
    assert [(event.negated, event.asserted, event.modal) for event in form.events] == expected


def test_facts_lead_back_to_their_words(forms_of):
    text = "The cat chased a moth. The owl\nchased a vole."
    second = forms_of(text)[1]
    assert [text[p.start_char : p.end_char] for p in second.predicates] == ["owl", "chased", "vole"]
    assert [p.rule for p in second.predicates] == ["noun", "verb", "noun"]
    assert second.text_of(second.events[0].subject) == "The owl"
