"""The base of every group of settings."""

import msgspec


class Section(msgspec.Struct, frozen=True):
    """Each field has a default and a `Meta(description=...)`, which becomes its comment."""
