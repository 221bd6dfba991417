"""Counting when only rows are constrained: one polynomial a row, multiplied together.

In a row's polynomial, the coefficient of x^k counts its legal fillings with k mines. A polynomial
is kept as one integer, its value at x = 2^width, so Python's own exact multiplication is the
polynomial product. `width` is so large that no coefficient we read can spill into the next.
A count for each cell of a row is packed in the same way.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from math import comb
from operator import add, mul
from struct import Struct
from typing import NamedTuple

from calc.chance.counters.conditions import Evidence
from calc.chance.patterns import DEAD, Patterns, machine

_ROW_WIDTH = 32  # enough for the coefficients of one row, and quick to unpack


class Row(NamedTuple):
    polynomial: int
    safe_by_mines: list[int]  # for each mine count, the fillings that leave each cell safe


class RowCounter:
    """A row is described by a bit mask: its safe cells, and above them its known mines."""

    def __init__(self, rows: int, columns: int, mines: int, patterns: Patterns) -> None:
        self.rows, self.columns, self.mines = rows, columns, mines
        self._machine = machine(patterns)
        most = comb(rows * columns, min(mines, rows * columns // 2))
        size = max(most.bit_length() // 8 + 1, _ROW_WIDTH // 8)
        self._width = 8 * size
        self._up_to_mines = (1 << self._width * (mines + 1)) - 1
        self._row_mines = range(min(columns, mines) + 1)
        self._unpack = Struct(f"<{columns + 1}I").unpack
        self._pack = Struct("<" + f"I{size - _ROW_WIDTH // 8}x" * (columns + 1)).pack
        self._row = lru_cache(maxsize=256)(self._count_row)
        self._power = lru_cache(maxsize=128)(self._raise)

    def count(self, known: Evidence) -> int:
        return self._product(self._masks(known)) >> self._width * self.mines

    def counts_by_mines(self) -> list[int]:
        return self._coefficients(self._power(0, self.rows), range(self.mines + 1))

    def safe_counts(self, known: Evidence) -> list[int]:
        masks = self._masks(known)
        left_for_others = [self.mines - here for here in self._row_mines]
        counts = {}
        for mask in set(masks):  # Rows with the same known cells have the same answer.
            others = self._coefficients(self._product(masks, without=mask), left_for_others)
            by_cell = sum(map(mul, self._row(mask).safe_by_mines, others))
            counts[mask] = self._coefficients(by_cell, range(self.columns))
        return list(chain.from_iterable(map(counts.__getitem__, masks)))

    def mine_steps(self, numbers: Sequence[int], known: Evidence) -> list[list[int]]:
        """The mines of the boards with these numbers. Boards with the next cell safe come first."""
        tables, boards = self._if_safe_tables(known), []
        for number in numbers:
            state, to_place, mines = 0, self.mines, []
            for cell, table in enumerate(tables):
                if not to_place:
                    break
                if_safe, after_safe, after_mine = table[state]
                if number < if_safe[to_place]:
                    state = after_safe
                else:
                    number -= if_safe[to_place]
                    state, to_place = after_mine, to_place - 1
                    mines.append(cell)
            boards.append(mines)
        return boards

    def _if_safe_tables(self, known: Evidence) -> list[dict[int, tuple[list[int], int, int]]]:
        """By cell and state: the ways to finish with it safe (by mines left), and the moves."""
        reachable = [{0}]
        for _ in range(self.columns - 1):
            reachable.append(
                {to for state in reachable[-1] for to in self._machine[state]} - {DEAD}
            )
        none = [0] * (self.mines + 1)
        finish, tables = {0: [1, *none[1:]]}, []
        for cell in reversed(range(self.rows * self.columns)):
            after, finish, table = finish, {}, {}
            for state in reachable[cell % self.columns]:
                safe, mine = self._machine[state]
                if (cell + 1) % self.columns == 0:  # The next row starts afresh.
                    safe, mine = min(safe, 0), min(mine, 0)
                if_safe = none if cell in known.mines else after.get(safe, none)
                if_mine = none if cell in known.safe else after.get(mine, none)
                finish[state] = list(map(add, if_safe, [0, *if_mine]))
                table[state] = if_safe, safe, mine
            tables.append(table)
        return tables[::-1]

    def _masks(self, known: Evidence) -> list[int]:
        masks = [0] * self.rows
        for cell in known.safe:
            masks[cell // self.columns] |= 1 << cell % self.columns
        for cell in known.mines:
            masks[cell // self.columns] |= 1 << cell % self.columns + self.columns
        return masks

    def _product(self, masks: list[int], without: int | None = None) -> int:
        product = 1
        for mask in set(masks):
            if times := masks.count(mask) - (mask == without):
                product = product * self._power(mask, times) & self._up_to_mines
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
        moves, size = self._machine, _ROW_WIDTH // 8 * (self.columns + 1)
        # What each cell multiplies by when it is safe and when it is a mine: 1 and x, or 0.
        factors = [
            (~mask >> cell + self.columns & 1, (~mask >> cell & 1) << _ROW_WIDTH)
            for cell in range(self.columns)
        ]
        finish = [[1] * len(moves) + [0]]  # The extra 0 is what index DEAD reads.
        for one, x in reversed(factors):
            after = finish[-1]
            finish.append([after[safe] * one + after[mine] * x for safe, mine in moves] + [0])
        by_mines = self._unpack(finish.pop()[0].to_bytes(size, "little"))
        reach, safe_by_mines = [1] + [0] * len(moves), []
        for one, x in factors:
            after, with_cell_safe, following = finish.pop(), 0, [0] * len(reach)
            for ways, (safe, mine) in zip(reach, moves, strict=False):
                if ways:
                    following[mine] += ways * x
                    if one:
                        following[safe] += ways
                        with_cell_safe += ways * after[safe]
            reach = following
            safe_by_mines.append(self._unpack(with_cell_safe.to_bytes(size, "little")))
        polynomial, *by_cell = (
            int.from_bytes(self._pack(*numbers), "little")
            for numbers in (by_mines, *zip(*safe_by_mines, by_mines, strict=True))
        )
        return Row(polynomial & self._up_to_mines, by_cell)
