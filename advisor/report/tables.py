"""Tables as rows of plain text, which each form lays out with one macro."""

from collections.abc import Callable
from typing import NamedTuple

NOT_STATED = "–"


class Row(NamedTuple):
    cells: tuple[str, ...]
    tone: str = ""  # a severity, verdict or status that colours the row
    bar: float | None = None  # an amount, for forms that can draw it against the largest
    link: str = ""  # the anchor that the first cell leads to


class TextTable(NamedTuple):
    title: str
    headings: tuple[str, ...]
    is_figure: tuple[bool, ...]
    rows: list[Row]
    note: str = ""
    left_out: int = 0  # rows

    def first_rows(self, most: int) -> "TextTable":
        return self._replace(rows=self.rows[:most], left_out=len(self.rows[most:]))


class Tables(list[TextTable]):
    def add(self, title: str, headings: str, note: str = "", *, caller: Callable[..., object]) -> str:
        """For a template's `call` block, whose body gives the rows. Headings are split at `|`, and `>` marks a
        column of figures. A column with no content is dropped, and so is a table with no rows.
        """
        rows: list[Row] = []
        caller(lambda *cells, **looks: rows.append(Row(cells, **looks)))
        kept = {i: name for i, name in enumerate(headings.split("|")) if any(row.cells[i] for row in rows)}
        names = tuple(name.removeprefix(">") for name in kept.values())
        is_figure = tuple(name.startswith(">") for name in kept.values())
        rows = [row._replace(cells=tuple(row.cells[i] or NOT_STATED for i in kept)) for row in rows]
        if rows:
            self.append(TextTable(title, names, is_figure, rows, note))
        return ""
