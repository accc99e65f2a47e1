"""Keys, locks and caches still find their works after a change in how references are read."""

import json
from contextlib import closing, contextmanager

import pytest

import citegraph
from citegraph.identity import title_parts
from citegraph.model.evidence import RegistryEntry
from citegraph.resolve.cache import AnswerCache
from citegraph.resolve.queries import RegistryQuery, Subject
from citegraph.resolve.services import FOR_TITLE
from citegraph.settings.schema import ResolveSettings
from citegraph.text import titles
from citegraph.text.citations import ParsedReference
from tests.conftest import start_python

LANTERN = "Lantern: Reading Goals from Hidden States"
CITED = [
    f"{LANTERN}, NeurIPS 2023",
    "A. Lee and B. Ek. Otter dens of the upper Tay. In Proc. ICML, 2020.",
    "Marsh et al. (2021). Kelp, tides and the seasons of a forest",
    "Heron Laws (Lind 2022)",
]
OTHER_READERS = {
    "whole text": lambda text, **_: ParsedReference(text),
    "longest part": lambda text, **_: ParsedReference(
        max(text.replace(".", ",").replace("(", ",").split(","), key=len).strip()
    ),
}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path


def write_scan(home, cited):
    (home / "scans").mkdir(exist_ok=True)
    cited = [{"title": one} if isinstance(one, str) else one for one in cited]
    scan = {"paper": {"title": "Beaver Dams"}, "cited_papers": cited}
    (home / "scans/scan.json").write_text(json.dumps(scan))


def build(**options):
    return citegraph.build("scans", offline=True, **options)


@contextmanager
def another_release(reader):
    """One whose parser has nothing in common with today's."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("citegraph.store.provenance.__version__", "0.0.1")
        patch.setattr("citegraph.building.remember_build", lambda *_: None)
        for module in (title_parts, titles):
            patch.setattr(module, "parse_reference", OTHER_READERS[reader])
        title_parts.read_reference.cache_clear()
        try:
            yield
        finally:
            title_parts.read_reference.cache_clear()


def keys_by_text(built):
    return {
        text: built.find(row["work"]).key
        for row in built.top(None)
        for text in CITED
        if text in built.find(row["work"]).spellings
    }


@pytest.mark.parametrize("reader", OTHER_READERS)
def test_keys_of_another_reading_work_in_commands_overrides_and_links(home, reader):
    write_scan(home, CITED)
    with another_release(reader):
        old = keys_by_text(build())
    fixes = (
        f"- {{set: '{key}', topics: [safety], by: Ann, why: I know}}\n" for key in old.values()
    )
    (home / "overrides.yaml").write_text("format_version: 1\noverrides:\n" + "".join(fixes))
    fresh = build(out="fresh")
    assert list(fresh.problems) == []
    assert len(fresh.top(None, where=citegraph.WorkFilter(topic="safety"))) == len(CITED)
    assert len(old) == len(CITED)
    assert len(set(old.values()) - set(keys_by_text(fresh).values())) >= 2
    for text, key in old.items():
        assert text in fresh.find(key).spellings
    for more in ([], ["Fox Holes"]):  # the page lists them, also after a further build
        write_scan(home, CITED + more)
        again = build()
        for key in old.values():
            assert key in (again.find(key).key, *again.find(key).aliases)


@pytest.mark.parametrize("reader", OTHER_READERS)
def test_a_lock_of_another_reading_builds_frozen(home, reader):
    write_scan(home, CITED)
    (home / "arxiv.jsonl").write_text(json.dumps({"id": "2303.00001", "title": LANTERN}))
    with another_release(reader):
        build(lock="citegraph.lock", catalog=["arxiv.jsonl"])
    assert build(lock="citegraph.lock", frozen=True).find(LANTERN).arxiv_id == "2303.00001"
    write_scan(home, [*CITED, "Heron Laws: A Second Look"])
    with pytest.raises(citegraph.CitegraphError, match="Second Look"):
        build(lock="citegraph.lock", frozen=True)


def test_an_older_lock_need_not_cover_a_citation_in_which_its_release_saw_no_title(home):
    lines = [{"format": "citegraph-lock", "format_version": 2}, {"title": "beaver dams"}]
    (home / "old.lock").write_text("\n".join(map(json.dumps, lines)))
    write_scan(home, CITED[1:2])
    assert build(lock="old.lock", frozen=True).find("Otter dens").status == "not-asked"
    write_scan(home, ["Fox Holes"])
    with pytest.raises(citegraph.CitegraphError, match="Fox Holes"):
        build(lock="old.lock", frozen=True)


def test_a_cache_answers_for_a_title_as_it_was_read_then(home):
    write_scan(home, CITED)
    listed = RegistryEntry("datacite", LANTERN, arxiv_id="2303.00001")
    with closing(AnswerCache(ResolveSettings())) as cache:
        cache.store({RegistryQuery(FOR_TITLE[0], Subject(CITED[0].lower())): (listed,)})
    assert build().find(LANTERN).arxiv_id == "2303.00001"


PAPER = "Tracing Deception in Planning Agents"


# Version 0.1.0 gave these keys.
@pytest.mark.parametrize(
    ("cited", "key"),
    [
        (["Otter Laws (Marsh 2020)", "Otter Laws (Lind 2022)"], "title:5dc29187674395c7"),
        (["A. Lee and B. Ek. Otter dens. In Proc. ICML, 2020."], "title:205194cc4d67f4f6"),
        (["Sparse 2×4 Kernels"], "title:81031b457189e530"),
        (["the Lantern benchmark"], "title:c8525c1f39a256e9"),
        (
            [{"title": "Otter Dens", "doi": "10.1093/bib/bbad111/7000001"}],
            "doi:10.1093/bib/bbad111/7000001",
        ),
        (
            [{"title": "Otter Dens", "authors": [name]} for name in ("William Chen", "Bill Chen")],
            "title:d45beeceb7a3f630",
        ),
        (
            [
                {"title": PAPER, "authors": ["Ann Lee"], "doi": f"10.7554/eLife.17171.{n}"}
                for n in (1, 2)
            ],
            "title:45ef89cffe093edb",
        ),
        ([{"title": PAPER, "authors": "Ann Lee [MIT]"}], "title:9a532c5ac297f03f"),
        (
            [{"title": PAPER, "authors": ["Ann Lee and Bo Ek", "Ivo Lind"]}],
            "title:f36e24ad28876ef1",
        ),
        (
            [
                {
                    "title": "Guidance on software as a medical device",
                    "authors": ["Food and Drug Administration"],
                }
            ],
            "title:3e0b754ddb5ba9c5",
        ),
    ],
)
def test_a_key_of_the_first_release_finds_its_work(home, cited, key):
    write_scan(home, cited)
    assert build().find(key).title != "Beaver Dams"


def test_an_unknown_key_finds_nothing(home):
    write_scan(home, CITED)
    with pytest.raises(citegraph.CitegraphError, match="No work"):
        build().find("title:0123456789abcdef")


def test_builds_without_earlier_data_load_no_migration(home):
    write_scan(home, CITED)
    program = (
        "import sys, citegraph\n"
        "for out in 'ab': citegraph.build('scans', out=out, offline=True, lock='x.lock')\n"
        "print([name for name in sys.modules if '.migrations' in name])"
    )
    with start_python("-c", program, cwd=home) as process:
        assert process.stdout.read().strip() == "[]"
