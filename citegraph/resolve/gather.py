"""The stage's entry point: which sources a build consults, and what it tells the user."""

import time
from collections.abc import Sequence
from contextlib import ExitStack, closing
from typing import TYPE_CHECKING

from msgspec.structs import replace

from citegraph.model.evidence import Evidence, Question, Resolution
from citegraph.progress import Progress, no_progress
from citegraph.reading import is_library
from citegraph.resolve.cache import AnswerCache, cache_exists
from citegraph.resolve.cascade import Cascade, CascadeSetup
from citegraph.resolve.libraries import Libraries, library_key, with_claimed_ids, without_disputed
from citegraph.resolve.lock import (
    age_notes,
    read_covering_lock,
    read_lock_for,
    refresh_notes,
    without_abstracts,
)
from citegraph.resolve.runner import CascadeRunner
from citegraph.settings.schema import Settings

if TYPE_CHECKING:
    from citegraph.resolve.network.pacing import ServiceHealth


class Lookups:
    """The look-ups of one build: first for its scans, then for what only bibliographies name.

    The rounds share one time budget, and `questions` and `resolution` hold all of them. With
    `refresh`, an answer of the lock or the cache is used only if asking again fails.
    """

    def __init__(
        self, settings: Settings, progress: Progress = no_progress, *, refresh: bool = False
    ) -> None:
        self._settings = settings
        self._progress = progress
        self._refresh_since = time.time() if refresh else 0.0
        self._health: dict[str, ServiceHealth] = {}
        self._spent = 0.0
        self._locked = Evidence()
        self._gathered = Resolution(Evidence())
        self._earlier = Evidence()
        self._not_refreshed = 0
        self.questions: tuple[Question, ...] = ()
        paths = () if settings.frozen else settings.catalog
        libraries = [path for path in paths if path.is_file() and is_library(path)]
        self._snapshots = [path for path in paths if path not in libraries]
        self._libraries = Libraries(sorted(libraries)) if libraries else None

    @property
    def resolution(self) -> Resolution:
        found, settings = self._gathered, self._settings
        if self._refresh_since:
            works = len(self.questions)
            notes = refresh_notes(self._earlier, found.evidence, works, self._not_refreshed)
        else:
            notes = age_notes(self._locked, found.evidence, settings)
        return replace(found, notes=(*found.notes, *notes))

    def ask(self, questions: Sequence[Question]) -> Evidence:
        """The evidence on these questions alone. The lock is only read."""
        self._read_lock(questions)
        if self._libraries or self._locked.library_entries:
            found, questions = self._gather_with_libraries(questions)
        else:
            found = self._gather(questions)
        before = self._gathered
        self.questions += tuple(questions)
        self._gathered = Resolution(
            found.evidence | before.evidence,
            tuple(dict.fromkeys(before.problems + found.problems)),
            tuple(dict.fromkeys(before.notes + found.notes)),
            before.unanswered + found.unanswered,
        )
        return found.evidence

    def _gather_with_libraries(
        self, questions: Sequence[Question]
    ) -> tuple[Resolution, list[Question]]:
        """The evidence, and the questions with the ids that the libraries claim for them."""
        if self._libraries:
            entries, faults = self._libraries.entries_for(questions), self._libraries.problems
        else:
            locked, faults = self._locked.library_entries, []
            entries = {key: locked[key] for key in map(library_key, questions) if key in locked}
        claimed = [with_claimed_ids(question, entries) for question in questions]
        found = self._gather(claimed)
        entries, disputes = without_disputed(entries, questions, found.evidence)
        evidence = replace(found.evidence, library_entries=entries)
        problems = (*found.problems, *faults, *disputes)
        return replace(found, evidence=evidence, problems=problems), claimed

    def _read_lock(self, questions: Sequence[Question]) -> None:
        settings = self._settings
        if settings.frozen:
            self._locked = read_covering_lock(
                settings.lock, questions, from_lists=bool(self.questions)
            )
        elif settings.lock and settings.lock.exists():
            self._locked = read_lock_for(settings.lock, questions, frozen=False)

    def _gather(self, questions: Sequence[Question]) -> Resolution:
        settings = self._settings
        counts = settings.resolve.semantic_scholar
        # Reference lists are wanted for scanned papers, which only the first round asks about.
        lists = counts and settings.bibliographies and not self.questions
        setup = CascadeSetup(self._locked, counts, lists)
        if settings.frozen:
            return Resolution(self._run_locally(questions, setup, None, online=False).evidence())
        has_source = self._snapshots or cache_exists() or self._locked != Evidence()
        if settings.offline and not has_source:
            return Resolution(Evidence())
        with ExitStack() as stack:
            catalogs = None
            if self._snapshots:
                from citegraph.resolve.catalog.catalog_set import CatalogSet

                catalogs = CatalogSet(self._snapshots, self._progress)
                setup = setup._replace(catalogs=stack.enter_context(closing(catalogs)))
            cache = stack.enter_context(closing(AnswerCache(settings.resolve)))
            setup = setup._replace(cache=cache)
            if self._refresh_since:
                earlier = self._run_locally(questions, setup, cache, online=False).evidence()
                self._earlier = earlier | self._earlier
                setup = setup._replace(locked=Evidence(), earlier=earlier)
                cache.ignore_before(self._refresh_since)
            runner = self._run_locally(questions, setup, cache, online=not settings.offline)
            notes = self._ask_registries(runner) if runner.is_waiting else []
            self._not_refreshed += runner.unanswered
            notes = [*(catalogs.notes if catalogs else ()), *cache.notes, *notes]
            problems = catalogs.problems if catalogs else ()
            evidence = runner.evidence()
            if settings.lock:  # so that this build is what the lock will give to others
                evidence = without_abstracts(evidence, settings.topics)
            unanswered = 0 if settings.offline else runner.not_current
            return Resolution(evidence, tuple(problems), tuple(notes), unanswered)

    def _run_locally(
        self,
        questions: Sequence[Question],
        setup: CascadeSetup,
        cache: AnswerCache | None,
        *,
        online: bool,
    ) -> CascadeRunner:
        runner = CascadeRunner(cache, online=online)
        for done, question in enumerate(questions, 1):
            runner.add(Cascade(question, setup))
            if done % 100 == 0 or done == len(questions):
                self._progress("Looking up locally", done, len(questions))
        return runner

    def _ask_registries(self, runner: CascadeRunner) -> list[str]:
        from citegraph.resolve.network.scheduler import ask_registries

        resolve, started = self._settings.resolve, time.monotonic()
        if resolve.budget_seconds is not None:
            resolve = replace(resolve, budget_seconds=max(resolve.budget_seconds - self._spent, 0))
        more = self._settings.bibliographies and not self.questions
        notes = ask_registries(runner, resolve, self._health, self._progress, more_to_come=more)
        self._spent += time.monotonic() - started
        return notes


def gather_evidence(
    questions: Sequence[Question],
    settings: Settings,
    progress: Progress = no_progress,
    *,
    refresh: bool = False,
) -> Resolution:
    """Answer as many questions as the settings and the time budget allow, in one round.

    An id or title that is in no registry has a `complete` look-up with no entry. One that could
    not be asked about has an incomplete look-up, or none.
    """
    lookups = Lookups(settings, progress, refresh=refresh)
    lookups.ask(questions)
    return lookups.resolution
