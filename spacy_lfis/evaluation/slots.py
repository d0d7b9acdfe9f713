"""What the checks of verb slots against PropBank and QA-SRL share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from spacy.scorer import PRFScore
from spacy.tokens import Doc, Token

from spacy_lfis.doc.form import LogicalForm
from spacy_lfis.doc.form_storage import read_forms
from spacy_lfis.evaluation.form_pipeline import tokens_by_character

Words = TypeVar("Words")


@dataclass
class SlotScore:
    """Precision is over a verb's named slots, and recall over the arguments that it must have."""

    links: PRFScore = field(default_factory=PRFScore)
    required: PRFScore = field(default_factory=PRFScore)
    verbs: int = 0
    right_verbs: int = 0
    errors: list[str] = field(default_factory=list)

    def count(
        self, verb: Token, links: int, wrong: Sequence[int], required: int, missed: Sequence[str]
    ) -> None:
        """``wrong`` has a token for each wrong link, and ``missed`` describes each miss."""
        self.links += PRFScore(tp=links - len(wrong), fp=len(wrong))
        self.required += PRFScore(tp=required - len(missed), fn=len(missed))
        self.verbs += 1
        self.right_verbs += not (wrong or missed)
        errors = [*(f"wrong link to {verb.doc[word]}" for word in wrong), *missed]
        self.errors += [f"{verb}\t{error}\t{verb.doc.text.strip()}" for error in errors]

    def measures(self) -> dict[str, float]:
        precision, recall = self.links.precision, self.required.recall
        f = 2 * precision * recall / (precision + recall) if precision + recall else 0.0
        return {"link_p": precision, "link_r": recall, "link_f": f}


def verb_arguments(
    doc: Doc, words_of: Callable[[LogicalForm, dict[int, int]], dict[str, Words]]
) -> dict[int, tuple[list[Words], list[Words]]]:
    """For each verb's token, what ``words_of`` gives for its named slots and for its obliques."""
    token_at = tokens_by_character(doc)
    found: dict[int, tuple[list[Words], list[Words]]] = {}
    for form in read_forms(doc):
        words = words_of(form, token_at)
        for verb in (predicate for predicate in form.predicates if predicate.pos == "v"):
            slots = [words[one] for one in verb.slots[1:] if one in words]
            obliques = [words[one] for one in verb.args[len(verb.slots) :] if one in words]
            found.setdefault(token_at[verb.head_char], (slots, obliques))
    return found
