"""Scores of information status, in both schemes."""

from spacy_lfis.evaluation.status.task import evaluate, evaluate_labelled

__all__ = ["evaluate", "evaluate_labelled"]
