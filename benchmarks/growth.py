"""How time and memory grow with the board, up to and past the limits."""

import multiprocessing
import os
import resource
from time import perf_counter

import calc
import calc.chance.counters.sweep  # Loads numpy now, so that no query is charged for it.
from benchmarks.report import seconds

CASES = [
    *((side, side, side * side // 5, "101", "") for side in (10, 20)),
    *((side, side, side * side // 5, "101", "101") for side in (6, 7, 8, 9)),
    (9, 9, 40, "101", "101"),
    (20, 5, 50, "101", "101"),
    (20, 8, 80, "101", "101"),
    (14, 14, 45, "11", "11"),
    (10, 10, 20, "101", "101"),
    (11, 11, 5, "101", "101"),
    (20, 20, 80, "101", "101"),
]


def measure(case: tuple[int, int, int, str, str]) -> str:
    rules, start = calc.Rules(*case), perf_counter()
    try:
        rules.safe_counts([0, 7, 20])
    except calc.TooLargeError:
        return f"| {rules} | refused in {perf_counter() - start:.2f} s | | |"
    first, later = perf_counter() - start, seconds(lambda: rules.safe_counts([1, 9, 30]))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    return f"| {rules} | {first:.2g} s | {later:.2g} s | {peak} MB |"


if __name__ == "__main__":
    os.environ["MINES_ODDS_PROGRESS"] = "0"
    print("| rules | first query | later query | peak memory |\n|---|---|---|---|")
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for line in pool.imap(measure, CASES):
            print(line, flush=True)
