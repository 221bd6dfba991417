"""The exact value of a policy."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from math import sqrt
from random import Random

from calc.analysis.policy import PolicyLike, read_policy
from calc.analysis.stops import stops
from calc.game.game import Game, Position, read_game
from calc.present.sheets import Sheet
from calc.text.display import Tabular
from calc.text.formats import fixed, percent, times
from calc.text.reading import read_seed


@dataclass(frozen=True, repr=False)
class Evaluation(Tabular):
    name: str
    payouts: dict[Fraction, Fraction]
    """{multiplier: chance} in rising order, from 0 for a mine."""

    @property
    def rtp(self) -> Fraction:
        return sum((pays * chance for pays, chance in self.payouts.items()), Fraction(0))

    @property
    def win_chance(self) -> Fraction:
        return 1 - self.payouts[Fraction(0)]

    @property
    def variance(self) -> Fraction:
        return sum(pays**2 * chance for pays, chance in self.payouts.items()) - self.rtp**2

    @property
    def spread(self) -> float:
        """The standard deviation of one round's payout, in stakes."""
        return sqrt(self.variance)

    def table(self) -> Sheet:
        title = (
            f"{self.name}: wins {percent(self.win_chance, 2)}, RTP {percent(self.rtp, 2)}, "
            f"spread {fixed(self.spread)}"
        )
        rows = [[times(pays), percent(chance, 2)] for pays, chance in self.payouts.items()]
        return Sheet(title, ["Payout", "Chance"], rows)


def evaluate(game: Game, policy: PolicyLike) -> Evaluation:
    """The exact payout distribution of one round."""
    policy = read_policy(policy)
    boards: dict[Fraction, Fraction] = defaultdict(Fraction)
    for stop in stops(read_game(game), policy):
        boards[stop.quote] += stop.weight * stop.support
    wins = {quote: count / game.support for quote, count in sorted(boards.items()) if quote}
    return Evaluation(policy.name, {Fraction(0): Fraction(1 - sum(wins.values())), **wins})


def follow(game: Game, policy: PolicyLike, seed: int | None = 0) -> Position:
    """Where the policy banks if every pick is safe; for a random policy, one such place."""
    policy, draw = read_policy(policy), Random(read_seed(seed))
    position = read_game(game).require_first_pick()
    while True:
        choice = policy.choice(position)
        [cell] = draw.choices(list(choice), list(choice.values()))
        if cell is None:
            return position
        position = position.reveal(cell)
