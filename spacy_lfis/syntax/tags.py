"""Penn tags for pipelines that give universal ones only, and the other way round."""

from spacy.tokens import Token

_UNIVERSAL_TO_PENN = {
    "ADJ": "JJ", "ADP": "IN", "ADV": "RB", "CCONJ": "CC", "DET": "DT", "INTJ": "UH", "NUM": "CD",
    "PART": "RP", "PRON": "PRP", "PUNCT": ".", "SCONJ": "IN", "SPACE": "_SP", "SYM": "SYM",
}  # fmt: skip
_CLOSED_WORDS = {
    word: tag
    for tag, words in {
        "MD": "can ca could may might must shall should will wo would 'll",
        "PRP$": "my your its our their",
        "WP": "who whom what whoever whatever",
        "WP$": "whose",
        "WDT": "which",
        "WRB": "when where why how whenever wherever",
        "RB": "not n't",
    }.items()
    for word in words.split()
}
_PENN_TO_UNIVERSAL = {
    tag: pos
    for pos, tags in {
        "ADJ": "JJ JJR JJS AFX",
        "ADP": "IN RP",
        "ADV": "RB RBR RBS WRB",
        "AUX": "MD",
        "CCONJ": "CC",
        "DET": "DT PDT WDT",
        "INTJ": "UH",
        "NOUN": "NN NNS",
        "NUM": "CD",
        "PART": "POS TO",
        "PRON": "PRP PRP$ WP WP$ EX",
        "PROPN": "NNP NNPS",
        "PUNCT": ". , : `` '' -LRB- -RRB- HYPH NFP",
        "SYM": "$ SYM",
        "VERB": "VB VBD VBG VBN VBP VBZ",
        "X": "ADD FW GW LS XX",
    }.items()
    for tag in tags.split()
}

PENN_TAGS = frozenset([*_PENN_TO_UNIVERSAL, "_SP"])


def universal_tag(penn: str) -> str:
    """The universal tag of a Penn tag: ``NNS`` gives ``NOUN``."""
    return _PENN_TO_UNIVERSAL.get(penn, "X")


def penn_tag(token: Token) -> str:
    """The nearest Penn tag, from the universal tag, the features and the word's ending."""
    pos, word = token.pos_ or token.tag_, token.lower_
    if token.is_currency:
        return "$"
    if pos in ("NOUN", "PROPN"):
        plural = "Number=Plur" in token.morph or (
            pos == "NOUN" and not token.morph and word.endswith("s") and not word.endswith("ss")
        )
        return ("NN" if pos == "NOUN" else "NNP") + ("S" if plural else "")
    if word in _CLOSED_WORDS and pos != "VERB":
        return _CLOSED_WORDS[word]
    if pos in ("VERB", "AUX"):
        return _verb_tag(token)
    if pos in ("ADJ", "ADV") and token.lemma_.lower() not in ("", word):
        return _UNIVERSAL_TO_PENN[pos] + ("S" if word.endswith("st") else "R")
    if pos == "PART":
        return "TO" if word == "to" else "POS"
    if pos == "PRON" and token.dep_ in ("nmod:poss", "poss"):
        return "PRP$"
    if pos == "PRON" and word == "there":
        return "EX"
    return _UNIVERSAL_TO_PENN.get(pos, "XX")


def _verb_tag(token: Token) -> str:
    word, features = token.lower_, token.morph
    if word.endswith("ing") and token.lemma_ != word:
        return "VBG"
    helpers = {child.lower_ for child in token.children if child.dep_.startswith("aux")}
    if "VerbForm=Inf" in features or "Mood=Imp" in features:
        return "VB"
    if "VerbForm=Part" in features:
        return "VBN"
    if "Tense=Past" in features or word in ("was", "were", "had", "did"):
        return "VBD"
    if word.endswith("s") and not word.endswith("ss"):
        return "VBZ"
    if word.endswith("ed") or token.lemma_ not in ("", word, "be"):
        return "VBN" if helpers or token.dep_ in ("acl", "amod") else "VBD"
    has_subject = any("subj" in child.dep_ for child in token.children)
    return "VBP" if (has_subject and not helpers) or token.dep_ in ("aux", "cop") else "VB"
