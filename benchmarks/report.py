"""Shared by the benchmarks: timing, and one line for each target."""

import statistics
from collections.abc import Callable, Sequence
from time import perf_counter


def seconds(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start


def median_seconds(work: Callable[[], object], repeats: int = 5) -> float:
    return statistics.median(seconds(work) for _ in range(repeats))


def p95(samples: Sequence[float]) -> float:
    return statistics.quantiles(samples, n=20)[-1]


def at_most(what: str, value: float, target: float, unit: str = "×") -> None:
    _line(what, value, unit, f"at most {target:g}", value <= target)


def at_least(what: str, value: float, target: float, unit: str = "×") -> None:
    _line(what, value, unit, f"at least {target:g}", value >= target)


def _line(what: str, value: float, unit: str, target: str, met: bool) -> None:
    print(f"{what}: {value:.3g}{unit} ({target}{unit}: {'met' if met else 'MISSED'})", flush=True)
