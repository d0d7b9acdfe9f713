"""The phrases of a sentence that may answer a question, each with the ranker's features."""

from collections.abc import Iterator
from math import log1p
from statistics import fmean

from spacy_lfis.knowledge.match_roles import COPULAS, Path
from spacy_lfis.knowledge.match_words import ENTAILED, EXACT, LIKELY, POSSIBLE, similarity
from spacy_lfis.knowledge.matcher import Match
from spacy_lfis.lexicon.pronouns import INDEFINITE
from spacy_lfis.lexicon.question_words import CAUSING, LIGHT_VERBS
from spacy_lfis.questions import constraints
from spacy_lfis.questions.answer_types import FITS, UNLIKELY, introducing, type_fit
from spacy_lfis.questions.extents import best_mention, extent
from spacy_lfis.questions.factuality import holds
from spacy_lfis.questions.index import Index
from spacy_lfis.questions.question import CIRCUMSTANCES, EVENTS, AnswerType, Question
from spacy_lfis.questions.ranker import Candidate, Features
from spacy_lfis.questions.retrieval import Sentence, retrieve
from spacy_lfis.questions.semantic_types import governor
from spacy_lfis.semantics.graph import Node, Role
from spacy_lfis.semantics.scope import times

_LONG_ANSWER = 40


def find_candidates(question: Question, index: Index) -> Iterator[Candidate]:
    """Every phrase that nothing rules out, for each place in the Doc that matches."""
    for sentence in retrieve(question, index):
        matcher = index.matcher(sentence.number)
        for match in _best_alignments(question, matcher.alignments(sentence.weights)):
            if not constraints.has_rival(question, match, matcher):
                place = _Place(question, sentence, index, match)
                yield from filter(None, map(place.candidate, matcher.graph.nodes))


def _best_alignments(question: Question, matches: list[Match]) -> list[Match]:
    """The best, and the best for each other word that is as good a pivot, if the text claims them.

    A verb that only stands in for a missing one cannot make a sentence fail.
    """

    def fit(match: Match) -> float:
        return max((match.similarities.get(pivot, 0.0) for pivot in question.pivots), default=0.0)

    def words(match: Match) -> dict[Node, Node]:
        return {asked: node for asked, node in match.nodes.items() if match.similarities[asked]}

    best: dict[Node | None, Match] = {}
    for match in matches:
        is_as_good = fit(match) >= max(min(fit(matches[0]), ENTAILED), LIKELY)
        pivot = next((words(match).get(pivot) for pivot in question.pivots), None)
        if is_as_good or words(match) == words(matches[0]):
            if words(match) and pivot not in best and holds(question, match):
                best[pivot] = match
    return list(best.values())


class _Place:
    """One alignment of the question with a sentence."""

    def __init__(self, question: Question, sentence: Sentence, index: Index, match: Match) -> None:
        self._question, self._sentence, self._index, self._match = question, sentence, index, match
        self._matcher = index.matcher(sentence.number)
        self._matched = {match.nodes[n]: n for n, fit in match.similarities.items() if fit}
        self._pivots = [match.nodes[pivot] for pivot in question.pivots if pivot in match.nodes]
        self._pivot_fit = max((match.similarities.get(p, 0.0) for p in question.pivots), default=0)
        self._known: dict[Node, list[Node]] = {}
        self._anchor = min((pivot.head_start for pivot in self._pivots), default=-1)
        self._shared = self._sentence_features()
        edges = (e for n in match.nodes for e in n.edges if e.target in match.nodes)
        held = [match.paths[e].strength if e in match.paths else 0.0 for e in edges]
        is_whole = self._shared["coverage"] >= LIKELY and fmean([1.0, *held]) >= ENTAILED
        self._wholeness = is_whole * self._shared["coverage"]

    def _sentence_features(self) -> dict[str, float]:
        match, weights, context = self._match, self._sentence.weights, self._sentence.context
        total = sum(weights.values())
        fits = {node: match.similarities.get(node, 0.0) for node in weights}
        found = sum(weights[node] * fit for node, fit in fits.items())
        missing = [node for node, fit in fits.items() if not fit]
        displaced = (
            node
            for node in missing
            if any(constraints.rivals(edge, match, self._matcher) for edge in node.incoming)
        )
        return {
            "coverage": found / total,
            "matched_words": log1p(found),
            "doubtful_words": sum(weights[n] for n in fits if 0 < fits[n] <= POSSIBLE) / total,
            "context": sum(weights[node] for node in missing if node in context) / total,
            "better_sentence": self._sentence.behind,
            "other_filler": sum(weights[node] for node in displaced) / total,
        }

    def candidate(self, node: Node) -> Candidate | None:
        question, index = self._question, self._index
        path = self._path(node)
        between = self._between(node, path)
        if between is None or not self._is_phrase(node) or (fit := self._type_fit(node)) is None:
            return None
        if not self._is_allowed(node, path, between):
            return None
        if not path and fit == UNLIKELY and constraints.is_filled(question, self._match):
            return None
        aliases = self._aliases(node)
        is_placed = question.is_adverbial and node.pos != "pron" and introducing(node)
        mention = best_mention(aliases[:1] if is_placed else aliases, question, self._matched)
        graph = index.graph_at(mention.head_start) if mention else None
        if not (mention and graph and (span := extent(mention, graph, question, self._matched))):
            return None
        role = path.strength if path else 0.0
        sort, marker = question.sort, introducing(node)
        wants_name = question.type is AnswerType.PERSON or sort is not None
        own = [n for n in graph.nodes if span[0] <= n.head_start < span[1] and not n.implied_by]
        is_measure = question.type is AnswerType.DEGREE and fit == FITS
        features = Features(
            **self._shared,
            role=role * self._pivot_fit,
            same_clause=(bool(path) or governor(node) in self._pivots) * self._pivot_fit,
            complete=self._wholeness * role * (fit > UNLIKELY),
            preposition=bool(marker and marker.marker in question.prepositions),
            nearness=self._nearness(node),
            adjacency=self._adjacency(node),
            other_clause=not path and any(self._is_barrier(n, node) for n in between),
            narrow_type=question.type not in (AnswerType.THING, AnswerType.PERSON, *EVENTS),
            unknown_sort=bool(sort) and fit < FITS,
            wrong_type=fit == UNLIKELY,
            names_sort=is_measure
            or bool(sort and any(similarity(sort, n) >= LIKELY for n in aliases)),
            is_name=wants_name and any(member.name for member in mention.members()),
            repeats_question=sum(map(self._is_asked, own)) / max(len(own), 1),
            is_pronoun=mention.pos == "pron",
            is_clause=node.is_clause and not path,
            is_long=node.is_thing and span[1] - span[0] > _LONG_ANSWER,
        )
        return Candidate(self._sentence.number, self._anchor, *span, features)

    def _is_asked(self, node: Node) -> bool:
        return any(similarity(asked, node) == EXACT for asked in self._question.pattern)

    def _is_phrase(self, node: Node) -> bool:
        if node.implied_by or node.word in INDEFINITE or any(e.denied for e in node.incoming):
            return False
        if node.is_clause and self._question.type not in EVENTS:
            return not any(
                node.start <= n.head_start < node.end for n in self._pivots or self._matched
            )
        return not (node.pos == "v" and node in self._matched)

    def _type_fit(self, node: Node) -> float | None:
        """A list answers whole, unless the question names a member or only some fit."""
        groups = [node] if node.pos == "group" else node.sources(Role.MEMBER)
        for group in groups[:1] if node.is_thing else ():
            fits = {self._own_fit(member) for member in group.members()}
            is_split = not self._matched.keys().isdisjoint(group.members()) or None in fits
            is_split |= any(edge.denied for edge in group.edges)
            if is_split == (node is group):
                return None
            return max(fit or 0.0 for fit in fits) if node is group else self._own_fit(node)
        return self._own_fit(node.members()[0] if node.members() else node)

    def _own_fit(self, node: Node) -> float | None:
        return type_fit(self._question, self._aliases(node), self._index)

    def _aliases(self, node: Node) -> list[Node]:
        if node not in self._known:
            self._known[node] = constraints.aliases(node, self._matcher)
        return self._known[node]

    def _path(self, node: Node) -> Path | None:
        """The strongest that puts the node in one of the question's slots."""
        found = []
        for pivot, label, is_inverse in self._question.slots:
            if stated := self._match.nodes.get(pivot):
                source, target = (node, stated) if is_inverse else (stated, node)
                found.append(self._matcher.fillers(source, label).get(target))
        if self._question.type is AnswerType.REASON:
            for verb in node.sources(Role.SUBJECT):
                effects = verb.targets(Role.OBJECT, Role.COMPLEMENT, "to", "in")
                if verb.word in CAUSING and any(
                    (p.implied_by or p) in effects for p in self._pivots
                ):
                    found.append(Path(Role.SUBJECT, node, ENTAILED, via=verb))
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

    def _is_barrier(self, verb: Node, answer: Node) -> bool:
        """Whether the answer belongs to this verb, and so not to the pivot."""
        if verb.pos != "v" or verb.implied_by or verb in self._match.nodes.values():
            return False
        # "The outbreak struck in 1720" dates the outbreak.
        is_its_own = any((p.implied_by or p) in verb.targets(Role.SUBJECT) for p in self._pivots)
        # "In May she sold up and left" dates the leaving.
        later = [
            *verb.targets(Role.ADJUNCT),
            *(m for g in verb.sources(Role.MEMBER) for m in g.members()),
        ]
        is_shared = answer.head_start < verb.head_start and any(
            p in later and p.head_start > verb.head_start and not times(p) for p in self._pivots
        )
        is_shared &= self._question.type in CIRCUMSTANCES
        return not (is_its_own or is_shared or verb.word in COPULAS)

    def _is_allowed(self, node: Node, path: Path | None, between: tuple[Node, ...]) -> bool:
        question, match = self._question, self._match
        is_event = question.type in EVENTS and not (path and path.target is node)
        claims = [*between, *node.sources(Role.ATTRIBUTE), *([node] if is_event else ())]
        if not holds(question, match, claims) or constraints.is_evasive(node, question, match):
            return False
        is_weighty = any(p.pos == "v" and p.word not in LIGHT_VERBS for p in question.pivots)
        if is_weighty and not self._pivot_fit and len(self._matched) < 2:
            return False  # The verb may be missing only if much else matches.
        if path or not self._pivot_fit:
            return True
        if not self._matched.keys().isdisjoint(node.sources(Role.POSSESSOR)):
            return False
        if any(self._is_barrier(verb, node) for verb in between):
            is_who = question.type is AnswerType.PERSON and question.is_definition
            if question.type in CIRCUMSTANCES or is_who or constraints.is_filled(question, match):
                return False
        return not constraints.has_other_role(node, question, match)

    def _nearness(self, node: Node) -> float:
        routes, weights = self._matcher.routes, self._sentence.weights
        near = (
            weights[q] / (1 + len(routes(n)[node]))
            for n, q in self._matched.items()
            if node in routes(n)
        )
        return sum(near) / sum(weights.values())

    def _adjacency(self, node: Node) -> float:
        """Nearness in the order of the words, which survives a wrong parse."""
        weights = self._sentence.weights
        near = (
            weights[asked]
            / (1 + max(n.head_start - node.head_end, node.start - n.head_end, 0) / 25)
            for n, asked in self._matched.items()
        )
        return sum(near) / sum(weights.values())
