"""Docs from stored trees, so that rules are tested with no parser involved."""

import spacy
from spacy.tokens import Doc

from spacy_lfis.syntax.parser_name import set_parser_name

BLANK = spacy.blank("en")
COMPONENT = BLANK.create_pipe("logical_form")


def stored_doc(tagged, tree):
    """From ``word/TAG`` and ``label>head`` items. ``~`` after a tag means no space follows."""
    items = [item.rpartition("/") for item in tagged.split()]
    arcs = [arc.partition(">") for arc in tree.split()]
    return Doc(
        BLANK.vocab,
        words=[word for word, _, _ in items],
        spaces=[not tag.endswith("~") for _, _, tag in items],
        tags=[tag.rstrip("~") for _, _, tag in items],
        deps=[label for label, _, _ in arcs],
        heads=[int(head) - 1 if head else i for i, (_, _, head) in enumerate(arcs)],
    )


def stored_form(tagged, tree, small_parser=False):
    doc = stored_doc(tagged, tree)
    if small_parser:
        set_parser_name(doc, "en_core_web_sm")
    (form,) = COMPONENT(doc)._.logical_forms
    return form


def read_blocks(path):
    lines = [line for line in path.read_text("utf-8").splitlines() if not line.startswith("#")]
    return [block.split("\n") for block in "\n".join(lines).strip().split("\n\n")]
