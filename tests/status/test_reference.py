"""Who is who. In ``[words|1]``, equal numbers share a chain and different ones do not.

A text with `` / `` is a dialogue. ``[you|1=Ann]`` also gives the participant.
"""

import re
from graphlib import TopologicalSorter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc, Span

from spacy_lfis import dialogue
from spacy_lfis.doc.labels import RELATIONS

KEY = "information_status"
_MARK = re.compile(r"\[([^|]+)\|(\d)(?:=([^\]]+))?\]")

FOURTEEN_NPS = (
    "Ada met a clerk. He sold stamps and maps. Two boys kicked a ball at a wall. "
    "A nun fed ducks near a pond. Her aunt knitted. "
)
SPEAKERS = [
    "Ann: Did [you|1] see [the doctor|2]? / Bob: [I|1] saw [the nurse|3]. Did [you|4=Ann] go?",
    "A: [I|1=A] have [a dog|2]. / B: [I|3=B] have [a dog|4] too.",
    "A: [My wife|1] is a nurse. / B: [My wife|2] is a pilot.",
    "Ann: Thank [you|1=Bob], [Bob|1]. / Bob: [I|1] like [your|2=Ann] coat.",
    "Ann: [I|1] lost. / Bob: [I|2] won. / Cy: Ann, [you|1=Ann] were close. [I|3=Cy] saw [you|1].",
    "[Daniel|1], [you|1=Daniel] forgot [your|1] umbrella.",
    "Can [you|1=Irene] pass [the salt|2], [Irene|1]?",
]
QUOTATIONS = [
    '"[I|1=Henrik] am fixing the gate," [Henrik|1] said.',
    "[I|1] waved. ‘[I|2=Olga] am cold,’ [Olga|2] said.",
    'Maria: [My|1] neighbour said, "[I|2=My neighbour] can help [you|1=Maria]."',
    '[Rosa|1] met [Ivan|2]. "[I|1=Rosa] missed [you|2=Ivan]," she told him. "[I|1] wrote often."',
    '"Where am [I|1]?" asked [the sailor|1]. "[You|1] are safe," said [Greta|2]. "[I|2] came."',
    "[I|1] met [a farmer|2]. He said, [I|2=a farmer] have no hay.",
    'A boy woke. "[You|1] were lucky," said [Nadia|2].',
    '[Mae Holt|1] said she was pleased. "[I|1=Mae Holt] worked hard for this."',
]
EXCLUSIONS = [
    "[Anna Weber|1] wrote the report. [Karl Weber|2] read it.",
    "[Anna Weber|1] wrote the report. Later [Weber|1] revised it.",
    "[Berg|1] was a chemist. [Anna Berg|2] fell ill. [Berg|1] moved to Oslo.",
    "I flew to [Philadelphia|1]. I stayed in [Philly|1].",
    "We drove to [Albuquerque|1]. Later we left [Albany|2].",
    "I met [Alexandra|1]. [Alex|1] was late.",
    "My father was in [the military|1]. I went in [the service|1].",
    "[The neighbours|1] came round. [They|1] brought wine. [We|2] ate outside.",
    "[Mr Holt|1] left. [Mrs Holt|2] stayed.",
    "[The ticket to Paris|1] was cheap. [The ticket to Rome|2] was not.",
    "[The red boat|1] sank. [The blue boat|2] floated.",
    "[The red boat|1] sank. Divers raised [the old boat|1].",
    "[The cat|1] chased a moth. [The owl|2] chased a vole.",
    "Tom has [a red car|1]. Sue has [a red car|2] too. I have [a dog|3]. Do you have [a dog|4]?",
]
BINDING = [
    "[Farmers|1] wash [their apples|2] before [they|1] sell [them|2].",
    "[The mayor|1] praised [himself|1].",
    "[Tom|1] saw [him|2].",
    "We visited [Oslo|1] and [Lima|2]. [The latter|2] was warm, and [the former|1] was not.",
    "Before [she|1] left, [Maria|1] locked the door.",
    "When [he|1] arrived, [the plumber|1] turned off the water.",
]
SALIENCE = [
    "[A tailor|1] cut the cloth. [He|1] went home. Later [a sailor|2] knocked. [He|2] waited.",
    "I found [a hat|1]. [A sharp frost|2] had set in. [This thing|1] has a story.",
    "[Hope|1] was nervous about the exam. [She|1] studied all night.",
    "[A hat|1] lay on [the sofa|2]. I sat down on [the couch|2].",
    "[A nurse|1] came in. [He|1] smiled.",
]


@pytest.mark.parametrize("marked", SPEAKERS + QUOTATIONS + EXCLUSIONS + BINDING + SALIENCE)
@pytest.mark.parametrize("pipeline", ["nlp", "own"])
def test_chains(request, pipeline, marked):
    nlp = request.getfixturevalue(pipeline)
    if re.match(r"\w+: ", marked):
        speakers, texts = zip(*(turn.split(": ", 1) for turn in marked.split(" / ")), strict=True)
        marked = " ".join(texts)
        plain = [_MARK.sub(r"\1", text) for text in texts]
        doc = dialogue(nlp, zip(speakers, plain, strict=True))
    else:
        doc = nlp(_MARK.sub(r"\1", marked))
    found = {(span.start_char, span.text): span._.status for span in doc.spans[KEY]}
    numbers, chains = [], []
    for mark in _MARK.finditer(marked):
        words, number, participant = mark.groups()
        status = found[len(_MARK.sub(r"\1", marked[: mark.start()])), words]
        assert participant in (None, status.participant)
        numbers.append(number)
        chains.append(status.chain)
    assert list(map(chains.index, chains)) == list(map(numbers.index, numbers))


def statuses(doc):
    return {span.text: span._.status for span in doc.spans[KEY]}


def test_a_turn_without_a_speaker_is_no_party(annotate, parser):
    doc = parser("I sang. I danced.")
    doc.spans["turns"] = [Span(doc, 0, 3), Span(doc, 3, 6)]
    first, second = (span._.status for span in annotate(doc).spans[KEY])
    assert (first.chain, first.participant) == (second.chain, None)


@pytest.mark.parametrize("scheme", ["nissim", "gum"])
@pytest.mark.parametrize(
    ("text", "words", "relation", "anchor"),
    [
        ("She bought a car. The engine was noisy.", "The engine", "part", "a car"),
        (
            "We went to a restaurant. The waiter was rude.",
            "The waiter",
            "situation",
            "a restaurant",
        ),
        ("I have three sisters. Two live in London.", "Two", "set", "three sisters"),
        ("I broke a cup. She fetched another cup.", "another cup", "comparison", "a cup"),
        ("She planted a cactus. The spines were sharp.", "The spines", "part", "a cactus"),
        ("I found a jar. The lid was stuck.", "The lid", "part", "a jar"),
        ("He owns a trumpet. The valves are stiff.", "The valves", "part", "a trumpet"),
        ("We saw a ballet. The dancers were superb.", "The dancers", "situation", "a ballet"),
        ("We took a ferry. The captain waved.", "The captain", "situation", "a ferry"),
        ("I saw a dog. The dog barked.", "The dog", None, "a dog"),
        ("A fox dug a den.", "a den", None, None),
    ],
)
def test_relations_hold_in_either_scheme(annotate, scheme, text, words, relation, anchor):
    doc = annotate(text, scheme=scheme)
    status = statuses(doc)[words]
    assert relation in (None, *RELATIONS)
    assert (status.relation, status.antecedent and status.antecedent.text) == (relation, anchor)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("I warmed my hands. The windows were thick with ice.", "The windows"),
        ("We drove twenty miles. The airport was closed.", "The airport"),
        ("Maria came in and locked the door.", "the door"),
        ("I wrote a poem. The brakes were worn.", "The brakes"),
        ("He ate an orange. The staircase creaked.", "The staircase"),
        ("He dropped a spoon. The ceiling was low.", "The ceiling"),
    ],
)
@pytest.mark.parametrize("opening", ["", FOURTEEN_NPS], ids=["first", "late"])
def test_no_anchor_rather_than_an_absurd_one(annotate, opening, text, words):
    doc = annotate(opening + text)
    status = statuses(doc)[words]
    assert (status.label, status.antecedent) == ("mediated", None)


@pytest.mark.parametrize(
    ("text", "words"),
    [("I visited him after Christmas.", "Christmas"), ("She moved to Norway.", "Norway")],
)
def test_names_that_everyone_knows(annotate, text, words):
    doc = annotate(text)
    status = statuses(doc)[words]
    assert (status.label, status.subtype) == ("mediated", "general")


def test_what_everyone_knows_has_no_anchor(own):
    doc = own("The bank raised its rate on Thursday, and the euro jumped.")
    found = statuses(doc)
    for words in ("Thursday", "the euro"):
        assert (found[words].subtype, found[words].antecedent) == ("general", None)


def test_a_name_that_few_know_is_new(annotate):
    doc = annotate("We moved to Throwley in June.")
    assert statuses(doc)["Throwley"].label == "new"


def test_a_second_ticket_is_another(own):
    doc = own("I need a ticket to Paris. I need a ticket to Rome.")
    assert [s.label_ != "old" for s in doc.spans[KEY] if s.root.text == "ticket"] == [True, True]


def test_we_are_no_thing(annotate):
    doc = annotate("I bought a laptop. The screen was cracked. We drove on.")
    assert statuses(doc)["We"].antecedent is None


@pytest.mark.parametrize("method", ["model", "rules"])
@pytest.mark.parametrize(
    ("text", "refers"),
    [
        ("It depends which way the wind blows.", False),
        ("It is the case that cars pollute.", False),
        ("It was Kim who paid.", False),
        ("It was the butler that lied.", False),
        ("It is unclear why he left.", False),
        ("It surprised me that she came.", False),
        ("I find it hard to sleep.", False),
        ("It is time to go.", False),
        ("It depends on a battery.", True),
        ("It was a bad one that lasted for days.", True),
        ("It shows that I care.", True),
    ],
)
def test_it_as_a_placeholder(annotate, method, text, refers):
    doc = annotate(f"We talked about the storm. {text}", method=method)
    groups = [key for key, spans in doc.spans.items() for s in spans if s.text.lower() == "it"]
    assert groups == [KEY if refers else "non_referential"]


@pytest.mark.parametrize("pipeline", ["nlp", "own"])
def test_an_np_goes_on_after_a_bracketed_acronym(request, pipeline):
    doc = request.getfixturevalue(pipeline)("The heat recovery unit (HRU) filter clogged.")
    assert doc.spans[KEY][0].text == "The heat recovery unit (HRU) filter"


@pytest.mark.parametrize(("host", "expected"), [(4, "an old house in Lisbon"), (1, "an old house")])
def test_an_np_has_the_phrases_that_the_tree_gives_it(annotate, parser, host, expected):
    doc = Doc(
        parser.vocab,
        "She bought an old house in Lisbon".split(),
        tags="PRP VBD DT JJ NN IN NNP".split(),
        heads=[1, 1, 4, 4, 1, host, 5],
        deps="nsubj ROOT det amod dobj prep pobj".split(),
    )
    assert [span.text for span in annotate(doc).spans[KEY]] == ["She", expected, "Lisbon"]


@pytest.mark.parametrize(
    ("text", "subtypes"),
    [
        ("I bought a lamp last week. They say it will snow.", ["generic"]),
        ("When you grow up poor, you learn to cook.", ["generic", "ident_generic"]),
        ("I remember Tom showing me a printer. I do not know what they thought.", ["generic"]),
        ("We only use a tenth of our brains.", ["generic", "ident_generic"]),
        ("Did you lock the shed? You left it open.", ["general", "general"]),
    ],
)
def test_generic_pronouns_have_no_participant_and_a_chain_of_their_own(own, text, subtypes):
    doc = dialogue(own, [("Bo", "Hello."), ("Ann", text)])
    pronouns = ("you", "they", "we", "our")
    found = [s._.status for s in doc.spans[KEY] if s.text.lower() in pronouns]
    others = {s._.status.chain for s in doc.spans[KEY] if s.text.lower() not in pronouns}
    assert [status.subtype for status in found] == subtypes
    assert {status.participant for status in found} == {"Bo" if "general" in subtypes else None}
    assert len({status.chain for status in found} - others) == 1


def test_an_owner_is_not_the_owned(own):
    doc = own("Her sister Ann left. It was her sister who told her.")
    owned = [s for s in doc.spans[KEY] if s._.status.determiner == "possessive"]
    assert len(owned) == 2
    assert all(s._.status.chain != s[:1]._.status.chain for s in owned)


@pytest.mark.parametrize("text", ["stuff like that", "things"])
def test_the_vague_end_of_a_list_refers_to_nothing(own, text):
    doc = own(f"We bought tools and {text}.")
    assert [span.text for span in doc.spans["non_referential"]] == [text]
    assert [span.text for span in doc.spans[KEY]] == ["We", "tools"]


def test_a_free_relative_is_an_np(own):
    doc = own("What she saw was a comet.")
    assert [span.text for span in doc.spans[KEY]] == ["What she saw", "she", "a comet"]


def test_a_pronoun_is_neither_its_own_clause_nor_a_plural(own):
    assert statuses(own("We packed maps. What he found was a wreck."))["he"].antecedent is None


PHRASES = [
    *"I you we they she he it everyone Ann Berg".split(),
    *(
        f"{owner} {noun}"
        for owner in ("her", "their", "Ann's", "the")
        for noun in ("sister", "dog")
    ),
    "the roof of her house",
    "her sister and her",
    "one of them",
    "the latter",
    "the woman who told her sister",
]
CLAUSES = [
    "{} saw {}.",
    "It was {} who told {}.",
    "Before {} left, {} sang.",
    '"I like {}," {} said.',
]
clauses = st.builds(str.format, *map(st.sampled_from, (CLAUSES, PHRASES, PHRASES)))


@settings(max_examples=60)
@given(st.lists(clauses, min_size=1, max_size=5), st.sampled_from(["nissim", "gum"]))
def test_any_texts_statuses_hold_together(annotate, sentences, scheme):
    doc = annotate(" ".join(sentences), scheme=scheme)
    spans = doc.spans[KEY]
    found = {(span.start, span.end): span._.status for span in spans}
    links = {at: [(x.start, x.end) for x in status.antecedents] for at, status in found.items()}
    TopologicalSorter(links).prepare()  # Raises on a circle.
    for status in found.values():
        chances = status.probabilities
        assert sum(chances.values()) == pytest.approx(1)
        assert status.confidence == chances[status.label] == max(chances.values())
        assert (status.link_confidence is None) == (status.antecedent is None)


def test_a_reason_gives_the_true_distance(own):
    doc = own("Zelda Quill sang. " + "Rain fell. " * 10 + "Zelda Quill left. She waved.")
    *_, name, pronoun = (span._.status.reason for span in doc.spans[KEY])
    assert name == "last mentioned 11 sentences earlier"
    assert pronoun == "last mentioned in the previous sentence"


@pytest.mark.parametrize(
    ("text", "antecedent"),
    [
        ("A puppy tore a slipper. It whimpered.", "A puppy"),
        ("A puppy tore a slipper. It was woollen.", "a slipper"),
        ("The firm bought a mill. It paid cash.", "The firm"),
        ("The firm bought a mill. It burned down.", "a mill"),
    ],
)
def test_the_predicate_tells_whether_it_is_the_subject_or_the_object(own, text, antecedent):
    doc = own(text)
    assert statuses(doc)["It"].antecedent.text == antecedent
