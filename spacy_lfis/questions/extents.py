"""Which words of the text make up an answer."""

from collections.abc import Mapping

from spacy_lfis.knowledge.match_words import LIKELY, is_bare_value, similarity
from spacy_lfis.lexicon.circumstances import CAUSAL, EXEMPLIFYING, TEMPORAL
from spacy_lfis.lexicon.question_words import CALLING
from spacy_lfis.lexicon.values import Date, Quantity
from spacy_lfis.questions.answer_types import introducing
from spacy_lfis.questions.index import Index
from spacy_lfis.questions.question import AMOUNTS, EVENTS, AnswerType, Question
from spacy_lfis.questions.times import is_dated
from spacy_lfis.semantics.graph import Graph, Node, Role

Extent = tuple[int, int]
Matched = Mapping[Node, Node]
"""From the text's nodes to the question's."""
_CONTENT_TAGS = ("NN", "JJ", "RB", "VB", "CD", "PR", "RP")


def mentions_to_give(
    mentions: list[Node], question: Question, matched: Matched, index: Index
) -> list[Node]:
    """Those that do not just repeat the question: a name, then a description, then a pronoun."""
    node, sort = mentions[0], question.sort
    if question.type in AMOUNTS or not node.is_thing:
        return [] if node in matched and (matched[node].value or not node.value) else [node]
    if len(node.antecedents) > 1:
        return [] if node in matched else [node]

    def is_new(mention: Node) -> bool:
        if mention.name:
            named = (asked for asked in question.pattern if asked.name)
            return not any(similarity(asked, mention) >= LIKELY for asked in named)
        # "Arc welding" answers "What welding process?"
        parts = mention.targets(Role.COMPOUND, Role.MODIFIER) if sort and mention is node else ()
        return mention not in matched or any(part not in matched for part in parts)

    new = list(filter(is_new, mentions))
    if len(new) < len(mentions):
        new = [
            m for m in new if m.pos != "pron" and (question.is_definition or m in node.apposed())
        ]

    def order(mention: Node) -> tuple[bool, ...]:
        is_aside = is_bracketed(mention, index.graph_at(mention.head_start))
        is_sort = sort is not None and mention.word == sort.word
        if question.is_kind and is_sort:
            return (False,)
        return (
            mention.pos == "pron",
            is_aside,
            not (is_called(mention) or is_dated(mention)),
            is_sort,
        )

    return sorted(new, key=order)


def is_called(node: Node) -> bool:
    """A name, or the term in *known as a collision*."""
    naming = (v for v in node.sources(Role.COMPLEMENT, "as") if v.word in CALLING and v.passive)
    return any(member.name for member in node.members()) or (node.is_thing and any(naming))


def is_bracketed(node: Node, graph: Graph) -> bool:
    earlier = (w for w in graph.form.words if graph.form.start_char + w.start <= node.head_start)
    before = "".join(word.before for word in earlier)
    return before.rfind("(") > before.rfind(")")


def extent(node: Node, graph: Graph, question: Question, matched: Matched) -> Extent | None:
    """The node's phrase, less its asides and what the question already says."""
    if question.type is AnswerType.AMOUNT and isinstance(node.value, Quantity):
        return _number(node, graph, question)
    if question.type is AnswerType.AMOUNT and question.sort:
        if node.word.endswith(suffix := f"-{question.sort.word}"):
            return node.head_start, node.head_end - len(suffix)
        return node.start, node.head_end  # Of "hundreds of dogs"
    start = node.members()[0].head_start if question.type is AnswerType.ACTION else node.start
    end = _end(node, graph, question, matched)
    titles = (n for n in node.apposed()[1:] if start <= n.head_start < node.head_start)
    if any(title in matched or title.out(Role.COMPOUND, Role.MODIFIER) for title in titles):
        start = node.head_start  # A long title is left out, and one that the question gives.
    inside = (n for n in graph.nodes if start <= n.head_start < end and not n.implied_by)
    sort = question.sort.word if question.sort else ""
    if start >= end or not any(
        n.name or n.value or (n not in matched and n.word != sort) for n in inside
    ):
        return None
    edge = introducing(node)
    # In "to Paris, where she studied" the preposition belongs to another verb.
    is_lent = edge and edge.source not in matched
    is_lent = is_lent and any(e.source in matched and e.start < 0 for e in node.incoming)
    is_lent = is_lent or (edge and edge.source.negated and edge.marker in ("until", "till"))
    if edge and not (is_lent or node.sources(Role.MEMBER) or question.type is AnswerType.ACTION):
        is_said = edge.marker in CAUSAL or edge.marker == "that"
        is_duration = question.type is AnswerType.DEGREE and edge.marker in (
            "since",
            "until",
            "from",
        )
        if (question.is_adverbial and edge.marker != "of") or is_said or is_duration:
            start = min(start, edge.start)
        if edge.marker == "from" and isinstance(node.value, Date):
            ends = (n.end for n in (*edge.source.targets("to"), *node.targets("to")) if n.value)
            end = max([end, *ends])
    return start, end


def _number(node: Node, graph: Graph, question: Question) -> Extent:
    """*Fewer than three* of *fewer than three dogs*, but *$5* whole."""
    origin = graph.form.start_char
    own = [w for place, w in enumerate(graph.form.words) if graph.at.get(place) is node]
    own = [word for word in own if word.kind != "compound"]
    is_unit_asked = question.sort is not None and question.sort.word == node.word != "percent"
    if is_bare_value(node) and not is_unit_asked:
        return node.head_start, node.head_end
    last = node.head_end - 1 if is_bare_value(node) else node.head_start
    numerals = [word for word in own[:-1] if origin + word.end <= last]
    if not numerals:
        return node.start, node.head_end
    is_bounded = isinstance(node.value, Quantity) and node.value.bound
    return node.start if is_bounded else origin + numerals[0].start, origin + numerals[-1].end


def _end(node: Node, graph: Graph, question: Question, matched: Matched) -> int:
    last = node.members()[-1] if node.is_thing and node.members() else node
    origin, cut = graph.form.start_char, node.end
    is_sort = question.sort is not None and last.word == question.sort.word
    is_described = any(edge.target.head_start < last.head_start for edge in last.edges)
    is_defined = any(slot.label == Role.SAME and not slot.pivot.edges for slot in question.slots)
    is_bare = all(e.role is Role.RELATIVE for e in last.edges) and not (last.name or last.value)
    is_new = not any(last.head_end <= n.head_start < node.end for n in matched)
    keeps_clause = (is_sort and not is_described) or (is_defined and not last.name)
    keeps_clause |= is_bare and is_new  # "The fuel that they saved"
    is_complete = last.name or last.value or (is_sort and is_described)
    inside, has_commas = [last], last.pos == "group"
    for part in inside:
        for edge in part.edges:
            target = edge.target
            if target in inside or not last.head_end <= target.head_start < node.end:
                continue
            inside.append(target)
            is_date = edge.role is Role.SAME and isinstance(target.value, Date)  # "Monday, 3 May"
            has_commas |= is_date or target.pos == "group"
            is_clause = edge.role in (Role.RELATIVE, Role.ADJUNCT) and not keeps_clause
            # "The port of Marseille" and "the poet Daniel Ash" are one phrase each.
            is_close = edge.marker == "of" or (target.name and target.start == part.head_end + 1)
            is_apposed = edge.role is Role.SAME and not (is_close and target not in matched)
            is_aside = is_apposed or is_clause or edge.marker in EXEMPLIFYING
            is_aside |= bool(is_complete) and part is last and edge.marker != "of"
            is_known = matched.get(target, node).word == target.word and edge.role is Role.MARKED
            is_setting = question.type in EVENTS and edge.marker in TEMPORAL and target.is_clause
            is_setting |= edge.marker == "so"
            is_cut = (node.is_thing and is_aside and not is_date) or is_setting
            if is_cut or (is_known and not (keeps_clause or node.is_clause)):
                cut = min(cut, edge.start if edge.start > last.head_start else target.start)
    after = [w for w in graph.form.words if last.head_end <= origin + w.start < node.end]
    stops = set(";:(—" if has_commas else ",;:(—")
    cut = min([cut, *(origin + w.start for w in after if set(w.before) & stops)])
    if node.is_thing:  # In "moved to Paris in 1891, where", the year is no part of the phrase.
        others = (n.start for n in graph.nodes if n.variable and n not in inside)
        cut = min([cut, *(start for start in others if start >= last.head_end)])
    if cut == node.end:
        return cut
    ends = (origin + w.end for w in after if origin + w.start < cut and w.tag[:2] in _CONTENT_TAGS)
    return max([last.head_end, *ends])
