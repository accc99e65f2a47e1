import bz2
import gzip
import io
import lzma
import random
import tarfile
import warnings
import zipfile

import pytest

from citegraph.reading import limits, read_scans
from tests.reading.samples import lines_of, pretty, read, scan, write

SCAN = pretty(scan()).encode()


def zipped(members, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # a name given twice
        for name, data in members:
            archive.writestr(name, data)
    return packed.getvalue()


def tarred(members, mode="w:gz"):
    """A member whose data is text is a link to that."""
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode=mode) as archive:
        for name, data in members:
            info = tarfile.TarInfo(name)
            if isinstance(data, str):
                info.type, info.linkname, data = tarfile.SYMTYPE, data, b""
            info.size = len(data)
            archive.addfile(info, io.BytesIO(data))
    return packed.getvalue()


PACKERS = {
    "a.zip": zipped,
    "a.tar.gz": tarred,
    "a.tar": lambda members: tarred(members, "w"),
    "a.tar.xz": lambda members: tarred(members, "w:xz"),
}


def read_packed(folder, name, members):
    return read_scans([write(folder, {name: PACKERS[name](members)}) / name])


@pytest.mark.parametrize("name", PACKERS)
def test_an_archive_reads_like_its_folder(tmp_path, name):
    members = {
        "s/papers/é/scan.json": SCAN,
        "s/papers/b/scan.json": b"{",
        "s/papers/b/paper.txt": b"text",
        "s/.git/scan.json": b"{",
        "__MACOSX/s/scan.json": b"{",
        "s/out/report.json": b"{",
        "s/out/manifest.json": b'{"generator": "citegraph"}',
    }
    packed = read_packed(tmp_path, name, members.items())
    plain = read_scans([write(tmp_path / "plain", members)])
    assert (packed.scans, packed.problems) == (plain.scans, plain.problems)
    assert [file.file for file in packed.files] == ["s/papers/b/scan.json", "s/papers/é/scan.json"]


def test_archives_inside_a_folder_and_inside_each_other(tmp_path):
    inner = tarred([("p/scan.json", SCAN), ("deeper.zip", zipped([("scan.json", SCAN)]))])
    reading = read(tmp_path, zipped([("in.tgz", inner)]), "x/out.zip")
    assert [found.file for found in reading.scans] == ["x/out.zip/in.tgz/p/scan.json"]
    assert [problem.file for problem in reading.problems] == ["x/out.zip/in.tgz/deeper.zip"]


@pytest.mark.parametrize(
    ("suffix", "compress"), [("gz", gzip.compress), ("bz2", bz2.compress), ("xz", lzma.compress)]
)
def test_compressed_json_lines(tmp_path, suffix, compress):
    reading = read(tmp_path, compress(lines_of(scan("A"), scan("B")).encode()), f"a.jsonl.{suffix}")
    assert [found.file for found in reading.scans] == [f"a.jsonl.{suffix}"] * 2


@pytest.mark.parametrize("name", ["a.zip", "a.tar.gz"])
def test_member_names_are_only_labels(tmp_path, name):
    names = ["../../a/scan.json", "/b/scan.json", "C:\\c\\scan.json", "b/scan.json"]
    reading = read_packed(tmp_path / "deep" / "down", name, [(member, SCAN) for member in names])
    files = sorted(found.file for found in reading.scans)
    assert files == ["a/scan.json", "b/scan.json", "b/scan.json (2)", "c/scan.json"]
    assert [path.name for path in tmp_path.rglob("*") if path.is_file()] == [name]


def test_links_in_archives_are_not_followed(tmp_path):
    outside = str(write(tmp_path, {"outside.json": SCAN}) / "outside.json")
    link = zipfile.ZipInfo("scan.json")
    link.external_attr = 0o120777 << 16
    for name, member in [("a.tar.gz", "scan.json"), ("a.zip", link)]:
        reading = read_packed(tmp_path, name, [(member, outside)])
        assert reading.scans == ()
        assert "not followed" in reading.problems[0].message


@pytest.mark.parametrize("name", PACKERS)
def test_a_cut_off_archive_is_reported(tmp_path, name):
    noise = random.Random(0).randbytes(50_000)
    data = PACKERS[name]([("a/scan.json", SCAN), ("a.pdf", noise), ("b/scan.json", SCAN)])
    (problem,) = read(tmp_path, data[:30_000], name).problems
    assert (problem.file, problem.kind) == (name, "bad-archive")


def test_a_damaged_tar_header_is_not_taken_for_the_end(tmp_path):
    data = tarred([("a/scan.json", SCAN), ("b/scan.json", SCAN)], "w")
    reading = read(tmp_path, data.replace(b"b/scan.json", b"X/scan.json"), "a.tar")
    assert (len(reading.scans), [p.kind for p in reading.problems]) == (1, ["bad-archive"])


def test_a_damaged_zip_member_costs_only_itself(tmp_path):
    data = zipped([("a/scan.json", SCAN), ("b/scan.json", SCAN)], zipfile.ZIP_STORED)
    reading = read(tmp_path, data.replace(b"Small", b"Large", 1), "a.zip")
    assert [found.file for found in reading.scans] == ["a.zip/b/scan.json"]
    assert [(p.file, p.kind) for p in reading.problems] == [("a.zip/a/scan.json", "bad-archive")]


def test_a_named_archive_without_scans_is_reported(tmp_path):
    problems = read_packed(tmp_path, "a.zip", [("notes.txt", b"hello")]).problems
    expected = [("a.zip", "not-a-scan"), ("notes.txt", "not-a-paper")]
    assert [(problem.file, problem.kind) for problem in problems] == expected


@pytest.mark.parametrize("name", ["a.zip", "a.tar.gz"])
def test_the_unpacked_size_is_limited(tmp_path, monkeypatch, name):
    monkeypatch.setattr(limits, "ARCHIVE_BYTES", 2 * limits.MB)
    reading = read_packed(tmp_path, name, [(f"{n}.json", SCAN.ljust(limits.MB)) for n in range(3)])
    (problem,) = reading.problems
    assert (problem.file, problem.kind) == (name, "too-large")
    assert "limit of 2 MB" in problem.message
