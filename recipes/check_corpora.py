"""``python -m recipes.check_corpora``: whether the public corpora are all there, and whole."""

from hashlib import sha256
from pathlib import Path

import typer

from spacy_lfis.corpora.locations import HOW_TO_GET, corpus_folder

# What each must hold, as a failed download does not stop `spacy project assets`. The patterns
# allow for copies that are gzipped, or cut down to the dev part.
CONTENTS = {
    "gum": ["dep/GUM_*.conllu", "splits.md"],
    "propbank-ewt": ["en_ewt-up-dev.conllu"],
    "semcor": ["brown*/tagfiles/br-*"],
    "xwn": ["[av][de][jr]*.xml.gz"],
    "qasrl": [f"wiki{a}.dev.{b}.csv" for a in ("news", "pedia") for b in ("full", "gold")],
    "xquad": ["xquad*.en.json"],
    "sick": ["SICK_train.txt", "SICK_trial.txt"],
    "fracas": ["fracas*.xml"],
    "med": ["MED*.tsv"],
    "folio": ["folio-train.jsonl*"],
    "factuality": ["uds-ih2-dev.jsonl*"],
    "multicast": ["utterances.csv"],
    "switchboard": ["*.txt"],
    "switchboard-train": ["*.txt"],
    "gumbridge": [f"{split}/GUM_*.tsv" for split in ("train", "dev", "test")],
    "gap": ["gap-development.tsv", "gap-validation.tsv"],
    "treebanks": [
        "en_ewt-ud-train.conllu*",
        "en_ewt-ud-dev.conllu*",
        "en_eslspok-ud-train.conllu*",
        "childes/*.conllu*",
    ],
    "tne": ["train.jsonl.gz"],
    "litbank": ["*.conll*"],
}
# The start of the digest of the first pattern's files, where the version is checked too.
DIGESTS = {
    "gum": "b43f484ea904f0ad",
    "propbank-ewt": "70588297850e6ce2",
    "semcor": "cfbfdf4201771984",
    "xwn": "31cc23114d06c30c",
}


def corpus_problem(name: str) -> str | None:
    folder = corpus_folder(name)
    if folder is None:
        return f"{name} is missing: {HOW_TO_GET}."
    for pattern in CONTENTS[name]:
        if not any(path.stat().st_size for path in folder.glob(pattern)):
            return f"{folder} lacks {pattern}: {HOW_TO_GET}."
    if name in DIGESTS and not digest(folder, CONTENTS[name][0]).startswith(DIGESTS[name]):
        return f"{folder} is incomplete, or not the version that corpora/README.md names."
    return None


def digest(folder: Path, pattern: str) -> str:
    """Line ends do not count, and nor do GUM's Reddit files, which have no text."""
    total = sha256()
    for path in sorted(folder.glob(pattern), key=lambda path: path.parts):
        if "_reddit_" not in path.name:
            total.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return total.hexdigest()


def main() -> None:
    """Exit with status 1 if a corpus is missing, incomplete or of another version."""
    problems = {name: corpus_problem(name) for name in CONTENTS}
    for name, problem in problems.items():
        typer.echo(problem or f"{name} is whole.", err=problem is not None)
    raise typer.Exit(any(problems.values()))


if __name__ == "__main__":
    typer.run(main)
