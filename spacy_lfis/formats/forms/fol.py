"""Forms as closed formulas of first-order logic, in the notation of NLTK. Private."""

from spacy.tokens import Doc

from spacy_lfis.data.arguments import require_form
from spacy_lfis.data.discourse import read_discourse
from spacy_lfis.data.form import LogicalForm
from spacy_lfis.data.form_storage import read_forms
from spacy_lfis.data.links import Link
from spacy_lfis.errors import LfisValueError
from spacy_lfis.inference.scope.boxes import conjoin, render
from spacy_lfis.inference.scope.placement import Scoping
from spacy_lfis.inference.scope.symbols import escape


def to_fol(form: LogicalForm | Doc, *, details: bool = False) -> str:
    """A formula that NLTK's ``Expression.fromstring`` reads.

    A Doc gives the conjunction of its sentences, with an equation for each antecedent that
    ``information_status`` found. ``details`` adds voice, determiner and number, and a passive then
    differs from its active.
    """
    if isinstance(form, Doc):
        return conjoin(_formulas(form, "", details))
    scoping = _scoping(require_form(form, "to_fol"), details, alone=True)
    return render(scoping.root, scoping.term)


def document_block(doc: Doc, number: int, doc_id: str) -> str:
    """One formula a line. ``number`` alone keeps the constants apart from other documents'."""
    lines = [f"document(doc_{number},id_{escape(doc_id)})", *_formulas(doc, f"d{number}_", False)]
    return "\n".join(lines) + "\n"


def _scoping(form: LogicalForm, details: bool, alone: bool) -> Scoping:
    events = {event.variable for event in form.events}
    if not all(p.rule and (p.pos != "v" or p.args[0] in events) for p in form.predicates):
        raise LfisValueError(
            "to_fol needs a form from the logical_form component or from_json. The Senseval "
            "notation drops negation and modality, so its formula could contradict the text."
        )
    return Scoping(form, details, alone)


def _formulas(doc: Doc, prefix: str, details: bool) -> list[str]:
    """The sentences, with their outermost entities as constants, and then what joins those."""
    forms = read_forms(doc)
    scopings = [_scoping(form, details, alone=False) for form in forms]
    prefixes = [f"{prefix}s{number}_" for number in range(1, len(forms) + 1)]
    formulas = [
        render(scoping.root, scoping.term, its_prefix)
        for scoping, its_prefix in zip(scopings, prefixes, strict=True)
    ]

    def constant(link: Link) -> str | None:
        """None for an entity inside a quantifier, negation or condition, and for a group."""
        term = scopings[link.sentence].term(link.variable)
        if term[0].isupper():
            return term
        term = prefixes[link.sentence] + term
        return term if any(term + end in formulas[link.sentence] for end in ",) ") else None

    discourse = read_discourse(doc, forms)
    joins = [
        f"({later} = {earlier})"
        for link, antecedent in discourse.same_as.items()
        if (later := constant(link)) and (earlier := constant(antecedent)) and later != earlier
    ]
    joins += [
        f"owned_by({thing},{owner})"
        for link, possessor in discourse.possessors.items()
        if (thing := constant(link)) and (owner := constant(possessor))
    ]
    # A name is one constant throughout, so its status says where it stands.
    joins += [
        f"status({term},{prefixes[link.sentence]}sentence,{label})"
        for link, (label, _) in discourse.statuses.items()
        if (term := constant(link))
    ]
    return formulas + list(dict.fromkeys(joins))
