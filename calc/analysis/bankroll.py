"""Where a balance ends after many rounds."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import sqrt
from typing import NamedTuple

from calc.analysis.evaluation import evaluate
from calc.analysis.policy import PolicyLike
from calc.analysis.sessions import Plan, Snapshot, TooManyStates, play
from calc.analysis.simulation import seeded
from calc.game.game import Game
from calc.present.sheets import Sheet
from calc.text.display import Tabular
from calc.text.errors import OddsError, one_of, quoted
from calc.text.formats import counted, exact, fixed, percent
from calc.text.reading import Number, read_number, read_whole

MOST_ROUNDS = 100_000
_LEAST, _MOST = Fraction(1, 100), 10**12


class Spread(NamedTuple):
    """The balance after a round: its mean and its percentiles."""

    round: int
    mean: float
    p5: float
    p25: float
    median: float
    p75: float
    p95: float


@dataclass(frozen=True, repr=False, eq=False)
class Bankroll(Tabular):
    name: str
    plan: Plan
    simulated: bool
    fan: list[Spread]
    _end: Snapshot

    @cached_property
    def distribution(self) -> dict[Fraction, float]:
        """{end balance: chance}, rising."""
        end = self._end
        pairs = zip(end.balances.tolist(), end.chances.tolist(), strict=True)
        return {Fraction(balance) / end.scale: chance for balance, chance in pairs}

    @cached_property
    def ahead(self) -> float:
        """The chance of ending above the start."""
        return float(sum(p for end, p in self.distribution.items() if end > self.plan.start))

    @property
    def ruined(self) -> float:
        """The chance of being unable to pay the next stake, at the end or before."""
        return self._end.ruined

    @property
    def mean(self) -> float:
        return self.fan[-1].mean

    @property
    def staked(self) -> float:
        """The mean total of all stakes."""
        return self._end.staked

    @property
    def method(self) -> str:
        if not self.simulated:
            return "exact: every course of play is counted"
        sessions = self.plan.sessions
        return (
            f"simulated: {sessions:,} sessions, as there are too many courses of play to count; "
            f"the standard error of a chance is at most {percent(0.5 / sqrt(sessions), 2)}"
        )

    def figures(self) -> dict[str, str]:
        return {
            "Ends ahead": percent(self.ahead, 2),
            "Ruined": percent(self.ruined, 2),
            "Mean end": fixed(self.mean),
            "Median end": fixed(self.fan[-1].median),
            "Mean total staked": fixed(self.staked),
        }

    def table(self) -> Sheet:
        plan, figures = self.plan, self.figures()
        title = (
            f"{self.name}; start {exact(plan.start)}, stake {exact(plan.stake)}"
            f"{' and doubling' if plan.doubling else ''}, {counted(plan.rounds, 'round')} "
            f"({self.method})"
        )
        return Sheet(title, list(figures), [list(figures.values())])


def bankroll(
    game: Game,
    policy: PolicyLike,
    start: Number = 1000,
    stake: Number = 10,
    rounds: int = 100,
    *,
    staking: str = "flat",
    stop_loss: Number | None = None,
    take_profit: Number | None = None,
    seed: int | None = 0,
) -> Bankroll:
    """The distribution of the balance. Play stops when the next stake cannot be paid.

    `staking="double"` doubles the stake after a mine and resets it after a win. Play also stops
    once the balance is `stop_loss` below the start, or `take_profit` above it.
    """
    start, stake = _coins(start, "The starting balance"), _coins(stake, "The stake")
    if stake > start:
        raise OddsError(
            f"A stake of {exact(stake)} is more than the starting balance of {exact(start)}. "
            "Lower the stake or start with more."
        )
    rounds, draw = read_whole(rounds, "The number of rounds", 1, MOST_ROUNDS), seeded(seed)
    doubling = one_of(staking, ("flat", "double"), "The staking") == "double"
    loss = None if stop_loss is None else _coins(stop_loss, "The stop-loss")
    profit = None if take_profit is None else _coins(take_profit, "The take-profit")
    one_round = evaluate(game, policy)
    plan = Plan(one_round.payouts, start, stake, rounds, doubling, loss, profit)

    def run(simulated: bool) -> Bankroll:
        fan = []
        for snapshot in play(plan, draw if simulated else None):
            spread = _spread(snapshot)
            if simulated:  # A sample that misses a rare win has a mean that is far too low.
                spread = spread._replace(mean=float(start - (1 - one_round.rtp) * snapshot.staked))
            fan.append(spread)
        return Bankroll(one_round.name, plan, simulated, fan, snapshot)

    try:
        return run(simulated=False)
    except TooManyStates:
        return run(simulated=True)


def _coins(value: Number, what: str) -> Fraction:
    coins = read_number(value, what)
    if not _LEAST <= coins <= _MOST:
        raise OddsError(f"{what} cannot be {quoted(value)}. Use from 0.01 to {_MOST:,} coins.")
    return coins


def _spread(snapshot: Snapshot) -> Spread:
    balances = (snapshot.balances / snapshot.scale).astype(float)
    places = snapshot.chances.cumsum().searchsorted([0.05, 0.25, 0.5, 0.75, 0.95])
    mean = float((balances * snapshot.chances).sum())
    return Spread(snapshot.round, mean, *balances[places].tolist())
