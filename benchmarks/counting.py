"""Counting against general-purpose counters, each in a new process."""

import multiprocessing
import random
import statistics
from collections.abc import Callable
from math import comb
from time import perf_counter

import calc
import calc.chance.counters.sweep  # Loads numpy now, so that no query is charged for it.
from benchmarks.peers.bdd import BddPeer
from benchmarks.report import at_least, at_most

Case = tuple[int, int, list[str]]  # side, mines, column patterns
Query = Callable[[list[int]], list[int]]
Result = tuple[float, float, list[list[int]]]

PEER_SECONDS = 90


def ours(side: int, mines: int, in_columns: list[str]) -> Query:
    return calc.Rules(side, side, mines, ["101"], in_columns).safe_counts


def bdd(side: int, mines: int, in_columns: list[str]) -> Query:
    diagram = BddPeer(side, side, mines, ["101"], in_columns)
    return lambda safe: diagram.query_exact(safe)[1]


def sdd(side: int, mines: int, in_columns: list[str]) -> Query:
    """A right-linear vtree with no minimisation; one weighted count gives every marginal."""
    from pysdd.sdd import SddManager, Vtree

    cells = side * side
    manager = SddManager.from_vtree(Vtree(cells, list(range(1, cells + 1)), "right"))
    mine = [manager.literal(cell + 1) for cell in range(cells)]
    legal, exactly = manager.true(), [manager.true()] + [manager.false()] * mines
    for cell in reversed(range(cells)):
        steps = [1] if cell % side < side - 2 else []
        if in_columns and cell < cells - 2 * side:
            steps.append(side)
        for step in steps:
            legal &= ~(mine[cell] & ~mine[cell + step] & mine[cell + 2 * step])
        exactly = [
            (~mine[cell] & same) | (mine[cell] & fewer)
            for same, fewer in zip(exactly, [manager.false(), *exactly], strict=False)
        ]
    counter = (legal & exactly[mines]).wmc(log_mode=False)

    def query(safe: list[int]) -> list[int]:
        for cell in range(cells):
            counter.set_literal_weight(mine[cell], float(cell not in safe))
        counter.propagate()
        return [round(counter.literal_derivative(-cell - 1)) for cell in range(cells)]

    return query


def measure(name: str, case: Case) -> Result:
    """Seconds for set-up and first query, median seconds for a later one, and all answers."""
    make = {"ours": ours, "BDD": bdd, "PySDD": sdd}[name]
    draw, asked = random.Random(1), set()
    while len(asked) < 31:
        asked.add(tuple(sorted(draw.sample(range(case[0] ** 2), 3))))
    marks, answers = [perf_counter()], []
    query = make(*case)
    for safe in asked:
        answers.append(query(list(safe)))
        marks.append(perf_counter())
    first, *later = (end - start for start, end in zip(marks, marks[1:], strict=False))
    return first, statistics.median(later), answers


def isolated(name: str, case: Case) -> Result | None:
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        try:
            return pool.apply_async(measure, (name, case)).get(PEER_SECONDS)
        except multiprocessing.TimeoutError:
            return None


def compare(case: Case) -> None:
    side, mines, in_columns = case
    print(f"\n{calc.Rules(side, side, mines, ['101'], in_columns)}")
    results = {name: isolated(name, case) for name in ("ours", "BDD", "PySDD")}
    first, later, answers = results["ours"]
    assert results["BDD"][2] == answers
    for name, result in results.items():
        if result is None:
            print(f"  {name}: no answer in {PEER_SECONDS} s")
        else:
            wrong = "" if result[2] == answers else ", NOT EXACT"
            print(
                f"  {name}: first {result[0] * 1e3:.2f} ms, later {result[1] * 1e3:.3f} ms{wrong}"
            )
    if comb(side * side, mines) < 10**5:
        at_most("  set-up and first query", first * 1e3, 20, " ms")
        at_most("  later queries", later * 1e3, 1, " ms")
        return
    exact = [r for name, r in results.items() if name != "ours" and r and r[2] == answers]
    at_least("  set-up and first query", min(r[0] for r in exact) / first, 5)
    at_least("  later queries", min(r[1] for r in exact) / later, 10)


if __name__ == "__main__":
    for large in ((10, 20, []), (7, 10, ["101"]), (8, 12, ["101"])):
        compare(large)
    for side in (4, 5):
        for in_columns in ([], ["101"]):
            compare((side, 5, in_columns))
