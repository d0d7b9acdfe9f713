"""How each noun phrase is quantified, and in which order a clause's phrases take scope."""

from itertools import pairwise

from spacy_lfis.lexicon.circumstances import TEMPORAL
from spacy_lfis.lexicon.modifiers import OTHER_TIMES, TIME_SHIFTS
from spacy_lfis.lexicon.operators import (
    EXCEPTIVES,
    EXCLUSIVES,
    NEARLY,
    NEGATIVE_PRONOUNS,
    NEGATORS,
    NOT,
    NOT_ONLY,
    QUANTIFIERS,
)
from spacy_lfis.lexicon.pronouns import DEMONSTRATIVES, PERSONAL
from spacy_lfis.lexicon.values import Date, Quantity
from spacy_lfis.lexicon.word_classes import MONTH_NAMES, TIME_NOUNS
from spacy_lfis.lexicon.words import words
from spacy_lfis.semantics.graph import SLOTS, Graph, Node, Role, copy_edge, unlink

_TIMES = TIME_NOUNS - MONTH_NAMES - words("while quarter season moment")
_DENYING = NOT | NEGATIVE_PRONOUNS | {"no", "never"}
_DENYING_NOTHING = NOT_ONLY | words("doubt wonder matter")
_SCOPING = ("every", "not_every", "no", "most", "few")


def read_quantifiers(graph: Graph) -> None:
    for node in [node for node in graph.nodes if node.is_thing]:
        _read_quantifier(graph, node)
    for node in [node for node in graph.nodes if node.is_thing and node.out("of")]:
        _read_partitive(graph, node)
    for node in graph.nodes:
        if node.pos == "group" and node.is_thing:
            _read_group(graph, node)
    for event in graph.events:
        _read_subject(graph, event)
        _read_exception(event)


def participants(event: Node) -> list[Node]:
    """The things that take scope over an event, widest first.

    That is the order of the words, but *every morning* comes first. The object of a preposition is
    among them only if it is quantified.
    """
    found = [node for node in event.targets(*SLOTS, Role.OBLIQUE) if node.is_thing]
    for node in event.targets(Role.MARKED):
        is_quantified = any(part.quantifier in _SCOPING for part in (node, *node.members()))
        found += [node] if node.is_thing and (is_quantified or node.only) else []

    def rank(node: Node) -> tuple[int, int]:
        is_frame = node.quantifier == "every" and is_time(node)
        return (0 if node.head_start < event.head_start else 1 if is_frame else 2), node.head_start

    return sorted(dict.fromkeys(found), key=rank)


def topic(event: Node) -> Node | None:
    """The grammatical subject, where it stands before the verb and so outside its *not*."""
    roles = (Role.OBJECT, Role.INDIRECT_OBJECT) if event.passive else (Role.SUBJECT,)
    before = [n for n in event.targets(*roles) if n.is_thing and n.head_start < event.head_start]
    return max(before, key=lambda node: node.head_start, default=None)


def is_time(node: Node) -> bool:
    """Whether a thing is a date, a day, or a stretch of time."""
    return isinstance(node.value, Date) or node.word.removesuffix("s") in _TIMES


def times(event: Node) -> set[str]:
    """The words that say when an event is: dates, days, *later*, *in the next election*."""
    heads = (event, *event.targets(Role.ATTRIBUTE, Role.OBJECT))
    return {
        edge.target.word
        for head in heads
        for edge in head.out(Role.MARKED, Role.OBLIQUE, Role.MODIFIER, Role.OBJECT)
        if is_time(edge.target)
        or edge.target.word in TIME_SHIFTS
        or edge.marker in TEMPORAL | {"as"}
        or any(word.word in OTHER_TIMES for word in edge.target.targets(Role.MODIFIER))
    }


def is_exclusive(graph: Graph, first: Node) -> bool:
    """Whether *either* opens the choice that has this first member."""
    is_verb = first.pos == "v" and graph.words(first.head_end, first.end)[:1] == ["either"]
    before = graph.words(graph.form.start_char, first.head_start) + ["either"] * is_verb
    is_inner = first.is_thing and any(  # "Either hires a maid or cook, or cleans"
        "either" not in graph.words(verb.head_start, first.head_start) and verb.sources(Role.MEMBER)
        for group in first.sources(Role.MEMBER)
        for verb in group.sources(Role.OBJECT)
    )
    return (
        not is_inner
        and next((w for w in reversed(before) if w in ("either", "or")), "") == "either"
    )


def is_understood(graph: Graph) -> bool:
    """Whether the graph accounts for the words that most change what follows.

    A parser's error can lose a *not* or an *every*, and the rest would then prove the opposite.
    """
    said = graph.words(graph.form.start_char, graph.form.end_char)
    pairs = set(pairwise([*said, ""]))
    quantifiers = {node.quantifier for node in graph.nodes}
    shows_doubt = any(event.factuality == "open" for event in graph.events)
    shows_denial = (
        not quantifiers.isdisjoint(("no", "few", "not_every"))
        or any(n.negated or n.hedged or any(e.denied for e in n.edges) for n in graph.nodes)
        or any(isinstance(node.value, Quantity) and node.value.bound for node in graph.nodes)
        or sum(word in NEGATORS for word in said) == 2
    )
    denies = any(w in _DENYING for w, after in pairs if after not in _DENYING_NOTHING)
    finite = [e for e in graph.events if e.tense and e.variable and e.mood == "statement"]
    # In "While Ada ate the soup cooled", the earlier verb has then taken it for its object.
    lacks_subject = any(not (e.passive or e.out(Role.SUBJECT)) for e in finite[1:])
    return not (
        (denies and not shows_denial)
        or ("every" in said and quantifiers.isdisjoint(("every", "not_every", "most")))
        or (not shows_doubt and ("if" in said or "unless" in said))
        or (lacks_subject and bool(finite[0].out(Role.SUBJECT)))
        or any(n.word in ("few", "less") and n.degree and n.pos == "a" for n in graph.nodes)
        or _has_lost_a_choice(graph, said)
        or any(_is_the_only(node) for node in graph.nodes)
        or not pairs.isdisjoint({("anything", "but"), ("nowhere", "near"), ("but", "because")})
        or "respective" in said
    )


def _is_the_only(node: Node) -> bool:
    """*The only one who left* is no count."""
    is_exact = isinstance(node.value, Quantity) and node.value.bound == "exactly"
    return is_exact and node.quantifier == "the"


def _has_lost_a_choice(graph: Graph, said: list[str]) -> bool:
    """An *or* or *nor* between unlike predicates, as in *is sold or hires*, makes no group."""
    tree = graph.form.words
    joints = (w for w in tree if w.text.lower() == "or" and w.kind == "silent" and w.head >= 0)
    is_lost = any(tree[w.head].kind == "verb" or tree[w.head].dep == "acomp" for w in joints)
    groups = [node for node in graph.nodes if node.pos == "group"]
    edges = [edge for node in graph.nodes for edge in node.edges]
    is_shown = any(group.word != "and" for group in groups) or any(e.choice > 0 for e in edges)
    denials = sum(node.negated for node in graph.nodes) + sum(edge.denied for edge in edges)
    denials += 2 * sum(node.quantifier == "no" for node in groups)
    is_alone = any(  # "Neither enjoys reading nor writing"
        not verb.sources(Role.MEMBER)
        and graph.words(verb.start, verb.head_start)[-1:] == ["neither"]
        for verb in graph.events
    )
    return (
        (is_lost and not (groups or is_shown))
        or ({"either", "or"} <= {*said} and not (is_shown or ("not", "either") in pairwise(said)))
        or ({"neither", "nor"} <= {*said} and (denials < 2 or is_alone))
    )


def _read_quantifier(graph: Graph, node: Node) -> None:
    def take(*names: str) -> Node | None:
        """A word before the noun that quantifies it, and so is no modifier."""
        for edge in node.out(Role.MODIFIER):
            word = edge.target
            is_plain = graph.text(word, whole=False).lower() in names and not word.out("as", "than")
            if is_plain and word.head_start < node.head_start:
                if word.out(Role.MODIFIER) and word.word in ("many", "much"):
                    return None  # "Too many", "how many"
                graph.merge([word, *word.targets(Role.MODIFIER)], node)
                return word
        return None

    if not node.determiner and node.pos == "n" and node.out(Role.MODIFIER):
        opening = graph.words(node.start, node.head_start)[:2]  # "Almost every"
        node.determiner = next((w for w in opening[1:] if w in ("every", "all", "no", "any")), "")
    determiner = node.determiner
    own = QUANTIFIERS.get(node.word, "") if node.pos == "pron" else ""
    is_referring = node.pos == "pron" and (node.word in PERSONAL or node.word in DEMONSTRATIVES)
    # "Swedes" has the lemma "swede", where the "Minnesota Vikings" keep their s.
    is_one = node.name and (not node.plural or (node.word.endswith("s") and not node.value))
    is_definite = is_referring or is_one or node.out(Role.POSSESSOR)
    node.quantifier = QUANTIFIERS.get(determiner) or own or ("the" if is_definite else "")
    if determiner == "no" and own == "every":
        node.quantifier = "not_every"
    elif determiner.startswith("not_"):
        node.quantifier = "not_every" if QUANTIFIERS.get(determiner[4:]) == "every" else "no"
    elif own == "few" and determiner == "a":
        node.quantifier = "several"
    elif node.quantifier in ("every", "no") and take(*NEARLY):
        node.quantifier = "most" if node.quantifier == "every" else "few"
    elif node.quantifier == "any" and take("hardly", "scarcely", "barely"):
        node.quantifier = "few"
    elif node.quantifier in ("", "a") and (word := take("many", "much", "several", "few", "most")):
        node.quantifier = QUANTIFIERS[word.word]
        if node.quantifier == "few" and "a" in graph.words(node.start, word.head_start):
            node.quantifier = "several"
        elif node.quantifier == "many" and graph.words(node.start, word.head_start) == ["not"]:
            node.quantifier = "few"
    node.only = node.determiner != "the" and take(*EXCLUSIVES) is not None


def _read_partitive(graph: Graph, part: Node) -> None:
    """*Most of the dogs* is read as *most dogs*, and *a lot of time* as *much time*."""
    is_number = isinstance(part.value, Quantity) and not part.value.unit and part.tag == "CD"
    quantifier = QUANTIFIERS.get(part.word)
    whole = part.target("of")
    if not (whole and (is_number or quantifier)) or whole.pos != "n" or part not in graph.nodes:
        return
    if whole.name and not whole.plural:
        return
    whole.partitive, whole.only = whole.quantifier == "the", part.only
    whole.quantifier = (
        "" if is_number else (part.pos == "pron" and part.quantifier) or quantifier or ""
    )
    whole.value, whole.determiner = part.value, part.word if quantifier else ""
    whole.plural &= not (is_number and part.word == "1")
    graph.merge([part], whole)


def _read_group(graph: Graph, group: Node) -> None:
    """In *no cat or dog*, and in *every cat and dog*, the opening word is for all the members."""
    first, *rest = group.targets(Role.MEMBER) or [group]
    if group.word == "or" and (first.word, *(n.word for n in rest)) == ("he", "she"):
        graph.merge([group, *rest], first)  # One person, of either sex
        return
    is_shared = not any(member.quantifier for member in rest)
    if first.determiner in ("both", "either", "neither"):
        group.determiner, first.determiner = first.determiner, ""
        first.quantifier = "the" if first.name else ""
    if group.word == "nor" or (first.quantifier == "no" and first.determiner and is_shared):
        group.quantifier = "no"
        first.quantifier = "a" if first.quantifier == "no" else first.quantifier
    elif is_shared and first.quantifier in ("every", "any", "the") and first.determiner:
        group.word = "and" if first.quantifier == "every" else group.word
        for member in rest:
            member.quantifier = first.quantifier


def _read_exception(event: Node) -> None:
    """In *everyone left except Bo*, the exception is to *everyone*."""
    general = [node for node in participants(event) if node.quantifier in ("every", "no")]
    for edge in event.out(*EXCEPTIVES) if general else ():
        if edge.target.is_thing and edge.target is not general[-1]:
            unlink(edge)
            copy_edge(edge, general[-1])


def _read_subject(graph: Graph, event: Node) -> None:
    """*The guests all voted*, and *dogs bark*."""
    if not (subject := topic(event)) or subject.start < event.start:
        return
    is_habit = event.tense == "present" or event.modal not in (None, "be_going_to")
    is_anyone = subject.word == "those" or (subject.word, subject.quantifier) == ("person", "a")
    clauses = [verb for clause in subject.targets(Role.RELATIVE) for verb in clause.members()]
    if is_anyone and is_habit and any(v.tense == "present" and not v.progressive for v in clauses):
        subject.quantifier = "every"  # "Those who smoke", "a person who smokes"
    if subject.pos != "n":
        return
    for edge in event.out(Role.MODIFIER):
        if edge.target.word in ("all", "each") and subject.plural:
            unlink(edge)
            graph.merge([edge.target], subject)
    between = graph.words(subject.head_end, event.head_start)[-3:]
    after = graph.words(event.head_end, event.end)[:1] if event.word == "be" else []
    if subject.plural and {"all", "each"} & {*between, *after} and "at" not in between:
        subject.partitive, subject.quantifier = subject.quantifier == "the", "every"
        return
    is_located = event.word == "be" and not event.out(Role.OBJECT, Role.ATTRIBUTE, "about")
    is_bare = not (subject.quantifier or subject.value or subject.only)
    if is_bare and not subject.plural and any(n.name for n in subject.targets(Role.COMPOUND)):
        subject.quantifier = "the"  # "Manas air base"
    elif is_bare and is_habit and not (event.progressive or event.perfect or is_located):
        subject.quantifier = "generic"
