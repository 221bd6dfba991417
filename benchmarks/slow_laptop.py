"""Run All on lesson 5 with the browser slowed eight times, then use every kind of control."""

from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Error, sync_playwright

from benchmarks.report import at_least
from tests.browser import driver
from tests.browser.test_parts import use_lesson_5

RUNS, SLOWED = 20, 8
LESSON = "lessons/5-when-the-price-is-wrong.ipynb"


def works(browser: object) -> bool:
    with TemporaryDirectory() as home, driver.serve_lab(Path(home)) as server:
        page = driver.new_page(browser)
        try:
            use_lesson_5(driver.open_notebook(page, server, LESSON, slowed=SLOWED))
        except (AssertionError, Error) as failure:
            print(str(failure)[:300], flush=True)
            return False
        finally:
            page.close()
    return True


if __name__ == "__main__":
    with sync_playwright() as playwright:
        chromium = driver.launch(playwright)
        at_least("Runs that worked", sum(works(chromium) for _ in range(RUNS)), RUNS, "")
