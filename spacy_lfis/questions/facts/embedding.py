"""What the word that governs a clause says of its truth: *knew that*, *hoped to*."""

from spacy_lfis.entailment import vocabulary
from spacy_lfis.lexicon.words import lexicon
from spacy_lfis.questions.facts.grades import Standing
from spacy_lfis.questions.facts.polarity import (
    PROHIBITING,
    averts,
    is_negative,
)
from spacy_lfis.questions.graph import (
    ALONGSIDE,
    BARE,
    COMPLEMENT,
    INFINITIVE,
    MODIFIER,
    OBJECT,
    SUBJECT,
    Link,
    Node,
    is_untensed,
)
from spacy_lfis.questions.sorts import categories, is_concrete, is_time
from spacy_lfis.syntax.english import words

_ACHIEVING = (vocabulary.VERIDICAL | vocabulary.FACTIVE) - {"certain"} | words(
    "use serve enable able let lead choose come proceed compel prompt find confirm demonstrate "
    "ensure acknowledge"
)
_ACHIEVING_PURPOSES = words(
    "use serve enable able lead proceed go_on compel prompt force cause help manage begin start "
    "continue"
)
"""*Used a knife to cut it* says that it was cut, and *got a knife to cut it* does not."""
_FINDING = words("determine establish")
_WITH_PARTICIPLES = words("have send leave")
_CHANGING = words("rise fall drop grow climb move_up move_down survive awake wake_up")
_ADDRESSING = words("write call phone post contact email speak tweet")
_SAYING = words("say tell explain offer thank ask announce express complain apologize warn")
_JUDGING = words(
    "fine punish convict sentence praise thank apologize apologise reward honor honour criticize "
    "criticise jail imprison forgive commend congratulate admire know known famous responsible "
    "remember recognize recognise credit award"
)
_WITH_DEEDS = words("involve include spend enjoy regret recall practise practice catch stop join")
"""Their gerund is done: *spent a day painting it*."""
_PLANNING = words("plan schedule set due decide agree vote prepare arrange")
_TRUTHS = words(
    "problem result reason fact truth difference advantage disadvantage drawback consequence "
    "effect trouble outcome feature cause irony reality finding"
)
"""*The trouble is that it leaks*: it leaks."""
_STRIVING = words(
    "try attempt work seek struggle effort allow design hire employ aim strive bid campaign"
)
INTENDING = vocabulary.INTENSIONAL | words(
    "hope predict urge attempt try consider threaten recommend postpone delay schedule dream "
    "oppose suggest risk intend prepare call discuss anticipate foresee envisage advocate favor "
    "favour reject abandon avert foil thwart call_off intention proposal threat ask wait"
)
REPORTING = words(
    "say tell claim allege report announce accuse suspect charge believe think doubt dispute deny "
    "rumor rumour allegation accusation suspicion belief"
)
_ENGAGED = words("successful instrumental involved busy engaged")
_AROUND_DEEDS = words("in by with into after while when upon since despite through besides")
SUPPOSING = vocabulary.CONDITIONS | vocabulary.SUPPOSITIONS


def standing_under(link: Link, verb: Node) -> Standing | None:
    head, label = link.head, link.label
    is_finite = not is_untensed(verb)
    if label in SUPPOSING:
        return Standing.POSSIBLE
    if label == ALONGSIDE or (is_finite and label not in (COMPLEMENT, "that")):
        return None
    if head.name in REPORTING and head.pos != "a":
        return Standing.REPORTED
    if is_finite and not _reports(head, verb):
        return Standing.FACT
    if is_negative(head) and _settles_when_denied(link):
        return Standing.FACT
    if is_negative(head) or head.name in PROHIBITING:
        return Standing.REPORTED if is_finite else Standing.POSSIBLE
    if averts(link) or _achieves(link):
        is_plain = head.pos != "n" and not _is_wh_clause(verb)
        return Standing.FACT if is_plain and head.name != "hear" else Standing.POSSIBLE
    if is_finite:
        return Standing.FACT if head.name in _FINDING or _states_truth(head) else Standing.REPORTED
    return _standing_without_tense(link, verb)


def _achieves(link: Link) -> bool:
    if link.label == INFINITIVE:
        return link.head.name in _ACHIEVING_PURPOSES
    return link.label in (COMPLEMENT, "that") and link.head.name in _ACHIEVING


def _standing_without_tense(link: Link, verb: Node) -> Standing:
    """Of an infinitive, a gerund or a participle."""
    head, label = link.head, link.label
    is_gerund = verb.written.endswith("ing")
    if is_gerund and head.name in _WITH_DEEDS and label in (COMPLEMENT, OBJECT, "in"):
        return Standing.FACT
    if label == COMPLEMENT and head.name in _WITH_PARTICIPLES and verb.written != verb.name:
        return Standing.FACT
    if label in (COMPLEMENT, INFINITIVE) and _is_outcome(head, verb):
        return Standing.FACT
    if label == COMPLEMENT and head.name in ("be", "tend"):
        return Standing.PLANNED if head.name == "be" else Standing.GENERAL
    if head.name in _STRIVING:
        return Standing.UNDER_WAY
    if head.name in _PLANNING and label in (COMPLEMENT, INFINITIVE):
        return Standing.PLANNED
    if head.name in INTENDING or label == COMPLEMENT:
        return Standing.POSSIBLE
    if label == INFINITIVE:
        return Standing.UNDER_WAY if head.pos == "v" else Standing.GENERAL
    is_done = label in _AROUND_DEEDS and (head.pos == "v" or head.name in _ENGAGED)
    is_done = is_done or (label == "for" and head.name in _JUDGING)
    if is_done:
        return Standing.FACT
    is_doubtful = label in ("against", "about") or (label == "of" and head.pos != "n")
    return Standing.POSSIBLE if is_doubtful else Standing.GENERAL


def _settles_when_denied(link: Link) -> bool:
    """*Did not manage to leave*, *did not forget to leave*."""
    two_way = vocabulary.TWO_WAY | vocabulary.TWO_WAY_COUNTER
    is_denied = link.head.event is not None and link.head.event.negated
    return is_denied and link.label in (COMPLEMENT, INFINITIVE) and link.head.name in two_way


def _states_truth(copula: Node) -> bool:
    subjects = [n for subject in copula.below(SUBJECT) for n in (subject, *subject.below("of"))]
    marks = (word.name for subject in subjects for word in subject.below(MODIFIER))
    is_truth = any(subject.name in _TRUTHS for subject in subjects)
    return copula.name == "be" and is_truth and vocabulary.NON_SUBSECTIVE.isdisjoint(marks)


def _is_outcome(head: Node, verb: Node) -> bool:
    """An infinitive of no purpose: *the first to land*, *took a day to dry*, *only to lose*."""
    if head.pos != "v":
        ranks = {word.name for word in (head, *head.below(MODIFIER))}
        return bool(ranks & vocabulary.RANKING - {"next", "main", "top"})
    origin = verb.form.start_char
    if verb.form.text[: verb.position - origin].endswith(" only to "):
        return True
    if head.name in _CHANGING:
        return not head.below(OBJECT) or verb.written != verb.name
    is_said = head.name in _ADDRESSING and verb.name in _SAYING  # "Wrote to thank her."
    return is_said or (head.name == "take" and any(map(is_time, head.below(OBJECT, BARE))))


def _reports(head: Node, verb: Node) -> bool:
    """A parser makes the first of two clauses side by side a complement of the second."""
    if head.pos == "n" and (head.is_name or is_concrete(head)):
        return False  # "The town that I left" has a relative clause, whatever the parser says.
    if head.pos != "v" or verb.position > head.position or verb.event is None:
        return True
    origin = head.form.start_char
    between = head.form.text[verb.event.end_char - origin : head.position - origin]
    if ";" in between:
        return False
    is_speech = head.name in lexicon().clause_verbs or "verb.communication" in categories(head)
    return is_speech or not (head.below(OBJECT) or head.name == "be")


def _is_wh_clause(verb: Node) -> bool:
    """*Showed whether it works* leaves open that it does."""
    assert verb.event is not None
    opening = verb.form.text[verb.event.start_char - verb.form.start_char :][:8].lower()
    return opening.startswith(("whether", "if "))
