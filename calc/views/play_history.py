"""Under the table: the rounds so far, a check of any one, and the balance over time."""

from fractions import Fraction

import ipywidgets as widgets

from calc.present.chart import Chart
from calc.present.plots import Plot, Series
from calc.present.sheets import paragraphs
from calc.table.history import History
from calc.table.table import Table
from calc.text.formats import fixed
from calc.views.parts.chart_box import ChartBox
from calc.views.parts.download import Download
from calc.views.parts.tool import Tool, row

_CHARTED, _LISTED = 200, 10


class HistoryPanel(widgets.VBox):  # type: ignore[misc]
    def __init__(self, tool: Tool, table: Table) -> None:
        self._table, self._rounds = table, History()
        self._hashes_seen: dict[int, str] = {}
        self.chosen = widgets.Dropdown(description="Round")
        self.sheet, self.verdict, self.chart = widgets.HTML(), widgets.HTML(), ChartBox()
        download = Download(tool, "Download CSV", "rounds.csv", lambda: table.history().to_csv())
        controls = row(self.chosen, tool.button("Verify", self._verify), download)
        super().__init__([self.sheet, controls, self.verdict, self.chart])
        self.layout.display = "none"

    def remember_commitment(self) -> None:
        """Called as a round starts: a hash proves something only if it was seen beforehand."""
        number = sum(done.number for done in self._table.history(1)) + 1
        self._hashes_seen[number] = self._table.commitment

    def refresh(self) -> None:
        if self._table.history(1) == self._rounds[-1:]:
            return
        self._rounds = self._table.history(_CHARTED)
        self.layout.display = None
        self.sheet.value = History(self._rounds[: -_LISTED - 1 : -1]).table("Latest rounds").html()
        self.chosen.options = [done.number for done in reversed(self._rounds)]
        self.chosen.index = 0
        self.chart.show(balance_chart(self._rounds, self._table))

    def _verify(self) -> None:
        done = next(done for done in self._rounds if done.number == self.chosen.value)
        replay = done.verify(self._hashes_seen.get(done.number))
        agrees = "agrees with" if replay.payout == done.payout else "DIFFERS from"
        self.verdict.value = (
            paragraphs(
                f"Round {done.number} replayed: the payout {agrees} the books.",
                f"Server seed {done.server_seed}, client seed {done.client_seed}, "
                f"nonce {done.nonce}.",
            )
            + replay._repr_html_()
        )


def balance_chart(rounds: History, table: Table) -> Chart:
    """The expected line is the balance with each payout replaced by stake × RTP."""
    unit, luck, expected = Fraction(1, 10**table.decimals), Fraction(0), []
    carry = (table.carry - sum(done.payout for done in rounds)) % unit
    for done in rounds:
        luck += done.payout - done.stake * done.rtp
        carry = (carry + done.payout) % unit
        expected.append(float(done.balance + carry - luck))
    numbers = [done.number for done in rounds]
    series = [
        Series("Your balance", numbers, [done.balance for done in rounds]),
        Series("Expected", numbers, expected, style=1),
    ]
    return Chart(Plot("Your balance and its expectation", "Round", "Coins", series, write=fixed))
