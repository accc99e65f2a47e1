"""An invented scan, and the forms in which the survey's site shows a file."""

import html
import json

from citegraph.reading import read_scans


def scan(title="Étude of “Naïve” Agents – a Test", **changes):
    return {
        "paper": {
            "title": title,
            "authors": ["José Núñez", "Ann Lee"],
            "year": 2024,
            "venue": "arXiv",
            "arxiv_id": "2401.05560",
        },
        "scan_version": 2,
        "methodology_tags": ["rct", "case-study"],
        "key_findings": 'Of 12 "runs", 13 { failed } // in <b> & 14 more.',
        "checklist": {
            "artifacts": {
                "code_released": {"applies": True, "answer": True, "justification": "Linked."},
                "data_released": {"applies": False, "answer": True, "justification": "No data."},
                "seeds_given": {"applies": True, "answer": False, "justification": "Not said."},
            }
        },
        "claims": [{"claim": "It is fast", "evidence": "Table 1", "supported": "weak"}],
        "red_flags": [{"flag": "Small sample", "detail": "n = 3"}],
        "cited_papers": [
            {"title": "First Cited Work", "authors": ["Bo Ek"], "year": 2023, "relevance": "Base."},
            {"title": "Second Cited Work", "doi": "10.5555/2"},
        ],
    } | changes


def pretty(value):
    return json.dumps(value, indent=2, ensure_ascii=False)


def lines_of(*values):
    return "".join(json.dumps(value, ensure_ascii=False) + "\n" for value in values)


def plain_page(text, name="scan.json"):
    body = "\n".join(f" {line}" for line in text.split("\n"))
    return f"a-survey\n\n{name} ({len(text)}B)\n\n---\n\n{body}"


def numbered_page(text, name="scan.json"):
    body = "\n".join(f"{n:7} {line}" for n, line in enumerate(text.split("\n"), 1))
    header = "a-survey\nScans of 1,000 papers\ngit clone https://example.org/a.git\nLog | Files"
    return f"{header}\n{name} ({len(text)}B)\n{body}\n"


def inline_page(text, name="scan.json"):
    body = " ".join(f"{n} {line.strip()}" for n, line in enumerate(text.split("\n"), 1))
    return f"{name} ({len(text)}B)\n{body}"


def html_page(text, name="scan.json"):
    body = "".join(
        f'<a href="#l{n}" class="line" id="l{n}">{n:7}</a> {html.escape(line)}\n'
        for n, line in enumerate(text.split("\n"), 1)
    )
    return (
        f"<!DOCTYPE html>\n<html><head><title>{name} - a-survey</title>\n"
        '<style>a {color: red}</style><script>let a = {"paper": {}}</script></head>\n'
        f'<body><h1>a-survey</h1><p> {name} ({len(text)}B)</p><hr/><pre id="blob">\n'
        f"{body}</pre>\n<p>Made by a site generator</p></body></html>\n"
    )


PAGES = [plain_page, numbered_page, inline_page, html_page]


def write(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        content = content if isinstance(content, str | bytes) else pretty(content)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def read(folder, content, name="scan.json"):
    """Read one file, found in a folder."""
    reading = read_scans([write(folder, {name: content})])
    (folder / name).unlink()
    return reading


def only_scan(folder, content, name="scan.json"):
    reading = read(folder, content, name)
    assert reading.problems == ()
    (found,) = reading.scans
    return found


def place_of(text, needle):
    before = text[: text.index(needle)].split("\n")
    return f"line {len(before)}, column {len(before[-1]) + 1}"
