"""What ``information_status`` says about the variables of ``logical_form``."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from spacy.tokens import Doc

from spacy_lfis.doc.form import LogicalForm
from spacy_lfis.doc.labels import LABELS, OLD, SPANS_KEY
from spacy_lfis.doc.links import Link, LinkFinder
from spacy_lfis.doc.marks import Mark
from spacy_lfis.doc.revision import current_marks
from spacy_lfis.doc.status_storage import read_spans, span_of, stored_marks


@dataclass
class Discourse:
    statuses: dict[Link, tuple[str, str | None]] = field(default_factory=dict)
    """Label and subtype, from a variable's first mention."""
    same_as: dict[Link, Link] = field(default_factory=dict)
    """To the nearest earlier variable of the same chain. Following these never loops."""
    includes: list[tuple[Link, Link]] = field(default_factory=list)
    """From *they* to each of its separate antecedents."""
    possessors: dict[Link, Link] = field(default_factory=dict)
    """From the *letter* of *her letter* to whoever *her* is."""
    anchors: dict[Link, Link] = field(default_factory=dict)
    """From a bridging entity to the one it is inferred from."""


def read_discourse(doc: Doc, forms: Sequence[LogicalForm]) -> Discourse:
    """Empty for a Doc that has no information status."""
    discourse = Discourse()
    finder = LinkFinder(forms)
    latest: dict[object, Link] = {}
    rank: dict[Link, int] = {}
    for mark in _mentions(doc):
        span = span_of(doc, mark.extent)
        link = finder.link(span)
        sources = [source for at in mark.antecedents if (source := finder.link(span_of(doc, at)))]
        is_split = len(mark.antecedents) > 1
        corefers = mark.label == OLD and not is_split
        # The chain reaches past an antecedent with no variable, such as a possessive pronoun.
        earlier = sources[0] if corefers and sources else latest.get(mark.chain)
        if link is None:
            if earlier and (possessed := finder.possessed(span)):
                discourse.possessors[possessed] = earlier
            continue
        for variable in (*sources, earlier or link, link):
            rank.setdefault(variable, len(rank))
        sources = [s for s in sources if rank[s] < rank[link] and not _is_member(link, s, forms)]
        discourse.statuses.setdefault(link, (mark.label, mark.subtype))
        if earlier and rank[earlier] < rank[link] and not _is_member(link, earlier, forms):
            discourse.same_as.setdefault(link, earlier)
        elif is_split:
            if all(end <= mark.start for _, end in mark.antecedents):
                discourse.includes += [(link, source) for source in dict.fromkeys(sources)]
        elif sources and not corefers:
            discourse.anchors[link] = sources[0]
        latest[mark.chain] = link
    return discourse


def _mentions(doc: Doc) -> list[Mark]:
    """The labelled NPs in text order, under whichever ``spans_key`` the component had."""
    for key in (SPANS_KEY, *doc.spans):
        if key in doc.spans and stored_marks(doc, key):
            return current_marks(doc, key)
    for key in doc.spans:
        if any(span.id_ == key and span.label_ in LABELS for span in read_spans(doc, key)):
            return current_marks(doc, key)  # It says that the statuses were not stored.
    return []


def _is_member(link: Link, group: Link, forms: Sequence[LogicalForm]) -> bool:
    if link.sentence != group.sentence:
        return False
    predicates = forms[link.sentence].predicates
    members = {p.args[0]: p.args[1:] for p in predicates if p.rule == "coordination"}
    pending = [group.variable]
    while pending and link.variable not in pending:
        pending = [member for whole in pending for member in members.pop(whole, ())]
    return bool(pending)
