"""The corpora of reference and information status, as words with layers of labelled mentions."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, islice
from typing import Any, NamedTuple

from spacy.language import Language
from spacy.tokens import Doc

from recipes import chains
from recipes.encoder import texts
from recipes.encoder.config import Config
from spacy_lfis.corpora import gap, gum, gumbridge, nissim
from spacy_lfis.corpora.labelled import read_labelled, unparsed_copy
from spacy_lfis.corpora.locations import required_folder
from spacy_lfis.doc.labels import OLD, SPANS_KEY
from spacy_lfis.doc.marks import UNDEFINED
from spacy_lfis.pipelines import load_model
from spacy_lfis.scoring.gold import read_gold
from spacy_lfis.text.dialogue import dialogue

Entity = Hashable


class Mention(NamedTuple):
    """What is unknown is None. ``start`` and ``end`` count characters at first, and then words."""

    start: int
    end: int
    entity: Entity | None
    anchors: Sequence[Entity] | None = None
    """The entities that it is inferred from."""
    categories: Mapping[str, str] | None = None
    """Its class in each task."""
    head: int = 0


class Document(NamedTuple):
    sentences: list[list[str]]
    speakers: list[str]
    """One for each sentence."""
    layers: list[list[Mention]]
    """Corpora differ on what a mention is, so each one's are kept apart."""


def read_sources(config: Config, split: str = "train") -> dict[str, list[Document]]:
    """Those that have a share in the joint stage."""
    nlp, settings = load_model(config.treebanks.guide, size="fast"), config.joint
    labelled: dict[str, nissim.Document] = {}
    if {"genres", "talk"} & settings.shares.keys():
        for files in ("gum-mentions.tsv", "part*.tsv"):
            labelled |= {d.name: d for d in nissim.read_documents(settings.labels, split, files)}
    readers: dict[str, Callable[[], Iterable[Document]]] = {
        "genres": lambda: genres(nlp, split, labelled),
        "talk": lambda: talk(nlp, labelled.values()),
        "pronouns": lambda: pronouns(nlp, split),
        "news": lambda: news(nlp),
        "fiction": lambda: fiction(nlp),
    }
    return {
        name: list(islice(read(), settings.most_documents))
        for name, read in readers.items()
        if name in settings.shares
    }


def load_sources(stored: Any) -> dict[str, list[Document]]:
    """What ``read_sources`` gave, after msgpack has made lists of it."""
    return {
        name: [
            Document(sentences, speakers, [[Mention(*m) for m in layer] for layer in layers])
            for sentences, speakers, layers in documents
        ]
        for name, documents in stored.items()
    }


def categories_in(sources: Mapping[str, Sequence[Document]]) -> dict[str, list[str]]:
    found = defaultdict(set)
    for document in (document for documents in sources.values() for document in documents):
        for mention in (mention for layer in document.layers for mention in layer):
            for task, category in (mention.categories or {}).items():
                found[task].add(category)
    return {task: sorted(found[task]) for task in sorted(found)}


def genres(
    nlp: Language, split: str, labelled: Mapping[str, nissim.Document]
) -> Iterator[Document]:
    """GUM, with GUMBridge's anchors and the model's labels in Nissim's scheme."""
    folder = required_folder("gum")
    twins = gumbridge.read_split(required_folder("gumbridge"), split, nlp.vocab, folder)
    bridged = {twin.user_data["id"]: twin for twin in twins}
    for path in gum.split_files(folder, split):
        (reference,) = read_labelled(path, nlp.vocab)
        mentions = [
            Mention(m.start, m.end, m.chain, None, _known(gum=m.label, type=m.entity_type))
            for m in read_gold(reference, SPANS_KEY)
        ]
        layers = [(reference.text, mentions)]
        if (twin := bridged.pop(path.stem, None)) is not None:
            layers.append((twin.text, _bridging(twin)))
        if path.stem in labelled:
            layers.append((labelled[path.stem].text, _nissim(labelled[path.stem])))
        yield _document(nlp(unparsed_copy(reference)), layers)
    for twin in bridged.values():
        yield _document(nlp(unparsed_copy(twin)), [(twin.text, _bridging(twin))])


def talk(nlp: Language, labelled: Iterable[nissim.Document]) -> Iterator[Document]:
    for one in labelled:
        if not one.name.startswith("GUM_"):
            yield _document(dialogue(nlp, one.utterances), [(one.text, _nissim(one))])


def pronouns(nlp: Language, split: str) -> Iterator[Document]:
    for passage in gap.read_passages(required_folder("gap"), split):
        names = [
            Mention(*place, 0 if is_meant else place[0] + 1) for place, is_meant in passage.names
        ]
        yield _document(nlp(passage.text), [(passage.text, [*names, Mention(*passage.pronoun, 0)])])


def news(nlp: Language) -> Iterator[Document]:
    for story in texts.unquoted(chains.read_tne(required_folder("tne"))):
        yield _document(nlp(story.text), [(story.text, [Mention(*m) for m in story.mentions])])


def fiction(nlp: Language) -> Iterator[Document]:
    for excerpt in chains.read_litbank(required_folder("litbank")):
        doc = nlp(texts.doc_of(excerpt.sentences, nlp.vocab))
        spans = ((doc[start:end], entity) for start, end, entity in excerpt.mentions)
        yield _document(doc, [(doc.text, [Mention(s.start_char, s.end_char, n) for s, n in spans])])


def _known(**categories: str | None) -> dict[str, str]:
    return {
        task: category
        for task, category in categories.items()
        if category and category != UNDEFINED
    }


def _bridging(doc: Doc) -> list[Mention]:
    marks = {mark.extent: mark for mark in read_gold(doc, SPANS_KEY)}
    return [
        Mention(
            *at,
            m.chain,
            [marks[x].chain for x in m.antecedents],
            {"relation": m.relation or "none"},
        )
        for at, m in marks.items()
    ]


def _nissim(document: nissim.Document) -> list[Mention]:
    """An entity is named for its first mention. An old NP with no one antecedent has none."""
    has_links = any(phrase.links for phrase in document.phrases)
    entities: dict[tuple[int, int], str | None] = {}
    mentions = []
    for phrase in (phrase for phrase in document.phrases if phrase.label != nissim.NOT_NP):
        linked = [entity for link in phrase.links if (entity := entities.get(link))]
        is_first = phrase.label != OLD or phrase.subtype == "generic"
        entity = str(phrase[:2]) if is_first else linked[0] if len(linked) == 1 else None
        entities[phrase[:2]] = entity = entity if has_links else None
        has_anchor = phrase.subtype in ("bridging", "set")
        anchors = None if not has_links else (linked or None) if has_anchor else []
        categories = {"nissim": f"{phrase.label} {phrase.subtype}"}
        mentions.append(Mention(phrase.start, phrase.end, entity, anchors, categories))
    return mentions


def _document(doc: Doc, layers: Iterable[tuple[str, Sequence[Mention]]]) -> Document:
    """Each layer counts the characters of its own text, which may be spaced differently."""
    sentences = [words for sent in doc.sents if (words := [w for w in sent if not w.is_space])]
    words = [word for sentence in sentences for word in sentence]
    starts = list(accumulate(map(len, words), initial=0))
    depths = [sum(1 for _ in word.ancestors) for word in words]
    placed = []
    for text, mentions in layers:
        if "".join(text.split()) != "".join(word.text for word in words):
            continue
        letters = list(accumulate((not c.isspace() for c in text), initial=0))
        layer = []
        for mention in sorted(mentions, key=lambda m: (m.start, -m.end)):
            start = bisect_right(starts, letters[mention.start]) - 1
            end = bisect_left(starts, letters[mention.end])
            head = min(range(start, end), key=depths.__getitem__)
            layer.append(mention._replace(start=start, end=end, head=head))
        placed.append(layer)
    speaker = {word.i: turn.label_ for turn in doc.spans.get("turns", ()) for word in turn}
    return Document(
        [[word.text for word in sentence] for sentence in sentences],
        [speaker.get(sentence[0].i, "") for sentence in sentences],
        placed,
    )
