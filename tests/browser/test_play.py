import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

import calc
from calc.game import draws
from tests.browser import driver
from tests.browser.driver import cell, type_into

COUNT_TONES = """() => {
    window.tones = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function () { window.tones++; start.call(this); };
}"""


def secrets_of_open_round(server):
    with closing(sqlite3.connect(server.home / "data/wallet.sqlite")) as db:
        query = "SELECT server_seed, client_seed, id FROM rounds ORDER BY id DESC"
        inputs = db.execute(query).fetchone()
    board = draws.draw_board(calc.Game.no_101(3).rules, *inputs)
    names = calc.Game.no_101(3).rules.names
    return inputs[0], list(board), [name for name in names if name not in board]


@pytest.mark.slow
def test_whole_rounds_and_a_kernel_restart(pages, server):
    page, frames = pages(), []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(str(f))))
    driver.open_notebook(page, server, "play.ipynb")
    page.evaluate(COUNT_TONES)
    tool, headline = page.locator(".mo-tool").first, page.locator(".mo-headline")
    start, bank = (tool.get_by_role("button", name=name) for name in ("Start", "Bank"))

    def begin():
        start.press("Enter")
        expect(tool).to_contain_text("Pick a cell.")
        return secrets_of_open_round(server)

    type_into(tool, "Client seed", "<b>mine</b>")
    seed, _, safe = begin()
    expect(cell(page, "A1")).to_be_focused()
    expect(tool.get_by_label("Stake")).to_be_disabled()
    cell(page, safe[0]).click()
    expect(cell(page, safe[0])).to_contain_text("✓1")
    assert draws.commitment(seed) in "".join(frames)
    assert seed not in "".join(frames)
    assert "✸" not in page.locator(".mo-grid").inner_text()
    bank.dblclick()
    expect(headline).to_contain_text("Banked 11.8" if safe[0][0] in "BC" else "Banked 11.79")
    expect(tool).to_contain_text("1,001 play coins")
    expect(page.locator('[data-kind="mine"]')).to_have_count(3)
    tool.get_by_role("button", name="Verify").click()
    expect(tool).to_contain_text("matches the hash shown before")
    expect(tool).to_contain_text("client seed <b>mine</b>")
    assert page.evaluate("window.tones") == 0

    tool.get_by_label("Sound").check()
    _, mines, _ = begin()
    cell(page, mines[0]).click()
    expect(headline).to_have_text(f"{mines[0]} was a mine")
    page.wait_for_function("window.tones === 1")

    begin()
    page.evaluate("() => window.jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    driver.wait_for_kernel(page)
    driver.command(page, "notebook:run-all-cells")
    expect(tool.get_by_role("cell", name="forfeited")).to_be_visible()
    expect(tool).to_contain_text("981 play coins")
    expect(tool).to_contain_text("forfeited with its stake of 10 coins")
    tool.get_by_role("button", name="Verify").click()
    expect(tool).to_contain_text("matches the hash that the wallet recorded")
    with page.expect_download() as download:
        tool.get_by_role("button", name="Download CSV").click()
    assert len(download.value.path().read_text(encoding="utf-8").splitlines()) == 4
    server.end_sessions()


@pytest.mark.slow
def test_the_operator_runs_the_players_table(lab, server):
    opened = "import calc\ntable = calc.Table()\ncalc.play(table)"
    page = lab(server.notebook(opened, "calc.operator_panel(table)"))
    table, panel = page.locator(".mo-tool").first, page.locator(".mo-tool").last
    type_into(panel, "RTP", "90%")
    expect(table).to_contain_text("keeps 10%")
    panel.get_by_role("button", name="Add XP").dblclick()
    expect(panel.get_by_role("cell", name="add xp")).to_have_count(1)
    panel.get_by_label("Game on").uncheck()
    expect(table).to_contain_text("switched this game off")
    expect(table.get_by_role("button")).to_have_count(0)
    panel.get_by_label("Game on").check()
    table.get_by_role("button", name="Start").click()
    expect(panel.get_by_role("cell", name="990", exact=True)).to_be_visible()
