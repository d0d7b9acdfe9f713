"""What the entity and triple tables cost, for 100,000 and for 1,000,000 words."""

import json
import sys
import tempfile
import time
from pathlib import Path

from harness import annotate, corpus, measured, take, write_lines

SIZES = (100_000, 1_000_000)


def shares(path: Path) -> None:
    """Prints the processor time of annotating a stream of texts, and of the table that reads it."""
    import spacy_lfis

    nlp, annotating = spacy_lfis.load(), 0.0

    def docs():
        nonlocal annotating
        for line in path.open(encoding="utf-8"):
            start = time.process_time()
            doc = nlp(json.loads(line)["text"])
            annotating += time.process_time() - start
            yield doc

    spacy_lfis.triple_table(nlp("Ada bought a boat."))
    start = time.process_time()
    rows = len(spacy_lfis.triple_table(docs()))
    print(json.dumps([annotating, time.process_time() - start - annotating, rows]))


def main() -> None:
    name, texts = corpus()
    print(name)
    with tempfile.TemporaryDirectory() as folder:
        small = write_lines(Path(folder, "texts.jsonl"), take(texts, SIZES[0]))
        annotating, table, rows = json.loads(measured(__file__, small).stdout)
        print(f"triple_table: {rows:,} rows in {table / annotating:.1%} of the time of annotating")
        # The larger collection is the smaller one repeated, so that the work per word is the same.
        annotate(small, stored := Path(folder, "annotated.jsonl"))
        for size in (0, *SIZES):
            copies = [stored] * (size // SIZES[0]) or [write_lines(Path(folder, "none.jsonl"), [])]
            with (source := Path(folder, "copies.jsonl")).open("wb") as file:
                file.writelines(copy.read_bytes() for copy in copies)
            cost = annotate(source, Path(folder, "triples.csv"), "--table", "triples")
            print(f"{size:>9,} annotated words: {cost.seconds:.1f} s, {cost.megabytes:.0f} MB")


if __name__ == "__main__":
    shares(Path(sys.argv[1])) if sys.argv[1:] else main()
