"""The ``information_status`` factory. Every spaCy pipeline imports this module: keep it light."""

from typing import Any

from spacy.language import Language

from spacy_lfis.status.labels import SPANS_KEY
from spacy_lfis.status.storage import register_extension

# A Doc read from disk has statuses even where no pipeline has the component.
register_extension()


@Language.factory(
    "information_status",
    assigns=["doc.spans", "span._.status"],
    requires=["token.dep", "token.head", "token.tag"],
    default_config={
        "method": "rules",
        "scheme": "nissim",
        "spans_key": SPANS_KEY,
        "mentions_key": None,
    },
)
def make_information_status(
    nlp: Language, name: str, method: str, scheme: str, spans_key: str, mentions_key: str | None
) -> Any:
    from spacy_lfis.status.pipe import InformationStatus
    from spacy_lfis.syntax.requirements import require_english

    require_english(nlp, "information_status")
    register_extension(force=True)
    return InformationStatus(
        nlp.vocab,
        None,
        name,
        method=method,
        scheme=scheme,
        spans_key=spans_key,
        mentions_key=mentions_key,
    )
