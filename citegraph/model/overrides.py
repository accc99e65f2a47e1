"""The user's corrections, as the overrides file spells them."""

from typing import Literal

from citegraph.model.base import Decision, Record
from citegraph.model.evidence import Retraction

# What each action needs beside itself, and what else it takes.
_NEEDS = {
    "same": (),
    "different": (),
    "set": (),
    "sort": ("paper", "theme"),
    "cite": ("paper", "role"),
    "strike": ("paper", "by", "why"),
    "correct": ("paper", "answer", "by", "why"),
    "clear": ("paper", "by", "why"),
    "exclude": ("by", "why"),
}
_SETTABLE = ("arxiv_id", "doi", "title", "topics")
_OPTIONAL = {"set": _SETTABLE, "sort": ("detail",), "strike": ("detail",)}
_DETAILS = (*_SETTABLE, "paper", "theme", "answer", "role", "detail")


class Selector(Record, frozen=True):
    """References or papers as written. Each field that is given must fit; `""` means absent."""

    title: str | None = None
    arxiv_id: str | None = None
    doi: str | None = None
    author: str | None = None
    year: int | None = None
    venue: str | None = None
    scan: str | None = None
    position: int | None = None

    def __post_init__(self) -> None:
        if not (self.title or self.arxiv_id or self.doi or self.scan):
            raise ValueError("give a title, arxiv_id, doi or scan")


Target = str | Selector
"""Plain text is a title as written, an id, or a scan's id or file."""


class Override(Record, frozen=True):
    """One action with its details. `detail` tells apart a paper's flags that share a label."""

    same: tuple[Target, ...] | None = None
    different: tuple[Target, ...] | None = None
    set: Target | None = None
    sort: str | None = None
    strike: str | None = None
    correct: str | None = None
    exclude: Target | None = None
    arxiv_id: str | None = None
    doi: str | None = None
    title: str | None = None
    topics: tuple[str, ...] | None = None
    paper: Target | None = None
    theme: str | None = None
    answer: Literal["yes", "no", "partial", "true", "false", "n/a", "na"] | None = None
    by: str = ""
    why: str = ""
    cite: Target | None = None
    role: str | None = None
    clear: Retraction | None = None
    detail: str | None = None

    def __post_init__(self) -> None:
        actions = [name for name in _NEEDS if getattr(self, name) is not None]
        if len(actions) != 1:
            raise ValueError(f"each entry takes exactly one of {', '.join(_NEEDS)}")
        [action] = actions
        needs = (*_NEEDS[action], *(("by", "why") if self.topics is not None else ()))
        takes = (*_NEEDS[action], *_OPTIONAL.get(action, ()))
        given = [name for name in _DETAILS if getattr(self, name) is not None]
        if stray := [name for name in given if name not in takes]:
            raise ValueError(f"`{action}` does not take `{stray[0]}`")
        if missing := [name for name in needs if not getattr(self, name)]:
            raise ValueError(f"`{action}` also needs `{'`, `'.join(missing)}`")
        if action == "set" and not given:
            raise ValueError(f"`set` needs one of {', '.join(_SETTABLE)}")
        if action in ("same", "different") and len(getattr(self, action)) < 2:
            raise ValueError(f"`{action}` needs a list of at least two references")

    @property
    def decision(self) -> Decision:
        return Decision(self.by, self.why)


class Entry(Record, frozen=True):
    """An override, and the line of the file where it starts."""

    line: int
    override: Override
