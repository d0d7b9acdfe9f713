"""*Yes* where a sentence states all of a question, and *no* where it denies no more than it."""

from collections.abc import Iterator

from spacy_lfis.knowledge.match_words import ENTAILED
from spacy_lfis.knowledge.matcher import Match, Matcher
from spacy_lfis.lexicon.operators import NEGATIVE_PRONOUNS
from spacy_lfis.lexicon.question_words import POSSIBILITY
from spacy_lfis.lexicon.signatures import PRESUPPOSED
from spacy_lfis.questions.factuality import is_qualified, tense_of
from spacy_lfis.questions.question import IDLE_WORDS, Question
from spacy_lfis.questions.semantic_types import governor, is_modal
from spacy_lfis.semantics.graph import Graph, Node, Role, copy_edge
from spacy_lfis.semantics.scope import topic


def _is_choice(node: Node) -> bool:
    return any(edge.choice for edge in node.incoming)


def verdict(question: Question, matcher: Matcher) -> tuple[bool, Node] | None:
    """With the clause that says so."""
    for pattern in _patterns(question):
        for match in matcher.matches(pattern, ENTAILED):
            if _affirms(question, match):
                return True, (match.events or list(match.nodes.values()))[0]
    for event in matcher.graph.events:
        if event.factuality == "denied" and _denies(event, question):
            return False, event
    return None


def _patterns(question: Question) -> Iterator[list[Node]]:
    nodes = question.pattern
    choices = [node for node in nodes if _is_choice(node)]
    for choice in choices or nodes[:1]:
        kept = [n for n in nodes if n is choice or n not in choices]
        yield [n for n in kept if not n.incoming or any(e.source in kept for e in n.incoming)]


def _affirms(question: Question, match: Match) -> bool:
    main = question.main
    asked_of = {stated: asked for asked, stated in match.nodes.items()}
    for event in match.events:
        asked = asked_of.get(event, main)
        if asked is not main and asked is not None and asked.pos == "v":
            if asked.negated != event.negated or (asked.factuality == "fact" != event.factuality):
                return False
        elif not (_is_claimed(main, event) and _is_same_time(main, event)):
            return False
    is_past = main is not None and main.tense == "past"
    return bool(match.paths or match.events) and all(
        _follows(asked, stated) and not is_qualified(stated, asked, is_past)
        for asked, stated in match.nodes.items()
    )


def _is_claimed(asked: Node | None, event: Node) -> bool:
    if asked is None or not is_modal(asked) or event.factuality != "open":
        is_ability = asked is None or not is_modal(asked) or asked.modal in (*POSSIBILITY, "can")
        return event.factuality == "fact" and is_ability
    is_plain = event.mood == "statement" and not (
        event.hedged or event.negated or event.out("if", "unless")
    )
    is_main = event.signature == PRESUPPOSED and governor(event) is None
    return event.modal == asked.modal and is_plain and is_main


def _is_same_time(asked: Node | None, event: Node) -> bool:
    """*Was a nurse* does not say *is a nurse*, but *sold it* says *has sold it*."""
    tense = tense_of(event)
    if asked is None or None in (asked.tense, tense) or is_modal(asked):
        return tense != "future"
    return ("past" if asked.perfect else asked.tense) == ("past" if event.perfect else tense)


def _follows(asked: Node, stated: Node) -> bool:
    """*Some dogs* says nothing of every dog, nor *taller* of the tallest."""
    if asked.quantifier in ("every", "most", "no", "few", "many"):
        is_same_kind = asked.word == stated.word and len(stated.edges) <= len(asked.edges)
        return is_same_kind and stated.quantifier in (
            asked.quantifier,
            asked.quantifier == "most" and "every",
        )
    is_part = stated.partitive or stated.quantifier in ("some", "most", "many", "several")
    if asked.quantifier == "the" and asked.plural and not asked.value and is_part:
        return stated.quantifier == "every"
    is_scoped = stated.quantifier in ("no", "few", "not_every")
    return not is_scoped and asked.degree == stated.degree and asked.only <= stated.only


def _denies(event: Node, question: Question) -> bool:
    """The denied event is the pattern here: *did not buy a car* denies *bought a red car*."""
    subject = topic(event)
    if subject and subject.quantifier not in ("the", "no", "any", "generic") and not subject.name:
        return False
    main = question.main
    if main is None or is_modal(main) or not _is_same_time(main, event):
        return False
    lists = (n for n in event.targets(*Role) if n.word in ("or", "nor") and n.is_thing)
    asked = Matcher(question.graph)
    for member in [member for group in lists for member in group.members()] or [event]:
        pattern = Graph(question.graph.form)
        copies = _copy(event, pattern, {}, member)
        if any(node.quantifier in ("every", "most", "many") or node.only for node in copies):
            return False
        for match in asked.matches(pattern.nodes, ENTAILED):
            is_whole = len(match.nodes) == len(pattern.nodes)
            if is_whole and match.nodes[copies[event]].head_start == main.head_start:
                return True
    return False


def _copy(node: Node, pattern: Graph, copies: dict[Node, Node], choice: Node) -> dict[Node, Node]:
    """What the denial covers. A definite thing is known by its head, so its asides are left out."""
    known = node.antecedents[0] if node.pos == "pron" and len(node.antecedents) == 1 else node
    copy = copies[node] = pattern.copy(known)
    if node.word in NEGATIVE_PRONOUNS or (node.pos == "pron" and node.quantifier == "any"):
        copy.word = ""
    for edge in node.edges:
        is_choice = edge.target.word in ("or", "nor") and choice in edge.target.members()
        target = choice if is_choice else edge.target
        is_aside = edge.role in (Role.SAME, Role.RELATIVE) and node.quantifier == "the"
        is_own = edge.role is Role.POSSESSOR and target.pos == "pron"
        if not (is_aside or is_own or target.word in IDLE_WORDS):
            if target not in copies:
                _copy(target, pattern, copies, choice)
            copy_edge(edge, copy, copies[target])
    return copies
