import pytest


@pytest.fixture(scope="session")
def annotate(parser):
    """Parses a text, unless given a Doc, and runs a component with the given settings on it."""
    components = {}

    def run(text, **config):
        key = tuple(sorted(config.items()))
        if key not in components:
            components[key] = parser.create_pipe("information_status", config=config)
        return components[key](parser(text) if isinstance(text, str) else text)

    return run


@pytest.fixture(scope="session")
def summary():
    """Everything that the component said about a Doc, as plain values."""

    def read(doc, key="information_status"):
        return [
            (
                span.text,
                span.label_,
                status.label,
                status.subtype,
                status.probabilities,
                status.link_confidence,
                [(part.start_char, part.text) for part in status.antecedents],
                status.chain,
                status.reason,
                status.np_type,
                status.determiner,
                status.role,
            )
            for span in doc.spans[key]
            for status in [span._.status]
        ]

    return read
