"""Trees with slots, and the lists that fill them. ``corpora/parser/README.md`` has the notation."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from spacy_lfis.errors import LfisValueError

VERSION = "# patterns 1"

_PIECE = re.compile(r"[>a-z]*[\[(]|[\])]|(?:\\.|[^\s\[\]()])+")
_ITEM = re.compile(
    r"(?:(?P<label>>?[a-z]+):(?=.))?(?P<text>.+?)(?:/(?P<tag>[-A-Z$.,:`']+))?"
    r"(?:=(?P<lemma>[a-z']+))?(?P<target><)?"
)
_SLOT = re.compile(r"([A-Z][A-Z_]+\d?(?:\.[a-z]+)?|[A-Z]\d?\.[a-z]+)(\?)?")


@dataclass(frozen=True)
class Item:
    """A word, a slot, or a phrase of ``parts``."""

    text: str = ""
    label: str | None = None
    tag: str | None = None
    lemma: str = ""
    slot: bool = False
    optional: bool = False
    target: bool = False
    parts: tuple["Item", ...] = ()


Pattern = tuple[Item, ...]


@dataclass
class Kind:
    name: str
    copies: int
    patterns: list[Pattern] = field(default_factory=list)


@dataclass
class Grammar:
    kinds: list[Kind] = field(default_factory=list)
    slots: dict[str, list[Pattern]] = field(default_factory=dict)
    frames: dict[str, list[dict[str, list[Pattern]]]] = field(default_factory=dict)
    closed: dict[str, Item] = field(default_factory=dict)
    forms: dict[str, list[str]] = field(default_factory=dict)


def read_grammar(folder: Path) -> Grammar:
    grammar = Grammar()
    for path in sorted(folder.glob("*.txt")):
        for entry in _entries(path):
            try:
                _add(entry, grammar)
            except (ValueError, IndexError) as error:
                raise LfisValueError(f"{path.name}: {error}, in {entry[:200]!r}") from error
    if not grammar.kinds:
        raise LfisValueError(f"{folder} holds no sentence patterns.")
    return grammar


def parse_pattern(text: str) -> Pattern:
    """
    >>> [item.label for item in parse_pattern("nsubj:we sat/VBD (on the mat)")]
    ['nsubj', None, 'prep']
    """
    open_phrases: list[tuple[str, list[Item]]] = [("", [])]
    for piece in _PIECE.findall(text):
        if piece[-1] in "[(" and "\\" not in piece:
            open_phrases.append((piece, []))
        elif piece in "])":
            opener, parts = open_phrases.pop()
            if opener[-1:] + piece not in ("[]", "()"):
                raise ValueError("brackets do not match")
            open_phrases[-1][1].append(_phrase(opener, parts))
        else:
            open_phrases[-1][1].append(_item(piece))
    if len(open_phrases) > 1:
        raise ValueError("a bracket is left open")
    return tuple(open_phrases[0][1])


def _entries(path: Path) -> Iterator[str]:
    """An indented line goes on from the one before it."""
    first, _, text = path.read_text(encoding="utf-8").partition("\n")
    if first != VERSION:
        raise LfisValueError(f"{path} does not start with {VERSION!r}.")
    for entry in re.split(r"\n(?! )", text):
        if entry.strip() and not entry.startswith("# "):
            yield entry.strip()


def _add(entry: str, grammar: Grammar) -> None:
    name, sign, rest = [*entry.split(maxsplit=2), "", ""][:3]
    if name == "##":
        grammar.kinds.append(Kind(sign, int(rest)))
    elif name == "@closed":
        label, _, tag = sign.rpartition("/")
        for item in parse_pattern(rest):
            grammar.closed[item.text] = Item(label=label or None, tag=tag, lemma=item.lemma)
    elif name == "@forms":
        for group in [sign, *rest.split()]:
            base, *forms = group.split(",")
            grammar.forms[base] = forms
    elif name == "@frame":
        header, *rows = rest.split("\n")
        grammar.frames.setdefault(sign, []).extend(
            dict(zip(header.split(), map(_choices, row.split(";")), strict=True)) for row in rows
        )
    elif sign == "=":
        grammar.slots.setdefault(name, []).extend(_choices(rest))
    elif sign == "->":
        grammar.slots.setdefault(name, []).extend(map(parse_pattern, rest.split("|")))
    else:
        grammar.kinds[-1].patterns.append(parse_pattern(entry))


def _choices(text: str) -> list[Pattern]:
    return [(item,) for item in parse_pattern(text)]


def _phrase(opener: str, parts: list[Item]) -> Item:
    if opener.endswith("["):
        return Item(label=opener[:-1] or None, parts=tuple(parts))
    preposition, *rest = parts
    pobj = Item(label="pobj", parts=tuple(rest))
    return Item(label=opener[:-1] or "prep", parts=(Item(tag="IN", parts=(preposition,)), pobj))


def _item(piece: str) -> Item:
    match = _ITEM.fullmatch(piece)
    assert match is not None
    text, label, tag, target = match["text"], match["label"], match["tag"], bool(match["target"])
    if slot := _SLOT.fullmatch(text):
        return Item(slot[1], label, tag, slot=True, optional=bool(slot[2]), target=target)
    *modifiers, head = text.replace("\\", "").split("_")
    word = Item(head, label, tag, match["lemma"] or "", target=target)
    if not modifiers:
        return word
    compounds = (Item(modifier, "compound") for modifier in modifiers)
    return Item(label=label, parts=(*compounds, Item(head, tag=tag)))
