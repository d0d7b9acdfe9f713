import json
import re
from pathlib import Path

import pytest

from spacy_lfis import to_json
from spacy_lfis.evaluation.factuality import score

PAGE = (Path(__file__).parents[2] / "docs/reference/meaning.md").read_text("utf-8")
ROWS = re.findall(r"^\| (.*[.?]) \| `(fact|denied|open)` \|", PAGE, re.MULTILINE)
SALES = [(text, label) for row, label in ROWS for text in re.split(r"(?<=[.?]) ", row)]


def factuality(doc, verb):
    events = (event for form in doc._.logical_forms for event in form.events)
    return next(event.factuality for event in events if event.name == verb)


def test_the_page_shows_the_real_answers(own):
    assert len(SALES) > 20
    assert [(text, factuality(own(text), "sell")) for text, _ in SALES] == SALES


@pytest.mark.parametrize(
    ("text", "verb", "expected"),
    [
        ("Ada hardly slept.", "sleep", "open"),
        ("Patient smokes: no.", "smoke", "denied"),
        ("Mae is never not busy.", "be", "fact"),
        ("Ada locked the door before she left.", "leave", "fact"),
        ("Police defused the bomb before it exploded.", "explode", "open"),
        ("Bo talked about how Ada sold the bike.", "sell", "fact"),
        ("The odd thing is that Ada sold the bike.", "sell", "fact"),
        ("The rumour is that Ada sold the bike.", "sell", "open"),
        ("I assure you that Ada sold the bike.", "sell", "fact"),
        ("I said that Ada sold the bike.", "sell", "open"),
        ("Bo persuaded Ada to sell the bike.", "sell", "fact"),
        ("Bo is persuading Ada to sell the bike.", "sell", "open"),
        ("Ada is the best person to lead the team.", "lead", "open"),
        ("Ada did not fail to pay.", "pay", "fact"),
        ("Bo said that Ada failed to pay.", "pay", "open"),
        ("In the event of rain, we will stay at home.", "stay", "open"),
        ("Weather permitting, we will sail on Monday.", "sail", "open"),
        ("If necessary, Acme will buy Borex.", "buy", "open"),
        ("In that case, Acme will buy Borex.", "buy", "open"),
        ("In that case, the court ruled for Acme.", "rule", "fact"),
        ("We will check the form before sending it.", "send", "open"),
        ("Bo left before Ada told anyone.", "tell", "open"),
        ("The tank is almost full.", "be", "open"),
        ("Ada almost always walks.", "walk", "fact"),
        ("Ada never stopped singing.", "sing", "fact"),
        ("Ada came to love the town.", "love", "fact"),
        ("Ada has yet to pay.", "pay", "denied"),
        ("Ada wants a car that runs on gas.", "run", "open"),
        ("Bo did not like what Ada sold.", "sell", "fact"),
        ("According to a report issued in May, prices rose.", "issue", "fact"),
        ("Contract signed: false", "sign", "denied"),
        ("Patient smokes (no)", "smoke", "denied"),
        ("Patient has diabetes: not known.", "have", "open"),
        ("My cat is sick, what should I do?", "be", "fact"),
        ("The twins visited Rome and Oslo respectively.", "visit", "open"),
        ("Ann and Bo scored 12 and 15 points respectively.", "score", "fact"),
        ('Bo was angry. "Ada stole the bike. She sold it," he said.', "steal", "open"),
    ],
)
def test_other_kinds(own, text, verb, expected):
    assert factuality(own(text), verb) == expected


def test_json_has_it(own):
    (form,) = own("Ada failed to sell it.")._.logical_forms
    assert [e["factuality"] for e in json.loads(to_json(form))["events"]] == ["fact", "denied"]


def test_the_score_counts_events_that_are_not_future(former):
    def record(text, *labels):
        return {"text": text, "targets": [{"span1": [i, i + 1], "label": x} for i, x in labels]}

    records = [
        record("Ada said that John left .", (1, 3.0), (4, 2.0), (0, 3.0)),
        record("Ada sang .", (1, 0.0)),
        record("Ada will sing .", (2, 3.0)),
    ]
    found = score(former, records)
    assert (found["events"], found["precision"], found["recall"]) == (3, 0.5, 0.5)
