from urllib.error import HTTPError

import pytest
from playwright.sync_api import expect

import calc
from tests.browser.driver import cell, command, type_into


def test_the_server_keeps_its_token(server):
    with pytest.raises(HTTPError, match="403"):
        server.request("/api/contents", token=False)


def test_a_newcomers_visit(lab):
    page = lab("explorer.ipynb", run=False, height=768)
    expect(page.get_by_alt_text("The board at the start")).to_be_visible()
    expect(page.get_by_alt_text("Quote by picks")).to_be_visible()
    command(page, "notebook:run-all-cells")
    tool, headline = page.locator(".mo-tool"), page.locator(".mo-headline")
    expect(cell(page, "D4")).to_be_in_viewport()
    for name in ("A1", "B1", "C1"):
        cell(page, name).click()
    expect(headline).to_have_text("226 of 456 boards still fit")
    expect(tool).to_contain_text("0.96 × 456 / 226 = 1.94×")
    page.wait_for_function(
        "document.querySelector('.mo-chart .js-plotly-plot')?.data?.[0].y[2] === 1.93699"
    )
    cell(page, "D1").hover()
    expect(page.locator(".mo-detail")).to_contain_text("83/113 = 73.5%. It would strike out 60")
    tool.get_by_label("count", exact=True).check()
    expect(cell(page, "D1")).to_have_text("166of 226")
    tool.get_by_role("button", name="Undo").click()
    expect(headline).to_contain_text("298 of 456")
    cell(page, "A1").click()
    expect(headline).to_contain_text("370 of 456")
    tool.get_by_role("button", name="Reset").press("Enter")
    expect(headline).to_contain_text("456 of 456")

    cell(page, "A1").focus()
    for key in ("ArrowRight", "ArrowDown", "Enter", "ArrowLeft", "ArrowLeft", "Space"):
        page.keyboard.press(key)
    expect(cell(page, "B2")).to_contain_text("✓1")
    expect(cell(page, "A2")).to_contain_text("✓2")
    expect(cell(page, "A2")).to_be_focused()

    tool.get_by_label("Mines", exact=True).select_option("5")
    expect(headline).to_contain_text("2,320 of 2,320")
    for name in ("A1", "C1", "A2", "C2", "A3", "C3", "A4"):
        cell(page, name).click()
    expect(cell(page, "C4")).to_be_disabled()
    cell(page, "C4").click(force=True)
    expect(page.locator(".mo-notice")).to_contain_text("C4 is a certain mine")
    expect(headline).to_contain_text("28 of 2,320")
    expect(page.locator(".mo-gallery svg")).to_have_count(28)


def test_fast_clicks_on_two_narrow_explorers(lab, server):
    page = lab(server.notebook("import calc\ncalc.explore()", "calc.explore()"), width=400)
    expect(page.locator(".mo-cell")).to_have_count(32)
    first, second = page.locator(".mo-board").all()
    clicks = ["D4", "A1", "C2", "A1", "B3", "A4", "A1", "D1", "B2"]
    first.evaluate(
        "(board, names) => names.forEach(n => board.querySelector(`[data-cell=${n}]`).click())",
        clicks,
    )
    cell(second, "B1").click()
    path = ["D4", "C2", "B3", "A4", "A1", "D1", "B2"]
    for order, name in enumerate(path, start=1):
        expect(cell(first, name)).to_contain_text(f"✓{order}")
    expect(first).to_contain_text(f"{calc.Game.no_101().after(*path).support} of 456")
    expect(second).to_contain_text("370 of 456")
    assert first.locator(".mo-scroll").evaluate("e => e.scrollWidth <= e.clientWidth")


def test_the_ladder_calculator(lab):
    page = lab("ladder.ipynb")
    tool = page.locator(".mo-tool")
    type_into(tool, "House edge", "1%")
    tool.get_by_label("Minefield alongside").check()
    expect(
        tool.get_by_role("row", name="5 49.57% 2.0175× 1.9974× 99.00% 15.0% 1.91×")
    ).to_be_visible()
    with page.expect_download() as download:
        tool.get_by_role("button", name="Download CSV").click()
    assert "25,3,5,26334,53130" in download.value.path().read_text(encoding="utf-8-sig")
    type_into(tool, "Mines", "25")
    expect(page.locator(".mo-notice")).to_contain_text("from 1 to 24")
