"""The charts of the tools and lessons, as `calc.charts`."""

from collections.abc import Mapping
from fractions import Fraction
from math import comb

from calc.chance.rules import Rules
from calc.game.game import Position
from calc.game.ladder import Ladder
from calc.present.chart import Chart
from calc.present.plots import HeatMap, Plot, Points, Series
from calc.present.run_charts import end_balances, fan, payouts
from calc.text.formats import exact, fixed, percent, rate, times, trimmed

__all__ = [
    "bars",
    "boards_by_mines",
    "deviations",
    "end_balances",
    "fan",
    "ladders",
    "lines",
    "payouts",
    "quotes",
]

_QUOTE_AXIS = "Quote (× stake, log scale)"


def lines(
    title: str, x_label: str, y_label: str, curves: Mapping[str, Points], log_y: bool = False
) -> Chart:
    """A line for each name in `curves`, through its {x: y} points."""
    series = [
        Series(name, list(points), list(points.values()), style=style)
        for style, (name, points) in enumerate(curves.items())
    ]
    return Chart(Plot(title, x_label, y_label, series, log_y))


def bars(title: str, x_label: str, y_label: str, heights: Points) -> Chart:
    """A bar for each name in `heights`."""
    series = Series(y_label, range(len(heights)), list(heights.values()), "bar")
    return Chart(Plot(title, x_label, y_label, [series], x_names=list(map(str, heights))))


def ladders(named: Mapping[str, Ladder]) -> Chart:
    """Offered multipliers by picks."""
    series = [_rungs(name, ladder, style) for style, (name, ladder) in enumerate(named.items())]
    return Chart(Plot("What the ladder pays", "Safe picks", _QUOTE_AXIS, series, True, times))


def quotes(position: Position) -> Chart:
    """This path's quotes against the classic ladders at the same RTP, and the cap."""
    game, steps = position.game, position.steps
    last = min(game.rules.cells - game.rules.mines, max(13, position.picks + 3))
    series = [Series("Your path", [step.picks for step in steps], [step.quote for step in steps])]
    for style, (size, ladder) in enumerate(game.classic_ladders().items(), start=1):
        series.append(_rungs(f"{size} classic", ladder, style, last))
    if cap := game.pricing.cap:
        series.append(Series(f"Cap {exact(cap)}×", range(1, last + 1), [cap] * last, "limit"))
    title = f"Quote by picks, all at RTP {rate(game.pricing.rtp)}"
    return Chart(Plot(title, "Safe picks", _QUOTE_AXIS, series, True, times))


def boards_by_mines(rules: Rules, up_to: int | None = None) -> Chart:
    """Legal boards against all boards, for each mine count that has any."""
    legal = {mines: count for mines, count in enumerate(rules.counts_by_mines(up_to)) if count}
    series = [
        Series("Legal boards", list(legal), list(legal.values())),
        Series("All boards", list(legal), [comb(rules.cells, m) for m in legal], style=1),
    ]
    return Chart(Plot("Boards by mine count", "Mines", "Boards (log scale)", series, True, trimmed))


def deviations(position: Position) -> Chart:
    """How much safer each covered cell is than it would be with no pattern rule."""
    rules = position.game.rules
    plain = 1 - Fraction(rules.mines, rules.cells - position.picks)
    gaps = [None if c.status == "revealed" else 100 * (c.safe_chance - plain) for c in position]
    return Chart(
        HeatMap(
            f"Points safer than {percent(plain)}, the chance with no rule",
            "Column",
            "Row",
            [name[0] for name in rules.names[: rules.columns]],
            range(1, rules.rows + 1),
            [gaps[start : start + rules.columns] for start in range(0, rules.cells, rules.columns)],
            lambda gap: ("+" if gap > 0 else "") + fixed(gap),
        )
    )


def _rungs(name: str, ladder: Ladder, style: int, last: int | None = None) -> Series:
    picks = range(1, min(len(ladder), last or len(ladder)) + 1)
    return Series(name, picks, [ladder[pick].multiplier for pick in picks], style=style)
