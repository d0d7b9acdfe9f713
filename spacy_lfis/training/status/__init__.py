"""Training the status network: what users and the recipe for the bundled weights share."""
