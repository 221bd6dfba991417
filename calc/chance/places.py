"""Cells and groups of cells, named before any board is known.

A place is a string in one of these forms: "B3", "cell 9", "row 1", "column B", "A1:C2",
"the board", or "the neighbours of " and a cell.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from string import ascii_uppercase

from calc.chance.cells import cell_index, is_one_cell
from calc.text.errors import OddsError, quoted

BOARD, AROUND = "the board", "the neighbours of "
_SIDE = len(ascii_uppercase)
_NAME, _TO = r"[a-z][1-9]\d?\b", r"\s?(?:-|–|:|\.\.|to\b)\s?"
_CELL = rf"(?:cells? )?(?:{_NAME}|\( ?\d\d? ?, ?\d\d? ?\))|cell \d{{1,3}}\b"
PLACE = re.compile(
    rf"(?:cells )?(?P<corner>{_NAME}){_TO}(?P<far_corner>{_NAME})"
    rf"|(?P<around>(?:the )?(?:neighbou?rs of|cells around) )?(?P<cell>{_CELL})"
    rf"|rows? ?(?P<row>[1-9]\d?)\b(?:{_TO}(?P<last_row>[1-9]\d?)\b)?"
    rf"|col(?:umn)?s? (?P<column>[a-z]|[1-9]|1\d|20)\b(?:{_TO}(?P<last_column>[a-z])\b)?"
    r"|(?:the )?(?:whole )?board\b",
    re.IGNORECASE | re.ASCII,
)
_SEPARATOR = re.compile(r"[ ,;]*(?:and )?", re.IGNORECASE)


def read_places(values: Iterable[object]) -> tuple[str, ...]:
    """The distinct places in cells, texts such as "row 1" or "A1 B1", and lists of those."""
    places: list[str] = []
    for value in values:
        for item in [value] if is_one_cell(value) else value:  # type: ignore[attr-defined]
            item = getattr(item, "name", item)
            places += _in_text(item) if isinstance(item, str) else [_numbered(item)]
    return tuple(dict.fromkeys(places))


def _in_text(given: str) -> Iterator[str]:
    text, at = " ".join(given.split()), 0
    while at < len(text) or not text:
        if not (found := PLACE.match(text, at)):
            raise _no_such_place(given)
        yield from matched_places(found)
        at = _SEPARATOR.match(text, found.end()).end()  # type: ignore[union-attr]


def _numbered(cell: object) -> str:
    try:
        index = cell_index(cell, _SIDE, _SIDE)
    except OddsError:
        raise _no_such_place(cell) from None
    is_pair = isinstance(cell, tuple | list)
    return f"{ascii_uppercase[index % _SIDE]}{index // _SIDE + 1}" if is_pair else f"cell {index}"


def _no_such_place(value: object) -> OddsError:
    in_python = (
        "" if isinstance(value, str) else ", or pass an index or (row, column) counted from 0"
    )
    return OddsError(
        f'{quoted(value)} does not name cells. Write such as "B3", "A1 B1", "row 1", "column B" '
        f'or "A1:C2"{in_python}.'
    )


def matched_places(found: re.Match[str]) -> list[str]:
    """What a match of `PLACE` names."""
    if found["corner"]:
        return [f"{found['corner']}:{found['far_corner']}".upper()]
    if found["cell"]:
        cell = found["cell"].split()[-1].upper()
        if not cell[0].isalpha():
            numbers = tuple(map(int, re.findall(r"\d+", found["cell"])))
            cell = _numbered(numbers if len(numbers) == 2 else numbers[0])
        return [AROUND + cell if found["around"] else cell]
    if row := found["row"]:
        return [f"row {number}" for number in _span(int(row), int(found["last_row"] or row))]
    if column := found["column"]:
        letter = ascii_uppercase[int(column) - 1] if column.isdigit() else column.upper()
        codes = _span(ord(letter), ord((found["last_column"] or letter).upper()))
        return [f"column {chr(code)}" for code in codes]
    return [BOARD]


def _span(one: int, other: int) -> range:
    return range(min(one, other), max(one, other) + 1)


def is_cell(place: str) -> bool:
    return place.startswith("cell") or place.isalnum()


def indexes_of(places: Iterable[str], rows: int, columns: int) -> frozenset[int]:
    """The cells of these places on a board of this size."""
    return frozenset().union(*(_indexes(place, rows, columns) for place in places))


@lru_cache(maxsize=4096)
def _indexes(place: str, rows: int, columns: int) -> frozenset[int]:
    kind, _, which = place.partition(" ")
    if is_cell(place):
        return frozenset([cell_index(int(which) if which else place, rows, columns)])
    down, across = range(rows), range(columns)
    if place.startswith(AROUND):
        (centre,) = _indexes(place.removeprefix(AROUND), rows, columns)
        row, column = divmod(centre, columns)
        down, across = down[max(row - 1, 0) : row + 2], across[max(column - 1, 0) : column + 2]
        return frozenset(r * columns + c for r in down for c in across) - {centre}
    if kind == "row":
        down = down[int(which) - 1 :][:1]
    elif kind == "column":
        across = across[ascii_uppercase.index(which) :][:1]
    elif place != BOARD:
        one, other = (divmod(cell_index(c, rows, columns), columns) for c in place.split(":"))
        down, across = _span(one[0], other[0]), _span(one[1], other[1])
    if not (down and across):
        raise OddsError(
            f"There is no {place} on a {rows}×{columns} board. "
            f"Use row 1 to row {rows}, or column A to column {ascii_uppercase[columns - 1]}."
        )
    return frozenset(r * columns + c for r in down for c in across)
