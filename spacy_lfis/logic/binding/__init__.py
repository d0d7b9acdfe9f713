"""Variables, and which of them fills each slot."""
