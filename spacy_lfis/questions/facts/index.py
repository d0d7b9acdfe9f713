"""A Doc's sentences by the words in them, kept for as long as the Doc lives unchanged."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable
from operator import is_
from typing import NamedTuple
from weakref import WeakKeyDictionary

from spacy.tokens import Doc

from spacy_lfis.doc.form import Predicate
from spacy_lfis.doc.form_storage import read_forms
from spacy_lfis.doc.labels import SPANS_KEY
from spacy_lfis.doc.status_storage import find_record, read_spans
from spacy_lfis.questions.facts.equations import add_equations
from spacy_lfis.questions.facts.forms import read_graph
from spacy_lfis.questions.facts.quotations import Quotations
from spacy_lfis.questions.facts.unfolding import PARTICIPLES, unfold
from spacy_lfis.questions.graph import MEMBER, Node
from spacy_lfis.questions.sorts import categories, is_place, personhood
from spacy_lfis.questions.words import PRONOUNS, index_words, spelling, verb_of


class _Mention(NamedTuple):
    start: int
    end: int
    antecedents: tuple[tuple[int, int], ...]
    """The entity's latest name, and its first description."""
    is_pronoun: bool
    entity_type: str | None


class Index:
    """It holds no reference to the Doc. A sentence's graph is built when a question needs it."""

    def __init__(self, doc: Doc) -> None:
        self.forms = read_forms(doc)
        self._stored = list(doc.user_data.values())
        self._starts = [form.start_char for form in self.forms]
        self._mentions = _read_mentions(doc)
        self._quotations = Quotations(doc.text)
        self._graphs: dict[int, list[Node]] = {}
        self._resolved: set[int] = set()
        by_name: dict[tuple[str, str | None], set[int]] = defaultdict(set)
        for number, form in enumerate(self.forms):
            for predicate in form.predicates:
                by_name[predicate.name, predicate.pos].add(number)
        for mention in self._mentions:
            for start, end in mention.antecedents if mention.is_pronoun else ():
                for predicate in self._predicates(start, end):
                    by_name[predicate.name, predicate.pos].add(self._sentence_at(mention.start))
        self._sentences: dict[str, set[int]] = defaultdict(set)
        for (name, pos), numbers in by_name.items():
            name = name.lower()
            verb = verb_of(name) if pos in ("a", "n") else PARTICIPLES.get(name, [None])[0]
            for word in {spelling(name), spelling(verb or name), *index_words(name)}:
                self._sentences[word] |= numbers

    def is_current(self, doc: Doc) -> bool:
        values = doc.user_data.values()
        return len(values) == len(self._stored) and all(map(is_, values, self._stored))

    def sentences_with(self, words: Iterable[str]) -> set[int]:
        return set().union(*(self._sentences.get(word, ()) for word in words))

    def text(self, start: int, end: int) -> str:
        """Characters of one sentence. ``doc.text`` would cost the whole Doc."""
        form = self.forms[self._sentence_at(start)]
        return form.text[start - form.start_char : end - form.start_char]

    def graph(self, number: int) -> list[Node]:
        """The sentence's nodes, with their antecedents."""
        nodes = self._plain_graph(number)
        if number not in self._resolved:
            form = self.forms[number]
            first = bisect_left(self._mentions, (form.start_char,))
            for mention in self._mentions[first : bisect_left(self._mentions, (form.end_char,))]:
                if node := self._head(mention.start, mention.end):
                    heads = (self._head(*antecedent) for antecedent in mention.antecedents)
                    node.antecedents = [head for head in heads if head and _may_mean(node, head)]
                    node.entity_type = mention.entity_type
            self._resolved.add(number)
        return nodes

    def _plain_graph(self, number: int) -> list[Node]:
        if number not in self._graphs:
            nodes = read_graph(self.forms[number])
            self._quotations.mark(nodes)
            unfold(nodes)
            add_equations(nodes)
            self._graphs[number] = nodes
        return self._graphs[number]

    def _sentence_at(self, char: int) -> int:
        return max(bisect_right(self._starts, char) - 1, 0)

    def _predicates(self, start: int, end: int) -> list[Predicate]:
        form = self.forms[self._sentence_at(start)]
        return [p for p in form.predicates if p.pos in ("n", "a") and start <= p.head_char < end]

    def _head(self, start: int, end: int) -> Node | None:
        """The first noun or pronoun of a phrase that depends on no other of its nouns."""
        for node in self._plain_graph(self._sentence_at(start)):
            if start <= node.position < end and node.pos in ("n", None) and not node.is_clause:
                heads = (
                    link.head for link in node.up if link.label == MEMBER or link.head.pos == "n"
                )
                if not any(start <= head.position < end for head in heads):
                    return node
        return None


def _may_mean(mention: Node, antecedent: Node) -> bool:
    """Too often wrong to follow: a link between two common nouns, or one that does not agree."""
    pronoun = PRONOUNS.get(mention.name)
    if pronoun in ("he", "she") and antecedent.entity_type != "person":
        if personhood(antecedent) < 0.5 or (is_place(antecedent) and categories(antecedent)):
            return False
    is_one = antecedent.entity is not None and antecedent.entity.number == "singular"
    if pronoun == "they" and is_one and personhood(antecedent) == 1 and not antecedent.is_group:
        return False
    is_other_noun = mention.pos == "n" and mention.name != antecedent.name
    return mention is not antecedent and (antecedent.is_name or not is_other_noun)


def _read_mentions(doc: Doc) -> list[_Mention]:
    """Names, and other mentions that have an antecedent, in text order."""
    mentions = []
    latest: dict[tuple[int, str], tuple[int, int]] = {}
    for span in read_spans(doc, SPANS_KEY):
        if (record := find_record(span)) is None:
            continue
        start, end = span.start_char, span.end_char
        chain, is_pronoun = start + record.chain, record.np_type == "pronoun"
        known = tuple(filter(None, (latest.get((chain, kind)) for kind in ("proper", "common"))))
        if known or record.np_type == "proper":
            mentions.append(_Mention(start, end, known, is_pronoun, record.entity_type))
        if record.np_type == "proper":
            latest[chain, "proper"] = start, end
        elif not is_pronoun:
            latest.setdefault((chain, "common"), (start, end))
    return sorted(mentions, key=lambda mention: mention[:2])


_indexes: "WeakKeyDictionary[Doc, Index]" = WeakKeyDictionary()


def index_of(doc: Doc) -> Index:
    index = _indexes.get(doc)
    if index is None or not index.is_current(doc):
        index = _indexes[doc] = Index(doc)
    return index
