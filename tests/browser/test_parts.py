"""What the shared parts promise of every tool, with the settings that a user gets."""

import pytest
from playwright.sync_api import expect

from calc.course.saved_answers import FILE_NAME
from tests.browser import driver
from tests.browser.driver import cell, command, type_into

EXPLORER = "import calc\ncalc.explore()"
# anywidget's two seconds run out at once, as they do behind a chart on a slow laptop.
MISS_EACH_START = """() => {
    const wait = AbortSignal.timeout;
    AbortSignal.timeout = ms => wait.call(AbortSignal, ms === 2000 ? 0 : ms);
    const make = URL.createObjectURL;
    URL.createObjectURL = blob => {
        for (const end = Date.now() + 50; Date.now() < end;);
        return make(blob);
    };
}"""


def button(page, name):
    return page.locator(".mo-tool").get_by_role("button", name=name, exact=True)


def message(page):
    return page.locator(".mo-popup .mo-notice p")


def test_a_board_that_missed_its_start_works(lab, server):
    page, missed = lab(server.notebook(EXPLORER), run=False), []
    page.on("pageerror", lambda error: missed.append(str(error)))
    page.evaluate(MISS_EACH_START)
    command(page, "notebook:run-all-cells")
    cell(page, "A1").click()
    expect(page.locator(".mo-headline")).to_contain_text("371 of 456")
    assert any("Failed to initialize" in error for error in missed)


def use_lesson_5(page, server, slowed):
    """Shared with benchmarks/slow_laptop.py."""
    (server.home / "data" / FILE_NAME).unlink(missing_ok=True)
    lesson = server.edited_copy("lessons/5-when-the-price-is-wrong.ipynb")
    driver.open_notebook(page, server, lesson, run=False)
    driver.slow_down(page, slowed)
    page.set_default_timeout(120_000)
    command(page, "notebook:run-all-cells")
    page.locator(".mo-tool input[type=radio]").first.check()
    button(page, "Reveal").click()
    expect(page.get_by_text("The answer:").first).to_be_visible()
    exercise = page.locator(".mo-tool .mo-card:has(input[type=text])").first
    driver.scroll_to(page, exercise.get_by_role("textbox")).fill("not a number")
    exercise.get_by_role("button", name="Check").click()
    expect(page.locator(".mo-error")).to_be_visible()
    with page.expect_download(timeout=90_000):
        driver.scroll_to(page, button(page, "Download my answers")).click()


@pytest.mark.slow
def test_a_lesson_works_on_a_slow_laptop(pages, server):
    use_lesson_5(pages(), server, slowed=8)
    server.end_sessions()


@pytest.mark.slow
def test_keys_stay_in_the_tool(lab, server):
    page = lab(server.notebook(EXPLORER, "1 + 1"))
    kinds = "window.jupyterapp.shell.currentWidget.content.widgets.map(cell => cell.model.type)"
    for target in (cell(page, "A1"), button(page, "Undo"), page.locator(".mo-headline")):
        target.click()
        page.keyboard.type("mxdd")
        assert page.evaluate(kinds) == ["code", "code"]
    mines = page.get_by_label("Mines", exact=True)
    mines.focus()
    page.keyboard.press("ArrowDown")
    expect(page.locator(".mo-headline")).to_contain_text("1,220")
    expect(mines).to_be_focused()
    page.evaluate(
        """() => window.jupyterapp.commands.commandExecuted.connect((_, { id }) => {
            window.saves = (window.saves ?? 0) + (id === "docmanager:save");
        })"""
    )
    for saves, target in enumerate((cell(page, "B1"), page.get_by_label("Code", exact=True)), 1):
        target.click()
        page.keyboard.press("ControlOrMeta+s")
        page.wait_for_function(f"window.saves === {saves}")


@pytest.mark.slow
def test_a_restart_is_announced(lab, server):
    page = lab(server.notebook("import calc\ncalc.play(calc.Table())"))
    page.get_by_label("Stake").fill("5000")
    button(page, "Start").click()
    expect(message(page)).to_be_visible()
    page.evaluate("() => window.jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    driver.wait_for_kernel(page)
    button(page, "Start").click()
    expect(page.locator(".mo-banner")).to_contain_text("Run All Cells")
    expect(page.locator(".mo-banner")).to_be_in_viewport(ratio=1)
    expect(message(page)).to_be_hidden()
    page.problems.remove("Cannot send")  # How ipywidgets' own button reports the lost kernel.


@pytest.mark.slow
def test_a_stopped_app_is_announced(pages, tmp_path):
    page = pages()
    with driver.serve(tmp_path, "app") as app:
        page.goto(f"{app.url}/voila/render/explorer.ipynb")
        cell(page, "A1").click()
        expect(page.locator(".mo-headline")).to_contain_text("371 of 456")
    cell(page, "B1").click()
    expect(page.locator(".mo-banner")).to_contain_text("eload the page")
    page.close()
    page.problems.clear()  # Its attempts to reconnect.


@pytest.mark.slow
def test_charts_are_pictures_without_plotly(lab, server):
    page = lab(server.notebook("import calc\ncalc.ladder_calculator()"), run=False)
    page.evaluate(
        """() => window.jupyterapp.shell.currentWidget.content.rendermime
            .removeMimeType("application/vnd.plotly.v1+json")"""
    )
    command(page, "notebook:run-all-cells")
    picture = driver.scroll_to(page, page.locator(".mo-still img").first)
    page.wait_for_timeout(1500)
    expect(picture).to_be_visible()
    assert page.locator(".js-plotly-plot").count() == 0


@pytest.mark.slow
def test_a_refusal_is_in_view_and_moves_nothing(lab, server):
    page = lab(server.notebook("import calc\ncalc.play(calc.Table())"))
    page.get_by_label("Stake").fill("5000")
    before = cell(page, "A1").bounding_box()
    button(page, "Start").click()
    expect(message(page)).to_contain_text("5000")
    expect(message(page)).to_be_in_viewport(ratio=1)
    assert cell(page, "A1").bounding_box() == before


@pytest.mark.slow
@pytest.mark.parametrize("tool", ["ladder_calculator", "compare_strategies", "verifier"])
def test_a_refusal_covers_no_control(lab, server, tool):
    page = lab(server.notebook(f"import calc\ncalc.{tool}()"))
    type_into(page, "Mines", "many")
    expect(message(page)).to_be_in_viewport(ratio=1)
    bottoms = page.locator(".mo-row :is(input, select, button)").evaluate_all(
        "controls => controls.map(control => control.getBoundingClientRect().bottom)"
    )
    assert message(page).bounding_box()["y"] >= max(bottoms)


@pytest.mark.slow
def test_a_refused_input_saves_nothing(lab, server):
    page, saved = lab(server.notebook("import calc\ncalc.ladder_calculator()")), []
    page.on("download", saved.append)
    page.get_by_label("House edge").fill("1")
    button(page, "Download CSV").click(delay=300)
    expect(message(page)).to_contain_text("edge")
    expect(page.locator(".mo-tool table")).to_have_count(0)
    page.get_by_label("House edge").fill("1%")
    with page.expect_download() as download:
        button(page, "Download CSV").click()
    assert download.value.path().read_text(encoding="utf-8").splitlines()[1].endswith(",0.01,none")
    assert len(saved) == 1


@pytest.mark.slow
def test_feedback_does_not_push_download_away(lab, server):
    page = lab(server.notebook("import calc\ncalc.exercises(1)"), width=600)
    page.locator(".mo-tool .mo-card input[type=text]").last.fill("not a number at all")
    with page.expect_download() as download:
        button(page, "Download my answers").click(delay=600)
    assert "not a number at all" in download.value.path().read_text(encoding="utf-8")


@pytest.mark.slow
def test_uploads(lab, server):
    page = lab(server.notebook("import calc\ncalc.auditor()"))
    tool = page.locator(".mo-tool")

    def upload(content):
        with page.expect_file_chooser() as chooser:
            button(page, "Upload a file").click()
        chooser.value.set_files({"name": "mine.csv", "mimeType": "text/csv", "buffer": content})

    ladder = b"mines,picks,multiplier\n3,21,569.25\n3,22,2277.00\n"
    upload(b"1" * 12_000_000)
    expect(message(page)).to_contain_text("12,000,000 bytes")
    for _ in range(2):
        upload(ladder)
        expect(tool).to_contain_text("From mine.csv")
        button(page, "Audit").click()
        expect(tool).to_contain_text("an RTP of 99%")
        page.get_by_label("Ladder", exact=True).fill("mines,picks,multiplier\n3,1,1.08")
        button(page, "Audit").click()
        expect(tool).to_contain_text("From the pasted text")


@pytest.mark.slow
def test_two_notebooks_on_one_wallet(lab, server, tmp_path):
    opened = f"import calc\ntable = calc.Table({str(tmp_path / 'wallet.sqlite')!r})\n"
    player = lab(server.notebook(opened + "calc.play(table)"))
    expect(player.locator(".mo-facts")).to_contain_text("1,000 play coins")
    operator = lab(server.notebook(opened + "calc.operator_panel(table)"))
    type_into(operator, "Reason", "a fee")
    button(operator, "Adjust").dblclick()
    expect(operator.get_by_role("cell", name="950", exact=True)).to_be_visible()
    cell(player, "A1").hover()
    expect(player.locator(".mo-facts")).to_contain_text("950 play coins")
    expect(message(operator)).to_have_count(0)
