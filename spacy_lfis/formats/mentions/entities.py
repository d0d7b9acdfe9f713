"""CorefUD's ``Entity=``, ``Bridge=`` and ``SplitAnte=`` in the MISC column of CoNLL-U."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from urllib.parse import unquote

from spacy_lfis.doc.marks import Extent, Mark, text_order
from spacy_lfis.formats.documents import conllu
from spacy_lfis.formats.mentions.marked import label_and_subtype, relation_of, settled
from spacy_lfis.formats.reading.problems import LineError

GUM_FIELDS = "GRP-etype-infstat-salience-centering-minspan-link-identity"

_BRACKET = re.compile(r"\((?P<opened>[^()]+)(?P<alone>\))?|(?P<closed>[^()]+)\)")
_PART = re.compile(r"(?P<entity>.*?)(?:\[(?P<part>\d+)/\d+\])?")
_SYNONYMS = {"GRP": "eid", "entity": "etype"}


@dataclass
class _Mention:
    entity: str
    fields: dict[str, str]
    line: int
    parts: list[list[int]] = field(default_factory=list)
    """The first word and the one after the last. A discontinuous mention has several."""
    links: list[tuple[str, str]] = field(default_factory=list)
    """Each anchor's entity, and the type of the link."""

    @property
    def words(self) -> list[int]:
        """The part with the head, as a span cannot have gaps."""
        head = self.fields.get("head", "")
        position = int(head) if head.isdecimal() else 1
        for start, end in self.parts:
            if (position := position - (end - start)) <= 0:
                return [start, end]
        return self.parts[0]


def read_entities(
    sentences: Sequence[conllu.Sentence], header: str, words: Sequence[Extent]
) -> list[Mark]:
    """``header`` is the value of ``# global.Entity``, and ``words`` has an extent for each row."""
    source = sentences[0].source
    placed = [
        ((words[first][0], words[after - 1][1]), mention)
        for mention in _mentions(sentences, header)
        for first, after in [mention.words]
        if first < after
    ]
    of_entity: dict[str, list[Extent]] = defaultdict(list)
    for extent, mention in sorted(placed, key=lambda pair: text_order(pair[0])):
        of_entity[mention.entity].append(extent)
    marks: dict[Extent, Mark] = {}
    for extent, mention in placed:
        fields = mention.fields
        try:
            label, subtype = label_and_subtype(fields.get("infstat", ""))
        except ValueError as error:
            raise LineError(source, mention.line, str(error)) from None
        kinds = [fields.get("relation", ""), *(kind for _, kind in mention.links)]
        links = (of_entity.get(entity) for entity, _ in mention.links)
        mark = Mark(
            *extent,
            label,
            chain=mention.entity,
            antecedents=tuple(_nearest(others, extent) for others in links if others),
            subtype=subtype or fields.get("subtype") or None,
            relation=next(filter(None, map(relation_of, kinds)), None),
            entity_type=fields.get("etype") or None,
            checked="yes" in (fields.get("checked"), fields.get("corrected")),
            identity=fields.get("identity", ""),
            line=mention.line,
        )
        marks.setdefault(extent, mark)
    return settled(list(marks.values()))


def _nearest(mentions: Sequence[Extent], anaphor: Extent) -> Extent:
    """The last that starts before the anaphor ends, or else the first."""
    return mentions[max(bisect_left(mentions, anaphor[1], key=lambda one: one[0]) - 1, 0)]


def _mentions(sentences: Sequence[conllu.Sentence], header: str) -> list[_Mention]:
    source = sentences[0].source
    names = [_SYNONYMS.get(name, name) for name in header.split("-")]
    if "eid" not in names:
        problem = f"# global.Entity = {header} names no eid or GRP"
        raise LineError(source, sentences[0].lines[0], problem)
    mentions: list[_Mention] = []
    still_open: dict[str, list[_Mention]] = defaultdict(list)
    unfinished: dict[str, _Mention] = {}
    for start, end, line, row in _rows(sentences):
        misc = conllu.misc(row)
        opened_here: dict[str, _Mention] = {}
        for bracket in _BRACKET.finditer(misc.get("Entity", "")):
            fields = _fields(bracket["opened"] or bracket["closed"], names)
            name = fields.get("eid", "")
            if bracket["opened"]:
                entity, part = _PART.fullmatch(name).groups()  # type: ignore[union-attr]
                if part in (None, "1") or entity not in unfinished:
                    mentions.append(mention := _Mention(entity, fields, line))
                    if part:
                        unfinished[entity] = mention
                else:
                    mention = unfinished[entity]
                mention.parts.append([start, start])
                opened_here.setdefault(entity, mention)
                still_open[name].append(mention)
            if bracket["alone"] or bracket["closed"]:
                # A closing bracket has just the id, but in GUM 2.8 it has every field.
                name = bracket["closed"] if still_open.get(bracket["closed"]) else name
                if not still_open.get(name):
                    problem = f"entity {name or bracket['closed']} closes but is not open"
                    raise LineError(source, line, problem)
                still_open[name].pop().parts[-1][1] = end
        for key in ("Bridge", "SplitAnte", "Split"):
            for link in misc.get(key, "").split(","):
                pair, _, kind = link.partition(":")
                anchor, _, anaphor = pair.partition("<")
                if anaphor in opened_here:
                    opened_here[anaphor].links.append((anchor, kind))
    for stack in still_open.values():
        if stack:
            problem = f"entity {stack[0].entity} never closes"
            raise LineError(source, stack[0].line, problem)
    return mentions


def _fields(bracket: str, names: Sequence[str]) -> dict[str, str]:
    fields = dict(zip(names, bracket.split("-", len(names) - 1), strict=False))
    pairs = (pair.partition(":") for pair in fields.pop("other", "").split(","))
    return {key: unquote(value) for key, _, value in pairs} | fields


def _rows(sentences: Iterable[conllu.Sentence]) -> Iterator[tuple[int, int, int, list[str]]]:
    """Each row in file order, after its token range (empty for an empty node) and line number."""
    offset = 0
    for sentence in sentences:
        words = enumerate(zip(sentence.lines, sentence.rows, strict=True), start=offset)
        rows = [(n, n + 1, line, row) for n, (line, row) in words]
        rows += [(offset + n, offset + n, line, row) for n, line, row in sentence.empty_nodes]
        yield from sorted(rows, key=lambda row: row[2])
        offset += len(sentence.rows)
