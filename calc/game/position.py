"""A game after some safe reveals, and what each cell offers there."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

from calc.chance.board import Board
from calc.chance.cells import CellLike
from calc.present import positions as describe
from calc.present.sheets import paragraphs
from calc.text.errors import OddsError
from calc.text.formats import exact, times

if TYPE_CHECKING:
    from calc.game.game import Game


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


@dataclass(frozen=True, repr=False)
class Position:
    """Made by `game.after(...)`. It never changes: `reveal` returns the next position."""

    game: "Game"
    indexes: tuple[int, ...]
    support: int = field(compare=False)
    """The boards that still fit."""
    previous: "Position | None" = field(default=None, compare=False)

    @property
    def path(self) -> tuple[str, ...]:
        """The revealed cells, in the order they were picked."""
        return tuple(self.game.rules.names[index] for index in self.indexes)

    @property
    def code(self) -> str:
        """A short text that `calc.from_code` and the explorer turn back into this position."""
        from calc.game.codes import to_code  # That module needs Game, which needs this one.

        return to_code(self)

    @property
    def picks(self) -> int:
        return len(self.indexes)

    @property
    def chance(self) -> Fraction:
        """The chance of getting here without meeting a mine."""
        return Fraction(self.support, self.game.support)

    @property
    def quote(self) -> Fraction:
        """What banking here pays, as a multiple of the stake."""
        return self.game.quote(self.picks, self.support)

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        rules, revealed, cells = self.game.rules, set(self.indexes), []
        counts = rules.safe_counts(self.indexes)
        offers = {count: self._offer(count) for count in set(counts)}
        for index, (name, count) in enumerate(zip(rules.names, counts, strict=True)):
            status, quote = (Status.revealed, self.quote) if index in revealed else offers[count]
            cells.append(Cell(name, index, status, count, self.support - count, quote))
        return tuple(cells)

    def _offer(self, safe_boards: int) -> tuple[Status, Fraction | None]:
        rules = self.game.rules
        if not safe_boards or self.picks == rules.cells - rules.mines:
            return Status.certain_mine, None
        quote = self.game.quote(self.picks + 1, safe_boards)
        return Status.eligible if self.game.pricing.allows(quote) else Status.over_cap, quote

    @property
    def eligible(self) -> tuple[str, ...]:
        """The cells that may be picked, in index order."""
        return tuple(cell.name for cell in self.cells if cell.status is Status.eligible)

    @property
    def can_bank(self) -> bool:
        return self.picks > 0

    @property
    def banks_itself(self) -> bool:
        return self.can_bank and not self.eligible

    @property
    def steps(self) -> list["Position"]:
        """The position after each pick so far, ending with this one."""
        return [*self.previous.steps, self] if self.previous else []

    def __getitem__(self, cell: CellLike | Cell) -> Cell:
        return self.cells[self.game.rules.index(cell.name if isinstance(cell, Cell) else cell)]

    def __iter__(self) -> Iterator[Cell]:
        return iter(self.cells)

    def reveal(self, cell: CellLike) -> "Position":
        """Suppose that `cell` is safe."""
        chosen = self.eligible_cell(cell)
        return Position(self.game, (*self.indexes, chosen.index), chosen.safe_boards, self)

    def eligible_cell(self, cell: CellLike) -> Cell:
        """The cell, or a refusal that says why it cannot be picked."""
        chosen = self[cell]
        if chosen.status is not Status.eligible:
            remedy = (
                f"Pick an eligible cell, such as {self.eligible[0]}."
                if self.eligible
                else "No eligible cell is left, so the round ends here."
            )
            raise OddsError(f"{chosen.name} {self._why_not(chosen)}. {remedy}")
        return chosen

    def _why_not(self, cell: Cell) -> str:
        if cell.status is Status.revealed:
            return "is already revealed"
        if cell.quote is None:
            return "is a certain mine: every board that still fits has a mine there"
        return (
            f"would quote {times(cell.quote)}, over the cap of {exact(self.game.pricing.cap or 0)}×"
        )

    def without(self, cell: CellLike) -> "Position":
        """Take one reveal back and keep the others."""
        chosen = self[cell]
        if chosen.status is not Status.revealed:
            raise OddsError(f"{chosen.name} is not revealed. Take back a cell of the path.")
        return self.game.after(*(index for index in self.indexes if index != chosen.index))

    def boards(self) -> Iterator[Board]:
        """The boards that still fit."""
        return self.game.rules.boards(self.indexes)

    def __str__(self) -> str:
        return f"after {' '.join(self.path)}" if self.indexes else "at the start"

    def __repr__(self) -> str:
        return f"<Position {self}: {describe.boards_line(self)}, quote {times(self.quote)}>"

    def _repr_html_(self) -> str:
        return describe.position_html(self)
