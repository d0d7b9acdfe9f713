"""Scores the default scheme, bridging and pronouns on corpora other than GUM."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from spacy_lfis.corpora import gap, gumbridge, multicast, switchboard
from spacy_lfis.corpora.locations import HOW_TO_GET, corpus_folder
from spacy_lfis.doc.labels import LABELS, MEDIATED, NEW, SPANS_KEY
from spacy_lfis.evaluation.report import Report, Table
from spacy_lfis.evaluation.status_systems import MODEL, RULES, Systems
from spacy_lfis.scoring.gold import read_gold
from spacy_lfis.scoring.reference import Innermost, bridging_counts, bridging_scores, label_scores
from spacy_lfis.scoring.statuses import prf
from spacy_lfis.text.dialogue import dialogue

Scored = tuple[dict[str, Any], Table]


def evaluate(model: str, splits: Sequence[str]) -> Iterator[Report]:
    """Multi-CAST and Switchboard have no splits, and are scored whole."""
    systems = Systems(model, "nissim")
    tasks: dict[str, Callable[[Systems, Path, Sequence[str]], Scored]] = {
        "multicast": _multicast,
        "switchboard": _switchboard,
        "gumbridge": _gumbridge,
        "gap": _gap,
    }
    for name, task in tasks.items():
        if (folder := corpus_folder(name)) is None:
            yield Report(name, notes=[f"{name} was not found: {HOW_TO_GET}."])
            continue
        figures, table = task(systems, folder, splits)
        if figures:
            yield Report(name, {"parser": model, **figures}, [table])
        else:
            yield Report(name, notes=[f"{folder} has no files for: {', '.join(splits)}."])


def _multicast(systems: Systems, folder: Path, _: Sequence[str]) -> Scored:
    components = {MODEL: systems.component(), RULES: systems.component(method="rules")}
    pairs: dict[str, list[tuple[str, str | None]]] = {MODEL: [], RULES: []}
    for history in multicast.read_histories(folder):
        doc = dialogue(systems.nlp, history.utterances)
        starts = [turn.start_char for turn in doc.spans["turns"]]
        for system, component in components.items():
            status_at = Innermost(component(doc))
            for utterance, start, end, label in history.words:
                status = status_at(starts[utterance] + start, starts[utterance] + end)
                pair = label, status.label if status else None
                pairs[system].append(pair)
                if system == MODEL:
                    pairs.setdefault(f"{MODEL}, {history.name}", []).append(pair)
    figures = {system: label_scores(found) for system, found in sorted(pairs.items())}
    rows = [
        [system, s["words"], s["accuracy"], *(s["per_class"][label]["f"] for label in LABELS)]
        for system, s in figures.items()
    ]
    header = ["system", "words", "accuracy", *(f"{label} F" for label in LABELS)]
    return {"systems": figures}, Table("The default scheme against people's labels", header, rows)


def _switchboard(systems: Systems, folder: Path, _: Sequence[str]) -> Scored:
    component, counts = systems.component(), Counter[str]()
    for utterances in switchboard.read_dialogues(folder):
        doc = component(dialogue(systems.nlp, utterances))
        counts.update(span.label_ for span in doc.spans[SPANS_KEY])
    figures = {
        "NPs": counts.total(),
        **{label: counts[label] / max(counts.total(), 1) for label in LABELS},
        "mediated over new": counts[MEDIATED] / counts[NEW] if counts[NEW] else None,
    }
    title = "Shares of the default scheme's labels (the corpus has none to compare with)"
    return figures, Table(title, list(figures), [list(figures.values())])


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
    component, figures = systems.component(), {}
    for split in splits:
        passages = gap.read_passages(folder, split)
        docs = component.pipe(systems.nlp.pipe(passage.text for passage in passages))
        feminine, masculine = Counter[str](), Counter[str]()
        for passage, doc in zip(passages, docs, strict=True):
            status_at = Innermost(doc)
            pronoun = status_at(*passage.pronoun)
            for place, is_meant in passage.names:
                name = status_at(*place)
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
