"""Answers about the scanned papers as a group: themes, comparisons, trends and raters."""
