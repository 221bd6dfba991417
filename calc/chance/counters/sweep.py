"""Counting and numbering boards by passes over a rule's graph (the transfer-matrix method).

A table belongs to the gap before a cell. It has a line for each state, and a column for each
number of mines still to place. The backward pass counts the ways to finish the board from there;
the forward pass counts the ways to get there.
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate
from math import comb, isqrt
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from calc.chance.counters.graph import Shape, compiled
from calc.text.progress import tracked

Table = NDArray[Any]

MOST_ENTRIES = 80_000_000  # widest layer × cells × table columns
MOST_STATES = 4_000_000  # widest layer × cells
_KEEP_ALL_ENTRIES = 4_000_000
SAFE, MINE, START = 0, 1, 1


class Sweep:
    def __init__(self, shape: Shape, mines: int, every_count: bool = False) -> None:
        self.cells, self._every_count = shape.rows * shape.columns, every_count
        # When most cells are mines, tallying the safe ones makes narrower tables.
        self._tallied = MINE if every_count or 2 * mines <= self.cells else SAFE
        self._total = mines if self._tallied == MINE else self.cells - mines
        most_states = min(MOST_ENTRIES // (self._total + 1), MOST_STATES) // self.cells
        self._graph = compiled(shape, most_states)
        entries = (self._total + 1) * sum(layer.next.shape[1] for layer in self._graph)
        self._block = self.cells if entries <= _KEEP_ALL_ENTRIES else isqrt(self.cells)

    @cached_property
    def _dtype(self) -> DTypeLike:
        """Unsigned sums and products wrap around, so any answer that fits the type is exact."""
        bound = float(comb(self.cells, min(self._total, self.cells // 2)))
        if bound >= 2**63:
            estimates = self._from_start(frozenset(), np.float64)
            bound = estimates.max() if self._every_count else estimates[-1]
        return np.uint32 if bound < 2**31 else np.uint64 if bound < 2**63 else object

    def count(self, safe: frozenset[int]) -> int:
        return int(self._from_start(safe, self._dtype)[-1])

    def counts_by_mines(self) -> list[int]:
        return [int(count) for count in self._from_start(frozenset(), self._dtype)]

    def safe_counts(self, safe: frozenset[int]) -> list[int]:
        """A cell is safe in (ways to get there) × (ways to finish with it safe), summed."""
        reach, counts = self._one_way(self._total, self._dtype), []
        for cell, if_safe in enumerate(self._if_safe_tables(safe)):
            counts.append(int(reach.ravel().dot(if_safe.ravel())))
            reach = self._step_forward(reach, cell, safe)
        return counts

    def boards(self, numbers: ArrayLike, safe: frozenset[int]) -> NDArray[np.bool_]:
        """The boards with these numbers. Boards with the next cell safe come first."""
        left = np.array(numbers, dtype=self._dtype)
        state, to_place = np.full(len(left), START), np.full(len(left), self._total)
        boards = np.zeros((self.cells, len(left)), dtype=bool)
        for cell, if_safe in enumerate(self._if_safe_tables(safe)):
            earlier = if_safe[state, to_place]
            boards[cell] = mine = left >= earlier
            left -= earlier * mine
            to_place -= mine == self._tallied
            state = self._graph[cell].next[mine.view(np.int8), state]
        return boards.T

    def number(self, mines: frozenset[int], safe: frozenset[int]) -> int | None:
        """How many boards come before this one, or None if it breaks the rule."""
        earlier, state, to_place = 0, START, self._total
        for cell, if_safe in enumerate(self._if_safe_tables(safe)):
            bit = int(cell in mines)
            earlier += bit * int(if_safe[state, to_place])
            to_place -= bit == self._tallied
            state = self._graph[cell].next[bit, state]
        return earlier if state else None

    def _one_way(self, to_place: int, dtype: DTypeLike) -> Table:
        """The table at either end of the board, where there is one live state."""
        table = np.zeros((2, self._total + 1), dtype)
        table[START, to_place] = 1
        return table

    def _from_start(self, safe: frozenset[int], dtype: DTypeLike) -> Table:
        finish = self._one_way(0, dtype)
        for cell in tracked(range(self.cells)[::-1], "Counting boards"):
            finish = self._step_back(finish, cell, safe)
        counts: Table = finish[START]
        return counts

    def _step_back(
        self, finish: Table, cell: int, safe: frozenset[int], if_safe: Table | None = None
    ) -> Table:
        """The ways to finish from before `cell`. Those with it safe are also left in `if_safe`."""
        # Every index is in range; "clip" only spares numpy a check and a copy.
        if_safe = finish.take(self._graph[cell].next[SAFE], axis=0, out=if_safe, mode="clip")
        if_mine = finish.take(self._graph[cell].next[MINE], axis=0, mode="clip")
        _shift(if_mine if self._tallied == MINE else if_safe, 1)
        return if_safe if cell in safe else np.add(if_mine, if_safe, out=if_mine)

    def _step_forward(self, reach: Table, cell: int, safe: frozenset[int]) -> Table:
        along_edges = np.concatenate([reach, reach])
        halves = along_edges[: len(reach)], along_edges[len(reach) :]
        _shift(halves[self._tallied], -1)
        if cell in safe:
            halves[MINE].fill(0)
        first, *others = self._graph[cell].sources
        following = along_edges.take(first, axis=0)
        for sources in others:
            following[: len(sources)] += along_edges.take(sources, axis=0)
        return following

    def _if_safe_tables(self, safe: frozenset[int]) -> Iterator[Table]:
        """For each cell in turn, the ways to finish with it safe.

        These come out of the backward pass in the wrong order. A large board cannot hold them
        all, so it keeps one table for each block of cells and works a block out again when due.
        """
        blocks = [
            range(self.cells)[at : at + self._block] for at in range(0, self.cells, self._block)
        ]
        block_ends = [self._one_way(0, self._dtype)]
        for block in tracked(blocks[:0:-1], "Counting backward"):
            finish = block_ends[-1]
            for cell in reversed(block):
                finish = self._step_back(finish, cell, safe)
            block_ends.append(finish)
        for block in tracked(blocks, "Counting forward"):
            # One allocation for the block: many small ones would cost more than the counting.
            ends = list(accumulate(self._graph[cell].next.shape[1] for cell in block))
            tables = np.split(np.empty((ends[-1], self._total + 1), self._dtype), ends[:-1])
            finish = block_ends.pop()
            for cell in reversed(block):
                finish = self._step_back(finish, cell, safe, tables[cell - block.start])
            yield from tables


def _shift(table: Table, by: int) -> None:
    """Move every column one place right (1) or left (-1). One flat move is much the fastest."""
    flat = table.ravel()
    if by == 1:
        flat[1:] = flat[:-1]
        table[:, 0] = 0
    else:
        flat[:-1] = flat[1:]
        table[:, -1] = 0
