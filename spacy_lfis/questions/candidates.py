"""The phrases of a sentence that may answer a question, each with the ranker's features."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, partial
from math import log, log1p
from statistics import fmean

from spacy_lfis.knowledge.match_roles import Path
from spacy_lfis.knowledge.match_words import ENTAILED, EXACT, LIKELY, POSSIBLE, similarity
from spacy_lfis.knowledge.matcher import Match
from spacy_lfis.lexicon.pronouns import INDEFINITE
from spacy_lfis.lexicon.question_words import EFFECTING, LIGHT_VERBS
from spacy_lfis.questions import constraints, rivals
from spacy_lfis.questions.answer_types import FITS, UNLIKELY, introducing, names_sort, type_fit
from spacy_lfis.questions.extents import extent, is_bracketed, is_called, mentions_to_give
from spacy_lfis.questions.factuality import holds
from spacy_lfis.questions.index import Index
from spacy_lfis.questions.question import AMOUNTS, CIRCUMSTANCES, EVENTS, AnswerType, Question
from spacy_lfis.questions.ranker import Candidate, Features
from spacy_lfis.questions.retrieval import Sentence, retrieve
from spacy_lfis.questions.semantic_types import consequences
from spacy_lfis.questions.vectors import relatedness
from spacy_lfis.semantics.graph import Node, Role

_PARAPHRASE = 0.5


def find_candidates(question: Question, index: Index) -> Iterator[Candidate]:
    """Every phrase that nothing rules out, for each place in the Doc that matches."""
    if rivals.is_about_a_namesake(question, index):
        return
    for sentence in retrieve(question, index):
        matcher = index.matcher(sentence.number)
        for match in _best_alignments(question, matcher.alignments(sentence.weights)):
            if not rivals.has_rival(question, sentence, match, matcher):
                place = _Place(question, sentence, index, match)
                yield from filter(None, map(place.candidate, matcher.graph.nodes))


def _best_alignments(question: Question, matches: list[Match]) -> list[Match]:
    """The best, and the best for each other word that is as good a pivot, if the text claims them.

    A verb that only stands in for a missing one cannot make a sentence fail.
    """

    def fit(match: Match) -> float:
        return max((match.similarities.get(pivot, 0.0) for pivot in question.pivots), default=0.0)

    def words(match: Match) -> dict[Node, Node]:
        fits = match.similarities.items()
        return {a: match.nodes[a] for a, fit in fits if fit > (POSSIBLE if a.pos == "v" else 0.0)}

    def rank(match: Match) -> float:
        stand_ins = (asked for asked, fit in match.similarities.items() if not fit)
        return match.score + sum(relatedness(v.word, match.nodes[v].word) for v in stand_ins) / 2

    matches = sorted(matches, key=rank, reverse=True)
    best: dict[Node | None, Match] = {}
    for match in matches:
        is_as_good = fit(match) >= max(min(fit(matches[0]), ENTAILED), LIKELY)
        pivot = next((words(match).get(pivot) for pivot in question.pivots), None)
        if is_as_good or words(match) == words(matches[0]):
            if any(match.similarities.values()) and pivot not in best and holds(question, match):
                best[pivot] = match
    return list(best.values())


def _reason_for(effect: Node, node: Node) -> Path | None:
    """*The storm caused the flood*, and *it rained, so the river rose*."""
    for verb in node.sources(Role.SUBJECT):
        if verb.word in EFFECTING and effect in verb.targets(
            Role.OBJECT, Role.COMPLEMENT, "to", "in"
        ):
            return Path(Role.SUBJECT, node, ENTAILED, verb)
    return Path(Role.SUBJECT, node, ENTAILED) if effect in consequences(node) else None


class _Place:
    """One alignment of the question with a sentence."""

    def __init__(self, question: Question, sentence: Sentence, index: Index, match: Match) -> None:
        self._question, self._sentence, self._index, self._match = question, sentence, index, match
        self._matcher = index.matcher(sentence.number)
        self._matched = {match.nodes[n]: n for n, fit in match.similarities.items() if fit}
        pivots = {match.nodes[p]: p for p in question.pivots if p in match.nodes}
        self._pivots = list(pivots)
        self._pivot_fit = max((match.similarities[p] for p in pivots.values()), default=0.0)
        near = (relatedness(asked.word, stated.word) for stated, asked in pivots.items())
        self._paraphrase = max(near, default=0.0) if self._pivot_fit < LIKELY else 0.0
        is_weighty = any(p.pos == "v" and p.word not in LIGHT_VERBS for p in question.pivots)
        self._lacks_verb = is_weighty and self._pivot_fit <= POSSIBLE
        self._aliases = cache(partial(rivals.aliases, matcher=self._matcher))
        fits = match.similarities.items()
        self._coverage = sum(self._share([node]) * fit for node, fit in fits)
        edges = (e for n in match.nodes for e in n.edges if e.target in match.nodes)
        held = [match.paths[e].strength if e in match.paths else 0.0 for e in edges]
        self._is_whole = self._coverage >= LIKELY and fmean([1.0, *held]) >= ENTAILED
        self._shared = self._sentence_features()

    def _share(self, nodes: Iterable[Node]) -> float:
        weights = self._sentence.weights
        return sum(weights[node] for node in nodes) / sum(weights.values())

    def _sentence_features(self) -> dict[str, float]:
        match, sentence, share = self._match, self._sentence, self._share
        missing = [node for node in sentence.weights if not match.similarities.get(node)]
        spare = [n.word for n in self._matcher.graph.nodes if n not in self._matched]
        near = {
            node: max((relatedness(node.word, word) for word in spare), default=0.0)
            for node in missing
            if not (node.name or node.value)
        }
        displaced = (
            node
            for node in missing
            if any(rivals.rivals(edge, match, self._matcher) for edge in node.incoming)
        )
        return {
            "matched_words": log1p(self._coverage * sum(sentence.weights.values())),
            "related_words": sum(share([node]) * fit**2 for node, fit in near.items()),
            "context": share(node for node in missing if node in sentence.context),
            "elsewhere": share(node for node in missing if node in sentence.known),
            "better_sentence": sentence.behind,
            "other_filler": share(displaced),
        }

    def candidate(self, node: Node) -> Candidate | None:
        question, path = self._question, self._path(node)
        between = self._between(node, path)
        if between is None or not self._is_phrase(node) or (fit := self._type_fit(node)) is None:
            return None
        if not self._is_allowed(node, path, between, fit):
            return None
        is_placed = question.is_adverbial and node.pos != "pron" and introducing(node)
        aliases = [node] if is_placed else self._aliases(node)
        for mention in mentions_to_give(aliases, question, self._matched, self._index):
            graph = self._index.graph_at(mention.head_start)
            if span := extent(mention, graph, question, self._matched):
                own = [n for n in graph.nodes if span[0] <= n.head_start < span[1]]
                features = Features(
                    **self._place_features(node, path),
                    **self._phrase_features(node, mention, own, fit),
                )
                pivot = min((pivot.head_start for pivot in self._pivots), default=-1)
                is_complete = self._is_whole and path is not None and fit > UNLIKELY
                return Candidate(self._sentence.number, pivot, *span, is_complete, features)
        return None

    def _place_features(self, node: Node, path: Path | None) -> dict[str, float]:
        """How the phrase stands to the matched words."""
        question, routes, matched = self._question, self._matcher.routes, self._matched.items()
        role, edge = path.strength if path else 0.0, introducing(node)
        steps = {q: len(routes(n)[node]) for n, q in matched if node in routes(n)}
        gaps = {
            q: max(n.head_start - node.head_end, node.start - n.head_end, 0) for n, q in matched
        }
        return self._shared | {
            "role": role * self._pivot_fit,
            "paraphrased_role": role * self._paraphrase,
            "role_alone": role * self._pivot_fit * (1 - self._coverage),
            "preposition": bool(edge and edge.marker in question.prepositions),
            "nearness": sum(self._share([q]) / (1 + count) for q, count in steps.items()),
            "adjacency": sum(self._share([q]) / (1 + gap / 25) for q, gap in gaps.items()),
        }

    def _phrase_features(
        self, node: Node, mention: Node, own: list[Node], fit: float
    ) -> dict[str, float]:
        """What the phrase is. ``mention`` is the one that is given, and ``own`` are its words."""
        question, sort = self._question, self._question.sort
        aliases = [one for alias in self._aliases(node) for one in alias.members()]
        kind = sort if question.type is AnswerType.THING else None
        is_sort = sort and any(names_sort(one, sort) for one in aliases)
        wants_name = kind or question.type is AnswerType.PERSON or question.is_definition
        new = [one for one in own if not self._is_asked(one)]
        return {
            "narrow_type": question.type in (AnswerType.TIME, *AMOUNTS),
            "circumstance": question.type in CIRCUMSTANCES and fit == FITS,
            "wrong_type": fit == UNLIKELY,
            "unknown_sort": bool(sort) and fit < FITS,
            "names_sort": bool(is_sort or (sort and question.type in AMOUNTS and fit == FITS)),
            "like_sort": max((relatedness(kind.word, n.word) for n in aliases if kind), default=0),
            "is_name": bool(wants_name) and is_called(mention) and fit > UNLIKELY,
            "is_pronoun": mention.pos == "pron",
            "is_antecedent": mention not in node.apposed() and node.pos != "pron",
            "is_bracketed": is_bracketed(node, self._matcher.graph),
            "repeats_question": (len(own) - len(new)) / max(len(own), 1),
            "only_repeats": bool(kind and all(n.word == kind.word or n.pos == "pron" for n in new)),
            "is_clause": node.is_clause and question.type not in (AnswerType.REASON, *EVENTS),
            "length": log(max(len(own), 3) / 3),
        }

    def _is_asked(self, node: Node) -> bool:
        return any(similarity(asked, node) == EXACT for asked in self._question.pattern)

    def _is_phrase(self, node: Node) -> bool:
        if node.implied_by or node.word in INDEFINITE or any(e.denied for e in node.incoming):
            return False
        if node.is_clause and self._question.type not in EVENTS:
            if not set(self._pivots).isdisjoint(consequences(node)):
                return node.factuality == "fact"
            return not any(
                node.start <= n.head_start < node.end for n in self._pivots or self._matched
            )
        return not (node.pos == "v" and node in self._matched)

    def _type_fit(self, node: Node) -> float | None:
        """A list answers whole, unless the question names a member or only some fit."""
        question = self._question

        def own(one: Node) -> float | None:
            return type_fit(question, self._aliases(one), self._index)

        groups = [node] if node.pos == "group" else node.sources(Role.MEMBER)
        if not (groups and node.is_thing):
            return own((node.members() or [node])[0])
        members = groups[0].members()
        fits = [own(member) for member in members]
        wants_one = question.sort and not question.sort.plural and fits.count(FITS) == 1
        wants_all = question.type is AnswerType.THING and FITS in fits and not wants_one
        is_split = bool(wants_one) or question.type in AMOUNTS or (None in fits and not wants_all)
        is_split |= not self._matched.keys().isdisjoint(members)
        is_split |= any(edge.denied for edge in groups[0].edges)
        if node.pos == "group":
            return None if is_split else max((fit or 0.0 for fit in fits), default=None)
        return own(node) if is_split else None

    def _path(self, node: Node) -> Path | None:
        """The strongest that puts the node in one of the question's slots."""
        by_pivot: dict[Node, list[Path | None]] = defaultdict(list)
        for pivot, label, is_inverse in self._question.slots:
            if stated := self._match.nodes.get(pivot):
                source, target = (node, stated) if is_inverse else (stated, node)
                by_pivot[pivot].append(self._matcher.fillers(source, label).get(target))
        if self._question.type in EVENTS and not all(map(any, by_pivot.values())):
            return None  # "What did Ada do then?" needs both Ada and "then".
        found = [path for paths in by_pivot.values() for path in paths]
        if self._question.type is AnswerType.REASON:
            found += [_reason_for(pivot.implied_by or pivot, node) for pivot in self._pivots]
        return max(filter(None, found), key=lambda path: path.strength, default=None)

    def _between(self, node: Node, path: Path | None) -> tuple[Node, ...] | None:
        """The nodes that lead to the pivot, or without one to the nearest matched word."""
        if path:
            return (path.via,) if path.via else ()
        routes = self._matcher.routes
        ends = [*self._pivots, *(p.implied_by or p for p in self._pivots)] or self._matched
        return min(
            (routes(end)[node] for end in ends if node in routes(end)), key=len, default=None
        )

    def _is_allowed(
        self, node: Node, path: Path | None, between: tuple[Node, ...], fit: float
    ) -> bool:
        question, match = self._question, self._match
        is_event = question.type in EVENTS and not (path and path.target is node)
        claims = [*between, *node.sources(Role.ATTRIBUTE), *([node] if is_event else ())]
        if not holds(question, match, claims) or constraints.is_evasive(node, question, match):
            return False
        if question.type is AnswerType.DEGREE and constraints.measures_another(
            node, question, match
        ):
            return False
        has_sort = question.sort is not None and fit == FITS
        others = len(self._matched.keys() - self._pivots) + has_sort
        is_elsewhere = not (path or self._sentence.known.isdisjoint(question.pivots))
        if self._lacks_verb and others < 2 + is_elsewhere:
            if self._paraphrase < _PARAPHRASE:
                return False  # The verb may be missing only if much else matches.
        is_filled = constraints.is_filled(question, match)
        if path or not self._pivot_fit:
            return True
        if not self._matched.keys().isdisjoint(node.sources(Role.POSSESSOR)):
            return False
        if any(constraints.is_barrier(verb, node, question, match) for verb in between):
            is_who = question.type is AnswerType.PERSON and question.is_definition
            if question.type in CIRCUMSTANCES or is_who or is_filled:
                return False
        is_unlikely = is_filled and fit == UNLIKELY
        return not (is_unlikely or constraints.has_other_role(node, question, match))
