"""Charts as plain data. The table form, the static picture and plotly all draw from these."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from math import ceil, floor, log10
from numbers import Real
from typing import Any, Literal

from calc.present.sheets import Sheet
from calc.text.errors import OddsError, quoted
from calc.text.formats import Value, compact, figure

Points = Mapping[Any, Value]

# Colour-blind safe, and legible on both white and near-black.
COLOURS = ("#1f83d0", "#d9730d", "#00a07a", "#c96ba0")
GREY = "#808080"
DASHES = ("solid", "dash", "dot", "dashdot")
_LARGEST = 10**300


@dataclass(frozen=True)
class Series:
    """A `limit` is a grey reference line; a `band` fills the space from `low` up to `y`."""

    name: str
    x: Sequence[Value]
    y: Sequence[Value]
    kind: Literal["line", "curve", "bar", "band", "limit"] = "line"
    style: int = 0
    low: Sequence[Value] = ()

    def __post_init__(self) -> None:
        for value in (*self.x, *self.y, *self.low):
            if not isinstance(value, Real | Decimal) or value != value or abs(value) > _LARGEST:
                raise OddsError(
                    f"{quoted(self.name)} holds {quoted(value)}, which cannot be drawn. "
                    "Use finite numbers below 1e300, or leave that point out."
                )

    @property
    def colour(self) -> str:
        return GREY if self.kind == "limit" else COLOURS[self.style % len(COLOURS)]

    @property
    def dash(self) -> str:
        return "dash" if self.kind == "limit" else DASHES[self.style % len(DASHES)]


@dataclass(frozen=True)
class Plot:
    title: str
    x_label: str
    y_label: str
    series: Sequence[Series]
    log_y: bool = False
    write: Callable[[Value], str] = compact
    x_names: Sequence[str] = ()
    """Labels for x = 0, 1, 2, ... when the axis holds categories."""
    y_range: tuple[Value, Value] | None = None
    """A fixed bottom and top for the y axis. What lies outside is cut off, but is in the table."""

    def __post_init__(self) -> None:
        if self.y_range is None:
            return
        ends = self.y_range if isinstance(self.y_range, tuple | list) else ()
        least = 0 if self.log_y else -_LARGEST
        numbers = len(ends) == 2 and all(isinstance(end, Real | Decimal) for end in ends)
        if not (numbers and least < float(self.y_range[0]) < float(self.y_range[1]) < _LARGEST):
            raise OddsError(
                f"The y range {quoted(self.y_range)} cannot be drawn. Give two finite numbers, "
                "the lower first and above 0 on a log axis, such as (1, 5)."
            )

    def table(self) -> Sheet:
        columns: list[tuple[str, dict[Value, Value]]] = []
        for series in self.series:
            ends = {", from": series.low, ", to": series.y} if series.low else {"": series.y}
            for end, ys in ends.items():
                columns.append((series.name + end, dict(zip(series.x, ys, strict=True))))
        rows = [
            [self.x_name(x), *(_cell(self.write, column.get(x)) for _, column in columns)]
            for x in sorted({x for _, column in columns for x in column})
        ]
        headers = [self.x_label, *(name for name, _ in columns)]
        return Sheet(f"{self.title}: {self.y_label}", headers, rows)

    def x_name(self, x: Value) -> str:
        return self.x_names[int(x)] if self.x_names else compact(x)

    def x_ticks(self) -> Sequence[float]:
        if self.x_names:
            return range(0, len(self.x_names), ceil(len(self.x_names) / 10))
        xs = [x for series in self.series for x in series.x] or [0]
        ticks = round_steps(float(min(xs)), float(max(xs)), 8, all(x == int(x) for x in xs))
        return [tick for tick in ticks if min(xs) <= tick <= max(xs)]

    def y_ticks(self) -> list[float]:
        """Round values that enclose the data, or that lie within `y_range`."""
        if self.y_range:
            low, high = map(float, self.y_range)
            ticks = _log_steps(low, high) if self.log_y else round_steps(low, high, 6)
            inside = [tick for tick in ticks if low <= tick <= high]
            return inside if len(inside) > 1 else [low, high]
        ys = self._ys()
        if self.log_y:
            return _log_steps(min(ys, default=1), max(ys, default=1))
        if not ys or any(series.kind == "bar" for series in self.series):
            ys.append(0)
        return round_steps(min(ys), max(ys), 6)

    def y_ends(self) -> tuple[float, float]:
        """The bottom and the top of the y axis."""
        if self.y_range:
            return float(self.y_range[0]), float(self.y_range[1])
        ends = [*self.y_ticks(), *self._ys()]
        return min(ends), max(ends)

    def shade(self, series: Series) -> float:
        """How strong a series' fill is. Each band is darker than the one before it."""
        if series.kind != "band":
            return 1
        bands = [one for one in self.series if one.kind == "band"]
        return round(min(0.16 + 0.24 * bands.index(series), 0.7), 2)

    def _ys(self) -> list[float]:
        ys = [float(y) for series in self.series for y in (*series.y, *series.low)]
        return [y for y in ys if y > 0] if self.log_y else ys


@dataclass(frozen=True)
class HeatMap:
    """Values above and below `centre`, each with a label that says the same in figures."""

    title: str
    x_label: str
    y_label: str
    xs: Sequence[object]
    ys: Sequence[object]
    values: Sequence[Sequence[Value | None]]
    write: Callable[[Value], str]
    centre: Value = 0

    def labels(self) -> list[list[str]]:
        return [[_cell(self.write, value) for value in row] for row in self.values]

    def strengths(self) -> list[list[float | None]]:
        """From -1, the furthest below the centre, to 1, the furthest above."""
        gaps = [[None if v is None else float(v - self.centre) for v in row] for row in self.values]
        reach = max((abs(gap) for row in gaps for gap in row if gap), default=1)
        return [[gap and round(gap / reach, 3) for gap in row] for row in gaps]

    def table(self) -> Sheet:
        rows = [[y, *labels] for y, labels in zip(self.ys, self.labels(), strict=True)]
        return Sheet(self.title, [f"{self.y_label} \\ {self.x_label}", *map(str, self.xs)], rows)


def _cell(write: Callable[[Value], str], value: Value | None) -> str:
    return "" if value is None else figure(write(value), value)


def _log_steps(low: float, high: float) -> list[float]:
    """Powers of ten, with round values between them when the data spans two decades or less."""
    if high < 2 * low:
        ticks = round_steps(low, high, 6)
        return ticks if ticks[0] > 0 else [low, *ticks[1:]]
    start = low * 1.12  # A quote of 0.96 does not need a tick below 1.
    if high > 100 * low:
        return [10.0**power for power in round_steps(floor(log10(start)), log10(high), 6, True)]
    factors = (1, 1.5, 2, 3, 5, 7) if high <= 12 * low else (1, 2, 5)
    powers = range(floor(log10(low)), ceil(log10(high)) + 2)
    ticks = [float(f"{factor}e{power}") for power in powers for factor in factors]
    first, last = max(t for t in ticks if t <= start), min(t for t in ticks if t >= high)
    return [tick for tick in ticks if first <= tick <= last]


def round_steps(low: float, high: float, most: int, whole: bool = False) -> list[float]:
    """Multiples of 1, 2 or 5 times a power of ten, from at or below `low` to at or above `high`."""
    if high - low <= abs(high) * 1e-9:
        pad = max(1, abs(low) * 1e-3)  # Adding 1 does not move a huge float.
        low, high = low - pad if low >= 1 and not whole else low, low + pad
    rough = max((high - low) / most, 1 if whole else 0)
    power = 10.0 ** floor(log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    return [float(f"{n * step:.12g}") for n in range(floor(low / step), ceil(high / step) + 1)]
