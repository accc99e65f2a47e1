"""What the scans say about papers: themes, topics, soundness, and which scan speaks."""
