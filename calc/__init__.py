"""Exact odds for the game Mines. Start with `calc.explore()` in a notebook."""

from importlib import import_module
from typing import TYPE_CHECKING

from calc.odds.board import Board
from calc.odds.game import Game
from calc.odds.ladder import Ladder, Rung
from calc.odds.position import Cell, Position, Status
from calc.odds.pricing import Pricing
from calc.odds.rules import Rules
from calc.text.errors import OddsError, TooLargeError
from calc.text.formats import percent, times
from calc.text.sheets import Sheet

if TYPE_CHECKING:
    from calc.views import charts
    from calc.views.explorer import explore
    from calc.views.gallery import gallery
    from calc.views.ladder import ladder_calculator
    from calc.views.rule_lab import rule_lab

# Loaded on first use, so that `import calc` needs neither ipywidgets nor plotly.
_LAZY = {
    "charts": "views.charts",
    "explore": "views.explorer",
    "gallery": "views.gallery",
    "ladder_calculator": "views.ladder",
    "rule_lab": "views.rule_lab",
}

__all__ = [
    "Board",
    "Cell",
    "Game",
    "Ladder",
    "OddsError",
    "Position",
    "Pricing",
    "Rules",
    "Rung",
    "Sheet",
    "Status",
    "TooLargeError",
    "charts",
    "explore",
    "gallery",
    "ladder_calculator",
    "percent",
    "rule_lab",
    "times",
]


def __getattr__(name: str) -> object:
    if name not in _LAZY:
        raise AttributeError(f"module 'calc' has no attribute {name!r}")
    module = import_module(f"calc.{_LAZY[name]}")
    return getattr(module, name, module)


def __dir__() -> list[str]:
    return __all__
