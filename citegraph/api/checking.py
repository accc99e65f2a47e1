"""Checking a bibliography, and saying what a scan should look like."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from citegraph.api.arguments import AnyPath, as_path, as_paths
from citegraph.api.results import Rows, chosen
from citegraph.errors import CitegraphError, UsageError
from citegraph.progress import Progress, no_progress
from citegraph.settings.loading import load_settings, with_budget
from citegraph.store.folder import open_build
from citegraph.store.manifest import read_manifest

if TYPE_CHECKING:
    from citegraph.answers.checks import CheckReport


class CheckedBibliography(Rows):
    """The rows of `citegraph check`, one for each entry.

    `retracted` and `wrong_ids` count the entries that fail `--strict`, and `unanswered` the works
    that the registries could not be asked about. `suggestions` are the works that the corpus cites
    together with these, and `warnings` what the command warns of.
    """

    def __init__(
        self,
        report: "CheckReport",
        warnings: Iterable[str],
        unanswered: int,
        *,
        brief: bool,
        show_all: bool,
    ) -> None:
        self._become(chosen(report.table(show_all=show_all), brief))
        self.retracted = report.retracted
        self.wrong_ids = report.wrong_ids
        self.unanswered = unanswered
        self.readable = report.readable
        self.suggestions = [suggestion._asdict() for suggestion in report.suggestions]
        self.warnings = tuple(warnings)


def check(
    files: AnyPath | Iterable[AnyPath],
    *,
    out: AnyPath | None = None,
    config: AnyPath | None = None,
    offline: bool | None = None,
    catalog: AnyPath | Iterable[AnyPath] = (),
    budget: float | None = None,
    brief: bool = False,
    show_all: bool = False,
    progress: Progress = no_progress,
) -> CheckedBibliography:
    """Do what `citegraph check` does, and print nothing. The build and the lock are only read."""
    from citegraph.answers.checks import CheckReport
    from citegraph.checking import check_entries, match_entries, with_earlier_versions
    from citegraph.reading import read_libraries

    catalogs = tuple(as_paths(catalog)) or None
    settings = load_settings(as_path(config), out=as_path(out), offline=offline, catalog=catalogs)
    # A lock covers the scans and not these entries, so of `frozen` only "no network" can hold.
    stays_offline = settings.offline or (settings.frozen and offline is None)
    resolve = replace(with_budget(settings, budget).resolve, semantic_scholar=False)
    settings = replace(settings, offline=stays_offline, frozen=False, resolve=resolve)
    if not (paths := as_paths(files)):
        raise UsageError("name the bibliography: `citegraph check FILE`.")
    libraries = read_libraries(paths)
    warnings = [f"{one.file}: {fault.rstrip('.')}." for one in libraries for fault in one.faults]
    entries = [entry for library in libraries for entry in library.entries]
    if not entries:
        advice = "Name a BibTeX, RIS or CSL-JSON file, a list of citations, or a paper."
        raise CitegraphError("\n".join([*warnings, advice]))
    corpus = open_build(settings.out).corpus if read_manifest(settings.out) else None
    if corpus is None:
        warnings.append(f"{settings.out} holds no build, so there are no counts or verdicts.")
    else:
        used = {path.name for path in corpus.provenance.settings.catalog}
        if names := ", ".join(sorted(used - {path.name for path in settings.catalog})):
            warnings.append(f"The build used {names}. Use --catalog to search there too.")
    matched = with_earlier_versions(match_entries(entries, corpus, settings, progress), settings)
    report = CheckReport(check_entries(libraries, matched), corpus)
    return CheckedBibliography(
        report, (*warnings, *matched.warnings), matched.unanswered, brief=brief, show_all=show_all
    )


def schema() -> dict[str, Any]:
    """The JSON Schema of a scan, as `citegraph schema` prints it."""
    from citegraph.reading.scans.declarations import scan_schema

    return scan_schema()
