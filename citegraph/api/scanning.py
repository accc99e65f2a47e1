"""Appraising papers with the user's own model."""

import math
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing
from pathlib import Path

from citegraph.answers.choosing.filters import EVERYTHING, WorkFilter
from citegraph.answers.works.lists import reading_queue
from citegraph.api.arguments import AnyPath, as_limit, as_path, as_paths
from citegraph.api.results import Rows
from citegraph.errors import CitegraphError, UsageError
from citegraph.model.table import notes_named
from citegraph.progress import Progress, no_progress
from citegraph.settings.loading import load_settings
from citegraph.store.folder import open_build
from citegraph.store.manifest import read_manifest

TIMEOUT = 1800.0


def scan(
    paths: AnyPath | Iterable[AnyPath] = (),
    *,
    model: str,
    queue: int | None = None,
    where: WorkFilter = EVERYTHING,
    link: int = 0,
    endpoint: str | None = None,
    checklist: AnyPath | None = None,
    to: AnyPath = "scans",
    timeout: float = TIMEOUT,
    out: AnyPath | None = None,
    config: AnyPath | None = None,
    confirm: Callable[[str], bool] = lambda _: True,
    progress: Progress = no_progress,
    warn: Callable[[str], None] = lambda _: None,
) -> Rows:
    """Do what `citegraph scan` does, and give a row for each paper.

    `confirm` is told where the text will go and how much it is, and nothing is sent or fetched
    unless it returns true. `warn` is told of each paper as it ends.
    """
    from citegraph.resolve.pdfs import ArxivPdfs
    from citegraph.scanning.chat import ChatServer
    from citegraph.scanning.checklist import read_checklist
    from citegraph.scanning.run import Outcome, ScanRun

    files, first, linked = as_paths(paths), as_limit(queue), as_limit(link)
    if not (files or first or linked):
        raise UsageError("name the papers: `citegraph scan PATH`, or `--queue N` after a build.")
    if where != EVERYTHING and not first:
        raise UsageError("filters choose among the works of the queue, so they need --queue N.")
    if not 0 < timeout < math.inf:
        raise UsageError("the timeout must be a number of seconds above 0.")
    settings = load_settings(as_path(config), out=as_path(out))
    questions = read_checklist(as_path(checklist))
    has_build = first or linked or read_manifest(settings.out)
    corpus = open_build(settings.out).corpus if has_build else None
    with ExitStack() as stack:
        server = stack.enter_context(closing(ChatServer(endpoint, model, timeout)))
        if settings.offline and not server.is_local:
            raise UsageError("the endpoint is not on this computer, but `offline` is set.")
        pdfs = None
        if not settings.offline:
            pdfs = stack.enter_context(closing(ArxivPdfs(settings.resolve)))
        run = ScanRun(server, questions, Path(to), pdfs, progress)
        notes: list[str] = []
        run.add_files(files, corpus)
        if files and not (run.jobs or run.outcomes):
            raise CitegraphError("no paper was found. Name .pdf or .txt files, or their folder.")
        if corpus and first:
            ranking = reading_queue(corpus, where, limit=first)
            run.add_works([corpus.works[row.work] for row in ranking.rows])
            notes += [] if ranking.rows else notes_named(ranking.notes, "count")
        if corpus and linked and (found := run.add_rated_works(corpus, linked)) < linked:
            notes.append(
                f"Only {found} of the build's papers have an arXiv id and another rater's answers "
                "to these questions. To link more, name the files of rated papers."
            )
        if run.jobs and not confirm(run.announcement()):
            raise CitegraphError("nothing was sent. To agree without being asked, add --yes.")
        run.run(warn)
    return Rows(Outcome._fields, run.outcomes, notes)
