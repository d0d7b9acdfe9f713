import json

import pytest
from typer.testing import CliRunner

from spacy_lfis.cli import app
from spacy_lfis.formats.documents.web_page import read_page
from spacy_lfis.formats.inputs import Reader, Source
from spacy_lfis.formats.reading.records import ReadOptions
from spacy_lfis.text.hyphens import with_soft_hyphens

PAGE = """<!DOCTYPE html><title>News</title><style>p {color: red}</style><nav>Home</nav>
<h1>My house</h1><!-- a draft --><p>I bought a <b>bi</b>g
   house.<sup><a href="#1">[1]</a></sup><script>let x = "<p>";</script>
<ul><li>Tea &amp; cake<li hidden>Secret</ul><pre><code>x = 1</code></pre>
<table><tr><td>Hall<td>Roof</table>"""
NOTES = """---
title: News
---

# My house

I bought a **big** [house](https://example.org/a_b).[^1] ![a door](door.png)

- [x] Tea & `cake`

```python
x = 1
```

| Hall | Roof |
|---|---|
"""


@pytest.mark.parametrize(("name", "content"), [("a.html", PAGE), ("piped", PAGE), ("a.md", NOTES)])
def test_markup_gives_its_prose(tmp_path, name, content):
    (tmp_path / name).write_text(content)
    notice, record = Reader([Source(tmp_path / name)], ReadOptions())
    assert "left out code blocks" in notice.message
    assert record.text == "My house\n\nI bought a big house.\n\nTea & cake\n\nHall\n\nRoof"


def test_deep_nesting_is_no_error_up_to_a_limit():
    with pytest.raises(ValueError, match="limit of 5,000"):
        next(read_page("<div>" * 5001, "a.html"))
    assert next(read_page("<span>" * 5000 + "Deep.", "a.html")).text == "Deep."


@pytest.mark.parametrize(
    ("word", "is_cut"),
    [
        *((word, True) for word in ["presen-tation", "com-mittees", "be-cause", "Pe-tersen"]),
        *(
            (word, False)
            for word in ["well-known", "blue-eyed", "ex-mayors", "Anglo-Saxon", "pre-and"]
        ),
    ],
)
def test_a_hyphen_at_a_lines_end(word, is_cut):
    text = word.replace("-", "- \r\n")
    assert with_soft_hyphens(text) == (word.replace("-", "\xad" * 4) if is_cut else text)


def test_a_cut_word_is_one_predicate():
    text = "The well-\nknown scholar gave a long presen-\ntation."
    arguments = ["annotate", "--model", "en_core_web_sm", "--format", "jsonl"]
    record = json.loads(CliRunner().invoke(app, arguments, input=text).stdout)
    assert record["text"] == text
    form = record["sentences"][0]["logical_form"]
    assert "well-known:a_" in form and "presentation:n_" in form
