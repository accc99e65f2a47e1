"""How a long stage tells its caller how far it is."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Called with the stage's label, the steps done and the steps in all (0 if unknown)."""


def no_progress(label: str, done: int, total: int) -> None:
    """Report nothing."""
