"""Each corpus as parsed Docs, with what it says of them."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from recipes import chains
from recipes.encoder import texts
from recipes.encoder.trees import treebanks
from recipes.status.config import Config
from recipes.status.patterns import written
from spacy_lfis.corpora import gap, gum, gumbridge, nissim
from spacy_lfis.corpora.labelled import find_files, read_labelled, unparsed_copy
from spacy_lfis.corpora.locations import required_folder
from spacy_lfis.doc.labels import LABELS, MEDIATED, NEW, OLD, SPANS_KEY
from spacy_lfis.doc.marks import UNDEFINED, Extent, Mark, text_order
from spacy_lfis.formats.documents import conllu
from spacy_lfis.lexicon.pronouns import PERSONAL
from spacy_lfis.pipelines import PARSER
from spacy_lfis.scoring.gold import read_gold
from spacy_lfis.status.mentions.descriptions import NP_TYPES, Mentions
from spacy_lfis.status.mentions.phrases import find_phrases
from spacy_lfis.status.mentions.predictions import Class
from spacy_lfis.status.mentions.words import TURNS_KEY, Words
from spacy_lfis.text.dialogue import dialogue
from spacy_lfis.training.status.targets import Annotation, align

Example = tuple[Doc, Annotation]
FROM_GUM = ("genres", "reparsed", "labelled", "patterns")
"""The sources that are read where only some of GUM's genres are wanted."""
_EXCERPT_WORDS = 800


class Sources:
    """A method for each source that the config may name. ``nlp`` has ``lfis_parser`` alone."""

    def __init__(self, config: Config, nlp: Language, genres: str) -> None:
        self._config, self._nlp, self._genres = config, nlp, genres
        self.encoded: list[Example] = []
        """What ``genres`` gave. The sources that have the same texts reuse its vectors."""

    def genres(self, split: str = "train") -> Iterator[Example]:
        """GUM's mentions, with GUMBridge's anaphors and the labels of ``gum-mentions.tsv``."""
        folder, bridge_folder = required_folder("gum"), required_folder("gumbridge")
        twins = gumbridge.read_split(bridge_folder, split, self._nlp.vocab, None)
        bridged = {twin.user_data["id"]: twin for twin in twins}
        judged = nissim.read_phrases(self._config.labels / "gum-mentions.tsv")
        for path in find_files(folder, split, self._genres):
            (reference,) = read_labelled(path, self._nlp.vocab)
            marks, unbridged = read_gold(reference, SPANS_KEY), set[Extent]()
            if (twin := bridged.get(path.stem)) is not None and len(twin) == len(reference):
                marks, unbridged = _with_bridging(reference, marks, twin)
            statuses = _implied_statuses(reference, marks)
            for phrase in judged.get(path.stem, ()):
                statuses[phrase[:2]] = [(phrase.label, phrase.subtype or None)]
            its = {word.idx: word.dep_ == "expl" for word in reference if word.lower_ == "it"}
            annotation = Annotation(marks, nissim=statuses, unbridged=unbridged, pleonastic=its)
            yield self._nlp(unparsed_copy(reference)), annotation

    def bridging(self) -> Iterator[Example]:
        """The documents of GUMBridge that GUM lacks. Their statuses follow later guidelines."""
        known = {path.stem for path in find_files(required_folder("gum"), "train")}
        for one in gumbridge.read_split(
            required_folder("gumbridge"), "train", self._nlp.vocab, None
        ):
            if one.user_data["id"] not in known:
                marks = [replace(mark, label=UNDEFINED) for mark in read_gold(one, SPANS_KEY)]
                annotation = Annotation(marks, unbridged={mark.extent for mark in marks})
                yield self._nlp(unparsed_copy(one)), annotation

    def reparsed(self) -> Iterator[Example]:
        """The same behind the other parser."""
        parser: Any = self._nlp.get_pipe(PARSER)
        for ours, annotation in self.encoded:
            doc = self._other(Doc(self._other.vocab).from_bytes(unparsed_copy(ours).to_bytes()))
            doc.tensor = parser.encoder.tensors[doc] = ours.tensor
            yield doc, annotation

    def labelled(self, split: str = "train") -> Iterator[Example]:
        """Switchboard and GUM, model-labelled in Nissim's scheme on our own mentions."""
        known = {doc.text.strip(): doc for doc, _ in self.encoded}
        for document in nissim.read_documents(self._config.labels, split):
            if self._genres == "all" or gum.genre(document.name) in self._genres.split(","):
                if (doc := known.get(document.text)) is None:
                    turns = [(speaker or "writer", text) for speaker, text in document.utterances]
                    doc = dialogue(self._nlp, turns)
                    if not any(speaker for speaker, _ in document.utterances):
                        del doc.spans[TURNS_KEY]
                yield doc, _from_phrases(doc, document.phrases)

    def patterns(self) -> Iterator[Example]:
        """Behind each parser in turn."""
        for n, (text, annotation) in enumerate(
            written(self._config.patterns, self._config.pattern_copies)
        ):
            yield (self._other if n % 4 == 0 else self._nlp)(text), annotation

    def pronouns(self) -> Iterator[Example]:
        """GAP. Only the pronoun, the two names and names that share no word with them are known."""
        for passage in gap.read_passages(required_folder("gap"), "train"):
            meant = [passage.text[slice(*place)] for place, is_meant in passage.names if is_meant]
            if not meant:
                continue
            marked = [(*place, int(not is_meant)) for place, is_meant in passage.names]
            doc, marks = self._nlp(passage.text), []
            others = {passage.text[start:end] for start, end, n in marked if n}
            for mark in _our_mentions(doc, [*marked, (*passage.pronoun, 0)]):
                text = passage.text[mark.start : mark.end].removesuffix("'s")
                if mark.chain is None and text.istitle() and len(text) > 3:
                    is_unrelated = set(text.split()).isdisjoint(meant[0].split())
                    chain = 0 if text in meant else 1 if text in others else text
                    mark = replace(mark, chain=chain if is_unrelated or not chain else None)
                marks.append(mark)
            yield doc, _only_links(marks)

    def news(self) -> Iterator[Example]:
        """TNE, whose links by *of* are anchors."""
        for story in texts.unquoted(chains.read_tne(required_folder("tne"))):
            doc = self._nlp(story.text)
            yield doc, _only_links(_our_mentions(doc, story.mentions, story.owners))

    def fiction(self) -> Iterator[Example]:
        """The start of each work of LitBank. An NP that it leaves unmarked is an entity apart."""
        for excerpt in chains.read_litbank(required_folder("litbank")):
            sentences = next(texts.passages(excerpt.sentences, _EXCERPT_WORDS))
            doc = self._nlp(texts.doc_of(sentences, self._nlp.vocab))
            spans = ((doc[start:end], n) for start, end, n in excerpt.mentions if end <= len(doc))
            marks = _our_mentions(doc, [(s.start_char, s.end_char, n) for s, n in spans])
            apart = [replace(m, chain=str(m.extent)) if m.chain is None else m for m in marks]
            yield doc, _only_links(apart)

    def expletives(self) -> Iterator[Example]:
        """The web treebank's sentences with *it*."""
        for sentence in treebanks.web():
            forms = [row[conllu.FORM] for row in sentence.rows]
            if "it" in map(str.lower, forms):
                doc = self._nlp(texts.doc_of([forms], self._nlp.vocab))
                its = {
                    word.idx: row[conllu.DEPREL] == "expl"
                    for word, row in zip(doc, sentence.rows, strict=True)
                    if word.lower_ == "it"
                }
                yield doc, Annotation([], pleonastic=its)

    @cached_property
    def _other(self) -> Language:
        return spacy.load(self._config.other_parser, exclude=["ner"])


def _from_phrases(doc: Doc, phrases: Sequence[nissim.Phrase]) -> Annotation:
    """The files leave out *I*, and link no participant and no relative pronoun.

    Their anchors are not used: learning them lowered the scores on GUMBridge.
    """
    speaker_at = {w.idx: turn.label_ for turn in doc.spans.get(TURNS_KEY, ()) for w in turn}
    listed = {phrase[:2]: phrase for phrase in phrases}
    for word in doc:
        if word.lower_ in ("i", "me", "my", "mine", "myself") and word.tag_.startswith("PRP"):
            extent = word.idx, word.idx + len(word)
            listed.setdefault(extent, nissim.Phrase(*extent, OLD, "general"))
    marks: dict[Extent, Mark] = {}
    statuses, its, text = dict[Extent, list[Class]](), {}, doc.text
    for extent in sorted(listed, key=text_order):
        start, end, label, subtype, _, links = listed[extent]
        if text[start:end].lower() == "it" and label != nissim.NOT_NP:
            its[start] = label == nissim.NON_APPLICABLE
        if label not in LABELS:
            continue
        earlier = [marks[link] for link in links if link in marks]
        chain: Hashable = str(extent)
        is_judged = True
        if subtype == "general" and (pronoun := PERSONAL.get(text[start:end].lower())):
            chain = f"{pronoun.nominative} {speaker_at.get(start)}"
            is_judged = pronoun.nominative != "you"
        elif subtype == "relative":
            outer = [mark for mark in list(marks.values())[-9:] if mark.end >= end]
            chain, is_judged = outer[-1].chain if outer else None, False
        elif subtype in ("ident", "ident_generic", "bound"):
            is_judged = len(earlier) == len(links) == 1
            chain = earlier[0].chain if is_judged else chain
        marks[extent] = Mark(start, end, UNDEFINED, chain, checked=is_judged)
        statuses[extent] = [(OLD, None) if subtype == "bound" else (label, subtype or None)]
    return Annotation(list(marks.values()), has_all_mentions=False, nissim=statuses, pleonastic=its)


def _with_bridging(
    reference: Doc, marks: Sequence[Mark], twin: Doc
) -> tuple[list[Mark], set[Extent]]:
    """The twin has the same tokens, but other spaces."""
    place = {}
    theirs = read_gold(twin, SPANS_KEY)
    for mark in theirs:
        if span := twin.char_span(*mark.extent):
            span = reference[span.start : span.end]
            place[mark.extent] = span.start_char, span.end_char
    twins = {place[mark.extent]: mark for mark in theirs if mark.extent in place}
    merged = []
    for mark in marks:
        other = twins.get(mark.extent, Mark(0, 0, UNDEFINED))
        anchors = tuple(place[extent] for extent in other.antecedents if extent in place)
        merged.append(replace(mark, antecedents=anchors, relation=other.relation))
    return merged, set(twins)


def _implied_statuses(reference: Doc, marks: Sequence[Mark]) -> dict[Extent, list[Class]]:
    """What GUM's labels settle in Nissim's scheme. A repeated common noun is left open."""
    mentions, aligned = align(Words([reference]), [marks])
    is_plain = NP_TYPES.among(mentions.np_type, "pronoun proper").tolist()
    found: dict[Extent, list[Class]] = {}
    for mark, is_name_or_pronoun, person in zip(aligned, is_plain, mentions.person, strict=True):
        if mark.label == OLD and is_name_or_pronoun:
            found[mark.extent] = [(OLD, None)]
        elif mark.label in (NEW, MEDIATED) and not person and mark.subtype != "aggr":
            # Even if GUM has it as mediated: examples of one side alone would tilt the model.
            found[mark.extent] = [(MEDIATED, None), (NEW, None)]
    return found


def _our_mentions(
    doc: Doc, marked: Iterable[tuple[int, int, int]], owners: Mapping[int, set[int]] | None = None
) -> list[Mark]:
    """Our own NPs, each with the entity and anchors of the marked one that has the same head."""
    words = Words([doc])
    theirs, aligned = align(words, [[Mark(start, end, UNDEFINED, n) for start, end, n in marked]])
    keys = zip(theirs.head.tolist(), theirs.is_group.tolist(), strict=True)
    by_head = dict(zip(keys, aligned, strict=True))
    ours = Mentions(words, find_phrases(words))
    columns = (words.start_char[ours.start], words.end_char[ours.last], ours.head, ours.is_group)
    marks, latest = [], dict[Hashable, Extent]()
    for start, end, head, is_group in zip(*(c.tolist() for c in columns), strict=True):
        mark = by_head.get((head, is_group), Mark(-1, -1, UNDEFINED))
        anchors = tuple(latest[n] for n in (owners or {}).get(mark.start, ()) if n in latest)
        marks.append(Mark(start, end, UNDEFINED, mark.chain, anchors))
        latest[mark.chain] = start, end
    return marks


def _only_links(marks: Sequence[Mark]) -> Annotation:
    checked = [replace(mark, checked=mark.chain is not None) for mark in marks]
    return Annotation(checked, has_all_mentions=False, has_all_links=False)
