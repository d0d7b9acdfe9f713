"""The shipped model on plain texts. ``[words|label/subtype<antecedent]`` marks what is checked."""

import re

import pytest

_MARK = re.compile(r"\[([^|]+)\|([^<\]]+)(?:<([^\]]+))?\]")

NISSIM = [
    "[I|old/general] bought [a house|new]. [The door|mediated/bridging<a house] was painted by "
    "[my sister|mediated/poss<my].",
    "[Ada|new] wrote [a letter|new]. [She|old/ident<Ada] mailed [it|old/ident<a letter].",
    "My sister bought a house. The roof leaked, so she called a builder. [He|old/ident<a builder] "
    "promised to replace the tiles.",
    "She bought a house. She painted it before [the winter|mediated/general].",
    "I saw a dog. [The dog|old/ident<a dog] was barking at [a cat|new].",
    "We went to a restaurant. [The waiter|mediated/bridging<a restaurant] was rude.",
    "John bought a car. Mary bought [a car|mediated/set] too.",
    "The clerk was [a skilled painter|new].",
    "John and Mary opened a shop. [They|old/ident<John and Mary] sold bicycles.",
    "Ada promised John to fix the bike. [She|old/ident<Ada] fixed [it|old/ident<the bike].",
    "Some students passed. [Others|mediated/set<Some students] failed.",
    "I have three sisters. [Two|mediated/set<three sisters] live in London.",
    "People lie. [One|old/generic] should never trust them.",
    "[The sun|mediated/general] rose over [Paris|mediated/general].",
    "[The Pope|mediated/general] waved.",
    "Three dogs ran in. [One of them|mediated/set] barked.",
    "Kim lost her keys. [That|old/event<Kim lost her keys] annoyed her.",
    "A girl sang. [The girl and a friend|mediated/aggregation<The girl] left.",
    "She met [a man|new] and took [a stranger's coat|new].",
    "We thanked the guards [who|old/relative<the guards who helped us] helped us.",
    "[One|old/generic] should never lie.",
    "[They|old/generic] say that the winter will be cold.",
    "Everyone took [his|mediated/bound<Everyone] coat.",
    "The pressure climbed to [70 percent|mediated/func_value<The pressure].",
    "A rock hit the town. [The event|old/event<A rock hit the town] caused panic.",
    "The bank raised its rate on [Thursday|mediated/general].",
    "[A fox|new] dug [a den|new].",
]
GUM = [
    "[I|mediated/com] bought [a house|new]. [The door|mediated] was painted by [my sister|new].",
    "[Paris|new] is large. [It|old/act<Paris] has [many parks|new].",
    "A nurse met a pilot. [They|mediated/aggr] shared [a taxi|new].",
]


@pytest.mark.parametrize(
    ("scheme", "marked"), [("nissim", text) for text in NISSIM] + [("gum", text) for text in GUM]
)
def test_marked_nps(annotate, scheme, marked):
    doc = annotate(_MARK.sub(r"\1", marked), scheme=scheme)
    found = {
        (span.start_char, span.text): span._.status for span in doc.spans["information_status"]
    }
    for mark in _MARK.finditer(marked):
        words, expected, antecedent = mark.groups()
        status = found[len(_MARK.sub(r"\1", marked[: mark.start()])), words]
        label = f"{status.label}/{status.subtype}" if "/" in expected else status.label
        assert (words, label) == (words, expected)
        assert 0 < status.confidence <= 1
        if antecedent:
            assert status.antecedent.text == antecedent


def test_first_person_pronouns_are_one_old_entity(annotate):
    doc = annotate("I locked myself out, so my neighbour helped me.")
    statuses = {span.text: span._.status for span in doc.spans["information_status"]}
    neighbour = statuses.pop("my neighbour")
    assert list(statuses) == ["I", "myself", "my", "me"]
    assert {(s.label, s.chain) for s in statuses.values()} == {("old", statuses["I"].chain)}
    assert (neighbour.label, neighbour.subtype) == ("mediated", "poss")
    assert neighbour.chain != statuses["I"].chain


def test_a_plural_pronoun_takes_both_of_its_antecedents(annotate):
    doc = annotate("A nurse met a pilot. They shared a taxi.")
    nurse, pilot, they, taxi = doc.spans["information_status"]
    status = they._.status
    assert (status.label, status.subtype, taxi.label_) == ("old", "ident", "new")
    assert status.antecedents == (nurse, pilot)
    assert status.antecedent.text == "A nurse met a pilot"
    assert status.antecedent._.status.chain == status.chain
    assert len({nurse._.status.chain, pilot._.status.chain, status.chain}) == 3


def test_a_person_is_never_a_thing(annotate):
    doc = annotate("Rather than sell the farm, she rented it.")
    farm, she, it = (span._.status.chain for span in doc.spans["information_status"])
    assert farm == it != she


def test_a_quoted_i_is_not_the_writer(annotate):
    doc = annotate('I met a sailor. "I am lost," he said. I laughed.')
    first, quoted, last = (
        s._.status.chain for s in doc.spans["information_status"] if s.text == "I"
    )
    assert first == last != quoted


def test_an_antecedent_may_be_any_distance_away(annotate):
    filler = "Farmers planted beans, and children threw stones at crows. " * 150
    doc = annotate(f"Zelda Quill owned a lighthouse. {filler}Zelda Quill sold the lighthouse.")
    links = [span._.status.antecedent for span in list(doc.spans["information_status"])[-2:]]
    assert [(link.text, link.start < 6) for link in links] == [
        ("Zelda Quill", True),
        ("a lighthouse", True),
    ]


@pytest.mark.parametrize("method", ["model", "small"])
@pytest.mark.parametrize(
    "orders",
    [
        ("Then the owner picked up students.", "Then the owner picked students up."),
        ("Then the owner met students.", "Then students were met by the owner."),
        ("Then she sent him students.", "Then she sent students to him."),
    ],
)
def test_a_first_mentions_odds_do_not_depend_on_its_place_in_its_clause(own, method, orders):
    component = own.create_pipe("information_status", "other", config={"method": method})
    shares = []
    for sentence in orders:
        doc = component(own(f"I moved into the flat in March. The heating was broken. {sentence}"))
        spans = doc.spans["information_status"]
        (chances,) = (span._.status.probabilities for span in spans if span.text == "students")
        shares.append(chances["new"] / (chances["new"] + chances["mediated"]))
    assert shares[0] == pytest.approx(shares[1], abs=0.003)


@pytest.mark.parametrize("phrase", ["lanterns", "an accordion", "some firewood"])
def test_a_second_or_a_fronted_object_keeps_its_label(own, phrase):
    orders = ["She sent {} to her tenant.", "She sent her tenant {}.", "Well, {} she never sent."]
    for order in orders:
        doc = own(f"Ada moved in March. {order.format(phrase)}")
        assert [s.label_ for s in doc.spans["information_status"] if s.text == phrase] == ["new"]


@pytest.mark.parametrize("method", ["model", "small"])
def test_two_people_just_named_are_not_people_at_large(annotate, method):
    doc = annotate("A man phoned a woman. They argued.", method=method)
    man, woman, they = doc.spans["information_status"]
    assert (they._.status.subtype, they._.status.antecedents) == ("ident", (man, woman))
