"""The form of a bare question, whose only content word is its verb: *What was it turned into?*

With no nouns to go by, parsers often misread these. Their word order leaves little choice.
"""

import re
from dataclasses import dataclass, field

from spacy_lfis.doc.form import Event, LogicalForm, Predicate
from spacy_lfis.lexicon import relations
from spacy_lfis.logic import kinds
from spacy_lfis.questions.facts.equations import NAMING
from spacy_lfis.syntax.english import words
from spacy_lfis.syntax.lemmas import known_lemma

_PRONOUN = r"(?:(?:some|any)(?:one|body|thing)|i|you|he|she|it|we|they|me|him|her|us|them)"
_MODAL = r"(?:can|ca|could|may|might|must|shall|should|will|wo|would)"
_AUXILIARY = rf"(?:(?:am|is|are|was|were|do|does|did|have|has|had|{_MODAL})(?:n['’]t|not)?)"
_PREPOSITION = (
    "(?:about|above|across|after|against|along|among|around|as|at|away|back|before|behind|between|"
    "by|down|during|for|from|in|into|like|of|off|on|onto|out|over|since|through|to|towards?|under|"
    "until|up|upon|with|within|without)"
)
_QUESTION = re.compile(
    rf"\s*(?P<wh>who|whom|what|when|where|why|how(?: much| long| often)?)"
    rf"(?: (?P<first>{_AUXILIARY})(?: (?P<subject>{_PRONOUN}))?)?"
    r"(?P<rest>(?: (?:not|never|have to|going to|have|been|being|be))*)"
    rf" (?!{_PRONOUN}\b)(?P<verb>(?-i:[a-z][a-z-]*))"
    rf"(?P<tail>(?: (?:{_PRONOUN}|{_PREPOSITION}|somewhere|doing|do)\b)*)\s*\??\s*",
    re.IGNORECASE,
)
_BE = words("am is are was were be been being")
_HAVE = words("have has had")
_PAST = words("was were did had")
_PARTICLES = words("up down out off away back")
_SAME_PARTICIPLE = words(
    "become broadcast cast come cost cut hit hurt let overcome put quit read run set shut split "
    "spread upset"
)
_SAID_OF_OBJECT = NAMING | words("consider deem make elect appoint declare find rank rate")


@dataclass
class _Clause:
    verb: str
    variable: str
    position: int
    nouns: list[str] = field(default_factory=list)
    obliques: list[str] = field(default_factory=list)
    complement: str | None = None


def read_bare_question(text: str) -> LogicalForm | None:
    """None for any other question.

    >>> print(read_bare_question("What was it turned into?"))
    what(x1) it(x2) turn:v_(e1, x0, x2; x1) into(e1, x1)
    """
    match = _QUESTION.fullmatch(text)
    if match is None:
        return None
    group = f"{match['first'] or ''} {match['rest']}".lower()
    auxiliaries = re.sub(r"n['’]t|not|never|(have|going) to", "", group).split()
    if re.search(r"(have|going) to$", group):
        auxiliaries.append("to")
    word = match["verb"]
    prefix, hyphen, stem = word.rpartition("-")
    lemma = known_lemma(word, "verb") or prefix + hyphen + (known_lemma(stem, "verb") or "")
    if lemma in ("", "be") or not _agrees(auxiliaries[-1] if auxiliaries else "", word, lemma):
        return None
    return _Builder(match, group, auxiliaries, lemma).form()


def _agrees(auxiliary: str, word: str, lemma: str) -> bool:
    """Whether the word has the form that a verb must have here: *What is love?* has no verb."""
    is_participle = word in _SAME_PARTICIPLE or (word != lemma and not word.endswith(("s", "ing")))
    if auxiliary in _BE:
        return is_participle or word.endswith("ing")
    if auxiliary in _HAVE:
        return is_participle
    return not word.endswith("ing") or word == lemma


class _Builder:
    def __init__(self, match: re.Match[str], group: str, auxiliaries: list[str], verb: str) -> None:
        self._match = match
        self._group = group
        self._auxiliaries = auxiliaries
        self._predicates: list[Predicate] = []
        # The lemma table takes "found", "saw" and "lay" for past forms.
        is_base = bool(auxiliaries) and auxiliaries[-1] not in _BE | _HAVE
        is_base = is_base and bool(relations.senses(match["verb"], "v"))
        self._main = _Clause(match["verb"] if is_base else verb, "e1", match.start("verb"))
        self._inner: _Clause | None = None
        self._agent = "x0"
        self._count = 0

    def form(self) -> LogicalForm:
        match = self._match
        wh, *degree = match["wh"].lower().split()
        gap = None
        if wh in ("who", "whom", "what"):
            gap = self._pronoun(wh, match.start("wh"))
        else:
            self._add(wh, "r", kinds.ADVERB, match.start("wh"), "e1")
            for word in degree:
                self._add(word, "r", kinds.ADVERB, match.end("wh") - len(word), "e1")
        if match["subject"]:
            subject = self._pronoun(match["subject"].lower(), match.start("subject"))
        else:
            subject, gap = gap or "x0", None
        gap = self._read_tail(gap)
        events = [self._main_event(subject, gap, is_person=wh != "what")]
        if inner := self._inner:
            doer = self._main.nouns[0] if self._main.nouns else subject
            events.append(self._event(inner, doer, *inner.nouns[:1]))
        predicates = tuple(sorted(self._predicates, key=lambda predicate: predicate.start_char))
        return LogicalForm(predicates, tuple(events), text=match.string)

    def _read_tail(self, gap: str | None) -> str | None:
        """Gives back the question word's variable if it found no place here."""
        clause = self._main
        waiting: tuple[str, int] | None = None
        found = [*re.finditer(r"\w+", self._match["tail"].lower())]
        for place, item in enumerate(found):
            word, start = item.group(), self._match.start("tail") + item.start()
            if word in ("do", "doing"):
                clause = self._inner = _Clause("do", "e2", start)
                if waiting and waiting[0] != "to":
                    self._oblique(self._main, *waiting, "e2")
                else:
                    self._main.complement = "e2"
                waiting = None
            elif word == "somewhere":
                self._add(word, "r", kinds.ADVERB, start, clause.variable)
                waiting = None
            elif re.fullmatch(_PRONOUN, word):
                variable = self._pronoun(word, start)
                if waiting:
                    self._oblique(clause, *waiting, variable)
                else:
                    clause.nouns.append(variable)
                waiting = None
            elif word in _PARTICLES and not (waiting or self._is_before_of(found, place)):
                clause.verb += f"_{word}"
            else:
                is_fixed = waiting is not None and waiting[0] == "out"
                waiting = ("out_of", start - 4) if is_fixed else (word, start)
        if gap and waiting:
            self._oblique(clause, *waiting, gap)
        elif gap and self._inner and not self._inner.nouns:
            self._inner.nouns.append(gap)
        else:
            if waiting:
                self._add(waiting[0], "r", kinds.ADVERB, waiting[1], clause.variable)
            return gap
        return None

    @staticmethod
    def _is_before_of(found: list[re.Match[str]], place: int) -> bool:
        return [item.group() for item in found[place : place + 2]] == ["out", "of"]

    def _main_event(self, subject: str, gap: str | None, *, is_person: bool) -> Event:
        main, word = self._main, self._match["verb"]
        last = self._auxiliaries[-1] if self._auxiliaries else ""
        is_passive = last in _BE and not word.endswith("ing")
        nouns = [subject, *main.nouns] if is_passive else list(main.nouns)
        if gap:
            nouns.insert(0 if is_person and not is_passive else len(nouns), gap)
        if len(nouns) > 1 and main.verb in _SAID_OF_OBJECT:
            main.complement = nouns.pop()
        first = self._group.split()[0] if self._group.strip() else ""
        first = re.sub(r"n['’]t$|not$", "", first)
        modal = (
            {"ca": "can", "wo": "will"}.get(first, first) if re.fullmatch(_MODAL, first) else None
        )
        if phrase := re.search(r"(have|going) to", self._group):
            modal = modal or {"have": "have_to", "going": "be_going_to"}[phrase[1]]
        is_past = first in _PAST if first else not word.endswith("s")
        tense = "future" if modal in ("will", "be_going_to") else "past" if is_past else "present"
        return self._event(
            main,
            self._agent if is_passive else subject,
            *reversed(nouns[:2]),
            negated=bool(re.search(r"n['’]t|not|never", self._group)),
            modal=modal,
            tense=tense,
            voice="passive" if is_passive else "active",
        )

    def _event(self, clause: _Clause, subject: str, *objects: str, **marks: object) -> Event:
        slots = [clause.variable, subject, *objects, *filter(None, [clause.complement])]
        end = clause.position + len(self._match.string[clause.position :].split()[0].rstrip("?"))
        self._predicates.append(
            Predicate(
                clause.verb,
                "v",
                (*slots, *clause.obliques),
                clause.position,
                end,
                kinds.VERB,
                len(clause.obliques),
                clause.position,
            )
        )
        direct, indirect, *_ = *objects, None, None
        return Event(
            clause.verb,
            clause.variable,
            subject,
            direct,
            indirect,
            clause.complement,
            tuple(clause.obliques),
            asserted=False,
            mood="question",
            start_char=0 if clause is self._main else clause.position,
            end_char=len(self._match.string),
            **marks,  # type: ignore[arg-type]
        )

    def _oblique(self, clause: _Clause, preposition: str, start: int, variable: str) -> None:
        is_passive = not _BE.isdisjoint(self._auxiliaries[-1:]) and clause is self._main
        if preposition == "by" and is_passive and variable[0] == "x":
            self._agent = variable
        else:
            clause.obliques.append(variable)
        self._add(preposition, None, kinds.PREPOSITION, start, clause.variable, variable)

    def _pronoun(self, word: str, start: int) -> str:
        self._count += 1
        self._add(word, None, kinds.PRONOUN, start, f"x{self._count}")
        return f"x{self._count}"

    def _add(self, name: str, pos: str | None, rule: str, start: int, *args: str) -> None:
        self._predicates.append(
            Predicate(name, pos, args, start, start + len(name), rule, 0, start)
        )
