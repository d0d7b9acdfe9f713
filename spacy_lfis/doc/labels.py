"""The labels, and the names under which a Doc holds them."""

OLD, MEDIATED, NEW = LABELS = ("old", "mediated", "new")
RELATIONS = ("part", "situation", "event", "set", "comparison")
GUM_SUBTYPES = frozenset({"act", "inact", "com", "inf", "aggr"})
METHODS = ("model", "small", "rules")
SCHEMES = ("nissim", "gum")
SPANS_KEY = "information_status"
NON_REFERENTIAL_KEY = "non_referential"
SPLIT_HOLDER = "holds split antecedents"
"""The reason in the record of a stretch that is no NP, but covers a plural's antecedents."""
