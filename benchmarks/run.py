"""Speed and memory as ratios from one run: ``python benchmarks/run.py``. Needs Linux or macOS."""

import csv
import filecmp
import gzip
import json
import os
import platform
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from itertools import cycle
from pathlib import Path
from typing import Annotated

import typer

HERE = Path(__file__).parent
LONG_FILE_WORDS = 100_000


@dataclass
class Cost:
    seconds: float
    megabytes: float
    stdout: str


@dataclass
class Row:
    measure: str
    value: float
    at_least: float | None = None
    at_most: float | None = None

    @property
    def met(self) -> bool:
        return (self.at_least or 0) <= self.value and (
            self.at_most is None or self.value <= self.at_most
        )

    def __str__(self) -> str:
        bar = f"<= {self.at_most:g}" if self.at_least is None else f">= {self.at_least:g}"
        return f"{self.measure:<72} {self.value:>8.3f}  {bar:<8} {'met' if self.met else 'MISSED'}"


def measured(*arguments: object) -> Cost:
    """Run Python on one thread. The peak is that of the largest process."""
    threads = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")
    command = [sys.executable, *map(str, arguments)]
    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as err:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=out, stderr=err, env=os.environ | threads)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        err.seek(0)
        if process.returncode:
            sys.exit(f"{' '.join(command)} failed:\n{err.read()}")
        unit = 1 if sys.platform == "darwin" else 1024
        return Cost(seconds, usage.ru_maxrss * unit / 1e6, out.read())


def annotate(source: Path, output: Path, *options: str) -> Cost:
    return measured("-m", "spacy_lfis", "annotate", source, "-o", output, *options)


def corpus() -> tuple[str, Iterator[str]]:
    """Its name, and its documents over and over."""
    # Read by a child: on Linux, this process's own peak is a floor under every child's.
    texts = json.loads(measured(HERE / "probes.py", "gum").stdout)
    name = "GUM"
    if not texts:
        name = "the project's own sentences, repeated"
        sentences = []
        for path in sorted((HERE.parent / "corpora" / "logical-forms").glob("*.tsv")):
            with path.open(encoding="utf-8") as file:
                rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
                sentences += [row["sentence"] for row in rows]
        texts = [" ".join(random.Random(seed).sample(sentences, 80)) for seed in range(200)]
    random.Random(0).shuffle(texts)
    return name, cycle(texts)


def take(texts: Iterator[str], words: int) -> list[str]:
    """Texts with exactly so many words in all, counted at whitespace."""
    taken = []
    while words:
        text = next(texts)
        if len(text.split()) > words:
            text = " ".join(text.split()[:words])
        taken.append(text)
        words -= len(text.split())
    return taken


def write_lines(path: Path, texts: list[str]) -> Path:
    path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts), "utf-8")
    return path


def measure_speed(source: Path, repeats: int) -> dict:
    """The least of each time, with the contestants taking turns."""
    one, two = source.with_name("one.jsonl"), source.with_name("two.jsonl")
    rounds = []
    for _ in range(repeats):
        seconds = json.loads(measured(HERE / "probes.py", "plain", source).stdout)
        alone = annotate(source, one)
        seconds["command"] = alone.seconds
        seconds["two_processes"] = annotate(source, two, "--processes", "2").seconds
        rounds.append(seconds)
    with one.open("rb") as file:
        packed = sum(len(gzip.compress(b, 4)) for b in iter(lambda: file.read(2**20), b""))
    return {
        "seconds": {name: min(seconds[name] for seconds in rounds) for name in rounds[0]},
        "identical": filecmp.cmp(one, two, shallow=False),
        "megabytes": alone.megabytes,
        "output_bytes": one.stat().st_size,
        "gzipped_bytes": packed,
    }


def measure(folder: Path, texts: Iterator[str], words: int, repeats: int) -> tuple[list[Row], dict]:
    documents = take(texts, words)
    speed = measure_speed(write_lines(folder / "all.jsonl", documents), repeats)
    seconds = speed["seconds"]
    tenth = write_lines(folder / "tenth.jsonl", documents[: max(len(documents) // 10, 1)])
    few = annotate(tenth, folder / "out.jsonl")
    senses = json.loads(measured(HERE / "probes.py", "senses_off", tenth).stdout)
    if not senses["True"]["files"]:
        sys.exit("senses=True opened no file of the sense tagger, so that check would be empty")
    files = {}
    for size in (1, LONG_FILE_WORDS // 10, LONG_FILE_WORDS):
        (folder / "long.txt").write_text("\n\n".join(take(texts, size)), "utf-8")
        files[size] = annotate(folder / "long.txt", folder / "out.jsonl")
    start_up, short, long = files.values()

    pipe = seconds["pipe"]
    rows = [
        Row("Whole command's words a second, over plain nlp.pipe's", pipe / seconds["command"], 1),
        Row("logical_form's time, over the pipeline's", seconds["logical_form"] / pipe, None, 0.08),
        Row(
            "information_status's time, over the pipeline's",
            seconds["information_status"] / pipe,
            None,
            0.3,
        ),
        Row("Two processes' speed, over one's", seconds["command"] / seconds["two_processes"], 1.5),
        Row("Two processes' output is identical (1 for yes)", speed["identical"], 1),
        Row("One 100,000-word file: peak megabytes", long.megabytes, None, 800),
        Row(
            "One 100,000-word file: time, over that of 10,000 words",
            long.seconds / short.seconds,
            None,
            12,
        ),
        Row(
            "Peak memory with ten times the documents, over that with few",
            speed["megabytes"] / few.megabytes,
            None,
            1.2,
        ),
        Row(
            "Files of the sense tagger that senses=False opens",
            len(senses["False"]["files"]),
            None,
            0,
        ),
    ]
    net_ratio = (long.seconds - start_up.seconds) / (short.seconds - start_up.seconds)
    details = speed | {
        "start_up_seconds": start_up.seconds,
        "long_over_short_without_start_up": net_ratio,
        "senses": senses,
    }
    return rows, details


def billion_words(words: int, details: dict) -> dict:
    rate = words / (details["seconds"]["command"] - details["start_up_seconds"])
    return {
        "words_per_core_second": round(rate),
        "core_hours": round(1e9 / rate / 3600, 1),
        "megabytes_per_worker": round(details["megabytes"]),
        "jsonl_gigabytes": round(details["output_bytes"] / words),
        "gzipped_gigabytes": round(details["gzipped_bytes"] / words),
    }


def main(
    words: Annotated[int, typer.Option(min=10_000, help="Size of the sample.")] = 100_000,
    repeats: Annotated[int, typer.Option(min=1, help="Rounds of the timed runs.")] = 2,
    output: Path = Path("metrics/benchmark.json"),
) -> None:
    name, texts = corpus()
    machine = f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}"
    print(f"{words:,} words of {name}; en_core_web_sm; {machine}", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        rows, details = measure(Path(folder), texts, words, repeats)
    estimate = billion_words(words, details)
    print("", *rows, "", "A billion words, by extrapolation:", sep="\n")
    for key, value in estimate.items():
        print(f"  {key.replace('_', ' '):<24} {value:,}")
    report = {
        "corpus": name,
        "words": words,
        "machine": machine,
        "rows": [asdict(row) | {"met": row.met} for row in rows],
        "billion_words": estimate,
        "details": details,
    }
    output.parent.mkdir(parents=True, exist_ok=True)
    output.write_text(json.dumps(report, indent=2) + "\n", "utf-8")
    print(f"\nWrote {output}")


if __name__ == "__main__":
    typer.run(main)
