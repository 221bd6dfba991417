"""The ladder calculator."""

import ipywidgets as widgets

from calc.game.ladder import MINEFIELD_PICKS, Ladder
from calc.game.pricing import ROUNDINGS
from calc.present import charts
from calc.text.formats import listed
from calc.views.parts.chart_box import ChartBox
from calc.views.parts.download import Download
from calc.views.parts.tool import Tool, row, text_box


class LadderCalculator(Tool):
    title = "The ladder calculator"

    def __init__(self) -> None:
        super().__init__()
        self._csv = ""
        sizes = [(f"{side}×{side}", side * side) for side in range(3, 8)]
        roundings = [(words, name or "") for name, words in ROUNDINGS.items()]
        self.size = widgets.Dropdown(options=sizes, value=25, description="Board")
        self.mines, self.edge = text_box("Mines", "3"), text_box("House edge", "4%")
        self.rounding = widgets.Dropdown(options=roundings, description="Two decimals")
        self.minefield = widgets.Checkbox(description="Minefield alongside", indent=False)
        self.table, self.chart = widgets.HTML(), ChartBox()
        self.download = Download(self, "Download CSV", "ladder.csv", lambda: self._csv)
        controls = [self.size, self.mines, self.edge, self.rounding, self.minefield]
        self.returns = ChartBox()
        results = [self.table, self.download, self.chart, self.returns]
        self.children = [row(*controls), self.notice, *results]
        self.watch(controls, self._update)
        self._update()

    def _update(self) -> None:
        self.ladder = ladder = Ladder(
            self.size.value,
            self.mines.value,
            edge=self.edge.value,
            rounding=self.rounding.value or None,
        )
        beside = self._minefield() if self.minefield.value else None
        self.table.value = ladder.table(beside, "Minefield").html()
        self._csv = ladder.to_csv(beside, "minefield")
        named = {"Your ladder": ladder} | ({"Minefield": beside} if beside else {})
        self.chart.show(charts.ladders(named))
        # On a log scale, a few percent of edge or rounding cannot be seen.
        kept = {name: {r.picks: 100 * (1 - r.rtp) for r in rungs} for name, rungs in named.items()}
        self.returns.show(charts.lines("What the house keeps", "Safe picks", "% of stakes", kept))

    def _minefield(self) -> Ladder | None:
        if self.ladder.tiles == 25 and self.ladder.mines in MINEFIELD_PICKS:
            return Ladder.minefield(self.ladder.mines)
        self.notice.say(
            f"Minefield is played on 5×5 with {listed(MINEFIELD_PICKS, 'or')} mines. "
            "Choose one of those to see it alongside."
        )
        return None

    def picture(self) -> str:
        return str(self.table.value) + self.chart.picture()


def ladder_calculator() -> LadderCalculator:
    """The classic ladder for any square board, mine count, edge and rounding."""
    return LadderCalculator()
