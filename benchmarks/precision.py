"""How far int8 changes the parser's answers: ``python benchmarks/precision.py INT8 FLOAT32``."""

import shutil
import tempfile
from operator import eq
from pathlib import Path
from statistics import fmean

import typer
from harness import corpus, probe, take, write_lines

# The processor that Valgrind emulates has AVX2, and neither AVX-512 nor VNNI.
_WITHOUT_VNNI = ("valgrind", "--tool=none", "--quiet")


def compare(what: str, first: list[list], second: list[list]) -> None:
    tags = fmean(one[0] == other[0] for one, other in zip(first, second, strict=True))
    links = fmean(map(eq, (word[1:] for word in first), (word[1:] for word in second)))
    print(f"{what:<36} {len(first):>7,} tokens, same tag {tags:.4f}, same arc {links:.4f}")


def main(int8: Path, float32: Path, words: int = 20_000, emulated_words: int = 1_000) -> None:
    """The folders hold what ``recipes.encoder export`` wrote, without ``--float32`` and with it."""
    name, texts = corpus("dev")
    print(name)
    with tempfile.TemporaryDirectory() as folder:
        source = write_lines(Path(folder, "all.jsonl"), take(texts, words))
        compare("int8 and float32", probe("parses", source, int8), probe("parses", source, float32))
        if not shutil.which(_WITHOUT_VNNI[0]):
            print("Valgrind is not installed, so no processor without VNNI is tried.")
            return
        source = write_lines(Path(folder, "some.jsonl"), take(texts, emulated_words))
        emulated = probe("parses", source, int8, under=_WITHOUT_VNNI)
        compare("int8 without VNNI and with", emulated, probe("parses", source, int8))
        compare("int8 without VNNI and float32", emulated, probe("parses", source, float32))


if __name__ == "__main__":
    typer.run(main)
