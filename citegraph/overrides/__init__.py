"""The user's corrections: reading and writing their file, and applying them."""
