"""The clickable board, with its running figures and its gallery."""

from collections.abc import Callable, Sequence
from typing import Any

from calc.game.game import Position
from calc.game.offers import Status
from calc.present import positions as describe
from calc.views.parts.scripted import Scripted, assets, script
from calc.views.parts.tool import Tool

View = dict[str, Any]


class BoardWidget(Scripted):
    """One synced value, so that a click costs one update."""

    _esm = script("board.js")
    _css = assets("board.css")

    def __init__(
        self, tool: Tool, clicked: Callable[[str], None], settled: Callable[[], None] = lambda: None
    ) -> None:
        super().__init__()
        self._tool, self._clicked, self._settled = tool, clicked, settled
        self._revision = self._settled_at = 0

    @property
    def view(self) -> View:
        return dict(self.link.state)

    def show(self, view: View) -> None:
        self._revision += 1
        self.link.state = view | {"revision": self._revision}

    def settle(self) -> None:
        """Run the slow redraws, once for what is on show."""
        if self._settled_at != self._revision:
            self._settled_at = self._revision
            self._settled()

    def receive(self, message: dict[str, Any], buffers: Sequence[memoryview] = ()) -> None:
        if "click" in message:
            self._tool.act(lambda: self._clicked(message["click"]))
        elif message.get("settled") == self._revision:
            self.settle()


def position_view(position: Position, show: str = "chance") -> View:
    """What board.js paints for a position. Tools add their own facts and remarks."""
    rules = position.game.rules
    cells = [
        tile._asdict()
        | {
            "name": cell.name,
            "label": describe.cell_sentence(cell),
            "disabled": cell.status in (Status.certain_mine, Status.over_cap),
        }
        for cell, tile in zip(position, describe.tiles(position, show), strict=True)
    ]
    return {
        "rows": rules.rows,
        "columns": rules.columns,
        "cells": cells,
        "headline": f"{describe.boards_line(position)} still fit",
        "share": float(position.chance),
        "facts": [
            ("Chance of getting here", describe.chance_line(position)),
            ("Quote", describe.quote_line(position)),
        ],
        "hint": "Stronger blue is safer. Point at a cell for exact odds.",
        "remark": "",
        "caption": "",
        "boards": [],
    }
