"""What the tree alone says about coreference."""

import numpy as np

from spacy_lfis.status.mentions.arrays import Array
from spacy_lfis.status.mentions.descriptions import PERSONS, ROLES, Mentions, first_conjuncts
from spacy_lfis.status.mentions.words import VERBS

_REACH = 8
"""How many mentions back *the former* may lie."""


class Binding:
    """Columns that hold, for each mention, another's row or -1."""

    def __init__(self, mentions: Mentions) -> None:
        words, head, governor = mentions.words, mentions.head, mentions.governor
        # The widest mention of a head, so that a coordinated subject is the whole group.
        widest = np.full(len(words) + 1, len(mentions))
        np.minimum.at(widest, head, mentions.row)
        widest[widest == len(mentions)] = -1
        subjects = np.flatnonzero(words.labelled("nsubj nsubjpass"))
        subject_of = np.full(len(words), -1)
        subject_of[words.head[subjects]] = widest[subjects]
        is_shared = (subject_of < 0) & words.tagged(VERBS)
        subject_of = np.where(is_shared, subject_of[first_conjuncts(words)], subject_of)

        is_object = ROLES.among(mentions.role, "object indirect_object")
        is_object &= (mentions.parent < 0) & ~words.lemma.among("be become")[governor]
        subject = np.where(subject_of[governor] < mentions.row, subject_of[governor], -1)
        self.differs_from: Array = np.where(is_object & ~mentions.is_reflexive, subject, -1)
        """Its subject, what it owns or its clause: *Tom saw him*, *her sister*, *what he saw*."""
        is_owner = (mentions.parent >= 0) & (mentions.possessor[mentions.parent] == head)
        is_in_clause = (mentions.parent >= 0) & mentions.is_clause[mentions.parent]
        self.differs_from[is_owner | is_in_clause] = mentions.parent[is_owner | is_in_clause]
        is_third = PERSONS.among(mentions.person, "he she it they")

        # The clause or phrase that a pronoun lies in, if that comes before the main subject.
        self.looks_ahead_to: Array = np.full(len(mentions), -1)
        """*Before she left, Maria locked the door.*"""
        is_fronted = words.labelled("advcl prep") & (words.row < words.head)
        is_inner = is_third & ROLES.among(mentions.role, "subject possessor")
        above = head
        for _ in range(3):
            above = words.head[above]
            main = subject_of[words.head[above]]
            found = is_inner & is_fronted[above] & (main > mentions.row) & (self.looks_ahead_to < 0)
            found &= (mentions.person[main] == 0) & (mentions.is_plural == mentions.is_plural[main])
            self.looks_ahead_to[found] = main[found]


def former_and_latter(mentions: Mentions) -> Array:
    """For *the former* and *the latter*, one of the last two NPs that were set side by side."""
    words, found = mentions.words, np.full(len(mentions), -1)
    is_pointer = words.lower.among("former latter")[mentions.head]
    is_pointer &= words.lower.among("the")[mentions.start] & (mentions.end - mentions.start == 2)
    for n in np.flatnonzero(is_pointer).tolist():
        near = mentions.row[max(n - _REACH, 0) : n]
        near = near[(mentions.doc[near] == mentions.doc[n]) & ~mentions.is_group[near]]
        near = near[~is_pointer[near] & (mentions.person[near] == 0)]
        seconds = near[words.labelled("conj")[mentions.head[near]]]
        if len(seconds):
            pair = [mentions.headed_by[words.head[mentions.head[seconds[-1]]]], seconds[-1]]
        else:
            pair = near[mentions.parent[near] < 0][-2:].tolist()
        if len(pair) == 2:
            found[n] = pair[words.lower[mentions.head[n]] == "latter"]
    return found
