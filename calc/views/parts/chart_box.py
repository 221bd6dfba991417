"""A chart inside a tool: our own picture until plotly has drawn, and wherever it cannot."""

from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets as widgets

from calc.present.chart import PLOTLY_MIME, Chart
from calc.views.parts.saving import send_picture
from calc.views.parts.scripted import Scripted, assets, script


class _Redraw(Scripted):
    _esm = script("saving.js", "chart.js")
    _css = assets("chart.css")

    def __init__(self, draw_afresh: Callable[[], None], chart: Callable[[], Chart | None]) -> None:
        super().__init__()
        self.add_class("mo-chart-save")
        self._draw_afresh, self._chart = draw_afresh, chart

    def receive(self, message: dict[str, Any], buffers: Sequence[memoryview] = ()) -> None:
        if "picture" not in message:
            self._draw_afresh()
        elif chart := self._chart():
            send_picture(self.link, message, chart.plot.title, chart.svg)
        else:
            self.link.send(message | {"failure": "There is no chart to save now."})


class ChartBox(widgets.VBox):  # type: ignore[misc]
    """A chart and its table. A FigureWidget would send 5 MB; this sends a few KB a redraw."""

    def __init__(self) -> None:
        plain, style = widgets.Layout(), widgets.HTML.style.klass()  # Shared, to send less.
        self._still = widgets.HTML(_dom_classes=["mo-still"], style=style)
        self._live = widgets.Output(_dom_classes=["mo-live"], layout=plain)
        self._figures = widgets.HTML(_dom_classes=["mo-chart-table"], layout=plain, style=style)
        self._redraw = _Redraw(self._draw_afresh, lambda: self.chart)
        self.chart: Chart | None = None
        parts = [self._still, self._live, self._figures, self._redraw]
        super().__init__(parts, _dom_classes=["mo-chart"])

    def show(self, chart: Chart | None) -> None:
        if chart == self.chart:
            return
        self.chart, spec = chart, chart.plotly() if chart else None
        # Picture and plotly take the same height, so the page does not move between them.
        self._still.layout.height = f"{spec['layout']['height'] + 8}px" if spec else "0"
        self._still.value = chart.picture() if chart else ""
        self._figures.value = chart.folded_table() if chart else ""
        self._redraw.link.state = spec
        if spec is None:
            self._live.outputs = ()

    def _draw_afresh(self) -> None:
        if spec := self._redraw.link.state:
            data = {PLOTLY_MIME: spec}
            self._live.outputs = ({"output_type": "display_data", "data": data, "metadata": {}},)

    def picture(self) -> str:
        return self.chart.html() if self.chart else ""
