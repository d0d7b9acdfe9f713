"""The viewer: one page that needs no other file, and that Jupyter shows in place."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from html import escape
from importlib.resources import files

from spacy.tokens import Doc

from spacy_lfis.data.annotations import SPANS_KEY, Annotations, Mention, missing_component
from spacy_lfis.data.arguments import as_docs
from spacy_lfis.data.form import LogicalForm, Predicate
from spacy_lfis.data.form_storage import has_forms
from spacy_lfis.formats.text import one_line, shortened
from spacy_lfis.formats.viewer.colours import STATUS_COLOURS

_PAGE_START = (
    '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
    '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
    "<title>Logical forms and information status</title>\n</head>\n<body>\n"
)
_PAGE_END = "</body>\n</html>\n"
_MEANINGS = {"old": "already known", "mediated": "inferable", "new": "not inferable"}
_VARIABLE = re.compile(r"[ex]\d+")
_TALLEST = 5
"""Phrases nested deeper than this are drawn no taller."""


class Page(str):
    """A whole HTML page. Jupyter shows its body."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        return self.removeprefix(_PAGE_START).removesuffix(_PAGE_END)


def to_html(docs: Doc | Iterable[Doc], *, spans_key: str = SPANS_KEY) -> str:
    """A page with each sentence's noun phrases coloured by status, and its form below it."""
    blocks = []
    for doc in as_docs(docs):
        if spans_key not in doc.spans and not has_forms(doc):
            raise missing_component("to_html", "information_status")
        blocks.append(document_block(Annotations(doc, spans_key), doc.user_data.get("id")))
    return Page(header() + "".join(blocks) + footer())


@cache
def header() -> str:
    colours = "".join(
        f".lfis .{name} {{ background: {c}; }}\n" for name, c in STATUS_COLOURS.items()
    )
    legend = "".join(
        f'<span><span class="key {name}">{name}</span> {meaning}</span>'
        for name, meaning in _MEANINGS.items()
    )
    return (
        f"{_PAGE_START}<style>\n{_asset('viewer.css')}{colours}</style>\n"
        f"<script>\n{_asset('viewer.js')}</script>\n"
        f'<div class="lfis">\n<header><div class="legend">{legend}'
        '<span><span class="key non-referential">non-referential</span></span></div>\n'
        '<div class="detail" aria-live="polite">Point at a noun phrase or a variable.</div>'
        "</header>\n"
    )


def footer() -> str:
    return f"</div>\n{_PAGE_END}"


def _asset(name: str) -> str:
    return (files(__package__) / "data" / name).read_text(encoding="utf-8")


@dataclass(slots=True)
class _Phrase:
    start: int
    end: int
    label: str
    attributes: str
    height: int = 0

    @property
    def tag(self) -> str:
        classes = f"np {self.label} h{min(self.height, _TALLEST)}"
        return f'<span class="{classes}" data-at="{self.start}-{self.end}"{self.attributes}>'


def document_block(found: Annotations, identifier: object) -> str:
    phrases = defaultdict(list)
    for phrase in _phrases(found):
        for sentence in range(
            found.sentence_at(phrase.start), found.sentence_at(phrase.end - 1) + 1
        ):
            phrases[sentence].append(phrase)
    parts = ["<article>"]
    if identifier is not None:
        parts.append(f"<h2>{escape(one_line(str(identifier)))}</h2>")
    last_turn = None
    for number, (start, end, form) in enumerate(found.sentences):
        if start == end:
            continue
        turn, speaker = found.turn_at(start)
        if speaker and turn != last_turn:
            parts.append(f'<div class="speaker">{escape(speaker)}</div>')
        last_turn = turn
        height = min(max((phrase.height for phrase in phrases[number]), default=0), _TALLEST)
        words = "".join(_words(found, start, end, phrases[number]))
        parts.append(f'<section><p class="words h{height}">{words}</p>')
        if form and form.predicates:
            parts.append(f'<p class="form">{_form(form)}</p>')
        parts.append("</section>")
    return "\n".join(parts) + "\n</article>\n"


def _phrases(found: Annotations) -> list[_Phrase]:
    """Outer phrases first, each with the depth of those inside it."""
    phrases = [_phrase(mention, found.text) for mention in found.mentions]
    phrases += [
        _Phrase(span.start_char, span.end_char, "non-referential", ' title="non-referential"')
        for span in found.doc.spans.get("non_referential", ())
    ]
    phrases.sort(key=lambda phrase: (phrase.start, -phrase.end))
    later: list[_Phrase] = []
    for phrase in reversed(phrases):
        while later and later[-1].start < phrase.end:
            phrase.height = max(phrase.height, later.pop().height + 1)
        later.append(phrase)
    return phrases


def _phrase(mention: Mention, text: str) -> _Phrase:
    span, status, _, variable = mention
    about = [f"{status.label}/{status.subtype}" if status.subtype else status.label]
    attributes = ' tabindex="0"'
    if status.confidence is not None:
        about.append(f"confidence {status.confidence:.2f}")
    if variable:
        about.append(variable)
        attributes += f' data-variable="{escape(variable)}"'
    if (before := status.antecedent) is not None:
        about.append(f"antecedent: {shortened(text[before.start_char : before.end_char])}")
        attributes += f' data-antecedent="{before.start_char}-{before.end_char}"'
    attributes += f' title="{escape(" · ".join(about))}"'
    return _Phrase(span.start_char, span.end_char, escape(status.label), attributes)


def _words(found: Annotations, start: int, end: int, phrases: list[_Phrase]) -> Iterator[str]:
    starts, ends = found.tokens
    waiting = phrases[::-1]
    inside: list[_Phrase] = []
    first, after = bisect_left(starts, start), bisect_left(starts, end)
    for i in range(first, after):
        if i > first and ends[i - 1] < starts[i]:
            yield " "
        while waiting and waiting[-1].start <= starts[i]:
            inside.append(waiting.pop())
            yield inside[-1].tag
        yield f'<span data-char="{starts[i]}">{escape(found.text[starts[i] : ends[i]])}</span>'
        following = starts[i + 1] if i + 1 < after else len(found.text)
        ended = next((n for n, phrase in enumerate(inside) if phrase.end <= following), None)
        if ended is not None:
            yield "</span>" * (len(inside) - ended)
            # Elements cannot cross, so a phrase that outlasts its neighbour goes on in a new one.
            waiting += reversed([phrase for phrase in inside[ended:] if phrase.end > following])
            del inside[ended:]


def _form(form: LogicalForm) -> str:
    extents = {entity.variable: (entity.start_char, entity.end_char) for entity in form.entities}
    extents |= {p.args[0]: (p.start_char, p.end_char) for p in form.predicates if p.pos == "v"}
    members = {p.args[0]: p.args[1:] for p in form.predicates if p.rule == "coordination"}
    negated = {event.variable for event in form.events if event.negated}

    def variable(match: re.Match[str]) -> str:
        name = match[0]
        parts = [name] if name in extents else members.get(name, ())
        places = " ".join("{}-{}".format(*extents[part]) for part in parts if part in extents)
        return f'<var data-words="{places}">{name}</var>'

    def predicate(position: int, predicate: Predicate) -> str:
        name, _, args = str(predicate).rpartition("(")
        # The notation drops *not*, so the page must show it some other way.
        is_denied = position in form.denied or (
            predicate.pos == "v" and predicate.args[0] in negated
        )
        classes = "predicate negated" if is_denied else "predicate"
        return f'<span class="{classes}">{escape(name)}({_VARIABLE.sub(variable, args)}</span>'

    return " ".join(predicate(*numbered) for numbered in enumerate(form.predicates))
