"""WordNet's definitions as axioms."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from spacy_lfis.doc.arguments import as_docs
from spacy_lfis.doc.axiom import Axiom
from spacy_lfis.doc.form import LogicalForm, Predicate
from spacy_lfis.doc.form_storage import read_forms
from spacy_lfis.errors import LfisValueError
from spacy_lfis.glosses.definitions import (
    NOUN_OPENING,
    OPENINGS,
    Carrier,
    Part,
    carrier,
    core,
    parts,
)
from spacy_lfis.glosses.headwords import bind
from spacy_lfis.glosses.unwrapping import is_noun_phrase, join_parts, unwrap
from spacy_lfis.lexicon.lookup import lemma_of, sense_number, senses_of, takes_object
from spacy_lfis.lexicon.wordnet import open_wordnet

_BATCH = 256
_UNUSED_FACTORIES = ("ner", "information_status")


@dataclass(frozen=True, slots=True)
class Gloss:
    """A word with one of its definitions."""

    headword: str
    pos: str
    definition: str
    transitive: bool = True
    sense: str | None = None
    sense_number: int | None = None

    @classmethod
    def of(cls, wordnet: Any, lemma: Any) -> "Gloss":
        synset = lemma.synset()
        pos = synset.pos().replace("s", "a")
        number = sense_number(wordnet, lemma)
        # NLTK leaves the punctuation between a gloss's examples on the definition.
        definition = synset.definition().rstrip(";:, ")
        return cls(lemma.name(), pos, definition, takes_object(lemma), lemma.key(), number)


def gloss_axioms(nlp: Language, words: str | Doc | Iterable[Doc]) -> list[Axiom]:
    """The definitions of a word's senses, or of the senses in annotated Docs, as axioms.

    ``nlp`` must have the ``logical_form`` component, and WordNet 3.0 must be installed. A predicate
    with no sense tag counts as its word's first sense. ``gloss_axioms(nlp, "puppy")[0]`` prints as
    ``puppy:n_#1(x1) -> young:a_(x1) dog:n_(x1)``.
    """
    database = open_wordnet()
    if isinstance(words, str):
        lemmas = senses_of(database, words)
    else:
        forms = (form for doc in as_docs(words) for form in read_forms(doc))
        uses = dict.fromkeys((p.name, p.pos, p.sense) for form in forms for p in form.predicates)
        found = filter(None, (lemma_of(database, *use) for use in uses))
        lemmas = list({lemma.key(): lemma for lemma in found}.values())
    return list(convert_glosses(nlp, (Gloss.of(database, lemma) for lemma in lemmas)))


def convert_glosses(nlp: Language, glosses: Iterable[Gloss]) -> Iterator[Axiom]:
    """One axiom per gloss, in order."""
    if "logical_form" not in nlp.pipe_factories.values():
        raise LfisValueError(
            "Glosses need a pipeline with forms: call nlp.add_pipe('logical_form')."
        )
    glosses = iter(glosses)
    while batch := list(islice(glosses, _BATCH)):
        texts = [core(gloss.definition, gloss.pos) for gloss in batch]
        divided = [parts(text, gloss.pos) for gloss, text in zip(batch, texts, strict=True)]
        jobs = [
            (text, part, gloss.pos)
            for gloss, text, its_parts in zip(batch, texts, divided, strict=True)
            for part in its_parts
        ]
        forms = iter(_convert_parts(nlp, jobs))
        for gloss, text, its_parts in zip(batch, texts, divided, strict=True):
            body = join_parts([next(forms) for _ in its_parts], its_parts)
            yield _axiom(gloss, replace(body, text=text, start_char=0))


def _convert_parts(nlp: Language, jobs: list[tuple[str, Part, str]]) -> list[LogicalForm]:
    """Each part's form. A noun's definition that is misread gets a second carrier sentence."""
    carriers = [carrier(text, part, pos, OPENINGS[pos]) for text, part, pos in jobs]
    forms = _forms(nlp, carriers)
    nouns = (i for i, (_, _, pos) in enumerate(jobs) if pos == "n")
    misread = [i for i in nouns if not is_noun_phrase(forms[i], carriers[i])]
    again = [carrier(*jobs[i], NOUN_OPENING) for i in misread]
    for i, sentence, form in zip(misread, again, _forms(nlp, again), strict=True):
        if is_noun_phrase(form, sentence):
            carriers[i], forms[i] = sentence, form
    return list(map(unwrap, forms, carriers, (pos for _, _, pos in jobs)))


def _forms(nlp: Language, carriers: list[Carrier]) -> list[LogicalForm]:
    texts = list(dict.fromkeys(sentence.text for sentence in carriers))
    docs = [nlp.make_doc(text) for text in texts]
    for doc in docs:
        for token in doc:
            token.is_sent_start = token.i == 0
    unused = [name for name, factory in nlp.pipe_factories.items() if factory in _UNUSED_FACTORIES]
    parsed = nlp.pipe(docs, disable=unused)
    forms = {text: read_forms(doc)[0] for text, doc in zip(texts, parsed, strict=True)}
    return [forms[sentence.text] for sentence in carriers]


def _axiom(gloss: Gloss, body: LogicalForm) -> Axiom:
    args, body = bind(body, gloss.pos, gloss.transitive)
    head = Predicate(
        gloss.headword,
        gloss.pos,
        args,
        rule="headword",
        sense=gloss.sense,
        sense_number=gloss.sense_number,
    )
    return Axiom(head, body, gloss.definition)
