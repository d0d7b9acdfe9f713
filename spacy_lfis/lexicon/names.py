"""The words inside names. All are in lower case, with no full stop."""

from functools import cache
from pathlib import Path

from spacy_lfis.lexicon.modifiers import REGIONS
from spacy_lfis.lexicon.words import classes, words

HONORIFICS = classes({"masculine": "mr sir", "feminine": "mrs ms miss dame madam", "": "mx"})
"""Each with the gender that it shows."""
TITLES = words(
    "president chairman chairwoman chair director manager secretary minister officer governor "
    "mayor editor professor ambassador commissioner counsel analyst coordinator ceo cfo executive "
    "chancellor premier senator representative congressman congresswoman councillor "
    "councilman councilwoman alderman speaker leader "
    "chief head spokesman spokeswoman spokesperson envoy judge justice attorney prosecutor "
    "sheriff inspector detective general colonel major captain lieutenant sergeant admiral "
    "commander marshal king queen prince princess emperor empress sultan sheikh lord lady pope "
    "bishop archbishop cardinal reverend rabbi imam ayatollah doctor coach founder treasurer "
    "secretary-general director-general dr prof gov sen rep gen col capt lt sgt rev"
)
"""Offices and ranks that stand before a person's name."""
RULERS = words("king queen emperor empress sultan president minister chancellor governor mayor")
"""*King Olav of Norway* is the king of Norway."""
OFFICES = TITLES | words("capital father mother champion")
"""A thing has one of each, so the *spiritual* father of a man is not his father."""
GENERATIONS = words("jr sr junior senior 2 3 4")
"""After a person's name. ``name_words`` spells *III* as 3."""
INSTITUTIONS = words("party court house assembly congress parliament senate council ministry army")
"""Many a country has one of the same name: the *Supreme Court*."""
COMPANY_SUFFIXES = words("inc incorporated corp corporation co company ltd limited plc llc ag gmbh")
NAME_HEADS = COMPANY_SUFFIXES | words(
    "university college school academy institute institution bank church cathedral museum gallery "
    "library hospital department ministry office bureau agency board council committee commission "
    "court house chamber assembly congress parliament senate society association federation union "
    "league organization organisation party movement front army navy corps foundation fund centre "
    "center group club republic kingdom state states commonwealth province district county city "
    "isle island islands gulf bay sea strait cape lake river mount valley street road avenue "
    "square park bridge tower station airport hotel treaty act declaration battle war order prize "
    "award cup hall book journal hill motors electric airlines airways"
)
"""A name that ends in one is no person's, and goes on over an *of*: *University of Oslo*."""
PLACE_NOUNS = words("city town village province state island region district port county nation")
"""*The city of Oslo* is Oslo."""
PLACE_EPITHETS = REGIONS | words("mainland ancient classical medieval")
"""With one of these a place is another: *northern Italy*, *ancient Greece*."""
STAFF = words(
    "president chairman chairwoman director manager ceo cfo executive chief_executive "
    "chief_executive_officer vice_president editor analyst spokesman spokeswoman spokesperson "
    "employee worker official officer engineer scientist researcher reporter correspondent "
    "professor economist secretary governor head chief"
)
"""They work for the body that they are *of*."""
GROUPS = words(
    "group crowd team herd flock pack bunch cluster pair couple band gang troop swarm family "
    "piece slice bit chunk dozen hundred thousand million number series"
)
"""Before *of*, they stand for what follows: *a group of people sang*."""


@cache
def given_names() -> dict[str, str]:
    """Those that nearly always belong to one gender, by the 1990 US census (public domain).

    >>> given_names()["nina"], given_names()["peter"], "leslie" in given_names()
    ('feminine', 'masculine', False)
    """
    text = (Path(__file__).parent / "data" / "given_names.txt").read_text("ascii")
    rows = map(str.split, text.splitlines())
    return {name: gender for gender, *names in rows for name in names}
