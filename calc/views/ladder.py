"""The ladder calculator."""

import ipywidgets as widgets

from calc.game.ladder import MINEFIELD_PICKS, Ladder
from calc.game.pricing import ROUNDINGS
from calc.present import charts
from calc.text.formats import listed
from calc.text.reading import EDGE
from calc.text.typing_in import typed_share
from calc.views.parts.chart_box import ChartBox
from calc.views.parts.controls import row, text_box
from calc.views.parts.form import Form
from calc.views.parts.tool import Tool


class LadderCalculator(Tool):
    title = "The ladder calculator"

    def __init__(self) -> None:
        super().__init__()
        sizes = [(f"{side}×{side}", side * side) for side in range(3, 8)]
        roundings = [(words, name or "") for name, words in ROUNDINGS.items()]
        self.size = widgets.Dropdown(options=sizes, value=25, description="Board")
        self.mines, self.edge = text_box("Mines", "3"), text_box("House edge", "4%")
        self.rounding = widgets.Dropdown(options=roundings, description="Two decimals")
        self.minefield = widgets.Checkbox(description="Minefield alongside", indent=False)
        self.table, self.chart, self.returns = widgets.HTML(), ChartBox(), ChartBox()
        self.form = Form(self, self._work_out, self._show)
        controls = [self.size, self.mines, self.edge, self.rounding, self.minefield]
        download = self.download("Download CSV", "ladder.csv", self._csv)
        self.arrange(
            row(*controls, download), self.form.region(self.table, self.chart, self.returns)
        )
        self.form.reads(*controls)
        self.form.update()

    def _work_out(self) -> tuple[Ladder, Ladder | None]:
        edge, rounding = typed_share(self.edge.value, EDGE), self.rounding.value or None
        ladder = Ladder(self.size.value, self.mines.value, edge=edge, rounding=rounding)
        return ladder, self._minefield(ladder) if self.minefield.value else None

    def _show(self, ladders: tuple[Ladder, Ladder | None]) -> None:
        self.ladder, beside = ladders
        self.table.value = self.ladder.table(beside, "Minefield").html()
        named = {"Your ladder": self.ladder} | ({"Minefield": beside} if beside else {})
        self.chart.show(charts.ladders(named))
        self.returns.show(charts.house_shares(named))

    def _csv(self) -> str:
        ladder, beside = self.form.current()
        return ladder.to_csv(beside, "minefield")

    def _minefield(self, ladder: Ladder) -> Ladder | None:
        if ladder.tiles == 25 and ladder.mines in MINEFIELD_PICKS:
            return Ladder.minefield(ladder.mines)
        self.notice.say(
            f"Minefield is played on 5×5 with {listed(MINEFIELD_PICKS, 'or')} mines. "
            "Choose one of those to see it alongside."
        )
        return None

    def picture(self) -> str:
        return str(self.table.value) + self.chart.picture() if self.form.result else ""


def ladder_calculator() -> LadderCalculator:
    """The classic ladder for any square board, mine count, edge and rounding."""
    return LadderCalculator()
