"""How often an honest game treats a player this badly. docs/histories.md has the method."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from math import fsum, sqrt
from statistics import StatisticsError, correlation, median

from calc.checks.histories.bets import Bet
from calc.checks.histories.prices import Prices, paid_times
from calc.checks.histories.tails import at_most

_WINS_TO_GO_BY = 10  # With this many wins, one stake's own rounds say where the player stops.
_CLEAR_ERRORS = 3  # Stakes chosen without regard to results rarely correlate with them this much.
_GOLDEN = (5**0.5 - 1) / 2  # Its multiples spread evenly over 0 to 1, with no random seed.


@dataclass(frozen=True)
class Luck:
    """A history's return against an honest game's. It uses no seeds.

    Attributes:
        rounds: The finished rounds that it covers.
        wins: How many of them were won.
        staked: Their stakes in all. Where the file gives no stakes, each is 1.
        returned: What they paid, as a share of the stakes.
        expected: The share that an honest game pays on average for the same stakes and picks.
        chance: How often an honest game pays that little or less, if the lost rounds were
            aimed where the player's other rounds stopped.
        chance_if_shallow: The same, if each lost round would have been banked at its last pick.
        chance_if_deep: The same, if each was aimed as deep as the player ever went in that game.
        is_priced: False if the file has no payouts, so that wins were priced for it.
        course: After each round, its number and the profit so far, actual and expected.
        stakes_follow_results: Whether the stake moved with the last result, as in doubling after
            a loss. The chances take the stakes as fixed, so they are then only a rough guide.
    """

    rounds: int
    wins: int
    staked: float
    returned: float
    expected: float
    chance: float
    chance_if_shallow: float
    chance_if_deep: float
    is_priced: bool
    course: list[tuple[int, float, float]] = field(repr=False)
    stakes_follow_results: bool = False


def judge_luck(bets: Sequence[Bet], prices: Prices) -> Luck | None:
    has_stakes = any(bet.stake for bet in bets)
    bets = [b for b in bets if b.outcome == "lost" or (b.outcome == "won" and b.chance)]
    bets = [bet for bet in bets if bet.stake or not has_stakes]
    if not bets:
        return None
    stakes = [float(bet.stake or 1) for bet in bets]
    won = [bet.outcome == "won" for bet in bets]
    kinds = [bet.kind for bet in bets]
    reached = [float(bet.chance or 1 - bet.mines / bet.tiles) for bet in bets]
    deepest: dict[object, float] = {}
    seen: dict[tuple[object, float], list[float]] = defaultdict(list)
    for bet, kind, chance in zip(bets, kinds, reached, strict=True):
        deepest[kind] = min(chance, deepest.get(kind, 1))
        if bet.outcome == "won" and bet.payout is not None and bet.stake:
            seen[kind, chance].append(paid_times(bet))
    ladder = {rung: median(paid) for rung, paid in seen.items()}
    rtps = {
        k: float(prices.rtp(bet) or 1) for k, bet in dict(zip(kinds, bets, strict=True)).items()
    }

    def prizes(aims: Sequence[float]) -> list[float]:
        rounds = zip(stakes, kinds, aims, strict=True)
        return [stake * ladder.get((kind, aim), rtps[kind] / aim) for stake, kind, aim in rounds]

    likely = _aims(bets, stakes, reached)
    deep = [c if w else deepest[kind] for c, w, kind in zip(reached, won, kinds, strict=True)]
    tails = {
        aims: at_most(prizes(aims), aims, won) for aims in {*map(tuple, (likely, reached, deep))}
    }
    due = [prize * aim for prize, aim in zip(prizes(likely), likely, strict=True)]
    paid = [
        (prize if bet.payout is None or not bet.stake else float(bet.payout)) if is_won else 0
        for bet, prize, is_won in zip(bets, prizes(likely), won, strict=True)
    ]
    actual, expected = (
        accumulate(back - stake for back, stake in zip(backs, stakes, strict=True))
        for backs in (paid, due)
    )
    staked = fsum(stakes)
    return Luck(
        rounds=len(bets),
        wins=sum(won),
        staked=staked,
        returned=fsum(paid) / staked,
        expected=fsum(due) / staked,
        chance=tails[tuple(likely)],
        chance_if_shallow=tails[tuple(reached)],
        chance_if_deep=tails[tuple(deep)],
        is_priced=bool(ladder),
        course=list(zip((bet.number for bet in bets), actual, expected, strict=True)),
        # A file may list its newest round first.
        stakes_follow_results=_follow(stakes, won) or _follow(stakes[::-1], won[::-1]),
    )


def _follow(stakes: Sequence[float], won: Sequence[bool]) -> bool:
    """Whether a round's result tells which way the next stake goes."""
    moves = [(after > before) - (after < before) for before, after in pairwise(stakes)]
    try:
        return abs(correlation(moves, won[:-1])) * sqrt(len(moves)) >= _CLEAR_ERRORS
    except StatisticsError:  # Too few rounds, or nothing varies.
        return False


def _aims(bets: Sequence[Bet], stakes: Sequence[float], reached: Sequence[float]) -> list[float]:
    """For each round, the chance of surviving to where the player would have banked."""
    by_game: dict[object, list[int]] = defaultdict(list)
    by_stake: dict[object, list[int]] = defaultdict(list)
    for at, (bet, stake) in enumerate(zip(bets, stakes, strict=True)):
        by_game[bet.kind].append(at)
        by_stake[bet.kind, stake].append(at)
    telling = [
        group
        for group in by_stake.values()
        if sum(bets[at].outcome == "won" for at in group) >= _WINS_TO_GO_BY
    ]
    aims = list(reached)
    for group in (*by_game.values(), *telling):
        banked = Counter(reached[at] for at in group if bets[at].outcome == "won")
        lost = [at for at in group if bets[at].outcome == "lost"]
        if banked and any(bets[at].chance is None for at in lost):
            # With no count of picks, each win at chance c stands for (1 - c) / c losses.
            stops = sorted(banked, reverse=True)
            weights = [banked[stop] * (1 - stop) / stop for stop in stops]
        else:
            stops, weights = _stopping_points(banked, Counter(reached[at] for at in lost))
        below, depths = [0, *accumulate(weights)], [-stop for stop in stops]
        for turn, at in enumerate(sorted(lost, key=reached.__getitem__), start=1):
            if (first := bisect_left(depths, -reached[at])) < len(stops):
                share = below[first] + (turn * _GOLDEN % 1) * (below[-1] - below[first])
                aims[at] = stops[min(max(bisect_left(below, share) - 1, first), len(stops) - 1)]
    return aims


def _stopping_points(
    banked: Counter[float], lost: Counter[float]
) -> tuple[list[float], list[float]]:
    """Kaplan and Meier's estimate: a mine cuts a round short without regard to its aim."""
    stops = sorted({*banked, *lost}, reverse=True)
    playing, undecided, weights = banked.total() + lost.total(), 1.0, []
    for stop in stops:
        playing -= lost[stop]
        weights.append(undecided * banked[stop] / playing if playing else 0)
        undecided -= weights[-1]
        playing -= banked[stop]
    weights[-1] += max(undecided, 0)
    return stops, weights
