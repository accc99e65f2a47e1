"""Answers to a reviewer's questions, read from a stored corpus."""
