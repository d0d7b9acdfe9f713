"""Each corpus as parsed Docs with their lessons."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc

from spacy_lfis.corpora import chains, gap, gum, gumbridge, nissim
from spacy_lfis.corpora.labelled import read_labelled, unparsed_copy
from spacy_lfis.corpora.locations import required_folder
from spacy_lfis.doc.labels import MEDIATED, NEW, OLD, SPANS_KEY
from spacy_lfis.scoring.gold import GoldMention, read_gold
from spacy_lfis.status.mentions.descriptions import NP_TYPES, Mentions
from spacy_lfis.status.mentions.phrases import find_phrases
from spacy_lfis.status.mentions.words import Words
from spacy_lfis.training.contextual.goals import Class, Extent, Lesson
from spacy_lfis.training.contextual.written import written
from spacy_lfis.training.parser import texts
from spacy_lfis.training.small.targets import align

Sample = tuple[Doc, Lesson]
_EXCERPT_WORDS = 800
_COPIES = 100


class Source(NamedTuple):
    samples: Sequence[Sample]
    early: float
    late: float
    """How often it is drawn at the start of the run and at the end."""


def training_sources(ours: Language, other: Language, corpora: Path) -> dict[str, Source]:
    """GUM is parsed by ``lfis_parser`` and by another, since the heads must work behind both."""
    both = [sample for nlp in (other, ours) for sample in genres(nlp, "train", corpora / "nissim")]
    plain = plain_cases(ours, corpora / "status" / "patterns.txt")
    return {
        "genres": Source(both, 0.45, 0.8),
        "news": Source(list(news(other)), 0.24, 0.03),
        "fiction": Source(list(fiction(other)), 0.14, 0.04),
        "pronouns": Source(list(pronouns(other)), 0.14, 0.11),
        "expletives": Source(list(expletives(other)), 0.03, 0.02),
        "plain": Source(list(plain), 0.06, 0.1),
    }


def genres(nlp: Language, split: str, labels: Path) -> Iterator[Sample]:
    """GUM's mentions, with GUMBridge's anaphors and the labels of ``corpora/nissim`` on them."""
    folder = required_folder("gum")
    bridged = {
        twin.user_data["id"]: twin
        for twin in gumbridge.read_split(required_folder("gumbridge"), split, nlp.vocab, folder)
    }
    rows = nissim.read_labels(labels / f"{split}.tsv")
    judged = {name: list(group) for name, group in groupby(rows, lambda row: row.document)}
    for path in gum.split_files(folder, split):
        (reference,) = read_labelled(path, nlp.vocab)
        gold, checked = read_gold(reference, SPANS_KEY), set[Extent]()
        twin = bridged.pop(path.stem, None)
        if twin is not None and len(twin) == len(reference):
            gold, checked = _with_bridging(reference, gold, twin)
        statuses = _implied_statuses(reference, gold)
        for row in judged.get(path.stem, ()):
            span = reference[row.start : row.end]
            statuses[span.start_char, span.end_char] = [(row.label, row.subtype or None)]
        its = {word.idx: word.dep_ == "expl" for word in reference if word.lower_ == "it"}
        doc = nlp(unparsed_copy(reference))
        doc.user_data["id"] = path.stem
        yield doc, Lesson(gold, True, statuses, checked, its)
    # GUMBridge has further documents, whose statuses are stale.
    for twin in bridged.values() if split == "train" else ():
        gold = [m._replace(label=None, is_known=None) for m in read_gold(twin, SPANS_KEY)]
        yield nlp(unparsed_copy(twin)), Lesson(gold, checked_for_bridging={m[:2] for m in gold})


def news(nlp: Language) -> Iterator[Sample]:
    for story in texts.unquoted(chains.read_tne(required_folder("tne"))):
        yield _linked(nlp(story.text), story.mentions, story.owners)


def fiction(nlp: Language) -> Iterator[Sample]:
    """Its other NPs are none of those entities, so each counts as one of its own."""
    for excerpt in chains.read_litbank(required_folder("litbank")):
        first = 0
        for sentences in texts.passages(excerpt.sentences, _EXCERPT_WORDS):
            doc = nlp(texts.doc_of(sentences, nlp.vocab))
            spans = (
                (doc[start - first : end - first], entity)
                for start, end, entity in excerpt.mentions
                if first <= start and end <= first + len(doc)
            )
            doc, lesson = _linked(doc, [(s.start_char, s.end_char, n) for s, n in spans])
            gold = [
                m._replace(entity=f"other {m[:2]}") if m.entity is None else m
                for m in lesson.mentions
            ]
            yield doc, Lesson(gold, is_whole=False)
            first += len(doc)


def pronouns(nlp: Language) -> Iterator[Sample]:
    """GAP. Only the pronoun, the two names and names that share no word with them are known."""
    for passage in gap.read_passages(required_folder("gap"), "train"):
        meant = [passage.text[slice(*place)] for place, is_meant in passage.names if is_meant]
        if not meant:
            continue
        marked = [(*place, int(not is_meant)) for place, is_meant in passage.names]
        doc, lesson = _linked(nlp(passage.text), [*marked, (*passage.pronoun, 0)])
        gold, others = [], {passage.text[start:end] for start, end, n in marked if n}
        for mention in lesson.mentions:
            text = passage.text[mention.start_char : mention.end_char].removesuffix("'s")
            if mention.entity is None and text.istitle() and len(text) > 3:
                is_unrelated = set(text.split()).isdisjoint(meant[0].split())
                entity = 0 if text in meant else 1 if text in others else text
                mention = mention._replace(entity=entity if is_unrelated or not entity else None)
            gold.append(mention)
        yield doc, Lesson(gold, is_whole=False)


def expletives(nlp: Language) -> Iterator[Sample]:
    """The web treebank's sentences with *it*."""
    for passage in texts.web():
        labels = passage.user_data["ud_labels"]
        for sentence in passage.sents:
            its = {
                word.idx - sentence.start_char: labels[word.i] == "expl"
                for word in sentence
                if word.lower_ == "it"
            }
            if its:
                words, spaces = [w.text for w in sentence], [bool(w.whitespace_) for w in sentence]
                yield nlp(Doc(nlp.vocab, words, spaces)), Lesson([], False, placeholders=its)


def plain_cases(nlp: Language, patterns: Path) -> Iterator[Sample]:
    return ((nlp(text), lesson) for text, lesson in written(patterns, _COPIES))


def _with_bridging(
    reference: Doc, gold: Sequence[GoldMention], twin: Doc
) -> tuple[list[GoldMention], set[Extent]]:
    """The twin has the same tokens, but other spaces and its own numbers for entities."""
    theirs: dict[Extent, GoldMention] = {}
    for mention in read_gold(twin, SPANS_KEY):
        if span := twin.char_span(mention.start_char, mention.end_char):
            span = reference[span.start : span.end]
            theirs[span.start_char, span.end_char] = mention
    entity = {theirs[m[:2]].entity: m.entity for m in gold if m[:2] in theirs}
    merged = []
    for mention in gold:
        other = theirs.get(mention[:2], GoldMention(0, 0, None))
        found = tuple(ours for n in other.anchors if (ours := entity.get(n)) is not None)
        merged.append(mention._replace(anchors=found, relation=other.relation))
    return merged, set(theirs)


def _implied_statuses(reference: Doc, gold: Sequence[GoldMention]) -> dict[Extent, list[Class]]:
    """What GUM's labels settle in Nissim's scheme. A repeated common noun is left open."""
    mentions, aligned = align(Words([reference]), [gold])
    is_plain = NP_TYPES.among(mentions.np_type, "pronoun proper").tolist()
    found: dict[Extent, list[Class]] = {}
    for mention, is_name_or_pronoun, person in zip(aligned, is_plain, mentions.person, strict=True):
        if mention.label == OLD and is_name_or_pronoun:
            found[mention[:2]] = [(OLD, None)]
        elif mention.label in (NEW, MEDIATED) and not person and mention.subtype != "aggr":
            # Even if GUM has it as mediated: examples of one side alone would tilt the model.
            found[mention[:2]] = [(MEDIATED, None), (NEW, None)]
    return found


def _linked(
    doc: Doc, marked: Iterable[tuple[int, int, int]], anchors: Mapping[int, set[int]] | None = None
) -> Sample:
    """Our own NPs, each with the entity and anchors of the marked one that has the same head."""
    words, anchors = Words([doc]), anchors or {}
    listed = [
        GoldMention(start, end, None, entity=entity, anchors=tuple(anchors.get(start, ())))
        for start, end, entity in marked
    ]
    theirs, aligned = align(words, [listed])
    keys = zip(theirs.head.tolist(), theirs.is_group.tolist(), strict=True)
    by_head, unmarked = dict(zip(keys, aligned, strict=True)), GoldMention(0, 0, None)
    ours = Mentions(words, find_phrases(words))
    columns = (words.start_char[ours.start], words.end_char[ours.last], ours.head, ours.is_group)
    gold = [
        by_head.get((head, is_group), unmarked)._replace(start_char=start, end_char=end)
        for start, end, head, is_group in zip(*(c.tolist() for c in columns), strict=True)
    ]
    return doc, Lesson(gold, is_whole=False)
