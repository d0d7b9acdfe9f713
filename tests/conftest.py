from collections import defaultdict

import pytest
import spacy
from hypothesis import HealthCheck, settings

import spacy_lfis
from spacy_lfis.lexicon.wordnet import WordNetNotFoundError, open_wordnet

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

# Words, lexicographer file, the place of the hypernym in this list, and gloss.
TOY_NOUNS = [
    (["thing"], 3, None, "whatever there is"),
    (["bank"], 14, 0, 'a firm that lends money; "the bank raised its fees"'),
    (["bank", "riverside"], 17, 0, 'the land beside a river; "reeds grew on the bank"'),
    (["river"], 17, 0, "water that flows with fish and boats"),
    (["money"], 21, 0, "cash for a loan or a cheque"),
]


@pytest.fixture(scope="session")
def parser():
    """Plain en_core_web_sm. Shared: add nothing to it."""
    return spacy.load("en_core_web_sm", exclude=["ner"])


@pytest.fixture(scope="session")
def nlp():
    """en_core_web_sm with both components at their defaults. Shared: add nothing to it."""
    pipeline = spacy.load("en_core_web_sm", exclude=["ner"])
    pipeline.add_pipe("logical_form")
    pipeline.add_pipe("information_status")
    return pipeline


@pytest.fixture(scope="session")
def steady():
    """For tests of what is done with labels, which new weights must not change. Shared."""
    pipeline = spacy.load("en_core_web_sm", exclude=["ner"])
    pipeline.add_pipe("logical_form")
    pipeline.add_pipe("information_status", config={"method": "small"})
    return pipeline


@pytest.fixture(scope="session")
def steady_model(steady, tmp_path_factory):
    """The same, for ``--model``."""
    folder = tmp_path_factory.mktemp("steady")
    steady.to_disk(folder)
    return str(folder)


@pytest.fixture(scope="session")
def own():
    """Our own parser with both components. Shared: add nothing to it."""
    return spacy_lfis.load()


@pytest.fixture(scope="session")
def wordnet():
    try:
        return open_wordnet()
    except (ImportError, WordNetNotFoundError) as error:
        pytest.skip(str(error))


@pytest.fixture(scope="session")
def former():
    """en_core_web_sm with forms alone. Shared: add nothing to it."""
    pipeline = spacy.load("en_core_web_sm", exclude=["ner"])
    pipeline.add_pipe("logical_form")
    return pipeline


@pytest.fixture(scope="session")
def write_wordnet():
    """Writes a database of five nouns in WordNet's own file format."""
    pytest.importorskip("nltk")

    def write(folder, version="3.0"):
        folder.mkdir(parents=True)
        header = f"  1 WordNet {version} Copyright by nobody".ljust(119) + "\n"
        data, index = header, defaultdict(list)
        for place, (words, file, above, gloss) in enumerate(TOY_NOUNS):
            offset = f"{120 * (place + 1):08}"
            pointers = "000" if above is None else f"001 @ {120 * (above + 1):08} n 0000"
            names = " ".join(f"{word} {int(file == 17)}" for word in words)
            line = f"{offset} {file:02} n {len(words):02} {names} {pointers} | {gloss}"
            data += line.ljust(119) + "\n"
            for word in words:
                index[word].append(offset)
        for pos in ("noun", "verb", "adj", "adv"):
            for name in (f"data.{pos}", f"index.{pos}"):
                (folder / name).write_text(header)
            (folder / f"{pos}.exc").touch()
        (folder / "data.noun").write_text(data)
        entries = (f"{w} n {len(o)} 0 {len(o)} 0 {' '.join(o)}\n" for w, o in sorted(index.items()))
        (folder / "index.noun").write_text("".join(entries))
        (folder / "cntlist.rev").write_text("thing%1:03:00:: 1 1\n")
        return folder

    return write
