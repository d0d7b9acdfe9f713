import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_lfis import LfisError, entity_table, triple_table
from spacy_lfis.knowledge.entities import join_names
from spacy_lfis.knowledge.names import Named


def person(name, **more):
    return Named({name: 1}, {"person": 1}, 1, **more)


def place(name, **more):
    return Named({name: 1}, {"place": 1}, 1, **more)


def firm(*names, **more):
    return Named(dict.fromkeys(names, 1), {"organization": 1}, 1, **more)


def joined(*things):
    """The entity ids of things that each stand in a document of their own."""
    entities = join_names([[thing] for thing in things], {})
    return [entities[thing].id for thing in things]


def names(doc):
    return list(entity_table(doc)["name"])


@pytest.mark.parametrize(
    "things",
    [
        (firm("Acme"), firm("Acme Corp."), firm("ACME Corporation")),
        (person("Holt"), person("Nina Holt"), person("Nina Holt")),
        (person("Nina Holt"), person("Nina K. Holt")),
        (person("Antonin Dvorak"), person("Antonín Dvořák")),
        (place("U.S."), place("United States"), place("USA"), place("U. S.")),
        (place("Oslo"), place("Oslo", region="Norway")),
        (firm("ZMA"), firm("Zinc Miners Alliance", "ZMA")),
        (person("Plato", is_person=True), person("Plato", is_person=True)),
    ],
)
def test_one_entity_across_documents(things):
    assert len(set(joined(*things))) == 1


@pytest.mark.parametrize(
    "things",
    [
        (person("Holt"), person("Nina Holt"), person("Peter Holt")),
        (person("Holt"), person("Peter Holt"), person("Peter Holt Jr.")),
        (person("John Adams"), person("John Quincy Adams")),
        (person("George Bush"), person("George W. Bush"), person("George H. Bush")),
        (person("Holt", gender="masculine"), person("Nina Holt", gender="feminine")),
        (person("Holt", gender="feminine", honorific="Mrs."), person("Peter Holt")),
        (person("Holt", is_local=True), person("Nina Holt")),
        (person("Tom", is_person=True), person("Tom", is_person=True)),
        (person("Shakespeare"), person("Bob Shakespeare")),
        (firm("Ford"), person("Henry Ford")),
        (person("Ford"), person("Henry Ford"), firm("Ford Motor Company")),
        (place("Oslo"), firm("University of Oslo")),
        (place("York"), place("New York")),
        (firm("Apollo 8"), firm("Apollo 11"), firm("Apollo")),
        (place("Paris", region="Texas"), place("Paris", region="France"), place("Paris")),
        (place("Paris", region="Texas"), place("Paris")),
        (firm("ZMA"), firm("Zinc Miners Alliance", "ZMA"), firm("Zurich Music Academy", "ZMA")),
    ],
)
def test_doubtful_names_stay_apart(things):
    assert len(set(joined(*things))) == len(things)


@given(
    st.lists(st.sampled_from(["Holt", "Nina Holt", "Bo Holt", "Nina K. Holt", "Berg"])), st.data()
)
def test_the_order_of_documents_changes_no_entity(spellings, data):
    def partition(order):
        ids = joined(*(person(spellings[n]) for n in order))
        return {frozenset(n for n, i in zip(order, ids, strict=True) if i == one) for one in ids}

    order = list(range(len(spellings)))
    assert partition(order) == partition(data.draw(st.permutations(order)))


def test_the_table(own):
    texts = ["Acme Corp. hired Nina Holt. Holt left Acme.", "Acme Corporation sued Holt."]
    table = entity_table(own.pipe(texts)).set_index("name")
    assert list(table.index) == ["Acme Corporation", "Nina Holt"]
    assert table.loc["Acme Corporation", "other_names"] == "Acme Corp.; Acme"
    assert list(table.loc["Nina Holt", ["type", "mentions", "documents"]]) == ["person", 3, 2]


@pytest.mark.parametrize(
    "text, expected",
    [
        ("Nina Holt met Peter Holt. Holt smiled.", ["Nina Holt", "Peter Holt", "Holt"]),
        ("Mr. Holt thanked Mrs. Holt.", ["Mr. Holt", "Mrs. Holt"]),
        ("Peter Holt arrived. Mrs. Holt left.", ["Peter Holt", "Mrs. Holt"]),
        ("Nina Holt arrived. Mr. Holt left.", ["Nina Holt", "Mr. Holt"]),
        ("Peter Holt arrived. Mr. Holt left.", ["Peter Holt"]),
        ("Anna Berg thanked Berg.", ["Anna Berg", "Berg"]),
        ("John Adams praised John Quincy Adams.", ["John Adams", "John Quincy Adams"]),
        ("John Quincy Adams won. John Adams lost.", ["John Quincy Adams", "John Adams"]),
        ("Nina K. Holt won. Nina Holt smiled.", ["Nina K. Holt"]),
        ("Nina Holt won. Holt was born to Peter Holt.", ["Nina Holt", "Peter Holt"]),
        ("Italy taxed northern Italy.", ["Italy", "northern Italy"]),
        ("Apollo 8 flew before Apollo 11.", ["Apollo 8", "Apollo 11"]),
        ("The World Health Organization (WHO) met. WHO agreed.", ["World Health Organization"]),
        ("She works for Major League Baseball.", ["Major League Baseball"]),
        ("We saw the Statue of Liberty on Monday.", ["Statue of Liberty"]),
    ],
)
def test_names_in_one_document(linked, text, expected):
    assert names(linked(text)) == expected


@pytest.mark.parametrize("kind", ["person", "organization", "place", "abstract"])
def test_a_bare_surname_joins_whatever_type_the_model_guessed(linked, kind):
    texts = "Ada Stone founded Corvex.", "Stone did not sell Corvex."
    types = {"Ada Stone": "person", "Stone": kind, "Corvex": "organization"}
    for parts in (texts, [" ".join(texts)]):
        assert names([linked(text, types=types) for text in parts]) == ["Ada Stone", "Corvex"]


def test_a_firm_that_is_called_it_stays_apart_from_its_founder(linked):
    text = "Ada Stone founded Corvex. Stone bought Corvex, and it grew."
    doc = linked(text, ("it", "Stone", 0.9), types={"Ada Stone": "person", "Stone": "organization"})
    assert names(doc) == ["Ada Stone", "Corvex", "Stone"]


def test_a_team_is_not_its_country(linked):
    match = linked("Norway scored. Norway lost.", types={"Norway": "organization"})
    visit = linked("Bo lives in Norway.", types={"Norway": "place"})
    assert list(entity_table([match, visit])["entity"]) == ["Norway", "Bo", "Norway #2"]


def test_a_body_that_many_countries_have_is_another_in_each_document(own):
    texts = ["Bo joined the Green Party and the United States Army."] * 2
    table = entity_table(own.pipe(texts))
    assert list(table["documents"][table["name"] != "Bo"]) == [1, 2, 1]


def test_a_link_does_not_join_two_names(linked):
    doc = linked("Nina Holt won. Anna Berg lost.", ("Anna Berg", "Nina Holt", 0.99))
    assert names(doc) == ["Nina Holt", "Anna Berg"]


def test_a_first_name_is_another_person_in_each_document(own):
    assert list(entity_table(own.pipe(["Mary smiled."] * 2))["entity"]) == ["Mary", "Mary #2"]


def test_a_capitalised_noun_is_another_in_each_document(own):
    table = entity_table(own.pipe(["Bo visited the Citadel."] * 2))
    assert list(table["entity"][table["name"] == "Citadel"]) == ["Citadel", "Citadel #2"]


@pytest.mark.parametrize("aliases", [{"big blue": "IBM"}, {"IBM": ["Big Blue"]}])
def test_aliases(own, aliases):
    docs = list(own.pipe(["Big Blue bought Lumo.", "IBM sold Lumo."]))
    assert list(triple_table(docs, aliases)["subject_entity"]) == ["IBM", "IBM"]
    assert entity_table(docs, aliases)["other_names"][0] == "Big Blue"


def test_an_alias_for_a_surname_leaves_known_people_alone(linked):
    docs = [linked("Peter Holt won. Holt left."), linked("Nina Holt won."), linked("Holt left.")]
    table = entity_table(docs, {"Holt": "Nina Holt"})
    assert dict(zip(table["name"], table["documents"], strict=True)) == {
        "Peter Holt": 1,
        "Nina Holt": 2,
    }


@pytest.mark.parametrize("aliases", [["IBM"], {"IBM": None}, {"A": ["X"], "B": ["X"]}])
def test_bad_aliases(aliases):
    with pytest.raises(LfisError, match="alias"):
        entity_table([], aliases)


def test_no_documents_and_wrong_ones(own):
    assert list(entity_table([]).columns) == list(entity_table(own("")).columns)
    assert triple_table([own(""), own(" ")]).empty
    with pytest.raises(TypeError, match="parsed Doc"):
        entity_table("Ada sang.")
    with pytest.raises(ValueError, match="logical_form"):
        triple_table(own.make_doc("Ada sang."))
