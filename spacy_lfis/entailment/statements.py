"""One sentence of a problem, at each stage from its Doc to its formula."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from spacy.tokens import Doc, Span

from spacy_lfis.doc.form import LogicalForm
from spacy_lfis.entailment.formulas import Box
from spacy_lfis.entailment.scope.phrases import Phrase, Sentence
from spacy_lfis.entailment.scope.wording import Wording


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

    @cached_property
    def wording(self) -> Wording:
        return Wording(self.form)

    @property
    def asks(self) -> bool:
        return any(event.mood == "question" for event in self.form.events)

    def phrases(self) -> Iterator[Phrase]:
        yield from self.sentence.phrases.values()
        yield from self.sentence.possessors.values()
