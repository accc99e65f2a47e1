"""The forms in which the API gives an answer."""

from citegraph.answers.sparql.messages import QueryForm
from citegraph.model.table import Cell, Row, Table


class Rows(list[Row]):
    """A list with a dictionary for each row, as `pandas.DataFrame` takes it.

    `notes` say what the rows cannot, such as denominators, small samples and what is unknown.
    `columns` names the columns even if there is no row.
    """

    def __init__(self, table: Table) -> None:
        super().__init__(table.records())
        self.table = table
        self.columns = tuple(table.columns)
        self.notes = tuple(table.notes)


class QueryResult(Rows):
    """Rows of plain values: IRIs and text as `str`, numbers and booleans as such, unbound as None.

    `rows` has the same values as tuples. CONSTRUCT and DESCRIBE give the columns `subject`,
    `predicate` and `object`, and ASK gives one cell. A result is true if ASK said yes, or if there
    is a row. `notes` point out unknown terms.
    """

    def __init__(self, table: Table, form: QueryForm) -> None:
        super().__init__(table)
        self.form = form

    def __bool__(self) -> bool:
        return bool(self.rows[0][0] if self.form is QueryForm.ASK else len(self))

    @property
    def rows(self) -> list[tuple[Cell, ...]]:
        return [tuple(row[column] for column in self.columns) for row in self]

    def records(self) -> list[Row]:
        return list(self)
