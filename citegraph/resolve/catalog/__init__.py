"""Local copies of the arXiv metadata snapshot, indexed once and then searched on disk."""
