"""What the benchmarks share: their texts, and fresh processes whose cost is measured."""

import csv
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent


@dataclass
class Cost:
    seconds: float
    """Of processor time, which other work on the machine disturbs least."""
    wall_seconds: float
    megabytes: float
    stdout: str


def measured(*arguments: object, under: Sequence[str] = ()) -> Cost:
    """Run Python on one thread. The peak is that of the largest process."""
    threads = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
    # An installed package has its bytecode, so start-up must not count compiling it.
    environment = os.environ | threads | {"PYTHONDONTWRITEBYTECODE": ""}
    command = [*under, sys.executable, *map(str, arguments)]
    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as err:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=out, stderr=err, env=environment)
        _, status, usage = os.wait4(process.pid, 0)
        wall_seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        err.seek(0)
        if process.returncode:
            sys.exit(f"{' '.join(command)} failed:\n{err.read()}")
        megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
        return Cost(usage.ru_utime + usage.ru_stime, wall_seconds, megabytes, out.read())


def probe(*arguments: object, under: Sequence[str] = ()) -> Any:
    return json.loads(measured(HERE / "probes.py", *arguments, under=under).stdout)


def annotate(source: Path, output: Path, *options: str) -> Cost:
    return measured("-m", "spacy_lfis", "annotate", source, "-o", output, "--force", *options)


def corpus(split: str = "train") -> tuple[str, Iterator[str]]:
    """Its name, and its documents over and over."""
    # Read by a child: on Linux, this process's own peak is a floor under every child's.
    texts = probe("gum", split)
    name = f"GUM {split}"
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
