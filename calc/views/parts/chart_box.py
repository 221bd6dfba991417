"""A chart inside a tool."""

import anywidget
import ipywidgets as widgets
import traitlets

from calc.present.chart import PLOTLY_MIME, Chart, Json
from calc.views.parts.tool import asset


class _Redraw(anywidget.AnyWidget):
    _esm = asset("send.js") + asset("redraw.js")
    spec = traitlets.Any().tag(sync=True)


class ChartBox(widgets.VBox):  # type: ignore[misc]
    """A chart and its table. A FigureWidget would send 5 MB; this sends a few KB a redraw."""

    def __init__(self) -> None:
        self._output, self._table, self._redraw = widgets.Output(), widgets.HTML(), _Redraw()
        self.chart: Chart | None = None
        super().__init__([self._output, self._table, self._redraw])
        self.add_class("mo-chart")
        self._redraw.on_msg(lambda *_: self._replace(self._redraw.spec))

    def show(self, chart: Chart | None) -> None:
        spec = chart.plotly() if chart else None
        # Holding the height keeps the page still while plotly loads.
        self._output.layout.min_height = f"{spec['layout']['height'] + 8}px" if spec else "0"
        self._redraw.spec = spec
        if spec is None:
            self._replace(None)
        self._table.value = chart.folded_table() if chart else ""
        self.chart = chart

    def _replace(self, spec: Json | None) -> None:
        output = {"output_type": "display_data", "data": {PLOTLY_MIME: spec}, "metadata": {}}
        self._output.outputs = (output,) if spec else ()

    def picture(self) -> str:
        return self.chart.html() if self.chart else ""
