"""Steps that each need a fresh process: ``python probes.py NAME [TEXTS.jsonl]`` prints JSON."""

import json
import sys
import time
from pathlib import Path

import spacy

MODEL = "en_core_web_sm"


def gum() -> list[str]:
    """GUM's training texts with their paragraphs, or none if the corpus is not at hand."""
    from spacy_lfis.corpora.gum import split_files
    from spacy_lfis.corpora.locations import corpus_folder
    from spacy_lfis.formats.documents.conllu import read_sentences

    folder = corpus_folder("gum")
    return [
        "".join(
            ("\n\n" if "newpar" in sentence.comments else " ") + sentence.comments["text"]
            for sentence in read_sentences(path)
        ).strip()
        for path in (split_files(folder, "train") if folder else ())
    ]


def read_texts(path: str) -> list[str]:
    with Path(path).open(encoding="utf-8") as lines:
        return [json.loads(line)["text"] for line in lines]


def plain(texts: list[str]) -> dict:
    """The yardstick, with spaCy's defaults. Then each component alone, on the Docs that it gave."""
    nlp = spacy.load(MODEL)
    start = time.perf_counter()
    docs = list(nlp.pipe(texts))
    seconds = {"pipe": time.perf_counter() - start}
    for name in ("logical_form", "information_status"):
        component = nlp.add_pipe(name)
        component(nlp("Its data loads on first use.", disable=[name]))
        others = [other for other in nlp.pipe_names if other != name]
        start = time.perf_counter()
        docs = list(nlp.pipe(docs, disable=others))
        seconds[name] = time.perf_counter() - start
    return seconds


def senses_off(texts: list[str]) -> dict:
    """What ``senses=False`` loads of the code and data that ``senses=True`` goes on to need."""
    opened: list[str] = []
    sys.addaudithook(lambda event, args: opened.append(str(args[0])) if event == "open" else None)

    def sense_files() -> list[str]:
        inner = {path.rpartition("spacy_lfis/")[2] for path in opened if "spacy_lfis/" in path}
        return sorted(name for name in inner if "sense" in name and "senseval" not in name)

    nlp = spacy.load(MODEL, exclude=["ner"])
    docs = list(nlp.pipe(texts, batch_size=4))
    result = {}
    for senses in (False, True):
        component = nlp.add_pipe("logical_form", name=f"{senses}", config={"senses": senses})
        start = time.perf_counter()
        for doc in docs:
            component(doc)
        result[str(senses)] = {"seconds": time.perf_counter() - start, "files": sense_files()}
    return result


if __name__ == "__main__":
    probes = {probe.__name__: probe for probe in (gum, plain, senses_off)}
    print(json.dumps(probes[sys.argv[1]](*map(read_texts, sys.argv[2:]))))
