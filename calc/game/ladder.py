"""The classic ladder: with no pattern rule, only the number of picks matters."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import comb

from calc.game.pricing import Pricing
from calc.present.sheets import Sheet, paragraphs, to_csv
from calc.text.display import Tabular
from calc.text.errors import OddsError, one_of
from calc.text.formats import counted, percent, times
from calc.text.reading import Number, read_edge, read_whole

MOST_TILES = 400
MINEFIELD_PICKS = {3: 15, 5: 12, 10: 7}


def fair_multiplier(tiles: int, mines: int, picks: int) -> Fraction:
    return Fraction(comb(tiles, picks), comb(tiles - mines, picks))


@dataclass(frozen=True, repr=False)
class Rung:
    picks: int
    chance: Fraction
    multiplier: Fraction
    next_mine_chance: Fraction

    @property
    def fair(self) -> Fraction:
        return 1 / self.chance

    @property
    def rtp(self) -> Fraction:
        """What the rung really returns, after rounding."""
        return self.chance * self.multiplier

    def __repr__(self) -> str:
        return (
            f"{counted(self.picks, 'pick')}: chance {percent(self.chance, 2)}, "
            f"fair {times(self.fair, 4)}, offered {times(self.multiplier, 4)}, "
            f"real RTP {percent(self.rtp, 2)}, next tile a mine {percent(self.next_mine_chance)}"
        )

    def _repr_html_(self) -> str:
        return paragraphs(repr(self))


@dataclass(frozen=True, init=False, repr=False)
class Ladder(Tabular):
    """`ladder[5]` is the rung after five safe picks. Give `rtp` or `edge`; the default is 96%."""

    tiles: int
    mines: int
    pricing: Pricing
    max_picks: int

    def __init__(
        self,
        tiles: int = 25,
        mines: int = 3,
        rtp: Number | None = None,
        rounding: str | None = None,
        decimals: int = 2,
        *,
        edge: Number | None = None,
        max_picks: int | None = None,
    ) -> None:
        tiles = read_whole(tiles, "The number of tiles", 2, MOST_TILES)
        mines = read_whole(mines, f"On {tiles} tiles, the mine count", 1, tiles - 1)
        if rtp is None:
            rtp = 1 - read_edge("4%" if edge is None else edge)
        elif edge is not None:
            raise OddsError(f"Both rtp={rtp!r} and edge={edge!r} are given. Give one of them.")
        top = tiles - mines
        vars(self).update(
            tiles=tiles,
            mines=mines,
            pricing=Pricing(rtp, rounding=rounding, decimals=decimals),
            max_picks=top if max_picks is None else read_whole(max_picks, "max_picks", 1, top),
        )

    @classmethod
    def minefield(cls, mines: int = 3) -> "Ladder":
        """Gift Club's Minefield: 5×5, priced at 95% and floored to two decimals."""
        mines = one_of(mines, MINEFIELD_PICKS, "Minefield's mine count")
        return cls(25, mines, "95%", "floor", max_picks=MINEFIELD_PICKS[mines])

    @property
    def rtp(self) -> Fraction:
        return self.pricing.rtp

    def __len__(self) -> int:
        return self.max_picks

    def __getitem__(self, picks: int) -> Rung:
        picks = read_whole(picks, "The number of picks", 1, self.max_picks)
        fair = fair_multiplier(self.tiles, self.mines, picks)
        return Rung(
            picks, 1 / fair, self.pricing.quote(fair), Fraction(self.mines, self.tiles - picks)
        )

    def __iter__(self) -> Iterator[Rung]:
        return (self[picks] for picks in range(1, self.max_picks + 1))

    def __reversed__(self) -> Iterator[Rung]:
        return reversed(list(self))

    def table(self, beside: "Ladder | None" = None, name: str = "Other") -> Sheet:
        """One line a rung, with a second ladder's offers alongside if one is given."""
        headers = ["Picks", "Chance", "Fair", "Offered", "Real RTP", "Next tile is a mine"]
        rows = [
            [r.picks, percent(r.chance, 2), times(r.fair, 4), *self._offer(r.picks)]
            + [percent(r.next_mine_chance)]
            + (beside._offer(r.picks) if beside else [])
            for r in self
        ]
        return Sheet(str(self), headers + ([name, f"{name} RTP"] if beside else []), rows)

    def _offer(self, picks: int) -> list[str]:
        if picks > self.max_picks:
            return ["none", "none"]
        rung, places = self[picks], self.pricing.decimals if self.pricing.rounding else 4
        return [times(rung.multiplier, places), percent(rung.rtp, 2)]

    def to_csv(self, beside: "Ladder | None" = None, name: str = "other") -> str:
        """The table as CSV text. The chance is exactly `safe_paths` over `all_paths`."""
        headers = ["tiles", "mines", "picks", "safe_paths", "all_paths", "chance", "fair"]
        headers += ["multiplier", "rtp", "next_mine_chance"]
        others = {rung.picks: [rung.multiplier, rung.rtp] for rung in beside or ()}
        rows = (
            [self.tiles, self.mines, r.picks, comb(self.tiles - self.mines, r.picks)]
            + [comb(self.tiles, r.picks), r.chance, r.fair, r.multiplier, r.rtp, r.next_mine_chance]
            + (others.get(r.picks, [None, None]) if beside else [])
            for r in self
        )
        return to_csv(headers + ([f"{name}_offer", f"{name}_rtp"] if beside else []), rows)

    def __str__(self) -> str:
        return f"{self.tiles} tiles, {counted(self.mines, 'mine')}; {self.pricing}"
