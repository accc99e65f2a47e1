"""Answers about works: rankings, lists, profiles, paths and sub-fields."""
