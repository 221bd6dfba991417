"""What one cell offers at a position."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from calc.present import positions as describe
from calc.present.sheets import paragraphs


class Status(StrEnum):
    eligible = ELIGIBLE = "eligible"
    revealed = REVEALED = "revealed"
    certain_mine = CERTAIN_MINE = "certain_mine"
    over_cap = OVER_CAP = "over_cap"


@dataclass(frozen=True, repr=False)
class Cell:
    name: str
    index: int
    status: Status
    safe_boards: int
    mine_boards: int
    """The boards that a safe reveal here would strike out."""
    quote: Fraction | None
    """The quote once this cell is safe; None for a certain mine."""

    @property
    def safe_chance(self) -> Fraction:
        return Fraction(self.safe_boards, self.safe_boards + self.mine_boards)

    def __repr__(self) -> str:
        return describe.cell_sentence(self)

    def _repr_html_(self) -> str:
        return paragraphs(repr(self))
