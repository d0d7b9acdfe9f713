"""From a form in the Senseval notation to a pattern for the matcher."""

from spacy_lfis.doc.form import LogicalForm, Predicate
from spacy_lfis.errors import LfisValueError
from spacy_lfis.lexicon.operators import CONJUNCTIONS
from spacy_lfis.lexicon.pronouns import POSSESSIVE_DETERMINERS
from spacy_lfis.lexicon.values import Quantity, Value, as_year, read_value
from spacy_lfis.semantics.graph import SLOTS, Graph, Node, Role

MOST_PREDICATES = 100


def pattern_of(form: LogicalForm) -> Graph:
    """A variable that no word describes stands for anything. A capital makes a word a name.

    >>> from spacy_lfis.formats.forms.senseval import from_senseval
    >>> print(pattern_of(from_senseval("buy:v_(e1, x1, x2) Acme:n_(x1) red:a_(x2) car:n_(x2)")))
    buy -subject-> Acme
    buy -object-> car
    car -modifier-> red
    """
    if len(form.predicates) > MOST_PREDICATES:
        raise LfisValueError(f"A pattern may have up to {MOST_PREDICATES} predicates.")
    pattern = Graph(form)
    heads = {p.args[-1]: p.args[0] for p in form.predicates if p.name == "nn" and not p.pos}
    for variable in dict.fromkeys(v for p in form.predicates for v in p.args if v not in heads):
        node = Node("", "v" if variable.startswith("e") else "n", variable)
        pattern.variables[variable] = pattern.add(node)
    for head, whole in heads.items():
        pattern.variables[head] = pattern.variables.get(whole) or pattern.add(Node("", "n", head))
    for predicate in form.predicates:
        if predicate.pos in ("n", "v"):
            _add_word(pattern, predicate)
    adjective = None
    for predicate in form.predicates:
        if predicate.pos in ("a", "r"):
            adjective = _add_modifier(pattern, predicate, adjective)
        elif not predicate.pos:
            _add_relation(pattern, predicate, adjective)
        if predicate.pos not in ("a", "r"):
            adjective = None
    return pattern


def _value(name: str) -> Value | None:
    value = read_value(name)
    return as_year(value, name) or value


def _add_word(pattern: Graph, predicate: Predicate) -> None:
    node, *slots = (pattern.variables[variable] for variable in predicate.slots)
    if node.word:
        apposition = pattern.add(Node("", node.pos))
        node.link(Role.SAME, apposition)
        node = apposition
    name = predicate.name
    node.word, node.value = name.lower(), _value(name) if predicate.pos == "n" else None
    if node.value:
        unit = node.value.unit if isinstance(node.value, Quantity) else ""
        node.word = unit or str(node.value)
    elif predicate.pos == "n" and name != name.lower():
        node.name = name.replace("_", " ")
    for role, filler in zip(SLOTS, slots, strict=False):
        is_complement = filler.is_clause and role is not Role.SUBJECT
        node.link(Role.COMPLEMENT if is_complement else role, filler)
    for variable in predicate.args[len(predicate.slots) :]:
        node.link(Role.OBLIQUE, pattern.variables[variable])


def _add_modifier(pattern: Graph, predicate: Predicate, before: Node | None) -> Node | None:
    owner = pattern.variables[predicate.args[0]]
    if predicate.pos == "a" and (value := read_value(predicate.name)):
        owner.value = value
        return None
    word = pattern.add(Node(predicate.name.lower(), predicate.pos or "a"))
    if before and before.pos == "r" and owner.is_thing:  # "very:r_(x1) old:a_(x1)"
        owner.edges.remove(before.incoming.pop())
        word.link(Role.MODIFIER, before)
    owner.link(Role.MODIFIER, word)
    return word


def _add_relation(pattern: Graph, predicate: Predicate, adjective: Node | None) -> None:
    name = predicate.name.lower()
    node, *others = (pattern.variables[variable] for variable in predicate.args)
    if not others and node.word and name in POSSESSIVE_DETERMINERS:
        node.link(Role.POSSESSOR, pattern.add(Node(name, "pron")))
    elif not others:
        node.word, node.pos = name, "pron"
    elif name in CONJUNCTIONS and len(others) > 1:
        node.word, node.pos = name, "group"
        for member in others:
            node.link(Role.MEMBER, member)
    elif name == "nn":
        for part in others[:-1]:
            node.link(Role.COMPOUND, part)
    elif name == "'s":
        node.link(Role.POSSESSOR, others[0])
    else:  # In "fond:a_(x1) of(x1, x2)" the preposition is the adjective's.
        is_adjectives = (
            adjective and adjective.pos == "a" and node in adjective.sources(Role.MODIFIER)
        )
        source = adjective if adjective and is_adjectives and node.sources(Role.SUBJECT) else node
        source.link(Role.MARKED, others[0], name)
