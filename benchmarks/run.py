"""Speed and memory as ratios from one run: ``python benchmarks/run.py``. Needs Linux or macOS."""

import filecmp
import gzip
import json
import os
import platform
import sys
import tempfile
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer
from harness import Cost, annotate, corpus, probe, take, write_lines

SMALL, LARGE = "en_core_web_sm", "en_core_web_trf"
LARGE_WORDS = 5_000
LONG_FILE_WORDS = 100_000
LIMIT_CHARS, LIMIT_NESTING = 10_000_000, 100

Figures = dict[str, float]


def speed(source: Path, repeats: int) -> tuple[Figures, Cost]:
    """The least of each time, with the contestants taking turns. Also the command's best run."""
    rounds, runs = [], []
    for _ in range(repeats):
        rounds.append({SMALL: probe("plain", source, SMALL), **probe("ours", source)})
        runs.append(annotate(source, source.with_name("one.jsonl")))
    least = {name: min(seconds[name] for seconds in rounds) for name in rounds[0]}
    command = min(runs, key=lambda run: run.seconds)
    small = least[SMALL]
    return {
        f"lfis_parser's speed, over all of {SMALL}'s": small / least["lfis_parser"],
        f"The whole command's speed, over all of {SMALL}'s": small / command.seconds,
        f"logical_form's time, over {SMALL}'s": least["logical_form"] / small,
        f"information_status's time, over {SMALL}'s": least["information_status"] / small,
    }, command


def beside_large(source: Path) -> Figures:
    if not find_spec(LARGE):
        print(f"{LARGE} is not installed, so it is left out.")
        return {}
    ratio = probe("plain", source, LARGE) / probe("ours", source)["lfis_parser"]
    return {f"lfis_parser's speed, over all of {LARGE}'s": ratio}


def two_processes(source: Path, alone: Cost) -> Figures:
    one, two = source.with_name("one.jsonl"), source.with_name("two.jsonl")
    shared = annotate(source, two, "--processes", "2")
    if not filecmp.cmp(one, two, shallow=False):
        sys.exit("Two processes wrote something other than one did.")
    return {"Two processes' speed, over one's": alone.wall_seconds / shared.wall_seconds}


def one_file(folder: Path, text: str) -> Cost:
    (folder / "long.txt").write_text(text, "utf-8")
    return annotate(folder / "long.txt", folder / "out.jsonl")


def long_files(folder: Path, texts: Iterator[str], start_up: Cost) -> Figures:
    short, long = (
        one_file(folder, "\n\n".join(take(texts, words)))
        for words in (LONG_FILE_WORDS // 10, LONG_FILE_WORDS)
    )
    growth = (long.seconds - start_up.seconds) / (short.seconds - start_up.seconds)
    return {
        "One 100,000-word file: peak megabytes": long.megabytes,
        "One 100,000-word file: time over that of 10,000 words, less start-up": growth,
    }


def few_documents(source: Path, many: Cost) -> Figures:
    few = annotate(source, source.with_name("out.jsonl"))
    without, with_senses = probe("sense_files", source)
    if not with_senses:
        sys.exit("senses=True opened no file of the sense tagger, so that check would be empty.")
    return {
        "Peak memory with ten times the documents, over that with few": many.megabytes
        / few.megabytes,
        "Files of the sense tagger that senses=False opens": without,
    }


def billion_words(words: int, command: Cost, start_up: Cost, output: Path) -> Figures:
    rate = words / (command.seconds - start_up.seconds)
    with output.open("rb") as file:
        packed = sum(len(gzip.compress(b, 4)) for b in iter(lambda: file.read(2**20), b""))
    return {
        "Seconds to start": start_up.seconds,
        "Words a second on one core, less start-up": rate,
        "Megabytes for each worker": command.megabytes,
        "A billion words: core hours": 1e9 / rate / 3600,
        "A billion words: gigabytes of JSON Lines": output.stat().st_size / words,
        "A billion words: the same, gzipped": packed / words,
    }


def measure(folder: Path, texts: Iterator[str], words: int, repeats: int) -> Iterator[Figures]:
    documents = take(texts, words)
    source = write_lines(folder / "all.jsonl", documents)
    figures, command = speed(source, repeats)
    yield figures
    yield beside_large(write_lines(folder / "some.jsonl", take(iter(documents), LARGE_WORDS)))
    yield two_processes(source, command)
    start_up = one_file(folder, "Hello.")
    yield long_files(folder, texts, start_up)
    yield deeply_nested(folder)
    tenth = write_lines(folder / "tenth.jsonl", take(iter(documents), words // 10))
    yield few_documents(tenth, command)
    yield billion_words(words, command, start_up, folder / "one.jsonl")


def at_the_limit(folder: Path, texts: Iterator[str]) -> Figures:
    cost = one_file(folder, "\n\n".join(take(texts, LIMIT_CHARS // 4))[:LIMIT_CHARS])
    return {
        "One file of 10,000,000 characters: peak megabytes": cost.megabytes,
        "One file of 10,000,000 characters: seconds": cost.seconds,
    }


def deeply_nested(folder: Path) -> Figures:
    """A hundred sentences like *keys of keys of keys*, each 100 noun phrases deep."""
    rows = ["1 keys key NOUN NNS _ 0 root _ _"]
    for n in range(2, 2 * LIMIT_NESTING, 2):
        rows += [
            f"{n} of of ADP IN _ {n + 1} case _ _",
            f"{n + 1} keys key NOUN NNS _ {n - 1} nmod _ _",
        ]
    source = folder / "deep.conllu"
    source.write_text(("\n".join(rows).replace(" ", "\t") + "\n\n") * 100, "utf-8")
    cost = annotate(source, folder / "out.jsonl")
    return {"100 sentences nested 100 deep: peak megabytes": cost.megabytes}


def main(
    words: Annotated[int, typer.Option(min=10_000, help="Size of the sample.")] = 100_000,
    repeats: Annotated[int, typer.Option(min=1, help="Rounds of the timed runs.")] = 2,
    limit: Annotated[
        bool, typer.Option("--limit", help="Only annotate one file as long as --max-chars allows.")
    ] = False,
    output: Path = Path("metrics"),
) -> None:
    name, texts = corpus()
    machine = f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}"
    print(f"{name}; {machine}", flush=True)
    figures: Figures = {}
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        parts = [at_the_limit(folder, texts)] if limit else measure(folder, texts, words, repeats)
        for part in parts:
            figures |= part
            for what, value in part.items():
                print(f"{what:<72} {value:>10,.2f}", flush=True)
    report = {"corpus": name, "words": None if limit else words, "machine": machine}
    path = output / ("benchmark-limit.json" if limit else "benchmark.json")
    output.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(report | {"figures": figures}, indent=2) + "\n", "utf-8")
    print(f"Wrote {path}")


if __name__ == "__main__":
    typer.run(main)
