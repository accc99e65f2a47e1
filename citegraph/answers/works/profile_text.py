"""A profile in words, as sections that a terminal or a CSV can hold."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from citegraph.answers.overview.retractions import describe_retraction
from citegraph.answers.sections import Fact, FactSection, decided
from citegraph.answers.verdicts import spell_verdict
from citegraph.answers.wording import marked_title
from citegraph.answers.works.appraisal_text import appraisal_sections, exclusion_section
from citegraph.answers.works.profile import (
    FilePlace,
    Link,
    Neighbour,
    OpenDoubt,
    Profile,
    SounderPaper,
    WrittenAs,
)
from citegraph.model.appraisal import RELIANCE, WorkTopics
from citegraph.model.bibliographies import Bibliography
from citegraph.model.credits import SEMANTIC_SCHOLAR, SEMANTIC_SCHOLAR_CREDIT
from citegraph.model.identity import AuthorsFrom, Status, Work
from citegraph.text.english import counted
from citegraph.text.ids import arxiv_url, doi_url

_MOST_ENTRIES = 12
_MOST_AUTHORS = 8
_MOST_SOURCES = 2
_DOUBTFUL_SUPPORT = ("weak", "unsupported")
_ROLE_HEADINGS = {
    "uses": "those that use it",
    "extends": "those that extend it",
    "disputes": "those that dispute it",
    "compares": "those that compare with it",
    "background": "as background",
    "": "for a reason unknown",
}
_STATUS = {
    Status.VERIFIED: "verified: its id was checked against {source}",
    Status.FOUND_BY_TITLE: "found by title in {source}",
    Status.NOT_FOUND: "not found in any registry",
    Status.AMBIGUOUS: "ambiguous: several records fit, or its id has another title",
    Status.NOT_ASKED: "not yet looked up; ids are as they were written",
}


def profile_sections(profile: Profile, *, full: bool = False) -> list[FactSection]:
    """The sections that have something to say. `full` shortens none, and adds every answer."""
    sections = [FactSection(marked_title(profile.work), list(_facts(profile, full)))]
    if profile.appraisal:
        sections += appraisal_sections(profile.appraisal, full)
    sections += [exclusion_section(exclusion, full) for exclusion in profile.exclusions]
    lists = [
        FactSection("Sounder related papers", list(map(_sounder, profile.sounder))),
        FactSection("Listed by a scan, but not in the bibliography", list(_absent(profile))),
        *_citers_by_role(profile, full),
        FactSection(
            f"Cites {counted(len(profile.cites), 'work')}", _links(profile.cites, full, full)
        ),
        FactSection("Cited together with", _neighbours(profile.cited_with, "paper")),
        FactSection("Cites the same works as", _neighbours(profile.shares_references_with, "work")),
        FactSection("Written as", _spellings(profile.mentions, full)),
        FactSection("To check with `citegraph review`", _doubts(profile.doubts)),
    ]
    sections += lists if full else map(_shortened, lists)
    return [section for section in sections if section.entries]


def _shortened(section: FactSection) -> FactSection:
    hidden = len(section.entries) - _MOST_ENTRIES
    if hidden <= 1:
        return section
    rest = Fact("", f"... and {hidden:,} more, which --full lists.")
    return section._replace(entries=[*section.entries[:_MOST_ENTRIES], rest])


def _facts(profile: Profile, full: bool) -> Iterator[Fact]:
    work = profile.work
    if said := describe_retraction(work):
        yield Fact("Cleared" if work.cleared else "Warning", said)
    if work.authors:
        hidden = 0 if full else max(len(work.authors) - _MOST_AUTHORS, 0)
        names = "; ".join(work.authors[: len(work.authors) - hidden])
        more = " et al." if work.more_authors else f" and {hidden} more" if hidden else ""
        unsure = " (as a citing paper gave them)" * (work.authors_from is AuthorsFrom.CITER)
        yield Fact("Authors", names + more + unsure)
    if work.year or work.venue:
        yield Fact("Published", ", ".join(str(part) for part in (work.year, work.venue) if part))
    if profile.influence is None:
        yield Fact("Status", "excluded: it counts in no measure")
        return
    yield from _identity(profile)
    if profile.topics:
        yield from _topics(profile.topics)
    yield from _influence(profile)
    yield from map(_bibliography, profile.bibliographies)
    if full and work.abstract:
        yield Fact("Abstract", work.abstract)


def _identity(profile: Profile) -> Iterator[Fact]:
    work = profile.work
    yield Fact("Key", work.key)
    if work.aliases:
        yield Fact("Also", ", ".join(work.aliases))
    if work.arxiv_id:
        yield Fact("arXiv", arxiv_url(work.arxiv_id))
    for doi in filter(None, (work.doi, *work.other_dois)):
        yield Fact("DOI", doi_url(doi))
    yield Fact("Status", _STATUS[work.status].format(source=work.source))
    if work.retraction_checked:
        found = work.retraction or ("cleared" if work.cleared else "none found")
        yield Fact("Retraction", f"{found}; checked on {work.retraction_checked}")
    elif not (work.retraction or work.cleared):
        yield Fact("Retraction", "not checked")
    for rejected in profile.rejected_ids:
        notes = (f"It names: {rejected.names}",) if rejected.names else ()
        yield Fact("Set aside", f"{rejected.id}: {rejected.reason}", notes, rejected.place.scan)


def _topics(topics: WorkTopics) -> Iterator[Fact]:
    if topics.decision:
        before = ", ".join(label.topic for label in topics.original) or "none"
        note = f"{decided('Set', topics.decision)} Before: {before}."
        yield Fact("Topics", ", ".join(topics.ids) or "none", (note,))
    elif topics.labels:
        reasons = tuple(f"{label.topic}: {label.reason}" for label in topics.labels if label.reason)
        yield Fact("Topics", ", ".join(topics.ids), reasons)


def _influence(profile: Profile) -> Iterator[Fact]:
    influence = profile.influence
    if influence and influence.cited_by:
        others = ", ".join(
            f"{name} {'unknown' if value is None else format(value, spelling)}"
            for name, value, spelling in (
                ("relied on by", influence.relied_on, ","),
                ("independent", influence.independent, ","),
                ("weighted", influence.weighted, ".2f"),
                ("recent share", influence.recent_share, ".1%"),
                ("PageRank", influence.pagerank, ".2g"),
            )
        )
        text = f"cited by {counted(influence.cited_by, 'paper')}, rank {profile.rank:,}"
        if influence.cited_by_scans is not None:
            text += f"; by {influence.cited_by_scans:,} in the scans' own lists"
        yield Fact("Influence", text, (others,))
    else:
        yield Fact("Influence", "no scanned paper cites it")
    if (everywhere := profile.work.cited_everywhere) is not None:
        text = f"cited by {counted(everywhere, 'paper')}, as of {profile.work.cited_everywhere_on}"
        yield Fact("Worldwide", text, (SEMANTIC_SCHOLAR_CREDIT,))
    if community := profile.community:
        yield Fact("Community", f"{community.label} ({counted(community.size, 'work')})")
    if profile.appraisal is None:
        reason = "its scan is excluded" if profile.exclusions else "it has no scan"
        yield Fact("Soundness", f"unknown: {reason}")


def _bibliography(found: Bibliography) -> Fact:
    source = found.file or SEMANTIC_SCHOLAR
    if not found.entries:
        return Fact("Bibliography", f"not read: {found.fault}", source=source)
    text = f"{found.entries:,} entries, of which {found.unread:,} could not be read"
    notes = (f"It may be incomplete: {found.fault}.",) if found.fault else ()
    return Fact("Bibliography", text, notes, source)


def _absent(profile: Profile) -> Iterator[Fact]:
    for absent in profile.absent_references:
        is_own = absent.citing.key == profile.work.key
        text = f"{absent.written.title} ({absent.work})" if is_own else f"of {_name(absent.citing)}"
        yield Fact("", text, source=_place(absent.written.source))


def _citers_by_role(profile: Profile, full: bool) -> Iterator[FactSection]:
    """The claims that may not hold stand right after the papers that build on them."""
    heading = f"Cited by {counted(len(profile.cited_by), 'paper')}"
    if not any(link.role for link in profile.cited_by):
        yield FactSection(heading, _links(profile.cited_by, full))
    else:
        for role, wording in _ROLE_HEADINGS.items():
            own = [link for link in profile.cited_by if link.role == role]
            yield FactSection(f"{heading}: {wording} ({len(own):,})", _links(own, full))
            if role == RELIANCE[-1]:
                yield _doubtful_claims(profile)


def _doubtful_claims(profile: Profile) -> FactSection:
    title = "Its claims with weak support, which its citers may rest on"
    if profile.appraisal is None:
        return FactSection(title, [])
    claims = (c for c in profile.appraisal.claims if c.support in _DOUBTFUL_SUPPORT)
    facts = [Fact(claim.support, claim.text) for claim in claims]
    return FactSection(title, facts, profile.appraisal.scans[0].file)


def _sounder(paper: SounderPaper) -> Fact:
    shared = f"References and citers in common: {paper.shared:,}."
    return Fact("", _name(paper.work, spell_verdict(paper.soundness)), (shared,))


def _links(links: Iterable[Link], full: bool, with_reasons: bool = True) -> list[Fact]:
    entries = []
    for link in links:
        text = _name(link.work, spell_verdict(link.soundness))
        if with_reasons:
            notes: tuple[str, ...] = (f'"{link.relevance}"',) if link.relevance else ()
            if link.role_decision:
                notes += (decided(f"Role {link.role} set", link.role_decision),)
            elif full and link.role:
                words = f", by the words: {', '.join(link.role_words)}" if link.role_words else ""
                notes += (f"Role: {link.role}{words}.",)
            source = _places(link.sources)
            if link.entry and (not link.sources or full):
                notes += (f"Entry: {link.entry.text}",)
                source = ", ".join(filter(None, (source, link.entry.file or SEMANTIC_SCHOLAR)))
            entries.append(Fact("", text, notes, source))
        else:
            entries.append(Fact("", text))
    return entries


def _neighbours(neighbours: Iterable[Neighbour], noun: str) -> list[Fact]:
    return [Fact(counted(other.shared, noun), _name(other.work)) for other in neighbours]


def _name(work: Work, remark: str = "") -> str:
    facts = ", ".join(str(fact) for fact in (work.year, work.key, remark) if fact)
    return f"{marked_title(work)} ({facts})"


def _spellings(mentions: Iterable[WrittenAs], full: bool) -> list[Fact]:
    by_title: dict[str, list[WrittenAs]] = {}
    for mention in mentions:
        by_title.setdefault(mention.title, []).append(mention)
    return [
        Fact(
            f"{len(own):,}x",
            title,
            _reasons(own, full),
            _places([mention.source for mention in own], None if full else _MOST_SOURCES),
        )
        for title, own in sorted(by_title.items(), key=lambda item: -len(item[1]))
    ]


def _doubts(doubts: Iterable[OpenDoubt]) -> list[Fact]:
    return [
        Fact(
            doubt.kind,
            " and ".join(f'"{side.title}"' for side in dict.fromkeys((doubt.first, doubt.second))),
            (doubt.reason,),
            _places(tuple(dict.fromkeys((doubt.first.source, doubt.second.source)))),
        )
        for doubt in doubts
    ]


def _reasons(mentions: Iterable[WrittenAs], full: bool) -> tuple[str, ...]:
    matches = (mention.match for mention in mentions)
    counts = Counter(f"{m.reason} ({m.method}, score {m.score:g})".lstrip() for m in matches)
    return tuple(reason for reason, _ in counts.most_common(None if full else _MOST_SOURCES))


def _places(sources: Sequence[FilePlace], most: int | None = None) -> str:
    names = list(map(_place, sources[:most]))
    hidden = len(sources) - len(names)
    return ", ".join(names) + (f" and {hidden:,} more" if hidden else "")


def _place(source: FilePlace) -> str:
    position = "" if source.position is None else f"#{source.position}"
    return source.file + position + (f" ({source.scan})" if source.file_has_other_scans else "")
