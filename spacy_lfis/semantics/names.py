"""Whole names, apart from the titles before them."""

import re
from collections.abc import Iterator, Sequence

from spacy_lfis.doc.form import Word
from spacy_lfis.lexicon import relations
from spacy_lfis.lexicon.modifiers import REGIONS
from spacy_lfis.lexicon.names import (
    COMPANY_SUFFIXES,
    HONORIFICS,
    NAME_HEADS,
    PLACE_NOUNS,
    RULERS,
    TITLES,
)
from spacy_lfis.lexicon.values import UNITS, WEEKDAYS, Date, read_label, read_ordinal, read_value
from spacy_lfis.semantics.graph import Graph, Node, Role, copy_edge, unlink

_LONGEST_TITLE = 3
_CONTENT = ("noun", "verb", "adjective", "adverb", "pronoun")
_OF_A_NAME = re.compile(r"(\w+?)_of_(?:the_)?([A-Z].*)")


def read_names(graph: Graph) -> None:
    tree = graph.form.words
    for place, node in list(graph.at.items()):
        word = tree[place]
        if word.kind == "noun" and _is_proper(word, node):
            node.name = " ".join(word.text.split("_"))
        if word.kind == "noun" and (found := _OF_A_NAME.fullmatch(word.text)):
            if found[1].islower() or found[1].lower().rpartition("_")[2] in TITLES:
                _split_collocation(graph, node, found)
    for places in _quoted_titles(graph):
        _join_title(graph, places)
    for group in [node for node in graph.nodes if node.pos == "group"]:
        _join_ampersand(graph, group)
    for place in list(graph.at):
        if tree[place].kind == "noun" and place + 1 < len(tree):
            _join_number(graph, place)
    for node in [node for node in reversed(graph.nodes) if node.name]:
        _split_title(graph, node)
    for node in [node for node in reversed(graph.nodes) if node.name]:
        _join_complement(graph, node)
        node.name = "" if node.word in NAME_HEADS and node.determiner else node.name
        _read_classifier(node)


def name_words(name: str) -> list[str]:
    """What counts in comparing names.

    >>> name_words("The Acme Corp."), name_words("U.S.")
    (['acme'], ['us'])
    >>> name_words("Henry VIII") == name_words("Henry the Eighth"), name_words("Chapter Three")
    (True, ['chapter', '3'])
    """
    written = re.sub(r"[.,]|(?<=\b\w\.) (?=\w\.)", "", name).split()
    found = [word.lower() for word in written]
    if len(found) > 1 and (label := read_label(written[-1])):
        found[-2 if found[-2] == "the" and len(found) > 2 else -1 :] = [str(label)]
    while len(found) > 1 and found[-1] in COMPANY_SUFFIXES:
        found.pop()
    return found[1:] if len(found) > 1 and found[0] == "the" else found


def is_short_for(short: str, full: str) -> bool:
    """Whether a name can be a shorter way to write another.

    >>> [is_short_for(name, "Nina K. Holt") for name in ("Holt", "Nina Holt", "Anna Holt")]
    [True, True, False]
    >>> is_short_for("Oslo", "University of Oslo"), is_short_for("Acme", "Acme Corp.")
    (False, True)
    """
    some, every = name_words(short), name_words(full)
    if some == every:
        return True
    if not (some and _can_be_a_person(every)) or some[-1] != every[-1]:
        return False
    rest = iter(every)
    return len(some) == 1 or (some[0] == every[0] and all(word in rest for word in some))


def are_two_people(short: str, full: str) -> bool:
    """Whether WordNet knows two names that look alike as those of different people.

    >>> are_two_people("John Adams", "John Quincy Adams"), are_two_people("Bo Ek", "Bo Ulf Ek")
    (True, False)
    """
    first, second = ({s.synset for s in relations.senses(name, "n")} for name in (short, full))
    return " " in short and bool(first and second) and first.isdisjoint(second)


def _can_be_a_person(name: Sequence[str]) -> bool:
    is_plain = all(word.replace("-", "").replace("'", "").isalpha() for word in name)
    if not is_plain or not NAME_HEADS.isdisjoint(name) or name[0] in REGIONS | {"new"}:
        return False
    known = relations.senses("_".join(name), "n")[:1]
    return all(relations.category(sense.synset) == "noun.person" for sense in known)


def _is_proper(word: Word, node: Node) -> bool:
    """By its tag or a Roman numeral, or as a capitalised unknown word with no article."""
    head, _, last = word.text.rpartition("_")
    if word.tag.startswith("NNP") or (head and last.isupper() and read_label(last)):
        return not word.text.islower()
    is_bare = word.tag == "NN" and not (node.determiner or node.edges) and word.text[0].isupper()
    is_mixed = not (word.text.istitle() or word.text.isupper() or "_" in word.text)
    return is_bare and "-" not in word.text and (is_mixed or not relations.senses(node.word, "n"))


def _split_collocation(graph: Graph, node: Node, found: re.Match[str]) -> None:
    """WordNet lists *capital of Italy* as one noun, and a form has *King of Spain* as one name."""
    start, end = node.head_end - len(found[2]), node.head_end
    name = Node(found[2].lower(), "n", "", start, end, start, end, "NNP")
    name.name, node.word = found[2].replace("_", " "), node.word.partition("_of_")[0]
    node.name = "" if found[1].islower() else found[1].replace("_", " ")
    node.head_end = node.head_start + len(found[1])
    node.link(Role.MARKED, graph.add(name), "of", node.head_end + 1)


def _quoted_titles(graph: Graph) -> Iterator[list[int]]:
    """The words of each quotation in title case that is only a part of its sentence."""
    said = [(p, w) for p, w in enumerate(graph.form.words) if w.kind not in ("compound", "gap")]
    marks = [n for n, (_, word) in enumerate(said) for mark in word.before if mark in '"“”']
    for start, end in zip(marks[::2], [*marks[1::2], len(said)], strict=False):
        quoted = [word for _, word in said[start:end]]
        lower = [word for word in quoted if word.text[:1].islower()]
        is_title = all(word.kind not in _CONTENT and word not in quoted[:1] for word in lower)
        if 1 < len(quoted) < len(said) and is_title:
            yield [place for place, _ in said[start:end]]


def _join_title(graph: Graph, places: list[int]) -> None:
    """*"Two Ships Passing"* is one name, and tells of no ships."""
    nodes = list(dict.fromkeys(graph.at[place] for place in places if place in graph.at))
    things = [node for node in nodes if node.is_thing and node.variable]
    linked = [n for n in things if any(e.source not in nodes for e in n.incoming)]
    if not linked or any(n.is_clause and {e.target for e in n.edges} - {*nodes} for n in nodes):
        return
    title, origin = linked[0], graph.form.start_char
    above = {edge.source for edge in title.incoming}
    for edge in [e for n in nodes if n is not title for e in n.incoming if e.source in above]:
        unlink(edge)
    graph.merge(nodes, title)
    title.head_start = origin + graph.form.words[places[0]].start
    title.head_end = origin + graph.form.words[places[-1]].end
    title.start, title.end = min(title.start, title.head_start), max(title.end, title.head_end)
    title.name = graph.text(title, whole=False)
    title.word, title.pos, title.tag = "_".join(name_words(title.name)), "n", "NNP"
    title.plural, title.determiner = False, ""


def _join_ampersand(graph: Graph, group: Node) -> None:
    """*Marks & Spencer* is one name."""
    members = group.targets(Role.MEMBER)
    if graph.text(group, whole=False) == "&" and len(members) == 2:
        first, last = members
        if first.name and last.name and first.head_end + 3 >= last.head_start:
            graph.merge(members, group)
            group.pos, group.head_start, group.head_end = "n", first.head_start, last.head_end
            group.name, group.plural = graph.text(group, whole=False), False
            group.word = group.name.lower().replace(" ", "_")


def _join_number(graph: Graph, place: int) -> None:
    """*Gemini 4*, *chapter three* and *Henry the Eighth* are names."""
    word, *after = graph.form.words[place : place + 3]
    is_regnal = len(after) > 1 and after[0].text == "the" and word.text.istitle()
    label = after[is_regnal]
    node, number = graph.at[place], graph.at.get(place + 1 + is_regnal)
    is_label = label.text[:1].isdecimal() or label.text.istitle() or label.head == place
    is_label &= label.tag == "CD"
    is_label |= label.text[1:].isupper() and read_label(label.text) is not None  # "Phase II"
    is_label |= bool(re.fullmatch(r"\d+[A-Z]", label.text))  # "Room 4B"
    if is_regnal:
        is_label = label.text.istitle() and read_ordinal(label.text) is not None
    if not number or number is node or not is_label:
        return
    is_linked = graph.at.get(label.head) is node or graph.at.get(word.head) is number
    last = word.text.lower().rpartition("_")[2].rstrip(".")
    is_value = (
        last in ("age", "aged")
        or last in UNITS
        or last in WEEKDAYS
        or isinstance(read_value(last.title()), Date)
    )
    if is_linked and not (label.before or is_value or node.plural or read_value(word.text)):
        graph.merge([number], node)
        node.name = " ".join(w.text for w in (word, *after[: 1 + is_regnal])).replace("_", " ")
        node.word, node.head_end = node.name.lower().replace(" ", "_"), number.head_end


def _split_title(graph: Graph, node: Node) -> None:
    """*Finance Minister Tomas Berg* is Tomas Berg, who is a minister."""
    parts = node.name.split()
    plain = [part.lower().rstrip(".") for part in parts]
    ends = [n + 1 for n, word in enumerate(plain) if word in TITLES or word in HONORIFICS]
    # In "Martin Luther King" and "Stephen King" the word is a surname.
    is_described = node.determiner or len(parts) == 1 or node.out("of") or _is_title(plain)
    ends = [end for end in ends if end < len(parts) or is_described]
    ends = [end for end in ends if plain[end:] not in (["jr"], ["sr"])]
    rest = plain[ends[-1] :] if ends else []
    if not ends or not NAME_HEADS.isdisjoint([*rest[:1], *rest[-1:]]):  # "Major League Baseball"
        return
    end = ends[-1]
    split = min(node.head_start + len(" ".join(parts[:end])), node.head_end)
    title = node
    if end < len(parts):
        title = Node("", "n", "", node.head_start, split, node.start, split, "NN")
        node.name, node.word = " ".join(parts[end:]), "_".join(parts[end:]).lower()
        node.head_start = split + 1
        if plain[end - 1] in HONORIFICS:
            node.honorific = plain[end - 1]
            return
        node.link(Role.SAME, graph.add(title))
        for edge in node.out(Role.MODIFIER, Role.COMPOUND, Role.POSSESSOR, "of"):
            if edge.target.head_start < split or (edge.marker and plain[end - 1] in RULERS):
                unlink(edge)
                copy_edge(edge, title)
    _as_common_noun(graph, title, parts[:end])
    for part in title.targets(Role.COMPOUND)[-1:]:  # The parser may leave "Finance" outside.
        if _is_common(office := f"{part.word}_{title.word}") and not part.edges:
            title.word, title.head_start = office, part.head_start
            graph.merge([part], title)


def _is_title(plain: list[str]) -> bool:
    """*Prime Minister* and *Finance Minister*, whose first word is a common one."""
    senses = [sense for pos in "na" for sense in relations.senses(plain[-2], pos)[:1]]
    return plain[-2] in TITLES or any(sense.uses > 1 for sense in senses)


def _as_common_noun(graph: Graph, node: Node, parts: list[str]) -> None:
    """The office is the head, and each common word or run of other words a part of its compound."""
    lower = [part.lower() for part in parts]
    sizes = range(min(len(parts), _LONGEST_TITLE), 1, -1)
    size = next((n for n in sizes if _is_common("_".join(lower[-n:]))), 1)
    node.name, node.word, node.tag = "", "_".join(lower[-size:]).rstrip("."), "NN"
    start, name = node.head_start, None
    for part, word in zip(parts[:-size], lower, strict=False):
        end = start + len(part)
        is_common = _is_common(word) and not part.isupper() and word not in NAME_HEADS
        is_whole = name and relations.senses(f"{name.word}_{word}", "n")
        if name and (is_whole or not is_common):
            name.name, name.word = f"{name.name} {part}", f"{name.word}_{word}"
            name.head_end = name.end = end
        else:
            added = graph.add(Node(word, "n", "", start, end, start, end, "NN"))
            node.link(Role.COMPOUND, added)
            name = None if is_common else added
            added.name = "" if is_common else part
        start = end + 1
    node.head_start = min(start, node.head_end)


def _is_common(word: str) -> bool:
    senses = relations.senses(word, "n")[:1] or relations.senses(word, "a")[:1]
    is_office = "_" in word and any(relations.category(s.synset) == "noun.person" for s in senses)
    return is_office or any(not relations.is_proper(sense) for sense in senses)


def _read_classifier(name: Node) -> None:
    """*The liner Titanic* is a liner, and *the city of Oslo* is Oslo."""
    for edge in name.out(Role.COMPOUND)[-1:] if name.name else ():
        noun = edge.target
        if noun.tag == "NN" and not noun.name and noun.head_end + 1 == name.head_start:
            edge.role = Role.SAME
    for edge in name.incoming if name.name else ():
        place = edge.source
        is_one = place.determiner == "the" and not (place.plural or place.name)
        if edge.marker == "of" and is_one and place.word in PLACE_NOUNS:
            is_ranked = any(word.tag == "JJS" for word in place.targets(Role.MODIFIER))
            is_a_kind = any(not part.name for part in place.targets(Role.COMPOUND))
            if not (is_ranked or is_a_kind or len(place.apposed()) > 1):
                is_predicate = any(verb.word == "be" for verb in place.sources(Role.OBJECT))
                edge.role = edge.role if is_predicate else Role.SAME


def _join_complement(graph: Graph, node: Node) -> None:
    """*The University of Oslo*, but not *Nina Holt of Oslo*."""
    if node.name.lower().rpartition(" ")[2] not in NAME_HEADS - COMPANY_SUFFIXES:
        return
    for edge in node.out("of", "for"):
        other = edge.target
        is_plain = other.name and not other.out(Role.MODIFIER, Role.COMPOUND, Role.POSSESSOR)
        is_loose = edge.marker == "for" and " " not in other.name
        if is_plain and not is_loose and edge.start == node.head_end + 1:
            middle = [edge.marker, other.determiner] if other.determiner else [edge.marker]
            node.name = " ".join([node.name, *middle, other.name])
            node.word, node.head_end = node.name.lower().replace(" ", "_"), other.head_end
            graph.merge([other], node)
            return
