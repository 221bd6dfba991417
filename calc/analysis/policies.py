"""Ready-made policies, as `calc.policies`.

Each banks after `picks` safe picks; with no number it plays until the round banks itself.
Ties go to the lowest index.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from calc.analysis.policy import Policy, PolicyLike, read_policy
from calc.chance.cells import CellLike, cell_list, is_one_cell
from calc.game.game import Position
from calc.game.ladder import MOST_TILES
from calc.game.offers import Cell, Status
from calc.text.errors import OddsError
from calc.text.formats import exact
from calc.text.reading import Number, read_multiplier, read_whole


@dataclass(frozen=True, repr=False)
class EvenlyRandom(Policy):
    """Its own type, because the evaluator has faster ways to follow it."""

    picks: int | None = None


def first(picks: int | None = None) -> Policy:
    return _for_picks("first cell", lambda position: position.eligible[0], picks)


def last(picks: int | None = None) -> Policy:
    return _for_picks("last cell", lambda position: position.eligible[-1], picks)


def safest(picks: int | None = None) -> Policy:
    return _for_picks("safest cell", lambda at: max(_eligible(at), key=_safe_boards).name, picks)


def riskiest(picks: int | None = None) -> Policy:
    return _for_picks("riskiest cell", lambda at: min(_eligible(at), key=_safe_boards).name, picks)


def random(picks: int | None = None) -> Policy:
    """Any eligible cell, all equally likely."""
    policy = _for_picks("random cell", lambda position: list(position.eligible), picks)
    return EvenlyRandom(policy.choose, policy.name, True, _read_picks(picks))


def path(*cells: CellLike | Iterable[CellLike]) -> Policy:
    """These cells in order, then bank: path("A1", "B1"), path("A1 B1") or path(["A1", "B1"])."""
    route: list[object] = []
    for given in cells:
        several = isinstance(given, str) or not is_one_cell(given)
        route += cell_list(given) if several else [given]  # type: ignore[arg-type]
    if not route:
        raise OddsError('A path needs at least one cell. Write one such as "A1 B1".')

    def choose(position: Position) -> object:
        return route[position.picks] if position.picks < len(route) else None

    return Policy(choose, f"path {' '.join(map(str, route))}", order_free=True)


def bank_at(quote: Number, picking: PolicyLike | None = None) -> Policy:
    """Bank once the quote is at least `quote`. Until then follow `picking`, by default safest."""
    target = read_multiplier(quote, "The quote to bank at")
    picker = safest() if picking is None else read_policy(picking)

    def choose(position: Position) -> object:
        return None if position.can_bank and position.quote >= target else picker(position)

    name = f"{picker.name.removesuffix(_TO_THE_END)}, bank at {exact(target)}×"
    return Policy(choose, name, picker.order_free)


_TO_THE_END = ", to the automatic bank"


def _for_picks(name: str, pick: Callable[[Position], object], picks: int | None) -> Policy:
    limit = _read_picks(picks)

    def choose(position: Position) -> object:
        return None if limit and position.picks >= limit else pick(position)

    return Policy(choose, name + (f", bank after {limit}" if limit else _TO_THE_END), True)


def _read_picks(picks: int | None) -> int | None:
    return None if picks is None else read_whole(picks, "The number of picks", 1, MOST_TILES)


def _eligible(position: Position) -> list[Cell]:
    return [cell for cell in position if cell.status is Status.eligible]


def _safe_boards(cell: Cell) -> int:
    return cell.safe_boards
