"""Seeded properties of the parsers. Raise hypothesis's max_examples to fuzz for longer."""

import io
import json
import unicodedata

import msgspec
from ftfy import fix_encoding
from hypothesis import given
from hypothesis import strategies as st

from citegraph.reading.files import read_file
from citegraph.reading.scans import lenient
from citegraph.reading.scans.records import Page
from citegraph.reading.source import Source
from citegraph.text.cleaning import clean
from citegraph.text.decoding import decode_chunks, decode_text
from tests.reading.samples import PAGES, pretty, scan

SCRAPS = [*"{}[]\",:\\\n\t '#<>&1\0“é", "/*", "//", "```", " 7 ", "null", "\\ud800", "1e999", "N/A"]
SCRAPS += ["scan.json (1B)\n", "<pre>", "<!--", "&quot;", "et al.", " and ", "Ann Lee", "e\u0301"]
scraps = st.lists(st.sampled_from(SCRAPS), max_size=4).map("".join)
texts = scraps | st.text(max_size=20)
KEYS = ["title", "name", "paper", "applies", "answer", "flag", "year", "authors", "threads", "id"]
values = st.recursive(
    st.none() | st.booleans() | st.integers(0, 30) | st.integers(-(10**17), 10**17) | texts,
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(st.sampled_from(KEYS) | texts, inner, max_size=4)
    ),
    max_leaves=12,
)


def outcome_of(text):
    data = text.encode()
    (outcome,) = read_file(Source((), ("scan.json",)), io.BytesIO(data), len(data))
    return outcome


def slots_of(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from slots_of(value[key])


@st.composite
def altered_scans(draw, replacements, kinds=object):
    written = scan(
        paper_type="survey",
        type_checklist={"survey": {"c": {"q": {"applies": True, "answer": True, "source": "x"}}}},
        engagement_factors={"fear_safety": {"score": 1}},
        hn_data={"threads": [{"title": "2401.05560", "points": 1}]},
    )
    slots = [(holder, key) for holder, key in slots_of(written) if isinstance(holder[key], kinds)]
    for index in draw(st.lists(st.integers(0, len(slots) - 1), min_size=1, max_size=3)):
        holder, key = slots[index]
        holder[key] = draw(replacements)
    return written


@given(values, st.booleans(), st.sampled_from([None, 1]))
def test_the_lenient_parser_agrees_with_the_standard(value, ascii_only, indent):
    text = json.dumps(value, ensure_ascii=ascii_only, indent=indent)
    parsed = lenient.parse(text)
    assert (parsed.value, parsed.end) == (json.loads(text), len(text))


@given(st.lists(scraps).map("".join))
def test_the_lenient_parser_stops_inside_its_text(text):
    try:
        end = lenient.parse(text, with_places=True).end
    except lenient.JsonError as error:
        end = error.offset
    assert 0 <= end <= len(text)


@given(values, st.sampled_from(PAGES))
def test_a_saved_page_gives_back_its_json(value, form):
    # Small numbers are the ones that could be taken for line numbers.
    written = {"paper": value, "numbers": [4, 5, 6, 9, 9], "last": 11}
    (section,) = Page(form(pretty(written))).sections()
    assert lenient.parse(section.text).value == written


@given(st.sampled_from([str, *PAGES]), st.data())
def test_a_damaged_file_gives_a_scan_or_a_problem(form, data):
    text = form(pretty(scan()))
    for _ in range(data.draw(st.integers(1, 3))):
        at = data.draw(st.integers(0, len(text)))
        text = text[:at] + data.draw(scraps) + text[at + data.draw(st.integers(0, 30)) :]
    assert not outcome_of(text).passed_over


@given(altered_scans(values))
def test_any_value_anywhere_gives_clean_text_or_a_problem(written):
    outcome = outcome_of(json.dumps(written))
    assert not outcome.passed_over
    stored = msgspec.json.decode(msgspec.json.encode([outcome.scans, outcome.problems]))
    for holder, key in slots_of(stored):
        if isinstance(holder[key], str):
            assert not any(unicodedata.category(char) in ("Cc", "Cs") for char in holder[key])


@given(st.integers(300, 900), st.sampled_from(["utf-8", "utf-16", "utf-16-be", "utf-32"]))
def test_decoding_in_pieces_splits_no_character_and_no_line_end(size, encoding):
    text = "A line of ordinary words about a café, a 語 and a 😀 in the paper\n" * 20
    data = text.replace("\n", "\r\n").encode(encoding)
    chunks = [data[start : start + 50] for start in range(0, len(data), 50)]
    assert "".join(map(fix_encoding, decode_chunks(chunks, size))) == text == decode_text(data)


@given(st.text(st.characters(), max_size=30))
def test_clean_text_is_one_composed_line_that_can_be_stored(text):
    line = clean(text)
    assert line.encode().decode() == unicodedata.normalize("NFC", line).strip()
    assert len(line.splitlines()) <= 1
