"""Ready-made policies, as `calc.policies`.

Each banks after `picks` safe picks; with no number it plays until the round banks itself.
Ties go to the lowest index.
"""

from collections.abc import Callable, Iterable

from calc.analysis.policy import EvenlyRandom, Picker, Policy, PolicyLike, maker, read_policy
from calc.chance.cells import CellLike, cell_list, is_one_cell
from calc.game.game import Position
from calc.game.ladder import MOST_TILES
from calc.game.offers import Cell, Status
from calc.text.errors import OddsError
from calc.text.formats import exact
from calc.text.reading import Number, read_multiplier, read_whole

__all__ = ["bank_at", "first", "last", "path", "random", "riskiest", "safest"]


def __dir__() -> list[str]:
    return __all__


@maker
def first(picks: int | None = None) -> Policy:
    """Pick the eligible cell with the lowest index, and bank after `picks` picks, if given.

    >>> calc.follow(calc.Game.no_101(), calc.policies.first(2)).path
    ('A1', 'B1')
    """
    return _for_picks("first cell", lambda position: position.eligible[0], picks)


@maker
def last(picks: int | None = None) -> Policy:
    """Pick the eligible cell with the highest index, and bank after `picks` picks, if given.

    >>> calc.follow(calc.Game.no_101(), calc.policies.last(2)).path
    ('D4', 'C4')
    """
    return _for_picks("last cell", lambda position: position.eligible[-1], picks)


@maker
def safest(picks: int | None = None) -> Policy:
    """Pick the cell most likely to be safe, and bank after `picks` picks, if given.

    >>> calc.follow(calc.Game.no_101(), calc.policies.safest(1)).path
    ('A1',)
    """
    return _for_picks("safest cell", lambda at: max(_eligible(at), key=_safe_boards).name, picks)


@maker
def riskiest(picks: int | None = None) -> Policy:
    """Pick the eligible cell least likely to be safe, and bank after `picks` picks, if given.

    >>> calc.follow(calc.Game.no_101(), calc.policies.riskiest(1)).path
    ('B1',)
    """
    return _for_picks("riskiest cell", lambda at: min(_eligible(at), key=_safe_boards).name, picks)


@maker
def random(picks: int | None = None) -> Policy:
    """Pick any eligible cell, all equally likely, and bank after `picks` picks, if given.

    >>> calc.evaluate(calc.Game.no_101(), calc.policies.random(1)).win_chance
    Fraction(13, 16)
    """
    policy = _for_picks("random cell", lambda position: list(position.eligible), picks)
    return EvenlyRandom(policy.choose, policy.name, True, policy.picking, policy.picks)


@maker
def path(*cells: CellLike | Iterable[CellLike]) -> Policy:
    """These cells in order, then bank: path("A1", "B1"), path("A1 B1") or path(["A1", "B1"]).

    >>> calc.evaluate(calc.Game.no_101(), calc.policies.path("A1 B1 C1")).win_chance
    Fraction(113, 228)
    """
    route: list[object] = []
    for given in cells:
        several = isinstance(given, str) or not is_one_cell(given)
        route += cell_list(given) if several else [given]  # type: ignore[arg-type]
    if not route:
        raise OddsError('A path needs at least one cell. Write one such as "A1 B1".')

    def choose(position: Position) -> object:
        return route[position.picks] if position.picks < len(route) else None

    return Policy(choose, f"path {' '.join(map(str, route))}", order_free=True)


@maker
def bank_at(quote: Number, picking: PolicyLike | None = None) -> Policy:
    """Bank once the quote is at least `quote`. Until then follow `picking`, by default safest.

    >>> calc.follow(calc.Game.no_101(), calc.policies.bank_at(2)).quote >= 2
    True
    """
    target = read_multiplier(quote, "The quote to bank at")
    picker = safest() if picking is None else read_policy(picking)

    def choose(position: Position) -> object:
        return None if position.can_bank and position.quote >= target else picker(position)

    name = picker.name
    if isinstance(picker, Picker) and picker.picks is None:
        name = picker.picking
    return Policy(choose, f"{name}, bank at {exact(target)}×", picker.order_free)


def _for_picks(name: str, pick: Callable[[Position], object], picks: int | None) -> Picker:
    limit = _read_picks(picks)

    def choose(position: Position) -> object:
        return None if limit and position.picks >= limit else pick(position)

    banking = f"bank after {limit}" if limit else "to the automatic bank"
    return Picker(choose, f"{name}, {banking}", True, name, limit)


def _read_picks(picks: int | None) -> int | None:
    return None if picks is None else read_whole(picks, "The number of picks", 1, MOST_TILES)


def _eligible(position: Position) -> list[Cell]:
    return [cell for cell in position if cell.status is Status.eligible]


def _safe_boards(cell: Cell) -> int:
    return cell.safe_boards
