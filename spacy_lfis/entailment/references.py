"""What names, pronouns and definite descriptions stand for."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from spacy_lfis.entailment.axioms.wordnet import includes
from spacy_lfis.entailment.formulas import constant
from spacy_lfis.entailment.names import Names, name_constant
from spacy_lfis.entailment.translation.context import described, wording
from spacy_lfis.entailment.translation.symbols import is_name
from spacy_lfis.lexicon.names import OFFICES
from spacy_lfis.lexicon.operators import CONDITIONALS, GENERAL
from spacy_lfis.lexicon.pronouns import DEMONSTRATIVES, PERSONAL, REFLEXIVES
from spacy_lfis.lexicon.values import Date
from spacy_lfis.semantics.graph import Graph, Node, Role
from spacy_lfis.semantics.implied import doer_verbs
from spacy_lfis.semantics.scope import times, topic

_NEAREST = 20
"""So many earlier phrases with the same noun are candidates for a description."""


def pronoun_word(node: Node) -> str:
    """*I* for *me*, *my* and *myself*. Empty for all that is no personal pronoun."""
    word = PERSONAL[node.word].nominative if node.pos == "pron" and node.word in PERSONAL else ""
    return word.upper() if word == "i" else word


def is_description(node: Node) -> bool:
    return node.quantifier == "the" and node.pos == "n" and not any(n.name for n in node.apposed())


class References:
    """Takes the sentences in order. Each must have its formula before the next one comes."""

    def __init__(self, graphs: Sequence[Graph], documents: int, assumed: Collection[str]) -> None:
        self.constants: dict[Node, str] = {}
        self.antecedents: dict[Node, Node] = {}
        self._assumed = assumed
        self._things: defaultdict[str, list[Node]] = defaultdict(list)
        """The premises' outermost noun phrases, by their noun."""
        self._uses: defaultdict[str, list[tuple[str, set[str]]]] = defaultdict(list)
        """For each pronoun: what it stood for, with the words of that sentence."""
        self._is_one_document = documents == 1
        self._names = Names(graphs)

    def share_kinds(self, premises: Sequence[Graph], goals: Sequence[Graph]) -> None:
        """A kind that the hypothesis is about is one thing, as a name is: *malaria is …*."""
        given, wanted = (
            {n: wording(n) for graph in graphs for n in graph.nodes if n.quantifier == "generic"}
            for graphs in (premises, goals)
        )
        shared = {*given.values()} & {*wanted.values()}
        for node, kind in (given | wanted).items():
            if kind in shared and not node.out(Role.RELATIVE):
                node.quantifier, self.constants[node] = "the", kind

    def resolve(self, graph: Graph, document: str, has_voices: bool, is_claim: bool) -> set[str]:
        """Settle a sentence's names and pronouns, and say which assumptions that takes."""
        used = set()
        for node in graph.nodes:
            named = next((n for n in node.apposed() if is_name(n)), None)
            if isinstance(node.value, Date):
                self.constants[node] = name_constant(node)
            elif named:
                own = node if is_name(node) else named
                self.constants[node], is_longer = self._names.constant(
                    own, "names" in self._assumed
                )
                used.update(["names"] * is_longer)
            elif word := pronoun_word(node):
                used |= self._pronoun(node, word, graph, document, has_voices, is_claim)
            elif node.pos == "pron" and node.word in DEMONSTRATIVES and not node.edges:
                self._pronoun(node, node.word, graph, document, True, is_claim)
        return used

    def _pronoun(
        self, node: Node, word: str, graph: Graph, document: str, has_voices: bool, is_claim: bool
    ) -> set[str]:
        is_speaker = word in ("I", "we", "you")
        bound = None if is_speaker else _binder(node, graph)
        found = (
            node.antecedents if "pronouns" in self._assumed and word not in DEMONSTRATIVES else []
        )
        found = [] if (is_speaker and not has_voices) or _is_dummy(node) else found
        earlier = bound or next((n for n in found[:1] if len(found) == 1), None)
        earlier = earlier if bound or not (earlier and _are_coarguments(node, earlier)) else None
        known = {term for term, _ in self._uses[word]} if is_claim else set()
        if is_claim and len(known) > 1 and not is_speaker and self._is_one_document:
            words = {other.word for other in graph.nodes}
            known = {max(self._uses[word], key=lambda use: len(words & use[1]))[0]}
        is_own = earlier and (bound or not all(term.endswith(word) for term in known))
        if is_claim and len(known) == 1 and not is_own and not _has_namesake(node):
            (self.constants[node],) = known
            return {"pronouns"} if not self.constants[node].endswith(word) else set()
        is_another = _has_namesake(node) or (has_voices and not is_claim)
        place = f"{node.head_start}_" * (is_another or len(found) > 1)
        self.constants[node] = constant(f"{document}{place}{word}")
        if earlier:
            self.antecedents[node] = self.antecedents.get(earlier, earlier)
        return {"pronouns"} if earlier and not (bound or pronoun_word(earlier)) else set()

    def link_descriptions(self, graph: Graph, is_claim: bool, scene: bool = False) -> set[str]:
        """Take *the dog* for the one dog that was mentioned; in a ``scene``, *a dog* too."""
        used = set()
        taken: set[str] = set()
        for node in graph.nodes:
            if node.plural and node.value and node.word in self._things and not is_claim:
                node.partitive = True  # "It has four engines. Two engines failed."
            is_seen = scene and node.pos == "n" and node.quantifier in ("a", "some", "")
            name = "descriptions" if is_description(node) else "scene" if is_seen else ""
            if name in self._assumed and node not in self.constants and not _is_predicate(node):
                earlier = self._repeated(node, graph) if _is_supposed(graph) else None
                if not (earlier or self._is_bound(node)):
                    earlier = self._described(node, is_claim) or self._repeated(node, graph)
                    earlier = earlier or self._named(node)
                if earlier and not (is_claim and self.constants.get(earlier) in taken):
                    self.antecedents[node] = earlier
                    taken.add(self.constants.get(earlier, ""))
                    used.add(name)
        return used

    def remember(self, graph: Graph) -> None:
        words = {node.word for node in graph.nodes}
        for node in graph.nodes:
            if term := self.constants.get(node):
                earlier = self.antecedents.get(node)
                if earlier and earlier not in self.constants and earlier.pos != "group":
                    continue  # It is bound by a quantifier.
                if node.pos == "pron":
                    self._uses[pronoun_word(node) or node.word].append((term, words))
                elif node.pos == "n" and not (node.name or node.sources(Role.COMPOUND)):
                    self._things[node.word].append(node)

    def _described(self, node: Node, is_claim: bool) -> Node | None:
        """The one earlier thing that fits. A hypothesis may say more of it, or use a wider noun."""
        words = self._words(node)
        nouns = [node.word] if node.word in self._things or not is_claim else list(self._things)
        nouns = [n for n in nouns[-_NEAREST:] if n == node.word or includes(n, node.word, "n")]
        is_role = node.word in OFFICES or bool(doer_verbs(node.word))
        found = [
            other
            for noun in nouns
            for other in self._things.get(noun, [])[-_NEAREST:]
            if other.plural == node.plural
            and other.quantifier not in ("generic", "most")
            and not (is_role and _times(node) and _times(other) - _times(node))
            and (words <= self._words(other) or (is_claim and self._words(other) <= words))
        ]
        same = [other for other in found if self._words(other) == words]
        for chosen in (found, same, [other for other in same if is_description(other)]):
            if len({self.constants[other] for other in chosen}) == 1:
                return chosen[-1]
        return None

    def _repeated(self, node: Node, graph: Graph) -> Node | None:
        """The same description in an earlier clause of the same sentence."""
        for other in graph.nodes[: graph.nodes.index(node)][-_NEAREST:]:
            is_same = other.word == node.word and self._words(other) == self._words(node)
            is_one = is_description(other) or (other.quantifier == "a" and _is_supposed(graph))
            if is_same and is_one and not _is_predicate(other):
                return None if _are_coarguments(node, other) else other
        return None

    def _named(self, node: Node) -> Node | None:
        """*The company* is Acme where ``information_status`` says so."""
        for earlier in node.antecedents if "pronouns" in self._assumed else ():
            earlier = self.antecedents.get(earlier, earlier)
            is_plain = all(e.role in (Role.MODIFIER, Role.COMPOUND) for e in node.edges)
            if is_plain and not node.plural and any(map(is_name, earlier.apposed())):
                return earlier
        return None

    def _is_bound(self, node: Node) -> bool:
        """*Their dog* varies with *people* in *if people love their dog*."""
        owners = (self.antecedents.get(part) for part in described(node) if part.pos == "pron")
        return any(
            owner and owner.quantifier != "the" and owner not in self.constants for owner in owners
        )

    def _words(self, node: Node) -> set[str]:
        """What describes a phrase besides its noun, with each pronoun as what it stands for."""
        inside = (self.antecedents.get(part, part) for part in described(node)[1:])
        return {
            ((part.name or part.pos == "pron") and self.constants.get(part)) or part.word
            for part in inside
            if part.word != "be"
        } | {str(node.value)} - {"None"}


def _times(noun: Node) -> set[str]:
    """Of its clauses: *the president* of 1990 need not be that of 2020."""
    return {word for edge in noun.incoming for word in times(edge.source)}


def _is_supposed(graph: Graph) -> bool:
    return any(node.out(*CONDITIONALS) for node in graph.nodes)


def _is_predicate(node: Node) -> bool:
    wholes = (node, *node.sources(Role.MEMBER))
    return any(
        verb.word in ("be", "become") for whole in wholes for verb in whole.sources(Role.OBJECT)
    )


def _is_dummy(node: Node) -> bool:
    return any(verb.word in ("rain", "snow", "hail") for verb in node.sources(Role.SUBJECT))


def _are_coarguments(one: Node, other: Node) -> bool:
    verbs = (edge.source for edge in one.incoming if edge.source.pos == "v")
    return any(edge.target is other for verb in verbs for edge in verb.edges)


def _has_namesake(node: Node) -> bool:
    """*He saw him* is about two people."""
    others = (n for verb in node.sources(Role.OBJECT) for n in verb.targets(Role.SUBJECT))
    is_third = pronoun_word(node) in ("he", "she", "it", "they") and node.word not in REFLEXIVES
    return is_third and any(pronoun_word(other) == pronoun_word(node) for other in others)


def _binder(node: Node, graph: Graph) -> Node | None:
    """What grammar makes a pronoun stand for: *saw herself*, *if someone sings, they smile*."""
    verbs = [e for e in graph.events if e.start <= node.head_start < e.end]
    subjects = [subject for verb in verbs if (subject := topic(verb)) and subject is not node]
    if node.word in REFLEXIVES:
        return subjects[-1] if subjects else None
    conditions = (c.members()[0] for n in graph.nodes for c in n.targets(*CONDITIONALS))
    supposed = [subject for clause in conditions if (subject := topic(clause))]
    for subject in (*supposed, *subjects):
        is_general = subject.quantifier in GENERAL or subject in supposed
        is_earlier = subject.head_start < node.head_start and not pronoun_word(subject)
        if is_general and is_earlier and not _are_coarguments(node, subject):
            agrees = (
                node.plural if subject.plural else subject.quantifier != "the" or not node.plural
            )
            is_thing = pronoun_word(node) == "it" and not node.sources(Role.SUBJECT, Role.POSSESSOR)
            if agrees and not is_thing:
                return subject
    return None
