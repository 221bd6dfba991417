"""Run All on lesson 5 with the browser slowed eight times, then use every kind of control."""

from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from playwright.sync_api import Browser, Error, sync_playwright

from benchmarks.report import at_least
from tests.browser import driver
from tests.browser.test_parts import use_lesson_5

RUNS, SLOWED = 20, 8


def works(browser: Browser, server: driver.Server, run: int) -> bool:
    """Each run has a new page, with an empty cache, and a new kernel."""
    page, start, failure = driver.new_page(browser), perf_counter(), None
    try:
        use_lesson_5(page, server, SLOWED)
    except (AssertionError, Error) as error:
        failure = f"FAILED: {str(error)[:300]}"
    page.close()
    server.end_sessions()
    print(f"Run {run}, {perf_counter() - start:.0f} s: {failure or 'worked'}", flush=True)
    return failure is None


if __name__ == "__main__":
    with (
        TemporaryDirectory() as home,
        driver.serve_lab(Path(home)) as lab,
        sync_playwright() as playwright,
    ):
        chromium = driver.launch(playwright)
        worked = sum(works(chromium, lab, run) for run in range(1, RUNS + 1))
        at_least("Runs that worked", worked, RUNS, "")
