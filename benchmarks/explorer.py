"""The explorer in JupyterLab against a bare echo widget on the same page."""

import random
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import Page, WebSocket, sync_playwright

from benchmarks.report import at_most, p95
from tests.browser import driver

ECHO = '''
import anywidget, traitlets
class Echo(anywidget.AnyWidget):
    _esm = """export default { render({ model, el }) {
        const button = el.appendChild(document.createElement("button"));
        button.id = "echo"; button.textContent = "0";
        button.onclick = () => model.send({});
        model.on("change:count", () => { button.textContent = model.get("count"); });
    }}"""
    count = traitlets.Int().tag(sync=True)
echo = Echo()
echo.on_msg(lambda *_: setattr(echo, "count", echo.count + 1))
echo
'''

EXPLORER = 'import calc\ncalc.explore("5")'

# Milliseconds from a click until the frame that shows its result has been painted.
TIME_CLICK = """selector => new Promise(resolve => {
    const button = document.querySelector(selector), start = performance.now();
    const observer = new MutationObserver(() => {
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    });
    observer.observe(button, { childList: true, characterData: true, subtree: true });
    button.click();
})"""


def compare_clicks(page: Page, name: str, clicks: int, pause_ms: tuple[int, int]) -> None:
    draw = random.Random(1)
    times: dict[str, list[float]] = {"board": [], "echo": []}
    for _ in range(4):  # Alternating blocks, so that both meet the same machine load.
        for kind, samples in times.items():
            for _ in range(clicks // 4):
                cell = draw.choice("ABCD") + draw.choice("12")
                selector = f"[data-cell={cell}]" if kind == "board" else "#echo"
                samples.append(page.evaluate(TIME_CLICK, selector))
                page.wait_for_timeout(draw.randint(*pause_ms))
            page.wait_for_timeout(1000)
    board, echo = p95(times["board"]), p95(times["echo"])
    at_most(f"{name}: p95 {board:.0f} ms against {echo:.0f} ms", board / echo, 1.5)


def kilobytes_before_a_click(page: Page, server: driver.Server, notebook: str) -> float:
    sizes: list[int] = []

    def count(frame: bytes | str) -> None:
        sizes.append(len(frame.encode() if isinstance(frame, str) else frame))

    def listen(socket: WebSocket) -> None:
        socket.on("framesent", count)
        socket.on("framereceived", count)

    page.on("websocket", listen)
    driver.open_notebook(page, server, notebook)
    driver.cell(page, "A1").wait_for()
    page.wait_for_timeout(2000)  # The notebook's later cells count too.
    page.close()
    server.end_sessions()
    return sum(sizes) / 1000


def main() -> None:
    with (
        TemporaryDirectory() as home,
        driver.serve_lab(Path(home)) as server,
        sync_playwright() as playwright,
    ):
        browser = driver.launch(playwright)
        for boards, name in (("456", "explorer.ipynb"), ("2,320", server.notebook(EXPLORER))):
            sent = kilobytes_before_a_click(driver.new_page(browser), server, name)
            at_most(f"Websocket traffic before the first click, {boards} boards", sent, 300, " KB")

        page = driver.new_page(browser, height=1600)  # The echo and the board are both painted.
        driver.open_notebook(page, server, server.notebook(ECHO, EXPLORER))
        page.get_by_text("All 2,320 boards").wait_for()
        page.locator(".mo-chart").scroll_into_view_if_needed()  # Or plotly would not draw it.
        page.wait_for_selector(".js-plotly-plot")
        page.locator("#echo").evaluate("button => button.scrollIntoView()")
        page.wait_for_timeout(3000)
        compare_clicks(page, "Clicks 0.05 to 0.2 s apart", 120, (50, 200))
        compare_clicks(page, "Clicks 0.2 to 1.2 s apart", 120, (200, 1200))
        kernels = psutil.Process(server.pid).children()
        at_most("Kernel memory", max(k.memory_info().rss for k in kernels) / 1e6, 250, " MB")


if __name__ == "__main__":
    main()
