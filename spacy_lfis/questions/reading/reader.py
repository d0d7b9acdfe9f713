"""From a Doc to a ``Question``."""

from spacy.tokens import Doc

from spacy_lfis.doc.form_storage import read_forms
from spacy_lfis.errors import LfisTypeError
from spacy_lfis.questions.facts.equations import add_equations
from spacy_lfis.questions.facts.forms import read_graph
from spacy_lfis.questions.reading.bare import read_bare_question
from spacy_lfis.questions.reading.focus import find_focus
from spacy_lfis.questions.reading.frames import unframed
from spacy_lfis.questions.reading.mending import mend
from spacy_lfis.questions.reading.question import Question
from spacy_lfis.questions.reading.weights import weight_of
from spacy_lfis.questions.reading.wording import question_word, require_one_question


def read_question(doc: Doc) -> Question:
    if not isinstance(doc, Doc):
        raise LfisTypeError(
            f"The question must be a Doc, not a {type(doc).__name__}: pass nlp(question)."
        )
    tokens = [token for token in doc if not (token.is_space or token.is_quote)]
    require_one_question(doc, tokens)
    forms = read_forms(doc)
    bare = read_bare_question(doc.text)
    nodes = [node for form in ([bare] if bare else forms) for node in read_graph(form)]
    nodes, tokens = unframed(doc.text, nodes, tokens)
    word = question_word(tokens)
    if not bare:
        mend(nodes, tokens, word)
    add_equations(nodes, asking=True)
    question = Question(nodes)
    if word:
        find_focus(question, word)
    question.weights = {node: weight for node in nodes if (weight := weight_of(node, question))}
    return question
