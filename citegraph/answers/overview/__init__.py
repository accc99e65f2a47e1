"""Answers about a build as a whole: what it read, and how much of that was checked."""
