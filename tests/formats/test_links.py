import pytest

from spacy_lfis.doc.links import link_spans


@pytest.mark.parametrize(
    ("text", "phrase", "words"),
    [
        ("It rained. The old dog slept.", "The old dog", "old dog"),
        ("John and the dog ran.", "John and the dog", "and"),
        ("John and the dog ran.", "John", "John"),
        ("John and the dog ran.", "the dog", "dog"),
        ("She painted the garden gate.", "the garden gate", "nn"),
        ("She painted the garden gate.", "garden", "garden"),
        ("She left New York.", "New York", "New_York"),
        ("We met Ana, my sister.", "my sister", "Ana my sister"),
        ("She gave it up.", "it", "it"),
        ("He washed his car.", "his car", "his car"),
        ("He washed his car.", "his", None),
        ("We met a man who sings.", "who", None),
        ("She said that he left.", "he left", "leave"),
    ],
)
def test_a_phrase_finds_its_variable(nlp, text, phrase, words):
    doc = nlp(text)
    forms = doc._.logical_forms
    start = text.index(phrase)
    (link,) = link_spans([doc.char_span(start, start + len(phrase))], forms)
    found = link and [p.name for p in forms[link.sentence].predicates if p.args[0] == link.variable]
    assert found == (words and words.split())
