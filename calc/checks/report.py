"""An audit's findings as sentences, a heat map, a table, CSV and JSON."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, fields
from fractions import Fraction
from itertools import pairwise

from calc.game.pricing import ROUNDINGS
from calc.present import pictures, plot_pictures
from calc.present.plots import HeatMap
from calc.present.sheets import Sheet, folded, paragraphs, to_csv
from calc.text.errors import quoted
from calc.text.formats import counted, exact, fixed, listed, percent, rate, times, trimmed

Key = tuple[int, int]
"""(mines, picks)"""

_ROUNDED = ROUNDINGS | {"nearest": "rounded to nearest; no single rule for ties can be told"}


@dataclass(frozen=True)
class AuditedRung:
    mines: int
    picks: int
    multiplier: Fraction
    rtp: Fraction
    expected: Fraction | None
    """What the fit would pay, before rounding."""
    verdict: str
    """fits, float rounding, off rounding, capped, outlier or no fit."""
    line: int

    def __str__(self) -> str:
        return f"{counted(self.mines, 'mine')} and {counted(self.picks, 'pick')}"


@dataclass(frozen=True, repr=False)
class Audit:
    """`rtp`, `rounding` and `cap` are None where the table does not settle them."""

    tiles: int
    rungs: dict[Key, AuditedRung]
    rtp: Fraction | None
    rtp_range: tuple[Fraction, Fraction] | None
    rtp_by_mines: dict[int, Fraction | None]
    rounding: str | None
    cap: Fraction | None
    bent_tail: list[Key]
    shifted: dict[int, int]
    """By mine count: 1 if each rung pays what the next pick should, -1 if the one before."""
    better_tiles: int | None
    impossible: list[Key]
    skipped: list[tuple[int, str]]

    def _judged(self, verdict: str) -> dict[Key, AuditedRung]:
        return {key: rung for key, rung in self.rungs.items() if rung.verdict == verdict}

    @property
    def outliers(self) -> dict[Key, AuditedRung]:
        return self._judged("outlier")

    @property
    def float_rounding(self) -> dict[Key, AuditedRung]:
        return self._judged("float rounding")

    @property
    def over_100(self) -> dict[Key, AuditedRung]:
        return {key: rung for key, rung in self.rungs.items() if rung.rtp > 1}

    @property
    def goes_down(self) -> dict[Key, AuditedRung]:
        """Rungs that pay less than the rung before."""
        return {
            (rung.mines, rung.picks): rung
            for before, rung in pairwise(self.rungs.values())
            if before.mines == rung.mines and rung.multiplier < before.multiplier
        }

    @property
    def best(self) -> AuditedRung:
        return max(self.rungs.values(), key=lambda rung: rung.rtp)

    @property
    def worst(self) -> AuditedRung:
        return min(self.rungs.values(), key=lambda rung: rung.rtp)

    def sentences(self) -> list[str]:
        return [*self._pricing(), *self._faults(), *self._stops(), *self._left_out()]

    def _pricing(self) -> Iterator[str]:
        start = f"{counted(len(self.rungs), 'rung')} on {self.tiles} tiles"
        if self.rtp:
            keeps = f"the house keeps {rate(1 - self.rtp)}" if self.rtp <= 1 else "the house loses"
            yield f"{start}: {keeps}, an RTP of {rate(self.rtp)}."
        elif self.rtp_range:
            low, high = map(rate, self.rtp_range)
            yield f"{start} do not settle the RTP: anything from {low} to {high} fits."
        elif by_mines := self.rtp_by_mines.items():
            known = (f"{rate(rtp) if rtp else 'not settled'} with {m}" for m, rtp in by_mines)
            yield f"{start}: the RTP differs by mine count. It is {listed(known)}."
        else:
            yield f"{start} share no single RTP."
        if self.rounding:
            yield f"The table is {_ROUNDED[self.rounding]}."
        elif self.rtp_by_mines:
            yield "The rounding cannot be told: the rungs do not single out floor or nearest."
        if self.cap:
            held = counted(len(self._judged("capped")), "rung")
            yield f"Payouts are capped at {exact(self.cap)}×, which cuts {held}."
        if self.better_tiles:
            yield f"A board of {self.better_tiles} tiles fits far better. Audit it at that size."
        seems = "could equally be" if self.better_tiles else "is"
        for shift, word in ((1, "more"), (-1, "fewer")):
            if mines := [count for count, by in self.shifted.items() if by == shift]:
                yield (
                    f"With {listed(mines)} mines the ladder {seems} shifted: each rung pays what "
                    f"one pick {word} should."
                )

    def _faults(self) -> Iterator[str]:
        if self.bent_tail:
            first = self.rungs[self.bent_tail[0]]
            yield f"From {times(first.multiplier)} up, the rungs bend below the fit."
        for rungs, what in (
            (self.outliers, "Outliers, more than one printed unit from the fit"),
            (self.float_rounding, "One unit off an exact value, the mark of float rounding"),
            (self._judged("off rounding"), "Close to the fit, but not rounded like the rest"),
            (self.over_100, "Returning over 100%"),
            (self.goes_down, "Paying less than the rung before"),
        ):
            if rungs:
                yield f"{what}: {_some(list(rungs))}."

    def _stops(self) -> Iterator[str]:
        best, worst = self.best, self.worst
        if best.rtp == worst.rtp:
            yield f"Every place to stop returns {percent(best.rtp, 2)}."
        else:
            yield (
                f"The best place to stop is {best}, returning {percent(best.rtp, 2)}. "
                f"The worst is {worst}, returning {percent(worst.rtp, 2)}."
            )

    def _left_out(self) -> Iterator[str]:
        if self.impossible:
            yield f"Not possible on {self.tiles} tiles: {_some(self.impossible)}."
        if self.skipped:
            lines = [f"line {number}, {quoted(text)}" for number, text in self.skipped[:5]]
            more = f"; and {len(self.skipped) - 5} more" if len(self.skipped) > 5 else ""
            yield f"Not read as rungs: {'; '.join(lines)}{more}."

    def heat_map(self) -> HeatMap:
        mines, picks = (sorted(set(axis)) for axis in zip(*self.rungs, strict=True))
        cells = [[self.rungs.get((m, k)) for k in picks] for m in mines]
        values = [[100 * rung.rtp if rung else None for rung in line] for line in cells]
        centre = self.rtp or sorted(r.rtp for r in self.rungs.values())[len(self.rungs) // 2]
        title = f"RTP in %: blue is above {percent(centre)}, orange below"
        return HeatMap(title, "Picks", "Mines", picks, mines, values, _tenths, 100 * centre)

    def table(self) -> Sheet:
        rows = [
            [r.mines, r.picks, trimmed(r.multiplier), fixed(r.expected, 4) if r.expected else ""]
            + [percent(r.rtp, 2), r.verdict]
            for r in self.rungs.values()
        ]
        return Sheet("Every rung", ["Mines", "Picks", "Pays", "Fit", "RTP", "Verdict"], rows)

    def to_csv(self) -> str:
        headers = [field.name for field in fields(AuditedRung)]
        return to_csv(headers, (list(vars(rung).values()) for rung in self.rungs.values()))

    def to_json(self) -> str:
        """Fractions become floats; each rung also has its RTP exactly, as text."""
        named = ("outliers", "float_rounding", "over_100", "goes_down")
        data = vars(self) | {name: list(getattr(self, name)) for name in named}
        data["rungs"] = [
            asdict(rung) | {"rtp_exact": str(rung.rtp)} for rung in self.rungs.values()
        ]
        return json.dumps({"summary": self.sentences(), **data}, default=float, indent=1)

    def __repr__(self) -> str:
        return "\n".join(self.sentences())

    def _repr_html_(self) -> str:
        picture = pictures.image(plot_pictures.draw(self.heat_map()), "RTP by mines and picks")
        return paragraphs(*self.sentences()) + picture + folded("Every rung", self.table().html())


def _tenths(value: float | Fraction) -> str:
    return trimmed(value, 1) if value < 1000 else ">999"


def _some(keys: Sequence[Key]) -> str:
    more = [f"{len(keys) - 8} more"] if len(keys) > 8 else []
    return f"{counted(len(keys), 'rung')}, at (mines, picks) {listed([*keys[:8], *more])}"
