"""What the parser registers with spaCy.

Every spaCy pipeline imports this module through its entry point, so the rest loads on first use.
"""

from collections.abc import Callable, Iterable
from typing import Any

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.pipeline.dep_parser import parser_score
from spacy.scorer import Scorer
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from spacy_lfis.sizes import DEFAULT_SIZE
from spacy_lfis.syntax.requirements import require_english


@Language.factory(
    "lfis_parser",
    assigns=[
        *(f"token.{name}" for name in "tag pos morph lemma dep head is_sent_start".split()),
        "doc.sents",
    ],
    default_config={"size": DEFAULT_SIZE, "scorer": {"@scorers": "spacy_lfis.parser_scorer.v1"}},
    default_score_weights=dict.fromkeys(("tag_acc", "lemma_acc", "dep_las", "sents_f"), 0.0),
)
def make_parser(
    nlp: Language, name: str, size: str, scorer: Callable[..., dict[str, Any]] | None
) -> Pipe:
    from spacy_lfis.parser.pipe import Parser

    require_english(nlp, "lfis_parser")
    return Parser(nlp.vocab, name, size, scorer)


@registry.tokenizers("spacy_lfis.Tokenizer.v1")
def make_tokenizer() -> Callable[[Language], Callable[[str], Doc]]:
    from spacy_lfis.text.tokenizer import LayoutTokenizer

    return LayoutTokenizer.around_default


@registry.scorers("spacy_lfis.parser_scorer.v1")
def make_scorer() -> Callable[..., dict[str, Any]]:
    return score_parses


def score_parses(examples: Iterable[Example], **options: Any) -> dict[str, Any]:
    examples = list(examples)
    scores = parser_score(examples, **options)
    for attribute in ("tag", "pos", "lemma"):
        scores |= Scorer.score_token_attr(examples, attribute, **options)
    return scores
