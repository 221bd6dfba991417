"""Exact odds for the game Mines. Start with `calc.explore()` in a notebook."""

from importlib import import_module
from typing import TYPE_CHECKING

from calc.analysis import policies
from calc.analysis.bankroll import Bankroll, bankroll
from calc.analysis.evaluation import Evaluation, evaluate, follow
from calc.analysis.policy import Policy
from calc.analysis.published import published_table
from calc.analysis.search import best_policy, worst_policy
from calc.analysis.simulation import Simulation, simulate
from calc.chance.board import Board
from calc.chance.rules import Rules
from calc.checks.audit import audit
from calc.checks.report import Audit
from calc.checks.rounds import verify_round
from calc.checks.schemes import check_commitment, draw_mines
from calc.checks.verifier import verify_draw
from calc.game.game import Game, Position, from_code
from calc.game.ladder import Ladder, Rung
from calc.game.offers import Cell, Status
from calc.game.pricing import Pricing
from calc.present.sheets import Sheet
from calc.table.history import Round, read_history
from calc.table.store import WalletError, default_wallet
from calc.table.table import Table
from calc.text.errors import OddsError, TooLargeError
from calc.text.formats import percent, times

if TYPE_CHECKING:
    from calc.analysis.galleries import gallery
    from calc.course.in_notebooks import answer_sheet, exercises, predict
    from calc.present import charts
    from calc.views.auditor import auditor, verifier
    from calc.views.explorer import explore
    from calc.views.ladder import ladder_calculator
    from calc.views.operator import operator_panel
    from calc.views.play import play
    from calc.views.rule_lab import rule_lab
    from calc.views.strategies import compare_strategies

# Loaded on first use, so that `import calc` needs neither ipywidgets nor plotly.
_LAZY = {
    "answer_sheet": "course.in_notebooks",
    "exercises": "course.in_notebooks",
    "predict": "course.in_notebooks",
    "auditor": "views.auditor",
    "verifier": "views.auditor",
    "operator_panel": "views.operator",
    "play": "views.play",
    "compare_strategies": "views.strategies",
    "charts": "present.charts",
    "explore": "views.explorer",
    "gallery": "analysis.galleries",
    "ladder_calculator": "views.ladder",
    "rule_lab": "views.rule_lab",
}

__all__ = [
    "Audit",
    "Bankroll",
    "Board",
    "Cell",
    "Evaluation",
    "Game",
    "Ladder",
    "OddsError",
    "Policy",
    "Position",
    "Pricing",
    "Round",
    "Rules",
    "Rung",
    "Sheet",
    "Simulation",
    "Status",
    "Table",
    "TooLargeError",
    "WalletError",
    "answer_sheet",
    "audit",
    "auditor",
    "bankroll",
    "best_policy",
    "charts",
    "check_commitment",
    "compare_strategies",
    "default_wallet",
    "draw_mines",
    "evaluate",
    "exercises",
    "explore",
    "follow",
    "from_code",
    "gallery",
    "ladder_calculator",
    "operator_panel",
    "percent",
    "play",
    "policies",
    "predict",
    "published_table",
    "read_history",
    "rule_lab",
    "simulate",
    "times",
    "verifier",
    "verify_draw",
    "verify_round",
    "worst_policy",
]


def __getattr__(name: str) -> object:
    if name not in _LAZY:
        raise AttributeError(f"module 'calc' has no attribute {name!r}")
    module = import_module(f"calc.{_LAZY[name]}")
    return getattr(module, name, module)


def __dir__() -> list[str]:
    return __all__
