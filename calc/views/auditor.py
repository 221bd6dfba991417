"""Audit a pasted or uploaded ladder, and verify a site's round, without code."""

import ipywidgets as widgets

from calc.checks.audit import audit
from calc.checks.reader.ladders import DELIMITERS
from calc.checks.report import Audit
from calc.checks.schemes import SCHEMES
from calc.checks.verifier import verify_draw
from calc.game.draws import commitment
from calc.present.chart import Chart
from calc.present.sheets import folded, paragraphs
from calc.text.errors import OddsError
from calc.text.tabular.files import Source
from calc.views.parts.chart_box import ChartBox
from calc.views.parts.download import Download
from calc.views.parts.tool import Tool, row, text_box

SAMPLE = """A made-up ladder with one typing error
mines\\picks,1,2,3,4,5,6,7,8
1,1.01,1.05,1.10,1.15,1.21,1.27,1.34,1.42
3,1.10,1.25,1.44,1.67,1.95,2.30,2.73,3.28
5,1.21,1.53,1.95,2.53,3.32,4.43,6.01,8.32
10,1.61,2.77,4.90,8.98,17.16,43.32,72.45,163.03
"""


class Auditor(Tool):
    """The widget of `calc.auditor`. Its `report` is the `Audit` on show, or None."""

    title = "The ladder audit"

    def __init__(self) -> None:
        super().__init__()
        self._source: Source = SAMPLE
        self._name = "the pasted text"
        self.report: Audit | None = None
        self.text = widgets.Textarea(SAMPLE, description="Ladder", rows=7, continuous_update=False)
        self.text.layout.width = "99%"
        self.upload = widgets.FileUpload(description="Upload a file", icon="")
        self.tiles = text_box("Tiles", "25", width="4em")
        self.options = {
            "mines": text_box("Mines, for one list", width="4em"),
            "rows": widgets.Dropdown(options=["", "mines", "picks"], description="Rows"),
            "decimal": widgets.Dropdown(options=["", ".", ","], description="Decimal"),
            "delimiter": widgets.Dropdown(options=["", *DELIMITERS], description="Delimiter"),
            "column": text_box("Column"),
            "sheet": text_box("Sheet"),
        }
        self.summary, self.rungs, self.chart = widgets.HTML(), widgets.HTML(), ChartBox()
        mines, *rarely = self.options.values()
        downloads = [
            Download(self, "Download CSV", "audit.csv", lambda: self._finished().to_csv()),
            Download(self, "Download JSON", "audit.json", lambda: self._finished().to_json()),
        ]
        self.children = [
            self.text,
            row(self.button("Audit", self._use_text, main=True), self.upload, self.tiles, mines),
            row(widgets.HTML("If a message asks:"), *rarely),
            self.notice,
            self.summary,
            self.chart,
            self.rungs,
            row(*downloads),
        ]
        self.watch([self.text], self._use_text)
        self.watch([self.upload], self._use_upload)
        self.watch([self.tiles, *self.options.values()], self._audit)
        self._audit()

    def _use_text(self) -> None:
        # The line break marks it as text: a visitor must not get the server's files by name.
        self._source, self._name = self.text.value + "\n", "the pasted text"
        self._audit()

    def _use_upload(self) -> None:
        for file in self.upload.value:
            self._source, self._name = bytes(file["content"]), file["name"]
            self._audit()

    def _audit(self) -> None:
        options = {name: box.value.strip() or None for name, box in self.options.items()}
        self.report = None
        try:
            self.report = audit(self._source, self.tiles.value, **options)
        finally:  # An old result must not stand under a new ladder.
            report = self.report
            self.summary.value = (
                paragraphs(f"From {self._name}:", *report.sentences()) if report else ""
            )
            self.rungs.value = folded("Every rung", report.table().html()) if report else ""
            self.chart.show(Chart(report.heat_map()) if report else None)

    def _finished(self) -> Audit:
        if self.report is None:
            raise OddsError("There is no result to download. Audit a ladder first.")
        return self.report

    def picture(self) -> str:
        """The HTML that stands in for the widget in a saved notebook."""
        return self.report._repr_html_() if self.report else ""


class Verifier(Tool):
    """The widget of `calc.verifier`: `calc.verify_draw` as a form."""

    title = "The round verifier"

    def __init__(self) -> None:
        super().__init__()
        self.scheme = widgets.Dropdown(options=SCHEMES, description="Scheme")
        self.server_seed = text_box("Server seed", "def", width="42em")
        self.hash = text_box("Its hash", commitment("def"), hint="optional", width="42em")
        self.client_seed = text_box("Client seed", "abc", width="14em")
        self.nonce, self.tiles = text_box("Nonce", "1"), text_box("Tiles", "25", width="4em")
        self.mines = text_box("Mines", "3", width="4em")
        self.seen = text_box("Mines seen at", hint="optional: 4, 10, 17", width="14em")
        self.result = widgets.HTML()
        self.children = [
            row(self.scheme, self.client_seed, self.nonce),
            row(self.server_seed, self.hash),
            row(self.tiles, self.mines, self.seen, self.button("Verify", self._verify, main=True)),
            self.notice,
            self.result,
        ]
        self._verify()

    def _verify(self) -> None:
        self.result.value = ""
        self.result.value = verify_draw(
            self.scheme.value,
            self.server_seed.value,
            self.client_seed.value,
            self.nonce.value,
            mines=self.mines.value.strip() or None,
            tiles=self.tiles.value,
            seen=self.seen.value,
            published_hash=self.hash.value.strip() or None,
        )._repr_html_()

    def picture(self) -> str:
        """The HTML that stands in for the widget in a saved notebook."""
        return str(self.result.value)


def auditor() -> Auditor:
    """Paste or upload a payout ladder and see what it returns. It opens on a made-up one.

    >>> calc.auditor().report.rtp
    Fraction(97, 100)
    """
    return Auditor()


def verifier() -> Verifier:
    """Replay a site's round from its seeds, in a form.

    >>> tool = calc.verifier()
    >>> "The commitment holds" in tool.result.value
    True
    """
    return Verifier()
