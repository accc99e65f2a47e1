"""Appraising papers with the user's own model. No other package calls a model."""
