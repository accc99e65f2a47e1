"""Every file of a build, written together or not at all."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from citegraph.answers import judgements
from citegraph.errors import CitegraphError
from citegraph.model.corpus import Corpus
from citegraph.outputs import tables
from citegraph.outputs.explorer import write_page
from citegraph.outputs.rdf import write_turtle
from citegraph.parallel import ONE_CORE, Workers
from citegraph.progress import Progress
from citegraph.store.database import write_model
from citegraph.store.folder import (
    flush_to_disk,
    keep_edited_files,
    keep_previous_model,
    refuse_foreign_files,
    staged,
)
from citegraph.store.manifest import (
    ANSWERS,
    CITATIONS,
    CLAIMS,
    FLAGS,
    FORMAT_VERSION,
    MANIFEST,
    MODEL,
    PAGE,
    REFERENCES,
    REPORT,
    TURTLE,
    WORKS,
    Manifest,
    file_sha256,
    write_json,
)

# The slowest come first, so that two workers finish at about the same time.
WRITERS: dict[str, Callable[[Corpus, Path], None]] = {
    PAGE: write_page,
    TURTLE: write_turtle,
    MODEL: write_model,
    ANSWERS: partial(tables.write_judgements, judgements.ANSWERS),
    WORKS: tables.write_works,
    REFERENCES: tables.write_references,
    CITATIONS: tables.write_citations,
    CLAIMS: partial(tables.write_judgements, judgements.CLAIMS),
    FLAGS: partial(tables.write_judgements, judgements.FLAGS),
    REPORT: tables.write_report,
}


def write_outputs(
    corpus: Corpus,
    out: Path,
    progress: Progress,
    last_step: Callable[[], None] = lambda: None,
    workers: Workers = ONE_CORE,
) -> list[str]:
    """Gives a note for each edited file that was kept.

    The caller holds the folder. If `last_step` fails, nothing is published.
    """
    with staged(out) as staging:
        try:
            hashes = _write_all(corpus, staging, progress, workers)
            notes = keep_edited_files(out, staging, hashes)
            keep_previous_model(out, staging)
        except OSError as error:
            raise CitegraphError(
                f"cannot write to {out}: {error.strerror}. The previous outputs are unchanged."
            ) from error
        last_step()
        refuse_foreign_files(out, WRITERS)
    return notes


def _write_all(
    corpus: Corpus, staging: Path, progress: Progress, workers: Workers
) -> dict[str, str]:
    def write(name: str) -> tuple[str, str]:
        WRITERS[name](corpus, staging / name)
        flush_to_disk(staging / name)  # now, while the other core has work
        return name, file_sha256(staging / name)

    progress("Writing", 0, len(WRITERS))
    hashes = workers.map(write, list(WRITERS), lambda n: progress("Writing", n, len(WRITERS)))
    manifest = Manifest(
        generator="citegraph",
        format_version=FORMAT_VERSION,
        version=corpus.provenance.version,
        files=dict(sorted(hashes)),
        settings=corpus.provenance.settings,
        side_files=corpus.provenance.side_files,
        inputs={file.file: file.sha256 for file in corpus.files}
        | {text.file: text.sha256 for text in corpus.texts},
    )
    write_json(staging / MANIFEST, manifest)
    return manifest.files
