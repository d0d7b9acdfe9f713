import pytest

from spacy_lfis import resolved_text, triple_table


def said(docs):
    rows = triple_table(docs)[["subject", "relation", "object", "factuality"]].to_numpy()
    return {" | ".join(row).removesuffix(" | fact") for row in rows}


def test_two_documents(own):
    texts = [
        "Ada Stone founded Corvex in May 1990. She bought Lumo for $4.5 million.",
        "Stone did not sell Corvex.",
    ]
    table = triple_table(own.pipe(texts))
    assert table[["subject", "relation", "object", "value", "factuality"]].fillna(
        ""
    ).to_numpy().tolist() == [
        ["Ada Stone", "found", "Corvex", "", "fact"],
        ["Ada Stone", "found_in", "May 1990", "1990-05", "fact"],
        ["Ada Stone", "buy", "Lumo", "", "fact"],
        ["Ada Stone", "buy_for", "$4.5 million", 4500000, "fact"],
        ["Ada Stone", "sell", "Corvex", "", "denied"],
    ]
    assert list(table["event"]) == ["d1_s1_e1"] * 2 + ["d1_s2_e1"] * 2 + ["d2_s1_e1"]
    row = table.iloc[3]
    assert (row["document"], row["sentence"], row["unit"]) == (0, 1, "dollar")
    assert texts[0][row["subject_start_char"] : row["subject_end_char"]] == "She"


CASES = """
Lumo was bought by Ada Stone.
    Ada Stone | buy | Lumo
Nina Holt was born in Oslo.
    Nina Holt | be_born_in | Oslo
Ada and Bo visited Oslo and Lima.
    Ada | visit | Oslo; Ada | visit | Lima; Bo | visit | Oslo; Bo | visit | Lima
Ada and Bo visited Oslo and Lima respectively.
    Ada | visit | Oslo; Bo | visit | Lima
Ada visited Oslo or Lima.
    Ada | visit | Oslo | open; Ada | visit | Lima | open
Ada visited Oslo but not Lima.
    Ada | visit | Oslo; Ada | visit | Lima | denied
Nina Holt is the mayor of Oslo.
    Nina Holt | be | mayor of Oslo; Nina Holt | be_mayor_of | Oslo
Nina Holt is not a doctor.
    Nina Holt | be | doctor | denied
Nina Holt, a former mayor of Oslo, resigned.
    Nina Holt | be | former mayor of Oslo; Nina Holt | be_former_mayor_of | Oslo
Nina Holt, Acme's founder, resigned.
    Nina Holt | be | Acme's founder; Nina Holt | be_founder_of | Acme; Nina Holt | found | Acme
Nina's computer crashed.
    Nina | have | Nina's computer
Acme's sale of Borex in 1999 shocked Bo.
    Acme | sell | Borex; Acme | sell_in | 1999; Acme's sale of Borex | shock | Bo
Marks & Spencer hired Ada.
    Marks & Spencer | hire | Ada
Ada had the better chances in the game.
    Ada | have | better chances
Prices rose 5% in 2020.
    Prices | rise | 5%; Prices | rise_in | 2020
Ada gave Bo a book.
    Ada | give | book; Ada | give_to | Bo
Ada is proud of Bo.
    Ada | be_proud_of | Bo
Ada wanted Bo to buy Lumo.
    Bo | buy | Lumo | open
If Ada buys Lumo, Bo will sell Corvex.
    Ada | buy | Lumo | open; Bo | sell | Corvex | open
Ada and Bo married.
    Ada | marry | Bo
Ada lives in Lima, Peru.
    Ada | live_in | Lima; Lima | be_in | Peru
Nina Holt became the mayor in 1990.
    Nina Holt | become | mayor; Nina Holt | become_mayor_in | 1990
Ada Stone described Nina Holt as a genius.
    Nina Holt | be_described_by | Ada Stone; Nina Holt | be_described_as | genius
Acme is Norway's main source of salt.
    Acme | be | Norway's main source of salt
Debts forced Ada to sell Lumo.
    Ada | sell | Lumo
Ada flew between Oslo and Lima.
    Ada | fly_between | Oslo and Lima
Tomas Berg (1901–1980) sang.
    Tomas Berg | be_born_in | 1901; Tomas Berg | die_in | 1980
""".strip().splitlines()


@pytest.mark.parametrize("text, expected", list(zip(CASES[::2], CASES[1::2], strict=True)))
def test_constructions(linked, text, expected):
    assert said(linked(text)) == set(expected.strip().split("; "))


def test_values(own):
    table = triple_table(own("Acme sold more than 300 cars on 3 May 2001."))
    cells = table[["value", "unit", "bound"]].fillna("").to_numpy().tolist()
    assert cells == [[300, "car", "more_than"], ["2001-05-03", "", ""]]


def test_confidence_is_the_weakest_link(linked):
    text = "Ada Stone arrived. She sat down. Bo thanked her."
    table = triple_table(linked(text, ("She", "Ada Stone", 0.6), ("her", "She", 0.9)))
    assert table[["object", "confidence"]].to_numpy().tolist() == [["Ada Stone", 0.6]]


def test_an_unlikely_link_is_not_followed(linked):
    text = "Ada Stone arrived. She bought Lumo."
    doc = linked(text, ("She", "Ada Stone", 0.4))
    assert said(doc) == {"She | buy | Lumo"}
    assert triple_table(doc)["subject_entity"].isna().all()
    assert resolved_text(doc) == text


def test_a_pronoun_with_no_name_keeps_its_own_word(linked):
    assert said(linked("My boat sank. I bought Lumo.", ("I", "My", 0.9))) == {"I | buy | Lumo"}


def test_descriptions_and_plurals(linked):
    text = "Ada joined Acme. The company hired Bo. They visited Oslo."
    doc = linked(
        text,
        ("The company", "Acme", 0.9),
        ("They", ["Ada", "Bo"], 0.8),
        types={"Acme": "organization"},
    )
    assert said(doc) >= {"Acme | hire | Bo", "Ada | visit | Oslo", "Bo | visit | Oslo"}


def test_a_plural_is_not_one_person(linked):
    text = "Ada Stone was ill. The parents came from India. They bought Lumo."
    links = ("The parents", "Ada Stone", 0.9), ("They", "Ada Stone", 0.9)
    doc = linked(text, *links, types={"Ada Stone": "person", "The parents": "person"})
    assert said(doc) >= {"parents | come_from | India", "They | buy | Lumo"}


def test_a_link_goes_through_what_is_said_of_a_name(linked):
    doc = linked("Nina Holt is a doctor. She lives in Oslo.", ("She", "a doctor", 0.9))
    assert said(doc) == {"Nina Holt | be | doctor", "Nina Holt | live_in | Oslo"}


def test_forms_alone_are_enough(former):
    assert said(former("Ada Stone bought Lumo.")) == {"Ada Stone | buy | Lumo"}
    with pytest.raises(ValueError, match="information_status"):
        resolved_text(former("Ada sang."))


def test_two_long_lists_stay_whole(own):
    cats, dogs = (", ".join(f"{n} {noun}" for n in range(2, 40)) for noun in ("cats", "dogs"))
    assert len(triple_table(own(f"{cats} and a hen chased {dogs} and a fox."))) < 400


def test_resolved_text(linked):
    text = "Ada Stone met two sailors.  They're lost, so she drew them her map herself."
    links = [("They", "two sailors"), ("she", "Ada Stone"), ("them", "They"), ("her", "she")]
    doc = linked(text, *((*link, 0.9) for link in links))
    assert resolved_text(doc) == (
        "Ada Stone met two sailors.  The two sailors are lost, so Ada Stone drew the two sailors "
        "Ada Stone's map herself."
    )
    with pytest.raises(TypeError, match="one Doc"):
        resolved_text([doc])
