"""Replies, snapshot lines and titles: named cases, and seeded mutations of good ones."""

import json
import re
from contextlib import suppress

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from citegraph.identity import closeness, shortlist
from citegraph.model.evidence import RegistryEntry, Retraction
from citegraph.model.scans import Description
from citegraph.resolve import entries, search_terms
from citegraph.resolve.catalog import index
from citegraph.resolve.queries import BadReply, Reply, RequestError
from citegraph.resolve.services import arxiv, crossref, datacite, doi_org
from tests.resolve.loopback.replies import feed

WORK = {
    "DOI": "10.5555/A",
    "title": ["RETRACTED: Wombats <i>in\n  situ</i>"],
    "subtitle": ["A \x1b[31mstudy\0"],
    "container-title": ["Burrows &amp; Holes"],
    "author": [{"given": "Ada", "family": "Byron"}, {"name": "The Wombat Group"}, {}],
    "issued": {"date-parts": [[2021, 6]]},
    "abstract": "<jats:title>Abstract</jats:title><jats:p>We dig.</jats:p>",
    "updated-by": [{"type": "correction"}],
    "relation": {"has-preprint": [{"id": "10.5555/B", "id-type": "doi"}]},
}
RECORD = {
    "doi": "10.48550/arxiv.hep-th/9901001",
    "titles": [{"title": "A study", "titleType": "Subtitle"}, {"title": "Wombats"}],
    "creators": [{"givenName": "Ada", "familyName": "Byron"}, {"name": "Wombat Group"}],
    "publicationYear": "1999",
    "version": "2",
    "dates": [{"dateType": "Withdrawn", "dateInformation": "v2; a sign error"}],
    "descriptions": [{"descriptionType": "Abstract", "description": "We dig."}],
    "relatedIdentifiers": [{"relationType": "IsVersionOf", "relatedIdentifier": "10.5555/A"}],
}
ROW = {
    "id": "2403.00001",
    "title": "Wombats",
    "authors": "A. Byron and C. Babbage",
    "authors_parsed": [["Byron", "A.", ""]],
    "doi": "10.5555/a",
    "comments": "withdrawn",
    "versions": [{"version": "v1"}],
}
FEED = feed(
    1,
    "<entry><id>http://arxiv.org/abs/math/0601001v2</id><title>Wombats</title><summary>We dig."
    "</summary><author><name>Ada Byron</name></author><arxiv:doi>10.5555/a</arxiv:doi></entry>",
).body


def reply(value):
    return Reply(200, "", value if isinstance(value, bytes) else json.dumps(value).encode())


def snapshot_entries(line):
    with suppress(ValueError):
        row = index.parse_row(line.body.decode())
        return [index.entry_of(row)] if row else []
    return []


PARSERS = {
    "crossref": (
        lambda r: crossref.parse_page(r)[1],
        {"message": {"total-results": 1, "items": [WORK]}},
    ),
    "csl": (lambda r: [doi_org.parse_csl(r)], WORK | {"title": "Wombats"}),
    "datacite": (
        lambda r: datacite.parse_page(r)[1],
        {"data": [{"attributes": RECORD}], "meta": {"total": 1}},
    ),
    "snapshot": (snapshot_entries, ROW),
    "arxiv": (lambda r: arxiv.parse_feed(r)[1], FEED),
}
TEXTS = st.text(st.characters(), max_size=20) | st.sampled_from(
    ["", "10.48550/arXiv.", "10.5555/\0", "$\\", "&#xD800;", "<a", "v999999", "9" * 5000]
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXTS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(TEXTS, inner, max_size=2),
    max_leaves=4,
)
PIECES = st.binary(max_size=6) | st.sampled_from(
    [b"<entry>", b"&#0;", b"&x;", b"\\ud800", b"[" * 5000, b"-1", b"1e999", b"<![CDATA[", b"\xff"]
)


def mutated(data, value):
    """The value with one part, at any depth, replaced or dropped."""
    if not value or not isinstance(value, dict | list) or data.draw(st.integers(0, 7)) == 7:
        return data.draw(VALUES)
    copy = value.copy()
    key = data.draw(st.sampled_from(list(value if isinstance(value, dict) else range(len(value)))))
    copy[key] = mutated(data, value[key])
    if copy[key] is False:
        del copy[key]
    return copy


def check_survives(parse, given_reply):
    """Either RequestError, or entries that the cache and the lock can hold."""
    with suppress(RequestError):
        found = parse(given_reply)
        assert msgspec.json.decode(msgspec.json.encode(found), type=list[RegistryEntry]) == found


@pytest.mark.parametrize("name", [name for name in PARSERS if name != "arxiv"])
@given(st.data())
def test_any_shape_of_json_is_survived(name, data):
    parse, good = PARSERS[name]
    check_survives(parse, reply(mutated(data, good)))


@pytest.mark.parametrize("name", PARSERS)
@given(st.integers(0, 700), st.integers(0, 12), PIECES)
def test_any_bytes_are_survived(name, start, length, piece):
    parse, good = PARSERS[name]
    body = reply(good).body
    start %= len(body)
    check_survives(parse, reply(body[:start] + piece + body[start + length :]))


def test_a_crossref_work():
    assert crossref.parse_one(reply({"message": WORK})) == RegistryEntry(
        source="crossref",
        title="Wombats in situ: A study",
        earlier_titles=("Wombats in situ",),
        authors=("Ada Byron", "The Wombat Group"),
        year=2021,
        venue="Burrows & Holes",
        doi="10.5555/a",
        related_dois=("10.5555/b",),
        abstract="We dig.",
        retraction=Retraction.RETRACTED,
    )


def test_a_crossref_work_with_next_to_nothing():
    bare = {"DOI": "10.5555/a", "title": [], "issued": {"date-parts": [[None]]}, "relation": {}}
    assert crossref.parse_one(reply({"message": bare})) == RegistryEntry(
        "crossref", "", doi="10.5555/a"
    )


@pytest.mark.parametrize(("version", "mark"), [(2, Retraction.WITHDRAWN), (3, None)])
def test_a_datacite_record(version, mark):
    record = RECORD | {"version": str(version)}
    assert datacite.parse_one(reply({"data": {"attributes": record}})) == RegistryEntry(
        source="datacite",
        title="Wombats: A study",
        authors=("Ada Byron", "Wombat Group"),
        year=1999,
        arxiv_id="hep-th/9901001",
        doi="10.5555/a",
        abstract="We dig.",
        retraction=mark,
        version=version,
    )


def test_a_feed_may_not_define_entities():
    body = FEED.replace(b"<feed", b'<!DOCTYPE feed [<!ENTITY w "wombat">]><feed')
    with pytest.raises(BadReply):
        arxiv.parse_feed(reply(body))


@pytest.mark.parametrize(
    ("comment", "withdrawn"),
    [
        ("This paper has been withdrawn by the author due to an error", True),
        ("Withdrawn: Theorem 2 is false", True),
        ("arXiv admin note: This submission has been\n withdrawn by arXiv administrators", True),
        ("The authors have decided to withdraw this manuscript", True),
        ("Paper withdrawn", True),
        ("The paper is withdrawn from arXiv", True),
        ("12 pages. Supersedes arXiv:2401.00001, which has been withdrawn", False),
        ("This paper was withdrawn from ICLR 2024 and is under review", False),
        ("We study withdrawal symptoms and retracted papers", False),
        ("Retracted articles are still cited, and we measure how often", False),
        ("Withdrawn patients are common in trials", False),
    ],
)
def test_withdrawal_notices(comment, withdrawn):
    assert (entries.withdrawal(comment) is Retraction.WITHDRAWN) == withdrawn


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Don’t Stop: The End of GPT-3.5?", "don't stop the end of gpt 3.5"),
        ("Nai\u0308ve 'Quoted' Words...", "naïve quoted words"),
        ("GPT-4's version: A/B", "gpt 4 s version a b"),
        ("भाषा मॉडल", "भाषा मॉडल"),
    ],
)
def test_phrase_form(title, expected):
    assert search_terms.phrase(title) == expected


@given(st.text())
def test_a_phrase_holds_no_query_syntax(title):
    phrase = search_terms.phrase(title)
    assert not re.search(r'["\\:()\[\]{}*?~^+&|!/<>=\n-]|AND|OR|NOT', phrase)
    assert len(phrase.encode()) <= 250


@pytest.mark.parametrize(
    "name", ["Ada Byron", "Byron, Ada", "Byron AA", "A. A. Byron", "Byron et al.", "Ada Byron Jr."]
)
def test_surname_term(name):
    assert search_terms.surname_term(Description("Wombats", (name, "Charles Babbage"))) == "byron"


@given(st.text(max_size=30), st.lists(st.text(max_size=30), max_size=6))
def test_a_shortlist_does_not_depend_on_order(title, titles):
    found = [RegistryEntry("arxiv", t, arxiv_id=str(n)) for n, t in enumerate([title, *titles])]
    assert shortlist(title, found) == shortlist(title, found[::-1])
    assert all(0 <= closeness(title, other) <= 1 for other in titles)


@pytest.mark.parametrize(
    ("name", "term"),
    [("Müller, Jörg", "müller"), ("Ann Lee-Marsh", "lee marsh"), ("Meta AI", "meta"), ("N/A", "")],
)
def test_a_surname_term_keeps_its_spelling_and_names_somebody(name, term):
    assert search_terms.surname_term(Description("Wombats", (name,))) == term
