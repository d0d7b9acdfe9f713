"""Builds the status networks: ``python -m recipes.status --help``. A stopped step resumes."""

from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import srsly
import typer
from spacy.language import Language
from thinc.api import fix_random_seed

from recipes.status import cache, fitting
from recipes.status.calibration import calibrate
from recipes.status.config import DEFAULT, read_config
from recipes.status.sources import FROM_GUM, Sources
from recipes.text_vectors import REPOSITORY
from spacy_lfis.cli.errors import fail, plain_errors
from spacy_lfis.cli.outputs import Force, check_output
from spacy_lfis.models.encoder.encoder import GRAPH_FILE, Encoder
from spacy_lfis.models.threads import one_thread
from spacy_lfis.pipelines import PARSER, load_model
from spacy_lfis.sizes import DEFAULT_SIZE
from spacy_lfis.status.model import weights
from spacy_lfis.training.status.starting import random_network

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
ConfigFile = Annotated[Path, typer.Option("--config", exists=True, dir_okay=False)]
EncoderFolder = Annotated[
    Path | None,
    typer.Option(exists=True, file_okay=False, help="An exported encoder. Default: the bundled."),
]
Size = Annotated[str, typer.Option(help="Whose encoder and settings: accurate or fast.")]
_DEV = ("genres", "labelled")


@app.command()
@plain_errors()
def convert(
    folder: Path,
    genres: Annotated[str, typer.Option(help="all, or GUM's genres with commas between.")] = "all",
    encoder: EncoderFolder = None,
    size: Size = DEFAULT_SIZE,
    skip: Annotated[list[str] | None, typer.Option(help="A source for another process.")] = None,
    config: ConfigFile = DEFAULT,
) -> None:
    """Parse and encode the corpora into FOLDER. Delete a source's files there to read it again."""
    settings, (nlp, reader) = read_config(config), _parser(encoder, size)
    folder.mkdir(parents=True, exist_ok=True)
    stamp = {"genres": genres, "encoder": _digest(reader)}
    if (folder / "stamp.json").exists() and srsly.read_json(folder / "stamp.json") != stamp:
        for stale in folder.glob(f"*{cache.SUFFIX}"):
            stale.unlink()
    srsly.write_json(folder / "stamp.json", stamp)
    sources = Sources(settings, nlp, genres)
    for name, source in settings.sources.items():
        if name in (skip or ()) or (genres != "all" and name not in FROM_GUM):
            continue
        parts = {name: (), f"{name}-dev": ("dev",)} if name in _DEV else {name: ()}
        for part, arguments in parts.items():
            if not (path := folder / f"{part}{cache.SUFFIX}").exists():
                examples = islice(getattr(sources, name)(*arguments), source.documents)
                typer.echo(f"{part}: {cache.write(path, examples, reader):,} tokens")
            if part == "genres":
                sources.encoded = cache.read(path, nlp.vocab, reader)


@app.command()
@plain_errors()
def train(
    folder: Annotated[Path, typer.Argument(help="What `convert` wrote.")],
    output: Annotated[Path, typer.Argument(help="For the checkpoint, and then the pipeline.")],
    small: Annotated[bool, typer.Option("--small", help="The network without an encoder.")] = False,
    encoder: EncoderFolder = None,
    size: Size = DEFAULT_SIZE,
    lexicon: Annotated[Path | None, typer.Option(help="What `lexicon` wrote.")] = None,
    steps: Annotated[int | None, typer.Option(help="In place of the config's.")] = None,
    config: ConfigFile = DEFAULT,
) -> None:
    """Train and calibrate a network, and save it behind its parser as OUTPUT/model-best."""
    settings, (nlp, reader) = read_config(config), _parser(encoder, size)
    name = weights.SMALL if small else size
    steps = steps or settings.steps[name]
    if srsly.read_json(folder / "stamp.json")["encoder"] != _digest(reader):
        fail(f"{folder} was converted with another encoder. Give both steps the same one.")
    read = {
        path.stem: cache.read(path, nlp.vocab, reader) for path in folder.glob(f"*{cache.SUFFIX}")
    }
    sources = {name: read[name] for name in settings.sources if read.get(name)}

    output.mkdir(parents=True, exist_ok=True)
    checkpoint = output / "checkpoint.msgpack"
    state: Any = srsly.read_msgpack(checkpoint) if checkpoint.exists() else {"step": 0}
    fix_random_seed(settings.seed + state["step"])
    words = weights.load_lexicon(lexicon.read_bytes()) if lexicon else weights.bundled_lexicon()
    if earlier := state.get("weights"):
        network = weights.load_weights(earlier, words, None if small else reader)
    else:
        network = random_network(words, None if small else reader, settings.sizes[name])
    with one_thread():
        for step, losses in fitting.fit_network(network, sources, settings, steps, state["step"]):
            part = checkpoint.with_suffix(".part")
            srsly.write_msgpack(part, {"step": step, "weights": weights.dump_weights(network)})
            part.replace(checkpoint)
            typer.echo(f"{step:>6}  " + "  ".join(f"{k} {v:.4f}" for k, v in losses.items()))
        fix_random_seed(settings.seed)
        names = [name for name in settings.inferability.sources if name in (*sources, "anaphors")]
        tables = {name: fitting.first_mentions(sources, name, words) for name in names}
        network.stages["inferability"] = fitting.fit_inferability(tables, settings.inferability)
        dev = read["genres-dev"], read.get("labelled-dev", ())
        calibrate(network, *dev, settings.mediated_odds)
    nlp.add_pipe("logical_form")
    chosen = {"method": "small"} if small else {"size": size}
    component: Any = nlp.add_pipe("information_status", config=chosen)
    component.network = network
    nlp.to_disk(output / "model-best")
    checkpoint.unlink(missing_ok=True)
    typer.echo(f"Wrote {output / 'model-best'}")


@app.command()
@plain_errors()
def bundle(pipeline: Path, output: Path, force: Force = False) -> None:
    """Write a trained PIPELINE's status weights to OUTPUT at half precision, to be shipped."""
    check_output(output, force)
    files = {file.name: file.read_bytes() for file in (pipeline / "information_status").iterdir()}
    output.write_bytes(weights.dump_weights(weights.load(files), np.float16))


@app.command()
@plain_errors()
def lexicon(
    output: Path,
    encoder: Annotated[str, typer.Option(help="A Hugging Face name or a folder.")] = REPOSITORY,
    force: Force = False,
) -> None:
    """Distil the networks' word table from all-MiniLM-L6-v2 and WordNet."""
    from recipes.status.lexicon import build_lexicon

    output.parent.mkdir(parents=True, exist_ok=True)
    check_output(output, force)
    built = build_lexicon(encoder)
    output.write_bytes(weights.dump_lexicon(built))
    typer.echo(f"Wrote {len(built.keys):,} words to {output}")


def _parser(folder: Path | None, size: str) -> tuple[Language, Encoder]:
    nlp = load_model(PARSER, size=size)
    parser: Any = nlp.get_pipe(PARSER)
    return nlp, (parser.from_disk(folder) if folder else parser).encoder


def _digest(encoder: Encoder) -> str:
    return sha256(encoder.contents[GRAPH_FILE]).hexdigest()


if __name__ == "__main__":
    app()
