"""One sentence of a problem, at each stage from its Doc to its formula."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from spacy.tokens import Doc, Span

from spacy_lfis.data.form import LogicalForm
from spacy_lfis.inference.formulas import Box
from spacy_lfis.inference.scope.phrases import Phrase, Sentence


@dataclass(eq=False)
class Statement:
    doc: Doc
    form: LogicalForm
    sentence: Sentence
    formula: Box = field(default_factory=Box)
    assumptions: set[str] = field(default_factory=set)

    @property
    def span(self) -> Span:
        form = self.form
        span = self.doc.char_span(form.start_char, form.end_char, alignment_mode="expand")
        return self.doc[:] if span is None else span

    def phrases(self) -> Iterator[Phrase]:
        yield from self.sentence.phrases.values()
        yield from self.sentence.possessors.values()
