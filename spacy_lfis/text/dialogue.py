"""A conversation as one annotated Doc."""

from collections.abc import Iterable, Iterator

from spacy.language import Language
from spacy.tokens import Doc, Span

from spacy_lfis.errors import LfisTypeError, LfisValueError
from spacy_lfis.pipelines import COMPONENTS, PARSER


def dialogue(nlp: Language, turns: Iterable[tuple[str, str]]) -> Doc:
    """Annotate ``(speaker, text)`` pairs as one discourse.

    The Doc's text is the turns joined by spaces; the speakers are the labels of
    ``doc.spans["turns"]``. No sentence crosses a turn, and a turn without words is left out.

    >>> from spacy_lfis.pipelines import load
    >>> doc = dialogue(load(), [("Ann", "I left."), ("Bo", "Why?")])
    >>> [(turn.label_, turn.text) for turn in doc.spans["turns"]]
    [('Ann', 'I left.'), ('Bo', 'Why?')]
    """
    if not isinstance(nlp, Language):
        raise LfisTypeError(
            "dialogue takes a pipeline first: dialogue(nlp, [(speaker, text), ...])."
        )
    spoken = [(speaker, text) for speaker, text in _checked(turns) if text.strip()]
    factories = [nlp.get_pipe_meta(name).factory for name in nlp.pipe_names]
    ours = (PARSER, *COMPONENTS)
    first = next((n for n, name in enumerate(factories) if name in ours), len(factories))
    later = nlp.pipeline[first:]

    # Another parser sees each turn alone, which keeps its sentences inside turns. Ours reads the
    # whole Doc, where each turn's first token is marked as a sentence start.
    pieces = list(nlp.pipe([text for _, text in spoken], disable=[name for name, _ in later]))
    doc = Doc.from_docs(pieces) if pieces else Doc(nlp.vocab)
    spans, start = [], 0
    for (speaker, _), piece in zip(spoken, pieces, strict=True):
        spans.append(Span(doc, start, start + len(piece), label=speaker))
        start += len(piece)
    doc.spans["turns"] = spans
    for _, component in later:
        doc = component(doc)
    return doc


def _checked(turns: Iterable[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    for number, turn in enumerate(turns, start=1):
        match turn:
            case (str() | int() as speaker, str() as text) if speaker != "":
                yield str(speaker), text
            case _:
                raise LfisValueError(
                    f"Turn {number} must be a (speaker, text) pair of strings, not {turn!r:.80}."
                )
