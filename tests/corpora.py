"""Small corpora for tests of whole builds."""

import csv
import json

from citegraph.graph.labels import label_words
from citegraph.pipeline import analyse
from citegraph.settings.schema import Settings


def write_scan(home, slug, title, cited=(), *, name="scan.json", **fields):
    """Write `home/scans/<slug>/<name>`. A cited work may be given as its title alone."""
    references = [{"title": entry} if isinstance(entry, str) else entry for entry in cited]
    scan = {"paper": {"title": title}, "cited_papers": references, **fields}
    path = home / "scans" / slug / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(scan), encoding="utf-8")
    return path


def write_partly_flagged_scans(home):
    """Of each year's six papers, two are flagged, one is not, and three have no list of flags."""
    small = {"red_flags": [{"flag": "Very small sample size", "detail": "Only five participants."}]}
    flags = [small, small, {"red_flags": []}, {}, {}, {"red_flags": None}]
    titles = {2023: "Alder Birch Cedar Elm Fir Hazel", 2024: "Larch Maple Oak Pine Rowan Yew"}
    for year, own in titles.items():
        for title, fields in zip(own.split(), flags, strict=True):
            write_scan(home, title, title, paper={"title": title, "year": year}, **fields)


def checklist(**answers):
    return {
        "artifacts": {
            question: {"applies": answer is not None, "answer": bool(answer), "justification": "."}
            for question, answer in answers.items()
        }
    }


def corpus_of(home, overrides="", **settings):
    (home / "overrides.yaml").write_text(overrides, encoding="utf-8")
    places = {"scans": (home / "scans",), "out": home / "out", "overrides": home / "overrides.yaml"}
    return analyse(Settings(offline=True, **places, **settings)).corpus


def work_titled(corpus, title):
    [work] = [work for work in corpus.works.values() if title in (work.title, *work.spellings)]
    return work


def read_table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def snapshot(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def corpus_of_subfields(home, count):
    """Each sub-field has four papers of its own, and the first has the most works."""
    for field, name in enumerate(list(dict.fromkeys(label_words().subfields))[::9][:count]):
        cited = [
            {"title": f"{name} {field} {n}", "arxiv_id": f"2301.{100 * field + n + 1:05}"}
            for n in range(30 - field)
        ]
        for paper in range(4):
            write_scan(home, f"p{field}-{paper}", f"On {name}, part {paper}", cited)
    return corpus_of(home)
