"""Counting when only rows are constrained: one polynomial a row, multiplied together.

In a row's polynomial, the coefficient of x^k counts its legal fillings with k mines. A polynomial
is kept as one integer, its value at x = 2^width, so Python's own exact multiplication is the
polynomial product. `width` is so large that no coefficient we read can spill into the next.
"""

from collections import Counter
from functools import lru_cache
from math import comb
from operator import mul
from typing import NamedTuple

from calc.chance.patterns import DEAD, Patterns, machine


class Row(NamedTuple):
    polynomial: int
    safe_by_mines: list[list[int]]  # for each cell, the fillings that leave it safe


class RowCounter:
    """A row is described by a bit mask of its revealed cells."""

    def __init__(self, rows: int, columns: int, mines: int, patterns: Patterns) -> None:
        self.rows, self.columns, self.mines = rows, columns, mines
        self._machine = machine(patterns)
        self._width = comb(rows * columns, min(mines, rows * columns // 2)).bit_length()
        self._up_to_mines = (1 << self._width * (mines + 1)) - 1
        self._row_mines = range(min(columns, mines) + 1)
        self._row = lru_cache(maxsize=256)(self._count_row)
        self._power = lru_cache(maxsize=128)(self._raise)

    def count(self, safe: frozenset[int]) -> int:
        return self._product(Counter(self._masks(safe))) >> self._width * self.mines

    def counts_by_mines(self) -> list[int]:
        return self._coefficients(self._power(0, self.rows), range(self.mines + 1))

    def safe_counts(self, safe: frozenset[int]) -> list[int]:
        masks = self._masks(safe)
        repeats = Counter(masks)
        left_for_others = [self.mines - here for here in self._row_mines]
        counts = {}
        for mask in repeats:  # Rows with the same revealed cells have the same answer.
            others = self._coefficients(self._product(repeats, without=mask), left_for_others)
            counts[mask] = [sum(map(mul, cell, others)) for cell in self._row(mask).safe_by_mines]
        return [count for mask in masks for count in counts[mask]]

    def _masks(self, safe: frozenset[int]) -> list[int]:
        masks = [0] * self.rows
        for cell in safe:
            masks[cell // self.columns] |= 1 << cell % self.columns
        return masks

    def _product(self, repeats: Counter[int], without: int | None = None) -> int:
        product = 1
        for mask, times in repeats.items():
            product = product * self._power(mask, times - (mask == without)) & self._up_to_mines
        return product

    def _raise(self, mask: int, times: int) -> int:
        if times == 0:
            return 1
        return self._power(mask, times - 1) * self._row(mask).polynomial & self._up_to_mines

    def _coefficients(self, polynomial: int, degrees: range | list[int]) -> list[int]:
        width, one = self._width, (1 << self._width) - 1
        return [polynomial >> width * degree & one for degree in degrees]

    def _count_row(self, mask: int) -> Row:
        """Ways to reach each cell, times ways to finish after it."""
        finish = [[1] * len(self._machine) + [0]]  # The extra 0 is what index DEAD reads.
        for cell in reversed(range(self.columns)):
            after, x = finish[-1], 0 if mask >> cell & 1 else 1 << self._width
            finish.append([after[safe] + after[mine] * x for safe, mine in self._machine] + [0])
        polynomial = finish.pop()[0]
        reach, safe_by_mines = {0: 1}, []
        for cell in range(self.columns):
            after, with_cell_safe = finish.pop(), 0
            following: dict[int, int] = {}
            for state, ways in reach.items():
                safe, mine = self._machine[state]
                with_cell_safe += ways * after[safe]
                following[safe] = following.get(safe, 0) + ways
                if not mask >> cell & 1:
                    following[mine] = following.get(mine, 0) + (ways << self._width)
            following.pop(DEAD, None)
            reach = following
            safe_by_mines.append(self._coefficients(with_cell_safe, self._row_mines))
        return Row(polynomial, safe_by_mines)
