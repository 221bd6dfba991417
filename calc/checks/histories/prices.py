"""The RTP that a history's wins share, and the wins that were paid something else."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from statistics import median
from typing import NamedTuple

from calc.checks.histories.bets import Bet
from calc.checks.histories.own_games import own_position

_NOISE = 1e-7
_OWN_RTP_WINS = 3  # Fewer wins than this do not show that a mine count has an RTP of its own.


class _Span(NamedTuple):
    """The RTPs that could have given a payout, once rounded."""

    low: float
    paid: float
    high: float


class Prices:
    """`rtps` has the RTP of each kind of game, where the wins or the option settle it."""

    def __init__(self, bets: Sequence[Bet], told: Fraction | None) -> None:
        wins = [b for b in bets if b.outcome == "won" and not b.game and b.chance]
        wins = [bet for bet in wins if bet.stake and bet.payout is not None]
        # One odd payout must not set the precision of all the others.
        written = sorted(bet.payout_places or 0 for bet in wins) or [0]
        self._unit = 10.0 ** -max(2, written[(len(written) - 1) * 9 // 10])
        step = next((s for s in (0.01, 0.001, 0.0001) if self._mostly_on(s, wins)), 0)
        self._spans = {bet.number: self._span(bet, step) for bet in wins}
        self.are_shown = any(bet.payout for bet in bets)
        by_kind: dict[object, list[_Span]] = defaultdict(list)
        for bet in wins:
            by_kind[bet.kind].append(self._spans[bet.number])
        self.usual = told or _shared(list(self._spans.values()))
        self.rtps = {bet.kind: bet.game.pricing.rtp for bet in bets if bet.game}
        for kind, spans in by_kind.items():
            rtp = self.usual
            agreeing = sum(_holds(span, rtp) for span in spans) if rtp else 0
            if not told and 2 * agreeing < len(spans) and (len(spans) >= _OWN_RTP_WINS or not rtp):
                rtp = _shared(spans)
            if rtp:
                self.rtps[kind] = rtp

    def _slack(self, bet: Bet) -> float:
        """How far the rounding of money can move the multiplier."""
        return 0 if bet.payout_places is None else self._unit / float(bet.stake or 1)

    def _mostly_on(self, step: float, wins: Sequence[Bet]) -> bool:
        gaps = ((abs((paid_times(b) + step / 2) % step - step / 2), b) for b in wins)
        return 2 * sum(gap <= self._slack(bet) + 1e-9 for gap, bet in gaps) >= len(wins)

    def _span(self, bet: Bet, step: float) -> _Span:
        paid, chance = paid_times(bet), float(bet.chance or 0)
        slack = step + self._slack(bet) + paid * _NOISE
        return _Span((paid - slack) * chance, paid * chance, (paid + slack) * chance)

    def rtp(self, bet: Bet) -> Fraction | None:
        return self.rtps.get(bet.kind, self.usual)

    def is_right(self, bet: Bet) -> bool | None:
        """Whether the payout is the one due. None if the file does not settle that."""
        if bet.payout is None or bet.stake is None:
            return None
        if bet.outcome != "won":
            return not bet.payout and not bet.exact_payout
        if bet.game:
            due = bet.stake * own_position(bet.game, bet.picks).quote
            stated = (bet.payout, bet.payout if bet.exact_payout is None else bet.exact_payout)
            return all(abs(paid - due) <= due * _NOISE for paid in stated)
        if not bet.stake:
            return not bet.payout
        if bet.multiplier is not None:
            shown = float(bet.multiplier)  # Floored for show, or before a sliver of edge.
            if abs(paid_times(bet) - shown) > 0.0101 + self._slack(bet) + shown / 500:
                return False
        span, rtp = self._spans.get(bet.number), self.rtp(bet)
        return _holds(span, rtp) if span and rtp else None


def paid_times(bet: Bet) -> float:
    return float(bet.payout or 0) / float(bet.stake or 1)


def _holds(span: _Span, rtp: Fraction) -> bool:
    return span.low <= float(rtp) <= span.high


def _shared(spans: Sequence[_Span]) -> Fraction | None:
    """The roundest RTP that the most wins allow, if that is at least half of them."""
    if not spans:
        return None
    ends = sorted([(s.low, -1) for s in spans] + [(s.high, 1) for s in spans])
    depths = list(accumulate(-change for _, change in ends))
    at = max(range(len(ends) - 1), key=lambda i: (depths[i], ends[i][0] <= 1, i))
    if 2 * depths[at] < len(spans):
        return None
    low, high = ends[at][0], ends[at + 1][0]
    paid = median(span.paid for span in spans if span.low <= low and high <= span.high)
    aim = min(max(paid, low), high)
    for decimals in range(2, 10):
        below = Fraction(int(aim * 10**decimals), 10**decimals)
        near = [r for r in (below, below + Fraction(1, 10**decimals)) if low <= r <= high]
        if near:
            return min(near, key=lambda rtp: abs(rtp - aim)) or None
    return Fraction(aim) or None
