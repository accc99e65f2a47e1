"""How each registry answers a request."""

import json
import re
from dataclasses import dataclass, field
from urllib.parse import quote
from xml.sax.saxutils import escape

from tests.resolve.loopback.library import Library, Paper

_ARXIV_ID = re.compile(r"([0-9]{4}\.[0-9]{4,5}|[a-z-]+/[0-9]{7})(?:v([0-9]+))?")
MOST_REFERENCES = 9999
_FEED = (
    '<?xml version="1.0" encoding="UTF-8"?><feed xmlns="http://www.w3.org/2005/Atom" '
    'xmlns:opensearch="http://a9.com/-/spec/opensearch/1.1/" '
    'xmlns:arxiv="http://arxiv.org/schemas/atom">'
    "<opensearch:totalResults>{}</opensearch:totalResults>{}</feed>"
)


@dataclass
class Request:
    service: str
    path: str
    query: dict[str, str]
    headers: dict[str, str]
    target: str
    arrived: float
    body: bytes = b""


@dataclass
class Response:
    """`delivery` is whole, cut, drip, drip-headers, endless, hang or hang-up."""

    status: int = 200
    body: bytes = b""
    kind: str = "application/json"
    headers: dict[str, str] = field(default_factory=dict)
    delivery: str = "whole"


def as_json(value: object, status: int = 200) -> Response:
    return Response(status, json.dumps(value).encode())


def feed(total: int, entries: str = "", status: int = 200) -> Response:
    return Response(status, _FEED.format(total, entries).encode(), "application/atom+xml")


def arxiv(library: Library, request: Request) -> Response:
    hits: list[tuple[Paper, int]] = []
    for wanted in filter(None, request.query.get("id_list", "").split(",")):
        parts = _ARXIV_ID.fullmatch(wanted)
        if not parts:
            address = f"https://arxiv.org/api/errors#incorrect_id_format_for_{escape(wanted)}"
            return feed(1, f"<entry><id>{address}</id><title>Error</title></entry>", 400)
        if paper := library.by_arxiv_id.get(parts[1]):
            hits.append((paper, int(parts[2] or _version(paper))))
    try:
        if query := request.query.get("search_query"):
            hits = [(paper, _version(paper)) for paper in library.search(query)]
    except ValueError:
        return feed(0, status=400)
    page = hits[: int(request.query.get("max_results", 10))]
    return feed(len(hits), "".join(_atom(*hit) for hit in reversed(page)))


def datacite(library: Library, request: Request) -> Response:
    def find(doi: str) -> Paper | None:
        if paper := library.by_arxiv_id.get(doi.lower().removeprefix("10.48550/arxiv.")):
            return paper if paper.at_datacite else None
        paper = library.by_doi.get(doi)
        return paper if paper and paper.agency == "datacite" else None

    if doi := request.path.removeprefix("/dois").removeprefix("/"):
        paper = find(doi)
        missing = as_json({"errors": [{"status": "404", "title": "Not there"}]}, 404)
        return as_json({"data": _datacite_item(paper)}) if paper else missing
    try:
        if "ids" in request.query:
            hits = list(filter(None, map(find, request.query["ids"].split(","))))
        else:
            hits = [p for p in library.search(request.query["query"]) if find(p.arxiv_id or p.doi)]
    except ValueError:
        return as_json({"errors": {"title": "Failed to parse"}}, 400)
    page = hits[: int(request.query.get("page[size]", 25))]
    return as_json({"data": [*map(_datacite_item, page[::-1])], "meta": {"total": len(hits)}})


def crossref(library: Library, request: Request) -> Response:
    def find(doi: str) -> Paper | None:
        paper = library.by_doi.get(doi)
        return paper if paper and paper.agency == "crossref" else None

    if doi := request.path.removeprefix("/works").removeprefix("/"):
        if doi in library.aliases:
            return Response(301, headers={"Location": f"/crossref/works/{library.aliases[doi]}"})
        if not (paper := find(doi.removesuffix("/transform"))):
            return Response(404, b"No such resource.", "text/plain")
        return as_json(_csl(paper) if doi.endswith("/transform") else {"message": _work(paper)})
    if "filter" in request.query:
        filters = request.query["filter"].split(",")
        if not all(part.startswith("doi:") for part in filters):
            return as_json({"message": [{"type": "filter-not-available"}]}, 400)
        hits = list(filter(None, (find(part.removeprefix("doi:")) for part in filters)))[::-1]
    else:
        hits = library.nearest_in_journals(request.query["query.bibliographic"])
    items = [_work(paper) for paper in hits[: int(request.query.get("rows", 20))]]
    return as_json({"message": {"total-results": len(hits), "items": items}})


def doi_org(library: Library, request: Request) -> Response:
    if request.path.startswith("/ra/"):
        return as_json([{"DOI": request.path[4:], "RA": "DataCite"}])
    doi = request.path[1:]
    paper = library.by_doi.get(library.aliases.get(doi, doi))
    if not paper:
        return Response(404, b"<html><title>Error: DOI Not Found</title></html>", "text/html")
    name = quote(paper.doi, safe="")
    place = f"/crossref/works/{name}/transform" if paper.agency == "crossref" else f"/agency/{name}"
    return Response(302, kind="text/html", headers={"Location": place})


def agency(library: Library, request: Request) -> Response:
    paper = library.by_doi[request.path[1:]]
    if paper.agency == "page" or "csl+json" not in request.headers.get("Accept", ""):
        return Response(200, b"<html>Buy this article</html>", "text/html")
    return as_json(_csl(paper))


def semantic_scholar(library: Library, request: Request) -> Response:
    ids, fields = json.loads(request.body)["ids"], request.query["fields"].split(",")
    if request.path != "/paper/batch" or len(ids) > 500:
        return as_json({"error": "Bad request"}, 400)
    room = MOST_REFERENCES
    papers: list[object] = []
    for kind, _, bare in (wanted.partition(":") for wanted in ids):
        paper = {"ARXIV": library.by_arxiv_id, "DOI": library.by_doi}[kind].get(bare)
        if not paper or paper.citations is None:
            papers.append(None)
            continue
        listed = paper.references[: paper.shown][:room]
        room -= len(listed)
        known = {
            "title": paper.title,
            "citationCount": paper.citations,
            "referenceCount": len(paper.references),
            "references": None if paper.shown == 0 else [*map(_scholar_reference, listed)],
        }
        asked = {name.partition(".")[0] for name in fields}
        papers.append({"paperId": "0" * 40} | {name: known[name] for name in asked})
    return as_json(papers)


def _scholar_reference(paper: Paper) -> dict[str, object]:
    ids = {kind: id for kind, id in (("ArXiv", paper.arxiv_id), ("DOI", paper.doi)) if id}
    if paper.is_scrap:
        return {"paperId": None, "title": paper.title, "externalIds": None}
    return {"paperId": "1" * 40, "title": paper.title, "externalIds": ids | {"CorpusId": 1}}


def _version(paper: Paper) -> int:
    return len(paper.earlier_titles) + 1


def _atom(paper: Paper, version: int) -> str:
    title = (*paper.earlier_titles, paper.title)[version - 1]
    names = paper.first_authors if version == 1 and paper.first_authors else paper.authors
    authors = "".join(f"<author><name>{escape(name)}</name></author>" for name in names)
    comment = "This paper has been withdrawn by the author" if paper.withdrawn else "9 pages"
    return (
        f"<entry><id>http://arxiv.org/abs/{paper.arxiv_id}v{version}</id>"
        f"<title>{escape(title)}</title>{authors}<arxiv:comment>{comment}</arxiv:comment>"
        f"<arxiv:doi>{escape(paper.doi)}</arxiv:doi></entry>"
    )


def _names(paper: Paper, given: str, family: str) -> list[dict[str, str]]:
    parts = [name.rpartition(" ") for name in paper.authors]
    return [{given: first, family: last} for first, _, last in parts]


def _datacite_item(paper: Paper) -> dict[str, object]:
    dates = [{"dateType": "Withdrawn", "dateInformation": f"v{_version(paper)}"}]
    links = [{"relationType": "IsVersionOf", "relatedIdentifier": paper.doi}]
    return {
        "attributes": {
            "doi": f"10.48550/arxiv.{paper.arxiv_id}" if paper.arxiv_id else paper.doi,
            "titles": [{"title": paper.title}],
            "creators": _names(paper, "givenName", "familyName"),
            "publicationYear": paper.year,
            "version": str(_version(paper)),
            "dates": dates if paper.withdrawn else [],
            "relatedIdentifiers": links if paper.arxiv_id and paper.doi else [],
        }
    }


def _csl(paper: Paper) -> dict[str, object]:
    return {
        "DOI": paper.doi.upper(),
        "title": paper.title,
        "abstract": paper.abstract,
        "container-title": paper.venue,
        "author": _names(paper, "given", "family"),
        "issued": {"date-parts": [[paper.year]]},
        "update-to": [{"DOI": paper.retracts, "type": "retraction"}] if paper.retracts else [],
    }


def _work(paper: Paper) -> dict[str, object]:
    notice = {"DOI": "10.5555/notice", "updated": {"date-parts": [[2025, 2, 6]]}}
    updates = [notice | {"type": "retraction" if paper.retracted else paper.update}]
    return _csl(paper) | {"DOI": paper.doi, "title": [paper.title], "updated-by": updates}
