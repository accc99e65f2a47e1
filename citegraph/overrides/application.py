"""The overrides of one build: what each names in the scans, and which could not be followed."""

import re
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from functools import cached_property

from citegraph.model.base import Problem
from citegraph.model.identity import PAPER, Place, names_file
from citegraph.model.overrides import Entry, Override, Selector, Target
from citegraph.model.scans import Description, Flag, Scan
from citegraph.text.english import did_you_mean
from citegraph.text.folding import fold_typing
from citegraph.text.ids import parse_key

# --------------------------------------------------------------------------------------------------
# Finding the references and papers that an override names, as they were written.


def quote_target(target: Target) -> str:
    if isinstance(target, str):
        return f'"{target}"'
    given = ((name, getattr(target, name)) for name in target.__struct_fields__)
    return "{" + ", ".join(f"{name}: {value}" for name, value in given if value is not None) + "}"


def names_flag(override: Override, flag: Flag) -> bool:
    """Whether a `sort` or `strike` means this one of its paper's flags."""
    label = override.strike if override.sort is None else override.sort
    return (
        label is not None
        and fold_typing(label) == fold_typing(flag.label)
        and (override.detail is None or fold_typing(override.detail) == fold_typing(flag.detail))
    )


def written_keys(written: Description) -> Iterator[str]:
    return filter(None, map(parse_key, filter(None, (written.arxiv_id, written.doi, written.url))))


class DescriptionIndex:
    """Every description in some scans. The indexes are built on first use."""

    def __init__(self, scans: Mapping[str, Scan]) -> None:
        self.scans = scans

    def __getitem__(self, place: Place) -> Description:
        return self._all[place]

    def select(self, target: Target) -> list[Place]:
        if isinstance(target, str):
            return (
                self._by_title.get(fold_typing(target))
                or self.papers_of_scans(target)
                or self._by_id.get(parse_key(target) or "", [])
            )
        if target.title:
            places = self._by_title.get(fold_typing(target.title), [])
        elif target.arxiv_id or target.doi or target.position is not None:
            places = list(self._all)
        else:
            places = self.papers_of_scans(target.scan or "")
        return [place for place in places if self._fits(place, target)]

    def papers_of_scans(self, name: str) -> list[Place]:
        """The papers of the scans with this id, file or folder."""
        return [Place(scan.id, PAPER) for scan in self.scans.values() if _is_named(scan, name)]

    def nearest_title(self, target: Target) -> str | None:
        from rapidfuzz import fuzz, process

        title = fold_typing((target if isinstance(target, str) else target.title) or "")
        found = process.extractOne(title, list(self._by_title), scorer=fuzz.ratio, score_cutoff=75)
        return self[self._by_title[found[0]][0]].title if found and found[0] != title else None

    def _fits(self, place: Place, wanted: Selector) -> bool:
        written = self[place]
        return (
            wanted.year in (None, written.year)
            and wanted.position in (None, place.position)
            and (wanted.scan is None or _is_named(self.scans[place.scan], wanted.scan))
            and (wanted.title is None or fold_typing(wanted.title) == fold_typing(written.title))
            and (wanted.venue is None or fold_typing(wanted.venue) == fold_typing(written.venue))
            and (wanted.author is None or _has_author(written, wanted.author))
            and _has_id(written, wanted.arxiv_id, written.arxiv_id)
            and _has_id(written, wanted.doi, written.doi)
        )

    @cached_property
    def _all(self) -> dict[Place, Description]:
        found = {}
        for scan in self.scans.values():
            found[Place(scan.id, PAPER)] = scan.paper
            found.update((Place(scan.id, r.position), r.cited) for r in scan.references)
        return found

    @cached_property
    def _by_title(self) -> dict[str, list[Place]]:
        index = defaultdict(list)
        for place, written in self._all.items():
            if written.title:
                index[fold_typing(written.title)].append(place)
        return index

    @cached_property
    def _by_id(self) -> dict[str, list[Place]]:
        index = defaultdict(list)
        for place, written in self._all.items():
            for key in dict.fromkeys(written_keys(written)):
                index[key].append(place)
        return index


def _has_id(written: Description, wanted: str | None, field: str) -> bool:
    return (
        wanted is None
        or fold_typing(wanted) == fold_typing(field)
        or parse_key(wanted) in [*written_keys(written)]
    )


def _has_author(written: Description, wanted: str) -> bool:
    """A surname is enough, and the parts of a name may come in any order."""
    parts = set(re.findall(r"\w+", fold_typing(wanted)))
    if not parts:
        return not written.authors
    return any(parts <= set(re.findall(r"\w+", fold_typing(name))) for name in written.authors)


def _is_named(scan: Scan, name: str) -> bool:
    return name == scan.id or names_file(name, scan.file)


# --------------------------------------------------------------------------------------------------
# The overrides of one build, and what went wrong in following them.

_KEY_PREFIXES = ("title:", "arxiv:", "doi:")


class AppliedOverrides:
    """Finds what each entry names, and collects the problems of those that cannot be applied."""

    def __init__(self, file: str, entries: Sequence[Entry], scans: Mapping[str, Scan]) -> None:
        self.descriptions = DescriptionIndex(scans)
        self._file = file
        self._entries = entries
        self._problems: dict[tuple[int, str], Problem] = {}
        self._settled: dict[Hashable, tuple[object, int]] = {}

    @property
    def problems(self) -> tuple[Problem, ...]:
        return tuple(self._problems[key] for key in sorted(self._problems))

    def entries(self, *fields: str) -> Iterator[Entry]:
        """The entries that give any of these fields."""
        for entry in self._entries:
            if any(getattr(entry.override, field) is not None for field in fields):
                yield entry

    def select(self, entry: Entry, target: Target) -> list[Place]:
        """The places that a target names; naming none is reported."""
        places = self.descriptions.select(target)
        if not places:
            near = self.descriptions.nearest_title(target)
            advice = f' Did you mean "{near}"?' if near else ""
            if not near and isinstance(target, str) and target.startswith(_KEY_PREFIXES):
                advice = " A work's key may change; name it by a title that `citegraph show` lists."
            self.report_unmatched(
                entry, f"{quote_target(target)} matches nothing in the scans.{advice}"
            )
        return places

    def is_known(self, entry: Entry, noun: str, name: str, known: Collection[str]) -> bool:
        if name not in known:
            self.report_unmatched(entry, f"there is no {noun} `{name}`.{did_you_mean(name, known)}")
        return name in known

    def is_first_on(self, entry: Entry, subject: Hashable, value: object) -> bool:
        """Whether no earlier entry set this subject. One that set it otherwise is reported."""
        if subject not in self._settled:
            self._settled[subject] = value, entry.line
            return True
        earlier, line = self._settled[subject]
        if earlier != value:
            self.report_contradiction(entry, f"contradicts line {line}")
        return False

    def report_unmatched(self, entry: Entry, message: str) -> None:
        self._report(entry, "override-unmatched", message)

    def report_contradiction(self, entry: Entry, message: str) -> None:
        self._report(entry, "override-contradiction", f"{message}, so it is not applied.")

    def _report(self, entry: Entry, kind: str, message: str) -> None:
        problem = Problem(self._file, kind, f"line {entry.line}: {message}")
        self._problems[entry.line, message] = problem
