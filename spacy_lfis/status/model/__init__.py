"""The status network: its features, stages and weights. It runs on NumPy."""
