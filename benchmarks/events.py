"""All cells' counts on evidence not asked before, against the BDD peers.

Times are processor time, and every answer is checked against the peer's.
"""

import multiprocessing
import random
from collections.abc import Callable
from functools import partial
from statistics import median
from time import process_time
from typing import Any

import calc
from benchmarks.peers.bdd import Answer, BddPeer
from benchmarks.peers.bdd_events import EventPeer
from benchmarks.report import at_least, at_most

Fact = tuple[list[int], int]  # cells, and the mines among them


def ours(rules: calc.Rules, facts: list[Fact]) -> Answer:
    known = calc.Space(rules).given(*(calc.mines_in(*cells) == mines for cells, mines in facts))
    return known.support, [cell.safe_boards for cell in known]


def timed(work: Callable[..., Answer], *arguments: Any) -> tuple[float, Answer]:
    start = process_time()
    answer = work(*arguments)
    return process_time() - start, answer


def around(rules: calc.Rules, cell: int) -> list[int]:
    row, column = divmod(cell, rules.columns)
    return [
        other
        for other in range(rules.cells)
        if max(abs(other // rules.columns - row), abs(other % rules.columns - column)) == 1
    ]


def numbers(rules: calc.Rules, draw: random.Random, how_many: int) -> list[list[int]]:
    return [around(rules, cell) for cell in draw.sample(range(rules.cells), how_many)]


def mixed(rules: calc.Rules, draw: random.Random) -> list[list[int]]:
    """Five sets, each a cell, a row, a column or the neighbours of a cell."""
    sets = []
    for cell in draw.sample(range(rules.cells), 5):
        row, column = divmod(cell, rules.columns)
        across = list(range(row * rules.columns, (row + 1) * rules.columns))
        down = list(range(column, rules.cells, rules.columns))
        sets.append(draw.choice([[cell], across, down, around(rules, cell)]))
    return sets


def race(
    rules: calc.Rules, choose: Callable[..., list[list[int]]], queries: int
) -> list[tuple[float, float]]:
    """Our seconds and the peer's for each query. The facts are read off a random board."""
    peer = EventPeer(
        rules.rows, rules.columns, rules.mines, rules.not_in_rows, rules.not_in_columns
    )
    draw, times = random.Random(1), []
    for board in rules.sample(queries + 1, seed=1):
        facts = [(cells, len(set(cells) & set(board.mines))) for cells in choose(rules, draw)]
        event = ["and", *(["count", cells, "==", mines] for cells, mines in facts)]
        our_time, answer = timed(ours, rules, facts)
        peer_time, expected = timed(peer.query_event, event)
        assert answer == expected
        times.append((our_time, peer_time))
    return times[1:]  # The first query holds our set-up.


def first_eight(through_space: bool) -> tuple[float, float]:
    """Run in a new process, so that no row is cached. Set-up counts for neither side."""
    rules, peer = calc.Rules(10, 10, 20, ["101"]), BddPeer(10, 10, 20, ["101"])
    space, draw = calc.Space(rules), random.Random(1)
    peer.flatten()
    assert space.support

    def query(cells: list[int]) -> Answer:
        if not through_space:
            counts = rules.safe_counts(cells)
            return counts[cells[0]], counts
        known = space.given(calc.safe(*cells))
        return known.support, [cell.safe_boards for cell in known]

    asked = [draw.sample(range(100), 3) for _ in range(8)]
    our_times, answers = zip(*(timed(query, cells) for cells in asked), strict=True)
    peer_times, expected = zip(*(timed(peer.query_exact, cells) for cells in asked), strict=True)
    assert answers == expected
    return median(our_times), median(peer_times)


def against_peer(what: str, times: list[tuple[float, float]], target: float) -> None:
    our_ms, peer_ms = (median(side) * 1e3 for side in zip(*times, strict=True))
    ratios = [peer / our for our, peer in times]
    detail = f"{our_ms:.3g} ms against {peer_ms:.3g} ms, worst {min(ratios):.2g}×, median"
    at_least(f"{what}: {detail}", median(ratios), target)


if __name__ == "__main__":
    for side, mines in ((4, 5), (5, 5), (5, 10)):
        for patterns in (("", ""), ("101", ""), ("101", "101")):
            rules = calc.Rules(side, side, mines, *patterns)
            ms = [our * 1e3 for our, _ in race(rules, mixed, 30)]
            at_most(f"{rules}, five facts: worst {max(ms):.2g} ms, median", median(ms), 3, " ms")
    for rules, how_many, queries in (
        (calc.Rules(10, 10, 20, "101"), 6, 15),
        (calc.Rules(10, 10, 20), 12, 15),
        (calc.Rules(20, 20, 80, "101"), 6, 5),
    ):
        times = race(rules, partial(numbers, how_many=how_many), queries)
        against_peer(f"{rules}, {how_many} numbers", times, 2)
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for name, through_space in (("Rules.safe_counts", False), ("Space.given", True)):
            runs = [pool.apply(first_eight, (through_space,)) for _ in range(5)]
            against_peer(f"10×10 rows, three safe cells, the first eight, {name}", runs, 10)
