"""Corrects the guide's trees where people's UD trees of the same words say otherwise.

The two schemes choose different heads within a phrase, so phrases are compared, not words: a
word with its copula, preposition, auxiliaries and the other parts of its name.
"""

from collections import defaultdict
from collections.abc import Sequence

_WITHIN_PHRASE = frozenset("cop case aux flat fixed compound goeswith mark nummod".split())
_CLAUSES = ("advcl", "acl", "relcl", "prep")
# For a UD relation, the guide's labels that mean the same kind of modifier.
_MODIFIERS = {
    "obl": ("prep", "npadvmod"),
    "nmod": ("prep",),
    "advcl": _CLAUSES,
    "acl": _CLAUSES,
    "advmod": ("advmod",),
    "conj": ("conj",),
    "appos": ("appos",),
}
_VOICES = {"aux": "aux", "aux:pass": "auxpass", "nsubj": "nsubj", "nsubj:pass": "nsubjpass"}


def correct(
    heads: list[int], labels: list[str], ud_heads: Sequence[int], ud_labels: Sequence[str]
) -> None:
    """Move modifiers to the phrase that people chose, and set the voice, in place."""
    relations = [label.partition(":")[0] for label in ud_labels]
    phrases = [{word} for word in range(len(heads))]
    conjuncts = defaultdict(list)
    for word, (head, relation) in enumerate(zip(ud_heads, relations, strict=True)):
        if relation in _WITHIN_PHRASE or ud_labels[word] == "nmod:desc":
            phrases[head].add(word)
        elif relation == "conj":
            conjuncts[head].append(word)

    for word, (governor, relation) in enumerate(zip(ud_heads, relations, strict=True)):
        voice = _VOICES.get(ud_labels[word])
        if voice and labels[word].removesuffix("pass") == relation and heads[word] == governor:
            labels[word] = voice
        tops = [member for member in phrases[word] if heads[member] not in phrases[word]]
        if len(tops) != 1 or labels[top := tops[0]] not in _MODIFIERS.get(relation, ()):
            continue
        # UD hangs every conjunct on the first, and the guide hangs each on the one before.
        members = [governor, *conjuncts[governor]]
        if any(heads[top] in phrases[member] for member in members if member != word):
            continue
        if relation == "conj":
            governor = members[members.index(word) - 1]
        parts = {relations[member]: member for member in phrases[governor] - {governor}}
        if "flat" in parts or labels[governor] in ("compound", "nmod", "amod", "nummod"):
            continue
        if relation == "conj" and ("cop" in parts or "case" in parts):
            continue  # The tree does not say which word of that phrase is the conjunct.
        if "cop" in parts and relation in ("advcl", "advmod", "obl"):
            if labels[governor] == "acomp":
                continue  # Nor whether this modifies the adjective or the clause.
            governor = parts["cop"]
        if top in path_to_root(heads, governor):
            continue
        if labels[top] in ("advcl", "acl", "relcl") and labels[top] != relation:
            labels[top] = _clause_label(ud_labels[word], labels[top])
        for conjunction in range(min(heads[top], governor), top) if relation == "conj" else ():
            is_its_own = relations[conjunction] == "cc" and ud_heads[conjunction] == word
            if is_its_own and conjunction not in path_to_root(heads, governor):
                heads[conjunction] = governor
        heads[top] = governor


def path_to_root(heads: Sequence[int], word: int) -> list[int]:
    """From the word upwards. It ends at a root, or else just before a word would come again."""
    path = [word]
    while (word := heads[word]) not in path:
        path.append(word)
    return path


def _clause_label(ud_label: str, label: str) -> str:
    if ud_label.startswith("advcl"):
        return "advcl"
    return "relcl" if ud_label == "acl:relcl" or label == "relcl" else "acl"
