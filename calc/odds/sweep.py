"""Counting and numbering boards by passes over a rule's graph (the transfer-matrix method).

A table belongs to the gap before a cell. It has a line for each number of mines placed so far
and a column for each state. The backward pass counts the ways to finish the board from there;
the forward pass counts the ways to get there.
"""

from collections.abc import Iterator
from functools import cached_property
from math import comb, isqrt
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from calc.odds.graph import Shape, compiled
from calc.text.progress import tracked

Table = NDArray[Any]

MOST_ENTRIES = 80_000_000  # widest layer × lines of all tables
MOST_EDGES = 12_000_000  # widest layer × cells
_KEEP_ALL_ENTRIES = 5_000_000
START = 1


class Sweep:
    def __init__(self, shape: Shape, mines: int, every_count: bool = False) -> None:
        self.cells, self.mines = shape.rows * shape.columns, mines
        # Only mine counts that can still end at `mines` get a line.
        self._placed = [
            range(0 if every_count else max(0, mines - self.cells + gap), min(gap, mines) + 1)
            for gap in range(self.cells + 1)
        ]
        most_states = min(MOST_ENTRIES // sum(map(len, self._placed)), MOST_EDGES // self.cells)
        self._graph = compiled(shape, most_states)
        self._states = [layer.shape[1] for layer in self._graph] + [2]
        entries = sum(len(a) * b for a, b in zip(self._placed, self._states, strict=True))
        self._stride = 1 if entries <= _KEEP_ALL_ENTRIES else isqrt(self.cells)

    @cached_property
    def _dtype(self) -> DTypeLike:
        """Unsigned sums and products wrap around, so any answer that fits the type is exact."""
        bound = float(comb(self.cells, min(self.mines, self.cells // 2)))
        if bound >= 2**63:
            bound = self._arrivals(frozenset(), np.float64).max()
        return np.uint64 if bound < 2**63 else object

    def count(self, safe: frozenset[int]) -> int:
        return int(self._arrivals(safe, self._dtype)[-1])

    def counts_by_mines(self) -> list[int]:
        return [int(count) for count in self._arrivals(frozenset(), self._dtype)]

    def safe_counts(self, safe: frozenset[int]) -> list[int]:
        """A cell is safe in (ways to get past it safely) × (ways to finish), over all states."""
        reach, counts = self._start(self._dtype), []
        for cell, finish in enumerate(self._finishes(safe)):
            following = np.zeros_like(finish)
            self._push(reach, cell, 0, following)
            counts.append(int(np.dot(following.ravel(), finish.ravel())))
            if cell not in safe:
                self._push(reach, cell, 1, following)
            reach = following
        return counts

    def boards(self, numbers: ArrayLike, safe: frozenset[int]) -> NDArray[np.bool_]:
        """The boards with these numbers. Boards with the next cell safe come first."""
        left = np.array(numbers, dtype=self._dtype)
        state, placed = np.full(len(left), START), np.zeros(len(left), dtype=np.int64)
        boards = np.zeros((self.cells, len(left)), dtype=bool)
        for cell, finish in enumerate(self._finishes(safe)):
            if_safe = self._finishes_if_safe(finish, cell, state, placed)
            boards[cell] = mine = left >= if_safe
            left -= if_safe * mine
            placed += mine
            state = self._graph[cell][mine.astype(np.int64), state]
        return boards.T

    def number(self, mines: frozenset[int], safe: frozenset[int]) -> int | None:
        """How many boards come before this one, or None if it breaks the rule."""
        before, state, placed = 0, np.array([START]), np.array([0])
        for cell, finish in enumerate(self._finishes(safe)):
            if cell in mines:
                before += int(self._finishes_if_safe(finish, cell, state, placed)[0])
                placed += 1
            state = self._graph[cell][int(cell in mines), state]
        return before if state[0] else None

    def _finishes_if_safe(self, finish: Table, cell: int, state: Table, placed: Table) -> Table:
        line = placed - self._placed[cell + 1].start
        ways: Table = finish[np.maximum(line, 0), self._graph[cell][0, state]] * (line >= 0)
        return ways

    def _start(self, dtype: DTypeLike) -> Table:
        return np.array([[0, 1]], dtype=dtype)

    def _lines(self, cell: int, bit: int) -> tuple[slice, slice]:
        """The lines before and after a cell that correspond when it holds `bit` mines."""
        before, after = self._placed[cell], self._placed[cell + 1]
        low, high = max(before.start, after.start - bit), min(before.stop, after.stop - bit)
        return (
            slice(low - before.start, high - before.start),
            slice(low + bit - after.start, high + bit - after.start),
        )

    def _push(self, reach: Table, cell: int, bit: int, following: Table) -> None:
        before, after = self._lines(cell, bit)
        for source, target in zip(reach[before], following[after], strict=True):
            np.add.at(target, self._graph[cell][bit], source)

    def _arrivals(self, safe: frozenset[int], dtype: DTypeLike) -> Table:
        """The forward pass alone: complete boards, by mine count."""
        reach = self._start(dtype)
        for cell in tracked(range(self.cells), "Counting boards"):
            following = np.zeros((len(self._placed[cell + 1]), self._states[cell + 1]), dtype)
            for bit in (0,) if cell in safe else (0, 1):
                self._push(reach, cell, bit, following)
            reach = following
        return reach[:, 1]

    def _step_back(self, finish: Table, cell: int, safe: frozenset[int]) -> Table:
        earlier = np.zeros((len(self._placed[cell]), self._states[cell]), finish.dtype)
        for bit in (0,) if cell in safe else (0, 1):
            before, after = self._lines(cell, bit)
            earlier[before] += finish[after].take(self._graph[cell][bit], axis=1)
        return earlier

    def _finishes(self, safe: frozenset[int]) -> Iterator[Table]:
        """The backward table after each cell, first cell first.

        A large board keeps one table in every `stride` and works the others out again.
        """
        finish, kept = self._start(self._dtype), []
        for cell in tracked(range(self.cells)[::-1], "Counting backward"):
            if (self.cells - 1 - cell) % self._stride == 0:
                kept.append((cell, finish))
            finish = self._step_back(finish, cell, safe)
        for cell in tracked(range(self.cells), "Counting forward"):
            while (latest := kept[-1][0]) > cell:
                kept.append((latest - 1, self._step_back(kept[-1][1], latest, safe)))
            yield kept.pop()[1]
