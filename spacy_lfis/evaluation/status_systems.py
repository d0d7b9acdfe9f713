"""The systems that the status report compares, each run on gold mentions and on its own."""

from collections.abc import Iterable, Sequence
from importlib.util import find_spec
from typing import Any

import numpy as np
from spacy.tokens import Doc, Span

from spacy_lfis.corpora.labelled import unparsed_copy
from spacy_lfis.doc.labels import OLD, SPANS_KEY
from spacy_lfis.pipelines import load_model
from spacy_lfis.scoring.gold import GoldMention, read_gold
from spacy_lfis.scoring.statuses import Guess, read_guesses
from spacy_lfis.status.baselines import histories
from spacy_lfis.status.labellers import label
from spacy_lfis.status.mentions.descriptions import DETERMINERS, NP_TYPES, ROLES, Mentions
from spacy_lfis.status.mentions.words import Words
from spacy_lfis.status.pipe import InformationStatus
from spacy_lfis.training.small.targets import Targets, align

ALL_OLD, RULES, TREE, MODEL = "all old", "rules", "decision tree", "model"
_GOLD_KEY = "gold_mentions"
_OUTPUT_KEY = "guesses"
Guesses = list[list[Guess]]


class Systems:
    """``pipeline`` parses. If it has a trained status component, that is the model to score."""

    def __init__(self, pipeline: str, scheme: str = "gum") -> None:
        self.scheme = scheme
        self.nlp = load_model(pipeline)
        self._weights = None
        self._config: dict[str, Any] = {}
        for name, component in self.nlp.pipeline:
            if self.nlp.get_pipe_meta(name).factory in ("logical_form", "information_status"):
                if isinstance(component, InformationStatus) and component.is_trainable:
                    self._weights = component.to_bytes()
                    self._config = {"model": self.nlp.get_pipe_config(name)["model"]}
                self.nlp.remove_pipe(name)
        self._tree: Any = None

    def fit_tree(self, references: Sequence[Doc]) -> bool:
        """Learn from the corpus's own trees. Without scikit-learn, this system is left out."""
        if find_spec("sklearn") is None:
            return False
        from sklearn.tree import DecisionTreeClassifier

        mentions, gold = align(Words(references), [read_gold(doc, SPANS_KEY) for doc in references])
        labelled = np.array([mention.label is not None for mention in gold])
        self._tree = DecisionTreeClassifier(
            criterion="entropy", min_samples_leaf=25, random_state=0
        )
        self._tree.fit(seven_features(mentions)[labelled], [m.label for m in gold if m.label])
        return True

    def parse(self, references: Iterable[Doc]) -> list[Doc]:
        return list(self.nlp.pipe(map(unparsed_copy, references), batch_size=8))

    def run_all(
        self, docs: Sequence[Doc], gold: Sequence[Sequence[GoldMention]] | None
    ) -> dict[str, Guesses]:
        """Without ``gold``, the model finds its own mentions and the others use the NP rules."""
        by_rules = self.run(docs, gold, method="rules")
        results = {
            ALL_OLD: [[_relabelled(guess, OLD) for guess in guesses] for guesses in by_rules],
            RULES: by_rules,
        }
        if self._tree is not None:
            results[TREE] = list(map(self._run_tree, docs, by_rules))
        return results | {MODEL: self.run(docs, gold)}

    def component(self, **settings: str | None) -> InformationStatus:
        config = self._config | {"scheme": self.scheme} | settings
        component: Any = self.nlp.create_pipe("information_status", config=config)
        return component.from_bytes(self._weights) if self._weights else component

    def run(
        self,
        docs: Sequence[Doc],
        gold: Sequence[Sequence[GoldMention]] | None,
        method: str = "model",
        scheme: str | None = None,
    ) -> Guesses:
        component = self.component(
            method=method,
            scheme=scheme or self.scheme,
            spans_key=_OUTPUT_KEY,
            mentions_key=None if gold is None else _GOLD_KEY,
        )
        for doc, mentions in zip(docs, gold or (), strict=False):
            doc.spans[_GOLD_KEY] = [_span(doc, mention) for mention in mentions]
        return [read_guesses(doc, _OUTPUT_KEY) for doc in component.pipe(docs)]

    def _run_tree(self, doc: Doc, guesses: list[Guess]) -> list[Guess]:
        if not guesses:
            return []
        spans = [GoldMention(guess.start_char, guess.end_char, None) for guess in guesses]
        mentions, kept = align(Words([doc]), [spans])
        labels = self._tree.predict(seven_features(mentions)).tolist()
        by_span = {span[:2]: label for span, label in zip(kept, labels, strict=True)}
        return [_relabelled(guess, by_span.get(guess[:2], OLD)) for guess in guesses]


def seven_features(mentions: Mentions) -> Any:
    """Those of Nissim (2006), with a column for each value of the nominal ones."""
    past = list(histories(mentions))
    times = np.array([history.times for history in past])
    return np.column_stack(
        [
            times,
            np.eye(3)[np.minimum(times, 2)],
            [history.partial for history in past],
            np.eye(len(DETERMINERS))[mentions.determiner],
            np.eye(len(NP_TYPES))[mentions.np_type],
            mentions.end - mentions.start,
            np.eye(len(ROLES))[mentions.role],
        ]
    )


def to_nissim(reference: Doc) -> list[GoldMention]:
    """GUM's labels through the same layer as the model's output. Clauses lose their label."""
    words = Words([reference])
    mentions, gold = align(words, [read_gold(reference, SPANS_KEY)])
    if not gold:
        return []
    evidence = Targets(mentions, gold).as_evidence()
    verdicts = label(mentions, evidence, "nissim")
    return [
        mention._replace(label=None if is_clause or not mention.label else verdict.label)
        for mention, verdict, is_clause in zip(gold, verdicts, mentions.is_clause, strict=True)
    ]


def _relabelled(guess: Guess, label: str) -> Guess:
    """Keeps the NP's form, and none of the rules' conclusions."""
    record = guess.record and guess.record._replace(label=label, reason="", antecedents=())
    return guess._replace(label=label, record=record)


def _span(doc: Doc, mention: GoldMention) -> Span:
    span = doc.char_span(mention.start_char, mention.end_char, alignment_mode="expand")
    assert span is not None
    return span
