"""A game is rules and a pricing. The classic game is the one with no patterns."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from math import comb

from calc.chance.cells import CellLike
from calc.chance.rules import Rules
from calc.game.ladder import Ladder
from calc.game.position import Position
from calc.game.pricing import Pricing
from calc.text.errors import OddsError, instance_of, one_of
from calc.text.formats import counted
from calc.text.reading import Number, read_whole


@dataclass(frozen=True, repr=False)
class Game:
    rules: Rules
    pricing: Pricing = field(default_factory=Pricing)

    def __post_init__(self) -> None:
        rules = instance_of(self.rules, Rules, "calc.Rules(rows=4, columns=4, mines=3)")
        instance_of(self.pricing, Pricing, 'calc.Pricing(rtp="96%")')
        if not 0 < rules.mines < rules.cells:
            reason = "no cell is safe" if rules.mines else "nothing is at risk"
            remedy = f"Use 1 to {rules.cells - 1} mines" if rules.cells > 1 else "Add cells"
            raise OddsError(
                f"With {counted(rules.mines, 'mine')} on {rules.rows}×{rules.columns}, {reason} "
                f"and there is no game. {remedy}."
            )
        if not rules.count():
            raise OddsError(
                f"No board is legal under {rules}. Change the mine count or drop a pattern."
            )

    @classmethod
    def no_101(cls, mines: int = 3, rtp: Number = "96%", cap: Number | None = 1000) -> "Game":
        """4×4, and no row holds mine, safe, mine side by side."""
        return cls(Rules(4, 4, _mine_count(mines, 4, 4), not_in_rows=["101"]), Pricing(rtp, cap))

    @classmethod
    def classic(
        cls, mines: int = 3, size: int = 5, rtp: Number = "96%", rounding: str | None = None
    ) -> "Game":
        """A square board with no pattern rule and no cap."""
        side = Rules(size, size, 0).rows
        return cls(Rules(side, side, _mine_count(mines, side, side)), Pricing(rtp, None, rounding))

    @property
    def support(self) -> int:
        """The number of legal boards."""
        return self.rules.count()

    def after(self, *cells: CellLike) -> Position:
        """The position once these cells have been revealed safe; the start if none is given."""
        position = self._start
        for cell in cells:
            position = position.reveal(cell)
        return position

    def require_first_pick(self) -> Position:
        """The start, provided that a round can be played from it."""
        if not self._start.eligible:
            raise OddsError(f"Every first pick is over the cap in {self}. Raise the cap.")
        return self._start

    def fair(self, picks: int, boards_left: int) -> Fraction:
        """The multiplier with no edge, as this game's pricing reckons it."""
        if self.pricing.basis == "ladder":
            tiles, mines = self.rules.cells, self.rules.mines
            return Fraction(comb(tiles, mines), comb(tiles - picks, mines))
        return Fraction(self.support, boards_left)

    def quote(self, picks: int, boards_left: int) -> Fraction:
        return self.pricing.quote(self.fair(picks, boards_left))

    def with_mines(self, mines: int) -> "Game":
        mines = _mine_count(mines, self.rules.rows, self.rules.columns)
        return replace(self, rules=self.rules.with_mines(mines))

    def with_pricing(self, **changes: Number | None) -> "Game":
        """The same rules with some of `Pricing`'s arguments changed."""
        for name in changes:
            one_of(name, vars(self.pricing), "A pricing argument")
        return replace(self, pricing=replace(self.pricing, **changes))  # type: ignore[arg-type]

    def classic_ladders(self) -> dict[str, Ladder]:
        """What to compare with, by size: this board without its rule, then the usual 5×5."""
        rules = self.rules
        sizes = {f"{rules.rows}×{rules.columns}": rules.cells, "5×5": 25}
        return {
            size: Ladder(tiles, rules.mines, self.pricing.rtp)
            for size, tiles in sizes.items()
            if rules.mines < tiles
        }

    @cached_property
    def _start(self) -> Position:
        return Position(self, (), self.support)

    def __str__(self) -> str:
        return f"{self.rules}; {self.pricing}"

    def __repr__(self) -> str:
        return f"<Game: {self}>"

    def _repr_html_(self) -> str:
        return self._start._repr_html_()


def read_game(game: object) -> Game:
    return instance_of(game, Game, "calc.Game.no_101(mines=3)")


def _mine_count(mines: int, rows: int, columns: int) -> int:
    if rows * columns == 1:
        raise OddsError("A 1×1 board leaves no game to play. Use a size of 2 or more.")
    return read_whole(mines, f"On {rows}×{columns}, the mine count", 1, rows * columns - 1)
