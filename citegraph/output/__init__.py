"""The build's folder: writing it safely, and opening it again."""
