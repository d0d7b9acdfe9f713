"""What a user's type checker sees. ``make lint`` checks this file, and nothing runs it."""

from typing import assert_type

import pandas
from spacy.language import Language
from spacy.tokens import Doc, Span

import spacy_lfis


def uses(doc: Doc, status: spacy_lfis.Status, error: spacy_lfis.LfisError) -> Exception:
    assert_type(spacy_lfis.__version__, str)
    assert_type(spacy_lfis.load(), Language)
    assert_type(spacy_lfis.read("talk.jsonl"), list[Doc])
    assert_type(spacy_lfis.from_json("{}").predicates[0], spacy_lfis.Predicate)
    assert_type(spacy_lfis.mention_table(doc), pandas.DataFrame)
    assert_type(spacy_lfis.to_prolog([doc]), str)
    assert_type(spacy_lfis.entails(doc, doc), spacy_lfis.Verdict)
    assert_type(spacy_lfis.ask(doc, doc), list[spacy_lfis.Answer])
    assert_type(status.antecedent, Span | None)
    spacy_lfis.from_senseval(doc)  # type: ignore[arg-type]
    return error
