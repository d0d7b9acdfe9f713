"""What the viewer's codes mean, in words."""

LABELS = {
    "old": "already known",
    "mediated": "inferable",
    "new": "not inferable",
    "non-referential": "refers to nothing",
}
NISSIM_SUBTYPES = {
    "old/ident": "the same entity as an earlier phrase",
    "old/event": "refers to what an earlier clause said",
    "old/general": "a participant in the talk",
    "old/generic": "a pronoun for people in general",
    "old/ident_generic": "the same generic pronoun again",
    "old/relative": "a relative pronoun",
    "mediated/general": "generally known",
    "mediated/bridging": "inferable from something said earlier",
    "mediated/set": "a member or part of a known set",
    "mediated/poss": "its possessor is known",
    "mediated/aggregation": "a coordination with a known member",
    "mediated/bound": "a pronoun that depends on a quantifier",
    "mediated/func_value": "a value on a scale that was just named",
}
GUM_SUBTYPES = {
    "old/act": "mentioned, and taken to be still in mind",
    "old/inact": "mentioned, but taken to be no longer in mind",
    "mediated/com": "known from the situation or the world",
    "mediated/inf": "inferable from an anchor",
    "mediated/aggr": "a group of earlier entities",
}
RELATIONS = {
    "part": "a part of",
    "situation": "goes with",
    "event": "comes of",
    "set": "in one set with",
    "comparison": "compared with",
}
MARKS = {
    "negated": "said not to happen or hold; “never” or “nobody” is that same negation",
    "modal": "depends on a modal such as “may” or “must”",
    "questioned": "asked about, not stated",
    "ordered": "asked for, not stated",
    "reported": "someone says or thinks so; the sentence itself does not",
    "not asserted": "left open, as under “if”, “want” or “perhaps”",
}
SCHEMES = {
    "nissim": "the scheme of Nissim et al. (2004)",
    "gum": "GUM’s scheme",
    "labels": "Nissim’s three labels, with no subtypes",
}
