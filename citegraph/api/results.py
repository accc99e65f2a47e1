"""The forms in which the API gives an answer."""

from citegraph.answers.sparql.messages import QueryForm
from citegraph.model.table import Row, Table

Rows = Table
"""The name by which the API's users know a table."""


def chosen(table: Table, brief: bool) -> Rows:
    return table.worded if brief else table


class QueryResult(Table):
    """Rows of plain values: IRIs and text as `str`, numbers and booleans as such, unbound as None.

    `rows` has the same values as tuples. CONSTRUCT and DESCRIBE give the columns `subject`,
    `predicate` and `object`, and ASK gives one cell. A result is true if ASK said yes, or if there
    is a row. `notes` point out unknown terms.
    """

    def __init__(self, table: Table, form: QueryForm) -> None:
        self._become(table)
        self.form = form

    def __bool__(self) -> bool:
        return bool(self.rows[0][0] if self.form is QueryForm.ASK else len(self))

    def records(self) -> list[Row]:
        return list(self)
