"""Prints documents with numbered NPs, checks and stores the answers, and compares labellings.

An answer file has a document's name, such as ``sw2005``, and then its answers: ``1n 2o1 3t1``.
``corpora/nissim/guidelines.md`` gives the letters.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path
from typing import Annotated

import typer

import spacy_lfis
from spacy_lfis.corpora.nissim import (
    CODES,
    Document,
    Extent,
    Phrase,
    read_phrases,
    read_utterances,
    write_phrases,
)
from spacy_lfis.doc.labels import LABELS, NON_REFERENTIAL_KEY, SPANS_KEY

app = typer.Typer(help=__doc__, add_completion=False)

Sheets = Annotated[
    Path,
    typer.Option(envvar="LFIS_SHEETS", help="Keeps each document's NPs, so that numbers hold."),
]
Most = Annotated[int | None, typer.Option(help="Only this many NPs of each document.")]
SHEETS = Path("assets/sheets")

_SPEAKER = {"i", "me", "my", "mine", "myself"}
_PERSONS = r"you|y'?all|ya|we\b|us\b|['\u2019]s|our|i\b|me\b|my"
_GENERIC = rf"{_PERSONS}|the[ymi]|'?em|one"
# What the text of an NP with this letter must hold.
_FORMS = {"i": _PERSONS, "y": _GENERIC, "z": _GENERIC, "r": "that|wh"}
_NEEDS_LINK, _TAKES_ANCHOR = "ozb", "ptecsf"
_ANSWER = re.compile(r"(\d+)([a-z-])(\d+(?:\+\d+)*)?")


@app.command()
def show(names: list[str], sheets: Sheets = SHEETS, most: Most = None) -> None:
    """Print documents with each NP as [7 the door], and no labels."""
    for name in names:
        document, extents = sheet(name, sheets)
        print(f"== {name}: {len(extents[:most])} NPs{numbered(document, extents[:most])}\n")


@app.command()
def add(answers: Path, labels: Path, sheets: Sheets = SHEETS, most: Most = None) -> None:
    """Store each document of ANSWERS that has no fault in LABELS, in place of its earlier labels.

    A later answer for an NP overrules an earlier one, so append a name and the corrections.
    """
    stored = read_phrases(labels) if labels.exists() else {}
    refused = False
    for name, given in _by_document(answers.read_text(encoding="utf-8")).items():
        document, extents = sheet(name, sheets)
        phrases, faults = checked(given, document.text, extents[:most])
        if faults:
            refused = True
            print(f"{name} was not stored:", *faults, sep="\n  ")
        else:
            stored[name] = phrases
    write_phrases(stored, labels)
    counts = Counter(phrase.label for phrases in stored.values() for phrase in phrases)
    print(f"{labels}: {len(stored)} documents, {counts.total()} NPs, {dict(counts)}")
    raise typer.Exit(refused)


@app.command()
def agree(first: Path, others: list[Path]) -> None:
    """Print agreement and Cohen's kappa over the NPs that FIRST and one of OTHERS both label."""
    ours = read_phrases(first)
    pairs, full, linked = [], [], []
    for name, phrases in (item for path in others for item in read_phrases(path).items()):
        own = {phrase[:2]: phrase for phrase in ours.get(name, [])}
        text = Document(name, read_utterances(name), []).text if own else ""
        chains = _chains(phrases)
        for a, b in ((own[phrase[:2]], phrase) for phrase in phrases if phrase[:2] in own):
            pairs.append((a, b))
            if {a.label, b.label} <= set(LABELS) and not _is_pronoun(text[a.start : a.end]):
                full.append((a, b))
            if a.subtype == b.subtype == "ident" and a.links and b.links:
                linked.append(chains.get(a.links[0], a.links[0]) == chains[b[:2]])
    if not pairs:
        raise typer.BadParameter("The files have no NP in common.")
    for title, chosen in (("All", pairs), ("With a status, and no pronoun", full)):
        print(f"{title}: {len(chosen)} NPs")
        for level, end in (("status", 3), ("subtype", 4)) if chosen else ():
            verdicts = [(a[2:end], b[2:end]) for a, b in chosen]
            same = sum(a == b for a, b in verdicts) / len(verdicts)
            print(f"  {level}: agreement {same:.3f}, kappa {kappa(verdicts):.3f}")
        for (one, other), count in sorted(Counter((a.label, b.label) for a, b in chosen).items()):
            print(f"  first {one}, second {other}: {count}")
    print(f"Antecedents in the same chain: {sum(linked)} of {len(linked)}")


def kappa(pairs: Sequence[tuple[object, object]]) -> float:
    first, second = (Counter(side) for side in zip(*pairs, strict=True))
    chance = sum(first[label] * second[label] for label in first) / len(pairs) ** 2
    observed = sum(a == b for a, b in pairs) / len(pairs)
    return (observed - chance) / (1 - chance) if chance < 1 else float("nan")


def sheet(name: str, folder: Path) -> tuple[Document, list[Extent]]:
    """The NPs to judge: the pipeline's, with every *it* and without the speaker's own pronouns."""
    document, path = Document(name, read_utterances(name), []), folder / f"{name}.json"
    if not path.exists():
        turns = [(speaker or "-", text) for speaker, text in document.utterances]
        doc = spacy_lfis.dialogue(spacy_lfis.load(), turns)
        its = (span for span in doc.spans[NON_REFERENTIAL_KEY] if span.text.lower() == "it")
        found = {(span.start_char, span.end_char) for span in (*doc.spans[SPANS_KEY], *its)}
        folder.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(sorted(found, key=lambda at: (at[0], -at[1]))), "utf-8")
    text, extents = document.text, json.loads(path.read_text("utf-8"))
    return document, [(a, b) for a, b in extents if text[a:b].lower() not in _SPEAKER]


def numbered(document: Document, extents: Sequence[Extent]) -> str:
    """The text as far as the last NP's utterance, with a line for each change of speaker."""
    starts = accumulate((len(text) + 1 for _, text in document.utterances), initial=0)
    last = max((end for _, end in extents), default=0)
    text, previous = document.text, None
    marks = {end: "]" * count for end, count in Counter(end for _, end in extents).items()}
    for start, (speaker, _) in zip(starts, document.utterances, strict=False):
        if start > last:
            text = text[:start]
            break
        if speaker != previous:
            marks[start], previous = f"\n{speaker}: " if speaker else "\n", speaker
    for number, (start, _) in enumerate(extents, start=1):
        marks[start] = f"{marks.get(start, '')}[{number} "
    return "".join(marks.get(n, "") + letter for n, letter in enumerate(text + " ")).rstrip()


def checked(
    answers: Sequence[str], text: str, extents: Sequence[Extent]
) -> tuple[list[Phrase], list[str]]:
    """The labels, and a line for each answer that is missing or impossible."""
    given: dict[int, tuple[str, list[int]]] = {}
    faults = []
    for answer in answers:
        found = _ANSWER.fullmatch(answer)
        if found and 0 < int(found[1]) <= len(extents):
            given[int(found[1])] = found[2], [int(n) for n in re.findall(r"\d+", found[3] or "")]
        else:
            faults.append(f"{answer!r} is not an NP's number, a letter and any links")
    phrases = []
    for number, (start, end) in enumerate(extents, start=1):
        if fault := next(_faults(number, given, text, extents), None):
            faults.append(f"{number} [{text[start:end]:.50}] {fault}")
        else:
            code, links = given[number]
            linked = tuple(extents[link - 1] for link in links if link)
            phrases.append(Phrase(start, end, *CODES[code], linked))
    return phrases, faults


def _faults(
    number: int, given: dict[int, tuple[str, list[int]]], text: str, extents: Sequence[Extent]
) -> Iterator[str]:
    code, links = given.get(number, ("", []))
    start, end = extents[number - 1]
    if code not in CODES:
        yield f"has the unknown letter {code}" if code else "has no answer"
    if not re.search(_FORMS.get(code, ""), text[start:end], re.IGNORECASE):
        yield f"cannot be {code}"
    if code in _NEEDS_LINK and not links:
        yield f"needs an antecedent after {code}, or 0"
    if links and code not in _NEEDS_LINK + _TAKES_ANCHOR:
        yield f"takes no link after {code}"
    for link in filter(None, links):
        is_inside = number < link <= len(extents) and extents[link - 1][1] <= end
        if link >= number and not (is_inside and code in _TAKES_ANCHOR):
            yield f"links to {link}, which does not come before it"
        target = given.get(link, ("?", []))[0]
        if target in "x-" or (code in "oz" and (code == "z") != (target in "yz")):
            yield f"cannot be {code}{link}: [{text[slice(*extents[link - 1])]:.30}] is {target}"


def _by_document(answers: str) -> dict[str, list[str]]:
    documents: dict[str, list[str]] = {}
    current = None
    for word in answers.split():
        if word.startswith(("sw", "GUM_")):
            current = documents.setdefault(word, [])
        elif current is None:
            raise typer.BadParameter(f"The answers start with {word!r}, not a document's name.")
        else:
            current.append(word)
    return documents


def _chains(phrases: Sequence[Phrase]) -> dict[Extent, Extent]:
    """The first mention of each NP's referent."""
    first: dict[Extent, Extent] = {}
    for phrase in phrases:
        before = phrase.links[0] if phrase.subtype == "ident" and phrase.links else phrase[:2]
        first[phrase[:2]] = first.get(before, before)
    return first


def _is_pronoun(text: str) -> bool:
    forms = (
        r"(you|our|it|her|their)s?|your|yours|we|us|'s|he|him|his|she|they|them|\w+sel(f|ves)"
        r"|this|that|these|those|who|whom|whose|which|what"
    )
    return bool(re.fullmatch(forms, text, re.IGNORECASE))


if __name__ == "__main__":
    app()
