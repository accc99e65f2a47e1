"""Hacker News threads. A scan also lists threads about other papers, which are dropped."""

import re
from typing import Any

from citegraph.model.scans import Description, Thread
from citegraph.reading import limits
from citegraph.reading.values import Keys, text, whole_number

_THREAD = Keys(
    title="",
    url="link",
    hn_id="id",
    story_url="article_url",
    points="score",
    comments="num_comments",
    created_at="created date",
)
_THREADS = Keys(threads="stories hits")
_DECORATION = re.compile(
    r"^(?:show hn|ask hn|paper|arxiv|study) ?:|\[[^][]*\]|\((?:[0-9]{4}|pdf|paper|arxiv)\)"
)
_BREAK = re.compile(r"""[:?|"“”]| [-–—] """)
_SMALL_WORDS = frozenset({"a", "an", "the", "and"})
_GENRES = frozenset({"sok", "position", "survey", "review", "technical report", "editorial"})
_CUT_TITLE_CHARS = 60  # the site cuts titles at 80 characters
_DISTINCTIVE_WORDS = 4


def read_threads(value: Any, paper: Description) -> tuple[Thread, ...]:
    listed = _THREADS.read(value).get("threads") if isinstance(value, dict) else value
    if not isinstance(listed, list):
        return ()
    threads: dict[tuple[str, str, str], Thread] = {}
    for members in (_THREAD.read(item) for item in listed if isinstance(item, dict)):
        thread = _thread(members)
        links = f"{thread.title} {thread.url} {text(members.get('story_url'))}"
        if _holds_id(links, paper) or _same_title(thread.title, paper.title):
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


def _holds_id(links: str, paper: Description) -> bool:
    arxiv = re.search(r"[0-9]{4}\.[0-9]{4,5}", paper.arxiv_id)
    if arxiv and arxiv[0] in re.findall(r"(?<![0-9])[0-9]{4}\.[0-9]+", links):
        return True
    doi = paper.doi.lower().partition("10.")[2]
    return "/" in doi and any(word.endswith(f"10.{doi}") for word in links.lower().split())


def _same_title(posted: str, title: str) -> bool:
    posted, title = _DECORATION.sub(" ", posted.casefold()), title.casefold()
    said, whole = _words(posted), _words(title)
    if not said:
        return False
    if said.replace(" ", "") == whole.replace(" ", ""):
        return True
    if len(posted) >= _CUT_TITLE_CHARS and whole.startswith(said):
        return True
    lead, *rest = map(_words, _BREAK.split(title))
    if said == lead:
        return lead not in _GENRES
    quoted = whole in map(_words, _BREAK.split(posted)) and _is_distinctive(whole)
    return quoted or (said in rest and _is_distinctive(said))


def _is_distinctive(words: str) -> bool:
    return len(words.split()) >= _DISTINCTIVE_WORDS


def _words(title: str) -> str:
    """The site's editors drop articles and shorten "large language models"."""
    words = (word.removesuffix("s") for word in re.findall(r"[^\W_]+", title))
    kept = " ".join(word for word in words if word and word not in _SMALL_WORDS)
    return kept.replace("large language model", "llm")
