from itertools import product

import numpy as np
import pytest

from spacy_lfis.models.encoder.trees import best_tree


def is_tree(heads, root):
    tops = list(range(len(heads)))
    for _ in heads:
        tops = [heads[word] for word in tops]
    return heads[root] == root and set(tops) == {root}


@pytest.mark.parametrize("size", [1, 2, 3, 4, 5])
def test_no_tree_under_the_same_root_scores_higher(size):
    random = np.random.default_rng(size)
    words = np.arange(size)
    for _ in range(15):
        scores = random.normal(size=(size, size))
        scores += scores.T  # Words that choose each other make cycles.
        heads = best_tree(scores)
        (root,) = np.flatnonzero(heads == words)
        trees = (tree for tree in product(words, repeat=size) if is_tree(tree, root))
        assert is_tree(heads, root)
        assert scores[words, heads].sum() == pytest.approx(
            max(scores[words, t].sum() for t in trees)
        )
