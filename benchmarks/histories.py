"""Checking a bet history in duel's layout, whose scheme takes the most hashing."""

from time import process_time

from benchmarks.report import at_most, seconds
from calc import check_history
from tests.made_up_histories import duel, play


def measure(count: int) -> float:
    rounds = play("duel", count, per_seed=50, rtp=0.999)  # type: ignore[no-untyped-call]
    content = duel(rounds, padding="x" * 600).encode()  # type: ignore[no-untyped-call]

    def work() -> None:
        report = check_history(content)
        assert len(report.verified) == count
        assert report._repr_html_()

    start = process_time()
    elapsed, taken = seconds(work), process_time() - start
    print(f"{count:,} rounds, {len(content) / 1e6:.1f} MB: {elapsed:.2f} s on the clock")
    return taken


if __name__ == "__main__":
    small, large = measure(7_000), measure(70_000)
    at_most("Checking 7,000 rounds, in processor time", small, 3, " s")
    at_most("70,000 rounds over 7,000", large / small, 12)
