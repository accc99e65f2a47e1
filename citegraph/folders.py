"""Where citegraph keeps what it can fetch or derive again."""

from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path:
    """The user's cache folder for citegraph. It may not exist yet, or be writable."""
    return user_cache_path("citegraph", appauthor=False)
