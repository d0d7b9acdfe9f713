"""Speed and memory as ratios from one run: ``python benchmarks/run.py``. Needs Linux or macOS."""

import filecmp
import gzip
import json
import os
import platform
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer
from harness import Cost, annotate, corpus, probe, take, write_lines

SMALL, LARGE = "en_core_web_sm", "en_core_web_trf"
SIZES = ("accurate", "fast")
FAST = ("--size", "fast")
"""For what the encoder does not affect."""
LARGE_WORDS = 5_000
LONG_FILE_WORDS = 100_000
LIMIT_CHARS, LIMIT_NESTING = 10_000_000, 100

Figures = dict[str, float]


def speed(source: Path, repeats: int) -> tuple[Figures, dict[str, Cost]]:
    """The least of each time, with the contestants taking turns. Also the command's best runs."""
    plain, parts, runs = [], defaultdict(list), defaultdict(list)
    for _ in range(repeats):
        plain.append(probe("plain", source, SMALL))
        for size in SIZES:
            parts[size].append(probe("ours", source, size))
            runs[size].append(annotate(source, source.with_name(f"{size}.jsonl"), "--size", size))
    small, figures = min(plain), {}
    best = {size: min(runs[size], key=lambda run: run.seconds) for size in SIZES}
    for size in SIZES:
        least = {name: min(seconds[name] for seconds in parts[size]) for name in parts[size][0]}
        figures |= {
            f"{size}: lfis_parser's speed, over all of {SMALL}'s": small / least["lfis_parser"],
            f"{size}: the whole command's speed, over all of {SMALL}'s": small / best[size].seconds,
            f"{size}: logical_form's time, over {SMALL}'s": least["logical_form"] / small,
            f"{size}: information_status's time, over {SMALL}'s": least["information_status"]
            / small,
        }
    return figures, best


def beside_large(source: Path) -> Figures:
    if not find_spec(LARGE):
        print(f"{LARGE} is not installed, so it is left out.")
        return {}
    large = probe("plain", source, LARGE)
    return {
        f"{size}: lfis_parser's speed, over all of {LARGE}'s": large
        / probe("ours", source, size)["lfis_parser"]
        for size in SIZES
    }


def two_processes(source: Path, alone: Cost) -> Figures:
    one, two = source.with_name("fast.jsonl"), source.with_name("two.jsonl")
    shared = annotate(source, two, *FAST, "--processes", "2")
    if not filecmp.cmp(one, two, shallow=False):
        sys.exit("Two processes wrote something other than one did.")
    return {"Two processes' speed, over one's": alone.wall_seconds / shared.wall_seconds}


def one_file(folder: Path, text: str, size: str) -> Cost:
    (folder / "long.txt").write_text(text, "utf-8")
    return annotate(folder / "long.txt", folder / "out.jsonl", "--size", size)


def long_file(folder: Path, text: str, size: str, start_up: Cost) -> Figures:
    short, long = (one_file(folder, part, size) for part in (text[: len(text) // 10], text))
    growth = (long.seconds - start_up.seconds) / (short.seconds - start_up.seconds)
    return {
        f"{size}: peak megabytes for one 100,000-word file": long.megabytes,
        f"{size}: its time over that of its first tenth, less start-up": growth,
    }


def few_documents(source: Path, many: Cost) -> Figures:
    few = annotate(source, source.with_name("out.jsonl"), *FAST)
    without, with_senses = probe("sense_files", source)
    if not with_senses:
        sys.exit("senses=True opened no file of the sense tagger, so that check would be empty.")
    return {
        "Peak memory with ten times the documents, over that with few": many.megabytes
        / few.megabytes,
        "Files of the sense tagger that senses=False opens": without,
    }


def rates(words: int, size: str, command: Cost, start_up: Cost) -> Figures:
    rate = words / (command.seconds - start_up.seconds)
    return {
        f"{size}: seconds to start": start_up.seconds,
        f"{size}: words a second on one core, less start-up": rate,
        f"{size}: megabytes for each worker": command.megabytes,
        f"{size}: core hours for a billion words": 1e9 / rate / 3600,
    }


def output_size(words: int, output: Path) -> Figures:
    with output.open("rb") as file:
        packed = sum(len(gzip.compress(b, 4)) for b in iter(lambda: file.read(2**20), b""))
    return {
        "A billion words: gigabytes of JSON Lines": output.stat().st_size / words,
        "A billion words: the same, gzipped": packed / words,
    }


def measure(folder: Path, texts: Iterator[str], words: int, repeats: int) -> Iterator[Figures]:
    documents = take(texts, words)
    source = write_lines(folder / "all.jsonl", documents)
    figures, commands = speed(source, repeats)
    yield figures
    yield beside_large(write_lines(folder / "some.jsonl", take(iter(documents), LARGE_WORDS)))
    yield two_processes(source, commands["fast"])
    text = "\n\n".join(take(texts, LONG_FILE_WORDS))
    for size in SIZES:
        start_up = one_file(folder, "Hello.", size)
        yield long_file(folder, text, size, start_up)
        yield rates(words, size, commands[size], start_up)
    yield deeply_nested(folder)
    tenth = write_lines(folder / "tenth.jsonl", take(iter(documents), words // 10))
    yield few_documents(tenth, commands["fast"])
    yield output_size(words, folder / "accurate.jsonl")


def at_the_limit(folder: Path, texts: Iterator[str]) -> Figures:
    cost = one_file(folder, "\n\n".join(take(texts, LIMIT_CHARS // 4))[:LIMIT_CHARS], "fast")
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
