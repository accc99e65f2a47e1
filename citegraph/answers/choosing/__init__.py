"""Finding the work that a person means, and choosing works by filters."""
