"""Asking the registries: in batches, side by side, within their limits and the time budget."""
