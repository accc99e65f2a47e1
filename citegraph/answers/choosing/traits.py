"""What filters can ask of a work: its topics, its year, the works that it cites, and so on."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from citegraph.answers.choosing.lookup import find_work
from citegraph.answers.choosing.names import known_name
from citegraph.answers.verdicts import VERDICT_WORDS
from citegraph.errors import UsageError
from citegraph.model.appraisal import ROLES
from citegraph.model.corpus import Corpus

Value = str | int

_SPAN = re.compile(r"([0-9]{4})?(\s*(?:-|–|\.\.|:|to|\+)\s*)?([0-9]{4})?")


class Choice(NamedTuple):
    """A value that the page offers. `parent` is the broader choice that includes it."""

    id: Value
    label: str
    parent: str = ""


@dataclass(frozen=True, kw_only=True)
class Trait:
    """One property of works.

    `values` gives each work's values, and leaves out a work for which they are unknown. It is None
    where they depend on which citations count. `unknown` describes a paper that is left out.
    `meant` turns what a person gave into a value, or raises `UsageError`.
    """

    name: str
    values: Callable[[Corpus], Mapping[str, Collection[Value]]] | None
    meant: Callable[[Corpus, Any], Value] = lambda corpus, given: given
    choices: Callable[[Corpus], Iterable[Choice]] = lambda corpus: ()
    unknown: str = ""


def year_span(written: Value) -> tuple[int | None, int | None]:
    """The first and last year of "2024", "2022-2024", "2023-" or "-2021"; None is an open end."""
    found = _SPAN.fullmatch(str(written).strip())
    if not found or not (found[1] or found[3]) or (found[3] and not found[2]):
        raise UsageError(f"The year '{written}' is not like 2024, 2022-2024, 2023- or -2021.")
    since, until = (int(year) if year else None for year in (found[1], found[3]))
    if since and until and since > until:
        raise UsageError(f"'{written}' ends before it starts. Try {until}-{since}.")
    return since, until if found[2] else since


def _themes_and_groups(corpus: Corpus) -> dict[str, list[str]]:
    def with_groups(themes: list[str]) -> list[str]:
        for theme in themes:
            if (group := corpus.themes[theme].broader) and group not in themes:
                themes.append(group)
        return themes

    papers = corpus.papers.items()
    return {key: with_groups(list(own.themes)) for key, own in papers if not own.lacks_flags}


def _scanned(corpus: Corpus) -> dict[str, tuple[str]]:
    return dict.fromkeys(corpus.works, ("no",)) | dict.fromkeys(corpus.papers, ("yes",))


def _methods(corpus: Corpus) -> list[str]:
    return sorted({method for paper in corpus.papers.values() for method in paper.methods})


def _community_number(corpus: Corpus, given: Value) -> int:
    if not (written := str(given)).isdecimal():
        numbers = {community.label: community.id for community in corpus.communities}
        return numbers[known_name("sub-field", written, numbers)]
    number = int(written[:20])
    if not 1 <= number <= len(corpus.communities):
        raise UsageError(
            f"There is no community {number}. This build has {len(corpus.communities):,}, which "
            "`citegraph communities` lists."
        )
    return number


def _numbers(values: Iterable[int | None]) -> Sequence[Choice]:
    known = {value for value in values if value is not None}
    return [Choice(value, str(value)) for value in sorted(known, reverse=True)]


TOPIC = Trait(
    name="topic",
    values=lambda corpus: {key: topics.ids for key, topics in corpus.work_topics.items()},
    meant=lambda corpus, given: known_name("topic", given, corpus.topics),
    choices=lambda corpus: (Choice(t.id, t.label, t.parent) for t in corpus.topics.values()),
)
COMMUNITY = Trait(
    name="community",
    values=lambda corpus: {
        key: (own.community,) for key, own in corpus.influence.items() if own.community
    },
    meant=_community_number,
    choices=lambda corpus: (Choice(own.id, own.label) for own in corpus.communities),
)
VERDICT = Trait(
    name="verdict",
    values=lambda corpus: {
        key: (own.verdict.value,) for key, own in corpus.soundness.items() if own.verdict
    },
    meant=lambda corpus, given: known_name("verdict", given, [v.value for v in VERDICT_WORDS]),
    choices=lambda corpus: (Choice(v.value, w.capitalize()) for v, w in VERDICT_WORDS.items()),
    unknown="with no verdict",
)
YEAR = Trait(
    name="year",
    values=lambda corpus: {key: (work.year,) for key, work in corpus.works.items() if work.year},
    choices=lambda corpus: _numbers(work.year for work in corpus.works.values()),
    unknown="of unknown year",
)
THEME = Trait(
    name="theme",
    values=_themes_and_groups,
    meant=lambda corpus, given: known_name("theme", given, corpus.themes),
    choices=lambda corpus: (Choice(t.id, t.label, t.broader) for t in corpus.themes.values()),
    unknown="with no list of red flags",
)
METHOD = Trait(
    name="method",
    values=lambda corpus: {key: own.methods for key, own in corpus.papers.items() if own.methods},
    meant=lambda corpus, given: known_name("method", given, _methods(corpus)),
    choices=lambda corpus: (Choice(method, method) for method in _methods(corpus)),
    unknown="with no methodology tag",
)
SCAN_VERSION = Trait(
    name="scan_version",
    values=lambda corpus: {key: (corpus.outline(key).version,) for key in corpus.papers},
    choices=lambda corpus: _numbers(corpus.outline(key).version for key in corpus.papers),
)
SCANNED = Trait(
    name="scanned",
    values=_scanned,
    meant=lambda corpus, given: "yes" if given else "no",
    choices=lambda corpus: (Choice("yes", "Included"), Choice("no", "Only cited")),
)
CITES = Trait(name="cites", values=None, meant=lambda corpus, given: find_work(corpus, given).key)
CITED_BY = Trait(name="cited_by", values=None)
ROLE = Trait(
    name="role",
    values=None,
    meant=lambda corpus, given: known_name("role", given, ROLES),
    choices=lambda corpus: (Choice(role, role) for role in ROLES),
)
