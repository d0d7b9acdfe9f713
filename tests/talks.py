from spacy_lfis.text.labels import find_labels
from spacy_lfis.text.turns import turns_after


def find_turns(text):
    return turns_after(find_labels(text)[0], text)
