"""Whether a registry's entry is the work that a scan described."""

from citegraph.identity.titles import title_key
from citegraph.model.evidence import RegistryEntry
from citegraph.model.scans import Description


def confirms(description: Description, entry: RegistryEntry) -> bool:
    """The entry of a supplied id is plainly the described work, so no title search is needed."""
    return not title_key(description.title) or accepts(description, entry)


def accepts(description: Description, entry: RegistryEntry) -> bool:
    """The matcher accepts this search hit as the described work."""
    key = title_key(description.title)
    return bool(key) and key in map(title_key, (entry.title, *entry.earlier_titles))
