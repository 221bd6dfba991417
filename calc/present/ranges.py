"""Table cells that print as a range, and give both ends as numbers."""

from typing import Any

from calc.present.sheets import Sheet
from calc.text.formats import Value, figure


class Span(str):
    """The text of a range. An open end is None."""

    ends: tuple[Value | None, Value | None]


def span(text: str, low: Value | None, high: Value | None) -> Span:
    made = Span(text)
    made.ends = low, high
    return made


class RangeSheet(Sheet):
    """A `Sheet` with columns of ranges."""

    def records(self, exact: bool = False) -> list[dict[str, Any]]:
        """A dict of numbers for each row. A column of ranges becomes two: "from" and "to"."""
        headers: list[str] = []
        rows: list[list[object]] = [[] for _ in self.rows]
        for header, *cells in zip(self.headers, *self.rows, strict=True):
            is_range = any(isinstance(cell, Span) for cell in cells)
            headers += [f"{header}, from", f"{header}, to"] if is_range else [header]
            for row, cell in zip(rows, cells, strict=True):
                row += [figure(cell, end) for end in cell.ends] if is_range else [cell]
        return Sheet(self.title, headers, rows).records(exact)
