"""One placement of the mines."""

from collections.abc import Iterator
from dataclasses import dataclass

from calc.chance.cells import CellLike, cell_index, cell_names
from calc.present import pictures
from calc.present import positions as describe
from calc.text.formats import listed


@dataclass(frozen=True, repr=False)
class Board:
    """Iterates over the names of its mines, and `"B3" in board` asks whether B3 is one."""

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

    def _repr_html_(self) -> str:
        description = f"A board with mines at {listed(self) or 'no cell'}"
        return pictures.image(pictures.board(describe.open_tiles(self), self.columns), description)
