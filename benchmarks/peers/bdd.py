"""BDD peer for the Mines marginals query (needs `pip install dd`, with CUDD).

A board is a 0/1 grid (1 = mine) with exactly `mines` ones and no forbidden
pattern, read left to right in rows and top to bottom in columns.
Both queries return (support, safe_counts), cells in row-major order.

python -m benchmarks.peers.bdd ROWS COLS MINES [--row 101] [--column 101] [--revealed 0 5]
"""

import argparse
import json
import time
from collections.abc import Iterable, Sequence

from dd import cudd

Answer = tuple[int, list[int]]
Layers = list[list[tuple[int, int]]]


class BddPeer:
    def __init__(
        self,
        rows: int,
        cols: int,
        mines: int,
        row_patterns: Sequence[str] = (),
        column_patterns: Sequence[str] = (),
    ) -> None:
        self.n = rows * cols
        self.names = [f"x{i}" for i in range(self.n)]
        self.bdd = bdd = cudd.BDD()
        bdd.configure(reordering=False)  # keep level == row-major cell index
        bdd.declare(*self.names)
        self.x = [bdd.var(name) for name in self.names]
        allowed = bdd.true
        for cell in reversed(range(self.n)):
            r, c = divmod(cell, cols)
            for patterns, room, step in (
                (row_patterns, cols - c, 1),
                (column_patterns, rows - r, cols),
            ):
                for pattern in patterns:
                    if len(pattern) <= room:
                        allowed &= ~self._cube(
                            (cell + j * step, bit == "1") for j, bit in enumerate(pattern)
                        )
        self.root = allowed & self._exactly(mines)
        self._layers: Layers | None = None

    def _cube(self, assignment: Iterable[tuple[int, bool]]) -> cudd.Function:
        return self.bdd.cube({self.names[i]: mine for i, mine in assignment})

    def _exactly(self, mines: int) -> cudd.Function:
        false = self.bdd.false
        need = [self.bdd.true] + [false] * mines
        for x in reversed(self.x):
            need = [self.bdd.ite(x, hi, lo) for hi, lo in zip([false, *need], need, strict=False)]
        return need[mines]

    def query_float(self, revealed: Iterable[int]) -> Answer:
        """The library's own count(), once per cell. Doubles: inexact above 2**53."""
        u = self.root & self._cube((i, False) for i in revealed)
        count = self.bdd.count
        return int(count(u, self.n)), [int(count(u & ~x, self.n)) for x in self.x]

    def flatten(self) -> Layers:
        """Copy the diagram into per-level lists of (safe child, mine child).

        The exact mine count means no satisfying path skips a level.
        Index 0 of every level stands for the false node.
        """
        if self._layers is None:
            false = self.bdd.false
            self._layers = []
            nodes = [self.root] if self.root != false else []
            for _ in range(self.n):
                index, edges = {false: 0}, [(0, 0)]
                for u in nodes:
                    lo, hi = (~u.low, ~u.high) if u.negated else (u.low, u.high)
                    a = index.setdefault(lo, len(index))
                    edges.append((a, index.setdefault(hi, len(index))))
                self._layers.append(edges)
                nodes = list(index)[1:]
        return self._layers

    def query_exact(self, revealed: Iterable[int]) -> Answer:
        """A hand-written backward-forward pass over the diagram in Python ints."""
        if self.root == self.bdd.false:
            return 0, [0] * self.n
        layers, revealed = self.flatten(), set(revealed)
        below: list[list[int]] = [[]] * self.n + [[0, 1]]
        for i in reversed(range(self.n)):
            b = below[i + 1]
            if i in revealed:
                below[i] = [b[lo] for lo, _ in layers[i]]
            else:
                below[i] = [b[lo] + b[hi] for lo, hi in layers[i]]
        above, safe_counts = [0, 1], []
        for i, edges in enumerate(layers):
            b = below[i + 1]
            following, safe, may_be_mine = [0] * len(b), 0, i not in revealed
            for ways, (lo, hi) in zip(above, edges, strict=False):
                if ways:
                    safe += ways * b[lo]
                    following[lo] += ways
                    if may_be_mine:
                        following[hi] += ways
            above = following
            safe_counts.append(safe)
        return below[0][1], safe_counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    for name in ("rows", "cols", "mines"):
        parser.add_argument(name, type=int)
    parser.add_argument("--row", nargs="*", default=["101"])
    parser.add_argument("--column", nargs="*", default=[])
    parser.add_argument("--revealed", nargs="*", type=int, default=[])
    args = parser.parse_args()
    start = time.perf_counter()
    peer = BddPeer(args.rows, args.cols, args.mines, args.row, args.column)
    peer.flatten()
    compiled = time.perf_counter()
    support, safe_counts = peer.query_exact(args.revealed)
    done = time.perf_counter()
    print(
        json.dumps(
            {
                "compile_s": compiled - start,
                "query_s": done - compiled,
                "support": str(support),
                "safe_counts": [str(count) for count in safe_counts],
            }
        )
    )


if __name__ == "__main__":
    main()
