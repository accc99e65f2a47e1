"""A work in CSL-JSON, as doi.org passes it on, or in Crossref's close variant of it."""

import re
from itertools import takewhile

from msgspec import Struct, field
from msgspec.structs import replace

from citegraph.model.evidence import Notice, RegistryEntry, Retraction
from citegraph.resolve import entries
from citegraph.text.ids import parse_doi
from citegraph.text.stamps import take_stamp

_Texts = str | list[str | None] | None
_SAME_WORK = ("is-preprint-of", "has-preprint", "is-identical-to", "is-same-as")
_NOTICE = re.compile(
    r"(?:(?:notice|statement) of )?(retraction|withdrawal)(?: not(?:e|ice)| statement)?"
    r"(?:$|(?: to| for| of)?(?: ?[:.] ?| [-–—] | (?=[\"“‘])))",
    re.IGNORECASE,
)
_QUOTED = re.compile(r"[\"“‘](.+)[\"”’]")
_UPDATES = {
    "retraction": Retraction.RETRACTED,
    "withdrawal": Retraction.WITHDRAWN,
    "removal": Retraction.WITHDRAWN,
    "partial_retraction": Retraction.PARTIAL,
    "expression_of_concern": Retraction.CONCERN,
}


class _CslAuthor(Struct):
    given: str | None = None
    family: str | None = None
    name: str | None = None
    literal: str | None = None


class _CslDate(Struct, rename="kebab"):
    date_parts: list[list[object]] | None = None


class _CslUpdate(Struct):
    type: str | None = None
    doi: str | None = field(default=None, name="DOI")
    updated: _CslDate | None = None

    @property
    def retraction(self) -> Retraction | None:
        return _UPDATES.get(re.sub("[ -]", "_", (self.type or "").lower()))


class _CslLink(Struct):
    id: str | None = None


class CslItem(Struct, rename="kebab"):
    doi: str = field(name="DOI")
    title: _Texts = None
    subtitle: _Texts = None
    container_title: _Texts = None
    author: list[_CslAuthor] | None = None
    issued: _CslDate | None = None
    abstract: str | None = None
    updated_by: list[_CslUpdate] | None = None
    update_to: list[_CslUpdate] | None = None
    relation: dict[str, list[_CslLink] | _CslLink] | list[object] | None = None


def entry_of(item: CslItem, source: str) -> RegistryEntry:
    title, subtitle = _first(item.title), _first(item.subtitle)
    doi = item.doi.lower()
    marks = _marks_on(doi, item)  # some publishers overwrite a work with its notice
    # Some notices are titled as if they were stamped, and some are listed as updated by their work.
    if not (_is_notice(item) and _NOTICE.match(title)):
        marks += (
            (update.retraction, _notice(update.doi, update.updated))
            for update in item.updated_by or ()
            if update.retraction
        )
    # A notice may quote the work's title with its stamp: "Retraction Note: Otters (Retracted)".
    title, stamp = (title, "") if _NOTICE.match(title) else take_stamp(title)
    if stamp and _is_notice(item):
        # Under the bare title, a search would take the notice for the work.
        title = f"Retraction notice: {title}"
    elif stamp:
        marks.append((Retraction(stamp), None))
    retraction, notice = entries.gravest(marks)
    # People cite such a work with and without its subtitle.
    split = bool(title) and subtitle.lower() not in title.lower()
    parts = item.issued.date_parts if item.issued else None
    return RegistryEntry(
        source=source,
        title=f"{title.rstrip(':')}: {subtitle}" if split else title,
        earlier_titles=(title,) if split else (),
        authors=entries.names_of(
            author.name or author.literal or entries.full_name(author.given, author.family)
            for author in item.author or ()
        ),
        year=entries.year_of(parts[0][:1]) if parts else None,
        venue=_first(item.container_title),
        doi=doi,
        related_dois=_related(item),
        abstract=entries.abstract_of(item.abstract),
        retraction=retraction,
        notice=notice,
    )


def _is_notice(item: CslItem) -> bool:
    """Whether it announces the retraction of other works, and has not taken a work's place."""
    subjects = {(update.doi or "").lower() for update in item.update_to or () if update.retraction}
    if not subjects or item.doi.lower() in subjects:
        return False
    # A stamped work and its notice sometimes each list the other as updated.
    is_updated = any(u.retraction and u.retraction.is_whole for u in item.updated_by or ())
    return not (is_updated and take_stamp(_first(item.title))[1])


def found_as(item: CslItem, source: str, doi: str) -> RegistryEntry:
    """The entry for a DOI, which may have led to another: its alias, or its retraction notice.

    A notice's details are not the work's. What it calls the work is kept as an earlier title.
    """
    entry = entry_of(item, source)
    if doi == entry.doi:
        return entry
    marks, heading = _marks_on(doi, item), _NOTICE.match(entry.title)
    if heading and not item.update_to:
        marks.append((_UPDATES[heading[1].lower()], _notice(item.doi, item.issued)))
    elif heading:
        marks += _marks_on("", item)
    retraction, notice = entries.gravest(marks)
    if retraction:
        rest = entry.title[heading.end() if heading else 0 :]
        name = quoted[1] if (quoted := _QUOTED.match(rest)) else rest
        names = (name,) if name else ()
        return RegistryEntry(
            source, "", doi=doi, earlier_titles=names, retraction=retraction, notice=notice
        )
    if doi in entry.related_dois:
        return entry
    return replace(entry, related_dois=(doi, *entry.related_dois))


def _marks_on(doi: str, notice: CslItem) -> list[entries.Mark]:
    """What the item announces of the work with this DOI, or with an empty one of any work."""
    return [
        (update.retraction, _notice(notice.doi, update.updated or notice.issued))
        for update in notice.update_to or ()
        if update.retraction and doi in ("", (update.doi or "").lower())
    ]


def _notice(doi: str | None, date: _CslDate | None) -> Notice | None:
    parts = date.date_parts[0] if date and date.date_parts else []
    numbers = takewhile(re.compile("[0-9]{1,4}").fullmatch, map(str, parts[:3]))
    notice = Notice("-".join(number.zfill(2) for number in numbers), parse_doi(doi or "") or "")
    return notice if notice.date or notice.doi else None


def _first(texts: _Texts) -> str:
    return entries.text_of(next(iter(texts), None) if isinstance(texts, list) else texts)


def _related(item: CslItem) -> tuple[str, ...]:
    relations = item.relation if isinstance(item.relation, dict) else {}
    groups = [relations.get(kind, []) for kind in _SAME_WORK]
    links = [link for group in groups for link in (group if isinstance(group, list) else [group])]
    return tuple(sorted({doi for link in links if (doi := parse_doi(link.id or ""))}))
