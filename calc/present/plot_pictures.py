"""Static pictures of charts, for wherever plotly cannot draw: GitHub, exported HTML, print."""

from math import log10

from calc.present.pictures import box, label, svg, tint
from calc.present.plots import COLOURS, HeatMap, Plot, Series
from calc.text.formats import Value, compact

_WIDTH, _HEIGHT, _LEFT, _RIGHT, _TOP, _BOTTOM = 680, 360, 78, 655, 66, 310
_DASHES = {"solid": "none", "dash": "8 5", "dot": "2 4", "dashdot": "8 4 2 4"}
HEAT_LOW, HEAT_MIDDLE, HEAT_HIGH = tint(COLOURS[1], 0.7), "#f4f4f4", tint(COLOURS[0], 0.6)


def draw(plot: Plot | HeatMap) -> str:
    return _heat_map(plot) if isinstance(plot, HeatMap) else _Canvas(plot).draw()


def _titles(plot: Plot | HeatMap, width: float, height: float) -> str:
    return (
        label(width / 2, 22, plot.title, 14, 'font-weight="bold"')
        + label(width / 2, height - 10, plot.x_label)
        + label(-height / 2, 16, plot.y_label, extra='transform="rotate(-90)"')
    )


class _Canvas:
    def __init__(self, plot: Plot) -> None:
        self.plot, self.ticks = plot, plot.y_ticks()
        xs = sorted({float(x) for series in plot.series for x in series.x}) or [0]
        self.gap = min((b - a for a, b in zip(xs, xs[1:], strict=False)), default=1)
        self.x_low, self.x_high = xs[0] - self.gap / 2, xs[-1] + self.gap / 2
        self.bars = [series for series in plot.series if series.kind == "bar"]

    def x(self, value: Value) -> float:
        return _LEFT + (_RIGHT - _LEFT) * (float(value) - self.x_low) / (self.x_high - self.x_low)

    def y(self, value: Value) -> float:
        low, high, at = self.ticks[0], self.ticks[-1], float(value)
        if self.plot.log_y:
            low, high, at = log10(low), log10(high), log10(max(at, low * 0.8))
        return _BOTTOM - (_BOTTOM - _TOP) * (at - low) / (high - low)

    def draw(self) -> str:
        plot = self.plot
        parts = [_titles(plot, _WIDTH, _HEIGHT)]
        for tick in self.ticks:
            parts.append(box(_LEFT, self.y(tick), _RIGHT - _LEFT, 1, "#e3e3e3"))
            parts.append(label(_LEFT - 6, self.y(tick) + 4, compact(tick), 11, 'text-anchor="end"'))
        parts += [label(self.x(x), _BOTTOM + 18, plot.x_name(x), 11) for x in plot.x_ticks()]
        left = 30.0
        for series in plot.series:
            parts.append(self._series(series))
            if len(plot.series) > 1:
                parts.append(self._key(series, left))
            left += 44 + 6.2 * len(series.name)
        return svg(max(_WIDTH, left), _HEIGHT, "".join(parts))

    def _key(self, series: Series, left: float) -> str:
        if series.kind in ("bar", "band"):
            mark = box(left, 38, 24, 10, tint(series.colour, 1 if series.kind == "bar" else 0.3))
        else:
            mark = _line(series, f"{left:.1f},43 {left + 24:.1f},43")
        return mark + label(left + 28, 47, series.name, 11, 'text-anchor="start"')

    def _series(self, series: Series) -> str:
        points = [(self.x(x), self.y(y)) for x, y in zip(series.x, series.y, strict=True)]
        if series.kind == "bar":
            whole = 0.8 * (self.x(self.gap) - self.x(0))
            width, base = whole / len(self.bars), self.y(0)
            shift = self.bars.index(series) * width - whole / 2
            return "".join(
                box(x + shift, min(y, base), max(width, 1), abs(base - y), series.colour)
                for x, y in points
            )
        if series.kind == "band":
            points += [(self.x(x), self.y(y)) for x, y in zip(series.x, series.low, strict=True)][
                ::-1
            ]
        path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
        if series.kind == "band":
            return f'<polygon points="{path}" fill="{series.colour}" opacity="0.22"/>'
        dots = [box(x - 3, y - 3, 6, 6, series.colour, 3) for x, y in points]
        return _line(series, path) + ("".join(dots) if series.kind == "line" else "")


def _line(series: Series, points: str) -> str:
    return (
        f'<polyline points="{points}" fill="none" stroke="{series.colour}" stroke-width="2" '
        f'stroke-dasharray="{_DASHES[series.dash]}"/>'
    )


def _heat_map(plot: HeatMap) -> str:
    wide, high = (60, 36) if len(plot.xs) <= 10 else (36, 20)
    width, height = max(70 + wide * len(plot.xs), 8 * len(plot.title)), 84 + high * len(plot.ys)
    left = 20 + (width - wide * len(plot.xs)) / 2
    parts = [_titles(plot, width, height)]
    parts += [label(left + (i + 0.5) * wide, height - 32, x, 11) for i, x in enumerate(plot.xs)]
    for row, (name, labels, strengths) in enumerate(
        zip(plot.ys, plot.labels(), plot.strengths(), strict=True)
    ):
        y = 36 + row * high
        parts.append(label(left - 14, y + high / 2 + 4, name, 11))
        for column, strength in enumerate(strengths):
            if strength is not None:
                fill = tint(HEAT_LOW if strength < 0 else HEAT_HIGH, abs(strength))
                x = left + column * wide
                parts.append(box(x, y, wide - 1, high - 1, fill if strength else HEAT_MIDDLE))
                parts.append(label(x + wide / 2, y + high / 2 + 3, labels[column], 7 + wide // 12))
    return svg(width, height, "".join(parts))
