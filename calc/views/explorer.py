"""The explorer: a what-if tool, where a click means "suppose this cell is safe"."""

import ipywidgets as widgets

from calc.analysis.galleries import gallery
from calc.chance.cells import CellLike
from calc.game.game import Game, Position, from_code, read_position
from calc.game.offers import Status
from calc.present import charts
from calc.present import positions as describe
from calc.present.sheets import paragraphs
from calc.text.formats import against, counted, percent, rate, times
from calc.views.parts.board import BoardWidget, View, position_view
from calc.views.parts.chart_box import ChartBox
from calc.views.parts.controls import row, text_box
from calc.views.parts.tool import Tool

_UNDO_DEPTH = 500


class Explorer(Tool):
    """A board to click on. Python can drive it too."""

    title = "The explorer"
    _offered = ("click", "go_to", "position", "reset", "undo")

    def __init__(self, start: Position) -> None:
        super().__init__()
        self._history = [start]
        self.mines = widgets.Dropdown(description="Mines")
        self.show = widgets.RadioButtons(options=describe.SHOWS, description="Cells show")
        self.board = BoardWidget(self, self.click, self._draw_charts)
        self.chart, self._sentence = ChartBox(), widgets.HTML()
        undo, reset = self.button("Undo", self.undo, repeats=True), self.button("Reset", self.reset)
        self.code = text_box("Code", width="17em")
        self.code.add_class("mo-code")
        self._controls = row(self.mines, undo, reset, self.show, self.code)
        self.arrange(self._controls, self.board, self._sentence, self.chart)
        self._paint(self._view(start))
        self.board.settle()
        self.watch([self.mines], self._mines_chosen)
        self.watch([self.code], lambda: self.go_to(from_code(self.code.value)))
        self.watch([self.show], lambda: self._paint(self._view(self.position)))

    @property
    def position(self) -> Position:
        """The position on show."""
        return self._history[-1]

    def go_to(self, position: Position) -> None:
        """Show another position. `undo` comes back."""
        if position != self.position:
            view = self._view(position)  # Whatever can fail comes before any change.
            self._history = [*self._history[-_UNDO_DEPTH:], position]
            self._paint(view)

    def click(self, cell: CellLike) -> None:
        """Reveal a cell, or take a revealed one back."""
        here = self.position
        self.go_to(
            here.without(cell) if here[cell].status is Status.revealed else here.reveal(cell)
        )

    def undo(self) -> None:
        """Go back one step."""
        if len(self._history) > 1:
            view = self._view(self._history[-2])
            self._history.pop()
            self._paint(view)

    def reset(self) -> None:
        """Take every reveal back."""
        self.go_to(self.position.game.after())

    def _mines_chosen(self) -> None:
        try:
            self.go_to(self.position.game.with_mines(self.mines.value).after())
        finally:
            self._set_controls()

    def _view(self, position: Position) -> View:
        view, sample = position_view(position, self.show.value), gallery(position)
        view["facts"] += _classic_facts(position)
        return view | {
            "remark": _remark(position),
            "caption": sample.caption,
            "boards": sample.boards,
        }

    def _paint(self, view: View) -> None:
        self.board.show(view)
        self._set_controls()

    def _set_controls(self) -> None:
        rules = self.position.game.rules
        with self.quietly():
            if len(self.mines.options) != rules.cells - 1:
                self.mines.options = tuple(range(1, rules.cells))
            self.mines.value = rules.mines

    def _draw_charts(self) -> None:
        with self.quietly():
            self.code.value = self.position.code
        self._sentence.value = paragraphs(difference(self.position))
        self.chart.show(charts.quotes(self.position))

    def picture(self) -> str:
        self.board.settle()
        position = self.position
        return (
            position._repr_html_()
            + paragraphs(difference(position))
            + self.chart.picture()
            + gallery(position)._repr_html_()
        )


def _remark(position: Position) -> str:
    if position.banks_itself:
        return "No eligible cell is left, so the round banks itself here."
    if not position.eligible:
        return "Every first pick is disabled, so no round can start. Raise the cap."
    return "" if position.picks else "Click a cell to suppose it is safe. Banking needs one pick."


def _classic_facts(position: Position) -> list[tuple[str, str]]:
    picks = position.picks or 1
    same = f"Same {counted(picks, 'pick')}" if position.picks else "First pick"
    return [
        (
            f"{same} on {'' if size == '5×5' else 'a plain '}{size}",
            times(ladder[picks].multiplier) if picks <= len(ladder) else "not possible",
        )
        for size, ladder in reversed(position.game.classic_ladders().items())
    ]


def difference(position: Position) -> str:
    """One sentence on why this path's quote differs from the same board's without the rule."""
    game, picks = position.game, position.picks
    size, plain = next(iter(game.classic_ladders().items()))
    keeps = f"the house keeps {rate(1 - game.pricing.rtp)}"
    if not picks:
        return f"A ladder pays more only where it is harder to climb: on each one, {keeps}."
    rung, returned = plain[picks], position.chance * position.quote
    if returned != game.pricing.rtp:
        return (
            f"This path succeeds {percent(position.chance)} of the time and pays "
            f"{times(position.quote)}, so it returns {percent(returned, 2)}, "
            f"not the stated {rate(game.pricing.rtp)}."
        )
    if position.chance == rung.chance:
        return f"This path is as likely as on any plain {size} and pays the same: {keeps}."
    odds, pays = ("less", "more") if position.chance < rung.chance else ("more", "less")
    return (
        f"The rule makes this path {odds} likely than on a plain {size} "
        f"({against(percent, position.chance, rung.chance, 1)}), so it pays {pays} "
        f"({against(times, position.quote, rung.multiplier, 2)}); either way {keeps}."
    )


def explore(game: Game | Position | str | None = None) -> Explorer:
    """The explorer on a game, a position or its code; the no-101 game with 3 mines by default.

    >>> tool = calc.explore("3-A1-B1")
    >>> tool.click("C1")
    >>> tool.position.support
    226
    """
    return Explorer(read_position(Game.no_101() if game is None else game))
