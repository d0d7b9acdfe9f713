"""A text with its pronouns replaced."""

from spacy.tokens import Doc

from spacy_lfis.doc.annotations import missing_component
from spacy_lfis.doc.arguments import as_docs
from spacy_lfis.doc.form_storage import has_forms
from spacy_lfis.doc.labels import SPANS_KEY
from spacy_lfis.errors import LfisTypeError
from spacy_lfis.knowledge.documents import Document
from spacy_lfis.knowledge.referents import is_third_person
from spacy_lfis.lexicon.pronouns import POSSESSIVE_PRONOUNS, REFLEXIVES
from spacy_lfis.semantics.graph import Node, Role

_CONTRACTIONS = {"'re": " are", "'ve": " have", "'ll": " will"}


def resolved_text(doc: Doc) -> str:
    """The text, with each third-person pronoun replaced by the name or noun that it refers to.

    A pronoun stays if it is reflexive, has no antecedent, or has one that is more likely wrong
    than right. Verbs are not changed to agree.

    >>> import spacy_lfis
    >>> resolved_text(spacy_lfis.load()("Ada Stone bought a boat. She painted its mast."))
    "Ada Stone bought a boat. Ada Stone painted the boat's mast."
    """
    if not isinstance(doc, Doc):
        as_docs(doc)  # It has advice for a string or a Span.
        raise LfisTypeError(f"resolved_text needs one Doc, not a {type(doc).__name__}.")
    if not has_forms(doc) or SPANS_KEY not in doc.spans:
        lacking = "information_status" if has_forms(doc) else "logical_form"
        raise missing_component("resolved_text", lacking)
    document, text = Document(doc), doc.text
    pieces: list[str] = []
    done = 0
    pronouns = filter(is_third_person, document.referents.marks)
    for pronoun in sorted(pronouns, key=lambda node: node.head_start):
        start, end = pronoun.head_start, pronoun.head_end
        written = text[start:end]
        nodes = [one.node for one in document.referents.of(pronoun)]
        if written.lower() in REFLEXIVES or any(node.pos == "pron" for node in nodes):
            continue
        *others, last = (_definite(document, node) for node in nodes)
        words = f"{', '.join(others)} and {last}" if others else last
        if pronoun.sources(Role.POSSESSOR) or written.lower() in POSSESSIVE_PRONOUNS:
            words += "'" if words.endswith("s") and nodes[-1].plural else "'s"
        elif verb := _CONTRACTIONS.get(text[end : end + 3].replace("’", "'")):
            words, end = words + verb, end + 3
        pieces += text[done:start], words[0].upper() + words[1:] if written[0].isupper() else words
        done = end
    return "".join(pieces) + text[done:]


def _definite(document: Document, node: Node) -> str:
    words = document.term(node, node).text
    if node in document.named:
        return f"the {words}" if node.determiner == "the" else words
    if node.out(Role.POSSESSOR) or node.pos == "group":
        return words
    first = document.referents.graph[node].words(node.start, node.head_end)[:1]
    has_name = any(part.name for part in node.targets(Role.COMPOUND))
    if not has_name and words[1:2].islower() and words.lower().split()[:1] == first:
        words = words[0].lower() + words[1:]  # It may have opened a sentence.
    is_particular = node.determiner in ("a", "an", "the", "this", "these") or node.value
    return f"the {words}" if is_particular and not node.partitive else words
