import html
import pickle
import re

from citegraph import Rows, load
from citegraph.model.table import Column, Note, Table, notes_named, spell_table


def test_a_notebook_gets_text_as_text():
    hostile = '<img src=x onerror="alert(1)"> & co'
    shown = Table([hostile, "n"], [(hostile, None), ("b", 2)], [hostile])._repr_html_()
    assert "<img" not in shown
    texts = [html.unescape(text) for text in re.findall(r"<(?:th|td|p)>(.*?)</", shown)]
    assert texts == [hostile, "n", hostile, "", "b", "2", hostile]


def test_a_notebook_says_how_many_rows_it_leaves_out():
    shown = Table(["n"], [(n,) for n in range(1200)])._repr_html_()
    assert (shown.count("<td>"), "The first 60 of 1,200 rows." in shown) == (60, True)


def test_a_table_keeps_its_wording_and_its_notes_when_it_is_stored():
    worded = spell_table([Column("twice", lambda n: 2 * n)], [1, 2])
    table = Table(["n"], [(1,), (2,)], ["One.", Note("Two.", "count")], worded)
    again = pickle.loads(pickle.dumps(table))
    assert (again, again.worded) == ([{"n": 1}, {"n": 2}], [{"twice": 2}, {"twice": 4}])
    assert notes_named(again.notes, "count") == ["Two."]


def test_brief_themes_keep_both_intervals(example_build):
    rows = load(example_build).themes(brief=True)
    assert isinstance(rows, Rows)
    assert len(rows[0]) == len(rows.columns) == 5
