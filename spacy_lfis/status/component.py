"""What ``information_status`` registers with spaCy.

Every spaCy pipeline imports this module through its entry point, so the rest loads on first use.
"""

from collections.abc import Callable
from typing import Any

from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.util import registry
from thinc.api import Model

from spacy_lfis.doc.labels import SPANS_KEY
from spacy_lfis.doc.status_storage import register_extension
from spacy_lfis.syntax.requirements import require_english

Scorer = Callable[..., dict[str, Any]]

# A Doc read from disk has its statuses even where no pipeline has the component.
register_extension()


@Language.factory(
    "information_status",
    requires=["token.dep", "token.head", "token.tag"],
    assigns=["doc.spans", "span._.status"],
    default_config={
        "method": "model",
        "scheme": "nissim",
        "spans_key": SPANS_KEY,
        "mentions_key": None,
        "model": {"@architectures": "spacy_lfis.ContextualStatus.v1"},
        "scorer": {"@scorers": "spacy_lfis.information_status_scorer.v1"},
    },
    default_score_weights={
        "status_f": 1.0,
        "status_acc": 0.0,
        "status_mention_f": 0.0,
        "status_link_f": 0.0,
        "status_per_type": None,
    },
)
def make_information_status(
    nlp: Language,
    name: str,
    model: Model,
    method: str,
    scheme: str,
    spans_key: str,
    mentions_key: str | None,
    scorer: Scorer | None,
) -> TrainablePipe:
    from spacy_lfis.status.pipe import InformationStatus

    require_english(nlp, "information_status")
    register_extension("information_status")
    if method == "small":
        from spacy_lfis.status.model.small.model import NAME

        # A small model that the config describes may have another shape.
        model = model if model.name == NAME else make_network()
    return InformationStatus(
        nlp.vocab,
        model,
        name,
        method=method,
        scheme=scheme,
        spans_key=spans_key,
        mentions_key=mentions_key,
        scorer=scorer,
    )


@registry.architectures("spacy_lfis.ContextualStatus.v1")
def make_contextual(
    width: int | None = None,
    depth: int | None = None,
    mention_width: int | None = None,
    pair_width: int | None = None,
) -> Model:
    """Its shape is fixed. A config that gives sizes and no architecture means the small model."""
    sizes = {
        "width": width,
        "depth": depth,
        "mention_width": mention_width,
        "pair_width": pair_width,
    }
    if given := {name: size for name, size in sizes.items() if size is not None}:
        return make_network(**given)
    from spacy_lfis.status.model.contextual.model import build_model

    return build_model()


@registry.architectures("spacy_lfis.InformationStatus.v1")
def make_network(
    width: int = 96, depth: int = 3, mention_width: int = 128, pair_width: int = 96
) -> Model:
    from spacy_lfis.status.model.small.model import build_model

    return build_model(width=width, depth=depth, mention_width=mention_width, pair_width=pair_width)


@registry.scorers("spacy_lfis.information_status_scorer.v1")
def make_scorer() -> Scorer:
    from spacy_lfis.scoring.statuses import score_examples

    return score_examples
