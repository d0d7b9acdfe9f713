"""What every form must satisfy, however wrong the parse."""

import re

from spacy_lfis.doc.form import LogicalForm
from spacy_lfis.logic.kinds import INTRODUCING

_VARIABLE = re.compile(r"[xe][1-9]\d*")
_LEAST_ARGUMENTS = {"verb": 2, "compound": 3, "coordination": 3}


def problems(form: LogicalForm) -> list[str]:
    """Each way in which a form that the component made breaks the notation."""
    found = []
    introduced: dict[str, None] = {}
    for predicate in form.predicates:
        if predicate.name.split() != [predicate.name]:
            found.append(f"the name {predicate.name!r} is empty or holds whitespace")
        if len(predicate.slots) < _LEAST_ARGUMENTS.get(predicate.rule, 1):
            found.append(f"{predicate} has too few arguments")
        if not all(map(_VARIABLE.fullmatch, predicate.args)):
            found.append(f"{predicate} has an argument that is no variable")
        if not form.start_char <= predicate.start_char <= predicate.end_char <= form.end_char:
            found.append(f"{predicate} lies outside its sentence")
        if predicate.rule in INTRODUCING and predicate.args:
            variable = predicate.args[0]
            if predicate.rule != "coordination" and (variable[0] == "e") != (predicate.pos == "v"):
                found.append(f"{predicate} introduces the wrong kind of variable")
            if variable[0] == "e" and variable in introduced:
                found.append(f"{variable} is introduced twice")
            introduced[variable] = None
    used = dict.fromkeys(arg for predicate in form.predicates for arg in predicate.args)
    implied = [variable for variable in used if variable not in introduced]
    found += [f"no predicate introduces {variable}" for variable in implied if variable[0] == "e"]
    for letter in "xe":
        variables = [variable for variable in (*introduced, *implied) if variable[0] == letter]
        if variables != [f"{letter}{number + 1}" for number in range(len(variables))]:
            found.append(f"the {letter} variables are not numbered in order")
    if [p.args[0] for p in form.predicates if p.pos == "v"] != [e.variable for e in form.events]:
        found.append("the events are not those of the verbs")
    return found
