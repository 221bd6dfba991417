"""One placement of the mines."""

from collections.abc import Iterator
from dataclasses import dataclass

from calc.chance.cells import CellLike, cell_index, cell_names
from calc.text.display import Shown


@dataclass(frozen=True, repr=False)
class Board(Shown):
    """One placement of the mines. It iterates over their names, and `"B3" in board` asks of one.

    Attributes:
        rows, columns: The size of the board.
        mines: The index of each mine, counting row by row from 0.

    >>> board = calc.Game.no_101(mines=3).rules.board(0)
    >>> list(board), "B4" in board
    (['B4', 'C4', 'D4'], True)
    """

    _present = "positions"

    rows: int
    columns: int
    mines: tuple[int, ...]

    def __iter__(self) -> Iterator[str]:
        names = cell_names(self.rows, self.columns)
        return (names[index] for index in self.mines)

    def __contains__(self, cell: CellLike) -> bool:
        return cell_index(cell, self.rows, self.columns) in self.mines

    @property
    def lines(self) -> tuple[str, ...]:
        """The rows, with 1 for a mine and 0 for a safe cell."""
        bits = "".join("01"[index in self.mines] for index in range(self.rows * self.columns))
        return tuple(bits[row * self.columns :][: self.columns] for row in range(self.rows))

    def __repr__(self) -> str:
        return f"Board({'/'.join(self.lines)})"
