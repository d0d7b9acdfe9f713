"""The project step that checks the public corpora."""

import typer

from spacy_lfis.corpora.locations import CONTENTS, corpus_problem


def main() -> None:
    """Exit with status 1 if a corpus is missing, incomplete or of another version."""
    problems = {name: corpus_problem(name) for name in CONTENTS}
    for name, problem in problems.items():
        typer.echo(problem or f"{name} is whole.", err=problem is not None)
    raise typer.Exit(any(problems.values()))


if __name__ == "__main__":
    typer.run(main)
