"""Everything that the rules read: a finished tree with its variables and frames."""

from spacy_lfis.logic.binding.arguments import bind
from spacy_lfis.logic.binding.variables import Variables
from spacy_lfis.logic.classify import classify
from spacy_lfis.logic.constructions import apply_constructions
from spacy_lfis.logic.reshaping.compounds import split_compounds
from spacy_lfis.logic.reshaping.coordination import Coordinations
from spacy_lfis.logic.reshaping.fixed_phrases import join_fixed_phrases
from spacy_lfis.logic.reshaping.gaps import find_gaps, open_prepositional_passives
from spacy_lfis.logic.reshaping.multiwords import join_idioms, join_multiwords
from spacy_lfis.logic.reshaping.sharing import share_objects
from spacy_lfis.syntax.repairs import Repairs
from spacy_lfis.syntax.tree import Tree
from spacy_lfis.syntax.words import tidy_words


class Analysis:
    """Takes the tree over: it is rewritten in place."""

    def __init__(self, tree: Tree, multiwords: bool, repairs: Repairs) -> None:
        tidy_words(tree)
        if multiwords:
            join_fixed_phrases(tree)
        for rewrites in repairs:
            rewrites.apply(tree)
        apply_constructions(tree)
        if multiwords:
            join_idioms(tree)
        tree.sweep()
        gaps = find_gaps(tree)
        shared = share_objects(tree)
        open_prepositional_passives(tree)
        if multiwords:
            join_multiwords(tree)
        classify(tree)
        self.tree = tree
        self.coordinations = Coordinations(tree)
        self.order = tree.top_down()
        self.parts = split_compounds(tree)
        self.variables = Variables(tree, self.coordinations)
        self.frames = bind(self.order, self.variables, gaps, shared)
