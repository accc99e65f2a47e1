"""The lock file: the evidence that builds used, as sorted lines of JSON."""

import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, field
from msgspec.structs import replace

from citegraph.errors import CitegraphError, UsageError
from citegraph.files import replacing
from citegraph.model.credits import SEMANTIC_SCHOLAR_CREDIT
from citegraph.model.evidence import (
    Evidence,
    Lookup,
    Notice,
    Question,
    RegistryEntry,
    Retraction,
    RetractionCheck,
    WorldCount,
)
from citegraph.resolve.libraries import library_key
from citegraph.resolve.queries import DAY, day_of
from citegraph.resolve.stored import (
    StoredEntries,
    StoredList,
    from_stored,
    list_from_stored,
    list_to_stored,
    to_stored,
)
from citegraph.settings.schema import Settings, TopicSettings
from citegraph.text.english import counted
from citegraph.text.ids import own_key
from citegraph.text.titles import title_key

FORMAT = "citegraph-lock"
# Format 2 has no notices, scraps or credits. Format 1 also lacks days, checks, counts and lists.
FORMAT_VERSION = 3
_MOST_NAMED = 10
_LONGEST_WAIT = 30  # seconds
_NOT_ASKED = Lookup()

_Answer = TypeVar("_Answer")
_Dated = TypeVar("_Dated", RetractionCheck, WorldCount)
_Day = Annotated[str, Meta(pattern=r"^([0-9]{4}-[0-9]{2}-[0-9]{2})?\Z")]


class _LockHeader(msgspec.Struct, omit_defaults=True):
    format: str = field(name="format")
    format_version: int = field(name="format_version")
    credits: tuple[str, ...] = field(default=(), name="credits")


class _LockLine(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    """One of the first six keys says what the line answers, and about which id or title.

    An `id` or a `title` with no other key records that it was not looked up.
    """

    id: str = field(default="", name="id")
    title: str = field(default="", name="title")
    check: str = field(default="", name="check")
    count: str = field(default="", name="count")
    list_of: str = field(default="", name="list_of")
    library: str = field(default="", name="library")
    complete: bool = field(default=False, name="complete")
    asked: _Day = field(default="", name="asked")
    entries: StoredEntries = field(default=(), name="entries")
    retraction: Retraction | None = field(default=None, name="retraction")
    listed: bool = field(default=True, name="listed")
    notice: Notice | None = field(default=None, name="notice")
    citations: Annotated[int, Meta(ge=0)] | None = field(default=None, name="citations")
    references: StoredList | None = field(default=None, name="references")


def write_lock(
    path: Path,
    questions: Sequence[Question],
    evidence: Evidence,
    *,
    topics: TopicSettings | None = None,
    prune: bool = False,
) -> int:
    """Add a build's answers to the lock, in one step. A file that is not a lock is refused.

    Only `prune` drops the lines that the build did not use. Their number is returned.
    """
    while True:
        seen = _content(path)
        old = read_lock(path) if path.exists() else Evidence()
        new = without_abstracts(_merged(old, questions, evidence, prune), topics or TopicSettings())
        credits = (SEMANTIC_SCHOLAR_CREDIT,) if new.world_counts or new.reference_lists else ()
        if seen and new == old and all(credit.encode() in seen for credit in credits):
            # An unchanged lock is not rewritten, so the release that wrote it can still read it.
            return 0
        header = _LockHeader(FORMAT, FORMAT_VERSION, credits)
        if _write_if_unchanged(
            path, seen, msgspec.json.Encoder().encode_lines([header, *_lines(new)])
        ):
            parts = old.__struct_fields__
            return sum(len(getattr(old, part).keys() - getattr(new, part).keys()) for part in parts)


def _merged(
    old: Evidence, questions: Sequence[Question], evidence: Evidence, prune: bool
) -> Evidence:
    ids, titles = _keys(questions)
    unasked = Evidence(dict.fromkeys(ids, _NOT_ASKED), dict.fromkeys(titles, _NOT_ASKED))
    new = unasked | evidence if prune else unasked | old | evidence
    for before, after in ((old.by_id, new.by_id), (old.by_title, new.by_title)):
        after |= {k: v for k, v in before.items() if k in after and _says_more(v, after[k])}
    _keep_later(old.retraction_checks, new.retraction_checks)
    _keep_later(old.world_counts, new.world_counts)
    for key in set(map(library_key, questions)) - evidence.library_entries.keys():
        new.library_entries.pop(key, None)  # the user has taken it out of the library
    return new


def _says_more(locked: Lookup, found: Lookup) -> bool:
    """Another build may have locked a fuller or a later answer while this one ran."""
    if locked.complete:
        return not found.complete or locked.asked > found.asked > ""
    return found == _NOT_ASKED


def _keep_later(locked: dict[str, _Dated], found: dict[str, _Dated]) -> None:
    found |= {key: one for key, one in locked.items() if one.asked > found.get(key, one).asked}


def _content(path: Path) -> bytes:
    return path.read_bytes() if path.is_file() else b""


def _write_if_unchanged(path: Path, seen: bytes, content: bytes) -> bool:
    """False if another build has written the file since it was `seen`."""
    from filelock import SoftFileLock, Timeout

    target = path.resolve()
    # This kind of guard leaves no file behind in a folder that the user shares.
    guard = target.with_name(f".{target.name}.writing")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with SoftFileLock(guard, timeout=_LONGEST_WAIT):
            if _content(path) != seen:
                return False
            with replacing(path) as file:
                file.write(content)
    except Timeout as error:
        raise CitegraphError(
            f"cannot write {path}: another build is writing it. If none is running, delete {guard}."
        ) from error
    except OSError as error:
        raise CitegraphError(f"cannot write {path}: {error.strerror or error}") from error
    return True


def without_abstracts(evidence: Evidence, topics: TopicSettings) -> Evidence:
    """Publishers' abstracts may be under copyright, so only what they say of topics is kept.

    arXiv's abstracts are free to share, and stay.
    """
    lookups = (*evidence.by_id.values(), *evidence.by_title.values())
    if not any(e.abstract and not e.arxiv_id for lookup in lookups for e in lookup.entries):
        return evidence
    from citegraph.appraisal.topics import abstract_scorer

    score = abstract_scorer(topics)

    def reduced(entry: RegistryEntry) -> RegistryEntry:
        if entry.arxiv_id or not entry.abstract:
            return entry
        return replace(entry, abstract="", abstract_topics=score(entry.abstract))

    by_id, by_title = (
        {key: replace(one, entries=tuple(map(reduced, one.entries))) for key, one in part.items()}
        for part in (evidence.by_id, evidence.by_title)
    )
    return replace(evidence, by_id=by_id, by_title=by_title)


def read_lock(path: Path) -> Evidence:
    """All that the lock covers. What was not asked has an empty, incomplete look-up."""
    locked = Evidence()
    decode = msgspec.json.Decoder(_LockLine).decode
    for number, text in _read_lines(path)[1]:
        try:
            _take(decode(text), locked)
        except (ValueError, RecursionError) as error:
            conflict = text.startswith(("<<<<<<<", "=======", ">>>>>>>"))
            cause = "a merge conflict was left here" if conflict else error
            raise CitegraphError(
                f"{path}, line {number}: {cause}. Mend or delete the line, or restore the file."
            ) from error
    return locked


def _take(line: _LockLine, locked: Evidence) -> None:
    if (
        sum(map(bool, (line.id, line.title, line.check, line.count, line.list_of, line.library)))
        != 1
    ):
        raise ValueError(
            "a line has either an `id`, a `title`, a `check`, a `count`, `list_of` or `library`"
        )
    if (line.check or line.count) and not line.asked:
        raise ValueError("the line lacks `asked`, the day of its answer")
    if line.check:
        check = RetractionCheck(line.asked, line.retraction, line.listed, line.notice)
        _add(locked.retraction_checks, line.check, check)
    elif line.count:
        _add(locked.world_counts, line.count, WorldCount(line.asked, line.citations))
    elif line.library:
        for entry in from_stored(line.entries):
            _add(locked.library_entries, line.library, entry)
    elif line.list_of:
        if line.references is None:
            raise ValueError("the line lacks its `references`")
        _add(locked.reference_lists, line.list_of, list_from_stored(line.references))
    else:
        lookup = Lookup(from_stored(line.entries), line.complete, line.asked)
        _add(locked.by_id if line.id else locked.by_title, line.id or line.title, lookup)


def _add(part: dict[str, _Answer], key: str, answer: _Answer) -> None:
    if part.setdefault(key, answer) != answer:
        raise ValueError(f"an earlier line differs about {key!r}")


def read_covering_lock(
    path: Path | None, questions: Sequence[Question], *, from_lists: bool = False
) -> Evidence:
    """The lock of a frozen build. Fails if it does not cover every reference.

    The questions are `from_lists` if they are about works that only reference lists name.
    """
    if path is None:
        raise UsageError("--frozen needs a lock file: give --lock FILE, or set `lock`.")
    if not path.exists():
        raise CitegraphError(f"The lock file {path} does not exist. Build once without --frozen.")
    locked = read_lock_for(path, questions, frozen=True)
    if any(_uncovered(questions, locked)) and _read_lines(path)[0] < FORMAT_VERSION:
        from citegraph.store.migrations.lookups import newly_read

        locked = newly_read(questions, from_lists=from_lists) | locked
    if uncovered := sorted(set(_uncovered(questions, locked))):
        named = [f"  {name}" for name in uncovered[:_MOST_NAMED]]
        if len(uncovered) > _MOST_NAMED:
            named.append(f"  and {len(uncovered) - _MOST_NAMED:,} more")
        advice = "Build once without --frozen to add them."
        raise CitegraphError(
            "\n".join([f"{path} does not cover these references:", *named, advice])
        )
    return locked


def read_lock_for(path: Path, questions: Sequence[Question], *, frozen: bool) -> Evidence:
    """The lock, with what it holds for these questions under an earlier reading of their titles."""
    locked = read_lock(path)
    if not any(_uncovered(questions, locked)):
        return locked
    from citegraph.store.migrations.lookups import with_earlier_names

    return with_earlier_names(locked, questions, frozen=frozen)


def _uncovered(questions: Sequence[Question], locked: Evidence) -> Iterator[str]:
    for question in questions:
        titles = [description.title for description in question.descriptions]
        for title in titles:
            if (key := title_key(title)) and key not in locked.by_title:
                yield f'"{title}"'
        for key in question.ids:
            if key not in locked.by_id:
                yield f'"{titles[0]}" ({key})' if titles else key


def _keys(questions: Sequence[Question]) -> tuple[list[str], list[str]]:
    ids = {key for question in questions for key in question.ids}
    titles = {title_key(d.title) for question in questions for d in question.descriptions}
    return sorted(ids), sorted(titles - {""})


def _lines(evidence: Evidence) -> Iterator[_LockLine]:
    for kind, lookups in (("id", evidence.by_id), ("title", evidence.by_title)):
        for key, lookup in sorted(lookups.items()):
            entries = to_stored(lookup.entries)
            line = _LockLine(complete=lookup.complete, asked=lookup.asked, entries=entries)
            yield replace(line, **{kind: key})
    for key, check in sorted(evidence.retraction_checks.items()):
        yield _LockLine(
            check=key,
            asked=check.asked,
            retraction=check.retraction,
            listed=check.listed,
            notice=check.notice,
        )
    for key, count in sorted(evidence.world_counts.items()):
        yield _LockLine(count=key, asked=count.asked, citations=count.citations)
    for key, listed in sorted(evidence.reference_lists.items()):
        yield _LockLine(list_of=key, references=list_to_stored(listed))
    for key, entry in sorted(evidence.library_entries.items()):
        yield _LockLine(library=key, entries=to_stored([entry]))


def _read_lines(path: Path) -> tuple[int, list[tuple[int, str]]]:
    """A lock's format and its numbered lines. An empty file is a lock with nothing in it."""
    refusal = f"{path} is not a citegraph lock file, and is left as it is. Name another file."
    if not path.is_file():
        raise UsageError(refusal)
    content = path.read_bytes()
    encoding = "utf-16" if content.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig"
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        if FORMAT.encode() not in content[:100]:
            raise UsageError(refusal) from error
        number = content.count(b"\n", 0, error.start) + 1
        raise CitegraphError(f"{path}, line {number}: a lock must be saved as UTF-8.") from error
    # Not splitlines(): a title may hold one of Unicode's other line separators.
    rows = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    lines = [(number, row) for number, row in enumerate(rows, 1) if row.strip()]
    if not lines:
        return FORMAT_VERSION, []
    try:
        header = msgspec.json.decode(lines[0][1], type=_LockHeader)
    except (ValueError, RecursionError) as error:
        raise UsageError(refusal) from error
    if header.format != FORMAT:
        raise UsageError(refusal)
    if header.format_version > FORMAT_VERSION:
        raise CitegraphError(
            f"{path} has format version {header.format_version}, and this citegraph reads up to "
            f"{FORMAT_VERSION}. Upgrade citegraph."
        )
    return header.format_version, lines[1:]


# --------------------------------------------------------------------------------------------------
# Telling the user how old a lock's answers are, and what a refresh changed.

_MOST_LISTED = 20
_ADVICE = "To learn of later retractions, build with --refresh"


def age_notes(locked: Evidence, used: Evidence, settings: Settings) -> list[str]:
    """Only the lines that the build used count, since a refresh renews no others."""
    days = [
        answer.asked
        for part in ("by_id", "by_title", "retraction_checks", "world_counts")
        for key, answer in getattr(locked, part).items()
        if getattr(used, part).get(key) == answer
    ]
    lock, limit = settings.lock, settings.resolve.refresh_days
    advice = _ADVICE + (", and without --frozen." if settings.frozen else ".")
    oldest_fresh = day_of(time.time() - limit * DAY)
    if old := [day for day in days if day and day < oldest_fresh]:
        return [
            f"{lock} holds {counted(len(old), 'answer')} over {limit:g} days old, the oldest from "
            f"{min(old)}. {advice}"
        ]
    if days and not any(days) and not used.retraction_checks:
        return [f"{lock} does not say how old its answers are. {advice}"]
    return []


def refresh_notes(before: Evidence, after: Evidence, works: int, missed: int) -> list[str]:
    """`missed` of the `works` could not be asked about in full. Every retraction is listed."""
    marks, others = list(_changed_marks(before, after)), list(_changed_lookups(before, after))
    total = len(marks) + len(others)
    lines = [
        f"Refreshed {works - missed:,} of {counted(works, 'work')}: "
        + (f"{counted(total, 'answer')} changed." if total else "no answer changed."),
        *(f"  {change}" for change in marks + others[:_MOST_LISTED]),
    ]
    if len(others) > _MOST_LISTED:
        lines.append(f"  and {len(others) - _MOST_LISTED:,} more")
    old_counts = before.world_counts
    if moved := sum(
        key in old_counts and old_counts[key].citations != count.citations
        for key, count in after.world_counts.items()
    ):
        lines.append(f"{counted(moved, 'worldwide citation count')} changed.")
    if missed:
        lines.append(
            f"For {counted(missed, 'work')}, a registry was not asked or did not answer, so "
            "earlier answers stay. To finish, build with `--refresh --budget inf`."
        )
    return ["\n".join(lines)]


def _entries(evidence: Evidence) -> dict[str, RegistryEntry]:
    lookups = [*evidence.by_title.values(), *evidence.by_id.values()]
    return {own_key(entry): entry for lookup in lookups for entry in lookup.entries}


def _changed_marks(before: Evidence, after: Evidence) -> Iterator[str]:
    old_entries, entries = _entries(before), _entries(after)
    published = {f"doi:{entry.doi}": entry for entry in entries.values() if entry.doi}
    for key, check in after.retraction_checks.items():
        entry = entries.get(key) or published.get(key)
        # A lock of format 1 has no checks, and marks the entry instead.
        old = before.retraction_checks.get(key) or old_entries.get(key)
        was = old.retraction if old else None
        if was != check.retraction:
            name = f'{key} ("{entry.title}")' if entry else key
            state = f"no longer marked as {was}"
            if now := check.retraction:
                state = f"now {now}" if now.is_whole else f"now marked: {now}"
            yield f"{name} is {state}."


def _changed_lookups(before: Evidence, after: Evidence) -> Iterator[str]:
    for old, new, quote in (
        (before.by_id, after.by_id, ""),
        (before.by_title, after.by_title, '"'),
    ):
        for key, lookup in new.items():
            was = old.get(key)
            if was and was.complete and _summary(was) != _summary(lookup):
                yield f"{quote}{key}{quote} gave {_summary(was)}, and now gives {_summary(lookup)}."


def _summary(lookup: Lookup) -> str:
    """What matching rests on. Abstracts and versions change often, and matter little."""
    named = [
        f'"{entry.title}" ({", ".join(filter(None, (entry.arxiv_id, entry.doi)))})'
        for entry in lookup.entries
    ]
    return " and ".join(sorted(named)) or "nothing"
