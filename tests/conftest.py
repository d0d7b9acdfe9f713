import pytest
import spacy
from hypothesis import HealthCheck, settings

import spacy_lfis

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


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
def own():
    """Our own parser with both components. Shared: add nothing to it."""
    return spacy_lfis.load()
