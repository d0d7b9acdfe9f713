"""Scores bridging on GUMBridge, and pronouns on GAP."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from spacy_lfis.corpora import gap, gumbridge
from spacy_lfis.corpora.locations import HOW_TO_GET, corpus_folder
from spacy_lfis.doc.labels import SPANS_KEY
from spacy_lfis.evaluation.report import Report, Table
from spacy_lfis.evaluation.status.systems import Systems
from spacy_lfis.scoring.gold import read_gold
from spacy_lfis.scoring.reference import MarkFinder, bridging_counts, bridging_scores
from spacy_lfis.scoring.statuses import prf
from spacy_lfis.sizes import DEFAULT_SIZE

Scored = tuple[dict[str, Any], Table]


def evaluate(model: str, splits: Sequence[str], size: str = DEFAULT_SIZE) -> Iterator[Report]:
    systems = Systems(model, "nissim", size)
    for corpus, task in (("gumbridge", _gumbridge), ("gap", _gap)):
        name = f"reference_{corpus}"
        if (folder := corpus_folder(corpus)) is None:
            yield Report(name, notes=[f"{corpus} was not found: {HOW_TO_GET}."])
            continue
        figures, table = task(systems, folder, splits)
        if figures:
            yield Report(name, {"parser": model, **figures}, [table])
        else:
            yield Report(name, notes=[f"{folder} has no files for: {', '.join(splits)}."])


def _gumbridge(systems: Systems, folder: Path, splits: Sequence[str]) -> Scored:
    figures, rows = {}, []
    for split in splits:
        vocab = systems.nlp.vocab
        if references := list(gumbridge.read_split(folder, split, vocab, corpus_folder("gum"))):
            gold = [read_gold(reference, SPANS_KEY) for reference in references]
            guesses = systems.run(systems.parse(references), gold)
            counts = sum(map(bridging_counts, gold, guesses), Counter[str]())
            figures[split] = s = bridging_scores(counts)
            others = s["with_relation"]["f"], s["with_anchor"]["f"], s["anchor_precision"]
            rows.append([split, counts["gold"], *s["anaphors"].values(), *others])
    header = ["split", "anaphors", "P", "R", "F", "F with relation", "F with anchor", "anchor P"]
    return figures, Table("Bridging, given the corpus's mentions", header, rows)


def _gap(systems: Systems, folder: Path, splits: Sequence[str]) -> Scored:
    figures = {}
    for split in splits:
        passages = gap.read_passages(folder, split)
        guesses = systems.run(list(systems.nlp.pipe(x.text for x in passages)), None)
        feminine, masculine = Counter[str](), Counter[str]()
        for passage, marks in zip(passages, guesses, strict=True):
            mark_at = MarkFinder(marks).around
            pronoun = mark_at(*passage.pronoun)
            for place, is_meant in passage.names:
                name = mark_at(*place)
                is_linked = bool(pronoun and name and pronoun.chain == name.chain)
                counts = feminine if passage.is_feminine else masculine
                counts.update(
                    {"right": is_linked and is_meant, "guessed": is_linked, "gold": is_meant}
                )
        if passages:
            f, her, his = (
                prf(c["right"], c["guessed"], c["gold"])["f"]
                for c in (feminine + masculine, feminine, masculine)
            )
            figures[split] = {
                "f": f,
                "feminine": her,
                "masculine": his,
                "ratio": her / his if his else None,
            }
    header = ["split", "F", "feminine F", "masculine F", "feminine over masculine"]
    rows = [[split, *scores.values()] for split, scores in figures.items()]
    return figures, Table("Which name a pronoun stands for", header, rows)
