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
        """Round values that enclose the data."""
        ys = [float(y) for series in self.series for y in (*series.y, *series.low)]
        if self.log_y:
            powers = [log10(y) for y in ys if y > 0] or [0]
            low = floor(min(powers) + 0.05)  # A quote of 0.96 does not need a decade of its own.
            return [10.0**power for power in round_steps(low, max(powers), 6, whole=True)]
        if not ys or any(series.kind == "bar" for series in self.series):
            ys.append(0)
        return round_steps(min(ys), max(ys), 6)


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


def round_steps(low: float, high: float, most: int, whole: bool = False) -> list[float]:
    """Multiples of 1, 2 or 5 times a power of ten, from at or below `low` to at or above `high`."""
    if high - low <= abs(high) * 1e-9:
        pad = max(1, abs(low) * 1e-3)  # Adding 1 does not move a huge float.
        low, high = low - pad if low >= 1 and not whole else low, low + pad
    rough = max((high - low) / most, 1 if whole else 0)
    power = 10.0 ** floor(log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    return [float(f"{n * step:.12g}") for n in range(floor(low / step), ceil(high / step) + 1)]
