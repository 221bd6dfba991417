import os

import pytest
from playwright.sync_api import sync_playwright

from calc.course.saved_answers import FILE_NAME
from tests.browser import driver


@pytest.fixture(scope="package")
def browser():
    if not driver.find_browser():
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("No Chromium on PATH. Install it, or set MINES_ODDS_BROWSER to its path.")
    with sync_playwright() as playwright:
        yield driver.launch(playwright)


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    with driver.serve_lab(tmp_path_factory.mktemp("lab")) as running:
        yield running


@pytest.fixture
def pages(browser):
    """Opens pages, and fails the test if any logged an error or tried to leave the machine."""
    opened = []

    def open_page(**options):
        opened.append(driver.new_page(browser, **options))
        return opened[-1]

    yield open_page
    problems = [problem for page in opened for problem in page.problems]
    for page in opened:
        page.close()
    assert not problems, problems


@pytest.fixture
def lab(server, pages):
    """Opens a notebook in JupyterLab and runs it."""

    def open_notebook(name, run=True, **options):
        return driver.open_notebook(pages(**options), server, name, run)

    yield open_notebook
    server.end_sessions()
    for answers in server.home.rglob(FILE_NAME):
        answers.unlink()
