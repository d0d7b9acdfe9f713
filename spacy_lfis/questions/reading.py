"""From a Doc to a ``Question``: a pattern, and where in it the answer stands."""

from itertools import filterfalse

from spacy.tokens import Doc

from spacy_lfis.doc.form_storage import read_forms
from spacy_lfis.errors import LfisValueError
from spacy_lfis.knowledge.match_words import homelands
from spacy_lfis.lexicon import circumstances
from spacy_lfis.lexicon import question_words as asking
from spacy_lfis.lexicon.operators import WH_WORDS
from spacy_lfis.lexicon.pronouns import INDEFINITE
from spacy_lfis.lexicon.question_words import CALLING
from spacy_lfis.lexicon.verbs import LOCATING, SAYING
from spacy_lfis.lexicon.words import lexicon
from spacy_lfis.questions.question import AMOUNTS, IDLE_WORDS, AnswerType, Question, Slot
from spacy_lfis.questions.semantic_types import is_time_noun
from spacy_lfis.questions.validation import require_one_question
from spacy_lfis.semantics.build import graph_of
from spacy_lfis.semantics.graph import Graph, Node, Role, copy_edge, unlink
from spacy_lfis.semantics.implied import doer_verbs

_TYPES = {
    **dict.fromkeys(("who", "whom", "whose"), AnswerType.PERSON),
    "when": AnswerType.TIME,
    "where": AnswerType.PLACE,
    "why": AnswerType.REASON,
    "how": AnswerType.MANNER,
}
_PREPOSITIONS = circumstances.SPATIAL | circumstances.FINAL | {"of", "with", "about"}
_ADJUNCTS = (Role.OBLIQUE, Role.MODIFIER)
_LABELS = {
    AnswerType.TIME: (*circumstances.TEMPORAL, *_ADJUNCTS),
    AnswerType.PLACE: (*circumstances.SPATIAL, *_ADJUNCTS),
    AnswerType.REASON: (*circumstances.CAUSAL, *circumstances.FINAL, *circumstances.GROUNDS),
    AnswerType.MANNER: (*circumstances.INSTRUMENTAL, "as", Role.MODIFIER, Role.ADJUNCT),
    AnswerType.DEGREE: (Role.OBJECT, Role.MEASURE, Role.COMPOUND, *_ADJUNCTS),
}


def read_question(doc: Doc) -> Question:
    """Raises a ``ValueError`` for a Doc that is not one question."""
    require_one_question(doc)
    if not (forms := read_forms(doc)):
        raise LfisValueError("The question is empty.")
    form = max(
        forms, key=lambda f: (any(w.text.lower() in WH_WORDS for w in f.words), len(f.words))
    )
    graph = graph_of(form)
    for event in graph.events:
        if event.implied_by:
            _remove(graph, event)
    is_framed = _drop_frames(graph)
    _read_do_support(graph)
    question = Question(graph_of(form), main=_main_verb(graph))
    opening = graph.words(form.start_char, form.end_char)[:1]
    if is_framed or asking.AUXILIARIES.isdisjoint(opening):
        _read_focus(question, graph)
    _read_light_verbs(question, graph)
    if question.type is AnswerType.YES_NO:
        _contract_copulas(graph, ("be",))
    _spread_groups(graph, question)
    for node in graph.nodes:
        if node.word in INDEFINITE and node.quantifier in ("some", "any"):
            node.word = ""
    idle = (
        IDLE_WORDS if question.type is AnswerType.YES_NO else IDLE_WORDS | {"", "that", "somewhere"}
    )
    for node in graph.nodes if question.type is not AnswerType.YES_NO else ():
        if node.pos == "r" and node.word in _PREPOSITIONS:  # The parser left it stranded.
            question.prepositions.add(node.word)
            question.slots += [Slot(pivot, node.word) for pivot in node.sources(Role.MODIFIER)]
            idle |= {node.word}
    question.is_adverbial &= not question.prepositions
    pattern = [node for node in graph.nodes if node.word not in idle]
    question.pattern = pattern if question.sort or any(n.word != "be" for n in pattern) else []
    return question


def _remove(graph: Graph, node: Node) -> None:
    for edge in dict.fromkeys((*node.edges, *node.incoming)):
        unlink(edge)
    if node in graph.nodes:
        graph.nodes.remove(node)


def _drop_frames(graph: Graph) -> bool:
    """*Do you know who …*, *tell me who …*, and the tag of *She left, didn't she?*"""
    is_framed = False
    for verb in graph.events:
        people = [n for n in verb.targets(*Role) if n.pos == "pron" and n.word not in WH_WORDS]
        inner = verb.targets(Role.COMPLEMENT)
        is_frame = verb.word in ("know", "tell") and any(n.word in ("you", "me") for n in people)
        is_last = people and people[0].head_start == max(n.head_start for n in graph.nodes)
        is_tag = verb.word in ("do", "be", "have") and is_last and len(graph.events) > 1
        if (is_frame and inner) or (is_tag and len(verb.out(Role.SUBJECT, Role.OBJECT)) == 1):
            is_framed |= is_frame
            for node in (verb, *people):
                _remove(graph, node)
    return is_framed


def _read_light_verbs(question: Question, graph: Graph) -> None:
    """*Do something* says nothing, and in *How long did it take Bo?* Bo is not taken."""
    for verb in graph.events:
        things = verb.targets(Role.OBJECT)
        if verb.word == "do" and verb.incoming and any(n.word in INDEFINITE for n in things):
            question.slots = [slot for slot in question.slots if slot.pivot is not verb]
            _remove(graph, verb)
        elif verb.word in ("take", "cost") and question.type in AMOUNTS:
            for edge in verb.out(Role.OBJECT):
                edge.role = Role.INDIRECT_OBJECT


def _read_do_support(graph: Graph) -> None:
    """After *did* a verb is its own lemma: *What did she found?* is not about finding."""
    for place, word in enumerate(graph.form.words):
        if word.dep == "aux" and word.text.lower() in ("do", "does", "did") and place < word.head:
            verb, text = graph.at.get(word.head), graph.form.words[word.head].text.lower()
            if verb and verb.pos == "v" and text in lexicon().verb_share:
                verb.word = text


def _main_verb(graph: Graph) -> Node | None:
    roots = (node for root in graph.roots for node in root.members() if node.pos == "v")
    return next(roots, next(iter(graph.events), None))


def _spread_groups(graph: Graph, question: Question) -> None:
    """An edge to *A and B* becomes one to each. A yes-no question's *or* is tried in turn."""
    for group in [node for node in graph.nodes if node.pos == "group"]:
        members = group.targets(Role.MEMBER)
        for member in members:
            for edge in group.incoming:
                copy_edge(edge, target=member).choice = group.word == "or"
            for edge in group.edges:
                if edge.role is not Role.MEMBER:
                    copy_edge(edge, source=member)
        question.slots = [
            slot._replace(pivot=pivot)
            for slot in question.slots
            for pivot in (members if slot.pivot is group else [slot.pivot])
        ]
        _remove(graph, group)


def _contract_copulas(graph: Graph, verbs: tuple[str, ...]) -> None:
    """*Is a nurse*, *is red* and *is in Oslo* become edges of the subject, as in the matcher."""
    for verb in graph.events:
        is_naming = verb.word in CALLING and verb.passive and not verb.out(Role.SUBJECT)
        is_naming = is_naming and len(verbs) > 1 and bool(verb.out(Role.COMPLEMENT, "as"))
        things = verb.targets(Role.SUBJECT, Role.OBJECT, Role.ADJUNCT)
        said = (n for n in verb.targets(*Role) if n.word not in WH_WORDS | INDEFINITE.keys())
        is_telling = any(n.word != "somewhere" for n in said) and len(verb.edges) > 1
        if not things or not is_telling or not (verb.word in verbs or is_naming):
            continue
        topic, *others = [*things, *(verb.targets(Role.COMPLEMENT, "as") if is_naming else [])]
        described = [n for n in (*others[:1], topic) if not _is_asking(n) and not n.name]
        for edge in verb.edges:
            if edge.target in others[:1]:
                topic.link(Role.SAME, edge.target)
            elif edge.role is Role.ATTRIBUTE:
                topic.link(Role.MODIFIER, edge.target)
                for back in edge.target.out(Role.SUBJECT):
                    unlink(back)
            elif edge.target is not topic:
                copy_edge(edge, source=(described or [topic])[0])
        _remove(graph, verb)


def _is_asking(node: Node) -> bool:
    return node.word in WH_WORDS or node.determiner in ("what", "which")


def _read_focus(question: Question, graph: Graph) -> None:
    words = graph.words(graph.form.start_char, graph.form.end_char)
    # In "He showed how bees find what?" the earlier word opens a clause.
    is_late = WH_WORDS.isdisjoint(words[:2])
    focus = min(
        filter(_is_asking, graph.nodes),
        key=lambda node: (is_late and "what" not in (node.word, node.determiner), node.start),
        default=None,
    )
    if focus is None and words[0] in WH_WORDS and question.main:  # The parser lost the word.
        focus = graph.add(Node(words[0], "r"))
        question.main.link(Role.MODIFIER, focus)
    if focus is None:
        return
    question.type = _TYPES.get(focus.word, AnswerType.THING)
    if words[:2] == ["how", "come"]:
        question.type = AnswerType.REASON
        graph.nodes = [node for node in graph.nodes if node.word != "come"]
    verbs = focus.sources(Role.SUBJECT, Role.OBJECT)
    if focus.word == "what" and verbs and (event := _asked_event(question, focus, verbs[0])):
        _remove(graph, focus)
        focus = event
    _contract_copulas(graph, ("be", "lie", *LOCATING, *asking.HAPPENING))
    if question.type is AnswerType.MANNER:
        focus = _read_degree(question, graph, focus)
    elif question.type is AnswerType.THING:
        focus = _read_sort(question, graph, focus)
    _read_slots(question, focus)
    _remove(graph, focus)
    for slot in [slot for slot in question.slots if slot.label == Role.SAME][:1]:
        _read_description(question, graph, slot.pivot)


def _asked_event(question: Question, what: Node, verb: Node) -> Node | None:
    """In *What did Bo do?* and *What happened to Bo?*, the verb is what is asked for."""
    if verb.word == "do" and what in verb.targets(Role.OBJECT):
        question.type = AnswerType.ACTION
    elif verb.word in asking.HAPPENING and verb.out(Role.MARKED, Role.OBLIQUE):
        question.type = AnswerType.EVENT
        for thing in verb.targets("to"):
            question.slots += [Slot(thing, role, True) for role in (Role.SUBJECT, Role.OBJECT)]
    else:
        return None
    verb.word = "do"
    return verb


def _read_degree(question: Question, graph: Graph, how: Node) -> Node:
    """*How many dogs*, *how much* and *how tall*. Returns what stands in the answer's place."""
    following = (n for n in graph.nodes if n.head_start == how.head_end + 1 and n.pos != "v")
    word = next(following, None) or next(iter(how.sources(Role.MODIFIER)), how)
    is_amount = word.word in ("many", "much") or word.determiner in ("many", "much")
    if not is_amount and (
        word.pos == "v" or word.tag.startswith(("N", "PR")) or word.head_start != how.head_end + 1
    ):
        return how
    _remove(graph, how)
    question.type = AnswerType.AMOUNT if is_amount else AnswerType.DEGREE
    question.sort = None if word.word in ("many", "much") else word
    if is_amount and not question.sort:
        later = (n for n in (*word.sources(Role.MODIFIER), *word.targets("of")) if n.pos == "n")
        if counted := next((n for n in later if n.head_start > word.head_start), None):
            for edge in word.incoming:
                if edge.source is not counted:
                    copy_edge(edge, target=counted)
            _remove(graph, word)
            question.sort = word = counted
    return word


def _read_sort(question: Question, graph: Graph, focus: Node) -> Node:
    """*Which city*, *which of the cities* and *what kind of city*."""
    whole = focus.target("of")
    if whole and whole.pos == "n" and (focus.word in WH_WORDS or focus.word in asking.KIND_NOUNS):
        for edge in focus.incoming:
            copy_edge(edge, target=whole)
        question.is_kind = focus.word in asking.KIND_NOUNS
        _remove(graph, focus)
        focus = whole
    if focus.word not in WH_WORDS:
        _set_sort(question, focus)
    return focus


def _set_sort(question: Question, noun: Node) -> None:
    question.sort = None if noun.word in ("thing", "one") or noun.pos == "pron" else noun
    if noun.word in asking.AMOUNT_NOUNS and not noun.plural:
        question.type = AnswerType.AMOUNT
    elif noun.word in asking.REASON_NOUNS:
        question.type = AnswerType.REASON
    elif noun.word in asking.MANNER_NOUNS:
        question.type = AnswerType.MANNER
    elif is_time_noun(noun.word):
        question.type = AnswerType.TIME


def _read_slots(question: Question, focus: Node) -> None:
    slots, labels = question.slots, _LABELS.get(question.type, ())
    is_bounded = bool(focus.sources("since", "until", "from"))
    for edge in focus.incoming:
        pivot = edge.source
        question.prepositions |= {edge.marker} - {""}
        if edge.role is Role.OBJECT and pivot.word in SAYING:
            slots.append(Slot(pivot, Role.COMPLEMENT))
        if labels and (edge.role is not Role.MARKED or question.sort) and not is_bounded:
            question.is_adverbial = question.sort is None
            slots += [Slot(pivot, label) for label in labels]
            slots += [Slot(pivot, focus.word, True)]  # "The farm where she lives"
        elif question.type is AnswerType.AMOUNT and edge.role in _ADJUNCTS:
            slots += [Slot(pivot, label) for label in (Role.OBJECT, Role.OBLIQUE)]
        elif edge.role is Role.ADJUNCT and pivot.passive:  # "What was it considered?"
            slots.append(Slot(pivot, Role.COMPLEMENT))
        else:
            slots.append(Slot(pivot, edge.label))
        if edge.role is Role.OBJECT and pivot.word == "use":  # "Opened it with a knife"
            slots += [Slot(aim, "with") for aim in pivot.targets("to", Role.COMPLEMENT)]
        if edge.role is Role.SUBJECT:
            for thing in pivot.targets(Role.OBJECT, Role.COMPLEMENT, "to", "in"):
                if pivot.word in ("have", "own"):
                    slots.append(Slot(thing, Role.POSSESSOR))
                elif pivot.word in asking.EFFECTING and question.type is AnswerType.THING:
                    slots += [Slot(thing, marker) for marker in circumstances.CAUSAL]
    is_governed = any(edge.source.pos == "v" for edge in focus.incoming)
    for edge in focus.edges:
        if edge.role is Role.SAME:
            slots.append(Slot(edge.target, Role.SAME))
        elif not is_governed:
            slots.append(Slot(edge.target, edge.label, True))


def _read_description(question: Question, graph: Graph, noun: Node) -> None:
    """What the noun of *What is the … ?* adds: *the name of*, *the price of*, *the founder of*."""
    owner = noun.target("of", "for", Role.POSSESSOR)
    if noun.partitive:  # "Who are two of the advisers?"
        noun.value = None
    clauses = [verb for verb in noun.targets(Role.RELATIVE) if noun in verb.targets(*Role)]
    if owner and noun.word in asking.LABEL_NOUNS | asking.KIND_NOUNS:
        question.slots = [Slot(owner, Role.SAME)]
        # The "Dutch" of "the Dutch word for it" still counts.
        for word in [noun, *filterfalse(homelands, noun.targets(Role.MODIFIER))]:
            _remove(graph, word)
        _read_description(question, graph, owner)
    elif clauses and not noun.name and not question.sort:  # "The dog that barked" is "which dog".
        question.slots, question.main = [], clauses[0]
        _set_sort(question, noun)
        _read_slots(question, noun)
        _remove(graph, noun)
    elif question.sort:  # "What colour is it?"
        question.slots.append(Slot(noun, Role.MODIFIER))
    elif doer_verbs(noun.word):
        question.slots.append(Slot(noun, Role.SUBJECT))
    elif noun.word in asking.AMOUNT_NOUNS and noun.quantifier == "the":
        question.type, question.sort = AnswerType.AMOUNT, noun
        question.slots.append(Slot(noun, "of"))
