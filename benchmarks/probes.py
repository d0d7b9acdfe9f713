"""Steps that each need a fresh process: ``python probes.py NAME ARGUMENT...`` prints JSON."""

import json
import sys
import time
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from spacy_lfis.pipelines import COMPONENTS, PARSER, load_model


def gum(split: str) -> list[str]:
    """GUM's texts with their paragraphs, or none if the corpus is not at hand."""
    from spacy_lfis.corpora.gum import split_files
    from spacy_lfis.corpora.locations import corpus_folder
    from spacy_lfis.formats.documents.conllu import read_sentences

    folder = corpus_folder("gum")
    return [
        "".join(
            ("\n\n" if "newpar" in sentence.comments else " ") + sentence.comments["text"]
            for sentence in read_sentences(path)
        ).strip()
        for path in (split_files(folder, split) if folder else ())
    ]


def plain(path: str, model: str) -> float:
    """All of one of spaCy's pipelines, with its defaults."""
    return _timed(spacy.load(model), _texts(path))[0]


def ours(path: str, size: str) -> dict[str, float]:
    """The tokenizer and parser, and then each component alone on the Docs that they gave."""
    nlp, seconds = load_model(PARSER, size=size), {}
    seconds[PARSER], docs = _timed(nlp, _texts(path))
    for name in COMPONENTS:
        nlp.add_pipe(name, config={} if name == "logical_form" else {"size": size})
        seconds[name], docs = _timed(nlp, docs, disable=nlp.pipe_names[:-1])
    return seconds


def parses(path: str, weights: str = "") -> list[tuple[str, int, str]]:
    """Each word's tag, head and label, by the bundled weights or those in a folder."""
    nlp = load_model(PARSER)
    if weights:
        nlp.get_pipe(PARSER).from_disk(weights)
    words = (word for doc in nlp.pipe(_texts(path)) for word in doc if word.tag_ != "_SP")
    return [(word.tag_, word.head.i, word.dep_) for word in words]


def sense_files(path: str) -> list[int]:
    """How many of the sense tagger's files have been opened without it, and then with it."""
    opened: list[str] = []
    sys.addaudithook(lambda event, args: opened.append(str(args[0])) if event == "open" else None)
    nlp, counts = load_model(PARSER, size="fast"), []
    for senses in (False, True):
        nlp.add_pipe("logical_form", name=f"{senses}", config={"senses": senses})
        nlp(_texts(path)[0])
        inner = {file.rpartition("spacy_lfis/")[2] for file in opened if "spacy_lfis/" in file}
        counts.append(sum("sense" in name and "senseval" not in name for name in inner))
    return counts


def _texts(path: str) -> list[str]:
    with Path(path).open(encoding="utf-8") as lines:
        return [json.loads(line)["text"] for line in lines]


def _timed(nlp: Language, inputs: list, **options: object) -> tuple[float, list[Doc]]:
    nlp("Its data loads on first use.")
    start = time.process_time()
    docs = list(nlp.pipe(inputs, **options))
    return time.process_time() - start, docs


if __name__ == "__main__":
    probes = {probe.__name__: probe for probe in (gum, plain, ours, parses, sense_files)}
    print(json.dumps(probes[sys.argv[1]](*sys.argv[2:])))
