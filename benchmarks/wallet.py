"""Opening a wallet and settling a round, as its history grows."""

from pathlib import Path
from shutil import copy
from statistics import median
from tempfile import TemporaryDirectory

import calc
from benchmarks.report import at_most, median_seconds, seconds

SIZES = (1_000, 10_000, 100_000)


def play_round(table: calc.Table) -> None:
    table.start(1)
    if table.reveal("A1"):
        table.bank()


def main() -> None:
    with TemporaryDirectory() as folder:
        growing, opening, settling = Path(folder, "growing"), {}, {}
        table = calc.Table(growing, seed=1)
        table.adjust(10**6, "benchmark")
        for before, size in zip((0, *SIZES), SIZES, strict=False):
            with table._store.transaction(write=True):  # Real rounds, but one commit.
                for _ in range(size - before):
                    play_round(table)
            copy(growing, Path(folder, str(size)))
        for size in SIZES:
            path = Path(folder, str(size))
            opening[size] = median_seconds(lambda path=path: calc.Table(path).close(), 21)
            with calc.Table(path) as opened:
                settling[size] = median(seconds(lambda: play_round(opened)) for _ in range(101))
            print(f"{size:,} rounds: open {opening[size]:.4f} s, round {settling[size]:.4f} s")
    for base in SIZES[:2]:
        at_most(f"Opening, 100,000 rounds over {base:,}", opening[100_000] / opening[base], 2)
        at_most(f"A round, 100,000 rounds over {base:,}", settling[100_000] / settling[base], 2)


if __name__ == "__main__":
    main()
