"""Whether the text states a thing as firmly as the question asks it."""

from spacy_lfis.questions.facts.grades import Standing
from spacy_lfis.questions.facts.standing import FUTURE, standing, tense
from spacy_lfis.questions.graph import Node
from spacy_lfis.syntax.english import words

_TENTATIVE = words("may might could would")


def supports(stated: Node, asked: Node) -> bool:
    """*Who may leave?* is answered by a possibility, and *Who left?* only by a fact."""
    found = standing(stated)
    modal = asked.event.modal if asked.event else None
    if found is Standing.ASKED:
        return False
    if modal in _TENTATIVE:
        return True
    if found is Standing.REPORTED:
        return False
    if modal in FUTURE:
        has_other_modal = stated.event is not None and stated.event.modal not in (None, *FUTURE)
        return not has_other_modal and (tense(stated) != "past" or found is not Standing.FACT)
    if modal and modal != "used_to":
        return modal == "can" or found is not Standing.FACT or tense(stated) == "future"
    before = asked.form.text[: asked.position - asked.form.start_char].lower().split()
    is_progressive = asked.written.endswith("ing") or before[-1:] == ["being"]
    is_present = tense(asked) == "present" and not {"has", "have"} & set(before)
    if tense(stated) == "future":
        return is_present and is_progressive and found <= Standing.PLANNED
    if found is Standing.PLANNED:
        return is_progressive
    if found is Standing.UNDER_WAY:
        return is_present or is_progressive
    if found is Standing.GENERAL:
        is_ability = stated.event is not None and stated.event.modal == "can"
        return not is_ability if is_progressive else is_present
    return found is Standing.FACT
