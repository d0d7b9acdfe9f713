"""First names that nearly always belong to one gender, by the 1990 US census (public domain)."""

from functools import cache
from pathlib import Path


@cache
def given_names() -> dict[str, str]:
    """
    >>> given_names()["nina"], given_names()["peter"], "leslie" in given_names()
    ('feminine', 'masculine', False)
    """
    text = (Path(__file__).parent / "data" / "given_names.txt").read_text("ascii")
    rows = map(str.split, text.splitlines())
    return {name: gender for gender, *names in rows for name in names}
