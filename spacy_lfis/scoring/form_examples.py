"""Scores spaCy's ``Example`` pairs, for ``nlp.evaluate``."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from spacy.training import Example

from spacy_lfis.doc.form import LogicalForm, Predicate
from spacy_lfis.doc.form_storage import has_forms, read_forms
from spacy_lfis.scoring.forms import Counts, compare


def score_examples(examples: Iterable[Example]) -> dict[str, float | None]:
    """Every measure, or None for each when no reference has a form."""
    counts = sum((compare(*pair) for example in examples for pair in _pairs(example)), Counts())
    return {
        f"lf_{key}": value if counts.sentences else None for key, value in counts.measures().items()
    }


def joined(forms: Iterable[LogicalForm]) -> LogicalForm:
    """One form for a sentence that the parser cut into several, their variables kept apart."""
    predicates: list[Predicate] = []
    for form in forms:
        shift = max((int(arg[1:]) for p in predicates for arg in p.args), default=0)
        predicates += [
            replace(p, args=tuple(f"{arg[0]}{int(arg[1:]) + shift}" for arg in p.args))
            for p in form.predicates
        ]
    return LogicalForm(tuple(predicates))


def _pairs(example: Example) -> Iterator[tuple[LogicalForm, LogicalForm]]:
    if has_forms(example.reference):
        ours = read_forms(example.predicted)
        for gold in read_forms(example.reference):
            yield joined(f for f in ours if gold.start_char <= f.start_char < gold.end_char), gold
