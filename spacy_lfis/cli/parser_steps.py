"""The ``project.yml`` steps that build the encoder and its heads. A stopped one resumes."""

from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from spacy_lfis.cli.errors import fail, plain_errors

if TYPE_CHECKING:
    from spacy_lfis.training.parser.fitting import Run
    from spacy_lfis.training.parser.lessons import Sentence

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
_NEEDED = ("torch", "onnx", "safetensors", "huggingface_hub", "spacy_curated_transformers")

Base = Annotated[str, typer.Option(help="The pretrained encoder: its repository, or a folder.")]
Words = Annotated[int, typer.Option(min=1, help="How many to read, in all epochs.")]
Written = Annotated[Path, typer.Option(help="Written trees.")]
Corpora = Annotated[Path, typer.Option(help="The project's own corpora.")]

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)


@app.callback()
def require_extra() -> None:
    if missing := [name for name in _NEEDED if not find_spec(name)]:
        fail(f'Building the parser needs {missing[0]}. In a clone, run: pip install ".[train]"')


@app.command()
@plain_errors()
def parse(
    output: Path,
    part: Annotated[int, typer.Option(min=0, help="Which part to take, from 0.")] = 0,
    parts: Annotated[int, typer.Option(min=1, help="How many processes share the work.")] = 1,
) -> None:
    """Have en_core_web_trf parse the training text, into the folder OUTPUT."""
    from spacy_lfis.training.parser.teacher import TEACHER, parse_shards

    if part >= parts:
        fail("--part counts from 0, so it must be less than --parts.")
    _require(TEACHER)
    for shard in parse_shards(output, part, parts):
        typer.echo(f"Wrote {shard}")


@app.command()
@plain_errors()
def train(
    parsed: Path,
    checkpoint: Path,
    words: Words = 3_000_000,
    written: Written = Path("corpora/parser"),
    encoder: Base = ENCODER,
) -> None:
    """Train the student on the folder PARSED, and save it as CHECKPOINT."""
    from spacy_lfis.training.parser.fitting import Run

    read, base = _epochs(parsed, written), _base(encoder)
    run = Run.resume(base, checkpoint) if checkpoint.exists() else Run.start(base, read(0))
    _train(run, read, words, checkpoint)


@app.command()
@plain_errors()
def joint(
    parsed: Path,
    checkpoint: Path,
    output: Path,
    steps: Annotated[int, typer.Option(min=100)] = 3400,
    earlier: Annotated[Path | None, typer.Option(help="A run whose heads to start from.")] = None,
    corpora: Corpora = Path("corpora"),
    encoder: Base = ENCODER,
) -> None:
    """Go on from CHECKPOINT with the status heads too, and save both in the folder OUTPUT."""
    from spacy_lfis.models.contextual.model import build_model
    from spacy_lfis.pipelines import PARSER, load_model
    from spacy_lfis.training.contextual import joint
    from spacy_lfis.training.contextual.sources import training_sources
    from spacy_lfis.training.parser.fitting import Run

    _require("en_core_web_sm")
    read, own = _epochs(parsed, corpora / "parser"), output / joint.CHECKPOINT_FILE
    run = Run.resume(_base(encoder), own if own.exists() else checkpoint)
    parsers = (load_model(name, exclude=["ner"]) for name in (PARSER, "en_core_web_sm"))
    sources = training_sources(next(parsers), next(parsers), corpora)
    for losses in joint.train(run, build_model(), sources, read, steps, output, earlier):
        typer.echo(", ".join(f"{name} {loss:.4g}" for name, loss in losses.items()))


@app.command()
@plain_errors()
def prune(
    parsed: Path,
    whole: Path,
    checkpoint: Path,
    share: Annotated[float, typer.Option(min=0, max=0.9, help="Of the encoder's time.")] = 0.55,
    words: Words = 1_000_000,
    written: Written = Path("corpora/parser"),
    encoder: Base = ENCODER,
) -> None:
    """Prune the checkpoint WHOLE, train it to give what WHOLE does, and save it as CHECKPOINT."""
    from spacy_lfis.models.encoder.encoder import Encoder
    from spacy_lfis.training.parser import pruning
    from spacy_lfis.training.parser.export import export as exported
    from spacy_lfis.training.parser.fitting import Run

    read, base = _epochs(parsed, written), _base(encoder)
    run = Run.resume(base, whole)
    unpruned = Encoder(exported(run))
    if checkpoint.exists():
        run = Run.resume(base, checkpoint)
    else:
        pruning.prune(run, run.batches(read), share)
        run.progress.words = 0
    run.unpruned = unpruned
    _train(run, read, words, checkpoint)


@app.command()
@plain_errors()
def average(folders: list[Path], output: Path, encoder: Base = ENCODER) -> None:
    """Save the mean of a joint run's FOLDERS in OUTPUT. One that is named twice counts twice."""
    from spacy_lfis.training.contextual import averaging

    averaging.average(_base(encoder), folders, output)
    typer.echo(f"Wrote {output}")


@app.command()
@plain_errors()
def heads(trained: Path, exported: Path, output: Path, corpora: Corpora = Path("corpora")) -> None:
    """Calibrate the heads in the folder TRAINED behind the parser EXPORTED, and write OUTPUT."""
    import spacy

    from spacy_lfis.pipelines import PARSER
    from spacy_lfis.training.contextual.finishing import finished_heads
    from spacy_lfis.training.contextual.joint import STATE_FILE

    nlp = spacy.blank("en")
    parser: Any = nlp.add_pipe(PARSER)
    parser.from_disk(exported)
    output.write_bytes(finished_heads(trained / STATE_FILE, nlp, parser, corpora / "nissim"))
    typer.echo(f"Wrote {output}")


@app.command()
@plain_errors()
def export(
    checkpoint: Path,
    output: Path,
    int8: Annotated[bool, typer.Option("--int8/--float32")] = True,
    encoder: Base = ENCODER,
) -> None:
    """Write CHECKPOINT to the folder OUTPUT, as the files that lfis_parser runs."""
    from spacy_lfis.training.parser.export import export as exported
    from spacy_lfis.training.parser.fitting import Run

    files = exported(Run.resume(_base(encoder), checkpoint), quantised=int8)
    output.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (output / name).write_bytes(content)
        typer.echo(f"Wrote {output / name} ({len(content) / 1e6:.1f} MB)")


def _train(
    run: "Run", read: Callable[[int], Sequence["Sentence"]], words: int, checkpoint: Path
) -> None:
    for losses in run.train(read, words, checkpoint):
        shown = ", ".join(f"{name} {loss:.3f}" for name, loss in losses.items())
        typer.echo(f"{run.progress.words:,} words: {shown}")


def _require(pipeline: str) -> None:
    if not find_spec(pipeline):
        fail(f"{pipeline} is missing. Run: python -m spacy download {pipeline}")


def _base(encoder: str) -> Path:
    from huggingface_hub import snapshot_download

    if Path(encoder).is_dir():
        return Path(encoder)
    return Path(snapshot_download(encoder, allow_patterns=["model.safetensors", "vocab.txt"]))


def _epochs(parsed: Path, patterns: Path) -> Callable[[int], Sequence["Sentence"]]:
    """Each has all the parsed text, and the written trees with their slots filled afresh."""
    import spacy
    from spacy.tokens import DocBin

    from spacy_lfis.training.parser.lessons import sentences_of
    from spacy_lfis.training.parser.teacher import TEACHER
    from spacy_lfis.training.parser.written import written

    if not (shards := sorted(parsed.glob("*.spacy"))):
        fail(f"{parsed} has no parsed text: run the parse step first.")
    _require(TEACHER)
    # The teacher's own rules turn the written tags into parts of speech and morphology.
    ruler = spacy.load(TEACHER, exclude=["transformer", "tagger", "parser", "ner", "lemmatizer"])
    docs = (doc for shard in shards for doc in DocBin().from_disk(shard).get_docs(ruler.vocab))
    taught = [sentence for doc in docs for sentence in sentences_of(doc)]

    def read(epoch: int) -> list["Sentence"]:
        filled = ruler.pipe(written(ruler.vocab, patterns, epoch))
        return taught + [sentence for doc in filled for sentence in sentences_of(doc)]

    return read


if __name__ == "__main__":
    app()
