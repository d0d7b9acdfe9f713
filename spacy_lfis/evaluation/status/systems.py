"""The systems that the status report compares, each run on gold mentions and on its own."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from importlib.util import find_spec
from typing import Any

import numpy as np
from spacy.tokens import Doc

from spacy_lfis.corpora.labelled import unparsed_copy
from spacy_lfis.doc.labels import LABELS, OLD
from spacy_lfis.doc.marks import Mark
from spacy_lfis.pipelines import COMPONENTS, load_model
from spacy_lfis.scoring.statuses import read_guesses
from spacy_lfis.sizes import DEFAULT_SIZE
from spacy_lfis.status.baselines import histories
from spacy_lfis.status.mentions.descriptions import DETERMINERS, NP_TYPES, ROLES, Mentions
from spacy_lfis.status.mentions.words import Words
from spacy_lfis.status.pipe import InformationStatus
from spacy_lfis.training.status.targets import align

ALL_OLD, RULES, TREE, MODEL = "all old", "rules", "decision tree", "model"
_GOLD_KEY, _OUTPUT_KEY = "gold_mentions", "guesses"
Marks = Sequence[Sequence[Mark]]
"""Those of each Doc."""


class Systems:
    """``pipeline`` parses. If it has a trained status component, that is the model to score."""

    def __init__(self, pipeline: str, scheme: str, size: str = DEFAULT_SIZE) -> None:
        self.nlp = load_model(pipeline, size=size)
        config = {"scheme": scheme, "size": size, "spans_key": _OUTPUT_KEY}
        self._components: dict[str, Any] = {
            method: self.nlp.create_pipe("information_status", config=config | {"method": method})
            for method in ("model", "rules")
        }
        for name, component in self.nlp.pipeline:
            if isinstance(component, InformationStatus) and component.is_trainable:
                self._components["model"].network = component.network
            if self.nlp.get_pipe_meta(name).factory in COMPONENTS:
                self.nlp.remove_pipe(name)
        self._tree: Any = None

    def fit_tree(self, docs: Sequence[Doc], gold: Marks) -> list[str]:
        """Learn from parsed Docs. Returns a note if this system has to be left out."""
        if find_spec("sklearn") is None:
            return ['The decision tree needs scikit-learn. From a clone: pip install ".[evaluate]"']
        from sklearn.tree import DecisionTreeClassifier

        mentions, marks = align(Words(docs), gold)
        labels = np.array([mark.label for mark in marks])
        is_labelled = np.isin(labels, LABELS)
        tree = DecisionTreeClassifier(criterion="entropy", min_samples_leaf=25, random_state=0)
        self._tree = tree.fit(seven_features(mentions)[is_labelled], labels[is_labelled])
        return []

    def parse(self, references: Iterable[Doc]) -> list[Doc]:
        return list(self.nlp.pipe(map(unparsed_copy, references), batch_size=8))

    def run_all(self, docs: Sequence[Doc], gold: Marks | None) -> dict[str, Marks]:
        """Without ``gold``, the model finds its own mentions and the others use the NP rules."""
        by_rules = self.run(docs, gold, method="rules")
        results = {
            ALL_OLD: [[_relabelled(guess, OLD) for guess in guesses] for guesses in by_rules],
            RULES: by_rules,
        }
        if self._tree is not None:
            results[TREE] = list(map(self._run_tree, docs, by_rules))
        return results | {MODEL: self.run(docs, gold)}

    def run(self, docs: Sequence[Doc], gold: Marks | None, method: str = "model") -> Marks:
        component = self._components[method]
        component.mentions_key = None if gold is None else _GOLD_KEY
        for doc, marks in zip(docs, gold or (), strict=False):
            doc.spans[_GOLD_KEY] = [
                span for m in marks if (span := doc.char_span(*m.extent, alignment_mode="expand"))
            ]
        return [read_guesses(doc, _OUTPUT_KEY) for doc in component.pipe(docs)]

    def _run_tree(self, doc: Doc, guesses: Sequence[Mark]) -> list[Mark]:
        if not guesses:
            return []
        mentions, kept = align(Words([doc]), [guesses])
        return list(map(_relabelled, kept, self._tree.predict(seven_features(mentions)).tolist()))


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


def _relabelled(guess: Mark, label: str) -> Mark:
    """Keeps the NP's form, and none of the rules' conclusions."""
    return replace(guess, label=label, reason="", antecedents=())
