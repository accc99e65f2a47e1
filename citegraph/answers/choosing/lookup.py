"""From what a person types to the work that they mean."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial

from citegraph.answers.choosing.found import count_citers, with_count
from citegraph.answers.choosing.search import Hit, WorkSearch, clear_leader
from citegraph.answers.wording import marked_title
from citegraph.errors import CitegraphError, UsageError
from citegraph.model.corpus import Corpus
from citegraph.model.identity import Work, names_file
from citegraph.model.keys import is_title_key
from citegraph.model.scans import Exclusion, Scan
from citegraph.text.english import counted
from citegraph.text.folding import fold_words
from citegraph.text.ids import ARXIV, DOI, page_of, parse_key
from citegraph.text.titles import title_key

EXCLUDED = "excluded:"

_MOST_CANDIDATES = 10
_MOST_SUGGESTIONS = 3
_LEAST_LIKENESS = 70


class WorkNotFound(CitegraphError):
    """No single work fits. `candidates` fit equally well, or else come closest."""

    def __init__(self, message: str, candidates: Sequence[Work] = ()) -> None:
        super().__init__(message)
        self.candidates = tuple(candidates)


def find_work(corpus: Corpus, text: str, *, excluded: bool = False) -> Work:
    """Find a work by key, earlier key, id or link, scan id, file, folder, rough title or author.

    A rough title may leave out words, misspell long ones, or add an author or the year. A word
    that the work lacks, or another number, is never forgiven: "GPT-5" does not find GPT-4.
    Where several works are called so, one that is far more cited than the rest is taken.
    With `excluded`, a paper whose only scans are excluded is found too, under a stand-in key.
    """
    text = text.strip()
    if not text:
        raise UsageError("Name a work by its key, arXiv id, DOI or title.")
    if text in corpus.works:
        return corpus.works[text]
    works = list(corpus.works.values())
    if excluded:
        works += _stand_ins(exclusions_by_work(corpus))
    key = parse_key(text)
    found = [work for work in works if (key or text.lower()) in keys_of(work)]
    found = found or _by_earlier_key(corpus, text.lower()) or _by_scan(corpus, text, works)
    if not found and key:
        raise _unknown_id(corpus, key)
    found = found or _by_link(corpus, text)
    found.sort(key=lambda work: (-count_citers(corpus, work), work.key))
    hits = [] if found else _by_title(corpus, text, works)
    found = found or [hit.work for hit in hits]
    if len(found) > 1:
        message = f"'{text}' fits {len(found):,} works. Name one by its key:"
        listing = _listing(corpus, found, {hit.work.key: hit.authors for hit in hits})
        raise WorkNotFound(message + listing, [with_count(corpus, work) for work in found])
    return found[0]


def keys_of(work: Work) -> list[str]:
    """Every key that names a work."""
    dois = [DOI + doi for doi in (work.doi, *work.other_dois) if doi]
    return [work.key, *work.aliases, *dois, *([ARXIV + work.arxiv_id] if work.arxiv_id else [])]


def pages_by_work(corpus: Corpus) -> dict[str, list[str]]:
    """The web pages of works, as `page_of` writes them: those of DOIs, and those in the scans."""
    links = {
        (w.key, DOI + doi) for w in corpus.works.values() for doi in (w.doi, *w.other_dois) if doi
    }
    for scan in corpus.scans.values():
        found = corpus.matches[scan.id]
        written = (scan.paper, *(reference.cited for reference in scan.references))
        for each, match in zip(written, (found.paper, *found.references), strict=True):
            if each.url and match.work in corpus.works and not parse_key(each.url):
                links.add((match.work, each.url))
    pages: dict[str, list[str]] = {}
    for key, page in sorted({(key, page_of(link)) for key, link in links}):
        if page:
            pages.setdefault(key, []).append(page)
    return pages


def exclusions_by_work(corpus: Corpus) -> dict[str, list[Exclusion]]:
    """Excluded scans take no part in matching, so only an equal id or title links one to a work.

    Those of no work in the build are under a stand-in key, `excluded:` and the scan's id.
    """
    if not corpus.exclusions:
        return {}
    named: dict[str, str] = {}
    for work in corpus.works.values():
        for name in (*keys_of(work), *map(_title_letters, (work.title, *work.spellings))):
            named.setdefault(name, work.key)
    grouped: dict[str, list[Exclusion]] = {}
    for exclusion in corpus.exclusions:
        names = [*_scan_keys(exclusion.scan), _title_letters(exclusion.scan.paper.title)]
        key = next((named[name] for name in names if name in named), EXCLUDED + exclusion.scan.id)
        grouped.setdefault(key, []).append(exclusion)
        named |= {name: key for name in names if name not in named}
    return grouped


def _scan_keys(scan: Scan) -> list[str]:
    return list(filter(None, map(parse_key, (scan.paper.arxiv_id, scan.paper.doi))))


def _stand_ins(exclusions: Mapping[str, Sequence[Exclusion]]) -> Iterator[Work]:
    for key, own in exclusions.items():
        if key.startswith(EXCLUDED):
            paper = own[0].scan.paper
            aliases = (key.lower(), *(k for exclusion in own for k in _scan_keys(exclusion.scan)))
            yield Work(key, paper.title, paper.authors, paper.year, paper.venue, aliases=aliases)


def _by_earlier_key(corpus: Corpus, key: str) -> list[Work]:
    if not is_title_key(key):
        return []
    from citegraph.store.migrations.keys import MatchedScans

    found = MatchedScans(corpus.scans, corpus.matches, corpus.works).works_of([key])
    return [corpus.works[now] for now in found.values()]


def _by_scan(corpus: Corpus, text: str, works: Iterable[Work]) -> list[Work]:
    """The papers of the scans with this id, or in this file or folder."""
    path = text.replace("\\", "/")
    files = {own.file for own in corpus.files if names_file(path, own.file)}
    # A file with no folder may have namesakes elsewhere, so a longer path finds it last.
    files = files or {own.file for own in corpus.files if path.endswith(f"/{own.file}")}
    scans = [scan.id for scan in corpus.scans.values() if scan.file in files] if files else [text]
    keys = {corpus.matches[scan].paper.work for scan in scans if scan in corpus.matches}
    excluded = [e for e in corpus.exclusions if e.scan.id == text or e.scan.file in files]
    if excluded:
        grouped = exclusions_by_work(corpus).items()
        keys |= {key for key, own in grouped if any(item in excluded for item in own)}
    return [work for work in works if work.key in keys]


def _by_link(corpus: Corpus, text: str) -> list[Work]:
    if not (page := page_of(text)):
        return []
    return [corpus.works[key] for key, own in pages_by_work(corpus).items() if page in own]


def _unknown_id(corpus: Corpus, key: str) -> WorkNotFound:
    message = f"No work in this build has the id {key}."
    for rejected in corpus.rejected_ids:
        if parse_key(rejected.id) == key:
            message += f" The scan {rejected.place.scan} gives it, but it was set aside: "
            return WorkNotFound(f"{message}{rejected.reason}.")
    return WorkNotFound(f"{message} A work that was cited with no id can be found by its title.")


def _by_title(corpus: Corpus, text: str, works: Sequence[Work]) -> list[Hit]:
    """The one work that is plainly meant, or else all that fit, the likeliest first."""
    search = WorkSearch(works, partial(count_citers, corpus))
    if hits := search.find(text) or search.find(title_key(text)):
        return hits[:1] if clear_leader(hits) else hits
    close = _closest(text, works)
    advice = f" The closest are:{_listing(corpus, close, {})}" if close else ""
    advice = advice or " Try fewer words of its title, an author, or its arXiv id or DOI."
    raise WorkNotFound(
        f"No work in this build fits '{text}'.{advice}", [with_count(corpus, w) for w in close]
    )


def _closest(text: str, works: Sequence[Work]) -> list[Work]:
    from rapidfuzz import fuzz, process

    folded = [" ".join(fold_words(work.title)) for work in works]
    found = process.extract(
        title_key(text),
        folded,
        scorer=fuzz.token_set_ratio,
        limit=_MOST_SUGGESTIONS,
        score_cutoff=_LEAST_LIKENESS,
    )
    return [works[index] for _, _, index in found]


def _title_letters(title: str) -> str:
    return "".join(fold_words(title)) or title


def _listing(corpus: Corpus, works: Sequence[Work], named: Mapping[str, Sequence[str]]) -> str:
    """`named` gives, by a work's key, the authors that were searched for."""
    lines = []
    for work in works[:_MOST_CANDIDATES]:
        by = " and ".join(named.get(work.key, ()))
        facts = (work.key, by and f"by {by}", work.year, f"cited by {count_citers(corpus, work)}")
        lines += [marked_title(work), "    " + ", ".join(str(fact) for fact in facts if fact)]
    if len(works) > _MOST_CANDIDATES:
        lines.append(f"and {counted(len(works) - _MOST_CANDIDATES, 'other')}")
    return "".join(f"\n  {line}" for line in lines)
