"""``spacy-lfis score``: anyone's forms against gold forms."""

import json
from pathlib import Path
from typing import Annotated

import typer

from spacy_lfis.cli import options
from spacy_lfis.cli.errors import plain_errors
from spacy_lfis.formats.reading.records import MAX_CHARS

_SENTENCE_MEASURES = {
    "sentence_argument": "Every gold argument right",
    "sentence_predicate": "Names pair off",
    "sentence_argument_predicate": "Both, of those whose names pair off",
    "sentence_argument_predicate_sentences": "Both",
}


def score(
    system: Annotated[Path, typer.Argument(help="The forms to score.")],
    gold: Annotated[Path, typer.Argument(help="The right forms.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
    errors: Annotated[
        bool, typer.Option("--errors", help="Also list each sentence's wrong predicates.")
    ] = False,
    max_chars: options.MaxChars = MAX_CHARS,
) -> None:
    """Score logical forms by the measures of the Senseval-3 task.

    A file holds one form a line, a TSV or CSV table with a `form` column,
    or the JSON Lines of `annotate`. Forms pair by id if both files have ids,
    and otherwise in order.
    """
    from spacy_lfis.corpora.form_files import pair_files
    from spacy_lfis.evaluation.report import Table
    from spacy_lfis.scoring.forms import Counts, align, compare

    with plain_errors():
        pairs = pair_files(system, gold, max_chars)

    counts = sum((compare(pair.system, pair.gold) for pair in pairs), Counts())
    measures = counts.measures()
    mistakes = [
        {
            "id": pair.id,
            "system": list(map(str, alignment.wrong_system)),
            "gold": list(map(str, alignment.wrong_gold)),
        }
        for pair in pairs
        if errors and pair.system
        if (alignment := align(pair.system, pair.gold)).wrong_system or alignment.wrong_gold
    ]
    if as_json:
        figures = {"sentences": len(pairs), "attempted": counts.sentences, **measures}
        typer.echo(json.dumps({**figures, "errors": mistakes} if errors else figures, indent=2))
        return
    for mistake in mistakes:
        ours, theirs = (" ".join(mistake[side]) or "-" for side in ("system", "gold"))
        typer.echo(f"{mistake['id']}\n  system: {ours}\n  gold:   {theirs}\n")
    rows = [
        [title, *(measures[f"{name}_{kind}"] for kind in "prf")]
        for name, title in (
            ("argument", "Argument"),
            ("predicate", "Predicate (strict)"),
            ("predicate_name", "Predicate name"),
        )
    ]
    title = f"{counts.sentences} of {len(pairs)} sentences attempted"
    typer.echo(Table(title, ["Measure", "P", "R", "F"], rows))
    shares = [[title, measures[name]] for name, title in _SENTENCE_MEASURES.items()]
    typer.echo(Table("Whole sentences", ["Measure", "Share"], shares))
