"""Builds the encoder: ``python -m recipes.encoder --help``. A stage that was stopped resumes."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated

import typer

from recipes.encoder import export as exporting
from recipes.encoder import stages
from recipes.encoder.config import DEFAULT, read_config
from spacy_lfis.cli.errors import plain_errors
from spacy_lfis.cli.outputs import Force, check_output
from spacy_lfis.models.encoder.encoder import FILES

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
ConfigFile = Annotated[Path, typer.Option("--config", exists=True, dir_okay=False)]


@app.command()
@plain_errors()
def train(folder: Path, config: ConfigFile = DEFAULT) -> None:
    """Train the encoder, with its data and checkpoints in FOLDER."""
    settings = read_config(config)
    folder.mkdir(parents=True, exist_ok=True)
    stages.convert_treebanks(settings, folder)
    _report("trees", stages.train_trees(settings, folder))
    _report("joint", stages.train_joint(settings, folder))


@app.command()
@plain_errors()
def export(
    checkpoint: Annotated[Path, typer.Argument(exists=True, dir_okay=False)],
    output: Path,
    config: ConfigFile = DEFAULT,
    int8: Annotated[bool, typer.Option("--int8/--float32")] = True,
    force: Force = False,
) -> None:
    """Write CHECKPOINT to the folder OUTPUT, as the files that lfis_parser runs."""
    output.mkdir(parents=True, exist_ok=True)
    for name in FILES:
        check_output(output / name, force)
    for name, content in exporting.export(
        read_config(config).encoder, checkpoint, int8=int8
    ).items():
        (output / name).write_bytes(content)
        typer.echo(f"Wrote {output / name} ({len(content) / 1e6:.1f} MB)")


def _report(stage: str, progress: Iterable[Mapping[str, float]]) -> None:
    for figures in progress:
        shown = (f"{name} {round(value, 3):,}" for name, value in figures.items())
        typer.echo(f"{stage}: {', '.join(shown)}")


if __name__ == "__main__":
    app()
