"""Makes the heads that joint training saved into the file that ships."""

from pathlib import Path

import numpy as np
import srsly
from spacy.language import Language
from spacy.tokens import Doc

from spacy_lfis.corpora.nissim import read_labels
from spacy_lfis.doc.labels import LABELS
from spacy_lfis.parser.pipe import Parser
from spacy_lfis.scoring.gold import GoldMention
from spacy_lfis.status.mentions.words import Words
from spacy_lfis.status.model.contextual import weights
from spacy_lfis.status.model.contextual.model import build_model
from spacy_lfis.status.model.small.weights import bundled_lexicon
from spacy_lfis.training.calibration import calibrate
from spacy_lfis.training.contextual import sources


def finished_heads(state: Path, nlp: Language, parser: Parser, labels: Path) -> bytes:
    """Calibrated on dev, behind ``parser``, which must have the encoder of the same run."""
    model = build_model()
    weights.load_heads(model, srsly.read_msgpack(state)["heads"], parser.encoder, bundled_lexicon())
    docs, lessons = zip(*sources.genres(nlp, "dev", labels), strict=True)
    words = Words(docs)
    calibrate(model, "gum", words, [lesson.mentions for lesson in lessons])
    rows = read_labels(labels / "dev.tsv")
    judged = {row[:3]: row.label for row in rows if row.label in LABELS}
    gold = [
        [m._replace(label=judged.get(_place(doc, m))) for m in lesson.mentions]
        for doc, lesson in zip(docs, lessons, strict=True)
    ]
    calibrate(model, "nissim", words, gold)
    return weights.dump_heads(model, np.float16)


def _place(doc: Doc, mention: GoldMention) -> tuple[str, int, int]:
    span = doc.char_span(mention.start_char, mention.end_char)
    assert span is not None
    return doc.user_data["id"], span.start, span.end
