"""What a question's words alone show: that it is one, and which word asks."""

from itertools import pairwise

from spacy.tokens import Doc, Token

from spacy_lfis.errors import LfisValueError
from spacy_lfis.questions.graph import MODIFIER, PART, Node
from spacy_lfis.questions.reading.question import Asks
from spacy_lfis.syntax.english import words

MOST_WORDS = 200
WH = {
    **dict.fromkeys(["who", "whom"], Asks.WHO),
    **dict.fromkeys(["what", "which"], Asks.WHAT),
    "whose": Asks.WHOSE,
    "when": Asks.WHEN,
    "where": Asks.WHERE,
    "why": Asks.WHY,
    "how": Asks.HOW,
}
AUXILIARIES = words(
    "am is are was were 's 're do does did have has had can ca could may might must shall should "
    "will wo would"
)


PREPOSITIONS = words(
    "about above across after against along among around as at before behind between by during "
    "for from in into near of on onto over since than through to towards under until upon with "
    "within without"
)


def require_one_question(doc: Doc, tokens: list[Token]) -> None:
    if not any(token.text[0].isalnum() for token in tokens):
        raise LfisValueError("The question is empty.")
    if len(tokens) > MOST_WORDS:
        raise LfisValueError(
            f"The question has over {MOST_WORDS} words. Pass the text first, then the question."
        )
    marks = [i for i, token in enumerate(tokens) if "?" in token.text]
    if any(token.is_alpha for token in tokens[marks[0] : marks[-1]]) if marks else False:
        raise LfisValueError(f"{doc.text.strip()!r} holds several questions. Ask one at a time.")
    if not marks and not _is_worded_as_question(tokens):
        raise LfisValueError(
            f"{doc.text.strip()!r} is not a question. Begin it with a word such as 'who' or 'did', "
            "or end it with '?'. To test a statement, use entails."
        )


def _is_worded_as_question(tokens: list[Token]) -> bool:
    lower = [token.lower_ for token in tokens]
    if lower[0] in AUXILIARIES or lower[0] in ("who", "whom", "whose", "which"):
        return True
    if lower[-1] in (".", "!"):  # "When she left, he cried."
        return lower[0] in WH and lower[1] in AUXILIARIES
    if lower[0] in ("when", "where"):
        return not AUXILIARIES.isdisjoint(lower[1:2])
    return not WH.keys().isdisjoint([*lower[:2], lower[-1]])


def question_word(tokens: list[Token]) -> Token | None:
    """Not the *when* of *When it fell, who ran?*, nor a relative pronoun."""
    if tokens[0].lower_ in AUXILIARIES:
        return None
    ranked = []
    for place, token in enumerate(tokens):
        if token.lower_ not in WH:
            continue
        before = tokens[place - 1] if place else None
        after = [other.lower_ for other in tokens[place + 1 : place + 2]]
        if token.lower_ in ("when", "where") and AUXILIARIES.isdisjoint(after):
            rank = 1 if place == 0 or after in ([], ["?"]) else 0
        elif before is None or token.lower_ == "what":
            rank = 4 if before is None else 3
        else:
            rank = 2 if before.is_punct or place == 1 or after in ([], ["?"]) else 0
        ranked.append((rank, -place, token))
    if not ranked:
        return None
    rank, _, token = max(ranked, key=lambda row: row[:2])
    is_inverted = any(token.lower_ in AUXILIARIES for token in _after_commas(tokens))
    return token if rank > 1 or not is_inverted else None


def asked_noun(nodes: list[Node], word: Token) -> Node | None:
    """*Who* or *what* itself, or the *city* of *which city*."""
    if WH[word.lower_] not in (Asks.WHO, Asks.WHAT):
        return None
    own = next((node for node in nodes if node.predicate.start_char == word.idx), None)
    if own is not None and not own.above(MODIFIER, PART):
        return own
    later = (node for node in nodes if node.predicate.start_char > word.idx)
    return next((node for node in later if node.pos == "n" and not node.above(PART)), own)


def _after_commas(tokens: list[Token]) -> list[Token]:
    return [after for comma, after in pairwise(tokens) if comma.text == ","]
