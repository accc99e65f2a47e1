"""The commands that need no open build, or two of them."""

import os
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import IO, TYPE_CHECKING

from citegraph.answers.choosing.filters import EVERYTHING, WorkFilter
from citegraph.answers.choosing.names import known_name
from citegraph.answers.works.lists import ListName
from citegraph.api.arguments import AnyPath, as_limit, as_measure, as_path, as_paths
from citegraph.api.results import Rows
from citegraph.errors import CitegraphError, UsageError
from citegraph.files import cache_folder
from citegraph.model.corpus import Counts
from citegraph.model.sheets import SheetQuestion
from citegraph.model.table import Table
from citegraph.progress import Progress, no_progress
from citegraph.settings.loading import load_settings
from citegraph.settings.schema import Settings, TopicSettings
from citegraph.store import caches

if TYPE_CHECKING:
    from citegraph.reading.tables.editing import TableColumns as TableColumns


class Changes(Rows):
    """The rows of `citegraph diff`, with the counts of the two builds."""

    def __init__(self, table: Table, before: Counts, after: Counts) -> None:
        self._become(table)
        self.before = before
        self.after = after


def diff(old: AnyPath | None = None, new: AnyPath = "out", *, n: int = 20) -> Changes:
    """What changed from the build in one folder to that in another, and why.

    Without `old`, the build in `new` is set against the one before it in the same folder. Ranks
    are followed for the `n` leading works of each.
    """
    from citegraph.answers.changes import Change, builds_to_compare, find_changes
    from citegraph.pipeline import relink

    before, after = builds_to_compare(as_path(old), Path(new))
    changes = find_changes(before, after, as_limit(n), relink)
    return Changes(Table(Change._fields, changes), before.counts, after.counts)


def export(
    format: str,
    to: AnyPath | IO[bytes],
    *,
    out: AnyPath = "out",
    n: int | None = None,
    by: str = "cited_by",
    where: WorkFilter = EVERYTHING,
    shortlist: str | None = None,
    with_citers: bool = False,
    checklist: AnyPath | None = None,
    config: AnyPath | None = None,
    notify: Callable[[str], object] = lambda message: None,
    warn: Callable[[str], None] = lambda _: None,
) -> int | None:
    """Write the build in `out` to a file or a binary stream, as `citegraph export` does.

    The works are those of `top`, or of the list that `shortlist` names, and `with_citers` adds the
    papers that cite them. Their number is returned, or None for a format of the whole graph.
    A file is replaced only if it is an earlier export, and is no input by `config` or the build.
    One that may have been edited is kept beside the new one, and `notify` is told where.
    A sheet asks the questions of the `checklist` file, or else those of the build's papers.
    `warn` is told how many entries of a bibliography need checking.
    """
    from citegraph.outputs.exports.destination import export_file
    from citegraph.outputs.exports.formats import Choice, Format, format_named, write_export

    export_format = format_named(format)
    choice = Choice(
        work_filter=where,
        measure=as_measure(by),
        list_name=ListName(known_name("list", shortlist, list(ListName))) if shortlist else None,
        limit=as_limit(n),
        with_citers=with_citers,
    )
    if checklist is not None and export_format is not Format.SHEET:
        raise UsageError("a checklist is only for `export sheet`. Leave it out.")
    questions = [] if checklist is None else _sheet_questions(Path(checklist))
    if not isinstance(to, str | os.PathLike):
        return write_export(Path(out), export_format, to, choice, questions=questions, warn=warn)
    with export_file(Path(to), load_settings(as_path(config), out=Path(out)), notify) as stream:
        return write_export(
            Path(out),
            export_format,
            stream,
            choice,
            suffix=Path(to).suffix,
            questions=questions,
            warn=warn,
        )


def _sheet_questions(checklist: Path) -> list[SheetQuestion]:
    from citegraph.scanning.checklist import read_checklist

    return [SheetQuestion(q.category, q.id, q.wording) for q in read_checklist(checklist).questions]


def columns(table: AnyPath, *, sheet: str = "") -> "TableColumns":
    """A table's columns with their meanings, to change and save as `citegraph columns` does."""
    from citegraph.reading.tables.editing import TableColumns

    return TableColumns(Path(table), sheet)


def doctor(config: AnyPath | None = None, *, progress: Progress = no_progress) -> Rows:
    """Try each kind of look-up request on a few known papers, as `citegraph doctor` does."""
    from citegraph.resolve.doctor import examine_services

    settings = load_settings(as_path(config))
    if settings.offline:
        raise UsageError(
            "`doctor` needs the network, but the `offline` setting is on. Turn it off."
        )
    findings = examine_services(settings.resolve, progress)
    rows = [(f.service, f.request, f.verdict.value, f.detail) for f in findings]
    return Rows(("service", "request", "result", "detail"), rows)


def cache(parts: Iterable[str] = (), *, clear: bool = False) -> Rows:
    """The size of each part of the user's cache, or of the named ones. `clear` deletes them."""
    names = [parts] if isinstance(parts, str) else parts
    chosen = dict.fromkeys(known_name("part", name, list(caches.PARTS)) for name in names)
    rows = [(part, caches.bytes_in(part), caches.PARTS[part][1]) for part in chosen or caches.PARTS]
    if clear:
        caches.clear(part for part, _, _ in rows)
    total = sum(size for _, size, _ in rows)
    size = f"{total / 1e6:,.1f} MB" if total >= 1e6 else f"{total / 1e3:.0f} kB"
    note = f"Cleared {size} from {cache_folder()}." if clear else f"{size} in {cache_folder()}."
    return Rows(("part", "bytes", "holds"), rows, [note])


def init(
    folder: AnyPath = ".", *, scans: AnyPath | Iterable[AnyPath] = (), topics: bool = False
) -> list[Path]:
    """Write a commented config.yaml, and with `topics` the topics' definitions beside it.

    Gives the files written, the settings first. No existing file is replaced.
    """
    from citegraph.appraisal.topics.taxonomy import BUILT_IN
    from citegraph.settings.template import config_text

    place = Path(folder)
    config = place if place.suffix in (".yaml", ".yml") else place / "config.yaml"
    relative = tuple(_relative_to(config.parent, path) for path in as_paths(scans))
    settings = Settings(
        scans=relative or (Path("scans"),),
        topics=TopicSettings(taxonomy=Path(BUILT_IN.name) if topics else None),
    )
    texts = {config: config_text(settings)}
    if topics:
        texts[config.with_name(BUILT_IN.name)] = BUILT_IN.read_text(encoding="utf-8")
    _write_new_files(texts)
    return list(texts)


def _write_new_files(texts: dict[Path, str]) -> None:
    for path in texts:
        if os.path.lexists(path):
            raise CitegraphError(
                f"{path} exists, and is left as it is. Edit it, or name another folder."
            )
    with ExitStack() as undo:
        for path, text in texts.items():
            try:
                content = text.encode()
                path.parent.mkdir(parents=True, exist_ok=True)
                with path.open("xb") as file:
                    undo.callback(path.unlink)
                    file.write(content)
            except OSError as error:
                raise CitegraphError(
                    f"cannot write {path}: {error.strerror}. Name another folder."
                ) from error
            except UnicodeEncodeError as error:
                raise UsageError(
                    "the path of the scans is not valid Unicode. Rename it."
                ) from error
        undo.pop_all()


def _relative_to(folder: Path, path: Path) -> Path:
    if path.is_absolute():
        return path
    try:
        return Path(os.path.relpath(path.resolve(), folder.resolve()))
    except ValueError:  # the two are on different drives
        return path.resolve()
