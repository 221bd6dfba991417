"""Evidence as the counters see it: counts of mines in sets of cells, joined by and and or.

There is no "not": a negation flips the allowed counts, and swaps `AllOf` with `AnyOf`.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Count:
    """The number of mines among `cells`, which are indexes, is one of `allowed`."""

    cells: frozenset[int]
    allowed: frozenset[int]


@dataclass(frozen=True)
class AllOf:
    parts: tuple["Condition", ...] = ()


@dataclass(frozen=True)
class AnyOf:
    parts: tuple["Condition", ...] = ()


Condition = Count | AllOf | AnyOf
