"""Hacker News threads. A scan also lists threads about other papers, which are dropped."""

import re
from typing import Any

from citegraph.model.scans import Description, Thread
from citegraph.reading import limits
from citegraph.reading.scans.declarations import THREAD, THREADS
from citegraph.reading.scans.values import text, whole_number
from citegraph.text.ids import mentions_id
from citegraph.text.titles import headline_names_title

_DECORATION = re.compile(
    r"^(?:show hn|ask hn|paper|arxiv|study) ?:|\[[^][]*\]|\((?:[0-9]{4}|pdf|paper|arxiv)\)"
)
_CUT_TITLE_CHARS = 60  # the site cuts titles at 80 characters


def read_threads(value: Any, paper: Description) -> tuple[Thread, ...]:
    listed = THREADS.read(value).get("threads") if isinstance(value, dict) else value
    if not isinstance(listed, list):
        return ()
    threads: dict[tuple[str, str, str], Thread] = {}
    for members in (THREAD.read(item) for item in listed if isinstance(item, dict)):
        thread = _thread(members)
        links = f"{thread.title} {thread.url} {text(members.get('story_url'))}"
        if mentions_id(links, paper.arxiv_id, paper.doi) or _same_title(thread.title, paper.title):
            threads.setdefault((thread.title, thread.url, thread.created), thread)
    return tuple(threads.values())


def _thread(members: dict[str, Any]) -> Thread:
    number = whole_number(members.get("hn_id"))
    return Thread(
        text(members.get("title"))[: limits.TITLE_CHARS],
        text(members.get("url"))
        or (f"https://news.ycombinator.com/item?id={number}" if number else ""),
        whole_number(members.get("points")) or 0,
        whole_number(members.get("comments")) or 0,
        text(members.get("created_at")),
    )


def _same_title(posted: str, title: str) -> bool:
    headline = _DECORATION.sub(" ", posted.casefold())
    return headline_names_title(headline, title, may_be_cut=len(headline) >= _CUT_TITLE_CHARS)
