import pytest


@pytest.fixture(scope="session")
def nlp(steady):
    return steady
