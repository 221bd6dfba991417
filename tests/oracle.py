"""Slow answers by listing every board. Nothing here uses `calc`'s counting."""

from functools import lru_cache
from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import strategies as st

import calc

ROOT = Path(__file__).parents[1]


@lru_cache(maxsize=32)
def legal_boards(rules):
    boards = []
    for mines in combinations(range(rules.rows * rules.columns), rules.mines):
        bits = "".join("01"[cell in mines] for cell in range(rules.rows * rules.columns))
        rows = [bits[r * rules.columns : (r + 1) * rules.columns] for r in range(rules.rows)]
        columns = [bits[c :: rules.columns] for c in range(rules.columns)]
        if not any(p in line for p in rules.not_in_rows for line in rows) and not any(
            p in line for p in rules.not_in_columns for line in columns
        ):
            boards.append(frozenset(mines))
    return boards


def fitting(rules, safe):
    return [board for board in legal_boards(rules) if board.isdisjoint(safe)]


def safe_counts(rules, safe):
    boards = fitting(rules, safe)
    return [sum(cell not in board for board in boards) for cell in range(rules.cells)]


patterns = st.lists(st.text("01", min_size=2, max_size=4) | st.just("101"), max_size=2)


@st.composite
def small_rules(draw, most_cells=14):
    rows = draw(st.integers(1, 5))
    columns = draw(st.integers(1, most_cells // rows))
    mines = draw(st.integers(0, rows * columns))
    return calc.Rules(rows, columns, mines, draw(patterns), draw(patterns))


def playable(rules):
    return 0 < rules.mines < rules.cells and bool(legal_boards(rules))


def some_cells(rules):
    return st.lists(st.integers(0, rules.cells - 1), unique=True, max_size=4)


def outside_file(name):
    """Other people's data, which is not part of the repository."""
    path = ROOT.parent / "shared" / "data" / name
    if not path.exists():
        pytest.skip(f"outside data is not present: ../shared/data/{name}")
    return path
