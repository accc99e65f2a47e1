"""Running a build: keep the outputs if nothing has changed, or else work them out and publish."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from citegraph.answers.overview.summary import BuildSummary, summarise
from citegraph.model.corpus import Corpus
from citegraph.parallel import ONE_CORE, TwoCores
from citegraph.progress import Progress
from citegraph.reading import CHANCE_FAULTS
from citegraph.resolve import write_lock
from citegraph.reuse import InputDigest, RememberedLookups, find_unchanged, remember_build
from citegraph.settings.schema import Settings
from citegraph.store.folder import (
    finish_interrupted_move,
    hold_folder,
    keep_previous_model,
    refuse_foreign_files,
    staged,
)
from citegraph.store.manifest import OUTPUTS
from citegraph.text.english import counted

# For less input than this, some 40 scans, a second process saves less than it costs to start.
BYTES_WORTH_TWO_CORES = 1_000_000


class BuildRun(NamedTuple):
    """`passed_over` counts the files that held no scan.

    A build that did the work has its `summary` at hand, which spares reading the outputs back.
    """

    notes: list[str]
    passed_over: int
    unchanged: bool
    summary: BuildSummary | None = None


@contextmanager
def _without_cycle_collection() -> Iterator[None]:
    """A build makes millions of objects and hardly a cycle, so looking for cycles only costs."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        # This moves the build's objects to the collector's oldest generation, so that its next run
        # need not visit them all.
        if not gc.get_freeze_count():
            gc.freeze()
            gc.unfreeze()
        if was_enabled:
            gc.enable()


def _worth_another_try(corpus: Corpus) -> bool:
    return any(problem.message.endswith(CHANCE_FAULTS) for problem in corpus.problems)


@_without_cycle_collection()
def run_build(
    settings: Settings,
    progress: Progress,
    on_wait: Callable[[], None],
    *,
    refresh: bool = False,
    prune: bool = False,
) -> BuildRun:
    """On any failure the previous outputs stay as they were."""
    out = settings.out
    finish_interrupted_move(out)
    refuse_foreign_files(out, OUTPUTS)
    inputs = InputDigest(settings)
    lookups = RememberedLookups(settings, progress, refresh=refresh)
    lock_notes = []

    def keep_lock() -> None:
        if settings.lock and not settings.frozen:
            evidence = lookups.resolution.evidence
            lines = write_lock(
                settings.lock, lookups.questions, evidence, topics=settings.topics, prune=prune
            )
            if prune:
                lock_notes.append(f"Pruned {counted(lines, 'line')} from {settings.lock}.")

    if earlier := find_unchanged(out, inputs, lookups):
        with hold_folder(out, on_wait):
            if earlier.is_intact(out):
                # `diff` compares with the build before, which is now this same one.
                with staged(out) as staging:
                    keep_previous_model(out, staging)
                    keep_lock()
                notes = [*lookups.resolution.notes, *lock_notes]
                return BuildRun(notes, earlier.passed_over, unchanged=True)

    # These are slow to import, and an unchanged build does without them.
    from citegraph.outputs.writing import write_outputs
    from citegraph.pipeline import analyse

    workers = TwoCores() if inputs.size >= BYTES_WORTH_TWO_CORES else ONE_CORE
    analysis = analyse(settings, progress, lookups, workers)
    with hold_folder(out, on_wait):
        kept = write_outputs(analysis.corpus, out, progress, keep_lock, workers)
        if not _worth_another_try(analysis.corpus):
            remember_build(out, inputs, lookups, analysis.passed_over)
    notes = [*analysis.resolution.notes, *lock_notes, *kept]
    return BuildRun(notes, analysis.passed_over, False, summarise(analysis.corpus))
