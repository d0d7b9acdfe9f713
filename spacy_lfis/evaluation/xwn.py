"""Scores gloss axioms against eXtended WordNet's human-checked forms."""

from collections.abc import Iterator, Sequence

from spacy_lfis.corpora.locations import HOW_TO_GET, corpus_folder
from spacy_lfis.corpora.xwn import read_body, read_glosses
from spacy_lfis.evaluation.form_pipeline import form_pipeline
from spacy_lfis.evaluation.report import Report, Table
from spacy_lfis.formats.forms.xwn import to_xwn
from spacy_lfis.glosses.axioms import Gloss, convert_glosses
from spacy_lfis.scoring.forms import Counts, align
from spacy_lfis.sizes import DEFAULT_SIZE

_PARTS = {"verbs": "v", "adjectives": "a", "all": "va"}
_COLUMNS = {
    "Argument P": "argument_p",
    "R": "argument_r",
    "F": "argument_f",
    "Name F": "predicate_name_f",
    "Strict F": "predicate_f",
    "Wholly right": "sentence_argument_predicate_sentences",
}


def evaluate(model: str, splits: Sequence[str], size: str = DEFAULT_SIZE) -> Iterator[Report]:
    if (folder := corpus_folder("xwn")) is None:
        yield Report("xwn", notes=[f"eXtended WordNet is not here: {HOW_TO_GET}."])
        return
    nlp = form_pipeline(model, size)
    report = Report("xwn")
    rows = []
    for split in splits:
        golds = list(read_glosses(folder, split))
        axioms = convert_glosses(nlp, (Gloss(g.headword, g.pos, g.definition) for g in golds))
        totals = dict.fromkeys("va", Counts())
        errors = ["synset\tdefinition\tsystem\tgold"]
        for gold, axiom in zip(golds, axioms, strict=True):
            # What is scored is the printed dialect, read back just as the gold is.
            body = to_xwn(axiom).partition("->")[2].strip()
            counts = align(read_body(body), read_body(gold.body)).counts
            totals[gold.pos] += counts
            if not counts.sentences_with_both:
                errors.append("\t".join([gold.synset, gold.definition, body, gold.body]))
        report.files[f"xwn-{split}-errors.tsv"] = "\n".join(errors) + "\n"
        report.figures[split] = {}
        for part, letters in _PARTS.items():
            counts = sum((totals[letter] for letter in letters), Counts())
            measures = counts.measures()
            report.figures[split][part] = {"glosses": counts.sentences, **measures}
            rows.append(
                [f"{split} {part}", counts.sentences, *map(measures.get, _COLUMNS.values())]
            )
    header = ["", "Glosses", *_COLUMNS]
    report.tables.append(Table(f"Bodies of eXtended WordNet's gold forms, {model}", header, rows))
    yield report
