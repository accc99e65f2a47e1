"""The explorer: one HTML file that opens from disk and uses no network."""

from citegraph.explorer.page import write_page

__all__ = ["write_page"]
