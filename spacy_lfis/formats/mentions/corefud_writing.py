"""CoNLL-U as an output: the parser's trees, with mentions as CorefUD writes them."""

import json
import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from spacy_lfis.doc.annotations import Annotations
from spacy_lfis.doc.marks import Mark, anchors
from spacy_lfis.doc.turn_storage import get_details
from spacy_lfis.formats.forms.json import to_dict
from spacy_lfis.formats.jsonl import mention_objects, offsets
from spacy_lfis.formats.mentions.corefud import ESCAPES, FORMAT_VERSION
from spacy_lfis.formats.words import parse_columns
from spacy_lfis.formats.writing import Annotated, Output

_UNSAFE_IN_MISC = re.compile(r"[\s|\\\x00-\x1f]")
_UNSAFE_IN_ENTITY = re.compile(r"[\x00-\x20%(),:<=|-]")


def render(documents: Sequence[Annotated], output: Output) -> str:
    return "".join(f"{line}\n" for document in documents for line in _Writer(document).lines())


class _Writer:
    def __init__(self, document: Annotated) -> None:
        self.document = document
        self.found = Annotations(document.doc)
        self.columns = parse_columns(document.doc)
        self.starts, self.ends = self.columns["starts"], self.columns["ends"]
        self.marks = self.found.marks
        self.misc: dict[int, dict[str, str]] = defaultdict(lambda: defaultdict(str))

    def lines(self) -> Iterator[str]:
        if not self.starts:
            return
        _, record, _ = self.document
        name = _one_line(self.document.name)
        yield f"# newdoc id = {name}"
        yield f"# lfis_version = {FORMAT_VERSION}"
        yield "# global.Entity = eid-etype-head-other"
        about = {"id": record.id, "fields": record.fields}
        if self.found.is_corrected:
            about["corrections"] = self.found.corrections.to_json()
        yield f"# lfis_document = {_json(about)}"
        self._add_entities()
        firsts = self._first_words()
        stored = self._stored([self.starts[first] for first in firsts])
        for number, (first, after) in enumerate(pairwise([*firsts, len(self.starts)])):
            yield f"# sent_id = {re.sub('[ /]', '_', name)}-{number + 1}"
            yield from self._turn(self.starts[first])
            words = [
                _one_line(self.found.text[self.starts[n] : self.ends[n]])
                for n in range(first, after)
            ]
            spaces = [" " * (self.ends[n] < self.starts[n + 1]) for n in range(first, after - 1)]
            yield f"# text = {''.join(map(str.__add__, words, [*spaces, '']))}"
            yield f"# lfis_sentence = {_json(stored[number])}"
            for n, word in enumerate(words, first):
                yield "\t".join(self._row(n, word, first))
            yield ""

    def _first_words(self) -> list[int]:
        """Of each sentence. CorefUD has no mention across two, so those are written as one."""
        firsts = sorted({0, *(self._word_at(s.start_char) for s in self.found.sentences)})
        crossed = {len(self.starts)}
        for mark in self.marks:
            first, after = self._word_at(mark.start), self._word_at(mark.end)
            crossed.update(firsts[bisect_right(firsts, first) : bisect_left(firsts, after)])
        return [first for first in firsts if first not in crossed]

    def _word_at(self, char: int) -> int:
        return bisect_left(self.starts, char)

    def _turn(self, char: int) -> Iterator[str]:
        number, speaker = self.found.turn_at(char)
        if number is not None:
            start_time, end_time, metadata = get_details(self.found.turns[number])
            values: dict[str, Any] = {"speaker": speaker and _one_line(speaker), "turn": number}
            values |= {"turn_start": start_time, "turn_end": end_time}
            values["turn_metadata"] = _json(metadata) if metadata else None
            yield from (f"# {k} = {v}" for k, v in values.items() if v not in (None, ""))

    def _stored(self, starts: Sequence[int]) -> list[dict[str, list[Any]]]:
        """What the columns have no place for, as JSON Lines has it."""
        found = self.found
        stored: list[dict[str, list[Any]]] = [defaultdict(list, forms=[]) for _ in starts]

        def at(char: int) -> dict[str, list[Any]]:
            return stored[max(bisect_right(starts, char) - 1, 0)]

        for form in found.forms:
            at(form.start_char)["forms"].append(to_dict(form))
        for mention in mention_objects(found, found.text):
            at(mention["start_char"])["mentions"].append(mention)
        for extent in found.non_referential:
            at(extent[0])["non_referential"].append(offsets(extent))
        return stored

    def _row(self, n: int, word: str, first: int) -> list[str]:
        text, misc = self.document.record.text, self.misc.get(n, {})
        start, end = self.starts[n], self.ends[n]
        after = text[end : self.starts[n + 1] if n + 1 < len(self.starts) else None]
        for side, gap in (("Before", "" if n else text[:start]), ("After", after)):
            if gap and (side, gap) != ("After", " "):
                misc[f"{'Spaces' if gap.isspace() else 'Text'}{side}"] = _escaped(gap)
        if not after:
            misc["SpaceAfter"] = "No"
        if word != text[start:end]:
            misc["SpacesInToken"] = _escaped(text[start:end])
        names = ("lemmas", "pos", "tags", "morphs")
        head = self.columns["heads"][n]
        cells = [
            str(n - first + 1),
            word,
            *(_one_line(self.columns[name][n]) for name in names),
            *(("0", "root") if head == n else (str(head - first + 1), self.columns["deps"][n])),
            "",
            "|".join(f"{key}={value}" for key, value in sorted(misc.items())),
        ]
        return [cell or "_" for cell in cells]

    def _add_entities(self) -> None:
        # An eid is unique in a whole file, and documents are written apart from each other.
        eids: dict[Any, str] = {}
        types: dict[Any, str] = {}
        for mark in self.marks:
            eids.setdefault(mark.chain, f"d{self.document.number}e{len(eids) + 1}")
            types.setdefault(mark.chain, mark.entity_type or "")
        others = anchors(self.marks)
        closing: dict[int, str] = defaultdict(str)
        for mark, span in zip(self.marks, self.found.spans, strict=True):
            first, last = self._word_at(mark.start), self._word_at(mark.end) - 1
            eid, misc = eids[mark.chain], self.misc[first]
            head = min(self._word_at(span.root.idx), last) - first + 1
            targets = list(dict.fromkeys(eids[other.chain] for other in others[mark.extent]))
            fields = (eid, _quoted(types[mark.chain]), str(head), _other(mark, len(targets) != 1))
            misc["Entity"] += f"({'-'.join(fields)}" + ")" * (first == last)
            if first < last:
                closing[last] = f"{eid}){closing[last]}"
            key, kind = "SplitAnte", ""
            if len(targets) == 1:
                key, kind = "Bridge", mark.relation or ""
            for target in targets:
                misc[key] += f"{',' * bool(misc[key])}{target}<{eid}{':' * bool(kind)}{kind}"
        for last, brackets in closing.items():
            # Closing first would be out of order only where a one-word mention ends here too.
            own = self.misc[last]["Entity"]
            is_nested = own.count("(") == own.count(")")
            self.misc[last]["Entity"] = own + brackets if is_nested else brackets + own


def _other(mark: Mark, with_relation: bool) -> str:
    values = {"infstat": mark.label, "subtype": mark.subtype}
    values["relation"] = mark.relation if with_relation else None
    values["corrected"] = "yes" if mark.corrected else None
    values["checked"] = "yes" if mark.checked else None
    return ",".join(f"{key}:{_quoted(value)}" for key, value in values.items() if value)


def _quoted(value: str) -> str:
    return _UNSAFE_IN_ENTITY.sub(lambda found: f"%{ord(found[0]):02X}", value)


def _escaped(text: str) -> str:
    return _UNSAFE_IN_MISC.sub(lambda c: ESCAPES.get(c[0]) or f"\\u{ord(c[0]):04x}", text)


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _json(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"), default=str)
