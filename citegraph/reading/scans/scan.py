"""Whether a JSON value is a scan, and the scan that it holds."""

import re
from enum import Enum, auto
from sys import intern
from typing import Any

from citegraph.model.base import Severity
from citegraph.model.scans import Description, Engagement, Scan, Thread
from citegraph.reading import limits
from citegraph.reading.scans import lenient
from citegraph.reading.scans.calibrations import SIGNS_OF_CALIBRATION
from citegraph.reading.scans.checklist import read_checklist, read_type_checklist
from citegraph.reading.scans.declarations import FACTOR, PARTS, SCAN, THREAD, THREADS, WORK
from citegraph.reading.scans.descriptions import read_description, work_members
from citegraph.reading.scans.entries import read_claims, read_flags, read_references
from citegraph.reading.scans.remarks import says_nothing
from citegraph.reading.scans.unread import find_unread, note_unread
from citegraph.reading.scans.values import (
    Note,
    Trail,
    UnusableError,
    ignored,
    is_blank,
    is_number,
    keyword,
    shown,
    snake_case,
    squash,
    text,
    truth,
    whole_number,
)
from citegraph.text.ids import mentions_id
from citegraph.text.titles import headline_names_title

_PROPER_PARTS = frozenset(map(squash, PARTS))
_LISTS = (*PARTS, "type_checklist", "claims")
# What lies under these is the scan's own appraisal, and not that of an earlier scan or rater.
_SECTIONS = frozenset({"analysis", "appraisal", "assessment", "evaluation", "review", "results"})
_SIGNS_OF_SCHEMA_OR_OUTPUT = frozenset({"properties", "formatversion", "generator"})
# Russian or Chinese in an old encoding comes out as runs of accented letters, as in "Îöåíêà".
_GARBLED = re.compile(r"[¡-ÿ]{4}")


class Shape(Enum):
    SCAN = auto()  # by its proper keys, though it may turn out to be broken
    LOOSE = auto()  # like a scan, but with other keys or with no `paper`
    OTHER = auto()  # a known kind of record that is no scan
    UNKNOWN = auto()


def shape_of(value: Any) -> Shape:
    if not isinstance(value, dict):
        return Shape.UNKNOWN
    members = {squash(key): member for key, member in value.items()}
    if "applicability" in members and is_blank(members.get("checklist")):
        return Shape.OTHER
    # A summary of scans has the same keys, with numbers.
    parts = [key for key in _PROPER_PARTS & members.keys() if not is_number(members[key])]
    has_paper = isinstance(members.get("paper"), dict)
    if parts and has_paper:
        return Shape.SCAN
    if members.keys() & SIGNS_OF_CALIBRATION:
        return Shape.OTHER
    lists = [key for key in ("citedpapers", "redflags") if isinstance(members.get(key), list)]
    if len(lists) == 2:
        return Shape.LOOSE
    if members.keys() & _SIGNS_OF_SCHEMA_OR_OUTPUT and not has_paper:
        return Shape.OTHER
    paper = lenient.embedded(SCAN.read(value).get("paper"))
    if isinstance(paper, dict) and "title" in WORK.read(paper):
        is_loose = any(find_unread(WORK.unread(paper) | _without(value, "paper")))
    else:
        is_loose = any(members[key] or paper or _title(value) for key in lists)
    return Shape.LOOSE if is_loose else Shape.UNKNOWN


def _without(value: dict[str, Any], key: str) -> dict[str, Any]:
    return {name: member for name, member in value.items() if SCAN.meaning(name) != key}


def _title(value: dict[str, Any]) -> Any:
    """The title of a scan that gives its paper's fields beside its lists."""
    return next((value[key] for key in value if squash(key) in ("title", "papertitle")), None)


def _find_members(
    value: dict[str, Any], notes: list[Note]
) -> tuple[dict[str, Any], dict[str, Trail]]:
    """The scan's members by their proper keys, and where each stands. The rest is noted."""
    value = {k: v for k, v in value.items() if k in SCAN.declared or not _is_list_count(k, v)}
    names = SCAN.written_names(value)
    members = {key: value[name] for key, name in names.items()}
    trails: dict[str, Trail] = {key: (name,) for key, name in names.items()}
    paper = members["paper"] = lenient.embedded(members.get("paper"))
    unread = SCAN.unread(value)
    if _title(value) and not (isinstance(paper, dict) and "title" in WORK.read(paper)):
        members["paper"] = unread | (paper if isinstance(paper, dict) else {})
    others: dict[Trail, dict[str, Any]] = {(): unread}
    if isinstance(paper, dict):
        others[trails["paper"]] = WORK.unread(paper)
    for name in [name for name in unread if squash(name) in _SECTIONS]:
        if isinstance(unread[name], dict):
            others[name,] = dict(unread.pop(name))
    for trail, section in others.items():
        for key, name in SCAN.written_names(section).items() if trail else ():
            if key in _LISTS and is_blank(members.get(key)) and not is_number(section[name]):
                members[key], trails[key] = section.pop(name), (*trail, name)
    has = [key for key in _LISTS if not is_blank(members.get(key))]
    for trail, section in others.items():
        note_unread(section, trail, notes, has=has)
    return members, trails


def _is_list_count(name: str, value: Any) -> bool:
    """`"citations": 120` tells how often the paper is cited."""
    is_numeric = is_number(value) or (isinstance(value, str) and value.isdigit())
    return is_numeric and SCAN.meaning(name) in PARTS


def read_scan(value: Any, default_version: int, notes: list[Note]) -> Scan:
    """The scan, as yet with no id and no file. Raises UnusableError if there is none."""
    if not isinstance(value, dict):
        raise UnusableError((), f"{shown(value)} is not a scan", "not-a-scan")
    members, trails = _find_members(value, notes)
    get = members.get
    paper = _paper(get("paper"), notes)
    if members.keys().isdisjoint(PARTS):
        trail = next((note.trail for note in notes if note.kind == "unread"), ())
        raise UnusableError(
            trail, "a scan needs cited_papers, red_flags or checklist", "not-a-scan"
        )
    paper_type = _tag(get("paper_type"))
    flag_notes: list[Note] = []
    flags = read_flags(get("red_flags"), trails.get("red_flags", ()), flag_notes)
    lost_flags = any(note.severity is Severity.ERROR for note in flag_notes)
    notes += flag_notes
    references = read_references(get("cited_papers"), trails.get("cited_papers", ()), notes)
    claims = read_claims(get("claims"), trails.get("claims", ()), notes)
    unread: list[Note] = []
    answers = (
        *read_checklist(get("checklist"), unread, trails.get("checklist", ())),
        *read_type_checklist(get("type_checklist"), paper_type, unread),
    )
    notes += unread
    rater = keyword(get("rater"))
    scan = Scan(
        id="",
        file="",
        paper=paper,
        version=_version(get("scan_version"), notes) or default_version,
        paper_type=paper_type,
        references=references,
        flags=flags,
        claims=claims,
        answers=answers,
        methods=_methods(get("methodology_tags")),
        key_findings=text(get("key_findings")),
        engagement=_engagement(get("engagement_factors"), notes),
        lacks_flags=not flags and (lost_flags or says_nothing(get("red_flags"))),
        threads=_read_threads(get("hn_data"), paper),
        rater=intern(rater),
        consensus=rater == "consensus" or _is_set("consensus", members, notes),
        second_rating=_is_set("second_rating", members, notes),
        unread_answers=len(unread),
    )
    _note_garbled_letters(scan, notes)
    return scan


def _note_garbled_letters(scan: Scan, notes: list[Note]) -> None:
    works = (scan.paper, *(reference.cited for reference in scan.references))
    lines = (line for work in works for line in (work.title, *work.authors) if not line.isascii())
    if garbled := next(filter(_GARBLED.search, lines), None):
        cause = f"the letters of {shown(garbled)} look wrong; save the file as UTF-8"
        notes.append(Note((), "encoding", cause, Severity.NOTICE))


def _paper(value: Any, notes: list[Note]) -> Description:
    if value is None:
        raise UnusableError((), "a scan needs a `paper` with a title", "not-a-scan")
    if isinstance(value, list) and len(value) == 1:
        value = value[0]
    members = work_members(value) if isinstance(value, dict) else {}
    paper = read_description({"title": value} if type(value) is str else members, ("paper",), notes)
    if not paper.title:
        raise UnusableError(("paper",), "the paper has no title", "not-a-scan")
    return paper


def _version(value: Any, notes: list[Note]) -> int | None:
    if is_blank(value):
        return None
    version = whole_number(value)
    if version is None:
        version = whole_number(keyword(value).partition(".")[0])
    if version is None:
        notes.append(ignored(("scan_version",), f"{shown(value)} is not a version"))
    return version


def _is_set(key: str, members: dict[str, Any], notes: list[Note]) -> bool:
    try:
        return bool(truth(members.get(key)))
    except ValueError as error:
        notes.append(ignored((key,), str(error)))
        return False


def _tag(value: Any) -> str:
    return intern(keyword(value).replace("_", "-").replace(" ", "-"))


def _methods(value: Any) -> tuple[str, ...]:
    if isinstance(value, dict):
        value = [
            tag
            for tag, applies in value.items()
            if applies and keyword(applies) not in ("no", "false")
        ]
    tags = (_tag(tag) for tag in re.split("[,;|]", text(value)))
    return tuple(dict.fromkeys(filter(None, tags)))


def _engagement(value: Any, notes: list[Note]) -> tuple[Engagement, ...]:
    if not isinstance(value, dict):
        if not is_blank(value):
            notes.append(ignored(("engagement_factors",), f"{shown(value)} is not a set of scores"))
        return ()
    factors = []
    for name, item in value.items():
        members = FACTOR.read(item) if isinstance(item, dict) else {"score": item}
        written = members.get("score")
        if (score := whole_number(written)) is not None:
            factors.append(Engagement(snake_case(name), score, text(members.get("justification"))))
        elif not is_blank(written):
            notes.append(ignored(("engagement_factors", name), f"{shown(written)} is not a score"))
    return tuple(factors)


# --------------------------------------------------------------------------------------------------
# Hacker News threads. A scan also lists threads about other papers, which are dropped.

_DECORATION = re.compile(
    r"^(?:show hn|ask hn|paper|arxiv|study) ?:|\[[^][]*\]|\((?:[0-9]{4}|pdf|paper|arxiv)\)"
)
_CUT_TITLE_CHARS = 60  # the site cuts titles at 80 characters


def _read_threads(value: Any, paper: Description) -> tuple[Thread, ...]:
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
