"""Auditing a full table, and one with ten times the rungs."""

from functools import partial

import calc
from benchmarks.report import at_most, median_seconds
from calc.checks.reader import numbers


def made_up(tiles: int) -> str:
    rows = (
        [
            str(mines),
            *(f"{float(r.multiplier):.2f}" for r in calc.Ladder(tiles, mines, "97%", "floor")),
        ]
        for mines in range(1, tiles)
    )
    return "\n".join(map(",".join, [["mines", *map(str, range(1, tiles))], *rows]))


def cold_audit(text: str, tiles: int) -> None:
    numbers._parts.cache_clear()
    assert calc.audit(text, tiles).rounding == "floor"


if __name__ == "__main__":
    small, large = (median_seconds(partial(cold_audit, made_up(t), t), 9) for t in (25, 78))
    at_most("300 rungs", small, 0.3, " s")
    at_most("3,003 rungs over 300", large / small, 10)
