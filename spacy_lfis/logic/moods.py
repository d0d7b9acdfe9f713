"""Whether a clause is a statement, a question or an order."""

from spacy_lfis.logic.kinds import VERB
from spacy_lfis.syntax.english import AUXILIARIES, SUBJECTS
from spacy_lfis.syntax.shapes import first_member, first_word, last_word
from spacy_lfis.syntax.tree import Node, Tree

_MAIN_CLAUSES = ("ROOT", "conj", "parataxis", "dep")


def stands_alone(verb: Node) -> bool:
    """A main clause or a quotation, which alone can be a question or an order."""
    first = first_member(verb)
    if first.dep == "ccomp":
        return first.head is not None and first.i < first.head.i
    return first.dep in _MAIN_CLAUSES or any(child.lower == "so" for child in first.children)


def mood_of(verb: Node, subject: Node | None, auxiliary: Node | None, tree: Tree) -> str:
    """For a clause that stands alone."""
    closing = _closing_mark(verb, tree)
    if "?" in closing and (_is_interrogative(verb) or not _question_follows(verb, tree)):
        return "question"
    if subject is None:
        is_bare = auxiliary is None or auxiliary.lower == "do"
        return "order" if verb.tag == "VB" and is_bare else "statement"
    # With no mark to go by, a verb before its subject asks.
    opening = verb.children[0]
    is_open = opening.i >= (auxiliary or verb).i or opening.tag[0] == "W"
    return "question" if not closing and is_open and _is_inverted(verb) else "statement"


def _is_inverted(verb: Node) -> bool:
    subject = verb.child("expl") or verb.child_in(SUBJECTS)
    first = verb.child_in(AUXILIARIES) or (verb if verb.lemma == "be" else None)
    return subject is not None and first is not None and first.i <= min(subject.i, verb.i)


def _has_question_word(verb: Node) -> bool:
    fronted = (c for c in verb.children if c.i < verb.i and c.kind != VERB)
    return any(first_word(phrase).tag[0] == "W" for phrase in fronted)


def _is_interrogative(verb: Node) -> bool:
    return _is_inverted(verb) or _has_question_word(verb)


def _question_follows(verb: Node, tree: Tree) -> bool:
    """In *it broke, can I return it?* the mark is the last clause's. A tag asks about the first."""
    later = (node for node in tree.nodes if node.kind == VERB and node.i > verb.i)
    return any(
        stands_alone(other) and _is_interrogative(other) and not _is_tag(other) for other in later
    )


def _is_tag(verb: Node) -> bool:
    """*Didn't she?*, *is that right?*, *don't you think?*"""
    subject = verb.child_in(SUBJECTS)
    is_bare = not (_has_question_word(verb) or verb.child_in(("dobj", "prep", "ccomp", "xcomp")))
    return is_bare and (subject is None or subject.tag in ("PRP", "DT"))


def _closing_mark(verb: Node, tree: Tree) -> str:
    marks = tree.marks
    if not any("?" in mark.text for mark in marks):
        return marks[-1].text if marks and marks[-1].text[0] in ".!" else ""
    quotation = verb.child("ccomp")
    if quotation and quotation.i > verb.i and first_word(quotation).before[-1:] in ('"', "“", ":"):
        return "."
    end = last_word(verb).i
    return next((mark.text for mark in marks if mark.i > end and mark.text[0] in "?.!;"), "")
