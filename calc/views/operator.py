"""The operator's panel: what a site's back office does to a wallet."""

import re
from collections.abc import Callable
from typing import Any

import ipywidgets as widgets

from calc.present.wallets import books_html
from calc.table.table import Table
from calc.text.errors import instance_of
from calc.text.formats import rate
from calc.views.parts.tool import Tool, row, text_box

_LINES = 8


class OperatorPanel(Tool):
    """The widget of `calc.operator_panel`. Its `table` is the `Table` that it runs."""

    title = "The operator's panel"

    def __init__(self, table: Table) -> None:
        super().__init__()
        self.table, self.books = table, widgets.HTML()
        self.rtp = text_box("RTP")
        self.enabled = widgets.Checkbox(description="Game on", indent=False)
        self.levels = text_box("Level XP", width="20em")
        self.amount, self.reason = text_box("Amount", "-50"), text_box("Reason", width="14em")
        self.children = [
            row(self.rtp, self.levels, self.enabled),
            row(self.amount, self.reason, self.button("Adjust", self._adjust)),
            row(self.button("Play a round", self._play_round)),
            self.notice,
            self.books,
        ]
        self._connect(self.rtp, table.set_rtp)
        self._connect(self.enabled, table.set_enabled)
        self._connect(self.levels, lambda text: table.set_levels(re.findall(r"[^\s,;]+", text)))
        self._show()

    def _connect(self, control: Any, change: Callable[[Any], None]) -> None:
        def changed() -> None:
            change(control.value)
            self._show()

        self.watch([control], changed)

    def _adjust(self) -> None:
        self.table.adjust(self.amount.value, self.reason.value)
        self._show()

    def _play_round(self) -> None:
        """Stake 10, pick one cell, and bank."""
        table = self.table
        table.start(10)
        table.reveal(table.game().after().eligible[0])
        if table.active:
            table.bank()
        self._show()

    def _show(self) -> None:
        table = self.table
        with self.quietly():
            self.rtp.value, self.enabled.value = rate(table.rtp), table.enabled
            self.levels.value = " ".join(map(str, table.levels))
        self.books.value = books_html(table, _LINES)

    def picture(self) -> str:
        """The HTML that stands in for the widget in a saved notebook."""
        return str(self.books.value)


def operator_panel(table: Table | None = None) -> OperatorPanel:
    """The back office of a table; by default, of a new one in memory.

    >>> panel = calc.operator_panel()
    >>> panel.rtp.value = "90%"
    >>> panel.table.rtp
    Fraction(9, 10)
    """
    return OperatorPanel(Table() if table is None else instance_of(table, Table, "calc.Table()"))
