"""Charts of payouts and of long runs. `calc.charts` has them too."""

from bisect import bisect_right
from collections.abc import Mapping

from calc.analysis.bankroll import Bankroll
from calc.analysis.evaluation import Evaluation
from calc.present.chart import Chart
from calc.present.plots import Plot, Points, Series, round_steps
from calc.text.formats import Value, compact, fixed, times

_MOST_BARS = 10


def payouts(named: Mapping[str, Evaluation]) -> Chart:
    """The chance of each payout, in ranges if there are many."""
    starts: list[Value] = sorted({pays for result in named.values() for pays in result.payouts})
    places = 2 if len(set(map(times, starts))) == len(starts) else 4
    names = ["0×", *(times(pays, places) for pays in starts[1:])]
    if len(starts) > _MOST_BARS:
        steps = [factor * 10**power for power in range(-2, 130) for factor in (1, 2, 5)]
        used = sorted({bisect_right(steps, pays) - 1 for pays in starts[1:]})
        starts = [0, *(steps[step] for step in used)]
        names = ["0×", *(f"{compact(steps[i])} to {compact(steps[i + 1])}×" for i in used)]
    shares = {name: result.payouts for name, result in named.items()}
    return _bars("What one round pays", "Payout (× stake)", starts, names, shares)


def end_balances(named: Mapping[str, Bankroll]) -> Chart:
    """The whole distribution. The last bar gathers the far tail."""
    runs = named.values()
    low = min(_percentile(run, 0.0005) for run in runs)
    starts = round_steps(low, max(_percentile(run, 0.97) for run in runs), 20)
    names = [f"{compact(a)} to {compact(b)}" for a, b in zip(starts, starts[1:], strict=False)]
    if starts[0] > 0:
        names[0] = f"below {compact(starts[1])}"
    shares = {name: run.distribution for name, run in named.items()}
    title = "Where sessions end" + _if_simulated(*runs)
    return _bars(title, "Coins", [*starts], [*names, f"{compact(starts[-1])} or more"], shares)


def fan(run: Bankroll, title: str = "The balance over time") -> Chart:
    rounds, mean, p5, p25, median, p75, p95 = zip(*run.fan, strict=True)
    series = [
        Series("90% of sessions", rounds, p95, "band", low=p5),
        Series("Middle 50%", rounds, p75, "band", low=p25),
        Series("Median", rounds, median, "curve"),
        Series("Mean", rounds, mean, "curve", style=1),
    ]
    return Chart(Plot(title + _if_simulated(run), "Round", "Coins", series, write=fixed))


def _if_simulated(*runs: Bankroll) -> str:
    return " (simulated)" if any(run.simulated for run in runs) else ""


def _percentile(run: Bankroll, level: float) -> float:
    for balance, chance in run.distribution.items():
        if (level := level - chance) <= 0:
            return float(balance)
    return float(max(run.distribution))


def _bars(
    title: str, x_label: str, starts: list[Value], names: list[str], shares: Mapping[str, Points]
) -> Chart:
    series = []
    for style, (name, chances) in enumerate(shares.items()):
        heights = [0.0] * len(starts)
        for value, chance in chances.items():
            heights[max(0, bisect_right(starts, value) - 1)] += 100 * float(chance)
        series.append(Series(name, range(len(starts)), heights, "bar", style))
    return Chart(Plot(title, x_label, "Chance (%)", series, write=fixed, x_names=names))
