"""What the string leaves out, with the real parser."""

import pytest

from tests.trees import COMPONENT


@pytest.fixture(scope="module")
def form_of(parser):
    def form_of(text):
        (form,) = COMPONENT(parser(text))._.logical_forms
        return form

    return form_of


def event_of(form, name):
    return next(event for event in form.events if event.name == name)


def names(form, positions):
    return [form.predicates[position].name for position in positions]


@pytest.mark.parametrize(
    ("text", "verb", "expected"),
    [
        ("She did not ignore the advice.", "ignore", True),
        ("She doesn’t know.", "know", True),
        ("She never left.", "leave", True),
        ("No one came.", "come", True),
        ("No dog barked.", "bark", True),
        ("Not a single guest complained.", "complain", True),
        ("She saw nothing.", "see", True),
        ("She spoke to nobody.", "speak", True),
        ("Neither Ann nor Bo has left.", "leave", True),
        ("He left without paying.", "pay", True),
        ("He did not eat or drink.", "drink", True),
        ("The police have not arrested or charged anyone.", "charge", True),
        ("No one came and sang.", "sing", True),
        ("He left without paying.", "leave", False),
        ("He left with no money.", "leave", False),
        ("Not many dogs barked.", "bark", False),
        ("She not only sang but also danced.", "sing", False),
        ("He did not eat, but she drank.", "drink", False),
        ("No dog that barks bites.", "bark", False),
    ],
)
def test_negated(form_of, text, verb, expected):
    assert event_of(form_of(text), verb).negated is expected


@pytest.mark.parametrize(
    ("text", "asserted"),
    [
        ("She said that he left.", ["say"]),
        ("She wants to leave.", ["want"]),
        ("If you heat ice, it melts.", []),
        ("If it rains, we stay and read.", []),
        ("Should the valve fail, the pump stops.", []),
        ("Did she leave?", []),
        ('She asked, "Did he leave?"', ["ask"]),
        ("Close the door.", []),
        ("She may leave.", []),
        ("She sang or danced.", []),
        ("He allegedly stole the car.", []),
        ("She will leave.", ["leave"]),
        ("She left because it rained.", ["leave", "rain"]),
        ("It rained, so we left.", ["rain", "leave"]),
        ("She managed to escape.", ["manage", "escape"]),
        ("She did not manage to escape.", ["manage", "escape"]),
        ("She did not know that he had left.", ["know", "leave"]),
        ("He ran to escape.", ["run"]),
        ("Did the man who called leave?", ["call"]),
        ("Every student who studies passes the test.", ["pass"]),
        ("I came; she left.", ["come", "leave"]),
    ],
)
def test_asserted(form_of, text, asserted):
    assert [event.name for event in form_of(text).events if event.asserted] == asserted


@pytest.mark.parametrize(
    ("text", "modal", "tense", "voice", "mood"),
    [
        ("She left.", None, "past", "active", "statement"),
        ("She has left.", None, "present", "active", "statement"),
        ("She won't leave.", "will", "future", "active", "statement"),
        ("She is going to leave.", "be_going_to", "future", "active", "statement"),
        ("She had to leave.", "have_to", "past", "active", "statement"),
        ("She used to sing.", "used_to", "past", "active", "statement"),
        ("It must be washed.", "must", None, "passive", "statement"),
        ("Was it washed?", None, "past", "passive", "question"),
        ("Please don't leave.", None, None, "active", "order"),
    ],
)
def test_verb_group(form_of, text, modal, tense, voice, mood):
    (event,) = form_of(text).events
    assert (event.modal, event.tense, event.voice, event.mood) == (modal, tense, voice, mood)


def test_roles_by_name(form_of):
    form = form_of("The old teacher gave Mary two books on Saturday.")
    (give,) = form.events
    roles = (give.subject, give.object, give.indirect_object, *give.obliques)
    assert list(map(form.text_of, roles)) == ["The old teacher", "two books", "Mary", "Saturday"]
    assert give.complement is None


def test_text_behind_a_clause_a_group_and_an_implied_participant(form_of):
    form = form_of("She said that the cups and the plates (all new) were washed.")
    say, wash = form.events
    assert form.text_of(say.complement).endswith("were washed")
    assert form.text_of(wash.object) == "the cups and the plates (all new)"
    assert form.text_of(wash.subject) is None
    with pytest.raises(KeyError, match="x99"):
        form.text_of("x99")


def test_determiner_and_number(form_of):
    form = form_of("Every dog chased all the cats into a barn, and they saw it.")
    assert [(entity.name, entity.determiner, entity.number) for entity in form.entities] == [
        ("dog", "every", "singular"),
        ("cat", "all", "plural"),
        ("barn", "a", "singular"),
        ("they", None, "plural"),
        ("it", None, "singular"),
    ]


@pytest.mark.parametrize(
    ("text", "determiner"), [("Not a dog barked.", "no"), ("Not all birds fly.", "not_all")]
)
def test_not_before_a_determiner(form_of, text, determiner):
    assert form_of(text).entities[0].determiner == determiner


def test_the_data_keeps_an_or_between_adjectives(form_of):
    form = form_of("She wants a red or very dark car.")
    (choices,) = form.alternatives
    assert [names(form, choice) for choice in choices] == [["red"], ["very", "dark"]]


@pytest.mark.parametrize(
    ("text", "denied"),
    [
        ("The tent is cheap but not light.", ["light"]),
        ("Ada likes tea but not coffee.", ["coffee"]),
        ("Ada met Bo, not Cy.", ["Cy"]),
        ("Ada did not meet Bo and Cy.", []),
    ],
)
def test_denied(form_of, text, denied):
    form = form_of(text)
    assert names(form, form.denied) == denied


def test_predicatives_belong_to_their_event(form_of):
    form = form_of("The tall man is not very proud of her.")
    assert names(form, form.events[0].predicatives) == ["very", "proud", "of"]


def test_offsets_run_from_first_word_to_last(form_of):
    form = form_of("She turned the high school radio off.")
    covered = {p.name: form.text[p.start_char : p.end_char] for p in form.predicates}
    assert covered["turn_off"] == "turned the high school radio off"
    assert covered["high_school"] == "high school"
    assert covered["nn"] == "high school radio"
