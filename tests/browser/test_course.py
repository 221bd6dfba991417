import pytest
from playwright.sync_api import expect

import calc
from calc import cli
from calc.publish.export import TOOLS
from tests.browser import driver
from tests.browser.driver import cell, type_into


@pytest.mark.slow
def test_a_lesson_from_the_keyboard(lab):
    page = lab("lessons/1-count-the-boards.ipynb")
    reveal = page.get_by_role("button", name="Reveal")
    reveal.press("Enter")
    expect(page.get_by_text("Choose an answer first")).to_be_visible()
    expect(page.locator(".mo-popup p")).to_have_count(0)  # It would cover the answers.
    page.get_by_label("Exactly as safe").press("Space")
    reveal.press("Space")
    expect(page.get_by_text("A surprise, then. The answer: Safer.")).to_be_visible()

    driver.scroll_to(page, page.get_by_label("Answer 1.2"))
    type_into(page, "Answer 1.2", "75%")
    expect(page.get_by_text("That counts every placement")).to_be_visible()
    type_into(page, "Answer 1.2", "74,5 %")
    expect(page.get_by_text("Right: 74.51%")).to_be_visible()
    expect(page.get_by_text("It is safe on 909")).to_be_hidden()
    page.get_by_text("Worked solution").nth(1).press("Enter")
    expect(page.get_by_text("It is safe on 909")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download my answers").press("Enter")
    assert "74,5 %" in download.value.path().read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def app(browser, tmp_path_factory):
    home = tmp_path_factory.mktemp("app")
    with calc.Table(home / "data/wallet.sqlite") as hosts:
        hosts.adjust(777, "the host's own")
    with driver.serve(home, "app") as server:
        yield server


@pytest.mark.slow
def test_the_app_links_every_tool_and_shows_no_code(app, pages):
    page = pages()
    for place in range(len(TOOLS)):
        page.goto(app.url)
        page.get_by_role("link").nth(place).click()
        expect(page.locator(".mo-tool").first).to_be_visible()
        assert not any(text in page.inner_text("body") for text in ("import calc", "Run All"))
    page.locator(".mo-chart").scroll_into_view_if_needed()
    expect(page.locator(".mo-chart .js-plotly-plot")).to_be_visible()
    page.get_by_role("link", name="All tools").click()
    page.get_by_role("link", name="The explorer").click()
    type_into(page, "Code", "5 a1 c1 a2 c2 a3 c3 a4")
    expect(page.get_by_role("status").filter(has_text="28 of 2,320 boards")).to_be_visible()
    cell(page, "A4").click()
    expect(page.get_by_label("Code")).to_have_value("5-A1-C1-A2-C2-A3-C3")


def test_visitors_have_their_own_wallets(app, pages):
    before = (app.home / "data/wallet.sqlite").read_bytes()
    first, second = pages(), pages()
    first.goto(f"{app.url}/voila/render/play.ipynb")
    first.get_by_role("button", name="Start").click()
    expect(first.locator(".mo-facts")).to_contain_text("990 play coins")
    second.goto(f"{app.url}/voila/render/play.ipynb")
    expect(second.locator(".mo-facts")).to_contain_text("1,000 play coins")
    assert (app.home / "data/wallet.sqlite").read_bytes() == before


@pytest.mark.slow
def test_the_export_reads_offline(pages, tmp_path):
    assert cli.main(["export", "--out", str(tmp_path)]) == 0
    page = pages()
    page.goto((tmp_path / "index.html").as_uri())
    addresses = page.eval_on_selector_all("a", "links => links.map(link => link.href)")
    assert len(addresses) == 14
    for address in addresses:
        page.goto(address)
        assert page.locator("script").count() == 0
        assert page.evaluate("document.images.length || document.querySelector('table')")
        assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
        links = page.eval_on_selector_all("a", "links => links.map(link => link.href)")
        assert set(links) <= {*addresses, (tmp_path / "index.html").as_uri()}
    page.goto(addresses[1])
    expect(page.locator("math mfrac")).to_have_count(4)
