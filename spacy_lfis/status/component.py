"""What ``information_status`` registers with spaCy.

Every spaCy pipeline imports this module through its entry point, so the rest loads on first use.
"""

from collections.abc import Callable
from typing import Any, NoReturn

from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.util import registry
from thinc.api import Model

from spacy_lfis.doc.labels import SPANS_KEY
from spacy_lfis.doc.status_storage import register_extension
from spacy_lfis.errors import LfisValueError
from spacy_lfis.sizes import DEFAULT_SIZE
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
        "size": DEFAULT_SIZE,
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
    size: str,
    scheme: str,
    spans_key: str,
    mentions_key: str | None,
    scorer: Scorer | None,
) -> TrainablePipe:
    from spacy_lfis.status.pipe import InformationStatus

    require_english(nlp, "information_status")
    register_extension("information_status")
    return InformationStatus(
        nlp.vocab,
        model,
        name,
        method=method,
        size=size,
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
    """The network that reads an encoder. Given sizes, it has no weights until it is trained."""
    return _architecture(True, width, depth, mention_width, pair_width)


@registry.architectures("spacy_lfis.InformationStatus.v1")
def make_network(
    width: int | None = None,
    depth: int | None = None,
    mention_width: int | None = None,
    pair_width: int | None = None,
) -> Model:
    """The same network without an encoder."""
    return _architecture(False, width, depth, mention_width, pair_width)


def _architecture(has_encoder: bool, *sizes: int | None) -> Model:
    """A holder of the settings. The component puts the network's stages into it."""
    names = ("width", "depth", "mention_width", "pair_width")
    given = {name: size for name, size in zip(names, sizes, strict=True) if size is not None}
    for name, size in given.items():
        if size < (least := 0 if name == "depth" else 2):
            raise LfisValueError(f"The model's {name} must be at least {least}, not {size}.")
    return Model("information_status", _no_pass, attrs={"has_encoder": has_encoder, "sizes": given})


def _no_pass(model: Model, inputs: object, is_train: bool) -> NoReturn:
    raise LfisValueError("This model's stages run in turn: use the component's predict or update.")


@registry.scorers("spacy_lfis.information_status_scorer.v1")
def make_scorer() -> Scorer:
    from spacy_lfis.scoring.statuses import score_examples

    return score_examples
