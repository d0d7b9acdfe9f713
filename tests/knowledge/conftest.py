from dataclasses import replace

import pytest

from spacy_lfis.doc.revision import current_marks
from spacy_lfis.doc.status_storage import write_marks


@pytest.fixture(scope="session")
def linked(own):
    """A Doc with only the links given, as (mention, antecedent, probability).

    A mention is named by its words, and is the last with those words before its own anaphor.
    """

    def annotate(text, *links, types=None):
        doc = own(text)
        marks = [
            replace(mark, label="new", subtype=None, chain=mark.start * 1000 + mark.end)
            for mark in current_marks(doc)
        ]
        marks = [replace(m, antecedents=(), relation=None, link_confidence=None) for m in marks]
        words = [text[mark.start : mark.end] for mark in marks]
        for place, phrase in enumerate(words):
            if phrase in (types or {}):
                marks[place] = replace(marks[place], entity_type=types[phrase])
        for later, earlier, probability in links:
            place = len(words) - 1 - words[::-1].index(later)
            names = [earlier] if isinstance(earlier, str) else earlier
            sources = [marks[words.index(name)] for name in names]
            marks[place] = replace(
                marks[place],
                label="old",
                chain=sources[0].chain if len(sources) == 1 else marks[place].chain,
                antecedents=tuple(source.extent for source in sources),
                link_confidence=probability,
            )
        write_marks(doc, marks)
        return doc

    return annotate
