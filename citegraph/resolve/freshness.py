"""Telling the user how old a lock's answers are, and what a refresh changed."""

import time
from collections.abc import Iterator

from citegraph.model.evidence import Evidence, Lookup, RegistryEntry
from citegraph.resolve.queries import DAY, day_of, own_key
from citegraph.settings.schema import Settings
from citegraph.text.english import counted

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
            if was and was.complete and _gist(was) != _gist(lookup):
                yield f"{quote}{key}{quote} gave {_gist(was)}, and now gives {_gist(lookup)}."


def _gist(lookup: Lookup) -> str:
    """What matching rests on. Abstracts and versions change often, and matter little."""
    named = [
        f'"{entry.title}" ({", ".join(filter(None, (entry.arxiv_id, entry.doi)))})'
        for entry in lookup.entries
    ]
    return " and ".join(sorted(named)) or "nothing"
