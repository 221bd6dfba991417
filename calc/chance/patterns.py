"""Forbidden patterns, and the little machine that spots them along a line."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from calc.text.errors import Remedy, TooLargeError, quoted
from calc.text.reading import unquoted

Patterns = tuple[str, ...]
Machine = tuple[tuple[int, int], ...]
"""machine[state][bit] is the next state. A line starts in state 0."""

DEAD = -1
MOST_PATTERN_CELLS = 400


class Shape(NamedTuple):
    rows: int
    columns: int
    in_rows: Patterns
    in_columns: Patterns


def read_patterns(patterns: str | Iterable[str] | None) -> Patterns:
    """A list of patterns, or one string that holds them: "101, 11"."""
    if isinstance(patterns, str):
        patterns = [unquoted(p) for p in patterns.replace(",", " ").replace(";", " ").split()]
    found = list(patterns) if isinstance(patterns, Iterable) else [patterns]
    if patterns is None:
        return ()
    for pattern in found:
        if not isinstance(pattern, str) or not pattern or pattern.strip("01"):
            advice = 'Write text made of 1 for a mine and 0 for a safe cell, such as "{}"'
            raise Remedy(advice, "101").refusal(f"{quoted(pattern)} is not a pattern")
    distinct = tuple(sorted(set(map(str, found))))
    if (length := sum(map(len, distinct))) > MOST_PATTERN_CELLS:
        raise TooLargeError(
            f"The patterns hold {length:,} digits in all, and the limit is {MOST_PATTERN_CELLS} "
            "for each direction. Use fewer or shorter patterns."
        )
    return distinct


@lru_cache(maxsize=64)
def machine(patterns: Patterns) -> Machine:
    """A state is the longest ending of the line so far that could grow into a pattern."""
    beginnings = {""} | {pattern[:end] for pattern in patterns for end in range(len(pattern))}
    states = sorted(beginnings)
    number = {state: index for index, state in enumerate(states)}

    def follow(line: str) -> int:
        if line.endswith(patterns):
            return DEAD
        return next(number[line[cut:]] for cut in range(len(line) + 1) if line[cut:] in number)

    return tuple((follow(state + "0"), follow(state + "1")) for state in states)
