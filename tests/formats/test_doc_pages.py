"""The examples on the pages about exports are run as they stand."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"

# Prints answers as the top level does, without its dependence on a terminal.
TOP_LEVEL = """
answer :-
    read_term(Goal, [variable_names(Bindings)]),
    findall(Line, (Goal, line(Bindings, Line)), Lines),
    ( Lines == [] -> Text = false ; atomic_list_concat(Lines, ' ;\\n', Text) ),
    format('~w.~n', [Text]),
    flush_output.
line(Bindings, Line) :- maplist(binding, Bindings, Parts), atomic_list_concat(Parts, ', ', Line).
binding(Name = Value, Text) :- format(atom(Text), '~w = ~q', [Name, Value]).
"""


def run_page(name):
    page = (DOCS / name).read_text("utf-8")
    namespace = {}
    blocks = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    assert blocks
    for block in blocks:
        exec(block, namespace)
    return page, namespace


@pytest.mark.skipif(not shutil.which("swipl"), reason="needs SWI-Prolog (swi-prolog-nox)")
def test_the_prolog_page_shows_the_real_answers(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page, _ = run_page("prolog.md")
    Path("top.pl").write_text(TOP_LEVEL)
    examples = re.findall(r"^\?- (.*?)\n(.*?)\n(?:\n|```)", page, re.DOTALL | re.MULTILINE)
    assert len(examples) == page.count("?- ") > 0
    for query, shown in examples:
        command = ["swipl", "-q", "-f", "none", "-g", "answer", "-t", "halt", "facts.pl", "top.pl"]
        result = subprocess.run(command, input=query, capture_output=True, text=True, timeout=60)
        assert (result.stdout.removeprefix("|: "), result.stderr) == (f"{shown}\n", "")
        assert result.returncode == 0


def test_the_logic_page_shows_the_real_formulas():
    pytest.importorskip("nltk")
    page, namespace = run_page("reference/first-order-logic.md")
    rows = re.findall(r"^\| ([A-Z][^|]*\.) \| `(.*)` \|$", page, re.MULTILINE)
    assert rows
    for sentence, shown in rows:
        (form,) = namespace["nlp"](sentence)._.logical_forms
        assert namespace["to_fol"](form) == shown.replace(r"\|", "|")


def test_the_formats_page_shows_the_real_error():
    page, namespace = run_page("reference/formats.md")
    with pytest.raises(ValueError, match="line 1") as error:
        namespace["from_senseval"]("dog:n_(x1 bark:v_(e1, x1)")
    assert str(error.value) in page
