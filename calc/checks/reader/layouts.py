"""Finding the rungs among lines of cells: a long table, a grid or one list."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from calc.checks.reader.headers import (
    MINES,
    MULTIPLIER,
    PICKS,
    axes,
    in_units,
    label,
    other_axis,
    role,
)
from calc.checks.reader.numbers import is_gap, is_number
from calc.text.errors import OddsError, quoted
from calc.text.formats import listed
from calc.text.reading import unquoted
from calc.text.tabular.files import Line


class Found(NamedTuple):
    mines: int
    picks: int
    text: str
    line: int


class Layout:
    """`found` has the rungs, and `skipped` the titles and remarks around them."""

    def __init__(self, mines: int | None, rows: str | None, column: str | None) -> None:
        self._mines, self._rows, self._column = mines, rows, column
        self.found: list[Found] = []
        self.skipped: list[Line] = []
        self.has_header = False

    def read(self, lines: list[Line]) -> None:
        self.found = list(self._read(_trimmed(lines)))
        if not self.found:
            raise OddsError(
                "No multiplier was found. Give a table of mines, picks and multipliers."
            )

    def _read(self, lines: list[Line]) -> Iterator[Found]:
        sideways = [line for line in lines if len(line.cells) > 1]
        names = {found[0] for line in sideways if (found := role(line.cells[0]))}
        if len(sideways) <= 3 and {PICKS, MULTIPLIER} <= names:
            self._skip([line for line in lines if len(line.cells) == 1])
            columns = zip_longest(*(line.cells for line in sideways), fillvalue="")
            lines = [Line(sideways[-1].number, list(cells)) for cells in columns]
        for at, line in enumerate(lines):
            if (columns_of := self._long_header(line)) or _is_grid_header(line, lines[at + 1 :]):
                self.has_header = True
                self._skip(lines[:at])
                body = [row for row in lines[at + 1 :] if row.cells != line.cells]
                return self._long(line, columns_of, body) if columns_of else self._grid(line, body)
        return self._list(lines)

    def _skip(self, lines: list[Line]) -> None:
        for line in lines:
            first = line.cells[0]
            if (
                sum(map(is_number, line.cells)) > 1
                or is_number(first)
                or re.match(r"\d+[.,]\w", first)
            ):
                raise OddsError(
                    f"Line {line.number} holds numbers but cannot be read as part of the table. "
                    "Correct it or remove it."
                )
        self.skipped += lines

    def _body(self, lines: list[Line]) -> Iterator[Line]:
        for line in lines:
            first = line.cells[0]
            if any(map(is_number, line.cells)) or label(first) or first[:1].isdigit():
                yield line
            else:
                self.skipped.append(line)

    def _long_header(self, line: Line) -> dict[str, int] | None:
        roles = {
            i: found
            for i, cell in enumerate(line.cells)
            if not label(cell) and (found := role(cell))
        }
        if self._column is not None:
            roles = {i: found for i, found in roles.items() if found[0] != MULTIPLIER}
            wanted = {self._column.casefold(), unquoted(self._column).casefold()}
            roles |= {
                i: (MULTIPLIER, 0) for i, c in enumerate(line.cells) if c.casefold() in wanted
            }
        if not {PICKS, MULTIPLIER} <= {name for name, _ in roles.values()}:
            return None
        columns, self.has_header = {}, True
        for name in {name for name, _ in roles.values()}:
            surest = min(found for found in roles.values() if found[0] == name)
            columns[name], *rivals = (i for i, found in roles.items() if found == surest)
            if rivals:
                titles = listed((repr(line.cells[i]) for i in [columns[name], *rivals]), "or")
                remedy = "Set the column option to one" if name == MULTIPLIER else "Rename one"
                raise OddsError(f"Line {line.number}: {titles} could hold the {name}. {remedy}.")
        return columns

    def _long(self, header: Line, columns: dict[str, int], body: list[Line]) -> Iterator[Found]:
        mines = _mines_title(self.skipped[-1]) if self.skipped else None
        if MINES in columns:
            mines = None
        elif mines is None:
            mines = self._given_mines(header)
        for line in self._body(body):
            if MINES not in columns and (count := _mines_title(line)):  # The next block.
                mines = count
                continue
            _check_width(line, len(header.cells))
            cells = line.cells + [""] * len(header.cells)
            # A blank mine count repeats the one above, as merged cells do.
            if MINES in columns and (cells[columns[MINES]] or mines is None):
                mines = _count(cells[columns[MINES]], line, MINES)
            assert mines is not None
            picks, text = _count(cells[columns[PICKS]], line, PICKS), cells[columns[MULTIPLIER]]
            if is_gap(text):
                self.skipped.append(line)
            else:
                yield Found(
                    mines, picks, in_units(text, header.cells[columns[MULTIPLIER]]), line.number
                )

    def _grid(self, header: Line, body: list[Line]) -> Iterator[Found]:
        lacks_corner = bool(label(header.cells[0]))
        titles = ["", *header.cells] if lacks_corner else list(header.cells)
        across = {i: found for i, cell in enumerate(titles) if (found := label(cell))}
        side = next((i for i in range(min(across)) if axes(titles[i])), min(across) - 1)
        found_rungs = []
        named = {other_axis(axis) for _, axis in across.values() if axis}
        for line in self._body(body):
            _check_width(line, len(titles))
            cells = line.cells + [""] * len(titles)
            down = _count(cells[side], line, "mines or picks")
            named |= {axis for _, axis in filter(None, [label(cells[side])]) if axis}
            for i, cell in enumerate(cells[side + 1 : len(titles)], start=side + 1):
                if i in across and not is_gap(cell):
                    text = in_units(cell, titles[side])
                    found_rungs.append(Found(down, across[i][0], text, line.number))
                elif is_number(cell):
                    raise OddsError(
                        f"Line {line.number}: {quoted(cell)} is under {quoted(titles[i])}, which "
                        "is not a count of mines or picks. Correct the header or drop the column."
                    )
        said = list(named) if len(named) == 1 else axes(titles[side])
        return self._oriented(found_rungs, self._rows or next(iter(said), None), header)

    def _oriented(self, found: list[Found], rows: str | None, line: Line) -> Iterator[Found]:
        """The odds are the same with mines and picks swapped, so the numbers cannot tell."""
        turned = [rung._replace(mines=rung.picks, picks=rung.mines) for rung in found]
        if rows is None and {rung[:3] for rung in found} != {rung[:3] for rung in turned}:
            raise OddsError(
                f"Line {line.number} does not say whether the first column counts mines or picks. "
                'Set the rows option to "mines" or "picks".'
            )
        return iter(turned if rows == PICKS else found)

    def _list(self, lines: list[Line]) -> Iterator[Found]:
        numeric = [at for at, line in enumerate(lines) if any(map(is_number, line.cells))]
        if not numeric:
            return
        self._skip(lines[: numeric[0]] + lines[numeric[-1] + 1 :])
        body = lines[numeric[0] : numeric[-1] + 1]
        body = self._one_rung_a_line(body)
        width = len(body[0].cells)
        for line in body:
            if len(line.cells) != width or width > 3:
                raise OddsError(
                    f"Line {line.number} has {len(line.cells)} cells, and no header explains them. "
                    "Add one such as mines,picks,multiplier or mines\\picks,1,2,3."
                )
        if width == 3:
            counts = [
                [_count(cell, line, "mines or picks") for cell in line.cells[:2]] for line in body
            ]
            found = [
                Found(a, b, line.cells[2], line.number)
                for (a, b), line in zip(counts, body, strict=True)
            ]
            yield from self._oriented(found, self._rows, body[0])
            return
        mines = self._given_mines(body[0])
        for place, line in enumerate(body, start=1):
            picks = _count(line.cells[0], line, PICKS) if width == 2 else place
            if not is_gap(line.cells[-1]):
                yield Found(mines, picks, line.cells[-1], line.number)

    def _one_rung_a_line(self, body: list[Line]) -> list[Line]:
        """A list may run along a line, or have its pick numbers above it or between its values."""
        number, cells = body[0]
        if len(body) == 1 and (self._mines or len(cells) != 3):
            title, colon, first = cells[0].rpartition(":")
            if colon or (role(first) and not re.search(r"\d", first)):
                self.skipped.append(Line(number, [title or first]))
                cells = [first.strip(), *cells[1:]] if colon and first.strip() else cells[1:]
            body = [Line(number, [cell]) for cell in cells]
        elif len(body) == 2 and _counts_up(cells) and len(cells) == len(body[1].cells):
            return [
                Line(body[1].number, list(pair)) for pair in zip(cells, body[1].cells, strict=True)
            ]
        flat = [cell for line in body for cell in line.cells]
        if len(flat) == len(body) and len(body) % 2 == 0 and _counts_up(flat[::2]):
            return [Line(body[i + 1].number, flat[i : i + 2]) for i in range(0, len(body), 2)]
        return body

    def _given_mines(self, line: Line) -> int:
        if self._mines is None:
            raise OddsError(
                f"Line {line.number} starts a ladder that does not say how many mines there are. "
                "Set the mines option, or add a mines column."
            )
        return self._mines


def _trimmed(lines: list[Line]) -> list[Line]:
    """Without blank lines, blank cells at the ends of lines, and blank columns on the left."""
    filled = [(line, at) for line in lines if (at := [i for i, c in enumerate(line.cells) if c])]
    left = min((at[0] for _, at in filled), default=0)
    return [Line(line.number, line.cells[left : at[-1] + 1]) for line, at in filled]


def _counts_up(cells: list[str]) -> bool:
    return len(cells) > 2 and cells == [str(count + 1) for count in range(len(cells))]


def _is_grid_header(line: Line, below: list[Line]) -> bool:
    labels = [found for cell in line.cells if (found := label(cell))]
    counts = [count for count, _ in labels]
    if len({axis for _, axis in labels if axis}) > 1:  # A title: "3 mines, 25 tiles".
        return False
    if not any(len(row.cells) > 1 for row in below) or any(
        is_number(cell) and not label(cell) for cell in line.cells
    ):
        return False
    if _counts_up(line.cells) and len(below) == 1 and not label(below[0].cells[0]):
        return False  # The picks of one list.
    if label(line.cells[0]):  # With no corner, only a clear run of counts is a header.
        named = len(labels) > 1 and all(axis for _, axis in labels)
        return named or (
            len(counts) > 2 and counts == list(range(counts[0], counts[0] + len(counts)))
        )
    return len(labels) > 1 or any(axis for _, axis in labels)


def _mines_title(line: Line) -> int | None:
    """From a line such as "3 mines" above a block."""
    found = label(line.cells[0]) if len(line.cells) == 1 else None
    return found[0] if found and found[1] == MINES else None


def _count(cell: str, line: Line, what: str) -> int:
    if found := label(cell):
        return found[0]
    raise OddsError(
        f"Line {line.number}: {quoted(cell)} is not a count of {what}. "
        "Write a whole number there, or remove the line."
    )


def _check_width(line: Line, width: int) -> None:
    if not all(map(is_gap, line.cells[width:])):
        raise OddsError(
            f"Line {line.number} has more cells than the header. If a number holds a comma, put it "
            "in quotation marks or separate the cells with semicolons."
        )
