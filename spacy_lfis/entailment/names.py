"""The constant for each name, so that all the ways to write one name come to the same."""

from collections import defaultdict
from collections.abc import Sequence

from spacy_lfis.entailment.formulas import constant
from spacy_lfis.entailment.translation.context import described
from spacy_lfis.lexicon.modifiers import REGIONS
from spacy_lfis.lexicon.names import HONORIFICS, given_names
from spacy_lfis.lexicon.values import MONTHS, Date
from spacy_lfis.semantics.graph import Graph, Node, Role
from spacy_lfis.semantics.names import are_two_people, is_short_for, name_words


def name_constant(node: Node, name: str = "") -> str:
    """*Northern Italy* is not Italy, nor *early May* May."""
    parts = [word.word.title() for word in node.targets(Role.MODIFIER) if word.word in REGIONS]
    if isinstance(date := node.value, Date):
        month = date.month and MONTHS[date.month - 1].title()
        parts += [str(part) for part in (date.day, month, date.year) if part]
    else:
        parts += [word[:1].upper() + word[1:] for word in (name or node.name).split()]
    return constant("_".join(parts))


def spread_names(graphs: Sequence[Graph]) -> None:
    """What one sentence has as a name is one in the others, where the parser missed it."""
    names = [n.name for g in graphs for n in g.nodes if n.name and n.quantifier == "the"]
    known = {tuple(name_words(name)) for name in names}
    surnames = {words[-1:] for words in known}
    for graph in graphs:
        for node in [n for n in graph.nodes if n.pos == "n" and n.determiner in ("", "the")]:
            written = graph.text(node)[: node.head_end - node.start].removeprefix("the ")
            words = tuple(name_words(written))
            is_known = words in known or (words in surnames and not node.determiner)
            is_named = node.name and node.quantifier == "the" and words == (*name_words(node.name),)
            is_capital = written.removeprefix("The ")[:1].isupper() or written[:1].isdecimal()
            if is_known and is_capital and not (is_named or node.value or node.out(Role.POSSESSOR)):
                graph.merge([n for n in described(node) if n.head_end <= node.head_end], node)
                node.name, node.quantifier = written.removeprefix("The "), "the"
                node.word, node.plural = "_".join(words), False


class Names:
    """The names of some premises."""

    def __init__(self, graphs: Sequence[Graph]) -> None:
        self._spellings: dict[str, str] = {}
        self._regions: defaultdict[str, set[str]] = defaultdict(set)
        self._genders: defaultdict[str, dict[str, str]] = defaultdict(dict)
        """By their last word, the names, each with its gender if that shows."""
        named = [node for graph in graphs for node in graph.nodes if name_words(node.name)]
        for node in named:
            for short in (other.name for other in node.apposed() if other.name.isupper()):
                if not node.name.isupper():
                    self._spellings[" ".join(name_words(short))] = self._spelling(node.name)
        for node in named:
            self._regions[node.name].update(e.target.name for e in node.out("in") if e.start < 0)
            genders, name = self._genders[name_words(node.name)[-1]], self._spelling(node.name)
            genders[name] = genders.get(name) or _gender(node)

    def constant(self, node: Node, lengthen: bool) -> tuple[str, bool]:
        """With ``lengthen``, *Holt* is *Nina Holt* if no other Holt fits. Says whether that was."""
        name, gender = self._spelling(node.name), _gender(node)
        genders = self._genders["".join(name_words(name)[-1:])]
        is_bare = not (node.determiner or node.out(Role.COMPOUND, Role.POSSESSOR))
        fitting = [n for n, its in genders.items() if not (gender and its) or its == gender]
        longer = [n for n in fitting if n != name and is_short_for(name, n)] * (
            lengthen and is_bare
        )
        # "Koei Tecmo" joins two names that stand alone, where "Nina" is only a first name.
        longer = [n for n in longer if not self._is_a_name(name_words(n)[0])]
        longer = [n for n in longer if not are_two_people(name, n)]
        full = max(longer, key=len, default=name)
        full = full if all(is_short_for(other, full) for other in longer) else name
        parts = [node.honorific] if full in genders and full not in fitting else []  # Mr, Mrs Berg
        regions = [region.name for region in node.targets("in") if region.name]
        parts += [full, *regions * (len(self._regions[node.name]) > 1)]  # Paris, Texas
        return name_constant(node, " ".join(parts)), full != name

    def _is_a_name(self, word: str) -> bool:
        return word in self._spellings and word not in given_names()

    def _spelling(self, name: str) -> str:
        """*U.S.* and *US*, or *Acme* and *Acme Corp.*, are written as the first of them was."""
        return self._spellings.setdefault(" ".join(name_words(name)), name)


def _gender(node: Node) -> str:
    first, *rest = name_words(node.name) or [""]
    return HONORIFICS.get(node.honorific) or (given_names().get(first, "") if rest else "")
