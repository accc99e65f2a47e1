"""A citation graph of appraised papers."""
